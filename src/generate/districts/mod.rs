//! The architects: one for each kind of district.
//!
//! Each draws on blank paper, to one of three sizes, and knows nothing of the level.
//! The caverns alone are grown in place, in whatever rock the others leave.

pub mod caverns;
mod cells;
mod centres;
mod clusters;
mod crypts;
mod halls;
mod hollows;
mod hypostyle;
mod kind;
mod labyrinth;
mod motifs;
mod necks;
mod plans;
mod quarters;
mod rotunda;
mod special;
mod temple;
mod warren;
mod waters;

pub use centres::{Centre, GALLERY};
pub use kind::{District, Size};
pub use labyrinth::carve;
pub use motifs::{apsed, chamfered, notched};
pub use plans::{Scheme, procession};
