//! The words for writing in the key.

use super::names::{handle_of, id_called, place_called, topic_called, topics_of};
use super::verb::{Takes, Typed, Verb, given};
use crate::action::{Action, EntryAction, Field, Subject};
use crate::dungeon::{Model, PlaceId, Topic};
use crate::error::{Error, Result};
use crate::play::crawl::row_called;
use crate::play::pointcrawl::hazard_table;
use crate::tables::Tables;
use crate::words::{listed, loosely};

pub const IN_AN_UNDERWORLD: &[Verb] = &[
    Verb::new(
        &["reroll"],
        &[("reroll [PLACE]", "Roll its creatures and treasure again")],
        |typed| {
            Ok(EntryAction::Restock { place: place_or_here(typed.model(), typed.words)? }.into())
        },
    ),
    Verb::new(&["lock"], &[("lock [PLACE]", "Keep revamps and re-rolls off it")], |typed| {
        Ok(EntryAction::Lock { place: place_or_here(typed.model(), typed.words)? }.into())
    }),
    Verb::new(&["unlock"], &[("unlock [PLACE]", "Let them change it again")], |typed| {
        Ok(EntryAction::Unlock { place: place_or_here(typed.model(), typed.words)? }.into())
    }),
];

pub const IN_A_CRAWL: &[Verb] = &[Verb::new(
    &["note"],
    &[("note TABLE ROW: TEXT", "A note that comes up with that row, on every visit")],
    note,
)
.taking(Takes::Lines)];

pub const VERBS: &[Verb] = &[
    Verb::new(&["note"], &[("note [PLACE:] TEXT", "A note on a place")], note).taking(Takes::Lines),
    Verb::new(&["forget"], &[("forget [PLACE|TABLE ROW]", "Rub its notes out")], forget),
    Verb::new(
        &["set"],
        &[(
            "set [PLACE] PART: TEXT",
            "Its name, description, creatures or doing; in an Underworld, silver, gold, gems, \
             jewellery, magic, container or cache",
        )],
        set,
    )
    .taking(Takes::Lines),
    Verb::new(&["rename"], &[("rename NAME", "The dungeon's name")], |typed| {
        Ok(EntryAction::Rename { name: typed.words.into() }.into())
    })
    .taking(Takes::Line),
    Verb::new(
        &["pack", "rules"],
        &[
            ("pack NAME|PATH", "Bring in a newer copy of a pack, or lay another over the rest"),
            ("rules NAME|PATH", "Change its game: 1974, 1981, cairn, 5e, or a rules pack of yours"),
        ],
        |typed| {
            let source = given(typed.words.trim_matches('"')).ok_or_else(|| typed.unreadable())?;
            let is_ours = crate::tables::GAMES.contains(&source);
            Ok(if is_ours {
                Action::Game { name: source.into() }
            } else {
                Action::Pack(source.into())
            })
        },
    )
    .taking(Takes::Path),
];

fn place_or_here(model: &Model, words: &str) -> Result<PlaceId> {
    given(words).map_or_else(|| Ok(model.party.place.clone()), |name| id_called(model, name))
}

fn note(typed: &Typed) -> Result<Action> {
    let (before, after) = typed.words.split_once(':').unwrap_or(("", typed.words));
    let named = given(before).map(|before| subject(typed, before)).transpose()?.flatten();
    let text = if named.is_some() { after.trim() } else { typed.words };
    let on = named.map_or_else(|| here(typed.model()), Ok)?;
    Ok(EntryAction::Note { on, text: text.into() }.into())
}

fn forget(typed: &Typed) -> Result<Action> {
    let on = subject(typed, given(typed.words).unwrap_or("here"))?.ok_or_else(|| {
        Error::new(
            format!("\"{}\" is not a place or a row", typed.words),
            "write it like: forget 3, or forget encounter 12",
        )
    })?;
    Ok(EntryAction::Forget { on }.into())
}

fn here(model: &Model) -> Result<Subject> {
    if model.here().is_surface() {
        let place = if model.is_a_crawl() { "3" } else { "1-3" };
        return Err(Error::new(
            "the party is outside, so a place must be named",
            format!("write it like: note {place}: TEXT"),
        ));
    }
    Ok(Subject::Place(model.party.place.clone()))
}

fn is_a_number(words: &str) -> bool {
    words.starts_with(|letter: char| letter.is_ascii_digit()) && !words.contains(' ')
}

/// None if the words are not the shape of a subject, and so may be the start of a note.
fn subject(typed: &Typed, words: &str) -> Result<Option<Subject>> {
    let model = typed.model();
    let place = || id_called(model, words).map(|id| Some(Subject::Place(id)));
    if words == "here" {
        return here(model).map(Some);
    }
    if !model.is_a_crawl() {
        return if is_a_number(words.trim_start_matches('@')) { place() } else { Ok(None) };
    }
    let tables = typed.campaign.tables()?;
    let (first, row) = words.split_once(' ').unwrap_or((words, ""));
    match topic_called(model, first).filter(|_| !row.is_empty()) {
        Some(Topic::Room) if is_a_number(row) => place(),
        Some(topic) => row_of(tables, topic, row).map(Some),
        None if is_a_number(words) => place(),
        None => Ok(whatever_is_called(model, tables, words)),
    }
}

fn row_of(tables: &Tables, topic: Topic, row: &str) -> Result<Subject> {
    let table =
        if topic == Topic::Hazard { hazard_table(tables) } else { tables.get(topic.table()) };
    let row = row_called(table?, row).map_err(|error| {
        Error::new(
            error.to_string(),
            format!("{}; for a note on this place, begin: note here:", error.hint()),
        )
    })?;
    Ok(Subject::Row { topic, name: row.name_and_rest().0.into() })
}

/// The place, or else the row, that has just that name.
fn whatever_is_called(model: &Model, tables: &Tables, words: &str) -> Option<Subject> {
    let is_it = |name: &str| loosely(name) == loosely(words);
    let place =
        place_called(model, words).ok().filter(|place| place.name.as_deref().is_some_and(is_it));
    let row_in = |topic: &Topic| {
        let mut names = tables.find(topic.table())?.rows.iter().map(|row| row.name_and_rest().0);
        names.find(|name| is_it(name)).map(|name| Subject::Row { topic: *topic, name: name.into() })
    };
    place
        .map(|place| Subject::Place(place.id.clone()))
        .or_else(|| topics_of(model).iter().rev().find_map(row_in))
}

fn set(typed: &Typed) -> Result<Action> {
    let (subject, text) = typed.words.split_once(':').unwrap_or((typed.words, ""));
    let subject = subject.trim();
    let (name, word) = subject.rsplit_once(' ').unwrap_or(("", subject));
    let known = Field::all_in(typed.model().procedure);
    let field = known.iter().find(|field| field.word().eq_ignore_ascii_case(word));
    let field = *field.filter(|_| typed.words.contains(':')).ok_or_else(|| {
        let parts: Vec<&str> = known.iter().map(|field| field.word()).collect();
        let hint =
            format!("write it like: set 12 name: Guardroom. The parts are {}", listed(&parts));
        Error::new(format!("\"set {subject}\" cannot be read"), hint)
    })?;
    let place = place_or_here(typed.model(), name)?;
    Ok(EntryAction::Set { place, field, text: text.trim().into() }.into())
}

pub fn spelled(model: &Model, action: &EntryAction) -> String {
    let handle = |id: &PlaceId| handle_of(model, id);
    let subject = |on: &Subject| match on {
        Subject::Place(place) => handle(place),
        Subject::Row { topic, name } => format!("{} {name}", topic.word()),
    };
    match action {
        EntryAction::Note { on, text } => format!("note {}: {text}", subject(on)),
        EntryAction::Forget { on } => format!("forget {}", subject(on)),
        EntryAction::Set { place, field, text } => {
            format!("set {} {}: {text}", handle(place), field.word())
        }
        EntryAction::Rename { name } => format!("rename {name}"),
        EntryAction::Lock { place } => format!("lock {}", handle(place)),
        EntryAction::Unlock { place } => format!("unlock {}", handle(place)),
        EntryAction::Restock { place } => format!("reroll {}", handle(place)),
    }
}
