//! The doors and passages of a place that has been moved or resized.
//! They follow it, and stay what they were.

use super::pen::Pen;
use super::records::{SCRAP, gap, is_in_wall, wall_between};
use crate::dungeon::{PlaceId, PlaceKind, SURFACE, Way};
use crate::error::Result;
use crate::event::PencilEvent;
use crate::geometry::{Outline, Point, band, cut, merge, middle_of, overlap};

/// How far a passage is dug on, in squares, to follow a room that has been moved.
const FOLLOWS: f64 = 12.0;

impl Pen<'_, '_> {
    /// The ways in the walls round some places, each with the direction in which it leads into
    /// them.
    pub(super) fn doors_out_of(&self, group: &[PlaceId]) -> Vec<(Way, Point)> {
        let inward = |way: &Way| {
            let inside = way.ends().find(|end| group.contains(end))?;
            let outside = way
                .beyond(inside)
                .filter(|beyond| way.is_in_a_wall() && group.iter().all(|id| id != beyond))?;
            // In a curved wall, it is the passage's own sides that show which way it runs.
            let outside = self.edit.place(outside);
            let jambs = [way.at[0], way.at[way.at.len() - 1]];
            let across = way.outward(outside);
            let edges = outside.outline.edges().flat_map(|(a, b)| [(a, b), (b, a)]);
            let sides = edges.filter(|(a, b)| {
                a.distance(*b) > 40.0 && jambs.iter().any(|jamb| jamb.distance(*b) < 5.0)
            });
            let along =
                sides.map(|(a, b)| (b - a).sized(100.0)).find(|along| along.dot(across) > 5_000);
            Some((way.clone(), along.unwrap_or(across)))
        };
        self.edit.ways.iter().filter_map(inward).collect()
    }

    /// After some places have moved: their passages are dug on to meet them, or cut back.
    pub(super) fn follow(&mut self, group: &[PlaceId], doors: &[(Way, Point)]) -> Result<()> {
        for (door, inward) in doors {
            self.dig_on(group, door, *inward)?;
        }
        for id in group {
            for (door, _) in doors.iter().filter(|(door, _)| door.touches(id)) {
                self.cut_back(id, door)?;
            }
        }
        for id in group {
            self.rehang_or_wall_up(id);
            self.settle(id, group)?;
        }
        let is_cut_off = !doors.is_empty() && self.doors_out_of(group).is_empty();
        let is_joined_afresh =
            is_cut_off && self.join_parts(&|place| group.contains(&place.id))? > 0;
        let old_doors: Vec<&Way> = doors.iter().map(|(door, _)| door).collect();
        let lost: Vec<&str> = self.keep_kinds(group, &old_doors).iter().map(Way::noun).collect();
        if !lost.is_empty() {
            self.emit(PencilEvent::DoorsLost { ways: lost });
        }
        if is_joined_afresh {
            self.emit(PencilEvent::JoinedAfresh);
        }
        Ok(())
    }

    /// From where a door was, straight on to its room.
    fn dig_on(&mut self, group: &[PlaceId], door: &Way, inward: Point) -> Result<()> {
        let Some(inside) = door.ends().find(|end| group.contains(end)) else { return Ok(()) };
        let outside = self.edit.place(door.beyond(inside).unwrap_or(SURFACE)).clone();
        let room = self.edit.place(inside).outline.clone();
        let first = door.at[0];
        let last = door.at[door.at.len() - 1];
        let start = first.towards(last, 0.5);
        let still_meets = wall_between(&room, &outside.outline, start)
            .is_some_and(|wall| gap(&wall, start) < 60.0);
        let is_gone = self.edit.ways.iter().all(|way| way.id != door.id);
        if still_meets || is_gone || outside.outline.distance(middle_of(&door.at)) >= 5.0 {
            return Ok(());
        }
        let mut steps =
            (1..FOLLOWS as i32 * 4).map(|step| start + inward.scaled(f64::from(step) / 4.0));
        let Some(end) = steps.find(|point| room.contains(*point)) else { return Ok(()) };
        let width = (((last - first).cross(inward).abs() as f64 / 1_000.0).round() / 10.0).max(0.5);
        let strip = band(&[start - inward.scaled(1.0), end + inward.scaled(1.0)], width);
        let on_the_sheet = overlap(&strip, &self.sheet().bounds().outline());
        let Some(strip) = on_the_sheet.into_iter().next() else { return Ok(()) };
        let meets = |piece: &Outline| {
            wall_between(piece, &room, end)
                .and(wall_between(piece, &outside.outline, start))
                .is_some()
        };
        let Some(piece) = self.clear_of(&strip, |_| true).into_iter().find(meets) else {
            return Ok(());
        };
        if self.yields(&outside) {
            self.reshape(
                &outside.id,
                merge([&outside.outline, &piece]).into_iter().take(1).collect(),
            )?;
            return Ok(());
        }
        // What is outside keeps its shape and its door, and a passage runs from that to another of
        // the same kind.
        let fits = is_in_wall(&door.at, &piece);
        let passage = self.add_place(PlaceKind::Passage, piece);
        self.way_mut(&door.id).repoint(inside, &passage);
        if !fits {
            self.rehang_or_wall_up(&passage);
        }
        self.break_through([&passage, inside], end);
        Ok(())
    }

    /// A door keeps its kind, in the wall that its passage is cut back to.
    fn cut_back(&mut self, id: &PlaceId, door: &Way) -> Result<()> {
        let beyond = door.beyond(id).unwrap_or(SURFACE);
        let Some(passage) =
            self.places().find(|place| place.id == beyond && self.yields(place)).cloned()
        else {
            return Ok(());
        };
        // What would be left of it on the room's far side led only to this door.
        let others: Vec<Way> =
            self.ways_of(&passage.id).into_iter().filter(|other| other.id != door.id).collect();
        let mut rest = cut(&passage.outline, [&self.edit.place(id).outline]);
        let leads_on = |piece: &Outline| {
            others
                .iter()
                .any(|other| other.at.is_empty() || piece.distance(middle_of(&other.at)) < 5.0)
        };
        if rest.iter().any(leads_on) {
            rest.retain(leads_on);
        }
        if rest.len() == 1 && rest[0].area() > SCRAP {
            self.reshape(&passage.id, rest)?;
            self.rehang(id);
            self.rehang_or_wall_up(&passage.id);
        }
        Ok(())
    }

    /// Makes each new door of some places like the nearest that they have lost;
    /// and a place that was secret stays so.
    /// Gives the doors that nothing has taken the place of.
    fn keep_kinds(&mut self, group: &[PlaceId], old_doors: &[&Way]) -> Vec<Way> {
        let is_old = |door: &Way| old_doors.iter().any(|old| old.id == door.id);
        let (kept, mut new): (Vec<Way>, Vec<Way>) =
            self.doors_out_of(group).into_iter().map(|(door, _)| door).partition(is_old);
        let mut gone: Vec<&Way> = old_doors
            .iter()
            .copied()
            .filter(|old| kept.iter().all(|door| door.id != old.id))
            .collect();
        gone.sort_by_key(|door| !door.is_guarded());
        let mut lost = Vec::new();
        for old in gone {
            let distance = |at: &usize| middle_of(&new[*at].at).distance(middle_of(&old.at)) as i64;
            match (0..new.len()).min_by_key(distance) {
                Some(nearest) => self.way_mut(&new.remove(nearest).id).take_after(old),
                None => lost.push(old.clone()),
            }
        }
        if let Some(secret) = old_doors.first().filter(|_| old_doors.iter().all(|door| door.secret))
        {
            new.iter().for_each(|door| self.way_mut(&door.id).take_after(secret));
        }
        lost
    }
}
