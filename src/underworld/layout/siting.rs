//! Finds each district its place on the sheet.
//!
//! A plan is tried every way round at every square, as rows of bits, and goes where it fits most snugly. A large
//! sheet is taken one ward at a time, so the work grows with its area.

use super::character::{Commission, commissions};
use super::clearance::Clearance;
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
                draft.append(plan);
                draft.dig();
            }
        }
        if wards != cell(1, 1) {
            signature =
                stream.pick(&[signature, District::Temple, District::Halls, District::Rotunda, District::Caverns]);
        }
    }
    for (area, chambers) in caves {
        draft.grid.change(under(area), Ground::Kept, Ground::Rock);
        grow_caverns(stream, draft, area.centre(), chambers + 2);
    }
    // Any great blank that is left becomes a few caves.
    for ward in block(cell(0, 0), wards - cell(1, 1)).flat_map(|ward| [ward; 2]) {
        let (from, to) = (corner(ward), corner(ward + cell(1, 1)));
        let clearance = Clearance::new(&draft.grid, Cell::at(from.through(to).centre()), 34);
        let deepest = block(from, to).max_by_key(|at| clearance.at(at.point()) as i32).unwrap_or(from).point();
        if clearance.at(deepest) >= 550.0 {
            grow_caverns(stream, draft, deepest, (clearance.at(deepest) / 130.0) as usize);
        }
    }
}

fn grow_caverns(stream: &mut Stream, draft: &mut Draft, site: Point, chambers: usize) {
    if let Some(plan) = (0..3).find_map(|_| caverns::grow(stream, &draft.grid, site, chambers)) {
        draft.append(plan);
        draft.dig();
    }
}

/// The commission's plan, moved to its place; smaller, if it must be to fit or to have no more than `spare` rooms.
fn site(stream: &mut Stream, draft: &Draft, commission: &Commission, window: [Cell; 2], spare: i32) -> Option<Plan> {
    if spare < 3 {
        return None;
    }
    let (from, span) = (window[0] - cell(RIM, RIM), window[1] - window[0] + cell(RIM, RIM) * 2);
    let bits = |is_set: &dyn Fn(Ground) -> bool| {
        Bits::of(span.y, block(cell(0, 0), span - cell(1, 1)).filter(|at| is_set(draft.grid.get(from + *at))))
    };
    let taken = bits(&|ground| ground != Ground::Rock && ground != Ground::OffSheet);
    let edge = bits(&|ground| ground == Ground::OffSheet);
    let roomy = draft.sheets() > 0.5;
    // Three squares of rock leave room for a passage to run between two districts.
    let gap = if roomy { stream.pick(&[2, 3, 3]) } else { 1 };
    
    for (size, gap) in (0..=commission.size).rev().map(|size| (size, gap)).chain([(0, gap.min(2))]) {
 let blocked = taken.grown(gap);
        let plan = match commission.districts[..] {
            [district] => district.plan(stream, size),
            _ => procession(stream, &commission.districts, size),
        };
        if plan.rooms().count() as i32 > spare {
            continue;
        }
        let cells: Vec<Cell> = plan.spaces.iter().flat_map(|space| covered(&space.outline)).map(|(at, _)| at).collect();
        let mirror = stream.percent(50);
        let mut best: Option<(i32, u32, Cell)> = None;
        for quarters in 0..4 {
            let turn = |at: &Cell| {
                Cell::at((0..quarters).fold(
                    Point::new(if mirror { -at.centre().x } else { at.centre().x }, at.centre().y),
                    |point, _| point.right(),
                ))
            };
            let turned: Vec<Cell> = cells.iter().map(turn).collect();
            let extent = Bounds::of(turned.iter().map(|at| at.point()));
            let (least, reach) = (Cell::at(extent.min), Cell::at(extent.size()) + cell(RIM, RIM) * 2);
            let shape = Bits::of(reach.y + 1, turned.iter().map(|at| *at - least + cell(RIM, RIM)));
            let surroundings = shape.grown(RIM);
            let spare = span - reach - cell(1, 1);
            if spare.x < 0 || spare.y < 0 {
                continue;
            }
            for at in block(cell(0, 0), spare).filter(|at| !shape.meets(&blocked, *at)) {
                // The first plan has nothing to lean on: it takes any place, and likes the middle of the sheet's width.
                let score = match taken.is_empty() && roomy {
                    true => {
                        stream.between(0, 40)
                            + 2 * i32::from(at.x == spare.x / 2)
                            + 30 * i32::from(at.y == 0 || at.y == spare.y || at.x == 0 || at.x == spare.x)
                    }
                    false => {
                        surroundings.common(&taken, at) + surroundings.common(&edge, at) * 2 / 3 + stream.between(0, 8)
                    }
                };
                if best.is_none_or(|(most, ..)| score > most) {
                    best = Some((score, quarters, from + at + cell(RIM, RIM) - least));
                }
            }
        }
        if let Some((_, quarters, shift)) = best {
            return Some(plan.moved(mirror, quarters, shift.point()));
        }
    }
    None
}

/// A set of squares, a row to a number. No ward with its rim is 128 squares wide.
struct Bits(Vec<u128>);

impl Bits {
    fn of(rows: i32, cells: impl Iterator<Item = Cell>) -> Self {
        let mut bits = vec![0; rows as usize];
        cells.for_each(|at| bits[at.y as usize] |= 1 << at.x);
        Self(bits)
    }

    fn is_empty(&self) -> bool {
        self.0.iter().all(|row| *row == 0)
    }

    /// With more squares all round.
    fn grown(&self, squares: i32) -> Self {
        let once = |rows: Vec<u128>, _| {
            let row = |y: usize| rows.get(y).map_or(0, |row| row | row << 1 | row >> 1);
            (0..rows.len()).map(|y| row(y.wrapping_sub(1)) | row(y) | row(y + 1)).collect()
        };
        Self((0..squares).fold(self.0.clone(), once))
    }

    fn over<'a>(&'a self, other: &'a Self, at: Cell) -> impl Iterator<Item = u128> + 'a {
        self.0.iter().zip(&other.0[at.y as usize..]).map(move |(own, other)| own << at.x & other)
    }

    fn meets(&self, other: &Self, at: Cell) -> bool {
        self.over(other, at).any(|row| row != 0)
    }

    fn common(&self, other: &Self, at: Cell) -> i32 {
        self.over(other, at).map(|row| row.count_ones() as i32).sum()
    }
}
