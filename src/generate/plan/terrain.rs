//! The lie of the land, as the plan sees it. Places and ways are known by their positions.

use std::collections::{BTreeSet, VecDeque};

use crate::dungeon::{Index, Model, Place, PlaceId, Positions, TrickKind, Way};
use crate::geometry::Point;

/// How many rooms away a place is taken to be, if no walk on its level leads there.
pub const FAR: u32 = 99;
/// A warning lies no further than this from its lair.
pub const WARNING_ROOMS: u32 = 3;
/// In place of a way, on a map that only the referee has.
const ON_PAPER: usize = usize::MAX;

pub struct Terrain {
    positions: Positions<PlaceId>,
    spots: Vec<Spot>,
    /// For each level.
    rooms: Vec<Vec<usize>>,
    passages: Vec<Vec<usize>>,
    ways: Vec<Vec<usize>>,
    /// The ways that are part of a trick.
    trick_ways: BTreeSet<usize>,
}

#[derive(Default, Clone)]
pub struct Spot {
    pub level: Option<usize>,
    pub is_room: bool,
    pub middle: Point,
    /// In squares.
    pub area: f64,
    /// A trick makes it no place to live in, or to send a party to.
    pub is_tricky: bool,
    /// How many rooms a party enters to come to it from above.
    pub remoteness: u32,
    /// The secret way that hides it, and the place on the open side of that.
    pub hidden_by: Option<Step>,
    /// Through the walls of its level, in either direction.
    pub beside: Vec<Step>,
    /// As a party can move, on any level.
    pub onward: Vec<Step>,
}

#[derive(Clone, Copy)]
pub struct Step {
    pub way: usize,
    pub place: usize,
}

/// How many rooms one enters on the shortest walk to each place of a level.
pub struct Distances {
    /// The position of the level's first place.
    first: usize,
    /// From that place to its last.
    rooms: Vec<u32>,
}

impl Distances {
    /// Those that were come to.
    pub fn places(&self) -> impl Iterator<Item = usize> {
        (self.first..).zip(&self.rooms).filter(|(_, rooms)| **rooms < FAR).map(|(place, _)| place)
    }

    pub fn to(&self, place: usize) -> u32 {
        self.rooms.get(place.wrapping_sub(self.first)).copied().unwrap_or(FAR)
    }
}

impl Terrain {
    pub fn of(index: &Index) -> Self {
        let model = index.model;
        let unsettles = |kind: TrickKind| !kind.is_a_door() && kind != TrickKind::Trapdoor;
        let spot = |(at, place): (usize, &Place)| Spot {
            middle: place.outline.bounds().centre(),
            area: place.outline.area(),
            level: index.position_of(place).checked_sub(1),
            is_room: place.is_room(),
            is_tricky: index.tricks_of(place).any(|trick| unsettles(trick.kind)),
            remoteness: FAR,
            onward: index.steps_out(at).iter().map(|&(way, place)| Step { way, place }).collect(),
            ..Spot::default()
        };
        let mut terrain = Self {
            positions: Positions::of(model.places.iter().map(|place| place.id.clone())),
            spots: model.places.iter().enumerate().map(spot).collect(),
            rooms: vec![Vec::new(); model.levels.len()],
            passages: vec![Vec::new(); model.levels.len()],
            ways: vec![Vec::new(); model.levels.len()],
            trick_ways: (0..model.ways.len())
                .filter(|at| index.trick_with(&model.ways[*at]).is_some())
                .collect(),
        };
        for (at, spot) in terrain.spots.iter().enumerate() {
            let lists = if spot.is_room { &mut terrain.rooms } else { &mut terrain.passages };
            spot.level.into_iter().for_each(|level| lists[level].push(at));
        }
        let arrivals = terrain.join(model);
        terrain.walk_in(model, arrivals);
        terrain
    }

    /// Gives the places in which a party comes down to each level.
    fn join(&mut self, model: &Model) -> Vec<Vec<usize>> {
        let mut arrivals = vec![Vec::new(); model.levels.len()];
        for (way, Way { from, to, at, .. }) in model.ways.iter().enumerate() {
            let Some(to) = to else { continue };
            let [from, to] = [from, to].map(|id| self.positions.get(id));
            let lower = if self.spots[from].level > self.spots[to].level { from } else { to };
            if self.spots[from].level != self.spots[to].level {
                self.spots[lower].level.into_iter().for_each(|level| arrivals[level].push(lower));
            } else if !at.is_empty() {
                self.spots[from].level.into_iter().for_each(|level| self.ways[level].push(way));
                self.spots[from].beside.push(Step { way, place: to });
                self.spots[to].beside.push(Step { way, place: from });
            }
        }
        // On a paper map, rooms with neighbouring numbers are taken to lie together.
        for pair in self.rooms.iter().flat_map(|rooms| rooms.windows(2)) {
            if model.places[pair[0]].outline.is_empty() {
                self.spots[pair[0]].beside.push(Step { way: ON_PAPER, place: pair[1] });
                self.spots[pair[1]].beside.push(Step { way: ON_PAPER, place: pair[0] });
            }
        }
        arrivals
    }

    /// Works out how remote each place is, and what hides it.
    fn walk_in(&mut self, model: &Model, arrivals: Vec<Vec<usize>>) {
        for (level, mut starts) in arrivals.into_iter().enumerate() {
            if starts.is_empty() {
                starts.extend(self.rooms[level].first());
            }
            let mut open: VecDeque<_> = starts.into_iter().map(|at| (at, 0, None)).collect();
            let mut secret = VecDeque::new();
            while let Some((here, rooms, hidden_by)) =
                open.pop_front().or_else(|| secret.pop_front())
            {
                let spot = &mut self.spots[here];
                if spot.remoteness != FAR {
                    continue;
                }
                spot.remoteness = (rooms + u32::from(spot.is_room)).min(FAR - 1);
                spot.hidden_by = hidden_by;
                for step in &spot.beside {
                    if model.ways.get(step.way).is_some_and(|way| way.secret) {
                        let door = Step { way: step.way, place: here };
                        secret.push_back((step.place, spot.remoteness, hidden_by.or(Some(door))));
                    } else {
                        open.push_back((step.place, spot.remoteness, hidden_by));
                    }
                }
            }
        }
    }

    pub fn position(&self, id: &PlaceId) -> Option<usize> {
        self.positions.find(id)
    }

    pub fn spot(&self, place: usize) -> &Spot {
        &self.spots[place]
    }

    pub fn rooms_on(&self, level: usize) -> &[usize] {
        &self.rooms[level]
    }

    pub fn passages_on(&self, level: usize) -> impl Iterator<Item = usize> {
        self.passages[level].iter().copied()
    }

    /// Those through its walls.
    pub fn ways_on(&self, level: usize) -> impl Iterator<Item = usize> {
        self.ways[level].iter().copied()
    }

    pub fn is_a_tricks(&self, way: usize) -> bool {
        self.trick_ways.contains(&way)
    }

    pub fn distances_from(&self, start: usize) -> Distances {
        self.distances_within(start, FAR - 1)
    }

    pub fn distances_within(&self, start: usize, most: u32) -> Distances {
        let lists =
            self.spots[start].level.map(|level| [&self.rooms[level], &self.passages[level]]);
        let ends =
            lists.into_iter().flatten().flat_map(|list| [list.first(), list.last()]).flatten();
        let first = ends.clone().copied().min().unwrap_or(start);
        let mut found = vec![FAR; ends.copied().max().unwrap_or(start) + 1 - first];
        let mut todo = VecDeque::from([(start, 0)]);
        while let Some((here, rooms)) = todo.pop_front() {
            if rooms > most || found[here - first] < FAR {
                continue;
            }
            found[here - first] = rooms;
            for step in self.spots[here].beside.iter().filter(|it| found[it.place - first] == FAR) {
                match self.spots[step.place].is_room {
                    true => todo.push_back((step.place, rooms + 1)),
                    false => todo.push_front((step.place, rooms)),
                }
            }
        }
        Distances { first, rooms: found }
    }

    /// The place itself, if it is a room; or else the nearest room that is not hidden.
    pub fn landmark(&self, place: usize) -> usize {
        let mut seen = vec![place];
        let mut next = 0;
        while let Some(here) = seen.get(next).copied() {
            let spot = &self.spots[here];
            if spot.is_room && (here == place || spot.hidden_by.is_none()) {
                return here;
            }
            for step in spot.beside.iter().filter(|_| !spot.is_room) {
                if !seen.contains(&step.place) {
                    seen.push(step.place);
                }
            }
            next += 1;
        }
        place
    }
}
