//! What the audit finds.

use crate::dungeon::Place;

/// Something wrong with a dungeon.
#[derive(Debug, Clone, PartialEq)]
pub struct Fault {
    code: &'static str,
    pub(super) places: Vec<String>,
    message: String,
}

impl Fault {
    pub(super) fn new(code: &'static str, places: &[&Place], message: String) -> Self {
        Self { code, places: places.iter().map(|place| place.id.to_string()).collect(), message }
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
