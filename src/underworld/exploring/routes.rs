//! Where the party could go from where it stands, and by which ways.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap};

use super::atlas::{Atlas, Exit};
use crate::dungeon::{Model, Place, TrickKind, Way};
use crate::error::{Error, Result};
use crate::geometry::middle_of;

impl Atlas {
    /// The position of the party's place.
    fn party(&self, model: &Model) -> usize {
        self.place(&model.party.place)
    }

    /// The ways to a place, by the shortest walk that `usable` allows.
    pub(super) fn route(
        &self,
        model: &Model,
        from: usize,
        to: usize,
        usable: impl Fn(&Way, &Place) -> bool,
    ) -> Option<Vec<usize>> {
        let mut best = BTreeMap::new();
        let start = model
            .party
            .point
            .filter(|_| from == self.party(model))
            .unwrap_or_else(|| model.places[from].outline.centre());
        let mut todo = BinaryHeap::from([Reverse((0_i64, from, start, None))]);
        while let Some(Reverse((far, at, point, by))) = todo.pop() {
            if best.contains_key(&at) {
                continue;
            }
            best.insert(at, by);
            if at == to {
                let mut ways: Vec<usize> =
                    std::iter::successors(by, |(_, from): &(usize, usize)| best[from]).map(|(way, _)| way).collect();
                ways.reverse();
                return Some(ways);
            }
            let here = &model.places[at];
            for way in self.ways_of[at].iter().filter(|_| at == from || !here.is_surface()) {
                let own = &model.ways[*way];
                let Some(next) = self.beyond(own, &here.id).filter(|_| own.leaves(&here.id) && usable(own, here))
                else {
                    continue;
                };
                let ends = [&here.id, &model.places[next].id]
                    .map(|id| if own.at.is_empty() { own.point_in(id).unwrap_or(point) } else { middle_of(&own.at) });
                // A way that may not be there, or must be forced, is worth a walk to avoid.
                let bother = if own.varies || self.is_stuck(model, *way, &here.id) { 1500 } else { 0 };
                todo.push(Reverse((
                    far + point.distance(ends[0]) as i64 + bother + 1,
                    next,
                    ends[1],
                    Some((*way, at)),
                )));
            }
        }
        None
    }

    /// By ways that they have walked; or else by those that they can see from places that they have been in.
    pub(super) fn known_route(&self, model: &Model, to: usize) -> Option<Vec<usize>> {
        let from = self.party(model);
        let is_walked = |way: &Way, _: &Place| way.used > 0 && !way.is_hidden();
        let is_open = |way: &Way, here: &Place| {
            !way.is_hidden() && (way.used > 0 || !way.at.is_empty() && (here.entered.is_some() || !here.is_room()))
        };
        let has_walked = model.places[to].used > 0 || model.places[to].is_surface();
        let walked = has_walked.then(|| self.route(model, from, to, is_walked)).flatten();
        walked.or_else(|| self.route(model, from, to, is_open))
    }

    /// Whether they know a route to a place, and can take its first step.
    pub fn can_set_out_for(&self, model: &Model, id: &str) -> bool {
        let first = self.known_route(model, self.place(id)).and_then(|route| route.first().copied());
        let exits = self.exits(model, self.party(model));
        first.is_some_and(|first| {
            let exit = exits.iter().find(|exit| exit.ways.contains(&first));
            exit.is_none_or(|exit| self.check_exit(model, exit, false).is_ok())
        })
    }

    /// The exit that they came in by.
    pub(super) fn way_back(&self, model: &Model) -> Result<Exit> {
        let by = model.expedition.came_by.as_ref().ok_or_else(|| Error::cannot("they did not walk here"))?;
        let is_it = |exit: &Exit| exit.ways.iter().any(|way| model.ways[*way].id == *by);
        let exit = self.exits(model, self.party(model)).into_iter().rfind(is_it);
        exit.ok_or_else(|| Error::cannot("the way that they came by cannot be taken back"))
    }

    /// Why the party cannot take an exit, if it cannot.
    pub(super) fn check_exit(&self, model: &Model, exit: &Exit, is_forcing: bool) -> Result<usize> {
        let here = &model.places[self.party(model)];
        let party = &model.expedition;
        let (way, letter) = (self.way_of(model, exit), &exit.letter);
        let (own, kind) = (&model.ways[way], self.kind(model, way));
        let is_pit_door = self.is_pit_door(model, way, &here.id);
        let (cause, hint) = match () {
            () if party.held_until > model.party.turn => {
                (format!("the door is held until turn {}", party.held_until), "wait".into())
            }
            () if own.is_hidden() => (format!("the party has not found exit {letter}"), "search".into()),
            () if party.in_pit && !is_pit_door => ("the party is in the pit".into(), "climb, or haul".into()),
            () if is_pit_door && !party.in_pit => (format!("exit {letter} is down in the pit"), "climb".into()),
            () if kind == Some(TrickKind::TouchTeleporter) => {
                (format!("exit {letter} is taken by touching"), "touch".into())
            }
            () if !self.is_there(model, way) && !self.is_plain_to_see(model, way) => (
                format!("exit {letter} is not there now"),
                if kind == Some(TrickKind::FleetingDoor) { "another exit, or rest" } else { "another exit" }.into(),
            ),
            () if !own.leaves(&here.id) && !own.spiked => {
                (format!("exit {letter} cannot be opened from this side"), "another exit".into())
            }
            () if !is_forcing && self.is_stuck(model, way, &here.id) => {
                (format!("exit {letter} must be forced"), format!("force {letter}"))
            }
            () => return Ok(way),
        };
        Err(Error::refusal(cause, format!("they can try: {hint}")))
    }
}
