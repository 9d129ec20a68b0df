//! Finds each district its place on the sheet.
//!
//! A plan is tried every way round at every square, as rows of bits, and goes where it fits most
//! snugly. A large sheet is taken one ward at a time, so the work grows with its area.

use super::bits::Bits;
use super::character::{Character, Commission};
use super::clearance::greatest_blank;
use super::draft::Draft;
use super::grid::{Cell, Ground, block, cell, covered, under};
use super::plan::Plan;
use crate::dice::Stream;
use crate::dungeon::TrickKind;
use crate::generate::districts::{District, Scheme, caverns, procession};
use crate::generate::sheet::SHEET_SQUARES;
use crate::generate::tricks::works;
use crate::geometry::{Bounds, Point};
use crate::tables::Amount;

const WARD: Cell = cell(44, 54);
/// How far a district may reach into the next ward, which hides the seam.
const OVERREACH: i32 = 5;
/// Blank bits round a ward's own, for a plan's surroundings to fall on.
const RIM: i32 = 4;
/// The most rooms that the districts may come to on a sheet of 41 by 55. Annexes come after.
const ROOMS: f64 = 60.0;

pub fn site_districts(stream: &mut Stream, draft: &mut Draft, character: &Character) {
    let start = character.from;
    let end = draft.grid.size;
    let size = end - start;
    let wards =
        cell(((size.x + WARD.x / 2) / WARD.x).max(1), ((size.y + WARD.y / 2) / WARD.y).max(1));
    let corner = |ward: Cell| start + cell(size.x * ward.x / wards.x, size.y * ward.y / wards.y);
    let mut signature = character.signature;
    let mut special = character.special;
    let mut works = character.works.iter();
    let mut caves = Vec::new();
    for ward in block(cell(0, 0), wards - cell(1, 1)) {
        let from = corner(ward);
        let to = corner(ward + cell(1, 1));
        let squares = (to.x - from.x) * (to.y - from.y);
        let window = [from - cell(OVERREACH, OVERREACH), to + cell(OVERREACH, OVERREACH)]
            .map(|at| cell(at.x.clamp(start.x, end.x), at.y.clamp(start.y, end.y)));
        let mut spare = (ROOMS * f64::from(squares) / SHEET_SQUARES).max(20.0) as i32;
        // A centre stands by itself only in the middle ward, and only once.
        let mut may_have_a_centre = ward == cell(wards.x / 2, wards.y / 2);
        let mut commissions = character.commissions(stream, squares, signature, special);
        commissions.retain(|it| may_have_a_centre || it.schemes.len() > 1 || !it.has_a_centre());
        for (rank, commission) in commissions.into_iter().enumerate() {
            // A trick is sited early, so that districts come to stand round it.
            let work = if rank == 2 {
                works.next().and_then(|kind| site_work(stream, draft, *kind, window))
            } else {
                None
            };
            if let Some(plan) = work {
                spare -= plan.rooms().count() as i32;
                draft.lay(plan);
            }
            let setting = if commission.has_a_centre() { Setting::Central } else { Setting::Snug };
            if setting == Setting::Central && !may_have_a_centre && rank > 0 {
                continue;
            }
            let Some(plan) = site(stream, draft, &commission, window, spare, setting) else {
                continue;
            };
            may_have_a_centre &= !commission.has_a_centre();
            if plan.districts[0].is_natural() {
                let area = plan.spaces[0].outline.bounds();
                let chambers = (plan.spaces[0].area
                    / if plan.districts[0].is_special() { 75.0 } else { 36.0 })
                    as usize
                    + 2;
                draft.grid.change(under(area), Ground::Rock, Ground::Kept);
                caves.push((plan.districts[0], area, chambers));
                spare -= chambers as i32;
            } else {
                spare -= plan.rooms().count() as i32;
                draft.lay(plan);
            }
        }
        let schemes = character.schemes.iter().map(|scheme| scheme.district());
        signature = stream.pick(&schemes.chain([character.signature]).collect::<Vec<_>>());
        let specials = &character.palette.specials;
        special = specials.get(stream.index(specials.len().max(1) * 4)).copied();
    }
    for (kind, area, chambers) in caves {
        draft.grid.change(under(area), Ground::Kept, Ground::Rock);
        grow_caverns(stream, draft, kind, area.centre(), chambers + 1);
    }
    for ward in block(cell(0, 0), wards - cell(1, 1)) {
        fill_blanks(stream, draft, character, [corner(ward), corner(ward + cell(1, 1))]);
    }
}

/// One district, again and again, until no more of it fits.
pub fn fill_window(stream: &mut Stream, draft: &mut Draft, district: District, window: [Cell; 2]) {
    for _ in 0..if district.is_special() { 1 } else { 12 } {
        let spaces = draft.spaces.len();
        let (deepest, clearance) = greatest_blank(&draft.grid, window[0], window[1]);
        if district.is_natural() && clearance > 250.0 {
            let size = window[1] - window[0];
            grow_caverns(
                stream,
                draft,
                district,
                deepest,
                (size.x * size.y / 36).clamp(2, 14) as usize,
            );
        } else if !district.is_natural() {
            let commission = Commission::of(Scheme::Usual(district), 2);
            let plan = site(stream, draft, &commission, window, 60, Setting::Snug);
            plan.into_iter().for_each(|plan| draft.lay(plan));
        }
        if draft.spaces.len() == spaces {
            return;
        }
    }
}

/// A great blank gets one more district if one fits, and else a few caves.
fn fill_blanks(stream: &mut Stream, draft: &mut Draft, character: &Character, ward: [Cell; 2]) {
    let mut fillers = stream.shuffled(character.fillers());
    for _ in 0..2 {
        let (deepest, clearance) = greatest_blank(&draft.grid, ward[0], ward[1]);
        if clearance < 520.0 {
            return;
        }
        let is_crowded = draft.rooms().count() as f64 > draft.sheets() * ROOMS;
        let size = i32::from(!is_crowded && clearance > 700.0);
        let near = [-1, 1]
            .map(|side| Cell::at(deepest) + cell(13, 13) * side)
            .map(|at| cell(at.x.clamp(ward[0].x, ward[1].x), at.y.clamp(ward[0].y, ward[1].y)));
        let commission = fillers.pop().map(|scheme| Commission::of(scheme, size));
        match commission.and_then(|it| site(stream, draft, &it, near, 8, Setting::Snug)) {
            Some(plan) => draft.lay(plan),
            None if character.palette.caves < Amount::Some => {}
            None => grow_caverns(
                stream,
                draft,
                District::Caverns,
                deepest,
                (clearance / 150.0) as usize,
            ),
        }
    }
}

fn grow_caverns(
    stream: &mut Stream,
    draft: &mut Draft,
    kind: District,
    site: Point,
    chambers: usize,
) {
    if let Some(plan) =
        (0..3).find_map(|_| caverns::grow(stream, &draft.grid, kind, site, chambers))
    {
        draft.lay(plan);
    }
}

fn site_work(
    stream: &mut Stream,
    draft: &Draft,
    kind: TrickKind,
    window: [Cell; 2],
) -> Option<Plan> {
    let plan = works::plan(stream, kind);
    let mut ward = Ward::new(draft, window);
    // Its stubs must not point off the sheet.
    let blocked = ward.taken.grown(2).joined(&ward.off_sheet.grown(3));
    ward.off_sheet = Bits::new(ward.span.y);
    let (quarters, shift) = ward.best_place(stream, &plan, false, &blocked, Setting::Snug)?;
    Some(plan.moved(false, quarters, shift.point()))
}

/// For a lair: the first plan stands in the middle of the sheet, and the rest lean on it.
pub fn site_in_a_huddle(
    stream: &mut Stream,
    draft: &Draft,
    commission: &Commission,
    spare: i32,
) -> Option<Plan> {
    let setting = if draft.spaces.is_empty() { Setting::Central } else { Setting::Huddled };
    site(stream, draft, commission, [cell(0, 0), draft.grid.size], spare, setting)
}

/// Where a plan would best stand.
#[derive(Clone, Copy, PartialEq)]
enum Setting {
    Central,
    /// Against what is built, or against the sheet's edge.
    Snug,
    /// Against what is built.
    Huddled,
}

/// The commission's plan, moved to its place;
/// smaller, if it must be to fit or to have no more than `spare` rooms.
fn site(
    stream: &mut Stream,
    draft: &Draft,
    commission: &Commission,
    window: [Cell; 2],
    spare: i32,
    setting: Setting,
) -> Option<Plan> {
    if spare < 3 {
        return None;
    }
    let mut ward = Ward::new(draft, window);
    if setting == Setting::Huddled {
        ward.off_sheet = Bits::new(ward.span.y);
    }
    // Three squares of rock leave room for a passage to run between two districts.
    let gap = if draft.sheets() > 0.5 { stream.pick(&[2, 2, 3]) } else { 1 };
    for (size, gap) in (0..=commission.size)
        .rev()
        .map(|size| (size, if size == 0 { gap.min(2) } else { gap }))
        .filter(|(size, _)| (3 + size * 3) <= spare)
    {
        let blocked = ward.taken.grown(gap);
        let closed = blocked.joined(&ward.beyond);
        let (short, long) = commission.schemes[0].least_room(size);
        if ![(short, long), (long, short)].iter().any(|least| closed.has_room(ward.span.x, *least))
        {
            continue;
        }
        let plan = match commission.schemes[..] {
            [scheme] => scheme.plan(stream, size),
            _ => procession(stream, &commission.schemes, size),
        };
        let mirror = stream.percent(50);
        if plan.rooms().count() as i32 <= spare
            && let Some((quarters, shift)) =
                ward.best_place(stream, &plan, mirror, &blocked, setting)
        {
            return Some(plan.moved(mirror, quarters, shift.point()));
        }
    }
    None
}

/// Near the middle of what is `spare`; or to one end, where that would leave two useless strips.
fn central(stream: &mut Stream, spare: Cell) -> Cell {
    let mut along = |spare: i32| match spare {
        ..20 => stream.pick(&[0, spare]),
        _ => spare / 2 + stream.between(-spare / 8, spare / 8),
    };
    cell(along(spare.x), along(spare.y))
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
        let corner = from - rim;
        let span = to - from + rim * 2;
        let mut taken = Bits::new(span.y);
        let mut off_sheet = Bits::new(span.y);
        for at in block(cell(0, 0), span - cell(1, 1)) {
            match draft.grid.get(corner + at) {
                Ground::Rock => {}
                Ground::OffSheet => off_sheet.set(at),
                _ => taken.set(at),
            }
        }
        let beyond = Bits::frame(span, RIM);
        Self { corner, span, taken, off_sheet, beyond }
    }

    /// How many quarters to turn a plan, and how far to shift it.
    fn best_place(
        &self,
        stream: &mut Stream,
        plan: &Plan,
        mirror: bool,
        blocked: &Bits,
        setting: Setting,
    ) -> Option<(u32, Cell)> {
        let covers = plan.spaces.iter().flat_map(|space| covered(&space.outline));
        let mut cells: Vec<Cell> =
            covers.map(|(at, _)| if mirror { cell(-1 - at.x, at.y) } else { at }).collect();
        let mut best: Option<(i32, u32, Cell)> = None;
        for quarters in 0..4 {
            let extent = Bounds::of(cells.iter().map(|at| at.point()));
            let least = Cell::at(extent.min) - cell(RIM, RIM);
            let reach = Cell::at(extent.size()) + cell(RIM, RIM) * 2;
            let spare = self.span - reach - cell(1, 1);
            if spare.x >= 0 && spare.y >= 0 {
                let mut shape = Bits::new(reach.y + 1);
                cells.iter().for_each(|at| shape.set(*at - least));
                let surroundings = shape.grown(RIM);
                // The first plan has nothing to lean on, and stands anywhere along an edge;
                // a lake, well in from it.
                let places = match self.taken.is_empty() {
                    _ if setting == Setting::Central => {
                        let mut places: Vec<Cell> =
                            (0..12).map(|_| central(stream, spare)).collect();
                        places.retain(|at| shape.common(blocked, *at) == 0);
                        places
                    }
                    true if plan.districts == [District::Lake] => {
                        vec![cell(spare.x / 2, stream.between(spare.y / 3, spare.y * 2 / 3))]
                    }
                    true => vec![
                        cell(stream.between(0, spare.x), stream.pick(&[0, spare.y])),
                        cell(stream.pick(&[0, spare.x]), stream.between(0, spare.y)),
                    ],
                    false => shape.snug_places(blocked, spare),
                };
                for at in places {
                    let snugness = surroundings.common(&self.taken, at)
                        + surroundings.common(&self.off_sheet, at) * 2 / 3;
                    let leans = !self.taken.is_empty() && setting != Setting::Central;
                    let score = if leans { snugness } else { 0 } + stream.between(0, 12);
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
