//! What the two crawls share: their settings, an action in the making, and their maps.

mod boss;
mod by_hand;
mod finding;
mod play;
mod rules;
mod upkeep;

pub use boss::{pass_on_boss, settle_boss};
pub use finding::{exit_position, exits_of, row_called};
pub use play::Play;
pub use rules::CrawlRules;
pub use upkeep::keep_the_cast;
