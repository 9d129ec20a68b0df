//! How dangerous creatures are to the party that a depth is meant for.

use super::Rules;
use super::roster::{Roster, list_by_danger};
use crate::dungeon::Creature;
use crate::tables::Beast;

impl Rules {
    pub fn party_level(&self, depth: u32) -> u32 {
        self.tables.party_level(depth.into()) as u32
    }

    /// The list that a creature counts as on, having been drawn from `list`. A referee's table has
    /// chosen nothing by danger, so there it is the creature's own; or else it suits the depth.
    pub fn list_of(&self, name: &str, list: u32, depth: u32) -> u32 {
        if self.roster == Roster::Ours {
            return list;
        }
        let by_danger = list_by_danger(&self.tables, &Beast::named(&self.tables, name));
        by_danger.unwrap_or(self.party_level(depth))
    }

    pub fn is_too_strong(&self, list: u32, depth: u32) -> bool {
        list >= self.party_level(depth) + 2
    }

    /// The most experience that one lair may be worth, in a game that has such a budget.
    fn budget(&self, depth: u32) -> Option<u64> {
        let table = self.tables.find("Encounter budget")?;
        let each = table.dice_in(table.row_for(self.party_level(depth).into()), "High").ok()?;
        Some(u64::try_from(each.range(0).0).ok()? * u64::from(self.party))
    }

    fn worth(&self, name: &str, count: u32) -> u64 {
        u64::from(Beast::named(&self.tables, name).experience().unwrap_or(0)) * u64::from(count)
    }

    /// Whether so many of each of some kinds could share a lair.
    pub fn can_afford(&self, kinds: &[(&str, u32)], depth: u32) -> bool {
        let worth = || kinds.iter().map(|(name, count)| self.worth(name, *count)).sum::<u64>();
        self.budget(depth).is_none_or(|budget| worth() <= budget)
    }

    pub fn is_over_the_budget(&self, bands: &[Creature], depth: u32) -> bool {
        let kinds: Vec<(&str, u32)> = bands.iter().map(|it| (it.name.as_str(), it.count)).collect();
        !self.can_afford(&kinds, depth)
    }

    /// Thins some bands until they are within the budget. If one of each is too much, or they are
    /// meant to be, they are deadly.
    pub fn fit_to_the_budget(&self, bands: &mut [Creature], depth: u32) {
        while !bands.iter().any(|band| band.deadly) && self.is_over_the_budget(bands, depth) {
            let dearest =
                bands.iter_mut().max_by_key(|it| (it.count > 1, self.worth(&it.name, it.count)));
            match dearest {
                Some(band) if band.count > 1 => *band = band.less(1),
                Some(band) => band.deadly = true,
                None => return,
            }
        }
    }
}
