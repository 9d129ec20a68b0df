//! `undercroft import`

use std::path::PathBuf;

use clap::Args;

use super::{complain, progress, say};
use crate::dungeon::{Index, audit};
use crate::error::{Error, Result};
use crate::formats::{json, text::wrapped};
use crate::store::{self, disk};
use crate::words::counted;

/// Several times the JSON of the largest dungeon.
const MOST_BYTES: usize = 400_000_000;

/// Make a dungeon file from Undercroft's JSON
#[derive(Args)]
pub struct Import {
    /// A file written by `export --format json`, or - for standard input
    source: PathBuf,
    /// The dungeon file to make
    file: PathBuf,
    /// Replace the file if it is there already
    #[arg(long)]
    force: bool,
}

impl Import {
    pub fn run(self) -> Result<()> {
        if store::is_dungeon(&self.source) {
            return Err(Error::new(
                format!("{} is a dungeon file already", self.source.display()),
                "use it as it is, or copy it like any file",
            ));
        }
        let file = disk::Pending::new(&self.file, self.force)?;
        let spinner = progress("Importing", None);
        let model =
            json::read(&disk::read_text(&self.source, MOST_BYTES)?).map_err(|error| error.at(self.source.display()))?;
        let faults = audit(&Index::new(&model)).len();
        store::write(file, &model)?;
        drop(spinner);
        if faults > 0 {
            complain(
                "warning",
                &format!("it has {}, which `undercroft check` will name", counted(faults, "fault", "faults")),
            );
        }
        say(&wrapped("", &format!("Saved {} as {}.", model.name, self.file.display())))
    }
}
