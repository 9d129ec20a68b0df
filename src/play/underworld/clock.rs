//! Time as it follows from distance: turns, light, rest, and the check for wandering creatures.

use super::outing::Outing;
use crate::error::{Error, Result};
use crate::event::ExpeditionEvent;

/// A turn is so many parts. A foot takes two of them: twice that when laden, and half when fleeing.
const TURN: u32 = 480;
/// A day.
const LONGEST_REST: u32 = 144;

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
        let game = &self.rules.game;
        let party = self.party();
        party.unrested = if is_rest { 0 } else { party.unrested + 1 };
        if party.unrested == game.march_turns {
            self.halt(ExpeditionEvent::RestIsDue);
        }
        if self.edit.expedition.light > 0 {
            self.party().light -= 1;
            self.kindle();
        }
        // Nothing gets into a room whose doors are held.
        if self.edit.party.turn > self.edit.expedition.held_until
            && self.passes("wanderer", &game.wanderer)?
        {
            self.wanderer()?;
        }
        Ok(())
    }

    /// Lights the next torch or flask, if the last has gone out.
    pub(super) fn kindle(&mut self) {
        let game = &self.rules.game;
        let party = self.party();
        if party.light > 0 {
            return;
        }
        if party.oil > 0 {
            party.oil -= 1;
            party.light = game.flask_turns;
            self.emit(ExpeditionEvent::LanternFilled { flasks_left: self.edit.expedition.oil });
        } else if party.torches > 0 {
            party.torches -= 1;
            party.light = game.torch_turns;
            self.emit(ExpeditionEvent::TorchLit { torches_left: self.edit.expedition.torches });
        } else {
            self.halt(ExpeditionEvent::LightIsOut);
        }
    }

    /// In a sinking room, one of no given length lasts until the doors open.
    pub(super) fn rest(&mut self, turns: Option<u32>) -> Result<()> {
        self.inside()?;
        let held = self.edit.expedition.held_until.saturating_sub(self.edit.party.turn);
        let turns = turns.unwrap_or(held.clamp(1, LONGEST_REST));
        if !(1..=LONGEST_REST).contains(&turns) {
            return Err(Error::new(
                format!("\"{turns}\" is not a number of turns"),
                format!("give 1 to {LONGEST_REST}"),
            ));
        }
        let start = self.edit.party.turn;
        let first_event = self.events.len();
        while self.edit.party.turn < start + turns
            && (!self.is_halted || self.edit.party.turn == start)
        {
            self.end_turn(true)?;
        }
        let rested = ExpeditionEvent::Rested { turns: self.edit.party.turn - start };
        self.events.insert(first_event, rested.into());
        if held > 0 && self.edit.party.turn >= self.edit.expedition.held_until {
            self.halt(ExpeditionEvent::DoorFreed);
        }
        self.tick()?;
        self.look(self.point());
        Ok(())
    }
}
