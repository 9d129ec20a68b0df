//! `undercroft do`, `undo`, `redo` and `log`

use std::path::{Path, PathBuf};

use clap::Args;

use super::options::Rolled;
use super::report::{self, Card};
use crate::action::{Action, GrowthAction};
use crate::campaign::Campaign;
use crate::cli::terminal::{progress, say, say_json, warn};
use crate::dungeon::{Direction, Logged, Model};
use crate::error::{Error, Result};
use crate::formats::html;
use crate::formats::text::wrapped;
use crate::render;
use crate::store::disk::Pending;
use crate::store::{self, FileSession};
use crate::syntax::{self, Instruction};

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
    /// Carry out a revamp or the passing of days, which is otherwise only proposed
    #[arg(long)]
    apply: bool,
    /// Build the level that a way leads to, if it is unbuilt, and go on
    #[arg(long)]
    build: bool,
    /// Write a proposal's maps, before and after, as a page
    #[arg(long, value_name = "PAGE.html")]
    preview: Option<PathBuf>,
}

pub fn forms_listed<'a>(forms: impl Iterator<Item = &'a (&'a str, &'a str)>) -> String {
    forms.map(|(usage, meaning)| wrapped(&format!("  {usage:<26}"), meaning)).collect()
}

fn all_actions() -> String {
    syntax::manual()
        .map(|(heading, forms)| format!("{heading}:\n{}", forms_listed(forms.iter())))
        .join("\n")
}

impl Do {
    pub fn run(self) -> Result<()> {
        let mut session = store::session_with_packs(&self.target.file)?;
        let mut instruction = session.read(&self.words.join(" "))?;
        instruction.given.extend_from_slice(&self.rolled.rolled);
        if self.apply {
            switch_on(&mut instruction, "apply", |action| match action {
                Action::Revamp(revamp) => Some(&mut revamp.apply),
                Action::Pass(pass) => Some(&mut pass.apply),
                _ => None,
            })?;
        }
        if self.build {
            switch_on(&mut instruction, "build", |action| match action {
                Action::Expedition(action) => action.build(),
                _ => None,
            })?;
        }
        if let Some(page) = &self.preview {
            write_preview(&mut session, &instruction, page)?;
        }
        match self.dry_run {
            true => rehearse(&mut session, &instruction, self.target.json),
            false => act(&mut session, &instruction, self.target.json),
        }
    }
}

fn switch_on(
    instruction: &mut Instruction,
    flag: &str,
    switch_of: fn(&mut Action) -> Option<&mut bool>,
) -> Result<()> {
    let switch = instruction.actions.first_mut().and_then(switch_of).ok_or_else(|| {
        Error::new(
            format!("--{flag} does not go with {}", instruction.words),
            format!("leave out --{flag}"),
        )
    })?;
    *switch = true;
    instruction.words += &format!(" {flag}");
    Ok(())
}

pub fn act(session: &mut FileSession, instruction: &Instruction, json: bool) -> Result<()> {
    if instruction.is_a_proposal() {
        return rehearse(session, instruction, json);
    }
    let digs = matches!(instruction.actions[..], [Action::Growth(GrowthAction::Extend { .. })]);
    let spinner = digs.then(|| progress("Digging", None));
    let outcome = session.act(instruction)?;
    drop(spinner);
    let aftermath = Aftermath::of(session.campaign(), Card::after(&instruction.actions), json)?;
    tell(&outcome.entry, aftermath, session.version().revision, &outcome.warnings_and_faults())
}

/// Says what an action would do, and saves nothing.
fn rehearse(session: &mut FileSession, instruction: &Instruction, json: bool) -> Result<()> {
    let card = Card::after(&instruction.actions);
    let (mut outcome, aftermath) =
        session.rehearse(instruction, |campaign| Aftermath::of(campaign, card, json))?;
    outcome.entry.referee += " Nothing was saved.";
    if instruction.is_a_proposal() {
        outcome.entry.referee += " To do it, add: --apply";
    }
    tell(&outcome.entry, aftermath?, session.version().revision, &outcome.warnings_and_faults())
}

fn write_preview(session: &mut FileSession, instruction: &Instruction, page: &Path) -> Result<()> {
    let level = match &instruction.actions[..] {
        [Action::Revamp(revamp)] => Some(revamp.level.clone()),
        [Action::Pass(_)] => None,
        _ => return Err(Error::new("only a proposal has a preview", "leave out --preview")),
    };
    let before = session.campaign().model().clone();
    let (outcome, [old, new]) = session.rehearse(instruction, |campaign| {
        let after = campaign.model();
        let highest = after.levels_changed_today().next().unwrap_or(&after.levels[0]);
        let level = level.as_ref().unwrap_or(&highest.id);
        [&before, after].map(|model: &Model| render::overlay::changes(&before, model, level))
    })?;
    let text = html::write_proposal(&before.name, &outcome.entry.referee, [&old?, &new?]);
    Pending::new(page, !store::is_dungeon(page))?.holding(text.as_bytes())?.finish()
}

fn tell(entry: &Logged, aftermath: Aftermath, revision: i64, warnings: &[String]) -> Result<()> {
    match aftermath {
        Aftermath::Json { next } => say_json(&report::as_json(entry, next, revision, warnings)),
        Aftermath::Text { tells_the_players, standing } => {
            warn(warnings);
            say(&(report::telling(entry, tells_the_players) + &standing))
        }
    }
}

/// How things stand after an action, as it is to be reported.
enum Aftermath {
    Json { next: serde_json::Value },
    Text { tells_the_players: bool, standing: String },
}

impl Aftermath {
    fn of(campaign: &Campaign, card: Card, json: bool) -> Result<Self> {
        Ok(match json {
            true => Self::Json { next: report::next_as_json(campaign)? },
            // A crawl's card has what the players are told.
            false => Self::Text {
                tells_the_players: !campaign.model().is_a_crawl(),
                standing: report::standing(campaign, card)?,
            },
        })
    }
}

/// `undo`, or `redo`.
pub fn step(session: &mut FileSession, direction: Direction, json: bool) -> Result<()> {
    let entry = session.step(direction)?.entry;
    let entry = match direction {
        Direction::Forward => entry,
        Direction::Backward => {
            Logged { referee: format!("Undid: {}.", entry.action), ..Logged::default() }
        }
    };
    let aftermath = Aftermath::of(session.campaign(), Card::Whole, json)?;
    tell(&entry, aftermath, session.version().revision, &[])
}

impl InFile {
    pub fn step(self, direction: Direction) -> Result<()> {
        step(&mut store::session(&self.file)?, direction, self.json)
    }

    pub fn log(self) -> Result<()> {
        let (log, _) = store::session(&self.file)?.log(usize::MAX)?;
        if self.json { say_json(&log) } else { say(&report::log(&log, 0)) }
    }
}
