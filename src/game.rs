//! A game's figures: its checks, its durations and its reactions, as its pack gives them.

use std::fmt;
use std::ops::RangeInclusive;
use std::sync::OnceLock;

use crate::dice::Dice;
use crate::error::Result;
use crate::tables::{Pack, Roller, Row, Table, Tables};

const TABLE: &str = "Figures";

/// The totals of a roll on which something happens.
#[derive(Clone)]
pub struct Chance {
    dice: Dice,
    totals: RangeInclusive<i64>,
}

impl Chance {
    /// Makes the roll, under a name by which the referee may give their own.
    pub fn is_met(&self, roller: &mut Roller, name: &str) -> Result<bool> {
        Ok(self.totals.contains(&roller.throw(name, &self.dice)?))
    }
}

/// Such as "6 in 1d6".
impl fmt::Display for Chance {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let low = self.totals.start();
        let high = self.totals.end();
        match low == high {
            true => write!(f, "{low} in {}", self.dice),
            false => write!(f, "{low}–{high} in {}", self.dice),
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Reaction {
    Hostile,
    Unsure,
    Friendly,
}

pub struct Game {
    pub force: Chance,
    pub listen: Chance,
    /// With an elf, a dwarf or a halfling.
    pub listen_keenly: Chance,
    pub search: Chance,
    /// With an elf.
    pub search_keenly: Chance,
    pub spike_slips: Chance,
    pub pit_opens: Chance,
    pub fall_hurts: Chance,
    pub fall_damage: Dice,
    pub wanderer: Chance,
    pub surprise: Chance,
    /// In feet.
    pub distance: Dice,
    pub distance_if_surprised: Dice,
    /// Below this they are hostile, and above it friendly.
    unsure: Chance,
    pub torch_turns: u32,
    pub flask_turns: u32,
    /// Before a turn of rest is due.
    pub march_turns: u32,
}

impl Game {
    pub fn of(tables: &Tables) -> Result<Self> {
        let figure = |name| Figure::called(tables, name);
        Ok(Self {
            force: figure("force a door")?.chance()?,
            listen: figure("listen")?.chance()?,
            listen_keenly: figure("listen keenly")?.chance()?,
            search: figure("search")?.chance()?,
            search_keenly: figure("search keenly")?.chance()?,
            spike_slips: figure("a spike slips")?.chance()?,
            pit_opens: figure("a pit opens")?.chance()?,
            fall_hurts: figure("a fall hurts")?.chance()?,
            fall_damage: figure("damage of a fall")?.dice()?,
            wanderer: figure("a wanderer comes")?.chance()?,
            surprise: figure("surprise")?.chance()?,
            distance: figure("distance")?.dice()?,
            distance_if_surprised: figure("distance if surprised")?.dice()?,
            unsure: figure("an unsure reaction")?.chance()?,
            torch_turns: figure("turns of a torch")?.turns()?,
            flask_turns: figure("turns of a flask")?.turns()?,
            march_turns: figure("turns of a march")?.turns()?,
        })
    }

    pub fn roll_reaction(&self, roller: &mut Roller) -> Result<Reaction> {
        Ok(match roller.throw("reaction", &self.unsure.dice)? {
            total if total < *self.unsure.totals.start() => Reaction::Hostile,
            total if total > *self.unsure.totals.end() => Reaction::Friendly,
            _ => Reaction::Unsure,
        })
    }
}

/// A row of the table.
struct Figure<'a> {
    table: &'a Table,
    row: &'a Row,
}

impl<'a> Figure<'a> {
    /// A dungeon whose own packs lack it, as those of format 1 do, takes the built-in one.
    fn called(tables: &'a Tables, name: &str) -> Result<Self> {
        static BUILT_IN: OnceLock<Result<Tables>> = OnceLock::new();
        let (table, row) = match tables.look_up(TABLE, name) {
            Some(own) => own,
            None => {
                let read = || Tables::read(&Pack::pile("underworld", &[])?, None);
                let built_in = BUILT_IN.get_or_init(read).as_ref().map_err(Clone::clone)?;
                let table = built_in.get(TABLE)?;
                let missing =
                    || table.error(table.line, format!("\"{name}\" is missing"), "add it");
                built_in.look_up(TABLE, name).ok_or_else(missing)?
            }
        };
        Ok(Self { table, row })
    }

    fn dice(&self) -> Result<Dice> {
        self.table.dice_in(self.row, "Value")
    }

    fn number_in(&self, column: &str, range: RangeInclusive<u32>) -> Result<u32> {
        let number = self.table.cell(self.row, column).parse().ok();
        number.filter(|number| range.contains(number)).ok_or_else(|| {
            let cause = format!("\"{}\" needs a number under {column}", self.row.text());
            let hint = format!("give one from {} to {}", range.start(), range.end());
            self.table.error(self.row.line, cause, hint)
        })
    }

    fn turns(&self) -> Result<u32> {
        self.number_in("Value", 1..=144)
    }

    fn chance(&self) -> Result<Chance> {
        let lowest = self.number_in("Lowest", 0..=1000)?;
        let highest = self.number_in("Highest", lowest..=1000)?;
        Ok(Chance { dice: self.dice()?, totals: lowest.into()..=highest.into() })
    }
}
