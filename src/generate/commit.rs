//! Writes a stack's work into the model:
//! fills out each new level, then stocks it, dresses it and names its ways.

use std::collections::{BTreeMap, BTreeSet};

use super::dress::{dress, theme_of};
use super::layout::{self, Finished, fresh_ids};
use super::stack::{LevelLink, Stack, Storey};
use super::stock::{aim_rolled_maps, stock, stock_a_lair};
use super::work::Work;
use crate::dungeon::{Level, Model, Place, SURFACE, Trick, TrickKind, Way, WayKind};
use crate::error::Result;
use crate::geometry::Point;
use crate::tables::{Roller, without_its_label};
use crate::words::{capitalised, letters};

impl Work<'_> {
    /// A level that is not in the model yet goes in before the one at `position`.
    pub fn commit(&self, model: &mut Model, stack: Stack, mut position: usize) -> Result<()> {
        let taken: BTreeSet<String> = model.ids().map(String::from).collect();
        let depths: Vec<u32> = stack.storeys.iter().map(|storey| storey.level.depth).collect();
        let built = crate::threads::each(stack.storeys, |storey| {
            let old: Vec<&Place> = model
                .places
                .iter()
                .filter(|place| place.level.as_ref() == Some(&storey.level.id))
                .take(storey.draft.old)
                .collect();
            let level = self.level(storey, &old, &taken, "");
            (self.step)();
            level
        });
        let mut ids = Vec::new();
        let mut first_tricks = Vec::new();
        for result in built {
            let (storey, finished) = result?;
            let old = model
                .places
                .iter_mut()
                .filter(|place| place.level.as_ref() == Some(&storey.level.id))
                .take(storey.draft.old);
            old.zip(&storey.draft.spaces)
                .for_each(|(place, space)| place.features.clone_from(&space.features));
            match model
                .levels
                .iter_mut()
                .rev()
                .find(|level| storey.draft.old > 0 && level.id == storey.level.id)
            {
                Some(level) => *level = storey.level,
                None => {
                    model.levels.insert(position, storey.level);
                    position += 1;
                }
            }
            first_tricks.push(model.tricks.len());
            model.places.extend(finished.places);
            model.ways.extend(finished.ways);
            model.tricks.extend(finished.tricks);
            ids.push(finished.ids);
        }
        let mut roller = self.roller("ways", position as u32);
        let mut way_ids = fresh_ids("w".into(), &taken);
        for LevelLink { mut way, ends, device } in stack.links {
            roller.depth =
                ends[0].or(ends[1]).map_or(roller.depth, |(storey, _)| depths[storey].into());
            let [from, to] =
                ends.map(|end| end.map(|(storey, (space, at))| (ids[storey][space].clone(), at)));
            if let Some((from, at)) = from {
                way.from = from;
                way.from_point = Some(at);
            }
            if let Some((to, at)) = to {
                way.to = Some(to);
                way.to_point = Some(at);
                way.end = None;
                way.to_depth = None;
            }
            // One that has an id was waiting for this level.
            if !way.id.is_empty() {
                model
                    .ways
                    .iter_mut()
                    .filter(|waiting| waiting.id == way.id)
                    .for_each(|waiting| waiting.clone_from(&way));
                continue;
            }
            way.id = way_ids.next().unwrap_or_default();
            match device {
                Some((storey, device)) => {
                    let trick = &mut model.tricks[first_tricks[storey] + device];
                    trick.ways.push(way.id.clone());
                    trick.wire();
                }
                None => describe(&mut roller, &mut way)?,
            }
            model.ways.push(way);
        }
        aim_rolled_maps(&mut self.roller("maps", 0), &mut model.places, self.rules.silver_to_gold)
    }

    /// `old` are the places that the level has, of which the draft was thawed from the first or
    /// from none.
    /// A `round` sets its stock apart from that of earlier rooms with the same ids.
    pub fn level(
        &self,
        mut storey: Storey,
        old: &[&Place],
        taken: &BTreeSet<String>,
        round: &str,
    ) -> Result<(Storey, Finished)> {
        let id = storey.level.id.clone();
        let depth = storey.level.depth;
        let draft = &mut storey.draft;
        if draft.vault.is_none() && draft.rooms().any(|room| room >= draft.old) {
            layout::fill_out(&mut self.stream(&format!("annexes/{id}")), draft, |stream, draft| {
                super::tricks::fit(stream, draft, &storey.wishes, depth)
            });
        }
        let mut roller = self.roller(&format!("names/{id}"), depth);
        roller.round = round.into();
        let mut names = draft
            .districts
            .iter()
            .map(|district| roller.text(&format!("District: {}", district.word())))
            .collect::<Result<Vec<_>>>()?;
        for (place, space) in old.iter().zip(&draft.spaces[..draft.old]) {
            place.district_name.iter().for_each(|name| names[space.district].clone_from(name));
        }
        let mut finished = layout::finish(draft, &id, &old[..draft.old], &names, taken);
        for way in &mut finished.ways {
            way.is_new = self.rules.plans;
        }
        self.fill(&mut roller, &mut storey.level, old, &mut finished)?;
        Ok((storey, finished))
    }

    pub fn describe_trick(&self, roller: &mut Roller, trick: &mut Trick) -> Result<()> {
        if let Some((table, row)) = self.rules.trick(trick.kind.word()) {
            trick.description = capitalised(&roller.fill(table.cell(row, "Detail"))?);
            if trick.kind == TrickKind::IllusionRoom {
                trick.semblance = without_its_label(&trick.description).into();
            }
            trick.turns =
                Some(table.cell(row, "Turns")).filter(|turns| !turns.is_empty()).map(String::from);
        }
        Ok(())
    }

    /// Gives a level's new places their words and their contents.
    pub fn fill(
        &self,
        roller: &mut Roller,
        level: &mut Level,
        old: &[&Place],
        finished: &mut Finished,
    ) -> Result<()> {
        let theme = theme_of(roller, level)?;
        if level.name.is_empty() {
            level.name = roller.fill(theme.row.text())?;
            if level.description.is_empty() {
                level.description = capitalised(&roller.fill(theme.cell("Description"))?);
            }
        }
        // A fickle door is one door, though it is two ways.
        let mut doors: BTreeMap<Vec<Point>, String> = BTreeMap::new();
        for way in finished.ways.iter_mut().filter(|way| way.secret && way.description.is_empty()) {
            let rolled = roller.sentence("Secret door")?;
            way.description.clone_from(doors.entry(way.at.clone()).or_insert(rolled));
        }
        let used: BTreeSet<String> = old
            .iter()
            .copied()
            .chain(&finished.places)
            .filter_map(|place| Some(place.key.as_ref()?.to_lowercase()))
            .collect();
        let mut letters = (0..).map(letters).filter(|letter| !used.contains(letter));
        for trick in &mut finished.tricks {
            self.describe_trick(roller, trick)?;
            let hosts = &trick.places[..trick.kind.keyed_places()];
            finished
                .places
                .iter_mut()
                .filter(|place| place.key.is_none() && hosts.contains(&place.id))
                .for_each(|place| place.key = letters.next());
        }
        if let Some(vault) = &finished.vault.clone() {
            let Finished { places, remotest, tricks, .. } = finished;
            stock_a_lair(self.rules, roller, places, remotest, tricks, vault)?;
        } else if finished.places.iter().any(Place::is_room) {
            stock(
                self.rules,
                roller,
                &level.id,
                &mut finished.places,
                &finished.remotest,
                letters,
            )?;
        }
        if self.rules.plans {
            // The plan dresses the rooms, once it knows who lives in them.
            return Ok(());
        }
        dress(roller, theme.cell("Detail"), &mut finished.places, &finished.ways, None)
    }
}

pub fn describe(roller: &mut Roller, way: &mut Way) -> Result<()> {
    way.description =
        roller.sentence(&format!("Way: {}", if way.spiral { "spiral" } else { way.noun() }))?;
    if way.from == SURFACE {
        let table = roller.tables.get(if way.kind == WayKind::Chimney {
            "Entrance: chimney"
        } else {
            "Entrance: stairs"
        })?;
        let row = roller.row(table)?;
        way.leads = Some(roller.fill(row.text())?);
        way.above = capitalised(&roller.fill(table.cell(row, "Description"))?);
    }
    Ok(())
}
