//! Quick ways into a model: by id, by level, and from a place to its ways.

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::sync::OnceLock;

use super::{Level, Link, Model, Place, PlaceKind, Positions, Trick, Way};
use crate::dungeon::{LevelId, PlaceId, WayId};

/// Each is a way and a place, by their positions in the model.
type Neighbours = Vec<(usize, usize)>;

/// Only for a valid model, in which every id that is named exists.
pub struct Index<'a> {
    pub model: &'a Model,
    numbers: Positions<&'a PlaceId>,
    levels: BTreeMap<&'a LevelId, (&'a Level, Vec<&'a Place>)>,
    ways: Vec<Vec<&'a Way>>,
    /// For each place, its steps outward and its steps inward:
    /// the way, and the place at the other end.
    steps: OnceLock<Vec<[Neighbours; 2]>>,
    tricks_by_place: BTreeMap<&'a PlaceId, Vec<&'a Trick>>,
    tricks_by_way: BTreeMap<&'a WayId, Vec<&'a Trick>>,
    positions: BTreeMap<&'a LevelId, usize>,
    /// For each place, the positions of the links that start or end in it.
    links_by_end: OnceLock<Vec<Vec<usize>>>,
}

impl<'a> Index<'a> {
    pub fn new(model: &'a Model) -> Self {
        let numbers = Positions::of(model.places.iter().map(|place| &place.id));
        let mut levels: BTreeMap<_, _> =
            model.levels.iter().map(|level| (&level.id, (level, Vec::new()))).collect();
        for place in &model.places {
            if let Some((_, places)) = place.level.as_ref().and_then(|id| levels.get_mut(id)) {
                places.push(place);
            }
        }
        let mut ways = vec![Vec::new(); model.places.len()];
        for way in &model.ways {
            for end in [Some(&way.from), way.to.as_ref().filter(|to| **to != way.from)]
                .into_iter()
                .flatten()
            {
                ways[numbers.get(&end)].push(way);
            }
        }
        let mut tricks_by_place: BTreeMap<&PlaceId, Vec<&Trick>> = BTreeMap::new();
        let mut tricks_by_way: BTreeMap<&WayId, Vec<&Trick>> = BTreeMap::new();
        for trick in &model.tricks {
            for id in &trick.places {
                tricks_by_place.entry(id).or_default().push(trick);
            }
            for id in &trick.ways {
                tricks_by_way.entry(id).or_default().push(trick);
            }
        }
        let positions = model.levels.iter().map(|level| &level.id).zip(1..).collect();
        Self {
            model,
            numbers,
            levels,
            ways,
            steps: OnceLock::new(),
            links_by_end: OnceLock::new(),
            tricks_by_place,
            tricks_by_way,
            positions,
        }
    }

    /// A place's position in the model's list.
    pub fn number(&self, id: &PlaceId) -> usize {
        self.numbers.get(&id)
    }

    pub fn place(&self, id: &PlaceId) -> &'a Place {
        &self.model.places[self.number(id)]
    }

    pub fn find(&self, id: &PlaceId) -> Option<&'a Place> {
        self.numbers.find(&id).map(|at| &self.model.places[at])
    }

    pub fn places_on(&self, level: &Level) -> &[&'a Place] {
        &self.levels[&level.id].1
    }

    /// None for the surface.
    pub fn level_of(&self, place: &Place) -> Option<&'a Level> {
        place.level.as_ref().map(|id| self.levels[id].0)
    }

    /// The surface is at depth 0.
    pub fn depth_of(&self, place: &Place) -> u32 {
        self.level_of(place).map_or(0, |level| level.depth)
    }

    /// How far down the stack a place's level is. The surface is at 0.
    pub fn position_of(&self, place: &Place) -> usize {
        place.level.as_ref().map_or(0, |id| self.positions[id])
    }

    pub fn tricks_of(&self, place: &Place) -> impl Iterator<Item = &'a Trick> {
        self.tricks_by_place.get(&place.id).into_iter().flatten().copied()
    }

    /// Those that start or end in a place.
    pub fn links_at(&self, place: &Place) -> impl Iterator<Item = &'a Link> + Clone {
        let by_end = self.links_by_end.get_or_init(|| {
            let mut by_end = vec![Vec::new(); self.model.places.len()];
            for (at, link) in self.model.links.iter().enumerate() {
                for end in
                    [&link.from, &link.to].into_iter().filter_map(|id| self.numbers.find(&id))
                {
                    by_end[end].push(at);
                }
            }
            by_end
        });
        let links = &self.model.links;
        by_end[self.number(&place.id)].iter().map(move |at| &links[*at])
    }

    pub fn trick_with(&self, way: &Way) -> Option<&'a Trick> {
        self.tricks_by_way.get(&way.id)?.first().copied()
    }

    /// False for a varying way that no state which its trick can come to will open.
    fn is_ever_there(&self, way: &Way) -> bool {
        let trick = self.trick_with(way).filter(|trick| !trick.states.is_empty());
        trick.is_none_or(|trick| trick.possible_states().any(|state| state.opens.contains(&way.id)))
    }

    /// Every move that the party could ever make.
    /// From a place with a forced way, it can take no other.
    fn steps(&self) -> Vec<[Neighbours; 2]> {
        let seized: BTreeSet<&PlaceId> = self
            .model
            .ways
            .iter()
            .filter(|way| way.forced && way.to.is_some())
            .map(|way| &way.from)
            .collect();
        let mut steps = vec![[Vec::new(), Vec::new()]; self.model.places.len()];
        for (number, way) in self
            .model
            .ways
            .iter()
            .enumerate()
            .filter(|(_, way)| !way.varies || self.is_ever_there(way))
        {
            let Some(to) = &way.to else { continue };
            let ends = [self.number(&way.from), self.number(to)];
            let possible =
                [way.forced || !seized.contains(&way.from), !way.one_way && !seized.contains(to)];
            for side in (0..2).filter(|side| possible[*side]) {
                steps[ends[side]][0].push((number, ends[1 - side]));
                steps[ends[1 - side]][1].push((number, ends[side]));
            }
        }
        steps
    }

    /// The moves that can be made from a place: each a way and a place, by their positions.
    pub fn steps_out(&self, place: usize) -> &[(usize, usize)] {
        &self.steps.get_or_init(|| self.steps())[place][0]
    }

    pub fn ways_of(&self, place: &Place) -> &[&'a Way] {
        &self.ways[self.number(&place.id)]
    }

    /// Each way that starts on a level, once.
    pub fn ways_from(&self, level: &Level) -> impl Iterator<Item = &'a Way> {
        self.places_on(level).iter().flat_map(|place| {
            self.ways_of(place).iter().copied().filter(|way| way.from == place.id)
        })
    }

    /// How many ways each place is from one, whichever way they run;
    /// None where only the world outside joins them.
    pub fn steps_from(&self, from: &PlaceId) -> Vec<Option<u32>> {
        let mut steps = vec![None; self.ways.len()];
        let mut todo = VecDeque::from([(self.place(from), 0)]);
        while let Some((here, count)) = todo.pop_front() {
            if !here.is_surface() && steps[self.number(&here.id)].is_none() {
                steps[self.number(&here.id)] = Some(count);
                todo.extend(
                    self.ways_of(here)
                        .iter()
                        .filter_map(|way| Some((self.place(way.beyond(&here.id)?), count + 1))),
                );
            }
        }
        steps
    }

    /// The fewest `usable` ways from one place to another, by no way through the world outside.
    pub fn route(
        &self,
        from: &PlaceId,
        to: &PlaceId,
        usable: impl Fn(&Way) -> bool,
    ) -> Option<Vec<&'a Way>> {
        let mut by: Vec<Option<&Way>> = vec![None; self.ways.len()];
        let mut todo = VecDeque::from([self.place(from)]);
        while let Some(here) = todo.pop_front() {
            if here.id == to {
                let before = |(way, at): &(&'a Way, &PlaceId)| {
                    let at = way.beyond(at)?;
                    Some((by[self.number(at)]?, at))
                };
                let last = by[self.number(to)].map(|way| (way, &here.id));
                let mut route: Vec<&Way> =
                    std::iter::successors(last, before).map(|(way, _)| way).collect();
                route.reverse();
                return Some(route);
            }
            let onward =
                self.ways_of(here).iter().filter(|way| way.leaves(&here.id) && usable(way));
            for way in onward.filter(|_| !here.is_surface() || here.id == from) {
                let next =
                    way.beyond(&here.id).filter(|next| *next != from).map(|next| self.number(next));
                if let Some(next) = next.filter(|next| by[*next].is_none()) {
                    by[next] = Some(way);
                    todo.push_back(&self.model.places[next]);
                }
            }
        }
        None
    }

    /// For each place, whether the party can get there from the surface by the `usable` ways;
    /// or, `homeward`, back.
    pub fn reach(&self, homeward: bool, usable: impl Fn(&Way) -> bool) -> Vec<bool> {
        let mut reached: Vec<bool> =
            self.model.places.iter().map(|place| place.kind == PlaceKind::Surface).collect();
        let mut todo: Vec<usize> = (0..reached.len()).filter(|number| reached[*number]).collect();
        let steps = self.steps.get_or_init(|| self.steps());
        while let Some(here) = todo.pop() {
            for (_, next) in steps[here][usize::from(homeward)]
                .iter()
                .filter(|(way, _)| usable(&self.model.ways[*way]))
            {
                if !std::mem::replace(&mut reached[*next], true) {
                    todo.push(*next);
                }
            }
        }
        reached
    }
}
