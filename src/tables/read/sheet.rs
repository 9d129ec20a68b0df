//! Reads CSV and TSV, as spreadsheets save them.

use super::TableFile;
use super::grid::CellTable;
use super::inline::tidy;
use super::lead_in::LeadIn;
use crate::error::{Error, Result};
use crate::tables::keys;
use crate::tables::read::cells::Cells;

fn records(text: &str, mark: u8) -> impl Iterator<Item = csv::Result<csv::StringRecord>> {
    csv::ReaderBuilder::new()
        .has_headers(false)
        .flexible(true)
        .delimiter(mark)
        .from_reader(text.as_bytes())
        .into_records()
}

/// The mark that parts the cells, with how many of the first rows it gives a key, and how many rows
/// there were.
fn delimiter(text: &str) -> (u8, usize, usize) {
    let score = |mark: u8| {
        let rows: Vec<_> = records(text, mark)
            .map_while(csv::Result::ok)
            .filter(|row| row.iter().any(|cell| !cell.trim().is_empty()))
            .take(50)
            .collect();
        let parted = rows.iter().filter(|row| row.len() > 1);
        let keyed = parted.clone().filter(|row| {
            row.iter()
                .find(|cell| !cell.is_empty())
                .is_some_and(|cell| keys::read_cell(cell).is_some())
        });
        (keyed.count(), parted.count(), mark != b',', rows.len(), mark)
    };
    let (keyed, parted, _, rows, mark) =
        [b',', b';', b'\t'].map(score).into_iter().max().unwrap_or_default();
    // In a single column, a comma here and there is only a comma.
    (if parted * 2 > rows || keyed > 0 { mark } else { 0x1f }, keyed, rows)
}

/// Whether text whose file does not say so is a table parted by commas or semicolons.
pub fn is_one(text: &str) -> bool {
    let (mark, keyed, rows) = delimiter(&text[..text.floor_char_boundary(20_000)]);
    b",;".contains(&mark) && keyed >= 2 && keyed + 3 > rows && keyed * 2 > rows
}

pub fn read(file: &str, stem: &str, text: &str) -> Result<TableFile> {
    // Excel may say which mark it used; and a word processor curls the quotes round a cell.
    let text = if text.starts_with("sep=") {
        text.find('\n').map_or("", |end| &text[end..])
    } else {
        text
    };
    let is_curled = !text.contains('"')
        && text.lines().any(|line| {
            line.trim_end().ends_with('”')
                && [",“", ";“", "\t“"].iter().any(|start| line.contains(start))
        });
    let text = if is_curled { text.replace(['“', '”'], "\"") } else { text.to_owned() };
    let mark = delimiter(&text[..text.floor_char_boundary(200_000)]).0;
    let text =
        text.replace(&format!("{} \"", char::from(mark)), &format!("{}\"", char::from(mark)));
    let mut rows = Vec::new();
    for record in records(&text, mark) {
        let record = record.map_err(|cause| {
            Error::new(
                format!("{file} cannot be read as CSV: {cause}"),
                "save it again from the spreadsheet",
            )
        })?;
        let (line, start) =
            record.position().map_or((0, 0), |at| (at.line() as usize, at.byte() as usize));
        let line = line + text[start..].bytes().take_while(|byte| *byte == b'\n').count();
        let swallowed = |cell: &str| {
            cell.lines().skip(1).any(|more| {
                more.split_once(char::from(mark)).is_some_and(|(key, _)| keys::read(key).is_some())
            })
        };
        if record.iter().any(swallowed) {
            return Err(Error::new(
                format!("{file}, line {line}: a quote is opened and not closed"),
                "close it, or take it out",
            ));
        }
        rows.extend(filled_part(record.iter()).map(|cells| (line, cells)));
    }
    of_rows(file, stem, rows)
}

/// A row as far as its last cell that has anything in it; none, if it is empty.
fn filled_part<'a>(cells: impl DoubleEndedIterator<Item = &'a str>) -> Option<Vec<String>> {
    let mut filled: Vec<String> =
        cells.rev().skip_while(|cell| cell.trim().is_empty()).map(tidy).collect();
    filled.reverse();
    filled.shrink_to_fit();
    (!filled.is_empty()).then_some(filled)
}

/// A text file that is nothing but short lines is a list of them.
pub fn read_lines(file: &str, stem: &str, text: &str) -> Result<Option<TableFile>> {
    let rows: Vec<Cells> = (1..)
        .zip(text.lines())
        .filter_map(|(at, line)| Some((at, filled_part(line.split('\t'))?)))
        .collect();
    let sentences = rows
        .iter()
        .filter(|(_, cells)| {
            cells[0].len() > 100 || cells[0].ends_with('.') || cells[0].starts_with('#')
        })
        .count();
    if rows.len() <= 2 || sentences * 3 >= rows.len() {
        return Ok(None);
    }
    let lists: Vec<&[Cells]> = rows.chunk_by(|a, b| a.0 + 1 == b.0).collect();
    if lists.len() == 1 || lists.iter().any(|list| list.len() < 3) {
        return of_rows(file, stem, rows).map(Some);
    }
    // Blank lines part several lists, each under its name.
    let mut page = TableFile::default();
    for list in lists {
        let rows = with_weights(&list[1..]).unwrap_or_else(|| list[1..].to_vec());
        page.tables.extend(of_rows(file, &list[0].1.concat(), rows)?.tables);
    }
    Ok(Some(page))
}

/// Under a header, if each row is like "Mudlark,3".
fn with_weights(rows: &[Cells]) -> Option<Vec<Cells>> {
    let split = |(line, cells): &Cells| {
        let (result, weight) = cells[0].rsplit_once(',')?;
        weight.trim().parse::<u32>().ok()?;
        Some((*line, vec![result.to_owned(), weight.trim().to_owned()]))
    };
    let header = (rows.first()?.0 - 1, vec!["Result".into(), "Weight".into()]);
    [Some(header)].into_iter().chain(rows.iter().map(split)).collect()
}

fn of_rows(file: &str, stem: &str, rows: Vec<Cells>) -> Result<TableFile> {
    let lead =
        LeadIn { heading: stem.into(), has_heading: true, is_first: true, ..LeadIn::default() };
    let mut page = TableFile::default();
    CellTable { rows, is_a_sheet: true, lead, ..CellTable::default() }
        .into_tables(file, true, &mut page)?;
    Ok(page)
}
