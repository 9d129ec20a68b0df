//! Creatures: what the packs say of each, and how the game in force writes that.

mod beast;
mod block;
mod conversion;
mod index;
mod sighting;
mod sorts;

pub use beast::{Beast, Nature};
pub use block::{Danger, Figures, Scale, StatBlock, Stats};
pub use index::Bestiary;
pub use sighting::{Sighting, counted};
pub use sorts::{Sort, Sorts};
