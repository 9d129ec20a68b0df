//! The Underworld: a many-levelled dungeon on graph paper.

pub mod commit;
mod construction;
pub mod districts;
mod dress;
mod furnish;
mod growth;
pub mod handiwork;
pub mod layout;
mod revamp;
mod rules;
mod sample;
pub mod stack;
pub mod stock;
mod traffic;
pub mod tricks;
mod whole;
pub mod work;

use std::collections::BTreeMap;

pub use districts::District;
pub use growth::Growth;
pub use revamp::{Method, RevampEvent, WayAt, revamp};
pub use rules::Rules;
pub use stock::{WanderingList, aim_maps, expected_worth, restock, steer, wandering_lists};
pub use traffic::{OFTEN, SELDOM, forecast, is_worn};
pub use work::STEPS;

use crate::dungeon::{
    Level, MOST_SQUARES, Model, Place, PlaceKind, Procedure, SIDES, check_naming,
};
use crate::error::{Error, Result};
use crate::tables::{Account, Pack, Roller};
use crate::words::{grouped, letters};

/// The usual sheet, in squares. Counts of rooms and tricks are given for one of these.
const SHEET: [i32; 2] = [41, 55];
const SHEET_SQUARES: f64 = (SHEET[0] * SHEET[1]) as f64;

/// What kind of Underworld to make. The same options give the same dungeon on any machine.
#[derive(Debug, Clone)]
#[must_use]
pub struct Underworld {
    seed: String,
    levels: u32,
    size: (u32, u32),
    sample: bool,
    is_blank: bool,
    name: Option<String>,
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

    /// The dungeon, and an account of its packs. `step` is called [`STEPS`] times for each level.
    pub(crate) fn build(&self, step: &(dyn Fn() + Sync)) -> Result<(Model, Account)> {
        let rules = self.rules()?;
        Ok((whole::generate(self, &rules, step)?, rules.account))
    }

    /// One stocked level with no map, for a referee who has theirs on paper.
    /// The prizes are in its last rooms.
    pub(crate) fn stock_on_paper(&self, depth: u32, rooms: u32) -> Result<(Model, Account)> {
        let rules = self.rules()?;
        let level = self.level(depth);
        let place = |kind, name: String| Place {
            id: format!("{depth}-{name}"),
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
        Ok((Model { levels: vec![level], places, ..self.unbuilt()? }, rules.account))
    }

    fn rules(&self) -> Result<Rules> {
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
        Rules::new(&Rules::pile(&self.packs)?, &self.settings)
    }

    fn unbuilt(&self) -> Result<Model> {
        Ok(Model::blank(
            Procedure::Underworld,
            &self.seed,
            &self.settings,
            Rules::pile(&self.packs)?,
        ))
    }

    fn level(&self, depth: u32) -> Level {
        Level {
            id: depth.to_string(),
            depth,
            size: [self.size.0 as i32, self.size.1 as i32],
            ..Level::default()
        }
    }
}
