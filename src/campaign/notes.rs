//! The referee's notes: on a place, or on a row of a crawl's table.

use crate::dungeon::{Edit, MOST_NOTE, Model, Place, Procedure, RowNote, Topic};
use crate::error::{Error, Result};
use crate::play::crawl::{Asked, Rules, place_called, row_called};
use crate::words::{counted, grouped, loosely};
use crate::{play::depthcrawl, play::pointcrawl};

enum Subject {
    Place(usize),
    Row(Topic, String),
}

impl Subject {
    /// None if the words are not the shape of a subject, and so may be the start of the note.
    fn read(model: &Model, rules: Option<&Rules>, words: &str) -> Result<Option<Self>> {
        if words == "here" {
            return Self::here(model).map(Some);
        }
        let is_number = |words: &str| {
            words.starts_with(|letter: char| letter.is_ascii_digit()) && !words.contains(' ')
        };
        let Some(rules) = rules else {
            let place = is_number(words.trim_start_matches('@'))
                .then(|| model.room_called(words))
                .transpose()?;
            return Ok(place.map(|place| Self::Place(model.place_at(&place.id))));
        };
        let is_points = model.procedure == Procedure::Pointcrawl;
        let (first, row) = words.split_once(' ').unwrap_or((words, ""));
        let topics = if is_points { &pointcrawl::TOPICS } else { &depthcrawl::TOPICS };
        let topic = Asked::topic(first, topics);
        match topic.filter(|topic| !row.is_empty() && (*topic != Topic::Room || !is_number(row))) {
            Some(topic) => {
                let tables = &rules.tables;
                let table = if topic == Topic::Hazard {
                    pointcrawl::hazard_table(tables)
                } else {
                    tables.get(topic.table())
                };
                let row = row_called(table?, row).map_err(|error| {
                    Error::new(
                        error.to_string(),
                        format!("{}; for a note on this place, begin: note here:", error.hint()),
                    )
                })?;
                Ok(Some(Self::Row(topic, row.name_and_rest().0.into())))
            }
            None if is_number(words) || topic.is_some() && !row.is_empty() => {
                Ok(Some(Self::Place(place_called(model, words)?)))
            }
            None => {
                let is_it = |at: &usize| {
                    model.places[*at]
                        .name
                        .as_ref()
                        .is_some_and(|name| loosely(name) == loosely(words))
                };
                let place = place_called(model, words).ok().filter(is_it);
                // "note The Dog: ..." is on the row of that name.
                let row = topics.iter().rev().find_map(|topic| {
                    let names = rules
                        .tables
                        .find(topic.table())?
                        .rows
                        .iter()
                        .map(|row| row.name_and_rest().0);
                    names
                        .into_iter()
                        .find(|name| loosely(name) == loosely(words))
                        .map(|name| Self::Row(*topic, name.into()))
                });
                Ok(place.map(Self::Place).or(row))
            }
        }
    }

    fn here(model: &Model) -> Result<Self> {
        if model.here().is_surface() {
            let place = if model.is_a_crawl() { "3" } else { "1-3" };
            return Err(Error::new(
                "the party is outside, so a place must be named",
                format!("write it like: note {place}: TEXT"),
            ));
        }
        Ok(Self::Place(model.place_at(&model.party.place)))
    }

    fn name(&self, model: &Model) -> String {
        match self {
            Self::Place(at) => model.title_of(&model.places[*at]),
            Self::Row(topic, row) => format!("the {} \"{row}\"", topic.word()),
        }
    }
}

/// `note [SUBJECT:] TEXT`
pub fn write(edit: &mut Edit, rules: Option<&Rules>, words: &str) -> Result<String> {
    let (before, after) = words.split_once(':').unwrap_or(("", words));
    let named = Some(before.trim())
        .filter(|before| !before.is_empty())
        .map(|before| Subject::read(edit, rules, before));
    let (subject, text) = match named.transpose()?.flatten() {
        Some(subject) => (subject, after.trim()),
        None => (Subject::here(edit)?, words),
    };
    if text.is_empty() || text.chars().count() > MOST_NOTE {
        let hint = format!(
            "write 1 to {} letters, like: note the well is poisoned",
            grouped(MOST_NOTE as u64)
        );
        return Err(Error::new("the note is empty or too long", hint));
    }
    let told = format!("Noted on {}: {text}", subject.name(edit));
    match subject {
        Subject::Place(at) => {
            // Without a letter a passage has no entry, and its note could not be found.
            let key =
                edit.places[at].key.clone().unwrap_or_else(|| edit.free_key(&edit.places[at]));
            let place: &mut Place = edit.at(at);
            place.notes.push(text.into());
            if place.level.is_some() {
                place.key = Some(key);
            }
        }
        Subject::Row(topic, row) => _ = edit.push(RowNote { topic, row, text: text.into() }),
    }
    Ok(told)
}

/// `forget [SUBJECT]`
pub fn forget(edit: &mut Edit, rules: Option<&Rules>, words: &str) -> Result<String> {
    let subject = if words.is_empty() {
        Some(Subject::here(edit)?)
    } else {
        Subject::read(edit, rules, words)?
    };
    let subject = subject.ok_or_else(|| {
        Error::new(
            format!("\"{words}\" is not a place or a row"),
            "write it like: forget 3, or forget encounter 12",
        )
    })?;
    let count = match &subject {
        Subject::Place(at) => std::mem::take(&mut edit.at::<Place>(*at).notes).len(),
        Subject::Row(topic, row) => {
            let is_on_it =
                |note: &RowNote| note.topic == *topic && loosely(&note.row) == loosely(row);
            let (gone, kept): (Vec<RowNote>, _) = edit.take_all().into_iter().partition(is_on_it);
            kept.into_iter().for_each(|note| _ = edit.push(note));
            gone.len()
        }
    };
    if count == 0 {
        return Err(Error::new(
            format!("{} has no notes", subject.name(edit)),
            "a place's notes are in its entry",
        ));
    }
    Ok(format!("Rubbed out {} on {}.", counted(count, "note", "notes"), subject.name(edit)))
}
