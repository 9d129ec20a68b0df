//! One table: its die, its columns and its rows. Every reader ends here.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::OnceLock;

use super::Effect;
use super::keys::TotalRange;
use super::names::{family, name_and_rest, plain};
use super::phrases::{Again, PastEnd};
use crate::dice::{Dice, Stream};
use crate::error::{Error, Result};
use crate::tables::Flaw;

/// Columns that say more of a row's result. Any other is a table in its own right.
const ATTRIBUTES: [&str; 31] = [
    "read aloud",
    "description",
    "referee",
    "effect",
    "stat",
    "way",
    "note",
    "weight",
    "chance",
    "unique",
    "worth",
    "key",
    "hallway",
    "furniture",
    "power",
    "value",
    "one",
    "many",
    "number",
    "hit dice",
    "hit point",
    "armour cla",
    "move",
    "special",
    "haunt",
    "retinue",
    "running",
    "turn",
    "page",
    "text",
    "meaning",
];

#[derive(Debug, Clone, Default)]
pub struct Table {
    pub name: String,
    /// What else it may be called: its header, its caption or its block id.
    pub aliases: Vec<String>,
    pub file: String,
    pub line: usize,
    /// None where the rows have no keys, and so are equally likely.
    pub die: Option<Dice>,
    /// The die was written down, and was not worked out from the rows.
    pub is_die_stated: bool,
    /// As they were written, less the key's.
    pub columns: Vec<String>,
    /// Never empty.
    pub rows: Vec<Row>,
    pub manner: Manner,
    pub past_end: Option<PastEnd>,
    /// Its columns are creatures' figures.
    pub is_a_bestiary: bool,
    /// What could not be understood in it.
    pub(super) unread: Vec<Flaw>,
    /// Where each run of totals starts, and the row that has it.
    pub(super) runs: OnceLock<Vec<(i64, Option<usize>)>>,
}

/// How many of a table's rows come up at once.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub enum Manner {
    /// Where rows overlap, the earlier wins.
    #[default]
    One,
    /// All that have the total.
    AllThatMatch,
    /// Each by its own chance.
    EachByChance,
}

#[derive(Debug, Clone, Default)]
pub struct Row {
    pub index: usize,
    pub line: usize,
    /// Empty for a row that has no weight.
    pub spans: Vec<TotalRange>,
    pub cells: Vec<String>,
    pub effects: Vec<Effect>,
    pub again: Option<Again>,
    /// So many in so many, where each row has its own.
    pub chance: Option<(u32, u32)>,
    /// What it has in `(effect: ...)`.
    pub marked_effect: Option<String>,
    /// It has `(aloud)`, and so is for the players.
    pub is_aloud: bool,
}

impl Row {
    /// The first cell after the key.
    pub fn text(&self) -> &str {
        self.cells.first().map_or("", String::as_str)
    }

    /// Empty where there is no such column.
    pub fn cell_at(&self, column: Option<usize>) -> &str {
        column.and_then(|at| self.cells.get(at)).map_or("", String::as_str)
    }

    /// What it is called, and the rest of its text: "Orchard: old trees in rows" is an orchard.
    pub fn name_and_rest(&self) -> (&str, &str) {
        name_and_rest(self.text())
    }

    /// The lowest total that brings it up, and the highest.
    pub fn span(&self) -> TotalRange {
        self.spans
            .iter()
            .copied()
            .reduce(|all, span| (all.0.min(span.0), all.1.max(span.1)))
            .unwrap_or_default()
    }

    pub fn covers(&self, total: i64) -> bool {
        self.spans.iter().any(|(low, high)| (*low..=*high).contains(&total))
    }
}

impl Table {
    /// What a roll on it is called, where the procedure has no name for it.
    pub fn roll_name(&self) -> String {
        crate::words::loosely(&self.name).replace(' ', "-")
    }

    /// The die that is thrown, whether or not one is named.
    pub fn dice(&self) -> Dice {
        self.die.clone().unwrap_or_else(|| Dice::plain(1, self.rows.len() as u32))
    }

    /// The highest total that has a row.
    pub fn end(&self) -> i64 {
        match self.runs().last() {
            Some((start, None)) => start.saturating_sub(1),
            _ => i64::MAX,
        }
    }

    pub(super) fn runs(&self) -> &[(i64, Option<usize>)] {
        self.runs.get_or_init(|| {
            let mut ends: Vec<(i64, bool, usize, i64)> = Vec::new();
            for (row, (low, high)) in
                self.rows.iter().flat_map(|row| row.spans.iter().map(|span| (row.index, *span)))
            {
                ends.push((low, true, row, high));
                ends.extend(high.checked_add(1).map(|after| (after, false, row, high)));
            }
            ends.sort_unstable();
            let mut open = BTreeSet::new();
            let mut runs = vec![(i64::MIN, None)];
            for at in ends.chunk_by(|a, b| a.0 == b.0) {
                for (_, opens, row, high) in at {
                    _ = if *opens {
                        open.insert((*row, *high))
                    } else {
                        open.remove(&(*row, *high))
                    };
                }
                runs.pop_if(|(start, _)| *start == at[0].0);
                runs.push((at[0].0, open.first().map(|(row, _)| *row)));
            }
            runs
        })
    }

    /// The row that a total brings up.
    /// One that has no row, in a gap or past an end, takes the nearest.
    pub fn row_for(&self, total: i64) -> &Row {
        let runs = self.runs();
        let at = runs.partition_point(|(start, _)| *start <= total) - 1;
        let below = at
            .checked_sub(1)
            .and_then(|below| Some((total.abs_diff(runs[at].0).saturating_add(1), runs[below].1?)));
        let above =
            runs.get(at + 1).and_then(|(start, row)| Some((start.abs_diff(total), (*row)?)));
        let nearest = || {
            below.into_iter().chain(above).min_by_key(|(distance, _)| *distance).map(|(_, row)| row)
        };
        &self.rows[runs[at].1.or_else(nearest).unwrap_or(0)]
    }

    /// Every total from the first row to the last, in runs, each with the row that it brings up.
    pub fn shares(&self) -> Vec<(&Row, i64, i64)> {
        let runs = self.runs();
        let mut shares: Vec<(&Row, i64, i64)> = Vec::new();
        for (at, (start, row)) in runs.iter().enumerate() {
            let end = runs.get(at + 1).map_or(i64::MAX, |(next, _)| next - 1);
            let parts = match row {
                Some(_) => vec![(*start, end)],
                None if at == 0 || end == i64::MAX => Vec::new(),
                None => vec![(*start, start.midpoint(end)), (start.midpoint(end) + 1, end)],
            };
            for (low, high) in parts.into_iter().filter(|(low, high)| low <= high) {
                match shares.last_mut().filter(|last| last.0.index == self.row_for(low).index) {
                    Some(last) => last.2 = high,
                    None => shares.push((self.row_for(low), low, high)),
                }
            }
        }
        shares
    }

    /// One row, for a caller that can use no more: one that only says to roll again is passed over.
    pub fn roll(&self, stream: &mut Stream, depth: i64) -> &Row {
        let mut tries = (0..20).map(|_| self.row_for(self.dice().roll(stream, depth).total()));
        tries
            .find(|row| row.again.as_ref().is_none_or(|again| again.keeps))
            .unwrap_or(&self.rows[0])
    }

    /// Each row that can come up, with the totals that bring it and their chance together.
    pub fn chances(&self, depth: i64) -> Result<Vec<(&Row, Vec<i64>, f64)>> {
        let mut rows = BTreeMap::new();
        for (total, chance) in self.dice().odds(depth)?.chances() {
            let row = self.row_for(total);
            let entry = rows.entry(row.index).or_insert((row, Vec::new(), 0.0));
            entry.1.push(total);
            entry.2 += chance;
        }
        Ok(rows.into_values().collect())
    }

    /// One of rows that are equally likely.
    pub fn of(name: &str, results: impl IntoIterator<Item = String>) -> Self {
        let row = |(index, text): (usize, String)| {
            let total = index as i64 + 1;
            Row { index, spans: vec![(total, total)], cells: vec![text], ..Row::default() }
        };
        let rows: Vec<Row> = results.into_iter().enumerate().map(row).collect();
        let die = Some(Dice::plain(1, rows.len() as u32));
        Self { name: name.into(), die, rows, ..Self::default() }
    }

    pub fn column(&self, name: &str) -> Option<usize> {
        fn stem(name: &str) -> &str {
            name.trim_end_matches(['s', 'S', ':'])
        }
        let initial = |name: &str| name.as_bytes().first().map(u8::to_ascii_lowercase);
        self.columns.iter().position(|own| {
            initial(own) == initial(name) && stem(own).eq_ignore_ascii_case(stem(name))
        })
    }

    /// A row's cell under a heading; empty where there is no such column.
    pub fn cell<'a>(&self, row: &'a Row, column: &str) -> &'a str {
        row.cell_at(self.column(column))
    }

    /// A row's cell under a heading, unless that is its result's own.
    pub fn attribute<'a>(&self, row: &'a Row, column: &str) -> &'a str {
        if self.column(column) == Some(0) { "" } else { self.cell(row, column) }
    }

    /// A row's result, with its description.
    pub fn wording(&self, row: &Row) -> String {
        let is_prose = self.rows.iter().take(20).all(|row| row.effects.is_empty());
        let more = ["Description", "Text", "Meaning", "Notes"]
            .into_iter()
            .chain(is_prose.then_some("Effect"));
        let parts = [row.text()].into_iter().chain(more.map(|column| self.attribute(row, column)));
        parts.filter(|part| !part.is_empty()).collect::<Vec<_>>().join(": ")
    }

    /// Itself; or a table for each level, if it has a column for each.
    pub(super) fn by_levels(self) -> Vec<Self> {
        let is_a_level = |header: &String| family(header).is_some_and(|(rest, _)| rest.is_empty());
        if self.columns.len() < 2 || !self.columns.iter().all(is_a_level) {
            return vec![self];
        }
        let of_level = |(at, header): (usize, &String)| {
            let mut table = self.column_as_a_table(at);
            table.name = format!("{}, {}", self.name.trim_end_matches(header.as_str()), header);
            table.rows.retain(|row| !row.text().is_empty());
            table.rows.iter_mut().enumerate().for_each(|(index, row)| row.index = index);
            table.columns = vec!["Result".into()];
            table
        };
        self.columns.iter().enumerate().map(of_level).filter(|it| !it.rows.is_empty()).collect()
    }

    /// The tables that its other columns of results are.
    pub fn other_columns(&self) -> impl Iterator<Item = Self> + '_ {
        let tells_of_things =
            self.is_a_kit() || self.column("Known by").is_some() || self.is_a_bestiary;
        let others = self.columns.iter().enumerate().skip(1).filter(move |_| !tells_of_things);
        others
            .filter(move |(_, name)| {
                self.manner != Manner::EachByChance && !ATTRIBUTES.contains(&plain(name).as_str())
            })
            .map(|(at, _)| self.column_as_a_table(at))
    }

    fn column_as_a_table(&self, at: usize) -> Self {
        let header = &self.columns[at];
        let row = |row: &Row| {
            let cell = row.cells.get(at).cloned().unwrap_or_default();
            Row {
                again: Again::read(&cell),
                cells: vec![cell],
                spans: row.spans.clone(),
                effects: Vec::new(),
                marked_effect: None,
                ..*row
            }
        };
        let own_name = if header.is_empty() { (at + 1).to_string() } else { header.clone() };
        Self {
            name: format!("{}: {own_name}", self.name),
            aliases: vec![header.clone()],
            file: self.file.clone(),
            die: self.die.clone(),
            columns: vec![header.clone()],
            rows: self.rows.iter().map(row).collect(),
            past_end: self.past_end.clone(),
            unread: Vec::new(),
            runs: OnceLock::new(),
            ..*self
        }
    }

    /// A cell that holds dice or a number. An empty one counts as 0.
    pub fn dice_in(&self, row: &Row, column: &str) -> Result<Dice> {
        let text = self.cell(row, column).trim_end_matches('%').trim_end_matches("gp");
        (if text.is_empty() { "0" } else { text })
            .parse()
            .map_err(|error: Error| error.at(self.place(row.line)))
    }

    /// Refuses a table that lacks one of `columns`.
    pub fn needs(&self, columns: &[&str]) -> Result<&Self> {
        match columns.iter().find(|column| self.column(column).is_none()) {
            Some(missing) => {
                let hint = "add it, as in the built-in table of that name";
                Err(self.error(self.line, format!("there is no {missing} column"), hint))
            }
            None => Ok(self),
        }
    }

    pub fn place(&self, line: usize) -> String {
        format!("{}, line {line} ({})", self.file, self.name)
    }

    pub fn error(&self, line: usize, cause: impl Into<String>, hint: impl Into<String>) -> Error {
        Error::new(cause, hint).at(self.place(line))
    }
}
