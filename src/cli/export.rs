//! `undercroft export`

use std::path::{Path, PathBuf};

use clap::{Args, ValueEnum, value_parser};

use super::{progress, say};
use crate::draw::{self, Picture, Style, Use};
use crate::dungeon::{Index, Level, Model};
use crate::error::{Error, Result};
use crate::formats::{html, json, markdown, png};
use crate::store::{self, disk};
use crate::view::Key;
use crate::words::counted;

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
    /// Who is to read it
    #[arg(long = "for", value_name = "WHOM", default_value = "referee")]
    reader: Reader,
    /// How the maps are drawn
    #[arg(long, value_name = "STYLE", default_value = "ink", ignore_case = true)]
    style: Look,
    /// The width of a png, in pixels [default: 40 to the square]
    #[arg(long, value_name = "PIXELS", value_parser = value_parser!(u32).range(100..=30_000))]
    width: Option<u32>,
    /// The file to write, or a folder for several pictures [default: standard output]
    #[arg(short, long, value_name = "PATH")]
    output: Option<PathBuf>,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Format {
    /// Maps and key as one page
    Html,
    /// A picture of each level, and the cross-section
    Svg,
    /// The same, in pixels
    Png,
    /// The key
    #[value(alias = "md")]
    Markdown,
    /// Everything, for `import` or another program
    Json,
}

#[derive(Clone, Copy, ValueEnum)]
enum Look {
    Ink,
    Blueprint,
    #[value(alias = "graph")]
    GraphPaper,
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

#[derive(Clone, Copy, ValueEnum)]
enum Reader {
    Referee,
}

impl Export {
    pub fn run(self) -> Result<()> {
        let Reader::Referee = self.reader;
        let model = store::open(&self.file)?;
        if let Some(output) = self.output.as_ref().filter(|output| store::is_dungeon(output)) {
            return Err(Error::new(
                format!("{} is a dungeon, and is not to be written over", output.display()),
                "give -o another name",
            ));
        }
        if self.width.is_some() && self.format != Format::Png {
            return Err(Error::new("only a png has a width", "leave out --width"));
        }
        let level = self.level.as_deref();
        let spinner = progress("Writing", None);
        let text = match self.format {
            Format::Svg | Format::Png => {
                drop(spinner);
                return self.pictures(&model);
            }
            Format::Json if level.is_some() => {
                return Err(Error::new("the JSON always holds the whole dungeon", "leave out --level"));
            }
            Format::Json => json::write(&model),
            Format::Html => html::write(&Key::new(&model)?, level, self.style.into())?,
            Format::Markdown => markdown::write(&Key::new(&model)?, level)?,
        };
        drop(spinner);
        match &self.output {
            Some(path) if path != Path::new("-") => write_one(path, text.as_bytes()),
            _ => say(&text),
        }
    }

    fn pictures(&self, model: &Model) -> Result<()> {
        // None stands for the cross-section.
        let subjects: Vec<Option<&Level>> = match self.level.as_deref() {
            Some("section") => vec![None],
            Some(id) => model.levels_called(Some(id))?.into_iter().map(Some).collect(),
            None => model.levels.iter().map(Some).chain([None]).collect(),
        };
        let index = Index::new(model);
        let picture = |subject: Option<&Level>| -> Picture {
            subject.map_or_else(
                || draw::cross_section(&index, Use::Alone, self.style.into()),
                |level| draw::level_map(&index, level, Use::Alone, self.style.into()),
            )
        };
        let bytes = |subject| {
            if self.format == Format::Png {
                png::write(&picture(subject), self.width)
            } else {
                Ok(picture(subject).svg(Use::Alone).into_bytes())
            }
        };
        let ending = if self.format == Format::Png { "png" } else { "svg" };
        let is_one = self.level.is_some() || model.levels.len() == 1;
        let names_a_picture = |path: &Path| path.extension().is_some_and(|own| own.eq_ignore_ascii_case(ending));
        let names_a_folder = |path: &Path| path.is_dir() || path.to_string_lossy().ends_with(std::path::is_separator);
        let folder = match self.output.as_deref().filter(|path| *path != Path::new("-")) {
            None if self.format == Format::Png => {
                return Err(Error::new("a png cannot be shown here", "add -o and a folder; or --level 1 -o map.png"));
            }
            None if is_one => return say(&picture(subjects[0]).svg(Use::Alone)),
            Some(path) if names_a_folder(path) || (self.level.is_none() && !names_a_picture(path)) => path,
            Some(path) if is_one => return write_one(path, &bytes(subjects[0])?),
            _ => {
                return Err(Error::new(
                    "there is a picture for each level",
                    "give -o a folder, or choose one with --level",
                ));
            }
        };
        if folder.is_file() {
            return Err(Error::new(
                format!("{} is a file, and the pictures need a folder", folder.display()),
                "give -o another name",
            ));
        }
        std::fs::create_dir_all(folder).map_err(|error| disk::unwritable(folder, &error))?;
        let bar = progress("Drawing", Some(subjects.len() as u64));
        let written = crate::each(subjects, |subject| {
            let path =
                folder.join(format!("{}.{ending}", subject.map_or("section".into(), |level| file_name(&level.id))));
            disk::Pending::new(&path, true)?.holding(&bytes(subject)?)?.finish().inspect(|()| bar.inc(1))
        });
        drop(bar);
        let count = written.into_iter().collect::<Result<Vec<()>>>()?.len();
        say(&format!("Wrote {} in {}.\n", counted(count, "picture", "pictures"), folder.display()))
    }
}

fn write_one(path: &Path, bytes: &[u8]) -> Result<()> {
    disk::Pending::new(path, true)?.holding(bytes)?.finish()?;
    say(&format!("Wrote {}.\n", path.display()))
}

/// An imported level's id may be any text, so all but small letters and digits are spelled in figures.
fn file_name(id: &str) -> String {
    let safe = |letter: char| {
        if letter.is_ascii_lowercase() || letter.is_ascii_digit() {
            letter.to_string()
        } else {
            format!("_{:x}_", u32::from(letter))
        }
    };
    format!("level-{}", id.chars().map(safe).collect::<String>())
}
