//! A set of squares as rows of bits, so that a shape can be tried along a whole row at once.

use super::grid::{Cell, cell};

/// At most 128 squares wide, which no ward with its rim is.
pub struct Bits(Vec<u128>);

impl Bits {
    pub fn new(rows: i32) -> Self {
        Self(vec![0; rows as usize])
    }

    /// All of a box but what lies more than `rim` squares inside it.
    pub fn frame(size: Cell, rim: i32) -> Self {
        let width = size.x - rim * 2;
        let inside = u128::MAX.checked_shr((128 - width) as u32).unwrap_or(0) << rim;
        Self(
            (0..size.y)
                .map(|y| if (rim..size.y - rim).contains(&y) { !inside } else { u128::MAX })
                .collect(),
        )
    }

    pub fn set(&mut self, at: Cell) {
        self.0[at.y as usize] |= 1 << at.x;
    }

    pub fn is_empty(&self) -> bool {
        self.0.iter().all(|row| *row == 0)
    }

    /// Whether a box of this size is clear of it anywhere in the first `width` columns.
    pub fn has_room(&self, width: i32, (across, down): (i32, i32)) -> bool {
        let starts = |row: &u128| {
            (0..across).fold(u128::MAX >> (128 - width) >> across, |free, x| free & !(row >> x))
        };
        self.0
            .iter()
            .map(starts)
            .collect::<Vec<_>>()
            .windows(down as usize)
            .any(|rows| rows.iter().fold(u128::MAX, |all, row| all & row) != 0)
    }

    pub fn joined(&self, other: &Self) -> Self {
        Self(self.0.iter().zip(&other.0).map(|(a, b)| a | b).collect())
    }

    /// With more squares all round.
    pub fn grown(&self, squares: i32) -> Self {
        let once = |rows: Vec<u128>, _| {
            let row = |y: usize| rows.get(y).map_or(0, |row| row | row << 1 | row >> 1);
            (0..rows.len()).map(|y| row(y.wrapping_sub(1)) | row(y) | row(y + 1)).collect()
        };
        Self((0..squares).fold(self.0.clone(), once))
    }

    /// How many squares it has in common with another, when shifted by `at`.
    pub fn common(&self, other: &Self, at: Cell) -> i32 {
        self.0
            .iter()
            .zip(&other.0[at.y as usize..])
            .map(|(own, other)| (own << at.x & other).count_ones() as i32)
            .sum()
    }

    /// The shifts, up to `most`, at which it meets nothing `blocked`, but would if it slid one way
    /// across or one way down.
    pub fn snug_places(&self, blocked: &Self, most: Cell) -> Vec<Cell> {
        let free_at = |y: usize| {
            let mut free = u128::MAX >> (127 - most.x);
            for (own, other) in self.0.iter().zip(&blocked.0[y..]).filter(|(_, other)| **other != 0)
            {
                free = ones(*own).fold(free, |free, x| free & !(other >> x));
                if free == 0 {
                    break;
                }
            }
            free
        };
        let free: Vec<u128> = (0..=most.y as usize).map(free_at).collect();
        let row = |y: usize| free.get(y).copied().unwrap_or(0);
        let snug = |y: usize| {
            row(y) & !(row(y) << 1 & row(y) >> 1) & !(row(y.wrapping_sub(1)) & row(y + 1))
        };
        (0..free.len()).flat_map(|y| ones(snug(y)).map(move |x| cell(x as i32, y as i32))).collect()
    }
}

fn ones(row: u128) -> impl Iterator<Item = u32> {
    std::iter::successors(Some(row), |rest| Some(rest & rest.wrapping_sub(1)))
        .take_while(|rest| *rest != 0)
        .map(u128::trailing_zeros)
}
