//! Wounds and morale. The referee runs the fight, and this keeps its count.

use super::outing::Outing;
use crate::action::Verdict;
use crate::dungeon::{Creature, Fate, Place};
use crate::error::{Error, Result};
use crate::event::DealingEvent;
use crate::tables::{Beast, Nature};

impl Outing<'_, '_> {
    pub(super) fn hurt(&mut self, band: usize, which: usize, damage: i32) -> Result<()> {
        self.inside()?;
        let own = self.edit.company().into_iter().nth(band);
        let own = own.ok_or_else(|| Error::cannot("there are no such creatures here"))?;
        let Some(left) = own.points_left().nth(which) else {
            let hint = match own.hit_points.len() {
                0 => "they have none, so mark them as slain".into(),
                count => format!("give a number from 1 to {count}"),
            };
            return Err(Error::new("there are no hit points for that one", hint));
        };
        let whole = own.hit_points[which];
        let left = left.saturating_add_signed(damage.saturating_neg()).min(whole);
        let kills_the_chief = left == 0 && which + 1 == own.hit_points.len() && own.count > 1;
        let stored = self.stored(band, &own);
        // The losses of a band are always the first of it.
        let first = stored.hit_points.len() - own.hit_points.len();
        stored.wounds.resize(stored.hit_points.len(), 0);
        stored.wounds[first + which] = whole - left;
        if left > 0 {
            self.emit(DealingEvent::Hurt { band: own, left });
            return Ok(());
        }
        stored.hit_points[first..=first + which].rotate_right(1);
        stored.wounds[first..=first + which].rotate_right(1);
        stored.chief.take_if(|_| kills_the_chief);
        let home = own.home.as_ref().and_then(|id| self.atlas.find(id));
        if let Some(home) = home.filter(|_| kills_the_chief && own.chief.is_some()) {
            let bands = &mut self.edit.at::<Place>(home).stock.creatures;
            bands.iter_mut().filter(|it| it.chief == own.chief).for_each(|it| it.chief = None);
        }
        self.slay_the_first(band, own)
    }

    /// The record of a band that is at a position in their company.
    fn stored(&mut self, position: usize, band: &Creature) -> &mut Creature {
        if position < self.edit.expedition.met.len() {
            return &mut self.party().met[position];
        }
        let here = self.here();
        let at = here.stock.creatures.iter().position(|own| here.rest_of(own) == *band);
        &mut self.edit.at::<Place>(self.at()).stock.creatures[at.unwrap_or_default()]
    }

    fn slay_the_first(&mut self, position: usize, band: Creature) -> Result<()> {
        let at = self.at();
        let met = &mut self.party().met;
        match met.get_mut(position) {
            Some(own) => *own = own.less(1),
            None if band.count == 1 => {
                self.edit.at::<Place>(at).played.fates.insert(band.name.clone(), Fate::Slain);
            }
            None => self.edit.at::<Place>(at).lose(&band.name, 1, Fate::Slain),
        }
        self.party().met.retain(|band| band.count > 0);
        self.have_dealt_with(vec![Creature { count: 1, ..band }], Fate::Slain)
    }

    /// Those of the company who might break.
    fn mortals(&self) -> Vec<Creature> {
        let mut bands = self.edit.company();
        bands.retain(|it| Beast::named(&self.rules.tables, &it.name).nature() == Nature::Living);
        bands
    }

    /// Morale falls due at the first death, and when half are down.
    pub(super) fn count_the_dead(&mut self, dead: u32) {
        let alive = self.edit.company().iter().fold(0, |all, it| it.count.saturating_add(all));
        let can_break = !self.mortals().is_empty();
        let encounter = &mut self.affairs().encounter;
        let before = encounter.dead;
        encounter.dead = before.saturating_add(dead);
        let is_half = encounter.dead >= alive && before < alive.saturating_add(dead);
        let falls_due = can_break && (before == 0 || is_half);
        encounter.is_morale_due = can_break && (encounter.is_morale_due || falls_due);
        if falls_due {
            self.emit(DealingEvent::MoraleIsDue);
        }
    }

    pub(super) fn check_morale(&mut self) -> Result<()> {
        self.inside()?;
        let bands = self.mortals();
        let largest = bands.iter().max_by_key(|band| band.count);
        let largest =
            largest.ok_or_else(|| Error::cannot("nobody is here who could lose heart"))?;
        let has_a_leader = bands.iter().any(|band| band.chief.is_some());
        let beast = Beast::named(&self.rules.tables, &largest.name);
        let holds = self.rules.game.morale_of(&beast, has_a_leader);
        self.affairs().encounter.is_morale_due = false;
        if self.passes("morale", &holds)? {
            self.emit(DealingEvent::MoraleHolds);
            return Ok(());
        }
        self.emit(DealingEvent::MoraleBreaks);
        for band in bands {
            if self.edit.company().iter().any(|own| own.name == band.name) {
                let band = Some(band.name);
                self.deal_with(&Verdict { fate: Fate::Fled, count: None, band, place: None })?;
            }
        }
        Ok(())
    }
}
