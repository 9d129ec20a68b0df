//! The files for a printer, a virtual tabletop and Obsidian.

use std::sync::Arc;

#[cfg(feature = "app")]
use super::Format;
use super::order::{Feet, Paper};
use super::{Files, Order, ready};
use crate::dungeon::{Index, Level, Place};
use crate::error::{Error, Result};
use crate::formats::book::{Book, Printing};
use crate::formats::tabletop::foundry::{self, Module};
use crate::formats::tabletop::{Tabletop, uvtt};
#[cfg(feature = "app")]
use crate::formats::title_as_file_name;
use crate::formats::{file_name, obsidian, pretty, slug};
use crate::render::Use;
use crate::view::{CrawlKey, Key};
use crate::words::{counted, listed};

pub fn notes<'a>(notes: obsidian::VaultFiles) -> Files<'a> {
    Files {
        files: notes.into_iter().map(|(name, text)| ready(name, text)).collect(),
        #[cfg(feature = "cli")]
        is_a_set: true,
        ..Files::default()
    }
}

/// A warning, for a picture of some levels that players will see.
fn hidden_rooms_shown(index: &Index, levels: &[&Level]) -> Option<String> {
    const MOST_NAMED: usize = 12;
    let rooms = levels.iter().flat_map(|level| index.hidden_rooms(level));
    let mut rooms: Vec<String> = rooms.map(Place::handle).collect();
    let count = counted(rooms.len(), "hidden room", "hidden rooms");
    if rooms.len() > MOST_NAMED {
        rooms.splice(MOST_NAMED.., ["more".into()]);
    }
    (!rooms.is_empty()).then(|| {
        let rooms = listed(&rooms);
        format!("the picture shows {count} ({rooms}): keep each covered until the party finds it")
    })
}

impl Order {
    /// What goes before each file's name in a zip.
    #[cfg(feature = "app")]
    pub fn top_folder(&self) -> String {
        match self.format {
            Format::Foundry => slug(&self.folder) + "/",
            Format::Obsidian => title_as_file_name(&self.folder) + "/",
            _ => String::new(),
        }
    }

    pub(super) fn printing(&self) -> Printing {
        Printing {
            size: if self.paper == Paper::A4 { [595.28, 841.89] } else { [612.0, 792.0] },
            style: self.style.into(),
        }
    }

    fn table(&self) -> Tabletop {
        Tabletop { fineness: if self.feet == Feet::Five { 2 } else { 1 }, style: self.style.into() }
    }

    pub(super) fn book<'a>(&self, mut book: Book) -> Result<Files<'a>> {
        Ok(Files { warnings: book.warning.take().into_iter().collect(), ..self.one(book.pdf()?) })
    }

    pub(super) fn battle_map<'a>(&self, key: &Key) -> Result<Files<'a>> {
        let room =
            self.room.as_deref().map(|name| key.index.model.room_called(name)).transpose()?;
        let level = room.and_then(|room| room.level.as_deref()).or(self.level.as_deref());
        match key.index.model.levels_called(level)?[..] {
            [level] => {
                let mut files = self.book(self.printing().battle_map(&key.index, level, room)?)?;
                files
                    .warnings
                    .extend(hidden_rooms_shown(&key.index, &[level]).filter(|_| room.is_none()));
                Ok(files)
            }
            _ => Err(Error::new("a battle map is of one level, or one room", "choose one")),
        }
    }

    pub(super) fn uvtt<'a>(&self, key: &'a Key<'a>) -> Result<Files<'a>> {
        let levels = key.index.model.levels_called(self.level.as_deref())?;
        let table = self.table();
        let mut all = Files::default();
        all.warnings.extend(hidden_rooms_shown(&key.index, &levels));
        for (level, parts) in crate::threads::each(levels, |level| {
            (level, uvtt::parts(&key.index, level, table, self.secret_doors))
        }) {
            all.warnings.extend((parts.len() > 1).then(|| {
                format!(
                    "level {} is too large for one file, and is in {} parts that overlap",
                    level.id,
                    parts.len()
                )
            }));
            for part in parts.into_iter().map(Arc::new) {
                let stem = format!("level-{}{}", file_name(&level.id), part.suffix);
                let [whole, picture] = [part.clone(), part.clone()];
                all.files.push((format!("{stem}.dd2vtt"), Box::new(move || whole.with_picture())));
                all.files.push((format!("{stem}.png"), Box::new(move || picture.picture())));
                all.files.push(ready(format!("{stem}.json"), part.without_picture().to_string()));
            }
        }
        Ok(Files {
            #[cfg(feature = "cli")]
            chief: (all.files.len() == 3).then_some(0),
            #[cfg(feature = "cli")]
            is_a_set: true,
            ..all
        })
    }

    fn module_of<'a>(&'a self, index: &'a Index<'a>) -> Module<'a> {
        Module {
            id: slug(&self.folder),
            index,
            table: self.table(),
            only: self.level.as_deref().map(str::trim),
        }
    }

    fn module_files<'a>(module: &Module, documents: String) -> Files<'a> {
        let texts = [
            ("module.json", pretty(&module.manifest())),
            ("install.js", foundry::SCRIPT.into()),
            ("dungeon.json", documents),
        ];
        notes(texts.map(|(name, text)| (name.into(), text)).into())
    }

    pub(super) fn module<'a>(&'a self, key: &'a Key<'a>) -> Result<Files<'a>> {
        let module = self.module_of(&key.index);
        let mut all = Self::module_files(&module, module.documents(key)?);
        // To make room for the pictures, which are drawn on other threads.
        crate::heap::give_back_what_is_free();
        for level in key.index.model.levels_called(module.only)? {
            all.files.push((
                foundry::picture_name(level),
                Box::new(move || self.module_of(&key.index).picture(level)),
            ));
        }
        Ok(all)
    }

    pub(super) fn crawl_module<'a>(&self, key: &CrawlKey) -> Files<'a> {
        let module = self.module_of(&key.index);
        let (documents, warnings) = module.crawl_documents(key);
        Files { warnings, ..Self::module_files(&module, documents) }
    }

    pub(super) fn vault<'a>(&'a self, key: &'a Key<'a>) -> Result<Files<'a>> {
        let mut all = notes(obsidian::write(key, self.level.as_deref(), self.style.into())?);
        for level in key.index.model.levels_called(self.level.as_deref())? {
            all.files.push((
                obsidian::map_name(level),
                Box::new(move || Ok(self.level_map(key, level).svg(Use::Alone).into())),
            ));
        }
        Ok(all)
    }
}
