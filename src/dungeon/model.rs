//! Everything that is known about one dungeon, and finding things in it.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{
    Concept, Deed, Expedition, Faction, FactionId, Finding, Goal, Level, Link, LinkId, Logged,
    Place, PlaceId, RowNote, SURFACE, Sheet, Sketch, Story, Trick, Visit, Way, is_default,
};
use crate::dungeon::WayId;
use crate::error::{Error, Result};
use crate::geometry::Point;
use crate::tables::Pack;
use crate::words::loosely;

/// The version of the JSON, and of the records in a dungeon file.
pub const FORMAT: u32 = 2;

/// Everything that is known about one dungeon.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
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
    #[serde(default, skip_serializing_if = "is_default")]
    pub goal: Option<Goal>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub story: Option<Story>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub concept: Option<Concept>,
    /// The settings that the referee gave, over those of the packs.
    #[serde(default)]
    pub settings: BTreeMap<String, String>,
    pub party: Party,
    /// How many actions are in force. Each one's rolls hang on this.
    #[serde(default)]
    pub actions: u32,
    #[serde(default, skip_serializing_if = "is_default")]
    pub visit: Visit,
    #[serde(default, skip_serializing_if = "is_default")]
    pub expedition: Expedition,
    pub levels: Vec<Level>,
    pub places: Vec<Place>,
    pub ways: Vec<Way>,
    #[serde(default)]
    pub tricks: Vec<Trick>,
    #[serde(default)]
    pub factions: Vec<Faction>,
    #[serde(default)]
    pub links: Vec<Link>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub visits: Vec<PastVisit>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub notes: Vec<RowNote>,
    /// The party's own map of an Underworld.
    #[serde(default, skip_serializing_if = "is_default")]
    pub sheets: Vec<Sheet>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub sketches: Vec<Sketch>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub journal: Vec<Deed>,
    /// Left empty in a file that is open for play.
    #[serde(default)]
    pub log: Vec<Logged>,
    #[serde(default)]
    pub packs: Vec<Pack>,
}

impl Model {
    pub fn blank(
        procedure: Procedure,
        seed: &str,
        settings: &BTreeMap<String, String>,
        packs: Vec<Pack>,
    ) -> Self {
        let party = Party { place: SURFACE.clone(), ..Party::default() };
        Self {
            format: FORMAT,
            procedure,
            seed: seed.into(),
            settings: settings.clone(),
            party,
            packs,
            ..Self::default()
        }
    }

    /// All but its lists.
    pub fn without_records(&self) -> Self {
        Self {
            name: self.name.clone(),
            seed: self.seed.clone(),
            history: self.history.clone(),
            rumours: self.rumours.clone(),
            goal: self.goal.clone(),
            story: self.story.clone(),
            concept: self.concept.clone(),
            settings: self.settings.clone(),
            party: self.party.clone(),
            visit: self.visit.clone(),
            expedition: self.expedition.clone(),
            actions: self.actions,
            format: self.format,
            procedure: self.procedure,
            ..Self::default()
        }
    }

    pub fn is_a_crawl(&self) -> bool {
        self.procedure != Procedure::Underworld
    }

    /// The position of a place, whose id is known to be there.
    pub fn place_at(&self, id: &PlaceId) -> usize {
        self.places.iter().rposition(|place| place.id == id).unwrap_or_default()
    }

    /// The position of a place that an action names, which may have gone since it was offered.
    pub fn find_place(&self, id: &PlaceId) -> Result<usize> {
        self.places.iter().rposition(|place| place.id == *id).ok_or_else(place_is_gone)
    }

    /// The position of a way, whose id is known to be there.
    pub fn way_at(&self, id: &WayId) -> usize {
        self.ways.iter().position(|way| way.id == id).unwrap_or_default()
    }

    pub fn faction(&self, id: &FactionId) -> Option<&Faction> {
        self.factions.iter().find(|faction| faction.id == id)
    }

    pub fn link(&self, id: &LinkId) -> Option<&Link> {
        self.links.iter().find(|link| link.id == id)
    }

    /// One more than the highest that a faction has.
    pub fn next_faction_number(&self) -> u64 {
        next_number(self.factions.iter().map(|faction| faction.id.as_str()))
    }

    pub fn next_link_number(&self) -> u64 {
        next_number(self.links.iter().map(|link| link.id.as_str()))
    }

    /// The position of a place that has water, and of each that the same water runs on into.
    pub fn sharing_water_with(&self, place: usize) -> Vec<usize> {
        let mut wet = vec![place];
        let mut next = 0;
        while let Some(here) = wet.get(next).map(|at| &self.places[*at].id) {
            let ways = self.ways.iter().filter(|way| way.touches(here) && way.is_in_a_wall());
            let beside = ways.filter_map(|way| way.beyond(here)).map(|id| self.place_at(id));
            for other in beside.filter(|at| self.places[*at].has_water()) {
                if !wet.contains(&other) {
                    wet.push(other);
                }
            }
            next += 1;
        }
        wet
    }

    /// What the streams of the action in hand are named by.
    /// Undo turns it back, so an action that is done again rolls the same.
    pub fn action_name(&self) -> String {
        format!("action {}", self.actions)
    }

    /// In the order that the party came to them.
    pub fn entered(&self) -> Vec<&Place> {
        let mut entered: Vec<&Place> =
            self.places.iter().filter(|place| place.played.entered.is_some()).collect();
        entered.sort_by_key(|place| place.played.entered);
        entered
    }

    pub fn place(&self, id: &PlaceId) -> &Place {
        &self.places[self.place_at(id)]
    }

    /// Every id that a record has, or that the party's map still names.
    pub fn ids(&self) -> impl Iterator<Item = &str> {
        let places = self.places.iter().map(|place| place.id.as_str());
        let ways = self.ways.iter().map(|way| way.id.as_str());
        let sketched = self.sketches.iter().filter_map(|sketch| sketch.source.as_deref());
        places.chain(ways).chain(self.tricks.iter().map(|trick| trick.id.as_str())).chain(sketched)
    }

    /// A place in an Underworld, by its level and key, or else by its id.
    /// After a renumbering the two can differ,
    /// and `@` before the name asks for the id.
    pub fn room_called(&self, name: &str) -> Result<&Place> {
        let by_id =
            || self.places.iter().find(|place| place.id.as_str() == name.trim_start_matches('@'));
        self.room_keyed(name).or_else(|error| by_id().ok_or(error))
    }

    fn room_keyed(&self, name: &str) -> Result<&Place> {
        let first_level = self.levels.first().map_or("", |level| &level.id);
        let (level, key) =
            name.rsplit_once(['-', '.', ':', '/', ' ']).unwrap_or((first_level, name));
        let level = &self.level_called(level)?.id;
        let on_level = || self.places.iter().filter(|place| place.level.as_ref() == Some(level));
        on_level()
            .find(|place| place.key.as_ref().is_some_and(|own| own.eq_ignore_ascii_case(key)))
            .ok_or_else(|| {
                let rooms = on_level().filter(|place| place.is_room()).count();
                Error::new(
                    format!("level {level} has no room \"{key}\""),
                    format!("it has {rooms} rooms; name one like {level}-1"),
                )
            })
    }

    /// As [`Place::in_the_key`], but a passage that has no letter is named by the nearest room.
    pub fn spoken_of(&self, place: &Place) -> String {
        let is_unlettered = place.key.is_none() && place.level.is_some();
        let bearing = is_unlettered.then(|| self.bearing(place, place.outline.centre())).flatten();
        bearing.map_or_else(|| place.in_the_key(), |bearing| format!("the passage {bearing}"))
    }

    /// How a message names a place, in any kind of dungeon.
    pub fn title_of(&self, place: &Place) -> String {
        if self.is_a_crawl() { place.label() } else { self.spoken_of(place) }
    }

    /// Where a point of a passage is, such as "20 ft north of 1-12". None if its level has no room.
    pub fn bearing(&self, passage: &Place, point: Point) -> Option<String> {
        let rooms = self.places.iter().filter(|room| room.is_room() && room.level == passage.level);
        let room = rooms.min_by_key(|room| room.outline.distance(point) as i64)?;
        let wind =
            crate::words::WINDS[crate::words::wind_of((point - room.outline.centre()).heading())];
        Some(match (room.outline.distance(point) / 100.0).round() as i64 * 10 {
            ..=10 => format!("just {wind} of {}", room.handle()),
            feet => format!("{feet} ft {wind} of {}", room.handle()),
        })
    }

    /// The depth that a place is stocked for.
    pub fn depth_of(&self, place: &Place) -> u32 {
        self.levels
            .iter()
            .find(|level| Some(&level.id) == place.level.as_ref())
            .map_or(1, |level| level.depth)
    }

    /// The next number on its level for a room, or the first free letter for a passage.
    pub fn free_key(&self, place: &Place) -> String {
        let keys = || {
            self.places
                .iter()
                .filter(|other| other.level == place.level)
                .filter_map(|other| other.key.as_deref())
        };
        if place.is_room() {
            return (u64::from(
                keys().filter_map(|key| key.parse::<u32>().ok()).max().unwrap_or(0),
            ) + 1)
                .to_string();
        }
        (0..)
            .map(crate::words::letters)
            .find(|letter| keys().all(|key| !key.eq_ignore_ascii_case(letter)))
            .unwrap_or_default()
    }

    /// Whether the party's map is wrong about where they are.
    pub fn is_fooled(&self) -> bool {
        let frame = self.expedition.frame;
        let level = self.here().level.as_ref();
        level
            .zip(self.sheets.get(frame.sheet))
            .is_some_and(|(level, sheet)| sheet.frame != frame || sheet.level != *level)
    }

    /// Whether the door of a sinking room is shut on them.
    pub fn is_held(&self) -> bool {
        self.expedition.held_until > self.party.turn
    }

    /// Where the party is.
    pub fn here(&self) -> &Place {
        self.place(&self.party.place)
    }

    /// The dungeon as it was at the end of a visit.
    pub fn on_visit(self, number: u32) -> Result<Self> {
        if number == self.visit.number && self.is_a_crawl() {
            return Ok(self);
        }
        let Some(past) = self.visits.iter().find(|past| past.visit.number == number).cloned()
        else {
            let hint = match self.procedure {
                Procedure::Depthcrawl => format!("the visits run from 1 to {}", self.visit.number),
                _ => "only a depth-crawl has a new map on each visit".into(),
            };
            return Err(Error::new(format!("there is no visit {number}"), hint));
        };
        let PastVisit { visit, party, places, ways } = past;
        let mut visits = self.visits;
        let mut log = self.log;
        visits.retain(|past| past.visit.number < number);
        log.retain(|entry| entry.visit <= number);
        Ok(Self { visit, party, places, ways, visits, log, ..self })
    }

    pub fn squares(&self) -> u64 {
        self.levels.iter().map(|level| (level.size[0] * level.size[1]) as u64).sum()
    }

    /// The position of the level that a referee names.
    pub fn level_at(&self, id: &str) -> Result<usize> {
        self.levels.iter().position(|level| level.id.as_str() == id.trim()).ok_or_else(|| {
            let hint = match &self.levels[..] {
                [] => "a crawl has one map, and no levels".into(),
                [only] => format!("the only level is {}", only.id),
                [first, .., last] => format!("the levels run from {} to {}", first.id, last.id),
            };
            Error::new(format!("there is no level \"{id}\""), hint)
        })
    }

    pub fn level_called(&self, id: &str) -> Result<&Level> {
        Ok(&self.levels[self.level_at(id)?])
    }

    /// The level with this id; or, given none, all of them.
    pub fn levels_called(&self, id: Option<&str>) -> Result<Vec<&Level>> {
        match id {
            Some(id) => Ok(vec![self.level_called(id)?]),
            None if self.levels.is_empty() => {
                Err(Error::new("a crawl has no levels", "that is for an Underworld"))
            }
            None => Ok(self.levels.iter().collect()),
        }
    }
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
pub enum Procedure {
    #[default]
    Underworld,
    Pointcrawl,
    Depthcrawl,
}

impl Procedure {
    pub fn word(self) -> &'static str {
        match self {
            Self::Underworld => "underworld",
            Self::Pointcrawl => "pointcrawl",
            Self::Depthcrawl => "depthcrawl",
        }
    }
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct Party {
    pub place: PlaceId,
    pub point: Option<Point>,
    pub turn: u32,
    pub stranded: bool,
}

/// Of ids that are a letter and a number.
fn next_number<'a>(ids: impl Iterator<Item = &'a str>) -> u64 {
    let numbers = ids.filter_map(|id| id.get(1..)?.parse::<u32>().ok());
    numbers.max().map_or(1, |highest| u64::from(highest) + 1)
}

pub fn place_is_gone() -> Error {
    Error::new("that place is no longer there", "choose another")
}

/// An earlier visit, as it was when the next began.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct PastVisit {
    pub visit: Visit,
    pub party: Party,
    pub places: Vec<Place>,
    pub ways: Vec<Way>,
}

impl Model {
    /// The locked ways whose keys lie in a place, with their positions.
    pub fn keys_in<'a>(&'a self, place: &'a Place) -> impl Iterator<Item = (usize, &'a Way)> {
        self.ways
            .iter()
            .enumerate()
            .filter(|(_, way)| way.key_lies().is_some_and(|spot| *spot == place.id))
    }

    pub fn notes_on<'a>(&'a self, finding: &'a Finding) -> impl Iterator<Item = &'a RowNote> {
        let notes = self.notes.iter().filter(|note| note.topic.word() == finding.topic.word());
        notes
            .filter(|note| finding.row_names().iter().any(|row| loosely(row) == loosely(&note.row)))
    }
}
