//! The actions by which an Underworld grows or is renewed: seeing that one can be done, and what
//! came of it.

use crate::action::{GrowthAction, RevampAction};
use crate::dungeon::{Edit, End, Level, LevelId, Mention, Model, Way};
use crate::edit;
use crate::error::{Error, Result};
use crate::event::{BuiltLevel, Event, GrowthEvent};
use crate::generate::{Growth, Rules, revamp, steer};

/// Whether it suits a level as that stands.
#[cfg(feature = "app")]
pub fn can_grow(model: &Model, action: &GrowthAction, level: &Level) -> bool {
    let has_a_room = |level: &Level| {
        model.places.iter().any(|place| place.is_room() && place.level.as_ref() == Some(&level.id))
    };
    match growth_of(action, model) {
        Ok(Growth::Between(_, below)) => has_a_room(level) && has_a_room(&model.levels[below]),
        Ok(_) => has_a_room(level),
        Err(_) => false,
    }
}

pub fn grow(action: &GrowthAction, edit: &mut Edit, rules: &Rules) -> Result<Vec<Event>> {
    let growth = growth_of(action, edit)?;
    let extends = matches!(growth, Growth::Extend(_));
    let stairs = if extends { edit::see_to_a_way_down(edit, rules)? } else { Vec::new() };
    let mut events: Vec<Event> = stairs.into_iter().map(Event::from).collect();
    let mut after = growth.apply(edit, edit.action_name(), &|| ())?;
    events.push(event_of(action, edit, &after).into());
    let next =
        after.levels.get(edit.levels.len()).filter(|_| extends).map(|level| level.id.clone());
    if let Some(rooms) = next.and_then(|level| steer(&mut after, &level, rules.silver_to_gold)) {
        let [danger, hoard] = rooms.map(|id| Mention::keyed(after.place(&id)));
        events.push(GrowthEvent::Steered { danger, hoard }.into());
    }
    edit.adopt(after);
    Ok(events)
}

pub fn renew(action: &RevampAction, edit: &mut Edit, rules: &Rules) -> Result<Vec<Event>> {
    let (after, events) = revamp(edit, rules, edit.level_at(&action.level)?, &action.methods)?;
    edit.adopt(after);
    Ok(events.into_iter().map(Event::from).collect())
}

fn growth_of(action: &GrowthAction, model: &Model) -> Result<Growth> {
    let id = match action {
        GrowthAction::Extend { levels: 0 } => {
            return Err(Error::new("\"0\" is not a number of levels", "give 1 or more"));
        }
        GrowthAction::Extend { levels } => return Ok(Growth::Extend(*levels)),
        GrowthAction::Offshoot { level }
        | GrowthAction::Between { level }
        | GrowthAction::Construct { level }
        | GrowthAction::Finish { level } => level,
    };
    let position = model.level_at(id)?;
    let level = &model.levels[position];
    let below = (position + 1..model.levels.len()).find(|below| !model.levels[*below].offshoot);
    let refuse = |cause: &str, hint: &str| Err(Error::new(format!("level {id} {cause}"), hint));
    match (action, below) {
        (GrowthAction::Offshoot { .. }, _) => Ok(Growth::Offshoot(position)),
        (GrowthAction::Between { .. }, _) if level.offshoot => {
            refuse("is an offshoot", "name the level that it hangs from")
        }
        (GrowthAction::Between { .. }, None) => {
            refuse("has no level below it", "build the next level down first")
        }
        (GrowthAction::Between { .. }, Some(below)) => Ok(Growth::Between(position, below)),
        (GrowthAction::Construct { .. }, _) if level.under_construction => {
            refuse("is under construction already", "build beyond its working edge first")
        }
        (GrowthAction::Construct { .. }, _)
            if level.size.iter().all(|side| *side > Growth::WIDEST) =>
        {
            refuse("is too large to widen", "give it an offshoot instead")
        }
        (GrowthAction::Construct { .. }, _) => Ok(Growth::Construct(position)),
        _ if level.working_edge.is_some() => Ok(Growth::Finish(position)),
        _ => refuse("is not under construction", "start digging at its edge first"),
    }
}

fn event_of(action: &GrowthAction, before: &Model, after: &Model) -> GrowthEvent {
    let new_rooms = |level: &LevelId| {
        let new = after.places[before.places.len()..].iter();
        new.filter(|place| place.is_room() && place.level.as_ref() == Some(level)).count()
    };
    let is_new = |level: &&Level| before.levels.iter().all(|old| old.id != level.id);
    let as_built = |level: &Level| BuiltLevel {
        id: level.id.clone(),
        name: level.name.clone(),
        rooms: new_rooms(&level.id),
    };
    let built = after.levels.iter().filter(is_new).map(as_built).collect();
    let is_unbuilt = |way: &&Way| way.end == Some(End::Unbuilt);
    match action.clone() {
        GrowthAction::Extend { .. } => {
            let waiting = after.ways.iter().filter(is_unbuilt).filter(|way| !way.is_in_a_wall());
            GrowthEvent::Extended { built, ways_waiting: waiting.count() }
        }
        GrowthAction::Offshoot { level } => GrowthEvent::Offshoot { built, of: level },
        GrowthAction::Between { level } => GrowthEvent::Between { built, under: level },
        GrowthAction::Construct { level } => {
            let new = after.ways[before.ways.len()..].iter().filter(is_unbuilt);
            GrowthEvent::UnderConstruction {
                level,
                passages: new.filter(|way| way.is_in_a_wall()).count(),
            }
        }
        GrowthAction::Finish { level } => GrowthEvent::Finished { rooms: new_rooms(&level), level },
    }
}
