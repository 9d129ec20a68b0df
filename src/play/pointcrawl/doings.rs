//! What the party does in a room: forcing a door, searching, and dealing with its creatures.

use super::locks::{name_of, unlock};
use super::walking;
use crate::action::Verdict;
use crate::dungeon::{Place, Way, WayId};
use crate::error::{Error, Result};
use crate::event::{PartyEvent, PointcrawlEvent};
use crate::play::crawl::{Play, exits_of};
use crate::play::treasure;

pub fn stay(play: &mut Play) -> Result<()> {
    play.inside()?;
    play.pass_turn();
    play.emit(PointcrawlEvent::TurnPassed);
    Ok(())
}

pub fn force(play: &mut Play, way: Option<&WayId>) -> Result<()> {
    let at = unlock(play, way)?;
    play.emit(PointcrawlEvent::Forced { exit: name_of(play, at) });
    walking::through(play, at)
}

/// Takes the keys and the treasure. A search lasts a turn, and also finds any secret way.
pub fn search(play: &mut Play, is_a_search: bool) -> Result<()> {
    let at = play.inside()?;
    let room = &play.edit.places[at];
    let haul = treasure::left_in(room).unwrap_or_default();
    let locks: Vec<usize> = play.edit.keys_in(room).map(|(at, _)| at).collect();
    let exits = exits_of(play.edit, &room.id).into_iter();
    let secrets: Vec<usize> =
        exits.filter(|(_, way)| is_a_search && way.is_hidden()).map(|(at, _)| at).collect();
    if !is_a_search && haul.is_empty() && locks.is_empty() {
        return Err(Error::cannot("there is nothing here to take"));
    }
    if !haul.is_empty() {
        treasure::carry_off(play.edit.at(at), &haul);
    }
    let mut keys = Vec::new();
    for way in locks {
        let lock = play.edit.at::<Way>(way).exit.lock.get_or_insert_default();
        lock.lies = None;
        keys.push(lock.key.clone());
    }
    secrets.iter().for_each(|way| play.edit.at::<Way>(*way).found = true);
    let exits = secrets.iter().map(|way| name_of(play, *way)).collect();
    play.emit(PointcrawlEvent::Found { is_a_search, haul, keys, exits });
    if is_a_search {
        play.pass_turn();
    }
    Ok(())
}

pub fn deal_with(play: &mut Play, verdict: &Verdict) -> Result<()> {
    let at = play.place_or_here(verdict.place.as_ref())?;
    let has_its_boss =
        |room: &Place| room.at_large().any(|band| Some(&band.name) == room.stock.boss.as_ref());
    let had_its_boss = has_its_boss(&play.edit.places[at]);
    let bands = verdict.pass(play.edit, at, &play.rules.tables)?;
    if bands.is_empty() {
        let what = verdict
            .band
            .as_ref()
            .map_or("creatures left to deal with".into(), |name| format!("\"{name}\""));
        return Err(Error::cannot(format!("{} has no {what}", play.mention(at))));
    }
    play.emit(PartyEvent::DealtWith { bands, fate: verdict.fate });
    if had_its_boss && !has_its_boss(&play.edit.places[at]) {
        play.emit(PointcrawlEvent::BossDealtWith);
    }
    Ok(())
}
