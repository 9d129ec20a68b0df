//! The kinds of district.

use serde::{Deserialize, Serialize};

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
}
