//! Where each record is in a model, kept from one action to the next so that a move costs the same
//! in any size of dungeon.

use std::collections::BTreeMap;

use crate::dungeon::{Model, PlaceId, Positions, Way, WayId, WayKind};
use crate::geometry::middle_of;

/// All by position in the model's lists.
#[derive(Default)]
pub struct Atlas {
    places: Positions<PlaceId>,
    pub ways_of: Vec<Vec<usize>>,
    pub tricks_of: Vec<Vec<usize>>,
    pub trick_with: Vec<Option<usize>>,
    sketches: BTreeMap<PlaceId, Vec<usize>>,
    sketched: usize,
}

/// A doorway or a stair, as the party sees it. A trick may give one several ways.
pub struct SeenExit {
    pub letter: String,
    pub ways: Vec<usize>,
}

impl Atlas {
    pub fn new(model: &Model) -> Self {
        let places = Positions::of(model.places.iter().map(|place| place.id.clone()));
        let ways: Positions<&WayId> = Positions::of(model.ways.iter().map(|way| &way.id));
        let lists = vec![Vec::new(); model.places.len()];
        let mut atlas = Self {
            ways_of: lists.clone(),
            tricks_of: lists,
            trick_with: vec![None; model.ways.len()],
            places,
            ..Self::default()
        };
        for (at, way) in model.ways.iter().enumerate() {
            for end in way.to.iter().filter(|to| **to != way.from).chain([&way.from]) {
                atlas.ways_of[atlas.places.get(end)].push(at);
            }
        }
        for (at, trick) in model.tricks.iter().enumerate() {
            trick.places.iter().for_each(|id| atlas.tricks_of[atlas.places.get(id)].push(at));
            trick.ways.iter().for_each(|id| atlas.trick_with[ways.get(&id)] = Some(at));
        }
        atlas.catch_up(model);
        atlas
    }

    /// Takes in the sketches that have been added.
    pub fn catch_up(&mut self, model: &Model) {
        for (at, sketch) in model.sketches.iter().enumerate().skip(self.sketched) {
            sketch
                .source
                .iter()
                .for_each(|id| self.sketches.entry(id.clone()).or_default().push(at));
        }
        self.sketched = model.sketches.len();
    }

    pub fn place(&self, id: &PlaceId) -> usize {
        self.places.get(id)
    }

    pub fn find(&self, id: &PlaceId) -> Option<usize> {
        self.places.find(id)
    }

    pub fn beyond(&self, way: &Way, here: &PlaceId) -> Option<usize> {
        way.beyond(here).map(|id| self.places.get(id))
    }

    /// The party's sketches of a place, oldest first.
    pub fn sketches_of<'a>(
        &'a self,
        model: &'a Model,
        id: &'a PlaceId,
    ) -> impl DoubleEndedIterator<Item = usize> + 'a {
        let all = self
            .sketches
            .get(id)
            .into_iter()
            .flatten()
            .copied()
            .chain(self.sketched..model.sketches.len());
        all.filter(move |at| model.sketches[*at].source.as_ref() == Some(id))
    }

    /// False for a varying way that its trick has shut.
    pub fn is_there(&self, model: &Model, way: usize) -> bool {
        !model.ways[way].varies
            || self.trick_with[way].is_none_or(|trick| model.tricks[trick].opens(&model.ways[way]))
    }

    /// Clockwise from north, with stairs and the like after the doors, and secret doors last.
    pub fn exits(&self, model: &Model, at: usize) -> Vec<SeenExit> {
        let place = &model.places[at];
        let is_out_of_sight = |way: &Way| {
            !way.is_in_a_wall() && !way.leaves(&place.id)
                || way.kind == WayKind::Transporter && way.forced
        };
        let mut ways: Vec<usize> = self.ways_of[at]
            .iter()
            .copied()
            .filter(|way| !is_out_of_sight(&model.ways[*way]))
            .collect();
        let centre = place.outline.centre();
        ways.sort_by_key(|way| {
            let way = &model.ways[*way];
            (
                way.secret,
                !way.is_in_a_wall(),
                (way.is_in_a_wall() && way.from == place.id || !way.varies && way.is_in_a_wall())
                    .then(|| ((middle_of(&way.at) - centre).heading() + 20) % 360),
            )
        });
        let mut exits: Vec<SeenExit> = Vec::new();
        for way in ways {
            let own = &model.ways[way];
            let trick = self.trick_with[way];
            let is_same = |exit: &&mut SeenExit| {
                let first = &model.ways[exit.ways[0]];
                own.varies
                    && first.varies
                    && self.trick_with[exit.ways[0]] == trick
                    && (first.at == own.at || own.from != place.id && first.from == own.from)
            };
            match exits.iter_mut().find(is_same) {
                Some(exit) => exit.ways.push(way),
                None => exits.push(SeenExit {
                    letter: crate::words::letters(exits.len()).to_uppercase(),
                    ways: vec![way],
                }),
            }
        }
        exits
    }

    /// The one of an exit's ways that is open now; or its first, if a roll will say.
    pub fn way_of(&self, model: &Model, exit: &SeenExit) -> usize {
        exit.ways.iter().copied().find(|way| self.is_there(model, *way)).unwrap_or(exit.ways[0])
    }
}
