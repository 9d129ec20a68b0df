//! An order for an export, and the files that it comes to.
//! The command line and the app both send one.

mod destinations;
mod files;
mod order;
#[cfg(feature = "app")]
mod zip;

use files::ready;
pub use files::{File, Files};
pub use order::{Format, Order, Reader};
#[cfg(feature = "app")]
pub use zip::{not_packed, zip};

use crate::dungeon::{Level, Model};
use crate::error::{Error, ErrorKind, Result};
use crate::formats::diagrams::{canvas, drawio, excalidraw, mermaid, tldraw};
use crate::formats::{self, csv, file_name, html, json, markdown, png};
use crate::play::crawl::CrawlRules;
use crate::render::{self, Picture, Style, Use};
use crate::view::{CrawlKey, Diagram, Key, PartyMap, Recap, as_players_know};

impl Format {
    /// Whether a dungeon, as it stands, has anything of this format for a reader.
    #[cfg(feature = "app")]
    pub fn suits(self, model: &Model, reader: Reader) -> bool {
        let is_for_referee = reader == Reader::Referee;
        match self {
            Self::Uvtt | Self::BattleMap => model.places.iter().any(|place| place.level.is_some()),
            Self::Foundry => is_for_referee,
            Self::Changes => is_for_referee && model.expedition.affairs.day > 0,
            _ if model.is_a_crawl() => true,
            Self::Recap => model.expedition.number > 0,
            Self::Svg | Self::Png => is_for_referee || !model.sketches.is_empty(),
            Self::Html | Self::Pdf | Self::Csv | Self::Markdown | Self::Json => true,
            Self::Obsidian
            | Self::Mermaid
            | Self::Drawio
            | Self::Excalidraw
            | Self::Tldraw
            | Self::Canvas => is_for_referee,
        }
    }
}

impl Order {
    /// Hands the files to `deliver`, while what they are made from is still there.
    pub fn fill<T>(&self, mut model: Model, deliver: impl FnOnce(Files) -> Result<T>) -> Result<T> {
        // A tabletop's picture and a battle map are for the players' eyes in any case.
        let for_players = self.reader == Reader::Players
            && !matches!(self.format, Format::Uvtt | Format::BattleMap);
        self.check(&model, for_players)?;
        if self.format == Format::Recap && !model.is_a_crawl() {
            return deliver(self.one(markdown::write_recap(&Recap::of_expedition(
                &model,
                &crate::generate::Rules::of(&model)?.tables,
                self.visit,
                for_players,
            )?)));
        }
        if let Some(visit) = self.visit {
            model = model.on_visit(visit)?;
        }
        match (model.is_a_crawl(), for_players) {
            (true, _) => deliver(self.crawl(&model)?),
            (_, true) => deliver(self.party_map(&PartyMap::of(&model))?),
            _ if self.format == Format::Pdf => {
                let book = self.printing().underworld(&Key::new(&model)?, self.level.as_deref())?;
                // To make room for joining the pages, which takes as much memory again as they do.
                drop(model);
                crate::heap::give_back_what_is_free();
                deliver(self.book(book)?)
            }
            _ => deliver(self.underworld(&Key::new(&model)?)?),
        }
    }

    fn check(&self, model: &Model, for_players: bool) -> Result<()> {
        let needless = |option, cause| Err(Error::of(ErrorKind::NeedlessOption(option), cause));
        let is_a_crawl = model.is_a_crawl();
        let holds_the_key = [Format::Foundry, Format::Changes].contains(&self.format)
            || self.format == Format::Obsidian && !is_a_crawl;
        let is_a_levels_map = self.format.is_a_picture() && !is_a_crawl && !for_players;
        match self.format {
            format if self.width.is_some() && format != Format::Png => {
                needless("width", "only a png has a width")
            }
            format if self.room.is_some() && format != Format::BattleMap => {
                needless("room", "only a battle map is of one room")
            }
            Format::Uvtt | Format::BattleMap if is_a_crawl => {
                Err(Error::of(ErrorKind::NoFloorPlan, "a crawl has no floor plan"))
            }
            _ if for_players && holds_the_key => {
                needless("for players", "that holds the referee's key")
            }
            _ if for_players && self.level.is_some() => {
                needless("level", "the players' map is not in levels")
            }
            Format::Changes if model.expedition.affairs.day == 0 => {
                Err(Error::new("no days have passed in it yet", "let some pass first"))
            }
            Format::Json if self.level.is_some() => {
                needless("level", "the JSON always holds the whole dungeon")
            }
            _ if self.overlay.is_some() && !is_a_levels_map => {
                needless("overlay", "an overlay goes on the referee's svg or png of a level")
            }
            _ => Ok(()),
        }
    }

    fn one<'a>(&self, bytes: impl Into<Vec<u8>>) -> Files<'a> {
        Files {
            files: vec![ready(format!("map.{}", self.format.ending()), bytes)],
            #[cfg(feature = "cli")]
            chief: Some(0),
            ..Files::default()
        }
    }

    fn file<'a>(&self, stem: &str, make: impl FnOnce() -> Result<Vec<u8>> + Send + 'a) -> File<'a> {
        (format!("{stem}.{}", self.format.ending()), Box::new(make))
    }

    fn crawl<'a>(&self, model: &Model) -> Result<Files<'a>> {
        if self.level.is_some() {
            model.levels_called(self.level.as_deref())?;
        }
        let rules = CrawlRules::of(model)?;
        let known = (self.reader == Reader::Players).then(|| as_players_know(model, &rules));
        let key = known
            .as_ref()
            .map_or_else(|| CrawlKey::new(model, Some(&rules)), |known| CrawlKey::new(known, None));
        Ok(match self.format {
            Format::Json => self.one(json::write(key.index.model)),
            Format::Html => self.one(html::write_crawl(&key, self.style.into())),
            Format::Markdown => self.one(markdown::write_crawl(&key)),
            Format::Csv => self.one(csv::write(
                &key.entries().iter().map(|entry| ("", entry)).collect::<Vec<_>>(),
                &[],
            )),
            Format::Pdf => self.book(self.printing().crawl(&key)?)?,
            Format::Obsidian => {
                destinations::notes(formats::obsidian::write_crawl(&key, self.style.into()))
            }
            Format::Foundry => self.crawl_module(&key),
            Format::Recap => self.one(markdown::write_recap(&Recap::of_crawl(&key))),
            Format::Svg | Format::Png => self.one(self.picture(&render::crawl_graph(
                &key.diagram(),
                Use::Alone,
                self.style.into(),
            ))?),
            _ => Files {
                warnings: self.doubt(|| key.diagram()).into_iter().collect(),
                ..self.one(self.diagram(&key.diagram()))
            },
        })
    }

    fn underworld<'a>(&'a self, key: &'a Key<'a>) -> Result<Files<'a>> {
        let model = key.index.model;
        let level = self.level.as_deref();
        let is_a_picture = self.format.is_a_picture();
        match self.format {
            Format::Html => return Ok(self.one(html::write(key, level, self.style.into())?)),
            Format::Markdown => return Ok(self.one(markdown::write(key, level)?)),
            Format::Json => return Ok(self.one(json::write(model))),
            Format::Changes => return Ok(self.one(html::write_changes(key, level)?)),
            Format::Csv => {
                let levels = key.levels(level)?;
                let entries = levels
                    .iter()
                    .flat_map(|level| level.entries.iter().map(|entry| (level.id.as_str(), entry)));
                let of_the_whole = if level.is_none() { key.background() } else { Vec::new() };
                let of_levels = levels
                    .iter()
                    .flat_map(|level| level.opening.iter().map(|it| (level.id.as_str(), it)));
                let openings: Vec<_> =
                    of_the_whole.iter().map(|it| ("", it)).chain(of_levels).collect();
                return Ok(self.one(csv::write(&entries.collect::<Vec<_>>(), &openings)));
            }
            Format::BattleMap => return self.battle_map(key),
            Format::Uvtt => return self.uvtt(key),
            Format::Foundry => return self.module(key),
            Format::Obsidian => return self.vault(key),
            _ => {}
        }
        let levels = if is_a_picture && level == Some("section") {
            Vec::new()
        } else {
            model.levels_called(level)?
        };
        let warnings =
            levels.iter().filter_map(|level| self.doubt(|| key.diagram(level))).collect();
        let of_level = |level: &&'a Level| {
            let level = *level;
            self.file(&format!("level-{}", file_name(&level.id)), move || match is_a_picture {
                true => self.picture(&self.level_map(key, level)),
                false => Ok(self.diagram(&key.diagram(level))),
            })
        };
        let section = (is_a_picture && (level.is_none() || levels.is_empty())).then(|| {
            self.file("section", || {
                self.picture(&render::cross_section(&key.index, Use::Alone, self.style.into()))
            })
        });
        let files = levels.iter().map(of_level).chain(section).collect();
        Ok(Files {
            files,
            #[cfg(feature = "cli")]
            chief: (levels.len() <= 1).then_some(0),
            #[cfg(feature = "cli")]
            is_a_set: level.is_none(),
            warnings,
        })
    }

    fn party_map<'a>(&'a self, map: &'a PartyMap) -> Result<Files<'a>> {
        Ok(match self.format {
            Format::Html => self.one(html::write_party_map(map, self.style.into())),
            Format::Markdown => self.one(markdown::write_party_map(map)),
            Format::Json => self.one(formats::pretty(map)),
            Format::Csv => self.one(csv::write_party_map(map)),
            Format::Pdf => {
                let mut book = self.book(self.printing().handout(map)?)?;
                book.warnings.extend(map.sheets.is_empty().then(|| {
                    "the party has mapped nothing yet, so it is only squared paper".into()
                }));
                book
            }
            Format::Svg | Format::Png if map.sheets.is_empty() => {
                return Err(Error::new(
                    "the party has mapped nothing yet",
                    "play first, or record a game",
                ));
            }
            Format::Svg | Format::Png => {
                let files = map.sheets.iter().map(|sheet| {
                    self.file(&format!("sheet-{}", sheet.number), move || {
                        self.picture(&render::party_sheet(map.name, sheet, self.style.into()))
                    })
                });
                Files {
                    files: files.collect(),
                    #[cfg(feature = "cli")]
                    chief: map.in_hand(),
                    #[cfg(feature = "cli")]
                    is_a_set: true,
                    warnings: Vec::new(),
                }
            }
            _ => {
                return Err(Error::of(
                    ErrorKind::NotAGraph,
                    "the party's map of an Underworld is a drawing, and not a graph",
                ));
            }
        })
    }

    fn level_map(&self, key: &Key, level: &Level) -> Picture {
        let purpose = if self.format == Format::Png { Use::Pixels } else { Use::Alone };
        let style = Style::from(self.style);
        let mut map = render::level_map(&key.index, level, purpose, style);
        let tints = self.overlay.map(|overlay| render::heat(&key.index, level, overlay));
        map.body.extend(tints.map(|tints| style.recolour(tints)));
        map
    }

    fn picture(&self, picture: &Picture) -> Result<Vec<u8>> {
        if self.format == Format::Png {
            png::write(picture, self.width)
        } else {
            Ok(picture.svg(Use::Alone).into())
        }
    }

    fn doubt(&self, diagram: impl FnOnce() -> Diagram) -> Option<String> {
        (self.format == Format::Mermaid)
            .then(diagram)
            .and_then(|diagram| mermaid::doubt(&diagram, &mermaid::write(&diagram)))
    }

    fn diagram(&self, diagram: &Diagram) -> Vec<u8> {
        match self.format {
            Format::Drawio => drawio::write(diagram),
            Format::Excalidraw => excalidraw::write(diagram),
            Format::Tldraw => tldraw::write(diagram),
            Format::Canvas => canvas::write(diagram),
            _ => mermaid::write(diagram),
        }
        .into()
    }
}
