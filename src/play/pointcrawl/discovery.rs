//! Rolling what is behind the open exits: one as the party takes it, or all of them now.

use std::collections::BTreeMap;

use super::budget::{USUAL_ROOMS, set_budget};
use super::rooms::{furnish, open_exits, rooms};
use super::{contents, exits};
use crate::dungeon::{Branch, Mention, Place, PlaceId, SURFACE, SpotId, Way};
use crate::error::Result;
use crate::event::PointcrawlEvent;
use crate::play::crawl::Play;

/// Rolls what is behind an unexplored exit.
/// Gives the positions of the way and the room, and whether that is new.
pub fn discover(play: &mut Play, at: usize) -> Result<(usize, usize, bool)> {
    if let Some(at) = exits::try_loop(play, at)? {
        return Ok((
            at,
            play.edit.place_at(play.edit.ways[at].to.as_ref().unwrap_or(SURFACE)),
            false,
        ));
    }
    let room = play.add_place(Place::default())?;
    let id = play.edit.places[room].id.clone();
    let way: &mut Way = play.edit.at(at);
    way.to = Some(id.clone());
    way.end = None;
    let (way, behind) = (way.id.clone(), way.exit.behind.take());
    while let Some(locked) =
        play.edit.ways.iter().position(|locked| locked.key_lies().is_some_and(|spot| *spot == way))
    {
        play.edit.at::<Way>(locked).exit.lock.get_or_insert_default().lies =
            Some(SpotId::from(&id));
    }
    furnish(play, room, None)?;
    contents::roll(play, room, behind)?;
    exits::roll(play, room, None)?;
    Ok((at, room, true))
}

/// Rolls all that is behind the open exits, with the party where it is.
pub fn unroll(play: &mut Play, budget: Option<u32>) -> Result<()> {
    let before = rooms(play.edit);
    let owed = (rooms(play.edit) + open_exits(play.edit).count()) as u32;
    set_budget(play, budget.or(play.edit.visit.budget).unwrap_or(USUAL_ROOMS.max(owed)))?;
    let events = std::mem::take(&mut play.events);
    play.cup().screened = true;
    let mut distances: BTreeMap<PlaceId, u32> = BTreeMap::new();
    loop {
        let open: Vec<usize> = open_exits(play.edit).map(|(at, _)| at).collect();
        let Some(newest) = open.last() else { break };
        // The nearest exits are closed off first at the end, so that the last room, and its boss,
        // are far from the door.
        let is_ending = play
            .edit
            .visit
            .budget
            .is_some_and(|budget| rooms(play.edit) + open.len() >= budget as usize);
        let way = match is_ending {
            true => open
                .iter()
                .copied()
                .min_by_key(|way| distances.get(&play.edit.ways[*way].from))
                .unwrap_or(*newest),
            false if play.roller.stream.percent(35) => *newest,
            false => play.roller.stream.pick(&open),
        };
        let from = play.edit.ways[way].from.clone();
        let letter = play.edit.ways[way].exit.letter.clone();
        let (_, room, is_new) = discover(play, way)?;
        if is_new {
            distances.insert(
                play.edit.places[room].id.clone(),
                distances.get(&from).map_or(1, |steps| steps + 1),
            );
            play.edit.at::<Place>(room).hangs = Some(Branch { from, letter });
        }
    }
    super::cast::cast(play)?;
    play.events = events;
    play.cup().screened = false;
    let boss = play.edit.places.iter().find(|place| place.stock.boss.is_some());
    play.emit(PointcrawlEvent::Unrolled {
        rooms: rooms(play.edit) - before,
        boss: boss.map(Mention::in_a_crawl),
    });
    Ok(())
}
