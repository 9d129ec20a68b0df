//! What a treasure holds, and what the tables would lead one to expect.

use super::super::rules::Rules;
use super::questions::{GUARDED_TREASURE, HAS_CREATURE, UNGUARDED_TREASURE};
use crate::dungeon::{Jewel, Magic, Treasure};
use crate::error::Result;
use crate::generate::stock::questions::one_of;
use crate::generate::things::BY_DEPTH;
use crate::tables::{Roller, Row, Table, Tables};
use crate::words::{capitalised, grouped};

const MOST_COINS: i64 = 1_000_000_000;
const MOST_PIECES: i64 = 1_000;

/// The treasure table's row for a depth.
fn figures(tables: &Tables, depth: i64) -> Result<(&Table, &Row)> {
    let table = tables.get("Treasure by depth")?;
    Ok((table, table.row_for(tables.party_level(depth))))
}

fn roll_figure(roller: &mut Roller, column: &str, most: i64) -> Result<u32> {
    let (table, row) = figures(roller.tables, roller.depth)?;
    let dice = table.needs(&[column])?.dice_in(row, column)?;
    let (low, high) = dice.range(roller.depth);
    if high < 0 || high > most || (low < 0 && column.ends_with("chance")) {
        return Err(table.error(
            row.line,
            format!("{column} cannot be {dice}"),
            format!("keep it from 0 to {}", grouped(most)),
        ));
    }
    Ok(roller.dice(&dice).max(0) as u32)
}

/// One treasure of the depth: for each kind, first its chance and then its amount.
pub(super) fn add_treasure(roller: &mut Roller, hoard: &mut Treasure) -> Result<()> {
    let is_there = |roller: &mut Roller, column| {
        roll_figure(roller, column, 100).map(|chance| roller.stream.percent(chance))
    };
    hoard.silver += roll_figure(roller, "Silver", MOST_COINS)?;
    if is_there(roller, "Gold chance")? {
        hoard.gold += roll_figure(roller, "Gold", MOST_COINS)?;
    }
    if is_there(roller, "Gems chance")? {
        add_gems(roller, hoard)?;
    }
    if is_there(roller, "Jewellery chance")? {
        add_jewellery(roller, hoard)?;
    }
    if is_there(roller, "Magic chance")? {
        hoard.magic.push(if word(roller, "Magic or map", &["item", "map"])? == "map" {
            map(roller)?
        } else {
            item(roller)?
        });
    }
    Ok(())
}

pub fn add_prize(roller: &mut Roller, hoard: &mut Treasure) -> Result<()> {
    add_treasure(roller, hoard)?;
    let table = roller.tables.get("Prize")?.needs(&["Gems", "Jewellery", "Magic"])?;
    let row = table.roll(&mut roller.stream, roller.depth);
    let times = |roller: &mut Roller, column| {
        table.dice_in(row, column).map(|dice| 0..roller.dice(&dice).min(20))
    };
    times(roller, "Gems")?.try_for_each(|_| add_gems(roller, hoard))?;
    times(roller, "Jewellery")?.try_for_each(|_| add_jewellery(roller, hoard))?;
    times(roller, "Magic")?.try_for_each(|_| item(roller).map(|item| hoard.magic.push(item)))
}

fn word(roller: &mut Roller, table: &str, words: &[&'static str]) -> Result<&'static str> {
    let table = roller.tables.get(table)?;
    one_of(table, table.roll(&mut roller.stream, roller.depth), words)
}

fn roll_value(roller: &mut Roller, table: &str) -> Result<i64> {
    let table = roller.tables.get(table)?.needs(&["Value"])?;
    let dice = table.dice_in(table.roll(&mut roller.stream, roller.depth), "Value")?;
    Ok(roller.dice(&dice).clamp(0, MOST_COINS))
}

/// The next step above a gem's value.
fn finer(tables: &Tables, value: i64) -> Result<i64> {
    let table = tables.get("Gem steps")?.needs(&["Value"])?;
    let steps: Vec<i64> = table
        .rows
        .iter()
        .map(|row| Ok(table.dice_in(row, "Value")?.range(0).0))
        .collect::<Result<_>>()?;
    Ok(steps.into_iter().filter(|step| *step > value).min().unwrap_or(value).min(MOST_COINS))
}

fn add_gems(roller: &mut Roller, hoard: &mut Treasure) -> Result<()> {
    for _ in 0..roll_figure(roller, "Gems", MOST_PIECES)? {
        let value = roll_value(roller, "Gem value")?;
        hoard.gems.push(if super::says_yes(roller, "Gem is finer")? {
            finer(roller.tables, value)?
        } else {
            value
        } as u32);
    }
    Ok(())
}

fn add_jewellery(roller: &mut Roller, hoard: &mut Treasure) -> Result<()> {
    for _ in 0..roll_figure(roller, "Jewellery", MOST_PIECES)? {
        hoard.jewellery.push(Jewel {
            value: roll_value(roller, "Jewellery value")? as u32,
            name: roller.text("Jewellery")?,
        });
    }
    Ok(())
}

pub(super) fn item(roller: &mut Roller) -> Result<Magic> {
    let kind = roller.tables.get("Magic item")?.roll(&mut roller.stream, roller.depth).text();
    let table = roller.tables.get(&format!("Magic: {kind}"))?;
    let row = roller.row(table)?;
    let name = capitalised(&roller.fill(row.text())?);
    let power = roller.fill(table.cell(row, "Power"))?;
    Ok(Magic { kind: kind.into(), name, power, ..Magic::default() })
}

/// It is aimed once every level is stocked.
fn map(roller: &mut Roller) -> Result<Magic> {
    let shows = word(roller, "Map leads to", &["treasure", "magic", "both"])?;
    Ok(Magic {
        kind: "map".into(),
        name: roller.text("Treasure map")?,
        shows: Some(shows.into()),
        ..Magic::default()
    })
}

/// The average worth, in gold pieces, of what the dice put in one room at a depth.
pub fn expected_worth(rules: &Rules, depth: i64) -> Result<f64> {
    let tables = &rules.tables;
    let average = |name: &str, of: &dyn Fn(&Table, &Row) -> Result<f64>| -> Result<f64> {
        let table = tables.get(name)?;
        table.chances(depth)?.into_iter().map(|(row, _, chance)| Ok(chance * of(table, row)?)).sum()
    };
    let yes = |name: &str| {
        average(name, &|table, row| Ok(f64::from(one_of(table, row, &["yes", "no"])? == "yes")))
    };
    let raised = yes("Gem is finer")?;
    let gem = average("Gem value", &|table, row| {
        let worth = |(value, chance): (i64, f64)| {
            Ok(chance * (value as f64 * (1.0 - raised) + finer(tables, value)? as f64 * raised))
        };
        table.dice_in(row, "Value")?.odds(depth)?.chances().map(worth).sum()
    })?;
    let jewel = average("Jewellery value", &|table, row| {
        Ok(table.dice_in(row, "Value")?.odds(depth)?.mean())
    })?;
    let jewel = match tables.find(BY_DEPTH).filter(|_| rules.plans) {
        Some(table) => {
            jewel
                * table
                    .dice_in(table.row_for(tables.party_level(depth)), "Jewellery")?
                    .odds(depth)?
                    .mean()
                / 100.0
        }
        None => jewel,
    };
    let (table, row) = figures(tables, depth)?;
    let mean = |column: &str| -> Result<f64> {
        Ok(table.needs(&[column])?.dice_in(row, column)?.odds(depth)?.mean())
    };
    let amount = |kind: &str| -> Result<f64> {
        Ok(mean(kind)? * mean(&format!("{kind} chance"))?.clamp(0.0, 100.0) / 100.0)
    };
    let hoard = mean("Silver")? / f64::from(rules.silver_to_gold)
        + amount("Gold")?
        + amount("Gems")? * gem
        + amount("Jewellery")? * jewel;
    let lair = yes(HAS_CREATURE)?;
    Ok(hoard * (lair * yes(GUARDED_TREASURE)? + (1.0 - lair) * yes(UNGUARDED_TREASURE)?))
}
