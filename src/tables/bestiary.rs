//! What the `Bestiary` table says of a creature.

use super::{Row, Table, Tables};
use crate::dice::Dice;
use crate::error::Result;

#[derive(Clone, Copy, PartialEq)]
pub enum Nature {
    Living,
    /// It makes no sound.
    Undead,
}

/// A creature's row in the bestiary. One that has none comes alone, with no stat line.
pub struct Beast<'a> {
    name: &'a str,
    entry: Option<(&'a Table, &'a Row)>,
}

impl<'a> Beast<'a> {
    /// By what one of them is called, or many.
    pub fn named(tables: &'a Tables, name: &'a str) -> Self {
        let is_called_so = |(table, row): &(&Table, &Row)| {
            ["One", "Many"].iter().any(|column| table.cell(row, column).eq_ignore_ascii_case(name))
        };
        let otherwise =
            || tables.rows_of("Bestiary").find(is_called_so).filter(|_| !name.is_empty());
        Self { name, entry: tables.look_up("Bestiary", name).or_else(otherwise) }
    }

    pub fn is_known(&self) -> bool {
        self.entry.is_some()
    }

    /// The name that its own tables go by.
    pub fn listed_as(&self) -> &'a str {
        self.entry.map_or(self.name, |(_, row)| row.text())
    }

    pub fn cell(&self, column: &str) -> Option<&'a str> {
        self.entry.map(|(table, row)| table.cell(row, column)).filter(|cell| !cell.is_empty())
    }

    pub fn dice(&self, column: &str) -> Result<Option<Dice>> {
        self.entry
            .filter(|_| self.cell(column).is_some())
            .map(|(table, row)| table.dice_in(row, column))
            .transpose()
    }

    /// What `count` of them are called.
    pub fn called(&self, count: u32) -> &'a str {
        self.cell(if count == 1 { "One" } else { "Many" }).unwrap_or(self.listed_as())
    }

    /// Such as "HD 1, AC 6, move 90; fights to the last".
    pub fn stat_line(&self) -> String {
        let figures = [("Hit dice", "HD"), ("Armour class", "AC"), ("Move", "move")];
        let figures: Vec<String> = figures
            .iter()
            .filter_map(|(column, short)| Some(format!("{short} {}", self.cell(column)?)))
            .collect();
        let figures = figures.join(", ");
        [figures.as_str(), self.cell("Special").unwrap_or_default()]
            .into_iter()
            .filter(|part| !part.is_empty())
            .collect::<Vec<_>>()
            .join("; ")
    }

    /// A bestiary with no column for it, as those of format 1 have none, says so under Special.
    pub fn nature(&self) -> Nature {
        let stated = self.cell("Nature").or(self.cell("Special")).unwrap_or_default();
        let mut traits = stated.split([';', ',']).map(str::trim);
        match traits.any(|word| word.eq_ignore_ascii_case("undead")) {
            true => Nature::Undead,
            false => Nature::Living,
        }
    }

    /// Whether its doings were written for one of it.
    pub fn is_a_loner(&self) -> bool {
        self.cell("Number") == Some("1")
    }

    pub fn retinue(&self) -> Option<&'a str> {
        self.cell("Retinue")
    }

    /// Each kind in its retinue, with the dice for how many.
    pub fn followers(&self) -> impl Iterator<Item = (Option<Dice>, &'a str)> + use<'a> {
        self.retinue().into_iter().flat_map(|all| all.split(',')).map(counted)
    }
}

/// Splits "1d6 bodyguards" into its dice and its name.
pub fn counted(text: &str) -> (Option<Dice>, &str) {
    let split = text
        .trim()
        .split_once(' ')
        .and_then(|(count, name)| Some((Some(count.parse().ok()?), name.trim())));
    split.unwrap_or((None, text.trim()))
}
