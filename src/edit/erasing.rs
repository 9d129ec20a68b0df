//! Rubbing out a place, what is at a point, or all that is in an area.

use super::pen::Pen;
use crate::action::DoorKind;
use crate::dungeon::{Feature, FeatureKind, Level, Mention, Place, PlaceId, WayKind};
use crate::error::{Error, Result};
use crate::event::PencilEvent;
use crate::geometry::{Bounds, Point, cut, middle_of};
use crate::words::listed;

impl Pen<'_, '_> {
    pub(super) fn erase(&mut self, id: &PlaceId) -> Result<()> {
        let had_words = self.edit.place(id).is_the_referees();
        self.emit(PencilEvent::Erased { place: self.name_of(id), had_words });
        self.has_erased_a_place = true;
        self.remove_place(id)
    }

    /// The uppermost thing at a point:
    /// a label, a door, a trick, a way to another level, furniture, or the place itself.
    pub(super) fn erase_at(&mut self, point: Point) -> Result<()> {
        if let Some(label) = self.label_at(point) {
            let position = self.position();
            let label = self.edit.at::<Level>(position).labels.remove(label);
            self.emit(PencilEvent::LabelErased { text: label.text });
            return Ok(());
        }
        if let Some(way) = self.door_at(point, 20.0).cloned() {
            let is_a_passages = way
                .to
                .as_ref()
                .is_some_and(|to| [to, &way.from].iter().any(|id| !self.edit.place(id).is_room()));
            if is_a_passages && way.kind != WayKind::Opening {
                return self.door(DoorKind::Opening, middle_of(&way.at)).map(drop);
            }
            self.wall_up_way(&way);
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
            !way.is_in_a_wall()
                && way.point_in(&place.id).is_some_and(|end| feature.marks_a_way_at(end))
        });
        self.claim(&place.id);
        match (way, feature.trick) {
            (Some(way), _) => {
                self.remove_way(&way.id);
                self.emit(PencilEvent::WayErased { way: way.noun() });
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
                self.emit(PencilEvent::ThingErased(feature.kind));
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
        let spared: Vec<Mention> = spared.iter().map(Mention::numbered).collect();
        if doomed.is_empty() {
            return Err(match spared.is_empty() {
                false => Error::new(
                    format!("what you have locked or written in stays: {}", listed(&spared)),
                    "erase such a room by itself, once it is unlocked",
                ),
                true => Error::new(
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
            let ids: Vec<PlaceId> = self.reshape(&place.id, rest)?;
            ids.iter().for_each(|id| self.rehang_or_wall_up(id));
        }
        let rooms = doomed.iter().filter(|place| place.is_room()).count();
        self.emit(PencilEvent::AreaErased { rooms, passages: doomed.len() - rooms, spared });
        Ok(())
    }
}
