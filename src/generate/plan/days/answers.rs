//! How a faction answers what the party did to it.

use super::bulletin::{Cause, Move};
use crate::dungeon::{Errand, Fate, Place, Tie, Treasure, Unanswered, WayKind};
use crate::error::Result;
use crate::generate::plan::planner::Planner;

/// In rooms: how far from a wrong they would do something about it.
const NEARBY: u32 = 3;

#[derive(Clone, Copy)]
enum Answer {
    Guard,
    Bar,
    Trap,
    Hoard,
    Hire,
    Peace,
}

impl Planner<'_> {
    /// The lairs that some of a faction have been driven from.
    pub(super) fn rooms_fled_by(&self, faction: usize) -> Vec<usize> {
        let has_fled = |room: &usize| {
            let played = &self.place(*room).played;
            let fates = played.fates.values().chain(played.losses.iter().map(|loss| &loss.fate));
            fates.into_iter().any(|fate| *fate == Fate::Fled) && self.can_change(*room)
        };
        self.lairs_of(faction).into_iter().filter(has_fled).collect()
    }

    pub(super) fn answer(
        &mut self,
        faction: usize,
        news: &Unanswered,
    ) -> Result<Option<(Move, Cause)>> {
        let memory = self.model.factions[faction].memory.clone();
        let at = news.at.as_ref().and_then(|id| self.terrain.position(id));
        let cause = at.map(|room| match (news.slain, news.robbed, self.mention(room)) {
            (0, 0, at) => Cause::Trespass { at },
            (0, worth, at) => Cause::Robbed { worth, at },
            (count, robbed, at) => Cause::Slain { count, robbed, at },
        });
        let numbers = self.numbers(faction);
        if memory.is_broken || news.slain > 0 && numbers * 3 <= memory.strength {
            let cause = cause.filter(|_| !memory.is_broken).unwrap_or(Cause::Leaderless);
            return Ok(self.leave(faction)?.map(|what| (what, cause)));
        }
        if memory.errand == Errand::Done {
            let next = self.want_anew(faction)?;
            return Ok(Some((Move::WantsMore { next }, Cause::Helped)));
        }
        if let Some(room) = self.room_cleared_for(faction) {
            let cause = Cause::Emptied { at: self.mention(room) };
            return Ok(Some((Move::WantsMore { next: self.want_anew(faction)? }, cause)));
        }
        let fled = self.rooms_fled_by(faction);
        if !fled.is_empty() {
            for room in &fled {
                self.bury(*room);
                self.leave_a_sign(*room, "returned")?;
            }
            let rooms = fled.into_iter().map(|room| self.mention(room)).collect();
            return Ok(Some((Move::Returned { rooms }, Cause::DrivenOut)));
        }
        let Some((at, cause)) = at.zip(cause) else { return Ok(None) };
        let answers: &[Answer] = match cause {
            Cause::Trespass { .. } if memory.standing > 0 => &[],
            Cause::Trespass { .. } => &[Answer::Guard, Answer::Bar],
            Cause::Robbed { .. } => &[Answer::Hoard, Answer::Hoard, Answer::Trap, Answer::Bar],
            _ if numbers * 5 <= memory.strength * 3 => {
                &[Answer::Peace, Answer::Peace, Answer::Bar, Answer::Hire, Answer::Hoard]
            }
            _ => &[Answer::Guard, Answer::Bar, Answer::Trap, Answer::Hire, Answer::Hoard],
        };
        for answer in self.roller.stream.shuffled(answers.to_vec()) {
            let what = match answer {
                Answer::Guard => self.set_a_guard(faction, at),
                Answer::Bar => self.bar_a_door(faction, at),
                Answer::Trap => self.set_a_trap(faction, at),
                Answer::Hoard => self.move_a_hoard(faction, at),
                Answer::Hire => self.hire(faction),
                Answer::Peace => self.sue_for_peace(faction, at),
            };
            if let Some(what) = what? {
                return Ok(Some((what, cause)));
            }
        }
        Ok(None)
    }

    /// Those that the party has been through come first.
    fn on_their_path(&mut self, faction: usize, at: usize) -> Option<usize> {
        let away = self.terrain.distances_within(at, NEARBY);
        let rooms = self.vacancies_near(faction, at, NEARBY);
        let (trodden, others): (Vec<usize>, Vec<usize>) =
            rooms.into_iter().partition(|room| self.place(*room).played.used > 0);
        self.pick(if trodden.is_empty() { others } else { trodden }, |room| away.to(room))
    }

    pub(super) fn set_a_guard(&mut self, faction: usize, at: usize) -> Result<Option<Move>> {
        let Some(room) = self.on_their_path(faction, at) else { return Ok(None) };
        Ok(self.send(faction, room, "guard")?.map(Move::SetAGuard))
    }

    pub(super) fn set_a_trap(&mut self, faction: usize, at: usize) -> Result<Option<Move>> {
        let tie = Some(Tie::Ground(self.model.factions[faction].id.clone()));
        let room = self.on_their_path(faction, at);
        let room = room.filter(|room| self.place(*room).things.len() < 3);
        let part = self.days_kit().and_then(|kit| self.deal(kit, "trap"));
        let Some((room, part)) = room.zip(part) else { return Ok(None) };
        let trap = part.cell("Thing").to_owned();
        if self.place(room).things.iter().any(|thing| thing.name == trap) {
            return Ok(None);
        }
        self.lay(room, part, &[], tie)?;
        self.reserve(room);
        Ok(Some(Move::SetATrap { room: self.mention(room), trap }))
    }

    /// The one that the party used, of the lair that is nearest.
    fn bar_a_door(&mut self, faction: usize, at: usize) -> Result<Option<Move>> {
        let away = self.terrain.distances_within(at, NEARBY);
        let lairs = self.lairs_of(faction).into_iter().filter(|room| !self.is_spared(*room));
        let lairs =
            lairs.filter(|it| self.level_of(*it) == self.level_of(at) && away.to(*it) <= NEARBY);
        let doors =
            lairs.flat_map(|room| self.terrain.spot(room).beside.iter().map(move |it| (room, *it)));
        let doors = doors.filter(|(room, step)| {
            let way = &self.model.ways[step.way];
            let is_plain = !(way.secret || way.locked || way.barred || way.one_way || way.varies);
            let is_on_their_way = way.used > 0 || self.place(step.place).played.used > 0;
            way.kind == WayKind::Door
                && is_plain
                && is_on_their_way
                && self.terrain.spot(*room).beside.len() > 1
                && !self.terrain.is_a_tricks(step.way)
                && !self.place(step.place).is_the_referees()
                && self.place(step.place).survivors_of(&self.model.factions[faction].id).count()
                    == 0
                && self.model.links.iter().all(|link| link.way.as_ref() != Some(&way.id))
        });
        let door =
            doors.min_by_key(|(room, it)| (self.model.ways[it.way].used == 0, away.to(*room)));
        let Some((room, step)) = door else { return Ok(None) };
        let [inside, outside] = [room, step.place].map(|at| self.id(at));
        let way = &mut self.model.ways[step.way];
        way.from = inside;
        way.to = Some(outside);
        way.barred = true;
        way.spiked = false;
        self.leave_a_sign(room, "barred")?;
        Ok(Some(Move::BarredADoor { room: self.mention(room), toward: self.mention(step.place) }))
    }

    fn move_a_hoard(&mut self, faction: usize, at: usize) -> Result<Option<Move>> {
        let mut lairs = self.lairs_of(faction);
        let seat = &self.model.factions[faction].leader.place;
        let is_on_a_map = |room: usize| {
            let hoards = self.model.places.iter().flat_map(|place| &place.stock.treasure);
            hoards
                .flat_map(|it| &it.magic)
                .any(|it| it.leads_to.as_ref() == Some(&self.place(room).id))
        };
        lairs.retain(|room| {
            let place = self.place(*room);
            self.level_of(*room) == self.level_of(at)
                && !(self.is_spared(*room) || place.stock.placed || place.stock.prize)
                && !is_on_a_map(*room)
        });
        let away = self.terrain.distances_from(at);
        let has_a_hoard =
            |room: &usize| self.place(*room).id != seat && !self.place(*room).hoard().is_empty();
        let from = lairs.iter().copied().filter(has_a_hoard).min_by_key(|room| away.to(*room));
        // Ground that has lately been taken or fought over is no place for it.
        let is_quiet = |room: &usize| {
            self.place(*room).played.used == 0 && self.place(*room).stock.changed_on.is_none()
        };
        let to = lairs.iter().copied().filter(is_quiet).max_by_key(|room| away.to(*room));
        let Some((from, to)) = from.zip(to).filter(|(from, to)| away.to(*from) < away.to(*to))
        else {
            return Ok(None);
        };
        let moved = self.place(from).hoard();
        let mut hoard = self.place(to).hoard();
        hoard.add(&moved);
        self.model.places[to].set_hoard(hoard);
        self.model.places[from].set_hoard(Treasure::default());
        self.leave_a_sign(from, "hoard gone")?;
        self.leave_a_sign(to, "hoard come")?;
        Ok(Some(Move::MovedAHoard { from: self.mention(from), to: self.mention(to) }))
    }

    fn sue_for_peace(&mut self, faction: usize, at: usize) -> Result<Option<Move>> {
        let memory = &self.model.factions[faction].memory;
        let is_at_peace = memory.standing >= 0 || memory.has_sued_for_peace;
        let part = self.days_kit().and_then(|kit| self.deal(kit, "peace"));
        let room = self.on_their_path(faction, at).filter(|_| !is_at_peace);
        let Some((room, part)) = room.zip(part) else { return Ok(None) };
        let own = &mut self.model.factions[faction];
        own.memory.standing = 0;
        own.memory.has_sued_for_peace = true;
        let (name, gold) = (own.name.clone(), own.price);
        let tie = Some(Tie::Ground(own.id.clone()));
        let price = format!("{} gp", crate::words::grouped(gold));
        self.lay(room, part, &[("they", &name), ("gp", &price)], tie)?;
        self.reserve(room);
        Ok(Some(Move::SuedForPeace { room: self.mention(room), gold }))
    }

    /// Unless the referee has a hand in anything of theirs.
    fn leave(&mut self, faction: usize) -> Result<Option<Move>> {
        let own = &self.model.factions[faction];
        let id = own.id.clone();
        let ties = [Tie::Post(id.clone()), Tie::Ground(id.clone())];
        let is_theirs = |room: &usize| {
            let place = self.place(*room);
            place.has_a_band_of(&id)
                || place.stock.held_by.as_ref() == Some(&id)
                || place.things.iter().flat_map(|thing| &thing.tie).any(|tie| ties.contains(tie))
        };
        let ground: Vec<usize> = (0..self.model.places.len()).filter(is_theirs).collect();
        let following = self.model.story.as_ref().and_then(|story| story.following.as_ref());
        let is_the_power = following == Some(&id) && !own.memory.is_broken;
        if own.is_edited || is_the_power || ground.iter().any(|room| !self.can_change(*room)) {
            return Ok(None);
        }
        let lairs = self.lairs_of(faction);
        let rooms = lairs.iter().map(|room| self.mention(*room)).collect();
        for room in ground {
            self.bury(room);
            let Place { stock, played, .. } = &mut self.model.places[room];
            stock.creatures.retain(|it| it.faction.as_ref() != Some(&id));
            played.fates.retain(|name, _| stock.creatures.iter().any(|band| band.name == *name));
        }
        lairs.into_iter().try_for_each(|room| self.leave_a_sign(room, "left"))?;
        let promises = &self.model.expedition.affairs.promises;
        let was_owed = self.model.factions[faction].memory.errand == Errand::Taken
            || promises.iter().any(|promise| promise.to.as_ref() == Some(&id));
        self.model.disband(&id);
        Ok(Some(Move::Left { rooms, was_owed }))
    }
}
