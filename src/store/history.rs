//! A dungeon file that is open for play: doing an action, undoing it and doing it again. Each is one transaction.

use std::path::{Path, PathBuf};
use std::time::Instant;

use rusqlite::{Connection, OptionalExtension, Transaction, TransactionBehavior};

use super::{Fallible, backups, connect, explain, load, write_entry, write_record};
use crate::campaign::{Campaign, Outcome};
use crate::dice::Given;
use crate::dungeon::{Change, Logged};
use crate::error::{Error, Result};

pub struct Open {
    path: PathBuf,
    file: Connection,
    pub campaign: Campaign,
    /// Of the file, when `campaign` was last known to match it. None after a failure that may have parted them.
    revision: Option<i64>,
    /// The revision that the next change was decided on. If the file has gone past it, that change is refused.
    pub seen: Option<i64>,
    /// When the backups were last seen to.
    backed_up: Option<Instant>,
}

impl Open {
    pub fn new(path: &Path) -> Result<Self> {
        let mut open = Self {
            path: path.into(),
            file: connect(path)?,
            campaign: Campaign::default(),
            revision: None,
            seen: None,
            backed_up: None,
        };
        open.catch_up()?;
        Ok(open)
    }

    pub fn revision(&self) -> i64 {
        self.revision.unwrap_or_default()
    }

    /// Takes in whatever another program has done to the file.
    pub fn catch_up(&mut self) -> Result<()> {
        self.transact(TransactionBehavior::Deferred, |_, _| Ok(Ok(())))
    }

    /// `work` has the campaign as the file has it. If it is to write, the file is locked from before it is read.
    fn transact<T>(
        &mut self,
        behaviour: TransactionBehavior,
        work: impl FnOnce(&Connection, &mut Campaign) -> Result<Fallible<T>>,
    ) -> Result<T> {
        let failed = |cause| explain(&self.path, cause);
        let file = Transaction::new(&mut self.file, behaviour).map_err(|cause| failed(cause.into()))?;
        let revision = || file.query_row("SELECT revision FROM dungeon", [], |row| row.get(0));
        let before = Some(revision().map_err(|cause| failed(cause.into()))?);
        if before != self.revision {
            (self.campaign, self.revision) = (Campaign::new(load(&self.path, &file)?), before);
        }
        if matches!(behaviour, TransactionBehavior::Immediate)
            && self.seen.take().is_some_and(|seen| Some(seen) != before)
        {
            return Err(Error::new(
                "the dungeon was changed elsewhere, so that was not done",
                "look at how things stand now, and try again",
            ));
        }
        let done = work(&file, &mut self.campaign)?;
        self.revision = None;
        let (done, after) = (done.map_err(failed)?, revision().map_err(|cause| failed(cause.into()))?);
        file.commit().map_err(|cause| failed(cause.into()))?;
        self.revision = Some(after);
        Ok(done)
    }

    pub fn act(&mut self, words: &str, given: &[Given]) -> Result<Outcome> {
        self.keep(|campaign| perform(campaign, words, given))
    }

    /// Saves whatever action `work` does.
    pub fn keep(&mut self, work: impl FnOnce(&mut Campaign) -> Result<Outcome>) -> Result<Outcome> {
        let mut outcome = self.transact(TransactionBehavior::Immediate, |file, campaign| {
            let outcome = work(campaign)?;
            let keep = || {
                save(file, &outcome.entry, &outcome.changes, false)?;
                file.execute("DELETE FROM history WHERE undone = 1", [])?;
                let kept = [serde_json::to_string(&outcome.entry)?, serde_json::to_string(&outcome.changes)?];
                Fallible::Ok(file.execute("INSERT INTO history (undone, entry, changes) VALUES (0, ?, ?)", kept)?)
            };
            Ok(keep().map(|_| outcome))
        })?;
        if self.backed_up.is_none_or(|then| then.elapsed() > backups::INTERVAL / 10) {
            self.backed_up = Some(Instant::now());
            outcome.warnings.extend(backups::rotate(&self.path, &self.file).err().map(|error| error.to_string()));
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

    /// Takes back the last action in force; or, with `redo`, replays the first that was taken back.
    pub fn step(&mut self, redo: bool) -> Result<Logged> {
        self.transact(TransactionBehavior::Immediate, |file, campaign| {
            let order = if redo { "ASC" } else { "DESC" };
            let query =
                format!("SELECT number, entry, changes FROM history WHERE undone = ? ORDER BY number {order} LIMIT 1");
            let found = file.query_row(&query, [redo], |row| <(i64, String, String)>::try_from(row)).optional();
            let replay = |(number, entry, changes): (i64, String, String)| {
                let (entry, changes): (Logged, Vec<Change>) =
                    (serde_json::from_str(&entry)?, serde_json::from_str(&changes)?);
                campaign.replay(&changes, !redo)?;
                save(file, &entry, &changes, !redo)?;
                file.execute("UPDATE history SET undone = ? WHERE number = ?", (!redo, number))?;
                Ok(entry)
            };
            match (found.transpose(), redo) {
                (Some(found), _) => Ok(found.map_err(Into::into).and_then(replay)),
                (None, true) => {
                    Err(Error::new("there is nothing to redo", "redo brings back only what undo has just taken"))
                }
                (None, false) => {
                    Err(Error::new("there is nothing to undo", "undo takes back the actions done in this file"))
                }
            }
        })
    }

    /// Whether there is an action to undo, and one to redo.
    pub fn can_step(&self) -> [bool; 2] {
        let exists = |undone: bool| {
            self.file.query_row("SELECT EXISTS (SELECT 1 FROM history WHERE undone = ?)", [undone], |row| row.get(0))
        };
        [false, true].map(|undone| exists(undone).unwrap_or(false))
    }

    /// The last `count` entries of the log, oldest first, and how many come before them.
    pub fn log(&self, count: usize) -> Result<(Vec<Logged>, usize)> {
        let before = self.file.query_row("SELECT coalesce(max(number), 0) FROM log", [], |row| row.get::<_, u32>(0));
        let before = before.map_err(|cause| explain(&self.path, cause.into()))? as usize;
        let before = before.saturating_sub(count);
        Ok((super::read_log(&self.file, before).map_err(|cause| explain(&self.path, cause))?, before))
    }
}

/// The one action that reads the disk is done here.
fn perform(campaign: &mut Campaign, words: &str, given: &[Given]) -> Result<Outcome> {
    match words.trim().split_once(' ').filter(|(verb, _)| verb.eq_ignore_ascii_case("pack")) {
        Some((_, path)) => campaign.bring_in(&super::packs::load(Path::new(path.trim().trim_matches('"')))?),
        None => campaign.act(words, given),
    }
}

/// Writes each record as it is after its change; or, `backward`, as it was before.
fn save(file: &Connection, entry: &Logged, changes: &[Change], backward: bool) -> Fallible<()> {
    changes.iter().try_for_each(|change| write_record(file, &change.kind, change.position, change.side(backward)))?;
    if backward {
        file.execute("DELETE FROM log WHERE number = (SELECT max(number) FROM log)", [])?;
    } else {
        write_entry(file, entry)?;
    }
    file.execute("UPDATE dungeon SET revision = revision + 1", [])?;
    Ok(())
}
