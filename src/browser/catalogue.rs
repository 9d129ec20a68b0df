//! The list of the dungeons that a browser keeps. Their files are stored apart from it, by number,
//! so that a new name or the trash changes only this.

use serde::{Deserialize, Serialize};

use crate::error::{Error, Result};
use crate::formats::dungeon_file_names;
use crate::session::Glance;

/// Of the catalogue itself. A release that stores a new field in it raises this.
const FORMAT: u32 = 1;
/// The least time between one backup and the next, in seconds.
const BACKUP_INTERVAL: u64 = 30 * 60;
/// Fewer than on a disk, since a browser gives less room.
const BACKUPS_KEPT: usize = 3;

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct FileId(pub u32);

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Shelf {
    Home,
    Trash,
}

#[derive(Serialize, Deserialize)]
pub struct Catalogue {
    format: u32,
    last_id: u32,
    /// The last changed first.
    dungeons: Vec<Kept>,
}

#[derive(Serialize, Deserialize)]
pub struct Kept {
    pub name: String,
    pub shelf: Shelf,
    pub file: Stored,
    /// Since a copy of it was last downloaded or imported.
    pub changes: u32,
    /// The newest first.
    pub backups: Vec<Backup>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Stored {
    pub id: FileId,
    pub version: String,
    /// In seconds since 1970.
    pub written: u64,
    pub glance: Glance,
}

#[derive(Serialize, Deserialize)]
pub struct Backup {
    pub file: Stored,
    pub made: u64,
    /// It is from before a migration, and so is never dropped.
    pub is_for_good: bool,
}

impl Catalogue {
    pub fn read(text: Option<&str>) -> Result<Self> {
        let Some(text) = text else {
            return Ok(Self { format: FORMAT, last_id: 0, dungeons: Vec::new() });
        };
        let known = serde_json::from_str(text).ok().filter(|it: &Self| it.format <= FORMAT);
        known.ok_or_else(|| {
            Error::new(
                "a newer Undercroft has been at work in this browser",
                "close all of Undercroft's tabs, and open it again",
            )
        })
    }

    pub fn names_on(&self, shelf: Shelf) -> Vec<String> {
        let there = self.dungeons.iter().filter(|kept| kept.shelf == shelf);
        there.map(|kept| kept.name.clone()).collect()
    }

    fn position(&self, shelf: Shelf, name: &str) -> Result<usize> {
        let is_it = |kept: &Kept| kept.shelf == shelf && kept.name == name;
        self.dungeons.iter().position(is_it).ok_or_else(|| {
            Error::new(
                format!("there is no dungeon \"{name}\" in this browser"),
                "it may have been renamed or deleted; or, if it is a friend's, ask for its file",
            )
        })
    }

    pub fn find(&mut self, shelf: Shelf, name: &str) -> Result<&mut Kept> {
        let at = self.position(shelf, name)?;
        Ok(&mut self.dungeons[at])
    }

    pub fn take(&mut self, shelf: Shelf, name: &str) -> Result<Kept> {
        Ok(self.dungeons.remove(self.position(shelf, name)?))
    }

    pub fn put_first(&mut self, kept: Kept) {
        self.dungeons.insert(0, kept);
    }

    pub fn free_name(&self, shelf: Shelf, title: &str) -> String {
        let taken = self.names_on(shelf);
        dungeon_file_names(title).find(|name| !taken.contains(name)).unwrap_or_default()
    }

    /// None is used twice, so no tab can take a new file for one that it has open.
    pub fn new_id(&mut self) -> FileId {
        self.last_id += 1;
        FileId(self.last_id)
    }
}

impl Kept {
    pub fn is_due_a_backup(&self, now: u64) -> bool {
        self.backups.first().is_none_or(|newest| now.abs_diff(newest.made) >= BACKUP_INTERVAL)
    }

    /// Gives the file of any that makes way for it.
    pub fn add_backup(&mut self, backup: Backup) -> Option<FileId> {
        self.backups.insert(0, backup);
        let mut rotating = self.backups.iter().enumerate().filter(|(_, it)| !it.is_for_good);
        let (oldest, _) = rotating.nth(BACKUPS_KEPT)?;
        Some(self.backups.remove(oldest).file.id)
    }
}
