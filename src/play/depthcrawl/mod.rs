//! The depth-crawl: a place that shifts.
//! Nothing is rolled before the party looks, and each visit draws a new map.

mod entering;
mod entrances;
mod moves;
mod offers;
mod perform;
mod regions;
mod results;
mod walking;

pub use entering::enter;
#[cfg(feature = "app")]
pub use entrances::entrances;
pub use moves::moves;
#[cfg(feature = "app")]
pub use moves::other_moves;
pub use perform::{TOPICS, perform, perform_by_hand, perform_for_the_party};
pub use regions::region;
#[cfg(feature = "app")]
pub use walking::way_back;
