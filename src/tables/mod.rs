//! Tables: reading them as referees write them, checking them, and rolling on them.

mod account;
mod bestiary;
mod built_in;
mod correction;
mod counts;
mod draw;
mod drawn;
#[cfg(feature = "app")]
mod editing;
mod effect;
mod flaw;
mod flaws;
pub mod keys;
mod kit;
mod listing;
mod names;
#[cfg(feature = "app")]
mod odds;
mod pack;
mod phrases;
mod pile;
mod prose;
mod read;
mod roles;
mod roller;
mod settings;
mod system;
mod table;
mod template;
mod terms;

#[cfg(feature = "app")]
pub use bestiary::Scale;
pub use bestiary::{Beast, Nature, Sighting, Sort, Sorts, StatBlock, counted};
#[cfg(feature = "site")]
pub use built_in::HANDED_OVER;
pub use correction::Correction;
#[cfg(feature = "app")]
pub use correction::is_a_slip;
pub use counts::{MOST_EXITS, exits_in};
pub use drawn::{Drawn, Past};
#[cfg(feature = "app")]
pub use editing::RowMark;
pub use system::GAMES;
pub use terms::Terms;

pub use account::{Account, Remark};
pub use effect::{Effect, Goal, Offer};
pub use flaw::Flaw;
pub use kit::{Kit, KitKind, Part};
pub use listing::{Thing, things_in, with_singulars, without_its_label};
pub use names::{Call, plain};
pub use pack::Pack;
pub use pile::{Layer, THEME, Tables};
pub use prose::where_named;
#[cfg(feature = "app")]
pub use read::{MOST_CELLS, MOST_COLUMNS};
pub use roles::{Casting, Role};
pub use roller::Roller;
pub use settings::{Amount, Settings};
pub use table::{Manner, Row, Table};
pub use template::Template;
