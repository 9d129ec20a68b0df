//! Each field of an entry: as it would be typed, and writing in it.

use super::{creatures, treasure};
use crate::action::Field;
use crate::dungeon::{Edit, MOST_NOTE, Mention, Model, Place, check_naming};
use crate::error::{Error, Result};
use crate::event::{EntryEvent, Event};
use crate::tables::{Roller, Tables};
use crate::words::{grouped, on_one_line};

#[cfg(feature = "app")]
pub fn text_in(field: Field, place: &Place, tables: &Tables) -> String {
    match field {
        Field::Name => place.name.clone().unwrap_or_default(),
        Field::Description => place.description.clone(),
        Field::Creatures => creatures::written(place, tables),
        Field::Doing => creatures::doings_written(place, tables),
        _ => treasure::written(&place.hoard(), field),
    }
}

pub fn set(
    edit: &mut Edit,
    tables: &Tables,
    at: usize,
    field: Field,
    text: &str,
) -> Result<Vec<Event>> {
    if !Field::all_in(edit.procedure).contains(&field) {
        return Err(Error::cannot(format!("a place here has no {}", field.word())));
    }
    if text.chars().count() > MOST_NOTE {
        let hint = format!("keep it to {} letters", grouped(MOST_NOTE as u64));
        return Err(Error::new(format!("the {} is too long", field.word()), hint));
    }

    let mut place = edit.places[at].clone();
    let remarks = write_in(edit, tables, &mut place, field, text)?;
    place.marks.is_edited = true;
    place.marks.is_described_by_hand |= matches!(field, Field::Name | Field::Description);
    if place.key.is_none() {
        place.key = Some(edit.free_key(&place));
    }
    let changed = EntryEvent::Changed { place: Mention::of(edit, &place), field };
    let old_boss = std::mem::replace(edit.at(at), place).stock.boss.take();
    let succession = crate::play::crawl::settle_boss(edit, at, old_boss);
    let events = [changed].into_iter().chain(remarks).map(Event::from);
    Ok(events.chain(succession.map(Event::from)).collect())
}

/// Gives what the referee should hear of how it was read.
fn write_in(
    model: &Model,
    tables: &Tables,
    place: &mut Place,
    field: Field,
    text: &str,
) -> Result<Vec<EntryEvent>> {
    match field {
        Field::Name if text.is_empty() => place.name = None,
        Field::Name => {
            check_naming("-", Some(text))?;
            place.name = Some(on_one_line(text));
        }
        Field::Description => {
            place.description = text.into();
            place.things.iter_mut().for_each(|thing| thing.find_its_name(text));
            // Clues must not send players by a mark that may be gone.
            place.known_by.clear();
        }
        Field::Creatures => {
            place.marks.is_stocked_by_hand = true;
            let mut roller = Roller::new(tables, &model.seed, &model.action_name(), 1);
            return creatures::enlist(&mut roller, place, text, model.procedure);
        }
        Field::Doing => creatures::set_doings(place, tables, text)?,
        _ => {
            place.marks.is_stocked_by_hand = true;
            let mut hoard = place.hoard();
            let remarks = treasure::write_in(model, place, &mut hoard, field, text)?;
            // What the party has taken stays taken, unless the treasure itself is changed.
            match place
                .stock
                .treasure
                .as_mut()
                .filter(|_| matches!(field, Field::Container | Field::Cache))
            {
                Some(whole) => {
                    whole.container = hoard.container;
                    whole.concealment = hoard.concealment;
                }
                None => place.set_hoard(hoard),
            }
            return Ok(remarks);
        }
    }
    Ok(Vec::new())
}
