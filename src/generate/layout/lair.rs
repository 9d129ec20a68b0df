//! Lays out a lair: a district or three, a loop, a way in, a locked vault and a secret room.

use super::annexes::{Design, LARGE, SMALL};
use super::character::{Character, Commission};
use super::core::Core;
use super::draft::Draft;
use super::gates::Gate;
use super::grid::{Cell, cell};
use super::plan::{Access, Door};
use super::{course, infill, joining, siting};
use crate::dice::Stream;
use crate::dungeon::{HIDDEN_ROOM, SIDES};
use crate::generate::districts::{District, Scheme, caverns};
use crate::geometry::{Bounds, Point, bearing};
use crate::tables::Amount;

/// The sheet that it is laid out on, and then cut from.
const GROUND: Cell = cell(54, 54);
/// The vault and the secret room.
const SHUT_AWAY: usize = 2;
const ROOMS_TO_A_DISTRICT: usize = 8;
const ROOMS_TO_A_WAY_IN: usize = 12;
/// The fewest rooms that make a loop worth the name.
const LEAST_LOOP: f64 = 3.0;

/// None if it did not come to exactly so many rooms, with all that it should have.
pub fn lay_out(
    stream: &mut Stream,
    character: &Character,
    rooms: usize,
    fit_tricks: impl FnOnce(&mut Stream, &mut Draft),
) -> Option<Draft> {
    let open = rooms - SHUT_AWAY;
    let mut draft = Draft::new(GROUND);
    site_districts(stream, &mut draft, character, open);
    draft.rooms().next()?;
    draft.burst_caves(stream, 1);
    joining::join_districts(stream, &mut draft);
    draft.fill_in_strays();
    infill::tie_loose_ends(stream, &mut draft);
    draft.fill_in_blind_passages();
    while draft.rooms().count() < open - rooms / 12 {
        add_a_room(stream, &mut draft)?;
    }
    joining::close_loops(stream, &mut draft);
    if let Some(idea) = character.idea {
        course::run_across(stream, &mut draft, idea, false).then_some(())?;
    }
    draft.bring_down_corners(stream, rooms.div_ceil(ROOMS_TO_A_WAY_IN));
    for _ in 0..rooms.div_ceil(ROOMS_TO_A_WAY_IN).min(2) {
        cut_a_way_in(stream, &mut draft)?;
    }
    fit_tricks(stream, &mut draft);
    while draft.rooms().count() < open {
        add_a_room(stream, &mut draft)?;
    }
    let has_a_loop = Core::of(&draft).share * open as f64 > LEAST_LOOP - 0.5 && draft.loops() > 0;
    (has_a_loop && draft.rooms().count() == open).then_some(())?;
    shut_rooms_away(stream, &mut draft)?;
    Some(cut_out(&draft))
}

fn site_districts(stream: &mut Stream, draft: &mut Draft, character: &Character, rooms: usize) {
    let mut schemes = character.schemes.clone();
    schemes.extend(character.fillers());
    schemes.extend(character.centre);
    stream.shuffle(&mut schemes);
    let caves = Scheme::Usual(District::Caverns);
    match character.palette.caves {
        Amount::Many => schemes.splice(..0, [caves; 2]).for_each(drop),
        Amount::Few if stream.percent(70) => schemes.retain(|scheme| *scheme != caves),
        _ => {}
    }
    let districts = rooms.div_ceil(ROOMS_TO_A_DISTRICT) + usize::from(rooms > 6);
    let mut built: Vec<District> = Vec::new();
    for scheme in schemes {
        let spare = rooms.saturating_sub(draft.rooms().count());
        let share = spare.min(rooms.div_ceil(districts) + 2);
        let is_a_repeat =
            built.contains(&scheme.district()) && character.palette.caves < Amount::Many;
        if built.len() == districts || spare < 2 || is_a_repeat {
            continue;
        }
        let plan = if scheme == caves {
            let site = beside(stream, draft);
            caverns::grow(stream, &draft.grid, District::Caverns, site, share.min(6))
        } else {
            let commission = Commission::of(scheme, i32::from(share > 6));
            siting::site_in_a_huddle(stream, draft, &commission, share as i32)
        };
        built.extend(plan.as_ref().map(|_| scheme.district()));
        plan.into_iter().for_each(|plan| draft.lay(plan));
    }
}

fn floor_of(draft: &Draft) -> Bounds {
    Bounds::of(draft.spaces.iter().flat_map(|space| space.outline.points()))
}

/// A point in the rock, just clear of one of the longer sides of what is dug.
fn beside(stream: &mut Stream, draft: &Draft) -> Point {
    if draft.spaces.is_empty() {
        return GROUND.point().scaled(0.5);
    }
    let floor = floor_of(draft);
    let size = floor.size();
    let heading = if size.x > size.y { 0.0 } else { 90.0 } + stream.pick(&[0.0, 180.0]);
    floor.centre() + bearing(heading, f64::from(size.x.min(size.y)) / 200.0 + 4.0)
}

/// Off the first of some gates that has rock enough behind it.
fn annex(
    stream: &mut Stream,
    draft: &mut Draft,
    gates: &[Gate],
    designs: &[Design],
    role: Option<&'static str>,
    door: Door,
) -> Option<usize> {
    let mut free = gates.iter().filter(|gate| draft.is_free(gate.space));
    let site = free.find_map(|gate| draft.annex_site(stream, gate, designs, &[1, 2, 0]))?;
    let district = draft.districts[draft.spaces[site.gate.space].district];
    Some(draft.dig_annex(&site, role.unwrap_or(district.annex()), door))
}

/// As near the middle as may be, which keeps the map compact.
fn add_a_room(stream: &mut Stream, draft: &mut Draft) -> Option<usize> {
    let middle = floor_of(draft).centre();
    let mut gates = draft.gates();
    gates.sort_by_cached_key(|it| it.point().distance(middle) as i32 + stream.between(0, 400));
    let designs = stream.pick(&[LARGE, SMALL]);
    annex(stream, draft, &gates, designs, None, Door::Plain)
}

/// At the edge, and far from any other.
fn cut_a_way_in(stream: &mut Stream, draft: &mut Draft) -> Option<()> {
    let from = draft.landings.first().map_or(floor_of(draft).centre(), |(_, at)| *at);
    let flights = draft.flights().into_iter();
    let flight = flights
        .max_by_key(|it| it.foot.distance(from) as i32 / 60 + it.merit + stream.between(0, 4))?;
    draft.cut_flight(&flight, false);
    Some(())
}

/// The vault is as far from the way in as may be, and its door is the only one that is locked.
fn shut_rooms_away(stream: &mut Stream, draft: &mut Draft) -> Option<()> {
    let walks = draft.walks_from_the_stairs();
    let locked = draft.links.iter_mut().filter(|link| link.door == Door::Locked);
    locked.for_each(|link| link.door = Door::Plain);
    let mut gates = stream.shuffled(draft.gates());
    gates.retain(|gate| draft.spaces[gate.space].is_room());
    let middle = floor_of(draft).centre();
    gates.sort_by_key(|gate| gate.point().distance(middle) as i32 - walks[gate.space]);
    let vault = annex(stream, draft, &gates, SMALL, None, Door::Locked)?;
    draft.admit(vault, Access::Closed);
    draft.vault = Some(vault);
    gates.sort_by_key(|gate| gate.point().distance(middle) as i32);
    annex(stream, draft, &gates, SMALL, Some(HIDDEN_ROOM), Door::Secret).map(drop)
}

/// On the smallest sheet that holds it.
fn cut_out(draft: &Draft) -> Draft {
    let floor = floor_of(draft).grown(100);
    let corner = Cell::at(floor.min);
    let used = Cell::at(floor.max + Point::new(99, 99)) - corner;
    let least = *SIDES.start() as i32;
    let size = cell(used.x.max(least), used.y.max(least));
    let shift = (cell((size.x - used.x) / 2, (size.y - used.y) / 2) - corner).point();
    let mut small = Draft::new(size);
    small.lay((**draft).clone().moved(false, 0, shift));
    small.landings = draft.landings.iter().map(|(space, at)| (*space, *at + shift)).collect();
    small.vault = draft.vault;
    small
}
