//! One table's cells become its name, its die and its rows.

use super::lead_in::LeadIn;
use super::numbering::{USUAL_SIDES, finish, has_a_row_each, implied_die, reach, read_noughts};
use super::titles::title;
use crate::dice::Dice;
use crate::tables::names::plain;
use crate::tables::read::cells::{Cells, is_a_die, is_generic};
use crate::tables::{Flaw, Manner, Row, Table, keys};

/// A table with one of these over its keys is looked up, and not rolled.
const LOOKED_UP: [&str; 4] = ["depth", "floor", "layer", "level"];
/// Words that a spreadsheet's header is likely to end with.
const HEADERS: [&str; 18] = [
    "monster",
    "creature",
    "encounter",
    "event",
    "location",
    "detail",
    "content",
    "exit",
    "room",
    "treasure",
    "rumour",
    "rumor",
    "weight",
    "chance",
    "table",
    "type",
    "trap",
    "weather",
];

/// Those of them that name a table that a crawl needs.
const ROLES: [&str; 5] = ["encounter", "event", "location", "detail", "content"];

#[derive(Default)]
pub struct RawTable {
    pub lead: LeadIn,
    pub header: Option<Cells>,
    pub rows: Vec<Cells>,
    /// Each a code, a line, a cause and a hint.
    pub doubts: Vec<(&'static str, usize, String, &'static str)>,
}

/// A second column with the same header is "Description 2".
fn told_apart(columns: Vec<String>) -> Vec<String> {
    let header = |(at, name): (usize, &String)| {
        let earlier = columns[..at].iter().filter(|other| other.eq_ignore_ascii_case(name)).count();
        if earlier == 0 || name.is_empty() {
            name.clone()
        } else {
            format!("{name} {}", earlier + 1)
        }
    };
    columns.iter().enumerate().map(header).collect()
}

impl RawTable {
    /// In a spreadsheet with no keys, only its words can tell a header from a first row.
    pub fn guess_header(&mut self) {
        let heading = plain(&self.lead.heading);
        let is_a_header = |cells: &[String]| {
            cells.iter().filter(|cell| !cell.is_empty()).any(|cell| {
                let name = plain(cell);
                let is_usual = cell.split(' ').count() < 4
                    && !cell.starts_with(char::is_numeric)
                    && HEADERS.contains(&name.rsplit(' ').next().unwrap_or_default());
                is_generic(cell)
                    || name == heading
                    || is_usual
                    || is_a_die(cell)
                    || cell.contains('(')
                        && title(cell).1.is_some()
                        && cells.len() == 1
                        && cell.ends_with(')')
                        && HEADERS.iter().any(|word| name.contains(word))
            })
        };
        // A title may stand over the header.
        let at = self.rows.iter().take(2).rposition(|(_, cells)| is_a_header(cells)).filter(|at| {
            *at == 0
                || is_generic(&self.rows[1].1[0])
                || self.rows[1].1[0].split(' ').count() == 1
                    && self.rows[0].1.len() == 1
                    && self.rows[0].1[0].contains(' ')
        });
        let of_a_bestiary =
            self.rows.iter().take(3).position(|it| super::creatures::is_a_header(&it.1));
        let at = of_a_bestiary
            .or(at)
            .or_else(|| self.rows.first().filter(|(_, cells)| is_a_header(cells)).map(|_| 0));
        let Some((line, first)) = self.rows.first().cloned().filter(|_| self.rows.len() > 1) else {
            return;
        };
        let has_figures = |cells: &[String]| {
            cells.iter().any(|cell| cell.contains(|letter: char| letter.is_ascii_digit()))
        };
        match at {
            Some(at) => {
                self.lead
                    .lines
                    .extend(self.rows.drain(..at).map(|(_, cells)| (cells.concat(), false)));
                self.header = Some(self.rows.remove(0));
            }
            None if first.len() > 1 && !has_figures(&first) => {
                self.doubts.push((
                    "guess",
                    line,
                    "this line is taken for the header".into(),
                    "if it is a row, put a header above it",
                ));
                self.header = Some(self.rows.remove(0));
            }
            None => self.doubts.push((
                "guess",
                line,
                format!("\"{}\" is taken for a row", first[0]),
                "if it is a title or a header, write Result under it",
            )),
        }
    }

    /// A cell that is merged over several rows is saved in the first alone.
    pub fn fill_merged(&mut self) {
        for at in 1..self.rows.len() {
            let (line, cells) = &self.rows[at];
            if self.rows[at - 1].1.len() > 1
                && keys::read_cell(&cells[0]).is_some()
                && cells[1..].iter().all(String::is_empty)
            {
                self.doubts.push((
                    "guess",
                    *line,
                    "this row is empty, and is taken as merged with the one above".into(),
                    "else write Nothing in it",
                ));
                self.rows[at].1 = [&cells[..1], &self.rows[at - 1].1[1..]].concat();
            }
        }
    }

    /// A column of numbers appearing goes in front of the result, where it is rolled.
    fn fold_numbers(columns: &mut Vec<String>, rows: &mut [Row]) {
        let is_it = |name: &String| {
            ["number", "no appearing", "number appearing", "app", "quantity", "qty"]
                .contains(&crate::words::loosely(name).as_str())
        };
        let Some(at) = columns.iter().position(is_it).filter(|_| columns.len() > 1) else { return };
        // "Swarm of" goes in front as a number does.
        let is_a_number = |cell: &String| {
            cell.is_empty() || cell.ends_with(" of") || cell.parse::<Dice>().is_ok()
        };
        if rows.iter().all(|row| row.cells.len() > 1 && row.cells.get(at).is_some_and(is_a_number))
        {
            columns.remove(at);
            for row in rows {
                let number = row.cells.remove(at);
                let number = if number.ends_with(" of") { number } else { number.replace(' ', "") };
                row.cells[0] = format!("{number} {}", row.cells[0]).trim().into();
            }
        }
    }

    pub fn into_table(mut self, file: &str, is_alone: bool) -> Table {
        let (line, mut columns) = self.header.take().unwrap_or((self.rows[0].0, Vec::new()));
        self.gather_overflow(&columns);
        let keyed_at = self.key_column(&columns);
        let key_header = keyed_at
            .filter(|at| *at < columns.len())
            .map(|at| columns.remove(at))
            .unwrap_or_default();
        let (header_name, header_die) = title(&key_header);
        let mut rows = match keyed_at {
            Some(at) => self.keyed_rows(at),
            None => self
                .rows
                .drain(..)
                .map(|(line, cells)| Row { line, cells, ..Row::default() })
                .collect(),
        };
        let mut table =
            Table { file: file.into(), line, past_end: self.lead.past_end(), ..Table::default() };
        let stated = header_die
            .or_else(|| {
                columns.first().filter(|_| keyed_at.is_none()).and_then(|header| title(header).1)
            })
            .or_else(|| self.lead.stated_die());
        if keyed_at.is_some() || columns.len() == 2 {
            Self::fold_numbers(&mut columns, &mut rows);
        }
        if keyed_at.is_some() {
            if columns.len() > 1 && is_a_die(&columns[0]) {
                self.doubts.push((
                    "unread",
                    line,
                    "it has two columns of rolls, and only the first is read".into(),
                    "make the second a table of its own, and call it",
                ));
            }
            if self.lead.says(&["half depth", "half the depth", "depth/2", "depth / 2"]) {
                self.doubts.push((
                    "unread",
                    line,
                    "half the depth cannot be added".into(),
                    "add the whole depth, or none",
                ));
            }
            let is_looked_up = LOOKED_UP.contains(&plain(&key_header).as_str());
            let stated = stated.or_else(|| self.die_in_prose(&rows).filter(|_| !is_looked_up));
            table.is_die_stated = stated.is_some();
            table.die = Some(
                stated
                    .or_else(|| "depth".parse().ok().filter(|_| is_looked_up))
                    .unwrap_or_else(|| implied_die(&rows)),
            );
            read_noughts(&mut table, &mut rows);
        } else if !self.weigh(&mut table, &mut columns, &mut rows) {
            let fits = |dice: &Dice| has_a_row_each(dice, rows.len());
            table.die = stated.or_else(|| {
                self.lead
                    .mentioned_dice()
                    .into_iter()
                    .find(|(dice, is_rolled)| *is_rolled && fits(dice))
                    .map(|(dice, _)| dice)
                    .or_else(|| self.lead.earlier_dice().find(fits))
            });
            table.is_die_stated = table.die.is_some();
            let totals: Vec<i64> = table
                .die
                .iter()
                .filter(|dice| dice.skips_totals())
                .flat_map(|dice| dice.odds(0))
                .flat_map(|odds| odds.chances().map(|(total, _)| total).collect::<Vec<_>>())
                .collect();
            let first = table.die.as_ref().map_or(1, |dice| dice.range(0).0);
            for (at, row) in rows.iter_mut().enumerate() {
                let total = if totals.len() > at {
                    totals[at]
                } else {
                    totals
                        .last()
                        .map_or(first + at as i64, |last| last + (at + 1 - totals.len()) as i64)
                };
                row.spans = vec![(total, total)];
            }
        }
        if self.lead.says(&["overlapping rows all come up"]) {
            table.manner = Manner::AllThatMatch;
        }
        self.christen(
            &mut table,
            [columns.first().map(|header| title(header).0).unwrap_or_default(), header_name],
            is_alone,
        );
        table.columns = told_apart(columns);
        table.rows = rows;
        table.unread = self
            .doubts
            .iter()
            .map(|(code, line, cause, hint)| Flaw::new(code, table.place(*line), cause, *hint))
            .collect();
        finish(&mut table, self.lead.says(&["(unique)", "no repeats", "without replacement"]));
        table
    }

    /// Cells past the header's last were a part of that last one, with a comma or a pipe in it.
    fn gather_overflow(&mut self, header: &[String]) {
        let width = header.iter().rposition(|cell| !cell.is_empty()).map_or(0, |last| last + 1);
        let over = |cells: &[String]| cells.iter().skip(width).any(|cell| !cell.is_empty());
        if width == 0 || self.rows.iter().all(|(_, cells)| over(cells)) {
            return;
        }
        for (line, cells) in self.rows.iter_mut().filter(|(_, cells)| over(cells)) {
            let tail: Vec<String> =
                cells.drain(width - 1..).filter(|cell| !cell.is_empty()).collect();
            cells.push(tail.join(", "));
            self.doubts.push((
                "guess",
                *line,
                "this row has more cells than the header, and the last are taken as one".into(),
                "quote or escape the mark that parts them",
            ));
        }
    }

    fn key_column(&self, header: &[String]) -> Option<usize> {
        let is_a_measure = |at: usize| {
            header.get(at).is_some_and(|name| {
                ["weight", "chance", "probability", "%", "quantity", "qty"]
                    .contains(&plain(name).as_str())
            })
        };
        let keys_in = |at: usize| {
            self.rows
                .iter()
                .filter(|(_, cells)| {
                    cells.get(at).is_some_and(|cell| keys::read_cell(cell).is_some())
                })
                .count()
        };
        let is_wide = self.rows.iter().any(|(_, cells)| cells.len() > 1);
        let is_headed = |at: &usize| {
            is_a_die(&header[*at])
                || ["roll", "die roll", "dice roll"].contains(&plain(&header[*at]).as_str())
        };
        // One row of figures under a header, such as a stat line, has no key.
        let is_a_record = self.rows.len() == 1
            && header.len() > 2
            && !is_generic(&header[0])
            && !is_headed(&0)
            && !LOOKED_UP.contains(&plain(&header[0]).as_str());
        let is_first = !is_a_measure(0)
            && !is_a_record
            && (keys_in(0) * 2 > self.rows.len()
                || header.first().is_some_and(|_| is_headed(&0)) && keys_in(0) > 0);
        is_wide
            .then(|| {
                is_first.then_some(0).or_else(|| {
                    (1..header.len())
                        .filter(is_headed)
                        .find(|at| keys_in(*at) * 2 > self.rows.len())
                })
            })
            .flatten()
    }

    fn keyed_rows(&mut self, at: usize) -> Vec<Row> {
        let mut rows: Vec<Row> = Vec::new();
        for (line, mut cells) in std::mem::take(&mut self.rows) {
            let key = if at < cells.len() { cells.remove(at) } else { String::new() };
            match (keys::read_cell(&key), rows.last_mut()) {
                (Some(spans), _) => {
                    if keys::read(&key).is_none() && key.contains(char::is_alphabetic) {
                        let cause = format!(
                            "\"{key}\" is taken for {}, which a spreadsheet has made into a date",
                            keys::all_written(&spans)
                        );
                        self.doubts.push(("guess", line, cause, "format that column as text"));
                    }
                    rows.push(Row { line, spans, cells, ..Row::default() });
                }
                // A row with no key goes on from the one above.
                (None, Some(above)) if key.is_empty() => {
                    above.cells.resize(above.cells.len().max(cells.len()), String::new());
                    above
                        .cells
                        .iter_mut()
                        .zip(cells)
                        .for_each(|(cell, more)| *cell = format!("{cell} {more}").trim().into());
                }
                (None, _) => self.doubts.push((
                    "unread",
                    line,
                    format!("\"{key}\" is not a roll, so its row is left out"),
                    "write it like 3, 3-5 or 10+",
                )),
            }
        }
        rows
    }

    /// The die that the prose names: one that fits the rows, or else one that it says to roll.
    fn die_in_prose(&self, rows: &[Row]) -> Option<Dice> {
        let mentioned = self.lead.mentioned_dice();
        let (low, high) = reach(rows);
        let is_open = rows.iter().any(|row| row.span().1 == i64::MAX || row.span().0 == i64::MIN);
        let fits = |dice: &Dice| {
            dice.range(0) == (low, high)
                || (is_open || dice.takes_depth())
                    && dice.range(0).0 <= low.max(1)
                    && dice.range(0).1 >= low
        };
        let is_whole = low == 1 && USUAL_SIDES.contains(&high) || (low, high) == (11, 66);
        let is_told = |(dice, is_rolled): &&(Dice, bool)| {
            *is_rolled
                && dice.range(0).1 >= low
                && (!is_whole || mentioned.len() == 1 && (low, high) != (11, 66))
        };
        mentioned
            .iter()
            .find(|(dice, _)| fits(dice))
            .or_else(|| mentioned.iter().find(is_told))
            .map(|(dice, _)| dice.clone())
            .or_else(|| self.lead.earlier_dice().find(fits))
            .or_else(|| {
                self.lead.shared_die.clone().filter(|dice| !is_whole && dice.range(0).0 == low)
            })
    }

    /// `headers` are those of its results and of its keys.
    fn christen(&self, table: &mut Table, headers: [String; 2], is_alone: bool) {
        let lead = &self.lead;
        let caption = self.lead.caption();
        let heading = title(&lead.heading).0.replace(" (unique)", "");
        let is_a_page =
            heading.strip_prefix("Page ").is_some_and(|number| number.parse::<u32>().is_ok());
        let [header, key_header] =
            headers.map(|header| Some(header).filter(|header| !is_generic(header)));
        let (strong, weak) = match caption {
            Some((name, true)) => (Some(name), None),
            other => (None, other.map(|(name, _)| name)),
        };
        // With no heading to go by, a bare line names the table, unless its header names a table
        // that a crawl needs.
        let is_a_role = header
            .as_ref()
            .is_some_and(|header| ROLES.iter().any(|word| plain(header).ends_with(word)));
        let strong = strong.or(weak.clone().filter(|_| !lead.has_heading && !is_a_role));
        let own_heading =
            Some(heading.clone()).filter(|_| is_alone && !is_a_page && lead.has_heading);
        let names = [
            lead.id.clone(),
            strong,
            own_heading,
            header,
            key_header.filter(|name| name.len() > 5),
            weak,
            Some(heading).filter(|_| lead.is_first),
        ];
        table.aliases = names.into_iter().flatten().filter(|name| !name.is_empty()).collect();
        table.name = if table.aliases.is_empty() {
            Some(title(&lead.heading).0).filter(|name| !name.is_empty()).unwrap_or("Table".into())
        } else {
            table.aliases.remove(0)
        };
        table.aliases.retain(|alias| *alias != table.name);
        table.aliases.dedup();
    }
}
