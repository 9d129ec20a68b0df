//! A way: anything by which the party goes from one place to another.

use serde::{Deserialize, Serialize};

use super::{Exit, Rare, is_default};
use crate::dungeon::{PlaceId, WayId};
use crate::geometry::Point;

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Way {
    pub id: WayId,
    pub from: PlaceId,
    /// None where the way has an `end` instead.
    #[serde(default)]
    pub to: Option<PlaceId>,
    pub kind: WayKind,
    /// The stretch of wall that it passes through. Empty for a way that jumps.
    #[serde(default, skip_serializing_if = "is_default")]
    #[serde(deserialize_with = "crate::snug::list")]
    pub at: Vec<Point>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub from_point: Option<Point>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub to_point: Option<Point>,
    #[serde(default)]
    pub one_way: bool,
    #[serde(default)]
    pub secret: bool,
    #[serde(default)]
    pub locked: bool,
    /// How its lock looks, if the dice have given it an opener.
    #[serde(default, skip_serializing_if = "is_default")]
    pub fastening: String,
    /// It is shut on the side of `from`, with no lock.
    #[serde(default, skip_serializing_if = "is_default")]
    pub barred: bool,
    /// The party has its key or its word, or has worked its lever.
    #[serde(default, skip_serializing_if = "is_default")]
    pub yields: bool,
    /// The dice have just made it, so the plan may lock, unlock or bar it. It is never stored.
    #[serde(skip)]
    pub is_new: bool,
    /// Not always there.
    #[serde(default)]
    pub varies: bool,
    /// Takes whoever comes to it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub forced: bool,
    /// Of stairs: they wind straight down, so their two ends line up.
    #[serde(default, skip_serializing_if = "is_default")]
    pub spiral: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub end: Option<End>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub to_depth: Option<u32>,
    /// Of an entrance: where on the surface it comes out, and what is seen there.
    #[serde(default, skip_serializing_if = "is_default")]
    pub leads: Option<String>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub above: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub description: String,
    /// How often the party has gone by it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub used: u32,
    /// Of a secret way: the party knows of it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub found: bool,
    /// It is held open.
    #[serde(default, skip_serializing_if = "is_default")]
    pub spiked: bool,
    #[serde(flatten)]
    pub exit: Rare<Exit>,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
pub enum WayKind {
    #[default]
    Opening,
    Door,
    Portcullis,
    Stairs,
    Trapdoor,
    Chimney,
    Slope,
    Slide,
    Shaft,
    Tunnel,
    Transporter,
    Path,
}

/// Why a way has no far side.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
pub enum End {
    Unexplored,
    False,
    Unbuilt,
}

impl Way {
    /// The place at the other end from `here`.
    pub fn beyond(&self, here: &PlaceId) -> Option<&PlaceId> {
        if self.from == here { self.to.as_ref() } else { Some(&self.from) }
    }

    /// As a door or an opening is, and stairs or a transporter are not.
    pub fn is_in_a_wall(&self) -> bool {
        !self.at.is_empty()
    }

    pub fn touches(&self, here: &PlaceId) -> bool {
        self.from == here || self.to.as_ref() == Some(here)
    }

    /// Whether it can be taken from `here`, were it open.
    pub fn leaves(&self, here: &PlaceId) -> bool {
        self.from == here || !self.one_way && self.touches(here)
    }

    /// The places that it joins.
    pub fn ends(&self) -> impl Iterator<Item = &PlaceId> + Clone {
        self.to.iter().chain([&self.from])
    }

    /// Has the end that is in `old` be in `new`.
    pub fn repoint(&mut self, old: &PlaceId, new: &PlaceId) {
        self.to
            .iter_mut()
            .chain([&mut self.from])
            .filter(|end| *end == old)
            .for_each(|end| *end = new.clone());
    }

    /// Moves the end that a way which jumps has in a place.
    pub fn shift_end(&mut self, here: &PlaceId, by: Point) {
        let end = if self.from == here { &mut self.from_point } else { &mut self.to_point };
        *end = end.map(|point| point + by);
    }

    /// Whether it leads down to a depth that is not built yet.
    pub fn waits_for(&self, depth: u32) -> bool {
        self.end == Some(End::Unbuilt) && self.at.is_empty() && self.to_depth == Some(depth)
    }

    /// Makes a vertical way one whose two ends need not line up.
    pub fn make_winding(&mut self) {
        self.kind = if self.spiral { WayKind::Stairs } else { WayKind::Tunnel };
        self.spiral = false;
        self.description = "It winds a long way between the levels.".into();
    }

    /// Whether it keeps anyone out, as a plain door does not.
    pub fn is_guarded(&self) -> bool {
        self.secret || self.locked || self.kind == WayKind::Portcullis
    }

    /// Makes it the kind of door that another is.
    pub fn take_after(&mut self, other: &Self) {
        self.kind = other.kind;
        self.secret = other.secret;
        self.locked = other.locked;
        self.found = other.found;
        self.description.clone_from(&other.description);
        self.exit.clone_from(&other.exit);
    }

    pub fn is_hidden(&self) -> bool {
        self.secret && !self.found
    }

    /// Its letter on the card of `here`, in a crawl.
    pub fn letter_at(&self, here: &PlaceId) -> &str {
        if self.from == here { &self.exit.letter } else { &self.exit.far_letter }
    }

    /// What a referee types for it in `here`: its letter, or else its id.
    pub fn name_at(&self, here: &PlaceId) -> &str {
        Some(self.letter_at(here)).filter(|letter| !letter.is_empty()).unwrap_or(&self.id)
    }

    /// Where a way that jumps stands in the place `here`.
    pub fn point_in(&self, here: &PlaceId) -> Option<Point> {
        if self.from == here { self.from_point } else { self.to_point }
    }

    pub fn is_vertical(&self) -> bool {
        self.spiral || matches!(self.kind, WayKind::Trapdoor | WayKind::Chimney | WayKind::Shaft)
    }

    /// What a referee calls it.
    pub fn noun(&self) -> &'static str {
        match self.kind {
            WayKind::Opening => "opening",
            WayKind::Door if self.secret => "secret door",
            WayKind::Door if self.locked => "locked door",
            WayKind::Door if self.barred => "barred door",
            WayKind::Door => "door",
            WayKind::Portcullis => "portcullis",
            WayKind::Stairs if self.spiral => "spiral stair",
            WayKind::Stairs => "stairs",
            WayKind::Trapdoor => "trapdoor",
            WayKind::Chimney => "chimney",
            WayKind::Slope => "slope",
            WayKind::Slide => "slide",
            WayKind::Shaft => "shaft",
            WayKind::Tunnel => "tunnel",
            WayKind::Transporter => "transporter",
            WayKind::Path => "path",
        }
    }
}
