//! What the terminal is told after an action:
//! what happened, the party's place, and what can be done next.

use serde_json::{Value, json};

use crate::action::Action;
use crate::campaign::Campaign;
use crate::dungeon::Logged;
use crate::error::Result;
use crate::formats::text::{self, wrapped};
use crate::syntax::spelled;
use crate::tables::Account;
use crate::view::{Choice, EitherKey};

/// How much of the card of the party's place is worth reading again.
#[derive(Clone, Copy, PartialEq)]
pub enum Card {
    None,
    /// What has happened there this turn.
    Brief,
    Whole,
}

impl Card {
    pub fn after(actions: &[Action]) -> Self {
        use crate::action::{
            CrawlAction as Crawl, DepthcrawlAction as Depth, ExpeditionAction as Below,
            PartyAction, PointcrawlAction as Point,
        };
        match actions.last() {
            Some(
                Action::Pointcrawl(Point::Stay)
                | Action::Depthcrawl(Depth::Stay { .. } | Depth::Encounter),
            ) => Self::Brief,
            Some(
                Action::Party(PartyAction::Put { .. })
                | Action::Expedition(
                    Below::Go { .. }
                    | Below::Back
                    | Below::Leave
                    | Below::Flee { .. }
                    | Below::Force { .. }
                    | Below::Touch
                    | Below::Climb
                    | Below::Haul,
                )
                | Action::Pointcrawl(
                    Point::Go { .. }
                    | Point::Back
                    | Point::Leave
                    | Point::Enter
                    | Point::Force { .. },
                )
                | Action::Depthcrawl(
                    Depth::Deeper { .. }
                    | Depth::Back { .. }
                    | Depth::Go { .. }
                    | Depth::Meander
                    | Depth::Leave { .. }
                    | Depth::Enter { .. },
                )
                | Action::Crawl(
                    Crawl::Add { .. }
                    | Crawl::Remove { .. }
                    | Crawl::Unlink { .. }
                    | Crawl::Redo { place: None, .. },
                ),
            ) => Self::Whole,
            _ => Self::None,
        }
    }
}

pub fn as_json(entry: &Logged, next: Value, revision: i64, warnings: &[String]) -> Value {
    json!({
        "revision": revision,
        "referee": entry.referee,
        "players": entry.players,
        "rolls": entry.rolls,
        "warnings": warnings,
        "next": next,
    })
}

/// Each thing that can be done next: as it is typed, and what it does.
fn choices(campaign: &Campaign) -> Result<Vec<(String, String)>> {
    let choices = Choice::all(campaign, campaign.moves()?).into_iter();
    Ok(choices.map(|choice| (spelled(campaign.model(), &choice.action), choice.meaning)).collect())
}

pub fn next_as_json(campaign: &Campaign) -> Result<Value> {
    let as_json = |(action, meaning)| json!({ "action": action, "meaning": meaning });
    Ok(choices(campaign)?.into_iter().map(as_json).collect())
}

pub fn telling(entry: &Logged, tells_the_players: bool) -> String {
    let mut text = wrapped("", &entry.referee);
    if tells_the_players && !entry.players.is_empty() {
        text += &wrapped("Tell them: ", &entry.players);
    }
    if entry.rolls.iter().any(|roll| !roll.secret) {
        text += &wrapped("Rolled: ", &entry.open_rolls());
    }
    text
}

/// The card, and what can be done next; or nothing, until there has been an expedition.
pub fn standing(campaign: &Campaign, wanted: Card) -> Result<String> {
    let model = campaign.model();
    if !model.is_a_crawl() && model.expedition.number == 0 {
        return Ok(String::new());
    }
    let card =
        if wanted == Card::None { String::new() } else { card(campaign, wanted == Card::Brief)? };
    Ok(card + &next(campaign)?)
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
    let model = campaign.model();
    let moves = choices(campaign)?;
    if moves.is_empty() {
        return Ok(String::new());
    }
    let standing = wrapped("", &EitherKey::of(campaign)?.standing());
    // The card has said where each exit leads; only the ways in need telling.
    if model.here().is_surface() && model.is_a_crawl() {
        let width = moves.iter().map(|(action, _)| action.chars().count()).max().unwrap_or(0);
        let rows = moves
            .iter()
            .map(|(action, meaning)| wrapped(&format!("   {action:<width$}  "), meaning));
        return Ok(format!("\n{standing}Next:\n{}", rows.collect::<String>()));
    }
    let actions: Vec<&str> = moves.iter().map(|(action, _)| action.as_str()).collect();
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
