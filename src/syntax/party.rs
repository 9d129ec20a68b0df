//! The words for creatures dealt with, for treasure taken, and for putting the party somewhere.

use super::names::{goal_called, handle_of, in_place, without_place};
use super::verb::{Typed, Verb, figure, given, line};
use crate::action::{Action, PartyAction, TreasureKind, Verdict, Wanted};
use crate::dungeon::{Fate, Model};
use crate::error::Result;
use crate::play::treasure::{left_in, pieces_called};

pub const MARK: Verb = Verb::new(
    &["slain", "fled", "friendly", "clear", "cleared", "dealt", "slay", "kill", "befriend"],
    &[("slain [N] [CREATURE]", "All of them, or so many. Or fled, friendly or clear")],
    mark,
);
pub const TAKE: Verb = Verb::new(
    &["take"],
    &[("take [PART]", "The treasure; or such as 500 sp and gems, or one piece by its name")],
    take,
);
pub const PUT: Verb = Verb::new(
    &["put"],
    &[("put PLACE|outside", "Move the party, with no time or rolls")],
    |typed| {
        let place =
            given(typed.words).ok_or_else(|| typed.takes("a place", "put 3, or put outside"))?;
        Ok(PartyAction::Put { place: goal_called(typed.model(), place)? }.into())
    },
);

/// A fate at the end of the words takes the place of the verb's.
fn mark(typed: &Typed) -> Result<Action> {
    let after_with =
        typed.words.strip_prefix("with").filter(|rest| rest.is_empty() || rest.starts_with(' '));
    let (words, place) = without_place(typed.model(), after_with.unwrap_or(typed.words).trim())?;
    let (before, last) = words.rsplit_once(' ').unwrap_or(("", words));
    let words = if Fate::named(last).is_some() { before } else { words };
    let fate = Fate::named(last).or(Fate::named(typed.verb)).ok_or_else(|| typed.unreadable())?;
    let (first, rest) = words.split_once(' ').unwrap_or((words, ""));
    let count = first.parse().ok();
    let band = given(if count.is_some() { rest } else { words }).map(String::from);
    Ok(PartyAction::Mark(Verdict { fate, count, band, place }).into())
}

fn take(typed: &Typed) -> Result<Action> {
    let words = typed.words.to_lowercase();
    let hoard = left_in(typed.model().here()).unwrap_or_default();
    // A piece's own name may have an "and" in it.
    let is_one_piece = !pieces_called(&words, &hoard).is_empty();
    let phrases = if is_one_piece { vec![&*words] } else { words.split(" and ").collect() };
    let read = |phrase: &str| {
        let bare = phrase.replace(',', "");
        let words: Vec<&str> =
            bare.split_whitespace().filter(|word| !["the", "all"].contains(word)).collect();
        amounts(&words).unwrap_or_else(|| vec![Wanted::Piece { name: phrase.trim().into() }])
    };
    Ok(PartyAction::Take { wanted: phrases.into_iter().flat_map(read).collect() }.into())
}

fn kind_called(word: &str) -> Option<TreasureKind> {
    match word {
        "sp" | "silver" => Some(TreasureKind::Silver),
        "gp" | "gold" => Some(TreasureKind::Gold),
        "coins" => Some(TreasureKind::Coins),
        "gems" | "gem" => Some(TreasureKind::Gems),
        "jewellery" | "jewelry" | "jewels" | "jewel" => Some(TreasureKind::Jewellery),
        "magic" => Some(TreasureKind::Magic),
        _ => None,
    }
}

/// Such as "500 sp", "gems 2" or "gem worth 100 gp". They need no "and" between them.
fn amounts(words: &[&str]) -> Option<Vec<Wanted>> {
    let number = |word: &&str| word.parse::<u32>().ok();
    // "gems 2 gold 10" and "gems 10 gold" are told apart by how they end.
    let counts_follow = words.last().and_then(number).is_some();
    let mut words = words.iter().copied().peekable();
    let mut wanted = Vec::new();
    while let Some(first) = words.next() {
        let leading = number(&first);
        let kind = kind_called(if leading.is_some() { words.next()? } else { first })?;
        if kind == TreasureKind::Gems
            && words.next_if(|word| ["worth", "of"].contains(word)).is_some()
        {
            let worth = number(&words.next()?)?;
            words.next_if_eq(&"gp");
            wanted.push(Wanted::GemsWorth { worth, count: leading.unwrap_or(1) });
            continue;
        }
        let count = match leading.is_none() && counts_follow {
            true => words.next_if(|word| number(word).is_some()).as_ref().and_then(number),
            false => leading,
        };
        if kind == TreasureKind::Coins && count.is_some() {
            return None;
        }
        wanted.push(Wanted::Kind { kind, count });
    }
    Some(wanted)
}

pub fn spelled(model: &Model, action: &PartyAction) -> String {
    match action {
        PartyAction::Mark(Verdict { fate, count, band, place }) => {
            let verb = if *fate == Fate::Cleared { "clear" } else { fate.words() };
            line([verb.into(), figure(*count), figure(band.as_ref()), in_place(model, place)])
        }
        PartyAction::Take { wanted } => {
            line(["take", &wanted.iter().map(part_spelled).collect::<Vec<_>>().join(" and ")])
        }
        PartyAction::Put { place } => format!("put {}", handle_of(model, place)),
    }
}

fn part_spelled(wanted: &Wanted) -> String {
    match wanted {
        Wanted::Kind { kind, count } => {
            let word = match kind {
                TreasureKind::Silver => "sp",
                TreasureKind::Gold => "gp",
                TreasureKind::Coins => "coins",
                TreasureKind::Gems => "gems",
                TreasureKind::Jewellery => "jewellery",
                TreasureKind::Magic => "magic",
            };
            line([&figure(*count), word])
        }
        Wanted::GemsWorth { worth, count } => format!("{count} gems worth {worth}"),
        Wanted::Piece { name } => name.clone(),
    }
}
