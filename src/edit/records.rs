//! Adding, reshaping and removing records, so that all that names them stays true.

use super::pen::Pen;
use crate::dungeon::{
    Feature, FeatureKind, Mention, Place, PlaceId, PlaceKind, Shape, Trick, Way, WayId, WayKind,
};
use crate::error::{Error, Result};
use crate::event::PencilEvent;
use crate::generate::handiwork::locked;
use crate::geometry::{
    Outline, Point, around, cut, distance_to_segment, length_of, middle_of, overlap, shared_walls,
};

/// In squares. A piece of floor that is smaller goes back to rock.
pub const SCRAP: f64 = 0.08;
/// The narrowest wall that can take a way, in hundredths of a square.
const NARROWEST: f64 = 30.0;

/// How far a point is from a line of wall.
pub fn gap(wall: &[Point], point: Point) -> f64 {
    wall.windows(2)
        .map(|pair| distance_to_segment(point, pair[0], pair[1]))
        .fold(f64::INFINITY, f64::min)
}

/// The wall between two outlines that is nearest to a point.
pub fn wall_between(one: &Outline, other: &Outline, near: Point) -> Option<Vec<Point>> {
    let walls = shared_walls(one, other).into_iter().filter(|wall| length_of(wall) >= NARROWEST);
    walls.min_by_key(|wall| gap(wall, near) as i64)
}

pub fn is_in_wall(at: &[Point], outline: &Outline) -> bool {
    at.iter().copied().chain([middle_of(at)]).all(|point| outline.distance(point) <= 4.0)
}

impl Pen<'_, '_> {
    /// One that no record has, nor any sketch of the party's.
    pub(super) fn fresh_id<Id: From<String>>(&self, prefix: &str) -> Id {
        let last =
            self.edit.ids().filter_map(|id| id.strip_prefix(prefix)?.parse::<u32>().ok()).max();
        format!("{prefix}{}", u64::from(last.unwrap_or(0)) + 1).into()
    }

    pub(super) fn place_mut(&mut self, id: &PlaceId) -> &mut Place {
        let at = self.edit.place_at(id);
        self.edit.at(at)
    }

    pub(super) fn way_mut(&mut self, id: &WayId) -> &mut Way {
        let at = self.edit.way_at(id);
        self.edit.at(at)
    }

    pub(super) fn ways_of(&self, id: &PlaceId) -> Vec<Way> {
        self.edit.ways.iter().filter(|way| way.touches(id)).cloned().collect()
    }

    pub(super) fn add_place(&mut self, kind: PlaceKind, outline: Outline) -> PlaceId {
        let level = &self.level;
        let mut place = Place {
            level: Some(level.clone()),
            kind,
            shape: Some(Shape::of(&outline)),
            outline,
            ..Place::default()
        };
        place.key = place.is_room().then(|| self.edit.free_key(&place));
        let keyed = place
            .key
            .as_ref()
            .map(|key| format!("{level}-{key}"))
            .filter(|own| self.edit.ids().all(|id| id != own));
        place.id = keyed
            .unwrap_or_else(|| {
                self.fresh_id(&format!("{level}-{}", if place.is_room() { "r" } else { "p" }))
            })
            .into();
        place.marks.is_drawn = self.by_hand;
        place.cast();
        let at = self.edit.push(place);
        self.edit.places[at].id.clone()
    }

    pub(super) fn add_way(&mut self, way: Way) -> WayId {
        let id: WayId = self.fresh_id(&format!("w{}-", self.level));
        self.edit.push(Way { id: id.clone(), ..way });
        id
    }

    /// A way in the wall between two places, unless there is one there already.
    /// It is a door if a room is entered by it.
    pub(super) fn break_through(
        &mut self,
        [from, to]: [&PlaceId; 2],
        near: Point,
    ) -> Option<WayId> {
        let ends = [from, to].map(|id| self.edit.place(id));
        let wall = wall_between(&ends[0].outline, &ends[1].outline, near)
            .filter(|wall| gap(wall, near) < 80.0)?;
        let is_there = |way: &Way| {
            way.touches(from) && way.touches(to) && way.is_in_a_wall() && gap(&way.at, near) < 80.0
        };
        let is_a_door = ends.iter().any(|end| end.kind == PlaceKind::Room);
        let is_narrow =
            length_of(&wall) < 260.0 || ends.iter().any(|end| end.kind == PlaceKind::Cavern);
        let at = if is_narrow
            && (!is_a_door || wall.len() == 2 && length_of(&wall) > 170.0 && !ends[0].is_room())
        {
            wall
        } else {
            around(&wall, near, 100.0)
        };
        let kind = if is_a_door { WayKind::Door } else { WayKind::Opening };
        let way = Way { from: from.clone(), to: Some(to.clone()), kind, at, ..Way::default() };
        (!self.edit.ways.iter().any(is_there)).then(|| self.add_way(way))
    }

    /// Takes away all the wall between two places.
    pub(super) fn open(&mut self, [from, to]: [&PlaceId; 2]) {
        let walls = shared_walls(&self.edit.place(from).outline, &self.edit.place(to).outline);
        for at in walls.into_iter().filter(|wall| length_of(wall) >= NARROWEST) {
            self.add_way(Way { from: from.clone(), to: Some(to.clone()), at, ..Way::default() });
        }
    }

    /// With its symbols, and any trick that it is part of.
    pub(super) fn remove_way(&mut self, id: &WayId) {
        self.dissolve(|trick| trick.ways.iter().any(|way| way == id));
        let Some(at) = self.edit.ways.iter().position(|way| way.id == id) else { return };
        let way: Way = self.edit.remove(at);
        self.edit.head().expedition.came_by.take_if(|by| *by == id);
        for (end, point) in [(Some(&way.from), way.from_point), (way.to.as_ref(), way.to_point)] {
            let is_shared = |end: &&PlaceId| {
                self.edit
                    .ways
                    .iter()
                    .any(|other| other.touches(end) && other.point_in(end) == point)
            };
            if let Some((end, point)) = end.filter(|end| !is_shared(end)).zip(point) {
                self.place_mut(end).features.retain(|feature| !feature.marks_a_way_at(point));
            }
        }
    }

    /// Takes some tricks out, and leaves their places and doors plain, as they now stand.
    pub(super) fn dissolve(&mut self, is_it: impl Fn(&Trick) -> bool) {
        while let Some(at) = self.edit.tricks.iter().position(&is_it) {
            let trick: Trick = self.edit.remove(at);
            let ways: Vec<Way> =
                self.edit.ways.iter().filter(|way| trick.ways.contains(&way.id)).cloned().collect();
            let first = trick.states.first().map_or(&[][..], |state| &state.opens);
            for way in &ways {
                let is_a_double = !first.contains(&way.id)
                    && ways.iter().any(|other| other.id != way.id && other.at == way.at);
                if way.kind == WayKind::Transporter
                    || way.varies && is_a_double
                    || !way.is_in_a_wall() && way.from != trick.places[0] && way.one_way
                {
                    self.remove_way(&way.id);
                } else {
                    self.way_mut(&way.id).varies = false;
                }
            }
            for id in trick.places.iter().chain(ways.iter().flat_map(|way| &way.to)) {
                let is_a_flight = |feature: &Feature| {
                    ways.iter().any(|way| {
                        !way.is_in_a_wall()
                            && way.point_in(id).is_some_and(|point| feature.marks_a_way_at(point))
                    })
                };
                self.place_mut(id).features.retain_mut(|feature| {
                    let stays = feature.trick != Some(trick.kind)
                        || is_a_flight(feature)
                            && feature.trick.is_some_and(|kind| kind.is_a_flight());
                    if feature.trick.take_if(|kind| *kind == trick.kind).is_some() {
                        feature.kind = FeatureKind::Stairs;
                    }
                    stays
                });
            }
            for id in &trick.places {
                let place = self.edit.place(id);
                let has_a_trick = self.edit.tricks.iter().any(|other| other.places.contains(id));
                let is_bare = place.stock.creatures.is_empty()
                    && place.stock.treasure.is_none()
                    && place.description.is_empty();
                if !place.is_room() && is_bare && !has_a_trick && !place.is_the_referees() {
                    self.place_mut(id).key = None;
                }
            }
            self.emit(PencilEvent::TrickGone(trick.kind));
        }
    }

    pub(super) fn remove_place(&mut self, id: &PlaceId) -> Result<()> {
        if self.edit.party.place == id {
            return Err(Error::new(
                format!("the party is in {}", self.name_of(id)),
                "put them somewhere else first",
            ));
        }
        if self.edit.place(id).marks.is_locked {
            return Err(locked(self.edit.place(id)));
        }
        self.dissolve(|trick| trick.places.iter().any(|place| place == id));
        self.ways_of(id).iter().for_each(|way| self.remove_way(&way.id));
        let at = self.edit.place_at(id);
        self.edit.remove::<Place>(at);
        let shows_it = |place: &Place| {
            place
                .stock
                .treasure
                .iter()
                .flat_map(|hoard| &hoard.magic)
                .any(|map| map.leads_to.as_ref() == Some(id))
        };
        while let Some(at) = self.edit.places.iter().position(shows_it) {
            let maps = self
                .edit
                .at::<Place>(at)
                .stock
                .treasure
                .iter_mut()
                .flat_map(|hoard| &mut hoard.magic);
            maps.for_each(|map| drop(map.leads_to.take_if(|there| there == id)));
        }
        Ok(())
    }

    /// What is left of a shape where it does not lie over any of some places.
    pub(super) fn clear_of(
        &self,
        shape: &Outline,
        counts: impl Fn(&Place) -> bool,
    ) -> Vec<Outline> {
        let bounds = shape.bounds();
        let near =
            self.places().filter(|place| counts(place) && place.outline.bounds().overlaps(bounds));
        cut(shape, near.map(|place| &place.outline))
            .into_iter()
            .filter(|piece| piece.area() > SCRAP)
            .collect()
    }

    pub(super) fn under(&self, shape: &Outline) -> Vec<Place> {
        let bounds = shape.bounds();
        let is_under = |place: &&Place| {
            place.outline.bounds().overlaps(bounds)
                && overlap(&place.outline, shape).iter().map(Outline::area).sum::<f64>() > 0.01
        };
        self.places().filter(is_under).cloned().collect()
    }

    /// Gives a place the first of some pieces for its floor, and makes a new place of each of the
    /// rest. Its features, walls and ways go with the piece that they lie in; a way that is left in
    /// no wall is for [`rehang`](Self::rehang). Gives their ids.
    pub(super) fn reshape(&mut self, id: &PlaceId, pieces: Vec<Outline>) -> Result<Vec<PlaceId>> {
        let old = self.edit.place(id).clone();
        let ways = self.ways_of(id);
        if pieces.is_empty() {
            return self.remove_place(id).map(|()| Vec::new());
        }
        let mut ids = vec![old.id.clone()];
        ids.extend(pieces[1..].iter().map(|piece| self.add_place(old.kind, piece.clone())));
        for (id, piece) in ids.iter().zip(&pieces) {
            let stays = |feature: &Feature| match feature.outline.is_empty() {
                true => piece.contains(feature.at).then(|| feature.clone()),
                false => overlap(&feature.outline, piece)
                    .into_iter()
                    .next()
                    .map(|part| Feature::spread(feature.kind, part)),
            };
            let is_inside = |wall: &&Vec<Point>| {
                wall.iter().all(|point| piece.contains(*point) || piece.distance(*point) < 4.0)
            };
            let place = self.place_mut(id);
            place.outline = piece.clone();
            place.shape = Some(Shape::of(piece));
            place.centre = None;
            place.radius = None;
            place.height = old.height;
            place.features = old.features.iter().filter_map(stays).collect();
            place.walls = old.walls.iter().filter(is_inside).cloned().collect();
            place.marks.is_drawn = old.marks.is_drawn;
            place.played.entered = old.played.entered;
            place.district = old.district.clone();
            place.district_name = old.district_name.clone();
        }
        let holder = |point: Point| pieces.iter().position(|piece| piece.contains(point));
        for way in ways {
            let piece = match way.point_in(id).filter(|_| !way.is_in_a_wall()) {
                Some(point) => holder(point),
                None => (0..pieces.len()).min_by_key(|piece| {
                    (
                        !is_in_wall(&way.at, &pieces[*piece]),
                        pieces[*piece].distance(middle_of(&way.at)) as i64,
                    )
                }),
            };
            let Some(piece) = piece.map(|piece| &ids[piece]) else {
                self.emit(PencilEvent::WayGone { way: way.noun(), from: Mention::keyed(&old) });
                self.remove_way(&way.id);
                continue;
            };
            if self.edit.ways.iter().any(|other| other.id == way.id) {
                self.way_mut(&way.id).repoint(id, piece);
            }
        }
        if let Some(point) = self.edit.party.point.filter(|_| self.edit.party.place == id) {
            let party = &mut self.edit.head().party;
            (party.place, party.point) = holder(point).map_or_else(
                || (old.id.clone(), Some(pieces[0].middle())),
                |piece| (ids[piece].clone(), Some(point)),
            );
        }
        // A trick goes with its sign.
        for at in 0..self.edit.tricks.len() {
            let trick = &self.edit.tricks[at];
            let sign = old.features.iter().find(|feature| feature.trick == Some(trick.kind));
            let door = self
                .edit
                .ways
                .iter()
                .find(|way| trick.kind.is_a_door() && trick.ways.contains(&way.id));
            let piece = sign
                .and_then(|sign| holder(sign.at))
                .or_else(|| ids.iter().position(|id| door.is_some_and(|door| door.touches(id))));
            if let Some((part, piece)) = trick
                .places
                .iter()
                .position(|place| place == id)
                .zip(piece.filter(|piece| *piece > 0))
            {
                self.edit.at::<Trick>(at).places[part].clone_from(&ids[piece]);
                self.letter(&ids[piece]);
            }
        }
        Ok(ids)
    }

    /// Hangs each of a place's ways again in the wall that its two sides now share.
    /// Gives those that have no such wall.
    pub(super) fn rehang(&mut self, id: &PlaceId) -> Vec<Way> {
        let mut lost = Vec::new();
        for way in self.ways_of(id).into_iter().filter(|way| way.is_in_a_wall()) {
            let from = &self.edit.place(&way.from).outline;
            let near = middle_of(&way.at);
            let to = way.to.as_ref().map(|to| &self.edit.place(to).outline);
            if is_in_wall(&way.at, from)
                && to.is_none_or(|to| way.varies || is_in_wall(&way.at, to))
            {
                continue;
            }
            match to.and_then(|to| wall_between(from, to, near)) {
                Some(wall) => {
                    self.way_mut(&way.id).at = around(&wall, near, length_of(&way.at).max(100.0))
                }
                None => lost.push(way),
            }
        }
        lost
    }

    /// The same, where a way that cannot be hung is walled up.
    pub(super) fn rehang_or_wall_up(&mut self, id: &PlaceId) {
        self.rehang(id).iter().for_each(|way| self.remove_way(&way.id));
    }

    /// Gives a passage a letter in the key, if it has none.
    pub(super) fn letter(&mut self, id: &PlaceId) {
        let key = self.edit.free_key(self.edit.place(id));
        self.place_mut(id).key.get_or_insert(key);
    }
}

impl Place {
    /// Says what a place that was drawn is for, which the tables need in order to dress it.
    pub(super) fn cast(&mut self) {
        let (district, role) = match (self.kind, self.outline.area()) {
            (PlaceKind::Cavern, ..22.0) => ("caverns", "grotto"),
            (PlaceKind::Cavern, _) => ("caverns", "cavern"),
            _ if self.centre.is_some() => ("rotunda", "rotunda chamber"),
            (_, ..5.0) => ("warren", "warren closet"),
            (_, ..24.0) => ("warren", "warren room"),
            _ => ("warren", "warren hall"),
        };
        self.role = self.is_room().then(|| role.into());
        self.district = Some(district.into());
    }
}
