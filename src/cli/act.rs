//! `undercroft do`, `undo`, `redo` and `log`

use std::path::PathBuf;

use clap::Args;

use super::options::Rolled;
use super::{progress, report, say, say_json, warn};
use crate::campaign::{Campaign, verbs};
use crate::dungeon::{Logged, Procedure};
use crate::error::Result;
use crate::store::Open;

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
#[command(after_help = all_actions())]
pub struct Do {
    #[command(flatten)]
    target: InFile,
    /// One of the actions below
    #[arg(required = true, value_name = "ACTION", allow_negative_numbers = true)]
    words: Vec<String>,
    #[command(flatten)]
    rolled: Rolled,
    /// Say what would happen, and save nothing
    #[arg(long)]
    dry_run: bool,
}

pub fn actions_of(procedure: Procedure) -> String {
    verbs(procedure).map(|verb| format!("  {:<26}{}\n", verb.usage, verb.meaning)).collect()
}

fn all_actions() -> String {
    let kinds = [
        ("an Underworld", Procedure::Underworld),
        ("a pointcrawl", Procedure::Pointcrawl),
        ("a depth-crawl", Procedure::Depthcrawl),
    ];
    kinds.map(|(name, procedure)| format!("In {name}:\n{}", actions_of(procedure))).join("\n")
}

impl Do {
    pub fn run(self) -> Result<()> {
        let (mut open, words) = (Open::new(&self.target.file)?, self.words.join(" "));
        let spinner = (!open.campaign.model().is_a_crawl()).then(|| progress("Working", None));
        if self.dry_run {
            let revision = open.revision();
            return open.rehearse(&words, &self.rolled.rolled, |campaign, outcome| {
                drop(spinner);
                let entry = Logged {
                    referee: format!("{} Nothing was saved.", outcome.entry.referee),
                    ..outcome.entry.clone()
                };
                tell(campaign, &entry, revision, &outcome.warnings, self.target.json)
            })?;
        }
        let outcome = open.act(&words, &self.rolled.rolled)?;
        drop(spinner);
        tell(&open.campaign, &outcome.entry, open.revision(), &outcome.warnings, self.target.json)
    }
}

pub fn tell(campaign: &Campaign, entry: &Logged, revision: i64, warnings: &[String], json: bool) -> Result<()> {
    if json {
        return say_json(&report::as_json(campaign, entry, revision, warnings)?);
    }
    warn(warnings);
    say(&report::as_text(campaign, entry)?)
}

/// `undo`, or `redo`.
pub fn step(open: &mut Open, redo: bool, json: bool) -> Result<()> {
    let entry = open.step(redo)?;
    let undone = || Logged { action: "undo".into(), referee: format!("Undid: {}.", entry.action), ..Logged::default() };
    tell(&open.campaign, &if redo { entry.clone() } else { undone() }, open.revision(), &[], json)
}

impl InFile {
    pub fn step(self, redo: bool) -> Result<()> {
        step(&mut Open::new(&self.file)?, redo, self.json)
    }

    pub fn log(self) -> Result<()> {
        let (log, _) = Open::new(&self.file)?.log(usize::MAX)?;
        if self.json { say_json(&log) } else { say(&report::log(&log, 0)) }
    }
}
