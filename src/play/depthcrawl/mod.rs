//! The depth-crawl: a place that shifts.
//! Nothing is rolled before the party looks, and each visit draws a new map.

mod entering;
mod offers;
mod results;
mod walking;

pub use entering::{enter, entrances};

use crate::dungeon::{Model, Move, Place, SURFACE, Topic};
use crate::error::{Error, Result};
use crate::play::crawl::{Asked, Play, Rules, destination, exits_of};
use crate::tables::{Row, Tables};
use crate::words::{called, listed};

pub const TOPICS: [Topic; 4] = [Topic::Location, Topic::Detail, Topic::Event, Topic::Encounter];

/// False if the depth-crawl has no such verb.
pub fn act(play: &mut Play, verb: &str, words: &str) -> Result<bool> {
    let manner =
        [("careless", true), ("carelessly", true), ("careful", false), ("carefully", false)];
    let manner = manner
        .iter()
        .find_map(|(word, careless)| Some((words.strip_suffix(word)?.trim(), *careless)));
    let (rest, careless) = manner.unwrap_or((words, play.edit.visit.careless));
    match (verb, rest) {
        ("deeper", "") | ("go", "deeper") => walking::deeper(play, careless)?,
        ("back", "") | ("go", "back") => walking::back(play, careless)?,
        ("go" | "back" | "deeper", _) => walking::go(play, verb, rest, careless)?,
        ("stay", "") => walking::stay(play, careless)?,
        ("meander", "") => walking::meander(play)?,
        ("leave", _) => walking::leave(play, words)?,
        ("enter", _) => entering::again(play, words)?,
        ("careless", "") | ("attention", "off") => attend(play, true)?,
        ("careful" | "explore", "") | ("attention", "on") => attend(play, false)?,
        ("reroll" | "pick", _) => {
            results::redo(play, Asked::read(play.edit, verb, words, &TOPICS)?)?
        }
        ("encounter", "") => results::meet(play, play.inside()?, 0, false)?,
        ("clear", _) => evict(play, words)?,
        _ => return Ok(false),
    }
    Ok(true)
}

/// A location that the referee has added, one layer under another.
pub fn fill(play: &mut Play, [from, at]: [usize; 2], name: Option<&str>) -> Result<()> {
    let above = play.edit.places[from].location.clone();
    let location = &mut play.edit.at::<Place>(at).location;
    (location.layer, location.zone) =
        (above.layer.map(|layer| (layer + 1).min(crate::dungeon::MOST_DEPTH)), above.zone);
    results::locate(play, at, name)
}

fn attend(play: &mut Play, careless: bool) -> Result<()> {
    play.inside()?;
    play.edit.head().visit.careless = careless;
    let dice = results::dice(play.rules, play.rules.tables.get(Topic::Event.table())?, careless);
    play.tell(format!(
        "The party {}: events are rolled on {dice}",
        if careless { "pays no attention" } else { "explores" }
    ));
    Ok(())
}

/// `clear [NAME]`: a resident is gone for good.
fn evict(play: &mut Play, words: &str) -> Result<()> {
    let (words, at) = Asked::place_in(play.edit, words)?;
    let residents = play.edit.places[at].location.residents.clone();
    let gone = if words.is_empty() { residents } else { called(words, residents, String::clone) };
    if gone.is_empty() {
        return Err(Error::cannot(format!(
            "{} has no such resident",
            play.edit.places[at].label()
        )));
    }
    play.edit.at::<Place>(at).location.residents.retain(|name| !gone.contains(name));
    play.tell(format!("No longer living here: {}", listed(&gone)));
    Ok(())
}

/// Where a location lies in the pack's own reckoning.
pub struct Region<'a> {
    pub floor: i64,
    pub name: &'a str,
    pub hallways: &'a str,
}

/// The row of a side region, which is one whose floors are 0 and below.
fn zone<'a>(tables: &'a Tables, name: &str) -> Option<&'a Row> {
    let rows = tables.find("Regions")?.rows.iter().filter(|row| row.span().1 <= 0);
    rows.into_iter().find(|row| crate::words::loosely(row.text()) == crate::words::loosely(name))
}

pub fn region<'a>(rules: &'a Rules, model: &Model, place: &Place) -> Option<Region<'a>> {
    let (table, layer) = (rules.tables.find("Regions")?, i64::from(place.location.layer?));
    let floor = match &place.location.zone {
        Some(name) => zone(&rules.tables, name)?.span().1 - layer,
        None => layer + i64::from(model.visit.floor),
    };
    let row = table.row_for(floor);
    Some(Region { floor, name: row.text(), hallways: table.cell(row, "Hallways") })
}

/// What the party can do next.
pub fn moves(rules: &Rules, model: &Model) -> Vec<Move> {
    let here = model.here();
    if here.is_surface() {
        let named = entrances(&rules.tables).into_iter().map(|entrance| {
            let depth = if entrance.any_depth { "; add a layer to start there" } else { "" };
            Move::new(
                format!("enter {}", entrance.name),
                format!("to {}{depth}", entrance.location),
            )
        });
        return [Move::new("enter", "begin a new visit, at a rolled location")]
            .into_iter()
            .chain(named)
            .collect();
    }
    let mut moves = vec![Move::new("deeper", "to a new location, one layer down")];
    let back = walking::way_back(model);
    for (at, way) in exits_of(model, &here.id) {
        let (letter, there) = (way.letter_at(&here.id), destination(model, way, &here.id));
        let name = way.name_at(&here.id);
        let action = match way.beyond(&here.id) {
            Some(SURFACE) if letter.is_empty() => "leave".into(),
            _ if back == Some(at) => "back".into(),
            _ => format!("go {name}"),
        };
        moves.push(Move::new(action, there));
        moves.extend(
            way.exit
                .or_out
                .iter()
                .map(|outside| Move::new(format!("go {name} out"), format!("out to {outside}"))),
        );
    }
    moves.push(Move::new("stay", "spend a turn here"));
    moves.push(Move::new("meander", "wander off, and lose the way"));
    moves.push(match model.visit.careless {
        true => Move::new("careful", "pay attention again"),
        false => Move::new("careless", "stop paying attention"),
    });
    moves
}
