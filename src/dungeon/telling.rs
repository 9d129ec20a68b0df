//! What an action tells, and what can be done after it.

use serde::{Deserialize, Serialize};

use super::{Place, is_default};
use crate::dice::Thrown;

/// How the sentences start that a place's card makes needless.
pub const IN_IT: &str = "In it: ";
pub const PARTY_IS_IN: &str = "The party is in ";

/// What comes before the look of an exit, when it is told to the players.
pub fn exit_told(letter: &str) -> String {
    format!("Exit {letter}: ")
}

/// Sentences for the referee, and for the players.
#[derive(Default)]
pub struct Told {
    pub referee: Vec<String>,
    pub players: Vec<String>,
}

/// Something that can be done next.
#[derive(Serialize)]
pub struct Move {
    pub action: String,
    pub meaning: String,
}

impl Move {
    /// The letter of the exit that it is done at.
    pub fn exit(&self) -> Option<&str> {
        self.action.split(' ').nth(1).filter(|word| {
            word.len() <= 3 && word.chars().all(|letter| letter.is_ascii_uppercase())
        })
    }

    pub fn new(action: impl Into<String>, meaning: impl Into<String>) -> Self {
        Self { action: action.into(), meaning: meaning.into() }
    }
}

/// An action that is in force, as the referee reads it.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Logged {
    pub action: String,
    pub referee: String,
    /// What they may be told of it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub players: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub rolls: Vec<Thrown>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub visit: u32,
}

impl Logged {
    /// What the players are told, less the exits that the card lists.
    pub fn players_beside_the_card(&self) -> &str {
        self.players.split(&format!(" {}", exit_told("A"))).next().unwrap_or_default()
    }

    /// What the referee is told, less what the card of `here` says.
    pub fn referee_beside_the_card(&self, here: &Place) -> String {
        let words = self.referee.replace(&format!("{PARTY_IS_IN}{}.", here.in_the_key()), "");
        words.split_inclusive(". ").filter(|sentence| !sentence.starts_with(IN_IT)).collect()
    }

    fn rolls_that_are(&self, secret: bool) -> String {
        let rolls: Vec<String> =
            self.rolls.iter().filter(|roll| roll.secret == secret).map(Thrown::to_string).collect();
        rolls.join("; ")
    }

    pub fn open_rolls(&self) -> String {
        self.rolls_that_are(false)
    }

    pub fn secret_rolls(&self) -> String {
        self.rolls_that_are(true)
    }
}
