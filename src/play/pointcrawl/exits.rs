//! A room's exits: how many, what they look like, their locks, and the loops that they make.

use super::budget::within_budget;
use super::contents;
use super::rooms::open_exits;
use crate::dice::{Dice, RollRemark};
use crate::dungeon::{End, Finding, Index, Lock, Place, PlaceId, SpotId, Topic, Way};
use crate::error::{Error, Result};
use crate::event::PointcrawlEvent;
use crate::play::crawl::Play;
use crate::tables::{Drawn, MOST_EXITS, Past, exits_in};
use crate::words::counted;

fn number_in(play: &mut Play, drawn: &Drawn) -> Result<usize> {
    let row = play.roller.fill(&(drawn.joined(" ", |row| row.text()) + " "))?;
    exits_in(&row).ok_or_else(|| {
        let cause = format!("\"{}\" does not say how many exits there are", drawn.rows[0].text());
        drawn.table.error(
            drawn.rows[0].line,
            cause,
            format!("put a number from 0 to {MOST_EXITS} in it"),
        )
    })
}

pub fn roll<'a>(play: &mut Play<'a, '_>, at: usize, picked: Option<Drawn<'a>>) -> Result<()> {
    let table = play.rules.tables.get(Topic::Exits.table())?;
    let mut tries =
        if at == 1 && play.rules.entrance_has_exits && picked.is_none() { 20 } else { 0 };
    let mut picked = picked;
    let (rolled, mut roll) = loop {
        let drawn = picked
            .take()
            .map_or_else(|| play.roller.draw(table, "exits", &table.dice(), Past::NONE), Ok)?;
        match number_in(play, &drawn)? {
            0 if tries > 0 => play.roller.remark(RollRemark::EntranceNeedsAnExit),
            count => break (count, drawn.roll),
        }
        tries -= 1;
    };
    let count = within_budget(play, rolled);
    if count != rolled {
        let budget = play.edit.visit.budget.unwrap_or(0);
        play.roller.remark(RollRemark::ExitsFitted { rolled, count, budget });
        let moved = if count > rolled { "raised" } else { "lowered" };
        roll = format!("{roll}, {moved} for the budget");
    }
    let name = if count == 0 { "No exits".into() } else { counted(count, "exit", "exits") };
    play.emit(PointcrawlEvent::Exits { count });
    let finding = Finding {
        topic: Topic::Exits,
        name,
        roll,
        turn: play.edit.party.turn,
        ..Finding::default()
    };
    play.edit.at::<Place>(at).findings.push(finding);

    let was_screened = std::mem::replace(&mut play.cup().screened, true);
    let ways =
        (0..count).map(|_| open(play, at, Way::default())).collect::<Result<Vec<usize>>>()?;
    if play.rules.locks && count > 1 {
        lock_some(play, at, &ways)?;
    }
    play.cup().screened = was_screened;
    Ok(())
}

/// An unexplored exit, with its look, and a clue to the contents that are drawn for it.
pub fn open(play: &mut Play, at: usize, mut way: Way) -> Result<usize> {
    if way.description.is_empty() {
        let door = play
            .roller
            .row_at(play.rules.tables.get("Doors")?, play.edit.visit.ways_made.into())?;
        way.description = play.roller.fill(door.text())?;
    }
    let (total, clue) = contents::foretell(play)?;
    way.end = Some(End::Unexplored);
    way.exit.behind = Some(total);
    way.exit.clue = clue;
    Ok(play.add_way(at, way))
}

/// One in six, but never all. A key is in the room, or behind one of its unlocked exits.
fn lock_some(play: &mut Play, at: usize, ways: &[usize]) -> Result<()> {
    let mut locked = Vec::new();
    let mut open = Vec::new();
    for way in ways {
        let is_locked =
            play.roller.throw("lock", &Dice::plain(1, 6))? == 1 && locked.len() + 1 < ways.len();
        if is_locked { &mut locked } else { &mut open }.push(*way);
    }
    for way in locked {
        let lies = match play.choose("key", open.len() + 1)? {
            0 => SpotId::from(&play.edit.places[at].id),
            behind => SpotId::from(&play.edit.ways[open[behind - 1]].id),
        };
        let table = play.rules.tables.get("Locks")?;
        let made = play.edit.ways.iter().filter(|way| way.exit.lock.is_some()).count();
        let row = play.roller.row_at(table, made as i64)?;
        let key = Some(table.cell(row, "Key")).filter(|key| !key.is_empty()).unwrap_or("a key");
        let lock = Lock {
            description: play.roller.fill(row.text())?,
            key: play.roller.fill(key)?,
            lies: Some(lies),
        };
        let way: &mut Way = play.edit.at(way);
        way.locked = true;
        way.exit.lock = Some(lock);
    }
    Ok(())
}

/// Joins an unexplored exit to another, one time in six.
/// Gives the position of the way that the two become.
pub fn try_loop(play: &mut Play, at: usize) -> Result<Option<usize>> {
    if !play.rules.loops {
        return Ok(None);
    }
    let model = &**play.edit;
    let way = &play.edit.ways[at];
    let keyed: Vec<&SpotId> =
        model.ways.iter().filter_map(|way| way.exit.lock.as_ref()?.lies.as_ref()).collect();
    let is_plain = |way: &Way| {
        way.exit.lock.is_none()
            && !way.secret
            && !way.one_way
            && keyed.iter().all(|spot| **spot != way.id)
    };
    let near: Vec<&PlaceId> = model
        .ways
        .iter()
        .filter(|other| other.touches(&way.from))
        .filter_map(|other| other.beyond(&way.from))
        .collect();
    let is_apart = |other: &Way| other.from != way.from && !near.contains(&&other.from);
    let others = || open_exits(model).filter(|(_, other)| is_plain(other) && is_apart(other));
    // The last two open exits stay apart, or the dungeon would close before its time.
    if !is_plain(way) || others().next().is_none() || open_exits(model).nth(2).is_none() {
        return Ok(None);
    }

    if play.roller.throw("loop", &Dice::plain(1, 6))? != 1 {
        return Ok(None);
    }
    // One of the nearest, so that a loop does not leap across the dungeon.
    let index = Index::new(model);
    let steps = index.steps_from(&way.from);
    let distance = |other: &Way| steps[index.number(&other.from)].unwrap_or(u32::MAX);
    let nearest = others().map(|(_, other)| distance(other)).min();
    let others = others().filter(|(_, other)| Some(distance(other)) == nearest);
    let others: Vec<usize> = others.map(|(at, _)| at).collect();
    let other = others[play.choose("joins", others.len())?];
    let id = play.edit.ways[at].id.clone();
    let other: Way = play.edit.remove(other);
    let at = play.edit.way_at(&id);
    let way: &mut Way = play.edit.at(at);
    way.to = Some(other.from);
    way.end = None;
    way.exit.far_letter.clone_from(&other.exit.letter);
    way.exit.behind = None;
    way.exit.clue = String::new();
    Ok(Some(at))
}

pub fn replace<'a>(play: &mut Play<'a, '_>, at: usize, picked: Option<Drawn<'a>>) -> Result<()> {
    let id = play.edit.places[at].id.clone();
    if play
        .edit
        .ways
        .iter()
        .any(|way| way.touches(&id) && way.to.is_some() && !way.letter_at(&id).is_empty())
    {
        let cause = format!("an exit of {} leads somewhere already", play.edit.places[at].label());
        return Err(Error::new(cause, "undo back to before it was taken"));
    }
    while let Some(way) = play.edit.ways.iter().position(|way| way.from == id && way.to.is_none()) {
        play.edit.remove::<Way>(way);
    }
    play.edit.at::<Place>(at).findings.retain(|finding| finding.topic != Topic::Exits);
    roll(play, at, picked)
}
