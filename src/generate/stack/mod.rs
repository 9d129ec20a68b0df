//! The stack: how each level is offset from the one above, and every way between them.

mod arrivals;
mod descents;
mod tricks;

pub use arrivals::{features as symbols_of, landing_chambers};

use super::layout::{Draft, Flight, Landing};
use super::tricks::Wishes;
use crate::dice::Stream;
use crate::dungeon::{Level, Way};
use crate::geometry::{Point, pt};

/// A storey, and a space and point on it.
pub type StoreyEnd = (usize, Landing);

/// A way between levels. Where an end is None, the way itself says what is there.
#[derive(Clone)]
pub struct LevelLink {
    pub way: Way,
    pub ends: [Option<StoreyEnd>; 2],
    /// The storey and device that it is part of.
    pub device: Option<(usize, usize)>,
}

/// A level on which something is being dug.
#[derive(Clone)]
pub struct Storey {
    pub level: Level,
    pub draft: Draft,
    pub wishes: Wishes,
    flights: Vec<Flight>,
}

impl Storey {
    pub fn new(level: Level, draft: Draft, wishes: Wishes) -> Self {
        Self { flights: draft.flights(), level, draft, wishes }
    }

    /// How well a point keeps away from the level's other stairs, in squares.
    fn solitude(&self, at: Point) -> i32 {
        let enough = 14.0 * self.draft.sheets().sqrt().sqrt();
        self.draft
            .landings
            .iter()
            .map(|(_, other)| other.distance(at) / 100.0)
            .fold(enough, f64::min) as i32
    }
}

/// Where a way may start or end.
#[derive(Clone, Copy, PartialEq)]
pub enum Stop {
    Surface,
    Storey(usize),
    /// A depth that is not built yet.
    Unbuilt(u32),
}

/// The levels that are being dug, from the top down.
#[derive(Default)]
pub struct Stack {
    pub storeys: Vec<Storey>,
    pub links: Vec<LevelLink>,
}

/// What a stack was before its last level was added.
pub struct Before {
    above: Option<Storey>,
    links: usize,
}

impl Stack {
    /// Slides a level under the last and cuts the ways down to it.
    /// If too few fit, nothing changes and it gives None.
    pub fn add(
        &mut self,
        stream: &mut Stream,
        mut storey: Storey,
        is_lowest: bool,
    ) -> Option<Before> {
        let above = self.storeys.last().cloned();
        let links = self.links.len();
        if let Some(above) = &above {
            let [width, height] = storey.level.size;
            let origin = above.level.origin;
            storey.level.origin =
                pt(drift(stream, origin.x, width), drift(stream, origin.y, height));
        }
        let new = self.storeys.len();
        let depth = storey.level.depth;
        self.storeys.push(storey);
        let fitted = (if new == 0 {
            self.entrances(stream)
        } else {
            self.ways_down(stream, new - 1, Stop::Storey(new))
        }) && (!is_lowest || self.ways_down(stream, new, Stop::Unbuilt(depth + 1)));
        let before = Before { above, links };
        if fitted {
            return Some(before);
        }
        self.take_back(before);
        None
    }

    /// Takes the last level away, and the ways that were cut down to it.
    pub fn take_back(&mut self, Before { above, links }: Before) {
        self.storeys.truncate(self.storeys.len().saturating_sub(2));
        self.storeys.extend(above);
        self.links.truncate(links);
    }

    /// What lies some levels below a storey, or above it.
    /// None for a level that is built but is not in this stack.
    fn stop(&self, storey: usize, levels: i32) -> Option<Stop> {
        let depth = self.storeys[storey].level.depth as i32 + levels;
        match usize::try_from(storey as i32 + levels) {
            _ if depth < 1 => Some(Stop::Surface),
            Ok(there) if there < self.storeys.len() => Some(Stop::Storey(there)),
            Ok(_) => Some(Stop::Unbuilt(depth as u32)),
            Err(_) => None,
        }
    }

    fn storey(&self, stop: Stop) -> Option<&Storey> {
        if let Stop::Storey(storey) = stop { self.storeys.get(storey) } else { None }
    }

    fn link(&mut self, mut way: Way, to: Stop, ends: [Option<StoreyEnd>; 2]) -> &mut LevelLink {
        match to {
            Stop::Unbuilt(depth) => {
                (way.end, way.to_depth) = (Some(crate::dungeon::End::Unbuilt), Some(depth))
            }
            Stop::Surface => way.to = Some(crate::dungeon::SURFACE.clone()),
            Stop::Storey(_) => {}
        }
        self.links.push_mut(LevelLink { way, ends, device: None })
    }
}

/// Where a sheet starts along one axis, in squares, under one that starts at `above`.
/// It wanders, but is drawn back towards the middle, so that levels two apart still overlap.
pub fn drift(stream: &mut Stream, above: i32, side: i32) -> i32 {
    above / 200 + stream.pick(&[-1, 1]) * stream.between(1, (side / 6).min(12))
}
