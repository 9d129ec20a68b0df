//! `undercroft export`

use std::path::{Path, PathBuf};

use clap::Args;

use super::output::{names_a_folder, write_each, write_one};
use super::{progress, warn};
use crate::error::{Error, Result};
use crate::export::{Format, Order};
use crate::store;

/// Write a dungeon's maps, its key, or all of its data
#[derive(Args)]
pub struct Export {
    /// A dungeon file
    file: PathBuf,
    #[command(flatten)]
    order: Order,
    /// The file to write, or a folder for one to each level [default: standard output]
    #[arg(short, long, value_name = "PATH")]
    output: Option<PathBuf>,
}

impl Export {
    pub fn run(self) -> Result<()> {
        let (model, format) = (store::open(&self.file)?, self.order.format);
        let output = self.output.as_deref().filter(|path| *path != Path::new("-"));
        if format == Format::Png && output.is_none() {
            return Err(Error::new("a png cannot be shown here", "add -o and a name for it, or a folder for several"));
        }
        let spinner = progress("Writing", None);
        self.order.fill(model, |all| {
            drop(spinner);
            warn(&all.warnings);
            let names_a_file =
                |path: &Path| path.extension().is_some_and(|own| own.eq_ignore_ascii_case(format.ending()));
            let is_a_folder =
                |path: &&Path| format.goes_by_level() && names_a_folder(path) || all.is_a_set && !names_a_file(path);
            match (output.filter(is_a_folder), all.chief) {
                (Some(folder), _) => write_each(folder, all.files, |make| make()),
                (None, Some(chief)) => write_one(output, &all.files[chief].1()?),
                _ => Err(Error::new("there is a file for each level", "give -o a folder, or choose one with --level")),
            }
        })
    }
}
