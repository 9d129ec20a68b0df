//! Placing each trick by hand.

use super::Pen;
use super::phrase::Phrase;
use super::stairs::Far;
use crate::dungeon::HIDDEN_ROOM;
use crate::dungeon::TrickKind::{self, *};
use crate::dungeon::{End, Feature, FeatureKind, Id, PlaceKind, State, Trick, Way, WayKind};
use crate::error::{Error, Result};
use crate::generate::layout::{self, Cell, Draft, EAST, SOUTH, WINDS, cell};
use crate::generate::tricks::works;
use crate::geometry::{Bounds, Point, middle_of, rect};

fn state(name: &str, on: &[u32], opens: &[Id]) -> State {
    State { name: name.into(), on: on.into(), opens: opens.into() }
}

impl Pen<'_, '_> {
    pub(super) fn trick(&mut self, kind: TrickKind, phrase: &Phrase) -> Result<()> {
        let point = *phrase.points.first().ok_or_else(|| {
            Error::new(
                "a trick takes a point",
                format!("write it like: draw {} {} 9.5,4.5", self.level, kind.word()),
            )
        })?;
        let (mut trick, told) = (Trick::new(kind, self.level.clone()), self.told.len());
        match kind {
            _ if kind.is_built_whole() && kind != FickleDoor => {
                return self.build(kind, point, phrase);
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
                    end: Some(End::False),
                    ..Way::default()
                })];
                trick.places = vec![host];
            }
            OneWayDoor | StubbornDoor | FleetingDoor => self.wilful_door(&mut trick, point)?,
            FickleDoor => self.fickle_door(&mut trick, point)?,
            ShiftingWall => self.shifting_wall(&mut trick, point)?,
            Distortion | TransporterPassage => self.long_trick(&mut trick, point, phrase)?,
            Trapdoor | Slide | GentleSlope | RandomStairs | FalseStairs | DoublingStairs
            | TrapStairs | Transporter | TouchTeleporter | SinkingRoom => {
                self.leading_trick(&mut trick, point, phrase)?
            }
            _ => self.standing_trick(&mut trick, point)?,
        }
        self.told.truncate(told);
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
        trick
            .places
            .iter()
            .take(if trick.kind == TransporterPassage { 2 } else { 1 })
            .for_each(|id| self.letter(id));
        trick.places.iter().for_each(|id| self.claim(id));
        self.tell(format!(
            "Placed the {} in {}",
            trick.kind.name().to_lowercase(),
            self.name_of(&host)
        ));
        self.edit.push(trick);
        Ok(())
    }

    /// One that has rooms of its own, drawn round a square.
    fn build(&mut self, kind: TrickKind, point: Point, phrase: &Phrase) -> Result<()> {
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
        let (mut trick, ids) = (
            finished.tricks.remove(0),
            finished.places.iter().map(|place| place.id.clone()).collect::<Vec<_>>(),
        );
        finished.places.iter_mut().for_each(|place| place.district_name = None);
        for way in finished.ways.iter_mut().filter(|way| way.secret) {
            way.description = self.work.roller(&way.id, 1).sentence("Secret door")?;
        }
        self.lay(finished);
        ids.iter().try_for_each(|id| self.settle(id, &ids))?;
        if kind == Bolthole {
            let flight = self.place_mut(&trick.places[1]);
            let (steps, point) = (
                std::mem::take(&mut flight.features),
                flight.outline.centre() + EAST.point().scaled(0.5),
            );
            let far = self.far(phrase, point, 1)?;
            trick.ways.push(
                self.join(
                    Way { kind: WayKind::Stairs, ..Way::default() },
                    point,
                    &far,
                    Some(kind),
                )?
                .id,
            );
            self.place_mut(&trick.places[1]).features = steps;
        }
        self.keep_trick(trick)
    }

    /// It opens from the side that the point is on.
    fn wilful_door(&mut self, trick: &mut Trick, point: Point) -> Result<()> {
        let id = self.door("door", point)?;
        let way = self.way_mut(&id);
        (way.one_way, way.varies) = (trick.kind == OneWayDoor, trick.kind == FleetingDoor);
        let sides = [way.from.clone(), way.to.clone().unwrap_or_default()];
        trick.places = vec![
            sides.iter().find(|side| self.edit.place(side).is_room()).unwrap_or(&sides[0]).clone(),
        ];
        trick.ways = vec![id];
        if trick.kind == FleetingDoor {
            trick.states = vec![state("there", &[], &trick.ways), state("gone", &[], &[])];
        }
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
        for (room, (name, faces)) in
            hidden(wind).into_iter().zip([("odd", [1, 3, 5]), ("even", [2, 4, 6])])
        {
            room.points().try_for_each(|corner| self.on_the_sheet(corner))?;
            let room = self.add_place(PlaceKind::Room, room);
            self.place_mut(&room).role = Some(HIDDEN_ROOM.into());
            let way = Way {
                from: host.clone(),
                to: Some(room.clone()),
                kind: WayKind::Door,
                at: at.clone(),
                secret: true,
                varies: true,
                description: description.clone(),
                ..Way::default()
            };
            let way = self.add_way(way);
            trick.states.push(state(name, &faces, std::slice::from_ref(&way)));
            trick.places.push(room);
            trick.ways.push(way);
        }
        trick.roll = Some("door".into());
        Ok(())
    }

    fn passage_under(&self, kind: TrickKind, point: Point) -> Result<Id> {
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
                    !way.at.is_empty() && middle_of(&way.at).distance(square.side(*wind)) < 20.0
                })
                .map(|way| way.id.clone())
        });
        trick.ways = arms.collect::<Option<_>>().ok_or_else(|| {
            Error::new(
                "a shifting wall needs a crossing of four passages",
                "draw two that cross, and choose the square where they do",
            )
        })?;
        for ((name, blocked), face) in
            ["north", "east", "south", "west"].into_iter().zip(trick.ways.clone()).zip(1..)
        {
            self.dissolve(|other| other.ways.contains(&blocked));
            self.way_mut(&blocked).varies = true;
            trick.states.push(state(
                name,
                &[face],
                &trick.ways.iter().filter(|way| **way != blocked).cloned().collect::<Vec<_>>(),
            ));
        }
        self.place_mut(&crossing)
            .features
            .push(Feature::sign(ShiftingWall, square.centre()).sized(0.9, 0.9));
        (trick.places, trick.roll) = (vec![crossing], Some("wall".into()));
        Ok(())
    }

    /// The straight run of up to five squares round a point, as a place of its own;
    /// and the sign that spans it.
    fn run(&mut self, kind: TrickKind, point: Point) -> Result<(Id, Feature)> {
        let (id, square) = (self.passage_under(kind, point)?, Cell::at(point));
        let outline = &self.edit.place(&id).outline;
        let reach = |wind: Cell| {
            (1..=2).take_while(|step| outline.holds((square + wind * *step).centre(), 45.0)).count()
                as i32
        };
        let wind = [SOUTH, EAST]
            .into_iter()
            .max_by_key(|wind| reach(*wind) + reach(-*wind))
            .unwrap_or(EAST);
        let (area, length) = (
            (square - wind * reach(-wind)).through(square + wind * reach(wind)),
            1 + reach(wind) + reach(-wind),
        );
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

    fn long_trick(&mut self, trick: &mut Trick, point: Point, phrase: &Phrase) -> Result<()> {
        let (host, sign) = self.run(trick.kind, point)?;
        self.place_mut(&host).features.push(sign.clone());
        trick.places = vec![host.clone()];
        if trick.kind == Distortion {
            trick.seems = Some(
                phrase.numbers.first().map_or(sign.size.y as u32 / 5, |feet| feet.max(5.0) as u32),
            );
            return Ok(());
        }
        let there = phrase
            .points
            .get(1)
            .copied()
            .or(phrase.far_point.filter(|_| phrase.far_level.as_ref() == Some(&self.level)))
            .filter(|there| self.floor_at(*there).is_none_or(|place| place.id != host));
        let there = there.ok_or_else(|| {
            Error::new(
                "a transporter passage needs another passage on its own level to come out in",
                "drag from one straight passage to another",
            )
            .when_typed(format!(
                "write it like: draw {} transporter-passage 4.5,3.5 20.5,9.5",
                self.level
            ))
        })?;
        let (foot, arrival) = self.run(trick.kind, there)?;
        let (from_point, to_point) = (Some(sign.at), Some(arrival.at));
        self.place_mut(&foot).features.push(Feature {
            kind: FeatureKind::Arrival,
            trick: None,
            ..arrival
        });
        trick.ways = vec![self.add_way(Way {
            from: host,
            to: Some(foot.clone()),
            kind: WayKind::Transporter,
            one_way: true,
            forced: true,
            from_point,
            to_point,
            ..Way::default()
        })];
        trick.places.push(foot);
        Ok(())
    }

    /// One that takes the party to another spot, or only seems to.
    fn leading_trick(&mut self, trick: &mut Trick, point: Point, phrase: &Phrase) -> Result<()> {
        let (kind, one_way, levels) = match trick.kind {
            Trapdoor => (WayKind::Trapdoor, false, 1),
            Slide => (WayKind::Slide, true, 1),
            GentleSlope => (WayKind::Slope, false, 1),
            TrapStairs => (WayKind::Stairs, true, 2),
            DoublingStairs => (WayKind::Stairs, false, 2),
            Transporter => (WayKind::Transporter, false, 1),
            TouchTeleporter => (WayKind::Transporter, true, 1),
            SinkingRoom => (WayKind::Shaft, true, 1),
            _ => (WayKind::Stairs, false, 1),
        };
        let way = Way { kind, one_way, varies: trick.kind == RandomStairs, ..Way::default() };
        if trick.kind == FalseStairs {
            let (from, point) = self.land(&way, point, true, true, Some(FalseStairs))?;
            trick.ways = vec![self.add_way(Way {
                from: from.clone(),
                from_point: Some(point),
                end: Some(End::False),
                ..way
            })];
            trick.places = vec![from];
            return Ok(());
        }
        let far = phrase.points.get(1).map_or_else(
            || self.far(phrase, point, levels),
            |there| Ok(Far::Level(self.level.clone(), *there)),
        )?;
        let way = self.join(way, point, &far, Some(trick.kind))?;
        (trick.places, trick.ways) = (vec![way.from.clone()], vec![way.id.clone()]);
        if trick.kind == SinkingRoom {
            trick.states = vec![state("raised", &[], &[]), state("sunk", &[], &[])];
        } else if trick.kind == RandomStairs {
            let mut up = Way {
                one_way: true,
                to: Some(crate::dungeon::SURFACE.into()),
                to_point: None,
                end: None,
                to_depth: None,
                ..way
            };
            if let Far::Level(level, over) = self.beneath(point, -1) {
                let spot = self.on(&level, |pen| pen.spot_near(over).unwrap_or(over));
                let (place, spot) =
                    self.on(&level, |pen| pen.land(&up, spot, false, true, None))?;
                (up.to, up.to_point) = (Some(place), Some(spot));
            }
            trick.ways.insert(0, self.add_way(up));
            trick.states = vec![
                state("odd", &[1, 3, 5], &trick.ways[..1]),
                state("even", &[2, 4, 6], &trick.ways[1..]),
            ];
            trick.roll = Some("stairs".into());
        }
        Ok(())
    }

    /// One that needs only a sign.
    fn standing_trick(&mut self, trick: &mut Trick, point: Point) -> Result<()> {
        let (kind, square) = (trick.kind, Cell::at(point));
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
            (FalseSinkingRoom, _) => {
                trick.states = vec![state("open", &[], &[]), state("shut", &[], &[])]
            }
            _ => {}
        }
        let sign = Feature::sign(kind, at);
        self.place_mut(&host).features.push(if is_small { sign.sized(0.56, 0.56) } else { sign });
        trick.places = vec![host];
        Ok(())
    }
}
