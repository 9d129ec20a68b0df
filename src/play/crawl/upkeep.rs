//! Keeps the cast of a crawl true: what points at something that is gone is dropped.

use crate::dungeon::{Concern, Edit, Link, LinkKind, Model, Place, PlaceId};
use crate::generate::plan::{PlanEvent, take_things};
use crate::tables::Template;
use crate::words::bare;

fn place<'a>(model: &'a Model, id: &PlaceId) -> Option<&'a Place> {
    model.find_place(id).ok().map(|at| &model.places[at])
}

fn still_holds(model: &Model, link: &Link) -> bool {
    let Some((from, to)) = place(model, &link.from).zip(place(model, &link.to)) else {
        return false;
    };
    let has_its_boss = match &link.concern {
        Some(Concern::Band(name)) => to.stock.boss.as_ref() == Some(name),
        _ => true,
    };
    has_its_boss && link.faction.as_ref().is_none_or(|id| from.has_a_band_of(id))
}

/// And has each link call its far room by the name that the room now has.
pub fn keep_the_cast(edit: &mut Edit) -> Vec<PlanEvent> {
    if edit.factions.is_empty() && edit.links.is_empty() && edit.goal.is_none() {
        return Vec::new();
    }
    let mut model = Model::clone(edit);
    let mut events = Vec::new();
    for faction in model.factions.clone() {
        let seat = place(&model, &faction.leader.place).into_iter();
        let mut bands = seat.flat_map(|seat| &seat.stock.creatures);
        if !bands.any(|band| band.chief.as_ref() == Some(&faction.leader.name)) {
            model.disband(&faction.id);
            events.push(PlanEvent::FactionGone { name: faction.name });
        }
    }
    let (kept, gone): (Vec<Link>, _) =
        model.links.iter().cloned().partition(|it| still_holds(&model, it));
    for link in gone {
        for place in &mut model.places {
            take_things(place, |thing, _| thing.link() == Some(&link.id));
        }
        let owners = model.factions.iter_mut().filter(|it| Some(&it.id) == link.faction.as_ref());
        owners.for_each(|owner| owner.want.clear());
        let from = place(&model, &link.from).map(crate::dungeon::Mention::in_a_crawl);
        events.push(PlanEvent::LinkDropped { kind: link.kind, from });
    }
    model.links = kept;
    let has_its_boss = |id| place(&model, id).is_some_and(|lair| lair.stock.boss.is_some());
    if model.goal.as_ref().is_some_and(|goal| !has_its_boss(&goal.place)) {
        model.goal = None;
    }
    reword(&mut model);
    edit.adopt(model);
    events
}

fn reword(model: &mut Model) {
    for at in 0..model.links.len() {
        let link = &model.links[at];
        let to = model.place(&link.to);
        let there = to.name.as_deref().map_or_else(|| to.label(), with_the);
        let text = Template(&link.template).filled(|_| Some(there.clone()));
        let owners = model.factions.iter_mut().filter(|it| Some(&it.id) == link.faction.as_ref());
        owners.filter(|_| link.kind == LinkKind::Lost).for_each(|it| it.want.clone_from(&text));
        model.links[at].text = text;
    }
}

fn with_the(name: &str) -> String {
    format!("the {}", bare(name).trim_start_matches("The "))
}
