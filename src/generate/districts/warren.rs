//! The warren: many small rooms with thin walls, packed along narrow corridors.

use std::collections::{BTreeMap, BTreeSet};

use petgraph::unionfind::UnionFind;

use super::motifs::whole;
use super::{District, Size};
use crate::dice::Stream;
use crate::generate::layout::{Access, Cell, Door, EAST, Plan, SOUTH, WINDS, block, cell};
use crate::geometry::{Outline, Point, rect};

pub fn plan(stream: &mut Stream, size: Size) -> Plan {
    let far = cell(stream.between(7, 9) + size * 2, stream.between(6, 8) + size * 2 + size / 2);
    let corridors = corridors(stream, far);
    let mut free: BTreeSet<Cell> =
        block(cell(0, 0), far).filter(|at| !corridors.contains(at)).collect();
    let mut plan = Plan::of(District::Warren);
    let mut owners: BTreeMap<Cell, usize> =
        corridors.iter().copied().zip(plan.corridor(corridors.iter().copied())).collect();
    for cells in rooms(stream, far, &mut free) {
        let squares: Vec<Outline> =
            cells.iter().map(|at| rect(at.point(), (*at + cell(1, 1)).point())).collect();
        let role = match cells.len() {
            ..=6 => "warren closet",
            7..=13 => "warren room",
            _ => "warren hall",
        };
        let room = plan.room(role, whole(&squares));
        plan.admit(room, Access::Anywhere);
        owners.extend(cells.into_iter().map(|at| (at, room)));
    }
    hang_doors(stream, &mut plan, &owners);
    plan
}

/// A ring with arms like a pinwheel's where there is room for one, or else a crooked spine with a
/// branch.
fn corridors(stream: &mut Stream, far: Cell) -> BTreeSet<Cell> {
    let mut lines = Vec::new();
    if far.x >= 10 && far.y >= 9 && stream.percent(70) {
        let west = stream.between(2, 3);
        let east = far.x - stream.between(2, 3);
        let north = stream.between(2, 3);
        let south = far.y - stream.between(2, 3);
        let mut arm = |short, long| if stream.percent(70) { long } else { short };
        lines.extend([
            (cell(west, north), cell(arm(east, far.x), north)),
            (cell(east, north), cell(east, arm(south, far.y))),
            (cell(east, south), cell(arm(west, 0), south)),
            (cell(west, south), cell(west, 0)),
        ]);
    } else {
        let bend = stream.between(3, far.x - 3);
        let north = stream.between(2, 3);
        let south = far.y - stream.between(2, 3);
        let foot = if stream.percent(60) { far.y } else { south };
        lines.extend([
            (cell(0, north), cell(bend, north)),
            (cell(bend, north), cell(bend, foot)),
            (cell(bend, south), cell(far.x, south)),
        ]);
    }
    lines.into_iter().flat_map(|(a, b)| block(a, b)).collect()
}

/// Tiles the free squares with rooms.
/// Those on the rim push out or fall away, so that the warren is no box.
fn rooms(stream: &mut Stream, far: Cell, free: &mut BTreeSet<Cell>) -> Vec<Vec<Cell>> {
    let mut boxes: Vec<(Cell, Cell)> = Vec::new();
    for corner in block(cell(0, 0), far) {
        let run = |wind: Cell, across: Cell| {
            (0..)
                .take_while(|step| {
                    block(corner + wind * *step, corner + wind * *step + across)
                        .all(|at| free.contains(&at))
                })
                .count() as i32
        };
        // No length leaves a strip one square wide behind it.
        let mut length = |room: i32| {
            if room <= 3 {
                room
            } else {
                stream.pick(
                    &[2, 3, 3, 3, 4, 4]
                        .map(|length| if room - length == 1 { length - 1 } else { length }),
                )
            }
        };
        let width = length(run(EAST, cell(0, 1)));
        let height = if width < 2 { 0 } else { length(run(SOUTH, cell(width - 1, 0))) };
        if height >= 2 {
            let other = corner + cell(width - 1, height - 1);
            block(corner, other).for_each(|at| _ = free.remove(&at));
            boxes.push((corner, other));
        }
    }
    let mut rooms: Vec<Vec<Cell>> = Vec::new();
    for (mut a, mut b) in boxes {
        let at_a_corner = (a.x == 0 || b.x == far.x) && (a.y == 0 || b.y == far.y);
        if at_a_corner && stream.percent(35) {
            continue;
        }
        match stream.between(0, 5) {
            0 | 1 if a.x == 0 && b.x - a.x < 3 => a.x -= 1,
            0 | 1 if b.x == far.x && b.x - a.x < 3 => b.x += 1,
            1 | 2 if a.y == 0 && b.y - a.y < 3 => a.y -= 1,
            1 | 2 if b.y == far.y && b.y - a.y < 3 => b.y += 1,
            _ => {}
        }
        rooms.push(block(a, b).collect());
    }
    // Scraps become alcoves of the room beside them.
    for scrap in std::mem::take(free) {
        if let Some(room) =
            rooms.iter_mut().find(|room| WINDS.iter().any(|wind| room.contains(&(scrap + *wind))))
        {
            room.push(scrap);
        }
    }
    rooms
}

/// Most rooms open on a corridor; then all are joined up; then a few more doors make loops.
fn hang_doors(stream: &mut Stream, plan: &mut Plan, owners: &BTreeMap<Cell, usize>) {
    let mut joined = UnionFind::new(plan.spaces.len());
    plan.links.iter().for_each(|link| _ = joined.union(link.ends[0], link.ends[1]));
    let sides = owners.iter().flat_map(|(at, owner)| WINDS.map(|wind| (*at, wind, *owner)));
    let walls = sides
        .filter_map(|(at, wind, owner)| Some(([owner, *owners.get(&(at + wind))?], at.side(wind))));
    let walls: Vec<([usize; 2], Point)> =
        stream.shuffled(walls.filter(|([a, b], _)| a > b && plan.spaces[*a].is_room()));
    let mut tried = BTreeSet::new();
    for pass in 0..3 {
        for ([room, other], at) in walls.iter().copied() {
            let crowded = |space: usize, gap: f64| {
                plan.exits(space)
                    .any(|(link, _)| link.door != Door::Open && link.middle.distance(at) < gap)
            };
            let on_corridor = plan.spaces[other].is_passage();
            let wanted = match pass {
                0 => {
                    on_corridor
                        && !crowded(other, 110.0)
                        && tried.insert([room, room])
                        && stream.percent(85)
                }
                1 => !joined.equiv(room, other),
                _ => {
                    let doors = |space: usize| plan.spaces[space].links.len();
                    let new = plan.exits(room).all(|(_, beyond)| beyond != other);
                    let room_for_it = !crowded(room, 110.0)
                        && !crowded(other, 110.0)
                        && (doors(room) + doors(other) < 5 || doors(room).min(doors(other)) == 1);
                    !on_corridor
                        && new
                        && room_for_it
                        && tried.insert([room, other])
                        && stream.percent(90)
                }
            };
            if wanted {
                joined.union(room, other);
                plan.door(
                    [room, other],
                    if stream.percent(7) { Door::Locked } else { Door::Plain },
                    at,
                );
            }
        }
    }
}
