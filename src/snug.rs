//! Lists that are read with no room to spare. A dungeon has hundreds of thousands of short ones,
//! and growing each as it is read costs both time and memory.

use serde::{Deserialize, Deserializer};
use smallvec::SmallVec;

/// Most lists are no longer, and so are read without the heap.
type Short<T> = SmallVec<[T; 16]>;

pub fn list<'de, T, D>(from: D) -> Result<Vec<T>, D::Error>
where
    T: Deserialize<'de>,
    D: Deserializer<'de>,
{
    Ok(fitted(Short::deserialize(from)?.into_iter()))
}

pub fn lists<'de, T, D>(from: D) -> Result<Vec<Vec<T>>, D::Error>
where
    T: Deserialize<'de>,
    D: Deserializer<'de>,
{
    let lists = SmallVec::<[Short<T>; 2]>::deserialize(from)?;
    Ok(fitted(lists.into_iter().map(|list| fitted(list.into_iter()))))
}

/// `collect` would leave room for four.
fn fitted<T>(items: impl ExactSizeIterator<Item = T>) -> Vec<T> {
    let mut list = Vec::with_capacity(items.len());
    list.extend(items);
    list
}
