//! Gives each room a name, a description and furniture that agree with one another.

use std::collections::{BTreeMap, BTreeSet};

use super::furnish::Furnisher;
use crate::dungeon::{Feature, FeatureKind, HIDDEN_ROOM, Place, PlaceId, PlaceKind, Way};
use crate::error::Result;
use crate::geometry::Point;
use crate::tables::{Roller, Row, Table};
use crate::words::capitalised;

/// How many purposes are tried for a room before it is left with one whose furniture is not drawn.
const TRIES: usize = 40;

/// `theme` is the text, usually a call, that gives a sentence in the level's own mood.
pub fn dress(roller: &mut Roller, theme: &str, places: &mut [Place], ways: &[Way]) -> Result<()> {
    let mut doorways: BTreeMap<&PlaceId, Vec<&[Point]>> = BTreeMap::new();
    for way in ways {
        for end in way.ends() {
            doorways.entry(end).or_default().push(&way.at);
        }
    }
    let mut customs = BTreeSet::new();
    let mut names = BTreeSet::new();
    let mut descriptions = BTreeSet::new();
    for place in places
        .iter_mut()
        .filter(|place| place.is_room() && place.name.is_none() && place.description.is_empty())
    {
        roller.turn_to(&format!("dress/{}", place.id));
        let doorways = doorways.get(&place.id).map_or(&[][..], Vec::as_slice);
        let (name, mut description, features) = purpose(roller, place, doorways, &names)?;
        let detail = format!("Detail: {}", place.district.as_deref().unwrap_or_default());
        let is_terse = description.len() < 150
            && !matches!(place.role.as_deref(), Some("room maze" | "transporter" | "sinking room"));
        match roller.stream.die(100) {
            1..=40 if is_terse => add(&mut description, &roller.fill(theme)?),
            41..=70 if is_terse => add(&mut description, &roller.text(&detail)?),
            _ => {}
        }
        // On a vast level the purposes run out, and details must tell the rooms apart.
        for _ in 0..4 {
            if descriptions.contains(&description) {
                add(&mut description, &roller.text(&detail)?);
            }
        }
        // A special area has a custom of its own, told in its first room.
        let custom = format!("Custom: {}", place.district.as_deref().unwrap_or_default());
        if roller.tables.find(&custom).is_some() && customs.insert(place.district_name.clone()) {
            place.custom = roller.sentence(&custom)?;
        }
        descriptions.insert(description.clone());
        names.insert(name.clone());
        place.name = Some(name);
        place.description = description;
        place.features = features;
    }
    Ok(())
}

fn add(description: &mut String, sentence: &str) {
    if !description.is_empty() && !sentence.is_empty() {
        description.push(' ');
    }
    description.push_str(&capitalised(sentence));
}

/// A row of the room's table whose furniture fits; its name and description;
/// and all that now stands in the room.
fn purpose(
    roller: &mut Roller,
    place: &Place,
    doorways: &[&[Point]],
    used: &BTreeSet<String>,
) -> Result<(String, String, Vec<Feature>)> {
    let role = place
        .role
        .as_deref()
        .map_or("", |role| if role == "pit lair" { HIDDEN_ROOM } else { role });
    let table = roller.tables.get(&format!("Rooms: {role}"))?;
    let leads_away =
        |feature: &&Feature| (FeatureKind::Spiral..=FeatureKind::Sign).contains(&feature.kind);
    let signs: Vec<Point> =
        place.features.iter().filter(leads_away).map(|feature| feature.at).collect();
    let mut furnisher = Furnisher::new(place, doorways, &signs);
    let mut row = roller.row(table)?;
    for attempt in 1..TRIES {
        let is_fresh = attempt > 3 || !used.contains(row.text());
        if is_fresh && furnisher.try_all(&mut roller.stream, &furniture(table, row)?) {
            break;
        }
        row = roller.row(table)?;
    }
    let mut told: Vec<FeatureKind> =
        furniture(table, row)?.into_iter().map(|(kind, _)| kind).collect();
    let mut description = capitalised(&roller.fill(table.cell(row, "Description"))?);
    if place.kind == PlaceKind::Cavern
        && furnisher.floor.features.len() < 3 + place.outline.area() as usize / 12
    {
        let growth = roller.stream.pick(&[
            FeatureKind::Stalagmite,
            FeatureKind::Stalagmite,
            FeatureKind::Boulder,
            FeatureKind::Rubble,
        ]);
        furnisher.try_all(&mut roller.stream, &[(growth, 2)]);
    }
    let loose = furnisher.floor.features.len() - place.features.len();
    if place.kind == PlaceKind::Room
        && place.walls.is_empty()
        && place
            .features
            .iter()
            .all(|feature| ![FeatureKind::Sign, FeatureKind::Skittle].contains(&feature.kind))
        && place.outline.area() > 22.0
        && loose < 3
        && told.len() < 4
    {
        let pair = roller.stream.pick(&[
            FeatureKind::Statue,
            FeatureKind::Brazier,
            FeatureKind::Brazier,
            FeatureKind::Urn,
        ]);
        furnisher.try_all(&mut roller.stream, &[(pair, 2)]);
    }
    // Whatever is drawn and not yet spoken of gets a sentence.
    for feature in &furnisher.floor.features {
        let kind =
            if feature.kind == FeatureKind::Pier { FeatureKind::Pillar } else { feature.kind };
        let dressing = format!("Dressing: {}", kind.word());
        if !told.contains(&kind) && roller.tables.find(&dressing).is_some() {
            add(&mut description, &roller.text(&dressing)?);
            told.push(kind);
        }
    }
    Ok((capitalised(&roller.fill(row.text())?), description, furnisher.floor.features))
}

/// A row's list of furniture, such as "table, 2 barrel".
fn furniture(table: &Table, row: &Row) -> Result<Vec<(FeatureKind, u32)>> {
    let piece = |text: &str| {
        let counted =
            text.split_once(' ').and_then(|(count, word)| Some((count.parse::<u32>().ok()?, word)));
        let (count, word) = counted.unwrap_or((1, text));
        let word = word.to_lowercase();
        let is_it = |kind: &&FeatureKind| {
            word.strip_prefix(kind.word()).is_some_and(|rest| ["", "s", "es"].contains(&rest))
        };
        FeatureKind::ALL
            .iter()
            .filter(|kind| !kind.marks_a_way())
            .find(is_it)
            .map(|kind| (*kind, count.clamp(1, 12)))
            .ok_or_else(|| {
                let known: Vec<&str> = FeatureKind::ALL
                    .iter()
                    .filter(|kind| **kind >= FeatureKind::Pool)
                    .map(|kind| kind.word())
                    .collect();
                table.error(
                    row.line,
                    format!("the map has no symbol for \"{word}\""),
                    format!("use one of: {}", known.join(", ")),
                )
            })
    };
    table
        .cell(row, "Furniture")
        .split(',')
        .map(str::trim)
        .filter(|text| !text.is_empty())
        .map(piece)
        .collect()
}
