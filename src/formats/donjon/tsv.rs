//! donjon's TSV, which has a cell for each square.

use std::collections::BTreeMap;

use super::{flight, side_of};
use crate::edit::tracing::{Cell, Door, Outlet, TracedDoor, Tracing, WINDS, cell};
use crate::error::{Error, Result};

/// A spreadsheet may have quoted it.
fn bare(cell: &str) -> &str {
    cell.trim().trim_matches('"')
}

pub fn is_tsv(text: &str) -> bool {
    let cells = || text.split(['\t', '\n']).map(bare).filter(|word| !word.is_empty()).take(400);
    text.contains('\t')
        && cells().filter(|word| word.eq_ignore_ascii_case("f")).count() * 2 > cells().count()
}

pub fn read_tsv(text: &str) -> Result<Tracing> {
    let mut lines: Vec<&str> = text.lines().collect();
    let widths: Vec<usize> = lines
        .iter()
        .filter(|line| line.contains('\t') || !line.trim().is_empty())
        .map(|line| line.split('\t').count())
        .collect();
    if let [before @ .., last] = &widths[..]
        && before
            .first()
            .is_some_and(|first| last < first && before.iter().all(|width| width == first))
    {
        return Err(Error::new(
            "the map is cut short: its last row is not whole",
            "download it again",
        ));
    }
    // Where every row is whole, a line with no tab is a stray, and not a row of rock.
    if widths.iter().all(|width| *width == widths[0]) {
        lines.retain(|line| line.contains('\t'));
    }
    let mut marks = BTreeMap::new();
    for (line, y) in lines.iter().zip(0..) {
        let words = line.split('\t').map(|word| bare(word).to_uppercase()).zip(0..);
        marks
            .extend(words.filter(|(word, _)| !word.is_empty()).map(|(word, x)| (cell(x, y), word)));
    }
    let mut tracing = Tracing { floor: marks.keys().copied().collect(), ..Tracing::default() };
    let is_wide = |at: Cell| {
        WINDS.iter().any(|wind| {
            [*wind, wind.right(), *wind + wind.right()]
                .iter()
                .all(|step| marks.contains_key(&(at + *step)))
        })
    };
    for (at, word) in &marks {
        let (kind, winds) = match word.as_str() {
            "F" | "SU" | "SD" => continue,
            "SUU" | "SDD" => {
                let inward = WINDS
                    .into_iter()
                    .find(|wind| marks.get(&(*at + *wind)).is_some_and(|near| *near == word[..2]));
                tracing.stairs.extend(flight(
                    &tracing.floor,
                    *at,
                    inward,
                    if word == "SUU" { Outlet::Up } else { Outlet::Down },
                ));
                continue;
            }
            door => door_called(door).ok_or_else(|| {
                let cause = format!(
                    "line {}: \"{}\" is not a square of a donjon map",
                    at.y + 1,
                    word.chars().take(20).collect::<String>()
                );
                Error::new(cause, "download the TSV again, or use donjon's JSON")
            })?,
        };
        let side = side_of(&tracing.floor, *at, &winds, is_wide);
        tracing.doors.extend(side.map(|side| TracedDoor {
            square: *at,
            side,
            kind,
            description: String::new(),
            secrets: String::new(),
        }));
    }
    tracing.find_rooms();
    Ok(tracing)
}

/// Its kind, and the two ways that one passes it.
fn door_called(word: &str) -> Option<(Door, [Cell; 2])> {
    let (kind, side) = word.split_at_checked(word.len() - 1)?;
    let (_, kind) = [("D", Door::Plain), ("DS", Door::Secret), ("DP", Door::Bars)]
        .into_iter()
        .find(|(own, _)| *own == kind)?;
    let wind = WINDS[["T", "R", "B", "L"].iter().position(|own| *own == side)?];
    Some((kind, [wind, -wind]))
}
