//! A table whose rows have weights or chances, in place of rolls.

use super::numbering::share_out;
use super::rows::RawTable;
use crate::dice::Dice;
use crate::tables::names::plain;
use crate::tables::read::cells::is_generic;
use crate::tables::{Manner, Row, Table, keys};

impl RawTable {
    /// Reads a column of weights or of chances, or a chance in each row's words.
    /// False if there is none.
    pub fn weigh(
        &mut self,
        table: &mut Table,
        columns: &mut Vec<String>,
        rows: &mut [Row],
    ) -> bool {
        let headed =
            |names: &[&str]| columns.iter().position(|name| names.contains(&plain(name).as_str()));
        let weights = headed(&["weight"]);
        let chances = headed(&["chance", "probability", "%", "odd"]);
        let width = rows.iter().map(|row| row.cells.len()).min().unwrap_or(0);
        let is_chances = |at: &usize| {
            rows.iter().all(|row| {
                row.cells[*at].contains(['%', 'i', '/']) && keys::chance(&row.cells[*at]).is_some()
            })
        };
        let at = weights.or(chances).or_else(|| {
            (0..width.min(2))
                .filter(|_| width > 1 && columns.iter().all(|name| is_generic(name)))
                .find(is_chances)
        });
        let measure = |row: &Row| match at {
            Some(at) if weights.is_some() => Some((
                row.cells
                    .get(at)
                    .filter(|cell| !cell.is_empty())
                    .map_or(Some(1.0), |cell| cell.replace(',', ".").parse::<f64>().ok())?,
                None,
            )),
            Some(at) => keys::chance(row.cells.get(at)?).map(|(part, whole)| {
                (f64::from(part) * 100.0 / f64::from(whole), Some((part, whole)))
            }),
            None => keys::chance_in(row.text()).filter(|_| width == 1).map(|(chance, _)| {
                (f64::from(chance.0) * 100.0 / f64::from(chance.1), Some(chance))
            }),
        };
        let Some(measures) = rows.iter().map(measure).collect::<Option<Vec<_>>>() else {
            // The Underworld's tricks have dice for weights, and read them themselves.
            let odd = at.and_then(|at| {
                rows.iter().find(|row| {
                    measure(row).is_none()
                        && row.cells.get(at).is_none_or(|cell| cell.parse::<Dice>().is_err())
                })
            });
            self.doubts.extend(odd.map(|row| {
                (
                    "unread",
                    row.line,
                    "this weight or chance cannot be read, so all rows are equally likely".into(),
                    "write it like 3, 50% or 1 in 6",
                )
            }));
            return false;
        };
        for row in rows.iter_mut() {
            match at {
                Some(0) if row.cells.len() > 1 => row.cells.rotate_left(1),
                Some(_) => {}
                None => {
                    row.cells = keys::chance_in(row.text())
                        .map(|(chance, rest)| vec![rest, format!("{} in {}", chance.0, chance.1)])
                        .unwrap_or_default()
                }
            }
        }
        if at == Some(0) && !columns.is_empty() {
            columns.rotate_left(1);
        }
        if weights.or(chances).is_none() {
            *columns = vec![columns.first().cloned().unwrap_or_default(), "Chance".into()];
        }
        let is_shared_out = rows.len() > 1
            && (measures.iter().map(|(share, _)| share).sum::<f64>() - 100.0).abs() < 0.6
            && !self.lead.says(&["own chance"]);
        if weights.is_none() && !is_shared_out {
            table.manner = Manner::EachByChance;
            (1..).zip(rows).zip(measures).for_each(|((key, row), (_, chance))| {
                (row.spans, row.chance) = (vec![(key, key)], chance)
            });
            return true;
        }
        if weights.is_some()
            && columns.iter().any(|name| ["cost", "price", "item"].contains(&plain(name).as_str()))
        {
            self.doubts.push((
                "guess",
                rows[0].line,
                "the Weight column is taken for how likely each row is".into(),
                "if it is how heavy, call it Load",
            ));
        }
        if weights.is_none() {
            self.doubts.push((
                "guess",
                rows[0].line,
                "these chances come to 100%, so just one row comes up".into(),
                "else write above it: Each row has its own chance.",
            ));
        }
        table.die =
            Some(share_out(rows, &measures.iter().map(|(weight, _)| *weight).collect::<Vec<_>>()));
        true
    }
}
