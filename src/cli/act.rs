//! `undercroft do`, `undo`, `redo` and `log`

use std::path::PathBuf;

use clap::Args;
use serde_json::json;

use super::options::assignment;
use super::{progress, say, say_json, warn};
use crate::campaign;
use crate::error::Result;
use crate::formats::text::wrapped;
use crate::store::{self, history};

#[derive(Args)]
pub struct InFile {
    /// A dungeon file
    file: PathBuf,
    /// Report as JSON
    #[arg(long)]
    json: bool,
}

/// Do one action, which can be undone
#[derive(Args)]
#[command(after_help = "Actions:
  extend [N]       Build the next level, or N of them, onto the unbuilt ways down
  offshoot LEVEL   Add a small side level to a level
  between LEVEL    Put a whole level between this one and the next
  construct LEVEL  Widen a level's sheet, with passages that stop at its working edge
  finish LEVEL     Build beyond that edge")]
pub struct Do {
    #[command(flatten)]
    target: InFile,
    /// One of the actions below
    #[arg(required = true, value_name = "ACTION", allow_negative_numbers = true)]
    words: Vec<String>,
    /// A roll from your own dice, for an action that makes one
    #[arg(long, value_name = "ROLL=N", value_parser = assignment)]
    rolled: Vec<(String, String)>,
    /// Say what would happen, and save nothing
    #[arg(long)]
    dry_run: bool,
}

impl Do {
    pub fn run(self) -> Result<()> {
        let spinner = progress("Digging", None);
        let done = history::act(&self.target.file, self.dry_run, |model| {
            campaign::apply(model, &self.words.join(" "), &|| ())
        })?;
        drop(spinner);
        let warnings: Vec<String> =
            self.rolled.iter().map(|(roll, _)| format!("the roll \"{roll}\" was not needed")).collect();
        let words = format!("{}{}", done.0.referee, if self.dry_run { " Nothing was saved." } else { "" });
        self.target.report(&words, done.1, &warnings)
    }
}

impl InFile {
    fn report(&self, words: &str, revision: i64, warnings: &[String]) -> Result<()> {
        if self.json {
            return say_json(
                &json!({ "revision": revision, "referee": words, "players": "", "rolls": [], "warnings": warnings }),
            );
        }
        warn(warnings);
        say(&wrapped("", words))
    }

    pub fn step(self, redo: bool) -> Result<()> {
        let (action, revision) = history::step(&self.file, redo)?;
        self.report(&if redo { action.referee } else { format!("Undid: {}.", action.action) }, revision, &[])
    }

    pub fn log(self) -> Result<()> {
        match store::open(&self.file)?.log {
            log if self.json => say_json(&log),
            log if log.is_empty() => say("No action has been done yet.\n"),
            log => say(&log
                .iter()
                .zip(1..)
                .map(|(entry, number)| wrapped(&format!("{number}. "), &format!("{}: {}", entry.action, entry.referee)))
                .collect::<String>()),
        }
    }
}
