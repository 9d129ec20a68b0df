//! The actions by which an Underworld grows: seeing that one can be done, and saying what it did.

use crate::dungeon::{Edit, End, Level, Model};
use crate::edit;
use crate::error::{Error, Result};
use crate::generate::{Growth, Rules, steer};
use crate::words::{counted, listed, sentences};

enum GrowthOrder {
    Extend(u32),
    Offshoot(String),
    Between(String),
    Construct(String),
    Finish(String),
}

/// Whether an action of growth, such as `between`, suits a level as it stands.
pub fn can_grow(model: &Model, verb: &str, level: &Level) -> bool {
    let has_a_room = |level: &Level| {
        model.places.iter().any(|place| place.is_room() && place.level.as_ref() == Some(&level.id))
    };
    match GrowthOrder::read(verb, &level.id).ok().flatten().map(|action| action.growth(model)) {
        Some(Ok(Growth::Between(_, below))) => {
            has_a_room(level) && has_a_room(&model.levels[below])
        }
        Some(Ok(_)) => has_a_room(level),
        _ => false,
    }
}

/// What was done; None if it is no action of this kind.
pub fn grow(edit: &mut Edit, verb: &str, words: &str) -> Result<Option<String>> {
    let Some(action) = GrowthOrder::read(verb, words)? else { return Ok(None) };
    let growth = action.growth(edit)?;
    let stairs = match growth {
        Growth::Extend(_) => edit::see_to_a_way_down(edit, &Rules::of(edit)?)?,
        _ => Vec::new(),
    };
    let mut after = growth.apply(edit, edit.action_name(), &|| ())?;
    let mut told = sentences(stairs.into_iter().chain([action.report(edit, &after)]));
    let next = after
        .levels
        .get(edit.levels.len())
        .filter(|_| verb == "extend")
        .map(|level| level.id.clone());
    let silver_to_gold = Rules::of(&after)?.silver_to_gold;
    if let Some(rooms) = next.and_then(|level| steer(&mut after, &level, silver_to_gold)) {
        let [danger, hoard] = rooms.map(|id| after.place(&id).in_the_key());
        told += &format!(
            " The way down that the party passes most comes to danger, in {danger}; the best hoard lies far from it, in {hoard}."
        );
    }
    edit.adopt(after);
    Ok(Some(told))
}

impl GrowthOrder {
    fn read(verb: &str, words: &str) -> Result<Option<Self>> {
        let action = match (verb, words.to_owned()) {
            ("extend", levels) if levels.is_empty() => Self::Extend(1),
            ("extend", levels) => {
                Self::Extend(levels.parse().ok().filter(|levels| *levels > 0).ok_or_else(|| {
                    Error::new(
                        format!("\"{levels}\" is not a number of levels"),
                        "write it like: extend 2",
                    )
                })?)
            }
            ("offshoot" | "between" | "construct" | "finish", level)
                if level.is_empty() || level.contains(' ') =>
            {
                return Err(Error::new(
                    format!("{verb} takes one level"),
                    format!("write it like: {verb} 2"),
                ));
            }
            ("offshoot", level) => Self::Offshoot(level),
            ("between", level) => Self::Between(level),
            ("construct", level) => Self::Construct(level),
            ("finish", level) => Self::Finish(level),
            _ => return Ok(None),
        };
        Ok(Some(action))
    }

    fn growth(&self, model: &Model) -> Result<Growth> {
        let id = match self {
            Self::Extend(levels) => return Ok(Growth::Extend(*levels)),
            Self::Offshoot(id) | Self::Between(id) | Self::Construct(id) | Self::Finish(id) => id,
        };
        let position = model.level_at(id)?;
        let level = &model.levels[position];
        let below = (position + 1..model.levels.len()).find(|below| !model.levels[*below].offshoot);
        let refuse =
            |cause: &str, hint: String| Err(Error::new(format!("level {id} {cause}"), hint));
        match (self, below) {
            (Self::Offshoot(_), _) => Ok(Growth::Offshoot(position)),
            (Self::Between(_), _) if level.offshoot => {
                refuse("is an offshoot", "name the level that it hangs from".into())
            }
            (Self::Between(_), None) => {
                refuse("has no level below it", "build the next level down first".into())
            }
            (Self::Between(_), Some(below)) => Ok(Growth::Between(position, below)),
            (Self::Construct(_), _) if level.under_construction => refuse(
                "is under construction already",
                "build beyond its working edge first".into(),
            ),
            (Self::Construct(_), _) if level.size.iter().all(|side| *side > Growth::WIDEST) => {
                refuse("is too large to widen", "give it an offshoot instead".into())
            }
            (Self::Construct(_), _) => Ok(Growth::Construct(position)),
            _ if level.working_edge.is_some() => Ok(Growth::Finish(position)),
            _ => refuse("is not under construction", "start digging at its edge first".into()),
        }
    }

    fn report(&self, before: &Model, after: &Model) -> String {
        let new_rooms = |level: &str| {
            let rooms = after.places[before.places.len()..]
                .iter()
                .filter(|place| place.is_room() && place.level.as_deref() == Some(level));
            counted(rooms.count(), "room", "rooms")
        };
        let is_new = |level: &&Level| before.levels.iter().all(|old| old.id != level.id);
        let built: Vec<String> = after
            .levels
            .iter()
            .filter(is_new)
            .map(|level| format!("level {}, {} ({})", level.id, level.name, new_rooms(&level.id)))
            .collect();
        let waiting = |in_a_wall: bool, ways: &[crate::dungeon::Way]| {
            ways.iter()
                .filter(|way| way.end == Some(End::Unbuilt) && way.at.is_empty() != in_a_wall)
                .count()
        };
        match self {
            Self::Extend(_) => {
                format!(
                    "Built {}. {} ways down are still unbuilt.",
                    listed(&built),
                    waiting(false, &after.ways)
                )
            }
            Self::Offshoot(id) => {
                format!("Built {}, as an offshoot of level {id}.", listed(&built))
            }
            Self::Between(id) => {
                format!("Built {}, between level {id} and the next.", listed(&built))
            }
            Self::Construct(id) => {
                let passages = counted(
                    waiting(true, &after.ways[before.ways.len()..]),
                    "passage stops",
                    "passages stop",
                );
                format!("Level {id} is under construction: {passages} at its working edge.")
            }
            Self::Finish(id) => {
                format!("Finished level {id}, with {} beyond its old edge.", new_rooms(id))
            }
        }
    }
}
