//! Lays out one level: sites its districts, joins them, and digs more rooms in the rock that is left.

mod annexes;
mod bits;
mod character;
mod clearance;
mod courses;
mod draft;
mod finish;
mod gates;
mod grid;
mod joining;
mod landings;
mod plan;
mod siting;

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
    let mut draft = Draft::new(size);
    siting::site_districts(stream, &mut draft, signature);
    joining::join_districts(stream, &mut draft);
    draft.fill_in_strays();
    draft
}

/// Secret areas, wayside rooms and short cuts, in what rock the stairs have left.
pub fn fill_out(stream: &mut Stream, draft: &mut Draft) {
    annexes::dig_secret_areas(stream, draft);

    annexes::dig_wayside_rooms(stream, draft);
    joining::add_short_cuts(stream, draft);
    annexes::hide_dead_ends(stream, draft);
    draft.fill_in_blind_passages();
}
