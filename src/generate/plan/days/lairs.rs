//! The rooms that the passing days may change, and the bands that they move between them.

use super::bulletin::{Posting, Room};
use crate::dungeon::{Concern, Creature, FactionId, Fate, Link, Mention, Sign};
use crate::error::Result;
use crate::generate::plan::hosts::CRAMPED;
use crate::generate::plan::planner::{Planner, Slots};
use crate::tables::{Kit, KitKind, Sort};

/// What is written of a band is of several.
pub const SEVERAL: u32 = 2;

impl<'a> Planner<'a> {
    pub(super) fn days_kit(&self) -> Option<Kit<'a>> {
        self.roller.tables.kit(KitKind::Plan, "days")
    }

    pub(super) fn mention(&self, room: usize) -> Room {
        let place = self.place(room);
        let mention = if place.key.is_some() {
            Mention::numbered(place)
        } else {
            Mention::of(self.model, place)
        };
        Room { id: place.id.clone(), mention }
    }

    pub(super) fn is_spared(&self, room: usize) -> bool {
        !self.may_write_in(room) || self.place(room).marks.is_stocked_by_hand
    }

    pub(super) fn is_spared_at_an_end(&self, link: &Link) -> bool {
        let mut ends =
            [&link.from, &link.to].into_iter().filter_map(|id| self.terrain.position(id));
        link.is_edited || ends.any(|end| self.place(end).is_room() && self.is_spared(end))
    }

    /// Whether its creatures can change, with no link broken that the referee has a hand in.
    pub(super) fn can_change(&self, room: usize) -> bool {
        let id = &self.place(room).id;
        let hangs_on_them = |link: &&Link| {
            let is_of_creatures =
                matches!(link.concern, Some(Concern::Band(_) | Concern::Faction(_)));
            link.to == id && is_of_creatures || link.from == id && link.faction.is_some()
        };
        let mut links = self.model.links.iter().filter(hangs_on_them);
        !self.is_spared(room) && !links.any(|link| self.is_spared_at_an_end(link))
    }

    pub(super) fn is_lived_in(&self, room: usize) -> bool {
        self.place(room).survivors().next().is_some()
    }

    pub(super) fn is_emptied(&self, room: usize) -> bool {
        !self.place(room).stock.creatures.is_empty() && !self.is_lived_in(room)
    }

    /// Whether a band could move in.
    pub(super) fn is_vacant(&self, room: usize) -> bool {
        let spot = self.terrain.spot(room);
        let place = self.place(room);
        spot.is_room
            && !self.is_lived_in(room)
            && !spot.is_tricky
            && place.stock.changed_on != Some(self.model.expedition.affairs.day)
            && (spot.hidden_by.is_none() || self.is_emptied(room))
            && (!place.stock.prize || place.played.looted)
            && self.area(room) >= CRAMPED
            && self.can_change(room)
    }

    pub(super) fn lairs_of(&self, faction: usize) -> Vec<usize> {
        let id = &self.model.factions[faction].id;
        let is_theirs = |room: &usize| self.place(*room).survivors_of(id).next().is_some();
        (0..self.model.places.len()).filter(is_theirs).collect()
    }

    pub(super) fn numbers(&self, faction: usize) -> u32 {
        self.model.numbers_of(&self.model.factions[faction].id)
    }

    pub(super) fn faction_at(&self, id: &FactionId) -> Option<usize> {
        self.model.factions.iter().position(|faction| faction.id == id)
    }

    /// Takes the dead out of a room, and has those who fled come back to it.
    pub(super) fn bury(&mut self, room: usize) {
        let survivors = self.place(room).survivors().collect();
        let place = &mut self.model.places[room];
        place.stock.creatures = survivors;
        place.played.losses.clear();
        place.played.fates.retain(|_, fate| *fate == Fate::Friendly);
    }

    /// The largest band of a faction's rank and file that can be added to or drawn on.
    pub(super) fn largest_band(
        &self,
        faction: usize,
        lairs: &[usize],
    ) -> Option<(usize, Creature)> {
        self.rank_and_file(faction, lairs).into_iter().max_by_key(|(_, band)| band.count)
    }

    pub(super) fn rank_and_file(&self, faction: usize, lairs: &[usize]) -> Vec<(usize, Creature)> {
        let own = &self.model.factions[faction];
        let kit = self.roller.tables.kit_called(&own.kit);
        let beast = kit.map_or("", |kit| self.listed_as(kit.words("beast")));
        let rooms = lairs.iter().copied().filter(|room| self.can_change(*room));
        let first = |room: usize| Some((room, self.place(room).survivors_of(&own.id).next()?));
        let bands = rooms.filter_map(first);
        bands.filter(|(_, band)| band.name != beast && !self.is_alone(&band.name)).collect()
    }

    /// Takes so many from a band, which is in its room as `bury` leaves it.
    pub(super) fn thin(&mut self, room: usize, name: &str, count: u32) {
        self.bury(room);
        let bands = &mut self.model.places[room].stock.creatures;
        bands.iter_mut().filter(|it| it.name == name).take(1).for_each(|it| *it = it.less(count));
    }

    /// Houses some of a faction in a vacant room: half of its largest band; or, if that is too
    /// few and they have room to grow, new recruits.
    pub(super) fn send(
        &mut self,
        faction: usize,
        room: usize,
        part: &str,
    ) -> Result<Option<Posting>> {
        let lairs = self.lairs_of(faction);
        let Some((home, band)) = self.largest_band(faction, &lairs) else { return Ok(None) };
        let own = &self.model.factions[faction];
        let id = own.id.clone();
        let can_grow = self.numbers(faction) < own.memory.strength;
        let (count, from) = match band.count / 2 {
            half if half >= SEVERAL => {
                let count = half.min((self.area(room) as u32).max(SEVERAL));
                self.thin(home, &band.name, count);
                self.leave_a_sign(home, "drawn on")?;
                (count, Some(self.mention(home)))
            }
            _ if can_grow => (SEVERAL, None),
            _ => return Ok(None),
        };
        let doing = self.days_line(&format!("{} doing", self.as_suits(part, &band.name)), &[])?;
        let hit_points = Creature::muster(&mut self.roller, &band.name, count)?.hit_points;
        let band = Creature { count, hit_points, doing, is_doing_whole: true, chief: None, ..band };
        self.house(room, vec![Creature { wounds: Vec::new(), deadly: false, ..band }]);
        let stock = &mut self.model.places[room].stock;
        if stock.held_by.replace(id.clone()) != Some(id) {
            stock.post.clear();
        }
        let band = stock.creatures.first().cloned();
        self.leave_a_sign(room, part)?;
        Ok(band.map(|band| Posting { room: self.mention(room), band, from }))
    }

    pub(super) fn days_line(&mut self, part: &str, slots: Slots) -> Result<String> {
        self.days_kit().map_or(Ok(String::new()), |kit| self.line(kit, part, slots))
    }

    /// Beasts and the dead have no bedding or bowls, and so may have a part of their own.
    fn as_suits(&self, part: &str, creatures: &str) -> String {
        let theirs = format!("{part} by others");
        let has_it = self.days_kit().is_some_and(|kit| kit.part(&theirs).is_some());
        if has_it && !self.are_folk(creatures) { theirs } else { part.into() }
    }

    pub(super) fn are_folk(&self, creatures: &str) -> bool {
        matches!(self.sort_of(creatures), Sort::Folk | Sort::Unknown)
    }

    /// Keeps newcomers out of a room in which something has just been laid.
    pub(super) fn reserve(&mut self, room: usize) {
        self.model.places[room].stock.changed_on = Some(self.model.expedition.affairs.day);
    }

    pub(super) fn leave_a_sign(&mut self, room: usize, part: &str) -> Result<()> {
        let band = self.place(room).stock.creatures.first();
        let part = band.map_or(part.into(), |band| self.as_suits(part, &band.name));
        let seen = self.days_line(&part, &[])?;
        let day = self.model.expedition.affairs.day;
        self.model.places[room].stock.sign = Some(Sign { day, seen });
        Ok(())
    }

    /// The best of some rooms by `rank`, which the dice blur a little.
    pub(super) fn pick(&mut self, rooms: Vec<usize>, rank: impl Fn(usize) -> u32) -> Option<usize> {
        let stream = &mut self.roller.stream;
        let blurred = |room: &usize| rank(*room).saturating_mul(2).saturating_add(stream.die(5));
        rooms.into_iter().min_by_key(blurred)
    }

    /// The vacant rooms within so many of one, that no other faction holds.
    pub(super) fn vacancies_near(&self, faction: usize, room: usize, rooms: u32) -> Vec<usize> {
        let id = &self.model.factions[faction].id;
        let away = self.terrain.distances_within(room, rooms);
        let is_free = |room: &usize| {
            let holder = self.place(*room).stock.held_by.as_ref();
            away.to(*room) <= rooms
                && (holder.is_none_or(|holder| holder == id) || self.is_emptied(*room))
                && self.is_vacant(*room)
        };
        self.terrain.rooms_on(self.level_of(room)).iter().copied().filter(is_free).collect()
    }
}
