//! Leads each line of a crawl from box to box, round those in between.
//! Here x is across the flow, and y along it.

use super::tree::{LANE, Twig};
use super::{Connector, Form, Node};
use crate::geometry::{Point, length_of};

/// How far into the gutter a line between two boxes of one rank dips.
const DIP: i32 = 110;
/// A line that the layout does not hang from is far if it is longer than this.
const FAR: f64 = 2600.0;

/// `extent` gives where a rank starts and ends.
pub fn lead(
    nodes: &[Node],
    twigs: &[Twig],
    links: &mut [Connector],
    extent: impl Fn(usize) -> (i32, i32),
) {
    let ranks = twigs.iter().map(|twig| twig.rank + 1).max().unwrap_or(0);
    let mut taken = vec![Vec::new(); ranks];
    for (node, twig) in nodes.iter().zip(twigs) {
        taken[twig.rank].push((node.area.min.x - LANE * 7 / 8, node.area.max.x + LANE * 7 / 8));
    }
    let mut order: Vec<usize> = (0..links.len()).collect();
    order.sort_by_key(|at| {
        (!links[*at].is_main, twigs[links[*at].from].rank.abs_diff(twigs[links[*at].to].rank))
    });
    for at in order {
        let link = &mut links[at];
        let is_upward = twigs[link.from].rank > twigs[link.to].rank;
        let (upper, lower) = if is_upward { (link.to, link.from) } else { (link.from, link.to) };
        let [top, foot] = [upper, lower].map(|end| nodes[end].area);
        let between = twigs[upper].rank + 1..twigs[lower].rank;
        let start = Point::new(top.centre().x, top.max.y);
        link.course = vec![start, Point::new(foot.centre().x, foot.min.y)];
        if twigs[upper].rank == twigs[lower].rank {
            let dip =
                Point::new((start.x + foot.centre().x) / 2, extent(twigs[upper].rank).1 + DIP);
            link.course = vec![start, dip, Point::new(foot.centre().x, foot.max.y)];
        } else if !between.is_empty() {
            let x = match link.is_main {
                true => foot.centre().x,
                false => {
                    free_lane(taken[between.clone()].concat(), (start.x + foot.centre().x) / 2)
                }
            };

            link.course.splice(
                1..1,
                [Point::new(x, extent(between.start).0), Point::new(x, extent(between.end - 1).1)],
            );
        }
        link.is_far =
            !link.is_main && !link.locked && !link.secret && length_of(&link.course) > FAR;
        if !link.is_far && !between.is_empty() {
            let x = link.course[1].x;
            taken[between]
                .iter_mut()
                .for_each(|rank| rank.push((x - LANE * 3 / 4, x + LANE * 3 / 4)));
        }
        if is_upward {
            link.course.reverse();
        }
    }
    fan_out(nodes, links);
}

/// The nearest place to `wanted` that is in none of the spans.
fn free_lane(mut spans: Vec<(i32, i32)>, wanted: i32) -> i32 {
    spans.sort_unstable();
    let mut block = (i32::MIN, i32::MIN);
    for (low, high) in spans {
        if low >= block.1 && block.1 > wanted {
            break;
        }
        block = if low < block.1 { (block.0, block.1.max(high)) } else { (low, high) };
    }
    match block {
        (low, high) if low < wanted && wanted < high => {
            if wanted - low < high - wanted {
                low
            } else {
                high
            }
        }
        _ => wanted,
    }
}

/// Gives each line its own point on the side of a box, in the order of where they are bound.
fn fan_out(nodes: &[Node], links: &mut [Connector]) {
    let mut ends = Vec::new();
    for (at, link) in links.iter().enumerate().filter(|(_, link)| !link.is_far) {
        let last = link.course.len() - 1;
        for (node, own, next) in [(link.from, 0, 1), (link.to, last, last - 1)] {
            ends.push((node, link.course[own].y, link.course[next].x, at, own));
        }
    }
    ends.sort_unstable();
    for side in ends
        .chunk_by(|a, b| (a.0, a.1) == (b.0, b.1))
        .filter(|side| nodes[side[0].0].form == Form::Place)
    {
        let breadth = nodes[side[0].0].area.size().x;
        let gaps = side.len() as i32 - 1;
        let step = ((breadth - 70) / gaps.max(1)).min(100);
        for ((.., link, own), index) in side.iter().zip(0..) {
            links[*link].course[*own].x += step * index - step * gaps / 2;
        }
    }
}
