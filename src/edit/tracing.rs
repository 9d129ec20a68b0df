//! A map from another tool, square by square; and laying it down as a level.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use super::pen::{Pen, with_pen};
use super::stairs::Far;
use crate::dungeon::{
    Creature, Edit, End, Feature, FeatureKind, Level, MOST_CREATURES, Model, PlaceId, PlaceKind,
    SIDES, SURFACE, Shape, Treasure, Way, WayKind,
};
use crate::error::{Error, Result};
use crate::event::PencilEvent;
use crate::generate::districts::District;
use crate::generate::layout::{self, Draft, Plan};
pub use crate::generate::layout::{Cell, Door, WINDS, block, cell};
use crate::generate::{Rules, Underworld};
use crate::geometry::{Outline, Point, circle, cut, merge, overlap, rect, shared_walls};
use crate::tables::Beast;

/// In squares that may lie anywhere; it is moved onto its sheet.
#[derive(Default)]
pub struct Tracing {
    pub name: String,
    pub story: String,
    /// What holds all through it.
    pub mood: String,
    pub floor: BTreeSet<Cell>,
    pub rooms: Vec<TracedRoom>,
    pub doors: Vec<TracedDoor>,
    pub stairs: Vec<TracedStairs>,
    /// Steps within the level, and the way that they go down.
    pub steps: Vec<(Cell, Cell)>,
    pub columns: Vec<Point>,
    pub water: Vec<Cell>,
    /// The referee's notes on whatever place is at a square.
    pub notes: Vec<(Cell, String)>,
    /// Its own wandering table: who is met on each face of a die.
    pub wanderers: Vec<Vec<Creature>>,
}

#[derive(Default)]
pub struct TracedRoom {
    pub number: Option<u32>,
    pub squares: Vec<Cell>,
    pub is_round: bool,
    pub is_a_cave: bool,
    pub description: String,
    /// With no hit points yet, and with only what the other tool says for a stat line.
    pub creatures: Vec<Creature>,
    pub treasure: Option<Treasure>,
    pub notes: Vec<String>,
}

/// The other tools give a door a whole square.
/// Ours stands in the side of that square that is towards `side`.
pub struct TracedDoor {
    pub square: Cell,
    pub side: Cell,
    pub kind: Door,
    /// What the players may be told of it.
    pub description: String,
    /// For the referee alone: its trap, or where its keys are.
    pub secrets: String,
}

pub struct TracedStairs {
    /// Its last square, and the way that one walks to leave by it.
    pub square: Cell,
    pub outward: Cell,
    pub length: i32,
    pub kind: Outlet,
}

impl TracedStairs {
    fn squares(&self) -> Vec<Cell> {
        (0..self.length).map(|step| self.square - self.outward * step).collect()
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Outlet {
    Up,
    Down,
    /// A passage that runs off the map.
    Edge,
}

fn outline_of(squares: &[Cell]) -> Vec<Outline> {
    merge(
        &squares
            .iter()
            .map(|at| Outline::from(at.through(*at).corners().to_vec()))
            .collect::<Vec<_>>(),
    )
}

impl Tracing {
    /// A cave has no passages: each square goes to the nearest chamber.
    pub fn spread_rooms(&mut self) {
        let squares = self
            .rooms
            .iter()
            .enumerate()
            .flat_map(|(room, own)| own.squares.iter().map(move |at| (*at, room)));
        let mut todo: VecDeque<(Cell, usize)> = squares.collect();
        let mut free = self.floor.clone();
        todo.iter().for_each(|(at, _)| _ = free.remove(at));
        while let Some((at, room)) = todo.pop_front() {
            for next in WINDS.into_iter().map(|wind| at + wind).filter(|next| free.remove(next)) {
                self.rooms[room].squares.push(next);
                todo.push_back((next, room));
            }
        }
    }

    /// Floor that is two squares wide or more and in no room is made rooms, as a map with no list
    /// of them needs.
    pub fn find_rooms(&mut self) {
        let mut free = self.floor.clone();
        let doors = self.doors.iter().map(|door| door.square);
        let stairs = self.stairs.iter().flat_map(TracedStairs::squares);
        self.rooms
            .iter()
            .flat_map(|room| room.squares.clone())
            .chain(doors)
            .chain(stairs)
            .for_each(|at| _ = free.remove(&at));
        let quads = free
            .iter()
            .map(|at| block(*at, *at + cell(1, 1)).collect::<Vec<_>>())
            .filter(|quad| quad.iter().all(|at| free.contains(at)));
        let mut wide: BTreeSet<Cell> = quads.flatten().collect();
        let is_a_cave = self.rooms.iter().any(|room| room.is_a_cave);
        while let Some(first) = wide.pop_first() {
            let mut squares = vec![first];
            let mut next = 0;
            while let Some(at) = squares.get(next).copied() {
                squares.extend(
                    WINDS.into_iter().map(|wind| at + wind).filter(|near| wide.remove(near)),
                );
                next += 1;
            }
            self.rooms.push(TracedRoom { squares, is_a_cave, ..TracedRoom::default() });
        }
    }

    /// How far its squares are moved to lie on a sheet, with a margin; and that sheet's size.
    fn sheet(&self) -> Result<(Cell, [i32; 2])> {
        let span = |of: fn(&Cell) -> i32| {
            Some((self.floor.iter().map(of).min()?, self.floor.iter().map(of).max()?))
        };
        let spans = span(|at| at.x).zip(span(|at| at.y));
        let ((left, right), (top, foot)) =
            spans.ok_or_else(|| Error::new("that map has no floor", "export it again"))?;
        let size = [right - left + 3, foot - top + 3];
        if size.iter().any(|side| *side > *SIDES.end() as i32) {
            return Err(Error::new(
                format!("that map is {} by {} squares", size[0] - 2, size[1] - 2),
                format!("a level may be {} a side at most", SIDES.end() - 2),
            ));
        }
        let sheet = size.map(|side| side.max(*SIDES.start() as i32));
        Ok((cell(1 - left + (sheet[0] - size[0]) / 2, 1 - top + (sheet[1] - size[1]) / 2), sheet))
    }

    /// Its spaces and links, and the space that each square is in.
    fn plan(&self) -> (Plan, BTreeMap<Cell, usize>) {
        let mut plan = Plan::of(District::Warren);
        let mut owner = BTreeMap::new();
        let mut numbers = BTreeSet::new();
        for room in &self.rooms {
            let squares: Vec<Cell> = room
                .squares
                .iter()
                .copied()
                .filter(|at| !owner.contains_key(at) && self.floor.contains(at))
                .collect();
            for outline in outline_of(&squares) {
                let bounds = outline.bounds();
                let kind = if room.is_a_cave { PlaceKind::Cavern } else { PlaceKind::Room };
                owner.extend(
                    squares
                        .iter()
                        .filter(|at| outline.contains(at.centre()))
                        .map(|at| (*at, plan.spaces.len())),
                );
                let is_round = room.is_round
                    && Shape::of(&outline) == Shape::Rect
                    && bounds.size().x == bounds.size().y;
                let space = plan.add(
                    kind,
                    "",
                    if is_round {
                        circle(bounds.centre(), f64::from(bounds.size().x) / 200.0)
                    } else {
                        outline
                    },
                );
                let space = &mut plan.spaces[space];
                space.number = room.number.filter(|number| numbers.insert(*number));
                if is_round {
                    space.shape = Shape::Round;
                    space.centre = bounds.centre();
                }
            }
        }
        let rooms = plan.spaces.len();
        for at in
            self.floor.iter().filter(|at| !owner.contains_key(at)).copied().collect::<Vec<_>>()
        {
            // A square beside a round room reaches on to its wall.
            let round = |wind: &Cell| {
                owner
                    .get(&(at + *wind))
                    .filter(|space| plan.spaces[**space].shape == Shape::Round)
                    .map(|space| (*wind, *space))
            };
            let mut parts = vec![rect(at.through(at).min, at.through(at).max)];
            for (wind, room) in WINDS.iter().filter_map(round) {
                let reach = plan.spaces[room].outline.bounds().size().x / 200 + 1;
                let room = &plan.spaces[room].outline;
                let neck = at.through(at + wind * reach);
                parts.extend(
                    cut(&neck.outline(), [room])
                        .into_iter()
                        .filter(|part| part.contains(at.centre())),
                );
            }
            let piece = plan.piece(merge(&parts).remove(0));
            owner.insert(at, piece);
        }
        let doors: BTreeMap<(Cell, Cell), Door> = self
            .doors
            .iter()
            .map(|door| {
                (
                    (
                        (door.square).min(door.square + door.side),
                        (door.square).max(door.square + door.side),
                    ),
                    door.kind,
                )
            })
            .collect();
        let mut open_rooms = BTreeSet::new();
        for (at, here) in &owner {
            for (next, there) in [cell(1, 0), cell(0, 1)]
                .into_iter()
                .filter_map(|wind| Some((*at + wind, *owner.get(&(*at + wind))?)))
                .filter(|(_, there)| there != here)
            {
                let door =
                    doors.get(&((*at).min(next), (*at).max(next))).copied().unwrap_or(Door::Open);
                if *here < rooms && there < rooms {
                    open_rooms.insert([(*here).min(there), (*here).max(there)]);
                } else {
                    plan.doorway(
                        [(*here).max(there), (*here).min(there)],
                        door,
                        at.side(next - *at),
                        1.0,
                    );
                }
            }
        }
        for ends in open_rooms {
            for wall in shared_walls(&plan.spaces[ends[0]].outline, &plan.spaces[ends[1]].outline) {
                plan.link(ends, Door::Open, wall);
            }
        }
        // A flight, and a square that has words of its own, are each a place.
        for squares in self
            .stairs
            .iter()
            .map(TracedStairs::squares)
            .chain(self.notes.iter().map(|(at, _)| vec![*at]))
        {
            let spaces: Vec<usize> = squares
                .iter()
                .filter_map(|at| owner.get(at).copied())
                .filter(|space| *space >= rooms)
                .collect();
            plan.own(&spaces);
        }
        (plan, owner)
    }

    /// Adds it under a dungeon's lowest level.
    pub fn lay(&self, edit: &mut Edit, rules: &Rules) -> Result<Vec<PencilEvent>> {
        with_pen(edit, rules, |pen| pen.trace(self))
    }
}

impl Pen<'_, '_> {
    fn trace(&mut self, tracing: &Tracing) -> Result<()> {
        let (shift, size) = tracing.sheet()?;
        let is_first = self.edit.levels.is_empty();
        self.by_hand = true;
        self.add_level(size)?;
        let position = self.position();
        let as_ours = |bands: &Vec<Creature>| bands.iter().map(|band| self.as_ours(band)).collect();
        let wanderers = tracing.wanderers.iter().map(as_ours).collect();
        let level: &mut Level = self.edit.at(position);
        level.wanderers = wanderers;
        level.name = if is_first { String::new() } else { tracing.name.clone() };
        level.description =
            crate::words::sentences([if is_first { "" } else { &tracing.story }, &tracing.mood]);
        let (plan, owner) = tracing.plan();
        let mut draft = Draft::new(cell(size[0], size[1]));
        draft.lay(plan.moved(false, 0, shift.point()));
        let mut finished =
            layout::finish(&draft, &self.level, &[], &[String::new()], &self.taken());
        for place in &mut finished.places {
            place.district_name = None;
            place.cast();
        }
        for door in &tracing.doors {
            let middle = (door.square + shift).side(door.side);
            let ways = finished
                .ways
                .iter_mut()
                .filter(|way| crate::geometry::middle_of(&way.at).distance(middle) < 45.0);
            for way in ways {
                way.description.clone_from(&door.description);
                way.exit.referee.clone_from(&door.secrets);
            }
        }
        let ids = std::mem::take(&mut finished.ids);
        self.lay(finished);
        let place_at = |at: Cell| owner.get(&at).map(|space| &ids[*space]);
        for room in &tracing.rooms {
            let Some(id) = room.squares.iter().find_map(|at| place_at(*at)) else { continue };
            let mut roller = self.work.roller(id, self.sheet().depth);
            let creatures =
                room.creatures.iter().map(|band| self.as_ours(band).with_hit_points(&mut roller));
            let creatures = creatures.collect::<Result<_>>()?;
            let place = self.place_mut(id);
            place.stock.creatures = creatures;
            place.stock.treasure.clone_from(&room.treasure);
            place.description.clone_from(&room.description);
            place.marks.notes.clone_from(&room.notes);
        }
        for (id, words) in
            tracing.notes.iter().filter_map(|(at, words)| Some((place_at(*at)?, words)))
        {
            self.letter(id);
            self.place_mut(id).marks.notes.push(words.clone());
        }
        self.trace_features(tracing, shift);
        let stairs =
            tracing.stairs.iter().filter_map(|stairs| Some((stairs, place_at(stairs.square)?)));
        stairs.into_iter().try_for_each(|(stairs, id)| self.trace_stairs(stairs, id, shift))?;
        let rooms = self.places().filter(|place| place.is_room()).count();
        self.events = vec![PencilEvent::LevelImported {
            name: tracing.name.clone(),
            level: self.level.clone(),
            rooms,
        }];
        self.take_up_waiting_ways().map(drop)
    }

    /// A band that the bestiary knows has its stat line, ahead of what the other tool says of it.
    fn as_ours(&self, band: &Creature) -> Creature {
        let ours = Beast::named(&self.work.rules.tables, &band.name).stat_line();
        let stats = if ours.is_empty() || band.stats.is_empty() {
            band.stats.clone()
        } else {
            format!("{ours}; {}", band.stats)
        };
        Creature { count: band.count.clamp(1, MOST_CREATURES as u32), stats, ..band.clone() }
    }

    fn trace_features(&mut self, tracing: &Tracing, shift: Cell) {
        let columns =
            tracing.columns.iter().map(|at| Feature::new(FeatureKind::Pillar, *at + shift.point()));
        let steps = tracing.steps.iter().map(|(at, down)| {
            Feature::new(FeatureKind::Stairs, (*at + shift).centre())
                .sized(0.92, 0.9)
                .facing(down.point())
        });
        for feature in columns.chain(steps) {
            if let Some(id) = self.floor_at(feature.at).map(|place| place.id.clone()) {
                self.place_mut(&id).features.push(feature);
            }
        }
        for pool in outline_of(&tracing.water.iter().map(|at| *at + shift).collect::<Vec<_>>()) {
            let pool = Outline {
                rings: pool.rings.iter().map(|ring| super::caves::rounded(ring)).collect(),
            };
            for place in self.under(&pool) {
                let parts = overlap(&pool, &place.outline)
                    .into_iter()
                    .map(|part| Feature::spread(FeatureKind::Water, part));
                self.place_mut(&place.id).features.extend(parts);
            }
        }
    }

    /// The way up comes from a stair that waits above, or else from the nearest room there;
    /// the way down is left unbuilt.
    fn trace_stairs(&mut self, stairs: &TracedStairs, id: &PlaceId, shift: Cell) -> Result<()> {
        let last = stairs.square + shift;
        let kind = if stairs.kind == Outlet::Edge { WayKind::Tunnel } else { WayKind::Stairs };
        let area = last.through(last - stairs.outward * (stairs.length - 1));
        let point = last.centre();
        let downhill = if stairs.kind == Outlet::Down { stairs.outward } else { -stairs.outward };
        let flight = Feature::new(FeatureKind::Stairs, area.centre())
            .sized(1.0, stairs.length.into())
            .facing(downhill.point());
        self.place_mut(id).features.extend((kind == WayKind::Stairs).then_some(flight));
        let mut way = Way {
            kind,
            from: SURFACE.clone(),
            to: Some(id.clone()),
            to_point: Some(point),
            ..Way::default()
        };
        let waiting = self
            .waiting()
            .into_iter()
            .find(|way| way.kind == WayKind::Stairs && !way.is_vertical());
        match (stairs.kind, self.beneath(point, -1), waiting) {
            (Outlet::Down, ..) => {
                let to_depth = Some(self.sheet().depth + 1);
                way = Way {
                    kind,
                    from: id.clone(),
                    from_point: Some(point),
                    end: Some(End::Unbuilt),
                    to_depth,
                    ..Way::default()
                };
            }
            (Outlet::Up, _, Some(waiting)) => {
                let own = self.way_mut(&waiting.id);
                own.to = way.to;
                own.to_point = way.to_point;
                own.end = None;
                own.to_depth = None;
                return Ok(());
            }
            (Outlet::Up, Far::Level(level, over), None) => {
                let spot = self.on(&level, |pen| pen.spot_near(over));
                if let Some(spot) = spot {
                    let (from, from_point) =
                        self.on(&level, |pen| pen.land(&way, spot, true, true, None))?;
                    way.from = from;
                    way.from_point = Some(from_point);
                }
            }
            _ => {}
        }
        self.add_way(way);
        Ok(())
    }
}

impl Underworld {
    /// A dungeon whose one level is another tool's map.
    pub(crate) fn trace(&self, tracing: &Tracing) -> Result<Model> {
        let (mut model, _) = self.clone().levels(1).blank().build(&|| ())?;
        let rules = Rules::of(&model)?;
        model.levels.clear();
        model.history.clone_from(&tracing.story);
        tracing.lay(&mut Edit::new(&mut model), &rules)?;
        Ok(model)
    }
}
