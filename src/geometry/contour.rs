//! Smooth outlines, traced from a field of distances by marching squares.

use std::collections::BTreeMap;

use super::{Bounds, Outline, Point, distance_to_segment};

/// Samples of how far each point is outside a shape: below zero is inside.
pub struct DistanceField {
    origin: Point,
    step: i32,
    columns: i32,
    rows: i32,
    samples: Vec<f64>,
}

impl DistanceField {
    /// A field over `area` in which every point is `outside`.
    pub fn new(area: Bounds, step: i32, outside: f64) -> Self {
        let columns = area.size().x / step + 2;
        let rows = area.size().y / step + 2;
        Self {
            origin: area.min,
            step,
            columns,
            rows,
            samples: vec![outside; (columns * rows) as usize],
        }
    }

    /// Changes the samples in `area`. Those on the rim stay outside, so that every ring closes.
    pub fn update(&mut self, area: Bounds, mut change: impl FnMut(Point, f64) -> f64) {
        let low = area.min - self.origin;
        let high = area.max - self.origin;
        for row in (low.y / self.step).max(1)..=(high.y / self.step).min(self.rows - 2) {
            for column in (low.x / self.step).max(1)..=(high.x / self.step).min(self.columns - 2) {
                let point = self.point(column, row);
                let index = (row * self.columns + column) as usize;
                self.samples[index] = change(point, self.samples[index]);
            }
        }
    }

    /// Sets every sample on an outline's floor to zero.
    pub fn clear(&mut self, outline: &Outline) {
        let bounds = outline.bounds();
        for row in
            (bounds.min.y - self.origin.y) / self.step..=(bounds.max.y - self.origin.y) / self.step
        {
            let y = self.point(0, row).y;
            for span in outline.crossings(y).chunks_exact(2) {
                self.update(
                    Bounds::of([Point::new(span[0] + self.step - 1, y), Point::new(span[1], y)]),
                    |_, _| 0.0,
                );
            }
        }
    }

    /// Makes each sample no more than its distance from a lower one, plus that one:
    /// from zeros, a map of distances.
    pub fn spread(&mut self) {
        let columns = self.columns as usize;
        let straight = f64::from(self.step);
        // No sample is NaN, and `f64::min` pays to allow for one.
        let least = |a: f64, b: f64| if a < b { a } else { b };
        for _ in 0..2 {
            let mut last = self.samples.get(columns).copied().unwrap_or_default();
            for index in columns + 1..self.samples.len() {
                let above = &self.samples[index - columns - 1..][..3];
                let slanting = least(above[0], above[2]) + straight * 1.38;
                let but_for_the_last =
                    least(least(above[1] + straight, slanting), self.samples[index]);
                last = least(but_for_the_last, last + straight);
                self.samples[index] = last;
            }
            self.samples.reverse();
        }
    }

    pub fn map(&self, change: impl Fn(f64) -> f64) -> Self {
        Self { samples: self.samples.iter().copied().map(change).collect(), ..*self }
    }

    /// The sample nearest to a point.
    pub fn at(&self, point: Point) -> f64 {
        let offset = point - self.origin + Point::new(self.step / 2, self.step / 2);
        self.sample(
            (offset.x / self.step).clamp(0, self.columns - 1),
            (offset.y / self.step).clamp(0, self.rows - 1),
        )
    }

    fn sample(&self, column: i32, row: i32) -> f64 {
        self.samples[(row * self.columns + column) as usize]
    }

    fn point(&self, column: i32, row: i32) -> Point {
        self.origin + Point::new(column * self.step, row * self.step)
    }

    /// Each square of four samples of which only some are inside: its column and row, and which
    /// those are, clockwise from the top left.
    fn squares_on_an_edge(&self) -> Vec<(i32, i32, [bool; 4])> {
        let are_inside: Vec<bool> = self.samples.iter().map(|sample| *sample < 0.0).collect();
        let rows = || are_inside.chunks_exact(self.columns as usize);
        let mut squares = Vec::new();
        for ((upper, lower), row) in rows().zip(rows().skip(1)).zip(0..) {
            for ((top, bottom), column) in upper.windows(2).zip(lower.windows(2)).zip(0..) {
                let inside = [top[0], top[1], bottom[1], bottom[0]];
                if inside != [inside[0]; 4] {
                    squares.push((column, row, inside));
                }
            }
        }
        squares
    }

    /// The rings round what is inside: clockwise for floor, and against the clock for holes in it.
    pub fn rings(&self) -> Vec<Vec<Point>> {
        // A crossing is named by its two samples, the inner one first.
        let mut next = BTreeMap::new();
        for (column, row, inside) in self.squares_on_an_edge() {
            let corners =
                [(column, row), (column + 1, row), (column + 1, row + 1), (column, row + 1)];
            for leaves in (0..4).filter(|side| inside[*side] && !inside[(side + 1) % 4]) {
                let returns =
                    (leaves + 1..leaves + 4).find(|side| inside[(side + 1) % 4]).unwrap_or(leaves);
                let from = (corners[leaves], corners[(leaves + 1) % 4]);
                next.insert(from, (corners[(returns + 1) % 4], corners[returns % 4]));
            }
        }
        let mut rings = Vec::new();
        while let Some(mut crossing) = next.keys().next().copied() {
            let mut ring = Vec::new();
            while let Some(onward) = next.remove(&crossing) {
                let [(a, inner), (b, outer)] = [crossing.0, crossing.1]
                    .map(|(column, row)| (self.point(column, row), self.sample(column, row)));
                ring.push(a.towards(b, (inner / (inner - outer)).clamp(0.05, 0.95)));
                crossing = onward;
            }
            rings.push(ring);
        }
        rings
    }
}

/// A ring without the points that stray less than `tolerance` from a straight line.
pub fn simplified(ring: &[Point], tolerance: f64) -> Vec<Point> {
    let mut kept = Vec::new();
    let mut from = 0;
    while from < ring.len() {
        kept.push(ring[from]);
        let straight = |to: &usize| {
            ring[from + 1..*to].iter().all(|point| {
                distance_to_segment(*point, ring[from], ring[to % ring.len()]) <= tolerance
            })
        };
        from = (from + 2..=ring.len()).take_while(straight).last().unwrap_or(from + 1);
    }
    kept
}
