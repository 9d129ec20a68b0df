//! Packs as they are stored, and the tables that a pile of them comes to.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::roller::calls;
use super::table::{Row, Table, plain};
use super::{Effect, markdown};
use crate::error::{Error, Result};

macro_rules! files {
    ($pack:literal: $($file:literal),* $(,)?) => {
        ($pack, &[$(($file, include_str!(concat!("../../packs/", $pack, "/", $file)))),*])
    };
    ($pack:literal) => {
        ($pack, &[(concat!($pack, ".md"), include_str!(concat!("../../packs/", $pack, ".md")))])
    };
}

const BUILT_IN: &[(&str, &[(&str, &str)])] = &[
    files!("underworld":
        "pack.md", "stocking.md", "bestiary.md", "doings.md", "treasure.md", "magic.md", "names.md", "levels.md",
        "dressing.md", "rooms-warren.md", "rooms-cells.md", "rooms-halls.md", "rooms-temple.md", "rooms-crypts.md",
        "rooms-labyrinth.md", "rooms-rotunda.md", "rooms-caverns.md", "rooms-hidden.md", "rooms-special.md", "rooms-tricks.md", "tricks.md",
    ),
    files!("gobbos"),
    files!("wilds"),
    files!("sky"),
    files!("sea"),
    files!("plain-pointcrawl"),
    files!("cellarage"),
    files!("night-floors"),
    files!("plain-depthcrawl"),
];

/// Markdown files of tables. A dungeon keeps its own copy of each pack that it was made with.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Pack {
    name: String,
    files: Vec<File>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    name: String,
    text: String,
}

impl Pack {
    pub(crate) const MOST_BYTES: usize = 20_000_000;

    /// A pack of Markdown files, each given as its name and its text. Its front matter may rename it.
    pub fn new(name: &str, files: impl IntoIterator<Item = (String, String)>) -> Result<Self> {
        let tidy = |text: String| text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n");
        let files = files.into_iter().map(|(name, text)| File { name, text: tidy(text) }).collect();
        let mut pack = Self { name: name.into(), files };
        let pages = pack.pages()?;
        if pages.iter().all(|page| page.tables.is_empty() && page.front.settings.is_empty()) {
            let hint = "put each table under a heading, as a Markdown table with | between its columns";
            return Err(Error::new(format!("the pack \"{name}\" has no tables"), hint));
        }
        if let Some(name) = pages.into_iter().find_map(|page| page.front.name) {
            pack.name = name;
        }
        Ok(pack)
    }

    /// The pack of that name that comes with the program.
    pub fn built_in(name: &str) -> Option<Self> {
        let (name, files) = BUILT_IN.iter().find(|(known, _)| known.eq_ignore_ascii_case(name))?;
        let files = files.iter().map(|(name, text)| File { name: (*name).into(), text: text.replace("\r\n", "\n") });
        Some(Self { name: (*name).into(), files: files.collect() })
    }

    pub(crate) fn built_in_names() -> impl Iterator<Item = &'static str> {
        BUILT_IN.iter().map(|(name, _)| *name)
    }

    /// The built-in pack `base`, with `packs` over it. A built-in pack that one of them extends is put under that one.
    pub(crate) fn pile(base: &str, packs: &[Self]) -> Result<Vec<Self>> {
        let mut pile: Vec<Self> = Self::built_in(base).into_iter().collect();
        for pack in packs {
            let extended = pack.pages()?.into_iter().filter_map(|page| Self::built_in(page.front.extends?.trim()));
            let wanted: Vec<Self> = extended.filter(|base| pile.iter().all(|there| there.name != base.name)).collect();
            pile.extend(wanted);
            if !pile.contains(pack) {
                pile.push(pack.clone());
            }
        }
        Ok(pile)
    }

    /// What the pack is called.
    pub fn name(&self) -> &str {
        &self.name
    }

    fn pages(&self) -> Result<Vec<markdown::Page>> {
        if self.files.iter().map(|file| file.text.len()).sum::<usize>() > Self::MOST_BYTES {
            return Err(Error::new(
                format!("the pack \"{}\" is over 20 MB", self.name),
                "leave out the files that hold no tables",
            ));
        }
        self.files.iter().map(|file| markdown::read(&file.name, &file.text)).collect()
    }
}

/// The tables and settings of some packs, each laid over those before it.
#[derive(Debug, Default)]
pub struct Tables {
    by_name: BTreeMap<String, Table>,
    /// Those that a later pack replaced, oldest first.
    replaced: Vec<Table>,
    pub settings: BTreeMap<String, String>,
    pub warnings: Vec<String>,
}

impl Tables {
    /// `also_used` tells of a table that the procedure would look for, though the first pack lacks it.
    pub fn read(packs: &[Pack], procedure: &str, also_used: impl Fn(&str) -> bool) -> Result<Self> {
        let mut tables = Self::default();
        let mut added = Vec::new();
        for (index, pack) in packs.iter().enumerate() {
            let mut seen = BTreeMap::new();
            for page in pack.pages()? {
                if let Some(other) = page.front.procedure.filter(|other| plain(other) != plain(procedure)) {
                    let cause = format!("the pack \"{}\" is for a {other}", pack.name);
                    return Err(Error::new(cause, format!("its front matter should say `procedure: {procedure}`")));
                }
                if let Some(base) = page
                    .front
                    .extends
                    .filter(|base| !packs[..index].iter().any(|pack| plain(&pack.name) == plain(base)))
                {
                    let cause = format!("the pack \"{}\" extends \"{base}\", which is not there", pack.name);
                    return Err(Error::new(cause, "give that pack first"));
                }
                tables.settings.extend(page.front.settings);
                for table in page.tables {
                    let name = plain(&table.name);
                    if let Some((file, line)) = seen.insert(name.clone(), (table.file.clone(), table.line)) {
                        let cause = format!("{file}, line {line} has a table of the same name");
                        return Err(table.error(table.line, cause, "give each table a heading of its own"));
                    }
                    tables.warnings.extend(table.doubts());
                    match tables.by_name.insert(name.clone(), table) {
                        Some(older) => tables.replaced.push(older),
                        None if index > 0 && !also_used(&name) => added.push(name),
                        None => {}
                    }
                }
            }
        }
        tables.check_calls(added)?;
        Ok(tables)
    }

    /// Every call must find its table, and a table that was added should be called from somewhere.
    fn check_calls(&mut self, mut added: Vec<String>) -> Result<()> {
        for table in self.by_name.values() {
            for (line, call) in table.cells().flat_map(|(line, cell)| calls(cell).map(move |call| (line, call))) {
                let name = plain(call);
                if !self.by_name.contains_key(&name) {
                    return Err(table.error(line, format!("there is no table \"{call}\""), "add it, or mend the name"));
                }
                added.retain(|other| *other != name);
            }
            for effect in table.rows.iter().flat_map(|row| &row.effects) {
                added.retain(|other| !matches!(effect, Effect::Hazard(Some(name)) if plain(name) == *other));
            }
        }
        let idle = added.iter().map(|name| &self.by_name[name]).map(|Table { file, line, name, .. }| {
            format!("{file}, line {line}: nothing rolls on \"{name}\"; to replace a table, use its heading")
        });
        self.warnings.extend(idle);
        Ok(())
    }

    pub fn find(&self, name: &str) -> Option<&Table> {
        self.by_name.get(&plain(name))
    }

    /// The rows of the table of that name, and then of those that it replaced.
    pub fn rows_of(&self, name: &str) -> impl Iterator<Item = (&Table, &Row)> + use<'_> {
        let name = plain(name);
        let newest = self.by_name.get(&name).into_iter();
        let layers = newest.chain(self.replaced.iter().rev().filter(move |table| plain(&table.name) == name));
        layers.flat_map(|table| table.rows.iter().map(move |row| (table, row)))
    }

    /// The first of those that starts with `text`.
    pub fn look_up(&self, name: &str, text: &str) -> Option<(&Table, &Row)> {
        self.rows_of(name).find(|(_, row)| row.text().eq_ignore_ascii_case(text))
    }

    pub fn all(&self) -> impl Iterator<Item = &Table> {
        self.by_name.values()
    }

    pub fn get(&self, name: &str) -> Result<&Table> {
        self.find(name)
            .ok_or_else(|| Error::new(format!("no pack has a table \"{name}\""), "add a table under that heading"))
    }
}
