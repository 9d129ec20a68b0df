//! Tables: reading them as referees write them, checking them, and rolling on them.

mod bestiary;
mod draw;
mod effect;
mod flaws;
pub mod keys;
mod names;
mod odds;
mod pack;
mod phrases;
mod pile;
mod read;
mod roles;
mod roller;
mod settings;
mod table;

pub use bestiary::Beast;
pub use draw::{Drawn, Past};
pub use effect::{Effect, Goal, Offer, USUAL_EFFECTS};
pub use flaws::Flaw;
pub use names::{Call, plain};
pub use pack::Pack;
pub use pile::Tables;
pub use read::{MOST_CELLS, MOST_COLUMNS};
pub use roles::{Account, Casting, Role};
pub use roller::Roller;
pub use settings::Settings;
pub use table::{Manner, Row, Table};
