//! A session on a dungeon that has no file.

use super::acting::Session;
use super::storage::{Done, Step, Storage};
use crate::campaign::Campaign;
use crate::dungeon::{Direction, Logged, Model};
use crate::error::Result;

/// The session has the only copy of the dungeon, so all there is to keep is the log's new entries.
#[derive(Default)]
pub struct Memory {
    entries: Vec<Logged>,
}

impl Storage for Memory {
    fn catch_up(&mut self) -> Result<Option<Model>> {
        Ok(None)
    }

    fn lock(&mut self) -> Result<Option<Model>> {
        Ok(None)
    }

    fn write(&mut self, _: &Model, done: &Done, direction: Direction) -> Result<()> {
        match direction {
            Direction::Forward => self.entries.push(done.entry.clone()),
            Direction::Backward => _ = self.entries.pop(),
        }
        Ok(())
    }

    fn append(&mut self, _: &Step) -> Result<()> {
        Ok(())
    }

    fn commit(&mut self) -> Result<Vec<String>> {
        Ok(Vec::new())
    }

    fn release(&mut self) {}
}

impl Session<Memory> {
    pub fn in_memory(model: Model) -> Self {
        Self::new(Campaign::new(model), Memory::default())
    }

    /// With its whole log.
    pub fn into_model(self) -> Model {
        let mut model = self.campaign.into_model();
        model.log.extend(self.storage.entries);
        model
    }
}
