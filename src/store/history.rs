//! A dungeon file that is open for play: doing an action, undoing it and doing it again. Each is one transaction.

use std::path::{Path, PathBuf};
use std::time::{Instant, SystemTime};

use rusqlite::{Connection, OptionalExtension, Transaction, TransactionBehavior};

use super::connection::{connect, format_of};
use super::records::{Version, read_log, write_entry, write_record};
use super::trouble::{Fallible, changed_elsewhere, explain};
use super::{backups, load, packs, upgrade};
use crate::campaign::{Campaign, Outcome};
use crate::dice::Given;
use crate::dungeon::{Change, FORMAT, Logged};
use crate::error::{Error, Result};

/// A file as it looks from outside. A program that writes over it, and heeds no lock, still changes this.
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
    /// Of the file, when `campaign` was last known to match it. None after a failure that may have parted them.
    footprint: Option<Footprint>,
    /// Whether there is an action to undo, and one to redo.
    steps: [bool; 2],
    /// Set if the next change was decided on the dungeon as it is in memory, and is wrong for any other.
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
            steps: [false; 2],
            must_be_unchanged: false,
            backed_up: None,
        };
        open.catch_up()?;
        Ok(open)
    }

    pub fn version(&self) -> Version {
        self.version
    }

    /// Whether there is an action to undo, and one to redo.
    pub fn can_step(&self) -> [bool; 2] {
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
            self.steps = if format == FORMAT { steps_in(file).map_err(failed)? } else { [false; 2] };
            self.version = version;
            self.footprint = footprint;
        }
        Ok(())
    }

    /// Locks the file, has `decide` change the campaign as the file has it, and has `save` write what that came to.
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
        let file = Transaction::new(&mut file, TransactionBehavior::Immediate).map_err(|cause| failed(cause.into()))?;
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
        let steps = steps_in(&file).map_err(failed)?;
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
        let mut outcome = self.change(
            |_, campaign| work(campaign),
            |file, outcome| {
                save(file, &outcome.entry, &outcome.changes, false)?;
                file.execute("DELETE FROM history WHERE undone = 1", [])?;
                let kept = [serde_json::to_string(&outcome.entry)?, serde_json::to_string(&outcome.changes)?];
                file.execute("INSERT INTO history (undone, entry, changes) VALUES (0, ?, ?)", kept)?;
                Ok(())
            },
        )?;
        if self.backed_up.is_none_or(|then| then.elapsed() > backups::INTERVAL / 10) {
            self.backed_up = Some(Instant::now());
            outcome.warnings.extend(backups::rotate(&self.path).err().map(|error| error.to_string()));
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
        let path = self.path.clone();
        let nothing = || match redo {
            true => Error::new("there is nothing to redo", "redo brings back only what undo has just taken"),
            false => Error::new("there is nothing to undo", "undo takes back the actions done in this file"),
        };
        let step = self.change(
            |file, campaign| {
                let step = Step::next(file, redo).map_err(|cause| explain(&path, cause))?.ok_or_else(nothing)?;
                campaign.replay(&step.changes, !redo)?;
                Ok(step)
            },
            |file, step| {
                save(file, &step.entry, &step.changes, !redo)?;
                file.execute("UPDATE history SET undone = ? WHERE number = ?", (!redo, step.number))?;
                Ok(())
            },
        );
        // A record that is damaged may have been replayed in part.
        step.map(|step| step.entry).inspect_err(|_| self.footprint = None)
    }

    /// The last `count` entries of the log, oldest first, and how many come before them.
    pub fn log(&self, count: usize) -> Result<(Vec<Logged>, usize)> {
        let file = connect(&self.path)?;
        let read = || {
            let length: u32 = file.query_row("SELECT coalesce(max(number), 0) FROM log", [], |row| row.get(0))?;
            let before = (length as usize).saturating_sub(count);
            Fallible::Ok((read_log(&file, before)?, before))
        };
        read().map_err(|cause| explain(&self.path, cause))
    }
}

/// An action in the undo history.
struct Step {
    number: i64,
    entry: Logged,
    changes: Vec<Change>,
}

impl Step {
    fn next(file: &Connection, redo: bool) -> Fallible<Option<Self>> {
        let order = if redo { "ASC" } else { "DESC" };
        let query =
            format!("SELECT number, entry, changes FROM history WHERE undone = ? ORDER BY number {order} LIMIT 1");
        let found = file.query_row(&query, [redo], |row| <(i64, String, String)>::try_from(row)).optional()?;
        let Some((number, entry, changes)) = found else { return Ok(None) };
        Ok(Some(Self { number, entry: serde_json::from_str(&entry)?, changes: serde_json::from_str(&changes)? }))
    }
}

fn steps_in(file: &Connection) -> Fallible<[bool; 2]> {
    let query = "SELECT EXISTS (SELECT 1 FROM history WHERE undone = ?)";
    let exists = |undone: bool| file.query_row(query, [undone], |row| row.get(0));
    Ok([exists(false)?, exists(true)?])
}

/// The one action that reads the disk is done here.
fn perform(campaign: &mut Campaign, words: &str, given: &[Given]) -> Result<Outcome> {
    match words.trim().split_once(' ').filter(|(verb, _)| verb.eq_ignore_ascii_case("pack")) {
        Some((_, path)) => campaign.bring_in(&packs::load(Path::new(path.trim().trim_matches('"')))?),
        None => campaign.act(words, given),
    }
}

/// Writes each record as it is after its change; or, `backward`, as it was before.
fn save(file: &Connection, entry: &Logged, changes: &[Change], backward: bool) -> Fallible<()> {
    changes.iter().try_for_each(|change| write_record(file, &change.kind, change.position, change.side(backward)))?;
    if backward {
        file.execute("DELETE FROM log WHERE number = (SELECT max(number) FROM log)", [])?;
        return Ok(());
    }
    write_entry(file, entry)
}
