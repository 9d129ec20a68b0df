//! Rolling a location, a detail, an event or an encounter; carrying out its effects;
//! and taking them back.

use super::offers;
use crate::dice::Dice;
use crate::dungeon::{Finding, Place, Topic, Way};
use crate::error::{Error, ErrorKind, Result};
use crate::event::DepthcrawlEvent;
use crate::play::crawl::{CrawlRules, Play, row_called};
use crate::tables::{Drawn, Effect, Past, Row, Table};
use crate::words::loosely;

/// Of the results that one turn may come to, when rows roll other rows.
const MOST_RESULTS: usize = 100;

/// A table that is no longer than the careless die keeps its own.
pub fn dice(rules: &CrawlRules, table: &Table, careless: bool) -> Dice {
    let is_longer = table.dice().range(0).1 > rules.careless_die.range(0).1;
    if careless && is_longer && rules.careless_die.is_random() {
        rules.careless_die.clone()
    } else {
        table.dice()
    }
}

/// Turns the roller to a place's layer, and gives the table that is used there.
fn table_at<'a>(play: &mut Play<'a, '_>, at: usize, topic: Topic) -> Result<&'a Table> {
    play.roller.depth = play.edit.places[at].location.layer.unwrap_or(0).into();
    play.roller.table(topic.table())
}

fn draw<'a>(play: &mut Play<'a, '_>, at: usize, topic: Topic, careless: bool) -> Result<Drawn<'a>> {
    let table = table_at(play, at, topic)?;
    let dice = dice(play.rules, table, careless && topic == Topic::Event);
    let places = &play.edit.places;
    let has_come = |row: &Row| {
        let name = row.name_and_rest().0;
        let mut found = places
            .iter()
            .flat_map(|place| &place.findings)
            .filter(|found| found.topic.word() == topic.word());
        found.any(|found| found.row_names().iter().any(|own| own == name))
    };
    let is_unique = |row: &Row| play.rules.unique && row.effects.contains(&Effect::Unique);
    play.roller.draw(
        table,
        topic.word(),
        &dice,
        Past { has_come: &has_come, is_unique: &is_unique },
    )
}

pub fn roll(play: &mut Play, at: usize, topic: Topic, nesting: u8, careless: bool) -> Result<()> {
    let drawn = draw(play, at, topic, careless)?;
    let own = play.edit.places[at].findings.len();
    take(play, at, topic, nesting, &drawn)?;
    play.edit.at::<Place>(at).findings[own].careless = careless && topic == Topic::Event;
    Ok(())
}

/// A new location and its detail. An entrance or a way may have `fixed` which it is.
pub fn locate(play: &mut Play, at: usize, fixed: Option<&str>) -> Result<()> {
    let table = table_at(play, at, Topic::Location)?;
    match fixed.map(|name| {
        (name, table.rows.iter().find(|row| loosely(row.name_and_rest().0) == loosely(name)))
    }) {
        None => roll(play, at, Topic::Location, 0, false)?,
        Some((_, Some(row))) => take(play, at, Topic::Location, 0, &Drawn::of(table, row, ""))?,
        Some((name, None)) => {
            record(
                play,
                at,
                Finding { name: name.into(), turn: play.edit.party.turn, ..Finding::default() },
            );
        }
    }
    roll(play, at, Topic::Detail, 0, false)
}

/// The encounter that has waited here longest, or else a rolled one.
pub fn meet(play: &mut Play, at: usize, nesting: u8, stays: bool) -> Result<()> {
    let turn = play.edit.party.turn;
    let place = play.edit.at::<Place>(at);
    let met = place.location.encounters.len();
    if place.location.pending.is_empty() {
        roll(play, at, Topic::Encounter, nesting, false)?;
    } else {
        let name = place.location.pending.remove(0);
        let signs = place.findings.iter().position(|signs| {
            signs.topic == Topic::Pending && signs.name == name && signs.since.is_none()
        });
        let signs = signs.map(|signs| {
            place.findings[signs].since = Some(turn);
            place.findings[signs].clone()
        });
        let signs = signs.unwrap_or(Finding { name, turn, ..Finding::default() });
        record(
            play,
            at,
            Finding { topic: Topic::Encounter, since: Some(signs.turn), turn, nesting, ..signs },
        );
    }
    if stays {
        settle(play, at, met);
    }
    Ok(())
}

/// The encounter at position `met` in a place's list makes its home there.
fn settle(play: &mut Play, at: usize, met: usize) {
    let location = &mut *play.edit.at::<Place>(at).location;
    location.residents.extend(location.encounters.get(met).cloned());
    play.emit(DepthcrawlEvent::Settled);
}

/// Writes a result into its place, and tells of it. Gives its position among the findings.
fn record(play: &mut Play, at: usize, finding: Finding) -> usize {
    let name = finding.name.clone();
    let place: &mut Place = play.edit.at(at);
    match finding.topic {
        Topic::Location => {
            place.name = Some(name);
            place.description.clone_from(&finding.seen);
        }
        Topic::Detail => place.location.details.push(name),
        Topic::Encounter => place.location.encounters.push(name),
        Topic::Pending => place.location.pending.push(name),
        _ => {}
    }
    play.emit(DepthcrawlEvent::Rolled(finding.clone().into()));
    play.recall(&finding);
    let findings = &mut play.edit.at::<Place>(at).findings;
    findings.push(finding);
    findings.len() - 1
}

fn take<'a>(
    play: &mut Play<'a, '_>,
    at: usize,
    topic: Topic,
    nesting: u8,
    drawn: &Drawn<'a>,
) -> Result<()> {
    if usize::from(nesting) + play.events.len() / 4 > MOST_RESULTS {
        let hint = "give this table more rows whose effects roll nothing";
        return Err(drawn.table.error(
            drawn.rows[0].line,
            "its effects never stop rolling one another",
            hint,
        ));
    }
    let cause = play.edit.places[at]
        .findings
        .iter()
        .rfind(|cause| topic == Topic::Pending && cause.nesting < nesting);
    let sign = cause.map(|cause| cause.name.clone()).unwrap_or_default();
    let finding = Finding { nesting, sign, ..play.word(topic, drawn)? };
    let own = record(play, at, finding);
    let nesting = nesting + 1;
    let way = Some(drawn.cell("Way")).filter(|way| !way.is_empty()).unwrap_or("a new way".into());
    for effect in drawn.effects().filter(|_| topic != Topic::Pending) {
        match effect {
            Effect::Encounter | Effect::Resident => {
                meet(play, at, nesting, *effect == Effect::Resident)?
            }
            Effect::Pending => roll(play, at, Topic::Pending, nesting, false)?,
            Effect::Detail => roll(play, at, Topic::Detail, nesting, false)?,
            Effect::Way(offer) => {
                let opened = offers::open(play, at, offer, &way)?;
                play.edit.at::<Place>(at).findings[own].opened.extend(opened);
            }
            Effect::EraseExit => {
                let erased = offers::erase(play, at)?;
                play.edit.at::<Place>(at).findings[own].erased.extend(erased);
            }
            Effect::Boss | Effect::Hazard(_) | Effect::Unique | Effect::AnyDepth => {}
        }
    }
    Ok(())
}

/// The last such result here gives way to another, and takes its effects with it.
pub fn redo(play: &mut Play, at: usize, topic: Topic, row: Option<&str>) -> Result<()> {
    let table = table_at(play, at, topic)?;
    let place = &play.edit.places[at];
    let picked =
        row.map(|row| row_called(table, row)).transpose()?.map(|row| Drawn::picked(table, row));
    let is_it = |old: &Finding| {
        old.topic.word() == topic.word() && (old.topic != Topic::Pending || old.since.is_none())
    };
    let latest = place.findings.iter().rposition(|old| old.topic == Topic::Event).unwrap_or(0);
    // An encounter of an earlier turn is over, and is not to be unmade.
    let start = place.findings.iter().rposition(is_it).filter(|start| {
        topic != Topic::Encounter
            || *start >= latest
            || place.findings[*start].turn == play.edit.party.turn
    });
    let Some(start) = start else {
        let cause = format!("{} has no {} to roll again", place.label(), topic.word());
        let drawn = picked.ok_or_else(|| {
            Error::of(ErrorKind::NothingToRollAgain { table: topic.word() }, cause)
        })?;
        return take(play, at, topic, 0, &drawn);
    };
    let old = place.findings[start].clone();
    let end = start
        + 1
        + place.findings[start + 1..].iter().take_while(|next| next.nesting > old.nesting).count();
    let stays = old.topic == Topic::Encounter && place.location.residents.last() == Some(&old.name);
    let later = play.edit.at::<Place>(at).findings.split_off(end);
    while play.edit.places[at].findings.len() > start {
        retract(play, at)?;
    }
    play.emit(DepthcrawlEvent::Replaced { name: old.name.clone() });
    let drawn = picked.map_or_else(|| draw(play, at, topic, old.careless), Ok)?;
    let met = play.edit.places[at].location.encounters.len();
    take(play, at, old.topic, old.nesting, &drawn)?;
    play.edit.at::<Place>(at).findings[start].careless = old.careless;
    if stays {
        settle(play, at, met);
    }
    play.edit.at::<Place>(at).findings.extend(later);
    Ok(())
}

/// Unmakes a place's last finding.
fn retract(play: &mut Play, at: usize) -> Result<()> {
    let place: &mut Place = play.edit.at(at);
    let Some(old) = place.findings.pop() else { return Ok(()) };
    let strike = |names: &mut Vec<String>| {
        names.iter().rposition(|name| *name == old.name).map(|last| names.remove(last))
    };
    match old.topic {
        Topic::Detail => drop(strike(&mut place.location.details)),
        Topic::Pending => drop(strike(&mut place.location.pending)),
        Topic::Encounter => {
            strike(&mut place.location.encounters);
            if !place.location.encounters.contains(&old.name) {
                strike(&mut place.location.residents);
            }
            let is_its = |signs: &&mut Finding| {
                signs.topic == Topic::Pending && signs.name == old.name && signs.since.is_some()
            };
            if let Some(signs) =
                place.findings.iter_mut().rfind(is_its).filter(|_| old.since.is_some())
            {
                signs.since = None;
                place.location.pending.insert(0, old.name.clone());
            }
        }
        _ => {}
    }
    for id in &old.opened {
        let Some(way) = play.edit.ways.iter().position(|way| way.id == *id) else { continue };
        if play.edit.remove::<Way>(way).used > 0 {
            let cause = format!("the party has gone by the way that \"{}\" opened", old.name);
            return Err(Error::new(cause, "undo back to before they did"));
        }
    }
    for way in old.erased {
        if play.edit.ways.iter().all(|there| there.id != way.id) {
            play.edit.push(way);
        }
    }
    Ok(())
}

/// The turn's one event.
pub fn spend_turn(play: &mut Play, at: usize, careless: bool) -> Result<()> {
    roll(play, at, Topic::Event, 0, careless)
}
