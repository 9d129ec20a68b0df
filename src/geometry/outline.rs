//! An area of floor, and the box round it.

use serde::{Deserialize, Serialize};

use super::{Point, SQUARE};

/// The outer ring, then any holes. No ring repeats its first point.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(transparent)]
pub struct Outline {
    #[serde(deserialize_with = "crate::snug::lists")]
    pub rings: Vec<Vec<Point>>,
}

impl From<Vec<Point>> for Outline {
    fn from(ring: Vec<Point>) -> Self {
        Self { rings: vec![ring] }
    }
}

impl Outline {
    pub fn is_empty(&self) -> bool {
        self.rings.is_empty()
    }

    pub fn points(&self) -> impl Iterator<Item = Point> + '_ {
        self.rings.iter().flatten().copied()
    }

    pub fn edges(&self) -> impl Iterator<Item = (Point, Point)> + '_ {
        self.rings.iter().flat_map(|ring| ring_edges(ring))
    }

    pub fn bounds(&self) -> Bounds {
        Bounds::of(self.points())
    }

    /// In squares.
    pub fn area(&self) -> f64 {
        let mut rings = self.rings.iter().map(|ring| twice_area(ring).abs());
        let twice = rings.next().unwrap_or(0) - rings.sum::<i64>();
        twice as f64 / f64::from(2 * SQUARE * SQUARE)
    }

    /// The centre of gravity of the outer ring, which need not be on the floor.
    pub fn centre(&self) -> Point {
        let Some(ring) = self.rings.first().filter(|ring| twice_area(ring) != 0) else {
            return self.bounds().centre();
        };
        let (x, y) = ring_edges(ring).fold((0.0, 0.0), |(x, y), (a, b)| {
            let weight = a.cross(b) as f64;
            (x + f64::from(a.x + b.x) * weight, y + f64::from(a.y + b.y) * weight)
        });
        let scale = 3.0 * twice_area(ring) as f64;
        Point::new((x / scale).round() as i32, (y / scale).round() as i32)
    }

    pub fn contains(&self, point: Point) -> bool {
        let crosses = |(a, b): &(Point, Point)| {
            (a.y > point.y) != (b.y > point.y) && ((*b - *a).cross(point - *a) > 0) == (b.y > a.y)
        };
        self.edges().filter(crosses).count() % 2 == 1
    }

    /// How far the nearest wall is, from inside or out.
    pub fn distance(&self, point: Point) -> f64 {
        self.edges()
            .map(|(a, b)| squared_distance(point, a, b))
            .fold(f64::INFINITY, f64::min)
            .sqrt()
    }

    /// Whether `point` is on the floor, and no nearer than `margin` to a wall.
    pub fn holds(&self, point: Point, margin: f64) -> bool {
        self.edges().all(|(a, b)| squared_distance(point, a, b) >= margin * margin)
            && self.contains(point)
    }

    /// Whether the whole of a box is on the floor.
    pub fn encloses(&self, area: Bounds) -> bool {
        !self.edges().any(|(a, b)| area.is_crossed(a, b)) && self.contains(area.centre())
    }

    /// Where the line of height `y` crosses the walls, from the left. Floor lies between each pair.
    pub fn crossings(&self, y: i32) -> Vec<i32> {
        let crossed = self.edges().filter(|(a, b)| (a.y > y) != (b.y > y));
        let mut xs: Vec<i32> = crossed
            .map(|(a, b)| a.towards(b, f64::from(y - a.y) / f64::from(b.y - a.y)).x)
            .collect();
        xs.sort_unstable();
        xs
    }

    /// A point that is surely on a floor, and well in from its walls if it can be.
    pub fn middle(&self) -> Point {
        let centre = self.centre();
        let bounds = self.bounds();
        let rows = (1..8).map(|row| bounds.min.y + bounds.size().y * row / 8);
        let spans = rows.flat_map(|y| {
            self.crossings(y)
                .chunks_exact(2)
                .map(|span| Point::new((span[0] + span[1]) / 2, y))
                .collect::<Vec<_>>()
        });
        let inside = spans.chain([centre]).filter(|point| self.contains(*point));
        inside
            .max_by_key(|point| {
                (self.distance(*point).min(50.0) as i32, -(point.distance(centre) as i32))
            })
            .unwrap_or(centre)
    }

    pub fn map(&self, change: impl Fn(Point) -> Point) -> Self {
        Self {
            rings: self
                .rings
                .iter()
                .map(|ring| ring.iter().map(|point| change(*point)).collect())
                .collect(),
        }
    }

    /// The rings, with the outer one clockwise on the sheet and the holes against it:
    /// floor is on the right of each edge.
    pub fn wound(&self) -> impl Iterator<Item = Vec<Point>> + '_ {
        self.rings.iter().enumerate().map(|(index, ring)| {
            let backwards = (twice_area(ring) > 0) != (index == 0);
            if backwards { ring.iter().rev().copied().collect() } else { ring.clone() }
        })
    }

    /// Makes each of `holes` a hole in the first of `shapes` that is round it.
    pub fn punch<'a>(shapes: &mut [Self], holes: impl IntoIterator<Item = &'a Self>) {
        for hole in holes {
            if let Some(shape) =
                shapes.iter_mut().find(|shape| hole.points().all(|point| shape.contains(point)))
            {
                shape.rings.extend(hole.rings.clone());
            }
        }
    }

    /// Whether the outer ring runs clockwise on the sheet.
    pub fn is_clockwise(&self) -> bool {
        self.rings.first().is_some_and(|ring| twice_area(ring) > 0)
    }
}

pub fn ring_edges(ring: &[Point]) -> impl Iterator<Item = (Point, Point)> + '_ {
    let closing = ring.last().copied().zip(ring.first().copied());
    ring.windows(2).map(|pair| (pair[0], pair[1])).chain(closing)
}

fn twice_area(ring: &[Point]) -> i64 {
    ring_edges(ring).map(|(a, b)| a.cross(b)).sum()
}

pub fn distance_to_segment(point: Point, a: Point, b: Point) -> f64 {
    squared_distance(point, a, b).sqrt()
}

fn squared_distance(point: Point, a: Point, b: Point) -> f64 {
    let side = b - a;
    let offset = point - a;
    let along = offset.dot(side);
    if along <= 0 {
        offset.dot(offset) as f64
    } else if along >= side.dot(side) {
        (point - b).dot(point - b) as f64
    } else {
        let across = side.cross(offset) as f64;
        across * across / side.dot(side) as f64
    }
}

/// An upright box.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Bounds {
    pub min: Point,
    pub max: Point,
}

impl Bounds {
    pub fn of(points: impl IntoIterator<Item = Point>) -> Self {
        let grow = |so_far: Self, next: Self| Self {
            min: Point::new(so_far.min.x.min(next.min.x), so_far.min.y.min(next.min.y)),
            max: Point::new(so_far.max.x.max(next.max.x), so_far.max.y.max(next.max.y)),
        };
        points
            .into_iter()
            .map(|point| Self { min: point, max: point })
            .reduce(grow)
            .unwrap_or_default()
    }

    pub fn about(centre: Point, size: Point) -> Self {
        let half = Point::new(size.x / 2, size.y / 2);
        Self { min: centre - half, max: centre + half }
    }

    pub fn size(self) -> Point {
        self.max - self.min
    }

    pub fn centre(self) -> Point {
        self.min.towards(self.max, 0.5)
    }

    pub fn corners(self) -> [Point; 4] {
        [self.min, Point::new(self.max.x, self.min.y), self.max, Point::new(self.min.x, self.max.y)]
    }

    pub fn grown(self, margin: i32) -> Self {
        Self {
            min: self.min - Point::new(margin, margin),
            max: self.max + Point::new(margin, margin),
        }
    }

    /// Equal parts of it, in rows, that are no larger than `most` and lap over each other.
    /// Each has its column and row.
    pub fn tiles(self, most: Point, lap: i32) -> Vec<(Point, Self)> {
        let along = |start: i32, length: i32, most: i32| {
            let count = ((length - lap - 1) / (most - lap).max(1) + 1).max(1);
            // On whole squares, where that still fits.
            let step = (length - lap + count - 1) / count;
            let step =
                Some((step + 99) / 100 * 100).filter(|whole| whole + lap <= most).unwrap_or(step);
            (0..count).map(move |at| {
                (at, start + at * step, (start + (at + 1) * step + lap).min(start + length))
            })
        };
        let rows = along(self.min.y, self.size().y, most.y);
        let row = |(row, top, foot)| {
            along(self.min.x, self.size().x, most.x).map(move |(column, left, right)| {
                (
                    Point::new(column, row),
                    Self { min: Point::new(left, top), max: Point::new(right, foot) },
                )
            })
        };
        rows.flat_map(row).collect()
    }

    pub fn outline(self) -> Outline {
        self.corners().to_vec().into()
    }

    /// Whether the two share some area, and not just an edge.
    pub fn overlaps(self, other: Self) -> bool {
        self.min.x < other.max.x
            && other.min.x < self.max.x
            && self.min.y < other.max.y
            && other.min.y < self.max.y
    }

    pub fn contains(self, point: Point) -> bool {
        (self.min.x..=self.max.x).contains(&point.x) && (self.min.y..=self.max.y).contains(&point.y)
    }

    /// Whether a line passes through the inside, and not just along an edge.
    pub fn is_crossed(self, a: Point, b: Point) -> bool {
        self.overlaps(Self::of([a, b])) && {
            let sides = self.corners().map(|corner| (b - a).cross(corner - a).signum());
            sides.contains(&1) && sides.contains(&-1)
        }
    }
}
