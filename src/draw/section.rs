//! The cross-section: every level seen from the south, and every way between them.

use std::collections::{BTreeMap, BTreeSet};

use super::fonts::{ITALIC, TITLE};
use super::legend::Item;
use super::rock::Rock;
use super::sheet::Sheet;
use super::svg::{Picture, Type, Use, lines, put, shapes};
use super::{FLOOR, GREY, INK};
use crate::dice::Stream;
use crate::dungeon::{FeatureKind, Index, Level, Place, PlaceKind, Shape, Way, WayKind};
use crate::geometry::{Bounds, Outline, Point, arc, band, merge, overlap, rect};
use crate::words::capitalised;

const WIDTH: i32 = 4700;
/// The stretch of it that the levels are spread over. Their names are to the left.
const ROCK: (i32, i32) = (1080, 4480);
/// From one level's floor to the next.
const PITCH: i32 = 480;
const HEADROOM: i32 = 46;
/// A taller stack than this is drawn without hatching.
const MOST_HATCHED: usize = 40;

struct Section<'a> {
    index: &'a Index<'a>,
    /// The height of each level's floor. The ground is at 0.
    floors: BTreeMap<&'a str, i32>,
    /// The west edge of the whole dungeon, and how much a length shrinks.
    west: i32,
    scale: f64,
}

/// A way between levels: its passage through the rock, and the steps or rungs in it.
struct Bore {
    outline: Outline,
    detail: String,
}

pub fn cross_section(index: &Index, purpose: Use) -> Picture {
    let levels = &index.model.levels;
    let reach =
        Bounds::of(levels.iter().flat_map(|level| [level.origin, level.origin + Point::new(level.size[0] * 100, 0)]));
    let floors = levels.iter().zip(1..).map(|(level, row)| (level.id.as_str(), row * PITCH)).collect();
    let section =
        Section { index, floors, west: reach.min.x, scale: f64::from(ROCK.1 - ROCK.0) / f64::from(reach.size().x) };
    let area = Bounds::of([Point::new(0, -330), Point::new(WIDTH, levels.len() as i32 * PITCH + 420)]);
    let mut stream = Stream::new(&index.model.seed, "section");

    let mut ornaments = Vec::new();
    let profiles: Vec<Outline> =
        levels.iter().flat_map(|level| section.profile(&mut stream, level, &mut ornaments)).collect();
    let (mut near, mut far, mut words, mut kinds) = (Vec::new(), Vec::new(), String::new(), BTreeSet::new());
    let mut unbuilt = String::new();
    let mut entrances: Vec<(i32, &str)> = Vec::new();
    for way in index.model.ways.iter().filter(|way| way.at.is_empty()) {
        let Some([top, foot]) = section.ends(way) else { continue };
        let bore = bore(&mut stream, way, top, foot);
        kinds.insert((way.kind, way.spiral));
        match way.to {
            None => put!(
                unbuilt,
                r#"<path d="{}" fill="{FLOOR}" stroke-width="6" stroke-dasharray="16 13"/>{}"#,
                shapes([&bore.outline]),
                bore.detail
            ),
            Some(_) if foot.y - top.y > PITCH * 3 / 2 => far.push((bore, [top, foot])),
            Some(_) => near.push(bore),
        }
        entrances.extend((top.y < 0).then(|| (top.x, way.leads.as_deref().unwrap_or("an entrance"))));
    }
    let hollow = merge(profiles.iter().chain(near.iter().map(|bore| &bore.outline)));
    let mut svg = String::new();
    if levels.len() <= MOST_HATCHED {
        let sky = rect(Point::new(140, -130), Point::new(WIDTH - 140, 22));
        let all = hollow.iter().chain(far.iter().map(|(bore, _)| &bore.outline)).chain([&sky]);
        svg += &Rock::new(area, all).hatched(&mut stream, &[]);
    }
    put!(
        svg,
        r#"<path d="M0-330H{WIDTH}V0H0z" fill="{}"/><g stroke="{INK}" stroke-width="8" stroke-linejoin="round">{unbuilt}"#,
        super::PAPER
    );
    // A way that skips a level is drawn behind it, and then opened into the two that it joins.
    far.iter()
        .for_each(|(bore, _)| put!(svg, r#"<path d="{}" fill="{GREY}"/>{}"#, shapes([&bore.outline]), bore.detail));
    put!(svg, r#"<path d="M120 0H{}"/><path d="{}" fill="{FLOOR}"/>"#, WIDTH - 120, shapes(&hollow));
    put!(svg, r#"<path d="{}" fill="{GREY}" stroke-width="3"/>"#, shapes(&ornaments));
    svg.extend(near.into_iter().map(|bore| bore.detail));
    for end in far.iter().flat_map(|(_, ends)| ends) {
        put!(svg, r#"<circle cx="{}" cy="{}" r="13" fill="{INK}" stroke="none"/>"#, end.x, end.y);
    }
    entrances.sort_unstable();
    for ((x, name), number) in entrances.into_iter().zip(0..) {
        let (name, height) = (capitalised(name), 150 + number % 2 * 80);
        put!(
            svg,
            r#"<path d="M{} 0v-50a42 42 0 0 1 84 0v50h-20v-50a22 22 0 0 0-44 0v50z" fill="{FLOOR}" stroke-width="6"/><path d="M{x}-100V{}" stroke-width="3"/>"#,
            x - 42,
            35 - height
        );
        let text = Type::new(&ITALIC, 62).fitting(&name, 1000);
        words += &text.centred(Point::new(x.min(WIDTH - 60 - text.width(&name) / 2), -height), &name);
    }
    for (level, number) in levels.iter().zip(0..) {
        let (y, title) = (section.floors[level.id.as_str()], format!("Level {}", level.id));
        let label = Type::new(&TITLE, 84).fitting(&title, 820).starting(Point::new(140, y - 85), &title)
            + &Type::new(&ITALIC, 62).fitting(&level.name, 820).starting(Point::new(140, y), &level.name);
        words += &if purpose == Use::InPage { format!("<a href=\"#level-{number}\">{label}</a>\n") } else { label };
    }
    put!(svg, "</g>\n<g fill=\"{INK}\">{words}</g>");
    let legend = legend(&mut stream, &kinds, !far.is_empty(), !unbuilt.is_empty());
    Sheet {
        title: &index.model.name,
        subtitle: "Cross-section, looking north",
        area,
        legend: &legend,
        is_a_plan: false,
    }
    .around(&svg)
}

impl Section<'_> {
    fn across(&self, level: &Level, x: i32) -> i32 {
        ROCK.0 + (f64::from(x + level.origin.x - self.west) * self.scale) as i32
    }

    /// A level's main gallery, with as many of its greatest rooms as can be seen side by side.
    fn profile(&self, stream: &mut Stream, level: &Level, ornaments: &mut Vec<Outline>) -> Vec<Outline> {
        let (floor, places) = (self.floors[level.id.as_str()], self.index.places_on(level));
        let span = |bounds: Bounds| (self.across(level, bounds.min.x), self.across(level, bounds.max.x));
        let (west, east) = span(Bounds::of(places.iter().flat_map(|place| place.outline.points())));
        let mut parts = vec![rect(Point::new(west, floor - HEADROOM), Point::new(east, floor))];
        let mut rooms: Vec<&Place> =
            places.iter().copied().filter(|place| place.is_room() && place.walls.is_empty()).collect();
        rooms.sort_by_key(|room| -(room.outline.area() as i64));
        let mut seen: Vec<(i32, i32)> = Vec::new();
        for (room, (west, east)) in rooms.into_iter().map(|room| (room, span(room.outline.bounds()))) {
            if east - west < 40 || seen.iter().any(|(from, to)| west < to + 40 && east > from - 40) {
                continue;
            }
            seen.push((west, east));
            let (middle, half) = ((west + east) / 2, (east - west) / 2);
            let height = (70 + half / 3).min(185);
            let vault = arc(Point::default(), 1.0, -90.0, 90.0).into_iter().map(|point| {
                Point::new(middle + point.x * half / 100, floor - HEADROOM + point.y * (height - HEADROOM) / 100)
            });
            parts.push(match (room.kind, room.shape) {
                (PlaceKind::Cavern, _) => {
                    let ring = arc(Point::default(), 4.0, 0.0, 345.0).into_iter().step_by(2);
                    let mut rough = |point: Point| {
                        Point::new(
                            middle + point.x * half / 400,
                            floor - 20
                                + point.y * if point.y < 0 { height } else { 70 } / 400
                                + stream.between(-16, 16),
                        )
                    };
                    ring.map(&mut rough).collect::<Vec<_>>().into()
                }
                (_, Some(Shape::Rect)) => rect(Point::new(west, floor - height * 4 / 5), Point::new(east, floor)),
                _ => vault
                    .chain([Point::new(middle + half, floor), Point::new(middle - half, floor)])
                    .collect::<Vec<_>>()
                    .into(),
            });
            ornaments.extend(parts.last().into_iter().flat_map(|chamber| ornament(stream, room, chamber, floor)));
        }
        parts
    }

    /// The upper end and the lower. None for a way that stays on its level.
    fn ends(&self, way: &Way) -> Option<[Point; 2]> {
        let end = |id: &str| {
            let level = self.index.level_of(self.index.place(id))?;
            Some(Point::new(self.across(level, way.point_in(id)?.x), self.floors[level.id.as_str()] - HEADROOM / 2))
        };
        let slant = |from: Point| {
            if way.is_vertical() {
                0
            } else if from.x > ROCK.1 - 400 {
                -170
            } else {
                170
            }
        };
        let mut ends = match (end(&way.from), way.to.as_deref().map(end)) {
            (Some(from), Some(Some(to))) => [from, to],
            (Some(from), None) if way.to_depth.is_some() => [from, from + Point::new(slant(from), 270)],
            (Some(below), Some(None)) | (None, Some(Some(below))) => {
                [Point::new(below.x + slant(below) * 2, -12), below]
            }
            _ => return None,
        };
        ends.sort_by_key(|end| end.y);
        (ends[0].y != ends[1].y).then_some(ends)
    }
}

/// A room's pillars, or a cavern's dripstones and water, within its silhouette.
fn ornament(stream: &mut Stream, room: &Place, chamber: &Outline, floor: i32) -> Vec<Outline> {
    let Bounds { min, max } = chamber.bounds();
    let has = |kinds: &[FeatureKind]| room.features.iter().any(|feature| kinds.contains(&feature.kind));
    let count = (max.x - min.x) / 75;
    let along = (1..count).map(|step| min.x + (max.x - min.x) * step / count);
    let mut shapes: Vec<Outline> = Vec::new();
    if room.kind == PlaceKind::Cavern {
        for x in along {
            let tip = Point::new(x + stream.between(-15, 15), (min.y + floor) / 2 + stream.between(-25, 25));
            shapes.push(vec![Point::new(tip.x - 22, min.y - 20), Point::new(tip.x + 22, min.y - 20), tip].into());
        }
        shapes.extend(has(&[FeatureKind::Water]).then(|| rect(Point::new(min.x, floor + 4), max)));
    } else if has(&[FeatureKind::Pillar, FeatureKind::Pier]) {
        shapes.extend(along.map(|x| rect(Point::new(x - 8, min.y), Point::new(x + 8, floor))));
    }
    shapes.iter().flat_map(|shape| overlap(shape, chamber)).collect()
}

fn bore(stream: &mut Stream, way: &Way, top: Point, foot: Point) -> Bore {
    let steps = ((foot.y - top.y) / 26).max(2);
    let along = |step: i32| top.towards(foot, f64::from(step) / f64::from(steps));
    let within = i32::from(steps > 6)..steps + i32::from(steps <= 6);
    let sideways = |x: i32| Point::new(x, 0);
    // A stair that would be too steep turns back on itself at a landing.
    let turn = (way.kind == WayKind::Stairs
        && !way.spiral
        && (foot.x - top.x).abs() * 2 < foot.y - top.y
        && foot.y - top.y > 300)
        .then(|| {
            Point::new(
                if top.x > ROCK.1 - 300 { top.x.min(foot.x) - 190 } else { top.x.max(foot.x) + 190 },
                (top.y + foot.y) / 2,
            )
        });
    let course: Vec<Point> = [top].into_iter().chain(turn).chain([foot]).collect();
    let (outline, marks): (Outline, Vec<Vec<Point>>) = match way.kind {
        WayKind::Stairs if way.spiral => {
            (band(&course, 0.62), vec![within.map(|step| along(step) + sideways(step % 2 * 54 - 27)).collect()])
        }
        WayKind::Stairs => {
            let treads = course.windows(2).flat_map(|leg| {
                let count = (leg[0].distance(leg[1]) as i32 / 30).max(1);
                let at = move |step: i32| leg[0].towards(leg[1], f64::from(step) / f64::from(count));
                (0..count).flat_map(move |step| [at(step), Point::new(at(step + 1).x, at(step).y)])
            });
            (band(&course, 0.5), vec![treads.collect()])
        }
        WayKind::Trapdoor => (
            band(&course, 0.4),
            within.map(|step| vec![along(step) - sideways(18), along(step) + sideways(18)]).collect(),
        ),
        WayKind::Chimney => {
            let sway: Vec<Point> = (0..=steps)
                .map(|step| along(step) + sideways((libm::sin(f64::from(step) * 0.6) * 16.0) as i32))
                .collect();
            let mut wall = |side: i32| -> Vec<Point> {
                sway.iter().map(|point| *point + sideways(side * stream.between(13, 28))).collect()
            };
            let (left, right) = (wall(-1), wall(1));
            (left.into_iter().chain(right.into_iter().rev()).collect::<Vec<_>>().into(), Vec::new())
        }
        _ => (band(&course, 0.44), Vec::new()),
    };
    Bore {
        outline,
        detail: if marks.is_empty() {
            String::new()
        } else {
            format!(r#"<path d="{}" fill="none" stroke-width="4"/>"#, lines(marks))
        },
    }
}

fn legend(stream: &mut Stream, kinds: &BTreeSet<(WayKind, bool)>, skips: bool, unbuilt: bool) -> Vec<Item> {
    let mut item = |way: Way, name: &str, look: &str| {
        let lean = if way.is_vertical() { 0 } else { 45 };
        let Bore { outline, detail } = bore(stream, &way, Point::new(-lean, -65), Point::new(lean, 65));
        (
            format!(
                r#"<g stroke="{INK}" stroke-width="7" transform="scale(.62)"><path d="{}" {look}/>{detail}</g>"#,
                shapes([&outline])
            ),
            capitalised(name),
        )
    };
    let way = |(kind, spiral): (WayKind, bool)| Way { kind, spiral, ..Way::default() };
    let white = format!(r#"fill="{FLOOR}""#);
    let mut items: Vec<Item> = kinds.iter().map(|kind| item(way(*kind), way(*kind).noun(), &white)).collect();
    let others = [
        (skips, "skips a level", format!(r#"fill="{GREY}""#)),
        (unbuilt, "not yet built", format!(r#"{white} stroke-dasharray="16 13""#)),
    ];
    items.extend(
        others
            .into_iter()
            .filter(|(used, ..)| *used)
            .map(|(_, name, look)| item(way((WayKind::Shaft, false)), name, &look)),
    );
    items
}
