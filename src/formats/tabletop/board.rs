//! What stops sight and movement on a level, or on a part of one.

use std::collections::BTreeSet;

use crate::dungeon::{FeatureKind, Index, Level, Way, WayKind};
use crate::geometry::{Bounds, Edge, Outline, Point, band, merge, overlap, tidied, without};

pub struct Board<'a> {
    /// What its picture shows: a square more than its floor, on every side.
    pub area: Bounds,
    pub walls: Vec<Vec<Point>>,
    pub doors: Vec<(Edge, &'a Way)>,
    /// They stop movement, and not sight.
    pub rails: Vec<Edge>,
    /// Closed lines.
    pub pillars: Vec<Vec<Point>>,
    pub lights: Vec<Light>,
}

pub struct Light {
    pub at: Point,
    pub feet: i32,
    /// As RRGGBB.
    pub colour: &'static str,
}

impl<'a> Board<'a> {
    /// Floor outside `part` is walled off.
    /// A way for which `is_wall` holds gets no gap, and no wall is under `shortest`.
    pub fn of(
        index: &Index<'a>,
        level: &Level,
        part: Bounds,
        shortest: i32,
        is_wall: impl Fn(&Way) -> bool,
    ) -> Self {
        let places: Vec<_> = index
            .places_on(level)
            .iter()
            .filter(|place| place.outline.bounds().overlaps(part))
            .collect();
        let inner = part.grown(-5);
        let frame = part.outline();
        let is_cut = part != level.bounds();
        let is_inside = |point: &Point| !is_cut || inner.contains(*point);
        let is_a_door = |way: &Way| way.kind != WayKind::Opening || way.secret || way.varies;
        // A way that is not yet built ends in rock.
        let has_a_gap = |way: &&&Way| {
            let leads_on = way.to.is_some() || way.kind == WayKind::Door;
            way.is_in_a_wall()
                && leads_on
                && !is_wall(way)
                && (!is_a_door(way) || way.at.iter().all(is_inside))
        };
        let mut walls = Vec::new();
        let mut floors = Vec::new();
        let mut ways = Vec::new();
        let mut hung = BTreeSet::new();
        for place in &places {
            let open = || index.ways_of(place).iter().filter(has_a_gap);
            let gaps = open().flat_map(|way| way.at.windows(2).map(|pair| (pair[0], pair[1])));
            let brinks = index.brinks_of(place).into_iter().flat_map(|(_, brink)| brink);
            let gaps: Vec<Edge> = gaps
                .chain(brinks)
                .filter(|(a, b)| is_inside(a) || is_inside(b) || is_inside(&a.towards(*b, 0.5)))
                .collect();
            let is_whole = place.outline.points().all(|point| part.contains(point));
            for floor in
                if is_whole { vec![place.outline.clone()] } else { overlap(&place.outline, &frame) }
            {
                walls.extend(floor.edges().flat_map(|edge| without(edge, &gaps)));
                floors.push(floor);
            }
            // A sill closes the crack that rounding leaves between two curved floors.
            floors.extend(gaps.iter().filter(|(a, b)| a != b).map(|(a, b)| band(&[*a, *b], 0.08)));
            walls.extend(
                place.inner_walls().filter(|(a, b)| part.contains(*a) && part.contains(*b)),
            );
            ways.extend(open().filter(|way| is_a_door(way) && hung.insert(&way.at)).copied());
        }
        let mut doors: Vec<Edge> =
            ways.iter().map(|way| (way.at[0], way.at[way.at.len() - 1])).collect();
        for (way, (a, b)) in ways.iter().zip(&doors).filter(|(way, _)| way.to.is_none()) {
            // A false door opens on a shallow recess.
            let back = way.outward(index.place(&way.from)).sized(f64::from(shortest + 10));
            floors.push(vec![*a, *a + back, *b + back, *b].into());
        }
        // The edge of all the floor together cannot leak, whatever the gaps have cut.
        walls.extend(merge(&floors).iter().flat_map(Outline::edges));
        let walls = tidied(&walls, &mut doors, shortest.into());

        let features = || {
            places
                .iter()
                .flat_map(|place| &place.features)
                .filter(|feature| inner.contains(feature.at))
        };
        let pillars = features()
            .filter(|feature| [FeatureKind::Pillar, FeatureKind::Pier].contains(&feature.kind))
            .map(|pillar| {
                let corners = Bounds::about(pillar.at, Point::new(32, 32)).corners();
                corners.into_iter().chain([corners[0]]).collect()
            });
        let lights = features().filter_map(|feature| match feature.kind {
            FeatureKind::Brazier | FeatureKind::Hearth => {
                Some(Light { at: feature.at, feet: 30, colour: "ffb066" })
            }
            FeatureKind::Embers => Some(Light { at: feature.at, feet: 20, colour: "ff8844" }),
            FeatureKind::Crystal | FeatureKind::Toadstool => {
                Some(Light { at: feature.at, feet: 10, colour: "88ddcc" })
            }
            _ => None,
        });
        let doors = doors.into_iter().zip(ways).filter(|((a, b), _)| a != b).collect();
        Self {
            area: part.grown(100),
            walls,
            doors,
            rails: places.iter().flat_map(|place| index.rails_of(place)).collect(),
            pillars: pillars.collect(),
            lights: lights.collect(),
        }
    }

    pub fn pieces(&self) -> usize {
        self.walls.iter().chain(&self.pillars).map(|line| line.len() - 1).sum::<usize>()
            + self.doors.len()
    }
}
