//! The shortest walk across a floor.

use std::collections::{BTreeMap, VecDeque};

use super::{Edge, Outline, Point, crosses};

fn is_clear(a: Point, b: Point, edges: &[Edge]) -> bool {
    !edges.iter().any(|(c, d)| crosses([a, b], [*c, *d]))
}

/// The bends of the shortest walk between two points of a floor, with both its ends.
pub fn walk(floor: &Outline, from: Point, to: Point) -> Vec<Point> {
    let edges: Vec<Edge> = floor.edges().collect();
    if is_clear(from, to, &edges) && floor.contains(from.towards(to, 0.5)) {
        return vec![from, to];
    }
    // A walk bends only at a corner that juts into the floor, and keeps a little way off it.
    let jutting = floor.rings.iter().flat_map(|ring| {
        (0..ring.len()).filter_map(|at| {
            let [before, corner, after] =
                [ring.len() - 1, 0, 1].map(|step| ring[(at + step) % ring.len()]);
            let off = corner
                - ((before - corner).sized(100.0) + (after - corner).sized(100.0)).sized(42.0);
            (off != corner && floor.contains(off)).then_some(off)
        })
    });
    let stops: Vec<Point> = [from, to].into_iter().chain(jutting.take(150)).collect();
    let mut best: Vec<(f64, usize, bool)> =
        (0..stops.len()).map(|at| (if at == 0 { 0.0 } else { f64::MAX }, 0, false)).collect();
    let promise = |best: &[(f64, usize, bool)], at: usize| best[at].0 + stops[at].distance(to);
    while let Some(here) = (0..stops.len())
        .filter(|at| !best[*at].2 && best[*at].0 < f64::MAX)
        .min_by(|a, b| promise(&best, *a).total_cmp(&promise(&best, *b)))
    {
        if here == 1 {
            let mut bends: Vec<Point> =
                std::iter::successors(Some(1), |at| (*at != 0).then(|| best[*at].1))
                    .map(|at| stops[at])
                    .collect();
            bends.reverse();
            return bends;
        }
        best[here].2 = true;
        for next in 0..stops.len() {
            let far = best[here].0 + stops[here].distance(stops[next]);
            if !best[next].2 && far < best[next].0 && is_clear(stops[here], stops[next], &edges) {
                best[next] = (far, here, false);
            }
        }
    }
    vec![from, to]
}

/// The same in a maze, from square to square between its walls.
pub fn thread(floor: &Outline, walls: &[Edge], from: Point, to: Point) -> Vec<Point> {
    let square = |point: Point| {
        Point::new(point.x.div_euclid(100) * 100 + 50, point.y.div_euclid(100) * 100 + 50)
    };
    let mut before = BTreeMap::from([(square(to), None)]);
    let mut todo = VecDeque::from([square(to)]);
    while let Some(here) = todo.pop_front().filter(|_| !before.contains_key(&square(from))) {
        for next in [(100, 0), (0, 100), (-100, 0), (0, -100)].map(|(x, y)| here + Point::new(x, y))
        {
            if !before.contains_key(&next) && floor.contains(next) && is_clear(here, next, walls) {
                before.insert(next, Some(here));
                todo.push_back(next);
            }
        }
    }
    let squares = std::iter::successors(Some(square(from)), |square| *before.get(square)?);
    [from].into_iter().chain(squares).chain([to]).collect()
}
