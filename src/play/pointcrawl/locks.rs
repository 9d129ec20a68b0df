//! Opening a locked exit: with its key, or without.

use crate::dungeon::{Way, WayId};
use crate::error::{Error, ErrorKind, Result};
use crate::event::PointcrawlEvent;
use crate::play::crawl::{Play, exit_position, exits_of};

pub fn has_key(way: &Way) -> bool {
    way.exit.lock.as_ref().is_some_and(|lock| lock.lies.is_none())
}

/// What an exit of the party's room is called.
pub fn name_of(play: &Play, at: usize) -> String {
    play.edit.ways[at].name_at(&play.edit.party.place).into()
}

pub fn use_key(play: &mut Play, at: usize) -> Result<()> {
    let way = &play.edit.ways[at];
    let exit = name_of(play, at);
    let Some(lock) = way.exit.lock.as_ref().filter(|_| has_key(way)) else {
        let cause = format!("exit {exit} is locked");
        return Err(Error::of(
            ErrorKind::Locked { exit, has_a_key: way.exit.lock.is_some() },
            cause,
        ));
    };
    play.emit(PointcrawlEvent::KeyUsed { exit, key: lock.key.clone() });
    play.edit.at::<Way>(at).locked = false;
    Ok(())
}

/// Opens the locked exit that is named; or, if none is, the only one. Gives its position.
pub fn unlock(play: &mut Play, way: Option<&WayId>) -> Result<usize> {
    let here = &play.edit.places[play.inside()?];
    let exits = exits_of(play.edit, &here.id).into_iter();
    let locked: Vec<usize> =
        exits.filter(|(_, way)| way.locked && !way.is_hidden()).map(|(at, _)| at).collect();
    let named = way.map(|way| exit_position(play.edit, way)).transpose()?;
    let at = match (named, &locked[..]) {
        (Some(at), _) if locked.contains(&at) => at,
        (Some(at), _) => {
            return Err(Error::cannot(format!("exit {} is not locked", name_of(play, at))));
        }
        (None, [only]) => *only,
        (None, []) => return Err(Error::cannot("no exit here is locked")),
        (None, _) => return Err(Error::cannot("say which exit, by its letter")),
    };
    play.edit.at::<Way>(at).locked = false;
    Ok(at)
}

pub fn pick(play: &mut Play, way: Option<&WayId>) -> Result<()> {
    let at = unlock(play, way)?;
    play.pass_turn();
    play.emit(PointcrawlEvent::LockPicked { exit: name_of(play, at) });
    Ok(())
}
