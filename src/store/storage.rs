//! A dungeon file, as a session's storage. Each change is one transaction.

use std::path::{Path, PathBuf};
use std::time::Instant;

use rusqlite::{Connection, OptionalExtension};

use super::connection::{connect, format_of, put_by};
use super::footprint::Footprint;
use super::trouble::{Fallible, explain};
use super::whole::load;
use super::{backups, packs, records, upgrade};
use crate::dungeon::{Direction, FORMAT, Logged, Model};
use crate::error::{Error, Result};
use crate::session::{Done, History, Session, Step, Steps, Storage, Version, changed_elsewhere};

pub struct FileStorage {
    path: PathBuf,
    /// While it is locked.
    transaction: Option<Connection>,
    /// Between transactions. It is used again only if nothing else has touched the file.
    idle: Option<Connection>,
    version: Version,
    steps: Steps,
    /// Of the file, when the session's copy was last known to match it.
    /// None from the first write until the commit, and so after a failure that may have parted
    /// them.
    footprint: Option<Footprint>,
    insists_on_its_version: bool,
    /// When the backups were last seen to.
    backed_up: Option<Instant>,
}

pub type FileSession = Session<FileStorage>;

/// No action of this session can have another file read.
pub fn session(path: &Path) -> Result<FileSession> {
    Session::open(FileStorage {
        path: path.into(),
        transaction: None,
        idle: None,
        version: Version::default(),
        steps: Steps::default(),
        footprint: None,
        insists_on_its_version: false,
        backed_up: None,
    })
}

/// For one who types: `pack` may name any file.
pub fn session_with_packs(path: &Path) -> Result<FileSession> {
    let mut session = session(path)?;
    session.find_pack = Some(|source| packs::load(Path::new(source)));
    Ok(session)
}

impl FileStorage {
    fn connection(&mut self) -> Result<Connection> {
        let is_untouched = self.footprint.is_some() && self.footprint == Footprint::of(&self.path);
        self.idle.take().filter(|_| is_untouched).map_or_else(|| connect(&self.path), Ok)
    }

    fn run(&self, file: &Connection, statement: &str) -> Result<()> {
        run(file, statement).map_err(|cause| explain(&self.path, cause))
    }

    fn load_if_newer(&mut self, file: &Connection) -> Result<Option<Model>> {
        let failed = |cause| explain(&self.path, cause);
        let format = format_of(&self.path, file)?;
        let version = records::version(file, format).map_err(failed)?;
        let footprint = Footprint::of(&self.path);
        if self.insists_on_its_version && version != self.version {
            return Err(changed_elsewhere());
        }
        if version == self.version && footprint.is_some() && footprint == self.footprint {
            return Ok(None);
        }
        let model = load(&self.path, file)?;
        self.steps =
            if format == FORMAT { steps_of(file).map_err(failed)? } else { Steps::default() };
        self.version = version;
        self.footprint = footprint;
        Ok(Some(model))
    }

    fn while_locked<T>(&self, work: impl FnOnce(&Connection) -> Fallible<T>) -> Result<T> {
        let file = self.transaction.as_ref().ok_or_else(changed_elsewhere)?;
        work(file).map_err(|cause| explain(&self.path, cause))
    }

    fn see_to_backups(&mut self) -> Option<Error> {
        if self.backed_up.is_some_and(|then| then.elapsed() <= backups::INTERVAL / 10) {
            return None;
        }
        self.backed_up = Some(Instant::now());
        backups::rotate(&self.path).err()
    }
}

impl Storage for FileStorage {
    fn catch_up(&mut self) -> Result<Option<Model>> {
        let file = self.connection()?;
        self.run(&file, "BEGIN")?;
        let newer = self.load_if_newer(&file)?;
        self.run(&file, "COMMIT")?;
        self.idle = put_by(file);
        Ok(newer)
    }

    fn lock(&mut self) -> Result<Option<Model>> {
        let mut file = self.connection()?;
        upgrade::upgrade(&self.path, &mut file)?;
        self.run(&file, "BEGIN IMMEDIATE")?;
        let newer = self.load_if_newer(&file)?;
        self.transaction = Some(file);
        Ok(newer)
    }

    fn write(&mut self, model: &Model, done: &Done, direction: Direction) -> Result<()> {
        // Deciding can take seconds, which is time enough for a sync tool.
        if self.footprint.take().is_some_and(|known| Some(known) != Footprint::of(&self.path)) {
            return Err(changed_elsewhere());
        }
        self.while_locked(|file| {
            model
                .writes(&done.changes, direction)
                .iter()
                .try_for_each(|write| records::write(file, write))?;
            match direction {
                Direction::Forward => records::write_entry(file, &done.entry),
                Direction::Backward => records::remove_last_entry(file),
            }
        })
    }

    fn append(&mut self, step: &Step) -> Result<()> {
        self.while_locked(|file| {
            run(file, "DELETE FROM history WHERE undone = 1")?;
            file.prepare_cached("INSERT INTO history (undone, step) VALUES (0, ?)")?
                .execute([serde_json::to_string(step)?])?;
            Ok(())
        })
    }

    fn commit(&mut self) -> Result<Vec<String>> {
        (self.version, self.steps) = self.while_locked(|file| {
            let version = records::raise(file, self.version)?;
            let steps = steps_of(file)?;
            run(file, "COMMIT")?;
            Ok((version, steps))
        })?;
        self.footprint = Footprint::of(&self.path);
        self.release();
        // An undo is often the remedy for a mistake, and that is no time to drop the oldest backup.
        let trouble = (!self.steps.can_redo).then(|| self.see_to_backups()).flatten();
        Ok(trouble.iter().map(Error::to_string).collect())
    }

    fn release(&mut self) {
        if let Some(file) = self.transaction.take() {
            self.idle = put_by(file);
        }
    }
}

impl History for FileStorage {
    fn version(&self) -> Version {
        self.version
    }

    fn steps(&self) -> Steps {
        self.steps
    }

    fn insist_on_this_version(&mut self, insists: bool) {
        self.insists_on_its_version = insists;
    }

    fn next_step(&mut self, direction: Direction) -> Result<Option<Step>> {
        self.while_locked(|file| {
            let query =
                format!("SELECT step FROM history WHERE number = {}", next_number(direction));
            let step: Option<String> = file.query_row(&query, [], |row| row.get(0)).optional()?;
            Ok(step.map(|step| serde_json::from_str(&step)).transpose()?)
        })
    }

    fn pass_step(&mut self, direction: Direction) -> Result<()> {
        let statement = format!(
            "UPDATE history SET undone = NOT undone WHERE number = {}",
            next_number(direction)
        );
        self.while_locked(|file| Ok(file.execute_batch(&statement)?))
    }

    fn log(&self, count: usize) -> Result<(Vec<Logged>, usize)> {
        let file = connect(&self.path)?;
        let read = || {
            let length: u32 =
                file.query_row("SELECT coalesce(max(number), 0) FROM log", [], |row| row.get(0))?;
            let before = (length as usize).saturating_sub(count);
            Fallible::Ok((records::read_log(&file, before)?, before))
        };
        read().map_err(|cause| explain(&self.path, cause))
    }

    fn distrust(&mut self) {
        self.footprint = None;
    }
}

fn run(file: &Connection, statement: &str) -> Fallible<()> {
    file.prepare_cached(statement)?.execute([])?;
    Ok(())
}

/// SQL for the number of the step that would be undone or redone next.
fn next_number(direction: Direction) -> &'static str {
    match direction {
        Direction::Forward => "(SELECT min(number) FROM history WHERE undone = 1)",
        Direction::Backward => "(SELECT max(number) FROM history WHERE undone = 0)",
    }
}

fn steps_of(file: &Connection) -> Fallible<Steps> {
    let mut query =
        file.prepare_cached("SELECT EXISTS (SELECT 1 FROM history WHERE undone = ?)")?;
    let mut exists = |is_undone: bool| query.query_row([is_undone], |row| row.get(0));
    Ok(Steps { can_undo: exists(false)?, can_redo: exists(true)? })
}
