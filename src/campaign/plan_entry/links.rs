//! Adding, rewriting and removing links.

use crate::dungeon::{Act, Link, LinkId, LinkKind, Mention, Model, PlaceId, Thing, Tie};
use crate::error::{Error, Result};
use crate::event::PlanEditEvent;
use crate::generate::plan::take_things;

fn position(model: &Model, id: &LinkId) -> Result<usize> {
    let position = model.links.iter().position(|link| link.id == id);
    position.ok_or_else(|| Error::new("that link is no longer there", "choose another"))
}

fn written(model: &Model, link: &Link) -> PlanEditEvent {
    let [from, to] = [&link.from, &link.to].map(|id| Mention::of(model, model.place(id)));
    PlanEditEvent::LinkWritten { kind: link.kind, from, to }
}

fn needs_words(text: &str) -> Result<()> {
    match text.is_empty() {
        true => Err(Error::new("a link needs its words", "say what is found or told there")),
        false => Ok(()),
    }
}

pub fn add(
    model: &mut Model,
    kind: LinkKind,
    ends: [&PlaceId; 2],
    text: String,
) -> Result<PlanEditEvent> {
    needs_words(&text)?;
    let [from, to] = [model.find_place(ends[0])?, model.find_place(ends[1])?];
    let is_a_rumour = kind == LinkKind::Rumour;
    let has_an_entry = model.places[from].key.is_some() || is_a_rumour;
    if from == to || !has_an_entry || model.places[to].key.is_none() {
        return Err(Error::new("a link joins two places that have numbers", "choose another"));
    }
    let mut link = Link {
        id: format!("l{}", model.next_link_number()).into(),
        kind,
        from: if is_a_rumour { crate::dungeon::SURFACE } else { ends[0] }.clone(),
        to: ends[1].clone(),
        is_true: is_a_rumour.then_some(true),
        text,
        is_edited: true,
        ..Link::default()
    };
    let goal = &model.places[to];
    if kind.opens_a_way() {
        let mut shut = model.ways.iter().filter(|way| way.touches(&goal.id) && way.is_guarded());
        let way = shut.clone().find(|way| way.locked).or(shut.next()).ok_or_else(|| {
            let cause = format!("{} has no lock, portcullis or secret door", goal.in_the_key());
            Error::new(cause, "draw one first, or make the link a clue")
        })?;
        link.way = Some(way.id.clone());
    }
    if kind == LinkKind::Sluice && !goal.has_water() {
        return Err(Error::new(format!("{} has no water", goal.in_the_key()), "draw some first"));
    }
    if kind.opens_a_way() || kind == LinkKind::Sluice {
        let deed = match kind {
            LinkKind::Key => "take it",
            LinkKind::Password => "learn it",
            _ => "work it",
        };
        let acts = vec![Act { deed: deed.into(), works_the_link: true, ..Act::default() }];
        let tie = Some(Tie::Link(link.id.clone()));
        model.places[from].things.push(Thing {
            name: kind.word().into(),
            acts,
            tie,
            ..Thing::default()
        });
    }
    model.rumours.extend(is_a_rumour.then(|| link.text.clone()));
    let event = written(model, &link);
    model.links.push(link);
    Ok(event)
}

pub fn set(model: &mut Model, id: &LinkId, text: String) -> Result<PlanEditEvent> {
    needs_words(&text)?;
    let at = position(model, id)?;
    let link = &mut model.links[at];
    let old = std::mem::replace(&mut link.text, text.clone());
    link.template.clear();
    link.is_edited = true;
    let owners = model.factions.iter_mut().filter(|it| Some(&it.id) == link.faction.as_ref());
    let told_again = owners.flat_map(|owner| [&mut owner.want, &mut owner.alarm]);
    for words in told_again.chain(&mut model.rumours).filter(|words| **words == old) {
        words.clone_from(&text);
    }
    Ok(written(model, &model.links[at]))
}

/// A lock that loses its opener so can only be forced, and is no fault.
pub fn remove(model: &mut Model, id: &LinkId) -> Result<PlanEditEvent> {
    let link = model.links.remove(position(model, id)?);
    model.rumours.retain(|rumour| *rumour != link.text);
    for place in &mut model.places {
        take_things(place, |thing, _| thing.link() == Some(id));
    }
    for way in model.ways.iter_mut().filter(|way| Some(&way.id) == link.way.as_ref()) {
        way.fastening.clear();
    }
    let owners = model.factions.iter_mut().filter(|it| Some(&it.id) == link.faction.as_ref());
    owners.filter(|_| link.is_a_want()).for_each(|owner| owner.want.clear());
    Ok(PlanEditEvent::LinkRemoved {
        kind: link.kind,
        from: Mention::of(model, model.place(&link.from)),
    })
}
