//! A level's wandering-creature table: the stocking lists, with the numbers worked out for its depth.

use std::collections::BTreeSet;

use serde::Serialize;

use super::super::rules::Rules;
use super::creatures::{band, how_many, lists_at};
use crate::error::Result;
use crate::tables::Beast;

#[derive(Debug, Serialize)]
pub struct WanderingList {
    /// The die that picks a list, and the faces that pick this one.
    pub picked_by: String,
    pub faces: String,
    #[serde(skip)]
    pub picks: Vec<i64>,
    pub list: u32,
    pub die: String,
    pub creatures: Vec<Wanderer>,
    /// How to roll each range of numbers.
    pub numbers: BTreeSet<String>,
}

#[derive(Debug, Serialize)]
pub struct Wanderer {
    pub roll: String,
    #[serde(skip)]
    pub totals: Vec<i64>,
    pub name: String,
    pub number: String,
    pub retinue: Option<String>,
    /// As the bestiary has it.
    #[serde(skip)]
    pub listed_as: String,
}

impl Wanderer {
    pub fn described(&self) -> String {
        self.retinue.as_ref().map_or_else(|| self.name.clone(), |retinue| format!("{}, with {retinue}", self.name))
    }
}

pub fn wandering_lists(rules: &Rules, depth: i64) -> Result<Vec<WanderingList>> {
    let by_face = lists_at(&rules.tables, depth)?;
    let lists: BTreeSet<u32> = by_face.iter().copied().collect();
    let of_list = |list: u32| {
        let table = rules.tables.get(&format!("Creature list {list}"))?;
        let (mut creatures, mut numbers) = (Vec::new(), BTreeSet::new());
        for (row, totals, _) in table.chances(depth)? {
            let (name, dice) = band(&rules.tables, row.text())?;
            let met = |rolled: i64| how_many(rolled, list, depth, rules.party);
            let (low, high) = dice.range(depth);
            let number =
                if met(low) == met(high) { met(low).to_string() } else { format!("{}–{}", met(low), met(high)) };
            if met(low) != met(high) && high - low < 20 {
                let counts: Vec<String> = (low..=high).map(|rolled| met(rolled).to_string()).collect();
                numbers.insert(format!("For {number}, {dice} gives {}.", counts.join(", ")));
            }
            let beast = Beast::named(&rules.tables, name);
            let (called, retinue) = (beast.called(met(high)).into(), beast.retinue().map(String::from));
            creatures.push(Wanderer {
                roll: spans(&totals),
                totals,
                name: called,
                number,
                retinue,
                listed_as: name.into(),
            });
        }
        let faces: Vec<i64> =
            (1..).zip(&by_face).filter(|(_, picked)| **picked == list).map(|(face, _)| face).collect();
        Ok(WanderingList {
            picked_by: format!("1d{}", by_face.len()),
            faces: spans(&faces),
            picks: faces,
            list,
            die: table.dice().to_string(),
            creatures,
            numbers,
        })
    };
    lists.into_iter().map(of_list).collect()
}

/// 1, 2, 3, 5 as "1–3, 5".
fn spans(totals: &[i64]) -> String {
    let span = |run: &[i64]| if let [first, .., last] = run { format!("{first}–{last}") } else { run[0].to_string() };
    totals.chunk_by(|a, b| a + 1 == *b).map(span).collect::<Vec<_>>().join(", ")
}
