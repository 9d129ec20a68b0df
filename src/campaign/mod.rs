//! What happens to a dungeon after it is made. Everything is an action, and so is logged and can be undone.

mod action;
mod change;

use action::Action;
pub use change::{Change, changes, records};

use crate::dungeon::{Logged, Model};
use crate::error::Result;

/// The dungeon after an action, with that action last in its log. `step` is called as the work goes on.
pub fn apply(model: &Model, words: &str, step: &(dyn Fn() + Sync)) -> Result<Model> {
    let action = Action::read(words)?;
    // Its rolls hang on the length of the log, so an action that is undone and done again rolls the same.
    let mut after = action.growth(model)?.apply(model, format!("action {}", model.log.len()), step)?;
    after.log.push(Logged { action: action.to_string(), referee: action.report(model, &after) });
    Ok(after)
}
