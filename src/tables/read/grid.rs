//! Cells as they lie on the page, and the one table or several that they are.

use super::lead_in::LeadIn;
use super::rows::RawTable;
use super::{MOST_CELLS, MOST_COLUMNS, MOST_LETTERS, MOST_ROWS, TableFile, too_many_cells};
use crate::error::{Error, Result};
use crate::tables::names::plain;
use crate::tables::read::cells::{Cells, is_a_die};
use crate::tables::{Flaw, Table, keys};
use crate::words::grouped;

#[derive(Default)]
pub struct CellTable {
    pub rows: Vec<Cells>,
    /// Its first row is marked as a header.
    pub has_header: bool,
    /// It is lines of text, which may be steps to follow and not results.
    pub is_a_list: bool,
    /// It is from a spreadsheet, where nothing marks a header or a title.
    pub is_a_sheet: bool,
    pub lead: LeadIn,
    /// Lines beside it that look like rows, but are out of step with it.
    pub left_out: Vec<usize>,
}

fn is_a_key(cell: &str) -> bool {
    keys::read_cell(cell).is_some()
}

fn filled(cells: &[String]) -> usize {
    cells.iter().filter(|cell| !cell.is_empty()).count()
}

impl CellTable {
    /// `is_alone` if its heading is its own.
    pub fn into_tables(mut self, file: &str, is_alone: bool, page: &mut TableFile) -> Result<()> {
        self.within_limits(file)?;
        self.has_header &= self.rows.first().is_some_and(|(_, cells)| {
            filled(cells) > 0 || self.rows.iter().all(|(_, cells)| cells.len() < 2)
        });
        let header = self.has_header.then(|| self.rows.remove(0));
        self.rows.retain(|(_, cells)| filled(cells) > 0);
        self.rows.splice(..0, header);
        self.drop_margin();
        let width = self.rows.iter().map(|(_, cells)| cells.len()).max().unwrap_or(0);
        if self.rows.len() * width > MOST_CELLS {
            return Err(too_many_cells().at(file));
        }
        self.rows
            .iter_mut()
            .filter(|_| self.is_a_sheet)
            .for_each(|(_, cells)| cells.resize(width, String::new()));
        self.join_ends();
        self.take_out_keys();
        if let Some(upright) = self.turned() {
            self.rows = upright;
            self.has_header = true;
        }
        if self.is_steps() {
            let place = format!("{file}, line {}", self.rows[0].0);
            page.strays.push(Flaw::new(
                "steps",
                place,
                "this list reads as steps to follow, and is left out",
                "if it is a table, name its die above it",
            ));
            return Ok(());
        }
        let left_out = std::mem::take(&mut self.left_out);
        let is_a_sheet = self.is_a_sheet;
        let mut drafts: Vec<RawTable> = self
            .stacked()
            .into_iter()
            .flat_map(side_by_side)
            .filter(|draft| !draft.rows.is_empty())
            .collect();
        let doubt = |line| {
            (
                "unread",
                line,
                "this line looks like a row, but is out of step, and is left out".into(),
                "mend its number",
            )
        };
        drafts
            .iter_mut()
            .take(1)
            .for_each(|draft| draft.doubts.extend(left_out.iter().copied().map(doubt)));
        drafts.iter_mut().filter(|_| is_a_sheet).for_each(RawTable::fill_merged);
        let is_alone = is_alone && drafts.len() == 1;
        let tables = drafts.into_iter().map(|draft| draft.into_table(file, is_alone));
        page.tables.extend(tables.flat_map(Table::by_levels).map(Into::into));
        Ok(())
    }

    fn within_limits(&self, file: &str) -> Result<()> {
        let at = |line: &usize, cause: String| {
            Error::new(cause, "split it up").at(format!("{file}, line {line}"))
        };
        if self.rows.len() > MOST_ROWS + 1 {
            return Err(at(
                &self.rows[0].0,
                format!("a table may have {} rows at most", grouped(MOST_ROWS as u64)),
            ));
        }
        self.rows.iter().try_for_each(|(line, cells)| {
            match cells.iter().rposition(|cell| !cell.is_empty()) {
                Some(MOST_COLUMNS..) => {
                    Err(at(line, format!("a table may have {MOST_COLUMNS} columns at most")))
                }
                _ if cells.iter().any(|cell| cell.len() > MOST_LETTERS) => Err(at(
                    line,
                    format!("a row may have {} letters at most", grouped(MOST_LETTERS as u64)),
                )),
                _ => Ok(()),
            }
        })
    }

    /// Takes off the empty columns at each side.
    fn drop_margin(&mut self) {
        let ends = self.rows.iter().filter_map(|(_, cells)| {
            Some((
                cells.iter().position(|cell| !cell.is_empty())?,
                cells.iter().rposition(|cell| !cell.is_empty())?,
            ))
        });
        let (first, last) = ends.reduce(|a, b| (a.0.min(b.0), a.1.max(b.1))).unwrap_or_default();
        for (_, cells) in &mut self.rows {
            cells.truncate(last + 1);
            cells.drain(..first.min(cells.len()));
        }
    }

    /// Gives the keys a column of their own, where each starts its row's first cell.
    fn take_out_keys(&mut self) {
        let split = |(_, cells): &Cells| {
            let (key, rest) = cells.first().filter(|cell| !is_a_key(cell))?.split_once(' ')?;
            let span = *keys::read(key)?.first()?;
            (!rest.starts_with(char::is_lowercase)).then(|| (span, key.to_owned(), rest.to_owned()))
        };
        let has_a_header = self.rows.first().is_some_and(|first| split(first).is_none());
        let body = self.rows.iter().skip(usize::from(has_a_header)).map(split);
        let Some(keyed) = body.collect::<Option<Vec<_>>>().filter(|_| !self.is_a_list) else {
            return;
        };
        if keyed.len() < 3
            || !keyed.windows(2).all(|two| two[0].0.1.checked_add(1) == Some(two[1].0.0))
        {
            return;
        }
        let (header, body) = self.rows.split_at_mut(usize::from(has_a_header));
        header.iter_mut().for_each(|(_, cells)| cells.insert(0, "Roll".into()));
        for ((_, cells), (_, key, rest)) in body.iter_mut().zip(keyed) {
            cells.splice(..1, [key, rest]);
        }
        self.has_header = has_a_header;
    }

    /// Columns headed Min and Max are one key.
    fn join_ends(&mut self) {
        let is_pair = |cells: &[String]| {
            cells.len() > 2
                && [("min", "max"), ("low", "high"), ("from", "to")]
                    .contains(&(plain(&cells[0]).as_str(), plain(&cells[1]).as_str()))
        };
        let Some(header) = self.rows.iter().take(3).position(|(_, cells)| is_pair(cells)) else {
            return;
        };
        for (_, cells) in self.rows[header..].iter_mut().filter(|(_, cells)| cells.len() > 1) {
            let high = cells.remove(1);
            cells[0] =
                if high.is_empty() { cells[0].clone() } else { format!("{} to {high}", cells[0]) };
        }
        self.rows[header].1[0] = "Roll".into();
    }

    /// Upright, if it is laid sideways: with its keys along its first row.
    fn turned(&self) -> Option<Vec<Cells>> {
        let (line, top) =
            self.rows.first().filter(|_| (2..12).contains(&self.rows.len()) && !self.is_a_list)?;
        let has_labels = !is_a_key(top.first()?);
        let spans: Vec<_> = top[usize::from(has_labels)..]
            .iter()
            .map(|cell| keys::read_cell(cell))
            .collect::<Option<_>>()?;
        let rises = spans.windows(2).all(|pair| pair[0][0].0 < pair[1][0].0);
        let is_keyed_down = self.rows[1..]
            .iter()
            .all(|(_, cells)| cells.first().is_some_and(|cell| is_a_key(cell)));
        if spans.len() < 2 || !rises || is_keyed_down && (self.rows.len() > 2 || spans.len() < 3) {
            return None;
        }
        let column = |at: usize| {
            (
                *line,
                self.rows
                    .iter()
                    .map(|(_, cells)| cells.get(at).cloned().unwrap_or_default())
                    .collect(),
            )
        };
        let blank = (!has_labels).then(|| (*line, vec![String::new(); self.rows.len()]));
        Some(blank.into_iter().chain((0..top.len()).map(column)).collect())
    }

    /// Its header and rows; or several, where one table lies under another.
    fn stacked(self) -> Vec<RawTable> {
        let is_wide = self.rows.iter().any(|(_, cells)| filled(cells) > 1);
        let is_keyed = is_wide
            && self
                .rows
                .iter()
                .filter(|(_, cells)| cells.iter().take(2).any(|cell| is_a_key(cell)))
                .count()
                * 2
                >= self.rows.len().saturating_sub(2).max(1);
        let starts_a_table = |cells: &[String]| filled(cells) > 1 && is_a_die(&cells[0]);
        let mut drafts = vec![RawTable { lead: self.lead, ..RawTable::default() }];
        let mut rows = self.rows.into_iter().enumerate().peekable();
        while let Some((at, (line, cells))) = rows.next() {
            let first = cells.first().map_or("", String::as_str);
            let Some(draft) = drafts.last_mut() else { break };
            let is_at_top = draft.rows.is_empty();
            let is_lone = filled(&cells) == 1 && !is_a_key(first);
            let heads_another = rows.peek().is_some_and(|(_, (_, next))| starts_a_table(next));
            let is_a_title = is_lone
                && is_wide
                && (heads_another || is_at_top && draft.header.is_none() && self.is_a_sheet);
            if !is_at_top && is_keyed && (is_a_title || starts_a_table(&cells)) {
                let lead = LeadIn {
                    heading: draft.lead.heading.clone(),
                    has_heading: draft.lead.has_heading,
                    ..LeadIn::default()
                };
                drafts.push(RawTable { lead, ..RawTable::default() });
            }
            let Some(draft) = drafts.last_mut() else { break };
            if is_a_title {
                draft.lead.lines.push((cells.concat(), !self.is_a_sheet));
            } else if draft.rows.is_empty()
                && (is_keyed && starts_a_table(&cells)
                    || draft.header.is_none()
                        && if is_keyed {
                            !cells.iter().take(2).any(|cell| is_a_key(cell))
                                || at == 0 && self.has_header && !is_a_key(first)
                        } else {
                            at == 0 && self.has_header
                        })
            {
                draft.header = Some((line, cells));
            } else {
                draft.rows.push((line, cells));
            }
        }
        if self.is_a_sheet && !is_keyed {
            drafts.iter_mut().for_each(RawTable::guess_header);
        }
        drafts
    }
}

/// Cuts a table at each further column of keys.
/// The parts are one table if the keys run on, and else each its own.
fn side_by_side(draft: RawTable) -> Vec<RawTable> {
    let cell = |cells: &[String], at: usize| cells.get(at).cloned().unwrap_or_default();
    let header = draft.header.as_ref().map_or(&[][..], |(_, cells)| cells);
    let spans = |at: usize| {
        draft
            .rows
            .iter()
            .filter_map(move |(_, cells)| keys::read_cell(cells.get(at)?)?.first().copied())
    };
    let width = draft.rows.iter().map(|(_, cells)| cells.len()).max().unwrap_or(0);
    let mut starts = vec![0];
    let runs_on = |before: usize, at: usize| {
        spans(before)
            .map(|span| span.1)
            .max()
            .zip(spans(at).next())
            .is_some_and(|(end, next)| (1..=5).contains(&next.0.saturating_sub(end)))
    };
    for at in (2..width.saturating_sub(1)).filter(|_| spans(0).next().is_some()) {
        let before = starts[starts.len() - 1];
        let is_all_keys = || {
            spans(at).count() > 0
                && draft.rows.iter().all(|(_, cells)| {
                    cells.get(at).is_none_or(|cell| cell.is_empty() || is_a_key(cell))
                })
        };
        let is_headed_alike = is_a_die(&cell(header, at))
            || !cell(header, 0).is_empty() && cell(header, at) == cell(header, 0);
        if at >= before + 2
            && (is_headed_alike || cell(header, at).is_empty() && runs_on(before, at))
            && is_all_keys()
        {
            starts.push(at);
        }
    }
    if starts.len() == 1 {
        return vec![draft];
    }
    let mut parts: Vec<RawTable> = Vec::new();
    for (number, start) in starts.iter().enumerate() {
        let cut = |(line, cells): &Cells| {
            (
                *line,
                (*start..*starts.get(number + 1).unwrap_or(&width))
                    .map(|at| cell(cells, at))
                    .collect::<Vec<_>>(),
            )
        };
        let rows = draft.rows.iter().map(cut).filter(|(_, cells)| filled(cells) > 0);
        match parts.last_mut().filter(|_| runs_on(starts[number - 1], *start)) {
            Some(part) => part.rows.extend(rows),
            None => parts.push(RawTable {
                lead: draft.lead.clone(),
                header: draft.header.as_ref().map(cut),
                rows: rows.collect(),
                ..RawTable::default()
            }),
        }
    }
    parts
}
