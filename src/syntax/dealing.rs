//! The words for a party's dealings with those who live in an Underworld, and for passing days.

use super::plan::{faction_called, thing_called, thing_spelled};
use super::verb::{Takes, Typed, Verb, given, line};
use crate::action::DealingAction::{self, *};
use crate::action::{Action, PassAction};
use crate::dungeon::Bait;
use crate::dungeon::{FactionId, Model};
use crate::error::{Error, Result};
use crate::words::loosely;

pub const VERBS: &[Verb] = &[
    Verb::new(
        &["hurt"],
        &[("hurt [BAND] N DAMAGE", "Tick off the Nth one's hit points; less than 0 heals")],
        hurt,
    ),
    Verb::new(&["morale"], &[("morale", "Check it; those who break run for help")], |typed| {
        typed.alone(Morale)
    }),
    Verb::new(
        &["alarm"],
        &[(
            "alarm [now|off]",
            "Bring the neighbours; have them arrive; or call them off, and any chase",
        )],
        |typed| match loosely(typed.words).as_str() {
            "" => Ok(Alarm.into()),
            "now" => Ok(Arrive.into()),
            "off" => Ok(Calm.into()),
            _ => Err(typed.unreadable()),
        },
    ),
    Verb::new(&["drop"], &[("drop food|treasure", "To stop those who give chase")], |typed| {
        let mut baits = [Bait::Food, Bait::Treasure].into_iter();
        let bait = baits.find(|bait| bait.word() == loosely(typed.words));
        Ok(Drop { bait: bait.ok_or_else(|| typed.unreadable())? }.into())
    }),
    Verb::new(
        &["examine"],
        &[("examine THING", "Tell them what a closer look finds; a clue goes in their journal")],
        |typed| Ok(Examine { thing: thing_called(typed.model().here(), typed.words)? }.into()),
    ),
    Verb::new(
        &["errand"],
        &[("errand [FACTION] [done]", "They take on a faction's want, or have done it")],
        |typed| {
            let name = typed.words.strip_suffix("done");
            let faction = faction(typed, name.unwrap_or(typed.words))?;
            Ok(Errand { faction, is_done: name.is_some() }.into())
        },
    ),
    Verb::new(
        &["promise"],
        &[
            ("promise TEXT", "They promise it to whoever is at hand"),
            ("promise N kept|broken", "Settle the Nth that is open"),
        ],
        promise,
    )
    .taking(Takes::Line),
    Verb::new(
        &["carry"],
        &[
            ("carry TEXT", "They take along something that is not treasure"),
            ("carry N gone", "They no longer have the Nth"),
        ],
        |typed| {
            let number = typed.words.strip_suffix(" gone").and_then(|it| it.parse::<usize>().ok());
            let parting = number.map(|number| PartWith { thing: number.wrapping_sub(1) });
            Ok(parting.unwrap_or(Carry { text: typed.words.into() }).into())
        },
    )
    .taking(Takes::Line),
    Verb::new(
        &["standing"],
        &[("standing [FACTION] N", "Say how a faction thinks of them, from -3 to 3")],
        |typed| {
            let (name, figure) = typed.words.rsplit_once(' ').unwrap_or(("", typed.words));
            let standing = figure.parse().map_err(|_| typed.unreadable())?;
            Ok(Standing { faction: faction(typed, name)?, standing }.into())
        },
    ),
    Verb::new(
        &["pass"],
        &[(
            "pass DAYS [strike N...] [again N...]",
            "Propose what the factions do meanwhile; strike out lines or roll them again; add \
             apply to do it",
        )],
        pass,
    ),
];

/// With no name, the one at hand.
fn faction(typed: &Typed, name: &str) -> Result<FactionId> {
    match (given(name), typed.model().faction_at_hand()) {
        (Some(name), _) => faction_called(typed.model(), name),
        (None, Some(faction)) => Ok(faction.id.clone()),
        (None, None) => Err(typed.unreadable()),
    }
}

fn hurt(typed: &Typed) -> Result<Action> {
    let mut words = typed.words.rsplitn(3, ' ');
    let damage = words.next().and_then(|damage| damage.parse().ok());
    let which = words.next().and_then(|which| which.parse::<usize>().ok()?.checked_sub(1));
    let (which, damage) = which.zip(damage).ok_or_else(|| typed.unreadable())?;
    let company = typed.model().company();
    let tables = typed.campaign.tables()?;
    let band = match words.next().map(|name| (name, name.parse::<usize>())) {
        None => Some(0),
        Some((_, Ok(number))) => number.checked_sub(1),
        Some((name, _)) => company.iter().position(|band| band.answers_to(name, tables)),
    };
    let band = band.ok_or_else(|| Error::cannot("there are no such creatures here"))?;
    Ok(Hurt { band, which, damage }.into())
}

fn promise(typed: &Typed) -> Result<Action> {
    let settled = typed.words.split_once(' ').and_then(|(number, how)| {
        let promise = number.parse::<usize>().ok()?.checked_sub(1)?;
        ["kept", "broken"].contains(&how).then_some(Settle { promise, is_kept: how == "kept" })
    });
    Ok(settled.unwrap_or(Promise { text: typed.words.into() }).into())
}

fn pass(typed: &Typed) -> Result<Action> {
    let words = typed.words.to_lowercase();
    let mut words = words.split([' ', ',']).filter(|it| !["", "and", "day", "days"].contains(it));
    let days = words.next().and_then(|days| days.parse().ok());
    let days = days.ok_or_else(|| typed.takes("a number of days", "pass 7"))?;
    let mut action = PassAction { days, struck: Vec::new(), again: Vec::new(), apply: false };
    let mut list = "";
    for word in words {
        match (word.trim_start_matches('-'), word.parse(), list) {
            ("week" | "weeks", ..) => action.days = days.saturating_mul(7),
            ("apply", ..) => action.apply = true,
            ("strike" | "again", ..) => list = word.trim_start_matches('-'),
            (_, Ok(number), "strike") => action.struck.push(number),
            (_, Ok(number), "again") => action.again.push(number),
            _ => return Err(typed.unreadable()),
        }
    }
    Ok(action.into())
}

pub fn spelled(model: &Model, action: &DealingAction) -> String {
    let nth = |position: &usize| position.saturating_add(1).to_string();
    match action {
        Hurt { band: 0, which, damage } => format!("hurt {} {damage}", nth(which)),
        Hurt { band, which, damage } => format!("hurt {} {} {damage}", nth(band), nth(which)),
        Morale => "morale".into(),
        Alarm => "alarm".into(),
        Arrive => "alarm now".into(),
        Calm => "alarm off".into(),
        Drop { bait } => format!("drop {}", bait.word()),
        Examine { thing } => format!("examine {}", thing_spelled(model.here(), *thing)),
        Errand { faction, is_done } => {
            line(["errand", faction, if *is_done { "done" } else { "" }])
        }
        Promise { text } => format!("promise {text}"),
        Settle { promise, is_kept } => {
            format!("promise {} {}", nth(promise), if *is_kept { "kept" } else { "broken" })
        }
        Carry { text } => format!("carry {text}"),
        PartWith { thing } => format!("carry {} gone", nth(thing)),
        Standing { faction, standing } => format!("standing {faction} {standing}"),
    }
}

pub fn pass_spelled(PassAction { days, struck, again, apply }: &PassAction) -> String {
    let lines = |word: &str, numbers: &[u32]| match numbers {
        [] => String::new(),
        _ => format!("{word} {}", line(numbers.iter().map(u32::to_string))),
    };
    let apply = if *apply { "apply" } else { "" };
    line([format!("pass {days}"), lines("strike", struck), lines("again", again), apply.into()])
}
