//! The packs and settings that an Underworld is made by.

use std::collections::BTreeMap;

use super::concept::Choices;
use super::roster::{MONSTERS, Roster};
use super::theme::{HOUSEHOLD, Palette};
use crate::dice::Dice;
use crate::dungeon::Model;
use crate::error::Result;
use crate::game::Game;
use crate::tables::{Account, Amount, Casting, KitKind, Pack, Role, Row, Settings, Table, Tables};

const NAME: &str = HOUSEHOLD;
/// What the plain choices come to.
pub const AMOUNTS: &str = "Amounts";
const SETTINGS: [&str; 16] = [
    "pursuit",
    "party-level",
    "builder",
    "purpose",
    "ruin",
    "ruler",
    "danger",
    "caves",
    "party",
    "house",
    "plan",
    "tricks",
    "prizes",
    "prizes-skip-treasure",
    "oozes",
    "silver-to-gold",
];

pub struct Rules {
    /// Creatures give chase to a party that flees.
    pub pursues: bool,
    pub tables: Tables,
    pub account: Account,
    pub game: Game,
    pub roster: Roster,
    /// How many characters the creatures' numbers are reckoned for.
    pub party: u32,
    pub silver_to_gold: u32,
    pub prizes: Dice,
    pub oozes: Dice,
    /// How many on a sheet of 41 by 55.
    pub tricks: Dice,
    /// A prize room does not also roll for ordinary treasure.
    pub prizes_skip_treasure: bool,
    /// What the dice stock is given a plan. The packs of format 1 have no tables for one.
    pub plans: bool,
    pub palette: Palette,
    pub choices: Choices,
    pub danger: Amount,
}

impl Rules {
    pub const ROLES: &[Role] = &[MONSTERS];

    /// The built-in pack with the referee's own over it.
    pub fn pile(packs: &[Pack]) -> Result<Vec<Pack>> {
        Pack::pile_with_rules(packs, |others| Pack::pile(NAME, others))
    }

    /// Adds today's tables for a plan to the built-in pack of an older dungeon, whose own files
    /// stay as they are. Says whether it lacked any.
    pub fn equip_for_a_plan(packs: &mut [Pack]) -> Result<bool> {
        let todays = Self::pile(&[])?.swap_remove(0);
        let Some(old) = packs.iter_mut().find(|pack| pack.name() == NAME) else { return Ok(false) };
        let whole = old.with_missing_files_of(&todays);
        Ok(std::mem::replace(old, whole) != *old)
    }

    /// The rules that a dungeon was made by. One that came without packs takes the built-in one.
    pub fn of(model: &Model) -> Result<Self> {
        if model.packs.is_empty() {
            Self::new(&Self::pile(&[])?, &model.settings)
        } else {
            Self::new(&model.packs, &model.settings)
        }
    }

    /// Whether a pack of the referee's has replaced one of our tables.
    pub fn has_own(&self, name: &str) -> bool {
        self.tables.is_replaced(name)
    }

    /// The row for a trick, or for one of its variants, in the newest pack that has one.
    pub fn trick(&self, name: &str) -> Option<(&Table, &Row)> {
        self.tables.look_up("Tricks", name)
    }

    pub fn how_to_run(&self, trick: &str, depth: u32) -> String {
        let running = self.trick(trick).map_or("", |(table, row)| table.cell(row, "Running"));
        self.tables.for_depth(running, depth.into()).into()
    }

    pub fn new(packs: &[Pack], given: &BTreeMap<String, String>) -> Result<Self> {
        let found_by_name = |name: &str| {
            [
                "bestiary",
                "figure",
                "creature list ",
                "doing: ",
                "magic: ",
                "dressing: ",
                "rooms: any ",
            ]
            .into_iter()
            .chain(KitKind::ALL.map(KitKind::prefix))
            .any(|start| name.starts_with(start))
        };
        let (mut tables, mut account) =
            Casting { procedure: NAME, roles: Self::ROLES, also_used: &found_by_name }
                .read(packs, given)?;
        let roster = Roster::make(&mut tables, &mut account);
        let settings = Settings::new(&tables, &SETTINGS)?;
        let first_level = settings.given("party-level", |key| settings.number(key, 1..=20))?;
        tables.head_start = i64::from(first_level.unwrap_or(1)) - 1;
        let party = settings.number("party", 1..=30)?;
        let silver_to_gold = settings.number("silver-to-gold", 1..=1000)?;
        let prizes = settings.dice("prizes")?;
        // Ours have no place among the referee's own creatures, unless they are asked for.
        let asks_for_oozes = given.keys().any(|key| key.trim().eq_ignore_ascii_case("oozes"));
        let has_oozes = roster == Roster::Ours || tables.is_replaced("Oozes") || asks_for_oozes;
        let oozes = if has_oozes { settings.dice("oozes")? } else { "0".parse()? };
        let amount = Amount::named(settings.text("tricks"));
        let tricks = match amount.and_then(|amount| tables.look_up(AMOUNTS, amount.word())) {
            Some((table, row)) => table.dice_in(row, "Tricks")?,
            None => settings.dice("tricks")?,
        };
        let prizes_skip_treasure = settings.ruling("prizes-skip-treasure")?;
        let plans = settings.ruling("plan")? && tables.kit(KitKind::Plan, "directions").is_some();
        Ok(Self {
            plans,
            roster,
            pursues: settings.ruling("pursuit")?,
            palette: Palette::of(&tables, settings.amount("caves")?)?,
            choices: Choices::apply(&settings, &mut tables)?,
            danger: settings.amount("danger")?,
            game: Game::of(&tables)?,
            tables,
            account,
            party,
            silver_to_gold,
            prizes,
            oozes,
            tricks,
            prizes_skip_treasure,
        })
    }
}
