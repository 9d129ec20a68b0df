//! What the referee and the players are shown, in words that any format can set.

#[cfg(feature = "cli")]
mod choice;
mod contents;
mod crawl;
mod diagram;
#[cfg(feature = "cli")]
mod either;
mod entry;
mod exits;
mod glance;
mod key;
mod landmarks;
mod last_time;
mod level;
mod line;
#[cfg(feature = "cli")]
mod meeting_card;
mod narration;
mod open_threads;
mod opening;
mod party_map;
#[cfg(feature = "cli")]
mod play_card;
mod recap;
#[cfg(feature = "cli")]
mod search;
#[cfg(feature = "cli")]
mod standing;
mod threads;
mod tricks;

#[cfg(feature = "cli")]
pub use choice::Choice;
#[cfg(feature = "cli")]
pub use contents::danger_in_words;
pub use crawl::{CrawlKey, as_players_know};
pub use diagram::{Badge, Connector, Diagram, Flow, Form, Node};
#[cfg(feature = "cli")]
pub use either::EitherKey;
pub use entry::{Entry, Note};
pub use exits::Destination;
pub use key::Key;
pub use level::LevelKey;
#[cfg(feature = "cli")]
pub use level::Totals;
pub use line::{Line, Span};
pub use narration::narrate;
#[cfg(feature = "cli")]
pub use open_threads::open_threads;
pub use opening::Section;
pub use party_map::{PartyMap, PartySheet};
#[cfg(feature = "cli")]
pub use play_card::PlayCard;
pub use recap::Recap;
#[cfg(feature = "cli")]
pub use search::{Aliases, Found, search};
