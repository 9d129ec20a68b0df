//! A level while it is being dug: its plan, and the rock round it.

use std::cmp::Reverse;
use std::collections::{BTreeSet, BinaryHeap};
use std::ops::{ControlFlow, Deref, DerefMut};

use petgraph::unionfind::UnionFind;

use super::grid::{Cell, Grid, Ground, under};
use super::plan::Plan;
use crate::geometry::Point;

#[derive(Clone)]
pub struct Draft {
    plan: Plan,
    pub grid: Grid,
    /// The spaces that hold an end of a way to another level, and where.
    pub landings: Vec<(usize, Point)>,
    /// How many of the plan's spaces the grid has been told of.
    dug: usize,
}

impl Deref for Draft {
    type Target = Plan;

    fn deref(&self) -> &Plan {
        &self.plan
    }
}

impl DerefMut for Draft {
    fn deref_mut(&mut self) -> &mut Plan {
        &mut self.plan
    }
}

impl Draft {
    pub fn new(size: Cell) -> Self {
        Self { plan: Plan::default(), grid: Grid::new(size), landings: Vec::new(), dug: 0 }
    }

    /// The sheet's area, where a sheet of 41 by 55 is 1.
    pub fn sheets(&self) -> f64 {
        f64::from(self.grid.size.x * self.grid.size.y) / (41.0 * 55.0)
    }

    /// Marks the newest spaces on the grid.
    fn dig(&mut self) {
        for (number, space) in self.plan.spaces.iter().enumerate().skip(self.dug) {
            self.grid.dig(number, &space.outline);
        }
        self.dug = self.plan.spaces.len();
    }

    pub fn lay(&mut self, plan: Plan) {
        self.append(plan);
        self.dig();
    }

    /// Marks the newest spaces, which are to count as part of the district of `parent`.
    pub fn dig_beside(&mut self, parent: usize) {
        let (district, hidden) = (self.spaces[parent].district, self.spaces[parent].hidden);
        for space in &mut self.plan.spaces[self.dug..] {
            space.district = district;
            space.hidden |= hidden;
        }
        self.dig();
    }

    /// How many independent loops there are.
    pub fn loops(&self) -> i32 {
        let live = self.spaces.iter().filter(|space| !space.outline.is_empty());
        live.map(|space| space.links.len() as i32 - 2).sum::<i32>() / 2 + 1
    }

    pub fn has_landing(&self, space: usize) -> bool {
        self.landings.iter().any(|(landing, _)| *landing == space)
    }

    /// Whether it has a way to another level in it, or a flight of stairs off it.
    pub fn has_stairs(&self, space: usize) -> bool {
        self.has_landing(space)
            || self.exits(space).any(|(_, beyond)| self.spaces[beyond].is_passage() && self.has_landing(beyond))
    }

    /// Visits the spaces in order of the walk to them, in hundredths of a square, until told to stop.
    pub fn walk<T>(
        &self,
        starts: &[(usize, Point)],
        mut visit: impl FnMut(usize, Point, i32) -> ControlFlow<T>,
    ) -> Option<T> {
        let mut todo: BinaryHeap<_> = starts.iter().map(|(space, at)| Reverse((0, *space, *at))).collect();
        let mut seen = BTreeSet::new();
        while let Some(Reverse((walked, space, at))) = todo.pop() {
            if !seen.insert(space) {
                continue;
            }
            if let ControlFlow::Break(result) = visit(space, at, walked) {
                return Some(result);
            }
            let winding = if self.spaces[space].walls.is_empty() { 1.0 } else { 2.5 };
            for (link, beyond) in self.exits(space).filter(|(_, beyond)| !seen.contains(beyond)) {
                todo.push(Reverse((walked + (at.distance(link.middle) * winding) as i32, beyond, link.middle)));
            }
        }
        None
    }

    fn fill_with_rock(&mut self, space: usize) {
        for was in [Ground::Floor(space), Ground::Edge(space)] {
            self.grid.change(under(self.plan.spaces[space].outline.bounds()), was, Ground::Rock);
        }
        self.plan.fill(space);
        self.plan.portals.retain(|(room, ..)| *room != space);
    }

    /// Fills in whatever could not be joined to the main part of the level, and says whether that was more than a room or two.
    pub fn fill_in_strays(&mut self) -> bool {
        let mut parts = UnionFind::new(self.spaces.len());
        self.links.iter().for_each(|link| _ = parts.union(link.ends[0], link.ends[1]));
        let parts: Vec<usize> = parts.into_labeling();
        let mut rooms = vec![0; parts.len()];
        self.rooms().for_each(|room| rooms[parts[room]] += 1);
        let main = (0..rooms.len()).max_by_key(|part| rooms[*part]);
        for space in (0..parts.len()).filter(|space| Some(parts[*space]) != main) {
            self.fill_with_rock(space);
        }
        rooms.iter().sum::<i32>() - main.map_or(0, |main| rooms[main]) > 2
    }

    /// Fills in the stubs of corridor that nothing came to use.
    pub fn fill_in_blind_passages(&mut self) {
        for mut here in 0..self.spaces.len() {
            while self.spaces[here].is_passage() && self.spaces[here].links.len() == 1 && !self.has_landing(here) {
                let back = self.links[self.spaces[here].links[0]].beyond(here);
                self.fill_with_rock(here);
                here = back;
            }
        }
    }
}
