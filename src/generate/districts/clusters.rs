//! Districts that have grown a room at a time: a huddle of round towers, and a honeycomb.

use super::labyrinth::carve;
use super::motifs::ring_of;
use super::{District, Size};
use crate::dice::Stream;
use crate::dungeon::{FeatureKind, Shape};
use crate::generate::layout::{Access, Cell, Door, Plan, WINDS, cell};
use crate::geometry::{Point, bearing, cut, distance_to_segment};

#[derive(Clone, Copy)]
struct Tower {
    room: usize,
    centre: Point,
    radius: f64,
}

/// In squares, between the walls of two towers that do not touch.
const ROCK_BETWEEN: f64 = 0.9;

/// Round rooms of several sizes. Some bud from their neighbours, and the rest are joined by spokes.
pub fn towers(stream: &mut Stream, size: Size) -> Plan {
    let mut plan = Plan::of(District::Rotunda);
    let centre = cell(0, 0).centre();
    let radius = 2.5 + f64::from(size / 2);
    let room = plan.rotunda("rotunda hub", centre, 0, radius);
    for at in ring_of(centre, radius - 0.75, 8) {
        plan.stand(room, FeatureKind::Pillar, at);
    }
    let mut towers = vec![Tower { room, centre, radius }];
    let wanted = 3 + size as usize * 2;
    for _ in 0..80 {
        if towers.len() < wanted {
            let tower = add_a_tower(stream, &mut plan, &towers);
            towers.extend(tower);
        }
    }
    for (number, one) in towers.iter().enumerate() {
        plan.admit(one.room, Access::Sides);
        for other in &towers[..number] {
            let gap = one.centre.distance(other.centre) / 100.0 - one.radius - other.radius;
            if (ROCK_BETWEEN..3.5).contains(&gap) && is_clear_between(&plan, [*one, *other]) {
                plan.spoke([one.room, other.room], [Door::Plain, Door::Open]);
            }
        }
    }
    plan
}

fn add_a_tower(stream: &mut Stream, plan: &mut Plan, towers: &[Tower]) -> Option<Tower> {
    let parent = towers[stream.index(towers.len()).min(stream.index(towers.len()))];
    let radius = stream.pick(&[1.5, 1.5, 1.5, 2.5]);
    let is_a_bud = stream.percent(35);
    let reach = parent.radius + radius + if is_a_bud { -0.8 } else { stream.real(1.2, 2.6) };
    let aim = parent.centre + bearing(f64::from(stream.between(0, 7) * 45), reach);
    let centre = Cell::at(aim).centre();
    let gap = centre.distance(parent.centre) / 100.0 - parent.radius - radius;
    let others = plan.spaces.iter().enumerate().filter(|(space, _)| *space != parent.room);
    let is_crowded = others.into_iter().any(|(_, other)| {
        other.outline.contains(centre) || other.outline.distance(centre) < (radius + 0.9) * 100.0
    });
    let new = Tower { room: plan.spaces.len(), centre, radius };
    let fits = match is_a_bud {
        true => (-1.1..-0.35).contains(&gap),
        false => gap >= ROCK_BETWEEN && is_clear_between(plan, [parent, new]),
    };
    if is_crowded || !fits {
        return None;
    }
    plan.rotunda("rotunda chamber", centre, 0, radius);
    if is_a_bud {
        let moon = cut(&plan.spaces[new.room].outline, [&plan.spaces[parent.room].outline]);
        plan.spaces[new.room].outline = moon.into_iter().next()?;
        plan.spaces[new.room].shape = Shape::Irregular;
        plan.door([new.room, parent.room], Door::Plain, centre);
    } else {
        plan.spoke([parent.room, new.room], [Door::Open, Door::Plain]);
    }
    Some(new)
}

/// Whether a spoke between two towers would touch nothing else.
fn is_clear_between(plan: &Plan, [one, other]: [Tower; 2]) -> bool {
    let spaces = plan.spaces.iter().enumerate();
    let mut rest = spaces.filter(|(space, _)| ![one.room, other.room].contains(space));
    rest.all(|(_, space)| {
        space.outline.points().all(|it| distance_to_segment(it, one.centre, other.centre) > 85.0)
    })
}

/// Eight-sided cells, wall to wall, with a maze of doors between them.
pub fn honeycomb(stream: &mut Stream, size: Size) -> Plan {
    let mut plan = Plan::of(District::Labyrinth);
    let mut cells = vec![cell(0, 0)];
    while cells.len() < 5 + size as usize * 2 {
        let next = stream.pick(&cells) + stream.pick(&WINDS);
        let is_near = next.x.abs() + next.y.abs() <= 2;
        cells.extend((is_near && !cells.contains(&next)).then_some(next));
    }
    for at in &cells {
        let room = plan.rotunda("maze nook", (*at * 3).centre(), 8, 1.5);
        plan.admit(room, Access::Sides);
    }
    let beside = |room: usize| {
        (0..cells.len()).filter(|other| WINDS.contains(&(cells[*other] - cells[room]))).collect()
    };
    for (one, other) in carve(stream, 0, 55, beside).into_iter().filter(|(a, b)| a < b) {
        let near = plan.spaces[one].centre;
        plan.door([one, other], stream.pick(&[Door::Plain, Door::Plain, Door::Open]), near);
    }
    plan
}
