//! Finding a course for a passage, to join the parts of a level.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, BinaryHeap};

use super::pen::Pen;
use crate::dungeon::{Index, Level, Place, PlaceId, Way, WayKind};
use crate::error::{Error, Result};
use crate::event::PencilEvent;
use crate::generate::layout::{Cell, Grid, Ground, WINDS, cell};
use crate::geometry::Point;

impl Pen<'_, '_> {
    pub(super) fn join_up(&mut self) -> Result<()> {
        let dug = self.join_parts(&|_| true)?;
        let waiting = self.take_up_waiting_ways()?;
        if dug + waiting == 0 {
            return Err(Error::new(
                format!("level {} has no parts that a passage could join", self.level),
                "to join it to another level, draw stairs",
            ));
        }
        self.events.extend((dug > 0).then_some(PencilEvent::PartsJoined { passages: dug }));
        Ok(())
    }

    /// Digs a passage from each part of the level that is `wanted` to the nearest other, until
    /// there are none apart. Says how many.
    pub(super) fn join_parts(&mut self, wanted: &dyn Fn(&Place) -> bool) -> Result<usize> {
        let mut dug = 0;
        let mut hopeless = BTreeSet::new();
        for _ in 0..200 {
            let mut parts = self.parts();
            parts.sort_by_key(Vec::len);
            let is_stray = |part: &&Vec<PlaceId>| {
                part.iter().any(|id| wanted(self.edit.place(id)))
                    && part.iter().all(|id| !hopeless.contains(id))
            };
            let Some(part) = parts.iter().find(is_stray).filter(|_| parts.len() > 1) else { break };
            match self
                .course_from(part, &[])
                .or_else(|| self.course(part, &[], |place| place.marks.is_locked))
            {
                Some(line)
                    if self.tunnel(&line, 1.0).is_ok() && self.parts().len() < parts.len() =>
                {
                    dug += 1
                }
                _ => drop(hopeless.insert(part[0].clone())),
            }
        }
        Ok(dug)
    }

    /// A one-way door that was spared may be all that is left between two parts.
    pub(super) fn join_round_one_way_doors(&mut self) -> Result<()> {
        let was_spared = |way: &Way| way.ends().any(|end| self.edit.place(end).is_handiwork());
        let mut parts =
            parts_of(&Index::new(self.edit), self.sheet(), |way| !(way.one_way && was_spared(way)));
        parts.sort_by_key(Vec::len);
        parts.pop();
        for part in parts {
            if let Some(line) = self.course(&part, &[], Place::is_handiwork) {
                self.tunnel(&line, 1.0)?;
            }
        }
        Ok(())
    }

    fn parts(&self) -> Vec<Vec<PlaceId>> {
        parts_of(&Index::new(self.edit), self.sheet(), |_| true)
    }

    /// A course that breaks into nothing that the referee has locked or written in.
    pub(super) fn course_from(&self, part: &[PlaceId], shunned: &[Point]) -> Option<Vec<Point>> {
        self.course(part, shunned, Place::is_the_referees)
    }

    /// The cheapest course through rock from some places to any other, clear of some points:
    /// its ends are on their floors.
    pub(super) fn course(
        &self,
        part: &[PlaceId],
        shunned: &[Point],
        is_barred: impl Fn(&Place) -> bool,
    ) -> Option<Vec<Point>> {
        let places: Vec<&Place> = self.places().collect();
        let mut grid = Grid::new(cell(self.sheet().size[0], self.sheet().size[1]));
        places.iter().enumerate().for_each(|(number, place)| grid.dig(number, &place.outline));
        let open =
            self.edit.ways.iter().filter(|way| !way.secret && way.kind != WayKind::Transporter);
        let open: BTreeSet<&PlaceId> = open.flat_map(|way| way.ends()).collect();
        let shut: BTreeSet<&PlaceId> = self.edit.ways.iter().flat_map(|way| way.ends()).collect();
        let tricked: BTreeSet<&PlaceId> = self
            .edit
            .tricks
            .iter()
            .filter(|trick| !trick.kind.is_a_door())
            .flat_map(|trick| &trick.places)
            .collect();
        // What it costs to break in at a square, if its middle is on a floor.
        let toll = |at: Cell| {
            let (Ground::Floor(number) | Ground::Edge(number)) = grid.get(at) else { return None };
            let place = places[number];
            let is_cluttered = place
                .features
                .iter()
                .any(|feature| feature.is_in_the_way(at.through(at).grown(-10)));
            let is_secret = shut.contains(&place.id) && !open.contains(&place.id);
            let is_shunned = shunned.iter().any(|point| point.distance(at.centre()) < 600.0);
            let flaws = [
                (is_cluttered, 12),
                (is_secret, 60),
                (tricked.contains(&place.id), 200),
                (is_shunned, 80),
                (place.is_the_referees(), 400),
                (grid.get(at) != Ground::Floor(number), 6),
            ];
            place.outline.holds(at.centre(), 8.0).then(|| {
                (
                    number,
                    flaws.iter().filter(|(is_so, _)| *is_so).map(|(_, cost)| cost).sum::<i32>(),
                )
            })
        };
        let is_ours: Vec<bool> = places.iter().map(|place| part.contains(&place.id)).collect();
        let squares = crate::generate::layout::block(cell(0, 0), grid.size - cell(1, 1));
        let starts = squares
            .filter(|at| {
                grid.space_at(at.centre())
                    .is_some_and(|number| is_ours[number] && !is_barred(places[number]))
            })
            .filter_map(|at| Some((at, toll(at)?.1)));
        let mut todo: BinaryHeap<_> = starts
            .flat_map(|(at, cost)| WINDS.map(|wind| Reverse((cost, at + wind, wind, None))))
            .collect();
        let mut came: BTreeMap<(Cell, Cell), Option<Cell>> = BTreeMap::new();
        while let Some(Reverse((mut cost, at, wind, before))) = todo.pop() {
            if came.contains_key(&(at, wind)) {
                continue;
            }
            came.insert((at, wind), before);
            match (grid.get(at), toll(at)) {
                (Ground::Floor(number) | Ground::Edge(number), _) if is_barred(places[number]) => {}
                (_, Some((number, _))) if is_ours[number] => {}
                (_, Some(_)) => {
                    let steps = std::iter::successors(Some((at, wind)), |(at, wind)| {
                        Some((*at - *wind, came[&(*at, *wind)]?))
                    });
                    let steps: Vec<(Cell, Cell)> = steps.collect();
                    let bends = steps
                        .windows(2)
                        .filter(|pair| pair[0].1 != pair[1].1)
                        .map(|pair| pair[1].0);
                    let first = steps[steps.len() - 1];
                    return Some(
                        [at].into_iter()
                            .chain(bends)
                            .chain([first.0 - first.1])
                            .map(Cell::centre)
                            .collect(),
                    );
                }
                (Ground::OffSheet | Ground::Mixed, _) => {}
                (ground, _) => {
                    // It goes straight through a square that is partly floor, and keeps off the
                    // walls of others.
                    cost += 2 + 3 * [wind.right(), -wind.right()]
                        .iter()
                        .filter(|side| grid.is_dug(at + **side))
                        .count() as i32;
                    for next in [wind, wind.right(), -wind.right()]
                        .into_iter()
                        .take(if ground.is_dug() { 1 } else { 3 })
                    {
                        let cost = cost
                            + if next == wind { 0 } else { 5 }
                            + toll(at + next)
                                .map_or(if grid.is_dug(at + next) { 8 } else { 0 }, |(_, toll)| {
                                    toll
                                });
                        todo.push(Reverse((cost, at + next, next, Some(wind))));
                    }
                }
            }
        }
        None
    }
}

/// The groups of a level's places that are joined by the doors that count.
fn parts_of(index: &Index, level: &Level, counts: impl Fn(&Way) -> bool) -> Vec<Vec<PlaceId>> {
    let mut seen = BTreeSet::new();
    let mut parts = Vec::new();
    for start in index.places_on(level) {
        let mut part = Vec::new();
        let mut todo = vec![&start.id];
        while let Some(id) = todo.pop() {
            if seen.insert(id) {
                part.push(id.to_owned());
                todo.extend(
                    index
                        .ways_of(index.place(id))
                        .iter()
                        .filter(|way| way.is_in_a_wall() && counts(way))
                        .filter_map(|way| way.beyond(id)),
                );
            }
        }
        parts.extend((!part.is_empty()).then_some(part));
    }
    parts
}

/// Whether a level is in parts, or has a room for a way that waits above to come out in.
#[cfg(feature = "app")]
pub fn needs_joining(index: &Index, level: &Level) -> bool {
    let is_awaited =
        !level.offshoot && index.model.ways.iter().any(|way| way.waits_for(level.depth));
    let has_a_room =
        index.places_on(level).iter().any(|place| place.is_room() && !place.marks.is_locked);
    is_awaited && has_a_room || parts_of(index, level, |_| true).len() > 1
}
