//! Dungeon files on a disk.
//!
//! On Unix, closing any descriptor to a file drops all of the process's locks on it. So nothing
//! but SQLite ever opens a dungeon: whatever else would read a file asks [`is_dungeon`] first.

mod backup_folder;
pub mod backups;
pub mod batch;
mod connection;
pub mod disk;
pub mod folder;
mod footprint;
mod identity;
pub mod links;
pub mod naming;
pub mod packs;

mod storage;
mod trouble;
mod upgrade;
mod whole;

use std::hash::{BuildHasher, RandomState};

pub use identity::is_dungeon;
pub use storage::{FileSession, FileStorage, session, session_with_packs};
pub use whole::{bytes, create, glance, open, read_backup, write};

/// For a referee who gives none.
pub fn seed_by_chance() -> String {
    (RandomState::new().hash_one(()) % 1_000_000_000).to_string()
}
