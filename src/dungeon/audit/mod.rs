//! The audit: whether a dungeon can be run without the referee finding a hole in it.

mod layout;
mod routes;
mod stack;

use serde::Serialize;

pub use stack::audit_stack;

use super::{Id, Index, Place};

/// Something wrong with a dungeon.
#[derive(Debug, Clone, PartialEq, Serialize)]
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

    /// The place and the cause, in a sentence.
    pub fn message(&self) -> &str {
        &self.message
    }
}

/// Every way in which a dungeon is unsound.
pub fn audit(index: &Index) -> Vec<Fault> {
    let layouts = crate::each(index.model.levels.iter().collect(), |level| layout::of_level(index, level));
    let ends = index.model.ways.iter().flat_map(|way| layout::of_way(index, way));
    layouts.into_iter().flatten().chain(ends).chain(routes::faults(index)).collect()
}
