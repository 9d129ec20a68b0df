//! Mustering the cast: which kinds the lists offer, and how many live in a room.

use std::collections::{BTreeMap, BTreeSet};

use super::planner::Planner;
use crate::dice::Dice;
use crate::dungeon::{Creature, Look, MOST_CREATURES};
use crate::error::Result;
use crate::generate::Rules;
use crate::generate::roster::{LISTS_BY_DEPTH, Roster, list_by_danger, list_name};
use crate::generate::rules::AMOUNTS;
use crate::generate::stock::{self, lists_at};
use crate::tables::{Beast, Kit, KitKind, Sort, Sorts};
use crate::words::with_article;

/// The party that the sizes of bands are written for.
const USUAL_PARTY: i64 = 4;
const MOST_ROWS: usize = 5_000;
/// A chief has the best of so many rolls for hit points.
const CHIEFS_ROLLS: usize = 5;

/// What the lists say of a kind of creature.
pub struct Listing {
    pub name: String,
    /// Those that have it, the shallowest first.
    lists: Vec<u32>,
    is_alone: bool,
    /// By each list that fixes it: how many there are.
    numbers: BTreeMap<u32, Dice>,
    sort: Sort,
    is_large: bool,
}

/// Each kind on a list that any depth draws on.
pub fn listings(rules: &Rules) -> Result<BTreeMap<String, Listing>> {
    let tables = &rules.tables;
    let mut lists = BTreeSet::new();
    for row in tables.get(LISTS_BY_DEPTH)?.rows.iter().take(MOST_ROWS) {
        lists.extend(lists_at(rules, row.span().0.saturating_sub(tables.head_start))?);
        lists.extend(lists_at(rules, row.span().0)?);
    }
    let sorts = std::cell::LazyCell::new(|| Sorts::of(tables));
    let mut listings = BTreeMap::new();
    for list in lists {
        let rows = tables.find(&list_name(list)).into_iter().flat_map(|it| &it.rows);
        for listed in rows.take(MOST_ROWS).map(|row| stock::listed(rules, row.text())) {
            for name in &listed.kinds {
                let beast = Beast::named(tables, name);
                let kit = beast.kit();
                let listing = listings.entry(name.to_lowercase()).or_insert_with(|| Listing {
                    name: name.clone(),
                    lists: Vec::new(),
                    is_alone: listed.number.range(1).1 <= 1,
                    numbers: BTreeMap::new(),
                    sort: kit
                        .map_or_else(|| sorts.sort_of(&beast), |it| Sort::named(it.words("sort"))),
                    is_large: kit.is_none() && sorts.is_large(&beast),
                });
                listing.lists.push(list);
                listing.numbers.extend(listed.is_fixed.then(|| (list, listed.number.clone())));
            }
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
    pub fn listed_as<'n>(&self, name: &'n str) -> &'n str
    where
        'a: 'n,
    {
        Beast::named(self.roller.tables, name).listed_as()
    }

    fn listing(&self, name: &str) -> Option<&Listing> {
        self.listings.get(&self.listed_as(name).to_lowercase())
    }

    /// Those that this depth draws on.
    fn lists_here(&self) -> Vec<u32> {
        lists_at(self.rules, self.roller.depth).unwrap_or_default()
    }

    /// None for a kind that is not to be had at this depth.
    pub fn list_of(&self, name: &str) -> Option<u32> {
        let lists = &self.listing(name)?.lists;
        let is_here = self.rules.roster != Roster::Tables
            || self.lists_here().iter().any(|list| lists.contains(list));
        is_here.then(|| self.rules.list_of(name, lists[0], self.depth()))
    }

    /// The kinds that are to be had here, each with its list.
    pub fn on_offer(&self) -> impl Iterator<Item = (&str, u32)> {
        self.listings.values().filter_map(|it| Some((it.name.as_str(), self.list_of(&it.name)?)))
    }

    /// A solitary monster is never a band.
    pub fn is_alone(&self, name: &str) -> bool {
        let by_the_bestiary = || Beast::named(self.roller.tables, name).is_a_loner();
        self.listing(name).map_or_else(by_the_bestiary, |it| it.is_alone)
    }

    pub fn monster_kit(&self, name: &str) -> Option<Kit<'a>> {
        let names = [self.listed_as(name), Beast::named(self.roller.tables, name).called(2)];
        names.into_iter().find_map(|name| self.roller.tables.kit(KitKind::Monster, name))
    }

    pub fn sort_of(&self, name: &str) -> Sort {
        let by_its_kit = || Some(Sort::named(self.monster_kit(name)?.words("sort")));
        self.listing(name).map(|it| it.sort).or_else(by_its_kit).unwrap_or(Sort::Unknown)
    }

    pub fn is_large(&self, name: &str) -> bool {
        self.monster_kit(name).is_some_and(|kit| kit.words("size") == "large")
            || self.listing(name).is_some_and(|listing| listing.is_large)
    }

    pub fn party_level(&self) -> u32 {
        self.rules.party_level(self.depth())
    }

    /// Whether even the fewest of a kind are too much for a lair that is not deadly.
    pub fn is_too_much(&self, name: &str, list: Option<u32>) -> bool {
        let fewest = if self.is_alone(name) { 1 } else { 2 };
        list.is_some_and(|list| self.rules.is_too_strong(list, self.depth()))
            || !self.rules.can_afford(&[(name, fewest)], self.depth())
    }

    /// One of the referee's own is seen for what it is.
    fn look_of(&self, name: &str) -> Option<Look> {
        let beast = Beast::named(self.roller.tables, name);
        let by_its_name =
            || Look { one: with_article(beast.called(1)), many: beast.called(2).into() };
        match self.monster_kit(name) {
            Some(kit) => look_in(kit),
            None => list_by_danger(self.roller.tables, &beast).map(|_| by_its_name()),
        }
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
        let name = self.listed_as(name);
        let list = self.list_of(name);
        let strength = match list.map(|list| i64::from(self.party_level()) - i64::from(list)) {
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
        let numbers = self.listing(name).map(|listing| &listing.numbers);
        let fixed = self.lists_here().iter().find_map(|list| numbers?.get(list)).cloned();
        let count = match fixed.filter(|_| part != "leader") {
            Some(number) => self.roller.dice(&number).clamp(1, MOST_CREATURES),
            None => count,
        };
        let look = self.look_of(name);
        let band = Creature::muster(&mut self.roller, name, count as u32)?;
        let mut bands = [Creature { list, look, deadly: part == "deadly", ..band }];
        self.rules.fit_to_the_budget(&mut bands, self.depth());
        let [band] = bands;
        Ok(band)
    }

    /// Names one of a band, who is tougher than most.
    pub fn give_a_chief(&mut self, band: &mut Creature, name: &str) -> Result<()> {
        let dice = Beast::named(self.roller.tables, &band.name).hit_points()?;
        if let Some((dice, last)) = dice.zip(band.hit_points.last_mut()) {
            let best = (0..CHIEFS_ROLLS).map(|_| self.roller.dice(&dice)).max().unwrap_or(1);
            *last = (best.clamp(1, 1_000_000) as u32).max(*last);
        }
        band.chief = Some(name.into());
        Ok(())
    }

    /// Puts bands in place of those that the dice rolled.
    pub fn house(&mut self, room: usize, mut bands: Vec<Creature>) {
        self.rules.fit_to_the_budget(&mut bands, self.depth());
        let place = &mut self.model.places[room];
        place.clear_creatures();
        place.stock.creatures = bands;
    }
}
