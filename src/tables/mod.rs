//! Tables: reading them as referees write them, checking them, and rolling on them.

mod bestiary;
mod counts;
mod draw;
mod drawn;
mod effect;
mod flaw;
mod flaws;
pub mod keys;
mod kit;
mod listing;
mod names;
#[cfg(feature = "cli")]
mod odds;
mod pack;
mod phrases;
mod pile;
mod prose;
mod read;
mod roles;
mod roller;
mod settings;
mod table;
mod template;

pub use bestiary::{Beast, Nature, counted};
pub use counts::{MOST_EXITS, exits_in};
pub use drawn::{Drawn, Past};
#[cfg(feature = "cli")]
pub use effect::USUAL_EFFECTS;
pub use effect::{Effect, Goal, Offer};
pub use flaw::Flaw;
pub use kit::{Kit, KitKind, Part};
pub use listing::{Thing, things_in, with_singulars, without_its_label};
pub use names::{Call, plain};
pub use pack::Pack;
pub use pile::{Layer, THEME, Tables};
pub use prose::where_named;
#[cfg(feature = "cli")]
pub use read::{MOST_CELLS, MOST_COLUMNS};
pub use roles::{Account, Casting, Remark, Role};
pub use roller::Roller;
pub use settings::{Amount, Settings};
pub use table::{Manner, Row, Table};
pub use template::Template;
