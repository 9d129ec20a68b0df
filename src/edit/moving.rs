//! Moving and resizing a place.

use super::pen::Pen;
use crate::dungeon::{Place, PlaceId, Shape, Way};
use crate::error::{Error, Result};
use crate::event::PencilEvent;
use crate::geometry::{Bounds, Length, Point, circle, regular};

impl Pen<'_, '_> {
    /// A trick that is built of several rooms moves whole.
    pub(super) fn shift(&mut self, id: &PlaceId, by: Point) -> Result<()> {
        let work = self
            .edit
            .tricks
            .iter()
            .find(|trick| trick.kind.is_built_whole() && trick.places.contains(id))
            .cloned();
        if work.is_none() && !self.edit.place(id).is_room() {
            return Err(Error::new(
                "a passage cannot be moved",
                "erase it, and draw it where it should be",
            ));
        }
        let group = work.as_ref().map_or(vec![id.clone()], |trick| trick.places.clone());
        for part in &group {
            let moved = self.edit.place(part).outline.map(|point| point + by);
            moved.points().try_for_each(|point| self.on_the_sheet(point))?;
            if let Some(other) = self
                .under(&moved)
                .iter()
                .find(|other| !group.contains(&other.id) && !self.yields(other))
            {
                return Err(Error::new(
                    format!("{} is in the way", self.edit.spoken_of(other)),
                    "move it somewhere else, or erase that first",
                ));
            }
        }
        let doors = self.doors_out_of(&group);
        for part in &group {
            self.place_mut(part).shift(by);
            self.claim(part);
        }
        for at in 0..self.edit.ways.len() {
            let way = &self.edit.ways[at];
            let from = group.contains(&way.from);
            let to = way.to.as_ref().map(|to| group.contains(to));
            if from || to == Some(true) {
                let way: &mut Way = self.edit.at(at);
                let wall = way.at.iter_mut();
                let head = way.from_point.iter_mut();
                let foot = way.to_point.iter_mut();
                let ends = head.filter(|_| from).chain(foot.filter(|_| to == Some(true)));
                wall.filter(|_| from && to != Some(false))
                    .chain(ends)
                    .for_each(|point| *point = *point + by);
            }
        }
        if group.contains(&self.edit.party.place) {
            self.edit.head().party.point.iter_mut().for_each(|point| *point = *point + by);
        }
        self.emit(PencilEvent::Moved(self.name_of(id)));
        self.follow(&group, &doors)?;
        if let Some(work) =
            work.filter(|work| self.edit.tricks.iter().all(|trick| trick.id != work.id))
        {
            let cause = format!(
                "the {} would lose a door that it depends on",
                work.kind.name().to_lowercase()
            );
            return Err(Error::new(
                cause,
                "move it another way; or erase its sign first, which leaves its rooms",
            ));
        }
        group.iter().try_for_each(|part| self.line_up_stairs(part))
    }

    pub(super) fn resize(&mut self, id: &PlaceId, area: Bounds) -> Result<()> {
        let old = self.plain(id)?;
        let was = old.outline.bounds();
        let scale = |length: i32, new: i32, old: i32| {
            (i64::from(length) * i64::from(new) / i64::from(old.max(1))) as i32
        };
        let stretch = |point: Point| {
            let from = point - was.min;
            area.min
                + Point::new(
                    scale(from.x, area.size().x, was.size().x),
                    scale(from.y, area.size().y, was.size().y),
                )
        };
        // A regular room follows the side that was moved furthest.
        let change = area.size() - was.size();
        let radius = Length(
            if change.x.abs() >= change.y.abs() { area.size().x } else { area.size().y } / 2,
        )
        .in_squares();
        let shape = match old.shape {
            Some(Shape::Round) => circle(area.centre(), radius),
            Some(Shape::Polygon) => {
                regular(area.centre(), old.outline.edges().count() as u32, radius)
            }
            _ => old.outline.map(stretch),
        };
        let group = std::slice::from_ref(id);
        let outline = self.free_part(&shape, std::slice::from_ref(id))?;
        let doors = self.doors_out_of(group);
        let is_whole = outline.area() > shape.area() - 0.01;
        let outline = if is_whole { shape } else { outline };
        self.emit(PencilEvent::Resized(self.name_of(id)));
        self.bring_inside(id, &outline, stretch)?;
        self.reshape(id, vec![outline])?;
        self.claim(id);
        if is_whole && old.centre.is_some() {
            self.place_mut(id).shape = old.shape;
            self.place_mut(id).centre_on(area.centre());
        }
        self.follow(group, &doors)?;
        self.line_up_stairs(id)
    }
}

impl Place {
    fn shift(&mut self, by: Point) {
        let features = self.features.iter_mut().flat_map(|feature| {
            feature.outline.rings.iter_mut().flatten().chain([&mut feature.at])
        });
        let own =
            self.outline.rings.iter_mut().chain(&mut self.walls).flatten().chain(&mut self.centre);
        own.chain(features).for_each(|point| *point = *point + by);
    }
}
