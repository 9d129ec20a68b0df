//! A pointcrawl's rooms: counting them, and naming and describing each.

use crate::dungeon::{Finding, Model, Place, Topic, Visit, Way};
use crate::error::Result;
use crate::play::crawl::{Play, row_called};
use crate::tables::{Drawn, Past};

/// The one visit, and the world outside.
pub fn open_door(play: &mut Play) -> usize {
    play.edit.head().visit = Visit { number: 1, ..Visit::default() };
    play.edit.push(Place::surface())
}

/// Whether it is the first room, and has been left as empty as it was made.
pub fn is_the_entrance(room: &Place) -> bool {
    room.key.as_deref() == Some("1") && room.found(Topic::Contents).next().is_none()
}

pub fn rooms(model: &Model) -> usize {
    model.places.len() - 1
}

pub fn open_exits(model: &Model) -> impl Iterator<Item = (usize, &Way)> {
    model.ways.iter().enumerate().filter(|(_, way)| way.to.is_none())
}

/// Names and describes a room, by the row that was asked for or else by the next in the deck.
pub fn furnish(play: &mut Play, at: usize, asked: Option<&str>) -> Result<()> {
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
    room.name = Some(finding.name.clone());
    room.description = finding.seen.clone();
    room.findings.retain(|old| old.topic != Topic::Room);
    room.findings.push(Finding { seen: String::new(), ..finding });
    Ok(())
}
