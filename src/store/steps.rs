//! The undo history: a step for each action, and for each correction of one.

use rusqlite::{Connection, OptionalExtension};
use serde::{Deserialize, Serialize};

use super::records::{self, remove_last_entry, write_entry};
use super::trouble::Fallible;
use crate::campaign::Campaign;
use crate::dungeon::{Change, Direction, Logged, Write};
use crate::error::Result;

/// An action, as it is logged and as it changed the dungeon.
#[derive(Serialize, Deserialize)]
pub struct Done {
    pub entry: Logged,
    pub changes: Vec<Change>,
}

#[derive(Serialize, Deserialize)]
pub struct Step {
    pub done: Done,
    /// The same action with other rolls, which this took the place of.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub replaced: Option<Done>,
}

/// Whether there is a step to undo, and one to redo.
#[derive(Clone, Copy, Default)]
pub struct Steps {
    pub can_undo: bool,
    pub can_redo: bool,
}

/// What the file needs, once an action has been made or unmade in memory.
pub struct Saving {
    writes: Vec<Write>,
    /// To add to the log. With none, its last entry is taken off.
    entry: Option<Logged>,
}

impl Done {
    /// For a campaign on which it has just been made or unmade.
    pub fn saving(&self, campaign: &Campaign, direction: Direction) -> Saving {
        Saving {
            writes: campaign.model().writes(&self.changes, direction),
            entry: (direction == Direction::Forward).then(|| self.entry.clone()),
        }
    }

    pub fn replay(&self, campaign: &mut Campaign, direction: Direction) -> Result<Saving> {
        campaign.replay(&self.changes, direction)?;
        Ok(self.saving(campaign, direction))
    }
}

impl Saving {
    pub fn save(&self, file: &Connection) -> Fallible<()> {
        self.writes.iter().try_for_each(|write| records::write(file, write))?;
        match &self.entry {
            Some(entry) => write_entry(file, entry),
            None => remove_last_entry(file),
        }
    }
}

impl Step {
    /// The last that is in force; or, going forward, the first that was undone.
    /// It comes with its number.
    pub fn next(file: &Connection, direction: Direction) -> Fallible<Option<(i64, Self)>> {
        let query = match direction {
            Direction::Forward => {
                "SELECT number, step FROM history WHERE undone = 1 ORDER BY number LIMIT 1"
            }
            Direction::Backward => {
                "SELECT number, step FROM history WHERE undone = 0 ORDER BY number DESC LIMIT 1"
            }
        };
        let found = file.query_row(query, [], |row| <(i64, String)>::try_from(row)).optional()?;
        let Some((number, step)) = found else { return Ok(None) };
        Ok(Some((number, serde_json::from_str(&step)?)))
    }

    pub fn replay(&self, campaign: &mut Campaign, direction: Direction) -> Result<Vec<Saving>> {
        let (unmade, made) = match direction {
            Direction::Forward => (self.replaced.as_ref(), Some(&self.done)),
            Direction::Backward => (Some(&self.done), self.replaced.as_ref()),
        };
        let unmade = unmade.map(|done| done.replay(campaign, Direction::Backward)).transpose()?;
        let made = made.map(|done| done.replay(campaign, Direction::Forward)).transpose()?;
        Ok(unmade.into_iter().chain(made).collect())
    }

    /// Makes it the last, in place of any that were undone.
    pub fn append(&self, file: &Connection) -> Fallible<()> {
        file.execute("DELETE FROM history WHERE undone = 1", [])?;
        file.execute(
            "INSERT INTO history (undone, step) VALUES (0, ?)",
            [serde_json::to_string(self)?],
        )?;
        Ok(())
    }

    pub fn mark(file: &Connection, number: i64, replayed: Direction) -> Fallible<()> {
        let is_undone = replayed == Direction::Backward;
        file.execute("UPDATE history SET undone = ? WHERE number = ?", (is_undone, number))?;
        Ok(())
    }
}

impl Steps {
    pub fn of(file: &Connection) -> Fallible<Self> {
        let query = "SELECT EXISTS (SELECT 1 FROM history WHERE undone = ?)";
        let exists = |is_undone: bool| file.query_row(query, [is_undone], |row| row.get(0));
        Ok(Self { can_undo: exists(false)?, can_redo: exists(true)? })
    }
}
