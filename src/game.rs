//! A game's figures: its checks, its durations and its reactions, as its rules pack gives them.

use std::fmt;
use std::ops::RangeInclusive;

use crate::dice::Dice;
use crate::error::{Error, Result};
use crate::tables::{Roller, Row, Table, Tables};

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

/// A row of the game's table of them, such as "wary".
#[derive(Debug, Clone, PartialEq)]
pub struct Reaction {
    words: String,
    pub temper: Temper,
}

/// Where a reaction lies in its table: the worst row, the best, or one between.
#[derive(Debug, Clone, Copy, Default, PartialEq, serde::Serialize, serde::Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
pub enum Temper {
    Hostile,
    #[default]
    Wary,
    Welcoming,
}

impl Reaction {
    pub fn roll(roller: &mut Roller, modifier: i32) -> Result<Self> {
        let table = roller.tables.find_or_usual("Reactions").ok_or_else(|| missing("Reactions"))?;
        let total = roller.throw("reaction", &table.dice())?.saturating_add(modifier.into());
        let words = table.row_for(total).text();
        let temper = match words {
            _ if words == table.row_for(i64::MIN).text() => Temper::Hostile,
            _ if words == table.row_for(i64::MAX).text() => Temper::Welcoming,
            _ => Temper::Wary,
        };
        Ok(Self { words: words.into(), temper })
    }
}

impl fmt::Display for Reaction {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.words)
    }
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
    pub turns_between_checks: u32,
    pub surprise: Chance,
    /// In feet.
    pub distance: Dice,
    pub distance_if_surprised: Dice,
    pub feet_in_a_turn: u32,
    pub feet_on_known_ground: u32,
    /// None where the game does not time them.
    pub torch_turns: Option<u32>,
    pub flask_turns: Option<u32>,
    /// Before a turn of rest is due.
    pub march_turns: Option<u32>,
    morale: Chance,
    morale_with_a_leader: Chance,
    /// The highest total on which each score of morale holds, in a game that has such scores.
    by_morale: Option<Table>,
    pub noise_is_heard: Chance,
    /// In feet, as one walks.
    pub earshot: u32,
    pub feet_to_escape: u32,
    pub follow_round_a_corner: Chance,
    pub follow_past_a_door: Chance,
    pub follow_past_a_secret_door: Chance,
    /// Food for beasts, and treasure for the rest.
    pub right_bait_stops: Chance,
    pub wrong_bait_stops: Chance,
}

impl Game {
    /// The chance that some creatures hold.
    pub fn morale_of(&self, beast: &crate::tables::Beast, has_a_leader: bool) -> Chance {
        let usual = if has_a_leader { &self.morale_with_a_leader } else { &self.morale };
        let score = beast.block.and_then(|block| block.morale);
        let own = self.by_morale.as_ref().zip(score).and_then(|(table, score)| {
            table.cell(table.row_for(score.into()), "Holds").parse().ok()
        });
        let totals = *usual.totals.start()..=own.unwrap_or(*usual.totals.end());
        Chance { dice: usual.dice.clone(), totals }
    }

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
            turns_between_checks: figure("turns between checks")?.number_in("Value", TURNS)?,
            surprise: figure("surprise")?.chance()?,
            distance: figure("distance")?.dice()?,
            distance_if_surprised: figure("distance if surprised")?.dice()?,
            feet_in_a_turn: figure("feet in a turn")?.number_in("Value", FEET)?,
            feet_on_known_ground: figure("feet on known ground")?.number_in("Value", FEET)?,
            torch_turns: figure("turns of a torch")?.turns()?,
            flask_turns: figure("turns of a flask")?.turns()?,
            march_turns: figure("turns of a march")?.turns()?,
            morale: figure("morale holds")?.chance()?,
            morale_with_a_leader: figure("morale holds with a leader")?.chance()?,
            by_morale: tables.find("By morale").cloned(),
            noise_is_heard: figure("noise is heard")?.chance()?,
            earshot: figure("feet of earshot")?.number_in("Value", FEET)?,
            feet_to_escape: figure("feet to escape")?.number_in("Value", FEET)?,
            follow_round_a_corner: figure("follow round a corner")?.chance()?,
            follow_past_a_door: figure("follow past a door")?.chance()?,
            follow_past_a_secret_door: figure("follow past a secret door")?.chance()?,
            right_bait_stops: figure("the right bait stops them")?.chance()?,
            wrong_bait_stops: figure("the wrong bait stops them")?.chance()?,
        })
    }
}

const TURNS: RangeInclusive<u32> = 1..=144;
const FEET: RangeInclusive<u32> = 10..=10_000;

fn missing(name: &str) -> Error {
    Error::new(format!("the rules have no \"{name}\""), "add it to your rules pack")
}

/// A row of the table.
struct Figure<'a> {
    table: &'a Table,
    row: &'a Row,
}

impl<'a> Figure<'a> {
    fn called(tables: &'a Tables, name: &str) -> Result<Self> {
        let found = tables.look_up(TABLE, name).or_else(|| Tables::usual().look_up(TABLE, name));
        found.map(|(table, row)| Self { table, row }).ok_or_else(|| missing(name))
    }

    fn dice(&self) -> Result<Dice> {
        self.table.dice_in(self.row, "Value")
    }

    fn number_in(&self, column: &str, range: RangeInclusive<u32>) -> Result<u32> {
        let number = self.table.cell(self.row, column).replace(',', "").parse().ok();
        number.filter(|number| range.contains(number)).ok_or_else(|| {
            let cause = format!("\"{}\" needs a number under {column}", self.row.text());
            let hint = format!("give one from {} to {}", range.start(), range.end());
            self.table.error(self.row.line, cause, hint)
        })
    }

    fn turns(&self) -> Result<Option<u32>> {
        let is_timed = !self.table.cell(self.row, "Value").eq_ignore_ascii_case("none");
        is_timed.then(|| self.number_in("Value", TURNS)).transpose()
    }

    fn chance(&self) -> Result<Chance> {
        let lowest = self.number_in("Lowest", 0..=1000)?;
        let highest = self.number_in("Highest", lowest..=1000)?;
        Ok(Chance { dice: self.dice()?, totals: lowest.into()..=highest.into() })
    }
}
