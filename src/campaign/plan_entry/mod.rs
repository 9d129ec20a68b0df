//! The referee's hand in the plan.

mod factions;
mod links;
mod perform;
mod plots;
mod things;

#[cfg(feature = "app")]
pub use factions::text_in as text_in_a_faction;
pub use perform::perform;
#[cfg(feature = "app")]
pub use things::text_in as text_in_a_thing;
