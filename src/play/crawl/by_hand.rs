//! What the referee may do to either crawl whatever the dice say:
//! add and remove places, draw and erase lines, or move the party.

use super::boss::pass_on_boss;
use super::play::Play;
use crate::action::CrawlAction;
use crate::dungeon::{Branch, MOST_TEXT, Mention, Place, PlaceId, SpotId, Topic, Way};
use crate::error::{Error, Result};
use crate::event::CrawlEvent;
use crate::words::on_one_line;

/// Gives a new place its contents. The positions are of the place that it hangs from, and its own.
type Fill = fn(&mut Play, [usize; 2], Option<&str>) -> Result<()>;
/// Replaces a result of the place at a position, with the row that is named or else a rolled one.
type Redo = fn(&mut Play, usize, Topic, Option<&str>) -> Result<()>;

impl Play<'_, '_> {
    pub fn perform_by_hand(
        &mut self,
        action: &CrawlAction,
        topics: &[Topic],
        fill: Fill,
        redo: Redo,
    ) -> Result<()> {
        match action {
            CrawlAction::Add { name, from } => self.add(name, from.as_ref(), fill),
            CrawlAction::Remove { place } => self.remove(place),
            CrawlAction::Link { from, to, one_way } => self.link(from.as_ref(), to, *one_way),
            CrawlAction::Unlink { from, to } => self.unlink(from.as_ref(), to),
            CrawlAction::Redo { topic, row, place } if topics.contains(topic) => {
                redo(self, self.place_or_here(place.as_ref())?, *topic, row.as_deref())
            }
            CrawlAction::Redo { topic, .. } => {
                Err(Error::cannot(format!("this crawl rolls no {}", topic.word())))
            }
        }
    }

    fn add(&mut self, name: &str, from: Option<&PlaceId>, fill: Fill) -> Result<()> {
        let name = &on_one_line(name);
        let from = self.place_or_here(from)?;
        if name.chars().count() > MOST_TEXT {
            return Err(Error::new(
                "a new place needs a short name",
                format!("keep it to {MOST_TEXT} letters"),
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
        fill(self, [from, at], Some(name.as_str()).filter(|name| !name.is_empty()))?;
        self.events.clear();
        let [from, place] = [from, at].map(|at| self.mention(at));
        self.emit(CrawlEvent::Added { place, exit: branch.letter, from });
        Ok(())
    }

    /// What hung from it hangs from the place before it, and a key that lay there is by its lock.
    fn remove(&mut self, place: &PlaceId) -> Result<()> {
        let at = self.edit.find_place(place)?;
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
            for branch in [&mut place.played.came, &mut place.hangs] {
                if branch.as_ref().is_some_and(|branch| branch.from == gone.id) {
                    *branch = gone
                        .played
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
        self.emit(CrawlEvent::Removed(Mention::in_a_crawl(&gone)));
        if let Some(boss) = gone.stock.boss.clone() {
            let succession = pass_on_boss(self.edit, boss);
            self.emit(succession);
        }
        Ok(())
    }

    fn erase_lines(&mut self, is_it: impl Fn(&Way) -> bool, place: Option<&PlaceId>) -> usize {
        let mut gone: Vec<SpotId> = place.into_iter().map(SpotId::from).collect();
        while let Some(at) = self.edit.ways.iter().position(&is_it) {
            gone.push(SpotId::from(&self.edit.withdraw::<Way>(at).id));
        }
        while let Some(at) = self
            .edit
            .ways
            .iter()
            .position(|way| way.key_lies().is_some_and(|lies| gone.contains(lies)))
        {
            let Way { from, exit, .. } = self.edit.at(at);
            exit.lock.iter_mut().for_each(|lock| lock.lies = Some(SpotId::from(&*from)));
        }
        gone.len()
    }

    fn unlink(&mut self, from: Option<&PlaceId>, to: &PlaceId) -> Result<()> {
        let ends = [self.place_or_here(from)?, self.edit.find_place(to)?];
        let [one, other] = ends.map(|at| self.edit.places[at].clone());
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
        self.emit(CrawlEvent::Unlinked(ends.map(|at| self.mention(at))));
        Ok(())
    }

    fn link(&mut self, from: Option<&PlaceId>, to: &PlaceId, one_way: bool) -> Result<()> {
        let here = self.place_or_here(from)?;
        let there = self.edit.find_place(to)?;
        if here == there {
            return Err(Error::new(
                "a line runs from one place on the map to another",
                "name another place",
            ));
        }
        let one_way = one_way || self.edit.places[there].is_surface();
        let way = self.add_line(here, there, Way { one_way, ..Way::default() });
        let is_elsewhere = self.edit.places[here].id != self.edit.party.place;
        self.emit(CrawlEvent::Linked {
            exit: self.edit.ways[way].exit.letter.clone(),
            from: is_elsewhere.then(|| self.mention(here)),
            to: self.mention(there),
            one_way,
        });
        Ok(())
    }

    /// It takes no time, and rolls nothing.
    pub fn put(&mut self, place: &PlaceId) -> Result<()> {
        let there = self.edit.find_place(place)?;
        if self.edit.places[there].id == self.edit.party.place {
            return Err(Error::new("the party is there already", "name another place"));
        }
        self.arrive(None, there);
        self.emit(CrawlEvent::Put(self.mention(there)));
        Ok(())
    }
}
