//! The packs and settings that a crawl is played by.

use std::collections::BTreeMap;

use crate::dice::Dice;
use crate::dungeon::{MOST_DEPTH, Model, Procedure};
use crate::error::Result;
use crate::tables::{
    Account, Beast, Casting, Effect, Pack, Remark, Role, Settings, Tables, things_in,
};

const POINTCRAWL: [&str; 6] = ["house", "plan", "locks", "entrance-has-exits", "loops", "treasure"];
const DEPTHCRAWL: [&str; 5] = ["house", "unique", "floor", "drift", "careless-die"];

const ROOM_EFFECTS: [&str; 2] = ["boss", "hazard"];
const DEPTH_EFFECTS: [&str; 12] = [
    "encounter",
    "encounter; encounter",
    "resident",
    "pending encounter",
    "detail",
    "way to shallower; both ways",
    "way to deeper",
    "way to new 1d6 deeper",
    "way out",
    "way out anywhere",
    "erase exit",
    "unique",
];

const POINTCRAWL_TABLES: [Role; 2] = [
    Role::new("Exits", &["exit", "number of exit", "room exit"]),
    Role::new("Room contents", &["content", "room content", "encounter"]).with(&ROOM_EFFECTS),
];
const DEPTHCRAWL_TABLES: [Role; 4] = [
    Role::new("Locations", &["location", "place"]).by_depth().with(&DEPTH_EFFECTS),
    Role::new("Details", &["detail"]).by_depth().with(&DEPTH_EFFECTS),
    Role::new("Events", &["event"]).with(&DEPTH_EFFECTS),
    Role::new("Encounters", &["encounter", "monster", "creature"]).by_depth().with(&DEPTH_EFFECTS),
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
        let plain = format!("plain-{}", procedure.word());
        Pack::pile_with_rules(packs, |packs| {
            Pack::pile(&plain, if packs.is_empty() { theme.as_slice() } else { packs })
        })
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
                &["bestiary", "entrance", "region"]
            };
            name == "dungeon history" || own.iter().any(|start| name.starts_with(start))
        };
        let roles = Self::roles(procedure);
        let (mut tables, mut account) =
            Casting { procedure: procedure.word(), roles, also_used: &found_by_name }
                .read(packs, given)?;
        // A rules pack may set it for an Underworld.
        tables.settings.remove("silver-to-gold");
        account
            .warnings
            .extend(is_points.then(|| what_its_rooms_lack(&tables)).into_iter().flatten());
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

/// Of a referee's own table of contents.
fn what_its_rooms_lack(tables: &Tables) -> Vec<Remark> {
    let table = tables.find("Room contents").filter(|table| tables.is_the_referees(table));
    let Some(table) = table else { return Vec::new() };
    let has_a_boss = table.rows.iter().any(|row| row.effects.contains(&Effect::Boss));
    let no_boss =
        format!("no row of \"{}\" is the boss's; mark one with (effect: boss)", table.name);
    let mut things = table.rows.iter().take(200).flat_map(|row| things_in(row.text()));
    let stranger =
        things.find(|it| it.is_creature(tables, &[]) && !Beast::named(tables, it.name).is_known());
    let no_stats =
        stranger.map(|it| format!("no bestiary has \"{}\", so it has no stat line", it.name));
    (!has_a_boss).then_some(no_boss).into_iter().chain(no_stats).map(Remark::from).collect()
}
