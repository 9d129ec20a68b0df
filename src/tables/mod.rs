//! Tables, the Markdown packs that hold them, and rolling on them.

mod keys;
mod markdown;
mod pack;
mod roller;
mod table;

pub use pack::{Pack, Tables};
pub use roller::Roller;
pub use table::{Row, Table};
