//! Reads a numbered list: where each row starts, and where the list ends.

use super::grid::CellTable;
use super::inline::unmarked;
use super::lead_in::LeadIn;
use super::titles::title;
use crate::tables::keys::{self, TotalRange};
use crate::tables::read::lines::{heading, starts_a_pipe_table, unbulleted};
use crate::tables::read::titles::is_title;

/// How many lines may come between one row and the next.
const REACH: usize = 30;

/// A line that begins with a roll.
#[derive(Clone)]
pub struct Numbered {
    key: String,
    span: TotalRange,
    /// What parts the key from the text.
    mark: char,
    indent: usize,
    rest: String,
}

/// A numbered line less its number, if it is the heading of a list of its own: "2. Details (d20)".
pub fn numbered_title<'a>(line: &'a str, next: &str) -> Option<&'a str> {
    let (number, rest) = line.trim().split_once(". ").filter(|(number, rest)| {
        number.len() < 3 && rest.ends_with(')') && number.parse::<u8>().is_ok()
    })?;
    let starts_afresh = readings(next).first().is_some_and(|row| {
        row.span.0 <= 1 || row.span.0 <= 3 && row.span.0 < number.parse().unwrap_or(0)
    });
    (starts_afresh && is_title(rest) && title(rest).1.is_some()).then_some(rest)
}

/// The ways to read a line as a row, shortest key first: "1 - 4 orcs" is row 1, or rows 1 to 4.
pub fn readings(line: &str) -> Vec<Numbered> {
    let indent = line.len() - line.trim_start().len();
    let line = unbulleted(line).unwrap_or(line.trim_start());
    if !line.starts_with("Up to ")
        && !line
            .trim_start_matches(['*', '_', '(', '-', '−', '<', '>', '≤', '≥', '=', ' '])
            .starts_with(|letter: char| letter.is_ascii_digit())
    {
        return Vec::new();
    }
    let line = line.split('\t').map(unmarked).collect::<Vec<_>>().join("\t");
    let line = line
        .strip_prefix('(')
        .filter(|rest| rest.find(')').is_some_and(|end| end < 8))
        .unwrap_or(&line);
    let head = &line[..line.floor_char_boundary(28)];
    let mut found = Vec::new();
    let ends = head
        .char_indices()
        .filter(|(_, letter)| " \t.):".contains(*letter))
        .chain((head.len() == line.len()).then_some((line.len(), ' ')));
    for (end, mark) in ends {
        let after = line.get(end + 1..).unwrap_or_default();
        let is_parted =
            !".:".contains(mark) || !after.starts_with(|letter: char| letter.is_ascii_digit());
        // The dash of "3 - A draught" does not make it "3 or less".
        let ends_in_a_dash =
            line[..end].strip_suffix(['-', '–', '—']).is_some_and(|it| it.ends_with(' '));
        if let Some(spans) = keys::read(&line[..end]).filter(|_| is_parted && !ends_in_a_dash) {
            let span = (spans[0].0, spans[spans.len() - 1].1);
            let rest = after.trim_start_matches(['.', ')', ' ', '\t']);
            let rest = ["- ", "– ", "— ", "= ", ": ", "—"]
                .iter()
                .find_map(|dash| rest.strip_prefix(dash))
                .unwrap_or(rest);
            found.push(Numbered { key: line[..end].into(), span, mark, indent, rest: rest.into() });
        }
        // Only a space can lie inside a key, and only figures and a few small words.
        let word = line[..end].rsplit(' ').next().unwrap_or_default().to_lowercase();
        if mark != ' '
            || word.starts_with(char::is_alphabetic)
                && !["to", "or", "and", "up"].contains(&word.as_str())
        {
            break;
        }
    }
    found
}

/// A numbered list, as far as it has been read.
struct NumberedList<'a> {
    lines: &'a [&'a str],
    /// Each with its line, and the lines that go on from it.
    rows: Vec<(usize, Numbered, Vec<usize>)>,
    /// The highest total that the die named before it can roll.
    faces: Option<i64>,
}

impl NumberedList<'_> {
    /// The lines after one, as far as another row could be, that are not blank.
    fn ahead(&self, line: usize) -> impl Iterator<Item = usize> {
        let lines = (line + 1..self.lines.len())
            .take(2 * REACH)
            .filter(|next| !self.lines[*next].trim().is_empty())
            .take(REACH);
        lines.take_while(|next| {
            heading(&self.lines[*next..]).is_none() && !starts_a_pipe_table(&self.lines[*next..])
        })
    }

    /// The longer key, unless the next row follows on from the shorter.
    fn reading(&self, line: usize) -> Option<Numbered> {
        let mut all = readings(self.lines[line]);
        let long = all.pop()?;
        let Some(short) = all.into_iter().next() else { return Some(long) };
        let next = self.ahead(line).find_map(|next| readings(self.lines[next]).into_iter().next());
        let has_dashes = self.rows.last().is_some_and(|(line, last, _)| {
            last.span.0 == last.span.1
                && self.lines[*line].trim().starts_with(&format!("{} - ", last.key))
        });
        let is_short = next.map_or(has_dashes, |next| {
            Some(next.span.0) == short.span.1.checked_add(1)
                && next.span.0 <= long.span.1
                && long.key.contains(' ')
        });
        Some(if is_short && !long.key.contains(char::is_alphabetic) { short } else { long })
    }

    /// Not of a list inside the list. Keys may be lined up on the right.
    fn is_level(&self, row: &Numbered) -> bool {
        let first = &self.rows[0].1;
        row.indent <= first.indent + 2
            || row.indent + row.key.len() <= first.indent + first.key.len()
    }

    /// Whether a row comes straight under a title, after a blank line.
    fn is_under_a_title(&self, line: usize) -> bool {
        let above = (line.saturating_sub(3)..line)
            .rfind(|above| !self.lines[*above].trim().is_empty())
            .filter(|above| *above > 0);
        above.is_some_and(|above| {
            self.lines[above - 1].trim().is_empty()
                && is_title(self.lines[above].trim())
                && readings(self.lines[above]).is_empty()
        })
    }

    fn follows(&self, last: &Numbered, next: &Numbered) -> bool {
        let is_falling =
            self.rows.get(1).map(|(_, second, _)| second.span.1 < self.rows[0].1.span.0);
        let rises = last.span.1.checked_add(1) == Some(next.span.0)
            || last.span.1 % 10 == 6
                && last.span.1 > 10
                && next.span.0.checked_sub(5) == Some(last.span.1);
        // On a d10, the last face is 0; and Markdown may number every row 1.
        let is_odd = (last.span.1, next.span) == (9, (0, 0))
            || self.rows.iter().take(3).all(|row| row.1.span == (1, 1))
                && next.span == (1, 1)
                && next.mark == '.';
        let falls = next.span.1.checked_add(1) == Some(last.span.0) && last.span.0 > 1;
        self.is_level(next)
            && (is_falling != Some(true) && (rises || is_odd) || is_falling != Some(false) && falls)
    }

    /// Takes the next row, if there is one.
    fn extend(&mut self) -> bool {
        let Some((line, last, _)) = self.rows.last() else { return false };
        let mut between = Vec::new();
        let mut stray = None;
        let mut found = None;
        for next in self.ahead(*line) {
            let row = self.reading(next).filter(|row| self.is_level(row));
            match row {
                // A figure alone is the number of a page;
                // and "5 comments" is no row of a list that has stops.
                Some(row)
                    if !between.is_empty()
                        && row.mark == ' '
                        && last.mark != ' '
                        && self.lines[next - 1].trim().is_empty() => {}
                Some(row) if !self.follows(last, &row) && self.is_under_a_title(next) => break,
                Some(row)
                    if self.follows(last, &row)
                        && (between.is_empty() || row.span != last.span) =>
                {
                    found = Some((next, row, between.len()));
                    break;
                }
                // A list that starts again is another list.
                Some(row)
                    if row.mark == last.mark
                        && row.span.0 <= self.rows[0].1.span.0.max(1)
                        && self.ahead(next).find_map(|after| self.reading(after)).is_some_and(
                            |after| {
                                row.span.1.checked_add(1) == Some(after.span.0)
                                    && !self.follows(last, &after)
                            },
                        ) =>
                {
                    break;
                }
                // One that is out of step is a row with a flaw, unless the true next row comes
                // after it.
                Some(row)
                    if stray.is_none() && self.is_out_of_step(last, &row, next, between.len()) =>
                {
                    let is_certain = (row.mark != ' ' || row.rest.starts_with(char::is_uppercase))
                        && row.span == last.span;
                    stray = Some((next, row, between.len()));
                    if is_certain {
                        break;
                    }
                }
                None if is_title(self.lines[next].trim())
                    && title(self.lines[next].trim()).1.is_some()
                    && !self.lines[next].trim_start().starts_with(char::is_numeric)
                    && self.lines[next - 1].trim().is_empty() =>
                {
                    break;
                }
                _ => {}
            }
            between.push(next);
        }
        let Some((next, row, count)) = found.or(stray) else { return false };
        between.truncate(count);
        between.retain(|line| {
            self.lines[*line].trim().parse::<u32>().is_err()
                || !self.lines[line - 1].trim().is_empty()
        });
        // A subheading belongs to no row, unless rows are parted from their text by blank lines.
        let is_tight = self.rows.len() > 1
            && self.rows.iter().rev().take(3).all(|(.., more)| more.is_empty())
            && !last.rest.is_empty();
        between.retain(|line| {
            !(is_tight
                && self.lines[line - 1].trim().is_empty()
                && is_title(self.lines[*line].trim()))
        });
        self.rows.last_mut().into_iter().for_each(|last| last.2 = std::mem::take(&mut between));
        self.rows.push((next, row, Vec::new()));
        true
    }

    fn is_out_of_step(&self, last: &Numbered, row: &Numbered, line: usize, between: usize) -> bool {
        let is_followed = || {
            self.ahead(line)
                .take(4)
                .find_map(|next| self.reading(next))
                .is_some_and(|next| row.span.1.checked_add(1) == Some(next.span.0))
        };
        let is_in_reach = row.span.0
            <= self.faces.unwrap_or(last.span.1.saturating_add(if row.mark == ' ' {
                1
            } else {
                10
            }));
        let is_falling =
            self.rows.get(1).is_some_and(|second| second.1.span.1 < self.rows[0].1.span.0);
        let is_onward =
            if is_falling { row.span.0 <= last.span.0 } else { row.span.0 >= last.span.0 };
        let is_a_stop = |mark: char| ".)".contains(mark);
        (row.mark == last.mark || is_a_stop(row.mark) && is_a_stop(last.mark))
            && is_onward
            && !row.rest.is_empty()
            && between <= 4
            && (is_in_reach && between == 0 || is_followed())
    }

    /// The last row goes on only as the others do, or on a line that is plainly the rest of its
    /// sentence.
    fn close(&mut self) {
        let Some(((line, last, _), others)) = self.rows.split_last() else { return };
        let paragraphs = |(_, row, more): &(usize, Numbered, Vec<usize>)| {
            let is_new = more.first().is_some_and(|next| {
                row.rest.is_empty()
                    || self.lines[*next].trim_start().starts_with(char::is_uppercase)
            });
            if is_new { more.len() } else { 0 }
        };
        let mut usual: Vec<usize> = others.iter().map(paragraphs).collect();
        usual.sort_unstable();
        let usual = usual.get(usual.len() / 2).copied().unwrap_or(0);
        let wraps = others.iter().any(|(.., more)| !more.is_empty());
        let mut more = Vec::new();
        let mut before = *line;
        for next in self.ahead(*line) {
            let text = self.lines[next];
            let is_joined = next == before + 1;
            let is_indented = text.len() - text.trim_start().len() > last.indent + 1;
            let is_unfinished = text.trim_start().starts_with(char::is_lowercase)
                || wraps
                    && self.lines[before].len() > 55
                    && !self.lines[before].trim_end().ends_with(['.', '!', '?']);
            let leads_on = || {
                is_title(text.trim())
                    && (title(text.trim()).1.is_some()
                        || self
                            .ahead(next)
                            .take(2)
                            .any(|after| !readings(self.lines[after]).is_empty()))
            };
            let dangles = is_joined && breaks_off(self.lines[before]);
            let belongs = is_indented || is_joined && is_unfinished || more.len() < usual;
            let is_other = !is_indented && !readings(text).is_empty()
                || leads_on() && !(last.rest.is_empty() && more.is_empty());
            if !dangles && (!belongs || is_other) || text.starts_with(['`', '^']) {
                break;
            }
            more.push(next);
            before = next;
        }
        self.rows.last_mut().into_iter().for_each(|last| last.2 = std::mem::take(&mut more));
    }

    /// Figures at the start of two lines of prose do not make a table.
    fn is_a_table(&self, lead: &LeadIn) -> bool {
        let first = &self.rows[0].1;
        let count = self.rows.len();
        let starts_low =
            first.span.0 <= 3 || first.span.0 == 11 || self.rows[count - 1].1.span.0 <= 3;
        let is_close = self.rows.iter().all(|(.., more)| more.len() <= 1);
        let is_named = lead.stated_die().is_some();
        let is_marked = first.mark != ' ' && (starts_low || is_close);
        count >= 2
            && (is_marked
                || is_named
                || starts_low && (count > 2 || is_close)
                || count > 3 && is_close)
            || is_named
                && lead.lines.last().is_none_or(|(line, _)| is_title(line))
                && starts_low
                && !first.rest.is_empty()
    }

    fn into_grid(self) -> CellTable {
        let is_lazy = self.rows.iter().all(|(_, row, _)| row.span == (1, 1));
        let row = |((line, row, more), number): ((usize, Numbered, Vec<usize>), usize)| {
            let text = more.iter().fold(row.rest, |text, next| {
                let words = unmarked(unbulleted(self.lines[*next]).unwrap_or(self.lines[*next]));
                // A short first line with a paragraph under it is a name.
                let is_a_name = *next == more[0]
                    && text.len() < 40
                    && text.ends_with(char::is_alphanumeric)
                    && !breaks_off(&text)
                    && words.starts_with(char::is_uppercase)
                    && !text.contains(['.', ':', '\t']);
                let is_split =
                    text.strip_suffix('-').is_some_and(|rest| rest.ends_with(char::is_alphabetic))
                        && words.starts_with(char::is_lowercase);
                text + if is_a_name {
                    ": "
                } else if is_split {
                    ""
                } else {
                    " "
                } + &words
            });
            let key = if is_lazy { number.to_string() } else { row.key };
            (
                line + 1,
                [key]
                    .into_iter()
                    .chain(
                        text.split('\t')
                            .map(|cell| cell.trim().trim_start_matches(": ").to_owned()),
                    )
                    .collect(),
            )
        };
        CellTable {
            rows: self.rows.into_iter().zip(1..).map(row).collect(),
            is_a_list: true,
            ..CellTable::default()
        }
    }
}

pub fn numbered(lines: &[&str], start: usize, lead: &LeadIn) -> Option<(CellTable, usize)> {
    let mut run = NumberedList { lines, rows: Vec::new(), faces: None };
    let first = run.reading(start)?;
    if let Some(grid) = run_on(&first, start) {
        return Some((grid, 1));
    }
    run.faces = lead.stated_die().map(|dice| dice.range(if dice.takes_depth() { 40 } else { 0 }).1);
    run.rows.push((start, first, Vec::new()));
    while run.rows.len() <= super::MOST_ROWS + 1 && run.extend() {}
    run.is_a_table(lead).then(|| {
        run.close();
        let end = run.rows.last().map_or(start, |(line, _, more)| *more.last().unwrap_or(line));
        let mark = run.rows[0].1.mark;
        let is_like = |line: &usize| {
            mark != ' '
                && lines
                    .get(*line)
                    .and_then(|line| readings(line).pop())
                    .is_some_and(|row| row.mark == mark && row.span.0 > 1)
        };
        let left_out = [start.wrapping_sub(1), end + 1]
            .into_iter()
            .filter(is_like)
            .map(|line| line + 1)
            .collect();
        (CellTable { left_out, ..run.into_grid() }, end + 1 - start)
    })
}

/// "1. Rain 2. Fog 3. Snow", all on one line.
fn run_on(first: &Numbered, line: usize) -> Option<CellTable> {
    let mut rows = Vec::new();
    let mut rest = first.rest.as_str();
    while let Some((text, after)) = rest
        .split_once(&format!(" {}{} ", rows.len() + 2, first.mark))
        .filter(|_| first.span == (1, 1) && ".):".contains(first.mark))
    {
        rows.push(text);
        rest = after;
    }
    rows.push(rest);
    let row = |(text, key): (&&str, usize)| {
        (line + 1, vec![key.to_string(), text.trim_end_matches([',', ';']).into()])
    };
    (rows.len() > 2).then(|| CellTable {
        rows: rows.iter().zip(1..).map(row).collect(),
        is_a_list: true,
        ..CellTable::default()
    })
}

/// Whether a line ends as no sentence or name does.
fn breaks_off(line: &str) -> bool {
    let ending = line.split_whitespace().next_back().unwrap_or_default();
    ending.ends_with(',')
        || ["a", "an", "the", "of", "and", "or", "to", "with", "from", "in", "by", "for"]
            .contains(&ending)
}
