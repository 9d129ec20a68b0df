//! Undo, redo, changing a roll, and the log: for storage that keeps a history.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::acting::Session;
use super::outcome::{Outcome, obey};
use super::storage::{Done, Step, Storage};
use crate::campaign::Campaign;
use crate::dice::{Given, Thrown};
use crate::dungeon::{Direction, Logged, Procedure};
use crate::error::{Error, Result};
use crate::syntax::Instruction;

pub trait History: Storage {
    fn version(&self) -> Version;

    fn steps(&self) -> Steps;

    /// Has the next `lock` fail, if the dungeon is then at any other version than it is now.
    fn insist_on_this_version(&mut self, insists: bool);

    /// The last that is in force; or, going forward, the first that was undone. Only while locked.
    fn next_step(&mut self, direction: Direction) -> Result<Option<Step>>;

    /// Counts that step as undone, or as in force again.
    fn pass_step(&mut self, direction: Direction) -> Result<()>;

    /// The last `count` entries, oldest first, and how many come before them.
    fn log(&self, count: usize) -> Result<(Vec<Logged>, usize)>;

    /// The session's copy may be wrong, so the next `catch_up` must give the dungeon afresh.
    fn distrust(&mut self);
}

/// Names one state of a stored dungeon.
#[derive(Debug, Clone, Copy, Default, PartialEq, Hash)]
pub struct Version {
    /// How often it has been changed.
    pub revision: i64,
    /// Drawn by chance at each change, since two copies may each be changed as often.
    pub stamp: i64,
}

impl fmt::Display for Version {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}-{:x}", self.revision, self.stamp)
    }
}

#[derive(Clone, Copy, Default)]
pub struct Steps {
    pub can_undo: bool,
    pub can_redo: bool,
}

/// What can be learnt of a stored dungeon quickly, whatever its size.
#[derive(Clone, Serialize, Deserialize)]
pub struct Glance {
    pub name: String,
    pub procedure: Procedure,
    pub visit: u32,
    pub actions: u32,
    pub levels: u32,
    pub places: u32,
}

pub fn changed_elsewhere() -> Error {
    Error::new(
        "the dungeon was changed elsewhere, so that was not done",
        "look at how things stand now, and try again",
    )
}

impl<S: History> Session<S> {
    pub fn open(storage: S) -> Result<Self> {
        let mut session = Self::new(Campaign::default(), storage);
        session.catch_up()?;
        Ok(session)
    }

    #[cfg(feature = "cli")]
    pub fn into_campaign(self) -> Campaign {
        self.campaign
    }

    pub fn version(&self) -> Version {
        self.storage.version()
    }

    pub fn steps(&self) -> Steps {
        self.storage.steps()
    }

    pub fn log(&self, count: usize) -> Result<(Vec<Logged>, usize)> {
        self.storage.log(count)
    }

    /// For a change that was decided on the dungeon as it was `seen`, and is wrong for any other.
    pub fn unless_changed<T>(
        &mut self,
        seen: &str,
        change: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<T> {
        if seen != self.version().to_string() {
            return Err(changed_elsewhere());
        }
        self.storage.insist_on_this_version(true);
        let done = change(self);
        self.storage.insist_on_this_version(false);
        done
    }

    /// Undoes the last step in force; or, going forward, redoes the first that was undone.
    pub fn step(&mut self, direction: Direction) -> Result<Done> {
        self.locked(|session| {
            let step = session.next_step(direction)?;
            let (unmade, made) = match direction {
                Direction::Forward => (step.replaced.as_ref(), Some(&step.done)),
                Direction::Backward => (Some(&step.done), step.replaced.as_ref()),
            };
            unmade.map_or(Ok(()), |done| session.replay_and_write(done, Direction::Backward))?;
            made.map_or(Ok(()), |done| session.replay_and_write(done, Direction::Forward))?;
            session.storage.pass_step(direction)?;
            session.storage.commit()?;
            Ok(step.done)
        })
    }

    /// Does the last action again, with each roll as it was unless it is `given`.
    /// That is a step of its own.
    pub fn correct(&mut self, given: &[Given]) -> Result<Outcome> {
        self.locked(|session| {
            let last = session.next_step(Direction::Backward)?.done;
            let again = again(&last, given)?;
            session.replay_and_write(&last, Direction::Backward)?;
            let mut outcome = obey(&mut session.campaign, &again)?;
            let step = Step { done: outcome.as_done(&again.actions), replaced: Some(last) };
            outcome.warnings.extend(session.save(&step)?);
            Ok(outcome)
        })
    }

    /// The rolls that [`correct`](Self::correct) would make.
    pub fn rolls_if_corrected(&mut self, given: &[Given]) -> Result<Vec<Thrown>> {
        // Locking would bring a file of an earlier format up to date, and that has no steps.
        if !self.steps().can_undo {
            return Err(no_step(Direction::Backward));
        }
        self.locked(|session| {
            let last = session.next_step(Direction::Backward)?.done;
            let again = again(&last, given)?;
            session.replay(&last, Direction::Backward)?;
            let rehearsed = session.rehearse(&again, |_| ());
            session.replay(&last, Direction::Forward)?;
            Ok(rehearsed?.0.entry.rolls)
        })
    }

    fn next_step(&mut self, direction: Direction) -> Result<Step> {
        self.storage.next_step(direction)?.ok_or_else(|| no_step(direction))
    }

    /// A record that is damaged may be replayed only in part.
    fn replay(&mut self, done: &Done, direction: Direction) -> Result<()> {
        self.campaign.replay(&done.changes, direction).inspect_err(|_| self.storage.distrust())
    }

    fn replay_and_write(&mut self, done: &Done, direction: Direction) -> Result<()> {
        self.replay(done, direction)?;
        self.storage.write(self.campaign.model(), done, direction)
    }
}

fn again(last: &Done, given: &[Given]) -> Result<Instruction> {
    if last.actions.is_empty() {
        return Err(Error::new("the last action made no roll", "undo it instead"));
    }
    Ok(Instruction {
        actions: last.actions.clone(),
        given: Given::over(given, &last.entry.rolls),
        words: last.entry.action.clone(),
    })
}

fn no_step(direction: Direction) -> Error {
    match direction {
        Direction::Forward => {
            Error::new("there is nothing to redo", "redo brings back only what undo has just taken")
        }
        Direction::Backward => {
            Error::new("there is nothing to undo", "undo takes back the actions done in this file")
        }
    }
}
