//! The plan over a level's map: each faction's ground, and the links between rooms.

use super::LETTERING;
use super::fonts::ITALIC;
use super::lettering::Type;
use super::svg::{put, shapes};
use crate::dungeon::{FactionId, Index, Level, LinkKind, Place};
use crate::geometry::{Point, pt};

/// They can be told apart by those who are blind to red or to green.
const TINTS: [&str; 6] = ["#f2b441", "#6db7e8", "#d98cb8", "#5fc4a2", "#ef8a55", "#b0a6e6"];

/// The groups in which links are drawn, each with its ink.
const INKS: [(&str, &str); 4] = [
    ("Opens", "#b35900"),
    ("Clue, warning or remedy", "#0a62a8"),
    ("Want or alarm", "#b0245e"),
    ("Lost thing or echo", "#007a5a"),
];

fn ink_of(kind: LinkKind, is_a_factions: bool) -> &'static str {
    use LinkKind::*;
    let group = match kind {
        Key | Lever | Password | Sluice => 0,
        Clue | Warning | Remedy | Rumour => 1,
        Alarm | Captive | Errand => 2,
        Lost if is_a_factions => 2,
        Lost | Echo => 3,
    };
    INKS[group].1
}

pub fn ground(index: &Index, level: &Level) -> String {
    let places = index.places_on(level);
    let is_here = |id: &FactionId| places.iter().any(|it| it.stock.held_by.as_ref() == Some(id));
    let factions = index.model.factions.iter().filter(|faction| is_here(&faction.id));
    let tinted: Vec<_> = factions.zip(TINTS.into_iter().cycle()).collect();
    let mut svg = String::new();
    put!(svg, "\n<g class=\"heat\" style=\"mix-blend-mode:multiply\" fill-opacity=\".7\">");
    for (faction, tint) in &tinted {
        let is_theirs = |place: &Place| place.stock.held_by.as_ref() == Some(&faction.id);
        // A passage is theirs if it leads to none but their rooms.
        let is_among_them = |place: &Place| {
            let ends = index.ways_of(place).iter().filter_map(|way| way.beyond(&place.id));
            let rooms: Vec<&Place> =
                ends.map(|id| index.place(id)).filter(|it| it.is_room()).collect();
            !place.is_room() && rooms.len() > 1 && rooms.into_iter().all(is_theirs)
        };
        for place in places.iter().filter(|place| is_theirs(place) || is_among_them(place)) {
            put!(svg, r#"<path d="{}" fill="{tint}"/>"#, shapes([&place.outline]));
        }
    }
    put!(svg, "</g>");
    let names =
        tinted.iter().take(TINTS.len()).map(|(faction, tint)| (faction.name.as_str(), *tint));
    svg + &legend(level, names)
}

pub fn links(index: &Index, level: &Level) -> String {
    let mut svg = String::new();
    put!(svg, "\n<g class=\"heat\" fill=\"none\" stroke-width=\"11\" stroke-linecap=\"round\">");
    for link in &index.model.links {
        let ends = [&link.from, &link.to].map(|id| index.place(id));
        if ends.iter().any(|end| end.level.as_ref() != Some(&level.id)) {
            continue;
        }
        // Each stops short of the rooms' numbers, and bows so that two do not lie together.
        let [from, to] = ends.map(|end| end.outline.middle());
        let bend = from.towards(to, 0.5) + (to - from).right().scaled(0.15);
        let start = from + (bend - from).sized(45.0);
        let back = (bend - to).sized(45.0);
        let tip = to + back;
        let [left, right] = [28.0, -28.0].map(|degrees| tip + back.turned(degrees));
        let ink = ink_of(link.kind, link.faction.is_some());
        let [start, bend, tip, left, right] =
            [start, bend, tip, left, right].map(|point| format!("{} {}", point.x, point.y));
        put!(svg, r#"<path d="M{start}Q{bend} {tip}M{left}L{tip}L{right}" stroke="{ink}"/>"#);
    }
    put!(svg, "</g>");
    svg + &legend(level, INKS.into_iter())
}

/// In a row under the sheet.
fn legend<'a>(level: &Level, entries: impl ExactSizeIterator<Item = (&'a str, &'a str)>) -> String {
    let mut svg = String::new();
    let width = level.size[0] * 100 / entries.len().max(1) as i32;
    for (number, (name, colour)) in (0..).zip(entries) {
        let corner = pt(0, level.size[1]) + pt(0, 2.2) + Point::new(number * width, 0);
        let Point { x, y } = corner;
        put!(svg, r#"<rect x="{x}" y="{}" width="60" height="50" fill="{colour}"/>"#, y - 25);
        let name = crate::words::capitalised(name);
        let words = Type::new(&ITALIC, 52).starting(corner + Point::new(80, 0), &name);
        put!(svg, "<g fill=\"{LETTERING}\">{words}</g>");
    }
    svg
}
