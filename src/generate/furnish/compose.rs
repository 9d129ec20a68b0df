//! Composes a room round its chief piece: on a dais, in the middle of a ring, or in rows.

use super::stands::{Stand, heads};
use super::{Furnisher, Pieces};
use crate::dice::Stream;
use crate::dungeon::{Feature, FeatureKind, Shape};
use crate::error::Result;
use crate::geometry::{Bounds, Point, bearing, circle, overlap, pt};
use crate::tables::Part;

/// A room is given no companions for its furniture once it is as full as this.
const SQUARES_TO_A_PIECE: f64 = 1.9;
/// In squares: the least room for a dais, and for a piece that can be walked round.
const STATELY: f64 = 8.5;
const SPACIOUS: f64 = 11.5;
/// In hundredths of a square: between two pieces of a row, and between a piece and its wall.
const GAP: i32 = 11;
const OFF_THE_WALL: i32 = 13;
/// Of those on either side of the middle of a row.
const LONGEST_ARM: i32 = 3;
/// How often one arrangement may crowd the room's number out before it is given up.
const PATIENCE: i32 = 4;

/// How a kind of piece is shown off.
#[derive(Clone, Copy, PartialEq)]
pub enum Setting {
    /// At the head of the room, raised.
    Dais,
    /// Large, in the middle.
    Middle,
    /// As many as line a wall, and the wall that faces it.
    Rows,
    /// As it was first placed.
    Plain,
}

impl Setting {
    pub fn of(part: Part) -> Result<Self> {
        match part.cell("Setting").to_lowercase().as_str() {
            "dais" => Ok(Self::Dais),
            "middle" => Ok(Self::Middle),
            "rows" => Ok(Self::Rows),
            "" => Ok(Self::Plain),
            other => {
                let cause = format!("\"{other}\" is no setting");
                Err(part.table.error(part.row.line, cause, "use dais, middle or rows"))
            }
        }
    }
}

impl Furnisher<'_> {
    /// What has been put in, as a list.
    pub fn loose(&self) -> Vec<Pieces> {
        let loose = &self.floor.features[self.place.features.len()..];
        loose.chunk_by(|a, b| a.kind == b.kind).map(|run| (run[0].kind, run.len() as u32)).collect()
    }

    /// Sets out again what has been put in, with its first piece in its `setting`, and then adds
    /// as many of its `companions` as fit. Nothing that was put in is ever left out.
    pub fn compose(&mut self, stream: &mut Stream, setting: Setting, companions: &[Pieces]) {
        let loose = self.loose();
        let Some((&(kind, count), rest)) = loose.split_first() else { return };
        let plain = self.floor.features.split_off(self.place.features.len());
        let is_set = match setting {
            Setting::Dais if count == 1 => self.on_a_dais(kind) || self.in_state(kind),
            Setting::Middle if kind == FeatureKind::Table => self.side_by_side(kind, count),
            Setting::Middle if count == 1 => self.in_state(kind),
            Setting::Rows => self.in_rows(kind, count, LONGEST_ARM),
            Setting::Dais | Setting::Middle => self.in_rows(kind, count, 0),
            Setting::Plain => false,
        };
        if !(is_set && self.try_all(stream, rest)) {
            self.floor.features.truncate(self.place.features.len());
            self.floor.features.extend(plain);
        }
        let Some(chief) = self.floor.features.iter().find(|it| it.kind == kind).cloned() else {
            return;
        };
        let room_for = (self.place.outline.area() / SQUARES_TO_A_PIECE) as usize;
        for &(kind, count) in companions {
            if self.floor.features.len() < room_for + self.place.features.len() && !self.has(kind) {
                let is_placed = match (kind, count) {
                    (FeatureKind::Bench, 1) => self.facing(&chief, kind),
                    (_, 2) => self.flanking(&chief, kind),
                    _ => false,
                };
                _ = is_placed || self.in_rows(kind, count, 1);
            }
        }
    }

    /// Puts in all of some features, or none.
    fn settle_all(&mut self, features: impl IntoIterator<Item = Feature>) -> bool {
        let before = self.floor.features.len();
        self.patience = PATIENCE;
        let fits = features.into_iter().all(|feature| self.settle(feature));
        if !fits {
            self.floor.features.truncate(before);
        }
        fits
    }

    /// Its size in a room as large as this, where it may grow `most` times.
    fn grand_size(&self, kind: FeatureKind, most: f64) -> Point {
        kind.size().scaled((self.place.outline.area().sqrt() / 2.6).clamp(1.0, most))
    }

    /// Lays a dais, if the ground that it takes is clear, and stands a piece on it.
    fn raise(&mut self, dais: Feature, ground: Bounds, piece: Feature) -> bool {
        if !self.floor.is_clear(ground) {
            return false;
        }
        self.floor.features.push(dais);
        let stands = self.settle_all([piece]);
        self.floor.features.pop_if(|_| !stands);
        stands
    }

    fn on_a_dais(&mut self, kind: FeatureKind) -> bool {
        if self.place.outline.area() < STATELY || self.has(FeatureKind::Dais) {
            return false;
        }
        let size = self.grand_size(kind, if kind.size().y > 80 { 1.3 } else { 1.8 });
        heads(self.place, self.centre, &self.doors).into_iter().take(3).any(|head| {
            let at = head.at + head.inward.sized(f64::from(size.y / 2 + 26));
            let piece = Feature { size, ..Feature::new(kind, at).facing(head.inward) };
            let corner = Point::new(size.x / 2, size.y + 26).length();
            let round = circle(head.at, (corner + 26.0) / 100.0);
            let Some(dais) = overlap(&round, &self.place.outline).into_iter().next() else {
                return false;
            };
            let ground = Bounds::of([at + head.inward.scaled(0.2)]).grown(size.x.max(size.y) / 2);
            let is_by_a_door = self.doors.iter().any(|door| door.distance(head.at) < corner + 80.0);
            let is_on_something =
                self.floor.features.iter().any(|it| it.is_in_the_way(dais.bounds()));
            !is_by_a_door
                && !is_on_something
                && self.raise(Feature::spread(FeatureKind::Dais, dais), ground, piece)
        })
    }

    /// In the very middle; on a round step, if it is small and there is room.
    fn in_state(&mut self, kind: FeatureKind) -> bool {
        let area = self.place.outline.area();
        if area < SPACIOUS {
            return false;
        }
        let size = self.grand_size(kind, 2.6);
        let room = self.place.outline.bounds().size();
        let is_crosswise = (room.y > room.x) == (size.x > size.y);
        let front = if is_crosswise { pt(1, 0) } else { pt(0, 1) };
        let piece = Feature { size, ..Feature::new(kind, self.centre).facing(front) };
        let radius = size.length() / 2.0 + 24.0;
        let wants_a_step = kind.size().x.max(kind.size().y) < 100 && !self.has(FeatureKind::Dais);
        let step = Feature::spread(FeatureKind::Dais, circle(self.centre, radius / 100.0));
        let ground = Bounds::of([self.centre]).grown(radius as i32);
        wants_a_step && area > SPACIOUS * 1.5 && self.raise(step, ground, piece.clone())
            || self.settle_all([piece])
    }

    /// Long ones, down the length of the room.
    fn side_by_side(&mut self, kind: FeatureKind, count: u32) -> bool {
        let room = self.place.outline.bounds().size();
        let across = if room.y > room.x { pt(1, 0) } else { pt(0, 1) };
        let pitch = f64::from(room.x.min(room.y)) / (f64::from(count) + 0.6);
        let centre = self.centre;
        let lengths = [0.55, 0.4].map(|share| f64::from(room.x.max(room.y)) * share / 100.0);
        (count > 1 || self.place.outline.area() >= SPACIOUS)
            && pitch > 80.0
            && lengths.into_iter().any(|length| {
                self.settle_all((0..count).map(|number| {
                    let aside = (f64::from(number) - f64::from(count - 1) / 2.0) * pitch;
                    let at = centre + across.scaled(aside / 100.0);
                    Feature::new(kind, at).sized(length.clamp(1.0, 3.4), 0.56).facing(across)
                }))
            })
    }

    /// The piece that stands so many places along a wall from the middle of it.
    fn in_line(&self, kind: FeatureKind, head: Stand, places: f64) -> Feature {
        let size = kind.size();
        let along = places * f64::from(size.x + GAP);
        let out = f64::from(size.y / 2 + OFF_THE_WALL);
        if self.place.shape != Some(Shape::Round) {
            let at = head.at + head.inward.sized(out) + head.inward.right().scaled(along / 100.0);
            return Feature::new(kind, at).facing(head.inward);
        }
        let radius = head.at.distance(self.centre) - out - f64::from(size.x) / 5.0;
        let inward = head.inward.turned((along / (radius - out / 2.0).max(1.0)).to_degrees());
        Feature::new(kind, self.centre - inward.sized(radius)).facing(inward)
    }

    fn row(&self, kind: FeatureKind, head: Stand, count: i32) -> Vec<Feature> {
        let place = |number: i32| f64::from(number) - f64::from(count - 1) / 2.0;
        (0..count).map(|number| self.in_line(kind, head, place(number))).collect()
    }

    /// At least `count`, centred on a wall and mirrored on the wall that faces it.
    /// With an `arm` of 0, exactly so many.
    fn in_rows(&mut self, kind: FeatureKind, count: u32, arm: i32) -> bool {
        let count = count as i32;
        let heads = heads(self.place, self.centre, &self.doors);
        let is_roomy = self.place.outline.area() >= STATELY;
        let longest = if arm == 0 { count } else { (arm * 2 + 1).max(count) };
        let is_clear = |row: &[Feature]| row.iter().all(|it| self.floor.is_clear(it.bounds()));
        let mut choices: Vec<Vec<Feature>> = Vec::new();
        for head in &heads {
            let facing = heads.iter().find(|other| other.inward == -head.inward);
            for length in (1..=longest).rev() {
                let row = self.row(kind, *head, length);
                if !is_clear(&row) {
                    continue;
                }
                let twin = facing.filter(|_| is_roomy).map(|it| self.row(kind, *it, length));
                choices.extend(twin.filter(|it| is_clear(it)).map(|it| [&row[..], &it].concat()));
                choices.push(row);
                if arm > 0 {
                    break;
                }
            }
        }
        choices.retain(|row| row.len() as i32 == count || arm > 0 && row.len() as i32 > count);
        choices.sort_by_key(|row| std::cmp::Reverse(row.len()));
        choices.into_iter().take(3).any(|row| self.settle_all(row))
    }

    /// A pair beside the `chief`, or four round it if it stands in the open.
    fn flanking(&mut self, chief: &Feature, kind: FeatureKind) -> bool {
        let dais = self.floor.features.iter().find(|it| it.outline.contains(chief.at));
        let size = dais.map_or(chief.size, |dais| Point::new(dais.size.x.max(dais.size.y), 0));
        let front = bearing(chief.facing.into(), 1.0);
        let spots: Vec<Point> = if self.place.outline.holds(chief.at, 190.0) {
            let reach = size.length() / 2.0 + f64::from(kind.size().x) + 22.0;
            [45.0, 135.0, 225.0, 315.0].map(|turn| front.turned(turn).sized(reach)).into()
        } else {
            let side = front.right().sized(f64::from(size.x + kind.size().x) / 2.0 + 16.0);
            vec![side, -side]
        };
        self.settle_all(spots.into_iter().map(|at| Feature::new(kind, chief.at + at).facing(front)))
    }

    /// Rows of seats before a `chief` that stands at the head of the room, with an aisle.
    fn facing(&mut self, chief: &Feature, kind: FeatureKind) -> bool {
        let front = bearing(chief.facing.into(), 1.0);
        let length = chief.at.distance(self.centre) * 2.0 / 100.0;
        let pairs = (0..3).map(|row| (length * 0.62).max(1.5) + f64::from(row) * 0.42);
        let pair = |ahead: f64| {
            let seat = |side: f64| chief.at + front.scaled(ahead) + front.right().scaled(side);
            [-0.72, 0.72].map(|side| Feature::new(kind, seat(side)).facing(-front))
        };
        length > 1.5 && pairs.filter(|ahead| self.settle_all(pair(*ahead))).count() > 0
    }
}
