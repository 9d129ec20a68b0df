//! Runs a level's governing idea across its districts. It opens some ways, and chokes others.

use super::channel::{Channel, heading};
use super::damage::heap;
use super::draft::Draft;
use super::grid::{Cell, WINDS, covered};
use super::idea::Idea;
use super::plan::Access;
use super::seam;
use crate::dice::Stream;
use crate::dungeon::{Feature, FeatureKind, PlaceKind};
use crate::geometry::{Outline, Point, band, circle, cut, length_of, overlap};

/// Of a course's points.
const PAST_THE_SOURCE: usize = 5;
const TRIES: usize = 4;
/// In squares of its length, for each way that it chokes.
const TO_A_CHOKE: usize = 22;
/// In squares of bare rock, for each room of its own.
const TO_A_ROOM: usize = 4;

/// Says whether there was room for it.
pub fn run_across(stream: &mut Stream, draft: &mut Draft, idea: Idea, adds_rooms: bool) -> bool {
    (0..TRIES).any(|_| {
        let Some(trunk) = seam::find(stream, draft, idea.form.was_built()) else { return false };
        let channel = Channel::along(stream, draft, trunk, idea);
        let Some(mut near) = draft.along(&channel.lines, &channel.bore) else { return false };
        if adds_rooms {
            near.extend(draft.dig_rooms_astride(stream, &channel.lines[0], idea, &near));
        }
        let spaces = draft.breach(&channel.lines, &channel.bore, near);
        spaces.iter().for_each(|space| draft.sweep(*space, &channel.bed));
        match idea.pitch() {
            Some(pitch) => {
                for line in &channel.lines {
                    draft.lay_in_pieces(&spaces, line, idea.kind, pitch);
                }
            }
            None => draft.spread(&spaces, &channel, idea),
        }
        // The spoil of a working lies at its face.
        if let Some(hollow) = channel.source.as_ref().filter(|_| idea.form.was_built()) {
            for spoil in cut(hollow, [&band(&channel.lines[0], 1.5)]) {
                spaces.iter().for_each(|space| draft.strew(*space, FeatureKind::Rockfall, &spoil));
            }
        }
        let trunk = &channel.lines[0];
        draft.choke_doors_near(stream, trunk, trunk.len().div_ceil(TO_A_CHOKE));
        true
    })
}

impl Draft {
    /// A course that runs far through bare rock has rooms of its own there: hollows that it has
    /// worn, or chambers that its builders cut.
    fn dig_rooms_astride(
        &mut self,
        stream: &mut Stream,
        line: &[Point],
        idea: Idea,
        near: &[usize],
    ) -> Vec<usize> {
        let mut rooms = Vec::new();
        let mut in_rock = 0;
        for (number, at) in line.iter().enumerate().skip(PAST_THE_SOURCE) {
            in_rock = if self.grid.is_dug(Cell::at(*at)) { 0 } else { in_rock + 1 };
            let onward = heading(line, number);
            let aside = onward.right().scaled(stream.pick(&[-1.0, 1.0]));
            let shapes = [(2.6, 1.0), (2.6, -1.0), (2.0, 0.6), (2.0, -0.6)];
            let mut shapes = shapes.into_iter().filter(|_| in_rock >= TO_A_ROOM);
            let fits = |(radius, side): &(f64, f64)| {
                let reach = circle(*at + aside.scaled(*side), radius + 0.75);
                covered(&reach).iter().all(|(at, _)| self.grid.is_rock(*at))
            };
            let nearest = |space: &&usize| self.spaces[**space].centre.distance(*at) as i64;
            let Some(((radius, side), host)) =
                shapes.find(fits).zip(near.iter().min_by_key(nearest))
            else {
                continue;
            };
            let centre = *at + aside.scaled(side);
            let room = if idea.form.was_built() {
                self.rotunda("rotunda chamber", centre, stream.pick(&[0, 6, 8]), radius * 0.9)
            } else {
                self.add(PlaceKind::Cavern, "grotto", heap(stream, centre, radius))
            };
            self.admit(room, Access::Anywhere);
            self.dig_beside(*host);
            rooms.push(room);
            in_rock = 0;
        }
        rooms
    }
    /// Takes away what stood on some ground of a space.
    pub(super) fn sweep(&mut self, space: usize, ground: &Outline) {
        self.spaces[space].features.retain_mut(|feature| match feature.kind {
            kind if kind == FeatureKind::Water || kind.is_of_a_course() => true,
            _ if feature.outline.is_empty() => {
                let reach = f64::from(feature.size.x.max(feature.size.y)) / 2.0;
                !ground.contains(feature.at) && ground.distance(feature.at) > reach
            }
            kind => {
                let rest = cut(&feature.outline, [ground]).into_iter().next();
                rest.map(|rest| *feature = Feature::spread(kind, rest)).is_some()
            }
        });
    }

    fn owner_among(&self, spaces: &[usize], at: Point) -> Option<usize> {
        spaces.iter().copied().find(|space| self.spaces[*space].outline.contains(at))
    }

    fn lay_in_pieces(&mut self, spaces: &[usize], line: &[Point], kind: FeatureKind, pitch: f64) {
        let mut owed = 20.0;
        for ends in line.windows(2) {
            let length = length_of(ends);
            while owed < length {
                let at = ends[0].towards(ends[1], owed / length);
                if let Some(space) = self.owner_among(spaces, at) {
                    self.put(space, Feature::new(kind, at).facing(ends[1] - ends[0]));
                }
                owed += pitch * 100.0;
            }
            owed -= length;
        }
    }

    fn spread(&mut self, spaces: &[usize], Channel { lines, bed, .. }: &Channel, idea: Idea) {
        let line = &lines[0];
        let is_bridged = [FeatureKind::Rift, FeatureKind::Current].contains(&idea.kind);
        let crossings = match is_bridged || idea.form.divides() {
            true => self.crossings(spaces, line, idea),
            false => Vec::new(),
        };
        let gap = |(_, at, way): &(usize, Point, Point)| band(&[*at - *way, *at + *way], 0.8);
        let gaps: Vec<Outline> = crossings.iter().filter(|_| !is_bridged).map(gap).collect();
        for stretch in cut(bed, &gaps) {
            for &space in spaces {
                let parts = overlap(&self.spaces[space].outline, &stretch).into_iter();
                let parts = parts.filter(|part| part.area() > 0.02);
                self.spaces[space].features.extend(parts.map(|it| Feature::spread(idea.kind, it)));
            }
        }
        for (space, at, way) in crossings.into_iter().filter(|_| is_bridged) {
            let bridge = Feature::new(FeatureKind::Bridge, at).sized(0.6, idea.width + 0.85);
            self.put(space, bridge.facing(way));
        }
        let last = line.iter().rev().skip(1).find_map(|at| {
            let space = self.owner_among(spaces, *at)?;
            self.spaces[space].outline.holds(*at, 42.0).then_some((space, *at))
        });
        if let Some((space, at)) = last.filter(|_| idea.kind == FeatureKind::Current) {
            self.stand(space, FeatureKind::Sink, at);
        }
    }

    /// One in each room and corridor that it cuts in two: the space, the point and the way over.
    fn crossings(
        &self,
        spaces: &[usize],
        line: &[Point],
        idea: Idea,
    ) -> Vec<(usize, Point, Point)> {
        let mut crossings: Vec<(usize, Point, Point)> = Vec::new();
        let reach = idea.width / 2.0 + 0.45;
        for number in PAST_THE_SOURCE..line.len() {
            let at = line[number];
            let Some(space) = self.owner_among(spaces, at) else { continue };
            let own = &self.spaces[space];
            let over = heading(line, number).right();
            let crossing = if own.is_room() {
                let stands = |side: f64| own.outline.holds(at + over.scaled(side * reach), 32.0);
                let is_inside = stands(-1.0) && stands(1.0) && own.outline.holds(at, 75.0);
                is_inside.then_some((at, over))
            } else {
                let square = Cell::at(at);
                let runs = |wind: &Cell| {
                    let beyond =
                        [*wind, -*wind].map(|it| self.owner_among(spaces, (square + it).centre()));
                    let is_corridor = |it: &Option<usize>| {
                        it.is_some_and(|it| {
                            self.spaces[it].is_passage() && !self.spaces[it].is_wanted
                        })
                    };
                    wind.point().dot(over) > 6000 && beyond.iter().all(is_corridor)
                };
                let wind = WINDS.iter().find(|wind| !own.is_wanted && runs(wind));
                wind.map(|wind| (square.centre(), wind.point()))
            };
            let is_fresh = |(at, _): &(Point, Point)| {
                crossings
                    .iter()
                    .all(|(other, there, _)| *other != space && there.distance(*at) > 150.0)
            };
            crossings.extend(crossing.filter(is_fresh).map(|(at, way)| (space, at, way)));
        }
        crossings
    }
}
