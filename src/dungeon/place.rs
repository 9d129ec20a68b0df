//! A place: a room, a cavern, a stretch of passage, or the surface.

use serde::{Deserialize, Serialize};

use super::{
    Branch, Creature, EmptyCache, Fate, Feature, FeatureKind, Finding, Location, Loss, Topic,
    Treasure, is_default,
};
use crate::dungeon::{FactionId, LevelId, Marks, PlaceId, Played, Rare, Stocking, Thing, Way};
use crate::geometry::{Length, Outline, Point, middle_of, thread, walk};
use crate::words::in_title_case;

/// The roles that the map and the key treat apart.
pub const HIDDEN_ROOM: &str = "hidden room";
pub const NEXUS_AREA: &str = "nexus area";

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Place {
    pub id: PlaceId,
    #[serde(default)]
    pub level: Option<LevelId>,
    pub kind: PlaceKind,
    /// Its number on the map. A passage has a letter, and only if there is something to say of it.
    #[serde(default)]
    pub key: Option<String>,
    #[serde(default)]
    pub name: Option<String>,
    /// The kind of district.
    #[serde(default)]
    pub district: Option<String>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub district_name: Option<String>,
    /// What the architect meant it for, which names the table that describes it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub role: Option<String>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub description: String,
    /// What players would know it by, such as "the iron crown".
    #[serde(default, skip_serializing_if = "is_default")]
    pub known_by: String,
    #[serde(default, skip_serializing_if = "is_default", deserialize_with = "crate::snug::list")]
    pub things: Vec<Thing>,
    /// For the referee: what holds all through the special area that this room opens.
    #[serde(default, skip_serializing_if = "is_default")]
    pub custom: String,
    #[serde(default)]
    pub shape: Option<Shape>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub centre: Option<Point>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub radius: Option<Length>,
    /// In feet above the level's floor. Only the parts of a room with several floors have one.
    #[serde(default, skip_serializing_if = "is_default")]
    pub height: Option<i32>,
    #[serde(default)]
    pub outline: Outline,
    /// Lines of wall inside the outline.
    #[serde(default, deserialize_with = "crate::snug::lists")]
    pub walls: Vec<Vec<Point>>,
    #[serde(default, deserialize_with = "crate::snug::list")]
    pub features: Vec<Feature>,
    #[serde(flatten)]
    pub stock: Rare<Stocking>,
    #[serde(flatten)]
    pub played: Rare<Played>,
    #[serde(flatten)]
    pub marks: Marks,
    /// In a crawl that was made in advance: the exit that it was made behind.
    #[serde(default, skip_serializing_if = "is_default")]
    pub hangs: Option<Branch>,
    #[serde(flatten, skip_serializing_if = "is_default")]
    pub location: Rare<Location>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub findings: Vec<Finding>,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
pub enum PlaceKind {
    Surface,
    #[default]
    Room,
    Cavern,
    Passage,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
pub enum Shape {
    Rect,
    Round,
    /// A regular polygon.
    Polygon,
    Irregular,
}

impl Shape {
    /// For an outline that is neither round nor regular.
    pub fn of(outline: &Outline) -> Self {
        let bounds = outline.bounds();
        let on_the_box = |(a, b): (Point, Point)| {
            (a.x == b.x && [bounds.min.x, bounds.max.x].contains(&a.x))
                || (a.y == b.y && [bounds.min.y, bounds.max.y].contains(&a.y))
        };
        if outline.edges().all(on_the_box) { Self::Rect } else { Self::Irregular }
    }
}

impl Place {
    pub fn surface() -> Self {
        Self { id: super::SURFACE.clone(), kind: PlaceKind::Surface, ..Self::default() }
    }

    pub fn is_surface(&self) -> bool {
        self.kind == PlaceKind::Surface
    }

    pub fn found(&self, topic: Topic) -> impl DoubleEndedIterator<Item = &Finding> {
        self.findings.iter().filter(move |finding| finding.topic == topic)
    }

    /// Whether a faction's use of it has overlaid its own name and description. What the referee
    /// has written is never overlaid, and nor is a lake, a chasm or a maze.
    pub fn is_overlaid(&self) -> bool {
        let is_terrain = |it: &Feature| [FeatureKind::Water, FeatureKind::Chasm].contains(&it.kind);
        let has_terrain = || self.features.iter().any(is_terrain) || !self.is_open_to_view();
        !self.stock.post.is_empty() && !self.marks.is_described_by_hand && !has_terrain()
    }

    /// What it is called now.
    pub fn title(&self) -> Option<String> {
        if self.is_overlaid() { Some(in_title_case(&self.stock.post)) } else { self.name.clone() }
    }

    /// As much of its own description as is seen from the door.
    pub fn setting(&self) -> &str {
        if self.is_overlaid() { "" } else { &self.description }
    }

    /// All that is seen from its door, but for its creatures.
    pub fn glance(&self) -> String {
        let things = self.things.iter().map(|it| it.seen.as_str()).filter(|it| !it.is_empty());
        let sign = self.stock.sign.iter().map(|sign| sign.seen.as_str());
        let things = things.chain(sign).collect::<Vec<_>>().join(" ");
        let parts = [self.setting(), &things].into_iter().filter(|it| !it.is_empty());
        parts.collect::<Vec<_>>().join(self.after_its_setting())
    }

    /// What parts its description from its things, which must not run on from a referee's list.
    pub fn after_its_setting(&self) -> &'static str {
        if self.setting().contains('\n') { "\n\n" } else { " " }
    }

    pub fn has_water(&self) -> bool {
        self.features.iter().any(|feature| feature.kind == FeatureKind::Water)
    }

    pub fn has_a_band_of(&self, faction: &FactionId) -> bool {
        self.stock.creatures.iter().any(|band| band.faction.as_ref() == Some(faction))
    }

    /// Its bands that are at home, as far as they have not been dealt with.
    pub fn at_large(&self) -> impl Iterator<Item = Creature> {
        self.undealt_with().filter(|_| !self.played.is_out)
    }

    pub fn undealt_with(&self) -> impl Iterator<Item = Creature> {
        let bands =
            self.stock.creatures.iter().filter(|band| !self.played.fates.contains_key(&band.name));
        bands.map(|band| self.rest_of(band))
    }

    /// Its bands that the party has made friends with, if they are at home.
    pub fn friends(&self) -> Vec<Creature> {
        let is_a_friend =
            |band: &&Creature| self.played.fates.get(&band.name) == Some(&Fate::Friendly);
        let bands = self.stock.creatures.iter().filter(is_a_friend).filter(|_| !self.played.is_out);
        bands.map(|band| self.rest_of(band)).filter(|band| band.count > 0).collect()
    }

    pub fn has_company(&self) -> bool {
        !self.played.is_out
            && self.stock.creatures.iter().any(|band| !self.played.fates.contains_key(&band.name))
    }

    pub fn losses_of<'a>(&'a self, band: &'a Creature) -> impl Iterator<Item = &'a Loss> {
        // Of two bands with one name, the first bears them.
        let first = self.stock.creatures.iter().find(|first| first.name == band.name);
        self.played.losses.iter().filter(move |loss| loss.name == band.name && first == Some(band))
    }

    /// One of its bands, less its losses.
    pub fn rest_of(&self, band: &Creature) -> Creature {
        band.less(self.losses_of(band).fold(0, |lost, loss| loss.count.saturating_add(lost)))
    }

    /// Forgets what the party did to its creatures, which are to be replaced.
    pub fn clear_creatures(&mut self) {
        self.stock.creatures.clear();
        self.played.fates.clear();
        self.played.losses.clear();
    }

    pub fn treasure_left(&self) -> Option<Treasure> {
        let hoard = self.stock.treasure.as_ref()?;
        Some(self.played.taken.as_ref().map_or_else(|| hoard.clone(), |taken| hoard.less(taken)))
    }

    /// What is left of its treasure, even if that is nothing, with how it is kept.
    pub fn hoard(&self) -> Treasure {
        let EmptyCache { concealment, container } = self.stock.empty_cache.clone();
        self.treasure_left().unwrap_or(Treasure { concealment, container, ..Treasure::default() })
    }

    /// Makes a hoard all that it has.
    /// How an empty one was kept is remembered, for when it is filled again.
    pub fn set_hoard(&mut self, hoard: Treasure) {
        self.played.taken = None;
        self.played.looted = false;
        if hoard.is_empty() {
            self.stock.treasure = None;
            self.stock.empty_cache =
                EmptyCache { concealment: hoard.concealment, container: hoard.container };
        } else {
            self.stock.treasure = Some(hoard);
            self.stock.empty_cache = EmptyCache::default();
        }
    }

    /// The referee has locked it, or written in its entry.
    pub fn is_the_referees(&self) -> bool {
        self.marks.is_locked || self.marks.is_edited || !self.marks.notes.is_empty()
    }

    /// How it is spoken of in an Underworld, such as "2-14 (Guardroom)".
    pub fn in_the_key(&self) -> String {
        let name = self.title().map(|name| format!(" ({name})")).unwrap_or_default();
        match (&self.level, &self.key) {
            (Some(level), Some(key)) => format!("{level}-{key}{name}"),
            (Some(_), None) => "a passage".into(),
            (None, _) => "the surface".into(),
        }
    }

    /// What an action calls it by in an Underworld.
    pub fn handle(&self) -> String {
        self.level
            .as_ref()
            .zip(self.key.as_ref())
            .map_or_else(|| self.id.to_string(), |(level, key)| format!("{level}-{key}"))
    }

    /// For putting places in the order of the key:
    /// rooms by their numbers, and then passages by their letters.
    pub fn rank(&self) -> (bool, usize, Option<&str>) {
        (!self.is_room(), self.key.as_ref().map_or(0, String::len), self.key.as_deref())
    }

    /// How it is spoken of in a crawl, such as "4 (Ballroom)".
    pub fn label(&self) -> String {
        match (&self.key, &self.name) {
            _ if self.is_surface() => "the world outside".into(),
            (Some(key), Some(name)) => format!("{key} ({name})"),
            (Some(only), None) | (None, Some(only)) => only.clone(),
            (None, None) => self.id.to_string(),
        }
    }

    pub fn is_room(&self) -> bool {
        matches!(self.kind, PlaceKind::Room | PlaceKind::Cavern)
    }

    /// Whether all of it can be seen by one who walks in. A maze cannot.
    pub fn is_open_to_view(&self) -> bool {
        self.is_room() && self.inner_walls().count() < 8
    }

    /// The bends of the shortest walk across it.
    pub fn walk(&self, from: Point, to: Point) -> Vec<Point> {
        match self.is_room() && !self.is_open_to_view() {
            true => thread(&self.outline, &self.inner_walls().collect::<Vec<_>>(), from, to),
            false => walk(&self.outline, from, to),
        }
    }

    /// Each straight piece of the walls inside it.
    pub fn inner_walls(&self) -> impl Iterator<Item = (Point, Point)> + '_ {
        self.walls.iter().flat_map(|wall| wall.windows(2).map(|pair| (pair[0], pair[1])))
    }
}

impl Way {
    /// The direction through a way in a wall, for one who leaves `place` by it.
    pub fn outward(&self, place: &Place) -> Point {
        let across = self
            .at
            .last()
            .zip(self.at.first())
            .map_or(Point::default(), |(a, b)| (*a - *b).right().sized(100.0));
        // Not at the very middle, where the wall between two rooms may end.
        let beside = middle_of(&self.at) + across.scaled(0.2);
        if [-0.1, 0.1]
            .iter()
            .any(|aside| place.outline.contains(beside + across.right().scaled(*aside)))
        {
            -across
        } else {
            across
        }
    }
}
