//! What a result does to the map: the ways that it opens, and the one that it erases.

use super::entrances::entrances;
use super::regions::zone;
use crate::dungeon::{End, MOST_DEPTH, SURFACE, Way, WayId};
use crate::error::Result;
use crate::event::{DepthcrawlEvent, Lead};
use crate::play::crawl::{Play, exits_of};
use crate::tables::{Goal, Offer};
use crate::words::loosely;

/// Where a way out leads that the party may choose the end of.
pub const ANYWHERE: &str = "any entrance";

/// An unexplored way to so many layers below a location.
/// In a side region it stops at the last floor.
pub fn downward(play: &Play, at: usize, layers: i64) -> Way {
    let here = &play.edit.places[at].location;
    let floors =
        here.zone.as_ref().and_then(|name| zone(&play.rules.tables, name)).map(|row| row.span());
    let last =
        floors.map_or(i64::MAX, |(low, high)| high.saturating_sub(low)).min(MOST_DEPTH.into());
    let layer = (i64::from(here.layer.unwrap_or(0)) + layers).clamp(0, last);
    let mut way =
        Way { end: Some(End::Unexplored), to_depth: Some(layer as u32), ..Way::default() };
    way.exit.to_zone.clone_from(&here.zone);
    way
}

/// Opens the way that a row offers, under the name `called`.
/// Gives its id, unless it has nowhere to lead.
pub fn open(play: &mut Play, at: usize, offer: &Offer, called: &str) -> Result<Option<WayId>> {
    let places = &play.edit.places;
    let here = &play.edit.places[at];
    let layer = |other: &usize| places[*other].location.layer;
    let others: Vec<usize> =
        (0..places.len()).filter(|other| *other != at && !places[*other].is_surface()).collect();
    let mut way = downward(play, at, 0);
    let choices: Vec<usize> = match &offer.goal {
        Goal::Shallower => {
            let is_joined = |other: &usize| {
                here.played.came.as_ref().is_some_and(|came| came.from == places[*other].id)
            };
            let is_astray = |other: &usize| {
                places[*other].location.lost || places[*other].location.zone.is_some()
            };
            // Known ground is of more use than lost, and a new line of more use than a second
            // beside the old.
            let rank =
                |other: &usize| (layer(other) >= layer(&at), is_astray(other), is_joined(other));
            let best = others.iter().map(rank).min();
            way = downward(play, at, -1);
            others.into_iter().filter(|other| Some(rank(other)) == best).collect()
        }
        Goal::Deeper => {
            let Some(deepest) = others.iter().map(layer).max() else {
                play.emit(DepthcrawlEvent::WayIsIdle { name: called.into() });
                return Ok(None);
            };
            others.into_iter().filter(|other| layer(other) == deepest).collect()
        }
        Goal::New(dice) => {
            let layers = play.roller.throw("layers", dice)?;
            way = downward(play, at, layers);
            Vec::new()
        }
        Goal::Named(name) => {
            let is_it = |other: &usize| {
                places[*other].name.as_ref().is_some_and(|own| loosely(own) == loosely(name))
            };
            let there: Vec<usize> =
                others.into_iter().filter(is_it).min_by_key(layer).into_iter().collect();
            if there.is_empty() && is_it(&at) {
                play.emit(DepthcrawlEvent::AlreadyIn { name: name.clone() });
                return Ok(None);
            }
            aim(play, &mut way, name);
            there
        }
        Goal::Out | Goal::OutAnywhere => vec![play.edit.place_at(SURFACE)],
    };
    let is_out = matches!(offer.goal, Goal::Out | Goal::OutAnywhere);
    let one_way = is_out || !offer.both_ways;
    let description = called.to_owned();
    let made = if choices.is_empty() {
        way.exit.or_out.clone_from(&offer.or_out);
        play.add_way(at, Way { one_way, description, ..way })
    } else {
        let there = choices[play.choose("destination", choices.len())?];
        let leads = if offer.goal == Goal::OutAnywhere {
            Some(ANYWHERE.into())
        } else {
            play.edit.visit.entrance.clone()
        };
        play.add_line(
            at,
            there,
            Way { one_way, description, leads: leads.filter(|_| is_out), ..Way::default() },
        )
    };
    let way = &play.edit.ways[made];
    let id = way.id.clone();
    play.emit(DepthcrawlEvent::WayOpened {
        exit: way.exit.letter.clone(),
        name: called.into(),
        lead: Lead::of(play.edit, way, &way.from),
        one_way: one_way && !is_out,
        or_out: way.exit.or_out.clone(),
    });
    Ok(Some(id))
}

/// Points an unexplored way at the top of a side region, or at a location that is not yet on the
/// map.
fn aim(play: &Play, way: &mut Way, name: &str) {
    let tables = &play.rules.tables;
    if let Some(region) = zone(tables, name) {
        way.to_depth = Some(0);
        way.exit.to_zone = Some(region.text().into());
        return;
    }
    way.exit.to_name = Some(name.into());
    if entrances(tables).iter().any(|entrance| loosely(entrance.location) == loosely(name)) {
        way.to_depth = Some(0);
        way.exit.to_zone = None;
    }
}

/// Takes one exit off the map, and gives it. A way out of the crawl is never lost.
pub fn erase(play: &mut Play, at: usize) -> Result<Option<Way>> {
    let here = play.edit.places[at].id.clone();
    let exits = exits_of(play.edit, &here).into_iter().filter(|(_, way)| !way.touches(SURFACE));
    let exits: Vec<usize> = exits.map(|(at, _)| at).collect();
    if exits.is_empty() {
        play.emit(DepthcrawlEvent::NoWayToLose);
        return Ok(None);
    }
    let lost = exits[play.choose("exit", exits.len())?];
    let way: Way = play.edit.remove(lost);
    let exit = Some(way.letter_at(&here).to_owned()).filter(|letter| !letter.is_empty());
    play.emit(DepthcrawlEvent::WayLost { exit, lead: Lead::of(play.edit, &way, &here) });
    Ok(Some(way))
}
