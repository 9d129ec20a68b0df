//! A named roll on a table, with what is done about a total past its end or a row that may come only once.

use super::{Effect, Roller, Row, Table};
use crate::dice::Dice;
use crate::error::Result;

/// How often a spent row is rolled again before it is let stand.
const MOST_TRIES: usize = 40;

/// What a roll on a table came to.
pub struct Drawn<'a> {
    pub table: &'a Table,
    /// Never empty.
    pub rows: Vec<&'a Row>,
    /// The rolls behind it, such as "1d20+3 = 12".
    pub roll: String,
}

impl<'a> Drawn<'a> {
    pub fn picked(table: &'a Table, row: &'a Row) -> Self {
        Self { table, rows: vec![row], roll: "picked".into() }
    }

    pub fn effects(&self) -> impl Iterator<Item = &'a Effect> + use<'a> {
        self.rows.clone().into_iter().flat_map(|row| &row.effects)
    }

    /// Some part of each of its rows, as one text.
    pub fn joined(&self, between: &str, part: impl Fn(&'a Row) -> &'a str) -> String {
        let parts: Vec<&str> = self.rows.iter().map(|row| part(row)).filter(|part| !part.is_empty()).collect();
        parts.join(between)
    }

    pub fn cell(&self, column: &str) -> String {
        self.joined(" ", |row| self.table.cell(row, column))
    }
}

/// What a draw must know of those before it.
#[derive(Clone, Copy)]
pub struct Past<'a> {
    pub has_come: &'a dyn Fn(&Row) -> bool,
    /// Whether a unique row that has come is rolled again.
    pub unique: bool,
}

impl Past<'_> {
    pub const NONE: Past<'static> = Past { has_come: &|_| false, unique: false };
}

impl<'a> Roller<'a> {
    pub fn draw(&mut self, table: &'a Table, name: &str, dice: &Dice, past: Past) -> Result<Drawn<'a>> {
        let total = self.throw(name, dice)?;
        self.read_total(table, name, dice, total, past)
    }

    /// Goes on from a total that has just been thrown.
    pub fn read_total(
        &mut self,
        table: &'a Table,
        name: &str,
        dice: &Dice,
        mut total: i64,
        past: Past,
    ) -> Result<Drawn<'a>> {
        let (mut rolls, mut spent) = (vec![self.last_roll(dice, total)], Vec::new());
        let row = loop {
            let (row, is_past) = (table.row_for(total)?, total > table.end());
            let rule = table.past_end.as_ref().filter(|rule| is_past && (!rule.last_once || (past.has_come)(row)));
            let again = match rule {
                _ if rolls.len() > MOST_TRIES => {
                    self.remark(format!("{} has no fresh row within reach, so an old one comes again", table.name));
                    break row;
                }
                Some(rule) => {
                    let again = rule.dice.at_depth(self.depth);
                    self.remark(format!("{total} is past the end of {}, so it is rolled again on {again}", table.name));
                    &rule.dice
                }
                None if past.unique && row.effects.contains(&Effect::Unique) && (past.has_come)(row) => {
                    if !spent.contains(&row.line) {
                        spent.push(row.line);
                        self.remark(format!("\"{}\" has come up before, so it is rolled again", row.name_and_rest().0));
                    }
                    dice
                }
                None => {
                    if !row.covers(total) {
                        let (beyond, end) =
                            if is_past { ("past the end", "last") } else { ("before the start", "first") };
                        self.remark(format!("{total} is {beyond} of {}, so its {end} row is taken", table.name));
                    }
                    break row;
                }
            };
            total = self.throw(name, again)?;
            rolls.push(self.last_roll(again, total));
        };
        if rolls.len() > 3 {
            rolls.drain(1..rolls.len() - 1);
        }
        Ok(Drawn { table, rows: vec![row], roll: rolls.join(", then ") })
    }

    fn last_roll(&self, dice: &Dice, total: i64) -> String {
        let recorded = self.cup.as_ref().and_then(|cup| cup.thrown.last()).filter(|_| dice.is_random());
        recorded.map_or_else(|| format!("{} = {total}", dice.at_depth(self.depth)), |roll| roll.sum())
    }

    /// Tells the referee how a roll was read, unless it was made behind the screen.
    pub fn remark(&mut self, remark: String) {
        if let Some(cup) = self.cup.as_mut().filter(|cup| !cup.screened && !cup.remarks.contains(&remark)) {
            cup.remarks.push(remark);
        }
    }
}
