//! Carrying off an Underworld's treasure.

use super::outing::Outing;
use crate::action::Wanted;
use crate::dungeon::{Mention, Treasure};
use crate::error::{Error, Result};
use crate::event::{Exploit, PartyEvent};
use crate::play::treasure;

impl Outing<'_, '_> {
    pub(super) fn take(&mut self, wanted: &[Wanted]) -> Result<()> {
        let at = self.inside()?;
        let left = treasure::left_in(self.here())
            .ok_or_else(|| Error::cannot("there is no treasure here to take"))?;
        self.carry_off(at, treasure::part_of(&left, wanted)?)?;
        if self.here().has_company() {
            self.emit(PartyEvent::WasGuarded(self.here().at_large().collect()));
        }
        if let Some(how) = left.concealment {
            self.emit(PartyEvent::WasHidden { how });
        }
        Ok(())
    }

    pub(super) fn carry_off(&mut self, at: usize, haul: Treasure) -> Result<()> {
        treasure::carry_off(self.edit.at(at), &haul);
        let worth = haul.worth(self.rules.silver_to_gold);
        self.emit(PartyEvent::Took { haul: haul.clone(), worth });
        self.note_down(Exploit::Took { haul, worth, from: Mention::keyed(&self.edit.places[at]) });
        self.rob(at, worth)
    }
}
