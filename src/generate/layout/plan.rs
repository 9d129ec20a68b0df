//! An architect's plan: spaces, and the links between them.
//! A level is many plans laid on one sheet.

use super::grid::{Cell, WINDS};
use crate::dungeon::{Feature, FeatureKind, Floor, PlaceKind, Shape, TrickKind, Way};
use crate::generate::districts::District;
use crate::geometry::{
    Bounds, Outline, Point, SQUARE, around, band, circle, cut, distance_to_segment, length_of,
    middle_of, regular, shared_walls,
};

/// A room, a cavern, or a piece of passage.
/// Pieces are joined into whole passages when the level is finished.
#[derive(Clone)]
pub struct Space {
    pub kind: PlaceKind,
    /// Its district's place in the plan's list.
    pub district: usize,
    pub role: &'static str,
    pub shape: Shape,
    /// Empty once the space is filled in.
    pub outline: Outline,
    pub centre: Point,
    pub walls: Vec<Vec<Point>>,
    pub features: Vec<Feature>,
    pub access: Access,
    /// Reached only by a secret door.
    pub hidden: bool,
    /// The referee has locked it or written in it, so nothing is cut in it.
    pub is_spared: bool,
    /// In squares, as it was first drawn.
    pub area: f64,
    /// If a trick has it for its own, the first of the spaces that were given to it together.
    pub trick: Option<usize>,
    /// The end of a stub that must be led on to something.
    pub is_loose: bool,
    /// A passage that is kept, though it leads nowhere.
    pub is_wanted: bool,
    /// As a place's.
    pub height: Option<i32>,
    pub links: Vec<usize>,
    /// The key that it had on another tool's map.
    pub number: Option<u32>,
}

/// Where a later passage may break in without spoiling the design.
#[derive(Clone, PartialEq)]
pub enum Access {
    Closed,
    /// Straight out from each of these points, in its direction.
    From(Vec<(Point, Cell)>),
    /// On its two axes.
    Sides,
    Anywhere,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Door {
    Open,
    Plain,
    Locked,
    Secret,
    Bars,
}

#[derive(Clone)]
pub struct Link {
    pub ends: [usize; 2],
    pub door: Door,
    pub at: Vec<Point>,
    pub middle: Point,
    /// How it differs from an ordinary way, if it is part of a trick.
    pub quirk: Option<Box<Way>>,
}

impl Link {
    pub fn beyond(&self, here: usize) -> usize {
        self.ends[usize::from(self.ends[0] == here)]
    }
}

impl Space {
    pub fn is_room(&self) -> bool {
        self.kind != PlaceKind::Passage && !self.outline.is_empty()
    }

    pub fn is_passage(&self) -> bool {
        self.kind == PlaceKind::Passage && !self.outline.is_empty()
    }
}

#[derive(Clone, Default)]
pub struct Plan {
    pub districts: Vec<District>,
    pub spaces: Vec<Space>,
    pub links: Vec<Link>,
    pub devices: Vec<Device>,
    /// Where an avenue twenty feet wide may leave:
    /// the room, the middle of its wall, and the way out.
    pub portals: Vec<(usize, Point, Cell)>,
}

impl Plan {
    /// A space's floor, with a margin kept clear round each of its doors.
    pub fn floor(&self, at: usize, margin: i32) -> Floor<'_> {
        let doors =
            self.exits(at).map(|(link, _)| Bounds::of(link.at.iter().copied()).grown(margin));
        let space = &self.spaces[at];
        Floor::new(&space.outline, &space.walls, &space.features, doors.collect())
    }

    pub fn of(district: District) -> Self {
        Self { districts: vec![district], ..Self::default() }
    }

    /// Adds a space to the newest district.
    pub fn add(&mut self, kind: PlaceKind, role: &'static str, outline: Outline) -> usize {
        self.spaces.push(Space {
            kind,
            district: self.districts.len() - 1,
            role,
            shape: Shape::of(&outline),
            centre: outline.centre(),
            area: outline.area(),
            outline,
            walls: Vec::new(),
            features: Vec::new(),
            access: Access::Closed,
            hidden: false,
            is_spared: false,
            trick: None,
            is_loose: false,
            is_wanted: false,
            height: None,
            number: None,
            links: Vec::new(),
        });
        self.spaces.len() - 1
    }

    pub fn room(&mut self, role: &'static str, outline: Outline) -> usize {
        self.add(PlaceKind::Room, role, outline)
    }

    /// A regular room, `radius` to its walls. With no sides it is round.
    pub fn rotunda(&mut self, role: &'static str, centre: Point, sides: u32, radius: f64) -> usize {
        let room = self.room(
            role,
            if sides == 0 { circle(centre, radius) } else { regular(centre, sides, radius) },
        );
        self.spaces[room].centre = centre;
        self.spaces[room].shape = match sides {
            0 => Shape::Round,
            4 => Shape::Rect,
            _ => Shape::Polygon,
        };
        room
    }

    pub fn piece(&mut self, outline: Outline) -> usize {
        self.add(PlaceKind::Passage, "", outline)
    }

    pub fn admit(&mut self, space: usize, access: Access) -> usize {
        self.spaces[space].access = access;
        space
    }

    pub fn put(&mut self, space: usize, feature: Feature) {
        self.spaces[space].features.push(feature);
    }

    pub fn stand(&mut self, space: usize, kind: FeatureKind, at: Point) {
        self.put(space, Feature::new(kind, at));
    }

    pub fn link(&mut self, ends: [usize; 2], door: Door, at: Vec<Point>) {
        for end in ends {
            self.spaces[end].links.push(self.links.len());
        }
        self.links.push(Link { ends, door, middle: middle_of(&at), at, quirk: None });
    }

    /// A doorway `width` squares wide, in the wall that two spaces share, as near to `near` as it
    /// will go.
    pub fn doorway(&mut self, ends: [usize; 2], door: Door, near: Point, width: f64) {
        let gap = |wall: &Vec<Point>| {
            wall.windows(2).map(|pair| distance_to_segment(near, pair[0], pair[1]) as i64).min()
        };
        let walls = shared_walls(&self.spaces[ends[0]].outline, &self.spaces[ends[1]].outline);
        if let Some(wall) = walls.into_iter().filter(|wall| length_of(wall) > 60.0).min_by_key(gap)
        {
            self.link(ends, door, around(&wall, near, width * f64::from(SQUARE)));
        }
    }

    pub fn door(&mut self, ends: [usize; 2], door: Door, near: Point) {
        self.doorway(ends, door, near, 1.0);
    }

    /// Takes away the whole of the wall between two spaces, if they share one.
    pub fn open(&mut self, ends: [usize; 2]) {
        self.doorway(ends, Door::Open, self.spaces[ends[0]].centre, f64::INFINITY);
    }

    /// A passage between two spaces, along a line that starts in one and ends in the other.
    pub fn passage(&mut self, ends: [usize; 2], doors: [Door; 2], line: &[Point], width: f64) {
        let pieces = cut(&band(line, width), ends.map(|end| &self.spaces[end].outline));
        let Some(outline) = pieces.into_iter().next() else { return };
        let passage = self.piece(outline);
        for (end, door, near) in
            [(ends[0], doors[0], line[0]), (ends[1], doors[1], line[line.len() - 1])]
        {
            self.doorway([passage, end], door, near, width * 2.0);
        }
    }

    /// A straight ten-foot passage from the middle of one room to the middle of another.
    pub fn spoke(&mut self, ends: [usize; 2], doors: [Door; 2]) {
        self.passage(ends, doors, &ends.map(|end| self.spaces[end].centre), 1.0);
    }

    /// A ten-foot corridor, as one piece for each square, each open to those beside it.
    pub fn corridor(&mut self, cells: impl IntoIterator<Item = Cell>) -> Vec<usize> {
        let mut laid: Vec<(Cell, usize)> = Vec::new();
        for at in cells {
            let piece = self.piece(at.through(at).outline());
            self.admit(piece, Access::Anywhere);
            for (other, beside) in laid.iter().filter(|(other, _)| WINDS.contains(&(*other - at))) {
                let middle = at.side(*other - at);
                let half = (*other - at).right().point().scaled(0.5);
                self.link([*beside, piece], Door::Open, vec![middle - half, middle + half]);
            }
            laid.push((at, piece));
        }
        laid.into_iter().map(|(_, piece)| piece).collect()
    }

    /// The links of a space, each with the space beyond it.
    pub fn exits(&self, space: usize) -> impl Iterator<Item = (&Link, usize)> {
        self.spaces[space]
            .links
            .iter()
            .map(move |link| (&self.links[*link], self.links[*link].beyond(space)))
    }

    pub fn rooms(&self) -> impl Iterator<Item = usize> + '_ {
        (0..self.spaces.len()).filter(|space| self.spaces[*space].is_room())
    }

    /// Fills a space in, and walls up its doors.
    pub fn fill(&mut self, space: usize) {
        for link in std::mem::take(&mut self.spaces[space].links) {
            let other = self.links[link].beyond(space);
            self.spaces[other].links.retain(|kept| *kept != link);
        }
        self.spaces[space].outline = Outline::default();
        self.spaces[space].access = Access::Closed;
    }

    /// Mirrors east for west if asked, turns clockwise by quarters, and then shifts.
    pub fn moved(mut self, mirror: bool, quarters: u32, shift: Point) -> Self {
        let turn = |point: Point| {
            (0..quarters)
                .fold(Point::new(if mirror { -point.x } else { point.x }, point.y), |point, _| {
                    point.right()
                })
        };
        let place = |point: &mut Point| *point = turn(*point) + shift;
        let aim = |point: &mut Point, wind: &mut Cell| {
            place(point);
            *wind = Cell::at(turn(wind.point()));
        };
        for space in &mut self.spaces {
            let outlines = space
                .features
                .iter_mut()
                .flat_map(|feature| &mut feature.outline.rings)
                .chain(&mut space.outline.rings);
            outlines.chain(&mut space.walls).flatten().chain([&mut space.centre]).for_each(place);
            for feature in &mut space.features {
                place(&mut feature.at);
                feature.facing = (if mirror { 360 - feature.facing } else { feature.facing }
                    + 90 * quarters as i16)
                    % 360;
            }
            if let Access::From(gates) = &mut space.access {
                gates.iter_mut().for_each(|(point, wind)| aim(point, wind));
            }
        }
        self.links
            .iter_mut()
            .flat_map(|link| link.at.iter_mut().chain([&mut link.middle]))
            .for_each(place);
        let jumps = self.links.iter_mut().flat_map(|link| &mut link.quirk);
        jumps.flat_map(|way| way.from_point.iter_mut().chain(&mut way.to_point)).for_each(place);
        self.portals.iter_mut().for_each(|(_, point, wind)| aim(point, wind));
        self
    }

    /// Takes in another plan, and returns the number that its first space now has.
    pub fn append(&mut self, other: Self) -> usize {
        let spaces = self.spaces.len();
        let links = self.links.len();
        let districts = self.districts.len();
        self.districts.extend(other.districts);

        self.devices.extend(other.devices.into_iter().map(|device| device.shifted(spaces, links)));
        self.spaces.extend(other.spaces.into_iter().map(|mut space| {
            space.district += districts;
            space.trick = space.trick.map(|first| first + spaces);
            space.links.iter_mut().for_each(|link| *link += links);
            space
        }));
        self.links.extend(
            other
                .links
                .into_iter()
                .map(|link| Link { ends: link.ends.map(|end| end + spaces), ..link }),
        );
        self.portals.extend(
            other.portals.into_iter().map(|(room, point, wind)| (room + spaces, point, wind)),
        );
        spaces
    }
}

#[derive(Clone)]
pub struct Device {
    pub kind: TrickKind,
    pub spaces: Vec<usize>,
    pub links: Vec<usize>,
    /// Which of its states it starts in.
    pub now: usize,
    pub variants: Vec<&'static str>,
    pub seems: Option<u32>,
}

impl Device {
    /// Renumbered, for a plan that is taken into another.
    pub fn shifted(mut self, spaces: usize, links: usize) -> Self {
        self.spaces.iter_mut().for_each(|space| *space += spaces);
        self.links.iter_mut().for_each(|link| *link += links);
        self
    }
}
