//! Plans the stack: how each level is offset from the one above, and every way between them.

use super::layout::{Draft, Flight, Landing};
use crate::dice::Stream;
use crate::dungeon::{FeatureKind, PlaceKind, WayKind};
use crate::geometry::{Point, pt};

/// How far apart the two ends of a straight stair may be, seen from above.
const STAIR_RUN: f64 = 700.0;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Descent {
    Stairs,
    Spiral,
    Trapdoor,
    Chimney,
    Shaft,
}

impl Descent {
    pub fn kind(self) -> WayKind {
        match self {
            Self::Stairs | Self::Spiral => WayKind::Stairs,
            Self::Trapdoor => WayKind::Trapdoor,
            Self::Chimney => WayKind::Chimney,
            Self::Shaft => WayKind::Shaft,
        }
    }

    /// What is drawn at its top and at its foot.
    fn features(self) -> [FeatureKind; 2] {
        match self {
            Self::Stairs => [FeatureKind::Stairs; 2],
            Self::Spiral => [FeatureKind::Spiral; 2],
            Self::Trapdoor => [FeatureKind::Trapdoor, FeatureKind::Hatch],
            Self::Chimney => [FeatureKind::Chimney, FeatureKind::Flue],
            Self::Shaft => [FeatureKind::Shaft, FeatureKind::Flue],
        }
    }
}

/// A way from one depth down to another. It has no top if it is an entrance, and no foot if it is unbuilt.
#[derive(Clone)]
pub struct Link {
    pub descent: Descent,
    pub depths: [usize; 2],
    pub ends: [Option<Landing>; 2],
}

#[derive(Clone)]
pub struct Storey {
    pub draft: Draft,
    pub origin: Point,
    flights: Vec<Flight>,
}

impl Storey {
    pub fn new(draft: Draft) -> Self {
        Self { flights: draft.flights(), draft, origin: Point::default() }
    }

    /// How far a point is from the level's other stairs, up to `enough`; in squares.
    fn solitude(&self, at: Point, enough: f64) -> i32 {
        let gaps = self.draft.landings.iter().map(|(_, other)| other.distance(at) / 100.0);
        // Two in one line from north to south would hide each other in the cross-section.
        let abreast = self.draft.landings.iter().map(|(_, other)| f64::from((other.x - at.x).abs()) / 100.0);
        (gaps.fold(enough, f64::min) + abreast.fold(4.0, f64::min) * 1.5) as i32
    }
}

/// Level 1 is the first storey. Depth 0 is the surface, and depths past the last are not built yet.
pub struct Stack {
    pub storeys: Vec<Storey>,
    pub links: Vec<Link>,
    /// How many levels the dungeon is to have.
    levels: usize,
}

impl Stack {
    pub fn new(levels: usize) -> Self {
        Self { storeys: Vec::new(), links: Vec::new(), levels }
    }

    /// Slides a level under the last and cuts the ways down to it. If too few fit, nothing changes.
    pub fn add(&mut self, stream: &mut Stream, mut storey: Storey) -> bool {
        let touched = self.storeys.len().saturating_sub(2);
        let before = (self.storeys[touched..].to_vec(), self.links.len());
        if let Some(above) = self.storeys.last() {
            // It wanders, but is drawn back towards the middle, so that levels two apart still overlap.
            let size = storey.draft.grid.size;
            let mut offset =
                |above: i32, side: i32| above / 200 + stream.pick(&[-1, 1]) * stream.between(1, (side / 6).min(12));
            storey.origin = pt(offset(above.origin.x, size.x), offset(above.origin.y, size.y));
        }
        self.storeys.push(storey);
        let depth = self.storeys.len();
        let fitted = (if depth == 1 { self.entrances(stream) } else { self.ways_down(stream, depth - 1) })
            && self.skip(stream, depth)
            && (depth < self.levels || self.ways_down(stream, depth));
        if !fitted {
            self.storeys.truncate(touched);
            self.storeys.extend(before.0);
            self.links.truncate(before.1);
        }
        fitted
    }

    fn sheets(&self) -> f64 {
        self.storeys[0].draft.sheets()
    }

    fn entrances(&mut self, stream: &mut Stream) -> bool {
        let wanted = 2 + (self.sheets().sqrt() - 1.0).max(0.0) as usize;
        for number in 0..wanted {
            let first = if number > 0 && stream.percent(60) { Descent::Chimney } else { Descent::Stairs };
            self.cut_any(stream, &[first, Descent::Stairs, Descent::Spiral], [0, 1]);
        }
        self.links.len() >= 2
    }

    /// Three ways or more, of two kinds or more, from a depth to the next.
    fn ways_down(&mut self, stream: &mut Stream, depth: usize) -> bool {
        use Descent::{Chimney, Spiral, Stairs, Trapdoor};
        let depths = [depth, depth + 1];
        let wanted = (2.4 + self.sheets().sqrt() * 1.2 + stream.real(0.0, 0.7)).max(3.0) as usize;
        let first = self.links.len();
        for number in 0..wanted {
            let choices: &[Descent] = match number % 4 {
                0 => &[Stairs, Spiral, Trapdoor],
                1 if stream.percent(65) => &[Chimney, Trapdoor],
                1 => &[Trapdoor],
                2 => &[Spiral, Stairs, Trapdoor],
                _ if stream.percent(70) => &[Stairs, Trapdoor],
                _ => &[Trapdoor, Stairs],
            };
            self.cut_any(stream, choices, depths);
        }
        let made = &self.links[first..];
        made.len() >= 3 && made.iter().any(|link| link.descent.kind() != made[0].descent.kind())
    }

    /// Now and then a way comes down from two levels above, and always by the fourth level.
    fn skip(&mut self, stream: &mut Stream, depth: usize) -> bool {
        let is_due = depth == 4 && self.links.iter().all(|link| link.depths[1] - link.depths[0] < 2);
        if depth < 3 || !(is_due || stream.percent(if self.sheets() < 0.4 { 10 } else { 40 })) {
            return true;
        }
        let choices = stream.shuffled([Descent::Shaft, Descent::Chimney]);
        self.cut_any(stream, &[choices[0], choices[1], Descent::Stairs], [depth - 2, depth]) || !is_due
    }

    /// Cuts the first of the `choices` that fits; or, failing all, the first that can be squeezed in.
    fn cut_any(&mut self, stream: &mut Stream, choices: &[Descent], depths: [usize; 2]) -> bool {
        let tries =
            [false, true].into_iter().flat_map(|crowded| choices.iter().map(move |descent| (*descent, crowded)));
        for (descent, crowded) in tries {
            let ends = match descent {
                Descent::Stairs => self.cut_stairs(stream, depths, crowded),
                _ => self.cut_vertical(stream, descent, depths, crowded),
            };
            if let Some(ends) = ends {
                self.links.push(Link { descent, depths, ends });
                return true;
            }
        }
        false
    }

    fn storey(&self, depth: usize) -> Option<&Storey> {
        self.storeys.get(depth.checked_sub(1)?)
    }

    /// How far apart a level's stairs would like to be, in squares.
    fn spacing(&self) -> f64 {
        14.0 * self.sheets().sqrt().sqrt()
    }

    fn cut_stairs(&mut self, stream: &mut Stream, depths: [usize; 2], crowded: bool) -> Option<[Option<Landing>; 2]> {
        // Each end's flights, best first; or, where there is no level, one that is no flight.
        let mut options = |depth: usize| -> Vec<(i32, Option<(Flight, Point)>)> {
            let Some(storey) = self.storey(depth) else { return vec![(0, None)] };
            let grandeur = |flight: &Flight| if depths[0] == 0 && flight.is_grand() { 10 } else { 0 };
            let mut score = |flight: &Flight| {
                flight.merit + grandeur(flight) + storey.solitude(flight.foot, self.spacing()) + stream.between(0, 4)
            };
            let mut all: Vec<_> = storey
                .flights
                .iter()
                .map(|flight| (score(flight), Some((*flight, flight.foot + storey.origin))))
                .collect();
            all.sort_by_key(|(score, _)| -score);
            all
        };
        let (tops, feet) = (options(depths[0]), options(depths[1]));
        let is_free = |depth: usize, end: &Option<(Flight, Point)>| {
            end.is_none_or(|(flight, _)| self.storeys[depth - 1].draft.can_cut(&flight))
        };
        let run = STAIR_RUN * (depths[1] - depths[0]) as f64 * if crowded { 2.0 } else { 1.0 };
        let pairs = tops.iter().filter(|(_, top)| is_free(depths[0], top)).filter_map(|(score, top)| {
            let is_near =
                |foot: &Option<(Flight, Point)>| top.zip(*foot).is_none_or(|((_, a), (_, b))| a.distance(b) <= run);
            let (more, foot) = feet.iter().find(|(_, foot)| is_near(foot) && is_free(depths[1], foot))?;
            Some((score + more, [*top, *foot]))
        });
        let (_, ends) = pairs.take(25).max_by_key(|(score, _)| *score)?;
        Some(
            [0, 1].map(|end| {
                ends[end].map(|(flight, _)| self.storeys[depths[end] - 1].draft.cut_flight(&flight, end == 0))
            }),
        )
    }

    fn cut_vertical(
        &mut self,
        stream: &mut Stream,
        descent: Descent,
        depths: [usize; 2],
        crowded: bool,
    ) -> Option<[Option<Landing>; 2]> {
        let ends = depths.map(|depth| self.storey(depth));
        let sheet = ends[0].or(ends[1])?;
        let between = self.storeys.get(depths[0]..depths[1] - 1).unwrap_or_default();
        let rooms: Vec<usize> = sheet.draft.rooms().collect();
        let features = descent.features();
        let mut found = Vec::new();
        for _ in 0..if crowded { 2500 } else { 500 } {
            let bounds = sheet.draft.spaces[stream.pick(&rooms)].outline.bounds();
            let mut half = |low: i32, high: i32| stream.between(low / 50 + 1, high / 50 - 1) * 50;
            let over = Point::new(half(bounds.min.x, bounds.max.x), half(bounds.min.y, bounds.max.y)) + sheet.origin;
            let is_dug = |storey: &Storey| !storey.draft.is_solid_at(over - storey.origin);
            if between.iter().any(is_dug) || !ends.iter().flatten().all(|storey| is_dug(storey)) {
                continue;
            }
            let landing = |end: usize| match ends[end] {
                Some(storey) => {
                    storey.draft.room_for(features[end], over - storey.origin, crowded).map(|room| Some((storey, room)))
                }
                None => Some(None),
            };
            let Some(rooms) = landing(0).and_then(|top| Some([top, landing(1)?])) else { continue };
            let in_caves = rooms
                .iter()
                .flatten()
                .filter(|(storey, room)| storey.draft.spaces[*room].kind == PlaceKind::Cavern)
                .count() as i32;
            // A chimney is natural, and starts or ends in a cave. The others are built, and would rather not.
            let fitness = if descent == Descent::Chimney { in_caves * 5 } else { -in_caves * 8 };
            let solitude: i32 =
                ends.iter().flatten().map(|storey| storey.solitude(over - storey.origin, self.spacing())).sum();
            let snug: f64 = rooms
                .iter()
                .flatten()
                .map(|(storey, room)| storey.draft.spaces[*room].outline.distance(over - storey.origin))
                .sum();
            if descent != Descent::Chimney || in_caves > 0 {
                found.push((solitude + fitness - snug as i32 / 40, over, rooms.map(|end| end.map(|(_, room)| room))));
            }
            if found.len() == 6 {
                break;
            }
        }
        let (_, over, rooms) = found.into_iter().max_by_key(|(score, ..)| *score)?;
        for storey in self.storeys.get_mut(depths[0]..depths[1] - 1).unwrap_or_default() {
            storey.draft.keep_solid_at(over - storey.origin);
        }
        Some([0, 1].map(|end| {
            let room = rooms[end]?;
            let storey = &mut self.storeys[depths[end] - 1];
            Some(storey.draft.land(room, features[end], over - storey.origin))
        }))
    }
}
