//! The architects: one for each kind of district.
//!
//! Each draws on blank paper, to one of three sizes, and knows nothing of the level.
//! The caverns alone are
//! grown in place, in whatever rock the others leave.

pub mod caverns;
mod cells;
mod crypts;
mod halls;
mod hollows;
mod labyrinth;
mod motifs;
mod necks;
mod rotunda;
mod special;
mod temple;
mod warren;
mod waters;

pub use labyrinth::carve;
pub use motifs::{apsed, chamfered, notched};
use serde::{Deserialize, Serialize};

use super::layout::{Door, NORTH, Plan, SOUTH};
use crate::dice::Stream;
use crate::geometry::{Point, pt};

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum District {
    Warren,
    Temple,
    Crypts,
    Labyrinth,
    Caverns,
    Rotunda,
    Halls,
    Cells,
    Museum,
    Lake,
    Fungus,
    Bowling,
    Arena,
    Necropolis,
}

/// 0 is the least that an architect can do, and 2 the grandest.
pub type Size = i32;

impl District {
    pub const ALL: [Self; 14] = [
        Self::Warren,
        Self::Temple,
        Self::Crypts,
        Self::Labyrinth,
        Self::Caverns,
        Self::Rotunda,
        Self::Halls,
        Self::Cells,
        Self::Museum,
        Self::Lake,
        Self::Fungus,
        Self::Bowling,
        Self::Arena,
        Self::Necropolis,
    ];
    pub const SPECIAL: [Self; 6] =
        [Self::Museum, Self::Lake, Self::Fungus, Self::Bowling, Self::Arena, Self::Necropolis];

    /// One that is not known is taken for a warren.
    pub fn named(word: &str) -> Self {
        Self::ALL.into_iter().find(|kind| kind.word() == word).unwrap_or(Self::Warren)
    }

    pub fn is_special(self) -> bool {
        self >= Self::Museum
    }

    /// Grown in place, and not drawn on blank paper.
    pub fn is_natural(self) -> bool {
        matches!(self, Self::Caverns | Self::Lake | Self::Fungus)
    }

    pub fn word(self) -> &'static str {
        match self {
            Self::Warren => "warren",
            Self::Temple => "temple",
            Self::Crypts => "crypts",
            Self::Labyrinth => "labyrinth",
            Self::Caverns => "caverns",
            Self::Rotunda => "rotunda",
            Self::Halls => "halls",
            Self::Cells => "cells",
            Self::Museum => "museum",
            Self::Lake => "lake",
            Self::Fungus => "fungus",
            Self::Bowling => "bowling",
            Self::Arena => "arena",
            Self::Necropolis => "necropolis",
        }
    }

    /// What a room is for, when it is added to the district later.
    pub fn annex(self) -> &'static str {
        match self {
            Self::Warren | Self::Caverns | Self::Lake | Self::Fungus | Self::Bowling => {
                "warren room"
            }
            Self::Temple => "temple vestry",
            Self::Crypts | Self::Necropolis => "crypt chamber",
            Self::Labyrinth => "maze nook",
            Self::Rotunda => "rotunda chamber",
            Self::Halls | Self::Museum => "hall chamber",
            Self::Cells | Self::Arena => "cell guardroom",
        }
    }

    /// A box that any plan of this size all but fills, the shorter side first.
    /// With no such box of rock, none need be drawn.
    pub fn least_room(self, size: Size) -> (i32, i32) {
        let sizes = match self {
            Self::Warren => [(7, 8), (9, 10), (12, 12)],
            Self::Temple => [(8, 10), (11, 14), (12, 17)],
            Self::Crypts => [(8, 9), (8, 13), (11, 16)],
            Self::Labyrinth => [(8, 8), (10, 10), (11, 12)],
            Self::Rotunda => [(8, 8), (11, 11), (12, 12)],
            Self::Halls => [(10, 12), (14, 17), (15, 18)],
            Self::Cells => [(5, 10); 3],
            _ => [(7, 9), (8, 13), (9, 13)],
        };
        sizes[size.clamp(0, 2) as usize]
    }

    /// An area of rock that its smallest plans fit in, with a margin from whatever is round it.
    /// The shorter side is first.
    pub fn room_to_fill(self) -> (i32, i32) {
        match self {
            Self::Lake | Self::Fungus => (16, 16),
            Self::Caverns | Self::Warren | Self::Labyrinth | Self::Rotunda => (14, 14),
            Self::Cells => (12, 17),
            Self::Temple | Self::Museum => (14, 17),
            Self::Crypts | Self::Necropolis => (16, 17),
            Self::Bowling => (15, 20),
            Self::Halls => (18, 20),
            Self::Arena => (20, 20),
        }
    }

    pub fn plan(self, stream: &mut Stream, size: Size) -> Plan {
        match self {
            Self::Warren => warren::plan(stream, size),
            Self::Temple => temple::plan(stream, size, false),
            Self::Crypts => crypts::plan(stream, size),
            Self::Labyrinth => labyrinth::plan(stream, size),
            Self::Caverns | Self::Lake | Self::Fungus => caverns::reservation(stream, self, size),
            Self::Museum => special::museum(stream, size),
            Self::Bowling => special::bowling(stream, size),
            Self::Arena => special::arena(stream, size),
            Self::Necropolis => special::necropolis(stream, size),
            Self::Rotunda => rotunda::plan(stream, size, false),
            Self::Halls => halls::plan(stream, size, false),
            Self::Cells => cells::plan(stream, size),
        }
    }
}

/// Formal districts on one axis, from north to south, joined by an avenue.
pub fn procession(stream: &mut Stream, districts: &[District], size: Size) -> Plan {
    let mut whole = Plan::default();
    for district in districts {
        let size = (size - stream.between(0, 1)).max(0);
        let mut next = match district {
            District::Temple => temple::plan(stream, size, true),
            District::Rotunda => rotunda::plan(stream, size, true),
            _ => halls::plan(stream, size, !whole.spaces.is_empty()),
        };
        let take = |plan: &mut Plan, wind| {
            let index = plan.portals.iter().rposition(|portal| portal.2 == wind)?;
            Some(plan.portals.remove(index))
        };
        let Some(((from, start, _), (to, end, _))) =
            take(&mut whole, SOUTH).and_then(|out| Some((out, take(&mut next, NORTH)?)))
        else {
            whole.append(next);
            continue;
        };
        let height = |plan: &Plan, pick: fn(i32, i32) -> i32| {
            plan.spaces
                .iter()
                .flat_map(|space| space.outline.points())
                .map(|point| point.y)
                .reduce(pick)
        };
        let clear = height(&whole, i32::max).unwrap_or(0) - height(&next, i32::min).unwrap_or(0);
        let shift = Point::new(start.x - end.x, 0)
            + pt(0, (f64::from(clear) / 100.0).ceil() + f64::from(stream.between(1, 2)));
        let to = to + whole.append(next.moved(false, 0, shift));
        motifs::avenue(
            &mut whole,
            stream.pick(motifs::LININGS),
            [from, to],
            [Door::Open; 2],
            [start, end + shift],
        );
    }
    whole
}
