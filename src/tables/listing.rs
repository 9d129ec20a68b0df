//! Reads a row that lists what is in a room, such as "4 Gobbos, 1 Gobbo Trap".

use super::bestiary::Beast;
use super::effect::Effect;
use super::names::plain;
use super::pile::Tables;
use crate::dice::Dice;
use crate::words::bare;

/// Counted things that are not creatures.
const GOODS: [&str; 14] = [
    "gp", "sp", "cp", "coin", "gold", "silver", "copper", "gem", "piece", "feet", "ft", "item",
    "potion", "damage",
];

/// One thing in a row, such as "4 Gobbos".
pub struct Thing<'a> {
    pub count: Option<Dice>,
    pub name: &'a str,
    /// Something is said of it in brackets.
    pub has_a_remark: bool,
}

pub fn things_in(row: &str) -> Vec<Thing<'_>> {
    let is_count = |word: &str| word.parse::<Dice>().is_ok();
    let mut things = Vec::new();
    for clause in row.split([';', '.', ':']).flat_map(|part| part.split(", ")) {
        // "and" parts two things only where a count follows it.
        let joins = [" and ", " + ", " & ", " with ", " plus "]
            .into_iter()
            .flat_map(|join| clause.match_indices(join));
        let mut cuts: Vec<(usize, usize)> = joins.map(|(at, join)| (at, at + join.len())).collect();
        cuts.retain(|(_, after)| clause[*after..].split(' ').next().is_some_and(is_count));
        cuts.sort_unstable();
        let mut start = 0;
        for (end, next) in cuts.into_iter().chain([(clause.len(), 0)]) {
            let whole =
                clause.get(start..end).unwrap_or_default().trim().trim_start_matches("and ");
            let part = bare(whole);
            let counted = part
                .split_once(' ')
                .and_then(|(count, name)| Some((Some(count.parse().ok()?), name.trim())));
            let (count, name) = counted.unwrap_or((None, part));
            if !name.is_empty() {
                things.push(Thing { count, name, has_a_remark: whole.contains('(') });
            }
            start = next;
        }
    }
    things
}

impl Thing<'_> {
    pub fn is_nothing(&self) -> bool {
        plain(self.name) == "empty"
    }

    pub fn is_hazard(&self, effects: &[&Effect]) -> bool {
        let name = plain(self.name);
        let names_it = |effect: &&Effect| match effect {
            Effect::Hazard(Some(hazard)) => plain(hazard) == name,
            _ => false,
        };
        effects.iter().any(names_it) || matches!(name.rsplit(' ').next(), Some("trap" | "hazard"))
    }

    pub fn is_creature(&self, tables: &Tables, effects: &[&Effect]) -> bool {
        let is_goods = || self.name.split(' ').any(|word| GOODS.contains(&plain(word).as_str()));
        Beast::named(tables, self.name).is_known()
            || self.count.is_some() && !self.is_hazard(effects) && !is_goods()
    }
}

/// So that a roll of 1 on "1d6 Gobbos" reads "1 Gobbo".
pub fn with_singulars(tables: &Tables, row: &str) -> String {
    let is_one = |thing: &Thing| thing.count.as_ref().is_some_and(|count| count.range(0) == (1, 1));
    things_in(row).into_iter().filter(is_one).fold(row.into(), |row: String, thing| {
        let one = Beast::named(tables, thing.name).called(1);
        row.replace(&format!("1 {}", thing.name), &format!("1 {one}"))
    })
}

/// A cell less a label for the referee before it, such as "What is seen: ".
pub fn without_its_label(cell: &str) -> &str {
    const LONGEST_LABEL: usize = 20;
    let labelled = cell.split_once(": ").filter(|(label, _)| label.len() < LONGEST_LABEL);
    labelled.map_or(cell, |(_, rest)| rest)
}
