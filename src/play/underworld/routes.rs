//! Where the party could go from where it stands, and by which ways.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap};

use super::atlas::{Atlas, SeenExit};
use crate::dungeon::{Frame, Model, Place, PlaceId, TrickKind, Way};
use crate::error::{Error, Obstacle, Result};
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
        self.search(model, from, to, (), |way, here, ()| {
            usable(&model.ways[way], &model.places[here]).then_some(())
        })
    }

    /// The same for a walker with a state of mind.
    /// `step` gives the state beyond a way, if it can be taken from a place.
    fn search<State: Copy + Ord>(
        &self,
        model: &Model,
        from: usize,
        to: usize,
        state: State,
        step: impl Fn(usize, usize, State) -> Option<State>,
    ) -> Option<Vec<usize>> {
        let mut best = BTreeMap::new();
        let start = model
            .party
            .point
            .filter(|_| from == self.party(model))
            .unwrap_or_else(|| model.places[from].outline.centre());
        let mut todo = BinaryHeap::from([Reverse((0_i64, (from, state), start, None))]);
        while let Some(Reverse((far, (at, state), point, by))) = todo.pop() {
            if best.contains_key(&(at, state)) {
                continue;
            }
            best.insert((at, state), by);
            if at == to {
                let mut ways: Vec<usize> =
                    std::iter::successors(by, |(_, from): &(usize, (usize, State))| best[from])
                        .map(|(way, _)| way)
                        .collect();
                ways.reverse();
                return Some(ways);
            }
            let here = &model.places[at];
            for way in self.ways_of[at].iter().filter(|_| at == from || !here.is_surface()) {
                let own = &model.ways[*way];
                let Some(next) = self.beyond(own, &here.id).filter(|_| own.leaves(&here.id)) else {
                    continue;
                };
                let Some(next_state) = step(*way, at, state) else { continue };
                let ends = [&here.id, &model.places[next].id].map(|id| {
                    if own.at.is_empty() {
                        own.point_in(id).unwrap_or(point)
                    } else {
                        middle_of(&own.at)
                    }
                });
                // A way that may not be there, or must be forced, is worth a walk to avoid.
                let bother =
                    if own.varies || self.is_stuck(model, *way, &here.id) { 1500 } else { 0 };
                todo.push(Reverse((
                    far + point.distance(ends[0]) as i64 + bother + 1,
                    (next, next_state),
                    ends[1],
                    Some((*way, (at, state))),
                )));
            }
        }
        None
    }

    /// By ways that they have walked;
    /// or else by those that they can see from places that they have been in.
    pub(super) fn known_route(&self, model: &Model, to: usize) -> Option<Vec<usize>> {
        let from = self.party(model);
        let is_walked = |way: &Way, _: &Place| way.used > 0 && !way.is_hidden();
        let is_open = |way: &Way, here: &Place| {
            !way.is_hidden()
                && (way.used > 0
                    || way.is_in_a_wall() && (here.played.entered.is_some() || !here.is_room()))
        };
        let has_walked = model.places[to].played.used > 0 || model.places[to].is_surface();
        let by = |usable: &dyn Fn(&Way, &Place) -> bool| match model.is_fooled() {
            true => self.search(model, from, to, model.expedition.frame, |way, here, frame| {
                let is_usable = usable(&model.ways[way], &model.places[here]);
                is_usable.then(|| self.step_on_their_map(model, way, here, frame)).flatten()
            }),
            false => self.route(model, from, to, usable),
        };
        has_walked.then(|| by(&is_walked)).flatten().or_else(|| by(&is_open))
    }

    /// The frame beyond a way, for a party that goes by its map.
    /// None if its map would not send it that way.
    fn step_on_their_map(
        &self,
        model: &Model,
        way: usize,
        here: usize,
        frame: Frame,
    ) -> Option<Frame> {
        let own = &model.ways[way];
        let beyond = self.beyond(own, &model.places[here].id)?;
        let drawn_in = |at: usize| {
            self.sketches_of(model, &model.places[at].id).map(|at| model.sketches[at].frame)
        };
        let is_distorted = |at: &usize| {
            self.tricks_of[*at]
                .iter()
                .any(|trick| model.tricks[*trick].kind == TrickKind::Distortion)
        };
        let unsolved =
            self.trick_with[way].map(|trick| &model.tricks[trick]).filter(|trick| !trick.is_known);
        match unsolved.map(|trick| trick.kind) {
            Some(TrickKind::Transporter | TrickKind::TransporterPassage | TrickKind::Nexus) => None,
            // Stairs, a slope or a distortion can be walked back, however they drew it.
            _ if own.at.is_empty() || [here, beyond].iter().any(is_distorted) => {
                drawn_in(beyond).next_back().or(Some(frame))
            }
            _ if drawn_in(beyond).any(|drawn| drawn == frame) => Some(frame),
            // What they drew in another frame is, to them, some other place.
            _ => drawn_in(beyond).next().is_none().then_some(frame),
        }
    }

    /// Whether they know a route to a place, and can take its first step.
    pub fn can_set_out_for(&self, model: &Model, id: &PlaceId) -> bool {
        let first =
            self.known_route(model, self.place(id)).and_then(|route| route.first().copied());
        let exits = self.exits(model, self.party(model));
        first.is_some_and(|first| {
            let exit = exits.iter().find(|exit| exit.ways.contains(&first));
            exit.is_none_or(|exit| self.check_exit(model, exit, false).is_ok())
        })
    }

    /// The exit that they came in by.
    pub(super) fn way_back(&self, model: &Model) -> Result<SeenExit> {
        let by = model
            .expedition
            .came_by
            .as_ref()
            .ok_or_else(|| Error::cannot("they did not walk here"))?;
        let is_it = |exit: &SeenExit| exit.ways.iter().any(|way| model.ways[*way].id == *by);
        let mut exits = self.exits(model, self.party(model));
        let came_by = exits.iter().rposition(is_it);
        // Those whom a transporter has moved came in by the door, as far as they know.
        let was_transported = came_by
            .is_some_and(|at| self.kind(model, exits[at].ways[0]) == Some(TrickKind::Transporter));
        let door = exits.iter().position(|exit| !model.ways[exit.ways[0]].at.is_empty());
        let exit = if was_transported { door } else { came_by }.map(|at| exits.swap_remove(at));
        exit.ok_or_else(|| Error::cannot("the way that they came by cannot be taken back"))
    }

    /// The position of the way that the party would take at an exit; or what keeps them from it.
    pub(super) fn check_exit(
        &self,
        model: &Model,
        exit: &SeenExit,
        is_forcing: bool,
    ) -> std::result::Result<usize, Obstacle> {
        let here = &model.places[self.party(model)];
        let party = &model.expedition;
        let way = self.way_of(model, exit);
        let own = &model.ways[way];
        let kind = self.kind(model, way);
        let is_pit_door = self.is_pit_door(model, way, &here.id);
        let exit = exit.letter.clone();
        Err(match () {
            () if party.held_until > model.party.turn => Obstacle::Held { until: party.held_until },
            () if own.is_hidden() => Obstacle::NotFound { exit },
            () if party.in_pit && !is_pit_door => Obstacle::InThePit,
            () if is_pit_door && !party.in_pit => Obstacle::DownInThePit { exit },
            () if kind == Some(TrickKind::TouchTeleporter) => Obstacle::TakenByTouch { exit },
            () if !self.is_there(model, way) && !self.is_plain_to_see(model, way) => {
                Obstacle::Gone { exit, comes_back: kind == Some(TrickKind::FleetingDoor) }
            }
            () if !own.leaves(&here.id) && !own.spiked => Obstacle::OneWay { exit },
            () if !is_forcing && self.is_stuck(model, way, &here.id) => Obstacle::Stuck { exit },
            () => return Ok(way),
        })
    }
}
