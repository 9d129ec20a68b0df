//! One table: its die, its columns and its rows.

use std::collections::BTreeMap;

use super::keys::{self, Span};
use crate::dice::{Dice, Stream};
use crate::error::{Error, Result};

const MOST_ROWS: usize = 10_000;

#[derive(Debug)]
pub struct Table {
    pub name: String,
    pub file: String,
    pub line: usize,
    /// None where the rows have no keys, and so are equally likely.
    pub die: Option<Dice>,
    columns: Vec<String>,
    /// Never empty.
    pub rows: Vec<Row>,
}

#[derive(Debug)]
pub struct Row {
    pub line: usize,
    spans: Vec<Span>,
    cells: Vec<String>,
}

impl Row {
    /// The first cell after the key.
    pub fn text(&self) -> &str {
        self.cells.first().map_or("", String::as_str)
    }

    fn covers(&self, total: i64) -> bool {
        self.spans.iter().any(|(low, high)| (*low..=*high).contains(&total))
    }
}

impl Table {
    /// Makes a table of the cells under a heading. `rows` holds each row's line and cells, and is not empty.
    pub(super) fn new(
        heading: &str,
        file: &str,
        mut columns: Vec<String>,
        rows: Vec<(usize, Vec<String>)>,
    ) -> Result<Self> {
        let (name, heading_die) = split_die(heading);
        let header_die = columns.first().and_then(|header| die_in(header));
        let key = |cells: &[String]| cells.first().and_then(|cell| keys::read(cell));
        let mostly_keys = rows.iter().filter(|(_, cells)| key(cells).is_some()).count() * 2 > rows.len();
        let keyed = columns.len() > 1 && (header_die.is_some() || mostly_keys);
        let line = rows.first().map_or(0, |(line, _)| line.saturating_sub(2));
        let mut table = Self { name: name.into(), file: file.into(), line, die: None, columns: vec![], rows: vec![] };
        if rows.len() > MOST_ROWS {
            return Err(table.error(line, format!("a table may have {MOST_ROWS} rows at most"), "split it in two"));
        }
        for (index, (line, mut cells)) in (1..).zip(rows) {
            let spans = if keyed { key(&cells) } else { Some(vec![(index, index)]) };
            let Some(spans) = spans else {
                return Err(table.error(
                    line,
                    format!("\"{}\" is not a roll", cells[0]),
                    "write it like 3, 3-5 or 10+",
                ));
            };
            cells.drain(..usize::from(keyed));
            table.rows.push(Row { line, spans, cells });
        }
        columns.drain(..usize::from(keyed));
        table.columns = columns.iter().map(|column| plain(column)).collect();
        table.die = header_die.or(heading_die).or_else(|| keyed.then(|| table.implied_die()));
        Ok(table)
    }

    /// Rows 1 to 8 imply 1d8, and rows 2 to 12 imply 2d6.
    fn implied_die(&self) -> Dice {
        let ends = || self.rows.iter().flat_map(|row| &row.spans).flat_map(|(low, high)| [*low, *high]);
        let closed = || ends().filter_map(|end| u32::try_from(end).ok());
        let (low, high) = (closed().min().unwrap_or(1), closed().max().unwrap_or(1).clamp(1, 1_000_000));
        if (2..=10).contains(&low) && high.is_multiple_of(low) {
            Dice::plain(low, high / low)
        } else {
            Dice::plain(1, high)
        }
    }

    /// The row that a total brings up. A total past either end takes the row at that end.
    pub fn row_for(&self, total: i64) -> Result<&Row> {
        if let Some(row) = self.rows.iter().find(|row| row.covers(total)) {
            return Ok(row);
        }
        let spans = || self.rows.iter().flat_map(|row| row.spans.iter().map(move |span| (*span, row)));
        let above = spans().filter(|((low, _), _)| *low > total).min_by_key(|(span, _)| *span);
        let below = spans().filter(|((_, high), _)| *high < total).max_by_key(|(span, _)| *span);
        match (below, above) {
            (Some((_, row)), None) | (None, Some((_, row))) => Ok(row),
            _ => Err(self.error(self.line, format!("no row covers {total}"), "add that row, or widen one beside it")),
        }
    }

    /// The die that is thrown, whether or not one is named.
    pub fn dice(&self) -> Dice {
        self.die.clone().unwrap_or_else(|| Dice::plain(1, self.rows.len() as u32))
    }

    pub fn roll(&self, stream: &mut Stream, depth: i64) -> Result<&Row> {
        self.row_for(self.dice().roll(stream, depth).total())
    }

    /// Each row that can come up, with the totals that bring it and their chance together.
    pub fn chances(&self, depth: i64) -> Result<Vec<(&Row, Vec<i64>, f64)>> {
        let mut rows = BTreeMap::new();
        for (total, chance) in self.dice().odds(depth)?.chances() {
            let row = self.row_for(total)?;
            let entry = rows.entry(row.line).or_insert((row, Vec::new(), 0.0));
            entry.1.push(total);
            entry.2 += chance;
        }
        Ok(rows.into_values().collect())
    }

    /// A row's cell under a heading; empty where there is no such column.
    pub fn cell<'a>(&self, row: &'a Row, column: &str) -> &'a str {
        let column = plain(column);
        self.columns
            .iter()
            .position(|name| *name == column)
            .and_then(|index| row.cells.get(index))
            .map_or("", String::as_str)
    }

    /// A cell that holds dice or a number. An empty one counts as 0.
    pub fn dice_in(&self, row: &Row, column: &str) -> Result<Dice> {
        let text = self.cell(row, column).trim_end_matches('%');
        (if text.is_empty() { "0" } else { text }).parse().map_err(|error: Error| error.at(self.place(row.line)))
    }

    /// Refuses a table that lacks one of `columns`.
    pub fn needs(&self, columns: &[&str]) -> Result<&Self> {
        match columns.iter().find(|column| !self.columns.contains(&plain(column))) {
            Some(missing) => Err(self.error(
                self.line,
                format!("there is no {missing} column"),
                "add it, as in the built-in table of that name",
            )),
            None => Ok(self),
        }
    }

    pub(super) fn cells(&self) -> impl Iterator<Item = (usize, &str)> {
        self.rows.iter().flat_map(|row| row.cells.iter().map(|cell| (row.line, cell.as_str())))
    }

    /// What is odd about the table, though it can be rolled.
    pub(super) fn doubts(&self) -> Vec<String> {
        let mut spans: Vec<(Span, usize)> =
            self.rows.iter().flat_map(|row| row.spans.iter().map(|span| (*span, row.line))).collect();
        spans.sort_unstable();
        let overlaps = spans.windows(2).filter(|pair| pair[0].0.1 >= pair[1].0.0).map(|pair| {
            format!("{}: its roll is also on line {}; the earlier row wins", self.place(pair[1].1), pair[0].1)
        });
        let (dice, deepest) = (self.dice(), crate::dice::MOST_DEPTH);
        let (least, most) = (dice.range(0).0, dice.range(deepest).1);
        let idle = spans.iter().filter(|((low, high), _)| *low > most || *high < least);
        overlaps
            .chain(idle.map(|(_, line)| format!("{}: {dice} cannot bring up this row", self.place(*line))))
            .collect()
    }

    fn place(&self, line: usize) -> String {
        format!("{}, line {line} ({})", self.file, self.name)
    }

    pub fn error(&self, line: usize, cause: impl Into<String>, hint: impl Into<String>) -> Error {
        Error::new(cause, hint).at(self.place(line))
    }
}

/// A name as it is compared: in any letter case or spacing, and singular or plural.
pub fn plain(name: &str) -> String {
    let name = name.trim().trim_end_matches(['s', 'S', ':']);
    if name.is_ascii() && !name.contains("  ") {
        return name.to_ascii_lowercase();
    }
    name.split_whitespace().collect::<Vec<_>>().join(" ").to_lowercase().replace('’', "'")
}

/// The die in `d20`, `dice: 1d20` or `Roll 2d6`.
fn die_in(text: &str) -> Option<Dice> {
    let text = text.to_lowercase();
    text.trim().trim_start_matches("dice:").trim_start_matches("roll").parse().ok().filter(Dice::is_random)
}

/// "Events (roll d20)" is the table Events, on a d20.
fn split_die(heading: &str) -> (&str, Option<Dice>) {
    let bracketed = heading.trim().strip_suffix(')').and_then(|rest| rest.split_once('('));
    match bracketed.and_then(|(name, inside)| Some((name, die_in(inside)?))) {
        Some((name, die)) => (name.trim(), Some(die)),
        None => (heading.trim(), None),
    }
}
