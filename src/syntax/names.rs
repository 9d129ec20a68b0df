//! Finds the place or the exit that some words mean.

use crate::dungeon::{Model, Place, PlaceId, Procedure, SURFACE, Topic, Way, WayId};
use crate::error::{Error, Result};
use crate::words::{called, listed};

/// By its number, id or name. An Underworld's is such as `2-14`.
pub fn place_called<'a>(model: &'a Model, typed: &str) -> Result<&'a Place> {
    match model.is_a_crawl() {
        true => Ok(&model.places[position_in_a_crawl(model, typed)?]),
        false => model.room_called(typed.trim()),
    }
}

pub fn id_called(model: &Model, typed: &str) -> Result<PlaceId> {
    place_called(model, typed).map(|place| place.id.clone())
}

/// Somewhere for the party to go. In an Underworld, a bare number is on their own level.
pub fn goal_called(model: &Model, typed: &str) -> Result<PlaceId> {
    let typed = typed.trim().trim_start_matches("room ");
    if ["out", "outside", "surface"].contains(&typed.to_lowercase().as_str()) {
        return Ok(SURFACE.clone());
    }
    let level = model.here().level.as_ref().filter(|_| !typed.contains(['-', ' ', '.']));
    id_called(model, &level.map_or(typed.into(), |level| format!("{level}-{typed}")))
}

/// What is typed for a place.
pub fn handle_of(model: &Model, id: &PlaceId) -> String {
    match model.find_place(id).map(|at| &model.places[at]) {
        Ok(place) if place.is_surface() => "outside".into(),
        Ok(place) if model.is_a_crawl() => place.key.clone().unwrap_or_else(|| id.to_string()),
        Ok(place) => place.handle(),
        Err(_) => id.to_string(),
    }
}

/// The tables whose results can be rolled again.
pub fn topics_of(model: &Model) -> &'static [Topic] {
    match model.procedure {
        Procedure::Underworld => &[],
        Procedure::Pointcrawl => &crate::play::pointcrawl::TOPICS,
        Procedure::Depthcrawl => &crate::play::depthcrawl::TOPICS,
    }
}

pub fn topic_called(model: &Model, word: &str) -> Option<Topic> {
    let word = crate::tables::plain(word);
    topics_of(model).iter().copied().find(|topic| topic.word().trim_end_matches('s') == word)
}

/// Takes a closing "in 5" off some words.
pub fn without_place<'a>(model: &Model, words: &'a str) -> Result<(&'a str, Option<PlaceId>)> {
    let (before, last) = words.rsplit_once(' ').unwrap_or(("", words));
    let before =
        before.strip_suffix("in").filter(|before| before.is_empty() || before.ends_with(' '));
    match before
        .filter(|_| model.is_a_crawl() && last.starts_with(|letter: char| letter.is_ascii_digit()))
    {
        Some(before) => Ok((before.trim(), Some(id_called(model, last)?))),
        None => Ok((words, None)),
    }
}

pub fn in_place(model: &Model, place: &Option<PlaceId>) -> String {
    place.as_ref().map(|id| format!("in {}", handle_of(model, id))).unwrap_or_default()
}

/// An exit from the party's place in a crawl, by its letter or id.
/// None if `typed` is not the shape of either.
pub fn way_called(model: &Model, typed: &str) -> Result<Option<WayId>> {
    let here = model.here();
    let typed = typed.trim();
    let is_it = |way: &&Way| {
        way.id.as_str() == typed
            || !typed.is_empty() && way.letter_at(&here.id).eq_ignore_ascii_case(typed)
    };
    let cause = match model.ways.iter().filter(|way| way.leaves(&here.id)).find(is_it) {
        Some(way) => return Ok(Some(way.id.clone())),
        None if model.ways.iter().any(|way| way.id.as_str() == typed) => {
            format!("the way {typed} does not lead from {}", here.label())
        }
        None if model.places.iter().any(|place| place.key.as_deref() == Some(typed)) => {
            return Ok(None);
        }
        None if typed.len() == 1 && typed.starts_with(char::is_alphabetic) => {
            format!("{} has no exit {}", here.label(), typed.to_uppercase())
        }
        None => return Ok(None),
    };
    Err(Error::cannot(cause))
}

fn position_in_a_crawl(model: &Model, typed: &str) -> Result<usize> {
    let typed = typed.trim();
    let typed =
        ["room ", "location "].iter().find_map(|word| typed.strip_prefix(word)).unwrap_or(typed);
    let id = match typed.to_lowercase().as_str() {
        "here" => &model.party.place,
        "out" | "outside" => SURFACE,
        _ => typed,
    };
    let keyed = model
        .places
        .iter()
        .position(|place| place.key.as_ref().is_some_and(|key| key.eq_ignore_ascii_case(typed)));
    if let Some(at) =
        keyed.or_else(|| model.places.iter().position(|place| place.id.as_str() == id))
    {
        return Ok(at);
    }
    match called(typed, 0..model.places.len(), |at| {
        model.places[*at].name.clone().unwrap_or_default()
    })[..]
    {
        [at] if !typed.is_empty() => Ok(at),
        ref several @ [_, _, ..] => {
            let labels: Vec<String> =
                several.iter().take(6).map(|at| model.places[*at].label()).collect();
            Err(Error::new(format!("\"{typed}\" could be {}", listed(&labels)), "give its number"))
        }
        _ => Err(Error::new(
            format!("there is no place \"{typed}\""),
            "give its number on the map, or its name",
        )),
    }
}
