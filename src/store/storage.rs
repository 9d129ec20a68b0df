//! A dungeon file, as a session's storage. Each change is one transaction.

use std::path::{Path, PathBuf};
use std::time::Instant;

use rusqlite::Connection;

use super::connection::{connect, put_by};
use super::footprint::Footprint;
use super::trouble::explain;
use super::{backups, packs, upgrade};
use crate::database::{self, Fallible, format_of, history, records};
use crate::dungeon::{Direction, Logged, Model};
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
        history::run(file, statement).map_err(|cause| explain(&self.path, cause))
    }

    fn load_if_newer(&mut self, file: &Connection) -> Result<Option<Model>> {
        let failed = |cause| explain(&self.path, cause);
        let format = format_of(file).map_err(failed)?;
        let version = records::version(file, format).map_err(failed)?;
        let footprint = Footprint::of(&self.path);
        if self.insists_on_its_version && version != self.version {
            return Err(changed_elsewhere());
        }
        if version == self.version && footprint.is_some() && footprint == self.footprint {
            return Ok(None);
        }
        let model = database::load(file).map_err(failed)?;
        self.steps = history::steps(file, format).map_err(failed)?;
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
        self.while_locked(|file| history::write(file, model, done, direction))
    }

    fn append(&mut self, step: &Step) -> Result<()> {
        self.while_locked(|file| history::append(file, step))
    }

    fn commit(&mut self) -> Result<Vec<String>> {
        (self.version, self.steps) =
            self.while_locked(|file| history::commit(file, self.version))?;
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
        self.while_locked(|file| history::next_step(file, direction))
    }

    fn pass_step(&mut self, direction: Direction) -> Result<()> {
        self.while_locked(|file| history::pass_step(file, direction))
    }

    fn log(&self, count: usize) -> Result<(Vec<Logged>, usize)> {
        history::log(&connect(&self.path)?, count).map_err(|cause| explain(&self.path, cause))
    }

    fn distrust(&mut self) {
        self.footprint = None;
    }
}
