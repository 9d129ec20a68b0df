//! A folder of notes for Obsidian:
//! one for the dungeon, one for each level, and one for each place in the key.

use std::collections::{BTreeMap, BTreeSet};

use super::markdown::{self, bullet, list, prose};
use super::{file_name, title_as_file_name};
use crate::dungeon::{Index, Level, PlaceId};
use crate::error::Result;
use crate::render::{self, Style, Use};
use crate::view::{CrawlKey, Entry, Key, Line};

/// Each note's path and text.
pub type VaultFiles = Vec<(String, String)>;

/// Links are Markdown's and relative, so that they hold wherever the folder is put, beside any
/// other dungeon.
struct Vault<'a> {
    index: &'a Index<'a>,
    /// Of each place's note, by its id.
    paths: BTreeMap<&'a PlaceId, String>,
    taken: BTreeSet<String>,
    notes: VaultFiles,
}

/// Obsidian has more markup than Markdown.
fn escaped(text: &str) -> String {
    markdown::escaped(text).replace('%', "\\%").replace("==", "=\\=").replace('^', "\\^")
}

fn link(text: &str, from: &str, to: &str) -> String {
    let folder = from.rsplit_once('/').map(|(folder, _)| format!("{folder}/"));
    let path = folder.map_or(to.into(), |folder| {
        to.strip_prefix(&folder).map_or(format!("../{to}"), String::from)
    });
    format!("[{}]({})", escaped(text), path.replace(' ', "%20"))
}

impl<'a> Vault<'a> {
    fn new(index: &'a Index<'a>) -> Self {
        Self {
            index,
            paths: BTreeMap::new(),
            taken: BTreeSet::from(["maps".into()]),
            notes: Vec::new(),
        }
    }

    /// A name that no other has, even where capitals are not told apart.
    fn claim(&mut self, folder: &str, title: &str) -> String {
        let name = format!("{folder}{}", title_as_file_name(title));
        let numbered = (2..).map(|number| format!("{name} {number}"));
        [name.clone()]
            .into_iter()
            .chain(numbered)
            .find(|name| self.taken.insert(name.to_lowercase()))
            .unwrap_or_default()
    }

    fn line(&self, line: &Line, from: &str) -> String {
        markdown::linked_line(line, escaped, |text, id| {
            self.paths.get(&PlaceId::from(id)).map(|to| link(text, from, to))
        })
    }

    /// JSON's strings are YAML's too.
    fn add(
        &mut self,
        path: &str,
        kind: &str,
        fields: &[(&str, &str)],
        blocks: impl IntoIterator<Item = String>,
    ) {
        let fields =
            [("dungeon", self.index.model.name.as_str())].into_iter().chain(fields.iter().copied());
        let field = |(name, text): (&str, &str)| {
            format!("{name}: {}\n", serde_json::Value::from(text.replace(char::is_control, " ")))
        };
        let front: String = fields.filter(|(_, text)| !text.is_empty()).map(field).collect();
        let blocks: Vec<String> = blocks.into_iter().filter(|block| !block.is_empty()).collect();
        self.notes.push((
            path.into(),
            format!("---\n{front}tags: [undercroft/{kind}]\n---\n\n{}\n", blocks.join("\n\n")),
        ));
    }

    fn name_entries(&mut self, folder: &str, entries: &[Entry<'a>]) {
        for entry in entries {
            let place = self.index.place(entry.id);
            let number = if place.level.is_some() { place.handle() } else { entry.key.into() };
            let path = self.claim(folder, &format!("{number} {}", entry.name)) + ".md";
            self.paths.insert(entry.id, path);
        }
    }

    /// Adds a note for each, and gives the list of them for the note at `parent`.
    fn add_entries(&mut self, entries: &[Entry], (title, parent): (&str, &str)) -> Option<String> {
        for entry in entries {
            let path = self.paths[entry.id].clone();
            let place = self.index.place(entry.id);
            let creatures: Vec<String> = place.at_large().map(|band| band.name).collect();
            let fields = [
                ("level", place.level.as_deref().unwrap_or_default()),
                ("key", entry.key),
                ("name", &entry.name),
                ("district", entry.district),
                ("size", &entry.size),
                ("creatures", &creatures.join(", ")),
            ];
            let notes: Vec<String> = entry
                .notes
                .iter()
                .map(|note| {
                    bullet(&format!("**{}:** {}", note.kind.label(), self.line(&note.text, &path)))
                })
                .collect();
            let seen = textwrap::indent(&self.line(&entry.glance, &path), "> ");
            self.add(
                &path,
                "place",
                &fields,
                [seen, notes.join("\n"), format!("In {}.", link(title, &path, parent))],
            );
        }
        list(
            "## Key",
            entries.iter().map(|entry| link(&entry.title(), parent, &self.paths[entry.id])),
        )
    }
}

pub fn map_name(level: &Level) -> String {
    format!("Maps/level-{}.svg", file_name(&level.id))
}

/// All but the levels' maps, which go by [`map_name`].
pub fn write(key: &Key, only: Option<&str>, style: Style) -> Result<VaultFiles> {
    let model = key.index.model;
    let levels = key.levels(only)?;
    let mut vault = Vault::new(&key.index);
    let bestiary = vault.claim("", "Bestiary") + ".md";
    let mut pages = Vec::new();
    for level in &levels {
        let folder = vault.claim("", &format!("Level {}", level.id)) + "/";
        pages.push(vault.claim(&folder, folder.trim_end_matches('/')) + ".md");
        vault.name_entries(&folder, &level.entries);
    }
    let home = vault.claim("", &model.name) + ".md";
    for (level, path) in levels.iter().zip(&pages) {
        let mut blocks = vec![
            format!("# {}", escaped(&level.title)),
            prose(&level.level.description, escaped),
            format!("!{}", link("Map", path, &map_name(level.level))),
        ];
        blocks.extend(markdown::sections(&level.opening, "##", |line| vault.line(line, path)));
        blocks.extend(list(
            "## Ways up and down",
            level.ways.iter().map(|way| vault.line(way, path)),
        ));
        blocks.extend(vault.add_entries(&level.entries, (&level.title, path)));
        blocks.extend(markdown::wanderers_and_totals(level, "##", escaped));
        blocks.push(format!("In {}.", link(&model.name, path, &home)));
        vault.add(
            path,
            "level",
            &[
                ("level", level.id),
                ("name", &level.level.name),
                ("depth", &level.level.depth.to_string()),
            ],
            blocks,
        );
    }
    let mut blocks = vec![escaped(&key.colophon()), escaped(&model.history)];
    blocks.extend(list(
        "## Levels",
        levels.iter().zip(&pages).map(|(level, path)| link(&level.title, &home, path)),
    ));
    blocks.extend([
        link("Bestiary", &home, &bestiary),
        format!("!{}", link("Cross-section", &home, "Maps/section.svg")),
    ]);
    blocks.extend(markdown::sections(&key.opening(), "##", |line| vault.line(line, &home)));
    blocks.extend(list("## Ways in", key.entrances().iter().map(|way| vault.line(way, &home))));
    blocks.extend(markdown::numbered(
        "## Rumours",
        key.rumours().iter().map(|it| vault.line(it, &home)),
    ));
    vault.add(&home, "dungeon", &[], blocks);
    let beasts = markdown::bestiary(key, &levels, escaped);
    vault.add(&bestiary, "bestiary", &[], beasts);
    vault.notes.push((
        "Maps/section.svg".into(),
        render::cross_section(&key.index, Use::Alone, style).svg(Use::Alone),
    ));
    Ok(vault.notes)
}

pub fn write_crawl(key: &CrawlKey, style: Style) -> VaultFiles {
    let model = key.index.model;
    let entries = key.entries();
    let mut vault = Vault::new(&key.index);
    // Each visit has its own places, so that a later export leaves those of the last alone.
    let folder = vault.claim("", &format!("Visit {}", model.visit.number)) + "/";
    let home = vault.claim(&folder, &model.name) + ".md";
    let map = format!("{folder}map.svg");
    vault.name_entries(&folder, &entries);
    let mut blocks = vec![
        escaped(&key.colophon()),
        escaped(&model.history),
        escaped(&key.standing()),
        format!("!{}", link("Map", &home, &map)),
    ];
    blocks.extend(vault.add_entries(&entries, (&model.name, &home)));
    blocks.extend(list(
        "## What has happened",
        key.story().iter().map(|line| vault.line(line, &home)),
    ));
    vault.add(&home, "dungeon", &[], blocks);
    vault.notes.push((map, render::crawl_graph(&key.diagram(), Use::Alone, style).svg(Use::Alone)));
    vault.notes
}
