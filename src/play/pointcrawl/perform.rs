//! Begins a pointcrawl, and hands each action to its rule.

use super::budget::set_budget;
use super::discovery::unroll;
use super::ready_made::SketchedRoom;
use super::rooms::{furnish, is_the_entrance, open_door};
use super::{contents, doings, exits, locks, walking};
use crate::action::{CrawlAction, PartyAction, PointcrawlAction, Toward};
use crate::dungeon::{Place, SURFACE, Topic, Way};
use crate::error::{Error, Result};
use crate::event::PointcrawlEvent;
use crate::play::crawl::{Play, row_called};
use crate::tables::Drawn;

pub const TOPICS: [Topic; 4] = [Topic::Contents, Topic::Exits, Topic::Room, Topic::Hazard];

/// Room 1, where nothing happens, and its exits.
pub fn begin(play: &mut Play, budget: Option<u32>) -> Result<()> {
    let surface = open_door(play);
    budget.map(|rooms| set_budget(play, rooms)).transpose()?;
    let room = play.add_place(Place::default())?;
    furnish(play, room, None)?;
    let way = play
        .add_way(surface, Way { to: Some(play.edit.places[room].id.clone()), ..Way::default() });
    play.arrive(Some(way), room);
    play.emit(PointcrawlEvent::CameIn(play.mention(room)));
    exits::roll(play, room, None)?;
    walking::describe(play, room);
    Ok(())
}

pub fn perform(play: &mut Play, action: &PointcrawlAction) -> Result<()> {
    match action {
        PointcrawlAction::Go { to } => walking::go(play, to),
        PointcrawlAction::Back => walking::back(play),
        PointcrawlAction::Leave => walking::go(play, &Toward::Place(SURFACE.clone())),
        PointcrawlAction::Enter => walking::enter(play),
        PointcrawlAction::Stay => doings::stay(play),
        PointcrawlAction::Force { way } => doings::force(play, way.as_ref()),
        PointcrawlAction::PickLock { way } => locks::pick(play, way.as_ref()),
        PointcrawlAction::Search => doings::search(play, true),
        PointcrawlAction::Budget { rooms } => budget(play, *rooms),
        PointcrawlAction::Unroll { rooms } => unroll(play, *rooms),
    }
}

pub fn perform_for_the_party(play: &mut Play, action: &PartyAction) -> Result<()> {
    match action {
        PartyAction::Mark(verdict) => doings::deal_with(play, verdict),
        PartyAction::Take { .. } => doings::search(play, false),
        PartyAction::Put { place } => play.put(place),
    }
}

pub fn perform_by_hand(play: &mut Play, action: &CrawlAction) -> Result<()> {
    play.perform_by_hand(action, &TOPICS, fill, redo)
}

fn budget(play: &mut Play, rooms: Option<u32>) -> Result<()> {
    match rooms {
        Some(rooms) => set_budget(play, rooms)?,
        None => play.edit.head().visit.budget = None,
    }
    play.emit(PointcrawlEvent::Budget { rooms });
    Ok(())
}

/// A room that the referee has added. One with no name is rolled.
fn fill(play: &mut Play, [_, at]: [usize; 2], name: Option<&str>) -> Result<()> {
    play.edit.head().visit.budget.iter_mut().for_each(|budget| *budget = budget.saturating_add(1));
    SketchedRoom { name: name.unwrap_or_default().into(), ..SketchedRoom::default() }
        .build(play, at)
}

fn redo(play: &mut Play, at: usize, topic: Topic, row: Option<&str>) -> Result<()> {
    let table = play.rules.tables.get(topic.table())?;
    let picked =
        || row.map(|row| row_called(table, row).map(|row| Drawn::picked(table, row))).transpose();
    match topic {
        Topic::Exits => exits::replace(play, at, picked()?),
        Topic::Contents if row.is_none() && is_the_entrance(&play.edit.places[at]) => {
            Err(Error::new(
                "the entrance has no contents to roll, since nothing happens there",
                "pick a row for it by hand, or roll the room itself again",
            ))
        }
        Topic::Contents => contents::replace(play, at, picked()?),
        Topic::Hazard => contents::replace_hazard(play, at, row.unwrap_or_default()),
        _ => {
            furnish(play, at, Some(row.unwrap_or_default()))?;
            play.emit(PointcrawlEvent::Furnished(play.mention(at)));
            Ok(())
        }
    }
}
