//! What can be seen from a point, and the shortest walk across a floor.

use std::collections::{BTreeMap, VecDeque};

use super::{Edge, Outline, Point, distance_to_segment};

/// What a light shows: the floor that it falls on, and each stretch of wall, by the position of its edge.
pub fn sight(eye: Point, edges: &[Edge], reach: f64) -> (Outline, Vec<(usize, Edge)>) {
    let near: Vec<(usize, Edge)> =
        edges.iter().copied().enumerate().filter(|(_, (a, b))| distance_to_segment(eye, *a, *b) < reach).collect();
    let angle_of = |point: Point| libm::atan2((point.y - eye.y).into(), (point.x - eye.x).into());
    let corners = near.iter().flat_map(|(_, (a, b))| [*a, *b]).filter(|corner| corner.distance(eye) <= reach);
    let round = (0..120).map(|step| (f64::from(step) - 59.7) * std::f64::consts::TAU / 120.0);
    let mut angles: Vec<f64> =
        corners.flat_map(|corner| [-1e-5, 1e-5].map(|aside| angle_of(corner) + aside)).chain(round).collect();
    angles.sort_by(f64::total_cmp);
    angles.dedup();
    let cast = |angle: &f64| {
        let (sin, cos) = libm::sincos(*angle);
        let meets = |(at, (a, b)): &(usize, Edge)| {
            let ((ex, ey), (ax, ay)) =
                ((f64::from(b.x - a.x), f64::from(b.y - a.y)), (f64::from(a.x - eye.x), f64::from(a.y - eye.y)));
            let across = cos * ey - sin * ex;
            let (far, share) = ((ax * ey - ay * ex) / across, (ax * sin - ay * cos) / across);
            (far > 0.0 && far < reach && (0.0..=1.0).contains(&share)).then_some((far, *at))
        };
        let hit = near.iter().filter_map(meets).min_by(|a, b| a.0.total_cmp(&b.0));
        let far = hit.map_or(reach, |(far, _)| far);
        (eye + Point::new((cos * far).round() as i32, (sin * far).round() as i32), hit.map(|(_, at)| at))
    };
    let mut rays: Vec<(Point, Option<usize>)> = angles.iter().map(cast).collect();
    rays.extend(rays.first().copied());
    let runs =
        || rays.chunk_by(|a, b| a.1.is_some() && a.1 == b.1).map(|run| (run[0].1, (run[0].0, run[run.len() - 1].0)));
    let mut ring: Vec<Point> = runs().flat_map(|(_, (a, b))| [a, b]).collect();
    ring.dedup();
    (ring.into(), runs().filter_map(|(at, edge)| Some((at?, edge))).filter(|(_, (a, b))| a != b).collect())
}

fn is_clear(a: Point, b: Point, edges: &[Edge]) -> bool {
    let parts =
        |p: Point, q: Point, r: Point, s: Point| (q - p).cross(r - p).signum() * (q - p).cross(s - p).signum() < 0;
    !edges.iter().any(|(c, d)| parts(a, b, *c, *d) && parts(*c, *d, a, b))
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
            let [before, corner, after] = [ring.len() - 1, 0, 1].map(|step| ring[(at + step) % ring.len()]);
            let off = corner - ((before - corner).sized(100.0) + (after - corner).sized(100.0)).sized(42.0);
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
                std::iter::successors(Some(1), |at| (*at != 0).then(|| best[*at].1)).map(|at| stops[at]).collect();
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
    let square = |point: Point| Point::new(point.x.div_euclid(100) * 100 + 50, point.y.div_euclid(100) * 100 + 50);
    let (mut before, mut todo) = (BTreeMap::from([(square(to), None)]), VecDeque::from([square(to)]));
    while let Some(here) = todo.pop_front().filter(|_| !before.contains_key(&square(from))) {
        for next in [(100, 0), (0, 100), (-100, 0), (0, -100)].map(|(x, y)| here + Point::new(x, y)) {
            if !before.contains_key(&next) && floor.contains(next) && is_clear(here, next, walls) {
                before.insert(next, Some(here));
                todo.push_back(next);
            }
        }
    }
    let squares = std::iter::successors(Some(square(from)), |square| *before.get(square)?);
    [from].into_iter().chain(squares).chain([to]).collect()
}
