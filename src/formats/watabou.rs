//! The JSON of Watabou's One Page Dungeon.

use serde::Deserialize;

use crate::edit::tracing::{
    Cell, Door, Outlet, TracedDoor, TracedRoom, TracedStairs, Tracing, WINDS, block, cell,
};
use crate::geometry::pt;
use crate::words::listed;

/// In squares, of all its rectangles.
const MOST_FLOOR: i64 = 200_000;

#[derive(Deserialize)]
pub struct WatabouMap {
    #[serde(default)]
    title: String,
    #[serde(default)]
    story: String,
    rects: Vec<Rect>,
    #[serde(default)]
    doors: Vec<Doorway>,
    #[serde(default)]
    notes: Vec<MapNote>,
    #[serde(default)]
    columns: Vec<Spot>,
    #[serde(default)]
    water: Vec<Spot>,
}

#[derive(Deserialize)]
struct Rect {
    x: i16,
    y: i16,
    w: u16,
    h: u16,
    #[serde(default)]
    rotunda: bool,
}

#[derive(Deserialize)]
struct Doorway {
    x: i16,
    y: i16,
    dir: Spot,
    #[serde(rename = "type", default)]
    kind: u32,
}

#[derive(Deserialize)]
struct MapNote {
    text: String,
    #[serde(rename = "ref", default)]
    number: serde_json::Value,
    pos: Spot,
}

#[derive(Clone, Copy, Deserialize)]
struct Spot {
    x: f64,
    y: f64,
}

impl Spot {
    fn point(self) -> crate::geometry::Point {
        pt(self.x.clamp(-40_000.0, 40_000.0), self.y.clamp(-40_000.0, 40_000.0))
    }

    fn square(self) -> Cell {
        Cell::at(self.point())
    }
}

impl WatabouMap {
    /// None if it is too large to be a level.
    pub fn trace(self) -> Option<Tracing> {
        if self.rects.iter().map(|rect| i64::from(rect.w) * i64::from(rect.h)).sum::<i64>()
            > MOST_FLOOR
        {
            return None;
        }
        let mut tracing = Tracing { name: self.title, story: self.story, ..Tracing::default() };
        for rect in self.rects.iter().filter(|rect| rect.w > 0 && rect.h > 0) {
            let corner = cell(rect.x.into(), rect.y.into());
            let squares: Vec<Cell> =
                block(corner, corner + cell(i32::from(rect.w) - 1, i32::from(rect.h) - 1))
                    .collect();
            tracing.floor.extend(&squares);
            if rect.w.min(rect.h) > 1 {
                tracing.rooms.push(TracedRoom {
                    squares,
                    is_round: rect.rotunda,
                    ..TracedRoom::default()
                });
            }
        }
        for note in self.notes {
            match tracing.rooms.iter_mut().find(|room| room.squares.contains(&note.pos.square())) {
                Some(room) => {
                    room.number =
                        room.number.or(note.number.to_string().trim_matches('"').parse().ok());
                    room.notes.push(note.text);
                }
                None => tracing.notes.push((note.pos.square(), note.text)),
            }
        }
        self.doors.iter().for_each(|door| door.trace(&mut tracing));
        tracing.columns = self.columns.into_iter().map(Spot::point).collect();
        tracing.water = self
            .water
            .into_iter()
            .map(Spot::square)
            .filter(|at| tracing.floor.contains(at))
            .collect();
        Some(tracing)
    }
}

impl Doorway {
    fn trace(&self, tracing: &mut Tracing) {
        let square = cell(self.x.into(), self.y.into());
        let ahead = self.dir.square();
        if !WINDS.contains(&ahead) {
            return;
        }
        let has_floor = |side: Cell| tracing.floor.contains(&(square + side));
        let keys = || keys_to(square - ahead, tracing);
        let (kind, description) = match self.kind {
            0 | 2 => return,
            3 if !has_floor(-ahead) => {
                return tracing.stairs.push(TracedStairs {
                    square,
                    outward: -ahead,
                    length: 1,
                    kind: Outlet::Up,
                });
            }
            8 if !has_floor(ahead) => {
                return tracing.stairs.push(TracedStairs {
                    square,
                    outward: ahead,
                    length: 1,
                    kind: Outlet::Down,
                });
            }
            3 | 8 | 9 => return tracing.steps.push((square, ahead)),
            4 => (Door::Bars, ""),
            5 if keys().is_some() => (Door::Locked, "A double door."),
            5 => (Door::Plain, "A double door."),
            6 => (Door::Secret, ""),
            7 => (Door::Plain, "A heavy door."),
            _ => (Door::Plain, ""),
        };
        // A secret door is hidden from behind. Any other stands in the wall of a room, if it can.
        let is_a_room =
            |side: Cell| tracing.rooms.iter().any(|room| room.squares.contains(&(square + side)));
        let side = if kind == Door::Secret || is_a_room(-ahead) && !is_a_room(ahead) {
            -ahead
        } else {
            ahead
        };
        let secrets = keys().filter(|_| kind == Door::Locked).unwrap_or_default();
        tracing.doors.push(TracedDoor {
            square,
            side,
            kind,
            description: description.into(),
            secrets,
        });
    }
}

/// If a note on the room before a door speaks of keyholes: where the notes put the keys.
fn keys_to(before: Cell, tracing: &Tracing) -> Option<String> {
    let says = |note: &String, words: [&str; 2]| {
        note.to_lowercase()
            .split(|letter: char| !letter.is_alphabetic())
            .any(|word| words.contains(&word))
    };
    let rooms_notes = tracing
        .rooms
        .iter()
        .filter(|room| room.squares.contains(&before))
        .flat_map(|room| &room.notes);
    // A note on a passage stands in the middle of it, wherever its door is.
    let is_in_a_passage = tracing.rooms.iter().all(|room| !room.squares.contains(&before));
    let passages_notes = tracing.notes.iter().filter(|_| is_in_a_passage).map(|(_, note)| note);
    rooms_notes.chain(passages_notes).find(|note| says(note, ["keyhole", "keyholes"]))?;
    let has_a_key = |room: &&TracedRoom| room.notes.iter().any(|note| says(note, ["key", "keys"]));
    let mut rooms: Vec<u32> =
        tracing.rooms.iter().filter(has_a_key).filter_map(|room| room.number).collect();
    rooms.sort_unstable();
    Some(match &rooms.iter().map(u32::to_string).collect::<Vec<_>>()[..] {
        [] => "Locked. No note says where its key is.".into(),
        [room] => format!("Locked. Its key is in room {room}."),
        rooms => format!("Locked. Its keys are in rooms {}.", listed(rooms)),
    })
}
