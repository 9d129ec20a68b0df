//! Drawing, moving, resizing and dividing rooms and caves.

use super::Pen;
use super::phrase::Phrase;
use super::records::{SCRAP, wall_between};
use crate::dice::Stream;
use crate::dungeon::{Id, Place, PlaceKind, Shape, Way, WayKind};
use crate::error::{Error, Result};
use crate::geometry::{
    Bounds, Length, Outline, Point, band, circle, cut, length_of, merge, middle_of, overlap, pt, rect, regular,
    shared_walls,
};
use crate::words::{counted, listed};

/// How far a passage is dug on, in squares, to follow a room that has been moved.
const FOLLOWS: f64 = 12.0;

impl Pen<'_, '_> {
    pub(super) fn room(&mut self, phrase: &Phrase) -> Result<()> {
        let (mut kind, mut regular_shape) = (PlaceKind::Room, None);
        let shape = match (phrase.name.as_str(), &phrase.points[..], &phrase.numbers[..]) {
            ("room", [_, _], _) => phrase.area("").map(|area| rect(area.min, area.max))?,
            ("room", [_, _, _, ..], _) => phrase.points.clone().into(),
            ("cave", [_, _, ..], _) => {
                kind = PlaceKind::Cavern;
                cave(&mut self.work.stream("cave"), &phrase.points, self.sheet().bounds())
            }
            ("round" | "round-room", [centre], [radius @ 0.5..=150.0]) => {
                regular_shape = Some((Shape::Round, *centre));
                circle(*centre, *radius)
            }
            ("polygon", [centre], [radius @ 0.5..=150.0, sides @ 3.0..=24.0]) => {
                regular_shape = Some((Shape::Polygon, *centre));
                regular(*centre, *sides as u32, *radius)
            }
            (name, ..) => {
                let (cause, example) = match name {
                    "room" | "cave" => ("two opposite corners, or all of its corners", "2,2 8,6"),
                    "polygon" => ("a centre, a radius, and from 3 to 24 sides", "10,10 3 6"),
                    _ => ("a centre, and a radius of half a square or more", "10,10 2.5"),
                };
                return Err(Error::new(
                    format!("a {name} takes {cause}"),
                    format!("write it like: draw {} {name} {example}", self.level),
                ));
            }
        };
        let id = self.dig(kind, &shape)?;
        if let Some((regular, centre)) =
            regular_shape.filter(|_| self.edit.place(&id).outline.area() > shape.area() - 0.01)
        {
            let place = self.place_mut(&id);
            (place.outline, place.shape) = (shape, Some(regular));
            place.centre_on(centre);
            place.cast();
        }
        self.tell(format!("Drew {} {}", if kind == PlaceKind::Cavern { "cave" } else { "room" }, self.name_of(&id)));
        Ok(())
    }

    /// A new room, of as much of a shape as other rooms leave. Passages make way for it, and open into it.
    pub(super) fn dig(&mut self, kind: PlaceKind, shape: &Outline) -> Result<Id> {
        let outline = self.free_part(shape, &[])?;
        let id = self.add_place(kind, outline);
        self.settle(&id, &[])?;
        let is_a_cave = |place: &Place| place.kind == PlaceKind::Cavern && place.id != id;
        for cave in self.under(shape).into_iter().filter(|place| kind == PlaceKind::Cavern && is_a_cave(place)) {
            self.open([&cave.id, &id]);
        }
        Ok(id)
    }

    /// Whether a place makes way for a room.
    pub(super) fn yields(&self, place: &Place) -> bool {
        let is_a_tricks = || self.edit.tricks.iter().any(|trick| trick.places.contains(&place.id));
        let has_stairs = || self.edit.ways.iter().any(|way| way.at.is_empty() && way.touches(&place.id));
        !place.is_room()
            && !place.is_the_referees()
            && place.id != self.edit.party.place
            && !is_a_tricks()
            && !has_stairs()
    }

    fn free_part(&self, shape: &Outline, own: &[Id]) -> Result<Outline> {
        shape.points().try_for_each(|point| self.on_the_sheet(point))?;
        let parts = self.clear_of(shape, |place| !self.yields(place) && !own.contains(&place.id));
        parts.into_iter().next().filter(|part| part.area() >= 0.45).ok_or_else(|| match self.under(shape).first() {
            Some(place) => Error::new(
                format!("{} is there already", place.in_the_key()),
                "draw it in the rock, or erase that first",
            ),
            None => Error::new("that is too small to stand in", "make it a square or more"),
        })
    }

    /// Cuts back the passages under a room, and gives a door to each that now runs into it. Those of its `own` group stay.
    pub(super) fn settle(&mut self, id: &Id, own: &[Id]) -> Result<()> {
        let outline = self.edit.place(id).outline.clone();
        let mut cut_back = Vec::new();
        for old in self.under(&outline).into_iter().filter(|place| place.id != *id && !own.contains(&place.id)) {
            let pieces = cut(&old.outline, [&outline]).into_iter().filter(|piece| piece.area() > SCRAP).collect();
            // What the passage led to may now lie against the room.
            let doors: Vec<Way> = self.ways_of(&old.id).into_iter().filter(|way| !way.at.is_empty()).collect();
            for piece in self.reshape(&old.id, pieces)? {
                self.rehang_or_wall_up(&piece);
                cut_back.push((piece, old.outline.clone()));
            }
            for way in doors {
                let beyond = way
                    .beyond(&old.id)
                    .map(String::from)
                    .filter(|beyond| beyond != id && self.edit.places.iter().any(|place| place.id == *beyond));
                if let Some(beyond) = beyond.filter(|_| self.edit.ways.iter().all(|other| other.id != way.id)) {
                    self.break_through([&beyond, id], middle_of(&way.at));
                }
            }
        }
        let near = outline.bounds().grown(5);
        let beside: Vec<Place> = self
            .places()
            .filter(|place| place.outline.bounds().overlaps(near) && self.yields(place) && !own.contains(&place.id))
            .cloned()
            .collect();
        for passage in beside {
            for wall in shared_walls(&passage.outline, &outline) {
                let was_floor =
                    cut_back.iter().any(|(piece, old)| *piece == passage.id && old.holds(middle_of(&wall), 10.0));
                let is_a_corner = |end: &Point| passage.outline.points().any(|corner| corner.distance(*end) < 4.0);
                let is_its_end = length_of(&wall) < 150.0 && [wall[0], wall[wall.len() - 1]].iter().all(is_a_corner);
                if was_floor || is_its_end && self.ways_of(&passage.id).len() < 2 {
                    self.break_through([&passage.id, id], middle_of(&wall));
                }
            }
        }
        Ok(())
    }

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

    /// A place whose shape no trick depends on.
    fn plain(&self, id: &Id) -> Result<Place> {
        match self.edit.tricks.iter().find(|trick| trick.kind.is_built_whole() && trick.places.contains(id)) {
            Some(trick) => Err(Error::new(
                format!("{} is part of the {}", self.name_of(id), trick.kind.name().to_lowercase()),
                "erase the trick's sign first, which leaves its rooms",
            )),
            None => Ok(self.edit.place(id).clone()),
        }
    }

    /// The ways in the walls round some places, each with the direction in which it leads into them.
    fn doors_out_of(&self, group: &[Id]) -> Vec<(Way, Point)> {
        let inward = |way: &Way| {
            let inside = way.to.iter().chain([&way.from]).find(|end| group.contains(end))?;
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
            let Some(inside) = way.to.iter().chain([&way.from]).find(|end| group.contains(end)) else { continue };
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
                let own = self.way_mut(&way.id);
                own.to
                    .iter_mut()
                    .chain([&mut own.from])
                    .filter(|end| *end == inside)
                    .for_each(|end| end.clone_from(&passage));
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

    /// A wall through the room that the middle of a line is in, with a door in it.
    pub(super) fn divide(&mut self, [a, b]: [Point; 2]) -> Result<()> {
        let aside = (b - a).right().sized(3.0);
        let old = self.plain(&self.floor_under(a.towards(b, 0.5) + aside)?.id)?;
        let (along, across) = ((b - a).scaled(60_000.0 / a.distance(b).max(50.0)), aside.scaled(20_000.0));
        let side: Outline = vec![a - along, a + along, a + along + across, a - along + across].into();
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
        for (one, other) in
            ids.iter().enumerate().flat_map(|(at, one)| ids[at + 1..].iter().map(move |other| (one, other)))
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
        let names: Vec<String> = ids.iter().map(|id| self.name_of(id)).collect();
        self.tell(format!("Divided it into {}", listed(&names)));
        Ok(())
    }
}

impl Place {
    fn centre_on(&mut self, centre: Point) {
        self.centre = Some(centre);
        self.radius = (self.shape == Some(Shape::Round)).then(|| Length(self.outline.bounds().size().x / 2));
    }

    fn shift(&mut self, by: Point) {
        let features = self
            .features
            .iter_mut()
            .flat_map(|feature| feature.outline.rings.iter_mut().flatten().chain([&mut feature.at]));
        let own = self.outline.rings.iter_mut().chain(&mut self.walls).flatten().chain(&mut self.centre);
        own.chain(features).for_each(|point| *point = *point + by);
    }
}

fn edges(ring: &[Point]) -> Vec<(Point, Point)> {
    Outline::from(ring.to_vec()).edges().collect()
}

fn worn(ring: &[Point]) -> Vec<Point> {
    edges(ring).iter().flat_map(|(a, b)| [a.towards(*b, 0.25), a.towards(*b, 0.75)]).collect()
}

/// A ring of whole squares, with its corners taken off.
pub(super) fn rounded(ring: &[Point]) -> Vec<Point> {
    let clipped = edges(ring).into_iter().flat_map(|(a, b)| [a + (b - a).sized(40.0), b + (a - b).sized(40.0)]);
    worn(&clipped.collect::<Vec<_>>())
}

/// A loop that was drawn by hand, or the oval in a box, with its corners worn off and its walls made rough.
pub(super) fn cave(stream: &mut Stream, points: &[Point], sheet: Bounds) -> Outline {
    let mut ring = points.to_vec();
    if let [a, b] = *points {
        ring = Bounds::of([a, b]).corners().into();
    }

    ring = worn(&ring);
    let step = (length_of(&ring) / 300.0).max(95.0);
    let stations = edges(&ring).into_iter().flat_map(|(a, b)| {
        let count = (a.distance(b) / step).round().max(1.0);
        (0..count as i32).map(move |part| a.towards(b, f64::from(part) / count))
    });
    ring = stations.collect();
    ring.dedup_by(|next, last| next.distance(*last) < step * 0.6);
    ring.iter_mut().for_each(|point| *point = *point + pt(stream.real(-0.3, 0.3), stream.real(-0.3, 0.3)));
    ring = worn(&worn(&ring));
    ring.iter_mut().for_each(|point| *point = *point + pt(stream.real(-0.035, 0.035), stream.real(-0.035, 0.035)));
    overlap(&ring.into(), &rect(sheet.min, sheet.max)).into_iter().next().unwrap_or_default()
}
