//! Cuts one cave system into caverns, at the narrow places between them.

use crate::geometry::{Bounds, Outline, Point, crosses};

/// The widest gap that still reads as a doorway between two caverns.
const WIDEST: f64 = 460.0;
/// In squares: a piece smaller than this is no cavern, and is not cut off.
const SMALLEST: f64 = 6.0;

/// A line across a neck, and the caverns on its two sides.
pub type Neck = ([Point; 2], [usize; 2]);

/// `cave` has its floor on the right of each edge. Each tunnel is cut once, where it is narrowest.
pub fn cut_apart(cave: &Outline, tunnels: &[Vec<Point>]) -> (Vec<Outline>, Vec<Neck>) {
    let corners: Vec<Point> = cave.points().collect();
    let mut cuts: Vec<[usize; 2]> = Vec::new();
    for tunnel in tunnels {
        let reach = Bounds::of(tunnel.iter().copied()).grown(WIDEST as i32 * 2 / 3);
        let near: Vec<(usize, Point)> = corners
            .iter()
            .copied()
            .enumerate()
            .filter(|(_, corner)| reach.contains(*corner))
            .collect();
        let mut lines: Vec<[usize; 2]> = tunnel
            .windows(2)
            .filter_map(|pair| across(&near, pair[0], pair[1] - pair[0]))
            .collect();
        lines.sort_by_key(|[a, b]| corners[*a].distance(corners[*b]) as i64);
        let clear = |ends: &[usize; 2]| {
            let line = ends.map(|end| corners[end]);
            is_open(cave, line)
                && cuts.iter().all(|other| {
                    !other.iter().any(|end| ends.contains(end))
                        && !crosses(line, other.map(|end| corners[end]))
                })
        };
        cuts.extend(lines.into_iter().find(clear));
    }
    loop {
        let (caverns, sides) = pieces(cave, &corners, &cuts);
        let useless = |[a, b]: &[usize; 2]| {
            a == b
                || [a, b]
                    .iter()
                    .any(|side| caverns.get(**side).is_none_or(|cavern| cavern.area() < SMALLEST))
        };
        match sides.iter().position(useless) {
            Some(index) => _ = cuts.remove(index),
            None => {
                return (
                    caverns,
                    cuts.iter().map(|ends| ends.map(|end| corners[end])).zip(sides).collect(),
                );
            }
        }
    }
}

/// The nearest corners to the left and right of a point on a tunnel.
fn across(corners: &[(usize, Point)], at: Point, onward: Point) -> Option<[usize; 2]> {
    let nearest = |side: i64| {
        let beside = corners.iter().filter(|(_, corner)| {
            onward.cross(*corner - at) * side > onward.dot(*corner - at).abs()
        });
        beside.min_by_key(|(_, corner)| (*corner - at).dot(*corner - at)).map(|(index, _)| *index)
    };
    Some([nearest(1)?, nearest(-1)?])
}

fn is_open(cave: &Outline, line: [Point; 2]) -> bool {
    line[0].distance(line[1]) < WIDEST
        && cave.holds(line[0].towards(line[1], 0.5), 20.0)
        && !cave.edges().any(|(a, b)| crosses(line, [a, b]))
}

/// Walks the walls, crossing over at each cut.
/// Returns the caverns, and which of them lie on each cut's sides.
fn pieces(
    cave: &Outline,
    corners: &[Point],
    cuts: &[[usize; 2]],
) -> (Vec<Outline>, Vec<[usize; 2]>) {
    let mut next = Vec::new();
    for ring in &cave.rings {
        let first = next.len();
        next.extend((1..=ring.len()).map(|step| first + step % ring.len()));
    }
    // Each end of a cut gets a twin, from which the far side's wall goes on.
    let mut corners = corners.to_vec();
    for [a, b] in cuts.iter().copied() {
        let twins = next.len();
        corners.extend([corners[a], corners[b]]);
        next.extend([next[a], next[b]]);
        next[a] = twins + 1;
        next[b] = twins;
    }
    let mut ring_of = vec![usize::MAX; next.len()];
    let mut rings: Vec<Outline> = Vec::new();
    for start in 0..next.len() {
        let mut ring = Vec::new();
        let mut here = start;
        while ring_of[here] == usize::MAX {
            ring_of[here] = rings.len();
            ring.push(corners[here]);
            here = next[here];
        }
        if !ring.is_empty() {
            rings.push(ring.into());
        }
    }
    let outer: Vec<usize> = (0..rings.len()).filter(|ring| rings[*ring].is_clockwise()).collect();
    let mut caverns: Vec<Outline> = outer.iter().map(|ring| rings[*ring].clone()).collect();
    Outline::punch(&mut caverns, rings.iter().filter(|ring| !ring.is_clockwise()));
    let cavern_at = |corner: usize| {
        outer.iter().position(|ring| *ring == ring_of[corner]).unwrap_or(usize::MAX)
    };
    let sides = cuts.iter().map(|ends| ends.map(cavern_at)).collect();
    (caverns, sides)
}
