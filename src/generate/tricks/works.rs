//! Tricks so large that they are drawn and sited like small districts.

use crate::dice::Stream;
use crate::dungeon::{Feature, NEXUS_AREA, TrickKind};
use crate::generate::districts::{District, carve};
use crate::generate::layout::{
    Access, Cell, Door, EAST, NORTH, Plan, SOUTH, WEST, WINDS, block, cell,
};
use crate::geometry::{Point, band, bearing, circle, cut, overlap, pt, rect};

/// Each is drawn round the middle of this square.
const MIDDLE: Cell = cell(0, 0);

pub fn plan(stream: &mut Stream, kind: TrickKind) -> Plan {
    match kind {
        TrickKind::WedgeRoom => wedge_room(stream),
        TrickKind::RoomMaze => room_maze(stream),
        TrickKind::Nexus => nexus(stream),
        _ => bolthole(),
    }
}

/// A stub of corridor out of a room, from `first` squares to `last`.
/// Its end is for a later passage to take up.
fn stub(plan: &mut Plan, room: usize, wind: Cell, [first, last]: [i32; 2], door: Door) -> usize {
    let bore = (wind * (first - 1)).through(wind * (last - 1));
    let neck = plan.piece(cut(&bore.outline(), [&plan.spaces[room].outline]).remove(0));
    plan.doorway([room, neck], door, (wind * first).side(-wind), 2.0);
    let end = plan.corridor([wind * last])[0];
    plan.open([neck, end]);
    plan.spaces[end].is_loose = true;
    // What lies behind a secret door must not be counted on to join the level up.
    plan.admit(end, if door == Door::Secret { Access::Closed } else { Access::Sides })
}

fn wedge_room(stream: &mut Stream) -> Plan {
    let mut plan = Plan::of(District::Rotunda);
    let centre = MIDDLE.centre();
    let whole = circle(centre, 3.5);
    let wedges = [0.0, 60.0, 120.0, 180.0, 240.0, 300.0].map(|angle| {
        let slice =
            vec![centre, centre + bearing(angle - 30.0, 9.0), centre + bearing(angle + 30.0, 9.0)];
        plan.room("wedge", overlap(&whole, &slice.into()).remove(0))
    });
    for (index, angle) in (0..6).zip((30..).step_by(60)) {
        let door = if stream.percent(12) { Door::Locked } else { Door::Plain };
        plan.door(
            [wedges[index], wedges[(index + 1) % 6]],
            door,
            centre + bearing(angle.into(), 2.3),
        );
    }
    stub(&mut plan, wedges[0], NORTH, [4, 5], Door::Plain);
    let way_on = plan.links.len();
    stub(&mut plan, wedges[3], SOUTH, [4, 5], Door::Secret);
    plan.put(wedges[0], TrickKind::WedgeRoom.sign(centre));
    plan.device(TrickKind::WedgeRoom, wedges.to_vec(), vec![way_on]);
    plan.own(&wedges);
    plan
}

fn room_maze(stream: &mut Stream) -> Plan {
    let mut plan = Plan::of(District::Labyrinth);
    let far = stream.pick(&[cell(2, 2), cell(3, 1)]);
    let area = |at: Cell| (at * 2).through(at * 2 + cell(1, 1));
    let rooms: Vec<usize> = block(MIDDLE, far)
        .map(|at| plan.room("room maze", rect(area(at).min, area(at).max)))
        .collect();
    let room = |at: Cell| rooms[(at.y * (far.x + 1) + at.x) as usize];
    let beside = |at: Cell| {
        WINDS
            .into_iter()
            .map(|wind| at + wind)
            .filter(|next| MIDDLE.through(far).contains(next.centre()))
            .collect()
    };
    for (a, b) in carve(stream, MIDDLE, 45, beside).into_iter().filter(|(a, b)| a < b) {
        let near = area(a).centre().towards(area(b).centre(), 0.5)
            + (b - a).right().point().scaled(stream.pick(&[-0.5, 0.5]));
        plan.door([room(a), room(b)], Door::Plain, near);
    }
    plan.put(rooms[0], TrickKind::RoomMaze.sign(area(MIDDLE).max));
    plan.device(TrickKind::RoomMaze, rooms.clone(), Vec::new());
    plan.own(&rooms);
    for corner in [MIDDLE, far, cell(0, far.y), cell(far.x, 0)] {
        plan.admit(room(corner), Access::Anywhere);
    }
    plan
}

/// Four passages at the winds, and four closets between them.
/// A plain round room lies beyond one, to be mistaken for it.
fn nexus(stream: &mut Stream) -> Plan {
    let mut plan = Plan::of(District::Rotunda);
    let centre = MIDDLE.centre();
    let hub = plan.rotunda("nexus", centre, stream.pick(&[0, 8]), 2.5);
    let twin = plan.rotunda("rotunda chamber", (SOUTH * 6).centre(), 0, 1.5);
    plan.spoke([hub, twin], [Door::Open; 2]);
    plan.admit(twin, Access::Sides);
    for wind in [NORTH, EAST, WEST] {
        stub(&mut plan, hub, wind, [3, 4], Door::Open);
    }
    let first = plan.links.len();
    let closets = [45.0, 135.0, 225.0, 315.0].map(|angle| {
        let strip = band(&[centre, centre + bearing(angle, 4.5)], 1.0);
        let closet = plan.room(NEXUS_AREA, cut(&strip, [&plan.spaces[hub].outline]).remove(0));
        plan.door([hub, closet], Door::Plain, centre + bearing(angle, 2.5));
        closet
    });
    // A way for each door in each of the four positions. As it is drawn, it has not turned.
    let mut positions: Vec<Vec<usize>> = vec![(first..first + 4).collect()];
    for turns in 1..4 {
        let door = |door: usize| {
            plan.aside(
                [hub, closets[(door + turns) % 4]],
                Door::Plain,
                plan.links[first + door].at.clone(),
            )
        };
        positions.push((0..4).map(door).collect());
    }
    positions.iter().flatten().for_each(|link| TrickKind::Nexus.rig(plan.quirk(*link)));
    plan.put(hub, TrickKind::Nexus.sign(centre));
    let spaces = [&[hub][..], &closets].concat();
    plan.device(TrickKind::Nexus, spaces.clone(), positions.concat());

    plan.own(&spaces);
    plan
}

/// The stairs behind its second secret door are given their foot when the levels are stacked.
fn bolthole() -> Plan {
    let mut plan = Plan::of(District::Halls);
    let area = cell(-1, -2).through(cell(1, 1));
    let room = plan.room("bolthole", area.outline());
    stub(&mut plan, room, SOUTH, [2, 3], Door::Plain);
    let first = plan.links.len();
    stub(&mut plan, room, WEST, [2, 3], Door::Secret);
    let steps = cell(2, 0).through(cell(3, 0));
    let flight = plan.piece(steps.outline());
    plan.door([room, flight], Door::Secret, steps.centre());
    plan.put(
        flight,
        Feature::new(crate::dungeon::FeatureKind::Stairs, steps.centre() + Point::new(10, 0))
            .sized(1.0, 1.7)
            .facing(EAST.point()),
    );
    plan.put(room, TrickKind::Bolthole.sign(MIDDLE.centre() - pt(0, 1.2)));
    let links = vec![first, plan.links.len() - 1];
    plan.device(TrickKind::Bolthole, vec![room, flight], links);
    plan.own(&[room, flight]);
    plan
}
