//! Shares out a level's lairs among its factions, and gives each lair a part to play.

use std::ops::RangeInclusive;

use super::hosts::CRAMPED;
use super::planner::Planner;
use super::terrain::Distances;
use crate::dungeon::FactionId;

/// Of a level's lairs.
const HELD_PERCENT: usize = 62;
const LEAST_HELD_PERCENT: usize = 45;
/// Once that many are held, a lair that costs more than this is left to others.
const TOO_COSTLY: u32 = 42;
/// A seat, a hall and a guard.
const FEWEST_POSTS: usize = 3;
const LAIRS_TO_A_QUARTER: usize = 44;
/// A referee cannot keep more factions in mind than these have.
const MOST_QUARTERS: usize = 3;
/// A kit has posts for this many.
const MOST_POSTS: usize = 7;
/// In squares: more than this does not make a better seat.
const ROOMY: f64 = 12.0;

#[derive(Clone, Copy, PartialEq)]
pub enum Post {
    Seat,
    Guard,
    Hall,
    Nook,
    Kennel,
}

impl Post {
    /// Its part in a kit, and its row in `Bands`.
    pub fn word(self) -> &'static str {
        match self {
            Self::Seat => "seat",
            Self::Guard => "guard",
            Self::Hall => "hall",
            Self::Nook => "nook",
            Self::Kennel => "kennel",
        }
    }
}

/// The lairs of one faction, with its seat first.
struct Holding {
    lairs: Vec<usize>,
    distances: Vec<Distances>,
}

impl Holding {
    fn distance_to(&self, room: usize) -> u32 {
        self.distances.iter().map(|away| away.to(room)).min().unwrap_or_default()
    }
}

impl Planner<'_> {
    /// For each faction that the level has room for, some `lairs` that lie together.
    pub fn holdings(&self, lairs: &[usize]) -> Vec<Vec<usize>> {
        // Rooms are numbered district by district, so a vast level falls into quarters by number.
        let count = lairs.len().div_ceil(LAIRS_TO_A_QUARTER).max(1);
        let quarters = lairs.chunks(lairs.len().div_ceil(count).max(1));
        let settled = quarters.step_by(count.div_ceil(MOST_QUARTERS));
        settled.flat_map(|quarter| self.holdings_among(quarter)).collect()
    }

    fn holdings_among(&self, lairs: &[usize]) -> Vec<Vec<usize>> {
        let is_fit = |room: &usize| {
            let spot = self.terrain.spot(*room);
            let place = self.place(*room);
            !spot.is_tricky
                && spot.hidden_by.is_none()
                && !place.stock.placed
                && place.is_open_to_view()
        };
        let free: Vec<usize> = lairs.iter().copied().filter(is_fit).collect();
        let wanted = (lairs.len() * HELD_PERCENT).div_ceil(100).min(free.len());
        let least = (lairs.len() * LEAST_HELD_PERCENT).div_ceil(100);
        let count = match wanted {
            0..=1 => 0,
            2..=3 => 1,
            4..=11 => 2,
            _ => wanted.div_ceil(MOST_POSTS).max(3),
        };
        let holdings = self.share_out(free.clone(), count, least..=wanted);
        let has_a_rump = holdings.iter().any(|holding| holding.len() < FEWEST_POSTS);
        if has_a_rump && count > 2 {
            self.share_out(free, count - 1, least..=wanted)
        } else {
            holdings
        }
    }

    /// Among `count` factions, which between them hold a `total` of the `free` lairs.
    fn share_out(
        &self,
        mut free: Vec<usize>,
        count: usize,
        total: RangeInclusive<usize>,
    ) -> Vec<Vec<usize>> {
        let mut holdings: Vec<Holding> = Vec::new();
        for _ in 0..count {
            let seat = self.best_seat(&free, &holdings);
            free.retain(|room| *room != seat);
            let distances = vec![self.terrain.distances_from(seat)];
            holdings.push(Holding { lairs: vec![seat], distances });
        }
        for held in count..*total.end() {
            let claims = (0..count).flat_map(|own| (0..free.len()).map(move |at| (own, at)));
            let claims = claims.filter(|(own, _)| holdings[*own].lairs.len() < MOST_POSTS);
            let costed = claims.map(|(own, at)| (self.cost_of(free[at], own, &holdings), own, at));
            let Some((cost, own, at)) = costed.min() else { break };
            if cost > TOO_COSTLY && held >= *total.start() {
                break;
            }
            let room = free.remove(at);
            let own = &mut holdings[own];
            own.lairs.push(room);
            own.distances.push(self.terrain.distances_from(room));
        }
        holdings.into_iter().map(|holding| holding.lairs).collect()
    }

    /// Of one faction's taking a lair: it should be near, and no nearer to another's.
    fn cost_of(&self, room: usize, own: usize, holdings: &[Holding]) -> u32 {
        let holding = &holdings[own];
        let rooms = holding.distance_to(room);
        let mut others = holdings.iter().enumerate().filter(|(other, _)| *other != own);
        let is_theirs = others.clone().any(|(_, other)| other.distance_to(room) < rooms);
        let is_at_their_door = others.any(|(_, other)| {
            other.distance_to(room) <= 1
                && other.lairs.iter().any(|it| self.squares_between(*it, room) <= 10)
        });
        let squares = holding.lairs.iter().map(|lair| self.squares_between(*lair, room)).min();
        let is_short_of_posts = holding.lairs.len() < FEWEST_POSTS;
        rooms * 3
            + squares.unwrap_or_default()
            + self.squares_between(holding.lairs[0], room) / 2
            + u32::from(is_theirs) * 9
            + u32::from(is_at_their_door) * 14
            + u32::from(self.area(room) < CRAMPED) * 3
            + u32::from(!is_short_of_posts) * 12
            + u32::from(holding.lairs.len() > 1) * 6
    }

    /// A large room at the back, with lairs round it, and far from any other seat.
    fn best_seat(&self, free: &[usize], holdings: &[Holding]) -> usize {
        let merit = |room: &usize| {
            let near = self.terrain.distances_within(*room, 2);
            let is_near = |other: &&usize| {
                near.to(**other) <= 2 && self.squares_between(*room, **other) <= 12
            };
            let neighbours = free.iter().filter(is_near).count().min(5);
            let apart = holdings.iter().map(|other| other.distance_to(*room)).min().unwrap_or(0);
            apart.min(6) * 5
                + self.terrain.spot(*room).remoteness.min(5) * 2
                + neighbours as u32 * 4
                + self.area(*room).min(ROOMY) as u32
        };
        free.iter().copied().max_by_key(merit).unwrap_or_default()
    }

    /// The guards are on the way in, and the nook is the smallest room.
    pub fn posts(&self, holding: &[usize], has_a_beast: bool) -> Vec<(usize, Post)> {
        let mut posts = vec![(holding[0], Post::Seat)];
        let mut rest = holding[1..].to_vec();
        let count = holding.len();
        let mut take = |post, is_wanted: bool, rank: &dyn Fn(usize) -> i64| {
            let best = (0..rest.len()).min_by_key(|at| rank(rest[*at])).filter(|_| is_wanted);
            posts.extend(best.map(|at| (rest.remove(at), post)));
        };
        let is_a_dead_end = |room: usize| self.terrain.spot(room).beside.len() < 2;
        let outermost = |room: usize| {
            i64::from(self.terrain.spot(room).remoteness) + i64::from(is_a_dead_end(room)) * 50
        };
        let seat = outermost(holding[0]);
        let gates =
            holding[1..].iter().filter(|room| !is_a_dead_end(**room) && outermost(**room) <= seat);
        let gates = gates.count().min(count.saturating_sub(2));
        let smallest = |room: usize| (self.area(room) * 100.0) as i64;
        let largest = |room: usize| -smallest(room);
        let has_a_closet = holding[1..].iter().any(|room| self.area(*room) < CRAMPED);
        take(Post::Guard, gates > 0, &outermost);
        take(Post::Hall, true, &largest);
        take(Post::Nook, count > 3 && has_a_closet, &smallest);
        take(Post::Guard, gates > 1 && count > 4, &outermost);
        take(Post::Kennel, has_a_beast, &largest);
        take(Post::Hall, true, &largest);
        take(Post::Hall, true, &largest);
        take(Post::Nook, !has_a_closet, &smallest);
        take(Post::Guard, gates < 2, &outermost);
        take(Post::Guard, gates < 1, &outermost);
        posts.extend(rest.into_iter().map(|room| (room, Post::Hall)));
        posts
    }

    /// Gives a faction the empty rooms that lie among its lairs.
    pub fn claim_between(
        &mut self,
        level: usize,
        lairs: &[usize],
        faction: &FactionId,
    ) -> Vec<usize> {
        let near: Vec<Distances> =
            lairs.iter().map(|lair| self.terrain.distances_within(*lair, 1)).collect();
        let is_among_them = |room: &usize| {
            let place = self.place(*room);
            let spot = self.terrain.spot(*room);
            near.iter().filter(|away| away.to(*room) == 1).count() >= 2
                && place.stock.creatures.is_empty()
                && place.stock.held_by.is_none()
                && !place.stock.placed
                && spot.hidden_by.is_none()
                && !spot.is_tricky
                && self.may_write_in(*room)
        };
        let rooms = self.terrain.rooms_on(level).iter().copied();
        let rooms: Vec<usize> = rooms.filter(is_among_them).collect();
        for room in &rooms {
            self.model.places[*room].stock.held_by = Some(faction.clone());
        }
        rooms
    }
}
