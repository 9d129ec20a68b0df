//! A folder on the disk, as the app's host.

use std::sync::{Arc, Mutex};

use super::desks::{Desks, WatchedDesk};
use super::locks::held;
use super::sharing::Sharing;
use crate::app::{Desk, Host, Listing};
use crate::dungeon::Model;
use crate::error::{Error, Result};
use crate::store::folder::Folder;
use crate::store::{self, FileStorage, backups};
use crate::words::ago;

pub struct FolderHost {
    pub folder: Folder,
    pub desks: Desks,
    pub sharing: Mutex<Sharing>,
}

impl FolderHost {
    pub fn desk(&self, file: &str) -> Result<Arc<WatchedDesk>> {
        self.desks.open(&self.folder, file)
    }

    pub fn file_shared_as(&self, token: &str) -> Option<String> {
        held(&self.sharing).file_for(token)
    }
}

fn names_in(folder: &Folder) -> Result<Vec<String>> {
    Ok(folder.dungeons()?.into_iter().map(|(name, _)| name).collect())
}

impl Host for FolderHost {
    type Storage = FileStorage;
    type Scratch = std::fs::File;

    fn with<T>(
        &self,
        file: &str,
        work: impl FnOnce(&mut Desk<FileStorage>) -> Result<T>,
    ) -> Result<T> {
        self.desk(file)?.with(work)
    }

    fn folder(&self) -> Option<String> {
        Some(self.folder.0.display().to_string())
    }

    fn changes_with_no_copy(&self, _: &str) -> u32 {
        0
    }

    fn dungeons(&self) -> Result<Vec<String>> {
        names_in(&self.folder)
    }

    fn trashed(&self) -> Result<Vec<String>> {
        self.folder.trash().map_or(Ok(Vec::new()), |trash| names_in(&trash))
    }

    fn listing(&self, file: &str) -> Listing {
        let path = self.folder.0.join(file);
        let changed = path.metadata().and_then(|file| file.modified()).ok();
        let without_the_path = |error: Error| {
            let cause = error.to_string().replace(&*path.to_string_lossy(), "this file");
            Error::of(error.kind().clone(), cause)
        };
        Listing {
            glance: store::glance(&path).map_err(without_the_path),
            age: changed.map(backups::age).map(ago).unwrap_or_default(),
            stamp: crate::app::stamp(&changed),
            backups: backups::list(&path).iter().map(|backup| backup.described()).collect(),
        }
    }

    fn read(&self, file: &str) -> Result<Model> {
        store::open(&self.folder.path_of(file)?)
    }

    fn copy(&self, file: &str) -> Result<Vec<u8>> {
        store::bytes(&self.folder.path_of(file)?)
    }

    fn add(&self, model: &Model) -> Result<String> {
        self.folder.add(model)
    }

    fn add_file(&self, title: &str, bytes: &[u8]) -> Result<String> {
        self.folder.add_file(title, bytes)
    }

    fn rename(&self, file: &str, title: &str) -> Result<String> {
        self.desks.close(file);
        let new = self.folder.move_to(file, &self.folder, title)?;
        held(&self.sharing).follow(&self.folder, file, &new)?;
        Ok(new)
    }

    fn delete(&self, file: &str, title: &str) -> Result<String> {
        self.desks.close(file);
        held(&self.sharing).switch(&self.folder, file, Some(false))?;
        self.folder.move_to(file, &self.folder.make_trash()?, title)
    }

    fn restore(&self, file: &str, title: &str) -> Result<String> {
        self.folder.make_trash()?.move_to(file, &self.folder, title)
    }

    fn destroy(&self, file: &str) -> Result<()> {
        let cause = format!("the app never deletes a file such as {file} for good");
        Err(Error::new(cause, "delete it yourself, from the trash's folder"))
    }

    fn recover(&self, file: &str, backup: usize, title: &str) -> Result<String> {
        let path = self.folder.path_of(file)?;
        self.folder.add_file(title, &store::read_backup(&path, backup, &path)?)
    }

    fn share(&self, file: &str, on: Option<bool>) -> Result<Option<String>> {
        let desk = self.desk(file)?;
        let link = held(&self.sharing).switch(&self.folder, file, on)?;
        // Each players' stream looks at its token again.
        desk.news.send_modify(|_| ());
        Ok(link)
    }

    fn seed(&self) -> String {
        store::seed_by_chance()
    }

    fn scratch(&self) -> std::io::Result<std::fs::File> {
        tempfile::tempfile()
    }
}
