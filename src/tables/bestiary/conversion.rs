//! Writes one of our creatures as the game in force would, by the tables of its rules pack.

use super::{Figures, StatBlock};
use crate::dice::Dice;
use crate::error::{Error, Result};
use crate::tables::{Part, Tables, Template};
use crate::words::grouped;

pub struct Conversion<'a> {
    tables: &'a Tables,
    figures: &'a Figures,
    /// Those that it has in the game's tables. The first that has a column gives that slot.
    rows: Vec<Part<'a>>,
}

impl<'a> Conversion<'a> {
    pub fn new(tables: &'a Tables, block: &'a StatBlock, figures: &'a Figures) -> Self {
        let hit_dice = block.danger.map(|danger| danger.figure as i64);
        let by_number = |name: &str, number: Option<i64>| {
            let table = tables.find(name)?;
            Some(Part { table, row: table.row_for(number?) })
        };
        let by_word = |name: &str, words: &str| {
            let table = tables.find(name)?;
            let is_listed = |word: &str| words.split([' ', ',']).any(|own| own == word);
            let mut parts = table.rows.iter().map(|row| Part { table, row });
            let lists_it = |part: &Part| part.list("Words").any(|it| is_listed(it) || it == "any");
            parts.find(lists_it)
        };
        let morale = if figures.morale.is_empty() { "8" } else { &figures.morale };
        let rows = [
            by_word("By build", &figures.build),
            by_word("By weapon", &figures.attack),
            by_number("By armour class", figures.armour_class.parse().ok()),
            by_number("By morale", morale.parse().ok()),
            by_number("By attack dice", hit_dice.map(|dice| dice + i64::from(figures.plus > 0))),
            by_number("By hit dice", hit_dice),
        ];
        Self { tables, figures, rows: rows.into_iter().flatten().collect() }
    }

    fn cell(&self, column: &str) -> &'a str {
        let mut cells = self.rows.iter().map(|part| part.cell(column));
        cells.find(|cell| !cell.is_empty()).unwrap_or_default()
    }

    fn slot(&self, name: &str) -> String {
        let figures = self.figures;
        let or = |own: &str, usual: &str| if own.is_empty() { usual } else { own }.to_owned();
        match name {
            "hit dice" => figures.hit_dice.clone(),
            "plus" if figures.plus == 0 => String::new(),
            "plus" => format!("{:+}", figures.plus),
            "armour class" => figures.armour_class.clone(),
            "move" => self.moves(),
            "attack" => or(&figures.attack, "blow"),
            "morale" => or(&figures.morale, "8"),
            "class" => figures.class.clone(),
            "special" => {
                let special = self.tables.terms.spoken(&figures.special);
                Template(&special).filled(|slot| Some(self.cell(slot).into()))
            }
            "experience" => {
                let figure = |column| self.cell(column).replace(',', "").parse().unwrap_or(0_i64);
                let powers = i64::from(!figures.special.is_empty());
                grouped(figure("XP").saturating_add(figure("XP for a power") * powers))
            }
            column => Template(self.cell(column)).filled_as_it_is(|slot| {
                Some(match slot {
                    "attack" | "plus" => self.slot(slot),
                    column => self.cell(column).into(),
                })
            }),
        }
    }

    fn moves(&self) -> String {
        let table = self.tables.find("By move");
        let written = |(way, feet): &(String, String)| {
            let converted = table.zip(feet.parse().ok());
            let feet = converted.map_or(feet.as_str(), |(table, feet)| table.row_for(feet).text());
            let own_word = self.tables.rule(way);
            let way = if own_word.is_empty() { way } else { own_word };
            format!("{way} {feet}").trim().to_owned()
        };
        self.figures.moves.iter().map(written).collect::<Vec<_>>().join(", ")
    }

    /// A part of the line whose figure it lacks is left out.
    pub fn stat_line(&self) -> String {
        let piece = |piece: &str| {
            let mut is_whole = true;
            let filled = Template(piece).filled_as_it_is(|name| {
                let value = self.slot(name);
                is_whole &= !value.is_empty();
                Some(value)
            });
            is_whole.then_some(filled)
        };
        let part = |part: &str| part.split(", ").filter_map(piece).collect::<Vec<_>>().join(", ");
        let parts = self.tables.rule("stat line").split("; ").map(part);
        parts.filter(|part| !part.is_empty()).collect::<Vec<_>>().join("; ")
    }

    /// None where the game takes them as they are.
    pub fn hit_points(&self) -> Result<Option<Dice>> {
        let dice = self.slot("hit points");
        let at_its_table = |error: Error| error.at("By hit dice");
        (!dice.is_empty()).then(|| dice.parse().map_err(at_its_table)).transpose()
    }
}
