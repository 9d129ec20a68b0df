//! Ids. Each means nothing, and never changes.

use std::borrow::Borrow;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::ops::Deref;

use compact_str::CompactString;
use serde::{Deserialize, Serialize};

/// The place that stands for all the world above.
pub const SURFACE: &PlaceId = &PlaceId(CompactString::const_new("surface"));

/// Ids differ most at their ends, and one letter is much quicker to compare than all.
#[inline]
fn are_the_same(one: &str, other: &str) -> bool {
    one.as_bytes().last() == other.as_bytes().last() && one == other
}

/// An id can be read as text, but text must be made into an id, and no id passes for another kind.
/// Its letters are kept in the record itself, since ids are what every search compares.
macro_rules! id_types {
    ($($(#[$about:meta])* $name:ident;)*) => {$(
        $(#[$about])*
        #[derive(Debug, Clone, Default, Eq, PartialOrd, Ord)]
        #[derive(Serialize, Deserialize)]
        #[cfg_attr(test, derive(schemars::JsonSchema), schemars(inline, description = ""))]
        #[serde(transparent)]
        pub struct $name(#[cfg_attr(test, schemars(with = "String"))] CompactString);

        impl $name {
            pub fn as_str(&self) -> &str {
                &self.0
            }
        }

        impl From<String> for $name {
            fn from(text: String) -> Self {
                Self(text.into())
            }
        }

        impl From<&str> for $name {
            fn from(text: &str) -> Self {
                Self(text.into())
            }
        }

        impl Deref for $name {
            type Target = str;

            fn deref(&self) -> &str {
                self.as_str()
            }
        }

        impl Borrow<str> for $name {
            fn borrow(&self) -> &str {
                self
            }
        }

        impl PartialEq for $name {
            #[inline]
            fn eq(&self, other: &Self) -> bool {
                are_the_same(self, other)
            }
        }

        impl Hash for $name {
            fn hash<H: Hasher>(&self, hasher: &mut H) {
                self.as_str().hash(hasher);
            }
        }

        impl PartialEq<&$name> for $name {
            fn eq(&self, other: &&$name) -> bool {
                self == *other
            }
        }

        impl fmt::Display for $name {
            fn fmt(&self, to: &mut fmt::Formatter) -> fmt::Result {
                self.0.fmt(to)
            }
        }
    )*};
}

id_types! {
    LevelId;
    PlaceId;
    WayId;
    TrickId;
    FactionId;
    LinkId;
    /// Where a key lies: in a place, or along a way.
    SpotId;
}

impl From<&PlaceId> for SpotId {
    fn from(place: &PlaceId) -> Self {
        Self(place.0.clone())
    }
}

impl PartialEq<PlaceId> for SpotId {
    fn eq(&self, place: &PlaceId) -> bool {
        are_the_same(self, place)
    }
}

impl PartialEq<WayId> for SpotId {
    fn eq(&self, way: &WayId) -> bool {
        are_the_same(self, way)
    }
}

impl From<&WayId> for SpotId {
    fn from(way: &WayId) -> Self {
        Self(way.0.clone())
    }
}
