//! The party goes through a door, or back through the rooms that it knows.

use super::discovery::discover;
use super::locks::use_key;
use super::rooms::{open_exits, rooms};
use crate::action::Toward;
use crate::dungeon::{Index, Model, PlaceId, SURFACE, Topic};
use crate::error::{Error, ErrorKind, Result};
use crate::event::{Meeting, PartyEvent, PointcrawlEvent};
use crate::play::crawl::{Play, exit_position, exits_of};

pub fn go(play: &mut Play, to: &Toward) -> Result<()> {
    let here = play.edit.places[play.inside()?].id.clone();
    let there = match to {
        Toward::Way(way) => {
            let way = exit_position(play.edit, way)?;
            play.can_retrace = !play.edit.ways[way].one_way;
            return through(play, way);
        }
        Toward::Place(place) => &play.edit.places[play.edit.find_place(place)?],
    };
    if there.id == here {
        return Err(Error::cannot("the party is there already"));
    }
    let next_door = || {
        exits_of(play.edit, &here).into_iter().find(|(_, way)| way.beyond(&here) == Some(&there.id))
    };
    let Some(route) = known_route(play.edit, &there.id).or_else(|| Some(vec![next_door()?.0]))
    else {
        return Err(Error::cannot(format!("the party knows no open route to {}", there.label())));
    };
    let mut passed = Vec::new();
    let mut last = route[0];
    for next in &route[1..] {
        step(play, last);
        let room = play.edit.here();
        passed.push((room.key.as_deref().unwrap_or(&room.id).to_owned(), room.has_company()));
        last = *next;
    }
    if !passed.is_empty() {
        play.emit(PointcrawlEvent::PassedThrough(passed));
    }
    through(play, last)
}

/// The positions of the ways to a place, by doors that the party has been through.
pub fn known_route(model: &Model, to: &PlaceId) -> Option<Vec<usize>> {
    let route =
        Index::new(model).route(&model.party.place, to, |way| way.used > 0 && !way.locked)?;
    Some(route.iter().map(|step| model.way_at(&step.id)).collect())
}

/// The way by which the party first came to its room, or would have if they had not been put there;
/// in the first, the way out.
pub fn way_back(model: &Model) -> Option<usize> {
    let here = model.here();
    let before =
        here.played.came.as_ref().or(here.hangs.as_ref()).map_or(SURFACE, |came| &came.from);
    let mut ways = exits_of(model, &here.id);
    ways.sort_by_key(|(_, way)| way.used == 0);
    ways.into_iter().find(|(_, way)| way.beyond(&here.id) == Some(before)).map(|(at, _)| at)
}

pub fn back(play: &mut Play) -> Result<()> {
    play.inside()?;
    through(
        play,
        way_back(play.edit).ok_or_else(|| Error::cannot("there is no way back from here"))?,
    )
}

pub fn enter(play: &mut Play) -> Result<()> {
    let way =
        exits_of(play.edit, SURFACE).first().map(|(at, _)| *at).filter(|_| play.inside().is_err());
    through(play, way.ok_or_else(|| Error::cannot("the party is inside already"))?)
}

/// Along a way whose far side is known.
fn step(play: &mut Play, way: usize) {
    let there =
        play.edit.ways[way].beyond(&play.edit.party.place).map_or(0, |id| play.edit.place_at(id));
    play.pass_turn();
    play.arrive(Some(way), there);
}

pub fn through(play: &mut Play, mut at: usize) -> Result<()> {
    let way = &play.edit.ways[at];
    let letter = way.letter_at(&play.edit.party.place).to_owned();
    if way.is_hidden() {
        return Err(Error::of(
            ErrorKind::NotFoundYet,
            format!("the party has not found exit {letter}"),
        ));
    }
    if way.locked {
        use_key(play, at)?;
    }
    // The move is told ahead of what is rolled for the room, whose name it needs.
    let headline = play.events.len();
    let is_open = play.edit.ways[at].to.is_none();
    let mut is_new = false;
    if is_open {
        (at, _, is_new) = discover(play, at)?;
    }
    let was_entered = play.edit.ways[at]
        .beyond(&play.edit.party.place)
        .is_some_and(|id| play.edit.place(id).played.entered.is_some());
    step(play, at);
    let Ok(room) = play.inside() else {
        play.emit(PointcrawlEvent::Left);
        return Ok(());
    };
    let to = play.mention(room);
    let went = if is_open && !is_new {
        PointcrawlEvent::Looped {
            exit: letter,
            far_exit: play.edit.ways[at].exit.far_letter.clone(),
            to,
        }
    } else {
        let exit = Some(letter).filter(|letter| !letter.is_empty());
        PointcrawlEvent::Went { exit, to, is_a_return: was_entered }
    };
    play.events.insert(headline, went.into());
    if !is_new {
        let findings = play.edit.here().findings.clone();
        findings.iter().for_each(|finding| play.recall(finding));
        if let Some(meeting) = Meeting::in_the_lair(play.edit.here()) {
            play.emit(PartyEvent::Met(meeting));
        }
    }
    play.recall_here();
    if is_open && open_exits(play.edit).next().is_none() {
        play.emit(PointcrawlEvent::Closed { rooms: rooms(play.edit) });
    }
    describe(play, room);
    Ok(())
}

/// What the players see of a room.
pub fn describe(play: &mut Play, at: usize) {
    let room = &play.edit.places[at];
    let findings = room.found(Topic::Contents).chain(room.found(Topic::Hazard));
    let exits = exits_of(play.edit, &room.id).into_iter().map(|(_, way)| way);
    let exits = exits.filter(|way| !way.is_hidden() && !way.letter_at(&room.id).is_empty());
    play.emit(PointcrawlEvent::Saw {
        look: room.glance(),
        signs: findings.map(|finding| finding.seen.clone()).collect(),
        bands: room.at_large().collect(),
        exits: exits.map(|way| (way.letter_at(&room.id).to_owned(), way.clone())).collect(),
    });
}
