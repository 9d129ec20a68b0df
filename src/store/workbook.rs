//! A spreadsheet's sheets, as the CSV that a pack keeps.

use calamine::{Data, Reader};

use crate::error::{Error, Result};
use crate::tables::keys;

pub const ENDINGS: [&str; 4] = ["xlsx", "xlsm", "xls", "ods"];

/// Each sheet's name as a file, and its text. `name` is the workbook's.
pub fn sheets(bytes: &[u8], name: &str) -> Result<Vec<(String, String)>> {
    let failed = |cause: &dyn std::fmt::Display| {
        Error::new(format!("{name} cannot be read as a spreadsheet: {cause}"), "save it again, or as CSV")
    };

    let mut book = calamine::open_workbook_auto_from_rs(std::io::Cursor::new(bytes)).map_err(|cause| failed(&cause))?;
    let titles = book.sheet_names();
    let mut sheet = |title: &String| {
        let cells = book.worksheet_range(title).map_err(|cause| failed(&cause))?;
        // Its empty first rows are kept, so that a line is the row of that number.
        let start = "\n".repeat(cells.start().map_or(0, |(row, _)| row as usize));
        let mut text = csv::WriterBuilder::new()
            .flexible(true)
            .quote_style(csv::QuoteStyle::Always)
            .from_writer(start.into_bytes());
        cells.rows().try_for_each(|row| text.write_record(row.iter().map(words))).map_err(|cause| failed(&cause))?;
        let text = String::from_utf8_lossy(&text.into_inner().map_err(|cause| failed(&cause))?).into_owned();
        let is_unnamed = titles.len() == 1
            && ["Sheet", "Tabelle", "Feuil", "Hoja", "Blad"].iter().any(|word| title.starts_with(word));
        let stem = name.rsplit_once('.').map_or(name, |(stem, _)| stem);
        Ok((if is_unnamed { format!("{stem}.csv") } else { format!("{name}/{}.csv", title.replace('/', " ")) }, text))
    };
    titles.iter().map(&mut sheet).collect()
}

/// A range such as 1-2 is a date to a spreadsheet, and is written as one that a key's reader knows.
fn words(cell: &Data) -> String {
    let date = match cell {
        Data::DateTime(date) => {
            Some(date.to_ymd_hms_milli()).map(|(_, month, day, ..)| (usize::from(month), day.to_string()))
        }
        Data::DateTimeIso(date) => {
            date.get(5..7).and_then(|month| month.parse().ok()).zip(date.get(8..10).map(String::from))
        }
        _ => None,
    };
    date.and_then(|(month, day)| Some(format!("{day}-{}", keys::MONTHS.get(month.checked_sub(1)?)?)))
        .unwrap_or_else(|| cell.to_string())
}
