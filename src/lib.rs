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

// To find your way about, see `docs/architecture.md` and `docs/glossary.md`.

mod action;
mod campaign;
mod dice;
mod dungeon;
mod edit;
mod error;
mod event;
mod export;
mod face;
mod formats;
mod game;
mod generate;
mod geometry;
mod heap;
mod import;
mod lookup;
mod play;
mod render;
mod session;
mod snug;
mod syntax;
mod tables;
mod threads;
mod view;
mod words;

#[cfg(feature = "app")]
mod app;
#[cfg(feature = "site")]
#[doc(hidden)]
pub mod browser;
#[cfg(feature = "cli")]
mod cli;
#[cfg(feature = "app")]
mod database;
#[cfg(feature = "cli")]
mod server;
#[cfg(feature = "cli")]
mod store;

#[cfg(feature = "cli")]
#[doc(hidden)]
pub use cli::run as run_command_line;
pub use dice::{Dice, Odds, Roll, Stream};
pub use dungeon::Fault;
pub use error::{Error, Result};
#[cfg(feature = "cli")]
pub use face::DungeonFile;
pub use face::{Dungeon, Export, Exported, KeyEntry, NamedRoll, Pack, PlaceView, Report, WayView};
pub use generate::Underworld;
pub use render::Style;
pub use session::Crawl;
