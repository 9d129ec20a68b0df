//! Finds the place, exit or row that a referee means.

use crate::dungeon::{Model, SURFACE, Topic, Way};
use crate::error::{Error, Result};
use crate::tables::{Row, Table};
use crate::words::{called, listed};

/// The position of a place, by its number, id or name.
pub fn place_called(model: &Model, typed: &str) -> Result<usize> {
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
    if let Some(at) = keyed.or_else(|| model.places.iter().position(|place| place.id == id)) {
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

/// The ways that can be taken from a place, with their positions:
/// the lettered ones in order, and then the rest.
pub fn exits_of<'a>(model: &'a Model, here: &str) -> Vec<(usize, &'a Way)> {
    let mut exits: Vec<_> =
        model.ways.iter().enumerate().filter(|(_, way)| way.leaves(here)).collect();
    exits.sort_by_key(|(_, way)| {
        (way.letter_at(here).is_empty(), way.letter_at(here).len(), way.letter_at(here))
    });
    exits
}

/// The position of an exit from the party's place, by its letter or id.
/// None if `typed` is not the shape of either.
pub fn exit_called(model: &Model, typed: &str) -> Result<Option<usize>> {
    let (here, typed) = (model.here(), typed.trim());
    let is_it = |way: &Way| {
        way.id == typed || !typed.is_empty() && way.letter_at(&here.id).eq_ignore_ascii_case(typed)
    };
    let cause = match exits_of(model, &here.id).into_iter().find(|(_, way)| is_it(way)) {
        Some((at, _)) => return Ok(Some(at)),
        None if model.ways.iter().any(|way| way.id == typed) => {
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

/// A row, by a total that brings it up or by its name.
pub fn row_called<'a>(table: &'a Table, typed: &str) -> Result<&'a Row> {
    let rows: Vec<&Row> = match typed.trim().parse() {
        Ok(total) => table.rows.iter().filter(|row| row.covers(total)).take(1).collect(),
        Err(_) => called(typed, &table.rows, |row| row.name_and_rest().0.into()),
    };
    let name = |row: &Row| crate::words::loosely(row.name_and_rest().0);
    match rows[..] {
        [first, ..] if rows.iter().all(|row| name(row) == name(first)) => Ok(first),
        [] => Err(Error::new(
            format!("{} has no row \"{}\"", table.name, typed.trim()),
            "give a row's number, or a word of its name",
        )),
        _ => {
            let some = rows
                .iter()
                .take(6)
                .map(|row| format!("{} ({})", row.span().0, row.name_and_rest().0));
            let cause =
                format!("\"{}\" could be {}", typed.trim(), listed(&some.collect::<Vec<_>>()));
            Err(Error::new(cause, "give its number"))
        }
    }
}

/// What follows `reroll` or `pick`: `TABLE [ROW] [in PLACE]`.
pub struct Asked<'a> {
    pub topic: Topic,
    /// Empty if it is to be rolled.
    pub row: &'a str,
    pub at: usize,
}

impl<'a> Asked<'a> {
    pub fn read(model: &Model, verb: &str, words: &'a str, topics: &[Topic]) -> Result<Self> {
        let (words, at) = Self::place_in(model, words)?;
        let (table, row) = words.split_once(' ').unwrap_or((words, ""));
        let topic = Self::topic(table, topics)
            .filter(|_| row.is_empty() == (verb == "reroll"))
            .ok_or_else(|| {
                let tables: Vec<&str> = topics.iter().map(|topic| topic.word()).collect();
                let (needs, row) =
                    if verb == "reroll" { ("a table", "") } else { ("a table and a row", " 7") };
                let hint = format!(
                    "write it like: {verb} {}{row}. The tables are {}",
                    tables[0],
                    listed(&tables)
                );
                Error::new(format!("{verb} takes {needs}"), hint)
            })?;
        Ok(Self { topic, row, at })
    }

    pub fn topic(word: &str, topics: &[Topic]) -> Option<Topic> {
        let word = crate::tables::plain(word);
        topics.iter().copied().find(|topic| topic.word().trim_end_matches('s') == word)
    }

    /// Takes a closing "in 5" off some words. Without one, the place is the party's.
    pub fn place_in(model: &Model, words: &'a str) -> Result<(&'a str, usize)> {
        let (before, last) = words.rsplit_once(' ').unwrap_or(("", words));
        let before =
            before.strip_suffix("in").filter(|before| before.is_empty() || before.ends_with(' '));
        let (words, at) =
            match before.filter(|_| last.starts_with(|letter: char| letter.is_ascii_digit())) {
                Some(before) => (before.trim(), place_called(model, last)?),
                None => (words, model.place_at(&model.party.place)),
            };
        if model.places[at].is_surface() {
            Err(Error::cannot("the party is outside"))
        } else {
            Ok((words, at))
        }
    }
}
