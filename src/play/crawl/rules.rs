//! The packs and settings that a crawl is played by.

use std::collections::BTreeMap;

use crate::dice::Dice;
use crate::dungeon::{MOST_DEPTH, Model, Procedure};
use crate::error::Result;
use crate::tables::{Account, Casting, Pack, Role, Settings, Tables};

const POINTCRAWL: [&str; 6] = ["house", "plan", "locks", "entrance-has-exits", "loops", "treasure"];
const DEPTHCRAWL: [&str; 5] = ["house", "unique", "floor", "drift", "careless-die"];

const POINTCRAWL_TABLES: [Role; 2] = [
    Role { name: "Exits", nouns: &["exit", "number of exit", "room exit"], takes_depth: false },
    Role {
        name: "Room contents",
        nouns: &["content", "room content", "encounter"],
        takes_depth: false,
    },
];
const DEPTHCRAWL_TABLES: [Role; 4] = [
    Role { name: "Locations", nouns: &["location", "place"], takes_depth: true },
    Role { name: "Details", nouns: &["detail"], takes_depth: true },
    Role { name: "Events", nouns: &["event"], takes_depth: false },
    Role { name: "Encounters", nouns: &["encounter", "monster", "creature"], takes_depth: true },
];

pub struct CrawlRules {
    pub tables: Tables,
    pub account: Account,
    /// One that is rolled in advance is given a cast, if its packs have one.
    pub plans: bool,
    pub locks: bool,
    /// An entrance that rolls no exits is rolled again.
    pub entrance_has_exits: bool,
    pub loops: bool,
    pub treasure: bool,
    pub unique: bool,
    /// Of layer 0, where no entrance is named.
    pub floor: u32,
    pub drift: Dice,
    pub careless_die: Dice,
}

impl CrawlRules {
    /// The plain pack, with `packs` over it; or, given none, the procedure's own theme.
    pub fn pile(procedure: Procedure, packs: &[Pack]) -> Result<Vec<Pack>> {
        let theme =
            Pack::built_in(if procedure == Procedure::Pointcrawl { "gobbos" } else { "cellarage" });
        Pack::pile(
            &format!("plain-{}", procedure.word()),
            if packs.is_empty() { theme.as_slice() } else { packs },
        )
    }

    pub fn roles(procedure: Procedure) -> &'static [Role] {
        if procedure == Procedure::Pointcrawl { &POINTCRAWL_TABLES } else { &DEPTHCRAWL_TABLES }
    }

    /// One that came without packs takes the built-in ones.
    pub fn of(model: &Model) -> Result<Self> {
        if model.packs.is_empty() {
            Self::new(model.procedure, &Self::pile(model.procedure, &[])?, &model.settings)
        } else {
            Self::new(model.procedure, &model.packs, &model.settings)
        }
    }

    pub fn new(
        procedure: Procedure,
        packs: &[Pack],
        given: &BTreeMap<String, String>,
    ) -> Result<Self> {
        let is_points = procedure == Procedure::Pointcrawl;
        let found_by_name = |name: &str| {
            let own: &[&str] = if is_points {
                &["bestiary", "doing: ", "clue: ", "faction: ", "dealing: ", "story: "]
            } else {
                &["entrance", "region"]
            };
            name == "dungeon history" || own.iter().any(|start| name.starts_with(start))
        };
        let roles = Self::roles(procedure);
        let (tables, account) =
            Casting { procedure: procedure.word(), roles, also_used: &found_by_name }
                .read(packs, given)?;
        let settings = Settings::new(&tables, if is_points { &POINTCRAWL } else { &DEPTHCRAWL })?;
        let dice = |key, usual: &str| {
            settings.given(key, |key| settings.dice(key))?.map_or_else(|| usual.parse(), Ok)
        };
        Ok(Self {
            plans: settings.ruling("plan")?,
            locks: settings.ruling("locks")?,
            entrance_has_exits: settings.ruling("entrance-has-exits")?,
            loops: settings.switch("loops", false)?,
            treasure: settings.switch("treasure", false)?,
            unique: settings.ruling("unique")?,
            floor: settings
                .given("floor", |key| settings.number(key, 1..=MOST_DEPTH))?
                .unwrap_or(1),
            drift: dice("drift", "1d4-1")?,
            careless_die: dice("careless-die", "1d12")?,
            tables,
            account,
        })
    }
}
