//! Dealing with creatures, in an Underworld or a pointcrawl:
//! with whole bands, or with so many of one.

use super::{Creature, Fate, Loss, Place};
use crate::error::{Error, Result};
use crate::tables::{Beast, Tables};
use crate::words::{called, listed};

/// What the referee says has become of some creatures, such as "2 orcs fled".
pub struct Verdict<'a> {
    pub fate: Fate,
    count: Option<u32>,
    name: Option<&'a str>,
}

impl<'a> Verdict<'a> {
    /// A fate at the end of the words takes the place of the verb's.
    pub fn read(verb: Fate, words: &'a str) -> Self {
        let (before, last) = words.rsplit_once(' ').unwrap_or(("", words));
        let (fate, words) = Fate::named(last).map_or((verb, words), |fate| (fate, before));
        let (first, rest) = words.split_once(' ').unwrap_or((words, ""));
        let count = first.parse().ok();
        let name = if count.is_some() { rest } else { words };
        Self { fate, count, name: Some(name).filter(|name| !name.is_empty()) }
    }

    pub fn name(&self) -> Option<&str> {
        self.name
    }

    /// Those of some bands that it names; or all, if it names none.
    pub fn among(&self, bands: Vec<Creature>, tables: &Tables) -> Vec<Creature> {
        let Some(name) = self.name else { return bands };
        let spellings: [&dyn Fn(&Creature) -> String; 3] = [
            &|band| Beast::named(tables, &band.name).called(2).into(),
            &|band| Beast::named(tables, &band.name).called(1).into(),
            &|band| band.plural.clone(),
        ];
        let found =
            spellings.into_iter().map(|spelling| called(name, bands.iter().cloned(), spelling));
        found.filter(|found| !found.is_empty()).min_by_key(Vec::len).unwrap_or_default()
    }

    /// A band that has been dealt with may be named again, to change its fate.
    pub fn among_those_in(&self, place: &Place, tables: &Tables) -> Vec<Creature> {
        match self.name {
            Some(_) => {
                self.among(place.creatures.iter().map(|band| place.rest_of(band)).collect(), tables)
            }
            None => place.at_large().collect(),
        }
    }

    /// If it is of only some of a band: those.
    pub fn part_of(&self, bands: &[Creature], tables: &Tables) -> Result<Option<Creature>> {
        let Some(count) = self.count else { return Ok(None) };
        let all = bands.iter().fold(0, |all, band| band.count.saturating_add(all));
        let names: Vec<String> = bands.iter().map(|band| band.counted(tables)).collect();
        match bands {
            _ if count >= all => Ok(None),
            [band] if (1..band.count).contains(&count) => {
                Ok(Some(Creature { count, ..band.clone() }))
            }
            [_] => Err(Error::new(
                format!("that cannot be said of {count} of {}", listed(&names)),
                format!("give a number from 1 to {all}"),
            )),
            _ => Err(Error::new(
                format!("{count} of which? There are {}", listed(&names)),
                "name one band",
            )),
        }
    }

    /// Marks some of a place's bands, and gives the creatures that this came to.
    pub fn pass(
        &self,
        place: &mut Place,
        bands: Vec<Creature>,
        tables: &Tables,
    ) -> Result<Vec<Creature>> {
        let Some(part) = self.part_of(&bands, tables)? else {
            place.fates.extend(bands.iter().map(|band| (band.name.clone(), self.fate)));
            return Ok(bands);
        };
        let is_alike = |loss: &&mut Loss| loss.name == part.name && loss.fate == self.fate;
        match place.losses.iter_mut().find(is_alike) {
            Some(loss) => loss.count = loss.count.saturating_add(part.count),
            None => place.losses.push(Loss {
                name: part.name.clone(),
                count: part.count,
                fate: self.fate,
            }),
        }
        Ok(vec![part])
    }
}
