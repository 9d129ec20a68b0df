//! Rubbing out a place, what is at a point, or all that is in an area.

use super::Pen;
use crate::dungeon::{Feature, FeatureKind, Id, Level, Place, WayKind};
use crate::error::{Error, Result};
use crate::geometry::{Bounds, Point, cut, middle_of};
use crate::words::{counted, listed};

impl Pen<'_, '_> {
    pub(super) fn erase(&mut self, id: &str) -> Result<()> {
        let has_words = self.edit.place(id).is_the_referees();
        let words = if has_words { ", with what you wrote in it. Undo brings it back" } else { "" };
        self.tell(format!("Erased {}{words}", self.name_of(id)));
        self.has_erased_a_place = true;
        self.remove_place(id)
    }

    /// The uppermost thing at a point:
    /// a label, a door, a trick, a way to another level, furniture, or the place itself.
    pub(super) fn erase_at(&mut self, point: Point) -> Result<()> {
        if let Some(label) = self.label_at(point) {
            let position = self.position();
            let label = self.edit.at::<Level>(position).labels.remove(label);
            self.tell(format!("Erased the label \"{}\"", label.text));
            return Ok(());
        }
        if let Some(way) = self.door_at(point, 20.0).cloned() {
            let is_a_passages = way
                .to
                .as_ref()
                .is_some_and(|to| [to, &way.from].iter().any(|id| !self.edit.place(id).is_room()));
            if is_a_passages && way.kind != WayKind::Opening {
                return self.door("opening", middle_of(&way.at)).map(drop);
            }
            self.claim_sides(&way);
            self.remove_way(&way.id);
            self.tell("Walled it up");
            return Ok(());
        }
        let place = self.floor_under(point).map_err(|_| {
            Error::new("there is nothing there to erase", "choose a room, a door or a symbol")
        })?;
        let covers = |feature: &Feature| {
            if feature.outline.is_empty() {
                Bounds::about(
                    feature.at,
                    feature.bounds().size().min(Point::new(110, 110)).max(Point::new(40, 40)),
                )
                .contains(point)
                    || feature.kind == FeatureKind::Stairs && feature.bounds().contains(point)
            } else {
                feature.outline.contains(point)
            }
        };
        let Some((at, feature)) = place
            .features
            .iter()
            .enumerate()
            .filter(|(_, feature)| covers(feature))
            .max_by_key(|(_, feature)| feature.kind)
        else {
            return self.erase(&place.id);
        };
        let way = self.ways_of(&place.id).into_iter().find(|way| {
            way.at.is_empty()
                && way.point_in(&place.id).is_some_and(|end| feature.marks_a_way_at(end))
        });
        self.claim(&place.id);
        match (way, feature.trick) {
            (Some(way), _) => {
                self.remove_way(&way.id);
                self.tell(format!("Erased the {}, at both ends", way.noun()));
            }
            (None, Some(kind))
                if self
                    .edit
                    .tricks
                    .iter()
                    .any(|trick| trick.kind == kind && trick.places.contains(&place.id)) =>
            {
                self.dissolve(|trick| trick.kind == kind && trick.places.contains(&place.id));
            }
            _ => {
                self.place_mut(&place.id).features.remove(at);
                self.tell(format!("Erased the {}", feature.kind.word()));
            }
        }
        Ok(())
    }

    /// Each place that lies wholly in an area, and as much of each passage as does.
    /// What is locked or written in stays.
    pub(super) fn erase_area(&mut self, area: Bounds) -> Result<()> {
        let shape = area.outline();
        let is_inside = |place: &Place| place.outline.points().all(|point| area.contains(point));
        let within =
            self.under(&shape).into_iter().filter(|place| is_inside(place) || self.yields(place));
        let (spared, doomed): (Vec<Place>, Vec<Place>) = within.partition(Place::is_the_referees);
        let spared: Vec<String> = spared.iter().map(Place::handle).collect();
        let spared = (!spared.is_empty())
            .then(|| format!("what you have locked or written in stays: {}", listed(&spared)));
        if doomed.is_empty() {
            return Err(match spared {
                Some(cause) => {
                    Error::new(cause, "erase such a room by itself, once it is unlocked")
                }
                None => Error::new(
                    "no passage and no whole room lies in that area",
                    "take in the whole of a room to erase it",
                ),
            });
        }
        for place in &doomed {
            let rest = cut(&place.outline, [&shape])
                .into_iter()
                .filter(|piece| piece.area() > 0.3)
                .collect();
            let ids: Vec<Id> = self.reshape(&place.id, rest)?;
            ids.iter().for_each(|id| self.rehang_or_wall_up(id));
        }
        let rooms = doomed.iter().filter(|place| place.is_room()).count();
        self.tell(format!(
            "Erased {} and {}",
            counted(rooms, "room", "rooms"),
            counted(doomed.len() - rooms, "stretch of passage", "stretches of passage")
        ));
        self.told.extend(spared);
        Ok(())
    }
}
