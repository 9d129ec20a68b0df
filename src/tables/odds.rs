//! The exact chance of each row of a table.

use num_bigint::BigUint;

use super::{Manner, Row, Table};
use crate::dice::Odds;
use crate::error::Result;

/// A row, its chance, and that as an unreduced fraction.
pub type RowOdds<'a> = (&'a Row, f64, String);

impl Table {
    /// Every row's chance on one roll at a depth;
    /// and what is done with the totals past its end, if there are any.
    pub fn odds(&self, depth: i64) -> Result<(Vec<RowOdds<'_>>, Option<String>)> {
        if self.manner == Manner::EachByChance {
            let rows = self.rows.iter().filter_map(|row| Some((row, row.chance?))).map(
                |(row, (part, whole))| {
                    (row, f64::from(part) / f64::from(whole), format!("{part}/{whole}"))
                },
            );
            return Ok((rows.collect(), None));
        }
        let first = self.dice().odds(depth)?;
        let past: BigUint =
            first.counts().filter(|(total, _)| *total > self.end()).map(|(_, count)| count).sum();
        // A rule that depends on what has come before cannot be counted, and its first time is.
        let rule = self.past_end.as_ref().filter(|rule| !rule.last_once && past > BigUint::ZERO);
        let second = rule.map(|rule| rule.dice.odds(depth)).transpose()?;
        let within = |odds: &Odds| {
            odds.counts()
                .filter(|(total, _)| *total <= self.end())
                .map(|(_, count)| count)
                .sum::<BigUint>()
        };
        let second = second.filter(|odds| within(odds) > BigUint::ZERO);
        let scale = second.as_ref().map_or(BigUint::from(1_u8), within);
        let mut counts = vec![BigUint::ZERO; self.rows.len()];
        let mut add = |odds: &Odds, times: &BigUint| {
            for (total, count) in
                odds.counts().filter(|(total, _)| second.is_none() || *total <= self.end())
            {
                let row = self.row_for(total);
                let others = self.rows.iter().take(if self.manner == Manner::AllThatMatch {
                    1_000
                } else {
                    0
                });
                for row in others
                    .filter(|other| other.index != row.index && other.covers(total))
                    .chain([row])
                {
                    counts[row.index] += count * times;
                }
            }
        };
        add(&first, &scale);
        second.iter().for_each(|second| add(second, &past));
        let whole = first.throws() * &scale;
        let rows = self
            .rows
            .iter()
            .zip(counts)
            .map(|(row, count)| (row, Odds::ratio(&count, &whole), format!("{count}/{whole}")));
        let fate = match (&self.past_end, &second) {
            (Some(rule), Some(_)) => format!("are rolled again on {}", rule.dice),
            (Some(rule), None) => {
                format!("take the last row, and after that are rolled again on {}", rule.dice)
            }
            _ => "take the last row".into(),
        };
        let remark = (past > BigUint::ZERO)
            .then(|| format!("{past} throws in {} pass the end, and {fate}", first.throws()));
        Ok((rows.collect(), remark))
    }
}
