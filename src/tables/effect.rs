//! The `Effect` column: how a row is tied to a procedure.

use std::fmt;

use crate::dice::Dice;

pub const VOCABULARY: &str = "encounter, two encounters, resident, pending encounter, detail, way \
    to shallower, way to deeper, way to new 2d6 deeper, way to NAME, way out, way out anywhere, \
    erase exit, boss, hazard, unique and any depth";

#[derive(Debug, Clone, PartialEq)]
pub enum Effect {
    Encounter,
    /// An encounter that stays where it is met.
    Resident,
    /// Signs of an encounter, which is then the next one met there.
    Pending,
    Detail,
    Way(Offer),
    EraseExit,
    Boss,
    /// It may name the thing in the row that is the hazard, and so the table that tells of it.
    Hazard(Option<String>),
    Unique,
    /// Of an entrance: the players choose the layer.
    AnyDepth,
}

/// A way that a row opens.
#[derive(Debug, Clone, PartialEq)]
pub struct Offer {
    pub goal: Goal,
    pub both_ways: bool,
    /// Where in the world outside the referee may have it lead instead.
    pub or_out: Option<String>,
}

#[derive(Debug, Clone, PartialEq)]
pub enum Goal {
    Shallower,
    Deeper,
    /// A new location, so many layers down.
    New(Dice),
    /// A location, or a side region.
    Named(String),
    Out,
    OutAnywhere,
}

/// The effects in a cell, or the part of it that is not one.
pub fn read(cell: &str) -> Result<Vec<Effect>, String> {
    let mut effects = Vec::new();
    for part in cell
        .split(';')
        .map(|part| part.trim().trim_end_matches('.'))
        .filter(|part| !part.is_empty())
    {
        let after = |start: &str| {
            part.split_at_checked(start.len())
                .filter(|(head, rest)| head.eq_ignore_ascii_case(start) && !rest.trim().is_empty())
                .map(|(_, rest)| rest.trim().to_owned())
        };
        let way = |goal| Effect::Way(Offer { goal, both_ways: false, or_out: None });
        let words = part.to_lowercase();
        match (words.trim_start_matches("an ").trim_start_matches("a "), effects.last_mut()) {
            ("none" | "-" | "–" | "—", _) => {}
            ("encounter", _) => effects.push(Effect::Encounter),
            ("two encounters" | "2 encounters", _) => {
                effects.extend([Effect::Encounter, Effect::Encounter])
            }
            ("resident", _) => effects.push(Effect::Resident),
            ("pending encounter" | "pending", _) => effects.push(Effect::Pending),
            ("detail" | "new detail", _) => effects.push(Effect::Detail),
            ("erase exit", _) => effects.push(Effect::EraseExit),
            ("boss", _) => effects.push(Effect::Boss),
            ("hazard", _) => effects.push(Effect::Hazard(None)),
            ("unique", _) => effects.push(Effect::Unique),
            ("any depth", _) => effects.push(Effect::AnyDepth),
            ("way to shallower", _) => effects.push(way(Goal::Shallower)),
            ("way to deeper", _) => effects.push(way(Goal::Deeper)),
            ("way out", _) => effects.push(way(Goal::Out)),
            ("way out anywhere", _) => effects.push(way(Goal::OutAnywhere)),
            ("both ways", Some(Effect::Way(offer))) => offer.both_ways = true,
            (_, Some(Effect::Way(offer))) if after("or out to ").is_some() => {
                offer.or_out = after("or out to ")
            }
            _ if after("hazard:").is_some() => effects.push(Effect::Hazard(after("hazard:"))),
            (words, _) => {
                let layers =
                    words.strip_prefix("way to new ").and_then(|rest| rest.strip_suffix("deeper"));
                let goal = match layers {
                    Some(dice) => dice.parse().ok().map(Goal::New),
                    None => after("way to ").map(Goal::Named),
                };
                effects.push(way(goal.ok_or(part)?));
            }
        }
    }
    Ok(effects)
}

/// As [`read`] takes it.
impl fmt::Display for Effect {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let word = match self {
            Self::Encounter => "encounter",
            Self::Resident => "resident",
            Self::Pending => "pending encounter",
            Self::Detail => "detail",
            Self::EraseExit => "erase exit",
            Self::Boss => "boss",
            Self::Hazard(None) => "hazard",
            Self::Hazard(Some(name)) => &format!("hazard: {name}"),
            Self::Unique => "unique",
            Self::AnyDepth => "any depth",
            Self::Way(Offer { goal, both_ways, or_out }) => {
                let goal = match goal {
                    Goal::Shallower => "to shallower",
                    Goal::Deeper => "to deeper",
                    Goal::New(dice) => &format!("to new {dice} deeper"),
                    Goal::Named(name) => &format!("to {name}"),
                    Goal::Out => "out",
                    Goal::OutAnywhere => "out anywhere",
                };
                let or = or_out
                    .as_ref()
                    .map(|outside| format!("; or out to {outside}"))
                    .unwrap_or_default();
                &format!("way {goal}{}{or}", if *both_ways { "; both ways" } else { "" })
            }
        };
        f.write_str(word)
    }
}
