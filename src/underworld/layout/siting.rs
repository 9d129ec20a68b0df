//! Finds each district its place on the sheet.
//!
//! A plan is tried every way round at every square, as rows of bits, and goes where it fits most snugly. A large
//! sheet is taken one ward at a time, so the work grows with its area.

use super::bits::Bits;
use super::character::{Commission, commissions};
use super::clearance::greatest_blank;
use super::draft::Draft;
use super::grid::{Cell, Ground, block, cell, covered, under};
use super::plan::Plan;
use crate::dice::Stream;
use crate::geometry::{Bounds, Point};
use crate::underworld::districts::{District, caverns, procession};

const WARD: Cell = cell(44, 54);
/// How far a district may reach into the next ward, which hides the seam.
const OVERREACH: i32 = 5;
/// Blank bits round a ward's own, for a plan's surroundings to fall on.
const RIM: i32 = 4;
/// The most rooms that the districts may come to on a sheet of 41 by 55. Annexes come after.
const ROOMS: f64 = 60.0;

pub fn site_districts(stream: &mut Stream, draft: &mut Draft, mut signature: District) {
    let size = draft.grid.size;
    let wards = cell(((size.x + WARD.x / 2) / WARD.x).max(1), ((size.y + WARD.y / 2) / WARD.y).max(1));
    let corner = |ward: Cell| cell(size.x * ward.x / wards.x, size.y * ward.y / wards.y);
    let mut caves = Vec::new();
    for ward in block(cell(0, 0), wards - cell(1, 1)) {
        let (from, to) = (corner(ward), corner(ward + cell(1, 1)));
        let squares = (to.x - from.x) * (to.y - from.y);
        let window = [from - cell(OVERREACH, OVERREACH), to + cell(OVERREACH, OVERREACH)]
            .map(|at| cell(at.x.clamp(0, size.x), at.y.clamp(0, size.y)));
        let mut rooms = 0;
        for commission in commissions(stream, squares, signature) {
            let spare = (ROOMS * f64::from(squares) / 2255.0).max(20.0) as i32 - rooms;
            let Some(plan) = site(stream, draft, &commission, window, spare) else { continue };
            if plan.districts == [District::Caverns] {
                let area = plan.spaces[0].outline.bounds();
                let chambers = (plan.spaces[0].outline.area() / 36.0) as usize + 2;
                draft.grid.change(under(area), Ground::Rock, Ground::Kept);
                caves.push((area, chambers));
                rooms += chambers as i32;
            } else {
                rooms += plan.rooms().count() as i32;
                draft.lay(plan);
            }
        }
        if wards != cell(1, 1) {
            signature =
                stream.pick(&[signature, District::Temple, District::Halls, District::Rotunda, District::Caverns]);
        }
    }
    for (area, chambers) in caves {
        draft.grid.change(under(area), Ground::Kept, Ground::Rock);
        grow_caverns(stream, draft, area.centre(), chambers + 1);
    }
    // Any great blank that is left is filled.
    for ward in block(cell(0, 0), wards - cell(1, 1)) {
        let (from, to) = (corner(ward), corner(ward + cell(1, 1)));
        for _ in 0..2 {
            let (deepest, clearance) = greatest_blank(&draft.grid, from, to);
            if clearance < 520.0 {
                break;
            }
            // One more district if it fits; and if there are rooms enough, one that has few.
            let is_crowded = draft.rooms().count() as f64 > draft.sheets() * ROOMS;
            let districts = vec![if is_crowded {
                District::Rotunda
            } else {
                stream.pick(&[District::Crypts, District::Halls, District::Rotunda])
            }];
            let window = [from, to];
            match site(stream, draft, &Commission { districts, size: i32::from(!is_crowded) }, window, 8) {
                Some(plan) => draft.lay(plan),
                None => grow_caverns(stream, draft, deepest, (clearance / 150.0) as usize),
            }
        }
    }
}

fn grow_caverns(stream: &mut Stream, draft: &mut Draft, site: Point, chambers: usize) {
    if let Some(plan) = (0..3).find_map(|_| caverns::grow(stream, &draft.grid, site, chambers)) {
        draft.lay(plan);
    }
}

/// The commission's plan, moved to its place; smaller, if it must be to fit or to have no more than `spare` rooms.
fn site(stream: &mut Stream, draft: &Draft, commission: &Commission, window: [Cell; 2], spare: i32) -> Option<Plan> {
    if spare < 3 {
        return None;
    }
    let ward = Ward::new(draft, window);
    // Three squares of rock leave room for a passage to run between two districts.
    let gap = if draft.sheets() > 0.5 { stream.pick(&[2, 2, 3]) } else { 1 };
    for (size, gap) in (0..=commission.size).rev().map(|size| (size, gap)).chain([(0, gap.min(2))]) {
        let blocked = ward.taken.grown(gap);
        // A plan is not worth drawing unless there is a fair square of rock for it.
        let least = if commission.districts == [District::Cells] { 2 } else { 3 + size };
        if blocked.joined(&ward.beyond).grown(least).is_full(ward.span.x) {
            continue;
        }
        let plan = match commission.districts[..] {
            [district] => district.plan(stream, size),
            _ => procession(stream, &commission.districts, size),
        };
        let mirror = stream.percent(50);
        if plan.rooms().count() as i32 <= spare
            && let Some((quarters, shift)) = ward.best_place(stream, &plan, mirror, &blocked)
        {
            return Some(plan.moved(mirror, quarters, shift.point()));
        }
    }
    None
}

/// A part of the sheet, with a rim round it.
struct Ward {
    corner: Cell,
    span: Cell,
    taken: Bits,
    off_sheet: Bits,
    /// The rim, in which nothing may be sited.
    beyond: Bits,
}

impl Ward {
    fn new(draft: &Draft, [from, to]: [Cell; 2]) -> Self {
        let rim = cell(RIM, RIM);
        let (corner, span) = (from - rim, to - from + rim * 2);
        let (mut taken, mut off_sheet, mut beyond) = (Bits::new(span.y), Bits::new(span.y), Bits::new(span.y));
        for at in block(cell(0, 0), span - cell(1, 1)) {
            match draft.grid.get(corner + at) {
                Ground::Rock => {}
                Ground::OffSheet => off_sheet.set(at),
                _ => taken.set(at),
            }
            if at.x.min(at.y).min(span.x - 1 - at.x).min(span.y - 1 - at.y) < RIM {
                beyond.set(at);
            }
        }
        Self { corner, span, taken, off_sheet, beyond }
    }

    /// How many quarters to turn a plan, and how far to shift it.
    fn best_place(&self, stream: &mut Stream, plan: &Plan, mirror: bool, blocked: &Bits) -> Option<(u32, Cell)> {
        let covers = plan.spaces.iter().flat_map(|space| covered(&space.outline));
        let mut cells: Vec<Cell> = covers.map(|(at, _)| if mirror { cell(-1 - at.x, at.y) } else { at }).collect();
        let mut best: Option<(i32, u32, Cell)> = None;
        for quarters in 0..4 {
            let extent = Bounds::of(cells.iter().map(|at| at.point()));
            let (least, reach) = (Cell::at(extent.min) - cell(RIM, RIM), Cell::at(extent.size()) + cell(RIM, RIM) * 2);
            let spare = self.span - reach - cell(1, 1);
            if spare.x >= 0 && spare.y >= 0 {
                let mut shape = Bits::new(reach.y + 1);
                cells.iter().for_each(|at| shape.set(*at - least));
                let surroundings = shape.grown(RIM);
                // The first plan has nothing to lean on, and stands anywhere along an edge.
                let places = match self.taken.is_empty() {
                    true => vec![
                        cell(stream.between(0, spare.x), stream.pick(&[0, spare.y])),
                        cell(stream.pick(&[0, spare.x]), stream.between(0, spare.y)),
                    ],
                    false => shape.snug_places(blocked, spare),
                };
                for at in places {
                    let snugness =
                        surroundings.common(&self.taken, at) + surroundings.common(&self.off_sheet, at) * 2 / 3;
                    let score = if self.taken.is_empty() { 0 } else { snugness } + stream.between(0, 12);
                    if best.is_none_or(|(most, ..)| score > most) {
                        best = Some((score, quarters, self.corner + at - least));
                    }
                }
            }
            cells.iter_mut().for_each(|at| *at = cell(-1 - at.y, at.x));
        }
        best.map(|(_, quarters, shift)| (quarters, shift))
    }
}
