//! `undercroft import`

use std::path::PathBuf;

use clap::Args;

use super::options::Recipe;
use super::{complain, progress, say, warn};
use crate::campaign::Crawl;
use crate::dungeon::{Index, audit, check_naming};
use crate::error::{Error, Result};
use crate::formats::text::wrapped;
use crate::import::{self, Imported, MOST_BYTES};
use crate::store::{self, disk};
use crate::words::counted;

/// Make a dungeon file from Undercroft's JSON, or a pointcrawl from a Mermaid flowchart
#[derive(Args)]
#[command(
    after_help = "In a flowchart, room 1 or else the first is the entrance. A label's first line is the room's name, and the \
rest is what is in it; a room with no label is rolled. The last room to say \"boss\" has the boss. A dotted link is secret, and a \
link's label may say locked, secret or one way. Among plain lines an arrow is one way, unless that would trap the party."
)]
pub struct Import {
    /// The file to read, or - for standard input
    source: PathBuf,
    /// The dungeon file to make
    file: PathBuf,
    /// Replace the file if it is there already
    #[arg(long)]
    force: bool,
    /// The dungeon's name [default: the one that it has, or that of the flowchart's file]
    #[arg(long, value_name = "TEXT")]
    name: Option<String>,
    #[command(flatten, next_help_heading = "For a flowchart")]
    recipe: Recipe,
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
        let text = disk::read_text(&self.source, MOST_BYTES)?;
        let (stem, has_options) =
            (self.source.file_stem().unwrap_or_default().to_string_lossy(), self.recipe.is_given());
        let Imported { mut model, warnings, is_whole } =
            import::read(&text, &stem, || self.recipe.crawl(Crawl::pointcrawl))
                .map_err(|error| error.at(self.source.display()))?;
        if is_whole && has_options {
            return Err(Error::new("a dungeon's JSON has its own seed, packs and settings", "leave those options out"));
        }
        warn(&warnings);
        if let Some(name) = &self.name {
            check_naming("-", Some(name.trim()))?;
            model.name = name.trim().into();
        }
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
