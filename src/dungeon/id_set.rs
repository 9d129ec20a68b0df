//! The ids of one list, for seeing quickly whether another is among them.

use super::Model;

/// It is only ever asked what it holds, so its order reaches no result.
#[expect(clippy::disallowed_types)]
pub struct IdSet<'a> {
    ids: std::collections::HashSet<&'a str, foldhash::fast::FixedState>,
    /// Such as "place".
    what: &'static str,
}

impl<'a> IdSet<'a> {
    /// Refuses, with the cause, any id that is empty, too long or repeated.
    pub fn of(
        all: impl ExactSizeIterator<Item = &'a str>,
        what: &'static str,
        longest: usize,
    ) -> Result<Self, String> {
        let mut set = Self { ids: Default::default(), what };
        set.ids.reserve(all.len());
        for id in all {
            if id.is_empty() || id.len() > longest {
                return Err(format!("a {what} has an id that is empty or over {longest} letters"));
            }
            if !set.ids.insert(id) {
                return Err(format!("two {what}s have the id \"{id}\""));
            }
        }
        Ok(set)
    }

    /// The flaw of an `owner` that names this id, if it is not one of these.
    pub fn lacks(&self, owner: &str, id: &str) -> Option<String> {
        let what = self.what;
        (!self.ids.contains(id))
            .then(|| format!("{owner} names the {what} \"{id}\", which is not there"))
    }
}

/// Those that records name each other by.
pub struct KnownIds<'a> {
    pub levels: IdSet<'a>,
    pub places: IdSet<'a>,
    pub ways: IdSet<'a>,
    pub factions: IdSet<'a>,
    pub links: IdSet<'a>,
}

impl<'a> KnownIds<'a> {
    pub fn of(model: &'a Model, longest: usize) -> Result<Self, String> {
        let known = Self {
            levels: IdSet::of(model.levels.iter().map(|it| &*it.id), "level", longest)?,
            places: IdSet::of(model.places.iter().map(|it| &*it.id), "place", longest)?,
            ways: IdSet::of(model.ways.iter().map(|it| &*it.id), "way", longest)?,
            factions: IdSet::of(model.factions.iter().map(|it| &*it.id), "faction", longest)?,
            links: IdSet::of(model.links.iter().map(|it| &*it.id), "link", longest)?,
        };
        IdSet::of(model.tricks.iter().map(|it| &*it.id), "trick", longest)?;
        Ok(known)
    }
}
