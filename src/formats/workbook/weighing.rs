//! Learns, in little memory, whether a zipped workbook is small enough to open.

use std::fmt::Display;
use std::io::{self, BufRead, BufReader, Cursor, Read};

use quick_xml::events::{BytesStart, Event};

use crate::error::{Error, Result};
use crate::tables::{MOST_CELLS, Pack};

/// Of all the XML in a workbook, unpacked. A sheet of 100,000 rows has about 25 MB.
const MOST_XML: u64 = 100_000_000;
/// Of each part that is held whole, by a word of its name.
const MOST_HELD: [(&str, u64); 4] = [
    ("sharedstrings", 20_000_000),
    ("styles", 3_000_000),
    ("workbook", 3_000_000),
    ("theme", 3_000_000),
];
const OPEN_DOCUMENT_CELLS: &str = "content.xml";

#[derive(PartialEq)]
pub enum WorkbookKind {
    Excel,
    OpenDocument,
}

pub fn weigh(bytes: &[u8]) -> Result<WorkbookKind> {
    let mut archive = zip::ZipArchive::new(Cursor::new(bytes)).map_err(unreadable)?;
    let mut room = MOST_XML;
    for number in 0..archive.len() {
        let part = archive.by_index(number).map_err(unreadable)?;
        let name = String::from_utf8_lossy(part.name_raw()).to_lowercase();
        if name.ends_with(".xml") || name.ends_with(".rels") {
            let held = MOST_HELD.iter().find(|(word, _)| name.contains(word));
            let most = held.map_or(room, |(_, most)| room.min(*most));
            // The size that a part claims may be false.
            let size = io::copy(&mut part.take(most + 1), &mut io::sink()).map_err(unreadable)?;
            if size > most {
                return Err(too_large());
            }
            room -= size;
        }
    }
    match archive.by_name(OPEN_DOCUMENT_CELLS) {
        Ok(cells) => {
            weigh_open_document(BufReader::new(cells)).map(|()| WorkbookKind::OpenDocument)
        }
        Err(_) => Ok(WorkbookKind::Excel),
    }
}

/// How far the reading of one sheet has come, with its repeated rows and cells written out.
#[derive(Default)]
struct Extent {
    rows: usize,
    columns: usize,
    /// How many times the row in hand is repeated, and the cell in hand within it.
    row_repeats: usize,
    cell_repeats: usize,
    filled_rows: usize,
    filled_columns: usize,
}

impl Extent {
    fn fill(&mut self) {
        self.filled_rows = self.rows;
        self.filled_columns = self.filled_columns.max(self.columns);
    }

    fn area(&self) -> usize {
        self.filled_rows.saturating_mul(self.filled_columns)
    }
}

fn count_in(tag: &BytesStart, attribute: &str) -> usize {
    let attribute = tag.try_get_attribute(attribute).ok().flatten();
    attribute.and_then(|attribute| attribute.value.parse().ok()).unwrap_or(1)
}

/// Such a sheet is opened as every cell from its corner to its farthest.
fn weigh_open_document(xml: impl BufRead) -> Result<()> {
    let mut reader = quick_xml::Reader::from_reader(xml);
    reader.config_mut().expand_empty_elements = true;
    let mut buffer = Vec::new();
    let mut sheet = Extent::default();
    let mut earlier_cells = 0_usize;
    let mut letters = 0_usize;
    loop {
        let mut new_letters = 0;
        match reader.read_event_into(&mut buffer).map_err(unreadable)? {
            Event::Eof => return Ok(()),
            Event::Text(text) => new_letters = text.trim().len(),
            Event::Start(tag) => match tag.name().as_ref() {
                "table:table" => earlier_cells += std::mem::take(&mut sheet).area(),
                "table:table-row" => {
                    sheet.row_repeats = count_in(&tag, "table:number-rows-repeated");
                    sheet.rows = sheet.rows.saturating_add(sheet.row_repeats);
                    sheet.columns = 0;
                }
                "table:table-cell" | "table:covered-table-cell" => {
                    sheet.cell_repeats = count_in(&tag, "table:number-columns-repeated");
                    sheet.columns = sheet.columns.saturating_add(sheet.cell_repeats);
                    let values = tag.attributes().flatten().filter(|attribute| {
                        attribute.key.as_ref().starts_with("office:")
                            || attribute.key.as_ref() == "table:formula"
                    });
                    for value in values {
                        sheet.fill();
                        new_letters += value.value.len();
                    }
                }
                "text:s" => new_letters = count_in(&tag, "text:c"),
                _ => {}
            },
            _ => {}
        }
        let copies = sheet.row_repeats.saturating_mul(sheet.cell_repeats);
        letters = letters.saturating_add(new_letters.saturating_mul(copies));
        if earlier_cells.saturating_add(sheet.area()) > MOST_CELLS || letters > Pack::MOST_BYTES {
            return Err(too_large());
        }
        buffer.clear();
    }
}

pub fn unreadable(cause: impl Display) -> Error {
    Error::new(format!("it cannot be read as a spreadsheet: {cause}"), "save it again, or as CSV")
}

pub fn too_large() -> Error {
    Error::new(
        "it is too large, or has a cell far from the rest",
        "copy just the tables into a new spreadsheet, which may have a million cells and 20 MB of \
         text",
    )
}
