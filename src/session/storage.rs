//! What a session needs of whatever keeps its dungeon.

use serde::{Deserialize, Serialize};

use crate::action::Action;
use crate::dungeon::{Change, Direction, Logged, Model};
use crate::error::Result;

/// An action, as it is logged and as it changed the dungeon.
#[derive(Serialize, Deserialize)]
pub struct Done {
    pub entry: Logged,
    pub changes: Vec<Change>,
    /// Enough of what it told to know it by.
    pub headline: String,
    /// Kept only if it made rolls, so that those can be changed.
    pub actions: Vec<Action>,
}

/// One entry of the undo history.
#[derive(Serialize, Deserialize)]
pub struct Step {
    pub done: Done,
    /// The same action with other rolls, which this took the place of.
    pub replaced: Option<Done>,
}

/// A change is `lock`, some writing, and then `commit` or `release`.
pub trait Storage {
    /// The dungeon, less its log, if it is not as the session last had it.
    fn catch_up(&mut self) -> Result<Option<Model>>;

    /// The same; and it keeps out all other writers.
    fn lock(&mut self) -> Result<Option<Model>>;

    /// For a model on which an action has just been made, or unmade.
    fn write(&mut self, model: &Model, done: &Done, direction: Direction) -> Result<()>;

    /// Makes a step the last, in place of any that were undone.
    fn append(&mut self, step: &Step) -> Result<()>;

    /// Keeps all that was written. Gives any warnings.
    fn commit(&mut self) -> Result<Vec<String>>;

    /// Keeps none of it.
    fn release(&mut self);
}
