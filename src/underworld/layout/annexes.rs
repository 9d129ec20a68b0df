//! Rooms dug in spare rock: secret areas first, and then rooms by the wayside.

use super::draft::Draft;
use super::gates::Gate;
use super::grid::{Cell, Ground, block, cell};
use super::plan::{Access, Door};
use crate::dice::Stream;
use crate::dungeon::PlaceKind;
use crate::geometry::rect;
use crate::underworld::districts::{District, apsed, chamfered, notched};

/// Of a level's rooms, the share that only a secret door leads to.
const SECRET: f64 = 0.085;
/// On a sheet of 41 by 55.
const MOST_ROOMS: f64 = 75.0;
/// For each room, before any short cuts are dug.
const LEAST_LOOPS: f64 = 0.33;
const HIDDEN: &str = "hidden room";

#[derive(Clone, Copy, PartialEq)]
enum Form {
    Box,
    Round,
    Octagon,
    Apse,
    Chamfered,
    Cross,
}

/// A form, its width along the wall that it is entered by, and its depth.
type Design = (Form, i32, i32);

const LARGE: &[Design] = &[
    (Form::Cross, 5, 5),
    (Form::Octagon, 5, 5),
    (Form::Round, 5, 5),
    (Form::Apse, 3, 5),
    (Form::Chamfered, 5, 4),
    (Form::Box, 5, 3),
    (Form::Box, 5, 4),
    (Form::Box, 4, 4),
];
const SMALL: &[Design] = &[
    (Form::Round, 3, 3),
    (Form::Octagon, 3, 3),
    (Form::Apse, 3, 4),
    (Form::Box, 3, 4),
    (Form::Box, 4, 3),
    (Form::Box, 3, 3),
];
const LEAST: &[Design] = &[(Form::Box, 3, 2), (Form::Box, 2, 3)];

fn secret_rooms_lacking(draft: &Draft, rooms: usize) -> i32 {
    (rooms as f64 * SECRET).round().max(1.0) as i32
        - draft.rooms().filter(|room| draft.spaces[*room].hidden).count() as i32
}

/// Suites of up to three rooms, each behind one secret door.
pub fn dig_secret_areas(stream: &mut Stream, draft: &mut Draft) {
    let mut wanted = secret_rooms_lacking(draft, draft.rooms().count() * 8 / 7);
    let mut gates = stream.shuffled(draft.gates());
    // A secret door is best where the wall's own symmetry hints at it.
    gates.sort_by_key(|gate| draft.spaces[gate.space].access == Access::Anywhere);
    for gate in gates {
        let Some(mut room) = (wanted > 0).then(|| annex(stream, draft, &gate, SMALL, HIDDEN, Door::Secret)).flatten()
        else {
            continue;
        };
        wanted -= 1;
        for _ in 0..stream.between(1, 2).min(wanted) {
            let onward = stream.shuffled(draft.designed_gates(room));
            let mut tries =
                [SMALL, LEAST].into_iter().flat_map(|designs| onward.iter().map(move |gate| (designs, gate)));
            let door = stream.pick(&[Door::Plain, Door::Locked, Door::Bars]);
            let Some(next) = tries.find_map(|(designs, gate)| annex(stream, draft, gate, designs, HIDDEN, door)) else {
                break;
            };
            (room, wanted) = (next, wanted - 1);
        }
    }
}

pub fn dig_wayside_rooms(stream: &mut Stream, draft: &mut Draft) {
    // Each is a dead end at first, so a level that is short of loops gets few.
    let most = (draft.sheets() * MOST_ROOMS).min(f64::from(draft.loops()) / LEAST_LOOPS).max(draft.sheets() * 52.0);
    let mut wanted = most as i32 - draft.rooms().count() as i32;
    for designs in [LARGE, SMALL, SMALL] {
        let mut gates = stream.shuffled(draft.gates());
        // The emptiest rock is used first, and a passage's side before a room's.
        let solid = |gate: &Gate| {
            let ahead = gate.outside + gate.wind * 4;
            block(ahead - cell(4, 4), ahead + cell(4, 4)).filter(|at| draft.grid.is_rock(*at)).count() as i32
        };
        gates.retain(|gate| draft.grid.is_rock(gate.outside + gate.wind * 2));
        gates.sort_by_cached_key(|gate| i32::from(draft.spaces[gate.space].is_room()) * 2 - solid(gate) / 10);
        for gate in gates {
            let parent = &draft.spaces[gate.space];
            if wanted > 0 && !parent.hidden && (parent.is_passage() || parent.access != Access::Anywhere) {
                let role = draft.districts[parent.district].annex();
                let door = stream.pick(&[Door::Plain, Door::Plain, Door::Plain, Door::Plain, Door::Locked, Door::Open]);
                wanted -= i32::from(annex(stream, draft, &gate, designs, role, door).is_some());
            }
        }
    }
}

/// Where the rock had no room for enough secrets, some dead ends have their doors disguised.
pub fn hide_dead_ends(stream: &mut Stream, draft: &mut Draft) {
    let mut wanted = secret_rooms_lacking(draft, draft.rooms().count());
    for room in stream.shuffled(draft.rooms()) {
        let space = &draft.spaces[room];
        let [link] = space.links[..] else { continue };
        let is_shut = matches!(draft.links[link].door, Door::Plain | Door::Locked);
        let off_a_room = draft.spaces[draft.links[link].beyond(room)].is_room() || space.role.starts_with("warren");
        if wanted > 0 && is_shut && off_a_room && !space.hidden && !draft.has_landing(room) {
            draft.links[link].door = Door::Secret;
            let space = &mut draft.spaces[room];
            space.hidden = true;
            if space.features.is_empty() && space.role != "maze heart" {
                space.role = HIDDEN;
            }
            wanted -= 1;
        }
    }
}

/// Digs the first of some designs that fits beyond a gate, with rock all round it.
fn annex(
    stream: &mut Stream,
    draft: &mut Draft,
    gate: &Gate,
    designs: &[Design],
    role: &'static str,
    door: Door,
) -> Option<usize> {
    let (wind, side) = (gate.wind, gate.wind.right());
    let is_solid = |a: Cell, b: Cell| block(a, b).all(|at| draft.grid.is_rock(at));
    if !is_solid(gate.outside, gate.outside + wind * 2) || gate.is_aside || !draft.is_usable(gate) {
        return None;
    }
    let parent = &draft.spaces[gate.space];
    let is_rustic = matches!(draft.districts[parent.district], District::Warren | District::Cells)
        && !parent.hidden
        && door != Door::Secret;
    let necks: &[i32] =
        if gate.is_flat() && stream.percent(if parent.is_passage() { 50 } else { 20 }) { &[0, 1] } else { &[1, 2, 3] };
    let fits = |(neck, (form, width, depth)): &(i32, Design)| {
        let near = gate.outside + wind * *neck - side * (width / 2);
        let far = near + wind * (depth - 1) + side * (width - 1);
        let surround = block(near - side - wind * i32::from(*neck > 0), far + side + wind);
        let throat = (0..*neck).flat_map(|step| [side, -side].map(|side| gate.outside + wind * step + side));
        (*form == Form::Box || !is_rustic)
            && (*neck > 0 || !matches!(form, Form::Round))
            && is_solid(near, far)
            && is_solid(gate.outside, gate.outside + wind * *neck)
            && !surround
                .chain(throat)
                .any(|at| matches!(draft.grid.get(at), Ground::Floor(_) | Ground::Edge(_) | Ground::Mixed))
    };
    let designs = stream.shuffled(designs.iter().copied());
    let (neck, (form, width, depth)) =
        designs.into_iter().flat_map(|design| necks.iter().map(move |neck| (*neck, design))).find(fits)?;

    let mouth = gate.outside + wind * neck;
    let near = mouth - side * (width / 2);
    let area = near.through(near + wind * (depth - 1) + side * (width - 1));
    let (threshold, radius) = (mouth.side(-wind), f64::from(width) / 2.0);
    let room = match form {
        Form::Round => draft.rotunda(role, area.centre(), 0, radius),
        Form::Octagon => draft.rotunda(role, area.centre(), 8, radius),
        Form::Apse => draft.room(role, apsed(threshold, threshold + (wind * depth).point(), radius)),
        Form::Chamfered => draft.room(role, chamfered(area, 1.0)),
        Form::Cross => draft.room(role, notched(area)),
        Form::Box => draft.room(role, rect(area.min, area.max)),
    };
    draft.spaces[room].centre = area.centre();
    draft.admit(room, Access::Sides);
    if neck == 0 {
        draft.break_through(gate, room, door);
    } else {
        // The neck runs on into the room, and is cut back to its wall, which may be curved.
        let bore = gate.outside.through(mouth);
        let outline = crate::geometry::cut(&rect(bore.min, bore.max), [&draft.spaces[room].outline]).remove(0);
        let piece = draft.piece(outline);
        let outer = door == Door::Secret || draft.spaces[gate.space].kind == PlaceKind::Room;
        draft.break_through(gate, piece, if outer { door } else { Door::Open });
        draft.doorway([piece, room], if outer { Door::Open } else { door }, threshold, 2.0);
    }
    for space in &mut draft.spaces[room..] {
        space.hidden = door == Door::Secret;
    }
    draft.dig_beside(gate.space);
    Some(room)
}
