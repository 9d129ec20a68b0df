//! Dungeons and packs as other programs see them. All that is here is promised for good;
//! the model behind it stays private, and so free to grow.

mod dungeon;
mod export;
#[cfg(feature = "cli")]
mod file;
mod pack;
mod reading;
mod report;

pub use dungeon::Dungeon;
pub use export::{Export, Exported};
#[cfg(feature = "cli")]
pub use file::DungeonFile;
pub use pack::Pack;
pub use reading::{KeyEntry, PlaceView, WayView};
pub use report::{NamedRoll, Report};
