//! Time as it follows from distance: turns, light, rest, and the check for wandering creatures.

use super::Outing;
use crate::error::{Error, Result};

/// A turn is so many parts. A foot takes two of them: twice that when laden, and half when fleeing.
const TURN: u32 = 480;
const TORCH: u32 = 6;
const FLASK: u32 = 24;
/// The turns of a march, before the sixth that is rest.
pub const MARCH: u32 = 5;

impl Outing<'_, '_> {
    pub(super) fn spend_feet(&mut self, feet: f64) -> Result<()> {
        let pace =
            if self.edit.expedition.laden { 4 } else { 2 } / if self.is_fleeing { 2 } else { 1 };
        self.party().spent += feet.round().min(20_000.0) as u32 * pace;
        while self.edit.expedition.spent >= TURN {
            self.party().spent -= TURN;
            self.end_turn(false)?;
        }
        Ok(())
    }

    pub(super) fn end_turn(&mut self, is_rest: bool) -> Result<()> {
        self.edit.head().party.turn += 1;
        let party = self.party();
        party.unrested = if is_rest { 0 } else { party.unrested + 1 };
        if party.unrested == MARCH {
            self.happen("They are due a turn's rest", "You need to rest");
        }
        if self.edit.expedition.light > 0 {
            self.party().light -= 1;
            self.kindle();
        }
        // Nothing gets into a room whose doors are held.
        if self.edit.party.turn > self.edit.expedition.held_until && self.d6("wanderer")? == 6 {
            self.wanderer()?;
        }
        Ok(())
    }

    /// Lights the next torch or flask, if the last has gone out.
    pub(super) fn kindle(&mut self) {
        let party = self.party();
        let words = match (party.light, party.oil, party.torches) {
            (1.., ..) => return,
            (_, 1.., _) => {
                (party.oil, party.light) = (party.oil - 1, FLASK);
                format!("The lantern is filled; flasks left: {}", party.oil)
            }
            (.., 1..) => {
                (party.torches, party.light) = (party.torches - 1, TORCH);
                format!("A torch is lit; torches left: {}", party.torches)
            }
            _ => return self.happen("They have no light left, and cannot map", "It is dark"),
        };
        self.tell(&words);
        self.say(words);
    }

    /// `rest`, or `wait [TURNS]`. In a sinking room, a wait lasts until the doors open.
    pub(super) fn wait(&mut self, words: &str) -> Result<()> {
        self.inside()?;
        let held = self.edit.expedition.held_until.saturating_sub(self.edit.party.turn);
        let asked = if words.is_empty() {
            Some(held.clamp(1, 144))
        } else {
            words.parse().ok().filter(|turns| (1..=144).contains(turns))
        };
        let turns = asked.ok_or_else(|| {
            Error::new(format!("\"{words}\" is not a number of turns"), "give 1 to 144")
        })?;
        let (start, line) = (self.edit.party.turn, self.told.referee.len());
        while self.edit.party.turn < start + turns
            && (!self.is_halted || self.edit.party.turn == start)
        {
            self.end_turn(true)?;
        }
        let passed =
            crate::words::counted((self.edit.party.turn - start) as usize, "turn", "turns");
        self.told.referee.insert(line, format!("The party rests for {passed}."));
        if held > 0 && self.edit.party.turn >= self.edit.expedition.held_until {
            self.happen("The door will open now", "The shaking stops, and the door is free");
        }
        self.tick()?;
        self.look(self.point());
        Ok(())
    }
}
