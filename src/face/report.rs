//! What an action came to, as other programs see it.

use crate::campaign::Campaign;
use crate::dice::Thrown;
use crate::error::Result;
use crate::session::Outcome;
use crate::syntax::spelled;

/// What an action came to.
#[derive(Debug, Clone, PartialEq)]
pub struct Report {
    referee: String,
    players: String,
    rolls: Vec<NamedRoll>,
    warnings: Vec<String>,
}

impl Report {
    pub(super) fn of(outcome: Outcome) -> Self {
        Self {
            warnings: outcome.warnings_and_faults(),
            referee: outcome.entry.referee,
            players: outcome.entry.players,
            rolls: outcome.entry.rolls.into_iter().map(NamedRoll).collect(),
        }
    }

    /// All that happened.
    pub fn referee(&self) -> &str {
        &self.referee
    }

    /// What may be read out. It holds no secret, and may be empty.
    pub fn players(&self) -> &str {
        &self.players
    }

    /// The rolls that were made, in their order.
    pub fn rolls(&self) -> &[NamedRoll] {
        &self.rolls
    }

    /// Such as a given roll that was not needed, or a room that is drawn with no way in.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }
}

/// One of an action's rolls.
#[derive(Debug, Clone, PartialEq)]
pub struct NamedRoll(Thrown);

impl NamedRoll {
    /// What it is given by in an action: `event`, for `deeper event=12`.
    pub fn name(&self) -> &str {
        &self.0.name
    }

    /// Such as `1d20+3`.
    pub fn dice(&self) -> &str {
        &self.0.dice
    }

    /// With its modifier.
    pub fn total(&self) -> i64 {
        self.0.total
    }

    /// Whether it came from the referee's own dice.
    pub fn was_given(&self) -> bool {
        self.0.given
    }
}

pub(super) fn moves_of(campaign: &Campaign) -> Result<Vec<String>> {
    Ok(campaign.moves()?.iter().map(|next| spelled(campaign.model(), &next.action)).collect())
}
