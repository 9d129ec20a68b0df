//! Acting, proposing, the log, undo and redo, over whatever keeps the dungeon.
//! The command line, the app and the public types all go through here.

mod acting;
#[cfg(feature = "app")]
mod history;
mod memory;
mod outcome;
mod start;
mod storage;

pub use acting::Session;
#[cfg(feature = "cli")]
pub use history::changed_elsewhere;
#[cfg(feature = "app")]
pub use history::{Glance, History, Steps, Version};
pub use memory::Memory;
pub use outcome::Outcome;
pub use start::Crawl;
#[cfg(feature = "app")]
pub use storage::{Done, Step, Storage};
