//! Turning a worn level about.

use super::Revamp;
use crate::dungeon::{Feature, LevelId, Place, PlaceId, TrickKind, WayId};
use crate::error::{Error, Result};
use crate::generate::RevampEvent;
use crate::generate::handiwork::Handiwork;
use crate::geometry::{Point, pt};

impl Revamp<'_> {
    /// North becomes south, and east west. A way that went straight up or down must now wind.
    pub(super) fn reverse(&mut self) -> Result<()> {
        let id = self.id();
        let level = &self.model.levels[self.level];
        let is_on_it = |place: &&Place| place.level.as_ref() == Some(&id);
        let refuse = |cause: String, hint: &str| {
            Err(Error::new(format!("level {id} cannot be reversed: {cause}"), hint))
        };
        match self
            .model
            .places
            .iter()
            .filter(is_on_it)
            .find(|place| place.marks.is_locked || place.id == self.model.party.place)
        {
            Some(place) if place.marks.is_locked => {
                return refuse(format!("{} is locked", place.in_the_key()), "unlock it first");
            }
            Some(_) => return refuse("the party is on it".into(), "wait until they have left"),
            None if level.under_construction => {
                return refuse("it is under construction".into(), "finish it first");
            }
            None => {}
        }
        let corner = pt(level.size[0], level.size[1]);
        let turn = |point: &mut Point| *point = corner - *point;
        let ids: Vec<PlaceId> =
            self.model.places.iter().filter(is_on_it).map(|place| place.id.clone()).collect();
        // All that is on the level turns with it, and is no worse for that.
        self.handiwork =
            Handiwork::among(&self.model, |place| place.is_handiwork() && !ids.contains(&place.id));
        let is_done = self.attempt(|model| {
            for place in model.places.iter_mut().filter(|place| ids.contains(&place.id)) {
                place
                    .outline
                    .rings
                    .iter_mut()
                    .chain(&mut place.walls)
                    .flatten()
                    .chain(&mut place.centre)
                    .for_each(turn);
                for Feature { at, outline, facing, .. } in &mut place.features {
                    outline.rings.iter_mut().flatten().chain([at]).for_each(turn);
                    *facing = (*facing % 360 + 180) % 360;
                }
            }
            for way in &mut model.ways {
                let from = ids.contains(&way.from);
                let to = way.to.as_ref().is_some_and(|to| ids.contains(to));
                way.at
                    .iter_mut()
                    .chain(&mut way.from_point)
                    .filter(|_| from)
                    .chain(way.to_point.iter_mut().filter(|_| to))
                    .for_each(turn);
                if from != to
                    && way.is_vertical()
                    && way.to.is_some()
                    && way.from != crate::dungeon::SURFACE
                {
                    way.make_winding();
                }
            }
            for wall in model.tricks.iter_mut().filter(|trick| {
                trick.level == id
                    && trick.kind == TrickKind::ShiftingWall
                    && trick.states.len() == 4
            }) {
                let opens: Vec<Vec<WayId>> =
                    wall.states.iter().map(|state| state.opens.clone()).collect();
                wall.states
                    .iter_mut()
                    .enumerate()
                    .for_each(|(at, state)| state.opens.clone_from(&opens[(at + 2) % 4]));
                wall.state = (wall.state + 2) % 4;
            }
            let labels = model
                .levels
                .iter_mut()
                .filter(|level| level.id == id)
                .flat_map(|level| &mut level.labels);
            labels.for_each(|label| turn(&mut label.at));
            // Their sheets stay as they drew them, and are no longer of this level.
            model
                .sketches
                .iter_mut()
                .filter(|sketch| sketch.level == id)
                .for_each(|sketch| sketch.source = None);
            model
                .sheets
                .iter_mut()
                .filter(|sheet| sheet.level == id)
                .for_each(|sheet| sheet.level = LevelId::default());
        });
        self.events.extend(is_done.then_some(RevampEvent::Reversed));
        Ok(())
    }
}
