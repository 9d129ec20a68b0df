//! The reader of what a referee types in a place's entry.
//!
//! Whatever the key prints can be typed back. What could be read in two ways is asked about, and
//! the answer says how the rest was read.

mod bands;
mod creatures;
mod fields;
mod lines;
mod numbers;
mod treasure;

pub use fields::set;
#[cfg(feature = "app")]
pub use fields::text_in;
