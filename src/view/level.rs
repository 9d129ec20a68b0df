//! A level's part of the key: its ways in and out, its wanderers, its totals and its entries.

use std::collections::BTreeMap;

use serde::Serialize;

use super::{Entry, Key, Line, Section};
use crate::dungeon::{Level, LevelId, Place, PlaceKind, Way};
use crate::error::Result;

use crate::generate::{WanderingList, expected_worth, wandering_lists};
use crate::tables::Beast;
use crate::words::{capitalised, counted, grouped};

#[derive(Serialize)]
pub struct LevelKey<'a> {
    #[serde(skip)]
    pub level: &'a Level,
    pub id: &'a LevelId,
    pub title: String,
    pub opening: Vec<Section>,
    pub ways: Vec<Line>,
    /// When a wanderer comes.
    #[serde(skip)]
    wandering: String,
    pub wanderers: Vec<WanderingList>,
    pub totals: Totals,
    pub entries: Vec<Entry<'a>>,
}

impl LevelKey<'_> {
    fn wanderers_names(&self) -> impl Iterator<Item = &String> {
        self.wanderers.iter().flat_map(|list| &list.creatures).flat_map(|band| &band.listed_as)
    }

    /// The sentence that heads its wandering creatures.
    pub fn wandering_rule(&self) -> String {
        let how = match self.wanderers.first() {
            Some(list) if list.is_own() => format!("Roll {} for who it is", list.die),
            first => format!(
                "Roll {} for the list, then on the list",
                first.map_or("", |list| &list.picked_by)
            ),
        };
        format!("{} {how}.", self.wandering)
    }
}

/// Worths are in gold pieces.
#[derive(Default, Serialize)]
pub struct Totals {
    pub rooms: usize,
    pub lairs: usize,
    pub creatures: u64,
    pub hoards: usize,
    pub silver: u64,
    pub gold: u64,
    pub gems: u64,
    pub jewellery: u64,
    pub magic: usize,
    pub worth: u64,
    /// The part of the worth that the dice gave, and what they give on average in as many rooms.
    pub rolled: u64,
    pub expected: u64,
    /// Its worth is then by design.
    #[serde(skip)]
    is_planned: bool,
    /// What its factions have put by for rewards.
    #[serde(skip)]
    purses: u64,
}

impl Totals {
    /// Each figure with its heading.
    pub fn rows(&self) -> [(&'static str, String); 4] {
        let amounts = [
            (self.silver, "sp"),
            (self.gold, "gp"),
            (self.gems, "gp in gems"),
            (self.jewellery, "gp in jewellery"),
        ];
        let mut holds: Vec<String> = amounts
            .iter()
            .filter(|(amount, _)| *amount > 0)
            .map(|(amount, unit)| format!("{} {unit}", grouped(*amount)))
            .collect();
        holds.push(counted(self.magic, "magic item or map", "magic items and maps"));
        let [worth, prizes, rolled, expected] =
            [self.worth, self.worth - self.rolled, self.rolled, self.expected].map(grouped);
        let comparison = match self.is_planned {
            true if self.purses == 0 => String::new(),
            true => format!(". The leaders' purses add {} gp", grouped(self.purses)),
            false => format!(" where the tables expect {expected}"),
        };
        [
            (
                "Rooms",
                format!(
                    "{}, of which {} have creatures and {} treasure",
                    grouped(self.rooms as u64),
                    self.lairs,
                    self.hoards
                ),
            ),
            ("Creatures", format!("{} in all", grouped(self.creatures))),
            ("Treasure", holds.join("; ")),
            ("Worth", format!("{worth} gp: {prizes} in prizes, and {rolled} rolled{comparison}")),
        ]
    }
}

impl Level {
    /// Such as "Level 2: The Ash Walks".
    pub fn title(&self) -> String {
        self.title_parted_by(": ")
    }

    pub fn title_parted_by(&self, mark: &str) -> String {
        let title = if self.name.is_empty() {
            format!("Level {}", self.id)
        } else {
            format!("Level {}{mark}{}", self.id, self.name)
        };
        title
            + if self.under_construction {
                " (under construction)"
            } else if self.offshoot {
                " (offshoot)"
            } else {
                ""
            }
    }
}

impl<'a> Key<'a> {
    /// The key of the level with this id; or, given none, of them all.
    pub fn levels(&self, id: Option<&str>) -> Result<Vec<LevelKey<'a>>> {
        crate::threads::each(self.index.model.levels_called(id)?, |level| self.level(level))
            .into_iter()
            .collect()
    }

    /// The stat line of every creature that some levels hold or that may wander there, by name.
    pub fn bestiary(&self, levels: &[LevelKey]) -> BTreeMap<String, String> {
        let stocked = levels
            .iter()
            .flat_map(|key| self.index.places_on(key.level))
            .flat_map(|place| &place.stock.creatures)
            .map(|creature| &creature.name);
        self.stat_lines(stocked.chain(levels.iter().flat_map(LevelKey::wanderers_names)))
    }

    pub fn stat_lines_of_wanderers(&self, level: &LevelKey) -> BTreeMap<String, String> {
        self.stat_lines(level.wanderers_names())
    }

    fn stat_lines<'n>(&self, names: impl Iterator<Item = &'n String>) -> BTreeMap<String, String> {
        let lines = std::collections::BTreeSet::from_iter(names)
            .into_iter()
            .map(|name| (name.clone(), Beast::named(&self.rules.tables, name).stat_line()));
        lines.filter(|(_, line)| !line.is_empty()).collect()
    }

    fn when_wanderers_come(&self) -> String {
        let game = &self.rules.game;
        let turn = match game.turns_between_checks {
            1 => "each turn".into(),
            2 => "every second turn".into(),
            turns => format!("every {turns} turns"),
        };
        match self.rules.tables.rule("wandering") {
            "" => format!("One comes on a {} at the end of {turn}.", game.wanderer),
            words => words.into(),
        }
    }

    pub fn level(&self, level: &'a Level) -> Result<LevelKey<'a>> {
        let places = self.index.places_on(level);
        let mut keyed: Vec<&Place> =
            places.iter().copied().filter(|place| place.key.is_some()).collect();
        keyed.sort_by_key(|place| place.rank());
        let mut jumps: Vec<_> = places
            .iter()
            .flat_map(|place| self.index.ways_of(place).iter().map(move |way| (*place, *way)))
            .filter(|(place, way)| {
                !way.is_in_a_wall()
                    && way.beyond(&place.id).map_or(way.to_depth.is_some(), |id| {
                        self.index.place(id).level != place.level
                    })
            })
            .collect();
        jumps.sort_by_key(|(place, way)| {
            way.beyond(&place.id)
                .map_or(usize::MAX, |id| self.index.position_of(self.index.place(id)))
        });
        let ways = jumps.into_iter().map(|(place, way)| {
            let whereabouts = self.mention(place, Some(&level.id)).capitalised();
            let far_end = match !way.leaves(&place.id) {
                true => Line::default()
                    .plain("from ")
                    .then(self.mention(self.index.place(&way.from), Some(&level.id)))
                    .plain(", one way"),
                false => self.whither(place, way),
            };
            whereabouts
                .plain(": ")
                .strong(self.noun(way))
                .plain(" ")
                .then(far_end)
                .plain(".")
                .and(&way.description)
        });
        Ok(LevelKey {
            level,
            id: &level.id,
            title: level.title(),
            opening: self.level_opening(level),
            ways: ways.collect(),
            wandering: self.when_wanderers_come(),
            wanderers: wandering_lists(&self.rules, level, &self.index.model.factions)?,
            totals: self.totals(level)?,
            entries: keyed.into_iter().map(|place| self.entry(place)).collect(),
        })
    }

    /// The ways in from the surface.
    pub fn entrances(&self) -> Vec<Line> {
        let surface =
            self.index.model.places.iter().filter(|place| place.kind == PlaceKind::Surface);
        let entrance = |(surface, way): (&'a Place, &'a Way)| {
            let name = capitalised(way.leads.as_deref().unwrap_or("a back way"));
            let line = Line::default().strong(format!("{name}.")).and(&way.above);
            line.plain(format!(" {} ", capitalised(&self.noun(way))))
                .then(self.whither(surface, way))
                .plain(".")
        };
        surface
            .flat_map(|surface| self.index.ways_of(surface).iter().map(move |way| (surface, *way)))
            .filter(|(surface, way)| way.leaves(&surface.id))
            .map(entrance)
            .collect()
    }

    pub fn totals(&self, level: &Level) -> Result<Totals> {
        let mut totals = Totals { is_planned: level.plan.is_some(), ..Totals::default() };
        let mut left_to_dice = 0.0;
        for place in self.index.places_on(level) {
            totals.rooms += usize::from(place.is_room());
            let led = self.index.model.factions.iter().filter(|_| place.stock.held_by.is_some());
            let led = led.filter(|faction| faction.leader.place == place.id);
            totals.purses += led.map(|faction| u64::from(faction.purse())).sum::<u64>();
            totals.lairs += usize::from(place.is_room() && !place.stock.creatures.is_empty());
            totals.creatures +=
                place.stock.creatures.iter().map(|creature| u64::from(creature.count)).sum::<u64>();
            left_to_dice += f64::from(place.is_room() && !place.stock.placed);
            if let Some(hoard) = &place.stock.treasure {
                let worth = hoard.worth(self.rules.silver_to_gold);
                totals.hoards += 1;
                totals.silver += u64::from(hoard.silver);
                totals.gold += u64::from(hoard.gold);
                totals.gems += hoard.gems_worth();
                totals.jewellery += hoard.jewellery_worth();
                totals.magic += hoard.magic.len();
                totals.worth += worth;
                totals.rolled += if place.stock.placed { 0 } else { worth };
            }
        }
        totals.expected =
            (left_to_dice * expected_worth(&self.rules, level.depth.into())?).round() as u64;
        Ok(totals)
    }
}
