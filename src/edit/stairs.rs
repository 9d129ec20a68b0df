//! Joining levels by hand, and taking up the ways that wait for a level.

use super::pen::Pen;
use crate::action::{FarEnd, FarLevel, StairKind};
use crate::dungeon::{
    End, Feature, FeatureKind, Floor, Index, Level, LevelId, Place, PlaceId, PlaceKind, SURFACE,
    TrickKind, Way, WayKind,
};
use crate::error::{Error, ErrorKind, Result};
use crate::event::PencilEvent;
use crate::generate::commit::describe;
use crate::generate::layout::{Cell, SOUTH, WINDS, cell, covered};
use crate::generate::stack::symbols_of;
use crate::geometry::{Bounds, Point, pt, rect};

/// Where a way leads.
#[derive(Clone)]
pub enum Far {
    Surface,
    Unbuilt(u32),
    Level(LevelId, Point),
}

impl Pen<'_, '_> {
    pub(super) fn stairs(&mut self, stairs: StairKind, point: Point, to: &FarEnd) -> Result<()> {
        let kind = match stairs {
            StairKind::Straight | StairKind::Spiral => WayKind::Stairs,
            StairKind::Shaft => WayKind::Shaft,
            StairKind::Chimney => WayKind::Chimney,
            StairKind::Tunnel => WayKind::Tunnel,
        };
        let way = Way { kind, spiral: stairs == StairKind::Spiral, ..Way::default() };
        let far = self.far(to, point, 1)?;
        self.join(way, point, &far, None).map(drop)
    }

    /// The nearest main level that is some way down the stack, or up it.
    pub(super) fn beneath(&self, point: Point, levels: i32) -> Far {
        let here = self.position();
        let all = &self.edit.levels;
        let main = |level: &&Level| !level.offshoot;
        let below = all[here + 1..].iter().filter(main);
        let above = all[..here].iter().rev().filter(main);
        let there = if levels > 0 {
            below.clone().nth(levels as usize - 1)
        } else {
            above.clone().nth(-levels as usize - 1)
        };
        match there {
            Some(level) => Far::Level(level.id.clone(), point + self.sheet().origin - level.origin),
            None if levels < 0 => Far::Surface,
            None => Far::Unbuilt(
                self.edit.lowest().map_or(0, |lowest| lowest.depth) + levels as u32
                    - below.count() as u32,
            ),
        }
    }

    /// Where a stroke says that a way leads; or, if it does not say, some levels down.
    pub(super) fn far(&self, to: &FarEnd, point: Point, levels: i32) -> Result<Far> {
        let far = match &to.level {
            None => self.beneath(point, levels),
            Some(FarLevel::Below) => self.beneath(point, 1),
            Some(FarLevel::Above) => self.beneath(point, -1),
            Some(FarLevel::Surface) => Far::Surface,
            Some(FarLevel::Numbered(id)) => {
                let level = self.edit.level_called(id)?;
                Far::Level(level.id.clone(), point + self.sheet().origin - level.origin)
            }
        };
        Ok(match (far, to.point) {
            (Far::Level(level, _), Some(point)) => Far::Level(level, point),
            (far, _) => far,
        })
    }

    /// A way from a point to somewhere far. One that waits there unbuilt is taken up.
    /// Gives it as it now is.
    pub(super) fn join(
        &mut self,
        mut way: Way,
        point: Point,
        far: &Far,
        trick: Option<TrickKind>,
    ) -> Result<Way> {
        let descends = match far {
            Far::Level(level, _) => {
                self.edit.levels.iter().position(|other| other.id == *level)
                    >= Some(self.position())
            }
            Far::Surface => false,
            Far::Unbuilt(_) => true,
        };
        let there =
            if let Far::Level(level, point) = far { self.waiting_at(level, *point) } else { None };
        match (self.waiting_at(&self.level, point), there, far) {
            (Some(waiting), _, Far::Level(level, point)) if trick.is_none() => {
                return self.on(level, |pen| pen.take_up(waiting, *point));
            }
            (None, Some(waiting), _) if trick.is_none() => return self.take_up(waiting, point),
            _ => {}
        }
        if matches!(
            far,
            Far::Level(level, there) if *level == self.level && (
                way.is_vertical() || Cell::at(*there) == Cell::at(point)
            )
        ) {
            return Err(Error::of(ErrorKind::LeadsToItself, "that would lead to where it starts"));
        }
        let is_head = descends || trick.is_some();
        let looks_down = descends && !trick.is_some_and(TrickKind::feigns_a_rise);
        let (near, near_point) = self.land(&way, point, is_head, looks_down, trick)?;
        way.from = near;
        way.from_point = Some(near_point);
        match far {
            Far::Unbuilt(depth) => (way.end, way.to_depth) = (Some(End::Unbuilt), Some(*depth)),
            Far::Surface => way.to = Some(SURFACE.clone()),
            Far::Level(level, there) => {
                let over = near_point + self.sheet().origin;
                let (place, point) = self.on(level, |pen| {
                    let point = if way.is_vertical() { over - pen.sheet().origin } else { *there };
                    pen.land_far(&way, point, !is_head, !descends, trick)
                })?;
                way.to = Some(place);
                way.to_point = Some(point);
            }
        }
        // A plain way is kept from the top down, as the dice make them.
        if let Some(top) = way.to.take_if(|_| !is_head) {
            way = Way {
                to: Some(way.from),
                to_point: way.from_point,
                from: top,
                from_point: way.to_point,
                ..way
            };
        }
        if trick.is_none() {
            describe(&mut self.work.roller(&format!("way/{}", self.edit.ways.len()), 1), &mut way)?;
        }
        way.id = self.add_way(way.clone());
        if trick.is_none() {
            let to = way.to.as_ref().map(|to| self.name_of(to));
            self.emit(PencilEvent::Joined { way: way.noun(), from: self.name_of(&way.from), to });
        }
        Ok(way)
    }

    fn waiting_at(&self, level: &LevelId, point: Point) -> Option<Way> {
        let is_it = |way: &&Way| {
            way.end == Some(End::Unbuilt)
                && way.from_point.is_some_and(|own| own.distance(point) < 90.0)
                && self.edit.place(&way.from).level.as_ref() == Some(level)
        };
        self.edit.ways.iter().find(is_it).cloned()
    }

    /// Brings a way that was waiting out at a point of this level.
    fn take_up(&mut self, way: Way, point: Point) -> Result<Way> {
        let trick = self
            .edit
            .tricks
            .iter()
            .find(|trick| trick.ways.contains(&way.id))
            .map(|trick| trick.kind);
        let point = if way.is_vertical() { self.over(&way) } else { point };
        let (place, point) = self.land_far(&way, point, false, false, trick)?;
        self.emit(PencilEvent::CameOut {
            way: way.noun(),
            from: self.name_of(&way.from),
            to: self.name_of(&place),
        });
        let own = self.way_mut(&way.id);
        own.to = Some(place);
        own.to_point = Some(point);
        own.end = None;
        own.to_depth = None;
        Ok(own.clone())
    }

    /// The point of this level that is under the head of a way.
    fn over(&self, way: &Way) -> Point {
        let level = self
            .edit
            .levels
            .iter()
            .find(|level| Some(&level.id) == self.edit.place(&way.from).level.as_ref());
        way.from_point.unwrap_or_default() + level.map_or(Point::default(), |level| level.origin)
            - self.sheet().origin
    }

    /// The ways from above that lead to this level's depth, and have no foot yet.
    pub(super) fn waiting(&self) -> Vec<Way> {
        let waits = |way: &&Way| way.waits_for(self.sheet().depth);
        self.edit
            .ways
            .iter()
            .filter(|way| {
                waits(way)
                    && !self.sheet().offshoot
                    && self.edit.place(&way.from).level.as_ref() != Some(&self.level)
            })
            .cloned()
            .collect()
    }

    /// Brings each of them out in the nearest room.
    /// One that goes straight down, and has rock or the referee's work under it, winds instead.
    pub(super) fn take_up_waiting_ways(&mut self) -> Result<usize> {
        let waiting = self.waiting();
        let earlier_events = self.events.len();
        let mut count = 0;
        for mut way in waiting {
            let over = self.over(&way);
            let Some(spot) = self.spot_near(over) else { continue };
            let has_room = |place: &Place| {
                let landing = Bounds::about(over, pt(1.3, 1.3));
                let is_cluttered =
                    place.features.iter().any(|feature| feature.is_in_the_way(landing));
                !(place.is_the_referees() || place.marks.is_drawn && is_cluttered)
            };
            if way.is_vertical() && !self.floor_at(over).is_some_and(has_room) {
                way.make_winding();
                *self.way_mut(&way.id.clone()) = way.clone();
            }
            self.take_up(way, spot)?;
            count += 1;
        }
        self.events.truncate(earlier_events);
        self.events.extend((count > 0).then_some(PencilEvent::WaitingWaysCameOut { count }));
        Ok(count)
    }

    /// Stairs for the next level to be built onto, far from where this one is entered.
    pub(super) fn cut_a_way_down(&mut self) -> Result<()> {
        let index = Index::new(self.edit);
        let reached = index.reach(false, |way| !way.secret);
        let rooms = || self.places().filter(|place| place.is_room());
        let landing =
            self.places().find(|place| index.ways_of(place).iter().any(|way| !way.is_in_a_wall()));
        let steps = landing.map(|landing| index.steps_from(&landing.id)).unwrap_or_default();
        let remoteness = |room: &&Place| {
            let number = index.number(&room.id);
            (
                !room.marks.is_locked,
                reached[number],
                !room.is_the_referees(),
                steps.get(number).copied().flatten(),
            )
        };
        let farthest = rooms().max_by_key(remoteness).filter(|room| !room.marks.is_locked);
        let Some(spot) =
            farthest.map(|room| self.clear_square_in(room).unwrap_or(room.outline.middle()))
        else {
            self.emit(PencilEvent::NoRoomForStairs { level: self.level.clone() });
            return Ok(());
        };
        let far = self.beneath(spot, 1);
        let stairs =
            self.join(Way { kind: WayKind::Stairs, ..Way::default() }, spot, &far, None)?;
        self.events = vec![PencilEvent::StairsCut {
            level: self.level.clone(),
            place: self.name_of(&stairs.from),
        }];
        Ok(())
    }

    /// A clear square in the room nearest to a point that has no stairs yet.
    pub(super) fn spot_near(&self, point: Point) -> Option<Point> {
        let ways = |room: &Place| {
            self.edit.ways.iter().filter(|way| way.touches(&room.id)).cloned().collect::<Vec<_>>()
        };
        let mut rooms: Vec<&Place> =
            self.places().filter(|place| place.is_room() && !place.marks.is_locked).collect();
        rooms.sort_by_cached_key(|room| {
            let is_a_tricks = self.edit.tricks.iter().any(|trick| trick.places.contains(&room.id));
            let is_spoken_for =
                is_a_tricks || ways(room).iter().any(|way| !way.is_in_a_wall() || way.secret);
            (
                room.is_the_referees(),
                is_spoken_for || room.outline.area() < 6.0,
                room.outline.centre().distance(point) as i64,
            )
        });
        rooms
            .iter()
            .find_map(|room| self.clear_square_in(room))
            .or_else(|| Some(rooms.first()?.outline.middle()))
    }

    /// The middle of one that is off the room's doorsteps, and well out of the way.
    fn clear_square_in(&self, room: &Place) -> Option<Point> {
        let floor =
            Floor::new(&room.outline, &room.walls, &room.features, self.doorways_of(&room.id));
        let squares = covered(&room.outline).into_iter().map(|(square, _)| square);
        let clear = squares.filter(|square| floor.is_clear(square.through(*square).grown(-12)));
        clear.map(Cell::centre).max_by_key(|spot| spot.distance(room.outline.centre()) as i64)
    }

    fn land_far(
        &mut self,
        way: &Way,
        point: Point,
        is_head: bool,
        looks_down: bool,
        trick: Option<TrickKind>,
    ) -> Result<(PlaceId, Point)> {
        let inside = self.sheet().bounds().grown(-50);
        let point = if way.is_vertical() {
            point
        } else {
            Point::new(
                point.x.clamp(inside.min.x, inside.max.x),
                point.y.clamp(inside.min.y, inside.max.y),
            )
        };
        self.on_the_sheet(point).map_err(|error| {
            Error::new(
                error.to_string(),
                "that level does not lie under this spot; its ghost shows where it does",
            )
        })?;
        let shown = trick.filter(|kind| {
            matches!(kind, TrickKind::Transporter | TrickKind::SinkingRoom | TrickKind::GentleSlope)
        });
        let (place, point) = self.land(way, point, is_head, looks_down, shown)?;
        if way.one_way && shown.is_none() && !way.is_vertical() && way.kind != WayKind::Stairs {
            self.place_mut(&place).features.pop();
            self.place_mut(&place).features.push(Feature::new(FeatureKind::Arrival, point));
        }
        Ok((place, point))
    }

    /// One end of a way, with its symbol.
    /// In rock it is a flight off the floor beside it, or has a chamber dug for it.
    pub(super) fn land(
        &mut self,
        way: &Way,
        point: Point,
        is_head: bool,
        looks_down: bool,
        trick: Option<TrickKind>,
    ) -> Result<(PlaceId, Point)> {
        let square = Cell::at(point);
        let is_snug = self.floor_at(square.centre()).map(|place| &place.id)
            == self.floor_at(point).map(|place| &place.id);
        let mut at =
            if is_snug && (is_head || !way.is_vertical()) { square.centre() } else { point };
        let is_a_flight = !way.is_vertical() && way.kind != WayKind::Transporter;
        let mut feature = Feature::new(
            if is_a_flight { FeatureKind::Stairs } else { symbols_of(way)[usize::from(!is_head)] },
            at,
        );
        let is_rock = |area: Bounds| {
            self.sheet().bounds().contains(area.min)
                && self.sheet().bounds().contains(area.max)
                && self.under(&area.outline()).is_empty()
        };
        let off = |wind: &Cell| {
            self.floor_at(square.side(-*wind) - wind.point().scaled(0.05)).is_some()
                && is_rock(square.through(square))
        };
        let place = match (self.floor_at(at), WINDS.into_iter().find(off).filter(|_| is_a_flight)) {
            (Some(place), _) => {
                let wall = WINDS.into_iter().find(|wind| {
                    !place.outline.contains((square + *wind).centre())
                        && place.outline.contains((square - *wind).centre())
                });
                let onward = wall.unwrap_or(SOUTH);
                if is_a_flight {
                    feature = feature
                        .sized(0.9, 0.9)
                        .facing(if looks_down { onward } else { -onward }.point());
                }
                place.id.clone()
            }
            (None, Some(wind)) => {
                let last =
                    if is_rock(square.through(square + wind)) { square + wind } else { square };
                let area = square.through(last);
                let length = if last == square { 1.0 } else { 2.0 };
                let before = self
                    .floor_at(square.side(-wind) - wind.point().scaled(0.05))
                    .map(|place| place.id.clone())
                    .unwrap_or_default();
                let flight = self.add_place(PlaceKind::Passage, area.outline());
                if let Some(door) = self.break_through([&before, &flight], square.side(-wind)) {
                    self.way_mut(&door).kind = WayKind::Opening;
                }
                feature = Feature { at: area.centre(), ..feature }
                    .sized(1.0, length)
                    .facing(if looks_down { wind } else { -wind }.point());
                at = last.centre();
                flight
            }
            (None, None) => {
                let sheet = self.sheet().bounds();
                let area = (square - cell(1, 1)).through(square + cell(1, 1));
                let inside = |point: Point| {
                    Point::new(point.x.clamp(0, sheet.max.x), point.y.clamp(0, sheet.max.y))
                };
                let parts = self.clear_of(&rect(inside(area.min), inside(area.max)), |place| {
                    !self.yields(place)
                });
                let chamber = parts.into_iter().find(|part| part.contains(at));
                let chamber = chamber.ok_or_else(|| {
                    Error::new(
                        "there is no room for it there",
                        "choose a spot on a floor, or in open rock",
                    )
                })?;
                if is_a_flight {
                    feature =
                        feature.sized(0.9, 0.9).facing(pt(0, if looks_down { 1 } else { -1 }));
                }
                self.dig(PlaceKind::Room, &chamber)?
            }
        };
        match trick.filter(|kind| *kind != TrickKind::Trapdoor && *kind != TrickKind::Bolthole) {
            Some(kind) if is_a_flight => {
                (feature.kind, feature.trick) = (FeatureKind::Sign, Some(kind))
            }
            Some(kind) => feature = kind.sign(at),
            None => {}
        }
        let is_taken = self.ways_of(&place).iter().any(|other| {
            other.at.is_empty() && other.point_in(&place).is_some_and(|own| own.distance(at) < 50.0)
        });
        if is_taken {
            return Err(Error::new(
                format!("there is a way there already, in {}", self.name_of(&place)),
                "erase it first, or choose another square",
            ));
        }
        self.make_way_for(&place, feature);
        if self.by_hand {
            self.claim(&place);
        }
        Ok((place, at))
    }
}
