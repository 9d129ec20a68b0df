//! Tables, the packs that hold them, and rolling on them.

mod bestiary;
mod draw;
mod effect;
mod keys;
mod markdown;
mod pack;
mod roller;
mod settings;
mod table;

pub use bestiary::Beast;
pub use draw::{Drawn, Past};
pub use effect::{Effect, Goal, Offer};
pub use pack::{Pack, Tables};
pub use roller::Roller;
pub use settings::Settings;
pub use table::{Row, Table, plain};
