//! Choosing and founding a level's factions.

use super::ground::Post;
use super::planner::{Planner, Slots};
use crate::dungeon::{Creature, Faction, Person};
use crate::error::Result;
use crate::generate::concept::Choice;
use crate::generate::roster::Roster;
use crate::tables::{Beast, Kit, KitKind, Sort, keys};
use crate::words::grouped;

/// What a kit has for its creature, if it suits any that can talk.
const ANY: &str = "any";

/// A faction while its level is being planned.
pub struct Founded<'a> {
    /// Its position in the model.
    pub at: usize,
    pub kit: Kit<'a>,
    /// Its rank and file.
    pub creature: String,
    pub posts: Vec<(usize, Post)>,
    /// Its empty rooms.
    pub ground: Vec<usize>,
}

impl Founded<'_> {
    pub fn kinds(&self) -> impl Iterator<Item = &str> {
        let has_a_kennel = self.posts.iter().any(|(_, post)| *post == Post::Kennel);
        let beast = if has_a_kennel { self.kit.words("beast") } else { "" };
        let kinds = [self.creature.as_str(), self.kit.words("leader creature"), beast];
        kinds.into_iter().filter(|kind| !kind.is_empty())
    }
}

/// The slots that a faction's own words may use.
pub fn names_of(faction: &Faction) -> [(&'static str, String); 4] {
    let second = faction.second.as_ref().unwrap_or(&faction.leader);
    [
        ("they", faction.name.clone()),
        ("leader", faction.leader.name.clone()),
        ("second", second.name.clone()),
        ("gp", format!("{} gp", grouped(faction.price))),
    ]
}

pub fn as_slots<'s>(names: &'s [(&'static str, String)]) -> Vec<(&'s str, &'s str)> {
    names.iter().map(|(slot, name)| (*slot, name.as_str())).collect()
}

impl<'a> Planner<'a> {
    /// `rolled` are the bands that the dice gave the level, in no order.
    pub fn found_factions(
        &mut self,
        level: usize,
        lairs: &[usize],
        rolled: &[Creature],
    ) -> Result<Vec<Founded<'a>>> {
        let mut founded: Vec<Founded> = Vec::new();
        for holding in self.holdings(lairs) {
            let Some((kit, creature)) = self.choose_a_faction(&founded, rolled, &holding) else {
                break;
            };
            founded.push(self.found(level, kit, creature, &holding)?);
        }
        Ok(founded)
    }

    /// Whom the referee would have rule a lair, until its first faction is founded.
    fn chosen_ruler(&self) -> Option<&'a Choice> {
        let is_due = self.model.lair().is_some() && self.model.factions.is_empty();
        self.rules.choices.ruler.as_ref().filter(|_| is_due)
    }

    /// A creature of the referee's own gets a kit that suits any, as often as the dice rolled one.
    pub fn choose_a_faction(
        &mut self,
        founded: &[Founded],
        rolled: &[Creature],
        holding: &[usize],
    ) -> Option<(Kit<'a>, String)> {
        let tables = self.roller.tables;
        let is_ours = self.rules.roster == Roster::Ours;
        let is_free = |name: &str| {
            founded
                .iter()
                .flat_map(Founded::kinds)
                .all(|it| self.listed_as(it) != self.listed_as(name))
        };
        // Where a bestiary has nothing better for this depth, its beasts keep in packs.
        let has_talkers = self.on_offer().any(|(name, list)| {
            self.sort_of(name) < Sort::Beast && !self.is_too_much(name, Some(list))
        });
        let takes_beasts = self.rules.roster == Roster::Bestiary && !has_talkers;
        let could_unite = |(name, list): &(&str, Option<u32>)| {
            (self.sort_of(name) < Sort::Beast || takes_beasts && self.sort_of(name) == Sort::Beast)
                && !self.is_alone(name)
                && !self.is_too_much(name, *list)
        };
        let rolled = rolled.iter().map(|band| (band.name.as_str(), band.list));
        let others = self.on_offer().filter(|_| !is_ours).map(|(name, list)| (name, Some(list)));
        let mut candidates: Vec<&str> =
            rolled.chain(others).filter(could_unite).map(|(name, _)| name).collect();
        let turn = founded.len().min(candidates.len());
        candidates.rotate_left(turn);
        let is_plainly_folk = |name: &str| is_ours || self.sort_of(name) == Sort::Folk;
        let uses = |name: &str| if is_ours { 0 } else { self.dealer.uses_of(name) };
        let first =
            candidates.into_iter().min_by_key(|it| (!is_free(it), !is_plainly_folk(it), uses(it)));
        let first = first.map(String::from);
        let is_a_stranger = first.as_ref().is_some_and(|name| self.monster_kit(name).is_none());

        let kits = tables.kits(KitKind::Faction);
        let depths = |kit: &Kit| keys::read(kit.words("depths"))?.first().copied();
        let deepest = kits.iter().filter_map(depths).map(|(_, high)| high).max().unwrap_or(1);
        let depth = self.roller.party_level().min(deepest);
        let is_roomy = holding.iter().all(|room| self.area(*room) >= 4.0);
        let is_all_theirs = |[creature, leader]: [&str; 2]| {
            first.as_deref() == Some(self.listed_as(creature))
                && (leader.is_empty() || self.list_of(leader).is_some())
        };
        let suits = |kit: &&Kit| {
            let kinds = [kit.words("creature"), kit.words("leader creature")];
            depths(kit).is_none_or(|(low, high)| (low..=high).contains(&depth))
                && kinds.iter().any(|kind| self.list_of(kind).is_some())
                && (is_ours || is_all_theirs(kinds))
                && self.rules.can_afford(&[(kinds[0], 2), (kinds[1], 1)], self.depth())
                && founded.iter().all(|other| other.kit.name() != kit.name())
        };
        let misfit = |kit: &Kit| {
            let creature = kit.words("creature");
            let ruler = self.chosen_ruler();
            let is_passed_over = ruler.is_some_and(|ruler| ruler.name != kit.words("name"));
            self.dealer.uses_of(kit.name()) * 12
                + u32::from(is_passed_over) * 16
                + u32::from(kit.is_under_the_theme(tables)) * 8
                + u32::from(!is_free(creature)) * 6
                + u32::from(!is_roomy && self.is_large(creature))
        };
        let written: Vec<(Kit, u32)> =
            kits.iter().filter(suits).map(|it| (*it, misfit(it))).collect();
        let best = super::dealer::least_used(&mut self.roller.stream, &written, |(_, it)| *it);
        let for_any = kits.iter().filter(|kit| kit.words("creature") == ANY);
        let fewest_uses = for_any.map(|kit| self.dealer.uses_of(kit.name())).min();
        let is_fresh = |(kit, _): &(Kit, u32)| {
            let fewest = fewest_uses.filter(|_| first.is_some());
            fewest.is_none_or(|fewest| self.dealer.uses_of(kit.name()) <= fewest)
        };
        if let Some((kit, _)) = best.filter(|best| !is_a_stranger && is_fresh(best)) {
            let creature = self.listed_as(kit.words("creature")).to_owned();
            self.dealer.count(kit.name().into());
            first.into_iter().filter(|_| !is_ours).for_each(|name| self.dealer.count(name));
            return Some((kit, creature));
        }
        let creature = first?;
        self.dealer.count(creature.clone());
        Some((self.deal_kit(KitKind::Faction, |kit| kit.words("creature") == ANY)?, creature))
    }

    pub fn found(
        &mut self,
        level: usize,
        kit: Kit<'a>,
        creature: String,
        holding: &[usize],
    ) -> Result<Founded<'a>> {
        let tables = self.roller.tables;
        let beast = kit.words("beast");
        let has_a_beast =
            self.list_of(beast).is_some() && self.rules.can_afford(&[(beast, 1)], self.depth());
        let posts = self.posts(holding, has_a_beast);
        let hall = posts.iter().find(|(_, post)| *post == Post::Hall);
        let creatures = match Beast::named(tables, &creature) {
            beast if beast.is_known() => beast.called(2).to_owned(),
            _ => crate::words::plural(&creature.to_lowercase()),
        };
        let kind = [("creatures", creatures.as_str())];
        let person = |planner: &mut Self, part: &str, room: usize| {
            let name = planner.line(kit, part, &kind)?;
            Result::Ok(Person { name, place: planner.id(room), about: String::new() })
        };
        let name = self.line(kit, "name", &kind)?;
        let mut faction = Faction {
            id: format!("f{}", self.model.next_faction_number()).into(),
            name: self.chosen_ruler().map_or(name, |ruler| ruler.name.clone()),
            leader: person(self, "leader", holding[0])?,
            second: hall.map(|(room, _)| person(self, "second", *room)).transpose()?,
            kit: kit.name().into(),
            reward: self.figure("Reward")? as u32,
            price: self.figure("Sum")? as u32,
            ..Faction::default()
        };
        let names = names_of(&faction);
        let slots = [&as_slots(&names)[..], &kind].concat();
        self.describe(&mut faction, kit, &slots)?;
        if let Some(second) = &mut faction.second {
            second.about = self.line(kit, "second is", &slots)?;
        }
        for (number, (room, post)) in posts.iter().enumerate() {
            let earlier = posts[..number].iter().filter(|(_, other)| other == post).count();
            let part = kit.parts(post.word()).nth(earlier);
            self.man(*room, *post, part, &faction, &creature, &slots)?;
        }
        let ground = self.claim_between(level, holding, &faction.id);
        self.raise_the_alarm(&faction, &posts);
        self.hide_a_purse(&faction, holding[0])?;
        self.model.factions.push(faction);
        Ok(Founded { at: self.model.factions.len() - 1, kit, creature, posts, ground })
    }

    pub fn describe(&mut self, faction: &mut Faction, kit: Kit<'a>, slots: Slots) -> Result<()> {
        faction.about = self.line(kit, "about", slots)?;
        faction.leader.about = self.line(kit, "leader is", slots)?;
        faction.greeting = self.line(kit, "greeting", slots)?;
        faction.fear = self.line(kit, "fear", slots)?;
        faction.offer = self.line(kit, "offer", slots)?;
        faction.alarm = self.line(kit, "alarm", slots)?;
        Ok(())
    }
}
