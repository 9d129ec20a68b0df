//! A named roll on a table, with what is done about a total that has no row, a row that may come
//! only once, and one that says to roll again.

use super::{Manner, Roller, Row, Table};
use crate::dice::{Dice, RollRemark};
use crate::error::Result;
use crate::tables::drawn::NOTHING;
use crate::tables::{Drawn, Past};

/// How often a row that will not do is rolled again, before another is looked for.
const MOST_TRIES: usize = 40;

impl<'a> Roller<'a> {
    pub fn draw(
        &mut self,
        table: &'a Table,
        name: &str,
        dice: &Dice,
        past: Past,
    ) -> Result<Drawn<'a>> {
        if table.manner == Manner::EachByChance {
            return self.try_each(table, name);
        }
        let total = self.throw(name, dice)?;
        self.read_total(table, name, dice, total, past)
    }

    fn try_each(&mut self, table: &'a Table, name: &str) -> Result<Drawn<'a>> {
        let mut rows = Vec::new();
        let mut rolls = Vec::new();
        for (row, (part, whole)) in table.rows.iter().filter_map(|row| Some((row, row.chance?))) {
            let dice = Dice::plain(1, whole);
            let total = self.throw(name, &dice)?;
            rows.extend((total <= part.into()).then_some(row));
            rolls.extend((rolls.len() < 8).then(|| self.last_roll(&dice, total)));
        }
        rows.extend(rows.is_empty().then_some(&*NOTHING));
        Ok(Drawn { table, rows, roll: rolls.join(", "), is_stale: false })
    }

    /// Goes on from a total that has just been thrown.
    pub fn read_total(
        &mut self,
        table: &'a Table,
        name: &str,
        dice: &Dice,
        total: i64,
        past: Past,
    ) -> Result<Drawn<'a>> {
        let mut drawn = self.settle(table, name, dice, total, past)?;
        let Some(again) = drawn.rows[0]
            .again
            .as_ref()
            .filter(|_| table.rows.iter().any(|row| row.again.is_none()))
        else {
            return Ok(drawn);
        };
        drawn.rows.retain(|row| row.again.as_ref().is_none_or(|again| again.keeps));
        // A second "roll again" is passed over, so that it always ends.
        let has_come = |row: &Row| row.again.is_some() || (past.has_come)(row);
        let is_unique = |row: &Row| row.again.is_some() || (past.is_unique)(row);
        for _ in 0..again.times {
            let dice = again.dice.as_ref().unwrap_or(dice);
            let total = self.throw(name, dice)?;
            let more = self.settle(
                table,
                name,
                dice,
                total,
                Past { has_come: &has_come, is_unique: &is_unique },
            )?;
            drawn.rows.extend(more.rows);
            drawn.roll = format!("{}, then {}", drawn.roll, more.roll);
        }
        Ok(drawn)
    }

    /// The rows of a total, or of the rolls that take its place.
    fn settle(
        &mut self,
        table: &'a Table,
        name: &str,
        dice: &Dice,
        mut total: i64,
        past: Past,
    ) -> Result<Drawn<'a>> {
        let mut rolls = vec![self.last_roll(dice, total)];
        let mut is_stale = false;
        let is_spent = |row: &Row| (past.is_unique)(row) && (past.has_come)(row);
        let row = loop {
            let row = table.row_for(total);
            let is_past = total > table.end();
            let rule = table
                .past_end
                .as_ref()
                .filter(|rule| is_past && (!rule.last_once || (past.has_come)(row)));
            let again = match rule {
                _ if rolls.len() > MOST_TRIES => {
                    let reach = table.chances(self.depth).unwrap_or_default();
                    let fresh: Vec<&Row> = reach
                        .into_iter()
                        .map(|(row, ..)| row)
                        .filter(|row| !is_spent(row))
                        .collect();
                    is_stale = fresh.is_empty();

                    break if is_stale { row } else { self.stream.pick(&fresh) };
                }
                Some(rule) => {
                    let again = rule.dice.at_depth(self.depth);
                    self.remark(RollRemark::PastTheEnd {
                        total,
                        table: table.name.clone(),
                        rolled_again_on: Some(again),
                    });
                    &rule.dice
                }
                None if is_spent(row) => {
                    if rolls.len() < 3 {
                        self.remark(RollRemark::RowIsSpent {
                            row: row.name_and_rest().0.into(),
                            is_barred_by_its_table: row.again.is_some(),
                        });
                    }
                    dice
                }
                None => {
                    self.remark_on_nearest(table, row, total);
                    break row;
                }
            };
            total = self.throw(name, again)?;
            rolls.push(self.last_roll(again, total));
        };
        if rolls.len() > 3 {
            rolls.drain(1..rolls.len() - 1);
        }
        let matches =
            |other: &&Row| other.index != row.index && row.covers(total) && other.covers(total);
        let mut rows = vec![row];
        match table.manner {
            Manner::AllThatMatch => rows.extend(table.rows.iter().filter(matches).take(100)),
            _ if self.cup.is_some() && table.rows.len() <= 1_000 => {
                if let Some(other) = table.rows.iter().find(matches) {
                    self.remark(RollRemark::RowsOverlap {
                        total,
                        table: table.name.clone(),
                        lines: [row.line, other.line],
                    });
                }
            }
            _ => {}
        }
        let drawn = Drawn { table, rows, roll: rolls.join(", then "), is_stale };
        if drawn.is_stale {
            self.remark(RollRemark::NoFreshRow { table: table.name.clone() });
        }
        Ok(drawn)
    }

    fn remark_on_nearest(&mut self, table: &Table, row: &Row, total: i64) {
        let name = table.name.clone();
        match total {
            _ if row.covers(total) => {}
            _ if total > table.end() => {
                self.remark(RollRemark::PastTheEnd { total, table: name, rolled_again_on: None })
            }
            _ => {
                self.remark(RollRemark::NoRowCovers { total, table: name, nearest_line: row.line })
            }
        }
    }

    fn last_roll(&self, dice: &Dice, total: i64) -> String {
        let recorded = self
            .cup
            .as_ref()
            .and_then(|cup| cup.thrown.last())
            .filter(|roll| dice.is_random() && roll.total == total);
        recorded
            .map_or_else(|| format!("{} = {total}", dice.at_depth(self.depth)), |roll| roll.sum())
    }

    /// Tells the referee how a roll was read, unless it was made behind the screen.
    pub fn remark(&mut self, remark: RollRemark) {
        if let Some(cup) = self
            .cup
            .as_mut()
            .filter(|cup| !cup.screened && cup.remarks.len() < 20 && !cup.remarks.contains(&remark))
        {
            cup.remarks.push(remark);
        }
    }

    /// The table that goes by a name at this depth.
    pub fn table(&mut self, name: &str) -> Result<&'a Table> {
        let (table, remark) = self.tables.at_depth(name, self.depth)?;
        remark.into_iter().for_each(|remark| self.remark(remark));
        Ok(table)
    }
}
