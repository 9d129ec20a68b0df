//! What the referee may do to either crawl whatever the dice say:
//! add and remove places, draw and erase lines, or move the party.

use super::{Play, place_called};
use crate::dungeon::{Branch, MOST_TEXT, Place, Way};
use crate::error::{Error, Result};

impl Play<'_, '_> {
    /// The two ends that some words name. The first is the party's place unless they say otherwise.
    fn ends(&self, words: &str) -> Result<[usize; 2]> {
        let named = |name: &str| {
            place_called(self.edit, name.trim_start_matches("from ").trim_start_matches("to "))
        };
        match words.split_once(" to ").or_else(|| words.split_once(" and ")) {
            Some((from, to)) if named(words).is_err() => Ok([named(from)?, named(to)?]),
            _ => Ok([self.inside()?, named(words)?]),
        }
    }

    /// `add [NAME] [from PLACE]`.
    /// `fill` gives the new place its contents, after the place that it hangs from.
    pub fn add(
        &mut self,
        words: &str,
        fill: fn(&mut Self, [usize; 2], Option<&str>) -> Result<()>,
    ) -> Result<()> {
        let words = format!(" {words}");
        let tail = words
            .rsplit_once(" from ")
            .map(|(name, from)| (name, from, place_called(self.edit, from)));
        let (name, from) = match tail {
            Some((name, from, found)) if found.is_ok() || from.parse::<u32>().is_ok() => {
                (name.trim(), found?)
            }
            _ => (words.trim(), self.inside()?),
        };
        if self.edit.places[from].is_surface() || name.chars().count() > MOST_TEXT {
            return Err(Error::new(
                "a new place needs a short name, and a place to hang from",
                "write it like: add Old Well from 3",
            ));
        }
        let at = self.add_place(Place::default())?;
        let way =
            self.add_way(from, Way { to: Some(self.edit.places[at].id.clone()), ..Way::default() });
        let branch = Branch {
            from: self.edit.places[from].id.clone(),
            letter: self.edit.ways[way].exit.letter.clone(),
        };
        self.edit.at::<Place>(at).hangs = Some(branch.clone());
        self.cup().screened = true;
        fill(self, [from, at], Some(name).filter(|name| !name.is_empty()))?;
        self.told = Default::default();
        let [from, new] = [from, at].map(|at| self.edit.places[at].label());
        self.tell(format!("Added {new}, behind exit {} of {from}", branch.letter));
        Ok(())
    }

    /// `remove PLACE`. What hung from it hangs from the place before it, and a key that lay there
    /// is by its lock.
    pub fn remove(&mut self, words: &str) -> Result<()> {
        let at = place_called(self.edit, words)?;
        let gone = self.edit.places[at].clone();
        if at < 2 || gone.id == self.edit.party.place {
            let why = if at < 2 { "it is the way in" } else { "the party is there" };
            return Err(Error::new(
                format!("{} cannot be removed: {why}", gone.label()),
                "choose another place",
            ));
        }
        self.edit.withdraw::<Place>(at);
        self.erase_lines(|way| way.touches(&gone.id), Some(&gone.id));
        for at in 0..self.edit.places.len() {
            let mut place = self.edit.places[at].clone();
            for branch in [&mut place.came, &mut place.hangs] {
                if branch.as_ref().is_some_and(|branch| branch.from == gone.id) {
                    *branch = gone
                        .came
                        .clone()
                        .or(gone.hangs.clone())
                        .filter(|before| before.from != place.id);
                    branch.iter_mut().for_each(|branch| branch.letter.clear());
                }
            }
            place
                .findings
                .iter_mut()
                .for_each(|finding| finding.erased.retain(|way| !way.touches(&gone.id)));
            if place != self.edit.places[at] {
                *self.edit.at(at) = place;
            }
        }
        self.tell(format!("Removed {}", gone.label()));
        if let Some(boss) = gone.boss {
            let succession = super::pass_on_boss(self.edit, boss);
            self.tell(succession);
        }
        Ok(())
    }

    fn erase_lines(&mut self, is_it: impl Fn(&Way) -> bool, place: Option<&String>) -> usize {
        let mut gone: Vec<String> = place.into_iter().cloned().collect();
        while let Some(at) = self.edit.ways.iter().position(&is_it) {
            gone.push(self.edit.withdraw::<Way>(at).id);
        }
        while let Some(at) = self
            .edit
            .ways
            .iter()
            .position(|way| way.key_lies().is_some_and(|lies| gone.contains(lies)))
        {
            let Way { from, exit, .. } = self.edit.at(at);
            exit.lock.iter_mut().for_each(|lock| lock.lies = Some(from.clone()));
        }
        gone.len()
    }

    /// `unlink [PLACE to] PLACE`
    pub fn unlink(&mut self, words: &str) -> Result<()> {
        let [one, other] = self.ends(words)?.map(|at| self.edit.places[at].clone());
        let between = format!("between {} and {}", one.label(), other.label());
        if one.is_surface()
            || other.is_surface()
            || self.erase_lines(
                |way| way.touches(&one.id) && way.beyond(&one.id) == Some(&other.id),
                None,
            ) == 0
        {
            return Err(Error::new(
                format!("there is no line to erase {between}"),
                "name two places that a line joins",
            ));
        }
        self.tell(format!("Erased the line {between}"));
        Ok(())
    }

    /// `link [PLACE to] PLACE [one way]`
    pub fn link(&mut self, words: &str) -> Result<()> {
        let one_way = ["one way", "one-way"].iter().find_map(|ending| {
            words.strip_suffix(ending).filter(|rest| !rest.ends_with(char::is_alphanumeric))
        });
        let name = one_way.unwrap_or(words).trim();
        if name.is_empty() {
            return Err(Error::new(
                "link takes a place",
                "write it like: link 3, or link 3 one way",
            ));
        }
        let [here, there] = self.ends(name)?;
        if here == there || self.edit.places[here].is_surface() {
            return Err(Error::new(
                "a line runs from one place on the map to another",
                "name another place",
            ));
        }
        let one_way = one_way.is_some() || self.edit.places[there].is_surface();
        let way = self.add_line(here, there, Way { one_way, ..Way::default() });
        let (letter, label) = (&self.edit.ways[way].exit.letter, self.edit.places[there].label());
        let of = if self.edit.places[here].id == self.edit.party.place {
            String::new()
        } else {
            format!(" of {}", self.edit.places[here].label())
        };
        self.tell(format!(
            "Exit {letter}{of} now leads to {label}{}",
            if one_way { ", one way" } else { "" }
        ));
        Ok(())
    }

    /// `put PLACE`, which takes no time and rolls nothing.
    pub fn put(&mut self, words: &str) -> Result<()> {
        if words.is_empty() {
            return Err(Error::new("put takes a place", "write it like: put 3, or put outside"));
        }
        let there = place_called(self.edit, words)?;
        if self.edit.places[there].id == self.edit.party.place {
            return Err(Error::new("the party is there already", "name another place"));
        }
        self.arrive(None, there);
        self.tell(format!("The party is put in {}", self.edit.places[there].label()));
        Ok(())
    }
}
