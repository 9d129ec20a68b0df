//! The pointcrawl: a dungeon as a graph, rolled room by room as the party goes.

mod budget;
mod cast;
mod contents;
mod discovery;
mod doings;
mod exits;
mod locks;
mod moves;
mod perform;
mod ready_made;
mod rooms;
mod walking;

pub use budget::{MOST_ROOMS, USUAL_ROOMS};
pub use contents::{hazard_table, row_behind, says_more};
pub use discovery::unroll;
pub use moves::moves;
#[cfg(feature = "app")]
pub use moves::other_moves;
pub use perform::{TOPICS, begin, perform, perform_by_hand, perform_for_the_party};
pub use ready_made::{ReadyMade, SketchedRoom, SketchedWay};
#[cfg(feature = "app")]
pub use rooms::is_the_entrance;
#[cfg(feature = "app")]
pub use walking::{known_route, way_back};
