//! The folder that the app serves.
//! Every name is held to be a plain file directly in it, so nothing outside is touched.

use std::path::{Component, Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::SystemTime;

use super::disk::{Pending, unreadable, unwritable};
use super::{backups, is_dungeon, naming};
use crate::dungeon::Model;
use crate::error::{Error, Result};
use crate::formats::dungeon_file_names;

const TRASH: &str = "undercroft-trash";

pub struct Folder(pub PathBuf);

/// Held from choosing a free name until a file has it, so that two requests never choose the same.
fn choosing_a_name() -> MutexGuard<'static, ()> {
    static NAMES: Mutex<()> = Mutex::new(());
    NAMES.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Folder {
    /// The names of its dungeons, the last changed first.
    pub fn dungeons(&self) -> Result<Vec<(String, SystemTime)>> {
        let entries = self.0.read_dir().map_err(|error| unreadable(&self.0, &error))?.flatten();
        let names = entries.filter_map(|entry| {
            Some((entry.file_name().into_string().ok()?, entry.metadata().ok()?.modified().ok()?))
        });
        let mut names: Vec<_> = names.filter(|(name, _)| self.path_of(name).is_ok()).collect();
        names.sort_by(|a, b| b.1.cmp(&a.1).then(a.0.cmp(&b.0)));
        Ok(names)
    }

    pub fn path_of(&self, name: &str) -> Result<PathBuf> {
        let path = self.0.join(name);
        let is_plain = Path::new(name).components().eq([Component::Normal(name.as_ref())])
            && !name.starts_with('.');
        if is_plain
            && path.symlink_metadata().is_ok_and(|file| file.is_file())
            && is_or_was_a_dungeon(&path)
        {
            return Ok(path);
        }
        Err(Error::new(
            format!("there is no dungeon \"{name}\" in this folder"),
            "it may have been renamed or deleted: look on the home page",
        ))
    }

    /// A file's name for a dungeon's, which is free or is its `own`.
    fn free_name(&self, title: &str, own: Option<&Path>) -> String {
        let is_free = |path: &Path| own == Some(path) || naming::is_free(path);
        dungeon_file_names(title).find(|name| is_free(&self.0.join(name))).unwrap_or_default()
    }

    /// Gives the new file's name.
    pub fn add(&self, model: &Model) -> Result<String> {
        let _choosing = choosing_a_name();
        let name = self.free_name(&model.name, None);
        super::create(&self.0.join(&name), model, false).map(|()| name)
    }

    /// The same for the bytes of a dungeon file, which keeps its undo history.
    pub fn add_file(&self, title: &str, bytes: &[u8]) -> Result<String> {
        super::whole::vet(bytes, title, &self.0, None)?;
        let _choosing = choosing_a_name();
        let name = self.free_name(title, None);
        naming::put_in_place(Pending::new(&self.0.join(&name), false)?.holding(bytes)?)
            .map(|()| name)
    }

    /// Moves one of its dungeons to a folder, which may be this one, under a name made from
    /// `title`.
    pub fn move_to(&self, name: &str, other: &Self, title: &str) -> Result<String> {
        let _choosing = choosing_a_name();
        let old = self.path_of(name)?;
        let new_name = other.free_name(title, Some(&old));
        let new = other.0.join(&new_name);
        if new != old {
            naming::rename(&old, &new)?;
        }
        Ok(new_name)
    }

    /// None until something has been deleted.
    pub fn trash(&self) -> Option<Self> {
        let path = self.0.join(TRASH);
        path.symlink_metadata().is_ok_and(|folder| folder.is_dir()).then_some(Self(path))
    }

    pub fn make_trash(&self) -> Result<Self> {
        let path = self.0.join(TRASH);
        self.trash().map_or_else(
            || {
                std::fs::create_dir(&path)
                    .map(|()| Self(path.clone()))
                    .map_err(|error| unwritable(&path, &error))
            },
            Ok,
        )
    }
}

/// One whose header is damaged is known by its backups.
fn is_or_was_a_dungeon(path: &Path) -> bool {
    is_dungeon(path) || !backups::list(path).is_empty()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::session::Crawl;

    #[test]
    fn a_dungeon_keeps_its_backups_through_a_new_name_and_the_trash() {
        let scratch = tempfile::tempdir().unwrap();
        let folder = Folder(scratch.path().into());
        let model = Crawl::pointcrawl("1").name("Old Keep").start().unwrap().0.into_model();
        let count = |name: &str| backups::list(&folder.0.join(name)).len();
        let name = folder.add(&model).unwrap();
        let mut session = crate::store::session(&folder.0.join(&name)).unwrap();
        let stay = session.read("stay").unwrap();
        session.act(&stay).unwrap();
        assert_eq!(folder.move_to(&name, &folder, "old keep").unwrap(), name);
        let trash = folder.make_trash().unwrap();
        folder.move_to(&name, &trash, "Old Keep").unwrap();
        assert_eq!(count(&folder.add(&model).unwrap()), 0);
        assert_eq!(count(&trash.move_to(&name, &folder, "Old Keep").unwrap()), 1);
    }
}
