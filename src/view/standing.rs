//! Where things stand with a party in an Underworld.

use super::Key;
use crate::dungeon::Place;
use crate::play::underworld::{Bar, ExitState};
use crate::view::{Entry, Line, Note, NoteKind};
use crate::words::WINDS;
#[cfg(feature = "cli")]
use crate::words::{counted, sentences, time_of};

impl<'a> Key<'a> {
    /// The entry of the party's place, with a line for each exit.
    pub fn card(&self, place: &'a Place, exits: &[ExitState]) -> Entry<'a> {
        let mut entry = self.entry(place);
        entry.notes.retain(|note| note.kind != NoteKind::Exits);
        let wanderers = self.index.model.expedition.met.iter().map(|band| {
            self.creature(band, &Place { level: place.level.clone(), ..Place::default() })
        });
        entry.notes.splice(..0, wanderers.map(|text| Note::new(NoteKind::Wandering, text)));
        let is_of_them = |note: &Note| {
            [NoteKind::Wandering, NoteKind::Creatures, NoteKind::Named].contains(&note.kind)
        };
        let after_them = entry.notes.iter().rposition(is_of_them).map_or(0, |last| last + 1);
        entry.notes.splice(after_them..after_them, self.meeting_notes());
        entry.notes.extend(exits.iter().map(|exit| {
            let way = &self.index.model.ways[exit.way];
            let text = Line::default()
                .strong(format!("{}.", exit.letter))
                .plain(" ")
                .then(self.exit(place, way));
            let text = text.plain(remarks_on(exit) + ".");
            Note { kind: NoteKind::Exits, text, exit: Some(exit.letter.clone()) }
        }));
        entry
    }

    /// In a few sentences.
    #[cfg(feature = "cli")]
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
            _ if self.rules.game.torch_turns.is_none() => "They have a light".into(),
            turns => format!("Light for {}", counted(turns as usize, "turn", "turns")),
        });
        let march = self.rules.game.march_turns;
        parts.extend(march.map(|march| match march.saturating_sub(party.unrested) {
            0 => "Rest is due".into(),
            turns => format!("Rest in {turns}"),
        }));
        parts.extend(party.in_pit.then(|| "They are in the pit".into()));
        parts.extend(
            model.is_held().then(|| format!("The door is held until turn {}", party.held_until)),
        );
        parts.extend(model.is_fooled().then(|| "Their map is wrong about where they are".into()));
        sentences(parts)
    }
}

/// In brackets, if there are any.
pub(super) fn remarks_on(exit: &ExitState) -> String {
    let wind = exit.their_wind.map(|wind| format!("their {}", WINDS[wind]));
    let bar = exit.bar.as_ref().map(|bar| match bar {
        Bar::NotFound => "not found",
        Bar::NotThere => "not there now",
        Bar::Spiked => "spiked open",
        Bar::Stuck => "must be forced",
    });
    let remarks: Vec<&str> = wind.as_deref().into_iter().chain(bar).collect();
    if remarks.is_empty() { String::new() } else { format!(" ({})", remarks.join("; ")) }
}
