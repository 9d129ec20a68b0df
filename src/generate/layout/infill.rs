//! What goes in the rock that the districts leave:
//! secret areas first, and then rooms by the wayside.

use super::annexes::{AnnexShape, Design, LARGE, LEAST, SMALL};
use super::draft::Draft;
use super::gates::Gate;
use super::grid::{block, cell};
use super::joining::connect;
use super::plan::{Access, Door};
use crate::dice::Stream;
use crate::dungeon::HIDDEN_ROOM;
use crate::generate::districts::District;

/// Of a level's rooms, the share that only a secret door leads to.
const SECRET: f64 = 0.08;
/// On a sheet of 41 by 55.
const MOST_ROOMS: f64 = 74.0;
/// For each room, before any short cuts are dug.
const LEAST_LOOPS: f64 = 0.34;

fn annex(
    stream: &mut Stream,
    draft: &mut Draft,
    gate: &Gate,
    designs: &[Design],
    role: &'static str,
    door: Door,
) -> Option<usize> {
    let parent = &draft.spaces[gate.space];
    let is_rustic = matches!(draft.districts[parent.district], District::Warren | District::Cells)
        && role != HIDDEN_ROOM;
    let designs: Vec<Design> = designs
        .iter()
        .copied()
        .filter(|design| design.0 == AnnexShape::Box || !is_rustic)
        .collect();
    let necks: &[i32] = if stream.percent(if parent.is_passage() { 50 } else { 20 }) {
        &[0, 1]
    } else {
        &[1, 2, 3]
    };
    let site = draft.annex_site(stream, gate, &designs, necks)?;
    Some(draft.dig_annex(&site, role, door))
}

/// Each stub that was left for a later passage is led on to somewhere, or else to a room of its
/// own.
pub fn tie_loose_ends(stream: &mut Stream, draft: &mut Draft) {
    let loose: Vec<usize> = (0..draft.spaces.len())
        .filter(|end| draft.spaces[*end].is_loose && draft.spaces[*end].links.len() == 1)
        .collect();
    for end in loose {
        let is_secret = draft.spaces[end].access == Access::Closed;
        draft.admit(end, Access::Sides);
        if !connect(stream, draft, end) {
            draft.spaces[end].hidden = is_secret;
            let role = if is_secret {
                HIDDEN_ROOM
            } else {
                draft.districts[draft.spaces[end].district].annex()
            };
            let gates = draft.designed_gates(end);
            [SMALL, LEAST].into_iter().any(|designs| {
                gates
                    .iter()
                    .any(|gate| annex(stream, draft, gate, designs, role, Door::Plain).is_some())
            });
        }
        draft.admit(end, Access::Closed);
    }
}

/// One at least must be no trick's, to hold a prize.
fn secret_rooms_lacking(draft: &Draft, rooms: usize) -> i32 {
    let secret = || draft.rooms().map(|room| &draft.spaces[room]).filter(|room| room.hidden);
    let lacking = (rooms as f64 * SECRET).round() as i32 - secret().count() as i32;
    lacking.max(i32::from(secret().all(|room| room.trick.is_some())))
}

/// Suites of up to three rooms, each behind one secret door.
pub fn dig_secret_areas(stream: &mut Stream, draft: &mut Draft) {
    let mut wanted = secret_rooms_lacking(draft, draft.rooms().count() * 9 / 8);
    let mut gates = stream.shuffled(draft.gates());
    // A secret door is best where the wall's own symmetry hints at it.
    gates.sort_by_key(|gate| draft.spaces[gate.space].access == Access::Anywhere);
    for gate in gates {
        let Some(mut room) = (wanted > 0)
            .then(|| annex(stream, draft, &gate, SMALL, HIDDEN_ROOM, Door::Secret))
            .flatten()
        else {
            continue;
        };
        wanted -= 1;
        for _ in 0..stream.between(0, 2).min(wanted) {
            let onward = stream.shuffled(draft.designed_gates(room));
            let mut tries = stream
                .shuffled([SMALL, LEAST])
                .into_iter()
                .flat_map(|designs| onward.iter().map(move |gate| (designs, gate)));
            let door = stream.pick(&[Door::Plain, Door::Locked, Door::Bars]);
            let Some(next) = tries
                .find_map(|(designs, gate)| annex(stream, draft, gate, designs, HIDDEN_ROOM, door))
            else {
                break;
            };
            room = next;
            wanted -= 1;
        }
    }
}

pub fn dig_wayside_rooms(stream: &mut Stream, draft: &mut Draft) {
    // Each is a dead end at first, so a level that is short of loops gets few.
    let most = (draft.sheets() * MOST_ROOMS)
        .min(f64::from(draft.loops()) / LEAST_LOOPS)
        .max(draft.sheets() * 50.0);
    let mut wanted = most as i32 - draft.rooms().count() as i32;
    for designs in [LARGE, SMALL] {
        let mut gates = if wanted > 0 { stream.shuffled(draft.gates()) } else { Vec::new() };
        // The emptiest rock is used first, and a passage's side before a room's.
        let solid = |gate: &Gate| {
            let ahead = gate.outside + gate.wind * 4;
            block(ahead - cell(4, 4), ahead + cell(4, 4))
                .filter(|at| draft.grid.is_rock(*at))
                .count() as i32
        };
        gates.retain(|gate| {
            let parent = &draft.spaces[gate.space];
            let is_open =
                draft.is_free(gate.space) && !draft.districts[parent.district].is_special();
            is_open
                && !gate.is_aside
                && (parent.is_passage() || parent.access != Access::Anywhere)
                && draft.grid.is_rock(gate.outside + gate.wind * 2)
        });
        gates.sort_by_cached_key(|gate| {
            i32::from(draft.spaces[gate.space].is_room()) * 2 - solid(gate) / 10
        });
        for gate in gates {
            let role = draft.districts[draft.spaces[gate.space].district].annex();
            let door = stream.pick(&[
                Door::Plain,
                Door::Plain,
                Door::Plain,
                Door::Plain,
                Door::Locked,
                Door::Open,
            ]);
            wanted -=
                i32::from(wanted > 0 && annex(stream, draft, &gate, designs, role, door).is_some());
        }
    }
}

/// Where the rock had no room for enough secrets, some dead ends have their doors disguised.
pub fn hide_dead_ends(stream: &mut Stream, draft: &mut Draft) {
    let mut wanted = secret_rooms_lacking(draft, draft.rooms().count());
    for room in stream.shuffled(draft.rooms().filter(|room| *room >= draft.old)) {
        let space = &draft.spaces[room];
        let [link] = space.links[..] else { continue };
        let is_shut = matches!(draft.links[link].door, Door::Plain | Door::Locked)
            && draft.links[link].is_plain();
        let off_a_room = draft.spaces[draft.links[link].beyond(room)].is_room()
            || space.role.starts_with("warren");
        if wanted > 0 && is_shut && off_a_room && draft.is_free(room) && !draft.has_landing(room) {
            draft.links[link].door = Door::Secret;
            let space = &mut draft.spaces[room];
            space.hidden = true;
            if space.features.is_empty() && space.role != "maze heart" {
                space.role = HIDDEN_ROOM;
            }
            wanted -= 1;
        }
    }
}
