//! Ids. Each means nothing, and never changes.

/// The id of the place that stands for all the world above.
pub const SURFACE: &str = "surface";

/// Names a level, place, way or trick. It means nothing, and never changes.
pub type Id = String;

pub type PlaceId = String;

pub type WayId = String;

pub type LevelId = String;
