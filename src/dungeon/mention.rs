//! How an event names a place. The name is taken at the time, since the place may be gone by when
//! the event is told.

use std::fmt;

use super::{Model, Place};
use crate::geometry::Point;

#[derive(Debug, Clone, PartialEq)]
pub struct Mention(String);

impl Mention {
    /// So that it can be found on the map: a passage with no letter goes by the nearest room.
    pub fn of(model: &Model, place: &Place) -> Self {
        Self(model.title_of(place))
    }

    /// One spot of a passage, by the nearest room.
    pub fn at(model: &Model, passage: &Place, point: Point) -> Self {
        Self(format!("the passage {}", model.bearing(passage, point).unwrap_or("there".into())))
    }

    /// In an Underworld, for one who knows where it is.
    pub fn keyed(place: &Place) -> Self {
        Self(place.in_the_key())
    }

    /// In an Underworld, by its level and number alone.
    pub fn numbered(place: &Place) -> Self {
        Self(place.handle())
    }

    pub fn in_a_crawl(place: &Place) -> Self {
        Self(place.label())
    }
}

impl AsRef<str> for Mention {
    fn as_ref(&self) -> &str {
        &self.0
    }
}

impl fmt::Display for Mention {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.0)
    }
}
