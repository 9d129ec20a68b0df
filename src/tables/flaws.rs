//! The check of tables: gaps, overlaps, rows that cannot come up, missing tables and loops.

use std::collections::BTreeSet;

use super::keys::{self, TotalRange};
use super::names::Call;
use super::{Manner, Table, Tables};
use crate::dice::{Dice, MOST_DEPTH};
use crate::tables::Flaw;

/// Of one kind in one table, so that a table that is all wrong does not bury the rest.
const MOST_OF_A_KIND: usize = 20;

impl Table {
    fn own_flaws(&self) -> Vec<Flaw> {
        let mut flaws: Vec<Flaw> = self.unread.iter().take(3 * MOST_OF_A_KIND).cloned().collect();
        let Some(dice) = self.die.as_ref().filter(|_| self.manner != Manner::EachByChance) else {
            return flaws;
        };
        flaws.extend(self.overlaps().into_iter().filter(|_| self.manner == Manner::One));
        if dice.is_random() {
            flaws.extend(self.coverage(dice));
        }
        flaws
    }

    #[cfg(feature = "app")]
    pub fn has_overlaps(&self) -> bool {
        !self.overlaps().is_empty()
    }

    fn overlaps(&self) -> Vec<Flaw> {
        let mut spans: Vec<(TotalRange, usize)> = self
            .rows
            .iter()
            .flat_map(|row| row.spans.iter().map(|span| (*span, row.line)))
            .collect();
        spans.sort_unstable();
        let mut flaws = Vec::new();
        let mut reach = None::<(i64, usize)>;
        for ((low, high), line) in spans {
            if let Some((end, other)) =
                reach.filter(|(end, _)| *end >= low && flaws.len() < MOST_OF_A_KIND)
            {
                let cause = format!(
                    "its roll of {} is also on line {other}, and the earlier row wins",
                    keys::written((low, high.min(end)))
                );
                let mut flaw =
                    Flaw::new("overlap", self.place(line), cause, "give each total to one row");
                flaw.places.push(self.place(other));
                flaws.push(flaw);
            }
            reach = reach.max(Some((high, line)));
        }
        flaws
    }

    fn coverage(&self, dice: &Dice) -> Vec<Flaw> {
        let least = dice.range(0).0;
        let most = dice.range(if dice.takes_depth() { MOST_DEPTH } else { 0 }).1;
        // Such dice as a d66 skip some totals.
        let totals: Option<BTreeSet<i64>> = dice
            .skips_totals()
            .then(|| Some(dice.odds(0).ok()?.chances().map(|(total, _)| total).collect()))
            .flatten();
        let can_come = |(low, high): TotalRange| {
            low <= most
                && high >= least
                && totals.as_ref().is_none_or(|totals| totals.range(low..=high).next().is_some())
        };
        let runs = self.runs();
        let gaps = runs.iter().enumerate().filter(|(_, (_, row))| row.is_none()).filter_map(
            |(at, (start, _))| {
                let end = runs.get(at + 1).map_or(dice.range(0).1, |(next, _)| next - 1);
                let gap = ((*start).max(least), end.min(most));
                let has_a_rule = self.past_end.is_some() && at + 1 == runs.len();
                (gap.0 <= gap.1 && can_come(gap) && !has_a_rule).then_some(gap)
            },
        );
        let mut flaws: Vec<Flaw> = Vec::new();
        flaws.extend(gaps.take(MOST_OF_A_KIND).map(|gap| {
            let cause = format!("no row covers {}, so the nearest is taken", keys::written(gap));
            Flaw::new(
                "gap",
                self.place(self.row_for(gap.0).line),
                cause,
                format!("{dice} rolls from {least}; add a row, or widen one"),
            )
        }));
        let idle = self.rows.iter().filter(|row| !row.spans.iter().any(|span| can_come(*span)));
        flaws.extend(idle.take(MOST_OF_A_KIND).map(|row| {
            let cause = format!("{dice} cannot bring up this row, so it cannot come up");
            Flaw::new(
                "unreachable",
                self.place(row.line),
                cause,
                "use a larger die, or add the depth to it",
            )
        }));
        let step = dice.range(1).1 - dice.range(0).1;
        if step > 0 && self.end() < most {
            let depth = ((self.end() - dice.range(0).1) / step + 1).max(0);
            let rule = self.past_end.as_ref().map_or("its last row is taken".into(), |rule| {
                format!("it is rolled again on {}", rule.dice)
            });
            let cause =
                format!("it runs out from depth {depth}, where {dice} can pass {}", self.end());
            flaws.push(Flaw::new(
                "runs-out",
                self.place(self.line),
                cause,
                format!("past its end, {rule}"),
            ));
        }
        flaws
    }

    /// Each call in it, with its row.
    pub(super) fn calls(&self) -> impl Iterator<Item = (&super::Row, Call<'_>)> {
        let calls = self.rows.iter().flat_map(|row| {
            row.cells.iter().flat_map(|cell| Call::all_in(cell)).map(move |call| (row, call))
        });
        calls.filter(|(_, call)| {
            !call.table.contains(|letter: char| letter.is_ascii_digit())
                || call.table.parse::<Dice>().is_err()
        })
    }
}

impl Tables {
    /// Whether a link is to a creature's own note, and so is no call.
    fn is_a_note(&self, table: &Table, call: &Call) -> bool {
        let header = table.columns.first().map(|header| super::plain(header)).unwrap_or_default();
        let in_brackets =
            call.after.trim_start().strip_prefix('(').and_then(|it| it.split(')').next());
        let count = in_brackets.or(call.before.split_whitespace().next_back());
        ["monster", "creature"].contains(&header.as_str())
            || self.bestiary.find(call.table).is_some()
            || header == "encounter" && count.and_then(super::read::creatures::number_in).is_some()
    }

    /// All that is wrong with one table, but for loops.
    pub fn flaws_of(&self, table: &Table) -> Vec<Flaw> {
        let missing = table
            .calls()
            .filter(|(_, call)| self.called(call.table).is_none() && !self.is_a_note(table, call))
            .take(MOST_OF_A_KIND)
            .map(|(row, call)| {
                let cause = format!(
                    "there is no table \"{}\", so the name is left as it stands",
                    call.table
                );
                Flaw::new(
                    "missing",
                    table.place(row.line),
                    cause,
                    "add that table, or mend the name",
                )
            });
        table.own_flaws().into_iter().chain(missing).collect()
    }

    /// Each table that can never be rolled to an end, because every row of it leads back round.
    pub fn loops(&self) -> Vec<(&Table, Flaw)> {
        let all: Vec<&Table> = self.all().collect();
        // For each row, how many of its calls are to tables not yet known to end;
        // and for each table, who calls it.
        let mut waiting: Vec<Vec<usize>> =
            all.iter().map(|table| vec![0; table.rows.len()]).collect();
        let mut callers = vec![Vec::new(); all.len()];
        for (at, table) in all.iter().enumerate() {
            for (row, called) in table
                .calls()
                .filter_map(|(row, call)| Some((row.index, self.position(call.table)?)))
            {
                waiting[at][row] += 1;
                callers[called].push((at, row));
            }
        }
        let mut ends = vec![false; all.len()];
        let mut todo: Vec<usize> = (0..all.len()).filter(|at| waiting[*at].contains(&0)).collect();
        while let Some(at) = todo.pop() {
            if !std::mem::replace(&mut ends[at], true) {
                for (caller, row) in &callers[at] {
                    waiting[*caller][*row] -= 1;
                    todo.extend((waiting[*caller][*row] == 0).then_some(*caller));
                }
            }
        }
        let next = |at: &usize| {
            all[*at]
                .calls()
                .find_map(|(_, call)| self.position(call.table).filter(|called| !ends[*called]))
        };
        let flaw = |at: usize| {
            let mut seen = BTreeSet::new();
            let trail: Vec<usize> = std::iter::successors(Some(at), next)
                .take(12)
                .take_while(|at| seen.insert(*at))
                .collect();
            let names: Vec<&str> = trail
                .iter()
                .copied()
                .chain(trail.last().and_then(next))
                .map(|at| all[at].name.as_str())
                .collect();
            let cause = format!("it never stops calling, in a loop: {}", names.join(" → "));
            (
                all[at],
                Flaw::new(
                    "loop",
                    all[at].place(all[at].line),
                    cause,
                    "give one of these tables a row that calls nothing",
                ),
            )
        };
        (0..all.len()).filter(|at| !ends[*at]).take(10 * MOST_OF_A_KIND).map(flaw).collect()
    }
}
