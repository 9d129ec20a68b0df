//! The readers: each form that referees write tables in, brought to the one model.

mod cells;
mod file;
mod foundry;
mod generators;
mod grid;
mod inline;
mod lead_in;
mod limits;
mod lines;
mod lists;
mod numbered;
mod numbering;
mod page;
mod rows;
mod sheet;
mod steps;
mod titles;
mod weights;

use std::collections::BTreeMap;
use std::sync::Arc;

pub use file::{FrontMatter, TableFile};
pub use limits::{MOST_CELLS, MOST_COLUMNS, too_many_cells};
use limits::{MOST_LETTERS, MOST_ROWS, too_large};

use crate::error::{Error, Result};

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
    let most = 3 * MOST_CELLS;
    match text.len() > most && text.lines().map(weight_of).sum::<usize>() > most {
        true => Err(too_many_cells()),
        false => Ok(()),
    }
}

/// The form is told from the text, and from the file's name where the text leaves it open.
pub fn read(file: &str, text: &str) -> Result<TableFile> {
    check_weight(text).map_err(|error| error.at(file))?;
    let (stem, ending) = file.rsplit_once('.').unwrap_or((file, ""));
    let stem = stem.rsplit('/').next().unwrap_or(stem);
    let ending = ending.to_lowercase();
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
    for table in page.tables.iter_mut().map(Arc::make_mut) {
        let count: &mut usize = seen.entry(table.name.clone()).or_default();
        *count += 1;
        if *count > 1 {
            table.aliases.push(table.name.clone());
            table.name = format!("{} ({count})", table.name);
        }
    }
    Ok(page)
}
