//! What a death or a theft means to the rest: rosters, wanderers, grudges and leaders.

use super::outing::Outing;
use crate::dungeon::{Creature, Faction, FactionId, Fate, Level, Link, Mention, Person, Place};
use crate::dungeon::{PlaceId, SURFACE};
use crate::error::Result;
use crate::event::{DealingEvent, Motive};
use crate::tables::KitKind;

impl Outing<'_, '_> {
    /// For bands that have just met their fate in the place at a position.
    pub(super) fn reckon(&mut self, bands: &[Creature], fate: Fate, at: usize) -> Result<()> {
        for band in bands {
            let Some(home) = band.home.as_ref().and_then(|id| self.atlas.find(id)) else {
                continue;
            };
            let home: &mut Place = self.edit.at(home);
            match fate {
                // They speak for those who stayed at home.
                Fate::Friendly => _ = home.played.fates.insert(band.name.clone(), fate),
                _ => home.lose(&band.name, band.count, fate),
            }
        }
        for band in bands.iter().filter(|_| fate.is_final()) {
            self.estrange_the_rest_of(band, at);
        }
        let mut factions: Vec<FactionId> = bands.iter().flat_map(|it| it.faction.clone()).collect();
        factions.sort();
        factions.dedup();
        for id in factions {
            // The referee may have removed it while its wanderers were with the party.
            let Ok(faction) = self.faction_at(&id) else { continue };
            let theirs = bands.iter().filter(|band| band.faction.as_ref() == Some(&id));
            let count = theirs.fold(0, |all, band| band.count.saturating_add(all));
            match fate {
                Fate::Slain | Fate::Cleared => self.mourn(faction, count, at)?,
                Fate::Friendly => self.please(faction, Motive::Plain),
                Fate::Fled => {}
            }
        }
        if fate.is_final() {
            self.thin_the_wanderers(at);
        }
        Ok(())
    }

    /// No band stays friends with a party that has killed some of it.
    fn estrange_the_rest_of(&mut self, band: &Creature, at: usize) {
        let home = band.home.as_ref().and_then(|id| self.atlas.find(id)).unwrap_or(at);
        let fate = self.edit.places[home].played.fates.get(&band.name);
        // A faction's friends are lost all together, and that is told.
        if fate == Some(&Fate::Friendly) && band.faction.is_none() {
            self.edit.at::<Place>(home).played.fates.remove(&band.name);
        }
    }

    fn mourn(&mut self, faction: usize, count: u32, at: usize) -> Result<()> {
        let strength = self.edit.strength_of(&self.edit.factions[faction]);
        let place = self.edit.places[at].id.clone();
        let own: &mut Faction = self.edit.at(faction);
        let news = &mut own.memory.unanswered;
        let is_a_new_fight = news.slain == 0 || news.at.as_ref() != Some(&place);
        news.slain = news.slain.saturating_add(count);
        news.at = Some(place);
        own.memory.strength = strength;
        own.memory.is_met = true;
        let enemies = own.relations.iter().filter(|relation| relation.is_hostile);
        let enemies: Vec<FactionId> = enemies.map(|relation| relation.with.clone()).collect();
        if is_a_new_fight {
            self.shed_the_blood_of(faction);
            for enemy in enemies {
                self.please(self.faction_at(&enemy)?, Motive::EnemyHarmed);
            }
        }
        self.see_who_leads(faction)
    }

    pub(super) fn rob(&mut self, at: usize, worth: u64) -> Result<()> {
        let place = &self.edit.places[at];
        let Some(id) = place.stock.held_by.clone() else { return Ok(()) };
        let place = place.id.clone();
        let faction = self.faction_at(&id)?;
        let memory = &mut self.edit.at::<Faction>(faction).memory;
        let is_news = memory.unanswered.robbed == 0 && memory.unanswered.slain == 0;
        memory.unanswered.robbed = memory.unanswered.robbed.saturating_add(worth.max(1));
        if memory.unanswered.slain == 0 {
            memory.unanswered.at = Some(place);
        }
        if is_news {
            self.sway(faction, -1, Motive::Robbed);
        }
        Ok(())
    }

    /// Gives the party's standing with whichever faction some bands are of.
    pub(super) fn be_seen_by(&mut self, bands: &[Creature]) -> Option<(String, i32)> {
        let faction = self.faction_at(bands.iter().find_map(|it| it.faction.as_ref())?).ok()?;
        let here = self.here().id.clone();
        let own: &mut Faction = self.edit.at(faction);
        own.memory.is_met = true;
        if own.memory.unanswered.slain == 0 && own.memory.unanswered.robbed == 0 {
            own.memory.unanswered.at = Some(here);
        }
        Some((own.name.clone(), own.memory.standing))
    }

    /// A dead leader is followed by the second; or, while half of them live, by anyone.
    fn see_who_leads(&mut self, at: usize) -> Result<()> {
        let mut faction = self.edit.factions[at].clone();
        faction.second.take_if(|second| !self.edit.is_alive(second));
        if !self.edit.is_alive(&faction.leader) {
            let dead = faction.leader.name.clone();
            let name = faction.name.clone();
            let following = self.edit.story.as_ref().and_then(|story| story.following.as_ref());
            let heir = match faction.second.take() {
                _ if following == Some(&faction.id) => None,
                Some(second) if second.place != SURFACE => Some(second),
                _ => self.raise_an_heir(&faction)?,
            };
            if let Some(heir) = heir {
                self.move_the_want(&faction.id, &heir.place);
                let at = Mention::keyed(self.edit.place(&heir.place));
                self.emit(DealingEvent::Succeeded {
                    faction: name,
                    dead,
                    heir: heir.name.clone(),
                    at,
                });
                faction.leader = heir;
            } else {
                faction.leader.place = SURFACE.clone();
                faction.memory.is_broken = true;
                self.emit(DealingEvent::Broke { faction: name, dead });
            }
        }
        *self.edit.at(at) = faction;
        Ok(())
    }

    fn raise_an_heir(&mut self, faction: &Faction) -> Result<Option<Person>> {
        let tables = &self.rules.tables;
        let beast = tables.kit_called(&faction.kit).map_or("", |kit| kit.words("beast"));
        let rooms = self.edit.places.iter().enumerate().filter(|(_, it)| !it.marks.is_locked);
        let bands = rooms.flat_map(|(at, it)| it.survivors_of(&faction.id).map(move |it| (at, it)));
        let free = bands.filter(|(_, band)| band.chief.is_none() && band.name != beast);
        let largest = free.max_by_key(|(_, band)| band.count);
        let has_heart = self.edit.numbers_of(&faction.id) >= faction.memory.strength.div_ceil(2);
        let kit = tables.kit(KitKind::Plan, "days").filter(|_| has_heart);
        let Some(((room, band), kit)) = largest.zip(kit) else { return Ok(None) };
        let name = self.roller.fill(kit.words("heir"))?;
        let place: &mut Place = self.edit.at(room);
        let mut bands = place.stock.creatures.iter_mut().filter(|own| own.name == band.name);
        bands.next().into_iter().for_each(|own| own.chief = Some(name.clone()));
        Ok(Some(Person { name, place: place.id.clone(), about: kit.words("heir is").into() }))
    }

    fn move_the_want(&mut self, faction: &FactionId, seat: &PlaceId) {
        let is_it = |link: &Link| link.is_a_want() && link.faction.as_ref() == Some(faction);
        if let Some(at) = self.edit.links.iter().position(|it| is_it(it) && it.to != seat) {
            self.edit.at::<Link>(at).from = seat.clone();
        }
    }

    /// The room that a wandering band is from, with how many it could spare. Those who have
    /// answered an alarm, fled or made friends are the last to be sent.
    pub(super) fn home_of(&self, band: &Creature, level: &Level) -> Option<(PlaceId, u32)> {
        let is_in_reach =
            |place: &&Place| band.faction.is_some() || place.level.as_ref() == Some(&level.id);
        let is_theirs = |own: &Creature| own.name == band.name && own.faction == band.faction;
        let rooms = self.edit.places.iter().filter(is_in_reach);
        let rooms = rooms.filter(|it| it.stock.creatures.iter().any(is_theirs));
        let homes = rooms.filter_map(|place| {
            let own = place.survivors().find(is_theirs)?;
            Some((place, own.count.saturating_sub(own.chief.is_some().into())))
        });
        let homes = homes.filter(|(_, count)| *count > 0);
        let best = homes.max_by_key(|(place, count)| (place.has_company(), *count));
        best.map(|(place, count)| (place.id.clone(), count))
    }

    /// A kind that has nobody left to send gives its faces of the die to those that have.
    fn thin_the_wanderers(&mut self, at: usize) {
        let id = self.edit.places[at].level.as_ref();
        let level = self.edit.levels.iter().position(|it| Some(&it.id) == id && it.plan.is_some());
        let Some(level) = level else { return };
        let own = &self.edit.levels[level];
        let has_lived_here = |band: &Creature| {
            let mut rooms = self.edit.places.iter().filter(|place| place.level.as_ref() == id);
            rooms.any(|place| place.stock.creatures.iter().any(|own| own.name == band.name))
        };
        let is_gone = |band: &Creature| {
            let faction = band.faction.as_ref().and_then(|id| self.edit.faction(id));
            faction.is_some_and(|faction| faction.memory.is_broken)
                || self.home_of(band, own).is_none() && (faction.is_some() || has_lived_here(band))
        };
        let left: Vec<&Vec<Creature>> =
            own.wanderers.iter().filter(|bands| !bands.iter().any(is_gone)).collect();
        if left.len() < own.wanderers.len() {
            let mut faces: Vec<Vec<Creature>> =
                left.into_iter().cycle().take(own.wanderers.len()).cloned().collect();
            faces
                .sort_by_key(|bands| bands.first().map(|it| (it.faction.clone(), it.name.clone())));
            self.edit.at::<Level>(level).wanderers = faces;
        }
    }
}
