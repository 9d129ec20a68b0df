//! Finding room on a floor for furniture and stairs that a stroke would otherwise lose.

use super::pen::Pen;
use crate::dungeon::{Feature, FeatureKind, Floor, Index, Mention, Place, PlaceId, Way};
use crate::error::{Error, Result};
use crate::event::PencilEvent;
use crate::generate::layout::covered;
use crate::geometry::{Bounds, Outline, Point, middle_of, overlap, pt};

/// How far a thing may be moved, in hundredths of a square: across any room.
const REACH: i32 = 3_000;
/// How far apart the two ends of a vertical way may be, as the audit has it.
const PLUMB: f64 = 50.0;

impl Pen<'_, '_> {
    /// The floor before each door of a place, which is kept clear.
    pub(super) fn doorways_of(&self, id: &PlaceId) -> Vec<Bounds> {
        let doors = self.ways_of(id).into_iter().filter(|way| way.is_in_a_wall());
        doors.map(|door| Bounds::about(middle_of(&door.at), pt(1, 1))).collect()
    }

    /// Stands something in a place, and moves aside any furniture that is in its way.
    pub(super) fn make_way_for(&mut self, id: &PlaceId, newcomer: Feature) {
        let place = self.edit.place(id).clone();
        let is_in_the_way =
            |old: &Feature| old.kind >= FeatureKind::Pool && old.is_in_the_way(newcomer.bounds());
        let (displaced, mut staying): (Vec<Feature>, Vec<Feature>) =
            place.features.iter().cloned().partition(is_in_the_way);
        staying.push(newcomer);
        let mut floor = Floor::new(&place.outline, &place.walls, &staying, self.doorways_of(id));
        let mut lost = Vec::new();
        for feature in displaced {
            match floor.spot(feature.bounds().size(), feature.at, REACH) {
                // The newcomer stays uppermost.
                Some(spot) => floor
                    .features
                    .insert(staying.len() - 1, Feature { at: spot.centre(), ..feature }),
                None => lost.push(feature),
            }
        }
        self.place_mut(id).features = floor.features;
        self.tell_of_loss(&lost);
    }

    /// Before a place is given another outline:
    /// moves into that whatever it would leave out or cut through.
    /// `stretch` says where a point of the old outline comes in the new.
    pub(super) fn bring_inside(
        &mut self,
        id: &PlaceId,
        outline: &Outline,
        stretch: impl Fn(Point) -> Point,
    ) -> Result<()> {
        let place = self.edit.place(id).clone();
        let stays = |feature: &Feature| match feature.outline.is_empty() {
            true if place.outline.encloses(feature.bounds()) => outline.encloses(feature.bounds()),
            true => outline.contains(feature.at),
            false => !overlap(&feature.outline, outline).is_empty(),
        };
        let (staying, mut displaced): (Vec<Feature>, Vec<Feature>) =
            place.features.iter().cloned().partition(stays);
        displaced.sort_by_key(|feature| !feature.kind.marks_a_way());
        let mut floor = Floor::new(outline, &place.walls, &staying, self.doorways_of(id));
        let mut lost = Vec::new();
        for feature in displaced {
            let spot = floor
                .spot(feature.bounds().size(), stretch(feature.at), REACH)
                .filter(|_| feature.outline.is_empty());
            let at = match spot {
                Some(spot) => spot.centre(),
                None if feature.kind.marks_a_way() && outline.contains(feature.at) => feature.at,
                None if feature.kind.marks_a_way() => {
                    let cause = format!(
                        "{} would have no room for its {}",
                        self.name_of(id),
                        feature.name()
                    );
                    return Err(Error::new(cause, "make it larger, or erase that first"));
                }
                None => {
                    lost.push(feature);
                    continue;
                }
            };
            for way in self
                .ways_of(id)
                .iter()
                .filter(|way| way.point_in(id).is_some_and(|end| feature.marks_a_way_at(end)))
            {
                self.way_mut(&way.id).shift_end(id, at - feature.at);
            }
            floor.features.push(Feature { at, ..feature });
        }
        self.place_mut(id).features = floor.features;
        self.tell_of_loss(&lost);
        Ok(())
    }

    fn tell_of_loss(&mut self, lost: &[Feature]) {
        if !lost.is_empty() {
            self.emit(PencilEvent::NoRoomFor(lost.into()));
        }
    }

    /// Has each vertical way of a place that has moved stand over or under its other end again;
    /// or else wind.
    pub(super) fn line_up_stairs(&mut self, id: &PlaceId) -> Result<()> {
        for way in self.ways_of(id).into_iter().filter(Way::is_vertical) {
            let index = Index::new(self.edit);
            let end_in = |id: &PlaceId| VerticalEnd::of(&index, &way, index.place(id));
            let Some((near, far)) = end_in(id).zip(way.beyond(id).and_then(end_in)) else {
                continue;
            };
            if near.over.distance(far.over) <= PLUMB {
                continue;
            }
            let squares = covered(&near.place.outline)
                .into_iter()
                .map(|(square, _)| square.centre() + near.origin);
            let spots = [near.over, far.over]
                .into_iter()
                .chain(squares)
                .filter(|spot| near.fits(*spot) && far.fits(*spot));
            let far_name = Mention::of(self.edit, far.place);
            match spots.min_by_key(|spot| spot.distance(near.over) as i64) {
                Some(spot) => {
                    for (place, by) in
                        [near, far].map(|end| (end.place.id.clone(), spot - end.over))
                    {
                        self.shift_stairs(&way, &place, by);
                    }
                    self.emit(PencilEvent::StillLinesUp { way: way.noun(), with: far_name });
                }
                None if index.trick_with(&way).is_some() => {
                    let cause = format!(
                        "the {} would no longer line up with its end in {far_name}",
                        way.noun()
                    );
                    return Err(Error::new(cause, "move it less far, or erase that first"));
                }
                None => {
                    self.way_mut(&way.id).make_winding();
                    self.emit(PencilEvent::NowWinds { way: way.noun(), to: far_name });
                }
            }
        }
        Ok(())
    }

    fn shift_stairs(&mut self, way: &Way, id: &PlaceId, by: Point) {
        let end = way.point_in(id).unwrap_or_default();
        for symbol in
            self.place_mut(id).features.iter_mut().filter(|feature| feature.marks_a_way_at(end))
        {
            symbol.at = symbol.at + by;
        }
        self.way_mut(&way.id).shift_end(id, by);
    }
}

/// One end of a vertical way.
struct VerticalEnd<'a> {
    place: &'a Place,
    /// Of its level.
    origin: Point,
    /// Where it is, on the ground plan that all levels share.
    over: Point,
    /// Its floor without its symbol, and that symbol's size. None if it must stay where it is.
    freedom: Option<(Floor<'a>, Point)>,
}

impl<'a> VerticalEnd<'a> {
    fn of(index: &Index<'a>, way: &Way, place: &'a Place) -> Option<Self> {
        let origin = index.level_of(place)?.origin;
        let point = way.point_in(&place.id)?;
        let is_shared = index
            .ways_of(place)
            .iter()
            .any(|other| other.id != way.id && other.point_in(&place.id) == Some(point));
        let (symbols, others): (Vec<Feature>, Vec<Feature>) =
            place.features.iter().cloned().partition(|feature| feature.marks_a_way_at(point));
        let size = symbols
            .first()
            .filter(|_| !is_shared && !place.marks.is_locked)
            .map(|symbol| symbol.bounds().size());
        let freedom =
            size.map(|size| (Floor::new(&place.outline, &place.walls, &others, Vec::new()), size));
        Some(Self { place, origin, over: point + origin, freedom })
    }

    fn fits(&self, spot: Point) -> bool {
        let is_clear = |(floor, size): &(Floor, Point)| {
            floor.is_clear(Bounds::about(spot - self.origin, *size).grown(-15))
        };
        spot == self.over || self.freedom.as_ref().is_some_and(is_clear)
    }
}
