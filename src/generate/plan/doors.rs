//! Which of a level's new doors are locked or barred. A lock that can be walked round is no lock.

use super::planner::Planner;
use super::terrain::Step;
use crate::dungeon::{PlaceId, Way, WayKind};

/// A level of nothing but fetched keys is as dull as one with none.
const ROOMS_TO_A_LOCK: usize = 24;
const MOST_LOCKS: usize = 24;
/// More places than this behind one door are a wing of the level, which is not to be shut off.
const MOST_SHUT_OFF: usize = 10;

impl Planner<'_> {
    /// The rooms that can be come to only by `door`, which leads to its `place`.
    pub fn shut_off_by(&self, door: Step) -> Option<Vec<usize>> {
        let mut places = vec![door.place];
        let mut next = 0;
        while let Some(here) = places.get(next).copied() {
            let spot = self.terrain.spot(here);
            let ways_on = spot.beside.iter().filter(|step| step.way != door.way);
            let has_stairs = spot
                .onward
                .iter()
                .any(|step| self.model.ways.get(step.way).is_some_and(|way| !way.is_in_a_wall()));
            if has_stairs || places.len() > MOST_SHUT_OFF {
                return None;
            }
            for step in ways_on {
                if !places.contains(&step.place) {
                    places.push(step.place);
                }
            }
            next += 1;
        }
        let ends = self.model.ways[door.way].ends().filter_map(|id| self.terrain.position(id));
        let has_a_way_round = ends.into_iter().all(|end| places.contains(&end));
        places.retain(|place| self.terrain.spot(*place).is_room);
        Some(places).filter(|rooms| !has_a_way_round && !rooms.is_empty())
    }

    /// How well some rooms would repay the opening of a door. None if anyone must come and go.
    pub fn worth_shutting(&self, rooms: &[usize]) -> Option<u32> {
        let worth = |room: &usize| {
            let place = self.place(*room);
            let is_living =
                |name: &str| self.monster_kit(name).is_none_or(|it| it.words("sort") != "dead");
            let is_lived_in = place.stock.creatures.iter().any(|band| is_living(&band.name));
            let merits = [
                (place.stock.prize, 6),
                (place.stock.treasure.is_some(), 4),
                (place.things.iter().any(|thing| !thing.acts.is_empty()), 3),
                (place.things.is_empty(), 1),
            ];
            let merits = merits.into_iter().filter(|(has, _)| *has).map(|(_, merit)| merit);
            (!is_lived_in && place.stock.held_by.is_none()).then(|| merits.sum::<u32>())
        };
        rooms.iter().map(worth).sum()
    }

    /// Each way of a level's rooms, as a step away from the stairs.
    pub fn inward_steps(&self, level: usize) -> Vec<Step> {
        let mut steps = Vec::new();
        for &room in self.terrain.rooms_on(level) {
            let spot = self.terrain.spot(room);
            for step in spot.beside.iter().filter(|step| step.way < self.model.ways.len()) {
                let is_inward = self.terrain.spot(step.place).remoteness < spot.remoteness;
                steps.extend(is_inward.then_some(Step { way: step.way, place: room }));
            }
        }
        steps
    }

    /// Whether a door leads from a room towards the stairs, and to none of its owners' others.
    fn looks_outward(&self, way: usize, room: &PlaceId) -> bool {
        let Some(room) = self.terrain.position(room) else { return false };
        let spot = self.terrain.spot(room);
        spot.beside.iter().filter(|step| step.way == way).any(|step| {
            let near = self.terrain.distances_within(step.place, 1);
            let mut others = near.places().filter(|other| *other != room);
            self.terrain.spot(step.place).remoteness < spot.remoteness
                && others
                    .all(|other| self.place(other).stock.held_by != self.place(room).stock.held_by)
        })
    }

    /// Locks the new doors that shut off the most. Any other that the architects locked becomes a
    /// plain door, or is barred by those who live behind it.
    pub fn site_locks(&mut self, level: usize) {
        let is_plain = |way: &Way| {
            way.is_new && way.kind == WayKind::Door && !(way.secret || way.one_way || way.varies)
        };
        let mut doors = self.inward_steps(level);
        doors.retain(|door| is_plain(&self.model.ways[door.way]));
        let mut chosen: Vec<(u32, usize)> = (self.roller.stream.shuffled(doors).into_iter())
            .filter(|door| !self.terrain.spot(door.place).is_tricky)
            .filter(|door| !self.terrain.is_a_tricks(door.way))
            .filter_map(|door| Some((self.worth_shutting(&self.shut_off_by(door)?)?, door.way)))
            .filter(|(worth, _)| *worth > 0)
            .collect();
        chosen.sort_by_key(|(worth, way)| {
            std::cmp::Reverse(worth + u32::from(self.model.ways[*way].locked))
        });
        chosen
            .truncate(self.terrain.rooms_on(level).len().div_ceil(ROOMS_TO_A_LOCK).min(MOST_LOCKS));

        for way in self.terrain.ways_on(level) {
            let own = &self.model.ways[way];
            let is_chosen = chosen.iter().any(|(_, chosen)| *chosen == way);
            if !own.is_new || own.locked == is_chosen {
                continue;
            }
            let is_a_post = |id: &&PlaceId| {
                self.terrain.position(id).is_some_and(|end| !self.place(end).stock.post.is_empty())
            };
            let barred_from = match own.ends().filter(is_a_post).collect::<Vec<_>>()[..] {
                [inside] if !is_chosen && is_plain(own) && self.looks_outward(way, inside) => {
                    Some(inside.clone())
                }
                _ => None,
            };
            let own = &mut self.model.ways[way];
            own.locked = is_chosen;
            if let Some(inside) = barred_from {
                own.to = own.beyond(&inside).cloned();
                own.from = inside;
                own.barred = true;
            }
        }
    }
}
