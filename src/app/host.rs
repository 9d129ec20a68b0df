//! What the app needs of whatever it runs in.

use std::collections::BTreeMap;
use std::io::{self, Seek, Write};

use crate::dungeon::Model;
use crate::error::Result;
use crate::session::{Glance, History, Session, Version};

/// Each dungeon is named by its file. A `title` is what a new file's name is made from, and what is
/// given back is that name.
pub trait Host {
    type Storage: History;
    type Scratch: Write + Seek;

    /// `work` has the dungeon as it now is.
    fn with<T>(
        &self,
        file: &str,
        work: impl FnOnce(&mut Desk<Self::Storage>) -> Result<T>,
    ) -> Result<T>;

    /// Where the dungeons are kept, as the referee would know it. A browser has none.
    fn folder(&self) -> Option<String>;
    fn is_a_browser(&self) -> bool {
        self.folder().is_none()
    }
    /// How many would be lost with a browser's store.
    fn changes_with_no_copy(&self, file: &str) -> u32;
    /// The last changed first.
    fn dungeons(&self) -> Result<Vec<String>>;
    fn trashed(&self) -> Result<Vec<String>>;
    fn listing(&self, file: &str) -> Listing;

    /// With its whole log.
    fn read(&self, file: &str) -> Result<Model>;
    /// The bytes of its file, for the referee to keep.
    fn copy(&self, file: &str) -> Result<Vec<u8>>;
    fn add(&self, model: &Model) -> Result<String>;
    /// From the bytes of a dungeon file.
    fn add_file(&self, title: &str, bytes: &[u8]) -> Result<String>;
    fn rename(&self, file: &str, title: &str) -> Result<String>;
    /// To the trash.
    fn delete(&self, file: &str, title: &str) -> Result<String>;
    /// From the trash.
    fn restore(&self, file: &str, title: &str) -> Result<String>;
    /// One that is in the trash, for good.
    fn destroy(&self, file: &str) -> Result<()>;
    /// A backup as a dungeon of its own. The newest is 1.
    fn recover(&self, file: &str, backup: usize, title: &str) -> Result<String>;

    /// Switches sharing on or off, or leaves it. Gives the players' link while it is on.
    fn share(&self, file: &str, on: Option<bool>) -> Result<Option<String>>;

    /// For a referee who gives none.
    fn seed(&self) -> String;
    /// Somewhere to build a download that may be too large for memory.
    fn scratch(&self) -> io::Result<Self::Scratch>;
}

/// A dungeon, as the home page shows it.
pub struct Listing {
    pub glance: Result<Glance>,
    /// Such as "3 hours ago".
    pub age: String,
    /// It changes when the file does.
    pub stamp: String,
    /// What each is, the newest first.
    pub backups: Vec<String>,
}

/// A dungeon that is open.
pub struct Desk<S> {
    pub session: Session<S>,
    /// Each sheet of the players' is drawn once for each version, however many are watching.
    pub(super) players_views: BTreeMap<Option<usize>, String>,
    pub(super) players_version: Option<Version>,
}

impl<S> Desk<S> {
    pub fn new(session: Session<S>) -> Self {
        Self { session, players_views: BTreeMap::new(), players_version: None }
    }
}
