//! What lies over a map on the screen, and changes with each move:
//! the party, its trail, and its exits as buttons.

use std::collections::BTreeSet;

use super::fonts::BOLD;
use super::lettering::Type;
use super::party_map::party_mark;
use super::picture::Picture;
use super::svg::{escaped, lines, placed, put, rect, shapes};
use super::{ACCENT, FLOOR, Style, Use, level_map};
use crate::dungeon::{Fault, Index, Level, LevelId, Model, Place};
use crate::error::Result;
use crate::geometry::Point;
use crate::view::{Choice, Diagram, Form};

fn button(next: &Choice, shape: &str) -> String {
    let action = escaped(&serde_json::to_string(&next.action).unwrap_or_default());
    let title = escaped(&format!("{}: {}", next.label.as_deref().unwrap_or("Go"), next.meaning));
    format!(r#"<g class="exit" data-do="{action}"><title>{title}</title>{shape}</g>"#)
}

/// `exits` are those of the party's place: each with its letter, and where it is.
pub fn expedition(
    index: &Index,
    level: &Level,
    exits: &[(String, Point)],
    moves: &[Choice],
) -> String {
    let here = index.place(&index.model.party.place);
    let places = index.places_on(level);
    let trail = shapes(
        places.iter().filter(|place| place.played.entered.is_some()).map(|place| &place.outline),
    );
    let mut svg = format!(r#"<path class="trail" d="{trail}"/>"#);
    let Some(party) = index.model.party.point.filter(|_| here.level.as_ref() == Some(&level.id))
    else {
        return svg;
    };
    put!(
        svg,
        r#"<path class="here" d="{}"/><g class="party">{}</g>"#,
        shapes([&here.outline]),
        placed(party, 0, &party_mark())
    );
    for (letter, at) in exits {
        let Some(next) = moves.iter().find(|next| next.exit.as_ref() == Some(letter)) else {
            continue;
        };
        let letter = Type::new(&BOLD, 48).centred(Point::default(), letter);
        let disc = format!(
            "<circle r=\"33\" fill=\"{FLOOR}\" stroke=\"{ACCENT}\" stroke-width=\"7\"/>\
             <g fill=\"{ACCENT}\">{letter}</g>"
        );
        svg += &button(next, &placed(*at, 0, &disc));
    }
    svg
}

/// A button over whatever is behind each exit of the party's place in a crawl.
pub fn crawl(diagram: &Diagram, moves: &[Choice]) -> String {
    let mut svg = String::new();
    for link in diagram.links.iter().filter(|link| !link.is_gone) {
        for (here, there, letter) in
            [(link.from, link.to, &link.letters[0]), (link.to, link.from, &link.letters[1])]
        {
            let is_it = |next: &&Choice| {
                next.exit
                    .as_ref()
                    .map_or(letter.is_empty() && next.goes_back(), |own| own == letter)
            };
            let there = &diagram.nodes[there];
            if let Some(next) = moves.iter().find(is_it).filter(|_| diagram.nodes[here].has_party) {
                let area = there.area.grown(if there.form == Form::Open { 6 } else { 14 });
                svg += &button(next, &format!(r#"<rect {} rx="24"/>"#, rect(area)));
            }
        }
    }
    svg
}

/// For drawing by hand: the ruling of the sheet, another level as it lies over or under this one,
/// and the faults.
pub fn drawing(index: &Index, level: &Level, ghost: Option<&Level>, faults: &[Fault]) -> String {
    let [width, height] = level.size;
    let corner = level.bounds().max;
    let down = (0..=width).map(|x| [Point::new(x * 100, 0), Point::new(x * 100, corner.y)]);
    let across = (0..=height).map(|y| [Point::new(0, y * 100), Point::new(corner.x, y * 100)]);
    let mut svg = format!(r#"<path class="ruling" d="{}"/>"#, lines(down.chain(across)));
    if let Some(ghost) = ghost {
        let places = index.places_on(ghost);
        let ends = places.iter().flat_map(|place| {
            index.ways_of(place).iter().filter_map(|way| way.point_in(&place.id))
        });
        let rings: String =
            ends.map(|at| format!(r#"<circle cx="{}" cy="{}" r="34"/>"#, at.x, at.y)).collect();
        let floors =
            format!(r#"<path d="{}"/>{rings}"#, shapes(places.iter().map(|place| &place.outline)));
        put!(svg, r#"<g class="ghost">{}</g>"#, placed(ghost.origin - level.origin, 0, &floors));
    }
    // These are unseen, and are there to be taken hold of.
    let spots = level.labels.iter().map(super::captions::spot_of);
    svg.extend(spots.map(|spot| format!(r#"<rect class="label" fill="none" {}/>"#, rect(spot))));
    for (class, is_a_warning) in [("doubt", true), ("fault", false)] {
        let ids: BTreeSet<&str> = faults
            .iter()
            .filter(|fault| fault.is_a_warning() == is_a_warning)
            .flat_map(Fault::places)
            .map(String::as_str)
            .collect();
        let places = index.places_on(level).iter().filter(|place| ids.contains(place.id.as_str()));
        put!(svg, r#"<path class="{class}" d="{}"/>"#, shapes(places.map(|place| &place.outline)));
    }
    svg
}

/// A level's map, with the places tinted that are new since `before`, or have other walls, doors or
/// contents.
pub fn changes(before: &Model, after: &Model, level: &LevelId) -> Result<Picture> {
    let level = after.level_called(level)?;
    let before = Index::new(before);
    let after = Index::new(after);
    let is_changed = |place: &&&Place| {
        let Some(old) = before.find(&place.id) else { return true };
        old.stock.changed_on != place.stock.changed_on
            || (&old.outline, &old.stock.creatures, &old.stock.treasure, before.ways_of(old).len())
                != (
                    &place.outline,
                    &place.stock.creatures,
                    &place.stock.treasure,
                    after.ways_of(place).len(),
                )
    };
    let changed = after.places_on(level).iter().filter(is_changed).map(|place| &place.outline);
    let mut map = level_map(&after, level, Use::Alone, Style::Ink);
    put!(map.body, r##"<path d="{}" fill="#e9b420" fill-opacity=".4"/>"##, shapes(changed));
    Ok(map)
}
