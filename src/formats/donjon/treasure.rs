//! donjon's hoards, such as "800 cp, 110 pp, 4 x diamond (50 gp), an agate cup (25 gp), Wand of
//! Fear (rare, dmg 210)".

use crate::dungeon::{Jewel, Magic, Treasure};
use crate::words::split_outside_brackets;

/// Of one thing in one hoard.
const MOST_OF_A_KIND: usize = 1_000;
const MAGIC_KINDS: [&str; 4] = ["potion", "scroll", "ring", "sword"];

/// The game that the dungeon was stocked for, which says what its coins are worth.
#[derive(Clone, Copy)]
pub enum Coinage {
    FirstEdition,
    Later,
}

impl Coinage {
    fn gold_to_platinum(self) -> u64 {
        match self {
            Self::FirstEdition => 5,
            Self::Later => 10,
        }
    }
}

#[derive(Default)]
struct Purse {
    copper: u64,
    silver: u64,
    electrum: u64,
    gold: u64,
    platinum: u64,
}

impl Purse {
    /// False if the words are no sum of coins.
    fn add(&mut self, words: &str) -> bool {
        let Some((count, coin)) =
            words.split_once(' ').and_then(|(count, coin)| Some((figure(count)?, coin)))
        else {
            return false;
        };
        *match coin {
            "cp" => &mut self.copper,
            "sp" => &mut self.silver,
            "ep" => &mut self.electrum,
            "gp" => &mut self.gold,
            "pp" => &mut self.platinum,
            _ => return false,
        } += u64::from(count);
        true
    }

    /// Copper counts as silver, and electrum and platinum as gold, of the same worth.
    fn empty_into(self, hoard: &mut Treasure, coinage: Coinage) {
        let silver = self.silver + (self.copper + 5) / 10 + self.electrum % 2 * 5;
        let gold = self.gold + self.electrum / 2 + self.platinum * coinage.gold_to_platinum();
        hoard.silver = silver.try_into().unwrap_or(u32::MAX);
        hoard.gold = gold.try_into().unwrap_or(u32::MAX);
    }
}

fn figure(text: &str) -> Option<u32> {
    text.replace(',', "").parse().ok()
}

/// The hoard in a list, and those of its items that are none of ours. None if it lists no treasure.
pub fn read(list: &str, coinage: Coinage) -> Option<(Treasure, Vec<&str>)> {
    let mut hoard = Treasure::default();
    let mut purse = Purse::default();
    let mut others = Vec::new();
    for item in split_outside_brackets(list.trim_end_matches('.'), &[", ", "; "]) {
        if !item.starts_with("hoard total") && !purse.add(item) && !add_thing(&mut hoard, item) {
            others.push(item);
        }
    }
    purse.empty_into(&mut hoard, coinage);
    (!hoard.is_empty()).then_some((hoard, others))
}

/// False if it is no gem, jewel or magic item.
fn add_thing(hoard: &mut Treasure, item: &str) -> bool {
    let counted =
        item.split_once(" x ").and_then(|(count, rest)| Some((count.parse::<usize>().ok()?, rest)));
    let (count, item) = counted.unwrap_or((1, item));
    let count = count.min(MOST_OF_A_KIND);
    let (name, remark) =
        item.strip_suffix(')').and_then(|item| item.rsplit_once(" (")).unwrap_or((item, ""));
    let worth = remark.strip_suffix(" gp").and_then(figure);
    let kind = MAGIC_KINDS
        .into_iter()
        .find(|kind| name.to_lowercase().split(' ').any(|word| word == *kind));
    let has_an_article = ["a ", "an ", "A ", "An "].iter().any(|article| name.starts_with(article));
    let is_a_title = name.starts_with(char::is_uppercase) && !has_an_article;
    let is_enchanted = is_a_title && (name.contains(" of ") || kind.is_some())
        || name.contains('+')
        || remark.contains("dmg ");
    match worth {
        _ if is_enchanted => {
            let magic = Magic {
                kind: kind.unwrap_or("other").into(),
                name: name.into(),
                power: remark.into(),
                ..Magic::default()
            };
            hoard.magic.extend(std::iter::repeat_n(magic, count));
        }
        // A gem is named in a word or two, and a work of art is described.
        Some(worth) if !has_an_article && name.split(' ').count() <= 3 => {
            hoard.gems.extend(std::iter::repeat_n(worth, count))
        }
        Some(value) => {
            hoard.jewellery.extend(std::iter::repeat_n(Jewel { name: name.into(), value }, count))
        }
        None => return false,
    }
    true
}
