//! The packs and settings that an Underworld is made by.

use std::collections::BTreeMap;

use crate::dice::Dice;
use crate::dungeon::Model;
use crate::error::{Error, Result};
use crate::tables::{Pack, Row, Table, Tables};

const NAME: &str = "underworld";
const SETTINGS: [&str; 7] = ["party", "house", "tricks", "prizes", "prizes-skip-treasure", "oozes", "silver-to-gold"];

pub struct Rules {
    pub tables: Tables,
    /// How many characters the creatures' numbers are reckoned for.
    pub party: u32,
    pub silver_to_gold: u32,
    pub prizes: Dice,
    pub oozes: Dice,
    /// How many on a sheet of 41 by 55.
    pub tricks: Dice,
    /// A prize room does not also roll for ordinary treasure.
    pub prizes_skip_treasure: bool,
}

impl Rules {
    /// The built-in pack with the referee's own over it.
    pub fn pile(packs: &[Pack]) -> Vec<Pack> {
        let base = Pack::built_in(NAME);
        base.iter().chain(packs.iter().filter(|pack| Some(*pack) != base.as_ref())).cloned().collect()
    }

    /// The rules that a dungeon was made by. One that came without packs takes the built-in one.
    pub fn of(model: &Model) -> Result<Self> {
        if model.packs.is_empty() {
            Self::new(&Self::pile(&[]), &model.settings)
        } else {
            Self::new(&model.packs, &model.settings)
        }
    }

    /// The row for a trick, or for one of its variants, in the newest pack that has one.
    pub fn trick(&self, name: &str) -> Option<(&Table, &Row)> {
        self.tables.look_up("Tricks", name)
    }

    pub fn new(packs: &[Pack], given: &BTreeMap<String, String>) -> Result<Self> {
        let found_by_name = |name: &str| {
            ["creature list ", "doing: ", "magic: ", "dressing: "].iter().any(|start| name.starts_with(start))
        };
        let mut tables = Tables::read(packs, NAME, found_by_name)?;
        tables.warnings.extend(super::stock::strangers(&tables));
        let all = tables.settings.iter().chain(given);
        let settings: BTreeMap<String, &str> =
            all.map(|(key, value)| (key.trim().to_lowercase().replace(['_', ' '], "-"), value.trim())).collect();
        if let Some(unknown) = settings.keys().find(|key| !SETTINGS.contains(&key.as_str())) {
            return Err(Error::new(
                format!("there is no setting \"{unknown}\""),
                format!("the settings are {}", SETTINGS.join(", ")),
            ));
        }
        let text = |key: &str| settings.get(key).copied().unwrap_or_default();
        let wrong = |key: &str, wanted: &str| {
            Error::new(format!("the setting {key} cannot be \"{}\"", text(key)), format!("give {wanted}"))
        };
        let number = |key, most: u32| {
            text(key)
                .parse()
                .ok()
                .filter(|number| (1..=most).contains(number))
                .ok_or_else(|| wrong(key, &format!("a whole number from 1 to {most}")))
        };
        let dice = |key| {
            let is_sane = |dice: &Dice| dice.range(1).1 <= 100 && dice.range(1).1 >= 0;
            (if ["off", "none"].contains(&text(key)) { "0" } else { text(key) })
                .parse()
                .ok()
                .filter(is_sane)
                .ok_or_else(|| wrong(key, "a number or dice from 0 to 100, such as 2 or 1d3"))
        };
        let switch = |key| match text(key).to_lowercase().as_str() {
            "on" | "yes" | "true" | "" => Ok(true),
            "off" | "no" | "false" => Ok(false),
            _ => Err(wrong(key, "on or off")),
        };
        let (party, silver_to_gold) = (number("party", 30)?, number("silver-to-gold", 1000)?);
        let (prizes, oozes, tricks) = (dice("prizes")?, dice("oozes")?, dice("tricks")?);
        let prizes_skip_treasure = switch("house")? & switch("prizes-skip-treasure")?;
        Ok(Self { tables, party, silver_to_gold, prizes, oozes, tricks, prizes_skip_treasure })
    }
}
