//! Adding, rewriting and removing factions.

use super::links;
use crate::action::FactionField;
use crate::dungeon::{Faction, FactionId, Mention, Model, Person, PlaceId, check_naming};
use crate::error::{Error, Result};
use crate::event::PlanEditEvent;
use crate::words::{capitalised, on_one_line};

fn position(model: &Model, id: &FactionId) -> Result<usize> {
    let position = model.factions.iter().position(|faction| faction.id == id);
    position.ok_or_else(|| Error::new("that faction is no longer there", "choose another"))
}

fn field_of(faction: &mut Faction, field: FactionField) -> &mut String {
    match field {
        FactionField::Name => &mut faction.name,
        FactionField::About => &mut faction.about,
        FactionField::Leader => &mut faction.leader.name,
        FactionField::Manner => &mut faction.leader.about,
        FactionField::Want => &mut faction.want,
        FactionField::Stake => &mut faction.stake,
        FactionField::Fear => &mut faction.fear,
        FactionField::Offer => &mut faction.offer,
        FactionField::Greeting => &mut faction.greeting,
        FactionField::Alarm => &mut faction.alarm,
    }
}

#[cfg(feature = "app")]
pub fn text_in(faction: &Faction, field: FactionField) -> String {
    std::mem::take(field_of(&mut faction.clone(), field))
}

pub fn add(model: &mut Model, name: String, place: &PlaceId) -> Result<PlanEditEvent> {
    check_naming("-", Some(&name))?;
    let at = model.find_place(place)?;
    let mention = Mention::of(model, &model.places[at]);
    let Some(band) = model.places[at].stock.creatures.first() else {
        return Err(Error::new(format!("{mention} has no creatures"), "give it some first"));
    };
    let id = FactionId::from(format!("f{}", model.next_faction_number()));
    let is_free = band.faction.is_none();
    let leader = band.chief.clone().filter(|_| is_free).unwrap_or("their leader".into());
    model.factions.push(Faction {
        id: id.clone(),
        name: name.clone(),
        leader: Person { name: leader.clone(), place: place.clone(), about: String::new() },
        is_edited: true,
        ..Faction::default()
    });
    hold(model, Some(&id), place)?;
    model.places[at].stock.creatures[0].chief = Some(leader);
    Ok(PlanEditEvent::FactionAdded { name, place: mention })
}

pub fn hold(
    model: &mut Model,
    faction: Option<&FactionId>,
    place: &PlaceId,
) -> Result<PlanEditEvent> {
    let by = faction.map(|id| position(model, id)).transpose()?;
    let at = model.find_place(place)?;
    if model.places[at].key.is_none() {
        return Err(Error::new("a faction can hold only a place with a number", "choose a room"));
    }
    let place = &mut model.places[at];
    for band in place.stock.creatures.iter_mut().filter(|band| band.faction.as_ref() != faction) {
        // One who led them for another faction leaves with that faction.
        band.chief.take_if(|_| band.faction.is_some());
        band.faction = faction.cloned();
    }
    place.stock.held_by = faction.cloned();
    place.marks.is_edited = true;
    let by = by.map(|at| model.factions[at].name.clone());
    Ok(PlanEditEvent::Held { place: Mention::keyed(&model.places[at]), by })
}

pub fn set(
    model: &mut Model,
    id: &FactionId,
    field: FactionField,
    text: String,
) -> Result<PlanEditEvent> {
    let at = position(model, id)?;
    let name = model.factions[at].name.clone();
    let is_a_name = matches!(field, FactionField::Name | FactionField::Leader);
    let text = if is_a_name { on_one_line(&text) } else { text };
    if is_a_name {
        check_naming("-", Some(&text))?;
    }
    let old = field_of(&mut model.factions[at], field).clone();
    if is_a_name {
        rename_everywhere(model, id, &old, &text);
    }
    let told_again = model.links.iter_mut().filter(|link| link.faction.as_ref() == Some(id));
    for link in told_again.filter(|link| link.text == old && !is_a_name && !text.is_empty()) {
        link.text.clone_from(&text);
        link.template.clear();
        link.is_edited = true;
    }
    *field_of(&mut model.factions[at], field) = text;
    model.factions[at].is_edited = true;
    Ok(PlanEditEvent::FactionChanged { name, field })
}

/// In all that the packs wrote of them. What the referee has written is left as it is.
fn rename_everywhere(model: &mut Model, id: &FactionId, old: &str, new: &str) {
    let [old_at_a_start, new_at_a_start] = [old, new].map(capitalised);
    let spellings = [(old, new), (old_at_a_start.as_str(), new_at_a_start.as_str())];
    let rename = |text: &mut String| *text = with_names_replaced(text, &spellings);
    let is_a_real_name = old.contains(char::is_uppercase);
    for place in &mut model.places {
        let bands = place.stock.creatures.iter_mut().filter(|it| it.faction.as_ref() == Some(id));
        for chief in bands.flat_map(|band| &mut band.chief).filter(|chief| *chief == old) {
            *chief = new.into();
        }
        for thing in place.things.iter_mut().filter(|thing| is_a_real_name && !thing.is_edited) {
            let results = thing.acts.iter_mut().flat_map(|act| [&mut act.deed, &mut act.result]);
            results.chain([&mut thing.closer, &mut thing.secret]).for_each(rename);
        }
    }
    if !is_a_real_name {
        return;
    }
    for faction in &mut model.factions {
        let is_spared = faction.is_edited && faction.id != id;
        for field in FactionField::ALL.into_iter().filter(|_| !is_spared) {
            if !matches!(field, FactionField::Name | FactionField::Leader) {
                rename(field_of(faction, field));
            }
        }
        faction.relations.iter_mut().for_each(|relation| rename(&mut relation.text));
        faction.second.iter_mut().for_each(|second| rename(&mut second.about));
    }
    for link in model.links.iter_mut().filter(|link| !link.is_edited) {
        [&mut link.text, &mut link.template, &mut link.truth].into_iter().for_each(rename);
    }
    // A rumour is matched to its link by its words, so the two must stay the same.
    let is_the_referees =
        |rumour: &str| model.links.iter().any(|link| link.is_edited && link.text == rumour);
    let rumours = model.rumours.iter_mut().filter(|rumour| !is_the_referees(rumour.as_str()));
    rumours.chain([&mut model.history]).for_each(rename);
    model.goal.iter_mut().for_each(|goal| rename(&mut goal.text));
    if let Some(story) = &mut model.story {
        let first_goal = story.first_goal.iter_mut().map(|goal| &mut goal.text);
        story
            .hooks
            .iter_mut()
            .chain(first_goal)
            .chain([&mut story.power, &mut story.truth])
            .for_each(rename);
    }
}

/// Each pair is an old name and its new one. A name within a longer word is left alone.
fn with_names_replaced(text: &str, names: &[(&str, &str)]) -> String {
    let mut replaced = String::new();
    let mut done = 0;
    for (at, _) in text.char_indices() {
        if at < done || text[..at].ends_with(char::is_alphanumeric) {
            continue;
        }
        let is_here = |name: &str| {
            let after = text[at..].strip_prefix(name);
            after.is_some_and(|after| !after.starts_with(char::is_alphanumeric))
        };
        if let Some((old, new)) = names.iter().copied().find(|&(old, _)| is_here(old)) {
            replaced.push_str(&text[done..at]);
            replaced.push_str(new);
            done = at + old.len();
        }
    }
    replaced.push_str(&text[done..]);
    replaced
}

pub fn remove(model: &mut Model, id: &FactionId) -> Result<PlanEditEvent> {
    let name = model.factions[position(model, id)?].name.clone();
    let theirs =
        model.links.iter().filter(|link| link.faction.as_ref() == Some(id) && !link.is_edited);
    for link in theirs.map(|link| link.id.clone()).collect::<Vec<_>>() {
        links::remove(model, &link)?;
    }
    model.disband(id);
    Ok(PlanEditEvent::FactionRemoved { name })
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_name_is_not_replaced_within_a_longer_word() {
        let replaced = super::with_names_replaced("Red's Redcaps fear Red", &[("Red", "Blue")]);
        assert_eq!(replaced, "Blue's Redcaps fear Blue");
    }
}
