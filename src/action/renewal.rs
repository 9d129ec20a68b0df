//! How an Underworld grows, and is renewed.

use serde::{Deserialize, Serialize};

use crate::dungeon::LevelId;
use crate::generate::Method;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(tag = "do", rename_all = "kebab-case")]
pub enum GrowthAction {
    Extend {
        levels: u32,
    },
    Offshoot {
        level: LevelId,
    },
    /// A new level between this one and the next.
    Between {
        level: LevelId,
    },
    Construct {
        level: LevelId,
    },
    Finish {
        level: LevelId,
    },
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct RevampAction {
    pub level: LevelId,
    pub methods: Vec<Method>,
    /// Without this it is only proposed.
    pub apply: bool,
}
