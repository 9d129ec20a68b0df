//! Packs as they are stored: the text of their files.

use std::borrow::Cow;
use std::sync::{Arc, OnceLock};

use serde::{Deserialize, Serialize};

use super::built_in::{BUILT_IN, text_of};
use super::read::{
    FrontMatter, MOST_CELLS, MOST_CREATURES, TableFile, link_by_ids, read, too_many_cells,
    too_many_creatures,
};
use super::system::USUAL_GAME;
use crate::error::{Error, Result};
use crate::tables::{Flaw, Table};

/// Files of tables. A dungeon keeps its own copy of each pack that it uses.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Pack {
    name: String,
    files: Vec<PackFile>,
    /// What the files came to, once they have been read.
    #[serde(skip)]
    pages: Arc<OnceLock<Result<Vec<TableFile>>>>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
struct PackFile {
    name: String,
    /// A built-in one's is never copied.
    text: Cow<'static, str>,
}

impl PartialEq for Pack {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name && self.files == other.files
    }
}

impl Pack {
    pub const MOST_BYTES: usize = 20_000_000;

    /// Each file is its name and its text. Their front matter may rename the pack.
    pub fn new(name: &str, files: impl IntoIterator<Item = (String, String)>) -> Result<Self> {
        let tidy = |text: String| {
            text.trim_start_matches('\u{feff}')
                .replace("\r\n", "\n")
                .replace(['\r', '\u{2028}', '\u{c}'], "\n")
        };
        let files = files
            .into_iter()
            .map(|(name, text)| PackFile { name, text: tidy(text).into() })
            .collect();
        let mut pack = Self { name: name.into(), files, pages: Arc::default() };
        let pages = pack.pages()?;
        if pages.iter().all(TableFile::is_empty) {
            let hint = "put each table under a heading, as a numbered list or with | or tabs \
                between its columns";
            let stray = pages.iter().flat_map(|page| &page.strays).next();
            return Err(Error::new(
                format!("the pack \"{name}\" has no tables"),
                stray.map_or(hint.into(), ToString::to_string),
            ));
        }
        if let Some(name) = pack.front()?.name {
            pack.name = name;
        }
        Ok(pack)
    }

    /// Its copies share what it is read as, so it is read only once.
    pub fn built_in(name: &str) -> Option<Self> {
        static PACKS: [OnceLock<Pack>; BUILT_IN.len()] =
            [const { OnceLock::new() }; BUILT_IN.len()];
        let ((name, files), pack) =
            BUILT_IN.iter().zip(&PACKS).find(|((known, _), _)| known.eq_ignore_ascii_case(name))?;
        let files = files
            .iter()
            .map(|(name, source)| PackFile { name: (*name).into(), text: text_of(source).into() });
        Some(
            pack.get_or_init(|| Self {
                name: (*name).into(),
                files: files.collect(),
                pages: Arc::default(),
            })
            .clone(),
        )
    }

    #[cfg(feature = "app")]
    pub fn built_in_names() -> impl Iterator<Item = &'static str> {
        BUILT_IN.iter().map(|(name, _)| *name)
    }

    /// Whether it came with some version of the program, by its name and its first file's.
    pub fn has_a_built_in_name(&self) -> bool {
        let is_it = |(name, files): &(&str, &[(&str, &str)])| {
            *name == self.name && self.files.first().is_some_and(|file| file.name == files[0].0)
        };
        BUILT_IN.iter().any(is_it)
    }

    /// Whether it is one of ours, or a copy of one.
    pub fn is_in_our_words(&self) -> bool {
        self.has_a_built_in_name() || self.front().is_ok_and(|front| front.copied_from.is_some())
    }

    /// The built-in pack `base`, with `packs` over it.
    /// A built-in pack that one of them extends is put under that one.
    pub fn pile(base: &str, packs: &[Self]) -> Result<Vec<Self>> {
        let mut pile: Vec<Self> = Self::built_in(base).into_iter().collect();
        for pack in packs {
            // The rules of 1974 are in force with no pack.
            if Self::built_in(USUAL_GAME).is_some_and(|usual| usual == *pack) {
                continue;
            }
            let extended = pack.front()?.extends.and_then(|name| Self::built_in(name.trim()));
            pile.extend(extended.filter(|base| pile.iter().all(|there| there.name != base.name)));
            if !pile.contains(pack) {
                pile.push(pack.clone());
            }
        }
        Ok(pile)
    }

    /// Enough to say what it is, without reading the rest.
    #[cfg(feature = "app")]
    pub fn first_file(&self) -> Self {
        let files = self.files.iter().take(1).cloned().collect();
        Self { name: self.name.clone(), files, pages: Arc::default() }
    }

    pub fn with_missing_files_of(&self, newer: &Self) -> Self {
        let is_missing = |file: &&PackFile| self.files.iter().all(|own| own.name != file.name);
        let files = self.files.iter().chain(newer.files.iter().filter(is_missing));
        Self { name: self.name.clone(), files: files.cloned().collect(), pages: Arc::default() }
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    /// That of all its files together.
    pub fn front(&self) -> Result<FrontMatter> {
        let merge = |all: FrontMatter, page: &TableFile| {
            let own = page.front.clone();
            FrontMatter {
                name: all.name.or(own.name),
                procedure: all.procedure.or(own.procedure),
                extends: all.extends.or(own.extends),
                credit: all.credit.or(own.credit),
                copied_from: all.copied_from.or(own.copied_from),
                settings: all.settings.into_iter().chain(own.settings).collect(),
            }
        };
        Ok(self.pages()?.iter().fold(FrontMatter::default(), merge))
    }

    /// Its own, as they were read.
    pub fn tables(&self) -> Result<impl Iterator<Item = &Table> + Clone> {
        Ok(self.pages()?.iter().flat_map(|page| &page.tables).map(|table| &**table))
    }

    #[cfg(feature = "app")]
    pub fn creatures(&self) -> Result<impl Iterator<Item = &crate::tables::StatBlock> + Clone> {
        Ok(self.pages()?.iter().flat_map(|page| &page.creatures).map(|block| &**block))
    }

    /// Each a name and a text.
    #[cfg(feature = "app")]
    pub fn files(&self) -> impl Iterator<Item = (&str, &str)> {
        self.files.iter().map(|file| (file.name.as_str(), &*file.text))
    }

    pub(super) fn pages(&self) -> Result<&[TableFile]> {
        let read_all = || {
            if self.files.iter().map(|file| file.text.len()).sum::<usize>() > Self::MOST_BYTES {
                return Err(Error::new(
                    format!("the pack \"{}\" is over 20 MB", self.name),
                    "leave out the files that hold no tables",
                ));
            }
            // One bad file in a folder does not hide the rest, unless it is a `.md`.
            let page = |file: &PackFile| match read(&file.name, &file.text) {
                Err(error) if self.files.len() > 1 && !file.name.ends_with(".md") => {
                    Ok(TableFile {
                        strays: vec![Flaw::new(
                            "unread",
                            file.name.clone(),
                            format!("it is left out: {error}"),
                            error.hint(),
                        )],
                        ..TableFile::default()
                    })
                }
                read => read,
            };
            let mut room = MOST_CELLS;
            let within_room = |page: Result<TableFile>| {
                let page = page?;
                room = room
                    .checked_sub(page.cells())
                    .ok_or_else(|| too_many_cells().at(&self.name))?;
                Ok(page)
            };
            // Ours are known to fit, so they can all be read at once.
            let is_ours = self.files.iter().all(|file| matches!(file.text, Cow::Borrowed(_)));
            let mut pages: Vec<TableFile> = match is_ours && self.files.len() > 1 {
                true => crate::threads::each_under_a_lock(self.files.iter().collect(), page)
                    .into_iter()
                    .collect::<Result<_>>()?,
                false => self.files.iter().map(page).map(within_room).collect::<Result<_>>()?,
            };
            if pages.iter().map(|page| page.creatures.len()).sum::<usize>() > MOST_CREATURES {
                return Err(too_many_creatures().at(&self.name));
            }
            link_by_ids(&mut pages);
            Ok(pages)
        };
        self.pages.get_or_init(read_all).as_deref().map_err(Error::clone)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_referees_file_that_is_named_as_the_usual_game_is_kept() {
        let text = "## Weather (d2)\n1. Rain\n2. Fog\n";
        let own = [Pack::new(USUAL_GAME, [("1974.md".to_owned(), text.to_owned())]).unwrap()];
        assert_eq!(Pack::pile("", &own).unwrap(), own);
    }

    #[test]
    fn a_pack_can_first_be_read_by_many_of_the_pools_threads_at_once() {
        for _ in 0..8 {
            let unread = Pack { pages: Arc::default(), ..Pack::built_in("underworld").unwrap() };
            let counts = crate::threads::each(vec![(); 64], |()| unread.pages().unwrap().len());
            assert_eq!(counts, [unread.files.len(); 64]);
        }
    }
}
