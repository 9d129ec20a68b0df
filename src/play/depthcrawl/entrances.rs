//! The ways into a depth-crawl that its pack names.

use crate::dungeon::MOST_DEPTH;
use crate::error::{Error, Result};
use crate::tables::{Effect, Tables};
use crate::words::{called, listed};

#[derive(Clone)]
pub struct Entrance<'a> {
    pub name: &'a str,
    /// The first location; rolled, if this is empty.
    pub location: &'a str,
    pub floor: Option<u32>,
    pub any_depth: bool,
}

pub fn entrances(tables: &Tables) -> Vec<Entrance<'_>> {
    let rows = tables
        .find("Entrances")
        .into_iter()
        .flat_map(|table| table.rows.iter().map(move |row| (table, row)));
    let entrances = rows.map(|(table, row)| Entrance {
        name: row.text(),
        location: table.cell(row, "Location"),
        floor: table.cell(row, "Floor").parse().ok().filter(|floor| *floor <= MOST_DEPTH),
        any_depth: row.effects.contains(&Effect::AnyDepth),
    });
    entrances.collect()
}

/// By its own name, or by that of the location that it opens on.
pub fn entrance_called<'a>(tables: &'a Tables, typed: &str) -> Result<Entrance<'a>> {
    let all = entrances(tables);
    let names = |some: &[Entrance]| {
        listed(&some.iter().map(|entrance| format!("\"{}\"", entrance.name)).collect::<Vec<_>>())
    };
    let by_either = all
        .iter()
        .map(|entrance| (entrance.name, entrance))
        .chain(all.iter().map(|entrance| (entrance.location, entrance)));
    let found: Vec<Entrance> = called(typed, by_either, |(name, _)| (*name).into())
        .into_iter()
        .map(|(_, entrance)| entrance.clone())
        .collect();
    match &found[..] {
        [first, rest @ ..] if rest.iter().all(|other| other.location == first.location) => {
            Ok(first.clone())
        }
        [] if all.is_empty() => {
            Err(Error::new("this crawl has no named entrances", "leave the entrance out"))
        }
        [] => Err(Error::new(
            format!("there is no entrance \"{typed}\""),
            format!("the entrances are {}", names(&all)),
        )),
        _ => Err(Error::new(
            format!("\"{typed}\" could be {}", names(&found)),
            "give more of its name",
        )),
    }
}
