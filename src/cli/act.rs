//! `undercroft do`, `undo`, `redo` and `log`

use std::path::PathBuf;

use clap::Args;

use super::options::Rolled;
use super::{progress, report, say, say_json, warn};
use crate::campaign::{CAN_BUILD, Campaign, verbs};
use crate::dice::Given;
use crate::dungeon::Direction;
use crate::dungeon::{Logged, Model, Procedure};
use crate::error::{Error, Result};
use crate::formats::{html, text::wrapped};
use crate::render;
use crate::store::{self, Open, disk::Pending};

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
    /// Carry out a revamp, which is otherwise only proposed
    #[arg(long)]
    apply: bool,
    /// Build the level that a way leads to, if it is unbuilt, and go on
    #[arg(long)]
    build: bool,
    /// Write a revamp's maps, before and after, as a page
    #[arg(long, value_name = "PAGE.html")]
    preview: Option<PathBuf>,
}

pub fn actions_of(procedure: Procedure) -> String {
    verbs(procedure).map(|verb| wrapped(&format!("  {:<26}", verb.usage), verb.meaning)).collect()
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
        let (mut open, mut words) = (Open::new(&self.target.file)?, self.words.join(" "));
        let verb = words.split_whitespace().next().unwrap_or_default().to_lowercase();
        for (is_on, flag, verbs) in
            [(self.apply, "apply", &["revamp"][..]), (self.build, "build", &CAN_BUILD)]
        {
            if is_on && !verbs.contains(&verb.as_str()) {
                return Err(Error::new(
                    format!("--{flag} does not go with {verb}"),
                    format!("leave out --{flag}"),
                ));
            }
            words.extend(is_on.then(|| format!(" {flag}")));
        }
        if let Some(page) = &self.preview {
            let page_text = proposal(&mut open, &words, &self.rolled.rolled)?;
            Pending::new(page, !store::is_dungeon(page))?
                .holding(page_text.as_bytes())?
                .finish()?;
        }
        if self.dry_run || Campaign::is_a_proposal(&words) {
            return rehearse(&mut open, &words, &self.rolled.rolled, self.target.json);
        }
        let spinner = words.starts_with("extend").then(|| progress("Digging", None));
        let outcome = open.act(&words, &self.rolled.rolled)?;
        drop(spinner);
        tell(
            &open.campaign,
            &outcome.entry,
            open.version().revision,
            &outcome.warnings_and_faults(),
            self.target.json,
        )
    }
}

/// Says what an action would do, and saves nothing.
pub fn rehearse(open: &mut Open, words: &str, given: &[Given], json: bool) -> Result<()> {
    let (revision, how) = (
        open.version().revision,
        if Campaign::is_a_proposal(words) { " To do it, add: --apply" } else { "" },
    );
    open.rehearse(words, given, |campaign, outcome| {
        let entry = Logged {
            referee: format!("{} Nothing was saved.{how}", outcome.entry.referee),
            ..outcome.entry.clone()
        };
        tell(campaign, &entry, revision, &outcome.warnings_and_faults(), json)
    })?
}

fn proposal(open: &mut Open, words: &str, given: &[Given]) -> Result<String> {
    let level = words
        .to_lowercase()
        .strip_prefix("revamp ")
        .and_then(|rest| Some(rest.split_whitespace().next()?.to_owned()));
    let level =
        level.ok_or_else(|| Error::new("only a revamp has a preview", "leave out --preview"))?;
    let before = open.campaign.model().clone();
    let map = |model: &Model| render::overlay::changes(&before, model, &level);
    open.rehearse(words, given, |campaign, outcome| {
        Ok(html::write_proposal(
            &campaign.model().name,
            &outcome.entry.referee,
            [&map(&before)?, &map(campaign.model())?],
        ))
    })?
}

pub fn tell(
    campaign: &Campaign,
    entry: &Logged,
    revision: i64,
    warnings: &[String],
    json: bool,
) -> Result<()> {
    if json {
        return say_json(&report::as_json(campaign, entry, revision, warnings)?);
    }
    warn(warnings);
    say(&report::as_text(campaign, entry)?)
}

/// `undo`, or `redo`.
pub fn step(open: &mut Open, redo: bool, json: bool) -> Result<()> {
    let entry = open.step(if redo { Direction::Forward } else { Direction::Backward })?;
    let undone = || Logged {
        action: "undo".into(),
        referee: format!("Undid: {}.", entry.action),
        ..Logged::default()
    };
    tell(
        &open.campaign,
        &if redo { entry.clone() } else { undone() },
        open.version().revision,
        &[],
        json,
    )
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
