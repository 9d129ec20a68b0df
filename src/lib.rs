//! Makes, draws and runs dungeons for referees of tabletop role-playing games.
//!
//! ```
//! use undercroft::{Dungeon, Style, Underworld};
//!
//! let dungeon = Underworld::new("any text is a seed").levels(2).set("party", "5").generate()?;
//! assert!(dungeon.check().is_empty());
//! assert!(dungeon.to_html(Style::Ink)?.contains("Level 2"));
//! assert_eq!(Dungeon::from_json(&dungeon.to_json())?, dungeon);
//! # Ok::<(), undercroft::Error>(())
//! ```
//!
//! Without the default feature, `cli`, the library touches no file, clock or thread.

// Some of the model's helpers serve only the command line.
#![cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports))]

mod campaign;
mod dice;
mod dungeon;
mod edit;
mod error;
mod face;
mod formats;
mod generate;
mod geometry;
mod play;
mod render;
mod tables;
mod view;
mod words;

#[cfg(feature = "cli")]
mod cli;
#[cfg(feature = "cli")]
mod export;
#[cfg(feature = "cli")]
mod import;
#[cfg(feature = "cli")]
mod store;
#[cfg(feature = "cli")]
mod web;

pub use campaign::Crawl;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub use cli::run as run_command_line;
pub use dice::{Dice, Odds, Roll, Stream};
pub use dungeon::Fault;
pub use error::{Error, Result};
#[cfg(feature = "cli")]
pub use face::DungeonFile;
pub use face::{Dungeon, Pack};
pub use generate::Underworld;
pub use render::Style;

/// Does some work for each item, on every core if there are threads.
/// The results keep the items' order.
fn each<T: Send, R: Send>(items: Vec<T>, work: impl Fn(T) -> R + Sync + Send) -> Vec<R> {
    #[cfg(feature = "cli")]
    use rayon::prelude::*;
    #[cfg(feature = "cli")]
    let items = items.into_par_iter();
    #[cfg(not(feature = "cli"))]
    let items = items.into_iter();
    items.map(work).collect()
}
