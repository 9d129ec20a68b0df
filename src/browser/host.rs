//! A browser's store, as the app's host for the length of one call.

use std::cell::{Cell, RefCell};
use std::time::Duration;

use serde::Serialize;

use super::catalogue::{Backup, Catalogue, FileId, Kept, Shelf, Stored};
use super::storage::{MemoryFile, MemoryStorage};
use super::{Call, Scratch};
use crate::app::{Desk, Host, Listing, stamp};
use crate::dungeon::{FORMAT, Model};
use crate::error::{Error, Result};
use crate::session::Session;
use crate::words::{ago, backup_in_words};

/// What is kept from one call to the next. A tab has one dungeon open at a time.
#[derive(Default)]
pub struct Desks {
    supplied: Option<(FileId, Vec<u8>)>,
    open: Option<Open>,
}

struct Open {
    id: FileId,
    file: MemoryFile,
    /// None until the dungeon has been read from the file.
    desk: Option<Desk<MemoryStorage>>,
}

impl Desks {
    pub fn supply(&mut self, id: FileId, bytes: Vec<u8>) {
        self.open = None;
        self.supplied = Some((id, bytes));
    }

    /// It is known to match only the catalogue that was read with it.
    pub fn forget_what_was_supplied(&mut self) {
        self.supplied = None;
    }
}

/// What a call has changed. It is stored whole or not at all, and in the order of these fields.
#[derive(Default, Serialize)]
pub struct Writing {
    /// A file as it was before this call, and its backup.
    copy: Option<[FileId; 2]>,
    /// Where the reply's file goes, and the dungeon's name.
    put: Option<(FileId, String)>,
    removed: Vec<FileId>,
    catalogue: String,
    /// For the other tabs: a dungeon's name, and its version if it is still there.
    news: Vec<(String, Option<String>)>,
}

pub struct BrowserHost<'a> {
    call: &'a Call,
    desks: RefCell<&'a mut Desks>,
    catalogue: RefCell<Catalogue>,
    wanted: Cell<Option<FileId>>,
    writing: RefCell<Option<Writing>>,
    file_to_put: RefCell<Vec<u8>>,
}

impl<'a> BrowserHost<'a> {
    pub(super) fn new(desks: &'a mut Desks, catalogue: Catalogue, call: &'a Call) -> Self {
        Self {
            call,
            desks: desks.into(),
            catalogue: catalogue.into(),
            wanted: Cell::default(),
            writing: RefCell::default(),
            file_to_put: RefCell::default(),
        }
    }

    /// The file for want of which the call failed.
    pub fn wanted(&self) -> Option<FileId> {
        self.wanted.get()
    }

    pub fn into_writing(self) -> (Option<Writing>, Vec<u8>) {
        let catalogue = || serde_json::to_string(&self.catalogue).unwrap_or_default();
        let writing = self.writing.take().map(|it| Writing { catalogue: catalogue(), ..it });
        (writing, self.file_to_put.take())
    }

    fn write(&self, add: impl FnOnce(&mut Writing)) {
        add(self.writing.borrow_mut().get_or_insert_default());
    }

    fn stored(&self, name: &str) -> Result<Stored> {
        Ok(self.catalogue.borrow_mut().find(Shelf::Home, name)?.file.clone())
    }

    /// An open file is ahead of the store if its last change could not be stored, and behind it if
    /// another tab has acted. Either way it is asked for again.
    fn with_open<T>(
        &self,
        name: &str,
        stored: &Stored,
        work: impl FnOnce(&mut Open) -> Result<T>,
    ) -> Result<T> {
        let mut desks = self.desks.borrow_mut();
        if let Some((id, bytes)) = desks.supplied.take().filter(|(id, _)| *id == stored.id) {
            let file = MemoryFile::of_bytes(name, &bytes)?;
            file.version()?;
            return work(desks.open.insert(Open { id, file, desk: None }));
        }
        let is_as_stored = |open: &&mut Open| {
            open.id == stored.id
                && open.file.version().is_ok_and(|own| own.to_string() == stored.version)
        };
        let Some(open) = desks.open.as_mut().filter(is_as_stored) else {
            self.wanted.set(Some(stored.id));
            return Err(Error::new(format!("{name} is not open yet"), "try again"));
        };
        work(open)
    }

    fn put(&self, id: FileId, name: &str, file: &MemoryFile) -> Result<Stored> {
        let version = file.version()?.to_string();
        let stored = Stored { id, version, written: self.call.now, glance: file.glance()? };
        self.file_to_put.replace(file.bytes()?);
        self.write(|writing| {
            writing.put = Some((id, name.into()));
            writing.news.push((name.into(), Some(stored.version.clone())));
        });
        Ok(stored)
    }

    fn put_new(&self, title: &str, file: &MemoryFile, changes: u32) -> Result<String> {
        let mut catalogue = self.catalogue.borrow_mut();
        let name = catalogue.free_name(Shelf::Home, title);
        let file = self.put(catalogue.new_id(), &name, file)?;
        let shelf = Shelf::Home;
        catalogue.put_first(Kept { name: name.clone(), shelf, file, changes, backups: Vec::new() });
        Ok(name)
    }

    fn put_changed(&self, name: &str, file: &MemoryFile, was_migrated: bool) -> Result<()> {
        // This may fail, and so comes before the dungeon is taken out of the catalogue.
        let stored = self.put(self.stored(name)?.id, name, file)?;
        let mut catalogue = self.catalogue.borrow_mut();
        let mut kept = catalogue.take(Shelf::Home, name)?;
        if was_migrated || kept.is_due_a_backup(self.call.now) && !self.call.is_cramped {
            let copy = Stored { id: catalogue.new_id(), ..kept.file.clone() };
            self.write(|writing| writing.copy = Some([kept.file.id, copy.id]));
            let backup = Backup { file: copy, made: self.call.now, is_for_good: was_migrated };
            let dropped = kept.add_backup(backup);
            self.write(|writing| writing.removed.extend(dropped));
        }
        kept.file = stored;
        kept.changes += 1;
        catalogue.put_first(kept);
        Ok(())
    }

    fn shelve(&self, name: &str, [from, to]: [Shelf; 2], title: &str) -> Result<String> {
        let mut catalogue = self.catalogue.borrow_mut();
        let kept = catalogue.take(from, name)?;
        let new_name = catalogue.free_name(to, title);
        let is_gone = from == Shelf::Home && (to != from || new_name != name);
        self.write(|writing| writing.news.extend(is_gone.then(|| (name.into(), None))));
        catalogue.put_first(Kept { name: new_name.clone(), shelf: to, ..kept });
        Ok(new_name)
    }

    fn age(&self, then: u64) -> Duration {
        Duration::from_secs(self.call.now.saturating_sub(then))
    }
}

impl Host for BrowserHost<'_> {
    type Storage = MemoryStorage;
    type Scratch = Scratch;

    fn with<T>(
        &self,
        name: &str,
        work: impl FnOnce(&mut Desk<MemoryStorage>) -> Result<T>,
    ) -> Result<T> {
        self.with_open(name, &self.stored(name)?, |Open { file, desk, .. }| {
            let desk = match desk {
                Some(desk) => desk,
                None => desk.insert(Desk::new(Session::open(MemoryStorage::new(file.clone()))?)),
            };
            desk.session.catch_up()?;
            let version = file.version()?;
            let is_of_an_earlier_format = file.format()? < FORMAT;
            let done = work(desk);
            if file.version()? != version {
                self.put_changed(name, file, is_of_an_earlier_format)?;
            }
            done
        })
    }

    fn folder(&self) -> Option<String> {
        None
    }

    fn changes_with_no_copy(&self, name: &str) -> u32 {
        self.catalogue.borrow_mut().find(Shelf::Home, name).map_or(0, |kept| kept.changes)
    }

    fn dungeons(&self) -> Result<Vec<String>> {
        Ok(self.catalogue.borrow().names_on(Shelf::Home))
    }

    fn trashed(&self) -> Result<Vec<String>> {
        Ok(self.catalogue.borrow().names_on(Shelf::Trash))
    }

    fn listing(&self, name: &str) -> Listing {
        let described = |backup: &Backup| {
            let glance = &backup.file.glance;
            backup_in_words(self.age(backup.made), Some((glance.actions, glance.name.clone())))
        };
        match self.catalogue.borrow_mut().find(Shelf::Home, name) {
            Ok(Kept { file, backups, .. }) => Listing {
                glance: Ok(file.glance.clone()),
                age: ago(self.age(file.written)),
                stamp: stamp(&(file.id.0, &file.version)),
                backups: backups.iter().map(described).collect(),
            },
            Err(error) => Listing {
                glance: Err(error),
                age: String::new(),
                stamp: String::new(),
                backups: Vec::new(),
            },
        }
    }

    fn read(&self, name: &str) -> Result<Model> {
        self.with_open(name, &self.stored(name)?, |open| open.file.model_with_log())
    }

    fn copy(&self, name: &str) -> Result<Vec<u8>> {
        let bytes = self.with_open(name, &self.stored(name)?, |open| open.file.bytes())?;
        self.catalogue.borrow_mut().find(Shelf::Home, name)?.changes = 0;
        self.write(|_| ());
        Ok(bytes)
    }

    fn add(&self, model: &Model) -> Result<String> {
        self.put_new(&model.name, &MemoryFile::of_model(model)?, 1)
    }

    fn add_file(&self, title: &str, bytes: &[u8]) -> Result<String> {
        let file = MemoryFile::of_bytes(title, bytes)?;
        file.model_with_log()?;
        self.put_new(title, &file, 0)
    }

    fn rename(&self, name: &str, title: &str) -> Result<String> {
        self.shelve(name, [Shelf::Home, Shelf::Home], title)
    }

    fn delete(&self, name: &str, title: &str) -> Result<String> {
        self.shelve(name, [Shelf::Home, Shelf::Trash], title)
    }

    fn restore(&self, name: &str, title: &str) -> Result<String> {
        self.shelve(name, [Shelf::Trash, Shelf::Home], title)
    }

    fn destroy(&self, name: &str) -> Result<()> {
        let Kept { file, backups, .. } = self.catalogue.borrow_mut().take(Shelf::Trash, name)?;
        let files = backups.iter().map(|backup| backup.file.id).chain([file.id]);
        self.write(|writing| writing.removed.extend(files));
        Ok(())
    }

    fn recover(&self, name: &str, number: usize, title: &str) -> Result<String> {
        let backup = {
            let mut catalogue = self.catalogue.borrow_mut();
            let backups = &catalogue.find(Shelf::Home, name)?.backups;
            backups.get(number.wrapping_sub(1)).map(|backup| backup.file.clone())
        };
        let backup = backup.ok_or_else(|| {
            Error::new(format!("{name} has no backup {number}"), "load this page again")
        })?;
        self.with_open(name, &backup, |open| self.put_new(title, &open.file, 1))
    }

    fn share(&self, _: &str, _: Option<bool>) -> Result<Option<String>> {
        Ok(None)
    }

    fn seed(&self) -> String {
        self.call.seed.clone()
    }

    fn scratch(&self) -> std::io::Result<Scratch> {
        Ok(Scratch::default())
    }
}
