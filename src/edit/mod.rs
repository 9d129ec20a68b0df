//! Drawing by hand. Each stroke is an action, and none is kept that would lay one place over
//! another.

mod caves;
mod clearing;
mod dice;
mod doors;
mod doorsteps;
mod dressing;
mod erasing;
mod following;
mod joining;
mod levels;
mod moving;
mod passages;
mod pen;
mod perform;
mod records;
mod rooms;
mod stairs;
pub mod tracing;
mod tricks;

pub use dressing::{SPREADS, furniture};
#[cfg(feature = "app")]
pub use joining::needs_joining;
pub use perform::{draw, manage_levels, see_to_a_way_down};
