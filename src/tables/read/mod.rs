//! The readers: each form that referees write tables in, brought to the one model.

mod foundry;
mod generators;
mod grid;
mod inline;
mod lead_in;
mod lists;
mod numbered;
mod numbering;
mod page;
mod rows;
mod sheet;
mod steps;
mod weights;

use std::collections::BTreeMap;

use serde::Deserialize;

use super::flaws::Flaw;
use super::table::Table;
use crate::error::{Error, Result};
use crate::words::grouped;

pub const MOST_ROWS: usize = 100_000;
pub const MOST_COLUMNS: usize = 200;
/// In all the tables of a pack.
pub const MOST_CELLS: usize = 1_000_000;
/// In one cell.
pub const MOST_LETTERS: usize = 20_000;

fn too_large(place: String) -> Error {
    let [rows, letters] = [MOST_ROWS, MOST_LETTERS].map(|most| grouped(most as u64));
    Error::new(format!("a table may have {rows} rows at most, of {letters} letters"), "split it up")
        .at(place)
}

pub fn too_many_cells() -> Error {
    let cause = format!("a pack may have {} cells at most", grouped(MOST_CELLS as u64));
    Error::new(cause, "leave out what is not a table, and any empty rows and columns")
}

/// Refuses text that would take too much memory to cut into lines and cells, by counting the marks
/// that may part them.
fn check_weight(text: &str) -> Result<()> {
    /// A spreadsheet may save this many empty cells at the end of a row, and over a million empty
    /// rows.
    const WIDEST_SHEET: usize = 16_384;
    const MARKS: [char; 4] = [',', ';', '\t', '|'];
    let weight_of = |line: &str| {
        let filled = line.trim_end_matches(MARKS);
        let empty_cells = line.len() - filled.len();
        1 + filled.matches(MARKS).count() + empty_cells.saturating_sub(WIDEST_SHEET)
    };
    match text.lines().map(weight_of).sum::<usize>() > 3 * MOST_CELLS {
        true => Err(too_many_cells()),
        false => Ok(()),
    }
}

/// Other keys, such as Obsidian's tags, are let be.
#[derive(Debug, Clone, Default, Deserialize)]
#[serde(default)]
pub struct FrontMatter {
    pub name: Option<String>,
    pub procedure: Option<String>,
    pub extends: Option<String>,
    pub credit: Option<String>,
    pub settings: BTreeMap<String, String>,
}

/// What one file holds.
#[derive(Debug, Clone, Default)]
pub struct TableFile {
    pub front: FrontMatter,
    pub tables: Vec<Table>,
    /// What could not be placed in any table.
    pub strays: Vec<Flaw>,
}

impl TableFile {
    pub fn cells(&self) -> usize {
        self.tables.iter().map(|table| table.rows.len() * table.columns.len().max(1)).sum()
    }
}

/// The form is told from the text, and from the file's name where the text leaves it open.
pub fn read(file: &str, text: &str) -> Result<TableFile> {
    check_weight(text).map_err(|error| error.at(file))?;
    let (stem, ending) = file.rsplit_once('.').unwrap_or((file, ""));
    let (stem, ending) = (stem.rsplit('/').next().unwrap_or(stem), ending.to_lowercase());
    let start = text.trim_start();
    let opening = start[..start.floor_char_boundary(200)].to_lowercase();
    if opening.starts_with("<!doctype html")
        || opening.starts_with("<html")
        || opening.starts_with("{\\rtf")
    {
        return Err(Error::new(
            format!("{file} is a web page or a rich document"),
            "copy its text into a plain text file",
        ));
    }
    let is_markdown = ["md", "markdown"].contains(&ending.as_str());
    let mut page = if ending == "json" || foundry::is_one(start) {
        foundry::read(file, text)?
    } else if ["csv", "tsv"].contains(&ending.as_str()) {
        sheet::read(file, stem, text)?
    } else if !is_markdown && generators::is_hex_describe(text) {
        generators::hex_describe(file, text)?
    } else if ending == "perchance" {
        generators::perchance(file, text)?
    } else if !is_markdown && sheet::is_one(text) {
        sheet::read(file, stem, text)?
    } else {
        match page::read(file, stem, text)? {
            page if is_markdown || !page.tables.is_empty() || !page.front.settings.is_empty() => {
                page
            }
            _ if generators::is_perchance(text) => generators::perchance(file, text)?,
            page => sheet::read_lines(file, stem, text)?.unwrap_or(page),
        }
    };
    let mut seen = BTreeMap::new();
    for table in &mut page.tables {
        let count: &mut usize = seen.entry(table.name.clone()).or_default();
        *count += 1;
        if *count > 1 {
            table.aliases.push(table.name.clone());
            table.name = format!("{} ({count})", table.name);
        }
    }
    Ok(page)
}
