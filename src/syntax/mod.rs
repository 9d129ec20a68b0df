//! The words of actions: the one list of them, reading them, and writing them.
//! What is typed into an entry is read by `campaign::entry`.

mod crawl;
mod dealing;
mod entry;
mod expedition;
mod instruction;
mod list;
mod names;
mod party;
mod pencil;
mod phrase;
mod plan;
mod renewal;
mod verb;

pub use instruction::{Instruction, spelled, with_suggestions};
#[cfg(feature = "cli")]
pub use list::{manual, rows_to_pick};
#[cfg(feature = "app")]
pub use list::{pencil_verbs, verbs};
pub use names::place_called;
#[cfg(feature = "app")]
pub use verb::Verb;
