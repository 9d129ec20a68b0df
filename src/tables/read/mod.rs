//! The readers: each form that referees write tables in, brought to the one model.

mod cells;
pub mod creatures;
mod file;
mod foundry;
mod generators;
mod grid;
mod html;
mod inline;
mod lead_in;
mod limits;
mod lines;
mod lists;
mod lists_in_data;
pub mod marks;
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
pub use foundry::link_by_ids;
pub use limits::{MOST_CELLS, MOST_COLUMNS, MOST_CREATURES, too_many_cells, too_many_creatures};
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
    let (stem, ending) = file.rsplit_once('.').unwrap_or((file, ""));
    let stem = stem.rsplit('/').next().unwrap_or(stem);
    let start = text.trim_start();
    // Data that was copied from a post may still be in its fence.
    let is_fenced = ["```json", "```yaml"].iter().any(|fence| start.starts_with(fence));
    let ending = if is_fenced { "md".into() } else { ending.to_lowercase() };
    let opening = start[..start.floor_char_boundary(200)].to_lowercase();
    if opening.starts_with("{\\rtf") {
        let cause = format!("{file} is a rich document");
        return Err(Error::new(cause, "copy its text into a plain text file"));
    }
    let is_json = ending == "json" || foundry::is_one(start);
    if !is_json {
        check_weight(text).map_err(|error| error.at(file))?;
    }
    let is_markdown = ["md", "markdown"].contains(&ending.as_str());
    let is_a_web_page = ["html", "htm"].contains(&ending.as_str())
        || ["<!doctype html", "<html"].iter().any(|tag| opening.starts_with(tag));
    let mut page = if is_a_web_page {
        page::read(file, stem, &html::page(text))?
    } else if is_json {
        json(file, stem, text)?
    } else if ["yaml", "yml"].contains(&ending.as_str()) || opening.starts_with("- name:") {
        let data = creatures::yaml(text).map_err(|cause| {
            Error::new(format!("{file} cannot be read as YAML: {cause}"), "mend that line")
        })?;
        of_data(file, stem, &data)?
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
            page if is_markdown || !page.is_empty() => page,
            _ if generators::is_perchance(text) => generators::perchance(file, text)?,
            page => sheet::read_lines(file, stem, text)?.unwrap_or(page),
        }
    };
    let mut seen = BTreeMap::new();
    for table in page.tables.iter_mut().map(Arc::make_mut) {
        let count: &mut usize = seen.entry(table.name.clone()).or_default();
        *count += 1;
        page.creatures.extend(creatures::in_table(table).into_iter().map(Arc::new));
        if *count > 1 {
            table.aliases.push(table.name.clone());
            table.name = format!("{} ({count})", table.name);
        }
    }
    if page.creatures.len() > MOST_CREATURES {
        return Err(too_many_creatures().at(file));
    }
    Ok(page)
}

/// A bestiary, Foundry's tables, or lists.
fn json(file: &str, stem: &str, text: &str) -> Result<TableFile> {
    let rolled = foundry::read(file, text);
    if rolled.as_ref().is_ok_and(|page| !page.is_empty()) {
        return rolled;
    }
    let values = serde_json::Deserializer::from_str(text).into_iter();
    let data: Vec<serde_json::Value> =
        values.collect::<serde_json::Result<_>>().map_err(|cause| match cause.is_eof() {
            true => {
                Error::new(format!("{file}: the JSON is cut short"), "copy the whole file again")
            }
            false => Error::new(format!("{file} cannot be read as JSON: {cause}"), "mend it there"),
        })?;
    let is_foundrys = |value: &serde_json::Value| value.get("formula").is_some();
    if data.iter().any(|value| is_foundrys(value) || value.get(0).is_some_and(is_foundrys)) {
        return rolled;
    }
    let page = of_data(file, stem, &data.into())?;
    if page.is_empty() {
        let hint = "it should be a Foundry RollTable, lists under their names, or creatures that \
            each have a name and hit dice, hit points or a challenge";
        return Err(Error::new(format!("{file} has no table or creature in it"), hint));
    }
    Ok(page)
}

fn of_data(file: &str, stem: &str, data: &serde_json::Value) -> Result<TableFile> {
    let creatures = creatures::in_data(file, stem, data);
    let tables =
        if creatures.is_empty() { lists_in_data::read(file, stem, data)? } else { Vec::new() };
    Ok(TableFile {
        tables: tables.into_iter().map(Arc::new).collect(),
        creatures: creatures.into_iter().map(Arc::new).collect(),
        ..TableFile::default()
    })
}
