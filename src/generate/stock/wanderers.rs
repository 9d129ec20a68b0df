//! A level's wandering-creature table:
//! the stocking lists, with the numbers worked out for its depth; or its own.

use std::collections::BTreeSet;

use serde::Serialize;

use super::super::rules::Rules;
use super::creatures::lists_at;
use crate::dungeon::{Creature, Faction, Level};
use crate::error::Result;
use crate::generate::roster::list_name;
use crate::tables::Beast;
use crate::words::listed;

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
    /// Each kind in the band, as the bestiary has it.
    #[serde(skip)]
    pub listed_as: Vec<String>,
}

impl Wanderer {
    /// Such as "3 orcs, asleep". An omen has no number.
    pub fn counted(&self) -> String {
        format!("{} {}", self.number, self.described()).trim_start().into()
    }

    pub fn described(&self) -> String {
        self.retinue
            .as_ref()
            .map_or_else(|| self.name.clone(), |retinue| format!("{}, with {retinue}", self.name))
    }
}

impl WanderingList {
    /// Whether it is a level's own table, and so the only one.
    pub fn is_own(&self) -> bool {
        self.list == 0
    }

    /// Such as "On 1–2: list 1".
    pub fn heading(&self) -> String {
        if self.is_own() {
            "This level's own".into()
        } else {
            format!("On {}: list {}", self.faces, self.list)
        }
    }
}

fn own_list(rules: &Rules, level: &Level, factions: &[Faction]) -> WanderingList {
    // What the bestiary says is on a page of its own.
    let with_stats = |words: String, band: &Creature| {
        let ours = Beast::named(&rules.tables, &band.name).stat_line();
        if band.stats.is_empty() || band.stats == ours {
            words
        } else {
            format!("{words} ({})", band.stats)
        }
    };
    let wanderer = |(face, bands): (i64, &Vec<Creature>)| {
        let (first, others) = bands.split_first()?;
        let others = others.iter().map(|band| with_stats(band.counted(&rules.tables), band));
        let names: Vec<String> = [with_stats(first.called(&rules.tables).into(), first)]
            .into_iter()
            .chain(others)
            .collect();
        let faction = factions.iter().find(|it| Some(&it.id) == first.faction.as_ref());
        let whose = faction.map(|faction| format!(" ({})", faction.name)).unwrap_or_default();
        let doing =
            if first.doing.is_empty() { String::new() } else { format!(", {}", first.doing) };
        Some(Wanderer {
            roll: face.to_string(),
            totals: vec![face],
            name: listed(&names) + &whose + &doing,
            number: first.count.to_string(),
            retinue: None,
            listed_as: bands.iter().map(|band| band.name.clone()).collect(),
        })
    };
    let omen = |(face, omen): (i64, &String)| Wanderer {
        roll: face.to_string(),
        totals: vec![face],
        name: omen.clone(),
        number: String::new(),
        retinue: None,
        listed_as: Vec::new(),
    };
    let omens = (level.wanderers.len() as i64 + 1..).zip(level.omens()).map(omen);
    WanderingList {
        picked_by: String::new(),
        faces: String::new(),
        picks: Vec::new(),
        list: 0,
        die: format!("1d{}", level.wanderers.len() + level.omens().len()),
        creatures: (1..).zip(&level.wanderers).filter_map(wanderer).chain(omens).collect(),
        numbers: BTreeSet::new(),
    }
}

pub fn wandering_lists(
    rules: &Rules,
    level: &Level,
    factions: &[Faction],
) -> Result<Vec<WanderingList>> {
    if !level.wanderers.is_empty() {
        return Ok(vec![own_list(rules, level, factions)]);
    }
    let depth = i64::from(level.depth);
    let by_face = lists_at(rules, depth)?;
    let lists: BTreeSet<u32> = by_face.iter().copied().collect();
    let of_list = |list: u32| {
        let table = rules.tables.get(&list_name(list))?;
        let mut creatures = Vec::new();
        let mut numbers = BTreeSet::new();
        for (row, totals, _) in table.chances(depth)? {
            let entry = super::listed(rules, row.text());
            let name = entry.kinds[0].as_str();
            let dice = &entry.number;
            let rank = rules.list_of(name, list, level.depth);
            let met = |rolled: i64| {
                let most = entry.met(rolled, rank, rules.tables.party_level(depth), rules.party);
                (1..=most).rfind(|it| rules.can_afford(&[(name, *it)], level.depth)).unwrap_or(1)
            };
            let (low, high) = dice.range(depth);
            let number = if met(low) == met(high) {
                met(low).to_string()
            } else {
                format!("{}–{}", met(low), met(high))
            };
            if met(low) != met(high) && high - low < 20 {
                let counts: Vec<String> =
                    (low..=high).map(|rolled| met(rolled).to_string()).collect();
                numbers.insert(format!("For {number}, {dice} gives {}.", counts.join(", ")));
            }
            let beast = Beast::named(&rules.tables, name);
            let called = |name| Beast::named(&rules.tables, name).called(met(high));
            let called = entry.kinds.iter().map(|it| called(it)).collect::<Vec<_>>().join(" or ");
            let retinue = beast.retinue().map(String::from);
            creatures.push(Wanderer {
                roll: spans(&totals),
                totals,
                name: called,
                number,
                retinue,
                listed_as: entry.kinds.clone(),
            });
        }
        let faces: Vec<i64> = (1..)
            .zip(&by_face)
            .filter(|(_, picked)| **picked == list)
            .map(|(face, _)| face)
            .collect();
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
    let span = |run: &[i64]| {
        if let [first, .., last] = run { format!("{first}–{last}") } else { run[0].to_string() }
    };
    totals.chunk_by(|a, b| a + 1 == *b).map(span).collect::<Vec<_>>().join(", ")
}
