//! How much solid rock there is round each point of a part of the sheet.

use super::grid::{Cell, Grid, block, cell};
use crate::geometry::{Point, SQUARE};

pub struct Clearance {
    corner: Cell,
    side: i32,
    /// From each crossing of the grid's lines to the nearest square that is not rock.
    distances: Vec<i32>,
}

impl Clearance {
    /// Covers `reach` squares each way from `centre`; beyond that there is taken to be no rock.
    pub fn new(grid: &Grid, centre: Cell, reach: i32) -> Self {
        let corner = centre - cell(reach, reach);
        let side = reach * 2 + 1;
        let on_sheet = |at: Cell| cell(at.x.clamp(1, side - 2), at.y.clamp(1, side - 2));
        let inner: Vec<Cell> = block(on_sheet(-corner), on_sheet(grid.size - corner)).collect();
        let index = |at: Cell| (at.y * side + at.x) as usize;
        let mut distances = vec![0; (side * side) as usize];
        for at in inner.iter().filter(|at| {
            [cell(0, 0), cell(1, 0), cell(0, 1), cell(1, 1)]
                .iter()
                .all(|back| grid.is_rock(corner + **at - *back))
        }) {
            distances[index(*at)] = i32::MAX / 2;
        }
        let mut sweep = |at: &Cell, way: i32| {
            let steps =
                [(cell(-1, 0), 100), (cell(0, -1), 100), (cell(-1, -1), 135), (cell(1, -1), 135)];
            for (step, length) in steps {
                distances[index(*at)] =
                    distances[index(*at)].min(distances[index(*at + step * way)] + length);
            }
        };
        inner.iter().for_each(|at| sweep(at, 1));
        inner.iter().rev().for_each(|at| sweep(at, -1));
        Self { corner, side, distances }
    }

    pub fn at(&self, point: Point) -> f64 {
        let square = Cell::at(point) - self.corner;
        if square.x.min(square.y) < 0 || square.x.max(square.y) >= self.side - 1 {
            return 0.0;
        }
        let x = point.x.rem_euclid(SQUARE);
        let y = point.y.rem_euclid(SQUARE);
        let row = |down: i32| {
            let index = ((square.y + down) * self.side + square.x) as usize;
            self.distances[index] * (SQUARE - x) + self.distances[index + 1] * x
        };
        f64::from(row(0) * (SQUARE - y) + row(1) * y) / f64::from(SQUARE * SQUARE)
    }
}

/// The point in or about a ward that is farthest from anything dug, and how far.
pub fn greatest_blank(grid: &Grid, from: Cell, to: Cell) -> (Point, f64) {
    let clearance = Clearance::new(
        grid,
        Cell::at(from.through(to).centre()),
        (to.x - from.x).max(to.y - from.y) / 2 + 2,
    );
    let deepest = (0..)
        .zip(&clearance.distances)
        .max_by_key(|(_, distance)| **distance)
        .map_or(from, |(index, _)| {
            clearance.corner + cell(index % clearance.side, index / clearance.side)
        })
        .point();
    (deepest, clearance.at(deepest))
}
