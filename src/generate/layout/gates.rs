//! Gates: the places in a level's walls where a new passage could break through.

use super::draft::Draft;
use super::grid::{Cell, Ground, WINDS, block, cell, under};
use super::plan::{Access, Door};
use crate::dice::Stream;
use crate::dungeon::{Feature, FeatureKind, PlaceKind};
use crate::geometry::{Bounds, Point, cut, merge};

#[derive(Clone, Copy)]
pub struct Gate {
    pub space: usize,
    /// The last square that is wholly the space's floor.
    inside: Cell,
    /// The first square that is wholly rock. A curved wall runs through any between.
    pub outside: Cell,
    pub wind: Cell,
    /// In a flat wall of a formal room, but not on its axis. Only a passage may use it.
    pub is_aside: bool,
}

impl Gate {
    pub fn is_flat(&self) -> bool {
        self.inside + self.wind == self.outside
    }

    /// The stretch of flat wall that it is in.
    pub fn wall(&self) -> [Point; 2] {
        [-0.5, 0.5].map(|half| self.point() + self.wind.right().point().scaled(half))
    }

    pub fn point(&self) -> Point {
        self.inside.side(self.wind)
    }
}

impl Draft {
    /// Every gate that can be used now.
    pub fn gates(&self) -> Vec<Gate> {
        self.gates_within(cell(0, 0).through(self.grid.size - cell(1, 1)))
    }

    pub fn gates_within(&self, area: Bounds) -> Vec<Gate> {
        let designed = |space: &usize| {
            !matches!(self.spaces[*space].access, Access::Closed | Access::Anywhere)
                && area.grown(500).contains(self.spaces[*space].centre)
        };
        let mut gates: Vec<Gate> = (0..self.spaces.len())
            .filter(designed)
            .flat_map(|space| self.designed_gates(space))
            .collect();
        for at in under(area) {
            if let Ground::Floor(space) = self.grid.get(at)
                && matches!(self.spaces[space].access, Access::Anywhere | Access::Sides)
            {
                let is_aside = self.spaces[space].access == Access::Sides;
                let off_axis = |wind: Cell| {
                    (at - Cell::at(self.spaces[space].centre)).point().cross(wind.point()) != 0
                };
                let allowed = |wind: &Cell| match self.grid.get(at + *wind) {
                    Ground::Rock => !is_aside || off_axis(*wind),
                    ground => !is_aside && ground == Ground::Edge(space),
                };
                let here =
                    WINDS.into_iter().filter(allowed).filter_map(|wind| self.gate(space, at, wind));
                gates.extend(here.map(|gate| Gate { is_aside, ..gate }));
            }
        }
        gates
    }

    /// The gates of a space that may not be entered just anywhere.
    pub fn designed_gates(&self, space: usize) -> Vec<Gate> {
        let centre = self.spaces[space].centre;
        match &self.spaces[space].access {
            Access::From(starts) => starts
                .iter()
                .filter_map(|(at, wind)| self.gate(space, Cell::at(*at), *wind))
                .collect(),
            Access::Sides => {
                // A passage that is off centre looks well enough in a flat wall, but not in a
                // curved one.
                let on_axis = |gate: &Gate| {
                    gate.is_flat()
                        || (gate.outside.centre() - centre).cross(gate.wind.point()).abs() < 2000
                };
                WINDS
                    .into_iter()
                    .filter_map(|wind| self.gate(space, Cell::at(centre), wind))
                    .filter(on_axis)
                    .collect()
            }
            Access::Closed | Access::Anywhere => Vec::new(),
        }
    }

    pub fn gate(&self, space: usize, start: Cell, wind: Cell) -> Option<Gate> {
        let inside = (0..)
            .map(|step| start + wind * step)
            .take_while(|at| self.grid.get(*at) == Ground::Floor(space))
            .last()?;
        let outside = (1..=3)
            .map(|step| inside + wind * step)
            .find(|at| self.grid.get(*at) != Ground::Edge(space))?;
        Some(Gate { space, inside, outside, wind, is_aside: false })
            .filter(|gate| self.is_usable(gate))
    }

    /// Whether there is rock outside it, and nothing in the way inside.
    pub fn is_usable(&self, gate: &Gate) -> bool {
        let space = &self.spaces[gate.space];
        if !self.grid.is_rock(gate.outside)
            || block(gate.inside, gate.outside - gate.wind)
                .any(|at| self.grid.get(at) == Ground::Mixed)
        {
            return false;
        }
        if space.is_passage() {
            return true;
        }
        // A passage that met a cave wall at a slant would leave a splinter of rock.
        let beside = [gate.wind.right(), -gate.wind.right()]
            .map(|side| self.grid.is_dug(gate.outside + side));
        if space.kind == PlaceKind::Cavern && beside.contains(&true) {
            return false;
        }
        let threshold = (if gate.is_flat() { gate.inside } else { gate.inside + gate.wind })
            .through(gate.outside - gate.wind)
            .grown(-22);
        let doors = if space.area < 7.0 && space.trick.is_none() {
            2
        } else {
            4 + space.area as usize / 25
        };
        space.links.len() < doors
            && self.exits(gate.space).all(|(link, _)| {
                link.middle.distance(gate.outside.side(-gate.wind))
                    > if space.trick.is_some() { 90.0 } else { 160.0 }
            })
            && !space.features.iter().any(|feature| {
                feature.is_in_the_way(threshold)
                    || (feature.kind == FeatureKind::Dais && feature.outline.contains(gate.point()))
            })
    }

    /// The door that the builders would have hung there.
    pub fn door_for(&self, stream: &mut Stream, gate: &Gate) -> Door {
        match (self.spaces[gate.space].kind, stream.die(100)) {
            // A finished passage cannot be given a junction.
            (PlaceKind::Passage, _) if gate.space < self.old => Door::Plain,
            (PlaceKind::Passage | PlaceKind::Cavern, _) | (_, 1..=18) => Door::Open,
            (_, 19..=25) => Door::Bars,
            (_, 26..=33) => Door::Locked,
            _ => Door::Plain,
        }
    }

    /// Where a cave has broken into a room, the wall lies on the floor.
    /// False if there is no space for it.
    pub fn spill_rubble(&mut self, gate: &Gate) -> bool {
        let room = &self.spaces[gate.space];
        let floor = self.floor(gate.space, 45);
        let inward = -gate.wind.point();
        let heaps = [-0.85, 0.85].map(|side| {
            Feature::new(
                FeatureKind::Rubble,
                gate.point() + inward.scaled(0.5) + inward.right().scaled(side),
            )
            .facing(inward.scaled(side))
        });
        let heaps: Vec<Feature> = heaps
            .into_iter()
            .filter(|heap| room.outline.area() > 11.0 && floor.is_clear(heap.bounds()))
            .collect();
        self.spaces[gate.space].features.extend_from_slice(&heaps);
        !heaps.is_empty()
    }

    /// Joins `piece`, which covers the square outside a gate, to the space inside it.
    pub fn break_through(&mut self, gate: &Gate, piece: usize, door: Door) {
        if !gate.is_flat() {
            let bore = gate.inside.through(gate.outside).outline();
            let longer = merge([&self.spaces[piece].outline, &bore]).remove(0);
            let mut parts = cut(&longer, [&self.spaces[gate.space].outline]).into_iter();
            self.spaces[piece].outline =
                parts.find(|part| part.contains(gate.outside.centre())).unwrap_or(longer);
        }
        self.doorway(
            [piece, gate.space],
            door,
            gate.point(),
            if gate.is_flat() { 1.0 } else { 3.0 },
        );
    }
}
