//! Noise and runners bring the neighbours, after the time that the walk takes.

use super::outing::Outing;
use crate::dungeon::{Creature, FactionId, LinkKind, Mention, Place, PlaceId, Sortie, TURN, Way};
use crate::error::{Error, Result};
use crate::event::{Arrival, DealingEvent, Din};
use crate::geometry::{length_of, middle_of};

/// How many of the nearest lairs, as the crow flies, are tried for the walk.
const NEAREST: usize = 4;
/// For which they stay where the alarm was.
const TURNS_ON_WATCH: u64 = 6;

impl Outing<'_, '_> {
    /// `faction` is whose ears it is for; with none, it is for anyone's.
    pub(super) fn raise(&mut self, din: Din, faction: Option<&FactionId>) -> Result<()> {
        let here = self.inside()?;
        let at_hand = self.edit.faction_at_hand().map(|faction| faction.id.clone());
        let faction = faction.or(at_hand.as_ref().filter(|_| din == Din::Alarm));
        let is_answered =
            self.edit.expedition.affairs.sorties.iter().any(|it| it.to == self.here().id);
        let is_only_noise = matches!(din, Din::Door | Din::Fight);
        let game = &self.rules.game;
        let in_earshot = |(_, feet): &(usize, u32)| !is_only_noise || *feet <= game.earshot;
        let neighbour = (din == Din::Alarm || !is_answered).then(|| self.neighbour(here, faction));
        let Some((room, feet)) = neighbour.flatten().filter(in_earshot) else {
            self.events.extend((din == Din::Alarm).then(|| DealingEvent::NobodyComes.into()));
            return Ok(());
        };
        if is_only_noise && !self.passes("alarm", &game.noise_is_heard)? {
            return Ok(());
        }
        // Runners have to get there first.
        let walks = if din == Din::Runners { 2 } else { 1 };
        let parts =
            (u64::from(feet) * walks * u64::from(TURN)).div_ceil(game.feet_in_a_turn.into());
        let from = Mention::keyed(&self.edit.places[room]);
        let bands = self.turn_out(room);
        let sortie = Sortie {
            from: self.edit.places[room].id.clone(),
            to: self.here().id.clone(),
            due: self.edit.now() + parts,
        };
        let minutes = self.edit.minutes_until(sortie.due);
        self.affairs().sorties.push(sortie);
        self.emit(DealingEvent::Coming { bands, from, minutes, din });
        Ok(())
    }

    /// The lair that would answer, with the feet from it. One that an alarm is meant for comes
    /// first; a leader's own comes only so.
    fn neighbour(&self, here: usize, faction: Option<&FactionId>) -> Option<(usize, u32)> {
        let model = &**self.edit;
        let place = &model.places[here];
        let alarms =
            model.links.iter().filter(|it| it.kind == LinkKind::Alarm && it.from == place.id);
        let meant: Vec<&PlaceId> = alarms.map(|link| &link.to).collect();
        // Those who are with the party cannot come to it again.
        let is_here_already =
            |room: &Place| model.expedition.met.iter().any(|it| it.home.as_ref() == Some(&room.id));
        let would_come = |room: &Place| {
            let holder = room.stock.held_by.as_ref().and_then(|id| model.faction(id));
            holder.is_some_and(|holder| {
                faction.is_none_or(|id| *id == holder.id)
                    && !holder.memory.is_broken
                    && !is_here_already(room)
                    && (holder.leader.place != room.id || meant.contains(&&room.id))
                    && room.at_large().any(|band| band.faction.as_ref() == Some(&holder.id))
            })
        };
        let rooms = model.places.iter().enumerate();
        let rooms =
            rooms.filter(|(at, it)| *at != here && it.level == place.level && would_come(it));
        let mut rooms: Vec<(usize, &Place)> = rooms.collect();
        let middle = place.outline.centre();
        rooms.sort_by_cached_key(|(_, room)| {
            (!meant.contains(&&room.id), room.outline.centre().distance(middle) as i64)
        });
        let walks = rooms.into_iter().take(NEAREST);
        let walks = walks.filter_map(|(at, room)| Some((at, room, self.feet_between(at, here)?)));
        let first = walks.min_by_key(|(_, room, feet)| (!meant.contains(&&room.id), *feet));
        first.map(|(at, _, feet)| (at, feet))
    }

    /// The positions of the ways that a band takes from one room to another.
    fn their_route(&self, from: usize, to: usize) -> Option<Vec<usize>> {
        let is_usable = |way: &Way, _: &Place| way.is_in_a_wall() && !way.varies && !way.locked;
        self.atlas.route(self.edit, from, to, is_usable)
    }

    fn feet_between(&self, from: usize, to: usize) -> Option<u32> {
        let route = self.their_route(from, to)?;
        let [start, end] = [from, to].map(|at| self.edit.places[at].outline.centre());
        let doors = route.iter().map(|way| middle_of(&self.edit.ways[*way].at));
        let bends: Vec<_> = [start].into_iter().chain(doors).chain([end]).collect();
        Some((length_of(&bends) / 10.0) as u32)
    }

    /// Empties a room of those who are at large in it, and gives them.
    pub(super) fn turn_out(&mut self, room: usize) -> Vec<Creature> {
        let bands = self.those_from(room);
        let place: &mut Place = self.edit.at(room);
        place.played.is_out = true;
        let id = place.id.clone();
        self.affairs().out.push(id);
        bands
    }

    fn those_from(&self, room: usize) -> Vec<Creature> {
        let place = &self.edit.places[room];
        let away = |band| Creature { home: Some(place.id.clone()), doing: String::new(), ..band };
        place.undealt_with().map(away).map(|it| Creature { is_doing_whole: false, ..it }).collect()
    }

    /// Whether the party has just come by a way that they have yet to take.
    fn runs_into(&self, sortie: &Sortie) -> bool {
        let ends = self.atlas.find(&sortie.from).zip(self.atlas.find(&sortie.to));
        let is_the_last =
            |way: &usize| Some(&self.edit.ways[*way].id) == self.edit.expedition.came_by.as_ref();
        sortie.to != self.edit.party.place
            && self.edit.now() < sortie.due
            && ends
                .and_then(|(from, to)| self.their_route(from, to))
                .is_some_and(|route| route.iter().any(is_the_last))
    }

    /// Has the party meet any who have come to where it is, or whom it has walked into.
    pub(super) fn meet_those_who_have_come(&mut self) -> Result<()> {
        let now = self.edit.now();
        let here = self.edit.party.place.clone();
        for at in 0..self.edit.expedition.affairs.sorties.len() {
            if self.runs_into(&self.edit.expedition.affairs.sorties[at]) {
                let sortie = &mut self.affairs().sorties[at];
                sortie.to = here.clone();
                sortie.due = now;
            }
        }
        let sorties = &mut self.affairs().sorties;
        sorties.retain(|sortie| now <= sortie.due + TURNS_ON_WATCH * u64::from(TURN));
        let come: Vec<Sortie> =
            sorties.extract_if(.., |it| it.to == here && it.due <= now).collect();
        for room in come.iter().filter_map(|sortie| self.atlas.find(&sortie.from)) {
            let bands = self.those_from(room);
            if !bands.is_empty() {
                self.emit(DealingEvent::Come { from: Mention::keyed(&self.edit.places[room]) });
                self.be_waylaid(bands, Arrival::Summoned)?;
            }
        }
        Ok(())
    }

    pub(super) fn hasten(&mut self) -> Result<()> {
        let here = self.edit.places[self.inside()?].id.clone();
        let now = self.edit.now();
        let next = self.affairs().sorties.iter_mut().min_by_key(|sortie| sortie.due);
        let next = next.ok_or_else(|| Error::cannot("nobody is on their way"))?;
        next.to = here;
        next.due = now;
        self.meet_those_who_have_come()
    }

    pub(super) fn calm(&mut self) -> Result<()> {
        let affairs = self.affairs();
        if affairs.sorties.is_empty() && affairs.chase.is_none() {
            return Err(Error::cannot("nobody is on their way, or giving chase"));
        }
        affairs.sorties.clear();
        affairs.chase = None;
        self.emit(DealingEvent::Calmed);
        Ok(())
    }

    /// Those who are out, and have no more business with the party, go back to their rooms.
    pub(super) fn send_home(&mut self) {
        if self.here().is_surface() {
            self.affairs().sorties.clear();
            self.affairs().chase = None;
        }
        let party = self.party();
        let affairs = &mut party.affairs;
        let chasing = affairs.chase.iter().flat_map(|chase| &chase.bands);
        let homes = party.met.iter().chain(chasing).flat_map(|band| &band.home);
        let busy: Vec<&PlaceId> = homes.chain(affairs.sorties.iter().map(|it| &it.from)).collect();
        let idle: Vec<PlaceId> = affairs.out.extract_if(.., |id| !busy.contains(&&*id)).collect();
        for room in idle.iter().filter_map(|id| self.atlas.find(id)) {
            self.edit.at::<Place>(room).played.is_out = false;
            let home = &self.edit.places[room];
            if home.at_large().next().is_some() {
                self.emit(DealingEvent::WentHome { to: Mention::keyed(home) });
            }
        }
    }
}
