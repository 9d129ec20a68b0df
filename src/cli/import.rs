//! `undercroft import`

use std::path::PathBuf;

use clap::Args;

use super::options::RecipeOptions;
use crate::cli::terminal::{complain, progress, say, warn};
use crate::dungeon::{Index, audit, check_naming};
use crate::error::{Error, Result};
use crate::formats::text::wrapped;
use crate::import::{self, Imported, MOST_BYTES};
use crate::session::Crawl;
use crate::store::{self, disk};
use crate::words::counted;

/// Bring in a map of Watabou's or donjon's, a Mermaid flowchart, or Undercroft's own JSON
#[derive(Args)]
#[command(
    after_help = "A map is Watabou's One Page Dungeon JSON, or donjon's JSON or TSV.\n\nIn a \
        flowchart, room 1 or else the first is the entrance. A label's first line is the room's \
        name, and the rest is what is in it; a room with no label is rolled. The last room to say \
        \"boss\" has the boss. A dotted link is secret, and a link's label may say locked, secret \
        or one way. Among plain lines an arrow is one way, unless that would trap the party."
)]
pub struct Import {
    /// The file to read, or - for standard input
    source: PathBuf,
    /// The dungeon file to make, or to add a level to
    file: PathBuf,
    /// Add the map to the dungeon, under its lowest level
    #[arg(long, conflicts_with = "force")]
    as_level: bool,
    /// Replace the file if it is there already
    #[arg(long)]
    force: bool,
    /// The dungeon's name [default: the one that it has, or that of its file]
    #[arg(long, value_name = "TEXT")]
    name: Option<String>,
    #[command(flatten, next_help_heading = "For a map or a flowchart")]
    recipe: RecipeOptions,
}

impl Import {
    fn text(&self) -> Result<String> {
        import::text_of(&disk::read(&self.source, MOST_BYTES)?, &self.source)
    }

    fn add_level(&self) -> Result<()> {
        if self.recipe.is_given() {
            return Err(Error::new(
                "a new level takes the dungeon's own seed, packs and settings",
                "leave those options out",
            ));
        }
        let mut session = store::session(&self.file)?;
        let text = self.text()?;
        let stem = self.source.file_stem().unwrap_or_default().to_string_lossy();
        let mut tracing =
            import::read_level(&text, &stem).map_err(|error| error.at(self.source.display()))?;
        if let Some(name) = &self.name {
            tracing.name = name.trim().into();
        }
        let outcome = session.add_level(&tracing)?;
        warn(&outcome.warnings_and_faults());
        say(&wrapped("", &outcome.entry.referee))
    }

    pub fn run(self) -> Result<()> {
        if store::is_dungeon(&self.source) {
            return Err(Error::new(
                format!("{} is a dungeon file already", self.source.display()),
                "use it as it is, or copy it like any file",
            ));
        }
        // This opens both files, which is safe only while no connection to the dungeon is open.
        if same_file::is_same_file(&self.source, &self.file).unwrap_or(false) {
            return Err(Error::new(
                "that would write over the source",
                "give the dungeon file another name",
            ));
        }
        check_naming("-", self.name.as_deref().map(str::trim))?;
        if self.as_level {
            return self.add_level();
        }
        let file = disk::Pending::new(&self.file, self.force)?;
        let spinner = progress("Importing", None);
        let text = self.text()?;
        let stem = self.source.file_stem().unwrap_or_default().to_string_lossy();
        let has_options = self.recipe.is_given();
        let Imported { mut model, warnings, is_whole } = import::read(
            &text,
            &stem,
            || self.recipe.clone().crawl(Crawl::pointcrawl),
            || Ok(self.recipe.clone().underworld()?.with_no_theme_by_chance()),
        )
        .map_err(|error| error.at(self.source.display()))?;
        if is_whole && has_options {
            return Err(Error::new(
                "a dungeon's JSON has its own seed, packs and settings",
                "leave those options out",
            ));
        }
        warn(&warnings);
        if let Some(name) = &self.name {
            model.name = name.trim().into();
        }
        let faults = audit(&Index::new(&model)).len();
        store::write(file, &model)?;
        drop(spinner);
        if faults > 0 {
            complain(
                "warning",
                &format!(
                    "it has {}, which `undercroft check` will name",
                    counted(faults, "fault", "faults")
                ),
            );
        }
        say(&wrapped("", &format!("Saved {} as {}.", model.name, self.file.display())))
    }
}
