//! A dungeon file that is open for play: doing an action, undoing it and doing it again.
//! Each is one transaction.

use std::path::{Path, PathBuf};
use std::time::{Instant, SystemTime};

use rusqlite::{Connection, Transaction, TransactionBehavior};

use super::connection::{connect, format_of};
use super::records::{Version, read_log};
use super::steps::{Done, Step, Steps};
use super::trouble::{Fallible, changed_elsewhere, explain};
use super::{backups, load, packs, upgrade};
use crate::campaign::{Campaign, Outcome};
use crate::dice::{Given, Thrown};
use crate::dungeon::{Direction, FORMAT, Logged};
use crate::error::{Error, Result};

/// A file as it looks from outside.
/// A program that writes over it, and heeds no lock, still changes this.
#[derive(PartialEq)]
struct Footprint {
    length: u64,
    modified: Option<SystemTime>,
    /// No program can set this, as a sync tool sets the time above.
    #[cfg(unix)]
    changed: [i64; 2],
}

impl Footprint {
    fn of(path: &Path) -> Option<Self> {
        #[cfg(unix)]
        use std::os::unix::fs::MetadataExt;
        let metadata = path.metadata().ok()?;
        Some(Self {
            length: metadata.len(),
            modified: metadata.modified().ok(),
            #[cfg(unix)]
            changed: [metadata.ctime(), metadata.ctime_nsec()],
        })
    }
}

pub struct Open {
    path: PathBuf,
    pub campaign: Campaign,
    version: Version,
    /// Of the file, when `campaign` was last known to match it.
    /// None after a failure that may have parted them.
    footprint: Option<Footprint>,
    steps: Steps,
    /// Set if the next change was decided on the dungeon as it is in memory, and is wrong for any
    /// other.
    pub must_be_unchanged: bool,
    /// When the backups were last seen to.
    backed_up: Option<Instant>,
}

impl Open {
    pub fn new(path: &Path) -> Result<Self> {
        let mut open = Self {
            path: path.into(),
            campaign: Campaign::default(),
            version: Version::default(),
            footprint: None,
            steps: Steps::default(),
            must_be_unchanged: false,
            backed_up: None,
        };
        open.catch_up()?;
        Ok(open)
    }

    pub fn version(&self) -> Version {
        self.version
    }

    pub fn steps(&self) -> Steps {
        self.steps
    }

    /// Takes in whatever another program has done to the file, or has put in its place.
    pub fn catch_up(&mut self) -> Result<()> {
        let mut file = connect(&self.path)?;
        let file = file.transaction().map_err(|cause| explain(&self.path, cause.into()))?;
        self.match_with(&file)
    }

    fn match_with(&mut self, file: &Connection) -> Result<()> {
        let failed = |cause| explain(&self.path, cause);
        let format = format_of(&self.path, file)?;
        let version = Version::of(file, format).map_err(failed)?;
        let footprint = Footprint::of(&self.path);
        if version != self.version || footprint.is_none() || footprint != self.footprint {
            self.campaign = Campaign::new(load(&self.path, file)?);
            self.steps =
                if format == FORMAT { Steps::of(file).map_err(failed)? } else { Steps::default() };
            self.version = version;
            self.footprint = footprint;
        }
        Ok(())
    }

    /// Locks the file, has `decide` change the campaign as the file has it, and has `save` write
    /// what that came to.
    fn change<T>(
        &mut self,
        decide: impl FnOnce(&Connection, &mut Campaign) -> Result<T>,
        save: impl FnOnce(&Connection, &T) -> Fallible<()>,
    ) -> Result<T> {
        let path = self.path.clone();
        let failed = |cause| explain(&path, cause);
        let expected = std::mem::take(&mut self.must_be_unchanged).then_some(self.version);
        let mut file = connect(&path)?;
        upgrade::upgrade(&path, &mut file)?;
        let file = Transaction::new(&mut file, TransactionBehavior::Immediate)
            .map_err(|cause| failed(cause.into()))?;
        self.match_with(&file)?;
        if expected.is_some_and(|expected| expected != self.version) {
            return Err(changed_elsewhere());
        }
        let decided = decide(&file, &mut self.campaign)?;
        // Deciding can take seconds, which is time enough for a sync tool.
        if self.footprint.take() != Footprint::of(&path) {
            return Err(changed_elsewhere());
        }
        save(&file, &decided).map_err(failed)?;
        let version = self.version.raise(&file).map_err(failed)?;
        let steps = Steps::of(&file).map_err(failed)?;
        file.commit().map_err(|cause| failed(cause.into()))?;
        self.version = version;
        self.steps = steps;
        self.footprint = Footprint::of(&path);
        Ok(decided)
    }

    pub fn act(&mut self, words: &str, given: &[Given]) -> Result<Outcome> {
        self.keep(|campaign| perform(campaign, words, given))
    }

    /// Saves whatever action `work` does.
    pub fn keep(&mut self, work: impl FnOnce(&mut Campaign) -> Result<Outcome>) -> Result<Outcome> {
        let (mut outcome, ..) = self.change(
            |_, campaign| {
                let outcome = work(campaign)?;
                let done = Done { entry: outcome.entry.clone(), changes: outcome.changes.clone() };
                let saving = done.saving(campaign, Direction::Forward);
                Ok((outcome, saving, Step { done, replaced: None }))
            },
            |file, (_, saving, step)| saving.save(file).and_then(|()| step.append(file)),
        )?;
        if self.backed_up.is_none_or(|then| then.elapsed() > backups::INTERVAL / 10) {
            self.backed_up = Some(Instant::now());
            outcome
                .warnings
                .extend(backups::rotate(&self.path).err().map(|error| error.to_string()));
        }
        Ok(outcome)
    }

    /// Does an action, lets `look` see how things would stand, and takes it back.
    pub fn rehearse<T>(
        &mut self,
        words: &str,
        given: &[Given],
        look: impl FnOnce(&Campaign, &Outcome) -> T,
    ) -> Result<T> {
        self.catch_up()?;
        self.campaign.rehearse(|campaign| perform(campaign, words, given), look)
    }

    /// Undoes the last step in force; or, going forward, redoes the first that was undone.
    pub fn step(&mut self, direction: Direction) -> Result<Logged> {
        let path = self.path.clone();
        let stepped = self.change(
            |file, campaign| {
                let (number, step) = next_step(&path, file, direction)?;
                let savings = step.replay(campaign, direction)?;
                Ok((step.done.entry, number, savings))
            },
            |file, (_, number, savings)| {
                savings.iter().try_for_each(|saving| saving.save(file))?;
                Step::mark(file, *number, direction)
            },
        );
        // A record that is damaged may have been replayed in part.
        stepped.map(|(entry, ..)| entry).inspect_err(|_| self.footprint = None)
    }

    /// Does the last action again, with each roll as it was unless it is `given`.
    /// That is a step of its own.
    pub fn correct(&mut self, given: &[Given]) -> Result<Outcome> {
        let path = self.path.clone();
        let corrected = self.change(
            |file, campaign| {
                let (_, Step { done: last, .. }) = next_step(&path, file, Direction::Backward)?;
                let unmade = last.replay(campaign, Direction::Backward)?;
                let outcome = campaign.act_again(&last.entry, given)?;
                let done = Done { entry: outcome.entry.clone(), changes: outcome.changes.clone() };
                let made = done.saving(campaign, Direction::Forward);
                Ok((outcome, [unmade, made], Step { done, replaced: Some(last) }))
            },
            |file, (_, savings, step)| {
                savings.iter().try_for_each(|saving| saving.save(file))?;
                step.append(file)
            },
        );
        // The action may have been unmade in memory alone.
        corrected.map(|(outcome, ..)| outcome).inspect_err(|_| self.footprint = None)
    }

    /// The rolls that [`correct`](Self::correct) would make.
    pub fn rolls_if_corrected(&mut self, given: &[Given]) -> Result<Vec<Thrown>> {
        let mut file = connect(&self.path)?;
        let file = file.transaction().map_err(|cause| explain(&self.path, cause.into()))?;
        self.match_with(&file)?;
        if !self.steps.can_undo {
            return Err(no_step(Direction::Backward));
        }
        let (_, Step { done: last, .. }) = next_step(&self.path, &file, Direction::Backward)?;
        let footprint = self.footprint.take();
        self.campaign.replay(&last.changes, Direction::Backward)?;
        let rolls = self.campaign.rehearse(
            |campaign| campaign.act_again(&last.entry, given),
            |_, outcome| outcome.entry.rolls.clone(),
        );
        self.campaign.replay(&last.changes, Direction::Forward)?;
        self.footprint = footprint;
        rolls
    }

    /// The last `count` entries of the log, oldest first, and how many come before them.
    pub fn log(&self, count: usize) -> Result<(Vec<Logged>, usize)> {
        let file = connect(&self.path)?;
        let read = || {
            let length: u32 =
                file.query_row("SELECT coalesce(max(number), 0) FROM log", [], |row| row.get(0))?;
            let before = (length as usize).saturating_sub(count);
            Fallible::Ok((read_log(&file, before)?, before))
        };
        read().map_err(|cause| explain(&self.path, cause))
    }
}

fn next_step(path: &Path, file: &Connection, direction: Direction) -> Result<(i64, Step)> {
    Step::next(file, direction)
        .map_err(|cause| explain(path, cause))?
        .ok_or_else(|| no_step(direction))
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

/// The one action that reads the disk is done here.
fn perform(campaign: &mut Campaign, words: &str, given: &[Given]) -> Result<Outcome> {
    match words.trim().split_once(' ').filter(|(verb, _)| verb.eq_ignore_ascii_case("pack")) {
        Some((_, path)) => {
            campaign.bring_in(&packs::load(Path::new(path.trim().trim_matches('"')))?)
        }
        None => campaign.act(words, given),
    }
}
