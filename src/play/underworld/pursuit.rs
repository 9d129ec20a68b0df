//! A chase through the map: who gains, who is lost at a door, and who is cornered.

use super::outing::Outing;
use crate::dungeon::{Bait, Chase, Creature, Escape, WayKind};
use crate::error::{Error, Result};
use crate::event::{DealingEvent, ExpeditionEvent};
use crate::tables::{Beast, Sort, Sorts};

/// Of a person with no load, in the feet that creatures' paces are given in.
const USUAL_PACE: u32 = 120;
/// In feet: the least start that a party has, and what a door costs those behind.
const A_FEW_STRIDES: i64 = 10;

impl Outing<'_, '_> {
    /// To be called as the party turns to flee.
    pub(super) fn give_chase(&mut self) {
        let can_run = |band: &Creature| self.pace_of(band) > 0;
        if !self.rules.pursues || !self.edit.company().iter().any(can_run) {
            return;
        }
        let mut bands = std::mem::take(&mut self.party().met);
        if self.here().at_large().any(|band| self.pace_of(&band) > 0) {
            bands.extend(self.turn_out(self.at()));
        }
        let affairs = self.affairs();
        let lead = affairs.encounter.feet.max(A_FEW_STRIDES);
        bands.extend(affairs.chase.take().into_iter().flat_map(|chase| chase.bands));
        affairs.chase = Some(Chase { bands: bands.clone(), lead });
        self.emit(DealingEvent::Chased { bands, lead });
    }

    fn pace_of(&self, band: &Creature) -> u32 {
        let block = Beast::named(&self.rules.tables, &band.name).block;
        block.and_then(|block| block.pace).unwrap_or(USUAL_PACE)
    }

    /// The party has gone so many feet.
    pub(super) fn be_gained_on(&mut self, feet: u32) {
        let Some(chase) = &self.edit.expedition.affairs.chase else { return };
        let theirs = chase.bands.iter().map(|band| self.pace_of(band)).max().unwrap_or(0);
        let hindrances = u32::from(self.edit.expedition.laden) + u32::from(!self.is_fleeing);
        let ours = i64::from(USUAL_PACE >> hindrances);
        let lead = chase.lead.saturating_add(i64::from(feet) * (ours - i64::from(theirs)) / ours);
        match lead {
            ..=0 => self.be_caught(),
            lead if lead > self.rules.game.feet_to_escape.into() => self.escape(Escape::Outrun),
            lead => self.affairs().chase.iter_mut().for_each(|chase| chase.lead = lead),
        }
    }

    /// The party has just come through a way.
    pub(super) fn be_followed(&mut self, way: usize) -> Result<()> {
        let Some(lead) = self.edit.expedition.affairs.chase.as_ref().map(|it| it.lead) else {
            return Ok(());
        };
        let game = &self.rules.game;
        let way = &self.edit.ways[way];
        let (chance, escape, delay) = match way.kind {
            _ if self.here().is_surface() || way.kind == WayKind::Transporter => {
                let is_out = self.here().is_surface();
                self.escape(if is_out { Escape::AtTheSurface } else { Escape::Outrun });
                return Ok(());
            }
            _ if way.secret => (&game.follow_past_a_secret_door, Escape::AtADoor, A_FEW_STRIDES),
            WayKind::Door | WayKind::Portcullis => {
                (&game.follow_past_a_door, Escape::AtADoor, A_FEW_STRIDES)
            }
            _ => (&game.follow_round_a_corner, Escape::AtACorner, 0),
        };
        if !self.passes("pursuit", chance)? {
            self.escape(escape);
        } else if self.is_in_a_dead_end() {
            self.emit(ExpeditionEvent::Cornered);
            self.be_caught();
        } else {
            let lead = lead.saturating_add(delay);
            self.affairs().chase.iter_mut().for_each(|chase| chase.lead = lead);
            self.halt(DealingEvent::Followed { lead });
        }
        Ok(())
    }

    fn is_in_a_dead_end(&self) -> bool {
        let exits = self.atlas.exits(self.edit, self.at());
        exits.iter().filter(|exit| !self.edit.ways[exit.ways[0]].is_hidden()).count() < 2
    }

    pub(super) fn drop_bait(&mut self, bait: Bait) -> Result<()> {
        let chase = self.edit.expedition.affairs.chase.as_ref();
        let first = chase.and_then(|chase| chase.bands.first());
        let first = first.ok_or_else(|| Error::cannot("nobody is giving chase"))?;
        let tables = &self.rules.tables;
        let sort = Sorts::of(tables).sort_of(&Beast::named(tables, &first.name));
        let is_a_beast = matches!(sort, Sort::Beast | Sort::Ooze)
            || sort == Sort::Unknown && first.faction.is_none();
        let game = &self.rules.game;
        let chance = match (bait, is_a_beast) {
            (Bait::Food, true) | (Bait::Treasure, false) => &game.right_bait_stops,
            _ => &game.wrong_bait_stops,
        };
        match self.passes("bait", chance)? {
            true => self.escape(Escape::Baited(bait)),
            false => self.emit(DealingEvent::BaitIgnored(bait)),
        }
        Ok(())
    }

    fn escape(&mut self, how: Escape) {
        self.affairs().chase = None;
        self.emit(DealingEvent::Escaped(how));
    }

    /// Does nothing if nobody is giving chase.
    pub(super) fn be_caught(&mut self) {
        let Some(Chase { bands, .. }) = self.affairs().chase.take() else { return };
        self.affairs().encounter.feet = A_FEW_STRIDES;
        self.party().met.extend(bands.iter().cloned());
        self.is_waylaid = true;
        self.halt(DealingEvent::Caught { bands });
    }
}
