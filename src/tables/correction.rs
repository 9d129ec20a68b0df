//! Tells a slip that has been mended from a row that has been replaced.

use std::collections::BTreeSet;

use super::terms::Swaps;
use super::{Beast, Sighting, Table, Tables};

/// Of the rows of one table that are looked at.
const MOST_ROWS: usize = 2_000;
/// So many words on each side go with a mended one, so that it is found only where it belongs.
const CONTEXT: usize = 3;

pub struct Correction {
    pub from: String,
    pub to: String,
}

/// Whether one is the other with a slip of the pen: a letter or two wrong, or two in each other's
/// place.
pub fn is_a_slip(one: &str, other: &str) -> bool {
    let slips = strsim::osa_distance(&one.to_lowercase(), &other.to_lowercase());
    slips <= (one.len().min(other.len()) / 4).min(2)
}

/// Every creature that the referee's packs name.
fn kinds_in(tables: &Tables) -> BTreeSet<String> {
    let own = tables.in_force().filter(|table| tables.is_the_referees(table));
    let rows = own.flat_map(|table| table.rows.iter().take(MOST_ROWS));
    let in_rows = rows.flat_map(|row| {
        let things = super::things_in(row.text()).into_iter();
        let things = things.map(|it| Beast::named(tables, it.name).listed_as().to_owned());
        things.chain(Sighting::in_row(tables, row.text()).kinds).collect::<Vec<_>>()
    });
    in_rows.chain(tables.own_creatures().map(|block| block.name.clone())).collect()
}

impl Correction {
    /// For each of some `kinds` that the `old` tables had, and that the `new` spell otherwise.
    pub fn of_creatures(kinds: &BTreeSet<String>, old: &Tables, new: &Tables) -> Vec<Self> {
        let [before, now] = [old, new].map(kinds_in);
        let gone = kinds.iter().filter(|kind| before.contains(*kind) && !now.contains(*kind));
        let mended = |from: &String| {
            let is_it = |to: &&String| {
                let beast = Beast::named(new, to);
                [to.as_str(), beast.called(1), beast.called(2)].iter().any(|it| is_a_slip(from, it))
            };
            let to = now.difference(&before).find(is_it).or_else(|| now.iter().find(is_it))?;
            Some(Self { from: from.clone(), to: to.clone() })
        };
        gone.filter_map(mended).collect()
    }

    /// For each word that has been mended in a row that is otherwise as it was.
    pub fn of_rows(old: &Tables, new: &Tables) -> Vec<Self> {
        let own = new.in_force().filter(|table| new.is_the_referees(table));
        let pairs = own.filter_map(|table| Some((old.find(&table.name)?, table)));
        pairs.flat_map(|(before, now)| Self::of_a_table(before, now)).collect()
    }

    fn of_a_table(before: &Table, now: &Table) -> Vec<Self> {
        let cells = |table: &Table| -> BTreeSet<String> {
            table.rows.iter().take(MOST_ROWS).flat_map(|row| row.cells.iter().cloned()).collect()
        };
        let [before, now] = [before, now].map(cells);
        let fresh: Vec<&String> = now.difference(&before).take(MOST_ROWS / 10).collect();
        let mended = |old: &String| fresh.iter().find_map(|new| Self::between(old, new));
        before.difference(&now).take(MOST_ROWS / 10).filter_map(mended).flatten().collect()
    }

    /// None if they differ by more than slips.
    fn between(old: &str, new: &str) -> Option<Vec<Self>> {
        let [old, new] = [old, new].map(|text| text.split(' ').collect::<Vec<_>>());
        let is_fixed =
            |word: &&&str| !word.contains(|it: char| it.is_ascii_digit() || "[]{}".contains(it));
        let around = |at: usize| {
            let start = at - old[..at].iter().rev().take(CONTEXT).take_while(is_fixed).count();
            let end = at + 1 + old[at + 1..].iter().take(CONTEXT).take_while(is_fixed).count();
            let phrase = |words: &[&str]| words[start..end].join(" ").trim_end_matches('.').into();
            is_a_slip(old[at], new[at]).then(|| Self { from: phrase(&old), to: phrase(&new) })
        };
        (old.len() == new.len()).then_some(())?;
        (0..old.len()).filter(|at| old[*at] != new[*at]).map(around).collect()
    }

    /// Says whether the text had the slip.
    pub fn make_in(&self, text: &mut String) -> bool {
        let is_there = text.to_lowercase().contains(&self.from.to_lowercase());
        let swaps =
            is_there.then(|| Swaps::of([(self.from.as_str(), self.to.as_str())].into_iter()));
        let mended = swaps.map(|swaps| swaps.in_text(text).into_owned());
        mended.filter(|mended| mended != text).map(|mended| *text = mended).is_some()
    }
}
