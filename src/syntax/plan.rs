//! The words for changing the plan.

use super::names::{handle_of, id_called};
use super::verb::{Takes, Typed, Verb, given, line};
use crate::action::PlanAction::{self, *};
use crate::action::{Action, FactionField, ThingField};
use crate::dungeon::{FactionId, LinkId, LinkKind, Model, Place, PlaceId, SURFACE};
use crate::error::{Error, Result};
use crate::words::{called, listed};

pub const VERBS: &[Verb] = &[
    Verb::new(
        &["plan"],
        &[("plan [LEVEL]", "Give factions, links and things to levels that have none")],
        |typed| Ok(Plan { level: given(typed.words).map(Into::into) }.into()),
    ),
    Verb::new(
        &["ended"],
        &[("ended LEVEL: TEXT", "Say how what was going on there ended; with no text, it has not")],
        |typed| {
            let (level, text) = typed.words.split_once(':').ok_or_else(|| typed.unreadable())?;
            Ok(Solve { level: level.trim().into(), text: text.trim().into() }.into())
        },
    )
    .taking(Takes::Lines),
    Verb::new(
        &["faction"],
        &[
            (
                "faction NAME PART: TEXT",
                "Its name, about, leader, manner, want, stake, fear, offer, greeting or alarm",
            ),
            ("faction add PLACE: NAME", "Make a faction of a room's creatures"),
            ("faction NAME|none holds PLACE", "Give it a room and its creatures"),
            ("faction NAME remove", "Its creatures stay, as nobody's"),
        ],
        faction,
    )
    .taking(Takes::Lines),
    Verb::new(
        &["link"],
        &[(
            "link PLACE PLACE [KIND]: TEXT",
            "Add a link, or rewrite it. A rumour starts from outside",
        )],
        link,
    )
    .taking(Takes::Lines),
    Verb::new(&["unlink"], &[("unlink PLACE PLACE [KIND]", "Remove a link")], |typed| {
        let link = link_called(typed, typed.words)?;
        Ok(RemoveLink { link: link.ok_or_else(|| no_such("link", typed.words))? }.into())
    }),
    Verb::new(
        &["thing"],
        &[
            (
                "thing PLACE NAME PART: TEXT",
                "Its name, seen, closer, do, result, or-do, or-result or secret",
            ),
            ("thing PLACE add: NAME", "Add a thing to a room"),
            ("thing PLACE NAME remove", "Take it away, with any link that it has"),
        ],
        thing,
    )
    .taking(Takes::Lines),
];

fn no_such(what: &str, words: &str) -> Error {
    Error::new(format!("there is no {what} \"{words}\""), "the key shows what there is")
}

/// The only one of some things that has the name.
fn the_one(what: &str, words: &str, names: &[&str]) -> Result<usize> {
    match called(words, 0..names.len(), |at| names[*at].to_owned())[..] {
        [at] if !words.is_empty() => Ok(at),
        [] | [_] => Err(no_such(what, words)),
        ref several => {
            let several: Vec<&str> = several.iter().take(6).map(|at| names[*at]).collect();
            let cause = format!("\"{words}\" could be {}", listed(&several));
            Err(Error::new(cause, "give more of its name, or its number"))
        }
    }
}

/// The words before the last, and the last.
fn parted(words: &str) -> (&str, &str) {
    let words = words.trim();
    words.rsplit_once(' ').map_or(("", words), |(before, last)| (before.trim(), last))
}

pub fn faction_called(model: &Model, words: &str) -> Result<FactionId> {
    let names: Vec<&str> = model.factions.iter().map(|faction| faction.name.as_str()).collect();
    let by_id = model.factions.iter().position(|faction| *faction.id == *words);
    Ok(model.factions[by_id.map_or_else(|| the_one("faction", words, &names), Ok)?].id.clone())
}

fn faction(typed: &Typed) -> Result<Action> {
    let model = typed.model();
    let (subject, text) = typed.words.split_once(':').unwrap_or((typed.words, ""));
    let (name, last) = parted(subject);
    let text = text.trim().into();
    let field = FactionField::ALL.into_iter().find(|field| field.word().eq_ignore_ascii_case(last));
    let action = match (parted(name), field.filter(|_| typed.words.contains(':'))) {
        (_, Some(field)) => SetFaction { faction: faction_called(model, name)?, field, text },
        (("", "add"), _) => AddFaction { name: text, place: id_called(model, last)? },
        (("none", "holds"), _) => Hold { faction: None, place: id_called(model, last)? },
        ((name, "holds"), _) => {
            Hold { faction: Some(faction_called(model, name)?), place: id_called(model, last)? }
        }
        _ if last == "remove" => RemoveFaction { faction: faction_called(model, name)? },
        _ => return Err(typed.unreadable()),
    };
    Ok(action.into())
}

fn ends_and_kind(typed: &Typed, words: &str) -> Result<([PlaceId; 2], Option<LinkKind>)> {
    let end = |word: &str| match word {
        "outside" | "surface" => Ok(SURFACE.clone()),
        word => id_called(typed.model(), word),
    };
    let kind = |word: &str| {
        let kind = LinkKind::ALL.into_iter().find(|kind| kind.word().eq_ignore_ascii_case(word));
        let hint = format!("the kinds are {}", listed(&LinkKind::ALL.map(LinkKind::word)));
        kind.ok_or_else(|| Error::new(format!("there is no kind of link \"{word}\""), hint))
    };
    match words.split_whitespace().filter(|word| *word != "to").collect::<Vec<_>>()[..] {
        [from, to] => Ok(([end(from)?, end(to)?], None)),
        [from, to, word] => Ok(([end(from)?, end(to)?], Some(kind(word)?))),
        _ => Err(typed.unreadable()),
    }
}

/// By its id, or by its ends. None if there is no such link yet.
fn link_called(typed: &Typed, words: &str) -> Result<Option<LinkId>> {
    let links = &typed.model().links;
    if let Some(link) = links.iter().find(|link| *link.id == *words.trim()) {
        return Ok(Some(link.id.clone()));
    }
    let ([from, to], kind) = ends_and_kind(typed, words)?;
    let fitting = links.iter().filter(|link| link.from == from && link.to == to);
    let fitting: Vec<_> =
        fitting.filter(|link| kind.is_none_or(|kind| kind == link.kind)).collect();
    if fitting.len() > 1 {
        let each: Vec<String> =
            fitting.iter().map(|it| format!("{} ({})", it.id, it.text)).collect();
        return Err(Error::new(format!("that could be {}", listed(&each)), "give its id alone"));
    }
    Ok(fitting.first().map(|link| link.id.clone()))
}

fn link(typed: &Typed) -> Result<Action> {
    let (subject, text) = typed.words.split_once(':').ok_or_else(|| typed.unreadable())?;
    let text = text.trim().into();
    // A second of the same kind is asked for by "new".
    let (before, last) = parted(subject);
    let is_new = last == "new" || subject.starts_with("outside");
    let subject = if last == "new" { before } else { subject };
    if !is_new && let Some(link) = link_called(typed, subject)? {
        return Ok(SetLink { link, text }.into());
    }
    let ([from, to], kind) = ends_and_kind(typed, subject)?;
    let usual = if from == SURFACE { LinkKind::Rumour } else { LinkKind::Clue };
    Ok(AddLink { sort: kind.unwrap_or(usual), from, to, text }.into())
}

/// By its name, or its number from 1.
pub fn thing_called(place: &Place, words: &str) -> Result<usize> {
    let names: Vec<&str> = place.things.iter().map(|thing| thing.name.as_str()).collect();
    match words.parse::<usize>() {
        Ok(number @ 1..) => Ok(number - 1),
        _ => the_one("thing", words.trim_start_matches("the "), &names),
    }
}

/// By its name if that would be read as it, or else by its number.
pub fn thing_spelled(place: &Place, thing: usize) -> String {
    let name = place.things.get(thing).map_or("", |it| &it.name);
    let is_clear = thing_called(place, name).ok() == Some(thing);
    if is_clear { name.into() } else { thing.saturating_add(1).to_string() }
}

fn thing(typed: &Typed) -> Result<Action> {
    let (subject, text) = typed.words.split_once(':').unwrap_or((typed.words, ""));
    let (room, rest) = subject.trim().split_once(' ').ok_or_else(|| typed.unreadable())?;
    let room = typed.model().room_called(room)?;
    let place = room.id.clone();
    let (name, last) = parted(rest);
    let text = text.trim().into();
    let field = ThingField::ALL.into_iter().find(|field| field.word().eq_ignore_ascii_case(last));
    let action = match (last, field.filter(|_| typed.words.contains(':'))) {
        (_, Some(field)) => SetThing { place, thing: thing_called(room, name)?, field, text },
        ("add", _) => SetThing { place, thing: room.things.len(), field: ThingField::Name, text },
        ("remove", _) => RemoveThing { place, thing: thing_called(room, name)? },
        _ => return Err(typed.unreadable()),
    };
    Ok(action.into())
}

pub fn spelled(model: &Model, action: &PlanAction) -> String {
    let handle = |id: &PlaceId| handle_of(model, id);
    match action {
        Plan { level } => line(["plan", level.as_deref().unwrap_or_default()]),
        Solve { level, text } => format!("ended {level}: {text}"),
        AddFaction { name, place } => format!("faction add {}: {name}", handle(place)),
        SetFaction { faction, field, text } => {
            format!("faction {faction} {}: {text}", field.word())
        }
        Hold { faction, place } => {
            format!("faction {} holds {}", faction.as_deref().unwrap_or("none"), handle(place))
        }
        RemoveFaction { faction } => format!("faction {faction} remove"),
        AddLink { sort, from, to, text } => {
            format!("link {} {} {} new: {text}", handle(from), handle(to), sort.word())
        }
        SetLink { link, text } => format!("link {link}: {text}"),
        RemoveLink { link } => format!("unlink {link}"),
        SetThing { place, thing, field, text } => {
            format!("thing {} {} {}: {text}", handle(place), thing.saturating_add(1), field.word())
        }
        RemoveThing { place, thing } => {
            format!("thing {} {} remove", handle(place), thing.saturating_add(1))
        }
    }
}
