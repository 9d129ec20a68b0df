//! The honest ways between levels: stairs, spiral stairs, trapdoors, chimneys and shafts.

use super::{Stack, Stop, Storey, StoreyEnd};
use crate::dice::Stream;
use crate::dungeon::{PlaceKind, SURFACE, TrickKind, Way, WayKind};
use crate::generate::layout::Flight;
use crate::generate::stack::arrivals::features;
use crate::geometry::Point;

/// How far apart the two ends of a straight stair may be, seen from above.
const STAIR_RUN: f64 = 700.0;

#[derive(Clone, Copy, PartialEq)]
enum Descent {
    Stairs,
    Spiral,
    Trapdoor,
    Chimney,
    Shaft,
}

use Descent::{Chimney, Shaft, Spiral, Stairs, Trapdoor};

impl Descent {
    fn way(self) -> Way {
        let kind = match self {
            Stairs | Spiral => WayKind::Stairs,
            Trapdoor => WayKind::Trapdoor,
            Chimney => WayKind::Chimney,
            Shaft => WayKind::Shaft,
        };
        Way { from: SURFACE.clone(), kind, spiral: self == Spiral, ..Way::default() }
    }
}

impl Stack {
    pub(super) fn entrances(&mut self, stream: &mut Stream) -> bool {
        let wanted = 2 + (self.storeys[0].draft.sheets().sqrt() - 1.0).max(0.0) as usize;
        for number in 0..wanted {
            let first = if number > 0 && stream.percent(60) { Chimney } else { Stairs };
            self.cut_any(stream, &[first, Stairs, Spiral], [Stop::Surface, Stop::Storey(0)]);
        }
        self.links.len() >= 2
    }

    /// Three ways or more, of two kinds or more.
    pub fn ways_down(&mut self, stream: &mut Stream, upper: usize, lower: Stop) -> bool {
        let wanted = (2.1 + self.storeys[upper].draft.sheets().sqrt() * 1.2 + stream.real(0.0, 0.9))
            .max(3.0) as usize;
        let first = self.links.len();
        for number in 0..wanted {
            let choices: &[Descent] = match number % 4 {
                0 => &[Stairs, Spiral, Trapdoor],
                1 if stream.percent(55) => &[Chimney, Trapdoor],
                1 => &[Trapdoor],
                2 => &[Spiral, Stairs, Trapdoor],
                _ => &[Stairs, Trapdoor],
            };
            self.cut_any(stream, choices, [Stop::Storey(upper), lower]);
        }
        let made = &self.links[first..];
        made.len() >= 3 && made.iter().any(|link| link.way.kind != made[0].way.kind)
    }

    /// One way or two, as befits a side level.
    pub fn ways_aside(&mut self, stream: &mut Stream, upper: usize, lower: usize) -> bool {
        let stops = [upper, lower].map(Stop::Storey);
        let is_joined = self.cut_any(stream, &[Stairs, Spiral, Trapdoor], stops);
        if is_joined && stream.percent(65) {
            self.cut_any(stream, &[Chimney, Trapdoor], stops);
        }
        is_joined
    }

    /// Now and then a way goes down two levels;
    /// and always from the second, so that any stack of four has one.
    pub fn skip(&mut self, stream: &mut Stream, upper: usize) {
        let storey = &self.storeys[upper];
        let is_wanted = storey.level.depth == 2
            || stream.percent(if storey.draft.sheets() < 0.4 { 5 } else { 25 });
        if let Some(lower) = self.stop(upper, 2).filter(|_| is_wanted) {
            let choices = stream.shuffled([Shaft, Chimney]);
            self.cut_any(stream, &[choices[0], choices[1], Stairs], [Stop::Storey(upper), lower]);
        }
    }

    /// Cuts the first of the `choices` that fits;
    /// or, failing all, the first that can be squeezed in.
    fn cut_any(&mut self, stream: &mut Stream, choices: &[Descent], stops: [Stop; 2]) -> bool {
        let mut tries = [false, true]
            .into_iter()
            .flat_map(|crowded| choices.iter().map(move |descent| (descent.way(), crowded)));
        let cut = |(way, crowded): (Way, bool)| {
            let ends = if way.is_vertical() {
                self.cut_vertical(stream, &way, stops, crowded)
            } else {
                self.cut_stairs(stream, stops, crowded)
            };
            ends.map(|ends| (way, ends))
        };
        let Some((way, ends)) = tries.find_map(cut) else { return false };
        let keyed = ends[0].filter(|(storey, _)| {
            way.kind == WayKind::Trapdoor && self.storeys[*storey].wishes.trapdoors
        });
        let device = keyed.map(|(storey, (room, _))| {
            let draft = &mut self.storeys[storey].draft;
            draft.device(TrickKind::Trapdoor, vec![room], Vec::new());
            (storey, draft.devices.len() - 1)
        });
        self.link(way, stops[1], ends).device = device;
        true
    }

    fn cut_stairs(
        &mut self,
        stream: &mut Stream,
        stops: [Stop; 2],
        crowded: bool,
    ) -> Option<[Option<StoreyEnd>; 2]> {
        // Each end's flights, best first; or, where there is no level, one that is no flight.
        let mut options = |stop: Stop| -> Vec<(i32, Option<(Flight, Point)>)> {
            let Some(storey) = self.storey(stop) else { return vec![(0, None)] };
            let grandeur = |flight: &Flight| {
                if stops[0] == Stop::Surface && flight.is_grand() { 10 } else { 0 }
            };
            let mut score = |flight: &Flight| {
                flight.merit
                    + grandeur(flight)
                    + storey.solitude(flight.foot)
                    + stream.between(0, 4)
            };
            let mut all: Vec<_> = storey
                .flights
                .iter()
                .map(|flight| (score(flight), Some((*flight, flight.foot + storey.level.origin))))
                .collect();
            all.sort_by_key(|(score, _)| -score);
            all
        };
        let tops = options(stops[0]);
        let feet = options(stops[1]);
        let is_free = |stop: Stop, end: &Option<(Flight, Point)>| {
            self.storey(stop)
                .zip(*end)
                .is_none_or(|(storey, (flight, _))| storey.draft.can_cut(&flight))
        };
        let run = STAIR_RUN * if crowded { 3.0 } else { 1.0 };
        let pairs =
            tops.iter().filter(|(_, top)| is_free(stops[0], top)).filter_map(|(score, top)| {
                let is_near = |foot: &Option<(Flight, Point)>| {
                    top.zip(*foot).is_none_or(|((_, a), (_, b))| a.distance(b) <= run)
                };
                let (more, foot) =
                    feet.iter().find(|(_, foot)| is_near(foot) && is_free(stops[1], foot))?;
                Some((score + more, [*top, *foot]))
            });
        let (_, ends) = pairs.take(15).max_by_key(|(score, _)| *score)?;
        Some([0, 1].map(|end| {
            let (Stop::Storey(storey), Some((flight, _))) = (stops[end], ends[end]) else {
                return None;
            };
            Some((storey, self.storeys[storey].draft.cut_flight(&flight, end == 0)))
        }))
    }

    fn cut_vertical(
        &mut self,
        stream: &mut Stream,
        way: &Way,
        stops: [Stop; 2],
        crowded: bool,
    ) -> Option<[Option<StoreyEnd>; 2]> {
        let ends = stops.map(|stop| self.storey(stop));
        let passed = match stops {
            [Stop::Storey(upper), Stop::Storey(lower)] => upper + 1..lower,
            [Stop::Storey(upper), _] => upper + 1..self.storeys.len(),
            _ => 0..0,
        };
        let is_natural = way.kind == WayKind::Chimney;
        let features = features(way);
        // A chimney starts or ends in a cave, so only caves are tried, on either level.
        let rooms =
            ends.into_iter().flatten().take(1 + usize::from(is_natural)).flat_map(|storey| {
                storey.draft.rooms().map(move |room| (storey, &storey.draft.spaces[room]))
            });
        let rooms: Vec<_> = rooms
            .filter(|(_, room)| !is_natural || room.kind == PlaceKind::Cavern)
            .map(|(storey, room)| (room.outline.bounds(), storey.level.origin))
            .collect();
        let mut found = Vec::new();
        for _ in 0..rooms.len().min(1) * if crowded { 2500 } else { 300 } {
            let (bounds, origin) = stream.pick(&rooms);
            let mut half = |low: i32, high: i32| stream.between(low / 50 + 2, high / 50 - 2) * 50;
            let over =
                Point::new(half(bounds.min.x, bounds.max.x), half(bounds.min.y, bounds.max.y))
                    + origin;
            let is_dug = |storey: &Storey| !storey.draft.is_solid_at(over - storey.level.origin);
            let holds = |end: usize| {
                ends[end].is_none_or(|storey| {
                    storey
                        .draft
                        .floor_for(features[end], over - storey.level.origin, crowded)
                        .is_some()
                })
            };
            if !ends.iter().flatten().all(|storey| is_dug(storey))
                || self.storeys[passed.clone()].iter().any(is_dug)
                || !holds(0)
                || !holds(1)
            {
                continue;
            }
            let there = || ends.iter().flatten().map(|storey| (storey, over - storey.level.origin));
            let rooms = || {
                there().filter_map(|(storey, at)| {
                    Some((&storey.draft.spaces[storey.draft.grid.space_at(at)?], at))
                })
            };
            // What is built would rather not stand in a cave.
            let fitness = rooms().filter(|(room, _)| room.kind == PlaceKind::Cavern).count() as i32
                * if is_natural { 5 } else { -8 };
            let snug: f64 = rooms().map(|(room, at)| room.outline.distance(at)).sum();
            found.push((
                there().map(|(storey, at)| storey.solitude(at)).sum::<i32>() + fitness
                    - snug as i32 / 40,
                over,
            ));
            if found.len() == if crowded { 40 } else { 10 } {
                break;
            }
        }
        found.sort_by_key(|(score, _)| -score);
        let room_for = |end: usize, over: Point| {
            ends[end].map(|storey| {
                storey.draft.room_for(features[end], over - storey.level.origin, crowded)
            })
        };
        let fits = |(_, over): (i32, Point)| {
            let top = room_for(0, over);
            let foot = if top == Some(None) { return None } else { room_for(1, over) };
            (foot != Some(None)).then_some((over, [top.flatten(), foot.flatten()]))
        };
        let (over, rooms) = found.into_iter().find_map(fits)?;
        for storey in &mut self.storeys[passed] {
            storey.draft.keep_solid_at(over - storey.level.origin);
        }
        Some([0, 1].map(|end| {
            let (Stop::Storey(number), Some(room)) = (stops[end], rooms[end]) else { return None };
            let storey = &mut self.storeys[number];
            Some((number, storey.draft.land(room, features[end], over - storey.level.origin)))
        }))
    }
}
