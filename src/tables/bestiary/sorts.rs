//! Tells what sort of creature a referee's is, by the words of its name and its stat block.

use std::collections::{BTreeMap, BTreeSet};

use super::Beast;
use crate::tables::Tables;
use crate::words::singular;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Sort {
    /// They talk, and so can be a faction.
    Folk,
    Unknown,
    Dead,
    Beast,
    Ooze,
}

impl Sort {
    const TOLD: [Self; 4] = [Self::Folk, Self::Dead, Self::Beast, Self::Ooze];

    pub fn word(self) -> &'static str {
        match self {
            Self::Folk => "folk",
            Self::Unknown => "",
            Self::Dead => "dead",
            Self::Beast => "beast",
            Self::Ooze => "ooze",
        }
    }

    pub fn named(word: &str) -> Self {
        Self::TOLD.into_iter().find(|sort| sort.word() == word).unwrap_or(Self::Unknown)
    }
}

pub struct Sorts<'a> {
    by_word: BTreeMap<&'a str, Sort>,
    large: BTreeSet<&'a str>,
    tame: BTreeSet<&'a str>,
}

impl Tables {
    /// Those of a row of `Sorts`.
    pub fn words_of_a_sort(&self, sort: &str) -> impl Iterator<Item = &str> {
        let table = self.find_or_usual("Sorts");
        let row = table.and_then(|table| table.rows.iter().find(|row| row.text() == sort));
        table.zip(row).into_iter().flat_map(|(table, row)| table.cell(row, "Words").split(", "))
    }
}

/// In the singular, and the last first: a wolf spider is a spider.
fn nouns(text: &str) -> Vec<String> {
    let text = text.to_lowercase();
    let head = text.split(" of ").next().unwrap_or_default();
    head.rsplit(|letter: char| !letter.is_alphabetic()).map(singular).collect()
}

impl<'a> Sorts<'a> {
    pub fn of(tables: &'a Tables) -> Self {
        let words = |sort: Sort| tables.words_of_a_sort(sort.word()).map(move |word| (word, sort));
        Self {
            by_word: Sort::TOLD.into_iter().flat_map(words).collect(),
            large: tables.words_of_a_sort("large").collect(),
            tame: tables.words_of_a_sort("tame").collect(),
        }
    }

    pub fn sort_of(&self, beast: &Beast) -> Sort {
        let told_by = |text: &str| {
            nouns(text).iter().find_map(|noun| self.by_word.get(noun.as_str()).copied())
        };
        let block = beast.block;
        let dead = block.filter(|block| block.is_undead).map(|_| Sort::Dead);
        dead.or_else(|| told_by(beast.called(1)))
            .or_else(|| block.filter(|block| block.has_speech).map(|_| Sort::Folk))
            .or_else(|| told_by(&block?.kind))
            .unwrap_or(Sort::Unknown)
    }

    pub fn is_large(&self, beast: &Beast) -> bool {
        let noun = nouns(beast.called(1)).into_iter().take(1);
        let size = beast.block.and_then(|block| nouns(&block.kind).pop());
        noun.chain(size).any(|word| self.large.contains(word.as_str()))
    }

    /// Whether it could be living in a dungeon, as a camel or a shark could not.
    pub fn could_lair(&self, beast: &Beast) -> bool {
        let is_tame = nouns(beast.called(1)).first().is_some_and(|it| self.tame.contains(&**it));
        !is_tame && beast.block.is_none_or(|block| !block.is_out_of_place)
    }
}
