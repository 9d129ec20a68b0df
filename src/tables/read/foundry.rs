//! Reads Foundry's RollTable JSON, of any version to 13.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::Deserialize;
use serde_json::Value;

use super::inline::unmarked;
use super::numbering::{finish, implied_die, share_out};
use super::{MOST_LETTERS, MOST_ROWS, TableFile};
use crate::dice::Dice;
use crate::error::{Error, Result};
use crate::tables::{Flaw, Manner, Row, Table};

const HINT: &str = "in Foundry, right-click the table and choose Export Data";

#[derive(Deserialize)]
struct RollTable {
    #[serde(rename = "_id")]
    id: Option<String>,
    name: String,
    formula: Option<String>,
    replacement: Option<bool>,
    #[serde(alias = "entries")]
    results: Vec<FoundryRow>,
}

#[derive(Deserialize, Default)]
#[serde(default, rename_all = "camelCase")]
struct FoundryRow {
    range: Vec<Value>,
    weight: Option<f64>,
    name: Option<String>,
    text: Option<String>,
    description: Option<String>,
    #[serde(alias = "collection")]
    document_collection: Option<String>,
    document_uuid: Option<String>,
    #[serde(alias = "resultId")]
    document_id: Option<String>,
}

pub fn is_one(text: &str) -> bool {
    text.strip_prefix('[')
        .unwrap_or(text)
        .trim_start()
        .strip_prefix('{')
        .is_some_and(|rest| rest.trim_start().starts_with('"'))
}

/// One table, a list of them, or one to a line as in a compendium.
pub fn read(file: &str, text: &str) -> Result<TableFile> {
    let wrong = |cause: serde_json::Error| match cause.is_eof() {
        true => Error::new(
            format!("{file}: the JSON is cut short"),
            "export it again, and copy the whole file",
        ),
        false if has_rows_elsewhere(text) => Error::new(
            format!("{file} has only the ids of its rows, which are kept in other files"),
            HINT,
        ),
        false => Error::new(format!("{file} is not a Foundry RollTable: {cause}"), HINT),
    };
    let all: Vec<RollTable> = match text.trim_start().starts_with('[') {
        true => serde_json::from_str(text).map_err(wrong)?,
        false => serde_json::Deserializer::from_str(text)
            .into_iter()
            .collect::<serde_json::Result<_>>()
            .map_err(wrong)?,
    };
    // A row's line is that of its range.
    let mut lines = text
        .lines()
        .zip(1..)
        .flat_map(|(line, number)| line.matches("\"range\"").map(move |_| number));
    let tables = all
        .into_iter()
        .filter(|table| !table.results.is_empty())
        .map(|table| table.read(file, &mut lines).map(Into::into));
    Ok(TableFile { tables: tables.collect::<Result<_>>()?, ..TableFile::default() })
}

fn has_rows_elsewhere(text: &str) -> bool {
    serde_json::from_str::<Value>(text).is_ok_and(|table| table["results"][0].is_string())
}

/// Between the id of a table that a row calls, and the name that it had then.
const BY_ID: &str = "|id=";

/// Has each call by an id name the table that has that id now; or else keep the name that it had.
pub fn link_by_ids(pages: &mut [TableFile]) {
    let tables = pages.iter().flat_map(|page| &page.tables);
    let from_foundry = tables.filter(|table| table.manner == Manner::AllThatMatch);
    let names: BTreeMap<String, String> = from_foundry
        .filter_map(|table| Some((table.aliases.first()?.clone(), table.name.clone())))
        .collect();
    let tables = pages.iter_mut().flat_map(|page| &mut page.tables);
    for table in tables.filter(|table| table.manner == Manner::AllThatMatch) {
        for cell in Arc::make_mut(table).rows.iter_mut().flat_map(|row| &mut row.cells) {
            if let Some((old, id)) = cell.strip_suffix("]]").and_then(|it| it.rsplit_once(BY_ID)) {
                *cell = names.get(id).map_or(format!("{old}]]"), |name| format!("[[{name}]]"));
            }
        }
    }
}

impl RollTable {
    fn read(self, file: &str, lines: &mut impl Iterator<Item = usize>) -> Result<Table> {
        let rows = self.results.iter().map(|entry| Row {
            line: lines.next().unwrap_or(1),
            spans: entry.span().into_iter().collect(),
            cells: vec![entry.words()],
            ..Row::default()
        });
        let mut table = Table {
            name: unmarked(&self.name),
            aliases: self.id.into_iter().collect(),
            file: file.into(),
            line: 1,
            rows: rows.collect(),
            manner: Manner::AllThatMatch,
            ..Table::default()
        };
        if table.rows.len() > MOST_ROWS
            || table.rows.iter().any(|row| row.text().len() > MOST_LETTERS)
        {
            return Err(super::too_large(table.place(1)));
        }
        let formula = self.formula.unwrap_or_default();
        table.die = Dice::of_foundry(&formula);
        // With tens and units for its rows, Foundry rolls its one die again until it hits one.
        let is_tens_and_units =
            |total: i64| [total / 10, total % 10].iter().all(|it| (1..=6).contains(it));
        let mut ends =
            table.rows.iter().flat_map(|row| &row.spans).flat_map(|span| [span.0, span.1]);
        if table.die == Some(Dice::plain(1, 66)) && ends.all(is_tens_and_units) {
            table.die = "d66".parse().ok();
        }
        // A range from -1 is how a table is made to take a 0.
        if table.die.as_ref().is_some_and(|die| die.range(0).0 == 0) {
            let spans = table.rows.iter_mut().flat_map(|row| &mut row.spans);
            spans.filter(|span| span.0 == -1 && span.1 >= 0).for_each(|span| span.0 = 0);
        }
        table.is_die_stated = table.die.is_some();
        if table.rows.iter().all(|row| row.spans.is_empty()) {
            table.die = Some(share_out(
                &mut table.rows,
                &self.results.iter().map(|entry| entry.weight.unwrap_or(1.0)).collect::<Vec<_>>(),
            ));
        } else if table.die.is_none() {
            let dice = implied_die(&table.rows);
            let cause = format!("the formula \"{formula}\" cannot be read, so {dice} is rolled");
            table.unread.extend(
                (!formula.is_empty())
                    .then(|| Flaw::new("unread", table.place(1), cause, "write plain dice there")),
            );
            table.die = Some(dice);
        }
        finish(&mut table, self.replacement == Some(false));
        Ok(table)
    }
}

impl FoundryRow {
    fn span(&self) -> Option<(i64, i64)> {
        let end = |value: &Value| {
            value
                .as_f64()
                .or_else(|| value.as_str()?.parse().ok())
                .filter(|end| end.abs() < 1e15)
                .map(|end| end as i64)
        };
        let low = end(self.range.first()?)?;
        let high = end(self.range.last()?)?;
        Some((low.min(high), low.max(high)))
    }

    fn words(&self) -> String {
        let mut parts: Vec<String> = [&self.name, &self.text, &self.description]
            .into_iter()
            .flatten()
            .map(|html| words_of(html))
            .collect();
        parts.retain(|part| !part.is_empty());
        parts.dedup();
        let is_a_table = [&self.document_collection, &self.document_uuid]
            .into_iter()
            .flatten()
            .any(|kind| kind.contains("RollTable"));
        let id = self.document_uuid.as_ref().or(self.document_id.as_ref());
        let id = id.and_then(|id| id.rsplit('.').next()).unwrap_or_default();
        match parts.first().map_or(id, String::as_str) {
            name if is_a_table => format!("[[{name}{BY_ID}{id}]]"),
            _ => parts.join(": "),
        }
    }
}

/// An inline roll is `[[/r 2d6 #a label]]{shown text}`, with any command word or none.
fn with_rolls_as_calls(text: &str) -> String {
    let mut pieces = text.split("[[");
    let start = pieces.next().unwrap_or_default().to_owned();
    pieces.fold(start, |text, piece| {
        let roll = piece.split_once("]]").and_then(|(inside, rest)| {
            let formula = match inside.strip_prefix('/') {
                Some(command) => command.split_once(' ')?.1,
                None => inside,
            };
            let dice = Dice::of_foundry(formula.split('#').next()?)?;
            let shown = rest.strip_prefix('{').and_then(|rest| rest.split_once('}'));
            let (shown, rest) = shown.unwrap_or(("", rest));
            // Such as the "rats" of "{2d6 rats}".
            let is_the_dice = |word: &str| word.parse::<Dice>().is_ok();
            let words = shown.split(' ').skip_while(|word| is_the_dice(word));
            let words: String =
                words.filter(|it| !it.is_empty()).flat_map(|it| [" ", it]).collect();
            Some(format!("[[{dice}]]{words}{rest}"))
        });
        text + &roll.unwrap_or_else(|| format!("[[{piece}"))
    })
}

/// HTML as plain words. A link to a table is a call, any other is its label, and `[[/r 1d6]]` is
/// its dice.
fn words_of(html: &str) -> String {
    let mut pieces = html.split('<');
    let text = pieces.next().unwrap_or_default().to_owned();
    let text = pieces.fold(text, |text, piece| {
        match piece.split_once('>').filter(|_| {
            piece.starts_with(|letter: char| letter.is_ascii_alphabetic() || letter == '/')
        }) {
            Some((tag, rest)) => {
                text + if ["p", "br", "li", "div"].contains(&tag.trim_matches(['/', ' '])) {
                    " "
                } else {
                    ""
                } + rest
            }
            None => text + "<" + piece,
        }
    });
    let mut pieces = text.split('@');
    let text = pieces.next().unwrap_or_default().to_owned();
    let text = pieces.fold(text, |text, piece| {
        let link = piece.split_once(']').and_then(|(link, rest)| {
            Some((link.split_once('[').filter(|(kind, _)| !kind.contains(' '))?, rest))
        });
        let Some(((kind, target), rest)) = link else { return text + "@" + piece };
        let (label, rest) =
            rest.strip_prefix('{').and_then(|rest| rest.split_once('}')).unwrap_or((target, rest));
        if kind == "RollTable" || target.contains("RollTable") {
            format!("{text}[[{label}]]{rest}")
        } else {
            text + label + rest
        }
    });
    let text = with_rolls_as_calls(&text);
    // Escaped, so that only its entities are read as markup.
    unmarked(
        &text
            .replace('\\', "\\\\")
            .replace('*', "\\*")
            .replace('_', "\\_")
            .replace('`', "\\`")
            .replace('\n', " "),
    )
}
