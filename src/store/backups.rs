//! Copies of a dungeon file as it was, in a folder beside it.

use std::fs;
use std::path::Path;
use std::time::{Duration, SystemTime};

use rusqlite::{Connection, OpenFlags};

pub use super::backup_folder::list;
use super::connection::connect;
use super::disk::{self, Pending, unwritable};
use crate::database::records::head;
use crate::dungeon::Model;
use crate::error::{Error, Result};
use crate::store::backup_folder::{Backup, FOLDER, files, folder_for, number};
use crate::store::is_dungeon;
use crate::words::backup_in_words;

/// Of play, between one and the next.
pub const INTERVAL: Duration = Duration::from_secs(30 * 60);
const KEPT: usize = 12;

impl Backup {
    /// A backup is only ever read, and never migrated.
    fn head(&self) -> Option<Model> {
        let path = std::path::absolute(&self.path).ok()?;
        head(&Connection::open_with_flags(path, OpenFlags::SQLITE_OPEN_READ_ONLY).ok()?).ok()
    }

    fn is_recent(&self) -> bool {
        self.made.elapsed().is_ok_and(|age| age < INTERVAL)
    }

    /// Such as "3 hours ago, after 41 actions: The Salt Vaults".
    pub fn described(&self) -> String {
        let state = self.head().map(|model| (model.actions, model.name));
        backup_in_words(age(self.made), state)
    }
}

pub fn age(then: SystemTime) -> Duration {
    then.elapsed().unwrap_or_default()
}

/// SQLite reads every page to make it, so a damaged file never displaces a sound backup.
fn copy(path: &Path, file: &Connection, name: &str) -> Result<()> {
    let failed = |cause: &dyn std::fmt::Display| {
        Error::new(
            format!("no backup of {} could be made: {cause}", path.display()),
            "free some space in its folder",
        )
    };
    let folder = folder_for(path).ok_or_else(|| failed(&format!("{FOLDER} is not a folder")))?;
    fs::create_dir_all(&folder).map_err(|error| failed(&error.kind()))?;
    let place = folder.join(name);
    let backup = Pending::new(&place, true)?;
    let scratch =
        std::path::absolute(backup.scratch()).map_err(|error| unwritable(&place, &error))?;
    file.execute("VACUUM INTO ?", [scratch.to_string_lossy()]).map_err(|cause| failed(&cause))?;
    backup.finish()
}

/// Makes one, unless the newest is recent.
pub fn rotate(path: &Path) -> Result<()> {
    let file = &connect(path)?;
    // Another dungeon may have had this file's name before.
    let identity = |model: Model| (model.seed, model.procedure);
    let is_own = |backup: &Backup| backup.head().map(identity) == head(file).ok().map(identity);
    if list(path).first().is_some_and(|newest| newest.is_recent() && is_own(newest)) {
        Ok(())
    } else {
        add(path, file)
    }
}

/// Makes one of a dungeon that has been played, of whatever format.
/// One that is damaged cannot be copied, and is let go.
pub fn before_replacing(path: &Path) -> Result<()> {
    if !is_dungeon(path) {
        return Ok(());
    }
    let file = connect(path)?;
    let is_new = head(&file).is_ok_and(|head| head.actions <= u32::from(head.is_a_crawl()));
    let is_sound =
        || file.pragma_query_value(None, "quick_check", |row| row.get(0)) == Ok(String::from("ok"));
    if !is_new && is_sound() { add(path, &file) } else { Ok(()) }
}

/// Makes one, and drops the oldest.
fn add(path: &Path, file: &Connection) -> Result<()> {
    let old = list(path);
    copy(
        path,
        file,
        &format!("{}.undercroft", old.first().and_then(number).unwrap_or(0).saturating_add(1)),
    )?;
    // A copy that was cut off leaves its scratch file.
    let is_a_scrap = |file: &Backup| {
        file.path.file_name().is_some_and(|name| name.to_string_lossy().starts_with(disk::SCRATCH))
            && !file.is_recent()
    };
    old.into_iter()
        .skip(KEPT - 1)
        .chain(files(path).filter(is_a_scrap))
        .for_each(|backup| _ = fs::remove_file(backup.path));
    Ok(())
}

/// One that no rotation drops, for the version of the program that wrote it.
pub fn keep_for_good(path: &Path, format: u32) -> Result<()> {
    copy(path, &connect(path)?, &format!("format-{format}.undercroft"))
}
