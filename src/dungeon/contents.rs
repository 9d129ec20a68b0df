//! What a place is stocked with.

use serde::{Deserialize, Serialize};

use super::is_default;
use crate::dungeon::{FactionId, PlaceId};
use crate::error::{Error, Result};
use crate::tables::{Beast, Roller, Tables};
use crate::words::{capitalised, counted, grouped, listed, spelled_out};

/// In one band.
pub const MOST_CREATURES: i64 = 1_000;

/// Some creatures of one kind.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Creature {
    /// As it stands in the pack's tables.
    pub name: String,
    /// What several are called, if the bestiary does not know and that is not its name.
    #[serde(default, skip_serializing_if = "is_default")]
    pub plural: String,
    pub count: u32,
    /// The list that it was drawn from. Followers and oozes in passages have none.
    #[serde(default)]
    pub list: Option<u32>,
    #[serde(default)]
    pub hit_points: Vec<u32>,
    /// What each has lost of those, once any is hurt.
    #[serde(default, skip_serializing_if = "is_default")]
    pub wounds: Vec<u32>,
    /// Of a band that is away from its room: that room, which bears its losses.
    #[serde(default, skip_serializing_if = "is_default")]
    pub home: Option<PlaceId>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub doing: String,
    /// `doing` is of the whole band, just as it stands. One from a table may be of a few of them.
    #[serde(default, skip_serializing_if = "is_default")]
    pub is_doing_whole: bool,
    /// Its own stat line, in place of the bestiary's.
    #[serde(default, skip_serializing_if = "is_default")]
    pub stats: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub faction: Option<FactionId>,
    /// The name of one of them, who has the last of the hit points.
    #[serde(default, rename = "called", skip_serializing_if = "is_default")]
    pub chief: Option<String>,
    /// Too much for a party of this depth.
    #[serde(default, skip_serializing_if = "is_default")]
    pub deadly: bool,
    /// None for those that pass as something else.
    #[serde(default, skip_serializing_if = "is_default")]
    pub look: Option<Look>,
}

/// How creatures look to those who do not know what they are.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Look {
    pub one: String,
    pub many: String,
}

impl Creature {
    /// What so many of them are called.
    pub fn called<'a>(&'a self, tables: &'a Tables) -> &'a str {
        let beast = Beast::named(tables, &self.name);
        if beast.is_known() || self.count == 1 || self.plural.is_empty() {
            beast.called(self.count)
        } else {
            &self.plural
        }
    }

    /// Whether a name is theirs, for one of them or for many.
    pub fn answers_to(&self, name: &str, tables: &Tables) -> bool {
        let listed_as = |name| Beast::named(tables, name).listed_as();
        listed_as(&self.name).eq_ignore_ascii_case(listed_as(name))
            || !name.is_empty() && self.plural.eq_ignore_ascii_case(name)
    }

    /// Such as "1 orc", or "4 orcs".
    pub fn counted(&self, tables: &Tables) -> String {
        format!("{} {}", self.count, self.called(tables))
    }

    /// Such as "four rats as long as terriers".
    pub fn as_seen(&self) -> Option<String> {
        self.look.as_ref().map(|look| match self.count {
            1 => look.one.clone(),
            count => format!("{} {}", spelled_out(count), look.many),
        })
    }

    pub fn stat_line(&self, beast: &Beast) -> String {
        if self.stats.is_empty() { beast.stat_line() } else { self.stats.clone() }
    }

    /// What they are doing, as an Underworld's key says it.
    pub fn activity(&self, beast: &Beast) -> String {
        match self.count {
            _ if self.doing.is_empty() || self.is_doing_whole => self.doing.clone(),
            2.. if beast.is_a_loner() => format!("one of them {}", self.doing),
            7.. => format!("some of them {}", self.doing),
            _ => self.doing.clone(),
        }
    }

    /// What so many of it are doing. What a faction's band does may take several.
    pub fn doing_of(&self, count: u32) -> String {
        let is_left_alone = count == 1 && self.count > 1 && self.faction.is_some();
        if is_left_alone { String::new() } else { self.doing.clone() }
    }

    /// The band, with the first so many of it gone.
    pub fn less(&self, count: u32) -> Self {
        Self {
            count: self.count.saturating_sub(count),
            hit_points: self.hit_points.iter().skip(count as usize).copied().collect(),
            wounds: self.wounds.iter().skip(count as usize).copied().collect(),
            doing: self.doing_of(self.count.saturating_sub(count)),
            ..self.clone()
        }
    }

    /// Each one's hit points, less its wounds.
    pub fn points_left(&self) -> impl Iterator<Item = u32> {
        let wounds = self.wounds.iter().copied().chain(std::iter::repeat(0));
        self.hit_points.iter().zip(wounds).map(|(points, wound)| points.saturating_sub(wound))
    }

    /// The same band, with its hit points rolled afresh.
    pub fn with_hit_points(&self, roller: &mut Roller) -> Result<Self> {
        Ok(Self {
            hit_points: Self::muster(roller, &self.name, self.count)?.hit_points,
            wounds: Vec::new(),
            ..self.clone()
        })
    }

    /// Rolls their hit points, and what they are doing.
    pub fn muster(roller: &mut Roller, name: &str, count: u32) -> Result<Self> {
        if name.is_empty() {
            return Err(Error::new(
                "a creature's table has a row with no name",
                "fill that row in, or take it out",
            ));
        }
        let beast = Beast::named(roller.tables, name);
        let dice = beast.hit_points()?;
        let each = dice.iter().flat_map(|dice| (0..count).map(move |_| dice));
        let hit_points = each.map(|dice| roller.dice(dice).clamp(1, 1_000_000) as u32).collect();
        let doing =
            beast.doings().map(|table| roller.text(&table)).transpose()?.unwrap_or_default();
        Ok(Self { name: name.into(), count, hit_points, doing, ..Self::default() })
    }
}

/// How some creatures were dealt with.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
pub enum Fate {
    Cleared,
    Slain,
    Fled,
    Friendly,
}

impl Fate {
    pub fn named(word: &str) -> Option<Self> {
        match word {
            "clear" | "cleared" | "dealt" => Some(Self::Cleared),
            "slain" | "slay" | "kill" => Some(Self::Slain),
            "fled" => Some(Self::Fled),
            "friendly" | "befriend" => Some(Self::Friendly),
            _ => None,
        }
    }

    pub fn words(self) -> &'static str {
        match self {
            Self::Cleared => "dealt with",
            Self::Slain => "slain",
            Self::Fled => "fled",
            Self::Friendly => "friendly",
        }
    }
}

/// Some of a band that were dealt with before the rest.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Loss {
    /// The band's.
    pub name: String,
    pub count: u32,
    pub fate: Fate,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct Treasure {
    pub silver: u32,
    pub gold: u32,
    /// The worth of each, in gold pieces.
    pub gems: Vec<u32>,
    pub jewellery: Vec<Jewel>,
    pub magic: Vec<Magic>,
    /// Other things of worth, as a crawl has them.
    #[serde(skip_serializing_if = "is_default")]
    pub goods: Vec<Jewel>,
    /// How it is hidden or trapped, where nothing guards it.
    pub concealment: Option<String>,
    /// How its guardian keeps it.
    #[serde(skip_serializing_if = "is_default")]
    pub container: Option<String>,
}

/// How a treasure was hidden and kept, in a place that has none now.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct EmptyCache {
    pub concealment: Option<String>,
    pub container: Option<String>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Jewel {
    pub name: String,
    pub value: u32,
}

impl Jewel {
    /// Such as "A jet ring (300 gp)".
    pub fn priced(&self) -> String {
        let worth =
            if self.value == 0 { String::new() } else { format!(" ({} gp)", grouped(self.value)) };
        capitalised(&self.name) + &worth
    }
}

/// A magic item, or a map.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct Magic {
    /// Such as `sword` or `potion`; or `map`.
    pub kind: String,
    pub name: String,
    #[serde(skip_serializing_if = "is_default")]
    pub power: String,
    /// Of a map: `treasure`, `magic` or `both`, and the place where that lies.
    #[serde(skip_serializing_if = "is_default")]
    pub shows: Option<String>,
    #[serde(skip_serializing_if = "is_default")]
    pub leads_to: Option<PlaceId>,
}

impl Magic {
    pub fn is_map(&self) -> bool {
        self.shows.is_some()
    }
}

impl Treasure {
    pub fn is_empty(&self) -> bool {
        self.silver == 0
            && self.gold == 0
            && self.gems.is_empty()
            && self.jewellery.is_empty()
            && self.magic.is_empty()
            && self.goods.is_empty()
    }

    pub fn add(&mut self, more: &Self) {
        self.silver = self.silver.saturating_add(more.silver);
        self.gold = self.gold.saturating_add(more.gold);
        self.gems.extend(&more.gems);
        self.jewellery.extend(more.jewellery.iter().cloned());
        self.magic.extend(more.magic.iter().cloned());
        self.goods.extend(more.goods.iter().cloned());
    }

    pub fn less(&self, taken: &Self) -> Self {
        Self {
            silver: self.silver.saturating_sub(taken.silver),
            gold: self.gold.saturating_sub(taken.gold),
            gems: without(&self.gems, &taken.gems, u32::eq),
            jewellery: without(&self.jewellery, &taken.jewellery, Jewel::eq),
            goods: without(&self.goods, &taken.goods, Jewel::eq),
            // A map may have been aimed afresh since it was taken.
            magic: without(&self.magic, &taken.magic, |one, other| one.name == other.name),
            ..self.clone()
        }
    }

    /// Such as "300 sp, 2 gems and a jet ring".
    pub fn listed(&self, name_of_magic: impl Fn(&Magic) -> String) -> String {
        let coins =
            [(self.silver, "sp"), (self.gold, "gp")].into_iter().filter(|(count, _)| *count > 0);
        let coins = coins.map(|(count, coin)| format!("{} {coin}", grouped(count)));
        let gems = (!self.gems.is_empty()).then(|| counted(self.gems.len(), "gem", "gems"));
        let pieces = self.jewellery.iter().chain(&self.goods).map(|piece| piece.name.clone());
        let magic = self.magic.iter().map(name_of_magic);
        let all: Vec<String> = coins.chain(gems).chain(pieces).chain(magic).collect();
        if all.iter().any(|it| it.contains(", ")) { all.join("; ") } else { listed(&all) }
    }

    pub fn gems_worth(&self) -> u64 {
        self.gems.iter().copied().map(u64::from).sum()
    }

    pub fn jewellery_worth(&self) -> u64 {
        self.jewellery.iter().map(|jewel| u64::from(jewel.value)).sum()
    }

    /// In whole gold pieces, with nothing for its magic or its goods.
    pub fn worth(&self, silver_to_gold: u32) -> u64 {
        u64::from(self.silver / silver_to_gold)
            + u64::from(self.gold)
            + self.gems_worth()
            + self.jewellery_worth()
    }
}

/// Some things, less one for each that was taken.
fn without<T: Clone>(things: &[T], taken: &[T], is_same: impl Fn(&T, &T) -> bool) -> Vec<T> {
    let mut left = things.to_vec();
    for gone in taken {
        if let Some(at) = left.iter().position(|thing| is_same(thing, gone)) {
            left.remove(at);
        }
    }
    left
}
