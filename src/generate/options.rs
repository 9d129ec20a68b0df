//! What kind of Underworld to make.

use std::collections::BTreeMap;

use super::Rules;
#[cfg(feature = "cli")]
use super::stock;
use crate::dungeon::{Level, MOST_SQUARES, Model, Procedure, SIDES, check_naming};
#[cfg(feature = "cli")]
use crate::dungeon::{Place, PlaceKind};
use crate::error::{Error, Result};
use crate::generate::sheet::SHEET;
use crate::generate::theme::{self, HOUSEHOLD};
#[cfg(feature = "cli")]
use crate::tables::{Account, Roller};
use crate::tables::{Pack, Settings};
use crate::words::grouped;
#[cfg(feature = "cli")]
use crate::words::letters;

pub const LAIR_ROOMS: std::ops::RangeInclusive<u32> = 5..=30;

/// What kind of Underworld to make. The same options give the same dungeon on any machine.
#[derive(Debug, Clone)]
#[must_use]
pub struct Underworld {
    pub(super) seed: String,
    pub(super) levels: u32,
    size: (u32, u32),
    pub(super) sample: bool,
    pub(super) is_blank: bool,
    pub(super) name: Option<String>,
    /// Of a lair.
    pub(super) rooms: Option<u32>,
    theme: Option<String>,
    packs: Vec<Pack>,
    settings: BTreeMap<String, String>,
}

impl Underworld {
    /// Six levels of 41 by 55 squares, from a seed that may be any text.
    pub fn new(seed: &str) -> Self {
        Self {
            seed: seed.into(),
            levels: 6,
            size: (SHEET[0] as u32, SHEET[1] as u32),
            sample: false,
            is_blank: false,
            name: None,
            rooms: None,
            theme: None,
            packs: Vec::new(),
            settings: BTreeMap::new(),
        }
    }

    /// How many levels, up to a million squares in all.
    pub fn levels(self, levels: u32) -> Self {
        Self { levels, ..self }
    }

    /// The sheet of each level, in ten-foot squares: from 20 to 300 a side.
    pub fn size(self, width: u32, height: u32) -> Self {
        Self { size: (width, height), ..self }
    }

    /// Makes a lair in place of the levels: one small level of exactly so many rooms, from 5 to 30,
    /// that is complete in itself.
    pub fn rooms(self, rooms: u32) -> Self {
        Self { rooms: Some(rooms), ..self }
    }

    /// One of the built-in themes, such as `drowned-mine`. With none named the dice choose, unless
    /// there is a pack, the sample level, blank paper or no plan; the theme is then `underworld`.
    pub fn theme(self, name: &str) -> Self {
        Self { theme: Some(name.into()), ..self }
    }

    /// For a map that the dice did not make.
    pub(crate) fn with_no_theme_by_chance(self) -> Self {
        Self { theme: self.theme.or(Some(HOUSEHOLD.into())), ..self }
    }

    /// The name of its theme.
    pub(crate) fn theme_name(&self) -> &str {
        let is_off = |key: &str| {
            let mut given = self.settings.iter().filter(|(own, _)| own.eq_ignore_ascii_case(key));
            given.any(|(_, value)| Settings::is_on(value) == Some(false))
        };
        let is_plain = self.sample || self.is_blank || is_off("house") || is_off("plan");
        match &self.theme {
            Some(name) => name,
            None if is_plain || !self.packs.iter().all(Pack::is_a_games_rules) => HOUSEHOLD,
            None => theme::by_the_dice(&self.seed),
        }
    }

    fn pile(&self) -> Result<Vec<Pack>> {
        let theme = theme::pack_of(self.theme_name())?;
        Rules::pile(&[&[theme], &self.packs[..]].concat())
    }

    /// Starts with the sample level, which shows the tricks.
    /// The levels below are generated onto its ways down.
    pub fn sample(self) -> Self {
        Self { sample: true, ..self }
    }

    /// Leaves every level as blank paper, to be drawn by hand.
    pub fn blank(self) -> Self {
        Self { is_blank: true, ..self }
    }

    /// The dungeon's name, in place of a rolled one.
    pub fn name(self, name: &str) -> Self {
        Self { name: Some(name.trim().into()), ..self }
    }

    pub(crate) fn with_pack(mut self, pack: Pack) -> Self {
        self.packs.push(pack);
        self
    }

    /// Changes a setting, such as `party` to `5`.
    pub fn set(mut self, key: &str, value: &str) -> Self {
        self.settings.insert(key.into(), value.into());
        self
    }

    /// One stocked level with no map, for a referee who has theirs on paper.
    /// The prizes are in its last rooms.
    #[cfg(feature = "cli")]
    pub(crate) fn stock_on_paper(&self, depth: u32, rooms: u32) -> Result<(Model, Account)> {
        let rules = self.rules()?;
        let level = self.level(depth);
        let place = |kind, name: String| Place {
            id: format!("{depth}-{name}").into(),
            level: Some(level.id.clone()),
            kind,
            ..Place::default()
        };
        let numbered = (1..=rooms).map(|key| Place {
            key: Some(key.to_string()),
            ..place(PlaceKind::Room, key.to_string())
        });
        let passages = (1..=rules.oozes.range(depth.into()).1.min(100))
            .map(|number| place(PlaceKind::Passage, format!("p{number}")));
        let mut places: Vec<Place> = numbered.chain(passages).collect();
        let mut roller = Roller::new(&rules.tables, &self.seed, "paper", depth.into());
        stock::stock(
            &rules,
            &mut roller,
            &level.id,
            &mut places,
            &(0..rooms as usize).rev().collect::<Vec<_>>(),
            (0..).map(letters),
        )?;
        stock::aim_maps(&mut roller, &mut places, rules.silver_to_gold)?;
        let mut model = Model { levels: vec![level], places, ..self.unbuilt()? };
        if rules.plans {
            super::plan::keep(&mut model, &rules, super::plan::Occasion::Rolling)?;
        }
        Ok((model, rules.account))
    }

    pub(super) fn rules(&self) -> Result<Rules> {
        let (width, height) = self.size;
        let refuse = |cause: String, hint: String| Err(Error::new(cause, hint));
        if !SIDES.contains(&width) || !SIDES.contains(&height) {
            return refuse(
                format!("a sheet cannot be {width}x{height}"),
                format!("each side is from {} to {} squares", SIDES.start(), SIDES.end()),
            );
        }
        let most = MOST_SQUARES / u64::from(width * height);
        if !(1..=most).contains(&self.levels.into()) {
            let hint = format!(
                "ask for 1 to {} levels: a dungeon has {} squares at most",
                grouped(most),
                grouped(MOST_SQUARES)
            );
            return refuse(
                format!("there cannot be {} levels of {width}x{height}", grouped(self.levels)),
                hint,
            );
        }
        check_naming(&self.seed, self.name.as_deref())?;
        if let Some(rooms) = self.rooms.filter(|rooms| !LAIR_ROOMS.contains(rooms)) {
            let hint = format!("ask for {} to {}", LAIR_ROOMS.start(), LAIR_ROOMS.end());
            return refuse(format!("a lair cannot have {} rooms", grouped(rooms)), hint);
        }
        if self.rooms.is_some() && (self.sample || self.is_blank) {
            let cause = "a lair cannot be the sample level, or blank paper";
            return refuse(cause.into(), "ask for one or the other".into());
        }
        Rules::new(&self.pile()?, &self.settings)
    }

    pub(super) fn unbuilt(&self) -> Result<Model> {
        Ok(Model::blank(Procedure::Underworld, &self.seed, &self.settings, self.pile()?))
    }

    pub(super) fn level(&self, depth: u32) -> Level {
        Level {
            id: depth.to_string().into(),
            depth,
            size: [self.size.0 as i32, self.size.1 as i32],
            ..Level::default()
        }
    }
}
