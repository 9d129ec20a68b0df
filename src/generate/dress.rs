//! Gives each room a name, a description and furniture that agree with one another.

use std::collections::{BTreeMap, BTreeSet};

use super::furnish::{Furnisher, Setting, furniture};
use super::things::thing_of;
use super::wardrobe::Wardrobe;
use crate::dungeon::{Feature, FeatureKind, HIDDEN_ROOM, Level, Place, PlaceId, PlaceKind, Way};
use crate::error::Result;
use crate::geometry::Point;
use crate::tables::{Layer, Part, Roller, Table, Tables};
use crate::words::capitalised;

/// How many purposes are tried for a room before it is left with one whose furniture is not drawn.
const TRIES: usize = 40;
const PLANNED_TRIES: usize = 16;
/// In squares: what a small room is less than, and a great one is not.
const SMALL: f64 = 6.5;
const GREAT: f64 = 19.0;
/// A larger room than this is not left with nothing to look at.
const BARE: f64 = 34.0;

/// A lair may have the theme of a level this far down, as well as those of the first.
const LAIR_DEPTH: u32 = 4;

/// The row of `Level theme` that a level has.
pub fn theme_of<'a>(roller: &mut Roller<'a>, level: &Level) -> Result<Part<'a>> {
    let mut table = roller.tables.get("Level theme")?;
    if table.column("Depths").is_some() {
        let deck: Vec<Part> = roller.deck_of(table).map(|row| Part { table, row }).collect();
        match theme_by_depth(deck, level) {
            Some(theme) => return Ok(theme),
            None => table = roller.tables.under_the_theme("Level theme").unwrap_or(table),
        }
    }
    // The main levels are dealt from the top of the deck, and side levels from the bottom.
    let aside = || -(level.id.bytes().map(i64::from).sum::<i64>() % 6);
    let position = if *level.id == level.depth.to_string() { level.depth.into() } else { aside() };
    Ok(Part { table, row: roller.row_at(table, position)? })
}

/// The first in the `deck` that suits a main level, and that none above it has had.
fn theme_by_depth<'a>(mut deck: Vec<Part<'a>>, level: &Level) -> Option<Part<'a>> {
    let mut first = 1;
    if level.is_a_lair || level.is_under_a_lair {
        let lairs = deck.iter().position(|row| row.suits(1) || row.suits(LAIR_DEPTH));
        let lairs = lairs.map(|at| deck.remove(at));
        if level.is_a_lair {
            return lairs;
        }
        first = 2;
    }
    let deal = |depth: u32| Some(deck.remove(deck.iter().position(|row| row.suits(depth))?));
    let is_main = *level.id == level.depth.to_string();
    (first..=level.depth).map(deal).last().flatten().filter(|_| is_main)
}

/// `theme` is the text, usually a call, that gives a sentence in the level's own mood.
/// With a `wardrobe`, rooms suit those who live in them, and have their things.
pub fn dress<'w>(
    roller: &mut Roller,
    theme: &str,
    places: &mut [Place],
    ways: impl IntoIterator<Item = &'w Way>,
    mut wardrobe: Option<&mut Wardrobe>,
) -> Result<()> {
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
        let Purpose { part, name, mut description, features } =
            purpose(roller, place, doorways, &names, wardrobe.as_deref_mut())?;
        if wardrobe.is_some() {
            place.known_by = part.cell("Known by").into();
            if place.is_put_to_use() {
                description = part.background_in(&description).into();
            }
            let mut thing = thing_of(roller, part, &[])?;
            thing.find_its_name(&description);
            let is_seen = thing.named_at.is_some();
            if !thing.name.is_empty() && !place.is_overlaid() && (is_seen || !place.is_put_to_use())
            {
                place.things.insert(0, thing);
            }
        }
        let detail = format!("Detail: {}", place.district.as_deref().unwrap_or_default());
        let is_terse = description.len() < 150
            && place.things.is_empty()
            && !matches!(place.role.as_deref(), Some("room maze" | "transporter" | "sinking room"));
        match roller.stream.die(100) {
            1..=40 if is_terse && wardrobe.is_none() => add(&mut description, &roller.fill(theme)?),
            1..=75 if is_terse && wardrobe.is_some() => add(&mut description, &roller.fill(theme)?),
            41..=70 if is_terse && wardrobe.is_none() => {
                add(&mut description, &roller.text(&detail)?)
            }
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

struct Purpose<'a> {
    /// A row of the room's table whose furniture fits.
    part: Part<'a>,
    name: String,
    description: String,
    /// All that now stands in the room.
    features: Vec<Feature>,
}

/// Sets a room's furniture out as the pack has it for the first piece. Gives the kinds that come
/// with that piece, and so need no telling.
fn compose(roller: &mut Roller, furnisher: &mut Furnisher) -> Result<Vec<FeatureKind>> {
    let chief = furnisher.loose().first().map(|(kind, _)| kind.word());
    let found = chief.and_then(|chief| roller.tables.look_up("Companions", chief));
    let Some(part) = found.map(|(table, row)| Part { table, row }) else { return Ok(Vec::new()) };
    let companions = furniture(part)?;
    let had_a_dais = furnisher.has(FeatureKind::Dais);
    furnisher.compose(&mut roller.stream, Setting::of(part)?, &companions);
    let dais = (!had_a_dais).then_some(FeatureKind::Dais);
    Ok(companions.into_iter().map(|(kind, _)| kind).chain(dais).collect())
}

/// Those that may describe a room, the best first.
fn tables_for<'a>(tables: &'a Tables, place: &Place) -> Result<Vec<&'a Table>> {
    let role = place.role.as_deref().unwrap_or_default();
    let role = if role == "pit lair" { HIDDEN_ROOM } else { role };
    let name = format!("Rooms: {role}");
    let own = tables.get(&name)?;
    let layer = tables.layer_of(&name);
    if layer == Layer::Top {
        return Ok(vec![own]);
    }
    let general = match place.outline.area() {
        _ if place.kind == PlaceKind::Cavern => "Rooms: any cave",
        ..SMALL => "Rooms: any small",
        ..GREAT => "Rooms: any middling",
        _ => "Rooms: any great",
    };
    let general = tables.look_up("Rooms of any use", role).and(tables.find(general));
    let themed = (layer == Layer::Theme).then_some(own);
    Ok(themed.into_iter().chain(general).chain(tables.under_the_theme(&name)).collect())
}

fn purpose<'a>(
    roller: &mut Roller<'a>,
    place: &Place,
    doorways: &[&[Point]],
    used: &BTreeSet<String>,
    wardrobe: Option<&mut Wardrobe>,
) -> Result<Purpose<'a>> {
    let tables = tables_for(roller.tables, place)?;
    let leads_away =
        |feature: &&Feature| (FeatureKind::Spiral..=FeatureKind::Sign).contains(&feature.kind);
    let signs: Vec<Point> =
        place.features.iter().filter(leads_away).map(|feature| feature.at).collect();
    let mut furnisher = Furnisher::new(place, doorways, &signs);
    let post = wardrobe.as_deref().and_then(|wardrobe| wardrobe.posts.get(&place.id)).cloned();
    for piece in post.iter().flatten() {
        furnisher.try_all(&mut roller.stream, &[*piece]);
    }
    // A table that has a die keeps its odds.
    let mut wardrobe = wardrobe.filter(|_| tables[0].die.is_none());
    let is_planned = wardrobe.is_some();
    let need = wardrobe.as_deref().map(|wardrobe| wardrobe.need_of(roller, place));
    let mut tried: Vec<Part> = Vec::new();
    let Part { table, row } = loop {
        let suited = wardrobe.as_deref_mut().zip(need);
        let suited = suited.and_then(|(it, need)| it.best(roller, &tables, need, &tried));
        let part = match suited {
            Some(part) => part,
            None => Part { table: tables[0], row: roller.row(tables[0])? },
        };
        // A room is better without its furniture than with another's name.
        let is_spent = tried.len() == PLANNED_TRIES || used.contains(part.row.text());
        if let Some(first) = tried.first().filter(|_| is_planned && is_spent) {
            break *first;
        }
        tried.push(part);
        let is_fresh = is_planned || tried.len() > 3 || !used.contains(part.row.text());
        // A faction has cleared out what the room was built with.
        if post.is_some()
            || tried.len() == TRIES
            || is_fresh && furnisher.try_all(&mut roller.stream, &furniture(part)?)
        {
            break part;
        }
    };
    wardrobe.into_iter().for_each(|wardrobe| wardrobe.wear(table, row));
    let mut told: Vec<FeatureKind> =
        furniture(Part { table, row })?.into_iter().map(|(kind, _)| kind).collect();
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
    let has_enough = is_planned && (place.is_put_to_use() || !table.cell(row, "Thing").is_empty());
    if is_planned && place.kind == PlaceKind::Room {
        if furnisher.loose().is_empty() && place.outline.area() > BARE && place.walls.is_empty() {
            // Only the first needs no telling.
            let pieces = [FeatureKind::Mosaic, FeatureKind::Fountain, FeatureKind::Well];
            let piece = roller.stream.pick(if has_enough { &pieces[..1] } else { &pieces });
            furnisher.try_all(&mut roller.stream, &[(piece, 1)]);
        }
        told.extend(compose(roller, &mut furnisher)?);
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
        && place.things.is_empty()
    {
        let pair = roller.stream.pick(&[
            FeatureKind::Statue,
            FeatureKind::Brazier,
            FeatureKind::Brazier,
            FeatureKind::Urn,
        ]);
        furnisher.try_all(&mut roller.stream, &[(pair, 2)]);
    }
    // Whatever is drawn and not yet spoken of gets a sentence, unless the room has enough to tell.
    let is_worth_telling = |feature: &&Feature| !has_enough || feature.kind == FeatureKind::Water;
    for feature in furnisher.floor.features.iter().filter(is_worth_telling) {
        let kind =
            if feature.kind == FeatureKind::Pier { FeatureKind::Pillar } else { feature.kind };
        let dressing = format!("Dressing: {}", kind.word());
        if !told.contains(&kind) && roller.tables.find(&dressing).is_some() {
            add(&mut description, &roller.text(&dressing)?);
            told.push(kind);
        }
    }
    let name = capitalised(&roller.fill(row.text())?);
    Ok(Purpose { part: Part { table, row }, name, description, features: furnisher.floor.features })
}
