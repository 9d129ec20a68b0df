//! Surveys where a passage could run: straight, or with a bend or two, from gate to gate.

use std::collections::BTreeMap;

use super::draft::Draft;
use super::gates::Gate;
use super::grid::{Cell, Ground};
use super::plan::Access;
use crate::dice::Stream;
use crate::dungeon::PlaceKind;
use crate::geometry::{Bounds, SQUARE};
use crate::lookup::Lookup;

const BENDS: usize = 2;
/// What a route may cost in bends, scrapes and its first gate, beyond the greatest length.
const DEAREST: i32 = 18;

/// What one round of digging looks for.
pub struct DigOrder {
    /// In squares.
    pub lengths: (usize, usize),
    /// A passage is dug if the walk between its ends is this many squares longer than twice its
    /// length.
    pub saving: i32,
    /// Only between districts, and only once for each pair.
    pub between_districts: bool,
}

pub struct Route {
    pub gates: [Gate; 2],
    pub cells: Vec<Cell>,
    pub cost: i32,
}

/// The best route to each district in reach, from each gate or from those of `only` one space;
/// cheapest first.
pub fn survey(
    stream: &mut Stream,
    draft: &Draft,
    order: &DigOrder,
    only: Option<usize>,
) -> Vec<Route> {
    let gates = match only {
        Some(space) => draft.gates_within(
            Bounds::of([draft.spaces[space].centre]).grown((order.lengths.1 as i32 + 3) * SQUARE),
        ),
        None => draft.gates(),
    };
    let tolls: Vec<i32> =
        gates.iter().map(|gate| toll(draft, gate) + stream.between(0, 5)).collect();
    let arrivals = gates
        .iter()
        .zip(&tolls)
        .map(|(gate, toll)| ((gate.outside, -gate.wind), (*gate, *toll)))
        .collect();
    let mut scrapes = vec![[None; 2]; (draft.grid.size.x * draft.grid.size.y) as usize];
    let mut routes = Vec::new();
    for (from, toll) in
        gates.iter().zip(tolls).filter(|(gate, _)| only.is_none_or(|space| space == gate.space))
    {
        let mut search = Search {
            draft,
            order,
            arrivals: &arrivals,
            scrapes: &mut scrapes,
            from: *from,
            cells: Vec::new(),
            best: BTreeMap::new(),
        };
        // Only a good gate is worth a bend.
        search.run(from.outside, from.wind, if toll < 10 { BENDS } else { 0 }, toll);
        routes.extend(search.best.into_values());
    }
    routes.sort_by_key(|route| route.cost);
    routes
}

/// How much it would spoil the design to use a gate. A dead end begs to be used.
fn toll(draft: &Draft, gate: &Gate) -> i32 {
    let space = &draft.spaces[gate.space];
    match (space.kind, &space.access) {
        (PlaceKind::Passage, _) if space.links.len() == 1 => {
            let straight_on = draft
                .exits(gate.space)
                .all(|(link, _)| link.middle == (gate.outside - gate.wind).side(-gate.wind));
            if straight_on { -8 } else { 4 }
        }
        (PlaceKind::Passage, _) => 6,
        (PlaceKind::Cavern, _) if space.links.len() == 1 => 2,
        (PlaceKind::Cavern, _) => 7,
        (_, Access::Anywhere) => 8,
        _ if gate.is_aside => 10,
        _ => space.links.len() as i32 - 2,
    }
}

struct Search<'a> {
    draft: &'a Draft,
    order: &'a DigOrder,
    arrivals: &'a Lookup<(Cell, Cell), (Gate, i32)>,
    /// For each square, the cost of passing it down the sheet and across, once it is known.
    scrapes: &'a mut [[Option<Option<i32>>; 2]],
    from: Gate,
    cells: Vec<Cell>,
    best: BTreeMap<usize, Route>,
}

impl Search<'_> {
    fn run(&mut self, mut at: Cell, wind: Cell, bends: usize, mut cost: i32) {
        let grid = &self.draft.grid;
        let before = self.cells.len();
        while self.cells.len() < self.order.lengths.1
            && cost < self.order.lengths.1 as i32 + DEAREST
        {
            let Some(scrape) = grid.index(at).and_then(|index| {
                *self.scrapes[index][wind.x.unsigned_abs() as usize].get_or_insert_with(|| {
                    grid.is_rock(at).then(|| scrape(self.draft, at, wind)).flatten()
                })
            }) else {
                break;
            };
            self.cells.push(at);
            cost += 1 + scrape;
            if grid.is_dug(at + wind) {
                self.arrive(at, wind, cost);
                break;
            }
            if bends > 0 && self.cells.len() - before >= 2 {
                for side in [wind.right(), -wind.right()] {
                    self.run(at + side, side, bends - 1, cost + 7);
                }
            }
            at = at + wind;
        }
        self.cells.truncate(before);
    }

    fn arrive(&mut self, at: Cell, wind: Cell, cost: i32) {
        let Some((to, toll)) =
            self.arrivals.get(&(at, wind)).filter(|_| self.cells.len() >= self.order.lengths.0)
        else {
            return;
        };
        let [here, there] = [self.from, *to].map(|gate| self.draft.spaces[gate.space].district);
        let cost = cost + toll + if self.cells.len() == 1 { 3 } else { 0 };
        let allowed =
            to.space != self.from.space && (here != there || !self.order.between_districts);
        if allowed && self.best.get(&there).is_none_or(|best| cost < best.cost) {
            self.best
                .insert(there, Route { gates: [self.from, *to], cells: self.cells.clone(), cost });
        }
    }
}

/// The cost of passing what lies on either hand.
/// None beside another passage, where one would do for both.
pub fn scrape(draft: &Draft, at: Cell, wind: Cell) -> Option<i32> {
    let is_passage = |at: Cell| {
        matches!(
            draft.grid.get(at), Ground::Floor(space) if draft.spaces[space].is_passage()
        )
    };
    let side = |side: Cell| match draft.grid.get(at + side) {
        Ground::Floor(space) | Ground::Edge(space) if draft.spaces[space].is_passage() => None,
        Ground::Floor(_) => Some(6),
        Ground::Edge(_) | Ground::Mixed => Some(9),
        Ground::Rock if is_passage(at + side * 2) || is_passage(at + side * 3) => Some(3),
        Ground::Rock | Ground::Kept | Ground::OffSheet => Some(0),
    };
    Some(side(wind.right())? + side(-wind.right())?)
}
