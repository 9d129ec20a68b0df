//! `undercroft export`

use std::path::{Path, PathBuf};

use clap::Args;

use super::output::{names_a_folder, write_each, write_file, write_one};
use crate::cli::terminal::{progress, warn};
use crate::error::{Error, Result};
use crate::export::{Format, Order, zip};
use crate::formats::bytes::has_ending;
use crate::formats::slug;
use crate::store::batch::Overwriting;
use crate::store::{self};

/// Write a dungeon's maps, its key, or all of its data
#[derive(Args)]
pub struct ExportCommand {
    /// A dungeon file
    file: PathBuf,
    #[command(flatten)]
    order: Order,
    /// The file to write, or a folder or a .zip for several [default: standard output]
    #[arg(short, long, value_name = "PATH")]
    output: Option<PathBuf>,
}

impl ExportCommand {
    pub fn run(mut self) -> Result<()> {
        let model = store::open(&self.file)?;
        let format = self.order.format;
        let output = self.output.as_deref().filter(|path| *path != Path::new("-"));
        if !format.is_text() && output.is_none() {
            return Err(Error::new(
                "that cannot be shown here",
                "add -o and a name for it, or a folder for several",
            ));
        }
        let is_a_zip = output.is_some_and(|path| has_ending(path, &["zip"]));
        let path = output.and_then(|path| std::path::absolute(path).ok()).unwrap_or_default();
        let name = if is_a_zip { path.file_stem() } else { path.file_name() };
        self.order.folder = name.unwrap_or_default().to_string_lossy().into();
        if format == Format::Foundry && !is_a_zip && slug(&self.order.folder) != self.order.folder {
            warn(&[format!(
                "Foundry needs this module's folder to be called {}",
                slug(&self.order.folder)
            )]);
        }
        let owner =
            crc32fast::hash(format!("{} {}", model.procedure.word(), model.seed).as_bytes());
        let tidies = self.order.level.is_none() && !model.is_a_crawl();
        let manner = if format == Format::Obsidian {
            Overwriting::Spare { owner, tidies }
        } else {
            Overwriting::Replace
        };
        let spinner = progress("Writing", None);
        self.order.fill(model, |mut all| {
            drop(spinner);
            warn(&all.warnings);
            let endings = if format == Format::Uvtt {
                &["dd2vtt", "uvtt", "df2vtt"][..]
            } else {
                &[format.ending()]
            };

            let is_a_folder = |path: &&Path| {
                format.goes_by_level() && names_a_folder(path)
                    || all.is_a_set && !has_ending(path, endings)
            };
            if let Some(path) = output.filter(|_| is_a_zip) {
                return write_file(path, |to| {
                    zip(all.files, &self.order.top_folder(), to.file()).map(|()| to)
                });
            }
            match (output.filter(is_a_folder), all.chief) {
                (Some(folder), _) => write_each(folder, all.files, manner, |make| make()),
                (None, Some(chief)) => write_one(output, &all.files.swap_remove(chief).1()?),
                _ if self.order.level.is_some() => {
                    Err(Error::new("that level needs several files", "give -o a folder"))
                }
                _ => Err(Error::new(
                    "there is a file for each level",
                    "give -o a folder, or choose one with --level",
                )),
            }
        })
    }
}
