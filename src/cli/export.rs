//! `undercroft export`

use std::path::{Path, PathBuf};

use clap::{Args, ValueEnum, value_parser};

use super::output::{file_name, names_a_folder, write_each, write_one};
use super::{progress, warn};
use crate::crawl::Rules;
use crate::draw::{self, Heat, Picture, Style, Use};
use crate::dungeon::{Level, Model};
use crate::error::{Error, Result};
use crate::formats::diagrams::{canvas, drawio, excalidraw, mermaid, tldraw};
use crate::formats::{html, json, markdown, png};
use crate::store;
use crate::view::{CrawlKey, Diagram, Key, PartyMap, PartySheet, Recap, as_players_know};

/// Write a dungeon's maps, its key, or all of its data
#[derive(Args)]
pub struct Export {
    /// A dungeon file
    file: PathBuf,
    /// What to write
    #[arg(long, value_name = "F", ignore_case = true)]
    format: Format,
    /// Only this level; for svg and png, "section" is the cross-section
    #[arg(long, value_name = "ID")]
    level: Option<String>,
    /// Tint each level's map
    #[arg(long, value_name = "WHAT", ignore_case = true)]
    overlay: Option<Overlay>,
    /// An earlier visit to a depth-crawl; or, for a recap, an earlier expedition
    #[arg(long, visible_alias = "expedition", value_name = "N")]
    visit: Option<u32>,
    /// Who is to read it
    #[arg(long = "for", value_name = "WHOM", default_value = "referee", ignore_case = true)]
    reader: Reader,
    /// How the maps are drawn
    #[arg(long, value_name = "STYLE", default_value = "ink", ignore_case = true)]
    style: Look,
    /// The width of a png, in pixels [default: 40 to the square]
    #[arg(long, value_name = "PIXELS", value_parser = value_parser!(u32).range(100..=30_000))]
    width: Option<u32>,
    /// The file to write, or a folder for one to each level [default: standard output]
    #[arg(short, long, value_name = "PATH")]
    output: Option<PathBuf>,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Format {
    /// Maps and key as one page
    Html,
    /// A picture of each level, and the cross-section; or a crawl's graph
    Svg,
    /// The same, in pixels
    Png,
    /// The key
    #[value(alias = "md")]
    Markdown,
    /// Everything, for `import` or another program
    Json,
    /// The route, meetings and treasure of an expedition or a visit, as Markdown
    Recap,
    /// The graph, as a Mermaid flowchart
    Mermaid,
    /// The graph, for draw.io
    Drawio,
    /// The graph, for Excalidraw
    Excalidraw,
    /// The graph, for tldraw
    Tldraw,
    /// The graph, as an Obsidian canvas
    Canvas,
}

impl Format {
    /// Of a format that has a file for each level.
    fn ending(self) -> Option<&'static str> {
        Some(match self {
            Self::Html | Self::Markdown | Self::Json | Self::Recap => return None,
            Self::Svg => "svg",
            Self::Png => "png",
            Self::Mermaid => "mmd",
            Self::Drawio => "drawio",
            Self::Excalidraw => "excalidraw",
            Self::Tldraw => "tldr",
            Self::Canvas => "canvas",
        })
    }

    fn is_a_picture(self) -> bool {
        matches!(self, Self::Svg | Self::Png)
    }
}

#[derive(Clone, Copy, ValueEnum)]
enum Look {
    Ink,
    Blueprint,
    #[value(alias = "graph")]
    GraphPaper,
}

#[derive(Clone, Copy, ValueEnum)]
enum Overlay {
    /// Where the party has been
    Traffic,
    /// Where parties are likely to go
    Forecast,
}

impl From<Look> for Style {
    fn from(look: Look) -> Self {
        match look {
            Look::Ink => Self::Ink,
            Look::Blueprint => Self::Blueprint,
            Look::GraphPaper => Self::GraphPaper,
        }
    }
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Reader {
    Referee,
    /// Only what the party has seen
    Players,
}

impl Export {
    pub fn run(self) -> Result<()> {
        let mut model = store::open(&self.file)?;
        if self.width.is_some() && self.format != Format::Png {
            return Err(Error::new("only a png has a width", "leave out --width"));
        }
        if self.level.is_some() && self.reader == Reader::Players {
            return Err(Error::new("the players' map is not in levels", "leave out --level"));
        }
        if self.level.is_some() && self.format == Format::Json {
            return Err(Error::new("the JSON always holds the whole dungeon", "leave out --level"));
        }
        if self.format == Format::Png && self.output().is_none() {
            return Err(Error::new("a png cannot be shown here", "add -o and a name for it, or a folder for several"));
        }
        if self.overlay.is_some()
            && (!self.format.is_a_picture() || model.is_a_crawl() || self.reader == Reader::Players)
        {
            return Err(Error::new(
                "an overlay goes on the referee's map of a level",
                "use it with --format svg or png",
            ));
        }
        if self.format == Format::Recap && !model.is_a_crawl() {
            let recap = Recap::of_expedition(&model, self.visit, self.reader == Reader::Players)?;
            return write_one(self.output(), markdown::write_recap(&recap).as_bytes());
        }
        if let Some(visit) = self.visit {
            model = model.on_visit(visit)?;
        }
        if model.is_a_crawl() { self.crawl(&model) } else { self.underworld(&model) }
    }

    fn output(&self) -> Option<&Path> {
        self.output.as_deref().filter(|path| *path != Path::new("-"))
    }

    fn crawl(&self, model: &Model) -> Result<()> {
        if self.level.is_some() {
            model.levels_called(self.level.as_deref())?;
        }
        let rules = Rules::of(model)?;
        let known = (self.reader == Reader::Players).then(|| as_players_know(model, &rules));
        let key = known.as_ref().map_or_else(|| CrawlKey::new(model, Some(&rules)), |known| CrawlKey::new(known, None));
        let bytes = match self.format {
            Format::Json => json::write(key.index.model).into(),
            Format::Html => html::write_crawl(&key, self.style.into()).into(),
            Format::Markdown => markdown::write_crawl(&key).into(),
            Format::Recap => markdown::write_recap(&Recap::of_crawl(key.index.model)).into(),
            Format::Svg | Format::Png => {
                self.picture(&draw::crawl_graph(&key.diagram(), Use::Alone, self.style.into()))?
            }
            _ => self.diagram(&key.diagram()),
        };
        match self.output().filter(|path| names_a_folder(path)).zip(self.format.ending()) {
            Some((folder, ending)) => write_each(folder, vec![(format!("map.{ending}"), ())], |()| Ok(bytes.clone())),
            None => write_one(self.output(), &bytes),
        }
    }

    fn underworld(&self, model: &Model) -> Result<()> {
        if self.reader == Reader::Players {
            return self.party_map(&PartyMap::of(model));
        }
        let (level, key) = (self.level.as_deref(), Key::new(model)?);
        if let Some(ending) = self.format.ending() {
            return self.level_by_level(&key, ending);
        }
        let spinner = progress("Writing", None);
        let text = match self.format {
            Format::Html => html::write(&key, level, self.style.into())?,
            Format::Markdown => markdown::write(&key, level)?,
            _ => json::write(model),
        };
        drop(spinner);
        write_one(self.output(), text.as_bytes())
    }

    fn party_map(&self, map: &PartyMap) -> Result<()> {
        let picture = |sheet: &PartySheet| self.picture(&draw::party_sheet(map.name, sheet, self.style.into()));
        let text = match (self.format, self.output()) {
            (Format::Html, _) => html::write_party_map(map, self.style.into()),
            (Format::Markdown, _) => markdown::write_party_map(map),
            (Format::Json, _) => crate::formats::pretty(map),
            (Format::Svg | Format::Png, path) => {
                let now = map.sheets.iter().find(|sheet| sheet.party.is_some()).or(map.sheets.last());
                let now = now.ok_or_else(|| {
                    Error::new("the party has mapped nothing yet", "send them down with: undercroft play FILE")
                })?;
                let name =
                    |sheet: &PartySheet| format!("sheet-{}.{}", sheet.number, self.format.ending().unwrap_or_default());
                return match path.filter(|path| names_a_folder(path) || path.extension().is_none()) {
                    Some(folder) => {
                        write_each(folder, map.sheets.iter().map(|sheet| (name(sheet), sheet)).collect(), picture)
                    }
                    None => write_one(path, &picture(now)?),
                };
            }
            _ => {
                return Err(Error::new(
                    "the party's map of an Underworld is a drawing, and not a graph",
                    "use html, svg, png, markdown or json",
                ));
            }
        };
        write_one(self.output(), text.as_bytes())
    }

    fn level_map(&self, key: &Key, level: &Level) -> Picture {
        let map = draw::level_map(&key.index, level, Use::Alone, self.style.into());
        match self.overlay {
            Some(Overlay::Traffic) => map.with_heat(&key.index, level, Heat::Traffic),
            Some(Overlay::Forecast) => map.with_heat(&key.index, level, Heat::Forecast),
            None => map,
        }
    }

    fn level_by_level(&self, key: &Key, ending: &str) -> Result<()> {
        let (model, is_a_picture) = (key.index.model, self.format.is_a_picture());
        // None stands for the cross-section.
        let subjects: Vec<Option<&Level>> = match self.level.as_deref() {
            Some("section") if is_a_picture => vec![None],
            Some(id) => model.levels_called(Some(id))?.into_iter().map(Some).collect(),
            None => model.levels.iter().map(Some).chain(is_a_picture.then_some(None)).collect(),
        };
        let bytes = |subject| match subject {
            None => self.picture(&draw::cross_section(&key.index, Use::Alone, self.style.into())),
            Some(level) if is_a_picture => self.picture(&self.level_map(key, level)),
            Some(level) => Ok(self.diagram(&key.diagram(level))),
        };
        let names_a_file = |path: &Path| path.extension().is_some_and(|own| own.eq_ignore_ascii_case(ending));
        match self.output() {
            Some(path) if names_a_folder(path) || (self.level.is_none() && !names_a_file(path)) => {
                let name = |subject: Option<&Level>| {
                    subject.map_or("section".into(), |level| format!("level-{}", file_name(&level.id)))
                };
                write_each(
                    path,
                    subjects.into_iter().map(|subject| (format!("{}.{ending}", name(subject)), subject)).collect(),
                    bytes,
                )
            }
            _ if self.level.is_some() || model.levels.len() == 1 => write_one(self.output(), &bytes(subjects[0])?),
            _ => Err(Error::new("there is a file for each level", "give -o a folder, or choose one with --level")),
        }
    }

    fn picture(&self, picture: &Picture) -> Result<Vec<u8>> {
        if self.format == Format::Png { png::write(picture, self.width) } else { Ok(picture.svg(Use::Alone).into()) }
    }

    fn diagram(&self, diagram: &Diagram) -> Vec<u8> {
        match self.format {
            Format::Drawio => drawio::write(diagram),
            Format::Excalidraw => excalidraw::write(diagram),
            Format::Tldraw => tldraw::write(diagram),
            Format::Canvas => canvas::write(diagram),
            _ => {
                let text = mermaid::write(diagram);
                warn(mermaid::doubt(diagram, &text).as_slice());
                text
            }
        }
        .into()
    }
}
