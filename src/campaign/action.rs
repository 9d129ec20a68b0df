//! The actions: reading one from words, seeing that it can be done, and saying what it did.

use std::fmt;

use crate::dungeon::{End, Level, Model};
use crate::error::{Error, Result};
use crate::underworld::Growth;
use crate::words::{counted, listed};

const HINT: &str = "the actions are extend [N], offshoot LEVEL, between LEVEL, construct LEVEL and finish LEVEL";

pub enum Action {
    Extend(u32),
    Offshoot(String),
    Between(String),
    Construct(String),
    Finish(String),
}

impl Action {
    pub fn read(text: &str) -> Result<Self> {
        let words: Vec<&str> = text.split_whitespace().collect();
        let (verb, rest) =
            words.split_first().map_or((String::new(), &[][..]), |(verb, rest)| (verb.to_lowercase(), rest));
        Ok(match (verb.as_str(), rest) {
            ("extend", []) => Self::Extend(1),
            ("extend", [levels]) => {
                Self::Extend(levels.parse().ok().filter(|levels| *levels > 0).ok_or_else(|| {
                    Error::new(format!("\"{levels}\" is not a number of levels"), "write it like: extend 2")
                })?)
            }
            ("offshoot", [level]) => Self::Offshoot((*level).into()),
            ("between", [level]) => Self::Between((*level).into()),
            ("construct", [level]) => Self::Construct((*level).into()),
            ("finish", [level]) => Self::Finish((*level).into()),
            ("offshoot" | "between" | "construct" | "finish", _) => {
                return Err(Error::new(format!("{verb} takes one level"), format!("write it like: {verb} 2")));
            }
            _ => return Err(Error::new(format!("there is no action \"{}\"", words.join(" ")), HINT)),
        })
    }

    pub(super) fn growth(&self, model: &Model) -> Result<Growth> {
        let id = match self {
            Self::Extend(levels) => return Ok(Growth::Extend(*levels)),
            Self::Offshoot(id) | Self::Between(id) | Self::Construct(id) | Self::Finish(id) => id,
        };
        let level = model.levels_called(Some(id))?[0];
        let position = model.levels.iter().position(|other| other.id == level.id).unwrap_or_default();
        let below = (position + 1..model.levels.len()).find(|below| !model.levels[*below].offshoot);
        let refuse = |cause: &str, hint: String| Err(Error::new(format!("level {id} {cause}"), hint));
        match (self, below) {
            (Self::Offshoot(_), _) => Ok(Growth::Offshoot(position)),
            (Self::Between(_), _) if level.offshoot => {
                refuse("is an offshoot", "name the level that it hangs from".into())
            }
            (Self::Between(_), None) => refuse("has no level below it", "add one with: extend".into()),
            (Self::Between(_), Some(below)) => Ok(Growth::Between(position, below)),
            (Self::Construct(_), _) if level.under_construction => {
                refuse("is under construction already", format!("complete it with: finish {id}"))
            }
            (Self::Construct(_), _) if level.size.iter().all(|side| *side > Growth::WIDEST) => {
                refuse("is too large to widen", "give it an offshoot instead".into())
            }
            (Self::Construct(_), _) => Ok(Growth::Construct(position)),
            _ if level.working_edge.is_some() => Ok(Growth::Finish(position)),
            _ => refuse("is not under construction", format!("begin with: construct {id}")),
        }
    }

    pub(super) fn report(&self, before: &Model, after: &Model) -> String {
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
            ways.iter().filter(|way| way.end == Some(End::Unbuilt) && way.at.is_empty() != in_a_wall).count()
        };
        match self {
            Self::Extend(_) => {
                format!("Built {}. {} ways down are still unbuilt.", listed(&built), waiting(false, &after.ways))
            }
            Self::Offshoot(id) => format!("Built {}, as an offshoot of level {id}.", listed(&built)),
            Self::Between(id) => format!("Built {}, between level {id} and the next.", listed(&built)),
            Self::Construct(id) => {
                let passages =
                    counted(waiting(true, &after.ways[before.ways.len()..]), "passage stops", "passages stop");
                format!("Level {id} is under construction: {passages} at its working edge.")
            }
            Self::Finish(id) => format!("Finished level {id}, with {} beyond its old edge.", new_rooms(id)),
        }
    }
}

impl fmt::Display for Action {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Extend(levels) => write!(f, "extend {levels}"),
            Self::Offshoot(level) => write!(f, "offshoot {level}"),
            Self::Between(level) => write!(f, "between {level}"),
            Self::Construct(level) => write!(f, "construct {level}"),
            Self::Finish(level) => write!(f, "finish {level}"),
        }
    }
}
