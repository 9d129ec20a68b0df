//! The last paragraph: what was carried out, and what is still in the air.

use std::cmp::Reverse;

use super::Story;
use super::headline::bled;
use crate::dungeon::{Beat, DeedKind, Errand, Faction, Promise, Treasure};
use crate::words::{grouped, listed, opening_clause, spelled_out};

/// Any more pieces of treasure are lumped together.
const MOST_PIECES: usize = 5;

impl Story<'_> {
    pub(super) fn ending(&self, experience: u64) -> Vec<String> {
        let is_the_last = self.number == self.model.expedition.number;
        let is_out = !is_the_last || self.model.here().is_surface();
        let mut parts = Vec::from_iter(self.homecoming(is_out));
        if is_out && experience > 0 {
            let points = grouped(experience);
            parts.push(format!("The trip was worth {points} experience points between you"));
        }
        parts.extend(self.beats.iter().rev().find_map(|beat| match beat {
            Beat::ReadAClue { thing, words } => {
                Some(format!("And you have the {thing} to think about. {words}"))
            }
            _ => None,
        }));
        if is_the_last {
            parts.extend(self.model.factions.iter().filter_map(|faction| self.errand_for(faction)));
            parts.extend(self.promises());
            parts.extend(self.grudge());
        }
        parts
    }

    fn homecoming(&self, is_out: bool) -> Option<String> {
        let mut haul = Treasure::default();
        for beat in &self.beats {
            if let Beat::Took(more) = beat {
                haul.add(more);
            }
        }
        // A journal of format 1 has its treasure only in words.
        let mut deeds = self.model.journal.iter().filter(|deed| deed.expedition == self.number);
        let has_taken_any = deeds.any(|deed| deed.kind == DeedKind::Treasure);
        let has_found_work = self.beats.iter().any(|it| matches!(it, Beat::ErrandTaken { .. }));
        let haul = (!haul.is_empty()).then(|| aloud(&haul));
        Some(match (haul, is_out) {
            (Some(haul), true) => format!("You came back to the daylight with {haul}"),
            (Some(haul), false) => format!("You are down there still, with {haul}"),
            (None, false) => "You are down there still".into(),
            (None, true) if has_taken_any || has_found_work => return None,
            (None, true) => self
                .one_of([
                    "You climbed back to the daylight with empty packs",
                    "You came out no richer than you went in",
                    "You came out with nothing but the story",
                ])
                .into(),
        })
    }

    /// It is told in full only after the game in which it was taken.
    fn errand_for(&self, faction: &Faction) -> Option<String> {
        let Faction { id, name, want, memory, leader, .. } = faction;
        // Their want is told as their leader's own.
        let serves_the_power = self.model.story.iter().any(|it| it.following.as_ref() == Some(id));
        let is_new = self.beats.contains(&&Beat::ErrandTaken { faction: name.clone() });
        let is_sore = self.has_bled(name);
        (memory.errand == Errand::Taken).then(|| match (is_new, is_sore) {
            (_, true) if memory.standing < 0 => {
                format!("You have made enemies of {name}, who once had work for you")
            }
            (true, _) if serves_the_power => {
                format!("Now, about that job for {name}, who answer to {}. {want}", leader.name)
            }
            (true, _) => format!("Now, about that job for {name}. {want}"),
            (false, true) => {
                format!("You still have a job to do for {name}, if they will have you now")
            }
            (false, false) => format!("{name} are still waiting for you to do as they asked"),
        })
    }

    fn has_bled(&self, faction: &str) -> bool {
        self.beats.iter().any(|beat| bled(beat) == Some(faction))
    }

    /// It would be a poor joke to speak of one to those whom they have just fought.
    fn promises(&self) -> impl Iterator<Item = String> {
        let open = self.model.expedition.affairs.promises.iter().filter(|it| !it.is_void);
        let open = open.map(|Promise { text, to, .. }| {
            (text, to.as_ref().and_then(|id| self.model.faction(id)))
        });
        let worth_telling = open.filter(|(_, to)| to.is_none_or(|to| !self.has_bled(&to.name)));
        worth_telling.enumerate().map(|(told, (text, to))| {
            let to = to.map(|faction| format!(" to {}", faction.name)).unwrap_or_default();
            match self.beats.contains(&&Beat::Promised) {
                _ if told > 0 => format!("You have given your word{to} as well: {text}"),
                true => format!("And you gave your word{to}: {text}"),
                false => self.one_of([
                    format!("There is an old promise{to}, too, that still binds you: {text}"),
                    format!("And do not forget what you once promised{to}: {text}"),
                ]),
            }
        })
    }

    /// Of the last faction that they bled, unless its errand has said as much.
    fn grudge(&self) -> Option<String> {
        let name = self.beats.iter().rev().find_map(|beat| bled(beat))?;
        let faction = self.model.factions.iter().find(|faction| faction.name == name)?;
        (faction.memory.errand != Errand::Taken && !faction.memory.is_broken).then(|| {
            self.one_of([
                format!("{name} are not likely to forgive you"),
                format!("And somewhere below, {name} have been counting their dead"),
                format!("What {name} mean to do about you, you have yet to learn"),
            ])
        })
    }
}

/// The players are not told which things are magic, or what they do.
fn aloud(haul: &Treasure) -> String {
    let coins = [(haul.gold, "gold"), (haul.silver, "silver")].into_iter();
    let coins = coins.filter(|(count, _)| *count > 0);
    let mut parts: Vec<String> =
        coins.map(|(count, metal)| format!("{} {metal} pieces", grouped(count))).collect();
    parts.extend(match haul.gems.len() as u32 {
        0 => None,
        1 => Some("a gem".into()),
        count => Some(format!("{} gems", spelled_out(count))),
    });
    let mut pieces: Vec<_> = haul.jewellery.iter().chain(&haul.goods).collect();
    pieces.sort_by_key(|piece| Reverse(piece.value));
    let named = pieces.iter().take(MOST_PIECES);
    parts.extend(named.map(|piece| opening_clause(&piece.name).to_owned()));
    parts.extend((pieces.len() > MOST_PIECES).then(|| "some lesser finery".into()));
    parts.extend(match haul.magic.len() as u32 {
        0 => None,
        1 => Some("one curious thing that will bear looking into".into()),
        count => Some(format!("{} curious things that will bear looking into", spelled_out(count))),
    });
    listed(&parts)
}
