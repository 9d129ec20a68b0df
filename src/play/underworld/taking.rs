//! Taking treasure: all of it, so much of one kind, or one piece.

use super::Outing;
use crate::dungeon::{Creature, DeedKind, Place, Treasure};
use crate::error::{Error, Result};
use crate::words::{called, counted, grouped, listed};

#[derive(Clone, Copy, PartialEq)]
enum TreasureKind {
    Silver,
    Gold,
    Coins,
    Gems,
    Jewellery,
    Magic,
}

impl TreasureKind {
    fn named(word: &str) -> Option<Self> {
        match word {
            "sp" | "silver" => Some(Self::Silver),
            "gp" | "gold" => Some(Self::Gold),
            "coins" => Some(Self::Coins),
            "gems" | "gem" => Some(Self::Gems),
            "jewellery" | "jewelry" | "jewels" | "jewel" => Some(Self::Jewellery),
            "magic" => Some(Self::Magic),
            _ => None,
        }
    }
}

/// One thing that is asked for.
enum Wanted {
    All,
    /// So many; or with no count, all.
    Some {
        kind: TreasureKind,
        count: Option<u32>,
    },
    GemsWorth {
        worth: u32,
        count: u32,
    },
    /// A piece of jewellery or of magic.
    Piece(String),
}

impl Wanted {
    /// Such as "500 sp", "gems 2", "gem worth 100 gp" or "jet ring".
    /// Amounts need no "and" between them.
    fn read(phrase: &str) -> Vec<Self> {
        let bare = phrase.replace(',', "");
        let words: Vec<&str> = bare.split_whitespace().filter(|word| *word != "the").collect();
        Self::amounts(&words).unwrap_or_else(|| vec![Self::Piece(phrase.trim().into())])
    }

    fn amounts(words: &[&str]) -> Option<Vec<Self>> {
        let number = |word: &&str| word.parse::<u32>().ok();
        if let [] | ["all"] = words {
            return Some(vec![Self::All]);
        }
        let mut words = words.iter().copied().peekable();
        let mut wanted = Vec::new();
        let mut count_follows = None;
        while let Some(first) = words.next() {
            let leading = number(&first);
            let kind = TreasureKind::named(if leading.is_some() { words.next()? } else { first })?;
            if kind == TreasureKind::Gems
                && words.next_if(|word| ["worth", "of"].contains(word)).is_some()
            {
                let worth = number(&words.next()?)?;
                words.next_if_eq(&"gp");
                wanted.push(Self::GemsWorth { worth, count: leading.unwrap_or(1) });
                continue;
            }
            // "gems 2 gold 10" and "gems 10 gold" are told apart by how they end.
            let ends_in_a_number = || words.clone().last().as_ref().and_then(number).is_some();
            let count =
                match leading.is_none() && *count_follows.get_or_insert_with(ends_in_a_number) {
                    true => words.next_if(|word| number(word).is_some()).as_ref().and_then(number),
                    false => leading,
                };
            if kind == TreasureKind::Coins && count.is_some() {
                return None;
            }
            wanted.push(Self::Some { kind, count });
        }
        Some(wanted)
    }

    /// What it comes to; none if a hoard has not so many coins, or no such piece.
    fn out_of(&self, left: &Treasure) -> Option<Treasure> {
        fn so_many<T: Clone>(things: &[T], count: Option<u32>) -> Vec<T> {
            things.iter().take(count.map_or(usize::MAX, |count| count as usize)).cloned().collect()
        }
        let coins = |there: u32, count: Option<u32>| {
            Some(count.unwrap_or(there)).filter(|count| *count <= there)
        };
        let mut part = Treasure::default();
        match *self {
            Self::All => part.add(left),
            Self::Some { kind: TreasureKind::Silver, count } => {
                part.silver = coins(left.silver, count)?
            }
            Self::Some { kind: TreasureKind::Gold, count } => part.gold = coins(left.gold, count)?,
            Self::Some { kind: TreasureKind::Coins, .. } => {
                part.silver = left.silver;
                part.gold = left.gold;
            }
            Self::Some { kind: TreasureKind::Gems, count } => {
                part.gems = so_many(&left.gems, count)
            }
            Self::Some { kind: TreasureKind::Jewellery, count } => {
                part.jewellery = so_many(&left.jewellery, count)
            }
            Self::Some { kind: TreasureKind::Magic, count } => {
                part.magic = so_many(&left.magic, count)
            }
            Self::GemsWorth { worth, count } => {
                let alike: Vec<u32> =
                    left.gems.iter().copied().filter(|gem| *gem == worth).collect();
                part.gems = so_many(&alike, Some(count));
            }
            Self::Piece(ref name) => return pieces_called(name, left).into_iter().next(),
        }
        Some(part)
    }
}

/// Each piece of jewellery or magic that a name could mean, as a treasure by itself.
fn pieces_called(name: &str, hoard: &Treasure) -> Vec<Treasure> {
    let jewels = hoard
        .jewellery
        .iter()
        .map(|jewel| Treasure { jewellery: vec![jewel.clone()], ..Treasure::default() });
    let magic = hoard
        .magic
        .iter()
        .map(|magic| Treasure { magic: vec![magic.clone()], ..Treasure::default() });
    called(name, jewels.chain(magic), |piece| in_words(piece, Hearer::Referee))
}

/// The part of a hoard that some words ask for.
fn part_of(hoard: &Treasure, words: &str) -> Result<Treasure> {
    let words = words.to_lowercase();
    // A piece's own name may have an "and" in it.
    let phrases = if pieces_called(&words, hoard).is_empty() {
        words.split(" and ").collect()
    } else {
        vec![&*words]
    };
    let what_is_left = || format!("what is left is {}", in_words(hoard, Hearer::Referee));
    let mut part = Treasure::default();
    for wanted in phrases.into_iter().flat_map(Wanted::read) {
        let left = hoard.less(&part);
        if let Wanted::Piece(name) = &wanted {
            let mut names: Vec<String> = pieces_called(name, &left)
                .iter()
                .map(|piece| in_words(piece, Hearer::Referee))
                .collect();
            names.dedup();
            match names.len() {
                0 => {
                    return Err(Error::new(
                        format!("\"{name}\" is no part of this treasure"),
                        what_is_left(),
                    ));
                }
                1 => {}
                _ => {
                    return Err(Error::new(
                        format!("\"{name}\" could be {}", listed(&names)),
                        "give more of its name",
                    ));
                }
            }
        }
        part.add(
            &wanted
                .out_of(&left)
                .ok_or_else(|| Error::new("there is not that much here", what_is_left()))?,
        );
    }
    if part.is_empty() {
        return Err(Error::new("there is not that much here", what_is_left()));
    }
    Ok(part)
}

impl Outing<'_, '_> {
    pub(super) fn take(&mut self, words: &str) -> Result<()> {
        let at = self.inside()?;
        let left = self.here().treasure_left().filter(|_| !self.here().looted);
        let left = left.ok_or_else(|| Error::cannot("there is no treasure here to take"))?;
        self.carry_off(at, &part_of(&left, words)?);
        let guards: Vec<Creature> = self.here().at_large().collect();
        if !guards.is_empty() {
            self.tell(format!("Mind: it is guarded by {}", self.named(&guards)));
        }
        if let Some(cache) = left.concealment {
            self.tell(format!("Mind how it was kept: {cache}"));
        }
        Ok(())
    }

    pub(super) fn carry_off(&mut self, at: usize, part: &Treasure) {
        let place: &mut Place = self.edit.at(at);
        place.taken.get_or_insert_default().add(part);
        place.looted = place.treasure_left().is_none_or(|left| left.is_empty());
        let from = place.in_the_key();
        let worth = part.worth(self.rules.silver_to_gold);
        let as_it_is = in_words(part, Hearer::Referee);
        let as_it_looks = in_words(part, Hearer::Players);
        self.tell(format!("They take {as_it_is}: {} gp in all", grouped(worth)));
        self.say(format!("You take {as_it_looks}"));
        self.note_down(DeedKind::Treasure, format!("{as_it_is}, from {from}"), as_it_looks, worth);
    }
}

#[derive(Clone, Copy)]
enum Hearer {
    Referee,
    Players,
}

/// The players are not told which things are magic, or what they do.
fn in_words(hoard: &Treasure, hearer: Hearer) -> String {
    let coins =
        [(hoard.silver, "sp"), (hoard.gold, "gp")].into_iter().filter(|(count, _)| *count > 0);
    let coins = coins.map(|(count, coin)| format!("{} {coin}", grouped(count)));
    let gems = (!hoard.gems.is_empty()).then(|| counted(hoard.gems.len(), "gem", "gems"));
    let jewellery = hoard.jewellery.iter().map(|jewel| jewel.name.clone());
    let magic = hoard.magic.iter().map(|magic| match hearer {
        Hearer::Referee => magic.name.clone(),
        Hearer::Players => format!("something curious ({})", magic.kind),
    });
    listed(&coins.chain(gems).chain(jewellery).chain(magic).collect::<Vec<_>>())
}
