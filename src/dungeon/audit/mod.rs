//! The audit: whether a dungeon can be run without the referee finding a hole in it.

mod layout;
mod routes;
mod stack;

pub use stack::audit_stack;

use super::{Id, Index, Level, Place};

/// Something wrong with a dungeon.
#[derive(Debug, Clone, PartialEq)]
pub struct Fault {
    code: &'static str,
    places: Vec<Id>,
    message: String,
}

impl Fault {
    fn new(code: &'static str, places: &[&Place], message: String) -> Self {
        Self { code, places: places.iter().map(|place| place.id.clone()).collect(), message }
    }

    /// The kind of fault, such as `overlap` or `unreachable`.
    pub fn code(&self) -> &str {
        self.code
    }

    /// The ids of the places concerned.
    pub fn places(&self) -> &[String] {
        &self.places
    }

    /// Whether it is of a kind that a half-drawn level is expected to have, such as a missing
    /// route.
    pub(crate) fn is_a_warning(&self) -> bool {
        !["overlap", "off-sheet", "loose-end", "not-in-wall"].contains(&self.code)
    }

    /// Whether it is of a place that did not have such a fault before some change.
    pub(crate) fn is_not_among(&self, known: &[Self]) -> bool {
        !self
            .places
            .iter()
            .all(|id| known.iter().any(|old| old.code == self.code && old.places.contains(id)))
    }

    /// The place and the cause, in a sentence.
    pub fn message(&self) -> &str {
        &self.message
    }
}

/// Every way in which a dungeon is unsound.
pub fn audit(index: &Index) -> Vec<Fault> {
    let layouts = crate::threads::each(index.model.levels.iter().collect(), |level| {
        layout::of_level(index, level)
    });
    let ends = index.model.ways.iter().flat_map(|way| layout::of_way(index, way));
    layouts.into_iter().flatten().chain(ends).chain(routes::faults(index)).collect()
}

/// What is wrong with the lines of one level, and so quick enough for every stroke.
pub fn audit_lines(index: &Index, level: &Level) -> Vec<Fault> {
    let ways = index.places_on(level).iter().flat_map(|place| {
        let is_its_own = |way: &&&super::Way| {
            way.from == place.id || index.place(&way.from).level != place.level
        };
        index.ways_of(place).iter().filter(is_its_own)
    });
    layout::of_level(index, level)
        .into_iter()
        .chain(ways.flat_map(|way| layout::of_way(index, way)))
        .collect()
}

/// All that the referee should hear of while drawing one level.
pub fn audit_drawing(index: &Index, level: &Level) -> Vec<Fault> {
    let is_here = |fault: &Fault| index.place(&fault.places[0]).level.as_ref() == Some(&level.id);
    let waiting =
        index.model.ways.iter().filter(|way| way.waits_for(level.depth) && !level.offshoot);
    let waiting = waiting.map(|way| {
        let from = index.model.title_of(index.place(&way.from));
        Fault::new(
            "no-foot",
            &[],
            format!("the {} from {from} must still come out on this level", way.noun()),
        )
    });
    audit_lines(index, level)
        .into_iter()
        .chain(routes::faults(index).into_iter().filter(is_here))
        .chain(waiting)
        .collect()
}
