//! Hanging doors in walls, and changing them.

use super::pen::Pen;
use super::records::{gap, wall_between};
use crate::action::DoorKind;
use crate::dungeon::{End, Place, PlaceId, Way, WayId, WayKind};
use crate::error::{Error, Result};
use crate::event::PencilEvent;
use crate::geometry::{Point, around, length_of, middle_of};

/// How near to a wall a point must be to mean it.
const REACH: f64 = 60.0;
/// And how near to a doorway.
const DOORWAY: f64 = 42.0;

/// A square's length of wall by a point.
/// In a wall that runs with the grid, it is the side of that square.
pub fn on_the_grid(wall: &[Point], near: Point) -> Vec<Point> {
    let snap = |length: i32| length.div_euclid(100) * 100 + 50;
    let runs_with_it = wall.windows(2).any(|pair| {
        (pair[0].x == pair[1].x || pair[0].y == pair[1].y) && gap(pair, near) <= gap(wall, near)
    });
    let near = match wall.windows(2).min_by_key(|pair| gap(pair, near) as i64) {
        Some([a, b]) if runs_with_it && a.x == b.x => Point::new(a.x, snap(near.y)),
        Some([a, _]) if runs_with_it => Point::new(snap(near.x), a.y),
        _ => near,
    };
    around(wall, near, 100.0)
}

impl Pen<'_, '_> {
    /// The way in a wall of this level that a point means.
    pub(super) fn door_at(&self, point: Point, reach: f64) -> Option<&Way> {
        let near =
            self.edit.ways.iter().filter(|way| way.is_in_a_wall() && gap(&way.at, point) < reach);
        near.filter(|way| self.edit.place(&way.from).level.as_ref() == Some(&self.level))
            .min_by_key(|way| middle_of(&way.at).distance(point) as i64)
    }

    /// The places whose walls are by a point, the one that it is in first.
    fn sides(&self, point: Point) -> Vec<&Place> {
        let mut sides: Vec<&Place> =
            self.places().filter(|place| place.outline.distance(point) < REACH).collect();
        sides.sort_by_key(|place| {
            (!place.outline.contains(point), place.outline.distance(point) as i64)
        });
        sides
    }

    /// The outer wall by a point, and whose it is.
    pub(super) fn outer_wall(&self, point: Point) -> Result<(PlaceId, Vec<Point>)> {
        let place = *self
            .sides(point)
            .first()
            .ok_or_else(|| Error::new("there is no wall there", "choose a spot on a wall"))?;
        let (a, b) = place
            .outline
            .edges()
            .min_by_key(|(a, b)| gap(&[*a, *b], point) as i64)
            .unwrap_or_default();
        let ring = place
            .outline
            .rings
            .iter()
            .find(|ring| ring.contains(&a))
            .filter(|_| a.distance(b) < 95.0);
        let wall = ring.map_or(vec![a, b], |ring| ring.iter().chain(&ring[..1]).copied().collect());
        Ok((place.id.clone(), on_the_grid(&wall, point)))
    }

    pub(super) fn wall_up(&mut self, point: Point) -> Result<()> {
        let old = self.door_at(point, DOORWAY).cloned();
        let old = old.ok_or_else(|| {
            Error::new("there is no doorway there to wall up", "choose a door or an opening")
        })?;
        self.wall_up_way(&old);
        Ok(())
    }

    pub(super) fn wall_up_way(&mut self, way: &Way) {
        self.claim_sides(way);
        self.remove_way(&way.id);
        self.emit(PencilEvent::WalledUp { way: way.noun() });
    }

    /// Hangs a door, or changes the one that is there. It leads from the side that the point is on.
    pub(super) fn door(&mut self, door: DoorKind, point: Point) -> Result<WayId> {
        let old = self.door_at(point, DOORWAY).cloned();
        let sides = self.sides(point);
        let walls = sides.iter().enumerate().flat_map(|(at, one)| {
            sides[at + 1..].iter().filter_map(|other| {
                Some((
                    [one.id.clone(), other.id.clone()],
                    wall_between(&one.outline, &other.outline, point)?,
                ))
            })
        });
        let wall = walls
            .filter(|(_, wall)| gap(wall, point) < REACH)
            .min_by_key(|(_, wall)| gap(wall, point) as i64);
        let Some(([from, to], wall)) =
            wall.map_or_else(|| self.bar_passage(point), |wall| Ok(Some(wall)))?
        else {
            return Err(Error::new(
                "a door needs floor on both sides",
                "draw a passage or a room beyond that wall first, or choose a false door",
            ));
        };
        let old =
            old.filter(|old| old.touches(&from) && old.touches(&to) || old.end == Some(End::False));
        if door == DoorKind::Double && length_of(&wall) < 175.0 {
            return Err(Error::new(
                "a double door needs twenty feet of wall",
                "draw a wider passage to it first",
            ));
        }
        let kind = match door {
            DoorKind::Portcullis => WayKind::Portcullis,
            DoorKind::Opening => WayKind::Opening,
            _ => WayKind::Door,
        };
        let at = match &old {
            _ if door == DoorKind::Double => around(&wall, point, 200.0),
            Some(old) if kind != WayKind::Door || length_of(&old.at) < 215.0 => old.at.clone(),
            _ => on_the_grid(&wall, point),
        };
        let secret = door == DoorKind::Secret;
        let locked = door == DoorKind::Locked;
        let description = if secret {
            self.work.roller("door", 1).sentence("Secret door")?
        } else {
            String::new()
        };
        let between = [self.name_of(&from), self.name_of(&to)];
        let way =
            Way { from, to: Some(to), kind, at, secret, locked, description, ..Way::default() };
        self.emit(PencilEvent::DoorHung { way: way.noun(), between });
        self.claim_sides(&way);
        if let Some(old) = &old {
            self.dissolve(|trick| trick.ways.contains(&old.id));
        }
        Ok(match old.filter(|old| self.edit.ways.iter().any(|way| way.id == old.id)) {
            Some(Way { id, used, exit, .. }) => {
                *self.way_mut(&id) =
                    Way { id: id.clone(), used, exit, found: secret && used > 0, ..way };
                id
            }
            None => self.add_way(way),
        })
    }

    /// The dice spare a door by sparing its rooms; or, where it has none, its passages.
    pub(super) fn claim_sides(&mut self, door: &Way) {
        let has_a_room = door.ends().any(|end| self.edit.place(end).is_room());
        for end in door.ends() {
            if self.edit.place(end).is_room() || !has_a_room {
                self.claim(end);
            }
        }
    }

    /// Parts a corridor at the line of the grid that is nearest to a point, so that a door can
    /// stand across it.
    fn bar_passage(&mut self, point: Point) -> Result<Option<([PlaceId; 2], Vec<Point>)>> {
        let Some(old) = self.floor_at(point).filter(|place| !place.is_room()).cloned() else {
            return Ok(None);
        };
        let square = crate::generate::layout::Cell::at(point);
        let onward = crate::generate::layout::WINDS
            .into_iter()
            .filter(|wind| old.outline.holds((square + *wind).centre(), 40.0));
        let Some(wind) = onward.min_by_key(|wind| square.side(*wind).distance(point) as i64) else {
            return Ok(None);
        };
        let own = self.carve(&old.id, square.through(square))?;
        let Some(next) = self
            .floor_at((square + wind).centre())
            .map(|place| place.id.clone())
            .filter(|next| *next != own)
        else {
            return Ok(None);
        };
        let opening = self.door_at(square.side(wind), 10.0).map(|way| way.id.clone());
        opening.iter().for_each(|id| self.remove_way(id));
        let wall = wall_between(
            &self.edit.place(&own).outline,
            &self.edit.place(&next).outline,
            square.side(wind),
        );
        Ok(wall.map(|wall| ([own, next], wall)))
    }
}
