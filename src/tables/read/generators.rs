//! Reads the tables of two text generators: Hex Describe, and Perchance's simple lists.

use super::inline::tidy;
use super::numbering::{finish, share_out};
use super::{MOST_LETTERS, MOST_ROWS, TableFile};
use crate::error::Result;
use crate::tables::{Flaw, Row, Table};

/// A table in the making: its rows have weights, and no keys yet.
struct Weighted {
    table: Table,
    weights: Vec<f64>,
}

struct GeneratorReader<'a> {
    file: &'a str,
    all: Vec<Weighted>,
    /// The little tables that stand inside rows.
    choices: Vec<Weighted>,
    strays: Vec<Flaw>,
}

impl GeneratorReader<'_> {
    fn open(&mut self, name: &str, line: usize) {
        self.all.push(Weighted {
            table: Table { name: tidy(name), file: self.file.into(), line, ..Table::default() },
            weights: Vec::new(),
        });
    }

    fn add(&mut self, line: usize, weight: f64, text: &str) -> Result<()> {
        let Some(Weighted { table, weights }) = self.all.last_mut() else { return Ok(()) };
        if weights.len() >= MOST_ROWS || text.len() > MOST_LETTERS {
            return Err(super::too_large(table.place(line)));
        }
        let text = with_choices(tidy(text), table, line, &mut self.choices);
        table.rows.push(Row { line, cells: vec![with_calls(&text)], ..Row::default() });
        weights.push(weight);
        Ok(())
    }

    fn skip(&mut self, line: usize, cause: &str, hint: &str) {
        if self.strays.len() < 100 {
            self.strays.push(Flaw::new(
                "unread",
                format!("{}, line {line}", self.file),
                cause,
                hint,
            ));
        }
    }

    fn close(self) -> TableFile {
        let close = |Weighted { mut table, weights }: Weighted| {
            table.die = Some(share_out(&mut table.rows, &weights));
            finish(&mut table, false);
            table.into()
        };
        TableFile {
            tables: self
                .all
                .into_iter()
                .chain(self.choices)
                .filter(|one| !one.weights.is_empty())
                .map(close)
                .collect(),
            strays: self.strays,
            ..TableFile::default()
        }
    }
}

/// Makes a table of each `[north|south]` or `{big|small}`, and dice of each `{1-6}`.
fn with_choices(
    mut text: String,
    owner: &Table,
    line: usize,
    choices: &mut Vec<Weighted>,
) -> String {
    let mut from = 0;
    for _ in 0..200 {
        let Some(end) = text[from..].find([']', '}']).map(|end| from + end) else { break };
        // Those before it have been dealt with, and are skipped in pairs.
        let mut depth = 0;
        let opens = |(_, letter): &(usize, char)| {
            depth += i32::from("]}".contains(*letter)) - i32::from("[{".contains(*letter));
            depth < 0
        };
        from = end + 1;
        let Some((start, _)) = text[..end].char_indices().rev().find(opens) else { continue };
        let inside = &text[start + 1..end];
        let span = inside
            .split_once('-')
            .and_then(|(low, high)| Some((low.parse::<u16>().ok()?, high.parse::<u16>().ok()?)))
            .filter(|(low, high)| low < high);
        let call = if let Some((low, high)) = span {
            format!("[1d{}{:+}]", u32::from(high - low) + 1, i32::from(low) - 1)
        } else if inside.contains('|') {
            let rows: Vec<Row> = inside
                .split('|')
                .map(|option| Row { line, cells: vec![with_calls(option)], ..Row::default() })
                .collect();
            let name = format!("{}, choice {}", owner.name, choices.len() + 1);
            choices.push(Weighted {
                weights: vec![1.0; rows.len()],
                table: Table {
                    name: name.clone(),
                    file: owner.file.clone(),
                    line,
                    rows,
                    ..Table::default()
                },
            });
            format!("[{name}]")
        } else {
            continue;
        };
        text.replace_range(start..=end, &call);
        from = start + call.len();
    }
    text
}

/// `[table]` and `[2d6]` as our calls.
/// What comes before or after the name, to keep or to style a result, is dropped.
fn with_calls(text: &str) -> String {
    let mut pieces = text.split('[');
    let start = pieces.next().unwrap_or_default().to_owned();
    pieces.fold(start, |text, piece| match piece.split_once(']') {
        Some((inside, rest)) if inside.starts_with("http") => format!("{text}[{inside}]{rest}"),
        Some((inside, rest)) => {
            let name = ["same ", "here ", "with ", "and ", "capitalize ", "titlecase "]
                .iter()
                .fold(inside, |name, word| name.strip_prefix(word).unwrap_or(name));
            let styles = [
                ".selectOne",
                ".titleCase",
                ".sentenceCase",
                ".lowerCase",
                ".upperCase",
                ".pluralForm",
                ".singularForm",
                ".evaluateItem",
            ];
            format!(
                "{text}[[{}]]{rest}",
                styles.iter().fold(name, |name, style| name.split(style).next().unwrap_or(name))
            )
        }
        None => text + "[" + piece,
    })
}

fn weighted_row(line: &str) -> Option<(f64, &str)> {
    let (weight, text) = line.split_once(',')?;
    Some((weight.trim().parse::<u32>().ok()?.into(), text))
}

pub fn is_hex_describe(text: &str) -> bool {
    let lines: Vec<&str> = text
        .lines()
        .map(str::trim)
        .filter(|line| !line.is_empty() && !line.starts_with('#'))
        .take(400)
        .collect();
    lines.windows(2).any(|pair| {
        pair[0].len() > 1 && pair[0].starts_with(';') && weighted_row(pair[1]).is_some()
    })
}

/// `;name` opens a table, and `10,fighter` is a row with a weight of ten.
pub fn hex_describe(file: &str, text: &str) -> Result<TableFile> {
    let mut reader =
        GeneratorReader { file, all: Vec::new(), choices: Vec::new(), strays: Vec::new() };
    for (line, number) in text
        .lines()
        .map(str::trim)
        .zip(1..)
        .filter(|(line, _)| !line.is_empty() && !line.starts_with('#'))
    {
        match (line.strip_prefix(';'), weighted_row(line)) {
            (Some(name), _) => reader.open(name, number),
            (_, Some((weight, text))) if !reader.all.is_empty() => {
                reader.add(number, weight, text)?
            }
            _ => reader.skip(
                number,
                "this line is neither a table's name nor a row, and is left out",
                "write ;name, and then rows like 1,text",
            ),
        }
    }
    Ok(reader.close())
}

pub fn is_perchance(text: &str) -> bool {
    let lines: Vec<&str> = text.lines().filter(|line| !line.trim().is_empty()).take(400).collect();
    let is_indented = |line: &str| line.starts_with([' ', '\t']);
    lines
        .windows(2)
        .any(|pair| !is_indented(pair[0]) && !pair[0].trim().contains(' ') && is_indented(pair[1]))
}

/// A name at the margin opens a list, and each indented line is a row;
/// `^2` after one is its weight.
pub fn perchance(file: &str, text: &str) -> Result<TableFile> {
    let mut reader =
        GeneratorReader { file, all: Vec::new(), choices: Vec::new(), strays: Vec::new() };
    let mut is_open = false;
    let mut step = None;
    for (line, number) in text.lines().zip(1..) {
        let line = if line.trim_start().starts_with("//") {
            ""
        } else {
            line.split(" //").next().unwrap_or_default()
        };
        let words = line.trim();
        let indent = line.len() - line.trim_start().len();
        let is_a_setting = words.starts_with(['$', '('])
            || words.starts_with("{import:")
            || words.split_once('=').is_some_and(|(name, _)| !name.trim().contains([' ', '[']));
        match indent {
            _ if words.is_empty() => {}
            0 => {
                is_open = !is_a_setting;
                step = None;
                reader.open(words, number);
            }
            _ if !is_open || is_a_setting => {}
            _ if indent > *step.get_or_insert(indent) => reader.skip(
                number,
                "a list inside a list is left out",
                "move it to the margin, and call it as [name]",
            ),
            _ => {
                let weighted = words.rsplit_once('^').and_then(|(text, weight)| {
                    let (part, whole) = weight.split_once('/').unwrap_or((weight, "1"));
                    Some((
                        part.trim().parse::<f64>().ok()? / whole.trim().parse::<f64>().ok()?,
                        text,
                    ))
                });
                let (weight, text) = weighted.unwrap_or((1.0, words));
                reader.add(number, weight, text)?;
            }
        }
    }
    Ok(reader.close())
}
