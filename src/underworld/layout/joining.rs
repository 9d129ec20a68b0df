//! Digs the passages between districts: straight, or with a bend or two, and only where the walk round is long.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::ControlFlow;

use super::draft::Draft;
use super::gates::Gate;
use super::grid::{Cell, Ground, block, cell, covered};
use super::plan::{Access, Door};
use crate::dice::Stream;
use crate::dungeon::PlaceKind;
use crate::geometry::{Outline, SQUARE, band};

/// The loops that a level should have, for each room.
const LOOPS: f64 = 0.46;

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
    let chords = Brief { lengths: (6, 26), bends: 2, saving: 16, between_districts: false };
    let mut wanted = (draft.sheets() * 4.0).ceil() as i32;
    for route in survey(stream, draft, &chords) {
        if wanted > 0 && is_worth_digging(draft, &route, &chords) {
            wanted -= 1;
            dig(stream, draft, &route, false);
        }
    }
}

/// Short passages, some of them secret, until the level has its share of loops.
pub fn add_short_cuts(stream: &mut Stream, draft: &mut Draft) {
    let links: usize = draft.spaces.iter().map(|space| space.links.len()).sum::<usize>() / 2;
    let spaces = draft.spaces.iter().filter(|space| !space.outline.is_empty()).count();
    let mut wanted = ((draft.rooms().count() as f64 * LOOPS) as i32 - (links as i32 - spaces as i32 + 1))
        .max((draft.sheets() * 2.0) as i32);
    let mut brief = Brief { lengths: (1, 7), bends: 1, saving: 0, between_districts: false };
    let routes = survey(stream, draft, &brief);
    for saving in [24, 12, 7] {
        brief.saving = saving;
        for route in &routes {
            if wanted > 0 && is_worth_digging(draft, route, &brief) {
                wanted -= 1;
                let hidden = route.gates.iter().any(|gate| draft.spaces[gate.space].hidden);
                let secret = hidden || stream.percent(if saving > 20 { 55 } else { 15 });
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
    let mut routes = Vec::new();
    for (from, toll) in gates.iter().zip(tolls).filter(|(_, toll)| *toll < 10) {
        let mut search =
            Search { draft, brief, arrivals: &arrivals, from: *from, cells: Vec::new(), best: BTreeMap::new() };
        search.run(from.outside, from.wind, brief.bends, toll);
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
        (PlaceKind::Cavern, _) => 7,
        (_, Access::Anywhere) => 8,
        _ => space.links.len() as i32 - 2,
    }
}

struct Search<'a> {
    draft: &'a Draft,
    brief: &'a Brief,
    arrivals: &'a BTreeMap<(Cell, Cell), (Gate, i32)>,
    from: Gate,
    cells: Vec<Cell>,
    best: BTreeMap<usize, Route>,
}

impl Search<'_> {
    fn run(&mut self, mut at: Cell, wind: Cell, bends: usize, mut cost: i32) {
        let (grid, before) = (&self.draft.grid, self.cells.len());
        while grid.is_rock(at) && self.cells.len() < self.brief.lengths.1 {
            let Some(scrape) = scrape(self.draft, at, wind) else { break };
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
    let side = |side: Cell| match draft.grid.get(at + side) {
        Ground::Floor(space) | Ground::Edge(space) if draft.spaces[space].is_passage() => None,
        Ground::Floor(_) => Some(6),
        Ground::Edge(_) | Ground::Mixed => Some(4),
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
    if !route.cells.iter().zip(winds).all(is_free) || !draft.is_usable(from) || !draft.is_usable(to) {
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
    let pieces = match slant(draft, cells).filter(|_| stream.percent(70)) {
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
        // One square between two secret doors is a cupboard; so the shortest have only one.
        let cupboard = secret && cells.len() == 1 && draft.exits(piece).any(|(link, _)| link.door == Door::Secret);
        draft.break_through(gate, piece, if cupboard { Door::Open } else { door });
    }
    for piece in pieces.into_iter().filter(|_| secret) {
        draft.admit(piece, Access::Closed);
    }
    draft.dig_beside(route.gates[0].space);
}

/// The widest cut across a bend that stays in solid rock: the first and last squares that it replaces, and its outline.
fn slant(draft: &Draft, cells: &[Cell]) -> Option<(usize, usize, Outline)> {
    let wind = |index: usize| cells[index + 1] - cells[index];
    let bends: Vec<usize> = (1..cells.len() - 1).filter(|index| wind(index - 1) != wind(*index)).collect();
    (2..=7).rev().flat_map(|reach| bends.iter().map(move |bend| (reach, *bend))).find_map(|(reach, bend)| {
        let (first, last) =
            (bend.checked_sub(reach + 1)? + 1, Some(bend + reach).filter(|last| last + 1 < cells.len())?);
        if bends.iter().any(|other| *other != bend && (first..=last).contains(other)) {
            return None;
        }
        let line = [
            cells[first].side(-wind(first)),
            cells[first].centre(),
            cells[last].centre(),
            cells[last].side(wind(last)),
        ];
        let outline = band(&line, 1.0);
        let in_rock = |(at, _): &(Cell, bool)| {
            draft.grid.is_rock(*at)
                && (cells.contains(at)
                    || !block(*at - cell(1, 1), *at + cell(1, 1))
                        .any(|near| matches!(draft.grid.get(near), Ground::Floor(_))))
        };
        covered(&outline).iter().all(in_rock).then_some((first, last, outline))
    })
}
