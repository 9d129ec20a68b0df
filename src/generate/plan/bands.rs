//! Mustering the cast: which kinds the lists offer, and how many live in a room.

use std::collections::{BTreeMap, BTreeSet};

use super::planner::{Listing, Planner};
use crate::dice::Dice;
use crate::dungeon::{Creature, Look, MOST_CREATURES};
use crate::error::Result;
use crate::generate::rules::AMOUNTS;
use crate::generate::stock::{self, lists_at};
use crate::tables::{Beast, Kit, KitKind, Tables};

/// The party that the sizes of bands are written for.
const USUAL_PARTY: i64 = 4;
const MOST_ROWS: usize = 500;
/// A chief has the best of so many rolls for hit points.
const CHIEFS_ROLLS: usize = 5;

/// By its name in lower case, each kind on a list that any depth draws on.
pub fn listings(tables: &Tables) -> Result<BTreeMap<String, Listing>> {
    let mut lists = BTreeSet::new();
    for row in tables.get("Lists by depth")?.rows.iter().take(MOST_ROWS) {
        lists.extend(lists_at(tables, row.span().0)?);
    }
    let mut listings = BTreeMap::new();
    for list in lists.into_iter().rev() {
        let rows =
            tables.find(&format!("Creature list {list}")).into_iter().flat_map(|it| &it.rows);
        for row in rows.take(MOST_ROWS) {
            let (name, number) = stock::band(tables, row.text())?;
            listings
                .insert(name.to_lowercase(), Listing { list, is_alone: number.range(1).1 <= 1 });
        }
    }
    Ok(listings)
}

pub fn look_in(kit: Kit) -> Option<Look> {
    let [one, many] = ["look of one", "look of many"].map(|part| kit.words(part));
    let many = if many.is_empty() { one } else { many };
    (!one.is_empty()).then(|| Look { one: one.into(), many: many.into() })
}

impl<'a> Planner<'a> {
    pub fn list_of(&self, name: &str) -> Option<u32> {
        self.listings.get(&name.to_lowercase()).map(|listing| listing.list)
    }

    /// A solitary monster is never a band.
    pub fn is_alone(&self, name: &str) -> bool {
        let by_the_bestiary = || Beast::named(self.roller.tables, name).is_a_loner();
        self.listings.get(&name.to_lowercase()).map_or_else(by_the_bestiary, |it| it.is_alone)
    }

    pub fn monster_kit(&self, name: &str) -> Option<Kit<'a>> {
        let tables = self.roller.tables;
        tables.kit(KitKind::Monster, Beast::named(tables, name).listed_as())
    }

    pub fn is_large(&self, name: &str) -> bool {
        self.monster_kit(name).is_some_and(|kit| kit.words("size") == "large")
    }

    pub fn is_too_strong(&self, list: u32) -> bool {
        list >= self.depth() + 2
    }

    fn band_figure(&self, name: &str) -> Result<Dice> {
        let tables = self.roller.tables;
        let (table, row) = tables
            .look_up("Bands", name)
            .map_or_else(|| tables.get("Bands").map(|table| (table, &table.rows[0])), Ok)?;
        table.dice_in(row, "Value")
    }

    /// A figure for the danger that the referee asked for.
    pub fn by_danger(&mut self, column: &str) -> Result<Option<i64>> {
        let row = self.roller.tables.look_up(AMOUNTS, self.rules.danger.word());
        let dice = row.map(|(table, row)| table.dice_in(row, column)).transpose()?;
        Ok(dice.map(|dice| self.roller.dice(&dice).clamp(0, 1_000)))
    }

    /// A band that plays a `part`, of as many as suit the depth, the party and any room.
    pub fn band(&mut self, name: &str, part: &str, room: Option<usize>) -> Result<Creature> {
        let list = self.list_of(name);
        let strength = match list.map(|list| i64::from(self.depth()) - i64::from(list)) {
            Some(..=-2) => "much stronger",
            Some(-1) => "stronger",
            Some(0) | None => "of the depth",
            Some(1 | 2) => "weaker",
            Some(3..) => "much weaker",
        };
        let rolled = self.roller.dice(&self.band_figure(part)?);
        let percent = self.roller.dice(&self.band_figure(strength)?);
        let percent = percent.saturating_mul(self.by_danger("Bands")?.unwrap_or(100)) / 100;
        let hundredths = rolled.saturating_mul(percent).saturating_mul(self.rules.party.into());
        let wanted = (hundredths / USUAL_PARTY + 50) / 100;
        let squares_each = if self.is_large(name) { 2.5 } else { 0.8 };
        let fitting = room.map_or(MOST_CREATURES, |room| (self.area(room) / squares_each) as i64);
        let is_alone = self.is_alone(name);
        // What is written of any other part is of several.
        let least = if ["leader", "nook"].contains(&part) { 1 } else { 2 };
        let count = if is_alone { 1 } else { wanted.min(fitting).clamp(least, MOST_CREATURES) };
        let look = self.monster_kit(name).and_then(look_in);
        Ok(Creature { list, look, ..Creature::muster(&mut self.roller, name, count as u32)? })
    }

    /// Names one of a band, who is tougher than most.
    pub fn give_a_chief(&mut self, band: &mut Creature, name: &str) -> Result<()> {
        let dice = Beast::named(self.roller.tables, &band.name).dice("Hit points")?;
        if let Some((dice, last)) = dice.zip(band.hit_points.last_mut()) {
            let best = (0..CHIEFS_ROLLS).map(|_| self.roller.dice(&dice)).max().unwrap_or(1);
            *last = (best.clamp(1, 1_000_000) as u32).max(*last);
        }
        band.chief = Some(name.into());
        Ok(())
    }

    /// Puts bands in place of those that the dice rolled.
    pub fn house(&mut self, room: usize, bands: Vec<Creature>) {
        let place = &mut self.model.places[room];
        place.clear_creatures();
        place.stock.creatures = bands;
    }
}
