//! What the terminal is told after an action:
//! what happened, the party's place, and what can be done next.

use serde_json::{Value, json};

use crate::campaign::Campaign;
use crate::dungeon::Logged;
use crate::error::Result;
use crate::formats::text::{self, wrapped};
use crate::tables::Account;
use crate::view::EitherKey;

/// After these the card has not changed enough to be read again.
const QUIET: [&str; 33] = [
    "set",
    "rename",
    "extend",
    "offshoot",
    "between",
    "construct",
    "finish",
    "revamp",
    "lock",
    "unlock",
    "party",
    "record",
    "solved",
    "listen",
    "spike",
    "rest",
    "wait",
    "note",
    "forget",
    "careless",
    "careful",
    "explore",
    "attention",
    "budget",
    "unroll",
    "take",
    "link",
    "clear",
    "slain",
    "fled",
    "friendly",
    "search",
    "pack",
];

pub fn as_json(
    campaign: &Campaign,
    entry: &Logged,
    revision: i64,
    warnings: &[String],
) -> Result<Value> {
    Ok(json!({
        "revision": revision, "referee": entry.referee, "players": entry.players, "rolls": entry.rolls,
        "warnings": warnings, "next": campaign.moves()?,
    }))
}

pub fn as_text(campaign: &Campaign, entry: &Logged) -> Result<String> {
    let mut text = wrapped("", &entry.referee);
    if !campaign.model().is_a_crawl() && !entry.players.is_empty() {
        text += &wrapped("Tell them: ", &entry.players);
    }
    if entry.rolls.iter().any(|roll| !roll.secret) {
        text += &wrapped("Rolled: ", &entry.open_rolls());
    }
    let words: Vec<&str> = entry.action.split(' ').collect();
    let is_quiet = QUIET.contains(&words[0]) || matches!(words[..], ["pick", _] | [.., "in", _]);
    let is_idle = !campaign.model().is_a_crawl() && campaign.model().expedition.number == 0;
    if !is_quiet && !is_idle {
        text += &card(campaign, ["stay", "encounter"].contains(&words[0]))?;
    }
    if is_idle {
        return Ok(text);
    }
    Ok(text + &next(campaign)?)
}

/// The card of the party's place, after a blank line.
pub fn card(campaign: &Campaign, brief: bool) -> Result<String> {
    if campaign.model().is_a_crawl() && campaign.model().here().is_surface() {
        return Ok(String::new());
    }
    Ok(format!("\n{}", text::entry(&EitherKey::of(campaign)?.card(campaign, brief))))
}

/// Where things stand and what can be done, after a blank line.
pub fn next(campaign: &Campaign) -> Result<String> {
    let (model, moves) = (campaign.model(), campaign.moves()?);
    if moves.is_empty() {
        return Ok(String::new());
    }
    let standing = wrapped("", &EitherKey::of(campaign)?.standing(campaign));
    // The card has said where each exit leads; only the ways in need telling.
    if model.here().is_surface() && model.is_a_crawl() {
        let width = moves.iter().map(|next| next.action.chars().count()).max().unwrap_or(0);
        let rows = moves
            .iter()
            .map(|next| wrapped(&format!("   {:<width$}  ", next.action), &next.meaning));
        return Ok(format!("\n{standing}Next:\n{}", rows.collect::<String>()));
    }
    let actions: Vec<&str> = moves.iter().map(|next| next.action.as_str()).collect();
    Ok(format!("\n{standing}{}", wrapped("Next: ", &actions.join(" | "))))
}

/// Which of the referee's tables was taken for what, with a blank line after.
pub fn tables_taken(account: &Account) -> String {
    let lines: String =
        account.taken.iter().map(|remark| wrapped("   ", &remark.with_advice())).collect();
    if lines.is_empty() { lines } else { format!("Tables\n{lines}\n") }
}

/// Entries of the log, of which `before` are left out.
pub fn log(entries: &[Logged], before: usize) -> String {
    if entries.is_empty() {
        return "No action has been done yet.\n".into();
    }
    let entry = |(entry, number): (&Logged, usize)| {
        let number = format!("{number}. ");
        let rolls = [("Rolled: ", entry.open_rolls()), ("In secret: ", entry.secret_rolls())];
        let rolls = rolls.iter().filter(|(_, rolls)| !rolls.is_empty());
        let rolls = rolls
            .map(|(label, rolls)| wrapped(&format!("{}{label}", " ".repeat(number.len())), rolls));
        wrapped(&number, &format!("{}: {}", entry.action, entry.referee))
            + &rolls.collect::<String>()
    };
    entries.iter().zip(before + 1..).map(entry).collect()
}
