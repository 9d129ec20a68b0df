//! The last paragraph: what was carried out, and what is still in the air.

use std::cmp::Reverse;

use super::headline::bled;
use super::{Story, in_turn};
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

    /// It is told in full only after the game in which it was taken. What is said of their mood
    /// comes from their standing, so that it agrees with how they will greet the party.
    fn errand_for(&self, faction: &Faction) -> Option<String> {
        let Faction { id, name, want, memory, leader, .. } = faction;
        if memory.errand != Errand::Taken || memory.is_broken {
            return None;
        }
        let taken = Beat::ErrandTaken { faction: name.clone() };
        let taken_at = self.beats.iter().position(|beat| **beat == taken);
        let since = &self.beats[taken_at.unwrap_or(0)..];
        let is_spoiled = since.iter().any(|beat| bled(beat) == Some(name));
        // Their want is told as their leader's own.
        let serves_the_power = self.model.story.iter().any(|it| it.following.as_ref() == Some(id));
        let master = serves_the_power.then(|| format!(", who answer to {}", leader.name));
        let master = master.unwrap_or_default();
        Some(match (taken_at.is_some(), memory.standing < 0) {
            (_, true) if is_spoiled => {
                format!("The job for {name} is still undone, and there is fresh blood between you")
            }
            (true, true) => {
                format!(
                    "There is bad blood to work off, but you have a job for {name}{master}. {want}"
                )
            }
            (true, false) => format!("Now, about that job for {name}{master}. {want}"),
            (false, true) => {
                format!("Finishing the job for {name} might yet mend things with them")
            }
            (false, false) => self.one_of([
                format!("The job that you took on for {name} is still to do"),
                format!("You have yet to do what {name} asked of you"),
            ]),
        })
    }

    fn has_bled(&self, faction: &str) -> bool {
        self.beats.iter().any(|beat| bled(beat) == Some(faction))
    }

    /// An old one to those whom they have just fought would be a poor joke, and is left out.
    fn promises(&self) -> Vec<String> {
        let promises = &self.model.expedition.affairs.promises;
        let made = self.beats.iter().filter(|beat| ***beat == Beat::Promised).count();
        let first_of_the_new = promises.len().saturating_sub(made);
        let mut told = Vec::new();
        for (at, Promise { text, to, .. }) in promises.iter().enumerate().filter(|it| !it.1.is_void)
        {
            let faction = to.as_ref().and_then(|id| self.model.faction(id));
            let to = faction.map(|faction| format!(" to {}", faction.name)).unwrap_or_default();
            let is_at_odds =
                faction.is_some_and(|it| it.memory.is_broken || self.has_bled(&it.name));
            told.push(match (at >= first_of_the_new, is_at_odds) {
                (false, true) => continue,
                (true, true) => format!("For what it is worth, you made a promise{to}: {text}"),
                (true, false) => format!("You made a promise{to}, too: {text}"),
                (false, false) => in_turn(
                    self.number as usize + told.len(),
                    [
                        format!("An old promise{to} still binds you: {text}"),
                        format!("And do not forget what you once promised{to}: {text}"),
                    ],
                ),
            });
        }
        told
    }

    /// Of the last faction that they bled, unless its errand has said as much. It foretells
    /// nothing, since they may as well sue for peace as take revenge.
    fn grudge(&self) -> Option<String> {
        let name = self.beats.iter().rev().find_map(|beat| bled(beat))?;
        let memory = &self.model.factions.iter().find(|faction| faction.name == name)?.memory;
        (memory.errand != Errand::Taken && !memory.is_broken && memory.standing < 0).then(|| {
            self.one_of([
                format!("By now, {name} know whose work it was"),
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
