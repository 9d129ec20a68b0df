//! Finds room for furniture: against walls, in corners, in the middle, or strewn about.

use super::stands::{Stand, stands};
use crate::dice::Stream;
use crate::dungeon::{Feature, FeatureKind, Floor, Place, PlaceKind};
use crate::geometry::{Bounds, Point, bearing, pt};

/// In squares: a smaller room has its table against a wall.
const ROOM_ROUND_A_TABLE: f64 = 10.0;

/// Where a piece likes to stand.
#[derive(Clone, Copy, PartialEq)]
enum Habit {
    /// In the middle if the room can spare it, and else by a wall.
    Middle,
    /// At the middle of a wall, well away from the doors.
    Honour,
    /// Along a wall, beside its fellows.
    Wall,
    Corner,
    Strewn,
}

fn habit(kind: FeatureKind) -> Habit {
    use FeatureKind::*;
    match kind {
        Table | Fountain | Well | Mosaic | Pool | Anvil => Habit::Middle,
        Altar | Throne | Statue | Hearth | Shelves | Rack | Lectern | Tomb | Bench | Chains => {
            Habit::Honour
        }
        Bed | Chest | Basin | Cage => Habit::Wall,
        Barrel | Crate | Urn | Brazier | Web | Straw => Habit::Corner,
        _ => Habit::Strewn,
    }
}

pub struct Furnisher<'a> {
    pub(super) place: &'a Place,
    pub floor: Floor<'a>,
    pub(super) doors: Vec<Point>,
    stands: Vec<Stand>,
    /// The room's number and marks must still fit when all is done.
    label: Point,
    label_spot: Option<Bounds>,
    /// How many more times one list may crowd the label out before it is given up.
    pub(super) patience: i32,
    pub(super) centre: Point,
}

impl<'a> Furnisher<'a> {
    /// `doorways` are the stretches of wall that must be left clear.
    pub fn new(place: &'a Place, doorways: &[&[Point]], signs: &[Point]) -> Self {
        let clear = |doorway: &&[Point]| Bounds::of(doorway.iter().copied());
        let taken = doorways.iter().map(|doorway| {
            let area = clear(doorway);
            let margin = Point::new(
                if area.size().x < 30 { 50 } else { 8 },
                if area.size().y < 30 { 50 } else { 8 },
            );
            Bounds { min: area.min - margin, max: area.max + margin }
        });
        let mut floor = Floor::new(&place.outline, &place.walls, &place.features, taken.collect());
        for sign in signs {
            floor.taken.extend(floor.spot(pt(0.95, 0.5), *sign, 150));
        }
        let marks =
            u8::from(!place.stock.creatures.is_empty()) + u8::from(place.stock.treasure.is_some());
        let label = if marks == 2 && place.outline.area() < 7.0 {
            pt(0.85, 0.9)
        } else {
            pt(0.66 + 0.45 * f64::from(marks), 0.56)
        };
        let doors = doorways.iter().map(|doorway| clear(doorway).centre()).collect();
        let centre = place.centre.unwrap_or_else(|| place.outline.centre());
        Self {
            place,
            floor,
            doors,
            stands: stands(place),
            label,
            label_spot: None,
            patience: 0,
            centre,
        }
    }

    pub fn has(&self, kind: FeatureKind) -> bool {
        let same = |feature: &Feature| {
            feature.kind == kind || (kind, feature.kind) == (FeatureKind::Pillar, FeatureKind::Pier)
        };
        self.floor.features.iter().any(same)
    }

    /// Puts in all of a list, or none of it.
    pub fn try_all(&mut self, stream: &mut Stream, list: &[(FeatureKind, u32)]) -> bool {
        let before = self.floor.features.len();
        self.patience = 5;
        let missing: Vec<(FeatureKind, u32)> =
            list.iter().copied().filter(|(kind, _)| !self.has(*kind)).collect();
        let fitted =
            missing.iter().all(|(kind, count)| self.add(stream, *kind, *count, missing.len() == 1));
        if !fitted {
            self.floor.features.truncate(before);
        }
        fitted
    }

    fn add(&mut self, stream: &mut Stream, kind: FeatureKind, count: u32, alone: bool) -> bool {
        let area = self.place.outline.area();
        let role = self.place.role.as_deref().unwrap_or_default();
        let is_centred = ["rotunda hub", "maze heart", "sunken floor"].contains(&role)
            || (self.place.centre.is_some() && area > 15.0);
        if kind == FeatureKind::Bench && role == "temple nave" && self.pews() {
            return true;
        }
        if count == 1
            && habit(kind) == Habit::Honour
            && kind.size().x < 100
            && role == "great hall"
            && self.on_the_dais(kind)
        {
            return true;
        }
        if count == 1
            && ((is_centred && alone) || habit(kind) == Habit::Middle)
            && (kind != FeatureKind::Table || area >= ROOM_ROUND_A_TABLE)
            && self.in_the_middle(kind, area)
        {
            return true;
        }

        if habit(kind) == Habit::Strewn {
            let natural =
                self.place.kind == PlaceKind::Cavern && !matches!(kind, FeatureKind::Bones);
            let wanted = count
                .max(if natural { 2 + (area / 9.0) as u32 } else { 1 + (area / 25.0) as u32 })
                .min(8);
            return (0..wanted).filter(|_| self.strew(stream, kind)).count() >= count as usize;
        }
        let mut last = None;
        (0..count).all(|_| {
            last = self.by_a_wall(stream, kind, last, count);
            last.is_some()
        })
    }

    pub(super) fn settle(&mut self, feature: Feature) -> bool {
        let is_jammed = |fixed: &Feature| fixed.is_in_the_way(feature.bounds().grown(14));
        if self.patience == 0
            || !self.floor.is_clear(feature.bounds())
            || (feature.kind != FeatureKind::Bench && self.place.features.iter().any(is_jammed))
        {
            return false;
        }
        let untouched = self.label_spot.filter(|spot| !feature.is_in_the_way(spot.grown(4)));
        self.floor.features.push(feature);
        match untouched.or_else(|| self.floor.spot(self.label, self.centre, 260)) {
            Some(spot) => self.label_spot = Some(spot),
            None => {
                self.patience -= 1;
                self.floor.features.pop();
                return false;
            }
        }
        true
    }

    fn in_the_middle(&mut self, kind: FeatureKind, area: f64) -> bool {
        let room = self.place.outline.bounds().size();
        let usual = kind.size();
        let grandeur = (area.sqrt() / 3.6).clamp(
            1.0,
            if habit(kind) == Habit::Middle && kind != FeatureKind::Anvil { 2.2 } else { 2.0 },
        );
        let size = if kind == FeatureKind::Table {
            Point::new(usual.scaled(grandeur * grandeur.sqrt()).x, usual.scaled(grandeur.sqrt()).y)
        } else {
            usual.scaled(grandeur)
        };
        let facing =
            if room.y > room.x && kind == FeatureKind::Table { pt(1, 0) } else { pt(0, 1) };
        let nudges = [pt(0, 0), pt(0, 0.45), pt(0, -0.45), pt(0.45, 0), pt(-0.45, 0)];
        // In a small room the number has the middle, and the thing stands just off it.
        let first = usize::from(area < 10.0 && self.place.centre.is_none());
        [size, usual].into_iter().any(|size| {
            nudges[first..].iter().any(|nudge| {
                self.settle(Feature {
                    size,
                    ..Feature::new(kind, self.centre + *nudge).facing(facing)
                })
            })
        })
    }

    /// Benches in rows across the nave, on either side of its middle.
    fn pews(&mut self) -> bool {
        let pillars = self
            .place
            .features
            .iter()
            .filter(|feature| feature.kind == FeatureKind::Pillar)
            .map(|pillar| pillar.at);
        let aisles = Bounds::of(pillars);
        let along = if aisles.size().x > aisles.size().y { pt(1, 0) } else { pt(0, 1) };
        let rows = (-5..=5)
            .filter(|row: &i32| row.abs() > 1)
            .map(|row| aisles.centre() + along.scaled(f64::from(row) * 0.45));
        let seats = rows
            .filter(|at| aisles.contains(*at))
            .flat_map(|at| [-0.58, 0.58].map(|side| at + along.right().scaled(side)));
        let pews: Vec<Feature> =
            seats.map(|at| Feature::new(FeatureKind::Bench, at).facing(along)).collect();
        pews.into_iter().filter(|pew| self.settle(pew.clone())).count() > 1
    }

    fn on_the_dais(&mut self, kind: FeatureKind) -> bool {
        let dais = self
            .place
            .features
            .iter()
            .find(|feature| feature.kind == FeatureKind::Dais)
            .map(|dais| dais.at);
        dais.is_some_and(|at| {
            let way = self.centre - at;
            self.settle(Feature::new(kind, at).facing(if way.x.abs() > way.y.abs() {
                Point::new(way.x, 0)
            } else {
                Point::new(0, way.y)
            }))
        })
    }

    fn strew(&mut self, stream: &mut Stream, kind: FeatureKind) -> bool {
        (0..14).any(|_| {
            let stand = stream.pick(&self.stands);
            let at = stand.at
                + stand.inward.scaled(
                    stream.real(0.4, if self.place.kind == PlaceKind::Cavern { 1.2 } else { 0.7 }),
                );
            let size = kind.size().scaled(stream.real(0.8, 1.2));
            self.settle(Feature {
                size,
                ..Feature::new(kind, at).facing(bearing(f64::from(stream.between(0, 3) * 90), 1.0))
            })
        })
    }

    fn by_a_wall(
        &mut self,
        stream: &mut Stream,
        kind: FeatureKind,
        last: Option<Stand>,
        count: u32,
    ) -> Option<Stand> {
        let Point { x: width, y: depth } = kind.size();
        let in_pairs =
            matches!(kind, FeatureKind::Statue | FeatureKind::Brazier | FeatureKind::Urn)
                && count == 2;
        let mut score = |stand: &Stand| {
            let from_doors = self
                .doors
                .iter()
                .map(|door| door.distance(stand.at) as i32)
                .min()
                .unwrap_or(0)
                .min(400);
            let off_centre = (stand.at - self.centre).cross(stand.inward).abs() as i32 / 100;
            let liking = match (last, habit(kind)) {
                // The twin of a statue stands where the room's axis mirrors it.
                (Some(last), _) if in_pairs => {
                    let offset = last.at - self.centre;
                    let mirrors =
                        [Point::new(-offset.x, offset.y), Point::new(offset.x, -offset.y)];
                    -4 * mirrors
                        .iter()
                        .map(|mirror| (self.centre + *mirror).distance(stand.at) as i32)
                        .min()
                        .unwrap_or(0)
                }
                (Some(last), _) => {
                    -4 * last.at.distance(stand.at) as i32
                        - if last.inward == stand.inward { 0 } else { 300 }
                }
                (None, _) if in_pairs => -3 * (stand.from_corner - 50).abs(),
                (None, Habit::Honour | Habit::Middle) if count == 1 => -3 * off_centre,
                (None, _) => -3 * stand.from_corner,
            };
            liking + from_doors / 2 + stream.between(0, 40)
        };
        let mut ranked: Vec<(i32, Stand)> = self
            .stands
            .iter()
            .filter(|stand| stand.from_corner >= width / 2 + 10)
            .map(|stand| (score(stand), *stand))
            .collect();
        ranked.sort_by_key(|(score, _)| -score);
        let stood = |stand: &Stand| {
            // A curved or slanting wall needs more room behind.
            let gaps: &[i32] =
                if stand.inward.x == 0 || stand.inward.y == 0 { &[13, 28] } else { &[22, 40] };
            gaps.iter().any(|gap| {
                self.settle(
                    Feature::new(kind, stand.at + stand.inward.sized(f64::from(depth / 2 + gap)))
                        .facing(stand.inward),
                )
            })
        };
        ranked.into_iter().map(|(_, stand)| stand).take(24).find(stood)
    }
}
