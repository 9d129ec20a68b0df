//! The party goes through a door, or back through the rooms that it knows.

use super::{contents, doings, exits, furnish, open_exits, rooms};
use crate::dungeon::{IN_IT, Index, Model, Place, SURFACE, Topic, Way, exit_told};
use crate::error::{Error, Result};
use crate::play::crawl::{Play, exit_called, exits_of, place_called};
use crate::words::{counted, listed, sentence};

/// `go` with an exit's letter, or a room.
pub fn go(play: &mut Play, words: &str) -> Result<()> {
    let here = play.edit.places[play.inside()?].id.clone();
    if words.is_empty() {
        return Err(Error::cannot("go takes an exit's letter, or a room's number"));
    }
    if let Some(way) = exit_called(play.edit, words)? {
        return through(play, way);
    }
    let there = &play.edit.places[place_called(play.edit, words.trim_start_matches("to "))?];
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
    let (mut passed, mut last) = (Vec::new(), route[0]);
    for next in &route[1..] {
        step(play, last);
        let room = play.edit.here();
        let warning = if room.has_company() { " (whose creatures are still there)" } else { "" };
        passed.push(format!("{}{warning}", room.key.as_deref().unwrap_or(&room.id)));
        last = *next;
    }
    if !passed.is_empty() {
        play.tell(format!(
            "The party spends {} passing through {}",
            counted(passed.len(), "turn", "turns"),
            listed(&passed)
        ));
    }
    through(play, last)
}

/// The positions of the ways to a place, by doors that the party has been through.
pub fn known_route(model: &Model, to: &str) -> Option<Vec<usize>> {
    let route =
        Index::new(model).route(&model.party.place, to, |way| way.used > 0 && !way.locked)?;
    Some(route.iter().map(|step| model.way_at(&step.id)).collect())
}

/// The way by which the party first came to its room, or would have if they had not been put there;
/// in the first, the way out.
pub fn way_back(model: &Model) -> Option<usize> {
    let here = model.here();
    let before = here.came.as_ref().or(here.hangs.as_ref()).map_or(SURFACE, |came| &came.from);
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
        return Err(Error::new(
            format!("the party has not found exit {letter}"),
            "it is secret; they find it with: search",
        ));
    }
    if way.locked {
        doings::use_key(play, at)?;
    }
    let by = if letter.is_empty() { String::new() } else { format!(" by exit {letter}") };
    let (headline, is_open) = (play.told.referee.len(), play.edit.ways[at].to.is_none());
    play.told.referee.push(String::new());
    let mut is_new = false;
    if is_open {
        (at, _, is_new) = discover(play, at)?;
    }
    let was_entered = play.edit.ways[at]
        .beyond(&play.edit.party.place)
        .is_some_and(|id| play.edit.place(id).entered.is_some());
    step(play, at);
    let Ok(room) = play.inside() else {
        play.tell_all("The party leaves the dungeon");
        return Ok(());
    };
    let label = play.edit.here().label();
    play.told.referee[headline] = sentence(&match (is_open && !is_new, was_entered) {
        (true, _) => {
            let far = &play.edit.ways[at].exit.far_letter;
            format!(
                "Exit {letter} makes a loop, and comes out at exit {far} of {label}. What gave the clue has moved on"
            )
        }
        (_, true) => format!("The party goes back{by} to {label}"),
        _ => format!("The party goes{by} into {label}"),
    });
    if !is_new {
        let findings = play.edit.here().findings.clone();
        findings.iter().for_each(|finding| play.recall(finding));
        let creatures = at_large(play, room);
        play.tell(if creatures.is_empty() { creatures } else { format!("{IN_IT}{creatures}") });
    }
    play.recall_here();
    if is_open && open_exits(play.edit).next().is_none() {
        play.tell(format!(
            "No exit is left open: the dungeon has closed, at {}",
            counted(rooms(play.edit), "room", "rooms")
        ));
    }
    describe(play, room);
    Ok(())
}

/// Rolls what is behind an unexplored exit.
/// Gives the positions of the way and the room, and whether that is new.
pub fn discover(play: &mut Play, at: usize) -> Result<(usize, usize, bool)> {
    if let Some(at) = exits::try_loop(play, at)? {
        return Ok((
            at,
            play.edit.place_at(play.edit.ways[at].to.as_deref().unwrap_or_default()),
            false,
        ));
    }
    let room = play.add_place(Place::default())?;
    let id = play.edit.places[room].id.clone();
    let way: &mut Way = play.edit.at(at);
    (way.to, way.end) = (Some(id.clone()), None);
    let (way, behind) = (way.id.clone(), way.exit.behind.take());
    while let Some(locked) =
        play.edit.ways.iter().position(|locked| locked.key_lies() == Some(&way))
    {
        play.edit.at::<Way>(locked).exit.lock.get_or_insert_default().lies = Some(id.clone());
    }
    furnish(play, room, None)?;
    contents::roll(play, room, behind)?;
    exits::roll(play, room, None)?;
    Ok((at, room, true))
}

fn at_large(play: &Play, at: usize) -> String {
    let bands = play.edit.places[at].at_large().map(|band| band.counted(&play.rules.tables));
    listed(&bands.collect::<Vec<_>>())
}

/// What the players see of a room.
pub fn describe(play: &mut Play, at: usize) {
    let (room, creatures) = (&play.edit.places[at], at_large(play, at));
    let mut seen = vec![room.description.clone()];
    seen.extend(
        room.found(Topic::Contents)
            .chain(room.found(Topic::Hazard))
            .map(|finding| finding.seen.clone()),
    );
    seen.extend((!creatures.is_empty()).then(|| format!("Here: {creatures}")));
    for (_, way) in exits_of(play.edit, &room.id).into_iter().filter(|(_, way)| !way.is_hidden()) {
        let letter = way.letter_at(&room.id);
        seen.extend((!letter.is_empty()).then(|| format!("{}{}", exit_told(letter), way.looks())));
    }
    seen.into_iter().for_each(|words| play.say(words));
}
