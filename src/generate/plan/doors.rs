//! Which of a level's new doors are locked or barred. A lock that can be walked round is no lock.

use super::planner::Planner;
use super::terrain::Step;
use crate::dungeon::{LinkKind, PlaceId, Way, WayKind};
use crate::tables::Sort;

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
            let is_living = |name: &str| self.sort_of(name) != Sort::Dead;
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
    /// plain door. A faction with guards bars one back door, so that callers must pass them.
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

        // A lair was laid out round its one lock.
        if self.model.levels[level].is_a_lair {
            let locked = self.terrain.ways_on(level).filter(|way| self.model.ways[*way].locked);
            chosen = locked.map(|way| (0, way)).collect();
        }
        let mut with_a_bar = Vec::new();
        for way in self.terrain.ways_on(level) {
            let is_chosen = chosen.iter().any(|(_, chosen)| *chosen == way);
            let own = &self.model.ways[way];
            if !own.is_new {
                continue;
            }
            let may_be_barred = !is_chosen && is_plain(own) && !self.terrain.is_a_tricks(way);
            let inside = may_be_barred.then(|| self.inside_of_a_back_door(way)).flatten();
            let inside = inside.map(|room| (self.id(room), self.place(room).stock.held_by.clone()));
            let own = &mut self.model.ways[way];
            own.locked = is_chosen;
            if let Some((inside, faction)) = inside.filter(|(_, it)| !with_a_bar.contains(it)) {
                with_a_bar.push(faction);
                own.to = own.beyond(&inside).cloned();
                own.from = inside;
                own.barred = true;
            }
        }
    }

    /// The faction's room that a door lets strangers into, if it has a front way as well.
    fn inside_of_a_back_door(&self, way: usize) -> Option<usize> {
        let ends = self.model.ways[way].ends().filter_map(|id| self.terrain.position(id));
        let posts: Vec<usize> =
            ends.filter(|end| !self.place(*end).stock.post.is_empty()).collect();
        let [inside] = posts[..] else { return None };
        let place = self.place(inside);
        let mut alarms = self.model.links.iter().filter(|link| link.kind == LinkKind::Alarm);
        let guards = alarms.find(|link| link.faction == place.stock.held_by)?;
        let is_open = |step: &&Step| {
            let other = self.model.ways.get(step.way).filter(|_| step.way != way);
            other.is_some_and(|it| !(it.secret || it.one_way || it.kind == WayKind::Portcullis))
        };
        let has_another_way = self.terrain.spot(inside).beside.iter().any(|step| is_open(&step));
        let is_a_back_door = guards.from != place.id && self.looks_outward(way, &place.id);
        (is_a_back_door && has_another_way).then_some(inside)
    }
}
