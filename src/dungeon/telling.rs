//! What an action tells, and what can be done after it.

use serde::Serialize;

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
        self.action
            .split(' ')
            .nth(1)
            .filter(|word| word.len() <= 3 && word.chars().all(|letter| letter.is_ascii_uppercase()))
    }

    pub fn new(action: impl Into<String>, meaning: impl Into<String>) -> Self {
        Self { action: action.into(), meaning: meaning.into() }
    }
}
