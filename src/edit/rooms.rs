//! Drawing and dividing rooms and caves.

use super::caves::cave;
use super::pen::Pen;
use super::records::{SCRAP, wall_between};
use crate::dungeon::{Place, PlaceId, PlaceKind, Shape, Way, WayKind};
use crate::edit::pen::area_of;
use crate::error::{Error, Result};
use crate::event::PencilEvent;
use crate::geometry::{
    Length, Outline, Point, circle, cut, length_of, middle_of, overlap, regular, shared_walls,
};

impl Pen<'_, '_> {
    pub(super) fn room(&mut self, kind: PlaceKind, points: &[Point]) -> Result<()> {
        let shape = match (kind, points) {
            (PlaceKind::Cavern, [_, _, ..]) => {
                cave(&mut self.work.stream("cave"), points, self.sheet().bounds())
            }
            (_, [one, other]) => area_of([*one, *other])?.outline(),
            (_, [_, _, _, ..]) => points.to_vec().into(),
            _ => {
                return Err(Error::new(
                    "a room takes two opposite corners, or all of its corners",
                    "give more points",
                ));
            }
        };
        let id = self.dig(kind, &shape)?;
        self.emit(PencilEvent::RoomDrawn { kind, place: self.name_of(&id) });
        Ok(())
    }

    /// With no `sides`, it is round.
    pub(super) fn regular_room(
        &mut self,
        centre: Point,
        radius: f64,
        sides: Option<u32>,
    ) -> Result<()> {
        if !(0.5..=150.0).contains(&radius) {
            return Err(Error::new(
                "that takes a radius of half a square or more",
                "give 0.5 to 150",
            ));
        }
        let (shape, outline) = match sides {
            None => (Shape::Round, circle(centre, radius)),
            Some(sides @ 3..=24) => (Shape::Polygon, regular(centre, sides, radius)),
            Some(_) => {
                return Err(Error::new(
                    "a polygon takes from 3 to 24 sides",
                    "give another number",
                ));
            }
        };
        let id = self.dig(PlaceKind::Room, &outline)?;
        let place = self.place_mut(&id);
        if place.outline.area() > outline.area() - 0.01 {
            place.outline = outline;
            place.shape = Some(shape);
            place.centre_on(centre);
            place.cast();
        }
        self.emit(PencilEvent::RoomDrawn { kind: PlaceKind::Room, place: self.name_of(&id) });
        Ok(())
    }

    /// A new room, of as much of a shape as other rooms leave.
    /// Passages make way for it, and open into it.
    pub(super) fn dig(&mut self, kind: PlaceKind, shape: &Outline) -> Result<PlaceId> {
        let outline = self.free_part(shape, &[])?;
        let id = self.add_place(kind, outline);
        self.settle(&id, &[])?;
        let is_a_cave = |place: &Place| place.kind == PlaceKind::Cavern && place.id != id;
        for cave in self
            .under(shape)
            .into_iter()
            .filter(|place| kind == PlaceKind::Cavern && is_a_cave(place))
        {
            self.open([&cave.id, &id]);
        }
        Ok(id)
    }

    /// Whether a place makes way for a room.
    pub(super) fn yields(&self, place: &Place) -> bool {
        let is_a_tricks = || self.edit.tricks.iter().any(|trick| trick.places.contains(&place.id));
        let has_stairs =
            || self.edit.ways.iter().any(|way| !way.is_in_a_wall() && way.touches(&place.id));
        !place.is_room()
            && !place.is_the_referees()
            && place.id != self.edit.party.place
            && !is_a_tricks()
            && !has_stairs()
    }

    pub(super) fn free_part(&self, shape: &Outline, own: &[PlaceId]) -> Result<Outline> {
        shape.points().try_for_each(|point| self.on_the_sheet(point))?;
        let parts = self.clear_of(shape, |place| !self.yields(place) && !own.contains(&place.id));
        parts.into_iter().next().filter(|part| part.area() >= 0.45).ok_or_else(|| {
            match self.under(shape).first() {
                Some(place) => Error::new(
                    format!("{} is there already", self.edit.spoken_of(place)),
                    "draw it in the rock, or erase that first",
                ),
                None => Error::new("that is too small to stand in", "make it a square or more"),
            }
        })
    }

    /// Cuts back the passages under a room, and gives a door to each that now runs into it.
    /// Those of its `own` group stay.
    pub(super) fn settle(&mut self, id: &PlaceId, own: &[PlaceId]) -> Result<()> {
        let outline = self.edit.place(id).outline.clone();
        let mut cut_back = Vec::new();
        for old in self
            .under(&outline)
            .into_iter()
            .filter(|place| place.id != *id && !own.contains(&place.id))
        {
            let pieces = cut(&old.outline, [&outline])
                .into_iter()
                .filter(|piece| piece.area() > SCRAP)
                .collect();
            // What the passage led to may now lie against the room.
            let doors: Vec<Way> =
                self.ways_of(&old.id).into_iter().filter(|way| way.is_in_a_wall()).collect();
            for piece in self.reshape(&old.id, pieces)? {
                self.rehang_or_wall_up(&piece);
                cut_back.push((piece, old.outline.clone()));
            }
            for way in doors {
                let beyond = way.beyond(&old.id).cloned().filter(|beyond| {
                    beyond != id && self.edit.places.iter().any(|place| place.id == *beyond)
                });
                if let Some(beyond) =
                    beyond.filter(|_| self.edit.ways.iter().all(|other| other.id != way.id))
                {
                    let door = self.break_through([&beyond, id], middle_of(&way.at));
                    door.into_iter()
                        .filter(|_| way.is_guarded())
                        .for_each(|door| self.way_mut(&door).take_after(&way));
                }
            }
        }
        let near = outline.bounds().grown(5);
        let beside: Vec<Place> = self
            .places()
            .filter(|place| {
                place.outline.bounds().overlaps(near)
                    && self.yields(place)
                    && !own.contains(&place.id)
            })
            .cloned()
            .collect();
        for passage in beside {
            for wall in shared_walls(&passage.outline, &outline) {
                let was_floor = cut_back
                    .iter()
                    .any(|(piece, old)| *piece == passage.id && old.holds(middle_of(&wall), 10.0));
                let is_a_corner = |end: &Point| {
                    passage.outline.points().any(|corner| corner.distance(*end) < 4.0)
                };
                let is_its_end = length_of(&wall) < 150.0
                    && [wall[0], wall[wall.len() - 1]].iter().all(is_a_corner);
                if was_floor || is_its_end && self.ways_of(&passage.id).len() < 2 {
                    self.break_through([&passage.id, id], middle_of(&wall));
                }
            }
        }
        Ok(())
    }

    /// A place whose shape no trick depends on.
    pub(super) fn plain(&self, id: &PlaceId) -> Result<Place> {
        match self
            .edit
            .tricks
            .iter()
            .find(|trick| trick.kind.is_built_whole() && trick.places.contains(id))
        {
            Some(trick) => Err(Error::new(
                format!("{} is part of the {}", self.name_of(id), trick.kind.name().to_lowercase()),
                "erase the trick's sign first, which leaves its rooms",
            )),
            None => Ok(self.edit.place(id).clone()),
        }
    }

    /// A wall through the room that the middle of a line is in, with a door in it.
    pub(super) fn divide(&mut self, [a, b]: [Point; 2]) -> Result<()> {
        let aside = (b - a).right().sized(3.0);
        let old = self.plain(&self.floor_under(a.towards(b, 0.5) + aside)?.id)?;
        let along = (b - a).scaled(60_000.0 / a.distance(b).max(50.0));
        let across = aside.scaled(20_000.0);
        let side: Outline =
            vec![a - along, a + along, a + along + across, a - along + across].into();
        let mut pieces = [overlap(&old.outline, &side), cut(&old.outline, [&side])].concat();
        pieces.sort_by(|a, b| b.area().total_cmp(&a.area()));
        if pieces.len() < 2 || pieces[pieces.len() - 1].area() < 0.4 {
            return Err(Error::new(
                format!("that line does not part {} in two", old.in_the_key()),
                "draw it right across, clear of the corners",
            ));
        }
        let ids = self.reshape(&old.id, pieces)?;
        ids.iter().for_each(|id| self.rehang_or_wall_up(id));
        for (one, other) in ids
            .iter()
            .enumerate()
            .flat_map(|(at, one)| ids[at + 1..].iter().map(move |other| (one, other)))
        {
            let [first, second] = [one, other].map(|id| &self.edit.place(id).outline);
            if let Some(wall) = wall_between(first, second, first.middle()) {
                let at = super::doors::on_the_grid(&wall, middle_of(&wall));
                self.add_way(Way {
                    from: one.clone(),
                    to: Some(other.clone()),
                    kind: WayKind::Door,
                    at,
                    ..Way::default()
                });
            }
        }
        ids.iter().for_each(|id| self.claim(id));
        self.emit(PencilEvent::Divided(ids.iter().map(|id| self.name_of(id)).collect()));
        Ok(())
    }
}

impl Place {
    pub(super) fn centre_on(&mut self, centre: Point) {
        self.centre = Some(centre);
        self.radius =
            (self.shape == Some(Shape::Round)).then(|| Length(self.outline.bounds().size().x / 2));
    }
}
