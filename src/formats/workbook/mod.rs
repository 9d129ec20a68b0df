//! A spreadsheet's sheets, as the CSV that a pack keeps.
//!
//! A small workbook can stand for a vast one: it is compressed, repeats its cells, and may have one
//! in a far corner. So it is weighed before it is opened, and only its filled cells are held.

mod weighing;

use std::fmt::Display;
use std::io::Cursor;

use calamine::{Data, Ods, Range, Reader, Xls, XlsError, XlsOptions, Xlsx};

use self::weighing::{too_large, unreadable};
use crate::error::{Error, Result};
use crate::tables::{MOST_CELLS, MOST_COLUMNS, Pack, keys};
use crate::words::letters;

pub const ENDINGS: [&str; 4] = ["xlsx", "xlsm", "xls", "ods"];

/// Each sheet's name as a file, and its text. `name` is the workbook's.
pub fn sheets(bytes: &[u8], name: &str) -> Result<Vec<(String, String)>> {
    let sheets = Workbook::read(bytes).map_err(|error| error.at(name))?.sheets;
    let stem = name.rsplit_once('.').map_or(name, |(stem, _)| stem);
    let is_alone = sheets.len() == 1;
    let named = |(title, text): (String, String)| match is_alone && is_a_default_title(&title) {
        true => (format!("{stem}.csv"), text),
        false => (format!("{name}/{}.csv", title.replace('/', " ")), text),
    };
    Ok(sheets.into_iter().map(named).collect())
}

/// Such as "Sheet1" or "Feuille 1", but not "Blades".
fn is_a_default_title(title: &str) -> bool {
    ["Sheet", "Tabelle", "Feuil", "Hoja", "Blad"]
        .iter()
        .filter_map(|word| title.strip_prefix(word))
        .any(|rest| rest.is_empty() || rest.contains(char::is_numeric))
}

/// A cell that has something in it. Rows and columns count from 0.
struct Filled {
    row: usize,
    column: usize,
    words: String,
}

#[derive(Default)]
struct Workbook {
    /// Each a title, and its cells as CSV.
    sheets: Vec<(String, String)>,
    /// Of the sheet that is being read.
    filled: Vec<Filled>,
    cells: usize,
    bytes: usize,
}

impl Workbook {
    fn read(bytes: &[u8]) -> Result<Self> {
        let mut workbook = Self::default();
        if !bytes.starts_with(b"PK") {
            let mut options = XlsOptions::default();
            options.max_cells = MOST_CELLS;
            let book =
                Xls::new_with_options(Cursor::new(bytes), options).map_err(
                    |cause| match cause {
                        XlsError::CellLimitExceeded { .. } => too_large(),
                        cause => unreadable(cause),
                    },
                )?;
            workbook.take_ranges(book)?;
        } else if weighing::weigh(bytes)? == weighing::WorkbookKind::OpenDocument {
            workbook.take_ranges(Ods::new(Cursor::new(bytes)).map_err(unreadable)?)?;
        } else {
            workbook.take_cells(Xlsx::new(Cursor::new(bytes)).map_err(unreadable)?)?;
        }
        Ok(workbook)
    }

    /// From a kind of workbook that is read a whole sheet at a time.
    fn take_ranges<'a>(
        &mut self,
        mut book: impl Reader<Cursor<&'a [u8]>, Error: Display>,
    ) -> Result<()> {
        for title in book.sheet_names() {
            let range: Range<Data> = book.worksheet_range(&title).map_err(unreadable)?;
            let (top, left) = range.start().unwrap_or_default();
            for (row, column, cell) in range.used_cells() {
                self.add(top as usize + row, left as usize + column, cell)?;
            }
            self.end_sheet(title)?;
        }
        Ok(())
    }

    fn take_cells(&mut self, mut book: Xlsx<Cursor<&[u8]>>) -> Result<()> {
        let has_cells = |sheet: &&calamine::Sheet| sheet.typ == calamine::SheetType::WorkSheet;
        let titles: Vec<String> = book
            .sheets_metadata()
            .iter()
            .filter(has_cells)
            .map(|sheet| sheet.name.clone())
            .collect();
        for title in titles {
            let mut cells = book.worksheet_cells_reader(&title).map_err(unreadable)?;
            while let Some(cell) = cells.next_cell().map_err(unreadable)? {
                let (row, column) = cell.get_position();
                self.add(row as usize, column as usize, &cell.get_value().clone().into())?;
            }
            self.end_sheet(title)?;
        }
        Ok(())
    }

    fn add(&mut self, row: usize, column: usize, cell: &Data) -> Result<()> {
        let words = words(cell);
        if words.trim().is_empty() {
            return Ok(());
        }
        self.spend(0, words.len())?;
        self.filled.push(Filled { row, column, words });
        if self.filled.len() > MOST_CELLS { Err(too_large()) } else { Ok(()) }
    }

    fn spend(&mut self, cells: usize, bytes: usize) -> Result<()> {
        self.cells += cells;
        self.bytes += bytes;
        if self.cells > MOST_CELLS || self.bytes > Pack::MOST_BYTES {
            Err(too_large())
        } else {
            Ok(())
        }
    }

    fn end_sheet(&mut self, title: String) -> Result<()> {
        let mut filled = std::mem::take(&mut self.filled);
        filled.sort_by_key(|cell| (cell.row, cell.column));
        let left = filled.iter().map(|cell| cell.column).min().unwrap_or(0);
        let rightmost = filled.iter().max_by_key(|cell| cell.column);
        let width = rightmost.map_or(0, |cell| cell.column + 1 - left);
        if let Some(far) = rightmost.filter(|_| width > MOST_COLUMNS) {
            let cell = format!("{}{}", letters(far.column).to_uppercase(), far.row + 1);
            return Err(Error::new(
                format!(
                    "the sheet \"{title}\" reaches to cell {cell}, and a table may have \
                     {MOST_COLUMNS} columns at most"
                ),
                "clear that cell, or split the table up",
            ));
        }
        let mut text = String::new();
        let mut next_row = 0;
        for row in filled.chunk_by(|a, b| a.row == b.row) {
            // Empty rows are kept, so that a line is the row of that number.
            let empty_rows = row[0].row - next_row;
            self.spend(width, empty_rows)?;
            let mut record = vec![String::from("\"\""); width];
            for cell in row {
                record[cell.column - left] = format!("\"{}\"", cell.words.replace('"', "\"\""));
            }
            text += &"\n".repeat(empty_rows);
            text += &(record.join(",") + "\n");
            next_row = row[0].row + 1;
        }
        self.sheets.push((title, text));
        Ok(())
    }
}

/// A range such as 1-2 is a date to a spreadsheet, and is written as one that a key's reader knows.
fn words(cell: &Data) -> String {
    let date = match cell {
        Data::DateTime(date) => Some(date.to_ymd_hms_milli())
            .map(|(_, month, day, ..)| (usize::from(month), day.to_string())),
        Data::DateTimeIso(date) => date
            .get(5..7)
            .and_then(|month| month.parse().ok())
            .zip(date.get(8..10).map(String::from)),
        _ => None,
    };
    date.and_then(|(month, day)| {
        Some(format!("{day}-{}", keys::MONTHS.get(month.checked_sub(1)?)?))
    })
    .unwrap_or_else(|| cell.to_string())
}
