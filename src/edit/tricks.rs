//! Siting each trick where the pencil says. It is built as `generate::tricks::design` has it.

use super::pen::Pen;
use super::stairs::Far;
use crate::action::{DoorKind, FarEnd, FarLevel};
use crate::dungeon::TrickKind::{self, *};
use crate::dungeon::{Feature, FeatureKind, HIDDEN_ROOM, PlaceId, PlaceKind, Trick, Way, WayKind};
use crate::error::{Error, ErrorKind, Result};
use crate::event::PencilEvent;
use crate::generate::layout::{self, Cell, Draft, EAST, SOUTH, WINDS, cell};
use crate::generate::tricks::works;
use crate::geometry::{Bounds, Point, middle_of, rect};

impl Pen<'_, '_> {
    pub(super) fn trick(
        &mut self,
        kind: TrickKind,
        point: Point,
        other: Option<Point>,
        to: &FarEnd,
        seems: Option<u32>,
    ) -> Result<()> {
        other.into_iter().try_for_each(|other| self.on_the_sheet(other))?;
        let mut trick = Trick::new(kind, self.level.clone());
        let earlier_events = self.events.len();
        match kind {
            WedgeRoom | RoomMaze | Nexus | Bolthole => {
                return self.build(kind, point, to);
            }
            FalseDoor => {
                let (host, at) = self.outer_wall(point)?;
                if self.door_at(middle_of(&at), 45.0).is_some() {
                    return Err(Error::new(
                        "there is a true door there",
                        "choose a blank stretch of wall",
                    ));
                }
                trick.ways = vec![self.add_way(Way {
                    from: host.clone(),
                    kind: WayKind::Door,
                    at,
                    ..Way::default()
                })];
                trick.places = vec![host];
            }
            OneWayDoor | StubbornDoor | FleetingDoor => self.wilful_door(&mut trick, point)?,
            FickleDoor => self.fickle_door(&mut trick, point)?,
            ShiftingWall => self.shifting_wall(&mut trick, point)?,
            Distortion => self.distortion(&mut trick, point, seems)?,
            TransporterPassage => {
                let is_on_this_level = to.level == Some(FarLevel::Numbered(self.level.clone()));
                self.transporter_passage(
                    &mut trick,
                    point,
                    other.or(to.point.filter(|_| is_on_this_level)),
                )?
            }
            Trapdoor | Slide | GentleSlope | RandomStairs | FalseStairs | DoublingStairs
            | TrapStairs | Transporter | TouchTeleporter | SinkingRoom => {
                self.leading_trick(&mut trick, point, other, to)?
            }
            SlantingPassage | NaturalPassage | DeadEnd | Pit | FalseSinkingRoom | IllusionRoom
            | MindControlRoom | GeasRoom => self.standing_trick(&mut trick, point)?,
        }
        self.events.truncate(earlier_events);
        trick.ways.iter().for_each(|way| kind.rig(self.way_mut(way)));
        trick.wire();
        self.keep_trick(trick)
    }

    fn keep_trick(&mut self, mut trick: Trick) -> Result<()> {
        let host = trick.places[0].clone();
        let takes_the_place = |kind: TrickKind| !kind.is_a_door() && kind != Trapdoor;
        if let Some(other) = self.edit.tricks.iter().find(|other| {
            other.places.contains(&host)
                && takes_the_place(other.kind)
                && takes_the_place(trick.kind)
        }) {
            return Err(Error::new(
                format!(
                    "{} has a trick already: the {}",
                    self.name_of(&host),
                    other.kind.name().to_lowercase()
                ),
                "erase its sign first, or choose another place",
            ));
        }
        trick.id = self.fresh_id(&format!("t{}-", self.level));
        self.work.describe_trick(&mut self.work.roller("trick", self.sheet().depth), &mut trick)?;
        trick.places.iter().take(trick.kind.keyed_places()).for_each(|id| self.letter(id));
        trick.places.iter().for_each(|id| self.claim(id));
        self.emit(PencilEvent::TrickPlaced { kind: trick.kind, place: self.name_of(&host) });
        self.edit.push(trick);
        Ok(())
    }

    /// One that has rooms of its own, drawn round a square.
    fn build(&mut self, kind: TrickKind, point: Point, to: &FarEnd) -> Result<()> {
        let mut draft = Draft::new(cell(self.sheet().size[0], self.sheet().size[1]));
        draft.lay(works::plan(&mut self.work.stream("work"), kind).moved(
            false,
            0,
            Cell::at(point).point(),
        ));
        let extent = Bounds::of(draft.spaces.iter().flat_map(|space| space.outline.points()));
        let needs = format!(
            "the {} needs {} by {} squares of rock round that spot",
            kind.name().to_lowercase(),
            (extent.size().x + 99) / 100,
            (extent.size().y + 99) / 100
        );
        extent
            .corners()
            .into_iter()
            .try_for_each(|corner| self.on_the_sheet(corner))
            .map_err(|error| Error::new(error.to_string(), &needs))?;
        if let Some(other) = draft
            .spaces
            .iter()
            .flat_map(|space| self.under(&space.outline))
            .find(|place| !self.yields(place))
        {
            return Err(Error::new(
                format!("{} is in the way", self.edit.spoken_of(&other)),
                needs,
            ));
        }
        let mut finished =
            layout::finish(&draft, &self.level, &[], &[String::new()], &self.taken());
        let mut trick = finished.tricks.remove(0);
        let ids = finished.places.iter().map(|place| place.id.clone()).collect::<Vec<_>>();
        finished.places.iter_mut().for_each(|place| place.district_name = None);
        for way in finished.ways.iter_mut().filter(|way| way.secret) {
            way.description = self.work.roller(&way.id, 1).sentence("Secret door")?;
        }
        self.lay(finished);
        ids.iter().try_for_each(|id| self.settle(id, &ids))?;
        if kind == Bolthole {
            let flight = self.place_mut(&trick.places[1]);
            let steps = std::mem::take(&mut flight.features);
            let point = flight.outline.centre() + EAST.point().scaled(0.5);
            let far = self.far(to, point, kind.usual_drop())?;
            trick.ways.push(self.join(kind.jump(), point, &far, Some(kind))?.id);
            self.place_mut(&trick.places[1]).features = steps;
        }
        self.keep_trick(trick)
    }

    /// It opens from the side that the point is on.
    fn wilful_door(&mut self, trick: &mut Trick, point: Point) -> Result<()> {
        let id = self.door(DoorKind::Plain, point)?;
        let way = self.way_mut(&id);
        let sides = [way.from.clone(), way.to.clone().unwrap_or_default()];
        trick.places = vec![
            sides.iter().find(|side| self.edit.place(side).is_room()).unwrap_or(&sides[0]).clone(),
        ];
        trick.ways = vec![id];

        Ok(())
    }

    /// Its two hidden rooms are dug behind the wall.
    fn fickle_door(&mut self, trick: &mut Trick, point: Point) -> Result<()> {
        let corner = Cell::at(point + Point::new(50, 50)).point();
        let (host, _) = self.outer_wall(point)?;
        let outline = self.edit.place(&host).outline.clone();
        let hidden = |wind: Cell| {
            [1.0, -1.0].map(|hand| {
                rect(
                    corner,
                    corner + wind.right().point().scaled(2.0 * hand) + wind.point().scaled(3.0),
                )
            })
        };
        let fits = |wind: &Cell| {
            let is_wall = [-0.5, 0.5].iter().all(|hand| {
                outline.holds(
                    corner + wind.right().point().scaled(*hand) - wind.point().scaled(0.1),
                    5.0,
                ) && outline.distance(corner + wind.right().point().scaled(*hand)) < 2.0
            });
            is_wall && hidden(*wind).iter().all(|room| self.under(room).is_empty())
        };
        let wind = WINDS.into_iter().find(fits).ok_or_else(|| {
            Error::new(
                "a fickle door needs a straight wall, with 4 by 3 squares of rock behind it",
                "its two hidden rooms are dug there; choose another wall",
            )
        })?;
        let at: Vec<Point> =
            [-0.5, 0.5].map(|hand| corner + wind.right().point().scaled(hand)).into();
        let description = self.work.roller("door", 1).sentence("Secret door")?;
        trick.places = vec![host.clone()];
        for room in hidden(wind) {
            room.points().try_for_each(|corner| self.on_the_sheet(corner))?;
            let room = self.add_place(PlaceKind::Room, room);
            self.place_mut(&room).role = Some(HIDDEN_ROOM.into());
            let way = Way {
                from: host.clone(),
                to: Some(room.clone()),
                kind: WayKind::Door,
                at: at.clone(),
                secret: true,
                description: description.clone(),
                ..Way::default()
            };
            let way = self.add_way(way);

            trick.places.push(room);
            trick.ways.push(way);
        }

        Ok(())
    }

    fn passage_under(&self, kind: TrickKind, point: Point) -> Result<PlaceId> {
        let place = self.floor_at(point).filter(|place| !place.is_room());
        place.map(|place| place.id.clone()).ok_or_else(|| {
            Error::new(
                format!("a {} lies in a passage", kind.name().to_lowercase()),
                "draw the passage, and then choose a square of it",
            )
        })
    }

    fn shifting_wall(&mut self, trick: &mut Trick, point: Point) -> Result<()> {
        let square = Cell::at(point);
        let crossing =
            self.carve(&self.passage_under(trick.kind, point)?, square.through(square))?;
        let ways = self.ways_of(&crossing);
        let arms = WINDS.iter().map(|wind| {
            ways.iter()
                .find(|way| {
                    way.is_in_a_wall() && middle_of(&way.at).distance(square.side(*wind)) < 20.0
                })
                .map(|way| way.id.clone())
        });
        trick.ways = arms.collect::<Option<_>>().ok_or_else(|| {
            Error::new(
                "a shifting wall needs a crossing of four passages",
                "draw two that cross, and choose the square where they do",
            )
        })?;
        self.dissolve(|other| other.ways.iter().any(|way| trick.ways.contains(way)));
        self.place_mut(&crossing).features.push(ShiftingWall.sign(square.centre()));
        trick.places = vec![crossing];
        Ok(())
    }

    /// The straight run of up to five squares round a point, as a place of its own;
    /// and the sign that spans it.
    fn run(&mut self, kind: TrickKind, point: Point) -> Result<(PlaceId, Feature)> {
        let id = self.passage_under(kind, point)?;
        let square = Cell::at(point);
        let outline = &self.edit.place(&id).outline;
        let reach = |wind: Cell| {
            (1..=2).take_while(|step| outline.holds((square + wind * *step).centre(), 45.0)).count()
                as i32
        };
        let wind = [SOUTH, EAST]
            .into_iter()
            .max_by_key(|wind| reach(*wind) + reach(-*wind))
            .unwrap_or(EAST);
        let area = (square - wind * reach(-wind)).through(square + wind * reach(wind));
        let length = 1 + reach(wind) + reach(-wind);
        if length < 3 {
            return Err(Error::new(
                format!("a {} needs a straight run of three squares", kind.name().to_lowercase()),
                "choose the middle of a longer passage",
            ));
        }
        Ok((
            self.carve(&id, area)?,
            Feature::sign(kind, area.centre()).sized(1.0, length.into()).facing(wind.point()),
        ))
    }

    fn distortion(&mut self, trick: &mut Trick, point: Point, seems: Option<u32>) -> Result<()> {
        let (host, sign) = self.run(trick.kind, point)?;
        let twice_its_feet = sign.size.y as u32 / 5;
        trick.seems = Some(seems.map_or(twice_its_feet, |feet| feet.clamp(5, 1000)));
        self.place_mut(&host).features.push(sign);
        trick.places = vec![host];
        Ok(())
    }

    fn transporter_passage(
        &mut self,
        trick: &mut Trick,
        point: Point,
        there: Option<Point>,
    ) -> Result<()> {
        let (host, sign) = self.run(trick.kind, point)?;
        self.place_mut(&host).features.push(sign.clone());
        trick.places = vec![host.clone()];
        let there =
            there.filter(|there| self.floor_at(*there).is_none_or(|place| place.id != host));
        let there = there.ok_or_else(|| {
            let cause =
                "a transporter passage needs another passage on its own level to come out in";
            Error::of(ErrorKind::NoSecondPassage { level: self.level.to_string() }, cause)
        })?;
        let (foot, arrival) = self.run(trick.kind, there)?;
        let from_point = Some(sign.at);
        let to_point = Some(arrival.at);
        self.place_mut(&foot).features.push(Feature {
            kind: FeatureKind::Arrival,
            trick: None,
            ..arrival
        });
        trick.ways = vec![self.add_way(Way {
            from: host,
            to: Some(foot.clone()),
            from_point,
            to_point,
            ..trick.kind.jump()
        })];
        trick.places.push(foot);
        Ok(())
    }

    /// One that takes the party to another spot, or only seems to.
    fn leading_trick(
        &mut self,
        trick: &mut Trick,
        point: Point,
        other: Option<Point>,
        to: &FarEnd,
    ) -> Result<()> {
        let way = trick.kind.jump();
        if trick.kind == FalseStairs {
            let (from, point) = self.land(&way, point, true, true, Some(FalseStairs))?;
            trick.ways =
                vec![self.add_way(Way { from: from.clone(), from_point: Some(point), ..way })];
            trick.places = vec![from];
            return Ok(());
        }
        let far = match other {
            Some(there) => Far::Level(self.level.clone(), there),
            None => self.far(to, point, trick.kind.usual_drop())?,
        };
        let way = self.join(way, point, &far, Some(trick.kind))?;
        trick.places = vec![way.from.clone()];
        trick.ways = vec![way.id.clone()];
        if trick.kind == RandomStairs {
            let mut up = Way {
                one_way: true,
                to: Some(crate::dungeon::SURFACE.clone()),
                to_point: None,
                end: None,
                to_depth: None,
                ..way
            };
            if let Far::Level(level, over) = self.beneath(point, -1) {
                let spot = self.on(&level, |pen| pen.spot_near(over).unwrap_or(over));
                let (place, spot) =
                    self.on(&level, |pen| pen.land(&up, spot, false, true, None))?;
                up.to = Some(place);
                up.to_point = Some(spot);
            }
            trick.ways.insert(0, self.add_way(up));
        }
        Ok(())
    }

    /// One that needs only a sign.
    fn standing_trick(&mut self, trick: &mut Trick, point: Point) -> Result<()> {
        let kind = trick.kind;
        let square = Cell::at(point);
        let is_small = matches!(kind, SlantingPassage | NaturalPassage | DeadEnd);
        let mut host =
            if is_small { self.passage_under(kind, point)? } else { self.floor_under(point)?.id };
        let place = self.edit.place(&host);
        let at = if place.outline.holds(square.centre(), 30.0) { square.centre() } else { point };
        match (kind, place.is_room()) {
            (Pit, false) => host = self.carve(&host, square.through(square))?,
            (_, false) if !is_small => {
                return Err(Error::new(
                    format!("a {} must be a room", kind.name().to_lowercase()),
                    "choose a spot in one",
                ));
            }

            _ => {}
        }
        self.place_mut(&host).features.push(kind.sign(at));
        trick.places = vec![host];
        Ok(())
    }
}
