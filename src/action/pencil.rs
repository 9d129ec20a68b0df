//! What the referee draws. Lengths are in squares.

use serde::{Deserialize, Serialize};

use crate::dungeon::{FeatureKind, LevelId, PlaceId, TrickKind};
use crate::generate::District;
use crate::geometry::Point;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct PencilAction {
    pub level: LevelId,
    pub stroke: Stroke,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(tag = "do", rename_all = "kebab-case")]
pub enum Stroke {
    /// Two opposite corners, or all of them.
    Room {
        points: Vec<Point>,
    },
    Cave {
        points: Vec<Point>,
    },
    Round {
        at: Point,
        radius: f64,
    },
    Polygon {
        at: Point,
        radius: f64,
        sides: u32,
    },
    Passage {
        points: Vec<Point>,
        width: f64,
    },
    Door {
        door: DoorKind,
        at: Point,
    },
    /// Walls up a doorway.
    Wall {
        at: Point,
    },
    Stairs {
        stairs: StairKind,
        at: Point,
        to: FarEnd,
    },
    /// `other` is where on the same level it leads, and `seems` how many feet long it seems.
    Trick {
        trick: TrickKind,
        at: Point,
        other: Option<Point>,
        to: FarEnd,
        seems: Option<u32>,
    },
    /// It faces so many degrees from north.
    Furniture {
        thing: FeatureKind,
        at: Point,
        facing: Option<f64>,
    },
    /// Water, a chasm or a dais, between two corners.
    Spread {
        thing: FeatureKind,
        points: [Point; 2],
    },
    Label {
        at: Point,
        text: String,
    },
    MoveLabel {
        points: [Point; 2],
    },
    /// If there is furniture at `grip`, only that is moved.
    Move {
        place: PlaceId,
        by: Point,
        grip: Option<Point>,
    },
    Resize {
        place: PlaceId,
        points: [Point; 2],
    },
    Divide {
        points: [Point; 2],
    },
    ErasePlace {
        place: PlaceId,
    },
    /// What is at one point, or between two corners.
    Erase {
        points: Vec<Point>,
    },
    Fill {
        district: District,
        points: [Point; 2],
    },
    Roll,
    Stock,
    Join,
    Renumber,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum DoorKind {
    Plain,
    Secret,
    Locked,
    Double,
    Portcullis,
    Opening,
}

impl DoorKind {
    pub const ALL: [Self; 6] =
        [Self::Plain, Self::Secret, Self::Locked, Self::Double, Self::Portcullis, Self::Opening];

    pub fn word(self) -> &'static str {
        match self {
            Self::Plain => "door",
            Self::Secret => "secret-door",
            Self::Locked => "locked-door",
            Self::Double => "double-door",
            Self::Portcullis => "portcullis",
            Self::Opening => "opening",
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum StairKind {
    Straight,
    Spiral,
    Shaft,
    Chimney,
    Tunnel,
}

impl StairKind {
    pub const ALL: [Self; 5] =
        [Self::Straight, Self::Spiral, Self::Shaft, Self::Chimney, Self::Tunnel];

    pub fn word(self) -> &'static str {
        match self {
            Self::Straight => "stairs",
            Self::Spiral => "spiral",
            Self::Shaft => "shaft",
            Self::Chimney => "chimney",
            Self::Tunnel => "tunnel",
        }
    }
}

/// Where a way that jumps is to come out. What is not given is as its kind usually has it.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct FarEnd {
    pub level: Option<FarLevel>,
    pub point: Option<Point>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum FarLevel {
    Below,
    Above,
    Surface,
    Numbered(LevelId),
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(tag = "do", rename_all = "kebab-case")]
pub enum LevelAction {
    /// A blank one, under the lowest.
    Add {
        size: Option<[u32; 2]>,
    },
    Remove {
        level: LevelId,
    },
    Resize {
        level: LevelId,
        size: [u32; 2],
    },
    Rename {
        level: LevelId,
        name: String,
    },
    Describe {
        level: LevelId,
        text: String,
    },
}
