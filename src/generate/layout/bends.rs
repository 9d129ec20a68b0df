//! Passages that leave the grid: a bend cut across on the slant, and a tunnel worn by water.

use super::draft::Draft;
use super::grid::{Cell, Ground, block, cell, covered};
use crate::dice::Stream;
use crate::geometry::{Outline, Point, band};

/// The first and last squares of a route that an outline takes the place of.
/// The route's own ends are never among them.
pub type Stretch = (usize, usize, Outline);

/// Whether an outline lies in rock, and keeps clear of other floor where it strays from its route.
fn is_in_rock(draft: &Draft, outline: &Outline, cells: &[Cell]) -> bool {
    let near_floor = |at: Cell| {
        block(at - cell(1, 1), at + cell(1, 1))
            .any(|near| matches!(draft.grid.get(near), Ground::Floor(_)))
    };
    let ends = [cells[0], cells[cells.len() - 1]];
    covered(outline).iter().all(|(at, _)| {
        draft.grid.is_rock(*at) && !ends.contains(at) && (cells.contains(at) || !near_floor(*at))
    })
}

/// The widest cut across a bend that there is rock for.
pub fn slant(draft: &Draft, cells: &[Cell]) -> Option<Stretch> {
    let wind = |index: usize| cells[index + 1] - cells[index];
    let bends: Vec<usize> =
        (1..cells.len() - 1).filter(|index| wind(index - 1) != wind(*index)).collect();
    (2..=7).rev().flat_map(|reach| bends.iter().map(move |bend| (reach, *bend))).find_map(
        |(reach, bend)| {
            let first = bend.checked_sub(reach + 1)? + 1;
            let last = Some(bend + reach).filter(|last| last + 1 < cells.len())?;
            if bends.iter().any(|other| *other != bend && (first..=last).contains(other)) {
                return None;
            }
            let line = [
                cells[first].side(-wind(first)),
                cells[first].centre(),
                cells[last].centre(),
                cells[last].side(wind(last)),
            ];
            Some((first, last, band(&line, 1.0)))
                .filter(|(.., outline)| is_in_rock(draft, outline, cells))
        },
    )
}

/// The whole middle of a route, with its bends eased and its walls made rough.
pub fn burrow(stream: &mut Stream, draft: &Draft, cells: &[Cell]) -> Option<Stretch> {
    let last = cells.len().checked_sub(2).filter(|last| *last >= 2)?;
    let mut line: Vec<Point> = (1..=last)
        .flat_map(|index| {
            [cells[index].side(cells[index - 1] - cells[index]), cells[index].centre()]
        })
        .collect();
    line.push(cells[last].side(cells[last + 1] - cells[last]));
    for _ in 0..6 {
        for index in 2..line.len() - 2 {
            line[index] = line[index].towards(line[index - 1].towards(line[index + 1], 0.5), 0.6);
        }
    }
    let phase = stream.real(0.0, 6.0);
    let pace = stream.real(0.55, 0.9);
    let mut wall = |side: f64| -> Vec<Point> {
        let at = |index: usize| {
            let across =
                (line[(index + 1).min(line.len() - 1)] - line[index.saturating_sub(1)]).right();
            // It is square at each end, to meet what is built.
            let wildness = (index.min(line.len() - 1 - index) as f64 / 4.0).min(1.0);
            let stray =
                libm::sin(phase + index as f64 * pace) * 24.0 + side * stream.real(-12.0, 16.0);
            line[index] + across.sized(side * 50.0 + stray * wildness)
        };
        (0..line.len()).map(at).collect()
    };
    let outline: Outline =
        wall(-1.0).into_iter().chain(wall(1.0).into_iter().rev()).collect::<Vec<_>>().into();
    is_in_rock(draft, &outline, cells).then_some((1, last, outline))
}
