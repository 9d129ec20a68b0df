//! The entrances, and the start of a visit.

use super::{results, walking};
use crate::dungeon::{Location, MOST_DEPTH, Party, PastVisit, Place, SURFACE, Visit, Way};
use crate::error::{Error, Result};
use crate::play::crawl::Play;
use crate::tables::{Effect, Tables};
use crate::words::{called, grouped, listed};

#[derive(Clone)]
pub struct Entrance<'a> {
    pub name: &'a str,
    /// The first location; rolled, if this is empty.
    pub location: &'a str,
    floor: Option<u32>,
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

/// `enter [ENTRANCE] [LAYER]`: files the last visit away, and begins another.
pub fn again(play: &mut Play, words: &str) -> Result<()> {
    if play.inside().is_ok() {
        return Err(Error::new(
            "the party is inside already",
            "they go out with leave; or end the visit with: put outside",
        ));
    }
    let (before, last) = words.rsplit_once(' ').unwrap_or(("", words));
    let layer = last.parse().ok();
    let name = if layer.is_some() {
        before.trim_end_matches("depth").trim_end_matches("layer").trim()
    } else {
        words
    };
    let (visit, party) = (play.edit.visit.clone(), play.edit.party.clone());
    let past = PastVisit { visit, party, places: play.edit.take_all(), ways: play.edit.take_all() };
    play.edit.push(past);
    enter(play, Some(name).filter(|name| !name.is_empty()), layer)
}

pub fn enter(play: &mut Play, name: Option<&str>, layer: Option<u32>) -> Result<()> {
    let tables = &play.rules.tables;
    let (entrance, layer) =
        (name.map(|name| entrance_called(tables, name)).transpose()?, layer.unwrap_or(0));
    if layer > MOST_DEPTH {
        return Err(Error::new(
            format!("there is no layer {}", grouped(layer)),
            format!("give 0 to {}", grouped(MOST_DEPTH)),
        ));
    }
    if let Some(entrance) = entrance.as_ref().filter(|entrance| layer > 0 && !entrance.any_depth) {
        let lift = entrances(tables).into_iter().find(|entrance| entrance.any_depth);
        let lift =
            lift.map(|lift| format!(", or come in by \"{}\"", lift.name)).unwrap_or_default();
        return Err(Error::new(
            format!("{} opens on layer 0 only", entrance.name),
            format!("leave out the depth{lift}"),
        ));
    }
    let outside = entrance.as_ref().map(|entrance| entrance.name.to_owned());
    let head = play.edit.head();
    head.party = Party { place: SURFACE.into(), ..Party::default() };
    head.visit = Visit {
        number: head.visit.number + 1,
        entrance: outside.clone(),
        floor: entrance.as_ref().and_then(|entrance| entrance.floor).unwrap_or(play.rules.floor),
        ways_made: head.visit.ways_made,
        ..Visit::default()
    };
    let surface = play.edit.push(Place::surface());
    let at = play.add_place(Place {
        location: Location { layer: Some(layer), ..Location::default() },
        ..Place::default()
    })?;
    let from = outside.as_ref().map(|name| format!(" from {name}")).unwrap_or_default();
    play.tell(format!(
        "Visit {}. The party comes in{from}, on layer {layer}",
        play.edit.visit.number
    ));
    let way = play.add_way(
        surface,
        Way { to: Some(play.edit.places[at].id.clone()), leads: outside, ..Way::default() },
    );
    play.arrive(Some(way), at);
    results::locate(
        play,
        at,
        entrance.map(|entrance| entrance.location).filter(|name| !name.is_empty()),
    )?;
    walking::spend_turn(play, at, false)
}
