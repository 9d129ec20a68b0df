//! Digs the passages between districts: straight, or with a bend or two, and only where the walk round is long.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::ControlFlow;

use super::core::Core;
use super::courses::{burrow, slant};
use super::draft::Draft;
use super::gates::Gate;
use super::grid::{Cell, EAST, Ground, SOUTH, block, cell};
use super::plan::{Access, Door, Link};
use crate::dice::Stream;
use crate::dungeon::PlaceKind;
use crate::geometry::SQUARE;

/// The loops that a level should have, for each room.
const LOOPS: f64 = 0.48;

/// The share of rooms that should lie in the core.
const CORE: f64 = 0.7;
/// What a route may cost in bends, scrapes and its first gate, beyond the greatest length.
const DEAREST: i32 = 18;

/// What one round of digging looks for.
struct Brief {
    /// In squares.
    lengths: (usize, usize),
    bends: usize,
    /// A passage is dug if the walk between its ends is this many squares longer than twice its length.
    saving: i32,
    /// Only between districts, and only once for each pair.
    between_districts: bool,
}

struct Route {
    gates: [Gate; 2],
    cells: Vec<Cell>,
    cost: i32,
}

pub fn join_districts(stream: &mut Stream, draft: &mut Draft) {
    let mut joined = BTreeSet::new();
    let ring = Brief { lengths: (1, 18), bends: 2, saving: 16, between_districts: true };
    for route in survey(stream, draft, &ring) {
        let [a, b] = route.gates.map(|gate| draft.spaces[gate.space].district);
        if !joined.contains(&(a.min(b), a.max(b))) && is_worth_digging(draft, &route, &ring) {
            joined.insert((a.min(b), a.max(b)));
            dig(stream, draft, &route, false);
        }
    }

    let mut chords = Brief { lengths: (2, 26), bends: 2, saving: 8, between_districts: false };
    let routes = survey(stream, draft, &chords);
    brace(stream, draft, &routes, &chords);
    let mut wanted = (draft.sheets() * 7.0).ceil() as i32;
    for saving in [50, 18] {
        chords.saving = saving;
        for route in routes.iter().filter(|route| saving > 20 || route.cells.len() > 4) {
            if wanted > 0 && is_worth_digging(draft, route, &chords) {
                wanted -= 1;
                dig(stream, draft, route, false);
            }
        }
    }
}

/// Digs the routes that bring the most rooms into the core, so that no district hangs by a single passage.
fn brace(stream: &mut Stream, draft: &mut Draft, routes: &[Route], brief: &Brief) {
    let mut left: Vec<&Route> =
        routes.iter().filter(|route| route.gates.iter().all(|gate| !draft.spaces[gate.space].hidden)).collect();
    loop {
        let core = Core::of(draft);
        let gain = |route: &Route| core.gain(route.gates.map(|gate| gate.space)) as i32;
        left.retain(|route| gain(route) > 0 && core.share < CORE);
        left.sort_by_key(|route| route.cost - gain(route).min(6) * 8);
        let Some(best) = left.iter().position(|route| is_worth_digging(draft, route, brief)) else { return };
        dig(stream, draft, left[best], false);
        left.drain(..=best);
    }
}

/// Short passages, some of them secret, until the level has its share of loops.
pub fn add_short_cuts(stream: &mut Stream, draft: &mut Draft) {
    let mut brief = Brief { lengths: (1, 13), bends: 2, saving: 8, between_districts: false };
    let mut routes = survey(stream, draft, &brief);
    brace(stream, draft, &routes, &brief);
    let mut wanted = ((draft.rooms().count() as f64 * LOOPS) as i32 - draft.loops()).max((draft.sheets() * 2.0) as i32);
    // Most secret rooms should have the one way in.
    routes.retain(|route| route.gates.iter().all(|gate| !draft.spaces[gate.space].hidden) || stream.percent(15));
    for saving in [24, 13, 9] {
        brief.saving = saving;
        for route in &routes {
            // A secret room may have a back door, but no more.
            let is_overrun = |gate: &Gate| draft.spaces[gate.space].hidden && draft.spaces[gate.space].links.len() > 1;
            if wanted > 0 && !route.gates.iter().any(is_overrun) && is_worth_digging(draft, route, &brief) {
                wanted -= 1;
                let hidden = route.gates.iter().any(|gate| draft.spaces[gate.space].hidden);
                let secret = hidden || stream.percent(if saving > 20 { 35 } else { 10 });
                dig(stream, draft, route, secret);
            }
        }
    }
}

/// The best route from each gate to each district in reach, cheapest first.
fn survey(stream: &mut Stream, draft: &Draft, brief: &Brief) -> Vec<Route> {
    let gates = draft.gates();
    let tolls: Vec<i32> = gates.iter().map(|gate| toll(draft, gate) + stream.between(0, 5)).collect();
    let arrivals = gates.iter().zip(&tolls).map(|(gate, toll)| ((gate.outside, -gate.wind), (*gate, *toll))).collect();
    let scrapes: Vec<[Option<i32>; 2]> = block(cell(0, 0), draft.grid.size - cell(1, 1))
        .map(|at| [SOUTH, EAST].map(|wind| draft.grid.is_rock(at).then(|| scrape(draft, at, wind)).flatten()))
        .collect();
    let mut routes = Vec::new();
    for (from, toll) in gates.iter().zip(tolls) {
        let mut search = Search {
            draft,
            brief,
            arrivals: &arrivals,
            scrapes: &scrapes,
            from: *from,
            cells: Vec::new(),
            best: BTreeMap::new(),
        };
        // Only a good gate is worth a bend.
        search.run(from.outside, from.wind, if toll < 10 { brief.bends } else { 0 }, toll);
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
            let straight_on =
                draft.exits(gate.space).all(|(link, _)| link.middle == (gate.outside - gate.wind).side(-gate.wind));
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
    brief: &'a Brief,
    arrivals: &'a BTreeMap<(Cell, Cell), (Gate, i32)>,
    /// For each square, the cost of passing it down the sheet and across.
    scrapes: &'a [[Option<i32>; 2]],
    from: Gate,
    cells: Vec<Cell>,
    best: BTreeMap<usize, Route>,
}

impl Search<'_> {
    fn run(&mut self, mut at: Cell, wind: Cell, bends: usize, mut cost: i32) {
        let (grid, before) = (&self.draft.grid, self.cells.len());
        while self.cells.len() < self.brief.lengths.1 && cost < self.brief.lengths.1 as i32 + DEAREST {
            let Some(scrape) = grid.index(at).and_then(|index| self.scrapes[index][wind.x.unsigned_abs() as usize])
            else {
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
        let Some((to, toll)) = self.arrivals.get(&(at, wind)).filter(|_| self.cells.len() >= self.brief.lengths.0)
        else {
            return;
        };
        let [here, there] = [self.from, *to].map(|gate| self.draft.spaces[gate.space].district);
        let cost = cost + toll + if self.cells.len() == 1 { 3 } else { 0 };
        let allowed = to.space != self.from.space && (here != there || !self.brief.between_districts);
        if allowed && self.best.get(&there).is_none_or(|best| cost < best.cost) {
            self.best.insert(there, Route { gates: [self.from, *to], cells: self.cells.clone(), cost });
        }
    }
}

/// The cost of passing what lies on either hand. None beside another passage, where one would do for both.
fn scrape(draft: &Draft, at: Cell, wind: Cell) -> Option<i32> {
    let is_passage = |at: Cell| matches!(draft.grid.get(at), Ground::Floor(space) if draft.spaces[space].is_passage());
    let side = |side: Cell| match draft.grid.get(at + side) {
        Ground::Floor(space) | Ground::Edge(space) if draft.spaces[space].is_passage() => None,
        Ground::Floor(_) => Some(6),
        Ground::Edge(_) | Ground::Mixed => Some(9),
        Ground::Rock if is_passage(at + side * 2) || is_passage(at + side * 3) => Some(3),
        Ground::Rock | Ground::Kept | Ground::OffSheet => Some(0),
    };
    Some(side(wind.right())? + side(-wind.right())?)
}

fn is_worth_digging(draft: &Draft, route: &Route, brief: &Brief) -> bool {
    let [from, to] = &route.gates;
    let winds = [from.wind].into_iter().chain(route.cells.windows(2).map(|pair| pair[1] - pair[0]));
    let is_free = |(at, wind): (&Cell, Cell)| {
        let ahead = *at == to.outside || !draft.grid.is_dug(*at + wind);
        draft.grid.is_rock(*at) && scrape(draft, *at, wind).is_some() && ahead
    };
    if !route.cells.iter().zip(winds.clone()).all(is_free) || !draft.is_usable(from) || !draft.is_usable(to) {
        return false;
    }
    // Routes dug since this one was surveyed may now run beside it.
    let crowding: i32 = route.cells.iter().zip(winds).filter_map(|(at, wind)| scrape(draft, *at, wind)).sum();
    if crowding > 12 && !brief.between_districts {
        return false;
    }
    let far = (brief.saving + 2 * route.cells.len() as i32) * SQUARE;
    let verdict = draft.walk(&[(from.space, from.point())], |space, at, walked| match space == to.space {
        true => ControlFlow::Break(walked + at.distance(to.point()) as i32 > far),
        false if walked > far => ControlFlow::Break(true),
        false => ControlFlow::Continue(()),
    });
    verdict.unwrap_or(true)
}

fn dig(stream: &mut Stream, draft: &mut Draft, route: &Route, secret: bool) {
    let cells = &route.cells;
    let from_a_cave = route.gates.iter().any(|gate| draft.spaces[gate.space].kind == PlaceKind::Cavern);
    let worn = if from_a_cave && stream.percent(75) { burrow(stream, draft, cells) } else { None };
    let is_worn = worn.is_some();
    let pieces = match worn.or_else(|| slant(draft, cells).filter(|_| stream.percent(80))) {
        Some((first, last, outline)) => {
            let (before, slant, after) = (
                draft.corridor(cells[..first].to_vec()),
                draft.piece(outline),
                draft.corridor(cells[last + 1..].to_vec()),
            );
            draft.open([before[first - 1], slant]);
            draft.open([after[0], slant]);
            [before, vec![slant], after].concat()
        }
        None => draft.corridor(cells.clone()),
    };
    for (gate, piece) in route.gates.iter().zip([pieces[0], pieces[pieces.len() - 1]]) {
        let door = if secret && !draft.spaces[gate.space].hidden { Door::Secret } else { draft.door_for(stream, gate) };
        // One square between two doors is a cupboard; so the shortest have only one.
        let is_shut = |link: &Link| link.door == Door::Secret || (link.door != Door::Open && door != Door::Secret);
        let cupboard = cells.len() == 1 && draft.exits(piece).any(|(link, _)| is_shut(link));
        let breach = is_worn
            && !secret
            && draft.spaces[gate.space].kind == PlaceKind::Room
            && stream.percent(60)
            && draft.spill_rubble(gate);
        draft.break_through(gate, piece, if cupboard || breach { Door::Open } else { door });
    }
    for piece in pieces.into_iter().filter(|_| secret) {
        draft.admit(piece, Access::Closed);
    }
    draft.dig_beside(route.gates[0].space);
}
