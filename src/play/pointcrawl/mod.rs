//! The pointcrawl: a dungeon as a graph, rolled room by room as the party goes.

mod budget;
mod contents;
mod doings;
mod exits;
mod ready_made;
mod walking;

use budget::set_budget;
pub use budget::{MOST_ROOMS, USUAL_ROOMS, unroll};
pub use contents::{hazard_table, says_more};
pub use ready_made::{ReadyMade, SketchedRoom, SketchedWay};
pub use walking::known_route;

use crate::dungeon::{Fate, Finding, Model, Move, Place, SURFACE, Topic, Visit, Way};
use crate::error::{Error, Result};
use crate::play::crawl::{Asked, Play, destination, exit_called, exits_of, row_called};
use crate::tables::{Drawn, Past};
use crate::words::counted;

pub use contents::row_behind;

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
    play.tell(format!("The party comes in at {}", play.edit.here().label()));
    exits::roll(play, room, None)?;
    walking::describe(play, room);
    Ok(())
}

/// The one visit, and the world outside.
fn open_door(play: &mut Play) -> usize {
    play.edit.head().visit = Visit { number: 1, ..Visit::default() };
    play.edit.push(Place::surface())
}

/// False if the pointcrawl has no such verb.
pub fn act(play: &mut Play, verb: &str, words: &str) -> Result<bool> {
    let picks_a_lock = || {
        words.starts_with("lock") || exit_called(play.edit, words).is_ok_and(|exit| exit.is_some())
    };
    match (verb, words) {
        ("go", _) => walking::go(play, words)?,
        ("back", "") => walking::back(play)?,
        ("back", _) => walking::go(play, words.trim_start_matches("to "))?,
        ("leave", "") => walking::go(play, SURFACE)?,
        ("enter", "") => walking::enter(play)?,
        ("stay", "") => {
            play.inside()?;
            play.pass_turn();
            play.tell_all("A turn passes");
        }
        ("force", _) => doings::force(play, words)?,
        ("pick", _) if picks_a_lock() => doings::pick_lock(play, words.trim_start_matches("lock"))?,
        ("search" | "take", "") => doings::search(play, verb == "search")?,
        ("reroll" | "pick", _) => redo(play, Asked::read(play.edit, verb, words, &TOPICS)?)?,
        ("budget", "off" | "none") => {
            play.edit.head().visit.budget = None;
            play.tell("The dungeon has no budget now, and may go on for ever");
        }
        ("budget", _) => {
            let budget = rooms_in(verb, words)?;
            set_budget(play, budget)?;
            play.tell(format!(
                "The dungeon will close at {}",
                counted(budget as usize, "room", "rooms")
            ));
        }
        ("unroll", _) => {
            unroll(play, (!words.is_empty()).then(|| rooms_in(verb, words)).transpose()?)?
        }
        _ => match Fate::named(verb) {
            Some(fate) => doings::deal_with(play, fate, words)?,
            None => return Ok(false),
        },
    }
    Ok(true)
}

fn rooms_in(verb: &str, words: &str) -> Result<u32> {
    words.parse().map_err(|_| {
        Error::new(format!("{verb} takes a number of rooms"), format!("write it like: {verb} 20"))
    })
}

/// Whether it is the first room, and has been left as empty as it was made.
pub fn is_the_entrance(room: &Place) -> bool {
    room.key.as_deref() == Some("1") && room.found(Topic::Contents).next().is_none()
}

fn rooms(model: &Model) -> usize {
    model.places.len() - 1
}

fn open_exits(model: &Model) -> impl Iterator<Item = (usize, &Way)> {
    model.ways.iter().enumerate().filter(|(_, way)| way.to.is_none())
}

/// A room that the referee has added. One with no name is rolled.
pub fn fill(play: &mut Play, [_, at]: [usize; 2], name: Option<&str>) -> Result<()> {
    play.edit.head().visit.budget.iter_mut().for_each(|budget| *budget = budget.saturating_add(1));
    SketchedRoom { name: name.unwrap_or_default().into(), ..SketchedRoom::default() }
        .build(play, at)
}

/// Names and describes a room, by the row that was asked for or else by the next in the deck.
fn furnish(play: &mut Play, at: usize, asked: Option<&str>) -> Result<()> {
    let table = play.rules.tables.get(if at == 1 { "Entrance" } else { Topic::Room.table() })?;
    let drawn = match (asked, &table.die) {
        (Some(row), _) if !row.is_empty() => Drawn::picked(table, row_called(table, row)?),
        (Some(_), _) | (_, Some(_)) => {
            play.roller.draw(table, "room", &table.dice(), Past::NONE)?
        }
        (None, None) => Drawn::of(table, play.roller.row_at(table, at as i64)?, ""),
    };
    let finding = play.word(Topic::Room, &drawn)?;
    play.recall(&finding);
    let room: &mut Place = play.edit.at(at);
    (room.name, room.description) = (Some(finding.name.clone()), finding.seen.clone());
    room.findings.retain(|old| old.topic != Topic::Room);
    room.findings.push(Finding { seen: String::new(), ..finding });
    Ok(())
}

/// `reroll` and `pick`.
fn redo(play: &mut Play, Asked { topic, row, at }: Asked) -> Result<()> {
    let table = play.rules.tables.get(topic.table())?;
    let picked =
        || (!row.is_empty()).then(|| Ok(Drawn::picked(table, row_called(table, row)?))).transpose();
    match topic {
        Topic::Exits => exits::replace(play, at, picked()?),
        Topic::Contents if row.is_empty() && is_the_entrance(&play.edit.places[at]) => {
            Err(Error::new(
                "the entrance has no contents to roll, since nothing happens there",
                "pick a row for it by hand, or roll the room itself again",
            ))
        }
        Topic::Contents => contents::replace(play, at, picked()?),
        Topic::Hazard => contents::replace_hazard(play, at, row),
        _ => {
            furnish(play, at, Some(row))?;
            play.tell(format!("It is now {}", play.edit.places[at].label()));
            Ok(())
        }
    }
}

/// What the party can do next.
pub fn moves(model: &Model) -> Vec<Move> {
    let here = model.here();
    if here.is_surface() {
        return vec![Move::new("enter", "go in again")];
    }
    let mut moves = Vec::new();
    let exits = exits_of(model, &here.id);
    for (_, way) in exits.iter().filter(|(_, way)| !way.is_hidden()) {
        let (name, there) = (way.name_at(&here.id), destination(model, way, &here.id));
        if way.locked && !doings::has_key(way) {
            moves.push(Move::new(format!("pick {name}"), "pick its lock, in a turn"));
            moves.push(Move::new(format!("force {name}"), "burst in, noisily"));
        } else if way.beyond(&here.id) == Some(SURFACE) {
            moves.push(Move::new("leave", "go out"));
        } else if walking::way_back(model).is_some_and(|back| model.ways[back].id == way.id) {
            moves.push(Move::new("back", there));
        } else {
            moves.push(Move::new(format!("go {name}"), there));
        }
    }
    if here.has_company() {
        moves.push(Move::new("clear", "the creatures are dealt with; or slain, fled, friendly"));
    }
    if here.treasure.is_some() && !here.looted || model.keys_in(here).next().is_some() {
        moves.push(Move::new("take", "what is here to be taken"));
    }
    if moves.is_empty() || exits.iter().any(|(_, way)| way.is_hidden()) {
        moves.push(Move::new("search", "spend a turn looking for secret ways"));
    }
    let elsewhere = open_exits(model).filter(|(_, way)| model.place(&way.from).entered.is_some());
    if exits.iter().all(|(_, way)| way.to.is_some())
        && let Some((_, way)) = elsewhere.last()
        && let Some(key) = &model.place(&way.from).key
        && walking::known_route(model, &way.from).is_some()
    {
        moves.push(Move::new(format!("go {key}"), "back to a room that has an open exit"));
    }
    moves
}
