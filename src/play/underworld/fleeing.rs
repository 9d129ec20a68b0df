//! Flight: by an exit, towards the surface, or blindly.

use super::atlas::{Atlas, SeenExit};
use super::outing::Outing;
use crate::action::Heading;
use crate::dice::Dice;
use crate::dungeon::{Model, SURFACE};
use crate::error::{Error, Result};
use crate::event::{ExpeditionEvent, Exploit};

/// A blind flight lasts a turn, unless the places are so small that it takes this many exits first.
const MOST_EXITS: usize = 12;

impl Atlas {
    /// Those that the party can see and run straight through.
    pub(super) fn escapes(&self, model: &Model) -> Vec<SeenExit> {
        let mut exits = self.exits(model, self.place(&model.party.place));
        exits.retain(|exit| {
            let is_built = exit.ways.iter().all(|way| model.ways[*way].to.is_some());
            is_built
                && self
                    .check_exit(model, exit, false)
                    .is_ok_and(|way| self.is_plain_to_see(model, way))
        });
        exits
    }
}

impl Outing<'_, '_> {
    /// By one exit; or, with none, for a turn.
    pub(super) fn flee(&mut self, to: Option<&Heading>) -> Result<()> {
        self.inside()?;
        self.is_fleeing = true;
        self.emit(ExpeditionEvent::Fled);
        self.note_down(Exploit::Fled);
        self.give_chase();
        if let Some(to) = to {
            return self.go(to);
        }
        match self.atlas.can_set_out_for(self.edit, SURFACE) {
            true => self.march(self.atlas.place(SURFACE), 1)?,
            false => self.run_blindly()?,
        }
        self.report();
        Ok(())
    }

    /// First by the way that they came, if that is open;
    /// and then wherever a die says, but never straight back.
    fn run_blindly(&mut self) -> Result<()> {
        if self.atlas.escapes(self.edit).is_empty() {
            return Err(Error::cannot("they have no way to run"));
        }
        self.emit(ExpeditionEvent::RanBlindly);
        let start = self.edit.party.turn;
        for step in 0..MOST_EXITS {
            let back = self.atlas.way_back(self.edit).ok().map(|exit| exit.letter);
            let (behind, ahead): (Vec<SeenExit>, Vec<SeenExit>) = self
                .atlas
                .escapes(self.edit)
                .into_iter()
                .partition(|exit| Some(&exit.letter) == back.as_ref());
            let choices = if step == 0 && !behind.is_empty() { behind } else { ahead };
            let chosen = match choices.len() {
                0 => {
                    self.halt(ExpeditionEvent::CanRunNoFurther);
                    break;
                }
                1 => 0,
                count => self.roller.throw("flight", &Dice::plain(1, count as u32))? as usize - 1,
            };
            self.take_exit(&choices[chosen], false)?;
            if self.is_halted || self.edit.party.turn > start {
                break;
            }
        }
        Ok(())
    }
}
