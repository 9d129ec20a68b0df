//! A dungeon file that is open for play.

use std::path::Path;

use super::report::{Report, moves_of};
use crate::dungeon::Direction;
use crate::error::Result;
use crate::store::{self, FileSession};

/// A dungeon file that is open for play.
/// Each action is saved as it is done, and other programs may use the file too.
pub struct DungeonFile(FileSession);

impl DungeonFile {
    /// Opens a file that [`Dungeon::save_new`](crate::Dungeon::save_new) or the program wrote.
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        // It may be opened afresh for any action, by when the program may be in another folder.
        let path = path.as_ref();
        let whole_path =
            std::path::absolute(path).map_err(|error| store::disk::unreadable(path, &error))?;
        store::session_with_packs(&whole_path).map(Self)
    }

    /// As [`Dungeon::act`](crate::Dungeon::act); and it also takes `pack NAME|PATH`, which reads a
    /// pack and brings it in.
    pub fn act(&mut self, action: &str) -> Result<String> {
        self.perform(action).map(|report| report.referee().into())
    }

    /// As [`act`](Self::act), with what the players are told and the rolls as well.
    pub fn perform(&mut self, action: &str) -> Result<Report> {
        let instruction = self.0.read(action)?;
        self.0.act(&instruction).map(Report::of)
    }

    /// Takes back the last action in force, and gives that action.
    pub fn undo(&mut self) -> Result<String> {
        self.0.step(Direction::Backward).map(|done| done.entry.action)
    }

    /// Does again the action that was last taken back, and gives that action.
    pub fn redo(&mut self) -> Result<String> {
        self.0.step(Direction::Forward).map(|done| done.entry.action)
    }

    /// What the party can do next, each as an action.
    pub fn moves(&mut self) -> Result<Vec<String>> {
        self.0.catch_up()?;
        moves_of(self.0.campaign())
    }
}
