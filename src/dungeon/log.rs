//! The log: each action in force, as it was told.

use serde::{Deserialize, Serialize};

use super::is_default;
use crate::dice::Thrown;

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Logged {
    /// As it was typed, or would have been.
    pub action: String,
    pub referee: String,
    /// What they may be told of it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub players: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub rolls: Vec<Thrown>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub visit: u32,
    #[serde(default, skip_serializing_if = "is_default")]
    pub brief: Option<Brief>,
}

/// The same tellings, less what the card of the party's place says.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Brief {
    pub referee: String,
    pub players: Vec<String>,
}

impl Logged {
    fn rolls_that_are(&self, secret: bool) -> String {
        let rolls = self.rolls.iter().filter(|roll| roll.secret == secret);
        rolls.map(Thrown::to_string).collect::<Vec<_>>().join("; ")
    }

    pub fn open_rolls(&self) -> String {
        self.rolls_that_are(false)
    }

    #[cfg(feature = "cli")]
    pub fn secret_rolls(&self) -> String {
        self.rolls_that_are(true)
    }
}
