//! Digs the passages between districts, wherever the walk round is long.

use std::collections::BTreeSet;
use std::ops::ControlFlow;

use super::bends::{burrow, slant};
use super::core::Core;
use super::draft::Draft;
use super::gates::Gate;
use super::grid::Cell;
use super::plan::{Access, Door, Link};
use super::routes::{DigOrder, Route, scrape, survey};
use crate::dice::Stream;
use crate::dungeon::PlaceKind;
use crate::geometry::SQUARE;

/// The loops that a level should have, for each room.
const LOOPS: f64 = 0.48;
/// The share of rooms that should lie in the core.
const CORE: f64 = 0.78;
/// The most ways into a special area.
const FEW_WAYS_IN: u32 = 3;

pub fn join_districts(stream: &mut Stream, draft: &mut Draft) {
    let mut joined = BTreeSet::new();
    let ring = DigOrder { lengths: (1, 18), saving: 16, between_districts: true };
    for route in survey(stream, draft, &ring, None) {
        let [a, b] = route.gates.map(|gate| draft.spaces[gate.space].district);
        if !joined.contains(&(a.min(b), a.max(b))) && is_worth_digging(draft, &route, &ring) {
            joined.insert((a.min(b), a.max(b)));
            dig(stream, draft, &route, false);
        }
    }

    let mut chords = DigOrder { lengths: (2, 26), saving: 8, between_districts: false };
    let routes = survey(stream, draft, &chords, None);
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

/// Digs the routes that bring the most rooms into the core, so that no district hangs by a single
/// passage.
fn brace(stream: &mut Stream, draft: &mut Draft, routes: &[Route], order: &DigOrder) {
    let mut left: Vec<&Route> = routes
        .iter()
        .filter(|route| route.gates.iter().all(|gate| !draft.spaces[gate.space].hidden))
        .collect();
    loop {
        let core = Core::of(draft);
        let gain = |route: &Route| core.gain(route.gates.map(|gate| gate.space)) as i32;
        left.retain(|route| gain(route) > 0 && core.share < CORE);
        left.sort_by_key(|route| route.cost - gain(route).min(6) * 8);
        let Some(best) = left.iter().position(|route| is_worth_digging(draft, route, order)) else {
            return;
        };
        dig(stream, draft, left[best], false);
        left.drain(..=best);
    }
}

/// On a small map, where no walk round is long.
pub fn close_loops(stream: &mut Stream, draft: &mut Draft) {
    let order = DigOrder { lengths: (1, 16), saving: -12, between_districts: false };
    let routes = survey(stream, draft, &order, None);
    brace(stream, draft, &routes, &order);
}

/// Short passages, some of them secret, until the level has its share of loops.
pub fn add_short_cuts(stream: &mut Stream, draft: &mut Draft) {
    let mut order = DigOrder { lengths: (1, 13), saving: 8, between_districts: false };
    let mut routes = survey(stream, draft, &order, None);
    brace(stream, draft, &routes, &order);
    let mut wanted = ((draft.rooms().count() as f64 * LOOPS) as i32 - draft.loops())
        .max((draft.sheets() * 2.0) as i32);
    // Most secret rooms should have the one way in.
    routes.retain(|route| {
        route.gates.iter().all(|gate| !draft.spaces[gate.space].hidden) || stream.percent(15)
    });
    for saving in [24, 13, 8] {
        order.saving = saving;
        for route in &routes {
            // A secret room may have a back door, but no more.
            let is_overrun = |gate: &Gate| {
                draft.spaces[gate.space].hidden && draft.spaces[gate.space].links.len() > 1
            };
            if wanted > 0
                && !route.gates.iter().any(is_overrun)
                && is_worth_digging(draft, route, &order)
            {
                wanted -= 1;
                let hidden = route.gates.iter().any(|gate| draft.spaces[gate.space].hidden);
                let secret = hidden || stream.percent(if saving > 20 { 35 } else { 10 });
                dig(stream, draft, route, secret);
            }
        }
    }
}

/// Leads one space on to the nearest thing that is a fair walk away. Says whether it could.
pub fn connect(stream: &mut Stream, draft: &mut Draft, space: usize) -> bool {
    let order = DigOrder { lengths: (1, 14), saving: 6, between_districts: false };
    let routes = survey(stream, draft, &order, Some(space));
    let route = routes.iter().find(|route| {
        !draft.spaces[route.gates[1].space].hidden && is_worth_digging(draft, route, &order)
    });
    route.inspect(|route| dig(stream, draft, route, false)).is_some()
}

fn is_worth_digging(draft: &Draft, route: &Route, order: &DigOrder) -> bool {
    let [from, to] = &route.gates;
    let [here, there] = route.gates.map(|gate| draft.spaces[gate.space].district);
    let is_overrun = |district: usize| {
        draft.districts[district].is_special()
            && draft.ways_in.get(&district).is_some_and(|ways| *ways >= FEW_WAYS_IN)
    };
    if (here != there && (is_overrun(here) || is_overrun(there)))
        || route.gates.iter().any(|gate| draft.spaces[gate.space].access == Access::Closed)
    {
        return false;
    }
    let winds = [from.wind].into_iter().chain(route.cells.windows(2).map(|pair| pair[1] - pair[0]));
    let is_free = |(at, wind): (&Cell, Cell)| {
        let ahead = *at == to.outside || !draft.grid.is_dug(*at + wind);
        draft.grid.is_rock(*at) && scrape(draft, *at, wind).is_some() && ahead
    };
    if !route.cells.iter().zip(winds.clone()).all(is_free)
        || !draft.is_usable(from)
        || !draft.is_usable(to)
    {
        return false;
    }
    // Routes dug since this one was surveyed may now run beside it.
    let crowding: i32 =
        route.cells.iter().zip(winds).filter_map(|(at, wind)| scrape(draft, *at, wind)).sum();
    if crowding > 12 && !order.between_districts {
        return false;
    }
    let far = (order.saving + 2 * route.cells.len() as i32) * SQUARE;
    let verdict = draft.walk(
        &[(from.space, from.point())],
        |_, _| true,
        |space, at, walked| match space == to.space {
            true => ControlFlow::Break(walked + at.distance(to.point()) as i32 > far),
            false if walked > far => ControlFlow::Break(true),
            false => ControlFlow::Continue(()),
        },
    );
    verdict.unwrap_or(true)
}

fn dig(stream: &mut Stream, draft: &mut Draft, route: &Route, secret: bool) {
    let cells = &route.cells;
    let from_a_cave =
        route.gates.iter().any(|gate| draft.spaces[gate.space].kind == PlaceKind::Cavern);
    let worn = if from_a_cave && stream.percent(75) { burrow(stream, draft, cells) } else { None };
    let is_worn = worn.is_some();
    let pieces = match worn.or_else(|| slant(draft, cells).filter(|_| stream.percent(80))) {
        Some((first, last, outline)) => {
            let before = draft.corridor(cells[..first].to_vec());
            let slant = draft.piece(outline);
            let after = draft.corridor(cells[last + 1..].to_vec());
            draft.open([before[first - 1], slant]);
            draft.open([after[0], slant]);
            draft.spaces[slant].role = if is_worn { "burrow" } else { "slant" };
            [before, vec![slant], after].concat()
        }
        None => draft.corridor(cells.clone()),
    };
    for (gate, piece) in route.gates.iter().zip([pieces[0], pieces[pieces.len() - 1]]) {
        let door = if secret && !draft.spaces[gate.space].hidden {
            Door::Secret
        } else {
            draft.door_for(stream, gate)
        };
        // One square between two doors is a cupboard; so the shortest have only one.
        let is_shut = |link: &Link| {
            link.door == Door::Secret || (link.door != Door::Open && door != Door::Secret)
        };
        let cupboard = cells.len() == 1 && draft.exits(piece).any(|(link, _)| is_shut(link));
        let breach = is_worn
            && !secret
            && gate.space >= draft.old
            && draft.is_free(gate.space)
            && draft.spaces[gate.space].kind == PlaceKind::Room
            && stream.percent(60)
            && draft.spill_rubble(gate);
        draft.break_through(gate, piece, if cupboard || breach { Door::Open } else { door });
    }
    for piece in pieces.into_iter().filter(|_| secret) {
        draft.admit(piece, Access::Closed);
    }
    let [here, there] = route.gates.map(|gate| draft.spaces[gate.space].district);
    [here, there]
        .into_iter()
        .filter(|_| here != there)
        .for_each(|district| *draft.ways_in.entry(district).or_default() += 1);
    // The passage is not a special area's own, or others would branch from it and count as ways in.
    draft.dig_beside(route.gates[usize::from(draft.districts[here].is_special())].space);
}
