//! How large a table may be.

use crate::error::Error;
use crate::words::grouped;

pub const MOST_ROWS: usize = 100_000;

pub const MOST_COLUMNS: usize = 200;

/// In all the tables of a pack.
pub const MOST_CELLS: usize = 1_000_000;

/// In one cell.
pub const MOST_LETTERS: usize = 20_000;

pub fn too_large(place: String) -> Error {
    let [rows, letters] = [MOST_ROWS, MOST_LETTERS].map(|most| grouped(most as u64));
    Error::new(format!("a table may have {rows} rows at most, of {letters} letters"), "split it up")
        .at(place)
}

pub fn too_many_cells() -> Error {
    let cause = format!("a pack may have {} cells at most", grouped(MOST_CELLS as u64));
    Error::new(cause, "leave out what is not a table, and any empty rows and columns")
}

/// In all the bestiaries of a pack.
pub const MOST_CREATURES: usize = 20_000;

pub fn too_many_creatures() -> Error {
    let cause = format!("a pack may have {} creatures at most", grouped(MOST_CREATURES as u64));
    Error::new(cause, "leave out those that you will not use")
}
