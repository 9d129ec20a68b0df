//! What a referee needs at a meeting, and during an alarm or a chase.

use super::narration::standing_in_words;
use super::{Key, Line, Note, NoteKind};
use crate::dungeon::{Creature, Errand, Faction, Place};
use crate::words::{closed, counted, listed, sentence};

/// How many true things the members of a faction could tell.
const KNOWN: usize = 2;

impl<'a> Key<'a> {
    pub(super) fn meeting_notes(&self) -> Vec<Note> {
        let model = self.index.model;
        let affairs = &model.expedition.affairs;
        let mut notes = self.hue_and_cry();
        let mut note = |kind, words: &str| {
            notes.extend(
                (!words.is_empty()).then(|| Note::new(kind, Line::default().plain(closed(words)))),
            );
        };
        let faction = model.faction_at_hand();
        if !model.company().is_empty() {
            let standing = faction.map(|it| {
                format!("Standing with {}: {}", it.name, standing_in_words(it.memory.standing))
            });
            let parts = [affairs.encounter.reaction.clone()].into_iter().chain(standing);
            note(NoteKind::Reaction, &crate::words::sentences(parts));
            note(NoteKind::Morale, if affairs.encounter.is_morale_due { "Due now" } else { "" });
        }
        let Some(faction) = faction else { return notes };
        let is_a_fight = affairs.encounter.dead > 0 || faction.memory.standing < 0;
        note(
            if is_a_fight { NoteKind::Roused } else { NoteKind::Greeting },
            if is_a_fight { &faction.alarm } else { &faction.greeting },
        );
        let is_in_the_entry = faction.leader.place == model.party.place;
        let is_open = faction.memory.errand != Errand::Done;
        note(NoteKind::Want, if is_open && !is_in_the_entry { &faction.want } else { "" });
        note(NoteKind::Offer, &faction.offer);
        note(NoteKind::Fear, &faction.fear);
        notes.extend(
            self.knowledge(faction).into_iter().map(|line| Note::new(NoteKind::Knows, line)),
        );
        notes
    }

    fn names_of(&self, bands: impl Iterator<Item = Creature>) -> String {
        listed(&bands.map(|band| band.counted(&self.rules.tables)).collect::<Vec<_>>())
    }

    fn hue_and_cry(&self) -> Vec<Note> {
        let model = self.index.model;
        let affairs = &model.expedition.affairs;
        let chase = affairs.chase.iter().map(|chase| {
            let who = self.names_of(chase.bands.iter().cloned());
            Note::new(
                NoteKind::Chase,
                Line::default().plain(format!("{who}, {} feet behind.", chase.lead)),
            )
        });
        let coming = affairs.sorties.iter().filter_map(|sortie| {
            let [from, to] = [self.index.find(&sortie.from)?, self.index.find(&sortie.to)?];
            let when = match model.minutes_until(sortie.due) {
                0 => ": they are there now.".into(),
                minutes => format!(", in {}.", counted(minutes as usize, "minute", "minutes")),
            };
            let line = Line::default().plain(self.names_of(from.undealt_with()) + " from ");
            let line = line.then(self.near(from)).plain(" to ").then(self.near(to));
            Some(Note::new(NoteKind::Coming, line.plain(when)))
        });
        chase.chain(coming).collect()
    }

    fn near(&self, place: &'a Place) -> Line {
        self.mention(place, self.index.model.here().level.as_ref())
    }

    /// The nearest things worth telling, as the dungeon now is; and a lie, from those who hate
    /// the party.
    fn knowledge(&self, faction: &Faction) -> Vec<Line> {
        let model = self.index.model;
        let here = model.here();
        let Some(level) = self.index.level_of(here) else { return Vec::new() };
        let mut rooms: Vec<&Place> = self.index.places_on(level).to_vec();
        rooms.retain(|room| room.is_room() && room.id != here.id);
        let middle = here.outline.centre();
        rooms.sort_by_cached_key(|room| room.outline.centre().distance(middle) as i64);
        let fact =
            |before: String, room| Line::default().plain(before).then(self.near(room)).plain(".");
        let is_deadly = |room: &Place| room.at_large().any(|band| band.deadly);
        let kinds: [&dyn Fn(&'a Place) -> Option<String>; 4] = [
            &|room| {
                let is_open = room.played.used == 0 && is_deadly(room);
                is_open.then(|| format!("Beware of {} in ", self.names_of(room.at_large())))
            },
            &|room| {
                let is_theirs = room.stock.held_by.as_ref() == Some(&faction.id);
                let tale = room.stock.tale.as_ref().filter(|_| !room.played.looted && !is_theirs);
                tale.map(|tale| format!("{} lies in ", crate::words::capitalised(&tale.name)))
            },
            &|room| {
                let has_one = self.index.ways_of(room).iter().any(|way| way.is_hidden());
                (has_one && room.stock.held_by.as_ref() != Some(&faction.id))
                    .then(|| "There is a secret way out of ".into())
            },
            &|room| {
                let mut others = model.factions.iter().filter(|other| other.id != faction.id);
                let other = others.find(|other| other.leader.place == room.id)?;
                Some(format!("{} leads {}, from ", other.leader.name, other.name))
            },
        ];
        let nearest = kinds.iter().filter_map(|kind| {
            rooms.iter().enumerate().find_map(|(rank, room)| Some((rank, kind(room)?, *room)))
        });
        let mut facts: Vec<_> = nearest.collect();
        facts.sort_by_key(|(rank, ..)| *rank);
        let snare = rooms.iter().find(|room| room.played.used == 0 && is_deadly(room));
        let snare = snare.filter(|_| faction.memory.standing < 0);
        facts.retain(|(.., room)| snare.is_none_or(|snare| snare.id != room.id));
        let lie = snare.map(|room| {
            let truth = sentence(&format!("it has {}", self.names_of(room.at_large())));
            let told = fact(" There is treasure, with nothing to guard it, in ".into(), room);
            Line::default().strong("A lie:").then(told).plain(format!(" ({truth})"))
        });
        facts.into_iter().take(KNOWN).map(|(_, words, room)| fact(words, room)).chain(lie).collect()
    }
}
