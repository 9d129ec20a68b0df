//! Cuts a way along a line, through the rock and the walls that it meets.

use super::draft::Draft;
use super::plan::Door;
use crate::dungeon::Shape;
use crate::geometry::{
    Bounds, Outline, Point, cut, distance_to_segment, knitted, length_of, middle_of, overlap,
    shared_walls,
};

/// The role of a passage that is cut so. It is never joined to another, since they meet on a slant.
pub const BREACH: &str = "breach";
/// In squares: less than this is no passage.
const SLIVER: f64 = 0.7;
/// In hundredths of a square: the narrowest gap in a room's wall that is a way in.
const NARROWEST: f64 = 55.0;

/// The least wall that will hold a door.
const JAMB: f64 = 35.0;

impl Draft {
    /// The spaces that lie along a bore. None if it would touch one that is to be left alone.
    pub(super) fn along(&self, lines: &[Vec<Point>], bore: &Outline) -> Option<Vec<usize>> {
        let points = lines.iter().flatten().copied().chain(bore.points().step_by(2));
        let reach: Vec<Bounds> = points.map(|at| Bounds::of([at]).grown(120)).collect();
        let is_near = |space: &usize| {
            let outline = &self.spaces[*space].outline;
            let bounds = outline.bounds();
            !outline.is_empty() && reach.iter().any(|reach| reach.overlaps(bounds))
        };
        let near: Vec<usize> = (0..self.spaces.len()).filter(is_near).collect();
        let (kept, near): (Vec<usize>, Vec<usize>) =
            near.into_iter().partition(|space| self.is_inviolate(*space));
        let touches = |space: &usize| !overlap(&self.spaces[*space].outline, bore).is_empty();
        let sheet = Bounds::of([Point::default(), self.grid.size.point()]);
        (!kept.iter().any(touches) && bore.points().all(|at| sheet.contains(at))).then_some(near)
    }

    /// Gives all the spaces that `bore` now lies in: those `near` it, and the new ones.
    pub(super) fn breach(
        &mut self,
        lines: &[Vec<Point>],
        bore: &Outline,
        mut near: Vec<usize>,
    ) -> Vec<usize> {
        let first_gap = self.links.len();
        lines.iter().for_each(|line| self.break_thin_walls(&near, line));
        let pieces = cut(bore, near.iter().map(|space| &self.spaces[*space].outline));
        let first_new = self.spaces.len();
        pieces.into_iter().for_each(|piece| self.take_in(piece, &near));
        self.unhang_doors(&near, first_gap);
        near.extend(first_new..self.spaces.len());
        near
    }

    /// A door falls with the wall beside it. The links from `first_gap` on are the new gaps.
    fn unhang_doors(&mut self, near: &[usize], first_gap: usize) {
        let (doors, gaps) = self.links.split_at_mut(first_gap);
        let edges = || gaps.iter().flat_map(|gap| gap.at.windows(2));
        let is_in_a_gap =
            |at: &Point| edges().any(|ends| distance_to_segment(*at, ends[0], ends[1]) < JAMB);
        for door in doors.iter_mut().filter(|it| it.door != Door::Open && it.quirk.is_none()) {
            if door.ends.iter().any(|end| near.contains(end)) && door.at.iter().any(is_in_a_gap) {
                door.door = Door::Open;
            }
        }
    }

    /// Wherever the line passes straight from one space to another.
    fn break_thin_walls(&mut self, near: &[usize], line: &[Point]) {
        let steps = line.windows(2).flat_map(|ends| {
            (0..8)
                .map(move |step| ends[0].towards(ends[1], f64::from(step) / 8.0) + Point::new(1, 1))
        });
        let owner =
            |at: Point| near.iter().copied().find(|it| self.spaces[*it].outline.contains(at));
        let mut crossed: Vec<(Option<usize>, Point)> = steps.map(|at| (owner(at), at)).collect();
        crossed.dedup_by_key(|(owner, _)| *owner);
        for pair in crossed.windows(2) {
            let [(Some(from), _), (Some(to), at)] = *pair else { continue };
            let links = self.spaces[from].links.iter().copied();
            let mut shared = links.filter(|link| self.links[*link].beyond(from) == to);
            match shared.find(|link| {
                let link = &self.links[*link];
                link.middle.distance(at) < 70.0 + length_of(&link.at) * 0.7
            }) {
                Some(link) if self.links[link].is_plain() => self.links[link].door = Door::Open,
                Some(_) => {}
                None => self.doorway([from, to], Door::Open, at, 1.3),
            }
        }
    }

    /// A piece of cut rock becomes a passage, or a bulge in the one space that it touches.
    fn take_in(&mut self, piece: Outline, near: &[usize]) {
        let bounds = piece.bounds().grown(5);
        let mut contacts: Vec<(usize, Vec<Point>)> = Vec::new();
        for &space in near.iter().filter(|it| self.spaces[**it].outline.bounds().overlaps(bounds)) {
            let walls = shared_walls(&self.spaces[space].outline, &piece);
            contacts.extend(walls.into_iter().map(|wall| (space, wall)));
        }
        contacts.retain(|(space, wall)| {
            self.spaces[*space].is_passage() || length_of(wall) > NARROWEST
        });
        let Some(&(host, _)) = contacts.iter().max_by_key(|(_, wall)| length_of(wall) as i64)
        else {
            return;
        };
        let is_a_bulge = contacts.iter().all(|(space, _)| *space == host);
        if is_a_bulge && self.spaces[host].is_room() {
            self.widen(host, &piece);
        } else if piece.area() >= SLIVER && piece.holds(piece.middle(), 18.0) || spans(&contacts) {
            let breach = self.piece(piece);
            self.spaces[breach].role = BREACH;
            self.spaces[breach].is_wanted = true;
            for (space, wall) in contacts {
                self.link([breach, space], Door::Open, wall);
            }
            self.dig_beside(host);
        }
    }

    /// Adds some floor that touches a room's wall. Says whether it could.
    pub(super) fn widen(&mut self, room: usize, more: &Outline) -> bool {
        let Ok([whole]) = <[Outline; 1]>::try_from(knitted([&self.spaces[room].outline, more]))
        else {
            return false;
        };
        let keeps_its_doors = self.exits(room).all(|(link, _)| {
            link.at.iter().copied().chain([middle_of(&link.at)]).all(|at| whole.distance(at) < 6.0)
        });
        if keeps_its_doors {
            self.grid.dig(room, &whole);
            self.spaces[room].outline = whole;
            self.spaces[room].shape = Shape::Irregular;
        }
        keeps_its_doors
    }
}

/// Whether a piece, however small, lies full across the way between two spaces.
fn spans(contacts: &[(usize, Vec<Point>)]) -> bool {
    contacts.iter().filter(|(_, wall)| length_of(wall) > 90.0).count() > 1
}
