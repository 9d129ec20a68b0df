//! Lays out one level: sites its districts, joins them, and digs more rooms in the rock that is
//! left.

mod additions;
mod annexes;
mod bends;
mod bits;
mod breaching;
mod bursting;
mod channel;
mod character;
mod clearance;
mod core;
mod course;
mod damage;
mod devices;
mod draft;
mod finish;
mod gates;
mod grid;
mod idea;
mod infill;
mod joining;
mod lair;
mod landings;
mod numbering;
mod plan;
mod routes;
mod seam;
mod siting;
mod thaw;

use std::collections::BTreeSet;
use std::ops::ControlFlow;

pub use annexes::{LEAST, SMALL, SQUARE_ROOM, Site};
pub use character::Character;
pub use clearance::Clearance;
pub use draft::Draft;
pub use finish::{Finished, finish, fresh_ids};
pub use gates::Gate;
pub use grid::{Cell, EAST, Grid, Ground, NORTH, SOUTH, WEST, WINDS, block, cell, covered};
pub use idea::Idea;
pub use lair::lay_out as lay_out_a_lair;
pub use landings::{Flight, Landing};
pub use numbering::numbered;
pub use plan::{Access, Door, Link, Plan, Space};

use super::districts::District;
use crate::dice::Stream;

/// How many rooms have a corner fallen in, on a sheet of 41 by 55.
const FALLS: f64 = 2.0;
/// How many caves burst into a room, and how many great rooms have a corner walled off.
const BURSTS: f64 = 2.0;
const ADDITIONS: f64 = 2.0;

/// The districts of a level and the passages between them, round whatever is on `start` already.
pub fn raise(stream: &mut Stream, start: &Draft, character: &Character) -> Draft {
    let mut attempts = 0;
    loop {
        attempts += 1;
        let mut draft = start.clone();
        // A passage that waits to be taken up needs rock ahead of it.
        let loose =
            start.spaces.iter().filter(|space| space.is_loose).map(|space| Cell::at(space.centre));
        let aprons: Vec<Cell> = loose
            .flat_map(|at| block(at - cell(2, 2), at + cell(2, 2)))
            .filter(|at| start.grid.is_rock(*at))
            .collect();
        draft.grid.change(aprons.iter().copied(), Ground::Rock, Ground::Kept);
        siting::site_districts(stream, &mut draft, character);
        draft.grid.change(aprons, Ground::Kept, Ground::Rock);
        let is_last = attempts == 3 || draft.sheets() > 2.0;

        if is_last || is_ample(&draft) {
            let sheets = draft.sheets();
            let so_many = |to_a_sheet: f64| (sheets * to_a_sheet).round() as usize;
            if character.is_altered {
                draft.burst_caves(stream, so_many(BURSTS));
            }
            joining::join_districts(stream, &mut draft);
            for (room, _) in start.landings.iter().filter(|(room, _)| *room >= start.old) {
                if draft.spaces[*room].links.is_empty() {
                    joining::connect(stream, &mut draft, *room);
                }
            }
            if !draft.fill_in_strays() || is_last {
                adopt_landings(&mut draft);
                character.idea.map(|idea| course::run_across(stream, &mut draft, idea, true));
                if character.is_altered {
                    draft.wall_off_corners(stream, so_many(ADDITIONS));
                }
                draft.bring_down_corners(stream, so_many(FALLS));
                return draft;
            }
        }
    }
}

/// As much of one district as fits between two corners, with the passages between its parts.
pub fn raise_one(
    stream: &mut Stream,
    start: &Draft,
    district: District,
    window: [Cell; 2],
) -> Draft {
    let mut draft = start.clone();
    let is_outside = |at: &Cell| {
        at.x < window[0].x || at.y < window[0].y || at.x >= window[1].x || at.y >= window[1].y
    };
    let fence = |draft: &mut Draft| {
        draft.grid.change(
            block(cell(0, 0), start.grid.size - cell(1, 1)).filter(is_outside),
            Ground::Rock,
            Ground::Kept,
        );
    };
    // Caves grow until they meet something.
    // A plan keeps to the window by itself, and would leave a margin by a fence.
    if district.is_natural() {
        fence(&mut draft);
    }
    siting::fill_window(stream, &mut draft, district, window);
    fence(&mut draft);
    if draft.rooms().count() > 0 {
        joining::join_districts(stream, &mut draft);
        draft.fill_in_strays();
    }
    draft
}

/// Whether the districts came out large, many and varied enough for the sheet.
fn is_ample(draft: &Draft) -> bool {
    let kinds: BTreeSet<District> =
        draft.rooms().map(|room| draft.districts[draft.spaces[room].district]).collect();
    let floor: f64 = draft.spaces.iter().map(|space| space.outline.area()).sum();
    floor >= f64::from(draft.grid.size.x * draft.grid.size.y) * 0.28
        && draft.rooms().count() as f64 >= draft.sheets() * 34.0
        && kinds.len() as f64 >= (draft.sheets() * 4.0).clamp(2.0, 4.0).floor()
}

/// A chamber that was dug first, for a way from above, becomes part of the nearest district.
fn adopt_landings(draft: &mut Draft) {
    for room in draft
        .landings
        .iter()
        .map(|(room, _)| *room)
        .filter(|room| *room >= draft.old)
        .collect::<Vec<_>>()
    {
        let is_a_host = |space: usize| {
            draft.spaces[space].is_room()
                && !draft.has_landing(space)
                && !draft.districts[draft.spaces[space].district].is_special()
        };
        let host = draft.walk(
            &[(room, draft.spaces[room].centre)],
            |_, _| true,
            |space, _, _| {
                if is_a_host(space) { ControlFlow::Break(space) } else { ControlFlow::Continue(()) }
            },
        );
        let district = draft.spaces[host.unwrap_or(room)].district;
        let role = if draft.spaces[room].role == "landing" {
            draft.districts[district].annex()
        } else {
            draft.spaces[room].role
        };
        draft.spaces[room].district = district;
        draft.spaces[room].role = role;
    }
}

/// Tricks, secret areas, wayside rooms and short cuts, in what rock the stairs have left.
pub fn fill_out(
    stream: &mut Stream,
    draft: &mut Draft,
    fit_tricks: impl FnOnce(&mut Stream, &mut Draft),
) {
    infill::tie_loose_ends(stream, draft);
    draft.fill_in_blind_passages();
    fit_tricks(stream, draft);
    infill::dig_secret_areas(stream, draft);
    infill::dig_wayside_rooms(stream, draft);
    joining::add_short_cuts(stream, draft);
    infill::hide_dead_ends(stream, draft);
}
