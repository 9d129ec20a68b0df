//! Dealing with creatures: with whole bands, or with so many of one.

use crate::action::Verdict;
use crate::dungeon::{Creature, Edit, Fate, Loss, Place};
use crate::error::{Error, Result};
use crate::tables::{Beast, Tables};
use crate::words::{called, listed};

impl Verdict {
    /// Marks the creatures that it names; or else the wanderers; or else all that are at large in
    /// the place at a position, or its friends. Gives those that it came to, which may be none.
    pub(super) fn pass(
        &self,
        edit: &mut Edit,
        at: usize,
        tables: &Tables,
    ) -> Result<Vec<Creature>> {
        let wanderers = self.among(edit.expedition.met.clone(), tables);
        if !wanderers.is_empty() {
            return self.pass_on_wanderers(&mut edit.head().expedition.met, wanderers, tables);
        }
        let place = &edit.places[at];
        let residents = match self.band {
            // A band that has been dealt with may be named again, to change its fate.
            Some(_) => self.among(
                place.stock.creatures.iter().map(|band| place.rest_of(band)).collect(),
                tables,
            ),
            None if place.at_large().next().is_some() => place.at_large().collect(),
            // With nobody else at hand, the party has turned on its friends.
            None => {
                let is_a_friend =
                    |band: &&Creature| place.played.fates.get(&band.name) == Some(&Fate::Friendly);
                let friends = place.stock.creatures.iter().filter(is_a_friend);
                friends
                    .filter(|_| self.fate != Fate::Friendly)
                    .map(|it| place.rest_of(it))
                    .collect()
            }
        };
        if residents.is_empty() {
            return Ok(residents);
        }
        self.pass_on_residents(edit.at(at), residents, tables)
    }

    /// Those of some bands that it names; or all, if it names none.
    pub(super) fn among(&self, bands: Vec<Creature>, tables: &Tables) -> Vec<Creature> {
        let Some(name) = &self.band else { return bands };
        let spellings: [&dyn Fn(&Creature) -> String; 3] = [
            &|band| Beast::named(tables, &band.name).called(2).into(),
            &|band| Beast::named(tables, &band.name).called(1).into(),
            &|band| band.plural.clone(),
        ];
        let found =
            spellings.into_iter().map(|spelling| called(name, bands.iter().cloned(), spelling));
        found.filter(|found| !found.is_empty()).min_by_key(Vec::len).unwrap_or_default()
    }

    /// If it is of only some of a band: those.
    fn part_of(&self, bands: &[Creature], tables: &Tables) -> Result<Option<Creature>> {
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

    fn pass_on_wanderers(
        &self,
        met: &mut Vec<Creature>,
        bands: Vec<Creature>,
        tables: &Tables,
    ) -> Result<Vec<Creature>> {
        let part = self.part_of(&bands, tables)?;
        for band in met.iter_mut().filter(|band| bands.contains(band)) {
            *band = band.less(part.as_ref().map_or(band.count, |part| part.count));
        }
        met.retain(|band| band.count > 0);
        Ok(part.map_or(bands, |part| vec![part]))
    }

    fn pass_on_residents(
        &self,
        place: &mut Place,
        bands: Vec<Creature>,
        tables: &Tables,
    ) -> Result<Vec<Creature>> {
        let Some(part) = self.part_of(&bands, tables)? else {
            place.played.fates.extend(bands.iter().map(|band| (band.name.clone(), self.fate)));
            return Ok(bands);
        };
        let is_alike = |loss: &&mut Loss| loss.name == part.name && loss.fate == self.fate;
        match place.played.losses.iter_mut().find(is_alike) {
            Some(loss) => loss.count = loss.count.saturating_add(part.count),
            None => place.played.losses.push(Loss {
                name: part.name.clone(),
                count: part.count,
                fate: self.fate,
            }),
        }
        Ok(vec![part])
    }
}
