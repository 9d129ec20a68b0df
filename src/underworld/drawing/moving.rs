//! Moving and resizing a place, with its doors and the passages that follow them.

use super::Pen;
use super::records::{SCRAP, wall_between};
use crate::dungeon::{Id, Place, PlaceKind, Shape, Way};
use crate::error::{Error, Result};
use crate::geometry::{Bounds, Length, Outline, Point, band, circle, cut, merge, middle_of, regular};
use crate::words::counted;

/// How far a passage is dug on, in squares, to follow a room that has been moved.
const FOLLOWS: f64 = 12.0;

impl Pen<'_, '_> {
    /// `move`. A trick that is built of several rooms moves whole.
    pub(super) fn shift(&mut self, id: &Id, by: Point) -> Result<()> {
        let work = self.edit.tricks.iter().find(|trick| trick.kind.is_built_whole() && trick.places.contains(id));
        if work.is_none() && !self.edit.place(id).is_room() {
            return Err(Error::new("a passage cannot be moved", "erase it, and draw it where it should be"));
        }
        let group = work.map_or(vec![id.clone()], |trick| trick.places.clone());
        for part in &group {
            let moved = self.edit.place(part).outline.map(|point| point + by);
            moved.points().try_for_each(|point| self.on_the_sheet(point))?;
            if let Some(other) =
                self.under(&moved).iter().find(|other| !group.contains(&other.id) && !self.yields(other))
            {
                return Err(Error::new(
                    format!("{} is in the way", other.in_the_key()),
                    "move it somewhere else, or erase that first",
                ));
            }
        }
        let doors = self.doors_out_of(&group);
        for part in &group {
            self.place_mut(part).shift(by);
        }
        for at in 0..self.edit.ways.len() {
            let way = &self.edit.ways[at];
            let (from, to) = (group.contains(&way.from), way.to.as_ref().map(|to| group.contains(to)));
            if from || to == Some(true) {
                let way: &mut Way = self.edit.at(at);
                let (wall, head, foot) = (way.at.iter_mut(), way.from_point.iter_mut(), way.to_point.iter_mut());
                let ends = head.filter(|_| from).chain(foot.filter(|_| to == Some(true)));
                wall.filter(|_| from && to != Some(false)).chain(ends).for_each(|point| *point = *point + by);
            }
        }
        if group.contains(&self.edit.party.place) {
            self.edit.head().party.point.iter_mut().for_each(|point| *point = *point + by);
        }
        self.tell(format!("Moved {}", self.name_of(id)));
        self.follow(&group, doors)
    }

    pub(super) fn resize(&mut self, id: &Id, area: Bounds) -> Result<()> {
        let old = self.plain(id)?;
        let was = old.outline.bounds();
        let scale =
            |length: i32, new: i32, old: i32| (i64::from(length) * i64::from(new) / i64::from(old.max(1))) as i32;
        let stretch = |point: Point| {
            let from = point - was.min;
            area.min
                + Point::new(scale(from.x, area.size().x, was.size().x), scale(from.y, area.size().y, was.size().y))
        };
        // A regular room follows the side that was moved furthest.
        let change = area.size() - was.size();
        let radius =
            Length(if change.x.abs() >= change.y.abs() { area.size().x } else { area.size().y } / 2).in_squares();
        let shape = match old.shape {
            Some(Shape::Round) => circle(area.centre(), radius),
            Some(Shape::Polygon) => regular(area.centre(), old.outline.edges().count() as u32, radius),
            _ => old.outline.map(stretch),
        };
        let (group, outline) = (std::slice::from_ref(id), self.free_part(&shape, std::slice::from_ref(id))?);
        let (doors, is_whole) = (self.doors_out_of(group), outline.area() > shape.area() - 0.01);
        self.reshape(id, vec![if is_whole { shape } else { outline }])?;
        if is_whole && old.centre.is_some() {
            self.place_mut(id).shape = old.shape;
            self.place_mut(id).centre_on(area.centre());
        }
        self.tell(format!("Resized {}", self.name_of(id)));
        self.follow(group, doors)
    }

    /// The ways in the walls round some places, each with the direction in which it leads into them.
    fn doors_out_of(&self, group: &[Id]) -> Vec<(Way, Point)> {
        let inward = |way: &Way| {
            let inside = way.ends().find(|end| group.contains(end))?;
            let outside =
                way.beyond(inside).filter(|beyond| !way.at.is_empty() && group.iter().all(|id| id != beyond))?;
            // In a curved wall, it is the passage's own sides that show which way it runs.
            let (outside, jambs) = (self.edit.place(outside), [way.at[0], way.at[way.at.len() - 1]]);
            let (across, edges) = (way.outward(outside), outside.outline.edges().flat_map(|(a, b)| [(a, b), (b, a)]));
            let sides =
                edges.filter(|(a, b)| a.distance(*b) > 40.0 && jambs.iter().any(|jamb| jamb.distance(*b) < 5.0));
            let along = sides.map(|(a, b)| (b - a).sized(100.0)).find(|along| along.dot(across) > 5_000);
            Some((way.clone(), along.unwrap_or(across)))
        };
        self.edit.ways.iter().filter_map(inward).collect()
    }

    /// After some places have moved: their passages are dug on to meet them, or cut back.
    fn follow(&mut self, group: &[Id], doors: Vec<(Way, Point)>) -> Result<()> {
        for (way, inward) in &doors {
            let Some(inside) = way.ends().find(|end| group.contains(end)) else { continue };
            let outside = self.edit.place(way.beyond(inside).unwrap_or_default()).clone();
            let (first, last) = (way.at[0], way.at[way.at.len() - 1]);
            let (start, room) = (first.towards(last, 0.5), self.edit.place(inside).outline.clone());
            let mut steps = (1..FOLLOWS as i32 * 4).map(|step| start + inward.scaled(f64::from(step) / 4.0));
            let Some(end) = steps
                .find(|point| room.contains(*point))
                .filter(|_| outside.outline.distance(middle_of(&way.at)) < 5.0)
            else {
                continue;
            };
            let width = (((last - first).cross(*inward).abs() as f64 / 1_000.0).round() / 10.0).max(0.5);
            let strip = band(&[start - inward.scaled(1.0), end + inward.scaled(1.0)], width);
            let meets = |piece: &Outline| {
                wall_between(piece, &room, end).and(wall_between(piece, &outside.outline, start)).is_some()
            };
            let Some(piece) = self.clear_of(&strip, |_| true).into_iter().find(meets) else { continue };
            if self.yields(&outside) {
                self.reshape(&outside.id, merge([&outside.outline, &piece]).into_iter().take(1).collect())?;
            } else {
                let passage = self.add_place(PlaceKind::Passage, piece);
                self.way_mut(&way.id).repoint(inside, &passage);
                self.break_through([&passage, inside], end);
            }
        }
        for id in group {
            // A door keeps its kind, in the wall that its passage is cut back to.
            let outline = self.edit.place(id).outline.clone();
            for (way, _) in doors.iter().filter(|(way, _)| way.touches(id)) {
                let passage = self.edit.place(way.beyond(id).unwrap_or_default()).clone();
                // What would be left of it on the room's far side led only to this door.
                let others: Vec<Way> =
                    self.ways_of(&passage.id).into_iter().filter(|other| other.id != way.id).collect();
                let mut rest = cut(&passage.outline, [&outline]);
                let leads_on = |piece: &Outline| {
                    others.iter().any(|other| other.at.is_empty() || piece.distance(middle_of(&other.at)) < 5.0)
                };
                if rest.iter().any(leads_on) {
                    rest.retain(leads_on);
                }
                if self.yields(&passage) && rest.len() == 1 && rest[0].area() > SCRAP {
                    self.reshape(&passage.id, rest)?;
                    self.rehang(id);
                    self.rehang_or_wall_up(&passage.id);
                }
            }
        }
        for id in group {
            for way in self.rehang(id) {
                self.remove_way(&way.id);
            }
            self.settle(id, group)?;
        }
        let lost = doors.iter().filter(|(way, _)| self.edit.ways.iter().all(|other| other.id != way.id)).count();
        self.told.extend((lost > 0).then(|| {
            format!("{} walled up", counted(lost, "way that no longer meets it is", "ways that no longer meet it are"))
        }));
        if lost > 0 && self.doors_out_of(group).is_empty() && self.join_parts(&|place| group.contains(&place.id))? > 0 {
            self.tell("A new passage joins it to the rest");
        }
        Ok(())
    }
}

impl Place {
    fn shift(&mut self, by: Point) {
        let features = self
            .features
            .iter_mut()
            .flat_map(|feature| feature.outline.rings.iter_mut().flatten().chain([&mut feature.at]));
        let own = self.outline.rings.iter_mut().chain(&mut self.walls).flatten().chain(&mut self.centre);
        own.chain(features).for_each(|point| *point = *point + by);
    }
}
