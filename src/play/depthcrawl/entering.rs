//! The start of a visit.

use super::entrances::{entrance_called, entrances};
use super::results;
use crate::dungeon::{Location, MOST_DEPTH, Party, PastVisit, Place, SURFACE, Visit, Way};
use crate::error::{Error, ErrorKind, Result};
use crate::event::DepthcrawlEvent;
use crate::play::crawl::Play;
use crate::words::grouped;

/// Files the last visit away, and begins another.
pub fn again(play: &mut Play, entrance: Option<&str>, layer: Option<u32>) -> Result<()> {
    if play.inside().is_ok() {
        return Err(Error::of(ErrorKind::StillInside, "the party is inside already"));
    }

    let visit = play.edit.visit.clone();
    let party = play.edit.party.clone();
    let past = PastVisit { visit, party, places: play.edit.take_all(), ways: play.edit.take_all() };
    play.edit.push(past);
    enter(play, entrance, layer)
}

pub fn enter(play: &mut Play, name: Option<&str>, layer: Option<u32>) -> Result<()> {
    let tables = &play.rules.tables;
    let entrance = name.map(|name| entrance_called(tables, name)).transpose()?;
    let layer = layer.unwrap_or(0);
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
    head.party = Party { place: SURFACE.clone(), ..Party::default() };
    head.visit = Visit {
        number: head.visit.number + 1,
        entrance: outside.clone(),
        floor: entrance.as_ref().and_then(|entrance| entrance.floor).unwrap_or(play.rules.floor),
        ways_made: head.visit.ways_made,
        ..Visit::default()
    };
    let surface = play.edit.push(Place::surface());
    let at = play.add_place(Place {
        location: Location { layer: Some(layer), ..Location::default() }.into(),
        ..Place::default()
    })?;
    let number = play.edit.visit.number;
    play.emit(DepthcrawlEvent::VisitBegan { number, entrance: outside.clone(), layer });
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
    results::spend_turn(play, at, false)
}
