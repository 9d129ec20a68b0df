//! The plan: who lives where, and what points to what. It needs only places and ways.
//!
//! The written procedure has already said which rooms have creatures and treasure. Whatever
//! changes a dungeon then calls [`keep`], which mends what the change broke, and plans the rooms
//! that the dice have just stocked.

mod alterations;
mod bands;
mod course;
mod days;
mod dealer;
mod dealings;
mod directions;
mod doors;
mod factions;
mod ground;
mod hosts;
mod levels;
mod locks;
mod loose_ends;
mod mending;
mod news;
mod pairs;
mod planner;
mod plot;
mod posts;
mod prizes;
mod rooms;
mod story;
mod strays;
mod terrain;
mod upkeep;
mod wanderers;
mod wants;

pub use days::{Cause, Move, News, Passing, Posting, Renaming, Room};
pub use mending::take_things;
pub use news::PlanEvent;
pub use rooms::find_things;
pub use upkeep::{Occasion, keep, let_days_pass, needs_keeping, offer_to_the_plan};
