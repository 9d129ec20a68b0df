//! The words on a map: room numbers with their marks, where each stair leads, and the districts' names.

use std::collections::{BTreeMap, BTreeSet};

use super::fonts::{BOLD, ITALIC, TITLE};
use super::rock::Rock;
use super::svg::{Type, Use, placed, put};
use super::{FLOOR, INK};
use crate::dungeon::{FeatureKind, Floor, Index, Level, Place, Way, WayKind};
use crate::geometry::{Bounds, Point, bearing, pt};
use crate::view::Destination;

/// The width that a mark takes beside a number.
const MARK: i32 = 45;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Mark {
    Creature,
    Treasure,
    Up,
    Down,
}

impl Mark {
    pub fn name(self) -> &'static str {
        match self {
            Self::Creature => "Creature",
            Self::Treasure => "Treasure",
            Self::Up => "Up to that level",
            Self::Down => "Down to that level",
        }
    }

    /// About the origin. A pointer is given the level that it points to.
    pub fn draw(self, level: &str) -> String {
        match self {
            Self::Creature => format!(
                r#"<path d="M0-20C24-20 24 6 12 9v10h-24V9C-24 6-24-20 0-20z"/><path d="M-8-3h0M8-3h0" stroke="{FLOOR}" stroke-width="10.5" stroke-linecap="round"/><path d="M-4 12v8M4 12v8M0 4v4" stroke="{FLOOR}" stroke-width="2.5"/>"#
            ),
            Self::Treasure => format!(
                r#"<path d="M-12-17h24l9 12L0 21-21-5z"/><path d="M-17-5h34M-7-5 0 14 7-5" fill="none" stroke="{FLOOR}" stroke-width="2.4"/>"#
            ),
            Self::Up | Self::Down => {
                let (half, text) = (pointer_size(level).x / 2, Type::new(&BOLD, 42));
                let arrow = if self == Self::Up { "9h22l-11-19z" } else { "-9h22l-11 19z" };
                let words = text.starting(Point::new(39 - half, 0), level);
                format!(
                    r#"<rect x="-{half}" y="-22" width="{}" height="44" rx="12"/><g fill="{FLOOR}"><path d="M{} {arrow}"/>{words}</g>"#,
                    half * 2,
                    11 - half
                )
            }
        }
    }
}

fn pointer_size(level: &str) -> Point {
    Point::new(50 + Type::new(&BOLD, 42).width(level), 44)
}

pub struct Labels<'a> {
    index: &'a Index<'a>,
    rock: &'a Rock,
    purpose: Use,
    /// Where a label may go: the sheet and its margin.
    area: Bounds,
    pub svg: String,
    /// The rock that words have taken.
    pub in_rock: Vec<Bounds>,
    /// The floor that numbers, pointers and doors have taken.
    pub on_floor: Vec<Bounds>,
    pub marks: BTreeSet<Mark>,
}

impl<'a> Labels<'a> {
    pub fn new(index: &'a Index<'a>, level: &Level, rock: &'a Rock, area: Bounds, purpose: Use) -> Self {
        let mut labels = Self {
            index,
            rock,
            purpose,
            area,
            svg: String::new(),
            in_rock: Vec::new(),
            on_floor: Vec::new(),
            marks: BTreeSet::new(),
        };
        for place in index.places_on(level) {
            let ways = index.ways_of(place);
            let doors = ways.iter().filter(|way| !way.at.is_empty() && way.kind != WayKind::Opening);
            let doors = doors.map(|way| Bounds::of(way.at.iter().copied()).grown(if way.secret { 27 } else { 17 }));
            let mut floor = Floor::new(&place.outline, &place.walls, &place.features, doors.collect());
            for way in ways.iter().filter(|way| way.at.is_empty()) {
                labels.signpost(place, way, &mut floor);
            }
            labels.number(place, &floor);
            labels.on_floor.extend(floor.taken);
        }
        labels.districts(level);
        labels
    }

    fn number(&mut self, place: &Place, floor: &Floor) {
        let Some(key) = &place.key else { return };
        let marks = [(!place.creatures.is_empty(), Mark::Creature), (place.treasure.is_some(), Mark::Treasure)];
        let marks: Vec<Mark> = marks.into_iter().filter(|(there, _)| *there).map(|(_, mark)| mark).collect();
        let (text, count) = (Type::new(&BOLD, 58), marks.len() as i32);
        let width = text.width(key);
        // Each way of setting it: its size, the middle of the number, the first mark, and the step to the next.
        let beside = (
            Point::new(width + count * MARK + 2, 46),
            Point::new(-count * MARK / 2, 0),
            Point::new((width - count * MARK + MARK) / 2 + 2, 0),
            Point::new(MARK, 0),
        );
        let under = (
            Point::new(width.max(count * MARK), 90),
            Point::new(0, -23),
            Point::new((1 - count) * MARK / 2, 24),
            Point::new(MARK, 0),
        );
        let column = (
            Point::new(width.max(MARK), 46 + count * 44),
            Point::new(0, -count * 22),
            Point::new(0, 46 - count * 22),
            Point::new(0, 44),
        );
        let centre = place.centre.unwrap_or_else(|| place.outline.centre());
        let searches = [
            (1.0, 110, false),
            (1.0, 100_000, false),
            (0.8, 100_000, false),
            (0.9, 100_000, true),
            (0.62, 100_000, true),
        ];
        let found = searches.into_iter().find_map(|(scale, reach, over_flat_things)| {
            let search = if over_flat_things { Floor::spot_over_flat_things } else { Floor::spot };
            [beside, under, column]
                .into_iter()
                .take(marks.len() + 1)
                .find_map(|set| Some((search(floor, set.0.scaled(scale), centre, reach)?.centre(), scale, set)))
        });
        let (at, scale, (size, number, first, step)) = found.unwrap_or((centre, 0.62, beside));
        let mut label = format!(
            r#"<rect x="{}" y="{}" width="{}" height="{}" rx="16" fill="{FLOOR}"/>"#,
            -size.x / 2,
            -size.y / 2,
            size.x,
            size.y
        );
        label += &text.centred(number, key);
        for (mark, along) in marks.iter().zip(0..) {
            label += &placed(first + step.scaled(along.into()), 0, &mark.draw(""));
        }
        put!(self.svg, "<g transform=\"translate({} {})scale({scale})\">{label}</g>\n", at.x, at.y);
        self.marks.extend(marks);
        self.on_floor.push(Bounds::about(at, size.scaled(scale)));
    }

    /// Words in the rock beyond a flight of stairs; for anything else, a pointer beside it.
    fn signpost(&mut self, place: &Place, way: &'a Way, floor: &mut Floor) {
        let Some(point) = way.point_in(&place.id) else { return };
        let (destination, slope) = Destination::of(self.index, way, place);
        let (short, long, link) = match destination {
            Destination::Surface(name) => ("Out".into(), name.unwrap_or("the surface").into(), None),
            Destination::Level(level, there) => {
                (level.id.clone(), format!("Level {}", level.id), Some(self.index.number(&there.id)))
            }
            Destination::Unbuilt(depth) => (depth.to_string(), format!("Level {depth}"), None),
            Destination::Nowhere => return,
        };
        let flight = place
            .features
            .iter()
            .find(|feature| feature.kind == FeatureKind::Stairs && feature.bounds().contains(point));
        let beyond =
            flight.map(|flight| (flight.at, bearing(f64::from(flight.facing + if slope < 0 { 180 } else { 0 }), 1.0)));
        let words = (!place.is_room()).then(|| {
            self.words_in_rock(
                beyond.unwrap_or((point, Point::default())),
                ["Up to", "To", "Down to"][(slope + 1) as usize],
                &long,
            )
        });
        let sign = words.flatten().unwrap_or_else(|| {
            let (mark, size) = (if slope < 0 { Mark::Up } else { Mark::Down }, pointer_size(&short));
            let spot = floor
                .spot(size, point, 170)
                .or_else(|| floor.spot_over_flat_things(size, point, 250))
                .unwrap_or(Bounds::about(point, size));
            floor.taken.push(spot.grown(4));
            self.marks.insert(mark);
            placed(spot.centre(), 0, &mark.draw(&short))
        });
        match link.filter(|_| self.purpose == Use::InPage) {
            Some(number) => put!(self.svg, "<a class=\"sign\" href=\"#map-{number}\">{sign}</a>\n"),
            None => put!(self.svg, "{sign}\n"),
        }
    }

    fn words_in_rock(&mut self, (from, outward): (Point, Point), verb: &str, whither: &str) -> Option<String> {
        let text = Type::new(&ITALIC, 48);
        let mut rows = vec![verb.to_owned()];
        for word in whither.split(' ') {
            match rows.last_mut().filter(|row| *row != verb || word == "the") {
                Some(row) if text.width(row) + text.width(word) < 215 => *row += &format!(" {word}"),
                _ => rows.push(word.into()),
            }
        }
        let size = Point::new(rows.iter().map(|row| text.width(row)).max()? + 8, rows.len() as i32 * 48);
        let ideal = from + outward.scaled(1.36) + Point::new(outward.x * size.x / 200, outward.y * size.y / 200);
        let mut spots: Vec<Point> =
            (-12..=12).flat_map(|x| (-12..=12).map(move |y| Point::new(x * 20, y * 20))).collect();
        spots.sort_by_key(|nudge| nudge.dot(*nudge));
        let spot =
            spots.into_iter().map(|nudge| Bounds::about(ideal + nudge, size)).find(|spot| self.is_free(*spot, 30.0))?;
        self.in_rock.push(spot);
        Some(
            rows.iter()
                .zip(0..)
                .map(|(row, line)| text.centred(Point::new(spot.centre().x, spot.min.y + 22 + line * 48), row))
                .collect(),
        )
    }

    fn is_free(&self, spot: Bounds, margin: f64) -> bool {
        let on_the_sheet = self.area.contains(spot.min) && self.area.contains(spot.max);
        on_the_sheet
            && !self.in_rock.iter().any(|taken| taken.grown(25).overlaps(spot))
            && self.rock.is_solid(spot, margin)
    }

    /// A district that reaches the edge of the sheet has its name in the margin there.
    fn districts(&mut self, level: &Level) {
        let mut districts: BTreeMap<&str, Vec<Bounds>> = BTreeMap::new();
        for place in self.index.places_on(level) {
            if let Some(name) = &place.district_name {
                districts.entry(name).or_default().push(place.outline.bounds());
            }
        }
        let (sheet, text) = (pt(level.size[0], level.size[1]), Type::new(&TITLE, 40).spaced(9));
        for (name, rooms) in districts {
            let words = name.to_uppercase();
            let sides = [(pt(0, -1), 0), (pt(-1, 0), -90), (pt(1, 0), 90), (pt(0, 1), 0)].into_iter().filter_map(
                |(outward, turn)| {
                    let edge = if outward.x + outward.y > 0 { sheet } else { Point::default() };
                    let is_near = |room: &&Bounds| {
                        [room.min, room.max].iter().any(|corner| (edge - *corner).dot(outward) <= 25_000)
                    };
                    let front = Bounds::of(rooms.iter().filter(is_near).flat_map(|room| [room.min, room.max]));
                    let (middle, frontage) = (front.centre(), front.size().dot(outward.right()).abs());
                    let at = if turn == 0 { Point::new(middle.x, edge.y) } else { Point::new(edge.x, middle.y) }
                        + outward.scaled(1.25);
                    (frontage > 0 && front.size().x.max(front.size().y) < 4000).then_some((frontage, at, turn))
                },
            );
            let mut sides: Vec<(i64, Point, i32)> = sides.collect();
            sides.sort_by_key(|(frontage, ..)| -frontage);
            let spot = |at: Point, turn: i32| {
                Bounds::about(
                    at,
                    if turn == 0 { Point::new(text.width(&words), 44) } else { Point::new(44, text.width(&words)) },
                )
            };
            if let Some((_, at, turn)) = sides.into_iter().find(|(_, at, turn)| self.is_free(spot(*at, *turn), 50.0)) {
                self.in_rock.push(spot(at, turn));
                put!(
                    self.svg,
                    "<g fill=\"{INK}\" fill-opacity=\".72\">{}</g>\n",
                    placed(at, turn, &text.centred(Point::default(), &words))
                );
            }
        }
    }
}
