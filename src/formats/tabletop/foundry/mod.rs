//! A module for Foundry VTT. Its documents have the shapes of version 12, and its script hands them
//! to Foundry's own migration.

mod scene;

use std::collections::BTreeMap;

use maud::{Markup, html};
use serde_json::value::{RawValue, to_raw_value};
use serde_json::{Value, json};

use super::Tabletop;
use super::teleports::teleports;
use crate::dice::Stream;
use crate::dungeon::{Index, Level, PlaceId};
use crate::error::Result;
use crate::formats::file_name;
use crate::formats::html::lines;
use crate::formats::rolltable::{self, inert};
use crate::generate::WanderingList;
use crate::render::escaped;
use crate::view::{CrawlKey, Entry, Key, LevelKey, Line, Section, Span};

pub const SCRIPT: &str = include_str!("../../../../assets/foundry/install.js");

/// That whose shapes the documents have. An older Foundry refuses them.
const CORE_VERSION: &str = "12.331";

pub struct Module<'a> {
    /// Also the name of its folder.
    pub id: String,
    pub index: &'a Index<'a>,
    pub table: Tabletop,
    /// The one level that it holds, if it is not the whole dungeon.
    pub only: Option<&'a str>,
}

/// As text, which takes a tenth of the memory that its tree does.
type Document = Box<RawValue>;

fn finished(document: &Value) -> Document {
    to_raw_value(document).unwrap_or_default()
}

pub fn picture_name(level: &Level) -> String {
    format!("maps/level-{}.png", file_name(&level.id))
}

/// A name may not be blank.
fn name(text: &str) -> String {
    Some(text.replace(char::is_control, " ").trim().to_owned())
        .filter(|text| !text.is_empty())
        .unwrap_or("Untitled".into())
}

fn runs(totals: &[i64]) -> impl Iterator<Item = (i64, i64)> {
    totals.chunk_by(|a, b| a + 1 == *b).map(|run| (run[0], run[run.len() - 1]))
}

impl Module<'_> {
    pub fn manifest(&self) -> Value {
        let model = self.index.model;
        json!({
            "id": self.id,
            "title": escaped(&name(&model.name)),
            "version": format!("1.0.{}", model.actions),
            "description": "<p>A dungeon made with Undercroft. Switch it on, and it offers to \
                install itself in the world.</p>",
            "compatibility": { "minimum": CORE_VERSION, "verified": "13" },
            "esmodules": ["install.js"],
        })
    }

    pub fn picture(&self, level: &Level) -> Result<Vec<u8>> {
        self.table.picture(self.index, level, level.bounds().grown(100))
    }

    /// The same thing always has the same id, so that a later export adds only what is new.
    fn id_of(&self, kind: &str, thing: &str) -> String {
        const LETTERS: &[u8] = b"0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";
        let mut stream =
            Stream::new(&self.index.model.seed, &format!("foundry/{}/{kind}/{thing}", self.id));
        (0..16).map(|_| char::from(stream.pick(LETTERS))).collect()
    }

    /// Gives a document its id, its folder and its stamp.
    fn filed(&self, kind: &str, thing: &str, order: usize, mut document: Value) -> Document {
        document["_id"] = self.id_of(kind, thing).into();
        document["sort"] = (order * 100).into();
        document["folder"] = self.id_of("Folder", kind).into();
        document["ownership"] = json!({ "default": 0 });
        document["flags"] = json!({});
        document["_stats"] = json!({ "coreVersion": CORE_VERSION });
        finished(&document)
    }

    fn all(&self, journals: Vec<Document>, tables: Vec<Document>, scenes: Vec<Document>) -> String {
        let kinds = [("JournalEntry", journals), ("RollTable", tables), ("Scene", scenes)];
        let folders =
            kinds.iter().filter(|(_, documents)| !documents.is_empty()).map(|(kind, _)| {
                let id = self.id_of("Folder", kind);
                let name = name(&self.index.model.name);
                finished(&json!({
                    "_id": id,
                    "name": name,
                    "type": kind,
                    "sorting": "m",
                    "_stats": { "coreVersion": CORE_VERSION }
                }))
            });
        let folders = ("Folder", folders.collect());
        serde_json::to_string(&kinds.into_iter().chain([folders]).collect::<BTreeMap<_, _>>())
            .unwrap_or_default()
    }

    pub fn documents(&self, key: &Key) -> Result<String> {
        let model = self.index.model;
        let levels = key.levels(self.only)?;
        let teleports = teleports(self.index);
        let background = html! {
            p { (inert(&model.history)) }
            (self.sections(&key.opening()))
            h2 { "Ways in" }
            ul { @for entrance in key.entrances() { li { (self.line(&entrance)) } } }
            h2 { "Rumours" }
            ol { @for rumour in key.rumours() { li { (self.line(&rumour)) } } }
        };
        let bestiary = html! {
            @for (name, stats) in key.bestiary(&levels) {
                p { strong { (inert(&name)) } " " (inert(&stats)) }
            }
        };
        let pages = vec![
            ("background".into(), "Background".into(), background),
            ("bestiary".into(), "Bestiary".into(), bestiary),
        ];
        let mut journals = vec![self.journal("", &model.name, 0, pages)];
        let mut tables = Vec::new();
        for level in &levels {
            let pages = [(format!("level/{}", level.id), "The level".into(), self.overview(level))]
                .into_iter()
                .chain(level.entries.iter().map(|entry| self.page(entry)));
            journals.push(self.journal(level.id, &level.title, journals.len(), pages.collect()));
            for (thing, table) in self.wanderers(level) {
                tables.push(self.filed("RollTable", &thing, tables.len(), table));
            }
        }
        let scenes = crate::threads::each(levels.iter().enumerate().collect(), |(order, level)| {
            self.scene(order, level, &teleports)
        });
        Ok(self.all(journals, tables, scenes))
    }

    /// A crawl has no floor plan, and so no scene.
    /// Gives a warning for each table that Foundry cannot have.
    pub fn crawl_documents(&self, key: &CrawlKey) -> (String, Vec<String>) {
        let journal = self.journal(
            "",
            &self.index.model.name,
            0,
            key.entries().iter().map(|entry| self.page(entry)).collect(),
        );
        let mut tables = Vec::new();
        let mut warnings = Vec::new();
        for (table, pile) in key
            .rules
            .iter()
            .flat_map(|rules| rules.tables.in_force().map(|table| (table, &rules.tables)))
        {
            match rolltable::document(table, pile, 0) {
                Ok(document) => {
                    tables.push(self.filed("RollTable", &table.name, tables.len(), document))
                }
                Err(error) => warnings.push(format!("a table is left out: {error}")),
            }
        }
        (self.all(vec![journal], tables, Vec::new()), warnings)
    }

    fn journal(
        &self,
        level: &str,
        title: &str,
        order: usize,
        pages: Vec<(String, String, Markup)>,
    ) -> Document {
        let pages = pages.into_iter().enumerate().map(|(order, (thing, title, content))| {
            json!({
                "_id": self.id_of("Page", &thing),
                "name": name(&title),
                "type": "text",
                "sort": order * 100,
                "title": { "show": true, "level": 1 },
                "text": { "format": 1, "content": content.into_string() },
                "ownership": { "default": -1 },
            })
        });
        self.filed(
            "JournalEntry",
            level,
            order,
            json!({ "name": name(title), "pages": pages.collect::<Value>() }),
        )
    }

    fn page(&self, entry: &Entry) -> (String, String, Markup) {
        let content = html! {
            @if !entry.size.is_empty() { p { em { (entry.size) } } }
            @if !entry.glance.0.is_empty() { blockquote { p { (self.line(&entry.glance)) } } }
            @for note in &entry.notes {
                p { strong { (note.kind.label()) ". " } (self.line(&note.text)) }
            }
        };
        (format!("place/{}", entry.id), entry.title(), content)
    }

    fn overview(&self, level: &LevelKey) -> Markup {
        html! {
            p { (lines(&inert(&level.level.description))) }
            (self.sections(&level.opening))
            h2 { "Ways up and down" }
            ul { @for way in &level.ways { li { (self.line(way)) } } }
            h2 { "Wandering creatures" }
            p {
                (level.wandering_rule()) " @UUID[RollTable." (
                    self.id_of("RollTable", level.id)
                ) "]{Roll it}"
            }
            h2 { "Totals" }
            @for (label, figures) in level.totals.rows() { p { strong { (label) ". " } (figures) } }
        }
    }

    fn sections(&self, sections: &[Section]) -> Markup {
        html! {
            @for section in sections {
                h2 { (section.heading) }
                @for line in &section.lines { p { (self.line(line)) } }
            }
        }
    }

    fn line(&self, line: &Line) -> Markup {
        let level_of = |id: &PlaceId| self.index.place(id).level.as_deref().unwrap_or_default();
        html! {
            @for span in &line.0 {
                @match span {
                    Span::Lead(text) => em { (inert(text)) },
                    Span::Strong(text) => strong { (inert(text)) },
                    Span::Link(text, id) if self.only.is_none_or(|only| only == level_of(id)) => {
                        "@UUID[JournalEntry." (
                            self.id_of("JournalEntry", level_of(id))
                        ) ".JournalEntryPage." (
                            self.id_of("Page", &format!("place/{id}"))
                        ) "]{" (inert(text).replace(['{', '}'], "")) "}"
                    },
                    Span::Plain(text) | Span::Aside(text) | Span::Link(text, _) => (
                        lines(&inert(text))
                    ),
                }
            }
        }
    }

    /// A level's table, whose results are its lists; and those lists.
    fn wanderers(&self, level: &LevelKey) -> Vec<(String, Value)> {
        let table =
            |title: String, formula: &str, description: String, results: Vec<(&[i64], Value)>| {
                let lowest = results.iter().flat_map(|(rolls, _)| *rolls).copied().min();
                let results = results.into_iter().flat_map(|(rolls, result)| {
                    runs(rolls).map(move |(low, high)| {
                        let mut result = result.clone();
                        result["range"] = json!(rolltable::range(low, high, Some(low) == lowest));
                        result["weight"] = (high - low + 1).into();
                        result["drawn"] = false.into();
                        result
                    })
                });
                json!({
                    "name": name(&title),
                    "formula": formula,
                    "description": description,
                    "replacement": true,
                    "displayRoll": false,
                    "results": results.collect::<Value>()
                })
            };
        let thing = |list: &WanderingList| format!("{}/list {}", level.id, list.list);
        let lists = level.wanderers.iter().map(|list| {
            let results = list.creatures.iter().map(|band| {
                (
                    &band.totals[..],
                    json!({
                        "type": "text",
                        "text": rolltable::with_its_number_rolled(&band.number, &band.described())
                    }),
                )
            });
            let rules = escaped(&list.numbers.iter().cloned().collect::<Vec<_>>().join(" "));
            let (thing, title) = match list.is_own() {
                true => (level.id.to_string(), format!("Level {}: wandering creatures", level.id)),
                false => (thing(list), format!("Level {}, list {}", level.id, list.list)),
            };
            (thing, table(title, &rolltable::formula(&list.die), rules, results.collect()))
        });
        if level.wanderers.iter().all(WanderingList::is_own) {
            return lists.collect();
        }
        let picks = level.wanderers.iter().map(|list| {
            let id = self.id_of("RollTable", &thing(list));
            (
                &list.picks[..],
                json!({
                    "type": "document",
                    "text": format!("List {}", list.list),
                    "documentCollection": "RollTable",
                    "documentId": id
                }),
            )
        });
        let die = level.wanderers.first().map_or("1d6", |list| &list.picked_by);
        let own = table(
            format!("Level {}: wandering creatures", level.id),
            &rolltable::formula(die),
            level.wandering_rule(),
            picks.collect(),
        );
        [(level.id.to_string(), own)].into_iter().chain(lists).collect()
    }
}
