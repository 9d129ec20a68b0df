//! The JSON of donjon's dungeon generators, and what it shares with their TSV.

mod creatures;
mod treasure;
mod tsv;

use std::collections::{BTreeMap, BTreeSet};

use serde::Deserialize;
use serde_json::Value;

use self::treasure::Coinage;
pub use self::tsv::{is_tsv, read_tsv};
use crate::dungeon::Treasure;
use crate::edit::tracing::{
    Cell, Door, Outlet, TracedDoor, TracedRoom, TracedStairs, Tracing, WINDS, cell,
};
use crate::words::{capitalised, grouped, sentence, sentences};

const ROOM: u32 = 0x2;
const CORRIDOR: u32 = 0x4;
const ROOM_ID: u32 = 0xFFC0;
/// The bits above this one are the letter that a square is marked with.
const LETTER_SHIFT: u32 = 24;
const DOORS: [(u32, Door); 5] = [
    (0x10_0000, Door::Secret),
    (0x20_0000, Door::Bars),
    (0x4_0000, Door::Locked),
    (0xA_0000, Door::Plain),
    (0x1_0000, Door::Open),
];

/// Its words are read loosely, since they differ with the game that the dungeon was stocked for.
#[derive(Deserialize)]
pub struct DonjonMap {
    cells: Vec<Vec<u32>>,
    #[serde(flatten)]
    rest: Value,
}

/// A text or a list of texts, on one line.
fn words(value: &Value) -> String {
    match value {
        Value::Array(parts) => sentences(parts.iter().map(words).filter(|part| part != "--")),
        other => {
            other.as_str().unwrap_or_default().split_whitespace().collect::<Vec<_>>().join(" ")
        }
    }
}

fn number(value: &Value) -> Option<i32> {
    value.to_string().trim_matches('"').parse::<i16>().ok().map(i32::from)
}

/// What a list or an object holds.
fn items(value: &Value) -> impl Iterator<Item = &Value> {
    value
        .as_array()
        .into_iter()
        .flatten()
        .chain(value.as_object().into_iter().flat_map(|object| object.values()))
}

fn wind(value: &Value) -> Option<Cell> {
    ["north", "east", "south", "west"]
        .iter()
        .zip(WINDS)
        .find(|(name, _)| value == **name)
        .map(|(_, wind)| wind)
}

fn labelled(label: &str, value: &Value) -> String {
    Some(words(value))
        .filter(|text| !text.is_empty())
        .map(|text| format!("{label}: {text}"))
        .unwrap_or_default()
}

impl DonjonMap {
    pub fn trace(&self) -> Tracing {
        let rest = &self.rest;
        let bleed = number(&self.rest["settings"]["bleed"]).unwrap_or(0);
        let square = |thing: &Value| {
            Some(cell(number(&thing["col"])? + bleed, number(&thing["row"])? + bleed))
        };
        let rows = self
            .cells
            .iter()
            .zip(0..)
            .flat_map(|(row, y)| row.iter().zip(0..).map(move |(bits, x)| (cell(x, y), *bits)));
        let floor: BTreeMap<Cell, u32> =
            rows.filter(|(_, bits)| bits & (ROOM | CORRIDOR) != 0).collect();
        let details = ["walls", "floor", "temperature", "illumination", "special"];
        let mood = details.iter().map(|part| labelled(&capitalised(part), &rest["details"][part]));
        let coinage = if rest["settings"]["infest"] == "adnd" {
            Coinage::FirstEdition
        } else {
            Coinage::Later
        };
        let name = words(&rest["settings"]["name"]);
        let story = words(&rest["details"]["history"]);
        let mut tracing = Tracing {
            name,
            story,
            mood: sentences(mood),
            wanderers: wanderers(&rest["wandering_monsters"]),
            floor: floor.keys().copied().collect(),
            ..Tracing::default()
        };

        let mut squares: BTreeMap<u32, Vec<Cell>> = BTreeMap::new();
        for (at, bits) in floor.iter().filter(|(_, bits)| *bits & ROOM != 0) {
            squares.entry((bits & ROOM_ID) >> 6).or_default().push(*at);
        }
        let listed: BTreeMap<i32, &Value> =
            items(&rest["rooms"]).filter_map(|room| Some((number(&room["id"])?, room))).collect();
        let is_a_cave = rest["settings"]["dungeon_layout"] == "Cavernous";
        for (id, squares) in squares {
            let contents = listed.get(&(id as i32)).map_or(&Value::Null, |room| &room["contents"]);
            tracing.rooms.push(TracedRoom {
                number: Some(id).filter(|id| *id > 0),
                squares,
                is_a_cave,
                ..room(contents, coinage)
            });
        }

        let doors = listed.values().flat_map(|room| items(&room["doors"]).flat_map(items));
        let doors: BTreeMap<Cell, &Value> =
            doors.filter_map(|door| Some((square(door)?, door))).collect();
        let is_a_room = |at: Cell| floor.get(&at).is_some_and(|bits| bits & ROOM != 0);
        for (at, bits) in &floor {
            let Some((_, kind)) = DOORS.into_iter().find(|(mask, _)| bits & mask != 0) else {
                continue;
            };
            let told = doors.get(at).map_or(&Value::Null, |door| door);
            // Its own words for a door say whether it is trapped, so the players get only how a
            // secret one opens.
            let description = sentence(&words(&told["secret"]));
            let secrets = sentences([words(&told["desc"]), labelled("Trap", &told["trap"])]);
            let is_locked = kind == Door::Plain && words(&told["desc"]).contains("Locked");
            let kind = if is_locked { Door::Locked } else { kind };
            let side = side_of(&tracing.floor, *at, &WINDS, is_a_room);
            tracing.doors.extend(side.map(|side| TracedDoor {
                square: *at,
                side,
                kind,
                description,
                secrets,
            }));
        }

        for stairs in items(&rest["stairs"]) {
            let kind = if stairs["key"] == "up" { Outlet::Up } else { Outlet::Down };
            tracing.stairs.extend(
                square(stairs)
                    .and_then(|at| flight(&tracing.floor, at, wind(&stairs["dir"]), kind)),
            );
        }
        for (start, outward) in
            items(&rest["egress"]).filter_map(|egress| square(egress).zip(wind(&egress["dir"])))
        {
            let last = (0..)
                .map(|step| start + outward * step)
                .take_while(|at| floor.contains_key(at))
                .last();
            tracing.stairs.extend(last.map(|square| TracedStairs {
                square,
                outward,
                length: 1,
                kind: Outlet::Edge,
            }));
        }
        for (letter, feature) in rest["corridor_features"].as_object().into_iter().flatten() {
            let text = Some(words(&feature["detail"]))
                .filter(|text| !text.is_empty())
                .unwrap_or(words(&feature["summary"]));
            let bears_it = |at: &Cell| {
                floor.get(at).is_some_and(|bits| letter.bytes().eq([(bits >> LETTER_SHIFT) as u8]))
            };
            // Unlike all else, a mark is given with the bleed in it.
            // The letter in its square is the proof.
            let marked = |bled: Cell| {
                let readings = [bled - cell(bleed, bleed), bled];
                readings
                    .into_iter()
                    .find(bears_it)
                    .or(readings.into_iter().find(|at| floor.contains_key(at)))
            };
            let marks = items(&feature["marks"]).filter_map(square).filter_map(marked);
            tracing.notes.extend(marks.map(|at| (at, text.clone())));
        }
        if is_a_cave && tracing.doors.is_empty() {
            tracing.spread_rooms();
        }
        tracing.find_rooms();
        tracing
    }
}

/// In the order of the faces of their die.
fn wanderers(table: &Value) -> Vec<Vec<crate::dungeon::Creature>> {
    let mut rows: Vec<(&String, &Value)> = table.as_object().into_iter().flatten().collect();
    rows.sort_by_key(|(face, _)| face.parse::<u32>().ok());
    rows.into_iter()
        .map(|(_, row)| creatures::read(&words(row)))
        .filter(|bands| !bands.is_empty())
        .collect()
}

/// The texts of a list, without its dividers.
fn paragraphs(value: &Value) -> Vec<String> {
    let all = items(value).chain(value.is_string().then_some(value)).map(words);
    all.filter(|text| !["", "--"].contains(&text.as_str())).collect()
}

/// Creatures and treasure become ours.
/// A trap, and whatever else is said of the creatures, are notes.
fn room(contents: &Value, coinage: Coinage) -> TracedRoom {
    let detail = &contents["detail"];
    let mut room = TracedRoom {
        description: sentence(&words(&detail["room_features"])),
        ..TracedRoom::default()
    };
    let mut hoard = Treasure::default();
    let mut take = |list: &str, notes: &mut Vec<String>| {
        let (found, others) = treasure::read(list, coinage)?;
        hoard.add(&found);
        notes.extend(
            (!others.is_empty()).then(|| format!("With the treasure: {}.", others.join("; "))),
        );
        Some(found)
    };
    let mut monster = paragraphs(&detail["monster"]).into_iter();
    let encounter = monster.next().unwrap_or(words(&contents["inhabited"]));
    room.creatures = creatures::read(&encounter);
    if room.creatures.is_empty() && !encounter.is_empty() {
        room.notes.push(encounter);
    }
    let mut carried = Treasure::default();
    for paragraph in monster {
        match paragraph.strip_prefix("Treasure: ").and_then(|list| take(list, &mut room.notes)) {
            Some(found) => carried.add(&found),
            None => room.notes.push(paragraph),
        }
    }
    let mut hiding = paragraphs(&detail["hidden_treasure"]);
    // The list comes last, after the words for its chest.
    let is_hidden = hiding.pop_if(|list| take(list, &mut room.notes).is_some()).is_some();
    if is_hidden {
        let coins = format!(
            "The creatures carry {} sp and {} gp of it",
            grouped(carried.silver),
            grouped(carried.gold)
        );
        hiding.extend((!carried.is_empty()).then_some(coins));
        hoard.concealment = Some(sentences(hiding)).filter(|words| !words.is_empty());
    } else {
        room.notes.extend(
            (!hiding.is_empty()).then(|| format!("Hidden treasure: {}", sentences(hiding))),
        );
    }
    room.notes.extend(Some(labelled("Trap", &detail["trap"])).filter(|trap| !trap.is_empty()));
    room.treasure = Some(hoard).filter(|hoard| !hoard.is_empty());
    room
}

/// The side of a door's square that it stands in: that of a room, if one is there.
fn side_of(
    floor: &BTreeSet<Cell>,
    at: Cell,
    winds: &[Cell],
    is_a_room: impl Fn(Cell) -> bool,
) -> Option<Cell> {
    let open = winds.iter().copied().filter(|wind| floor.contains(&(at + *wind)));
    open.min_by_key(|wind| (!floor.contains(&(at - *wind)), !is_a_room(at + *wind)))
}

/// Stairs end in a dead end, and take in the square before it if that is no junction.
fn flight(
    floor: &BTreeSet<Cell>,
    square: Cell,
    inward: Option<Cell>,
    kind: Outlet,
) -> Option<TracedStairs> {
    let has = |at: Cell| floor.contains(&at);
    let inward = inward.into_iter().chain(WINDS).find(|wind| has(square) && has(square + *wind))?;
    let is_long = !has(square + inward + inward.right()) && !has(square + inward - inward.right());
    Some(TracedStairs { square, outward: -inward, length: 1 + i32::from(is_long), kind })
}
