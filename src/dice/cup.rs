//! Named rolls: those that the referee gives from their own dice, and the record of all that were
//! made.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::{Dice, Stream};
use crate::dice::RollRemark;
use crate::error::{Error, Result};

/// `event=20`: what the referee's dice showed, before any modifier.
/// `event=?` leaves that one to the program.
#[derive(Debug, Clone, PartialEq)]
pub struct Given {
    pub name: String,
    pub sum: Option<i64>,
    /// How it fell before, when an action is done again.
    /// That stands, unless there is a `sum` or the dice are others.
    earlier: Option<Thrown>,
}

impl Given {
    pub fn new(name: &str, sum: Option<i64>) -> Self {
        Self { name: name.trim().to_lowercase(), sum, earlier: None }
    }

    /// With what was typed for the sum. Nothing, or a question mark, leaves it to the program.
    pub fn typed(name: &str, sum: &str) -> Result<Self> {
        let wrong = |_| {
            Error::new(
                format!("\"{name}={sum}\" is not a roll"),
                "give the number that the dice show",
            )
        };
        let sum = match sum.trim() {
            "" | "?" => None,
            "00" => Some(100),
            sum => Some(sum.parse().map_err(wrong)?),
        };
        Ok(Self::new(name, sum))
    }

    /// Lays some rolls over those that an action made before:
    /// the second of a name over the second, and so on.
    #[cfg(feature = "app")]
    pub fn over(given: &[Self], earlier: &[Thrown]) -> Vec<Self> {
        let mut all = given.to_vec();
        for roll in earlier {
            let own = all
                .iter_mut()
                .find(|given| given.earlier.is_none() && is_same(&given.name, &roll.name));
            match own {
                Some(given) => given.earlier = Some(roll.clone()),
                None => {
                    all.push(Self { earlier: Some(roll.clone()), ..Self::new(&roll.name, None) })
                }
            }
        }
        all
    }
}

impl FromStr for Given {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let wrong = || {
            Error::new(
                format!("\"{text}\" is not a roll"),
                "write its name and what the dice showed, like event=12",
            )
        };
        let (name, sum) = text
            .split_once('=')
            .filter(|(name, sum)| !name.trim().is_empty() && !sum.is_empty())
            .ok_or_else(wrong)?;
        Self::typed(name, sum).map_err(|_| wrong())
    }
}

/// A roll that was made.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct Thrown {
    pub name: String,
    pub dice: String,
    /// With its modifier.
    pub total: i64,
    pub given: bool,
    /// What it counted.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub of: String,
    /// Made behind the screen, for something that the party has yet to come to.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub secret: bool,
}

impl Thrown {
    /// Such as "event", or "count of orcs".
    pub fn purpose(&self) -> String {
        if self.of.is_empty() { self.name.clone() } else { format!("{} of {}", self.name, self.of) }
    }

    /// What the dice showed, before any modifier.
    #[cfg(feature = "app")]
    pub fn shown(&self) -> Option<i64> {
        self.dice.parse::<Dice>().ok()?.sum_for(self.total)
    }

    /// Such as "1d20+3 = 12".
    pub fn sum(&self) -> String {
        format!("{} = {}{}", self.dice, self.total, if self.given { ", yours" } else { "" })
    }
}

impl fmt::Display for Thrown {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} {}", self.purpose(), self.sum())
    }
}

#[derive(Default)]
pub struct Cup {
    given: Vec<Given>,
    pub thrown: Vec<Thrown>,
    /// Whether the rolls that are now made are secret.
    pub screened: bool,
    /// What the referee should know of how a roll was read.
    pub remarks: Vec<RollRemark>,
}

impl Cup {
    pub fn new(given: &[Given]) -> Self {
        Self { given: given.to_vec(), ..Self::default() }
    }

    pub fn throw(
        &mut self,
        name: &str,
        dice: &Dice,
        stream: &mut Stream,
        depth: i64,
    ) -> Result<i64> {
        // Thrown in any case, so that giving one roll moves no other.
        let ours = dice.roll(stream, depth).total();
        self.settle(name, dice, depth, ours)
    }

    /// Records the total `ours`, unless the referee gave one in its place.
    pub fn settle(&mut self, name: &str, dice: &Dice, depth: i64, ours: i64) -> Result<i64> {
        let next = self.given.iter().position(|given| is_same(&given.name, name));
        let next = next.map(|next| self.given.remove(next));
        let written = dice.at_depth(depth);
        let (total, given) = match next {
            Some(Given { sum: Some(sum), .. }) => {
                (dice.showing(sum, depth).map_err(|error| error.at(name))?, true)
            }
            Some(Given { earlier: Some(earlier), .. }) if earlier.dice == written => {
                (earlier.total, earlier.given)
            }
            _ => (ours, false),
        };
        let dice = written;
        self.thrown.push(Thrown {
            name: name.into(),
            dice,
            total,
            given,
            of: String::new(),
            secret: self.screened,
        });
        Ok(total)
    }

    /// A warning for each roll that was given and not used.
    pub fn unused(&self) -> impl Iterator<Item = String> {
        let mut made: Vec<&str> = self.thrown.iter().map(|roll| roll.name.as_str()).collect();
        made.sort_unstable();
        made.dedup();
        let made = if made.is_empty() {
            String::new()
        } else {
            format!("; the rolls were {}", made.join(", "))
        };
        let unused = self.given.iter().filter_map(|given| Some((&given.name, given.sum?)));
        unused.map(move |(name, sum)| format!("the roll {name}={sum} was not needed{made}"))
    }
}

fn is_same(given: &str, name: &str) -> bool {
    given.trim_end_matches('s').replace(['_', ' '], "-") == name.trim_end_matches('s')
}
