//! Adding, rewriting and removing things.

use super::links;
use crate::action::ThingField;
use crate::dungeon::{Act, Concern, Mention, Model, PlaceId, Thing};
use crate::error::{Error, Result};
use crate::event::PlanEditEvent;
use crate::words::on_one_line;

/// In one place.
const MOST_THINGS: usize = 50;

fn is_gone() -> Error {
    Error::new("that thing is no longer there", "choose another")
}

fn field_of(thing: &mut Thing, field: ThingField) -> &mut String {
    let act = |thing: &'_ mut Thing, number: usize| {
        thing.acts.resize_with(thing.acts.len().max(number + 1), Act::default);
        number
    };
    match field {
        ThingField::Name => &mut thing.name,
        ThingField::Seen => &mut thing.seen,
        ThingField::Closer => &mut thing.closer,
        ThingField::Secret => &mut thing.secret,
        ThingField::Do | ThingField::OrDo => {
            let at = act(thing, usize::from(field == ThingField::OrDo));
            &mut thing.acts[at].deed
        }
        ThingField::Result | ThingField::OrResult => {
            let at = act(thing, usize::from(field == ThingField::OrResult));
            &mut thing.acts[at].result
        }
    }
}

#[cfg(feature = "app")]
pub fn text_in(thing: &Thing, field: ThingField) -> String {
    std::mem::take(field_of(&mut thing.clone(), field))
}

pub fn set(
    model: &mut Model,
    id: &PlaceId,
    number: usize,
    field: ThingField,
    text: String,
) -> Result<PlanEditEvent> {
    let at = model.find_place(id)?;
    let place = &mut model.places[at];
    if place.key.is_none() {
        return Err(Error::new(
            "that place has no entry",
            "choose a room, or write a note on it first",
        ));
    }
    if number == place.things.len() && number < MOST_THINGS {
        place.things.push(Thing::default());
    }
    let thing = place.things.get_mut(number).ok_or_else(is_gone)?;
    let is_short = matches!(field, ThingField::Name | ThingField::Do | ThingField::OrDo);
    let old_name = thing.name.clone();
    *field_of(thing, field) = if is_short { on_one_line(&text) } else { text };
    while thing.acts.last() == Some(&Act::default()) {
        thing.acts.pop();
    }
    thing.is_edited = true;
    thing.find_its_name(&place.description);
    let name = thing.name.clone();
    place.marks.is_edited = true;
    let mention = Mention::keyed(place);
    follow_a_new_name(model, id, &old_name, &name);
    Ok(PlanEditEvent::ThingChanged { name, place: mention, field })
}

/// Some links, plots and relics know a thing by its name.
fn follow_a_new_name(model: &mut Model, place: &PlaceId, old: &str, new: &str) {
    let links = model.links.iter_mut().filter(|link| link.to == place);
    let in_links = links.filter_map(|link| match &mut link.concern {
        Some(Concern::Thing(name)) => Some(name),
        _ => None,
    });
    let plots =
        model.levels.iter_mut().flat_map(|level| &mut level.plan).flat_map(|it| &mut it.plot);
    let in_plots = plots.filter(|plot| plot.heart == place).map(|plot| &mut plot.thing);
    let relics = model.story.iter_mut().flat_map(|story| &mut story.relics);
    let in_relics = relics.filter(|relic| relic.place == place).map(|relic| &mut relic.name);
    for name in in_links.chain(in_plots).chain(in_relics).filter(|name| *name == old) {
        *name = new.into();
    }
}

/// With any link that it is an end of.
pub fn remove(model: &mut Model, id: &PlaceId, number: usize) -> Result<PlanEditEvent> {
    let at = model.find_place(id)?;
    let place = &mut model.places[at];
    if number >= place.things.len() {
        return Err(is_gone());
    }
    let thing = place.things.remove(number);
    let mention = Mention::keyed(place);
    thing.link().map(|link| links::remove(model, link)).transpose()?;
    Ok(PlanEditEvent::ThingRemoved { name: thing.name, place: mention })
}
