//! What is in a room: its creatures, its hazards, its treasure, and the clue that gives them away.

use super::rooms::rooms;
use crate::dice::{Dice, RollRemark};
use crate::dungeon::{Creature, Finding, Jewel, MOST_CREATURES, Model, Place, Topic, Treasure};
use crate::error::{Error, ErrorKind, Result};
use crate::event::PointcrawlEvent;
use crate::play::crawl::{Play, row_called};
use crate::tables::{
    Beast, Drawn, Effect, Manner, Past, Row, Table, Tables, Thing, plain, things_in, with_singulars,
};
use crate::words::{capitalised, sentence};

/// Whether a row of contents tells of anything but the room's creatures and hazards.
pub fn says_more(text: &str, room: &Place) -> bool {
    let has_hazard = room.found(Topic::Hazard).next().is_some();
    let is_told = |item: &Thing| {
        room.stock.creatures.iter().any(|band| plain(&band.name) == plain(item.name))
            || has_hazard && (item.is_hazard(&[]) || item.is_nothing())
    };
    things_in(text).iter().any(|item| item.has_a_remark || !is_told(item))
}

/// The row that must come now:
/// the boss's, in the last room of a budget, if the boss has not been met.
fn fated<'a>(model: &Model, table: &'a Table, room: usize) -> Option<&'a Row> {
    let is_last = model.visit.budget == Some(room as u32)
        && model.places.iter().all(|room| room.stock.boss.is_none());
    table.rows.iter().find(|row| is_last && row.effects.contains(&Effect::Boss))
}

/// What the party would find if it now took an exit for which `behind` was drawn.
pub fn row_behind<'a>(model: &Model, table: &'a Table, behind: i64) -> &'a Row {
    fated(model, table, rooms(model) + 1).unwrap_or_else(|| table.row_for(behind))
}

/// Draws the contents behind a new exit. Gives their total, and a clue to them.
pub fn foretell(play: &mut Play) -> Result<(i64, String)> {
    let tables = &play.rules.tables;
    let table = tables.get(Topic::Contents.table())?;
    let total = match fated(play.edit, table, rooms(play.edit) + 1) {
        Some(boss) => boss.span().0.max(table.dice().range(0).0),
        None => play.roller.throw("behind", &table.dice())?,
    };
    let row = table.row_for(total);
    let effects: Vec<&Effect> = row.effects.iter().collect();
    let items = things_in(row.text());
    let creatures = items.iter().filter(|item| item.is_creature(tables, &effects));
    let mut clues: Vec<String> = creatures
        .map(|item| format!("Clue: {}", Beast::named(tables, item.name).listed_as()))
        .collect();
    let has_creatures = !clues.is_empty();
    clues.retain(|clue| tables.find(clue).is_some());
    if has_creatures && clues.is_empty() {
        clues.push("Clue: creatures".into());
    }
    if items.iter().any(|item| item.is_hazard(&effects))
        || effects.iter().any(|effect| matches!(effect, Effect::Hazard(_)))
    {
        clues.push("Clue: hazard".into());
    }
    let clue = match &clues[..] {
        [] => "Clue: empty",
        [boss, ..] if effects.contains(&&Effect::Boss) => boss,
        _ => &clues[play.roller.stream.index(clues.len())],
    };
    Ok((total, sentence(&play.roller.text(clue)?)))
}

/// Fills a new room, with what was drawn `behind` its door unless the referee gives a roll.
pub fn roll(play: &mut Play, at: usize, behind: Option<i64>) -> Result<()> {
    let table = play.rules.tables.get(Topic::Contents.table())?;
    let dice = table.dice();
    let foretold = behind.map(|total| table.row_for(total));
    let drawn = match (
        fated(play.edit, table, rooms(play.edit)).filter(|_| at == rooms(play.edit)),
        behind,
    ) {
        (Some(boss), _) => {
            play.roller.remark(RollRemark::BossIsDue);
            Drawn::of(table, boss, "not rolled, since it is the last room")
        }
        (None, Some(behind)) if table.manner != Manner::EachByChance => {
            let total = play.cup().settle("contents", &dice, 0, behind)?;
            play.roller.read_total(table, "contents", &dice, total, Past::NONE)?
        }
        (None, _) => play.roller.draw(table, "contents", &dice, Past::NONE)?,
    };
    if foretold.is_some_and(|row| row.index != drawn.rows[0].index && drawn.rows.len() == 1) {
        play.roller.remark(RollRemark::ClueMisled);
    }
    stock(play, at, &drawn)
}

pub fn replace<'a>(play: &mut Play<'a, '_>, at: usize, picked: Option<Drawn<'a>>) -> Result<()> {
    let room: &mut Place = play.edit.at(at);
    room.findings.retain(|finding| ![Topic::Contents, Topic::Hazard].contains(&finding.topic));
    let boss = room.stock.boss.take();
    room.clear_creatures();
    room.set_hoard(Treasure::default());
    match picked {
        Some(drawn) => stock(play, at, &drawn)?,
        None => roll(play, at, None)?,
    }
    let Some(boss) = boss.filter(|_| play.edit.places[at].stock.boss.is_none()) else {
        return Ok(());
    };
    let succession = crate::play::crawl::pass_on_boss(play.edit, boss);
    play.emit(succession);
    Ok(())
}

fn stock<'a>(play: &mut Play<'a, '_>, at: usize, drawn: &Drawn<'a>) -> Result<()> {
    let text = drawn.joined("; ", Row::text);
    let effects: Vec<&Effect> = drawn.effects().collect();
    let finding = Finding {
        rows: drawn.rows.iter().map(|row| row.name_and_rest().0.into()).collect(),
        name: play.roller.fill(&text)?,
        seen: sentence(&play.roller.fill(&drawn.cell("Description"))?),
        referee: sentence(&play.roller.fill(&drawn.cell("Referee"))?),
        roll: drawn.roll.clone(),
        ..Finding::default()
    };
    settle(play, at, finding, &effects)?;
    if play.rules.treasure {
        let room = &play.edit.places[at];
        let is_lair = room.stock.boss.is_some();
        let chance = if room.stock.creatures.is_empty() { 1 } else { 3 };
        if is_lair || play.roller.throw("treasure", &Dice::plain(1, 6))? <= chance {
            treasure(play, at, if is_lair { "Boss treasure" } else { "Treasure" })?;
        }
    }
    Ok(())
}

/// Puts in a room what the name of `finding` lists, whose counts are rolled already.
pub fn settle(play: &mut Play, at: usize, finding: Finding, effects: &[&Effect]) -> Result<()> {
    let tables = &play.rules.tables;
    let text = finding.name.clone();
    let finding = Finding {
        topic: Topic::Contents,
        name: capitalised(&text),
        turn: play.edit.party.turn,
        ..finding
    };
    let items = things_in(&text);
    let mut creatures = Vec::<Creature>::new();
    for item in items.iter().filter(|item| item.is_creature(tables, effects)) {
        let count =
            item.count.as_ref().map_or(1, |count| play.roller.dice(count)).min(MOST_CREATURES);
        if count > 0 {
            creatures.push(Creature::muster(&mut play.roller, item.name, count as u32)?);
        }
    }
    let named = |effect: &&Effect| {
        if let Effect::Hazard(name) = effect { Some(name.clone()) } else { None }
    };
    let mut hazards: Vec<Option<String>> = effects.iter().filter_map(named).collect();
    if hazards.is_empty() {
        let traps = items
            .iter()
            .filter(|item| item.is_hazard(effects) && !item.is_creature(tables, effects));
        hazards.extend(traps.map(|item| Some(item.name.into())));
    }
    if !matches!(&items[..], [only] if only.is_nothing() && !only.has_a_remark) {
        play.emit(PointcrawlEvent::Holds { row: with_singulars(tables, &text) });
    } else if hazards.is_empty() {
        play.emit(PointcrawlEvent::Empty);
    }
    play.recall(&finding);
    if effects.contains(&&Effect::Boss)
        && play.edit.places.iter().all(|room| room.stock.boss.is_none())
    {
        let boss = creatures.first().map_or(&text, |creature| &creature.name).clone();
        play.emit(PointcrawlEvent::BossMet { name: boss.clone() });
        play.edit.at::<Place>(at).stock.boss = Some(boss);
    }
    let room: &mut Place = play.edit.at(at);
    room.findings.push(finding);
    room.stock.creatures = creatures;
    hazards
        .iter()
        .try_for_each(|name| hazard(play, at, hazards_called(tables, name.as_deref())?, ""))
}

fn hazards_called<'a>(tables: &'a Tables, name: Option<&str>) -> Result<&'a Table> {
    name.and_then(|name| tables.find(name)).map_or_else(|| tables.get(Topic::Hazard.table()), Ok)
}

fn hazard<'a>(play: &mut Play<'a, '_>, at: usize, table: &'a Table, row: &str) -> Result<()> {
    let drawn = match row {
        "" => play.roller.draw(table, "hazard", &table.dice(), Past::NONE)?,
        row => Drawn::picked(table, row_called(table, row)?),
    };
    let finding = play.word(Topic::Hazard, &drawn)?;
    play.emit(PointcrawlEvent::Hazard { name: finding.name.clone() });
    play.recall(&finding);
    play.edit.at::<Place>(at).findings.push(finding);
    Ok(())
}

/// The table of hazards that the pack's contents name, if they name one.
pub fn hazard_table(tables: &Tables) -> Result<&Table> {
    let mut effects = tables.get(Topic::Contents.table())?.rows.iter().flat_map(|row| &row.effects);
    hazards_called(
        tables,
        effects.find_map(
            |effect| if let Effect::Hazard(name) = effect { name.as_deref() } else { None },
        ),
    )
}

pub fn replace_hazard(play: &mut Play, at: usize, row: &str) -> Result<()> {
    match play.edit.places[at].findings.iter().rposition(|finding| finding.topic == Topic::Hazard) {
        Some(old) => drop(play.edit.at::<Place>(at).findings.remove(old)),
        None if row.is_empty() => {
            let cause = format!("{} has no hazard", play.edit.places[at].label());
            return Err(Error::of(
                ErrorKind::NothingToRollAgain { table: Topic::Hazard.word() },
                cause,
            ));
        }
        None => {}
    }
    hazard(play, at, hazard_table(&play.rules.tables)?, row)
}

fn treasure(play: &mut Play, at: usize, table: &str) -> Result<()> {
    let table = play.rules.tables.get(table)?;
    let row = play.roller.row_at(table, at as i64)?;
    let value =
        play.roller.throw("worth", &table.dice_in(row, "Worth")?)?.clamp(0, u32::MAX.into()) as u32;
    let goods = vec![Jewel { name: play.roller.fill(row.text())?, value }];
    play.edit.at::<Place>(at).stock.treasure = Some(Treasure { goods, ..Treasure::default() });
    Ok(())
}
