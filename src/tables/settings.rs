//! Settings: those of the packs, with the referee's own over them.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use super::Tables;
use crate::dice::Dice;
use crate::error::{Error, Result};

pub(super) fn tidy_key(key: &str) -> String {
    key.trim().to_lowercase().replace(['_', ' '], "-")
}

/// How much of something the referee asks for.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub enum Amount {
    None,
    Few,
    Some,
    Many,
}

impl Amount {
    pub fn named(word: &str) -> Option<Self> {
        match word.to_lowercase().as_str() {
            "none" | "off" => Some(Self::None),
            "few" | "low" => Some(Self::Few),
            "" | "some" | "usual" => Some(Self::Some),
            "many" | "high" => Some(Self::Many),
            _ => None,
        }
    }

    pub fn word(self) -> &'static str {
        match self {
            Self::None => "none",
            Self::Few => "few",
            Self::Some => "some",
            Self::Many => "many",
        }
    }
}

pub struct Settings(BTreeMap<String, String>);

impl Settings {
    pub fn new(tables: &Tables, known: &[&str]) -> Result<Self> {
        let all = tables.settings.clone();
        match all.keys().find(|key| !known.contains(&key.as_str())) {
            Some(unknown) => Err(Error::new(
                format!("there is no setting \"{unknown}\""),
                format!("the settings are {}, keep-effects and use-TABLE", known.join(", ")),
            )),
            None => Ok(Self(all)),
        }
    }

    /// What `read` makes of a setting, if it is there.
    pub fn given<T>(&self, key: &str, read: impl Fn(&str) -> Result<T>) -> Result<Option<T>> {
        self.0.contains_key(key).then(|| read(key)).transpose()
    }

    pub fn text(&self, key: &str) -> &str {
        self.0.get(key).map_or("", String::as_str)
    }

    fn wrong(&self, key: &str, wanted: &str) -> Error {
        Error::new(
            format!("the setting {key} cannot be \"{}\"", self.text(key)),
            format!("give {wanted}"),
        )
    }

    pub fn number(&self, key: &str, range: RangeInclusive<u32>) -> Result<u32> {
        let number = self.text(key).parse().ok().filter(|number| range.contains(number));
        number.ok_or_else(|| {
            self.wrong(key, &format!("a whole number from {} to {}", range.start(), range.end()))
        })
    }

    pub fn dice(&self, key: &str) -> Result<Dice> {
        let text = if ["off", "none"].contains(&self.text(key)) { "0" } else { self.text(key) };
        let dice = text.parse().ok().filter(|dice: &Dice| (0..=100).contains(&dice.range(1).1));
        dice.ok_or_else(|| self.wrong(key, "a number or dice from 0 to 100, such as 2 or 1d3"))
    }

    pub fn amount(&self, key: &str) -> Result<Amount> {
        let wanted = "none, few, some or many";
        Amount::named(self.text(key)).ok_or_else(|| self.wrong(key, wanted))
    }

    pub fn switch(&self, key: &str, default: bool) -> Result<bool> {
        match self.text(key) {
            "" => Ok(default),
            text => Self::is_on(text).ok_or_else(|| self.wrong(key, "on or off")),
        }
    }

    pub fn is_on(text: &str) -> Option<bool> {
        match text.trim().to_lowercase().as_str() {
            "on" | "yes" | "true" => Some(true),
            "off" | "no" | "false" => Some(false),
            _ => None,
        }
    }

    /// A ruling of ours that changes a written result. It is on, unless it or `house` is off.
    pub fn ruling(&self, key: &str) -> Result<bool> {
        Ok(self.switch("house", true)? & self.switch(key, true)?)
    }
}
