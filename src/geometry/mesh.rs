//! Makes walls fit for a program that casts light: they meet exactly, and none is very short.

use std::collections::{BTreeMap, BTreeSet};

use super::{Bounds, Edge, Point, chained, distance_to_segment};

/// Corners that are nearer than this are one.
const WELD: i32 = 8;
/// How far a wall may be moved to save a corner.
const SAG: f64 = 2.5;
const BUCKET: i32 = 100;

#[derive(Default)]
struct Corners(BTreeMap<(i32, i32), Vec<Point>>);

impl Corners {
    fn near(&self, area: Bounds) -> impl Iterator<Item = Point> + '_ {
        let [min, max] = [area.grown(WELD).min, area.grown(WELD).max]
            .map(|at| (at.x.div_euclid(BUCKET), at.y.div_euclid(BUCKET)));
        (min.0..=max.0)
            .flat_map(move |x| self.0.range((x, min.1)..=(x, max.1)))
            .flat_map(|(_, corners)| corners)
            .copied()
    }

    /// The corner that stands for a point: one that is there already, or else itself.
    fn weld(&mut self, point: Point) -> Point {
        let near =
            self.near(Bounds::of([point])).filter(|corner| corner.distance(point) <= WELD.into());
        near.min_by_key(|corner| (*corner - point).dot(*corner - point)).unwrap_or_else(|| {
            self.0
                .entry((point.x.div_euclid(BUCKET), point.y.div_euclid(BUCKET)))
                .or_default()
                .push(point);
            point
        })
    }
}

struct Mesh {
    onward: BTreeMap<Point, BTreeSet<Point>>,
    jambs: BTreeSet<Point>,
}

impl Mesh {
    fn join(&mut self, a: Point, b: Point) {
        for (here, there) in [(a, b), (b, a)].into_iter().filter(|_| a != b) {
            self.onward.entry(here).or_default().insert(there);
        }
    }

    /// Takes a corner out. Its walls go to `heir`, so that what was sealed stays sealed.
    fn fold(&mut self, corner: Point, heir: Point) {
        for next in self.onward.remove(&corner).unwrap_or_default() {
            self.onward.entry(next).or_default().remove(&corner);
            self.join(next, heir);
        }
    }

    /// How far the wall would move without a corner. None if walls meet or end there.
    fn sag(&self, corner: Point) -> Option<f64> {
        let next = self
            .onward
            .get(&corner)
            .filter(|next| next.len() == 2 && !self.jambs.contains(&corner))?;
        Some(distance_to_segment(corner, *next.first()?, *next.last()?))
    }

    /// A door's end stays a corner, even in a straight wall.
    fn lines(&self, corners: &Corners) -> Vec<Vec<Point>> {
        let stops = |pair: &[Point]| {
            let a = pair[0];
            let b = pair[1];
            let is_on_it = |at: &Point| {
                self.jambs.contains(at) && (*at - a).cross(b - a) == 0 && (*at - a).dot(*at - b) < 0
            };
            let mut stops: Vec<Point> =
                corners.near(Bounds::of([a, b])).filter(is_on_it).chain([b]).collect();
            stops.sort_by_key(|stop| (*stop - a).dot(b - a));
            stops
        };
        chained(self.edges())
            .iter()
            .map(|line| [line[0]].into_iter().chain(line.windows(2).flat_map(stops)).collect())
            .collect()
    }

    fn edges(&self) -> impl Iterator<Item = Edge> + '_ {
        self.onward.iter().flat_map(|(a, next)| next.range(*a..).map(|b| (*a, *b)))
    }
}

/// Walls as long lines with no piece under `shortest`.
/// The doors are moved with them, and so still fill their gaps.
pub fn tidied(walls: &[Edge], doors: &mut [Edge], shortest: f64) -> Vec<Vec<Point>> {
    let mut corners = Corners::default();
    doors.iter_mut().for_each(|door| *door = (corners.weld(door.0), corners.weld(door.1)));
    let ends = || walls.iter().flat_map(|(a, b)| [*a, *b]);
    ends()
        .filter(|end| end.x % 50 == 0 && end.y % 50 == 0)
        .chain(ends())
        .for_each(|end| _ = corners.weld(end));
    let mut mesh =
        Mesh { onward: BTreeMap::new(), jambs: doors.iter().flat_map(|(a, b)| [*a, *b]).collect() };
    for (a, b) in walls {
        let a = corners.weld(*a);
        let b = corners.weld(*b);
        let is_on_it = |at: &Point| {
            (*at - a).dot(b - a) > 0
                && (*at - b).dot(a - b) > 0
                && distance_to_segment(*at, a, b) <= WELD.into()
        };
        let mut stops: Vec<Point> =
            corners.near(Bounds::of([a, b])).filter(is_on_it).chain([a, b]).collect();
        stops.sort_by_key(|stop| (*stop - a).dot(b - a));
        stops.windows(2).for_each(|pair| mesh.join(pair[0], pair[1]));
    }
    for most in [0.5, SAG] {
        for corner in mesh.onward.keys().copied().collect::<Vec<_>>() {
            let heir = mesh
                .sag(corner)
                .filter(|sag| *sag <= most)
                .and_then(|_| mesh.onward[&corner].first().copied());
            heir.into_iter().for_each(|heir| mesh.fold(corner, heir));
        }
    }
    loop {
        let mut short: Vec<Edge> =
            mesh.edges().filter(|(a, b)| a.distance(*b) < shortest).collect();
        if short.is_empty() {
            return mesh.lines(&corners);
        }
        short.sort_by_key(|(a, b)| (*a - *b).dot(*a - *b));
        for (a, b) in short {
            if mesh.onward.get(&a).is_some_and(|next| next.contains(&b)) {
                let weight = |corner: Point| {
                    (
                        mesh.jambs.contains(&corner),
                        mesh.sag(corner).map_or(i64::MAX, |sag| sag as i64),
                    )
                };
                let (corner, heir) = if weight(a) < weight(b) { (a, b) } else { (b, a) };
                mesh.fold(corner, heir);
                if mesh.jambs.remove(&corner) {
                    doors
                        .iter_mut()
                        .flat_map(|(a, b)| [a, b])
                        .filter(|jamb| **jamb == corner)
                        .for_each(|jamb| *jamb = heir);
                }
            }
        }
    }
}
