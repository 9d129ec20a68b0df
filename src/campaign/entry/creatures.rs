//! A place's creatures and what they are doing: as they would be typed, and as they were.

use super::bands::{BOSS, BandReader, TypedBand, looks_plural};
use super::lines::items;
use crate::dungeon::{Creature, MOST_CREATURES, Place, Procedure};
use crate::error::{Error, Result};
use crate::event::EntryEvent;
use crate::tables::{Beast, Roller, Tables};
use crate::words::closed;

/// In one place.
const MOST_BANDS: usize = 50;

#[cfg(feature = "app")]
pub fn written(place: &Place, tables: &Tables) -> String {
    let line = |band: Creature| match place.stock.boss.as_ref() == Some(&band.name) {
        true => format!("{} {BOSS}", band.counted(tables)),
        false => band.counted(tables),
    };
    place.undealt_with().map(line).collect::<Vec<_>>().join("\n")
}

/// Where there are several bands, each has a line that starts with its name.
#[cfg(feature = "app")]
pub fn doings_written(place: &Place, tables: &Tables) -> String {
    let bands: Vec<Creature> = place.undealt_with().collect();
    let line = |band: &Creature| match bands.len() {
        1 => band.doing.clone(),
        _ => format!("{}: {}", band.called(tables), band.doing),
    };
    bands.iter().map(line).collect::<Vec<_>>().join("\n")
}

pub fn set_doings(place: &mut Place, tables: &Tables, text: &str) -> Result<()> {
    let is_at_large =
        |at: &usize| !place.played.fates.contains_key(&place.stock.creatures[*at].name);
    let mut unspoken: Vec<usize> = (0..place.stock.creatures.len()).filter(is_at_large).collect();
    let is_alone = unspoken.len() == 1;
    let mut doings = vec![Vec::new(); place.stock.creatures.len()];
    for line in items(text) {
        let (name, doing) = line.split_once(':').unwrap_or_default();
        match unspoken
            .iter()
            .position(|at| place.stock.creatures[*at].answers_to(name.trim(), tables))
        {
            Some(named) if is_alone => doings[unspoken[named]].push(doing.trim()),
            Some(named) => doings[unspoken.remove(named)].push(doing.trim()),
            None if is_alone => doings[unspoken[0]].push(line),
            None => {
                let hint = match place.undealt_with().next() {
                    Some(band) => {
                        format!(
                            "give each band one line, and start it with their name, like {}: \
                             asleep",
                            band.name
                        )
                    }
                    None => "there are no creatures here; name some first".into(),
                };
                return Err(Error::new(format!("who is \"{line}\" about?"), hint));
            }
        }
    }
    for (band, doing) in place
        .stock
        .creatures
        .iter_mut()
        .zip(doings)
        .filter(|(band, _)| !place.played.fates.contains_key(&band.name))
    {
        set_doing(band, tables, &doing.join("; "));
    }
    Ok(())
}

fn set_doing(band: &mut Creature, tables: &Tables, doing: &str) {
    let as_they_are = [band.doing.clone(), band.activity(&Beast::named(tables, &band.name))];
    if as_they_are.iter().all(|old| closed(old) != closed(doing)) {
        band.doing = doing.trim_end_matches('.').into();
        band.is_doing_whole = !doing.is_empty();
    }
}

/// Makes the typed bands those that are at large, and says how they were read.
/// Those that were dealt with stay so.
pub fn enlist(
    roller: &mut Roller,
    place: &mut Place,
    text: &str,
    procedure: Procedure,
) -> Result<Vec<EntryEvent>> {
    let tables = roller.tables;
    let typed = BandReader { tables, present: &place.stock.creatures }.read(text)?;
    if typed.len() > MOST_BANDS {
        return Err(Error::new(
            format!("a place has {MOST_BANDS} bands at most"),
            "put the rest in a note",
        ));
    }
    let mut before: Vec<Creature> =
        place.stock.creatures.iter().map(|band| place.rest_of(band)).collect();
    let bands =
        typed.iter().map(|typed| muster(roller, typed, &mut before)).collect::<Result<Vec<_>>>()?;
    let is_new = |band: &&Creature| place.stock.creatures.iter().all(|old| old.name != band.name);
    let crowned = bands.iter().zip(&typed).find(|(_, typed)| typed.is_boss).map(|(band, _)| band);
    let is_boss_gone = place.at_large().any(|old| Some(&old.name) == place.stock.boss.as_ref())
        && bands.iter().all(|band| Some(&band.name) != place.stock.boss.as_ref());
    // A boss whose name is changed is still the boss.
    match crowned.or(bands.iter().find(is_new).filter(|_| is_boss_gone)) {
        Some(boss) if procedure == Procedure::Pointcrawl => {
            place.stock.boss = Some(boss.name.clone())
        }
        Some(_) => {
            return Err(Error::new("only a pointcrawl has a boss", format!("leave out {BOSS}")));
        }
        None if is_boss_gone => place.stock.boss = None,
        None => {}
    }
    let remarks = remarks_on(&bands, tables, procedure);
    place.played.fates.retain(|name, _| bands.iter().all(|band| band.name != *name));
    place.stock.creatures.retain(|band| place.played.fates.contains_key(&band.name));
    let played = &mut *place.played;
    played.losses.retain(|loss| played.fates.contains_key(&loss.name));
    place.played.fates.extend(
        bands.iter().zip(&typed).filter_map(|(band, typed)| Some((band.name.clone(), typed.fate?))),
    );
    place.stock.creatures.extend(bands);
    Ok(remarks)
}

/// A band that was there `before` keeps whatever has not been typed otherwise.
fn muster(roller: &mut Roller, typed: &TypedBand, before: &mut Vec<Creature>) -> Result<Creature> {
    let tables = roller.tables;
    let beast = Beast::named(tables, &typed.name);
    let count = count_of(roller, typed, &beast)?;
    let fresh = Creature::muster(roller, beast.listed_as(), count)?;
    let is_it = |old: &Creature| old.answers_to(&typed.name, tables);
    let mut band =
        before.iter().position(is_it).map_or_else(|| fresh.clone(), |old| before.remove(old));
    if !typed.hit_points.is_empty() {
        band.hit_points.clone_from(&typed.hit_points);
    }
    if band.count != count || !typed.hit_points.is_empty() {
        band.hit_points.extend(fresh.hit_points.iter().skip(band.hit_points.len()));
        band.hit_points.truncate(count as usize);
    }
    band.count = count;
    if !typed.doing.is_empty() {
        set_doing(&mut band, tables, &typed.doing);
    }
    if !typed.stats.is_empty() {
        band.stats.clone_from(&typed.stats);
    }
    Ok(band)
}

fn count_of(roller: &mut Roller, typed: &TypedBand, beast: &Beast) -> Result<u32> {
    let name = &typed.name;
    if !name.contains(char::is_alphabetic) {
        return Err(Error::new(
            "what kind of creature is it?",
            "write a number and a name, like 4 orcs",
        ));
    }
    let is_plural = match beast
        .block
        .filter(|block| block.one != block.many)
        .map(|block| &block.one)
    {
        Some(one) => !one.eq_ignore_ascii_case(name) && beast.called(2).eq_ignore_ascii_case(name),
        None => looks_plural(name) && (beast.is_known() || name.starts_with(char::is_lowercase)),
    };
    let count =
        typed.count.as_ref().map_or((!is_plural).then_some(1), |count| count.settle(roller));
    let count = count.ok_or_else(|| {
        Error::new(
            format!("how many {name}?"),
            format!("write a number, a range or dice: 4 {name}, 2-8 {name} or 2d4 {name}"),
        )
    })?;
    if !(1..=MOST_CREATURES).contains(&count) {
        return Err(Error::new(format!("there cannot be {count} {name}"), "a band has 1 to 1,000"));
    }
    if !name.starts_with(char::is_alphabetic) && !beast.is_known() {
        return Err(Error::new(
            format!("\"{name}\" cannot be read"),
            "write a number and then a name, like 4 orcs",
        ));
    }
    Ok(count as u32)
}

fn remarks_on(bands: &[Creature], tables: &Tables, procedure: Procedure) -> Vec<EntryEvent> {
    let mut remarks = vec![EntryEvent::BandsAre(bands.into())];
    let has_no_stats =
        |band: &&Creature| band.stat_line(&Beast::named(tables, &band.name)).is_empty();
    let strangers: Vec<String> =
        bands.iter().filter(has_no_stats).map(|band| band.name.clone()).collect();
    if !strangers.is_empty() && procedure == Procedure::Underworld {
        remarks.push(EntryEvent::NoStatLine { names: strangers });
    }
    remarks
}
