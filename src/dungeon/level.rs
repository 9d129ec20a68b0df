//! A level: one sheet of graph paper.

use serde::{Deserialize, Serialize};

use super::{Creature, LevelPlan, Plot, is_default};
use crate::dungeon::LevelId;
use crate::geometry::{Bounds, Point, pt};

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Level {
    pub id: LevelId,
    /// The depth for stocking. It never changes, and two levels may share it.
    pub depth: u32,
    /// Of the sheet, in squares.
    pub size: [i32; 2],
    /// Where the sheet's corner lies, for lining it up with other levels.
    #[serde(default)]
    pub origin: Point,
    #[serde(default)]
    pub offshoot: bool,
    /// It was made to be the whole of one evening.
    #[serde(default, rename = "lair", skip_serializing_if = "is_default")]
    pub is_a_lair: bool,
    /// It was built down from a lair, and so must not have that one's theme.
    #[serde(default, rename = "under_a_lair", skip_serializing_if = "is_default")]
    pub is_under_a_lair: bool,
    #[serde(default)]
    pub under_construction: bool,
    /// The line at which its passages stop, while it is under construction.
    #[serde(default, skip_serializing_if = "is_default")]
    pub working_edge: Option<[Point; 2]>,
    #[serde(default)]
    pub name: String,
    #[serde(default)]
    pub description: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub labels: Vec<Label>,
    /// Its own wandering table, in place of the packs' lists: who is met on each face of a die.
    #[serde(default, skip_serializing_if = "is_default")]
    pub wanderers: Vec<Vec<Creature>>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub plan: Option<LevelPlan>,
}

/// The referee's own words on a map.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Label {
    /// Their middle.
    pub at: Point,
    pub text: String,
}

impl super::Model {
    /// Its one level, if it is a lair that has not been grown.
    pub fn lair(&self) -> Option<&Level> {
        self.levels.first().filter(|level| level.is_a_lair && self.levels.len() == 1)
    }
}

impl Level {
    pub fn plot(&self) -> Option<&Plot> {
        self.plan.as_ref()?.plot.as_ref()
    }

    pub fn is_solved(&self) -> bool {
        self.plot().is_some_and(|plot| !plot.ending.is_empty())
    }

    /// What comes on the faces of its wandering die that are left after the creatures.
    pub fn omens(&self) -> &[String] {
        self.plot().filter(|_| !self.is_solved()).map_or(&[], |plot| &plot.omens)
    }

    /// Of its sheet.
    pub fn bounds(&self) -> Bounds {
        Bounds::of([Point::default(), pt(self.size[0], self.size[1])])
    }
}
