//! Lays out one level: sites its districts, joins them, and digs more rooms in the rock that is left.

mod annexes;
mod bits;
mod character;
mod clearance;
mod core;
mod courses;
mod draft;
mod finish;
mod gates;
mod grid;
mod joining;
mod landings;
mod plan;
mod siting;

use std::collections::BTreeSet;

pub use character::signature;
pub use clearance::Clearance;
pub use draft::Draft;
pub use finish::{Finished, finish};
pub use grid::{Cell, EAST, Grid, NORTH, SOUTH, WEST, WINDS, block, cell};
pub use landings::{Flight, Landing};
pub use plan::{Access, Door, Plan};

use super::districts::District;
use crate::dice::Stream;

/// The districts of a level and the passages between them: all that is settled before its stairs.
pub fn raise(stream: &mut Stream, size: Cell, signature: District) -> Draft {
    let mut attempts = 0;
    loop {
        attempts += 1;
        let mut draft = Draft::new(size);
        siting::site_districts(stream, &mut draft, signature);
        let is_last = attempts == 4 || draft.sheets() > 2.0;
        if is_last || is_ample(&draft) {
            joining::join_districts(stream, &mut draft);
            if !draft.fill_in_strays() || is_last {
                return draft;
            }
        }
    }
}

/// Whether the districts came out large, many and varied enough for the sheet, and left no great blank on it.
fn is_ample(draft: &Draft) -> bool {
    let kinds: BTreeSet<District> = draft.rooms().map(|room| draft.districts[draft.spaces[room].district]).collect();
    let floor: f64 = draft.spaces.iter().map(|space| space.outline.area()).sum();
    floor >= f64::from(draft.grid.size.x * draft.grid.size.y) * 0.31
        && draft.rooms().count() as f64 >= draft.sheets() * 40.0
        && kinds.len() as f64 >= (draft.sheets() * 4.0).clamp(2.0, 4.0).floor()
        && clearance::greatest_blank(&draft.grid, cell(0, 0), draft.grid.size).1 < 620.0
}

/// Secret areas, wayside rooms and short cuts, in what rock the stairs have left.
pub fn fill_out(stream: &mut Stream, draft: &mut Draft) {
    annexes::dig_secret_areas(stream, draft);

    annexes::dig_wayside_rooms(stream, draft);
    joining::add_short_cuts(stream, draft);
    annexes::hide_dead_ends(stream, draft);
    draft.fill_in_blind_passages();
}
