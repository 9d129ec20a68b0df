//! A sheet of the party's own map: squared paper, with only what they have seen.

use std::collections::BTreeSet;

use super::doors::DoorSymbol;
use super::fonts::BOLD;
use super::lettering::Type;
use super::picture::Picture;
use super::sheet::MapPage;
use super::svg::{lines, placed, put, rect, shapes};
use super::{ACCENT, FLOOR, GREY, INK, Style, WALL, legend, symbols};
use crate::dungeon::{Floor, WayKind};
use crate::geometry::{Bounds, Point, chained, pt};
use crate::view::PartySheet;

/// The least that a sheet is across and down.
const LEAST: Point = Point::new(2600, 1600);

pub fn party_mark() -> String {
    format!(
        "<circle r=\"27\" fill=\"{ACCENT}\" stroke=\"{FLOOR}\" stroke-width=\"6\"/>\
         <circle r=\"9\" fill=\"{FLOOR}\"/>"
    )
}

pub fn party_sheet(name: &str, sheet: &PartySheet, style: Style) -> Picture {
    let seen = Bounds::of(sheet.floor.iter().flat_map(|floor| floor.points()).chain(sheet.party));
    let size = Point::new((seen.size().x + 600).max(LEAST.x), (seen.size().y + 600).max(LEAST.y));
    let area = Bounds::about(seen.centre(), size);
    let id = sheet.number;
    let floor = shapes(&sheet.floor);
    let walls = lines(chained(sheet.walls.iter().copied()));
    let mut svg = format!(
        "<defs>\
         <pattern id=\"ruling{id}\" x=\"50\" y=\"50\" width=\"100\" height=\"100\" \
         patternUnits=\"userSpaceOnUse\">\
         <path d=\"M0 50h100M50 0v100\" stroke=\"{}\" stroke-width=\"2.5\"/></pattern></defs>\n\
         <path d=\"{walls}\" fill=\"none\" stroke=\"{GREY}\" stroke-width=\"52\" \
         stroke-linejoin=\"round\"/><path d=\"{floor}\" fill=\"{FLOOR}\"/>\
         <rect {} fill=\"url(#ruling{id})\"/>\n\
         <g {}>{}</g>\
         <path d=\"{walls}\" fill=\"none\" stroke=\"{INK}\" stroke-width=\"{WALL}\" \
         stroke-linecap=\"square\" stroke-miterlimit=\"2\"/>\n",
        Style::RULING,
        rect(area.grown(-60)),
        symbols::pen(),
        sheet.features.iter().map(symbols::draw).collect::<String>(),
    );
    let mut doors = BTreeSet::new();
    for seen in sheet.doors.iter().filter(|door| door.at.len() > 1) {
        let door = match seen.kind {
            _ if seen.secret => DoorSymbol::Secret,
            WayKind::Portcullis => DoorSymbol::Bars,
            _ => DoorSymbol::Plain,
        };
        svg += &door.draw(&seen.at, pt(0, -1));
        doors.insert(door);
    }
    for room in &sheet.rooms {
        let text = Type::new(&BOLD, 58);
        let words = room.number.to_string();
        let centre = room.outline.centre();
        let taken = sheet.party.iter().map(|party| Bounds::about(*party, pt(0.6, 0.6))).collect();
        let spot = Floor::new(&room.outline, &[], &sheet.features, taken).spot(
            Point::new(text.width(&words) + 8, 52),
            centre,
            2000,
        );
        put!(
            svg,
            "<g fill=\"{INK}\">{}</g>",
            text.centred(spot.map_or(centre, Bounds::centre), &words)
        );
    }
    svg.extend(
        sheet
            .party
            .map(|party| placed(party, 0, &format!("<g class=\"party\">{}</g>", party_mark()))),
    );
    let kinds = sheet.features.iter().map(|thing| thing.kind).collect();
    let signs = sheet.features.iter().filter_map(|thing| thing.trick).collect();
    let mut legend = legend::items(&doors, &kinds, &signs, &BTreeSet::new());
    legend.extend(sheet.party.map(|_| (party_mark(), "You are here".into())));
    MapPage {
        title: name,
        subtitle: &format!("Sheet {id} · {}", sheet.title),
        area,
        legend: &legend,
        is_a_plan: true,
        style,
    }
    .around(&svg)
}
