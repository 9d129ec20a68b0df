//! Dragging out passages, and cutting them at their junctions.

use std::collections::BTreeSet;

use super::pen::Pen;
use super::records::SCRAP;
use crate::dungeon::{Mention, Place, PlaceId, PlaceKind, Way};
use crate::error::{Error, Result};
use crate::event::PencilEvent;
use crate::generate::layout::Cell;
use crate::geometry::{Bounds, Point, band, cut, overlap};

impl Pen<'_, '_> {
    pub(super) fn passage(&mut self, points: &[Point], width: f64) -> Result<()> {
        let mut line = points.to_vec();
        line.dedup();
        if line.len() < 2 || !(0.5..=4.0).contains(&width) {
            let hint = "give the middles of the squares where it starts, bends and ends";
            return Err(Error::new(
                "a passage takes two points or more, and a width of 0.5 to 4 squares",
                hint,
            ));
        }
        let ways = self.edit.ways.len();
        let (dug, joined) = self.tunnel(&line, width)?;
        if !dug && self.edit.ways.len() == ways {
            return Err(Error::new(
                "that is open floor already",
                "drag it through rock, or across a wall",
            ));
        }
        let rooms: Vec<Mention> = joined
            .iter()
            .map(|id| self.edit.place(id))
            .filter(|place| place.is_room())
            .map(Mention::keyed)
            .collect();
        self.emit(PencilEvent::PassageDrawn { was_in_rock: dug, rooms });
        Ok(())
    }

    /// Digs along a line, and breaks through each wall that the line crosses or ends at.
    /// Says whether there was any rock, and what was joined.
    pub(super) fn tunnel(
        &mut self,
        line: &[Point],
        width: f64,
    ) -> Result<(bool, BTreeSet<PlaceId>)> {
        let longer = |by: f64| {
            let last = line.len() - 1;
            let mut line = line.to_vec();
            let [start, end] = [(0, 1), (last, last - 1)]
                .map(|(end, before)| line[end] + (line[end] - line[before]).sized(by));
            line[0] = start;
            line[last] = end;
            line
        };
        // An end that is on a floor must not come out of its far side.
        let mut course = longer(width * 50.0);
        let mut probe = longer(width * 50.0 + 12.0);
        for end in [0, line.len() - 1].into_iter().filter(|end| self.floor_at(line[*end]).is_some())
        {
            course[end] = line[end];
            probe[end] = line[end];
        }
        let sheet = self.sheet().bounds();
        let mut pieces = Vec::new();
        for strip in overlap(&band(&course, width), &sheet.outline()) {
            pieces.extend(self.clear_of(&strip, |_| true));
        }
        let new: Vec<PlaceId> =
            pieces.into_iter().map(|piece| self.add_place(PlaceKind::Passage, piece)).collect();
        let mut joined = BTreeSet::new();
        for (ends, at) in self.crossings(&probe) {
            // An earlier junction may have been cut out of either side.
            let Some([from, to]) = ends
                .iter()
                .map(|point| Some(self.floor_at(*point)?.id.clone()))
                .collect::<Option<Vec<PlaceId>>>()
                .and_then(|ids| <[PlaceId; 2]>::try_from(ids).ok())
            else {
                continue;
            };
            let order = if self.edit.place(&from).is_room() { [&to, &from] } else { [&from, &to] };
            if from != to && self.break_through(order, at).is_some() {
                for (side, point) in [(&from, ends[0]), (&to, ends[1])]
                    .into_iter()
                    .filter(|(side, _)| !new.contains(side))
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
            places.iter().position(|(bounds, place)| {
                bounds.contains(point) && place.outline.holds(point, 1.0)
            })
        };
        let trodden: Vec<(usize, Point)> =
            steps.filter_map(|point| Some((floor(point)?, point))).collect();
        let crossed = trodden
            .windows(2)
            .filter(|pair| pair[0].0 != pair[1].0 && pair[0].1.distance(pair[1].1) < 40.0);
        crossed.map(|pair| ([pair[0].1, pair[1].1], pair[0].1.towards(pair[1].1, 0.5))).collect()
    }

    /// Where one passage has been broken into from another, its square becomes a place of its own.
    fn make_junction(&mut self, id: &PlaceId, point: Point, ends: [&PlaceId; 2]) -> Result<()> {
        let place = self.edit.place(id);
        let square = Cell::at(point);
        let is_a_corridor =
            ends.iter().all(|end| !self.edit.place(end).is_room()) && self.ways_of(id).len() > 2;
        // Cutting a passage may shift its doors.
        let touches_handiwork = self
            .ways_of(id)
            .iter()
            .flat_map(Way::ends)
            .any(|end| self.edit.place(end).is_handiwork());
        let may_be_cut = self.yields(place) && (self.by_hand || !touches_handiwork);
        if is_a_corridor && may_be_cut && place.outline.encloses(square.through(square).grown(-1)) {
            self.carve(id, square.through(square))?;
        }
        Ok(())
    }

    /// Makes the part of a passage that lies in an area a place of its own, open to the rest.
    /// Gives its id.
    pub(super) fn carve(&mut self, id: &PlaceId, area: Bounds) -> Result<PlaceId> {
        let whole = self.edit.place(id).outline.clone();
        let area = area.outline();
        let Some(part) = overlap(&whole, &area).into_iter().next() else { return Ok(id.clone()) };
        let mut pieces = cut(&whole, [&part]);
        if pieces.is_empty()
            || pieces.iter().chain([&part]).any(|piece| piece.area() <= SCRAP * 3.0)
        {
            return Ok(id.clone());
        }
        pieces.push(part);
        let mut ids = self.reshape(id, pieces)?;
        ids.iter().for_each(|id| self.rehang_or_wall_up(id));
        let part = ids.pop().unwrap_or_default();
        ids.iter().for_each(|rest| self.open([&part, rest]));
        Ok(part)
    }
}
