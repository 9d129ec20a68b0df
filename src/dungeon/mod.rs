//! The model: places joined by ways. The map, the key, the audit and every export read it alone.

mod audit;
mod contents;
mod feature;
mod floor;
mod index;
mod place;
mod trick;
mod validity;
mod way;

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

pub use audit::{Fault, audit, audit_stack};
pub use contents::{Creature, Jewel, Magic, Treasure};
pub use feature::{Feature, FeatureKind};
pub use floor::Floor;
pub use index::Index;
pub use place::{Place, PlaceKind, Shape};
pub use trick::{State, Trick, TrickKind};
pub use validity::{MOST_SQUARES, MOST_TEXT, SIDES, SPARE_SQUARES};
pub use way::{End, Way, WayKind};

use crate::error::{Error, Result};
use crate::geometry::Point;
use crate::tables::Pack;

/// The version of the JSON, and of the records in a dungeon file.
pub const FORMAT: u32 = 1;
/// The id of the place that stands for all the world above.
pub const SURFACE: &str = "surface";

/// Names a level, place, way or trick. It means nothing, and never changes.
pub type Id = String;

/// Everything that is known about one dungeon.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Model {
    pub format: u32,
    pub procedure: Procedure,
    pub name: String,
    pub seed: String,
    #[serde(default)]
    pub history: String,
    #[serde(default)]
    pub rumours: Vec<String>,
    /// The settings that the referee gave, over those of the packs.
    #[serde(default)]
    pub settings: BTreeMap<String, String>,
    pub party: Party,
    pub levels: Vec<Level>,
    pub places: Vec<Place>,
    pub ways: Vec<Way>,
    #[serde(default)]
    pub tricks: Vec<Trick>,
    #[serde(default)]
    pub log: Vec<Logged>,
    #[serde(default)]
    pub packs: Vec<Pack>,
}

impl Model {
    /// All but its lists of levels, places, ways, tricks, actions and packs.
    pub fn without_records(&self) -> Self {
        Self {
            name: self.name.clone(),
            seed: self.seed.clone(),
            history: self.history.clone(),
            rumours: self.rumours.clone(),
            settings: self.settings.clone(),
            party: self.party.clone(),
            levels: Vec::new(),
            places: Vec::new(),
            ways: Vec::new(),
            tricks: Vec::new(),
            log: Vec::new(),
            packs: Vec::new(),
            ..*self
        }
    }

    pub fn squares(&self) -> u64 {
        self.levels.iter().map(|level| (level.size[0] * level.size[1]) as u64).sum()
    }

    /// The level with this id; or, given none, all of them.
    pub fn levels_called(&self, id: Option<&str>) -> Result<Vec<&Level>> {
        let chosen: Vec<&Level> =
            self.levels.iter().filter(|level| id.is_none_or(|id| level.id == id.trim())).collect();
        let hint = match &self.levels[..] {
            _ if !chosen.is_empty() => return Ok(chosen),
            [first, .., last] => format!("the levels run from {} to {}", first.id, last.id),
            only => format!("the only level is {}", only.first().map_or("", |level| &level.id)),
        };
        Err(Error::new(format!("there is no level \"{}\"", id.unwrap_or_default()), hint))
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Procedure {
    Underworld,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Party {
    pub place: Id,
    pub point: Option<Point>,
    pub turn: u32,
    pub stranded: bool,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Level {
    pub id: Id,
    /// The depth for stocking. It never changes, and two levels may share it.
    pub depth: u32,
    /// Of the sheet, in squares.
    pub size: [i32; 2],
    /// Where the sheet's corner lies, for lining it up with other levels.
    #[serde(default)]
    pub origin: Point,
    #[serde(default)]
    pub offshoot: bool,
    #[serde(default)]
    pub under_construction: bool,
    /// The line at which its passages stop, while it is under construction.
    #[serde(default, skip_serializing_if = "is_default")]
    pub working_edge: Option<[Point; 2]>,
    #[serde(default)]
    pub name: String,
    #[serde(default)]
    pub description: String,
}

/// An action that is in force, as the referee reads it.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Logged {
    pub action: String,
    pub referee: String,
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}
