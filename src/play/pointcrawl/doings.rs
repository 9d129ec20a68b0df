//! What the party does in a room: opening a lock, searching, and dealing with its creatures.

use super::walking;
use crate::dungeon::Verdict;
use crate::dungeon::{Fate, Place, Way};
use crate::error::{Error, Result};
use crate::play::crawl::{Asked, Play, exit_called, exits_of};
use crate::words::listed;

pub fn has_key(way: &Way) -> bool {
    way.exit.lock.as_ref().is_some_and(|lock| lock.lies.is_none())
}

/// What a referee would type for an exit of the party's room.
fn name_of(play: &Play, at: usize) -> String {
    play.edit.ways[at].name_at(&play.edit.party.place).into()
}

pub fn use_key(play: &mut Play, at: usize) -> Result<()> {
    let (way, name) = (&play.edit.ways[at], name_of(play, at));
    let Some(lock) = way.exit.lock.as_ref().filter(|_| has_key(way)) else {
        let key = if way.exit.lock.is_some() { "; or they can find its key" } else { "" };
        let hint = format!("\"pick {name}\" takes a turn, and \"force {name}\" is noisy{key}");
        return Err(Error::new(format!("exit {name} is locked"), hint));
    };
    play.tell_all(format!("They open exit {name} with {}", lock.key));
    play.edit.at::<Way>(at).locked = false;
    Ok(())
}

/// Opens the locked exit that is named; or, if none is, the only one.
fn unlock(play: &mut Play, words: &str) -> Result<usize> {
    let here = &play.edit.places[play.inside()?];
    let locked: Vec<usize> = exits_of(play.edit, &here.id)
        .iter()
        .filter(|(_, way)| way.locked && !way.is_hidden())
        .map(|(at, _)| *at)
        .collect();
    let at = match (exit_called(play.edit, words)?, &locked[..]) {
        (Some(at), _) if locked.contains(&at) => at,
        (Some(at), _) => {
            return Err(Error::cannot(format!("exit {} is not locked", name_of(play, at))));
        }
        (None, [only]) if words.trim().is_empty() => *only,
        (None, []) => return Err(Error::cannot("no exit here is locked")),
        (None, _) => return Err(Error::cannot("say which exit, by its letter")),
    };
    play.edit.at::<Way>(at).locked = false;
    Ok(at)
}

pub fn pick_lock(play: &mut Play, words: &str) -> Result<()> {
    let at = unlock(play, words)?;
    play.pass_turn();
    play.tell_all(format!("After a turn's work, exit {} is unlocked", name_of(play, at)));
    Ok(())
}

pub fn force(play: &mut Play, words: &str) -> Result<()> {
    let at = unlock(play, words)?;
    play.tell(format!(
        "They force exit {}. It is noisy: whatever is near has heard, and is not surprised",
        name_of(play, at)
    ));
    play.say("It gives way, with a great noise");
    walking::through(play, at)
}

/// Takes the keys and the treasure.
/// A `thorough` search lasts a turn, and also finds any secret way.
pub fn search(play: &mut Play, thorough: bool) -> Result<()> {
    let at = play.inside()?;
    let room = &play.edit.places[at];
    let goods = room.treasure.iter().filter(|_| !room.looted).flat_map(|hoard| &hoard.goods);
    let mut found: Vec<String> = goods.map(|thing| thing.name.clone()).collect();
    let keys: Vec<usize> = play.edit.keys_in(room).map(|(at, _)| at).collect();
    let secrets =
        exits_of(play.edit, &room.id).into_iter().filter(|(_, way)| thorough && way.is_hidden());
    let secrets: Vec<usize> = secrets.map(|(at, _)| at).collect();
    if room.treasure.is_some() {
        play.edit.at::<Place>(at).looted = true;
    }
    for way in keys {
        let lock = play.edit.at::<Way>(way).exit.lock.get_or_insert_default();
        lock.lies = None;
        found.push(lock.key.clone());
    }
    for way in secrets {
        play.edit.at::<Way>(way).found = true;
        found.push(format!("a secret way, exit {}", name_of(play, way)));
    }
    match (thorough, found.is_empty()) {
        (false, true) => return Err(Error::cannot("there is nothing here to take")),
        (false, false) => play.tell_all(format!("They take {}", listed(&found))),
        (true, true) => play.tell_all("A turn's search finds nothing"),
        (true, false) => play.tell_all(format!("A turn's search finds {}", listed(&found))),
    }
    if thorough {
        play.pass_turn();
    }
    Ok(())
}

/// Marks the creatures that are named, or else all that are at large.
pub fn deal_with(play: &mut Play, fate: Fate, words: &str) -> Result<()> {
    let (words, at) = Asked::place_in(
        play.edit,
        words
            .strip_prefix("with")
            .filter(|rest| rest.is_empty() || rest.starts_with(' '))
            .unwrap_or(words)
            .trim(),
    )?;
    let verdict = Verdict::read(fate, words);
    let tables = &play.rules.tables;
    let room: &mut Place = play.edit.at(at);
    let bands = verdict.among_those_in(room, tables);
    if bands.is_empty() {
        let what = verdict
            .name()
            .map_or("creatures left to deal with".into(), |name| format!("\"{name}\""));
        return Err(Error::cannot(format!("{} has no {what}", room.label())));
    }
    let has_its_boss =
        |room: &Place| room.at_large().any(|band| Some(&band.name) == room.boss.as_ref());
    let had_its_boss = has_its_boss(room);
    let dealt_with = verdict.pass(room, bands, tables)?;
    let was_the_boss = had_its_boss && !has_its_boss(room);
    let names: Vec<String> = dealt_with.iter().map(|band| band.counted(tables)).collect();
    play.tell(format!("{}: {}", listed(&names), verdict.fate.words()));
    if was_the_boss {
        play.tell("That was the boss: the party has done what it came for");
    }
    Ok(())
}
