//! Finds a place's exits, and the way or the row that an action names.

use crate::dungeon::{Model, PlaceId, Way, WayId};
use crate::error::{Error, Result};
use crate::tables::{Row, Table};
use crate::words::{called, listed};

/// The position of a way, which must lead from the party's place.
pub fn exit_position(model: &Model, id: &WayId) -> Result<usize> {
    let here = model.here();
    let way = model.ways.iter().rposition(|way| way.id == *id && way.leaves(&here.id));
    way.ok_or_else(|| Error::cannot(format!("that way does not lead from {}", here.label())))
}

/// The ways that can be taken from a place, with their positions:
/// the lettered ones in order, and then the rest.
pub fn exits_of<'a>(model: &'a Model, here: &PlaceId) -> Vec<(usize, &'a Way)> {
    let mut exits: Vec<_> =
        model.ways.iter().enumerate().filter(|(_, way)| way.leaves(here)).collect();
    exits.sort_by_key(|(_, way)| {
        (way.letter_at(here).is_empty(), way.letter_at(here).len(), way.letter_at(here))
    });
    exits
}

/// A row, by a total that brings it up or by its name.
pub fn row_called<'a>(table: &'a Table, typed: &str) -> Result<&'a Row> {
    let rows: Vec<&Row> = match typed.trim().parse() {
        Ok(total) => table.rows.iter().filter(|row| row.covers(total)).take(1).collect(),
        Err(_) => called(typed, &table.rows, |row| row.name_and_rest().0.into()),
    };
    let name = |row: &Row| crate::words::loosely(row.name_and_rest().0);
    match rows[..] {
        [first, ..] if rows.iter().all(|row| name(row) == name(first)) => Ok(first),
        [] => Err(Error::new(
            format!("{} has no row \"{}\"", table.name, typed.trim()),
            "give a row's number, or a word of its name",
        )),
        _ => {
            let some = rows
                .iter()
                .take(6)
                .map(|row| format!("{} ({})", row.span().0, row.name_and_rest().0));
            let cause =
                format!("\"{}\" could be {}", typed.trim(), listed(&some.collect::<Vec<_>>()));
            Err(Error::new(cause, "give its number"))
        }
    }
}
