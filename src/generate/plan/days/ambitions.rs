//! What a faction does of its own accord: for its want, and about its rivals.

use super::bulletin::{Cause, Move, Room};
use super::lairs::SEVERAL;
use crate::dice::Dice;
use crate::dungeon::{Creature, Errand, Link, LinkKind};
use crate::error::Result;
use crate::generate::plan::planner::Planner;
use crate::tables::KitKind;

/// The progress at which a faction goes for its want. A day brings it one to five.
pub const READY: u32 = 150;
/// On 2d6, with one more for the stronger side, and one less for the weaker.
const RAID_WINS: i64 = 7;
const DEADLY_FOE_FALLS: i64 = 10;

#[derive(Clone, Copy)]
enum Ambition {
    Advance,
    Raid,
    Hire,
    Truce,
    Trap,
    Guard,
}

impl Planner<'_> {
    /// Helped by its strength, and hindered by a rival's.
    pub(super) fn make_progress(&mut self, faction: usize, days: u32) {
        let numbers = self.numbers(faction);
        let is_whole = numbers >= self.model.factions[faction].memory.strength;
        let is_outmatched = self.rival_of(faction).is_some_and(|it| self.numbers(it) > numbers);
        let pace = self.roller.stream.die(3) + u32::from(is_whole) + u32::from(!is_outmatched);
        let memory = &mut self.model.factions[faction].memory;
        memory.progress = memory.progress.saturating_add(pace * days).min(READY);
    }

    fn rival_of(&self, faction: usize) -> Option<usize> {
        let enemies = self.model.factions[faction].relations.iter().filter(|it| it.is_hostile);
        let mut enemies = enemies.filter_map(|relation| self.faction_at(&relation.with));
        enemies.find(|enemy| !self.model.factions[*enemy].memory.is_broken)
    }

    fn want_of(&self, faction: usize) -> Option<&Link> {
        let id = &self.model.factions[faction].id;
        self.model.links.iter().find(|link| link.is_a_want() && link.faction.as_ref() == Some(id))
    }

    /// The room that they wanted rid of its creatures, if the party has done that unasked.
    /// If it was asked, it has a reward to claim first.
    pub(super) fn room_cleared_for(&self, faction: usize) -> Option<usize> {
        let want = self.want_of(faction).filter(|link| link.kind == LinkKind::Errand);
        let is_unasked = self.model.factions[faction].memory.errand == Errand::Untaken;
        let want = want.filter(|link| is_unasked && !self.is_spared_at_an_end(link))?;
        let room = self.terrain.position(&want.to)?;
        let place = self.place(room);
        let is_cleared = !place.has_company() && place.friends().is_empty();
        (is_cleared && !place.played.fates.is_empty()).then_some(room)
    }

    /// `raider` has raided them since they last moved.
    pub(super) fn strive(
        &mut self,
        faction: usize,
        raider: Option<usize>,
    ) -> Result<Option<(Move, Cause)>> {
        use Ambition::*;
        let goal = self.want_of(faction).and_then(|link| self.terrain.position(&link.to));
        let for_the_want = goal.map(|room| Cause::Want { at: self.mention(room) });
        if raider.is_none()
            && self.model.factions[faction].memory.progress >= READY
            && let Some(done) = self.go_for_the_want(faction)?
        {
            return Ok(Some((done, Cause::Ready)));
        }
        let rival = raider.or(self.rival_of(faction));
        let of_the_rival = rival.map(|rival| {
            let other = &self.model.factions[rival];
            match raider {
                Some(_) => Cause::RaidedBy(other.name.clone()),
                None if self.numbers(rival) * 4 <= other.memory.strength * 3 => {
                    Cause::RivalIsWeak(other.name.clone())
                }
                None => Cause::Feud(other.name.clone()),
            }
        });
        let ambitions = match &of_the_rival {
            Some(Cause::RaidedBy(_)) => vec![Raid, Hire, Hire, Truce, Guard, Trap],
            Some(Cause::RivalIsWeak(_)) => vec![Raid, Raid, Raid, Advance, Hire],
            _ => vec![Advance, Advance, Advance, Raid, Raid, Hire, Trap],
        };
        for ambition in self.roller.stream.shuffled(ambitions) {
            let front = rival.and_then(|rival| self.front(faction, rival));
            let (what, cause) = match (ambition, rival.zip(front), goal) {
                (Advance, _, Some(goal)) => (self.advance(faction, goal)?, for_the_want.clone()),
                (Hire, ..) => {
                    let cause = of_the_rival.clone().filter(|_| raider.is_some());
                    (self.hire(faction)?, cause.or(Some(Cause::ShortHanded)))
                }
                (Raid, Some((rival, _)), _) => (self.raid(faction, rival)?, of_the_rival.clone()),
                (Truce, Some((rival, at)), _) => {
                    (self.make_a_truce(faction, rival, at)?, of_the_rival.clone())
                }
                (Trap, Some((_, at)), _) => (self.set_a_trap(faction, at)?, of_the_rival.clone()),
                (Guard, Some((_, at)), _) => (self.set_a_guard(faction, at)?, of_the_rival.clone()),
                _ => continue,
            };
            if what.is_some() {
                return Ok(what.zip(cause));
            }
        }
        Ok(None)
    }

    /// The lair of a faction's that is nearest to a rival's leader, on the same level.
    fn front(&self, faction: usize, rival: usize) -> Option<usize> {
        let seat = self.terrain.position(&self.model.factions[rival].leader.place)?;
        let away = self.terrain.spot(seat).level.map(|_| self.terrain.distances_from(seat))?;
        let lairs = self.lairs_of(faction).into_iter();
        lairs.filter(|it| self.level_of(*it) == self.level_of(seat)).min_by_key(|it| away.to(*it))
    }

    /// Takes a room that is nearer to a goal than any that it has.
    fn advance(&mut self, faction: usize, goal: usize) -> Result<Option<Move>> {
        let away = self.terrain.distances_from(goal);
        let mut lairs = self.lairs_of(faction);
        lairs.retain(|room| self.level_of(*room) == self.level_of(goal));
        let nearest = lairs.iter().copied().min_by_key(|room| away.to(*room));
        let Some(nearest) = nearest.filter(|_| !self.is_crowded(self.level_of(goal))) else {
            return Ok(None);
        };
        let mut rooms = self.vacancies_near(faction, nearest, 3);
        rooms.retain(|room| *room != goal && away.to(*room) < away.to(nearest));
        let room = self.pick(rooms, |room| away.to(room));
        room.map_or(Ok(None), |room| self.take_ground(faction, room))
    }

    pub(super) fn take_ground(&mut self, faction: usize, room: usize) -> Result<Option<Move>> {
        Ok(self.send(faction, room, "taken")?.map(Move::TookGround))
    }

    /// Makes good some of its losses, in its smallest band.
    pub(super) fn hire(&mut self, faction: usize) -> Result<Option<Move>> {
        let short =
            self.model.factions[faction].memory.strength.saturating_sub(self.numbers(faction));
        let bands = self.rank_and_file(faction, &self.lairs_of(faction));
        let has_space =
            |(room, band): &(usize, Creature)| f64::from(band.count + SEVERAL) <= self.area(*room);
        let bands = bands.into_iter().filter(|(_, band)| band.count >= SEVERAL);
        let smallest = bands.filter(has_space).min_by_key(|(_, band)| band.count);
        let today = self.model.expedition.affairs.day;
        let is_due = short >= SEVERAL && self.model.factions[faction].memory.hired_on != today;
        let Some((room, band)) = smallest.filter(|_| is_due) else { return Ok(None) };
        let count = (self.roller.stream.die(3) + 1).min(short);
        let others = self.place(room).survivors().collect::<Vec<_>>();
        let mut kinds: Vec<(&str, u32)> = others.iter().map(|it| (&*it.name, it.count)).collect();
        kinds.push((&band.name, count));
        if !self.rules.can_afford(&kinds, self.depth()) {
            return Ok(None);
        }
        let recruits = Creature::muster(&mut self.roller, &band.name, count)?;
        self.bury(room);
        let bands = &mut self.model.places[room].stock.creatures;
        for own in bands.iter_mut().filter(|own| own.name == band.name).take(1) {
            own.count += count;
            own.hit_points.splice(..0, recruits.hit_points.iter().copied());
        }
        self.leave_a_sign(room, "hired")?;
        self.model.factions[faction].memory.hired_on = today;
        let are_paid = self.are_folk(&band.name);
        Ok(Some(Move::Hired { room: self.mention(room), count, are_paid }))
    }

    fn fight(&mut self, faction: usize, others: u32) -> Result<i64> {
        let edge = i64::from(self.numbers(faction)) - i64::from(others);
        Ok(self.roller.throw("raid", &Dice::plain(2, 6))? + edge.signum())
    }

    /// One or two of a faction's largest band. Gives its room, and how many.
    fn suffer(&mut self, faction: usize, part: &str) -> Result<Option<(usize, u32)>> {
        let largest = self.largest_band(faction, &self.lairs_of(faction));
        let Some((room, band)) = largest.filter(|(_, band)| band.count > SEVERAL) else {
            return Ok(None);
        };
        let slain = self.roller.stream.die(2).min(band.count - SEVERAL);
        self.thin(room, &band.name, slain);
        self.leave_a_sign(room, part)?;
        Ok(Some((room, slain)))
    }

    fn raid(&mut self, faction: usize, rival: usize) -> Result<Option<Move>> {
        let today = self.model.expedition.affairs.day;
        let last_raid =
            std::mem::replace(&mut self.model.factions[faction].memory.raided_on, today);
        let front = self.front(rival, faction).filter(|_| last_raid != today);
        let Some(front) = front else { return Ok(None) };
        if self.fight(faction, self.numbers(rival))? < RAID_WINS {
            let loss = self.suffer(faction, "beaten")?;
            return Ok(
                loss.map(|(_, slain)| Move::WasBeatenOff { from: self.mention(front), slain })
            );
        }
        let Some((room, slain)) = self.suffer(rival, "raided")? else { return Ok(None) };
        let raider = self.model.factions[faction].id.clone();
        let other = &mut self.model.factions[rival];
        other.memory.unanswered.raided_by = Some(raider);
        Ok(Some(Move::Raided { rival: other.name.clone(), room: self.mention(room), slain }))
    }

    /// The weaker side asks for it.
    fn make_a_truce(&mut self, faction: usize, rival: usize, at: usize) -> Result<Option<Move>> {
        let pair = [faction, rival].map(|at| self.model.factions[at].clone());
        let holds_a_captive =
            |at: usize| self.want_of(at).is_some_and(|it| it.kind == LinkKind::Captive);
        if self.numbers(faction) >= self.numbers(rival)
            || self.is_spared(at)
            || pair.iter().any(|own| own.is_edited)
            || [faction, rival].into_iter().any(holds_a_captive)
        {
            return Ok(None);
        }
        let text =
            self.days_line("truce terms", &[("they", &pair[0].name), ("rival", &pair[1].name)])?;
        let texts = [crate::words::capitalised(&text), String::new()];
        for ((at, other), text) in [(faction, &pair[1]), (rival, &pair[0])].into_iter().zip(texts) {
            let relations = &mut self.model.factions[at].relations;
            for relation in relations.iter_mut().filter(|relation| relation.with == other.id) {
                relation.kind = "truce".into();
                relation.is_hostile = false;
                relation.text.clone_from(&text);
            }
            self.model.factions[at].memory.unanswered.raided_by = None;
        }
        self.leave_a_sign(at, "truce")?;
        Ok(Some(Move::MadeATruce { rival: pair[1].name.clone() }))
    }

    /// They wait, if the party has taken it on.
    fn go_for_the_want(&mut self, faction: usize) -> Result<Option<Move>> {
        let is_left_to_them = self.model.factions[faction].memory.errand == Errand::Untaken;
        let link =
            self.want_of(faction).filter(|it| is_left_to_them && !self.is_spared_at_an_end(it));
        let want = link.and_then(|link| Some((link.kind, self.terrain.position(&link.to)?)));
        let Some((kind, room)) = want.filter(|(_, room)| self.can_change(*room)) else {
            self.model.factions[faction].memory.progress = READY / 2;
            return Ok(None);
        };
        self.model.factions[faction].memory.progress = 0;
        let from = self.mention(room);
        let is_a_fight = kind == LinkKind::Errand && self.is_lived_in(room);
        let needed = if is_a_fight { DEADLY_FOE_FALLS } else { RAID_WINS };
        let is_hopeless = is_a_fight && self.place(room).stock.prize;
        if self.is_lived_in(room) && (self.fight(faction, 0)? < needed || is_hopeless) {
            let loss = self.suffer(faction, "beaten")?;
            return Ok(loss.map(|(_, slain)| Move::WasBeatenOff { from, slain }));
        }
        if is_a_fight {
            self.model.places[room].clear_creatures();
        }
        let part = match kind {
            LinkKind::Errand => "foe slain",
            LinkKind::Captive => "captive freed",
            _ => "thing fetched",
        };
        self.leave_a_sign(room, part)?;
        Ok(Some(Move::GotItsWant { from, kind, next: self.want_anew(faction)? }))
    }

    /// Gives where the new one is.
    pub(super) fn want_anew(&mut self, faction: usize) -> Result<Option<Room>> {
        self.model.factions[faction].memory.errand = Errand::Untaken;
        let old = self.want_of(faction).cloned();
        if old.as_ref().is_some_and(|link| self.is_spared_at_an_end(link)) {
            return Ok(self.room_wanted_by(faction));
        }
        // The old one stays until the new is chosen, so that it is somewhere else.
        let kinds = [LinkKind::Lost, LinkKind::Captive, LinkKind::Errand];
        let turn = kinds.iter().position(|kind| old.as_ref().is_some_and(|it| it.kind == *kind));
        let seat = self.terrain.position(&self.model.factions[faction].leader.place);
        let seat = seat.filter(|seat| self.place(*seat).is_room() && !self.is_spared(*seat));
        let has_one = seat.is_some() && self.give_a_want(faction, turn.map_or(0, |it| it + 1))?;
        old.iter().for_each(|link| self.remove_link(&link.id));
        let is_the_same =
            self.want_of(faction).zip(old).is_some_and(|(new, old)| new.kind == old.kind);
        if let Some(link) = self.want_of(faction).filter(|_| is_the_same) {
            self.remove_link(&link.id.clone());
        }
        if !has_one || is_the_same {
            let kit = self.roller.tables.kit(KitKind::Plan, "directions");
            self.model.factions[faction].want = kit.map_or("", |kit| kit.words("no want")).into();
        }
        seat.map_or(Ok(()), |seat| self.leave_a_sign(seat, "feast"))?;
        Ok(self.room_wanted_by(faction))
    }

    fn room_wanted_by(&self, faction: usize) -> Option<Room> {
        let room = self.terrain.position(&self.want_of(faction)?.to)?;
        Some(self.mention(room))
    }
}
