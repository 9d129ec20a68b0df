//! Where a dungeon's backups are kept, and finding them.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use super::disk::folder_of;

pub const FOLDER: &str = "undercroft-backups";

pub struct Backup {
    pub path: PathBuf,
    pub made: SystemTime,
}

/// None if something other than a folder, such as a link, is in its place.
pub fn folder_for(path: &Path) -> Option<PathBuf> {
    let own = folder_of(path).join(FOLDER).join(path.file_name()?);
    let is_plain =
        |folder: &Path| folder.symlink_metadata().ok().is_none_or(|there| there.is_dir());
    own.ancestors().take(2).all(is_plain).then_some(own)
}

pub fn files(path: &Path) -> impl Iterator<Item = Backup> {
    let entries = folder_for(path).into_iter().flat_map(fs::read_dir).flatten().flatten();
    entries.filter_map(|entry| {
        Some(Backup {
            made: entry.metadata().ok().filter(fs::Metadata::is_file)?.modified().ok()?,
            path: entry.path(),
        })
    })
}

pub fn number(backup: &Backup) -> Option<u64> {
    backup.path.file_name()?.to_str()?.strip_suffix(".undercroft")?.parse().ok()
}

/// Those that rotate, the newest first.
pub fn list(path: &Path) -> Vec<Backup> {
    let mut all: Vec<Backup> = files(path).filter(|backup| number(backup).is_some()).collect();
    all.sort_by_key(|backup| std::cmp::Reverse(number(backup)));
    all
}

/// A dungeon that is renamed or deleted takes them with it, if it can.
pub fn follow(old: &Path, new: &Path) {
    if let Some((old, new)) = folder_for(old).filter(|old| old.exists()).zip(folder_for(new)) {
        _ = fs::create_dir_all(folder_of(&new)).and_then(|()| fs::rename(old, new));
    }
}
