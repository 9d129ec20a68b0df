//! One table: its die, its columns and its rows.

use std::collections::BTreeMap;

use super::effect::{self, Effect};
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
    pub past_end: Option<PastEnd>,
    /// What could not be understood in it.
    flaws: Vec<String>,
}

/// A table's own rule for a total beyond its last row.
#[derive(Debug, Clone)]
pub struct PastEnd {
    /// The last row is taken if it has not come up yet.
    pub last_once: bool,
    pub dice: Dice,
}

impl PastEnd {
    /// Reads "Past the end: roll d20+d10", or "Past the end: the last row once a visit, then roll d20+d12".
    pub(super) fn read(text: &str) -> Option<Self> {
        let text = text.to_lowercase();
        let rule = text.split_once("past the end")?.1;
        let dice = rule.rsplit_once("roll ")?.1.trim_start_matches("again on ").trim_end_matches('.').parse().ok()?;
        Some(Self { last_once: rule.contains("last row"), dice })
    }
}

#[derive(Debug)]
pub struct Row {
    pub line: usize,
    spans: Vec<Span>,
    cells: Vec<String>,
    pub effects: Vec<Effect>,
}

impl Row {
    /// The first cell after the key.
    pub fn text(&self) -> &str {
        self.cells.first().map_or("", String::as_str)
    }

    /// What it is called, and the rest of its text: "Orchard: old trees in rows" is an orchard.
    pub fn name_and_rest(&self) -> (&str, &str) {
        name_and_rest(self.text())
    }

    /// The lowest total that brings it up, and the highest.
    pub fn span(&self) -> Span {
        self.spans.iter().fold((i64::MAX, i64::MIN), |all, span| (all.0.min(span.0), all.1.max(span.1)))
    }

    pub fn covers(&self, total: i64) -> bool {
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
        let mut table = Self {
            name: name.into(),
            file: file.into(),
            line,
            die: None,
            columns: vec![],
            rows: vec![],
            past_end: None,
            flaws: vec![],
        };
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
            table.rows.push(Row { line, spans, cells, effects: Vec::new() });
        }
        columns.drain(..usize::from(keyed));
        table.columns = columns.iter().map(|column| plain(column)).collect();
        table.die = header_die.or(heading_die).or_else(|| keyed.then(|| table.implied_die()));
        table.read_effects();
        Ok(table)
    }

    /// A column of prose may be headed Effect too, and is left as text.
    fn read_effects(&mut self) {
        let read: Vec<_> = self.rows.iter().map(|row| effect::read(self.cell(row, "Effect"))).collect();
        let is_an_effect =
            |cell: &std::result::Result<Vec<Effect>, String>| cell.as_ref().is_ok_and(|all| !all.is_empty());
        let unread = read.iter().filter(|cell| cell.is_err()).count();
        if self.columns.first().is_some_and(|first| first == "effect") || unread > 1 && !read.iter().any(is_an_effect) {
            return;
        }
        for (index, cell) in read.into_iter().enumerate() {
            match cell {
                Ok(effects) => self.rows[index].effects = effects,
                Err(part) => self.flaws.push(format!(
                    "{}: \"{part}\" is not an effect, and does nothing; the effects are {}",
                    self.place(self.rows[index].line),
                    effect::VOCABULARY
                )),
            }
        }
    }

    /// The highest total that has a row.
    pub fn end(&self) -> i64 {
        self.rows.iter().map(|row| row.span().1).max().unwrap_or_default()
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

    /// What a roll on it is called, where the procedure has no name for it.
    pub fn roll_name(&self) -> String {
        crate::words::loosely(&self.name).replace(' ', "-")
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
        // A table that is looked up by floor has no die of its own.
        let (least, most) =
            if plain(&self.name) == "region" { (i64::MIN, i64::MAX) } else { (dice.range(0).0, dice.range(deepest).1) };
        let idle = spans.iter().filter(|((low, high), _)| *low > most || *high < least);
        overlaps
            .chain(idle.map(|(_, line)| format!("{}: {dice} cannot bring up this row", self.place(*line))))
            .chain(self.flaws.iter().cloned())
            .collect()
    }

    fn place(&self, line: usize) -> String {
        format!("{}, line {line} ({})", self.file, self.name)
    }

    pub fn error(&self, line: usize, cause: impl Into<String>, hint: impl Into<String>) -> Error {
        Error::new(cause, hint).at(self.place(line))
    }
}

/// Splits a row's text at the end of its name, if it begins with one.
pub fn name_and_rest(text: &str) -> (&str, &str) {
    const LONGEST: usize = 60;
    let ends_a_word = |at: usize| text[..at].rsplit([' ', '(']).next().is_some_and(|word| word.chars().count() > 3);
    let marks = [": ", " – ", " — ", "—", " - ", ". ", "! "].into_iter().filter_map(|mark| {
        let mut found = text.match_indices(mark).map(|(at, _)| at);
        Some((found.find(|at| *at > 0 && (mark != ". " || ends_a_word(*at)))?, mark))
    });
    match marks.min() {
        Some((at, "! ")) if at < LONGEST => (&text[..=at], text[at + 1..].trim()),
        Some((at, mark)) if at < LONGEST => (text[..at].trim(), text[at + mark.len()..].trim()),
        _ => (text, ""),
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
