//! The referee's hand in the key: notes, locks, names, and rolling a room's contents again.

use super::entry;
use super::lookups::Lookups;
use crate::action::{EntryAction, Subject};
use crate::dungeon::{Edit, MOST_NOTE, Mention, Model, Place, PlaceId, RowNote, check_naming};
use crate::error::{Error, Result};
use crate::event::{EntryEvent, Event, NoteSubject};
use crate::generate::{aim_maps, restock};
use crate::tables::Roller;
use crate::words::{grouped, in_lines, loosely, on_one_line};

pub fn perform(action: &EntryAction, edit: &mut Edit, lookups: &Lookups) -> Result<Vec<Event>> {
    let event = match action {
        EntryAction::Set { place, field, text } => {
            let at = position(edit, place)?;
            return entry::set(edit, lookups.tables(edit)?, at, *field, &in_lines(text));
        }
        EntryAction::Note { on, text } => note(edit, on, in_lines(text))?,
        EntryAction::Forget { on } => forget(edit, on)?,
        EntryAction::Rename { name } => rename(edit, on_one_line(name))?,
        _ if edit.is_a_crawl() => return Err(Error::cannot("that is for an Underworld")),
        EntryAction::Lock { place } => EntryEvent::Locked(set_lock(edit, place, true)?),
        EntryAction::Unlock { place } => EntryEvent::Unlocked(set_lock(edit, place, false)?),
        EntryAction::Restock { place } => roll_again(edit, lookups, place)?,
    };
    Ok(vec![event.into()])
}

fn position(model: &Model, id: &PlaceId) -> Result<usize> {
    match model.find_place(id)? {
        at if model.places[at].is_surface() => {
            Err(Error::new("a place must be named", "give its number, such as 1-12"))
        }
        at => Ok(at),
    }
}

fn subject_of(model: &Model, subject: &Subject) -> Result<NoteSubject> {
    Ok(match subject {
        Subject::Place(id) => {
            NoteSubject::Place(Mention::of(model, &model.places[position(model, id)?]))
        }
        Subject::Row { topic, name } => NoteSubject::Row { topic: *topic, name: name.clone() },
    })
}

fn note(edit: &mut Edit, subject: &Subject, text: String) -> Result<EntryEvent> {
    let on = subject_of(edit, subject)?;
    if text.is_empty() || text.chars().count() > MOST_NOTE {
        let hint = format!("write 1 to {} letters", grouped(MOST_NOTE as u64));
        return Err(Error::new("the note is empty or too long", hint));
    }
    match subject {
        Subject::Place(id) => {
            let at = edit.place_at(id);
            // Without a letter a passage has no entry, and its note could not be found.
            let key =
                edit.places[at].key.clone().unwrap_or_else(|| edit.free_key(&edit.places[at]));
            let place: &mut Place = edit.at(at);
            place.marks.notes.push(text.clone());
            if place.level.is_some() {
                place.key = Some(key);
            }
        }
        Subject::Row { topic, name } => {
            _ = edit.push(RowNote { topic: *topic, row: name.clone(), text: text.clone() })
        }
    }
    Ok(EntryEvent::Noted { on, text })
}

fn forget(edit: &mut Edit, subject: &Subject) -> Result<EntryEvent> {
    let on = subject_of(edit, subject)?;
    let count = match subject {
        Subject::Place(id) => {
            let at = edit.place_at(id);
            std::mem::take(&mut edit.at::<Place>(at).marks.notes).len()
        }
        Subject::Row { topic, name } => {
            let is_on_it =
                |note: &RowNote| note.topic == *topic && loosely(&note.row) == loosely(name);
            let (gone, kept): (Vec<RowNote>, _) = edit.take_all().into_iter().partition(is_on_it);
            kept.into_iter().for_each(|note| _ = edit.push(note));
            gone.len()
        }
    };
    if count == 0 {
        return Err(Error::new(format!("{on} has no notes"), "a place's notes are in its entry"));
    }
    Ok(EntryEvent::NotesRubbedOut { on, count })
}

fn rename(edit: &mut Edit, name: String) -> Result<EntryEvent> {
    check_naming("-", Some(&name))?;
    edit.head().name.clone_from(&name);
    Ok(EntryEvent::Renamed { name })
}

fn set_lock(edit: &mut Edit, id: &PlaceId, is_locked: bool) -> Result<Mention> {
    let at = position(edit, id)?;
    let place: &mut Place = edit.at(at);
    place.marks.is_locked = is_locked;
    Ok(Mention::keyed(place))
}

/// Its creatures and treasure, as an ordinary room's.
fn roll_again(edit: &mut Edit, lookups: &Lookups, id: &PlaceId) -> Result<EntryEvent> {
    let at = position(edit, id)?;
    let rules = lookups.underworld_rules(edit)?;
    let mut after = Model::clone(edit);
    let room = &mut after.places[at];
    let place = Mention::keyed(room);
    if room.marks.is_locked {
        return Err(Error::new(format!("{place} is locked"), "unlock it first"));
    }
    if !room.is_room() {
        return Err(Error::new(format!("{place} is no room"), "set its creatures by hand"));
    }
    let mut roller =
        Roller::new(&rules.tables, &edit.seed, &edit.action_name(), edit.depth_of(room).into());
    let entered = room.played.entered;
    restock(rules, &mut roller, room)?;
    room.played.entered = entered;
    let event = EntryEvent::Restocked {
        place,
        bands: room.stock.creatures.clone(),
        has_treasure: room.stock.treasure.is_some(),
    };
    aim_maps(&mut roller, &mut after.places, rules.silver_to_gold)?;
    edit.adopt(after);
    Ok(event)
}
