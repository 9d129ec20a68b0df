//! An Underworld's key.

use std::collections::BTreeMap;

use super::Line;
use crate::dungeon::{Index, LevelId, Model, Place, PlaceId, Way};
use crate::error::Result;
use crate::generate::Rules;
use crate::words::counted;

/// A dungeon, ready to be read out.
pub struct Key<'a> {
    pub index: Index<'a>,
    pub rules: Rules,
    pub(super) passage_doors: BTreeMap<&'a PlaceId, Vec<&'a Way>>,
}

impl<'a> Key<'a> {
    pub fn new(model: &'a Model) -> Result<Self> {
        let index = Index::new(model);
        Ok(Self {
            passage_doors: super::landmarks::passage_doors(&index),
            index,
            rules: Rules::of(model)?,
        })
    }

    /// What it was made from, in a sentence.
    pub fn colophon(&self) -> String {
        let model = self.index.model;
        let rooms =
            counted(model.places.iter().filter(|place| place.is_room()).count(), "room", "rooms");
        let offshoots = model.levels.iter().filter(|level| level.offshoot).count();
        let aside = if offshoots == 0 {
            String::new()
        } else {
            format!(", {}", counted(offshoots, "offshoot", "offshoots"))
        };
        let levels = counted(model.levels.len() - offshoots, "level", "levels") + &aside;
        format!(
            "{levels} and {rooms}, stocked for a party of {}. Seed: {}.",
            self.rules.party, model.seed
        )
    }

    pub(super) fn mention(&self, place: &'a Place, here: Option<&LevelId>) -> Line {
        super::landmarks::mention(&self.index, place, here)
    }
}
