//! A party in the Underworld: its gear, its clock, and the map that it keeps.

use serde::{Deserialize, Serialize};

use super::{Creature, Feature, WayKind, is_default};
use crate::dungeon::{LevelId, PlaceId, WayId};
use crate::geometry::{Edge, Outline, Point};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct Expedition {
    /// How many times the party has gone down.
    pub number: u32,
    /// Where it is not the size that the dungeon was stocked for.
    pub size: Option<u32>,
    pub elf: bool,
    /// A dwarf or a halfling.
    pub dwarf: bool,
    pub laden: bool,
    pub torches: u32,
    /// Flasks, for a lantern.
    pub oil: u32,
    pub spikes: u32,
    /// The turns for which what is lit will burn.
    pub light: u32,
    /// How much of this turn is gone, in 480ths.
    pub spent: u32,
    /// The turns since the last rest.
    pub unrested: u32,
    /// The turn on which the doors of a sinking room will open.
    pub held_until: u32,
    pub in_pit: bool,
    /// The last way that they took.
    pub came_by: Option<WayId>,
    /// The wandering creatures that are with them now.
    pub met: Vec<Creature>,
    pub rooms_mapped: u32,
    /// Where they believe that they are.
    pub frame: Frame,
    #[serde(skip_serializing_if = "is_default")]
    pub affairs: super::Affairs,
}

/// A turn is so many parts.
pub const TURN: u32 = 480;

impl super::Model {
    /// In parts of a turn.
    pub fn now(&self) -> u64 {
        u64::from(self.party.turn) * u64::from(TURN) + u64::from(self.expedition.spent)
    }

    pub fn minutes_until(&self, due: u64) -> u64 {
        due.saturating_sub(self.now()).div_ceil(u64::from(TURN) / 10)
    }

    /// Those with an entry that changed when days last passed.
    pub fn levels_changed_today(&self) -> impl Iterator<Item = &super::Level> {
        let today = Some(self.expedition.affairs.day);
        self.levels.iter().filter(move |level| {
            let mut places = self.places.iter();
            places.any(|it| it.stock.changed_on == today && it.level.as_ref() == Some(&level.id))
        })
    }
}

impl Default for Expedition {
    fn default() -> Self {
        let (met, frame) = Default::default();
        Self {
            number: 0,
            size: None,
            elf: false,
            dwarf: false,
            laden: false,
            torches: 12,
            oil: 0,
            spikes: 12,
            light: 0,
            spent: 0,
            unrested: 0,
            held_until: 0,
            in_pit: false,
            came_by: None,
            rooms_mapped: 0,
            met,
            frame,
            affairs: Default::default(),
        }
    }
}

/// How a level lies on a sheet of the party's map.
/// A trick that they do not notice changes this, and not their map.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Frame {
    pub sheet: usize,
    /// Quarter turns clockwise, made before the offset.
    pub turns: u8,
    pub offset: Point,
}

impl Frame {
    /// Where they would draw a point of the level.
    pub fn drawn(self, point: Point) -> Point {
        (0..self.turns % 4).fold(point, |point, _| point.right()) + self.offset
    }

    /// Which of the eight winds they take a true one for.
    pub fn wind(self, wind: usize) -> usize {
        (wind + 2 * usize::from(self.turns)) % 8
    }

    /// The frame for a party that is at `now`, and believes itself still at `was`;
    /// each with the heading of its march.
    pub fn fooled(self, was: (Point, i32), now: (Point, i32)) -> Self {
        let turns = ((i32::from(self.turns) * 90 + was.1 - now.1 + 45).rem_euclid(360) / 90) as u8;
        let turned = Self { turns, offset: Point::default(), ..self };
        Self { offset: self.drawn(was.0) - turned.drawn(now.0), ..turned }
    }
}

/// A sheet of the party's map.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Sheet {
    /// How they came to begin it.
    pub title: String,
    /// The level that they were on then, and how it truly lies on this sheet.
    pub level: LevelId,
    pub frame: Frame,
}

/// A copy of as much of one place as the party has seen.
/// It stays as it is when the place is changed.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct Sketch {
    /// None once the place has been turned about, so that nothing is added to this.
    pub source: Option<PlaceId>,
    pub level: LevelId,
    /// Where they drew it. Its own points are as they were on the level.
    pub frame: Frame,
    #[serde(skip_serializing_if = "is_default")]
    pub stretch: Option<Stretch>,
    /// Of a room that they entered: their own number for it.
    #[serde(skip_serializing_if = "is_default")]
    pub number: Option<u32>,
    #[serde(skip_serializing_if = "is_default")]
    pub description: String,
    #[serde(deserialize_with = "crate::snug::list")]
    pub floor: Vec<Outline>,
    #[serde(deserialize_with = "crate::snug::list")]
    pub walls: Vec<Edge>,
    #[serde(skip_serializing_if = "is_default")]
    pub doors: Vec<SeenDoor>,
    #[serde(skip_serializing_if = "is_default")]
    pub features: Vec<Feature>,
}

/// A passage that seems another length than it is:
/// each point is moved on by its share of the way from `start` to `end`.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Stretch {
    pub start: Point,
    pub end: Point,
    pub by: Point,
}

impl Stretch {
    pub fn moved(self, point: Point) -> Point {
        let along = self.end - self.start;
        point
            + self
                .by
                .scaled((point - self.start).dot(along) as f64 / along.dot(along).max(1) as f64)
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct SeenDoor {
    pub at: Vec<Point>,
    pub kind: WayKind,
    pub secret: bool,
}
