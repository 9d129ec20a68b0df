//! Finds a line across a level: through rooms rather than along walls, and clear of its tricks.

use super::draft::Draft;
use super::grid::{Cell, Ground, block, cell, under};
use crate::dice::Stream;
use crate::dungeon::FeatureKind;
use crate::geometry::{Bounds, Point};

/// What a square costs that the line must not cross. It may end there instead.
const BARRED: i32 = 400;
/// In squares: how far it keeps from those.
const BERTH: i32 = 2;
/// How far it runs on into the rock, past the last floor.
const OVERRUN: usize = 2;
const SHORTEST: usize = 9;
/// What each change of direction costs.
const BEND: i32 = 3;

impl Draft {
    /// Whether a course, or a fall of rock, must leave a space as it is.
    pub(super) fn is_inviolate(&self, space: usize) -> bool {
        let own = &self.spaces[space];
        !self.is_free(space)
            || space < self.old
            || own.is_loose
            || own.height.is_some()
            || !own.walls.is_empty()
            || self.has_landing(space)
            || self.districts[own.district].is_special()
            || own.features.iter().any(|it| it.kind == FeatureKind::Chasm)
    }

    /// Whether all that is within some squares of a point may be cut into.
    pub(super) fn may_cut_round(&self, at: Point, squares: f64) -> bool {
        under(Bounds::of([at]).grown((squares * 100.0) as i32)).all(|at| match self.grid.get(at) {
            Ground::Floor(space) | Ground::Edge(space) => !self.is_inviolate(space),
            ground => matches!(ground, Ground::Rock | Ground::Mixed),
        })
    }

    /// For each square, in reading order.
    fn tolls(&self, across: Cell) -> Vec<i32> {
        let grid = &self.grid;
        let all = || block(cell(0, 0), grid.size - cell(1, 1));
        let toll = |at: Cell| {
            let ground = grid.get(at);
            let edges = [across, -across].iter().filter(|it| grid.get(at + **it) != ground).count();
            let own = match ground {
                Ground::Floor(space) if self.spaces[space].is_passage() => 14,
                Ground::Floor(space) if self.spaces[space].area < 7.0 => 6,
                Ground::Floor(_) => 0,
                _ => 9,
            };
            own + edges as i32 * 3
        };
        let mut tolls: Vec<i32> = all().map(toll).collect();
        let mut charge = |at: Cell, toll: i32| {
            grid.index(at).into_iter().for_each(|at| tolls[at] = (tolls[at] + toll).min(BARRED));
        };
        let doors =
            self.links.iter().filter(|link| link.ends.iter().any(|it| self.spaces[*it].is_room()));
        for door in doors {
            under(Bounds::of([door.middle]).grown(90)).for_each(|at| charge(at, 5));
        }
        let is_barred: Vec<bool> = (0..self.spaces.len()).map(|it| self.is_inviolate(it)).collect();
        for at in all() {
            let is_barred = match grid.get(at) {
                Ground::Floor(space) | Ground::Edge(space) => is_barred[space],
                ground => ground == Ground::Kept,
            };
            if is_barred {
                block(at - cell(BERTH, BERTH), at + cell(BERTH, BERTH))
                    .for_each(|it| charge(it, BARRED));
            }
        }
        tolls
    }
}

/// One point for each square that it advances. None where there is no room for it.
pub fn find(stream: &mut Stream, draft: &Draft, is_straighter: bool) -> Option<Vec<Point>> {
    let tries = [cell(0, 1), cell(1, 0)].map(|onward| cheapest(stream, draft, onward));
    let rooms = |line: &Vec<Cell>| {
        let mut spaces: Vec<usize> =
            line.iter().filter_map(|at| draft.grid.space_at(at.centre())).collect();
        spaces.dedup();
        spaces.iter().filter(|space| draft.spaces[**space].is_room()).count() * 8 + line.len()
    };
    let cells = tries.into_iter().filter(|line| line.len() >= SHORTEST).max_by_key(rooms)?;
    let line = cells.into_iter().map(Cell::centre).collect();
    Some((0..if is_straighter { 14 } else { 3 }).fold(line, |line, _| smoothed(&line)))
}

fn smoothed(line: &[Point]) -> Vec<Point> {
    let inner = line.windows(3).map(|three| three[1].towards(three[0].towards(three[2], 0.5), 0.6));
    [line[0]].into_iter().chain(inner).chain([line[line.len() - 1]]).collect()
}

/// The line that steps `onward` all the way, keeping near a slanting, swaying guide.
fn cheapest(stream: &mut Stream, draft: &Draft, onward: Cell) -> Vec<Cell> {
    let across = cell(onward.y, onward.x);
    let tolls = draft.tolls(across);
    let floor = Bounds::of(draft.spaces.iter().flat_map(|space| space.outline.points()));
    let span = |axis: Cell| {
        let of = |at: Cell| at.x * axis.x + at.y * axis.y;
        let side = of(draft.grid.size);
        (of(Cell::at(floor.min)) - 1).max(2)..(of(Cell::at(floor.max)) + 1).min(side - 2)
    };
    let (rows, lanes) = (span(onward), span(across));
    let width = lanes.len();
    let from = stream.real(0.1, 0.9);
    let to = (1.0 - from + stream.real(-0.2, 0.2)).clamp(0.1, 0.9);
    let sway = stream.real(-0.18, 0.18);
    let at = |row: i32, lane: usize| onward * row + across * (lanes.start + lane as i32);
    let toll = |at: Cell| draft.grid.index(at).map_or(BARRED, |at| tolls[at]);

    // For each lane, and each of the three ways of having come to it.
    let mut totals = vec![[0; 3]; width];
    let mut trails: Vec<Vec<[usize; 3]>> = Vec::new();
    for row in rows.clone() {
        let share = f64::from(row - rows.start) / rows.len() as f64;
        let guide = from + (to - from) * share + sway * libm::sin(share * std::f64::consts::TAU);
        let mut next = vec![[i32::MAX / 2; 3]; width];
        let mut trail = vec![[1; 3]; width];
        for (lane, slant) in (0..width).flat_map(|lane| (0..3).map(move |slant| (lane, slant))) {
            let Some(before) = (lane + 1).checked_sub(slant).and_then(|it| totals.get(it)) else {
                continue;
            };
            let bent =
                |earlier: usize| before[earlier] + earlier.abs_diff(slant).pow(2) as i32 * BEND;
            let earlier = (0..3).min_by_key(|earlier| bent(*earlier)).unwrap_or(1);
            let astray = (lane as f64 - guide * width as f64).abs() * 0.35;
            next[lane][slant] = bent(earlier) + toll(at(row, lane)) + astray as i32;
            trail[lane][slant] = earlier;
        }
        totals = next;
        trails.push(trail);
    }
    let ends = (0..width).flat_map(|lane| (0..3).map(move |slant| (lane, slant)));
    let Some((mut lane, mut slant)) = ends.min_by_key(|(lane, slant)| totals[*lane][*slant]) else {
        return Vec::new();
    };
    let mut line = Vec::new();
    for (row, trail) in rows.zip(&trails).rev() {
        line.push(at(row, lane));
        (lane, slant) = (lane + 1 - slant, trail[lane][slant]);
    }
    let free = line.split(|at| toll(*at) >= BARRED).max_by_key(|run| run.len()).unwrap_or_default();
    let is_dug = |at: &Cell| draft.grid.is_dug(*at);
    match free.iter().position(is_dug).zip(free.iter().rposition(is_dug)) {
        Some((first, last)) => {
            free[first.saturating_sub(OVERRUN)..(last + OVERRUN + 1).min(free.len())].to_vec()
        }
        None => Vec::new(),
    }
}
