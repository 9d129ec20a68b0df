//! The diagram of a level of an Underworld, with each room where it is on the map.

use std::collections::BTreeMap;

use super::{Connector, Diagram, Flow, Form, Node};
use crate::dungeon::{Level, Place, PlaceId, Way, WayKind};
use crate::geometry::{Bounds, Point};
use crate::view::Key;
use crate::words::capitalised;

/// How much larger than the map it is, so that a name fits in a closet.
const SCALE: f64 = 2.2;
const LARGEST: Point = Point::new(560, 280);

impl<'a> Key<'a> {
    pub fn diagram(&self, level: &'a Level) -> Diagram {
        let index = &self.index;
        let onward = |place: &Place, way: &Way| {
            way.beyond(&place.id)
                .map(|id| index.place(id))
                .filter(|there| there.level == place.level)
        };
        // A passage that only joins two things is a bend in a line.
        let is_a_bend = |place: &Place| {
            let ways = index.ways_of(place);
            place.key.is_none()
                && ways.len() == 2
                && ways.iter().all(|way| onward(place, way).is_some() && !way.one_way)
        };
        let places: Vec<&Place> =
            index.places_on(level).iter().copied().filter(|place| !is_a_bend(place)).collect();
        let numbers: BTreeMap<&PlaceId, usize> =
            places.iter().map(|place| &place.id).zip(0..).collect();
        let middle = |place: &Place| place.outline.centre().scaled(SCALE);
        let middles: Vec<Point> = places.iter().map(|place| middle(place)).collect();
        let nodes: Vec<Node> =
            places.iter().enumerate().map(|(at, place)| self.node(place, &middles, at)).collect();
        let mut links = Vec::new();
        for (from, start) in places.iter().enumerate() {
            for first in index.ways_of(start) {
                let mut ways = vec![*first];
                let mut course = vec![middles[from]];
                let mut here = onward(start, first);
                while let Some(bend) = here.filter(|place| is_a_bend(place)) {
                    let last = ways[ways.len() - 1];
                    let next = index
                        .ways_of(bend)
                        .iter()
                        .find(|way| way.id != last.id)
                        .map_or(last, |way| way);
                    course.push(middle(bend));
                    ways.push(next);
                    here = onward(bend, next);
                }
                // Each line is met from both its ends, and is kept from one.
                let is_kept = if ways.len() == 1 {
                    first.from == start.id
                } else {
                    first.id < ways[ways.len() - 1].id
                };
                let Some(to) = here.map(|end| numbers[&end.id]).filter(|to| is_kept && *to != from)
                else {
                    continue;
                };
                course.push(middles[to]);
                let last = course.len() - 1;
                (course[0], course[last]) =
                    (edge(nodes[from].area, course[1]), edge(nodes[to].area, course[last - 1]));
                let notable = ways.iter().find(|way| {
                    ![WayKind::Opening, WayKind::Door].contains(&way.kind) || way.varies
                });
                links.push(Connector {
                    from,
                    to,
                    noun: notable.map(|way| self.noun(way).to_string()).unwrap_or_default(),
                    one_way: first.one_way,
                    secret: ways.iter().any(|way| way.secret),
                    locked: ways.iter().any(|way| way.locked),
                    course,
                    ..Connector::default()
                });
            }
        }
        Diagram {
            title: index.model.name.clone(),
            subtitle: level.title(),
            flow: Flow::Free,
            nodes,
            links,
            bands: Vec::new(),
        }
    }

    fn node(&self, place: &'a Place, middles: &[Point], at: usize) -> Node {
        let bands = place.at_large().map(|band| band.counted(&self.rules.tables));
        let leaves_the_level = |way: &&&Way| {
            way.leaves(&place.id)
                && way
                    .beyond(&place.id)
                    .map_or(way.to_depth.is_some(), |id| self.index.place(id).level != place.level)
        };
        let stairs = self.index.ways_of(place).iter().filter(leaves_the_level);
        let stairs = stairs
            .map(|way| capitalised(&format!("{} {}", self.noun(way), self.whither(place, way))));
        let lines: Vec<String> = bands.chain(stairs).collect();
        let form =
            if place.key.is_none() && lines.is_empty() { Form::Junction } else { Form::Place };
        // As large as its nearest neighbour allows.
        let apart = |other: &Point| {
            let step = *other - middles[at];
            (f64::from(step.x.abs()) / f64::from(LARGEST.x))
                .max(f64::from(step.y.abs()) / f64::from(LARGEST.y))
        };
        let others = middles.iter().enumerate().filter(|(other, _)| *other != at);
        let share = others.map(|(_, other)| apart(other) * 0.85).fold(1.0, f64::min).max(0.1);
        let size = if form == Form::Junction { Point::new(30, 30) } else { LARGEST.scaled(share) };
        Node {
            form,
            key: place.key.clone().unwrap_or_default(),
            name: place.name.clone().unwrap_or_default(),
            lines,
            has_party: place.id == self.index.model.party.place,
            area: Bounds::about(middles[at], size),
            ..Node::default()
        }
    }
}

/// Where a line from the middle of a box to a point leaves the box.
fn edge(area: Bounds, towards: Point) -> Point {
    let step = towards - area.centre();
    let half = area.size().scaled(0.5);
    let share = |half: i32, step: i32| f64::from(half) / f64::from(step.abs().max(1));
    area.centre() + step.scaled(share(half.x, step.x).min(share(half.y, step.y)).min(1.0))
}
