//! Where things stand with a party in an Underworld.

use super::Key;
use crate::words::{counted, sentences};

impl Key<'_> {
    /// In a few sentences.
    pub fn standing(&self) -> String {
        let model = self.index.model;
        let party = &model.expedition;
        if model.here().is_surface() {
            return "The party is on the surface.".into();
        }
        let turn = model.party.turn;
        let mut parts =
            vec![format!("Turn {turn} ({}), in {}", time_of(turn), model.here().in_the_key())];
        parts.push(match party.light {
            0 => "No light".into(),
            turns => format!("Light for {}", counted(turns as usize, "turn", "turns")),
        });
        parts.push(match self.rules.game.march_turns.saturating_sub(party.unrested) {
            0 => "Rest is due".into(),
            turns => format!("Rest in {turns}"),
        });
        parts.extend(party.in_pit.then(|| "They are in the pit".into()));
        parts.extend(
            model.is_held().then(|| format!("The door is held until turn {}", party.held_until)),
        );
        parts.extend(model.is_fooled().then(|| "Their map is wrong about where they are".into()));
        sentences(parts)
    }
}

/// Such as "1 h 20 min".
pub fn time_of(turn: u32) -> String {
    let minutes = u64::from(turn) * 10;
    format!("{} h {:02} min", minutes / 60, minutes % 60)
}
