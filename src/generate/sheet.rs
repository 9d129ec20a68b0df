//! The paper that a level is usually drawn on.

/// The usual sheet, in squares. Counts of rooms and tricks are given for one of these.
pub const SHEET: [i32; 2] = [41, 55];

pub const SHEET_SQUARES: f64 = (SHEET[0] * SHEET[1]) as f64;
