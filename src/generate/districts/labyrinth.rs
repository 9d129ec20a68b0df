//! The labyrinth: a maze with loops, square or round, and a room at its heart.

use std::collections::BTreeSet;

use super::{District, Size};
use crate::dice::Stream;
use crate::generate::layout::{Access, Cell, Door, EAST, Plan, SOUTH, WINDS, block, cell};
use crate::geometry::{Bounds, Outline, Point, arc, bearing, chained, cut, pt, ring};

/// Of the walls that a perfect maze would keep, this many in a hundred are taken out to make loops.
const LOOPS: u32 = 9;

pub fn plan(stream: &mut Stream, size: Size) -> Plan {
    if stream.percent(35) { round(stream, size) } else { square(stream, size) }
}

/// Which pairs of neighbours are open to each other:
/// a winding tree, and `loops` in a hundred of the rest.
pub fn carve<T: Copy + Ord>(
    stream: &mut Stream,
    start: T,
    loops: u32,
    neighbours: impl Fn(T) -> Vec<T>,
) -> BTreeSet<(T, T)> {
    let mut open = BTreeSet::new();
    let mut seen = BTreeSet::from([start]);
    let mut trail = vec![start];
    while let Some(&here) = trail.last() {
        let fresh: Vec<T> =
            neighbours(here).into_iter().filter(|next| !seen.contains(next)).collect();
        if fresh.is_empty() {
            trail.pop();
            continue;
        }
        let next = stream.pick(&fresh);
        open.extend([(here, next), (next, here)]);
        seen.insert(next);
        trail.push(next);
    }
    for here in seen {
        for next in neighbours(here).into_iter().filter(|next| *next > here) {
            if stream.percent(loops) {
                open.extend([(here, next), (next, here)]);
            }
        }
    }
    open
}

fn square(stream: &mut Stream, size: Size) -> Plan {
    let half = cell(
        4 + size.min(1) + stream.between(0, size / 2),
        4 + size + stream.between(0, size.min(1)),
    );
    let middle = cell(0, 0);
    let mut plan = Plan::of(District::Labyrinth);
    // A large heart stands in its own block of rock; a small one has only a wall round it.
    let core = if size > 0 && stream.percent(70) { 2 } else { 1 };
    let mut taken: Vec<Bounds> = vec![cell(-core, -core).through(cell(core, core))];
    let mut nooks = Vec::new();
    for corner in stream
        .shuffled([cell(1, 1), cell(1, -1), cell(-1, 1), cell(-1, -1)])
        .into_iter()
        .take(1 + size as usize)
    {
        let outer = cell(corner.x * half.x, corner.y * half.y);
        let area = (outer - corner).through(outer + corner);
        let nook = plan.room("maze nook", area.outline());
        nooks.push((plan.admit(nook, Access::Sides), outer - corner, corner));
        taken.push(area);
    }
    let bounds = (-half).through(half);
    let is_lane = |at: Cell| {
        bounds.contains(at.centre()) && !taken.iter().any(|area| area.contains(at.centre()))
    };
    let open = carve(stream, cell(half.x, 0), LOOPS, |at| {
        WINDS.map(|wind| at + wind).into_iter().filter(|next| is_lane(*next)).collect()
    });
    let holes: Vec<Outline> = taken.iter().map(|area| area.outline()).collect();
    let maze = plan.room("maze", cut(&bounds.outline(), &holes).remove(0));
    let sides = block(-half, half).flat_map(|at| [(at, EAST), (at, SOUTH)]);
    let shut = sides.filter(|(at, wind)| {
        is_lane(*at) && is_lane(*at + *wind) && !open.contains(&(*at, *at + *wind))
    });
    plan.spaces[maze].walls =
        chained(shut.map(|(at, wind)| (at.point() + wind.point(), at.point() + pt(1, 1))));
    plan.admit(maze, Access::Anywhere);

    let wind = stream.pick(&WINDS);
    if core == 2 {
        let heart = plan.rotunda("maze heart", middle.centre(), stream.pick(&[0, 0, 8]), 1.9);
        plan.passage([maze, heart], [Door::Open; 2], &[(wind * 3).centre(), middle.centre()], 1.0);
    } else {
        let heart = plan.rotunda("maze heart", middle.centre(), 4, 1.5);
        plan.door([maze, heart], Door::Plain, wind.side(wind));
    }
    for (nook, inner, corner) in nooks {
        plan.door(
            [maze, nook],
            Door::Plain,
            inner.side(stream.pick(&[cell(-corner.x, 0), cell(0, -corner.y)])),
        );
    }
    plan
}

/// Rings of twelve lanes each, the first of them due north.
fn round(stream: &mut Stream, size: Size) -> Plan {
    const LANES: i32 = 12;
    let centre = pt(0.5, 0.5);
    let core = if size == 0 { 1.5 } else { 2.5 };
    let rings = 3 + size / 2;
    let neighbours = |(ring, lane): (i32, i32)| {
        let all = [
            (ring, (lane + 1) % LANES),
            (ring, (lane + LANES - 1) % LANES),
            (ring + 1, lane),
            (ring - 1, lane),
        ];
        all.into_iter().filter(|(ring, _)| (0..rings).contains(ring)).collect()
    };
    let open = carve(stream, (0, 0), LOOPS, neighbours);
    let mut plan = Plan::of(District::Labyrinth);
    let heart = plan.rotunda("maze heart", centre, 0, core);
    let maze = plan.room("maze", ring(centre, [core + f64::from(rings), core]));
    let mut edges: Vec<(Point, Point)> = Vec::new();
    for (ring, lane) in (0..rings).flat_map(|ring| (0..LANES).map(move |lane| (ring, lane))) {
        let radius = core + f64::from(ring);
        let angle = f64::from(lane * 360 / LANES);
        if !open.contains(&((ring, lane), (ring, (lane + 1) % LANES))) {
            edges.push((
                centre + bearing(angle + 15.0, radius),
                centre + bearing(angle + 15.0, radius + 1.0),
            ));
        }
        // Half a gap of one square, in degrees.
        let gap = if open.contains(&((ring, lane), (ring - 1, lane))) {
            0.5_f64.to_degrees() / radius
        } else {
            0.0
        };
        for (from, to) in [(angle - 15.0, angle - gap), (angle + gap, angle + 15.0)]
            .into_iter()
            .filter(|_| ring > 0)
        {
            edges.extend(arc(centre, radius, from, to).windows(2).map(|pair| (pair[0], pair[1])));
        }
    }
    plan.spaces[maze].walls = chained(edges);
    plan.admit(
        maze,
        Access::From(WINDS.map(|wind| (centre + wind.point().scaled(core + 0.5), wind)).to_vec()),
    );
    plan.door([maze, heart], Door::Plain, centre + stream.pick(&WINDS).point().scaled(core));
    plan
}
