//! A level while it is being dug: its plan, and the rock round it.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap};
use std::ops::{ControlFlow, Deref, DerefMut};

use petgraph::unionfind::UnionFind;

use super::grid::{Cell, Grid, Ground, under};
use super::plan::Plan;
use crate::generate::sheet::SHEET_SQUARES;
use crate::geometry::Point;

#[derive(Clone)]
pub struct Draft {
    plan: Plan,
    pub grid: Grid,
    /// The spaces that hold an end of a way to another level, and where.
    pub landings: Vec<(usize, Point)>,
    /// How many of the spaces and links were thawed from a finished level.
    pub old: usize,
    pub old_links: usize,
    /// How many passages have been dug into each district.
    pub ways_in: BTreeMap<usize, u32>,
    /// In a lair: the room behind its one lock.
    pub vault: Option<usize>,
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
        Self {
            plan: Plan::default(),
            grid: Grid::new(size),
            landings: Vec::new(),
            old: 0,
            old_links: 0,
            ways_in: BTreeMap::new(),
            vault: None,
            dug: 0,
        }
    }

    /// The sheet's area, where a sheet of 41 by 55 is 1.
    pub fn sheets(&self) -> f64 {
        f64::from(self.grid.size.x * self.grid.size.y) / SHEET_SQUARES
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
        let district = self.spaces[parent].district;
        let hidden = self.spaces[parent].hidden;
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
            || self
                .exits(space)
                .any(|(_, beyond)| self.spaces[beyond].is_passage() && self.has_landing(beyond))
    }

    /// Visits the spaces in order of the walk to them, in hundredths of a square, until told to
    /// stop.
    /// `passable` is asked of each link and the space beyond it.
    pub fn walk<T>(
        &self,
        starts: &[(usize, Point)],
        passable: impl Fn(usize, usize) -> bool,
        mut visit: impl FnMut(usize, Point, i32) -> ControlFlow<T>,
    ) -> Option<T> {
        let mut todo: BinaryHeap<_> =
            starts.iter().map(|(space, at)| Reverse((0, *space, *at))).collect();
        let mut seen = vec![false; self.spaces.len()];
        while let Some(Reverse((walked, space, at))) = todo.pop() {
            if std::mem::replace(&mut seen[space], true) {
                continue;
            }
            if let ControlFlow::Break(result) = visit(space, at, walked) {
                return Some(result);
            }
            let winding = if self.spaces[space].walls.is_empty() { 1.0 } else { 2.5 };
            let exits = self.spaces[space].links.iter().zip(self.exits(space));
            for (_, (link, beyond)) in
                exits.filter(|(number, (_, beyond))| !seen[*beyond] && passable(**number, *beyond))
            {
                todo.push(Reverse((
                    walked + (at.distance(link.middle) * winding) as i32,
                    beyond,
                    link.middle,
                )));
            }
        }
        None
    }

    /// For each space.
    pub fn walks_from_the_stairs(&self) -> Vec<i32> {
        let mut walks = vec![0; self.spaces.len()];
        let note = |space: usize, _, walked| {
            walks[space] = walked;
            ControlFlow::<()>::Continue(())
        };
        self.walk(&self.landings, |_, _| true, note);
        walks
    }

    /// The walk between two spaces by plain ways, without some links and spaces;
    /// None if there is none within reason.
    pub fn detour(&self, [from, to]: [usize; 2], links: &[usize], spaces: &[usize]) -> Option<i32> {
        let passable = |link: usize, beyond: usize| {
            self.links[link].is_plain() && !links.contains(&link) && !spaces.contains(&beyond)
        };
        let visit = |space, _, walked| match walked {
            12_000.. => ControlFlow::Break(None),
            _ if space == to => ControlFlow::Break(Some(walked)),
            _ => ControlFlow::Continue(()),
        };
        self.walk(&[(from, self.spaces[from].centre)], passable, visit).flatten()
    }

    /// Whether a space is in the open, no part of a trick, and not the referee's.
    pub fn is_free(&self, space: usize) -> bool {
        let space = &self.spaces[space];
        !space.hidden && !space.is_spared && space.trick.is_none() && !space.outline.is_empty()
    }

    fn fill_with_rock(&mut self, space: usize) {
        for was in [Ground::Floor(space), Ground::Edge(space)] {
            self.grid.change(under(self.plan.spaces[space].outline.bounds()), was, Ground::Rock);
        }
        self.plan.fill(space);
        self.plan.portals.retain(|(room, ..)| *room != space);
    }

    /// Fills in whatever could not be joined to the main part of the level, and says whether that
    /// was more than two rooms, or took a landing.
    pub fn fill_in_strays(&mut self) -> bool {
        let mut parts = UnionFind::new(self.spaces.len());
        self.links.iter().for_each(|link| _ = parts.union(link.ends[0], link.ends[1]));
        let parts: Vec<usize> = parts.into_labeling();
        let mut rooms = vec![0; parts.len()];
        self.rooms().for_each(|room| rooms[parts[room]] += 1);
        let main = (0..rooms.len()).max_by_key(|part| rooms[*part]);
        let kept: Vec<usize> =
            if self.old > 0 { parts[..self.old].to_vec() } else { main.into_iter().collect() };
        let strays: Vec<usize> =
            (0..parts.len()).filter(|space| !kept.contains(&parts[*space])).collect();
        let lost = strays.iter().filter(|space| self.spaces[**space].is_room()).count();
        for link in self.plan.links.iter_mut().filter(|link| strays.contains(&link.ends[0])) {
            link.quirk = None;
        }
        self.plan.devices.retain(|device| !strays.contains(&device.spaces[0]));

        let loses_a_landing = strays.iter().any(|space| self.has_landing(*space));
        strays.into_iter().for_each(|space| self.fill_with_rock(space));
        lost > 2 || loses_a_landing
    }

    fn is_spare(&self, space: usize) -> bool {
        space >= self.old
            && self.spaces[space].trick.is_none()
            && !self.spaces[space].is_loose
            && !self.spaces[space].is_wanted
            && !self.has_landing(space)
    }

    /// Fills in the stubs of corridor that nothing came to use.
    pub fn fill_in_blind_passages(&mut self) {
        for mut here in self.old..self.spaces.len() {
            while self.spaces[here].is_passage()
                && self.spaces[here].links.len() == 1
                && self.is_spare(here)
            {
                let back = self.links[self.spaces[here].links[0]].beyond(here);
                self.fill_with_rock(here);
                here = back;
            }
        }
    }
}
