//! Meetings, treasure and notes, in any kind of dungeon.

use super::narrator::Narrator;
use super::phrases::{haul_as_it_is, haul_as_it_looks};
use crate::dungeon::Creature;
use crate::event::{Arrival, Meeting, MeetingTerms, PartyEvent};
use crate::words::{grouped, listed};

impl Narrator<'_> {
    pub fn party(&mut self, event: PartyEvent) {
        match event {
            PartyEvent::Met(Meeting { bands, terms: Some(terms) }) => self.meeting(&bands, terms),
            PartyEvent::Met(Meeting { bands, terms: None }) => {
                self.tell_as_the_card_does(format!("In it: {}", self.bands(&bands)))
            }
            PartyEvent::DealtWith { bands, fate } => {
                self.tell(format!("{}: {}", self.bands(&bands), fate.words()))
            }
            PartyEvent::Took { haul, worth } => {
                self.tell(format!(
                    "They take {}: {} gp in all",
                    haul_as_it_is(&haul),
                    grouped(worth)
                ));
                self.say(format!("You take {}", haul_as_it_looks(&haul)));
            }
            PartyEvent::FriendsAreHere(bands) => {
                self.tell(format!("Still here, and friendly: {}", self.bands(&bands)))
            }
            PartyEvent::WasGuarded(bands) => {
                self.tell(format!("Mind: it is guarded by {}", self.bands(&bands)))
            }
            PartyEvent::WasHidden { how } => self.tell(format!("Mind how it was kept: {how}")),
            PartyEvent::NoteRecalled { row: None, text } => self.tell(format!("Your note: {text}")),
            PartyEvent::NoteRecalled { row: Some(row), text } => {
                self.tell(format!("Your note on {row}: {text}"))
            }
        }
    }

    fn meeting(&mut self, bands: &[Creature], terms: MeetingTerms) {
        // Some games leave it to the players' own dice.
        let ruling = self.tables.map_or("", |tables| tables.rule("surprise"));
        let surprise = match (terms.is_party_surprised, terms.are_creatures_surprised) {
            _ if !ruling.is_empty() => ruling,
            (true, true) => "Both sides are surprised",
            (true, false) => "The party is surprised",
            (false, true) => "The creatures are surprised",
            (false, false) => "Nobody is surprised",
        };
        let what = if terms.arrival == Arrival::Wandering { "Wandering" } else { "Meeting" };
        let names = self.bands(bands);
        let figures = self.figures(bands, terms.arrival != Arrival::AtHome);
        let feet = terms.feet;
        let regard = terms.regard.iter().filter(|(_, standing)| *standing != 0);
        let regard = regard.map(|(name, by)| format!(" ({by:+} for their standing with {name})"));
        let reaction = format!("{}{}", terms.reaction, regard.collect::<String>());
        self.tell(format!("{what}: {names}{figures}, at {feet} feet, {reaction}. {surprise}"));
        let chiefs: Vec<&str> = bands.iter().filter_map(|band| band.chief.as_deref()).collect();
        if !chiefs.is_empty() {
            self.tell(format!("Among them: {}", listed(&chiefs)));
        }
        let looks: Vec<String> = bands.iter().map(|band| self.band_as_seen(band)).collect();
        let names = listed(&looks);
        match terms.is_lit {
            // A ruling is an instruction to the referee.
            true if !ruling.is_empty() => self.say(format!("You meet {names}, {feet} feet away")),
            true => self.say(format!("You meet {names}, {feet} feet away. {surprise}")),
            false => self.say("Something is with you in the dark"),
        }
    }

    /// In brackets. A resident's stat line is in the key already.
    fn figures(&self, bands: &[Creature], with_stat_lines: bool) -> String {
        let mut figures = Vec::new();
        for band in bands {
            let beast = self.beast(&band.name).filter(|_| with_stat_lines);
            figures
                .extend(beast.map(|beast| band.stat_line(&beast)).filter(|line| !line.is_empty()));
            let hit_points: Vec<String> = band.points_left().map(|it| it.to_string()).collect();
            figures
                .extend((!hit_points.is_empty()).then(|| format!("hp {}", hit_points.join(", "))));
        }
        if figures.is_empty() { String::new() } else { format!(" ({})", figures.join("; ")) }
    }
}
