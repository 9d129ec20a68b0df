//! Days pass: each faction answers what was done to it and moves towards its want, and newcomers
//! fill the gaps.
//!
//! Each line of the bulletin has its own stream, so that one can be struck out or rolled again
//! and leave the others much as they were.

mod ambitions;
mod answers;
mod bulletin;
mod lairs;
mod newcomers;
mod order;

pub use bulletin::{Cause, Move, News, Passing, Posting, Renaming, Room};
