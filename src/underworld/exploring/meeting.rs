//! Meeting creatures, and what becomes of them and their treasure.

use super::Outing;
use crate::dice::Dice;
use crate::dungeon::{Creature, DeedKind, Fate, Place, Treasure};
use crate::error::{Error, Result};
use crate::tables::Beast;
use crate::underworld::stock::wandering_band;
use crate::words::{called, counted, grouped, listed};

impl Outing<'_, '_> {
    fn named(&self, bands: &[Creature]) -> String {
        let name = |band: &Creature| band.counted(&self.rules.tables);
        listed(&bands.iter().map(name).collect::<Vec<_>>())
    }

    pub(super) fn wanderer(&mut self) -> Result<()> {
        let level = self.edit.levels.iter().find(|level| Some(&level.id) == self.here().level.as_ref());
        let bands = match level.map(|level| &level.wanderers).filter(|own| !own.is_empty()) {
            Some(own) => {
                let face = self.roller.throw("creature", &Dice::plain(1, own.len() as u32))?;
                own[face as usize - 1]
                    .iter()
                    .map(|band| band.with_hit_points(&mut self.roller))
                    .collect::<Result<_>>()?
            }
            None => {
                wandering_band(self.rules, &mut self.roller, self.edit.expedition.size.unwrap_or(self.rules.party))?
            }
        };
        self.meet(&bands, true)?;
        self.party().met.extend(bands);
        Ok(())
    }

    /// Surprise on each side, the distance, and the reaction.
    pub(super) fn meet(&mut self, bands: &[Creature], is_wandering: bool) -> Result<()> {
        let surprise = (self.d6("surprise")? <= 2, self.d6("surprise")? <= 2);
        let dice: Dice = if surprise == (false, false) { "2d4x10" } else { "1d3x10" }.parse()?;
        let (size, is_closed_in) = (self.here().outline.bounds().size(), self.here().is_room() && !is_wandering);
        let farthest = if is_closed_in { i64::from(size.x.max(size.y) / 100 * 10).max(10) } else { i64::MAX };
        let feet = self.roller.throw("distance", &dice)?.min(farthest);
        let reaction = match self.roller.throw("reaction", &Dice::plain(2, 6))? {
            ..=5 => "hostile",
            6..=8 => "unsure",
            _ => "friendly",
        };
        let surprise = match surprise {
            (true, true) => "Both sides are surprised",
            (true, false) => "The party is surprised",
            (false, true) => "The creatures are surprised",
            (false, false) => "Nobody is surprised",
        };
        let (names, what) = (self.named(bands), if is_wandering { "Wandering" } else { "Meeting" });
        let figures = bands.iter().map(|band| {
            let hit_points: Vec<String> = band.hit_points.iter().map(u32::to_string).collect();
            let stats = is_wandering.then(|| band.stat_line(&Beast::named(&self.rules.tables, &band.name)));
            stats.into_iter().chain((!hit_points.is_empty()).then(|| format!("hp {}", hit_points.join(", "))))
        });
        let figures: Vec<String> = figures.flatten().filter(|figures| !figures.is_empty()).collect();
        let figures = if figures.is_empty() { String::new() } else { format!(" ({})", figures.join("; ")) };
        let referee = format!("{what}: {names}{figures}, at {feet} feet, {reaction}. {surprise}");
        self.happen(referee, format!("You meet {names}, {feet} feet away. {surprise}"));
        self.note_down(
            DeedKind::Meeting,
            format!(
                "{names}{} in {}, {reaction}",
                if is_wandering { " wandering" } else { "" },
                self.here().in_the_key()
            ),
            format!("Met {names}"),
            0,
        );
        Ok(())
    }

    /// Marks the creatures that are named; or else the wanderers, or else all that are at large here.
    pub(super) fn deal_with(&mut self, fate: Fate, words: &str) -> Result<()> {
        let ((fate, words), at) = (fate.with_words(words), self.inside()?);
        let pick = |bands: Vec<Creature>| {
            if words.is_empty() { bands } else { called(words, bands, |band| band.name.clone()) }
        };
        let wanderers = pick(self.edit.expedition.met.clone());
        let own =
            if words.is_empty() { self.here().at_large().cloned().collect() } else { self.here().creatures.clone() };
        let bands = if wanderers.is_empty() { pick(own) } else { wanderers.clone() };
        if bands.is_empty() {
            return Err(Error::cannot(format!("{} has no such creatures to deal with", self.here().in_the_key())));
        }
        if wanderers.is_empty() {
            self.edit.at::<Place>(at).fates.extend(bands.iter().map(|band| (band.name.clone(), fate)));
        }
        self.party().met.retain(|band| !wanderers.contains(band));
        let words = format!("{}: {}", self.named(&bands), fate.words());
        self.note_down(DeedKind::Meeting, words.clone(), words.clone(), 0);
        self.tell(words);
        Ok(())
    }

    /// `take`, or a part: `take gems`, `take 500 sp and magic`.
    pub(super) fn take(&mut self, words: &str) -> Result<()> {
        let at = self.inside()?;
        let left = self
            .here()
            .treasure_left()
            .filter(|_| !self.here().looted)
            .ok_or_else(|| Error::cannot("there is no treasure here to take"))?;
        let (mut part, mut amount) = (Treasure::default(), None);
        let words = words.to_lowercase().replace(',', "");
        for word in words.split(' ').filter(|word| !["and", "the"].contains(word)) {
            match word {
                "" | "all" => part = left.clone(),
                "sp" | "silver" => part.silver = amount.take().unwrap_or(left.silver),
                "gp" | "gold" => part.gold = amount.take().unwrap_or(left.gold),
                "coins" if amount.is_none() => (part.silver, part.gold) = (left.silver, left.gold),
                "gems" | "gem" => part.gems = some_of(&left.gems, amount.take()),
                "jewellery" | "jewelry" | "jewels" | "jewel" => {
                    part.jewellery = some_of(&left.jewellery, amount.take())
                }
                "magic" => part.magic = some_of(&left.magic, amount.take()),
                _ => amount = Some(word.parse().map_err(|_| {
                    Error::new(
                        format!("\"{word}\" is no part of a treasure"),
                        "write it like: take 500 sp and gems; the parts are silver, gold, gems, jewellery and magic",
                    )
                })?),
            }
        }
        if part.silver > left.silver || part.gold > left.gold || part.is_empty() {
            return Err(Error::new(
                "there is not that much here",
                format!("what is left is {}", in_words(&left, true)),
            ));
        }
        self.carry_off(at, &part);
        let guards: Vec<Creature> = self.here().at_large().cloned().collect();
        if !guards.is_empty() {
            self.tell(format!("Mind: it is guarded by {}", self.named(&guards)));
        }
        left.concealment.into_iter().for_each(|cache| self.tell(format!("Mind how it was kept: {cache}")));
        Ok(())
    }

    pub(super) fn carry_off(&mut self, at: usize, part: &Treasure) {
        let place: &mut Place = self.edit.at(at);
        place.taken.get_or_insert_default().add(part);
        place.looted = place.treasure_left().is_none_or(|left| left.is_empty());
        let (from, worth) = (place.in_the_key(), part.worth(self.rules.silver_to_gold));
        self.note_down(
            DeedKind::Treasure,
            format!("{}, from {from}", in_words(part, true)),
            in_words(part, false),
            worth,
        );
        self.tell(format!("They take {}: {} gp in all", in_words(part, true), grouped(worth)));
        self.say(format!("You take {}", in_words(part, false)));
    }
}

/// The players are not told which things are magic, or what they do.
fn in_words(hoard: &Treasure, for_referee: bool) -> String {
    let coins = [(hoard.silver, "sp"), (hoard.gold, "gp")].into_iter().filter(|(count, _)| *count > 0);
    let gems = (!hoard.gems.is_empty()).then(|| counted(hoard.gems.len(), "gem", "gems"));
    let magic = hoard
        .magic
        .iter()
        .map(|magic| if for_referee { magic.name.clone() } else { format!("something curious ({})", magic.kind) });
    let parts = coins.map(|(count, coin)| format!("{} {coin}", grouped(count))).chain(gems);
    listed(&parts.chain(hoard.jewellery.iter().map(|jewel| jewel.name.clone())).chain(magic).collect::<Vec<_>>())
}

fn some_of<T: Clone>(things: &[T], count: Option<u32>) -> Vec<T> {
    things.iter().take(count.map_or(usize::MAX, |count| count as usize)).cloned().collect()
}
