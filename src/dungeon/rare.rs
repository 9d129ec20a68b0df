//! A part that most records leave empty, and that then takes no room.

use std::ops::{Deref, DerefMut};
use std::sync::LazyLock;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{Exit, Location, Played, Stocking};

/// It is read and written as the part itself is.
#[derive(Debug, Clone, Default)]
pub struct Rare<T>(Option<Box<T>>);

/// A derived one would only refer to the part's, which cannot be flattened into a record.
#[cfg(test)]
impl<T: schemars::JsonSchema> schemars::JsonSchema for Rare<T> {
    fn schema_name() -> std::borrow::Cow<'static, str> {
        T::schema_name()
    }

    fn json_schema(generator: &mut schemars::SchemaGenerator) -> schemars::Schema {
        T::json_schema(generator)
    }
}

pub trait Blank: Default + PartialEq + 'static {
    /// The one copy of its default.
    fn blank() -> &'static Self;

    fn is_blank(&self) -> bool {
        self == Self::blank()
    }
}

macro_rules! blanks {
    ($($part:ty $(: $is_blank:path)?),*) => {$(
        impl Blank for $part {
            fn blank() -> &'static Self {
                static BLANK: LazyLock<$part> = LazyLock::new(<$part>::default);
                &BLANK
            }

            $(fn is_blank(&self) -> bool {
                $is_blank(self)
            })?
        }
    )*};
}

blanks!(Exit: Exit::is_empty, Location, Played, Stocking);

impl<T: Blank> From<T> for Rare<T> {
    fn from(part: T) -> Self {
        Self((!part.is_blank()).then(|| Box::new(part)))
    }
}

impl<T: Blank> Deref for Rare<T> {
    type Target = T;

    fn deref(&self) -> &T {
        self.0.as_deref().unwrap_or_else(|| T::blank())
    }
}

impl<T: Blank> DerefMut for Rare<T> {
    fn deref_mut(&mut self) -> &mut T {
        self.0.get_or_insert_default()
    }
}

impl<T: Blank> PartialEq for Rare<T> {
    fn eq(&self, other: &Self) -> bool {
        self.0.is_none() && other.0.is_none() || **self == **other
    }
}

impl<T: Blank + Serialize> Serialize for Rare<T> {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        T::serialize(self, to)
    }
}

impl<'de, T: Blank + Deserialize<'de>> Deserialize<'de> for Rare<T> {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        T::deserialize(from).map(Self::from)
    }
}
