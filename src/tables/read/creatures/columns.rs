//! Creatures that are the rows of a table: with a column for each figure, or a stat line each.

use super::field::Field;
use super::line::split_off_stats;
use super::record::Record;
use crate::tables::{Row, StatBlock, Table, counted, plain};

/// Whether some cells could only head the columns of a bestiary.
pub fn is_a_header(cells: &[String]) -> bool {
    cells.iter().filter(|cell| Field::named(cell).is_of_a_fight()).count() >= 2
}

/// It marks a table whose columns are their figures.
pub fn in_table(table: &mut Table) -> Vec<StatBlock> {
    if table.is_a_kit() || table.column("Furniture").is_some() {
        return Vec::new();
    }
    let fields: Vec<Field> = table.columns.iter().map(|header| Field::named(header)).collect();
    let name_at = fields.iter().position(|field| *field == Field::Name);
    let is_said_to_be = plain(&table.name) == "bestiary" && fields.len() > 1
        || name_at.is_some_and(|at| ["monster", "creature"].contains(&&*plain(&table.columns[at])))
            && fields.iter().any(|field| field.is_a_measure());
    let has_figures = fields.iter().any(|field| field.is_of_a_fight() || *field == Field::Line);
    let record_of = |row: &Row| {
        let name = row.cell_at(name_at.or(Some(0)));
        let mut record = Record { line: row.line, is_a_row: true, ..Record::default() };
        let (name, stats) = split_off_stats(name).unwrap_or((name, ""));
        let name = counted(name).1;
        record.name = name.trim_start_matches("[[").trim_end_matches("]]").into();
        record.add(Field::Line, "", stats);
        let cells = fields.iter().zip(&table.columns).zip(&row.cells).enumerate();
        let others = cells.filter(|(at, _)| *at != name_at.unwrap_or(0));
        for (_, ((field, label), cell)) in others.filter(|_| has_figures || is_said_to_be) {
            let is_taken = *field == Field::Name;
            record.add(if is_taken { Field::Other } else { *field }, label, cell);
        }
        record
    };
    let is_a_sum = |row: &&Row| ["total", "sum", "average"].contains(&&*plain(row.text()));
    let may_be_one = |row: &&Row| {
        has_figures
            || is_said_to_be
            || super::line::may_have_stats(row.cell_at(name_at.or(Some(0))))
    };
    let rows = table.rows.iter().filter(may_be_one);
    let records = rows.filter(|row| !is_a_sum(row)).map(record_of);
    let creatures: Vec<StatBlock> = records
        .filter(|record| record.is_a_creature() || is_said_to_be && record.has_a_name())
        .map(|record| record.into_block(&table.file))
        .collect();
    table.is_a_bestiary = (has_figures || is_said_to_be) && !creatures.is_empty();
    creatures
}
