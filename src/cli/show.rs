//! `undercroft show`

use std::fmt;
use std::path::PathBuf;

use clap::Args;
use serde::Serialize;

use super::{say, say_json};
use crate::dungeon::{Model, Party, Place};
use crate::error::{Error, Result};
use crate::formats::text::{self, wrapped};
use crate::store;
use crate::view::{Key, Line, Totals};
use crate::words::grouped;

/// Show where things stand, or one room's card
#[derive(Args)]
pub struct Show {
    /// A dungeon file
    file: PathBuf,
    /// A room, as level-number: 2-14 is room 14 on level 2. A bare number is on the first level
    place: Option<String>,
    /// Report as JSON
    #[arg(long)]
    json: bool,
}

impl Show {
    pub fn run(self) -> Result<()> {
        let model = store::open(&self.file)?;
        let key = Key::new(&model)?;
        match self.place.map(|name| find(&model, name.trim()).map(|place| key.entry(place))).transpose()? {
            Some(entry) if self.json => say_json(&entry),
            Some(entry) => say(&text::entry(&entry)),
            None if self.json => say_json(&Summary::of(&key)?),
            None => say(&Summary::of(&key)?.to_string()),
        }
    }
}

/// By its id, or by its level and key.
fn find<'a>(model: &'a Model, name: &str) -> Result<&'a Place> {
    if let Some(place) = model.places.iter().find(|place| place.id == name) {
        return Ok(place);
    }
    let (level, key) = name.rsplit_once(['-', '.', ':', '/', ' ']).unwrap_or((&model.levels[0].id, name));
    let level = &model.levels_called(Some(level))?[0].id;
    let on_level = || model.places.iter().filter(|place| place.level.as_ref() == Some(level));
    on_level().find(|place| place.key.as_ref().is_some_and(|own| own.eq_ignore_ascii_case(key))).ok_or_else(|| {
        let rooms = on_level().filter(|place| place.is_room()).count();
        Error::new(
            format!("level {level} has no room \"{key}\""),
            format!("it has {rooms} rooms; name one like {level}-1"),
        )
    })
}

#[derive(Serialize)]
pub struct Summary<'a> {
    name: &'a str,
    seed: &'a str,
    #[serde(skip)]
    colophon: String,
    party: &'a Party,
    entrances: Vec<Line>,
    levels: Vec<LevelSummary<'a>>,
}

#[derive(Serialize)]
struct LevelSummary<'a> {
    id: &'a str,
    name: &'a str,
    totals: Totals,
}

impl<'a> Summary<'a> {
    pub fn of(key: &Key<'a>) -> Result<Self> {
        let model = key.index.model;
        let levels = model
            .levels
            .iter()
            .map(|level| Ok(LevelSummary { id: &level.id, name: &level.name, totals: key.totals(level)? }));
        let levels = levels.collect::<Result<_>>()?;
        Ok(Self {
            name: &model.name,
            seed: &model.seed,
            colophon: key.colophon(),
            party: &model.party,
            entrances: key.entrances(),
            levels,
        })
    }
}

impl fmt::Display for Summary<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        writeln!(f, "{}{}", wrapped("", self.name), wrapped("", &self.colophon))?;
        writeln!(f, "Level  {:<28} Rooms  Lairs  Hoards  Treasure (gp)", "")?;
        for LevelSummary { id, name, totals } in &self.levels {
            let Totals { rooms, lairs, hoards, worth, .. } = totals;
            let row = format!("{id:>5}  {name:<28} {rooms:>5}  {lairs:>5}  {hoards:>6}  {:>13}", grouped(*worth));
            writeln!(f, "{}", row.replace(char::is_control, " "))?;
        }
        writeln!(f, "\nWays in")?;
        self.entrances.iter().try_for_each(|entrance| f.write_str(&wrapped("   ", &entrance.to_string())))
    }
}
