//! What the referee and the players are shown, in words that any format can set.

#[cfg(feature = "app")]
mod choice;
mod contents;
mod crawl;
mod diagram;
#[cfg(feature = "app")]
mod either;
mod entry;
mod exits;
mod finds;
mod glance;
mod key;
mod landmarks;
mod last_time;
mod level;
mod line;
#[cfg(feature = "app")]
mod meeting_card;
mod narration;
mod note_kind;
mod open_threads;
mod opening;
mod party_map;
#[cfg(feature = "app")]
mod play_card;
mod recap;
#[cfg(feature = "app")]
mod search;
#[cfg(feature = "app")]
mod standing;
mod threads;
mod tricks;

#[cfg(feature = "app")]
pub use choice::Choice;
#[cfg(feature = "app")]
pub use contents::danger_in_words;
pub use crawl::{CrawlKey, as_players_know};
pub use diagram::{Badge, Connector, Diagram, Flow, Form, Node};
#[cfg(feature = "app")]
pub use either::EitherKey;
pub use entry::{Entry, Note};
pub use exits::Destination;
pub use finds::{Face, Find};
pub use key::Key;
pub use level::LevelKey;
#[cfg(feature = "cli")]
pub use level::Totals;
pub use line::{Line, Span};
pub use narration::narrate;
pub use note_kind::NoteKind;
#[cfg(feature = "app")]
pub use open_threads::open_threads;
pub use opening::Section;
pub use party_map::{PartyMap, PartySheet};
#[cfg(feature = "app")]
pub use play_card::PlayCard;
pub use recap::Recap;
#[cfg(feature = "app")]
pub use search::{Aliases, Found, search};
