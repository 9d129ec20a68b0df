//! Who fills the rooms that have been emptied: a neighbour, or something from below.

use super::bulletin::{Cause, Move};
use crate::dungeon::Creature;
use crate::error::Result;
use crate::generate::plan::planner::Planner;

/// In rooms: how far a faction reaches for one that has been emptied.
const REACH: u32 = 3;
const LAIRS_OF_A_NEW_FACTION: usize = 3;
/// A level with fewer rooms is never short of factions while it has one.
const ROOMS_FOR_TWO_FACTIONS: usize = 20;

/// Who did it, what they did, and why.
pub type Item = (String, Move, Cause);

impl Planner<'_> {
    fn lairs_on(&self, level: usize) -> Vec<usize> {
        self.terrain.rooms_on(level).iter().copied().filter(|it| self.is_lived_in(*it)).collect()
    }

    pub(super) fn is_crowded(&self, level: usize) -> bool {
        self.lairs_on(level).len() * 2 >= self.terrain.rooms_on(level).len()
    }

    fn is_short_of_factions(&self, level: usize) -> bool {
        let lairs = self.lairs_on(level).into_iter();
        let mut holders: Vec<_> = lairs.flat_map(|it| &self.place(it).stock.held_by).collect();
        holders.sort();
        holders.dedup();
        holders.len()
            < 1 + usize::from(self.terrain.rooms_on(level).len() >= ROOMS_FOR_TWO_FACTIONS)
    }

    pub(super) fn needs_newcomers(&self, level: usize) -> bool {
        let lairs = self.lairs_on(level);
        let has_strays = lairs.iter().any(|room| self.place(*room).stock.held_by.is_none());
        let is_thin = lairs.len() * 4 < self.terrain.rooms_on(level).len();
        let has_been_played =
            self.terrain.rooms_on(level).iter().any(|it| self.place(*it).played.used > 0);
        self.model.levels[level].plan.is_some()
            && has_been_played
            && (is_thin || !has_strays || self.is_short_of_factions(level))
    }

    /// For a room whose creatures the party has killed.
    pub(super) fn fill_again(&mut self, room: usize) -> Result<Option<Item>> {
        if !self.is_emptied(room) || !self.is_vacant(room) {
            return Ok(None);
        }
        let cause = Cause::Emptied { at: self.mention(room) };
        let away = self.terrain.distances_within(room, REACH);
        let mut near = self.lairs_on(self.level_of(room));
        let bereaved = &self.place(room).stock.held_by;
        near.retain(|it| {
            let holder = &self.place(*it).stock.held_by;
            away.to(*it) <= REACH && holder.is_some() && holder != bereaved
        });
        let neighbour = self.pick(near, |room| away.to(room));
        let faction =
            neighbour.and_then(|it| self.faction_at(self.place(it).stock.held_by.as_ref()?));
        let faction = faction.filter(|it| !self.model.factions[*it].memory.is_broken);
        if let Some(faction) = faction.filter(|_| self.roller.stream.die(3) > 1)
            && let Some(what) = self.take_ground(faction, room)?
        {
            return Ok(Some((self.model.factions[faction].name.clone(), what, cause)));
        }
        Ok(self.bring_up_strays(room)?.map(|what| (String::new(), what, cause)))
    }

    pub(super) fn bring_up_newcomers(&mut self, level: usize) -> Result<Option<Item>> {
        let rooms = self.terrain.rooms_on(level).iter().copied();
        let is_free = |room: &usize| {
            self.is_vacant(*room)
                && (self.place(*room).stock.held_by.is_none() || self.is_emptied(*room))
        };
        let rooms: Vec<usize> = rooms.filter(is_free).collect();
        let leads_down = |room: &usize| {
            let mut onward = self.terrain.spot(*room).onward.iter();
            onward.any(|step| self.terrain.spot(step.place).level > Some(level))
        };
        let places =
            self.terrain.rooms_on(level).iter().copied().chain(self.terrain.passages_on(level));
        let stairs: Vec<usize> = places.filter(leads_down).collect();
        let stair = self.pick(stairs, |_| 0).map(|stair| self.terrain.distances_from(stair));
        let first = self.pick(rooms.clone(), |room| stair.as_ref().map_or(0, |away| away.to(room)));
        let Some(first) = first.filter(|_| self.needs_newcomers(level)) else { return Ok(None) };
        if self.is_short_of_factions(level) && rooms.len() >= LAIRS_OF_A_NEW_FACTION {
            let away = self.terrain.distances_from(first);
            let mut holding = rooms;
            holding.sort_by_key(|room| away.to(*room));
            holding.truncate(LAIRS_OF_A_NEW_FACTION);
            if let Some(item) = self.bring_up_a_faction(level, &holding)? {
                return Ok(Some(item));
            }
        }
        Ok(self.bring_up_strays(first)?.map(|what| (String::new(), what, Cause::RoomToSpare)))
    }

    fn bring_up_a_faction(&mut self, level: usize, holding: &[usize]) -> Result<Option<Item>> {
        let rolled = self.roll_unseen(holding)?;
        let Some((kit, creature)) = self.choose_a_faction(&[], &rolled, holding) else {
            return Ok(None);
        };
        for room in holding {
            self.bury(*room);
            self.model.places[*room].stock.post.clear();
        }
        let founded = self.found(level, kit, creature, holding)?;
        self.give_a_want(founded.at, 0)?;
        let own = self.model.factions[founded.at].clone();
        let errand = self.errand(kit, &founded.creature, &own.id)?;
        self.let_wander(level, errand);
        holding.iter().try_for_each(|room| self.leave_a_sign(*room, "risen"))?;
        let rooms = holding.iter().map(|room| self.mention(*room)).collect();
        let what = Move::RoseInForce { rooms, leader: own.leader.name };
        Ok(Some((own.name, what, Cause::RoomToSpare)))
    }

    /// Some bands to choose from. They are too many rolls for the referee to be shown.
    fn roll_unseen(&mut self, rooms: &[usize]) -> Result<Vec<Creature>> {
        let cup = self.roller.cup.take();
        let bands = self.audition(rooms);
        self.roller.cup = cup;
        bands
    }

    /// Those of the level below, if any of them suit this one.
    fn bring_up_strays(&mut self, room: usize) -> Result<Option<Move>> {
        let level = self.level_of(room);
        let below = self.model.levels.get(level + 1).and_then(|below| below.plan.as_ref());
        let below = below.iter().flat_map(|plan| &plan.strays).map(|stray| stray.name.clone());
        let mut kinds = self.roller.stream.shuffled(below.collect::<Vec<_>>());
        kinds.extend(self.roll_unseen(&[room])?.into_iter().map(|band| band.name));
        let is_of_a_faction = |name: &str| {
            let rooms = self.terrain.rooms_on(level).iter();
            let mut bands = rooms.flat_map(|room| &self.place(*room).stock.creatures);
            bands.any(|band| band.faction.is_some() && band.name == self.listed_as(name))
        };
        // They would be taken for that faction, even after it has gone.
        let was_met_in_a_faction = |name: &str| {
            let met = self.model.journal.iter().filter_map(|deed| deed.beat.as_ref()?.company());
            let mut kinds = met.filter(|it| it.faction.is_some()).flat_map(|it| &it.kinds);
            kinds.any(|kind| *kind == self.listed_as(name))
        };
        let has_just_died_here = |name: &str| {
            self.place(room).stock.creatures.iter().any(|band| band.name == self.listed_as(name))
        };
        let suits = |name: &String| {
            let list = self.list_of(name);
            list.is_some_and(|list| list <= self.party_level() + 1)
                && !self.is_too_much(name, list)
                && (!self.is_large(name) || self.area(room) >= 6.0)
                && !is_of_a_faction(name)
                && !has_just_died_here(name)
                && !was_met_in_a_faction(name)
        };
        let lairs = self.lairs_on(level);
        let lairs_of = |name: &String| {
            let bands = lairs.iter().flat_map(|room| &self.place(*room).stock.creatures);
            bands.filter(|band| band.name == self.listed_as(name)).count() / 2
        };
        let Some(name) = kinds.into_iter().filter(suits).min_by_key(lairs_of) else {
            return Ok(None);
        };
        let band = self.band(&name, "stray", Some(room))?;
        self.house(room, vec![band]);
        let stock = &mut self.model.places[room].stock;
        stock.held_by = None;
        stock.post.clear();
        let band = stock.creatures[0].clone();
        // A table whose every band is dead has someone to send again.
        if self.model.levels[level].wanderers.is_empty() && !self.is_alone(&band.name) {
            self.let_wander(
                level,
                Creature { doing: String::new(), hit_points: Vec::new(), ..band.clone() },
            );
        }
        self.leave_a_sign(room, "risen")?;
        Ok(Some(Move::Rose { room: self.mention(room), band }))
    }

    /// On a face of the die that another has twice, if there is one.
    fn let_wander(&mut self, level: usize, band: Creature) {
        let faces = &mut self.model.levels[level].wanderers;
        match (1..faces.len()).rfind(|face| faces[..*face].contains(&faces[*face])) {
            Some(spare) => faces[spare] = vec![band],
            None => faces.push(vec![band]),
        }
    }
}
