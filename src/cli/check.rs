//! `undercroft check`

use std::path::PathBuf;

use clap::Args;
use serde_json::json;

use crate::cli::terminal::{say, say_json};
use crate::dungeon::{Fault, Index, audit};
use crate::error::{Error, Result};
use crate::formats::text::wrapped;
use crate::store;
use crate::words::counted;

/// Audit a dungeon: nothing overlaps, every door is in its wall, and every place can be reached and
/// left
#[derive(Args)]
pub struct Check {
    /// A dungeon file
    file: PathBuf,
    /// Report as JSON
    #[arg(long)]
    json: bool,
}

impl Check {
    pub fn run(self) -> Result<()> {
        let model = store::open(&self.file)?;
        let faults = audit(&Index::new(&model));
        if self.json {
            let fault = |fault: &Fault| {
                json!({
                    "code": fault.code(), "places": fault.places(), "message": fault.message()
                })
            };
            say_json(&json!({ "faults": faults.iter().map(fault).collect::<Vec<_>>() }))?;
        } else if faults.is_empty() {
            say(&format!(
                "Sound: no fault in {} and {}.\n",
                counted(model.places.len(), "place", "places"),
                counted(model.ways.len(), "way", "ways")
            ))?;
        } else {
            say(&faults
                .iter()
                .map(|fault| wrapped(&format!("{}: ", fault.code()), fault.message()))
                .collect::<String>())?;
        }
        if faults.is_empty() {
            return Ok(());
        }
        let cause =
            format!("{} has {}", self.file.display(), counted(faults.len(), "fault", "faults"));
        Err(Error::new(cause, "mend the places named: the app marks them on the map, under Draw"))
    }
}
