//! The referee's own hand in a place's entry: `set`, and `reroll` in an Underworld.

use super::shelf::Shelf;
use crate::crawl::place_called;
use crate::dungeon::{Creature, Edit, Jewel, MOST_CREATURES, MOST_NOTE, Magic, Model, Place, Procedure, check_naming};
use crate::error::{Error, Result};
use crate::tables::{Beast, Roller};
use crate::underworld::{aim_maps, restock};
use crate::words::{grouped, listed};

const FIELDS: [&str; 9] = ["name", "description", "creatures", "silver", "gold", "gems", "jewellery", "magic", "cache"];
/// What parts the things of a list that may have commas in them.
const BAR: &str = " | ";

/// The parts of a place that `set` can change, each as it would be written.
pub fn fields(model: &Model, place: &Place) -> Vec<(&'static str, String)> {
    let hoard = place.treasure_left().unwrap_or_default();
    let all = |parts: Vec<String>, between| parts.join(between);
    let coins = |count: u32| if count == 0 { String::new() } else { count.to_string() };
    let texts = [
        place.name.clone().unwrap_or_default(),
        place.description.clone(),
        all(place.at_large().map(|band| format!("{} {}", band.count, band.name)).collect(), ", "),
        coins(hoard.silver),
        coins(hoard.gold),
        all(hoard.gems.iter().map(u32::to_string).collect(), " "),
        all(hoard.jewellery.iter().map(|jewel| format!("{}: {}", jewel.name, jewel.value)).collect(), BAR),
        all(hoard.magic.iter().map(written).collect(), BAR),
        hoard.concealment.unwrap_or_default(),
    ];
    let count = match model.procedure {
        Procedure::Underworld => FIELDS.len(),
        Procedure::Pointcrawl => 3,
        Procedure::Depthcrawl => 2,
    };
    FIELDS.into_iter().zip(texts).take(count).collect()
}

fn written(magic: &Magic) -> String {
    if magic.power.is_empty() { magic.name.clone() } else { format!("{}: {}", magic.name, magic.power) }
}

pub fn position(model: &Model, name: &str) -> Result<usize> {
    let at = match name {
        "" => model.place_at(&model.party.place),
        _ if model.is_a_crawl() => place_called(model, name)?,
        _ => model.place_at(&model.room_called(name)?.id),
    };
    match model.places[at].is_surface() {
        true => Err(Error::new("a place must be named", "give its number, such as 1-12")),
        false => Ok(at),
    }
}

/// Without the commas that part a number's thousands.
fn ungrouped(text: &str) -> String {
    let join = |all: String, next: &str| {
        let is_a_group = all.ends_with(|letter: char| letter.is_ascii_digit())
            && next.bytes().take_while(u8::is_ascii_digit).count() == 3;
        all + if is_a_group { "" } else { "," } + next
    };
    let mut parts = text.split(',');
    let first = parts.next().unwrap_or_default().into();
    parts.fold(first, join)
}

fn amount(text: &str) -> Result<u32> {
    if ungrouped(text).split(',').skip(1).any(|rest| rest.starts_with(|letter: char| letter.is_ascii_digit())) {
        return Err(Error::new(format!("\"{text}\" may be one amount, or several"), "put a space between two amounts"));
    }
    let digits = text.to_lowercase().replace([',', ' '], "");
    match digits.trim_end_matches("gp").trim_end_matches("sp") {
        "" => Ok(0),
        digits => digits
            .parse()
            .map_err(|_| Error::new(format!("\"{text}\" is not an amount"), "write a whole number, like 1,500")),
    }
}

/// `set [PLACE] FIELD: TEXT`
pub fn set(edit: &mut Edit, shelf: &Shelf, words: &str) -> Result<String> {
    let (subject, text) = words.split_once(':').map_or((words, ""), |(subject, text)| (subject.trim(), text.trim()));
    let (name, field) = subject.rsplit_once(' ').unwrap_or(("", subject));
    let known: Vec<&str> = fields(edit, edit.here()).into_iter().map(|(field, _)| field).collect();
    let field =
        known.iter().find(|known| known.eq_ignore_ascii_case(field) && words.contains(':')).ok_or_else(|| {
            Error::new(
                format!("\"set {subject}\" cannot be read"),
                format!("write it like: set 12 name: Guardroom. The parts are {}", listed(&known)),
            )
        })?;
    if text.chars().count() > MOST_NOTE {
        return Err(Error::new(
            format!("the {field} is too long"),
            format!("keep it to {} letters", grouped(MOST_NOTE as u64)),
        ));
    }
    let at = position(edit, name)?;
    let mut place = edit.places[at].clone();
    match *field {
        "name" => {
            place.name = (!text.is_empty()).then(|| check_naming("-", Some(text)).map(|()| text.into())).transpose()?
        }
        "description" => place.description = text.into(),
        "creatures" => {
            let tables = if edit.is_a_crawl() {
                &shelf.crawl_rules(edit)?.tables
            } else {
                &shelf.underworld_rules(edit)?.tables
            };
            enlist(&mut Roller::new(tables, &edit.seed, &edit.action_name(), 1), &mut place, text)?;
        }
        _ => enrich(&mut place, field, text)?,
    }
    place.is_edited = true;
    if place.key.is_none() {
        place.key = Some(edit.free_key(&place));
    }
    let told =
        format!("Changed the {field} of {}.", if edit.is_a_crawl() { place.label() } else { place.in_the_key() });
    *edit.at(at) = place;
    Ok(told)
}

/// "4 orcs, an ogre". A band that is written as it was keeps its hit points.
fn enlist(roller: &mut Roller, place: &mut Place, text: &str) -> Result<()> {
    let mut bands = Vec::new();
    // "and" parts two bands only before a count, since it may be in a name.
    let starts_a_band = |part: &str| {
        part.starts_with(|letter: char| letter.is_ascii_digit()) || part.starts_with("a ") || part.starts_with("an ")
    };
    let text = ungrouped(text)
        .split(" and ")
        .map(String::from)
        .reduce(|all, next| all + if starts_a_band(&next) { "," } else { " and " } + &next)
        .unwrap_or_default();
    for part in text.split([',', ';', '|']).map(str::trim).filter(|part| !["", "none"].contains(part)).take(50) {
        let (first, rest) = part.split_once(' ').unwrap_or(("", part));
        let (count, name) = match first.parse::<crate::dice::Dice>() {
            Ok(dice) => (roller.dice(&dice), rest.trim()),
            Err(_) => (1, if ["a", "an"].contains(&first) { rest } else { part }),
        };
        if !(1..=MOST_CREATURES).contains(&count) {
            return Err(Error::new(format!("there cannot be {count} {name}"), "a band has 1 to 1,000"));
        }
        let beast = Beast::named(roller.tables, name);
        let name = if beast.is_known() { beast.listed_as() } else { name };
        let old = place.at_large().find(|band| band.name == name && i64::from(band.count) == count).cloned();
        bands.push(old.map_or_else(|| Creature::muster(roller, name, count as u32), Ok)?);
    }
    place.fates.retain(|name, _| bands.iter().all(|band| band.name != *name));
    place.creatures.retain(|band| place.fates.contains_key(&band.name));
    place.creatures.extend(bands);
    place.boss = place.boss.take().filter(|boss| place.creatures.iter().any(|band| band.name == *boss));
    Ok(())
}

/// What is left of a hoard becomes all that it is.
fn enrich(place: &mut Place, field: &str, text: &str) -> Result<()> {
    let mut hoard = place.treasure_left().unwrap_or_default();
    let things = text.split('|').map(str::trim).filter(|thing| !thing.is_empty());
    match field {
        "silver" => hoard.silver = amount(text)?,
        "gold" => hoard.gold = amount(text)?,
        "gems" => {
            hoard.gems =
                text.split([' ', ';']).filter(|gem| !["", "gp"].contains(gem)).map(amount).collect::<Result<_>>()?
        }
        "jewellery" => {
            let jewel = |thing: &str| {
                let (name, value) = thing.rsplit_once(':').unwrap_or((thing, ""));
                Ok(Jewel { name: name.trim().into(), value: amount(value)? })
            };
            hoard.jewellery = things.map(jewel).collect::<Result<_>>()?;
        }
        "magic" => {
            let item = |thing: &str| {
                let (name, power) = thing.split_once(':').unwrap_or((thing, ""));
                let new = Magic {
                    kind: "other".into(),
                    name: name.trim().into(),
                    power: power.trim().into(),
                    ..Magic::default()
                };
                hoard.magic.iter().find(|old| written(old) == thing).cloned().unwrap_or(new)
            };
            hoard.magic = things.map(item).collect();
        }
        _ if hoard.is_empty() && !text.is_empty() => {
            return Err(Error::new("there is no treasure here to hide", "set some first"));
        }
        _ => hoard.concealment = Some(text.to_owned()).filter(|text| !text.is_empty()),
    }
    (place.treasure, place.taken, place.looted) = (Some(hoard).filter(|hoard| !hoard.is_empty()), None, false);
    Ok(())
}

/// `reroll [PLACE]`: its creatures and treasure, as an ordinary room's.
pub fn reroll(edit: &mut Edit, shelf: &Shelf, words: &str) -> Result<String> {
    let (at, rules, mut after) = (position(edit, words)?, shelf.underworld_rules(edit)?, (**edit).clone());
    let room = &mut after.places[at];
    if room.is_locked || !room.is_room() {
        let (cause, hint) =
            if room.is_locked { ("is locked", "unlock it first") } else { ("is no room", "set its creatures by hand") };
        return Err(Error::new(format!("{} {cause}", room.in_the_key()), hint));
    }
    let mut roller = Roller::new(&rules.tables, &edit.seed, &edit.action_name(), edit.depth_of(room).into());
    let entered = room.entered;
    restock(rules, &mut roller, room)?;
    room.entered = entered;
    let bands = room.creatures.iter().map(|band| band.counted(&rules.tables));
    let all: Vec<String> = bands.chain(room.treasure.iter().map(|_| "treasure".into())).collect();
    let told = format!(
        "{} now has {}.",
        room.in_the_key(),
        if all.is_empty() { "nothing in it".into() } else { listed(&all) }
    );
    aim_maps(&mut roller, &mut after.places, rules.silver_to_gold)?;
    edit.adopt(after);
    Ok(told)
}

pub fn rename(edit: &mut Edit, name: &str) -> Result<String> {
    check_naming("-", Some(name))?;
    edit.head().name = name.into();
    Ok(format!("The dungeon is now called {name}."))
}
