//! Dragging out passages, cutting them at their junctions, and finding a course for one.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, BinaryHeap};

use super::Pen;
use super::phrase::Phrase;
use super::records::SCRAP;
use crate::dungeon::{Id, Index, Place, PlaceKind, WayKind};
use crate::error::{Error, Result};
use crate::geometry::{Bounds, Point, band, cut, overlap, rect};
use crate::underworld::layout::{Cell, Grid, Ground, WINDS, cell};
use crate::words::{counted, listed};

impl Pen<'_, '_> {
    pub(super) fn passage(&mut self, phrase: &Phrase) -> Result<()> {
        let width = phrase.numbers.first().copied().unwrap_or(1.0);
        let mut line = phrase.points.clone();
        line.dedup();
        if line.len() < 2 || !(0.5..=4.0).contains(&width) {
            let hint = format!("write it like: draw {} passage 4.5,3.5 12.5,3.5 12.5,9.5", self.level);
            return Err(Error::new("a passage takes two points or more, and a width of 0.5 to 4 squares", hint));
        }
        let ways = self.edit.ways.len();
        let (dug, joined) = self.tunnel(&line, width)?;
        if !dug && self.edit.ways.len() == ways {
            return Err(Error::new("that is open floor already", "drag it through rock, or across a wall"));
        }
        let rooms: Vec<String> = joined
            .iter()
            .map(|id| self.edit.place(id))
            .filter(|place| place.is_room())
            .map(Place::in_the_key)
            .collect();
        let reach = if rooms.is_empty() { String::new() } else { format!(", to {}", listed(&rooms)) };
        self.tell(format!("Drew a {}{reach}", if dug { "passage" } else { "door" }));
        Ok(())
    }

    /// Digs along a line, and breaks through each wall that the line crosses or ends at. Says whether there was any rock, and what was joined.
    pub(super) fn tunnel(&mut self, line: &[Point], width: f64) -> Result<(bool, BTreeSet<Id>)> {
        let longer = |by: f64| {
            let (mut line, last) = (line.to_vec(), line.len() - 1);
            let [start, end] =
                [(0, 1), (last, last - 1)].map(|(end, before)| line[end] + (line[end] - line[before]).sized(by));
            (line[0], line[last]) = (start, end);
            line
        };
        // An end that is on a floor must not come out of its far side.
        let mut course = longer(width * 50.0);
        let mut probe = longer(width * 50.0 + 12.0);
        for end in [0, line.len() - 1].into_iter().filter(|end| self.floor_at(line[*end]).is_some()) {
            (course[end], probe[end]) = (line[end], line[end]);
        }
        let sheet = self.sheet().bounds();
        let mut pieces = Vec::new();
        for strip in overlap(&band(&course, width), &rect(sheet.min, sheet.max)) {
            pieces.extend(self.clear_of(&strip, |_| true));
        }
        let new: Vec<Id> = pieces.into_iter().map(|piece| self.add_place(PlaceKind::Passage, piece)).collect();
        let mut joined = BTreeSet::new();
        for (ends, at) in self.crossings(&probe) {
            // An earlier junction may have been cut out of either side.
            let Some([from, to]) = ends
                .iter()
                .map(|point| Some(self.floor_at(*point)?.id.clone()))
                .collect::<Option<Vec<Id>>>()
                .and_then(|ids| <[Id; 2]>::try_from(ids).ok())
            else {
                continue;
            };
            let order = if self.edit.place(&from).is_room() { [&to, &from] } else { [&from, &to] };
            if from != to && self.break_through(order, at).is_some() {
                for (side, point) in
                    [(&from, ends[0]), (&to, ends[1])].into_iter().filter(|(side, _)| !new.contains(side))
                {
                    if new.contains(order[0]) || new.contains(order[1]) {
                        self.make_junction(side, point, [&from, &to])?;
                    }
                    joined.insert(side.clone());
                }
            }
        }
        // A scrap that the line only grazed leads nowhere.
        for id in &new {
            if self.edit.place(id).outline.area() < 0.45 && self.ways_of(id).is_empty() {
                self.remove_place(id)?;
            }
        }
        Ok((!new.is_empty(), joined))
    }

    /// Where a line passes from one floor to another: a point on each, and the point between.
    fn crossings(&self, line: &[Point]) -> Vec<([Point; 2], Point)> {
        let near = Bounds::of(line.iter().copied()).grown(10);
        let places: Vec<(Bounds, &Place)> = self
            .places()
            .map(|place| (place.outline.bounds(), place))
            .filter(|(bounds, _)| bounds.overlaps(near))
            .collect();
        let steps = line.windows(2).flat_map(|pair| {
            let count = (pair[0].distance(pair[1]) / 7.0).ceil().max(1.0);
            (0..=count as i32).map(move |step| pair[0].towards(pair[1], f64::from(step) / count))
        });
        let floor = |point: Point| {
            places.iter().position(|(bounds, place)| bounds.contains(point) && place.outline.holds(point, 1.0))
        };
        let trodden: Vec<(usize, Point)> = steps.filter_map(|point| Some((floor(point)?, point))).collect();
        let crossed = trodden.windows(2).filter(|pair| pair[0].0 != pair[1].0 && pair[0].1.distance(pair[1].1) < 40.0);
        crossed.map(|pair| ([pair[0].1, pair[1].1], pair[0].1.towards(pair[1].1, 0.5))).collect()
    }

    /// Where one passage has been broken into from another, its square becomes a place of its own.
    fn make_junction(&mut self, id: &Id, point: Point, ends: [&Id; 2]) -> Result<()> {
        let (place, square) = (self.edit.place(id), Cell::at(point));
        let is_a_corridor = ends.iter().all(|end| !self.edit.place(end).is_room()) && self.ways_of(id).len() > 2;
        if is_a_corridor && self.yields(place) && place.outline.encloses(square.through(square).grown(-1)) {
            self.carve(id, square.through(square))?;
        }
        Ok(())
    }

    /// Makes the part of a passage that lies in an area a place of its own, open to the rest. Gives its id.
    pub(super) fn carve(&mut self, id: &Id, area: Bounds) -> Result<Id> {
        let (whole, area) = (self.edit.place(id).outline.clone(), rect(area.min, area.max));
        let Some(part) = overlap(&whole, &area).into_iter().next() else { return Ok(id.clone()) };
        let mut pieces = cut(&whole, [&part]);
        if pieces.is_empty() || pieces.iter().chain([&part]).any(|piece| piece.area() <= SCRAP * 3.0) {
            return Ok(id.clone());
        }
        pieces.push(part);
        let mut ids = self.reshape(id, pieces)?;
        ids.iter().for_each(|id| self.rehang_or_wall_up(id));
        let part = ids.pop().unwrap_or_default();
        ids.iter().for_each(|rest| self.open([&part, rest]));
        Ok(part)
    }

    /// `join`
    pub(super) fn join_up(&mut self) -> Result<()> {
        let (dug, waiting) = (self.join_parts(&|_| true)?, self.take_up_waiting_ways()?);
        if dug + waiting == 0 {
            return Err(Error::new(
                format!("level {} has no parts that a passage could join", self.level),
                "to join it to another level, draw stairs",
            ));
        }
        self.told.extend(
            (dug > 0).then(|| format!("Dug {} between the parts of the level", counted(dug, "passage", "passages"))),
        );
        Ok(())
    }

    /// Digs a passage from each part of the level that is `wanted` to the nearest other, until there are none apart. Says how many.
    pub(super) fn join_parts(&mut self, wanted: &dyn Fn(&Place) -> bool) -> Result<usize> {
        let (mut dug, mut hopeless) = (0, BTreeSet::new());
        for _ in 0..200 {
            let mut parts = self.parts();
            parts.sort_by_key(Vec::len);
            let is_stray = |part: &&Vec<Id>| {
                part.iter().any(|id| wanted(self.edit.place(id))) && part.iter().all(|id| !hopeless.contains(id))
            };
            let Some(part) = parts.iter().find(is_stray).filter(|_| parts.len() > 1) else { break };
            match self.course_from(part, &[]) {
                Some(line) if self.tunnel(&line, 1.0).is_ok() && self.parts().len() < parts.len() => dug += 1,
                _ => drop(hopeless.insert(part[0].clone())),
            }
        }
        Ok(dug)
    }

    /// The groups of the level's places that can be walked between.
    fn parts(&self) -> Vec<Vec<Id>> {
        let (index, mut seen, mut parts) = (Index::new(self.edit), BTreeSet::new(), Vec::new());
        for start in index.places_on(self.sheet()) {
            let (mut part, mut todo) = (Vec::new(), vec![start.id.as_str()]);
            while let Some(id) = todo.pop() {
                if seen.insert(id) {
                    part.push(id.to_owned());
                    todo.extend(
                        index
                            .ways_of(index.place(id))
                            .iter()
                            .filter(|way| !way.at.is_empty())
                            .filter_map(|way| way.beyond(id)),
                    );
                }
            }
            parts.extend((!part.is_empty()).then_some(part));
        }
        parts
    }

    /// The cheapest course through rock from some places to any other, clear of some points: its ends are on their floors.
    pub(super) fn course_from(&self, part: &[Id], shunned: &[Point]) -> Option<Vec<Point>> {
        let places: Vec<&Place> = self.places().collect();
        let mut grid = Grid::new(cell(self.sheet().size[0], self.sheet().size[1]));
        places.iter().enumerate().for_each(|(number, place)| grid.dig(number, &place.outline));
        let open = self.edit.ways.iter().filter(|way| !way.secret && way.kind != WayKind::Transporter);
        let (open, shut): (BTreeSet<&Id>, BTreeSet<&Id>) = (
            open.flat_map(|way| way.to.iter().chain([&way.from])).collect(),
            self.edit.ways.iter().flat_map(|way| way.to.iter().chain([&way.from])).collect(),
        );
        let tricked: BTreeSet<&Id> =
            self.edit.tricks.iter().filter(|trick| !trick.kind.is_a_door()).flat_map(|trick| &trick.places).collect();
        // What it costs to break in at a square, if its middle is on a floor.
        let toll = |at: Cell| {
            let (Ground::Floor(number) | Ground::Edge(number)) = grid.get(at) else { return None };
            let place = places[number];
            let is_cluttered = place.features.iter().any(|feature| feature.is_in_the_way(at.through(at).grown(-10)));
            let is_secret = shut.contains(&place.id) && !open.contains(&place.id);
            let is_shunned = shunned.iter().any(|point| point.distance(at.centre()) < 600.0);
            let flaws = [
                (is_cluttered, 12),
                (is_secret, 60),
                (tricked.contains(&place.id), 200),
                (is_shunned, 80),
                (grid.get(at) != Ground::Floor(number), 6),
            ];
            place
                .outline
                .holds(at.centre(), 8.0)
                .then(|| (number, flaws.iter().filter(|(is_so, _)| *is_so).map(|(_, cost)| cost).sum::<i32>()))
        };
        let is_ours: Vec<bool> = places.iter().map(|place| part.contains(&place.id)).collect();
        let squares = crate::underworld::layout::block(cell(0, 0), grid.size - cell(1, 1));
        let starts = squares
            .filter(|at| grid.space_at(at.centre()).is_some_and(|number| is_ours[number]))
            .filter_map(|at| Some((at, toll(at)?.1)));
        let mut todo: BinaryHeap<_> =
            starts.flat_map(|(at, cost)| WINDS.map(|wind| Reverse((cost, at + wind, wind, None)))).collect();
        let mut came: BTreeMap<(Cell, Cell), Option<Cell>> = BTreeMap::new();
        while let Some(Reverse((mut cost, at, wind, before))) = todo.pop() {
            if came.contains_key(&(at, wind)) {
                continue;
            }
            came.insert((at, wind), before);
            match (grid.get(at), toll(at)) {
                (_, Some((number, _))) if is_ours[number] => {}
                (_, Some(_)) => {
                    let steps =
                        std::iter::successors(Some((at, wind)), |(at, wind)| Some((*at - *wind, came[&(*at, *wind)]?)));
                    let steps: Vec<(Cell, Cell)> = steps.collect();
                    let bends = steps.windows(2).filter(|pair| pair[0].1 != pair[1].1).map(|pair| pair[1].0);
                    let first = steps[steps.len() - 1];
                    return Some([at].into_iter().chain(bends).chain([first.0 - first.1]).map(Cell::centre).collect());
                }
                (Ground::OffSheet | Ground::Mixed, _) => {}
                (ground, _) => {
                    // It goes straight through a square that is partly floor, and keeps off the walls of others.
                    cost += 2 + 3
                        * [wind.right(), -wind.right()].iter().filter(|side| grid.is_dug(at + **side)).count() as i32;
                    for next in
                        [wind, wind.right(), -wind.right()].into_iter().take(if ground.is_dug() { 1 } else { 3 })
                    {
                        let cost = cost
                            + if next == wind { 0 } else { 5 }
                            + toll(at + next).map_or(if grid.is_dug(at + next) { 8 } else { 0 }, |(_, toll)| toll);
                        todo.push(Reverse((cost, at + next, next, Some(wind))));
                    }
                }
            }
        }
        None
    }
}
