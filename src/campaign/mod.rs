//! A dungeon in play, and the rule that each action is handed to.

mod building;
mod conversion;
mod corrections;
mod entry;
mod growth;
mod keying;
mod lookups;
mod packs;
mod passing;
mod perform;
mod plan_entry;
mod planning;
mod state;

#[cfg(feature = "app")]
pub use entry::text_in;
#[cfg(feature = "app")]
pub use growth::can_grow;
pub use lookups::Lookups;
pub use packs::bring_in;
pub use perform::perform;
#[cfg(feature = "app")]
pub use plan_entry::{text_in_a_faction, text_in_a_thing};
pub use planning::keep_the_plan;
pub use state::Campaign;
