//! A dungeon file that is whole in memory, as a session's storage. Nothing else can change it.

use std::cell::RefCell;
use std::rc::Rc;

use rusqlite::{Connection, ErrorCode, MAIN_DB};

use crate::database::{self, Fallible, Unfit, earlier, format_of, history, records};
use crate::dungeon::{Direction, FORMAT, Logged, Model};
use crate::error::{Error, ErrorKind, Result};
use crate::session::{Done, Glance, History, Step, Steps, Storage, Version};

/// Its copies are the one file.
#[derive(Clone)]
pub struct MemoryFile {
    name: String,
    connection: Rc<RefCell<Connection>>,
}

impl MemoryFile {
    fn filled(name: &str, fill: impl FnOnce(&mut Connection) -> Fallible<()>) -> Result<Self> {
        let open = || {
            let mut connection = Connection::open_in_memory()?;
            fill(&mut connection)?;
            Ok(Self { name: name.into(), connection: Rc::new(connection.into()) })
        };
        open().map_err(|cause| explain(name, cause))
    }

    pub fn of_bytes(name: &str, bytes: &[u8]) -> Result<Self> {
        Self::filled(name, |file| {
            Ok(file.deserialize_read_exact(MAIN_DB, bytes, bytes.len(), false)?)
        })
    }

    pub fn of_model(model: &Model) -> Result<Self> {
        Self::filled(&model.name, |file| {
            history::run(file, "BEGIN")?;
            records::write_all(file, model, records::stamped(file, 0)?)?;
            history::run(file, "COMMIT")
        })
    }

    fn with<T>(&self, work: impl FnOnce(&mut Connection) -> Fallible<T>) -> Result<T> {
        work(&mut self.connection.borrow_mut()).map_err(|cause| explain(&self.name, cause))
    }

    pub fn format(&self) -> Result<u32> {
        self.with(|file| format_of(file))
    }

    pub fn version(&self) -> Result<Version> {
        self.with(|file| records::version(file, format_of(file)?))
    }

    pub fn glance(&self) -> Result<Glance> {
        self.with(|file| database::glance(file))
    }

    pub fn model_with_log(&self) -> Result<Model> {
        self.with(|file| database::load_with_log(file))
    }

    pub fn bytes(&self) -> Result<Vec<u8>> {
        self.with(database::bytes)
    }
}

fn explain(name: &str, cause: Box<dyn std::error::Error>) -> Error {
    let code = cause.downcast_ref().and_then(rusqlite::Error::sqlite_error_code);
    match (cause.downcast_ref(), code) {
        (Some(Unfit::Refused(error)), _) => error.clone().at(name),
        (Some(Unfit::Stranger), _) | (_, Some(ErrorCode::NotADatabase)) => {
            Error::of(ErrorKind::NotADungeon, format!("{name} is not an Undercroft dungeon"))
        }
        (_, Some(ErrorCode::OutOfMemory | ErrorCode::DiskFull)) => Error::new(
            format!("{name} is too large for this browser"),
            "open its file with the program",
        ),
        _ => Error::new(
            format!("{name} is damaged: {cause}"),
            "use another copy of it, or one of its backups",
        ),
    }
}

pub struct MemoryStorage {
    file: MemoryFile,
    version: Version,
    steps: Steps,
    /// The session's copy is known to match the file.
    is_in_step: bool,
}

impl MemoryStorage {
    pub fn new(file: MemoryFile) -> Self {
        Self { file, version: Version::default(), steps: Steps::default(), is_in_step: false }
    }
}

impl Storage for MemoryStorage {
    fn catch_up(&mut self) -> Result<Option<Model>> {
        if self.is_in_step {
            return Ok(None);
        }
        let model = self.file.with(|file| database::load(file))?;
        self.version = self.file.version()?;
        self.steps = self.file.with(|file| history::steps(file, format_of(file)?))?;
        self.is_in_step = true;
        Ok(Some(model))
    }

    /// A file of an earlier format is migrated with its first change, or not at all.
    fn lock(&mut self) -> Result<Option<Model>> {
        let newer = self.catch_up()?;
        let locked = self.file.with(|file| {
            history::run(file, "BEGIN IMMEDIATE")?;
            match format_of(file)? {
                FORMAT => Ok(()),
                format => earlier::rewrite(file, &earlier::read(file, format)?, format),
            }
        });
        locked.inspect_err(|_| self.release())?;
        Ok(newer)
    }

    fn write(&mut self, model: &Model, done: &Done, direction: Direction) -> Result<()> {
        self.is_in_step = false;
        self.file.with(|file| history::write(file, model, done, direction))
    }

    fn append(&mut self, step: &Step) -> Result<()> {
        self.file.with(|file| history::append(file, step))
    }

    fn commit(&mut self) -> Result<Vec<String>> {
        (self.version, self.steps) = self.file.with(|file| history::commit(file, self.version))?;
        self.is_in_step = true;
        Ok(Vec::new())
    }

    fn release(&mut self) {
        // It fails only where there is nothing to take back.
        _ = self.file.with(|file| history::run(file, "ROLLBACK"));
    }
}

impl History for MemoryStorage {
    fn version(&self) -> Version {
        self.version
    }

    fn steps(&self) -> Steps {
        self.steps
    }

    /// Another tab's change is noticed when this one is stored, and the call is then made again.
    fn insist_on_this_version(&mut self, _: bool) {}

    fn next_step(&mut self, direction: Direction) -> Result<Option<Step>> {
        self.file.with(|file| history::next_step(file, direction))
    }

    fn pass_step(&mut self, direction: Direction) -> Result<()> {
        self.file.with(|file| history::pass_step(file, direction))
    }

    fn log(&self, count: usize) -> Result<(Vec<Logged>, usize)> {
        self.file.with(|file| history::log(file, count))
    }

    fn distrust(&mut self) {
        self.is_in_step = false;
    }
}
