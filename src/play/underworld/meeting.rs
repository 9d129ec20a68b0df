//! Meeting creatures, and what becomes of them.

use super::outing::Outing;
use crate::action::Verdict;
use crate::dice::Dice;
use crate::dungeon::{Creature, Fate, Level, Mention};
use crate::error::{Error, Result};
use crate::event::{Arrival, DealingEvent, Din, ExpeditionEvent, Exploit, Meeting, PartyEvent};
use crate::generate::stock::wandering_band;
use crate::play::meeting::Approach;

impl Outing<'_, '_> {
    pub(super) fn wanderer(&mut self) -> Result<()> {
        let level =
            self.edit.levels.iter().find(|level| Some(&level.id) == self.here().level.as_ref());
        let bands = match level.map(|level| &level.wanderers).filter(|own| !own.is_empty()) {
            Some(own) => {
                let omens = level.map_or(&[][..], |level| level.omens());
                let die = Dice::plain(1, (own.len() + omens.len()) as u32);
                let face = self.roller.throw("creature", &die)?;
                if let Some(omen) = (face as usize - 1).checked_sub(own.len()) {
                    self.halt(ExpeditionEvent::Omen(omens[omen].clone()));
                    return Ok(());
                }
                let bands = own[face as usize - 1].clone();
                let level = level.filter(|level| level.plan.is_some());
                let from_home: Vec<Option<Creature>> =
                    bands.iter().map(|band| self.sent_out(band, level?)).collect();
                let with_hit_points = |(band, sent): (&Creature, Option<Creature>)| {
                    sent.map_or_else(|| band.with_hit_points(&mut self.roller), Ok)
                };
                bands.iter().zip(from_home).map(with_hit_points).collect::<Result<_>>()?
            }
            None => wandering_band(
                self.rules,
                &mut self.roller,
                self.edit.expedition.size.unwrap_or(self.rules.party),
            )?,
        };
        let homes = bands.iter().filter_map(|band| band.home.as_ref());
        let homes: Vec<Mention> = homes.map(|id| Mention::keyed(self.edit.place(id))).collect();
        self.be_waylaid(bands, Arrival::Wandering)?;
        homes.into_iter().for_each(|from| self.emit(DealingEvent::Roaming { from }));
        Ok(())
    }

    /// Wanderers are some of those who live here: no more than are left, and the very same.
    fn sent_out(&self, band: &Creature, level: &Level) -> Option<Creature> {
        let (home, most) = self.home_of(band, level)?;
        let is_theirs = |own: &Creature| own.name == band.name && own.faction == band.faction;
        let own = self.edit.place(&home).survivors().find(is_theirs)?;
        let count = band.count.min(most);
        let first = |each: Vec<u32>| each.into_iter().take(count as usize).collect();
        Some(Creature {
            home: Some(home),
            count,
            doing: band.doing_of(count),
            hit_points: first(own.hit_points),
            wounds: first(own.wounds),
            ..band.clone()
        })
    }

    pub(super) fn be_waylaid(&mut self, bands: Vec<Creature>, arrival: Arrival) -> Result<()> {
        self.meet(bands.clone(), arrival)?;
        self.party().met.extend(bands);
        self.is_waylaid = true;
        Ok(())
    }

    pub(super) fn meet(&mut self, bands: Vec<Creature>, arrival: Arrival) -> Result<()> {
        let size = self.here().outline.bounds().size();
        let is_closed_in = self.here().is_room() && arrival == Arrival::AtHome;
        let approach = Approach {
            arrival,
            regard: self.be_seen_by(&bands),
            is_lit: self.has_light(),
            most_feet: is_closed_in.then(|| i64::from(size.x.max(size.y) / 100 * 10).max(10)),
        };
        let terms = approach.roll(&mut self.roller, &self.rules.game)?;
        let encounter = &mut self.affairs().encounter;
        encounter.reaction = terms.reaction.to_string();
        encounter.feet = terms.feet;
        self.halt(PartyEvent::Met(Meeting { bands: bands.clone(), terms: Some(terms.clone()) }));
        self.note_down(Exploit::Met { bands, terms, place: Mention::keyed(self.here()) });
        Ok(())
    }

    pub(super) fn deal_with(&mut self, verdict: &Verdict) -> Result<()> {
        let at = self.inside()?;
        let fates = &self.here().played.fates;
        let dead = fates.iter().filter(|(_, fate)| fate.is_final() && verdict.fate.is_final());
        let dead: Vec<String> = dead.map(|(name, _)| name.clone()).collect();
        let has_named_wanderers =
            !verdict.among(self.edit.expedition.met.clone(), &self.rules.tables).is_empty();
        let bands = verdict.pass(self.edit, at, &self.rules.tables)?;
        if bands.is_empty() {
            let here = self.here().in_the_key();
            return Err(Error::cannot(format!("{here} has no such creatures to deal with")));
        }
        // The dead may be marked afresh, but they die only once.
        if !has_named_wanderers && bands.iter().all(|band| dead.contains(&band.name)) {
            self.emit(PartyEvent::DealtWith { bands, fate: verdict.fate });
            return Ok(());
        }
        self.have_dealt_with(bands, verdict.fate)
    }

    pub(super) fn have_dealt_with(&mut self, bands: Vec<Creature>, fate: Fate) -> Result<()> {
        let are_any_left = self.here().has_company() || !self.edit.expedition.met.is_empty();
        let is_lit = self.has_light();
        self.note_down(Exploit::DealtWith { bands: bands.clone(), fate, is_lit, are_any_left });
        self.emit(PartyEvent::DealtWith { bands: bands.clone(), fate });
        self.reckon(&bands, fate, self.at())?;
        let is_first_blood = self.edit.expedition.affairs.encounter.dead == 0;
        if fate.is_final() {
            self.count_the_dead(bands.iter().fold(0, |all, band| band.count.saturating_add(all)));
        }
        match (fate, bands.iter().find_map(|band| band.faction.as_ref())) {
            (Fate::Fled, Some(faction)) => self.raise(Din::Runners, Some(faction)),
            (Fate::Slain, Some(faction)) if is_first_blood => self.raise(Din::Fight, Some(faction)),
            _ => Ok(()),
        }
    }
}
