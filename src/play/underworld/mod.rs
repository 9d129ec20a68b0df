//! Running an expedition: the party's moves and deeds, the tricks as they spring, and the map that
//! the party keeps.

mod alarms;
mod atlas;
mod clock;
mod dealings;
mod doors;
mod exits;
mod fighting;
mod fleeing;
mod gear;
mod mapping;
mod meddling;
mod meeting;
mod moves;
mod outing;
mod paper;
mod pursuit;
mod reckoning;
mod routes;
mod searching;
mod sketching;
mod springing;
mod standing;
#[cfg(feature = "app")]
mod survey;
mod taking;
mod walking;

pub use atlas::Atlas;
pub use moves::moves;
#[cfg(feature = "app")]
pub use moves::other_moves;
pub use outing::Outing;
#[cfg(feature = "app")]
pub use survey::{Bar, ExitState, exit_points, survey};
