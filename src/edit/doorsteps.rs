//! Keeping the doors of the referee's places when what lay beyond them is rolled again.
//!
//! A square of floor is left outside each such door, and is joined to whatever is dug next.

use std::collections::{BTreeMap, BTreeSet};

use super::pen::Pen;
use super::records::is_in_wall;
use crate::dungeon::{Place, PlaceId, PlaceKind, Way};
use crate::error::Result;
use crate::generate::layout::{Cell, WINDS, covered};
use crate::geometry::{Outline, band, merge, middle_of, overlap};

impl Pen<'_, '_> {
    /// Moves each door from the referee's places to a `doomed` one onto a doorstep, and gives
    /// those.
    /// A place that cannot be cut down to its doorsteps is doomed no longer.
    pub(super) fn leave_doorsteps(&mut self, doomed: &mut BTreeSet<PlaceId>) -> Vec<PlaceId> {
        let mut doors: BTreeMap<PlaceId, Vec<Way>> = BTreeMap::new();
        for way in self.edit.ways.iter().filter(|way| way.is_in_a_wall()) {
            let is_kept = way.ends().any(|end| self.edit.place(end).is_handiwork());
            if let Some(beyond) = way.ends().find(|end| is_kept && doomed.contains(*end)) {
                doors.entry(beyond.clone()).or_default().push(way.clone());
            }
        }
        let mut doorsteps = Vec::new();
        for (beyond, doors) in doors {
            let floors = doorsteps_in(self.edit.place(&beyond), &doors);
            let floor_of = |door: &Way| floors.iter().position(|floor| is_in_wall(&door.at, floor));
            let Some(floor_of_each) = doors.iter().map(floor_of).collect::<Option<Vec<usize>>>()
            else {
                doomed.remove(&beyond);
                continue;
            };
            let mut ids = BTreeMap::new();
            for (door, floor) in doors.iter().zip(floor_of_each) {
                let id = ids
                    .entry(floor)
                    .or_insert_with(|| self.add_place(PlaceKind::Passage, floors[floor].clone()));
                self.way_mut(&door.id).repoint(&beyond, id);
            }
            doorsteps.extend(ids.into_values());
        }
        doorsteps
    }

    /// Widens each to whole squares, since no passage can start from a sliver of a cave.
    pub(super) fn square_off(&mut self, doorsteps: &[PlaceId]) {
        for id in doorsteps {
            let squares: Vec<Cell> =
                covered(&self.edit.place(id).outline).into_iter().map(|(at, _)| at).collect();
            let beside = squares.iter().flat_map(|at| WINDS.map(|wind| *at + wind));
            let beside = beside.filter(|at| self.sheet().bounds().contains(at.centre()));
            let tries = [None].into_iter().chain(beside.map(Some));
            let mut floors =
                tries.filter_map(|more| self.widened(id, squares.iter().copied().chain(more)));
            if let Some(floor) =
                floors.find(|floor| covered(floor).iter().any(|(_, is_whole)| *is_whole))
            {
                self.place_mut(id).outline = floor;
            }
        }
    }

    /// A place's floor, with whatever rock joins it in some squares.
    fn widened(&self, id: &PlaceId, squares: impl Iterator<Item = Cell>) -> Option<Outline> {
        let middle = self.edit.place(id).outline.middle();
        let squares: Vec<Outline> = squares.map(|at| at.through(at).outline()).collect();
        let areas = merge(&squares);
        let mut pieces = areas.iter().flat_map(|area| self.clear_of(area, |place| place.id != *id));
        pieces.find(|piece| piece.contains(middle))
    }

    /// Digs from each that leads nowhere yet to the nearest of what the dice have dug.
    pub(super) fn join_doorsteps(&mut self, doorsteps: &[PlaceId]) -> Result<()> {
        for id in doorsteps {
            let leads_on = |way: &Way| {
                way.beyond(id).is_some_and(|beyond| !self.edit.place(beyond).is_handiwork())
            };
            if self.ways_of(id).iter().any(leads_on) {
                continue;
            }
            let is_barred = |place: &Place| {
                place.is_handiwork() || place.id != *id && doorsteps.contains(&place.id)
            };
            if let Some(line) = self.course(std::slice::from_ref(id), &[], is_barred) {
                self.tunnel(&line, 1.0)?;
            }
        }
        Ok(())
    }
}

/// As much of a place as lies in the squares just outside some of its doors.
fn doorsteps_in(place: &Place, doors: &[Way]) -> Vec<Outline> {
    let squares_by = |door: &Way| {
        let middle = middle_of(&door.at);
        let step = band(&[middle, middle - door.outward(place).scaled(0.7)], 0.2);
        covered(&band(&door.at, 0.2)).into_iter().chain(covered(&step))
    };
    let squares: Vec<Outline> = doors
        .iter()
        .flat_map(squares_by)
        .map(|(square, _)| square.through(square).outline())
        .collect();
    merge(&squares).iter().flat_map(|area| overlap(area, &place.outline)).collect()
}
