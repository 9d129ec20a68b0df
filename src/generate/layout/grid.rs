//! The graph paper under a level: which squares are still rock.

use std::ops::{Add, Mul, Neg, Sub};

use crate::geometry::{Bounds, Outline, Point, SQUARE, pt};

/// A square of the sheet, or a step between squares.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell {
    pub x: i32,
    pub y: i32,
}

pub const NORTH: Cell = cell(0, -1);
pub const EAST: Cell = cell(1, 0);
pub const SOUTH: Cell = cell(0, 1);
pub const WEST: Cell = cell(-1, 0);
pub const WINDS: [Cell; 4] = [NORTH, EAST, SOUTH, WEST];

pub const fn cell(x: i32, y: i32) -> Cell {
    Cell { x, y }
}

/// The squares from one corner to the other, both included, in reading order.
pub fn block(a: Cell, b: Cell) -> impl Iterator<Item = Cell> {
    (a.y.min(b.y)..=a.y.max(b.y))
        .flat_map(move |y| (a.x.min(b.x)..=a.x.max(b.x)).map(move |x| cell(x, y)))
}

/// The squares that a box touches.
pub fn under(area: Bounds) -> impl Iterator<Item = Cell> {
    block(Cell::at(area.min), Cell::at(area.max - Point::new(1, 1)))
}

impl Cell {
    pub fn at(point: Point) -> Self {
        cell(point.x.div_euclid(SQUARE), point.y.div_euclid(SQUARE))
    }

    /// Its north-west corner; or the step, as a length.
    pub fn point(self) -> Point {
        Point::new(self.x * SQUARE, self.y * SQUARE)
    }

    pub fn centre(self) -> Point {
        self.point() + pt(0.5, 0.5)
    }

    /// The middle of the side that faces `wind`.
    pub fn side(self, wind: Cell) -> Point {
        self.centre() + wind.point().scaled(0.5)
    }

    /// The box that covers this square and another.
    pub fn through(self, other: Cell) -> Bounds {
        Bounds::of([self.centre(), other.centre()]).grown(SQUARE / 2)
    }

    pub fn right(self) -> Self {
        cell(-self.y, self.x)
    }
}

impl Add for Cell {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        cell(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Cell {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        self + -other
    }
}

impl Neg for Cell {
    type Output = Self;

    fn neg(self) -> Self {
        self * -1
    }
}

impl Mul<i32> for Cell {
    type Output = Self;

    fn mul(self, times: i32) -> Self {
        cell(self.x * times, self.y * times)
    }
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Ground {
    Rock,
    /// Rock that must stay so: for a label, or for a shaft that passes through.
    Kept,
    /// Partly the floor of this space.
    Edge(usize),
    /// Wholly the floor of this space.
    Floor(usize),
    /// Partly the floor of several.
    Mixed,
    OffSheet,
}

impl Ground {
    pub fn is_dug(self) -> bool {
        matches!(self, Self::Edge(_) | Self::Floor(_) | Self::Mixed)
    }
}

#[derive(Clone)]
pub struct Grid {
    pub size: Cell,
    ground: Vec<Ground>,
}

impl Grid {
    pub fn new(size: Cell) -> Self {
        Self { size, ground: vec![Ground::Rock; (size.x * size.y) as usize] }
    }

    /// Where a square comes in reading order.
    pub fn index(&self, at: Cell) -> Option<usize> {
        ((0..self.size.x).contains(&at.x) && (0..self.size.y).contains(&at.y))
            .then(|| (at.y * self.size.x + at.x) as usize)
    }

    pub fn get(&self, at: Cell) -> Ground {
        self.index(at).map_or(Ground::OffSheet, |index| self.ground[index])
    }

    /// The one space that has floor in the square under a point.
    pub fn space_at(&self, at: Point) -> Option<usize> {
        if let Ground::Floor(space) | Ground::Edge(space) = self.get(Cell::at(at)) {
            Some(space)
        } else {
            None
        }
    }

    pub fn is_rock(&self, at: Cell) -> bool {
        self.get(at) == Ground::Rock
    }

    pub fn is_dug(&self, at: Cell) -> bool {
        self.get(at).is_dug()
    }

    /// Turns the squares that hold `from` into `to`.
    pub fn change(&mut self, cells: impl IntoIterator<Item = Cell>, from: Ground, to: Ground) {
        for at in cells {
            if let Some(index) = self.index(at).filter(|index| self.ground[*index] == from) {
                self.ground[index] = to;
            }
        }
    }

    pub fn dig(&mut self, space: usize, outline: &Outline) {
        for (at, whole) in covered(outline) {
            if let Some(index) = self.index(at) {
                self.ground[index] = match self.ground[index] {
                    _ if whole => Ground::Floor(space),
                    Ground::Edge(other) if other != space => Ground::Mixed,
                    Ground::Rock | Ground::Kept => Ground::Edge(space),
                    dug => dug,
                };
            }
        }
    }
}

/// Each square that an outline takes some of, and whether it takes it all.
pub fn covered(outline: &Outline) -> Vec<(Cell, bool)> {
    let on_a_line = |a: i32, b: i32| a == b && a % SQUARE == 0;
    let mut partly = Vec::new();
    for (a, b) in outline.edges().filter(|(a, b)| !on_a_line(a.x, b.x) && !on_a_line(a.y, b.y)) {
        partly
            .extend(block(Cell::at(a), Cell::at(b)).filter(|at| at.through(*at).is_crossed(a, b)));
    }
    partly.sort_unstable();
    partly.dedup();
    let mut cells: Vec<(Cell, bool)> = partly.iter().map(|at| (*at, false)).collect();
    let bounds = outline.bounds();
    for y in Cell::at(bounds.min).y..=Cell::at(bounds.max).y {
        for span in outline.crossings(y * SQUARE + SQUARE / 2).chunks_exact(2) {
            let row = (span[0] + SQUARE / 2).div_euclid(SQUARE)
                ..(span[1] + SQUARE / 2).div_euclid(SQUARE);
            cells.extend(
                row.map(|x| cell(x, y))
                    .filter(|at| partly.binary_search(at).is_err())
                    .map(|at| (at, true)),
            );
        }
    }
    cells
}
