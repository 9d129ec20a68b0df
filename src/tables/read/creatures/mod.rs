//! The readers of bestiaries. Each gathers a `Record` for each creature.

mod blocks;
mod columns;
mod data;
mod field;
mod figures;
mod line;
mod powers;
mod record;
mod sideways;

pub use blocks::in_prose;
pub use columns::{in_table, is_a_header};
pub use data::{in_data, yaml};
pub use figures::number_in;
pub use line::split_off_stats;
pub use record::inverted;
