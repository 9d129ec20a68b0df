//! Time as it follows from distance: turns, light, rest, and the check for wandering creatures.

use super::outing::Outing;
use crate::dungeon::TURN;
use crate::error::{Error, Result};
use crate::event::ExpeditionEvent;
use crate::tables::Effect;

/// What is rolled in place of the check for wanderers, in a game that has it.
const EVENTS: &str = "Dungeon events";
/// A day.
const LONGEST_REST: u32 = 144;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Spent {
    Walking,
    Working,
    Resting,
}

impl Outing<'_, '_> {
    /// Walking takes twice as long when laden, and half as long when fleeing.
    pub(super) fn spend_feet(&mut self, feet: f64) -> Result<()> {
        let game = &self.rules.game;
        let is_known = self.here().played.used > 1;
        let in_a_turn = if is_known { game.feet_on_known_ground } else { game.feet_in_a_turn };
        let halves =
            if self.edit.expedition.laden { 4 } else { 2 } / if self.is_fleeing { 2 } else { 1 };
        let feet = feet.round().min(20_000.0) as u32;
        self.party().spent += (feet * halves * TURN).div_ceil(in_a_turn * 2);
        while self.edit.expedition.spent >= TURN {
            self.party().spent -= TURN;
            self.end_turn(Spent::Walking)?;
        }
        self.be_gained_on(feet);
        self.meet_those_who_have_come()
    }

    pub(super) fn end_turn(&mut self, spent: Spent) -> Result<()> {
        self.edit.head().party.turn += 1;
        let game = &self.rules.game;
        let party = self.party();
        party.unrested = if spent == Spent::Resting { 0 } else { party.unrested + 1 };
        if Some(party.unrested) == game.march_turns {
            self.halt(ExpeditionEvent::RestIsDue);
        }
        if self.edit.expedition.light > 0 && game.torch_turns.is_some() {
            self.party().light -= 1;
            self.kindle();
        }
        // Nothing gets into a room whose doors are held.
        if self.edit.party.turn <= self.edit.expedition.held_until {
            return Ok(());
        }
        self.meet_those_who_have_come()?;
        let is_due = self.edit.party.turn.is_multiple_of(game.turns_between_checks);
        match self.rules.tables.find(EVENTS) {
            Some(table) if is_due || spent != Spent::Walking || self.is_fleeing => {
                let row = table.row_for(self.roller.throw("wanderer", &table.dice())?);
                if row.effects.contains(&Effect::Encounter) {
                    return self.wanderer();
                }
                self.emit(ExpeditionEvent::Happened(row.text().into()));
            }
            None if is_due && self.passes("wanderer", &game.wanderer)? => self.wanderer()?,
            _ => {}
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
            party.light = game.flask_turns.unwrap_or(1);
            self.emit(ExpeditionEvent::LanternFilled { flasks_left: self.edit.expedition.oil });
        } else if party.torches > 0 {
            party.torches -= 1;
            party.light = game.torch_turns.unwrap_or(1);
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
            self.end_turn(Spent::Resting)?;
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
