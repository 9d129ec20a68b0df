//! The cross-section: every level seen from the south, and every way between them.

use std::collections::{BTreeMap, BTreeSet};

use super::bore::Bore;
use super::fonts::{ITALIC, TITLE};
use super::legend::LegendItem;
use super::lettering::Type;
use super::picture::{Picture, Use};
use super::rock::Rock;
use super::sheet::MapPage;
use super::svg::{put, shapes};
use super::{FLOOR, GREY, INK, LETTERING, PAPER, Style};
use crate::dice::Stream;
use crate::dungeon::{
    FeatureKind, Index, Level, LevelId, Place, PlaceId, PlaceKind, Shape, Way, WayKind,
};
use crate::geometry::{Bounds, Outline, Point, arc, merge, overlap, rect};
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
    floors: BTreeMap<&'a LevelId, i32>,
    /// How far west and east the level at each height goes.
    spans: BTreeMap<i32, (i32, i32)>,
    /// The west edge of the whole dungeon, and how much a length shrinks.
    west: i32,
    scale: f64,
}

pub fn cross_section(index: &Index, purpose: Use, style: Style) -> Picture {
    let levels = &index.model.levels;
    let reach = Bounds::of(
        levels
            .iter()
            .flat_map(|level| [level.origin, level.origin + Point::new(level.size[0] * 100, 0)]),
    );
    let floors = levels.iter().zip(1..).map(|(level, row)| (&level.id, row * PITCH)).collect();
    let mut section = Section {
        index,
        floors,
        spans: BTreeMap::new(),
        west: reach.min.x,
        scale: f64::from(ROCK.1 - ROCK.0) / f64::from(reach.size().x),
    };
    let area =
        Bounds::of([Point::new(0, -330), Point::new(WIDTH, levels.len() as i32 * PITCH + 420)]);
    let mut stream = Stream::new(&index.model.seed, "section");

    let mut ornaments = Vec::new();
    let profiles: Vec<Outline> = levels
        .iter()
        .flat_map(|level| section.profile(&mut stream, level, &mut ornaments))
        .collect();
    let mut near = Vec::new();
    let mut far = Vec::new();
    let mut unbuilt = Vec::new();
    let mut words = String::new();
    let mut kinds = BTreeSet::new();
    let mut one_way = false;
    let mut entrances: Vec<(i32, &str)> = Vec::new();
    for (way, [top, foot]) in section.lanes() {
        let sort = match way.to {
            None => &mut unbuilt,
            Some(_) if way.kind == WayKind::Transporter || section.passes_a_level(top, foot) => {
                &mut far
            }
            Some(_) => &mut near,
        };
        let climbs = way.to.as_ref().is_some_and(|to| {
            index.position_of(index.place(to)) < index.position_of(index.place(&way.from))
        });
        sort.push(Bore::new(&mut stream, way, top, foot, climbs));
        one_way |= way.one_way;
        kinds.insert((way.kind, way.spiral));
        entrances.extend(
            (top.y <= 0 && !way.one_way)
                .then(|| (top.x, way.leads.as_deref().unwrap_or("a back way"))),
        );
    }
    let hollow = merge(profiles.iter().chain(near.iter().map(|bore| &bore.outline)));
    let mut svg = String::new();
    if levels.len() <= MOST_HATCHED && style == Style::Ink {
        let sky = rect(Point::new(140, -130), Point::new(WIDTH - 140, 22));
        let all = hollow
            .iter()
            .chain(far.iter().filter(|bore| !bore.is_magic).map(|bore| &bore.outline))
            .chain([&sky]);
        svg += &Rock::new(area, all).hatched(&mut stream, &[], purpose);
    }
    put!(
        svg,
        "<path d=\"M0-330H{WIDTH}V0H0z\" fill=\"{PAPER}\"/>\
         <g stroke=\"{INK}\" stroke-width=\"8\" stroke-linejoin=\"round\">"
    );
    put!(
        svg,
        r#"<path d="M120 0H{}" stroke="{LETTERING}"/><path d="{}" fill="{FLOOR}"/>"#,
        WIDTH - 120,
        shapes(&hollow)
    );
    put!(svg, r#"<path d="{}" fill="{GREY}" stroke-width="3"/>"#, shapes(&ornaments));
    svg.extend(near.iter().map(Bore::steps));
    // A way that skips a level is drawn in front of it, with its own walls, so that it is not taken
    // to join it.
    svg.extend(
        far.iter().map(|bore| bore.apart(false)).chain(unbuilt.iter().map(|bore| bore.apart(true))),
    );
    entrances.sort_unstable();
    for ((x, name), number) in entrances.into_iter().zip(0..) {
        let name = capitalised(name);
        let height = 150 + number % 2 * 80;
        put!(
            svg,
            "<path d=\"M{} 0v-50a42 42 0 0 1 84 0v50h-20v-50a22 22 0 0 0-44 0v50z\" \
             fill=\"{FLOOR}\" stroke-width=\"6\"/><path d=\"M{x}-100V{}\" stroke-width=\"3\"/>",
            x - 42,
            35 - height
        );
        let text = Type::new(&ITALIC, 62).fitting(&name, 1000);
        words +=
            &text.centred(Point::new(x.min(WIDTH - 60 - text.width(&name) / 2), -height), &name);
    }
    for (level, number) in levels.iter().zip(0..) {
        let y = section.floors[&level.id];
        let title = format!("Level {}", level.id);
        let label =
            Type::new(&TITLE, 84).fitting(&title, 820).starting(Point::new(140, y - 85), &title)
                + &Type::new(&ITALIC, 62)
                    .fitting(&level.name, 820)
                    .starting(Point::new(140, y), &level.name);
        words += &if purpose == Use::InPage {
            format!("<a href=\"#level-{number}\">{label}</a>\n")
        } else {
            label
        };
    }
    put!(svg, "</g>\n<g fill=\"{LETTERING}\">{words}</g>");
    let legend = legend(&mut stream, &kinds, one_way, !unbuilt.is_empty());
    MapPage {
        title: &index.model.name,
        subtitle: "Cross-section, looking north",
        area,
        legend: &legend,
        is_a_plan: false,
        style,
    }
    .around(&svg)
}

impl<'a> Section<'a> {
    fn across(&self, level: &Level, x: i32) -> i32 {
        ROCK.0 + (f64::from(x + level.origin.x - self.west) * self.scale) as i32
    }

    /// A level's main gallery, with as many of its greatest rooms as can be seen side by side.
    fn profile(
        &mut self,
        stream: &mut Stream,
        level: &Level,
        ornaments: &mut Vec<Outline>,
    ) -> Vec<Outline> {
        let floor = self.floors[&level.id];
        let places = self.index.places_on(level);
        let span =
            |bounds: Bounds| (self.across(level, bounds.min.x), self.across(level, bounds.max.x));
        let (west, east) = span(Bounds::of(places.iter().flat_map(|place| place.outline.points())));
        let whole = (west, east);
        let mut parts = vec![rect(Point::new(west, floor - HEADROOM), Point::new(east, floor))];
        let mut rooms: Vec<&Place> = places
            .iter()
            .copied()
            .filter(|place| place.is_room() && place.walls.is_empty())
            .collect();
        rooms.sort_by_key(|room| -(room.outline.area() as i64));
        let mut seen: Vec<(i32, i32)> = Vec::new();
        for (room, (west, east)) in
            rooms.into_iter().map(|room| (room, span(room.outline.bounds())))
        {
            if east - west < 40 || seen.iter().any(|(from, to)| west < to + 40 && east > from - 40)
            {
                continue;
            }
            seen.push((west, east));
            let middle = (west + east) / 2;
            let half = (east - west) / 2;
            let height = (70 + half / 3).min(185);
            let vault = arc(Point::default(), 1.0, -90.0, 90.0).into_iter().map(|point| {
                Point::new(
                    middle + point.x * half / 100,
                    floor - HEADROOM + point.y * (height - HEADROOM) / 100,
                )
            });
            parts.push(match (room.kind, room.shape) {
                (PlaceKind::Cavern, _) => {
                    let ring = arc(Point::default(), 4.0, 0.0, 345.0).into_iter().step_by(2);
                    let mut rough = |point: Point| {
                        Point::new(
                            middle + point.x * half / 400,
                            floor - 20
                                + point.y * if point.y < 0 { height } else { 14 } / 400
                                + stream.between(-16, 16),
                        )
                    };
                    ring.map(&mut rough).collect::<Vec<_>>().into()
                }
                (_, Some(Shape::Rect)) => {
                    rect(Point::new(west, floor - height * 4 / 5), Point::new(east, floor))
                }
                _ => vault
                    .chain([Point::new(middle + half, floor), Point::new(middle - half, floor)])
                    .collect::<Vec<_>>()
                    .into(),
            });
            ornaments.extend(
                parts.last().into_iter().flat_map(|chamber| ornament(stream, room, chamber, floor)),
            );
        }
        self.spans.insert(floor, whole);
        parts
    }

    fn passes_a_level(&self, top: Point, foot: Point) -> bool {
        let west = top.x.min(foot.x) - 60;
        let east = top.x.max(foot.x) + 60;
        self.spans
            .range(top.y + PITCH / 2..(foot.y - PITCH / 2).max(top.y + PITCH / 2))
            .any(|(_, span)| span.0 < east && span.1 > west)
    }

    /// Each way between levels, with its top and its foot.
    /// Ways that would hide each other are moved aside.
    fn lanes(&self) -> Vec<(&'a Way, [Point; 2])> {
        let end = |way: &Way, id: &PlaceId| {
            let level = self.index.level_of(self.index.place(id))?;
            Some((self.across(level, way.point_in(id)?.x), self.floors[&level.id]))
        };
        let reach = |way: &'a Way| {
            let mut ends = match (end(way, &way.from), way.to.as_ref().map(|id| end(way, id))) {
                (Some(from), Some(Some(to))) => [from, to],
                (Some((x, y)), None) if way.to_depth.is_some() => [(x, y), (x + 1, y + 280)],
                (Some((x, y)), Some(None)) | (None, Some(Some((x, y)))) => [(x + 1, 0), (x, y)],
                _ => return None,
            };
            ends.sort_by_key(|(_, y)| *y);
            (ends[0].1 != ends[1].1).then_some((way, ends))
        };
        let mut ways: Vec<_> = self
            .index
            .model
            .ways
            .iter()
            .filter(|way| !way.is_in_a_wall())
            .filter_map(reach)
            .collect();
        ways.sort_by_key(|(way, [top, foot])| (top.1 - foot.1, !way.is_vertical()));
        let mut taken: BTreeMap<i32, Vec<(i32, i32)>> = BTreeMap::new();
        let lane = |(way, [(west, top), (east, foot)]): (&'a Way, [(i32, i32); 2])| {
            let lean = if way.is_vertical() || way.kind == WayKind::Transporter {
                0
            } else if east >= west {
                95
            } else {
                -95
            };
            let gaps = top / PITCH..=(foot - 1) / PITCH;
            let half = i32::abs(lean) + 55;
            let spans = [top, foot].map(|floor| self.spans.get(&floor).copied().unwrap_or(ROCK));
            let least = spans[0].0.max(spans[1].0) + half;
            let most = spans[0].1.min(spans[1].1) - half;
            let is_free = |x: &i32| {
                gaps.clone()
                    .filter_map(|gap| taken.get(&gap))
                    .flatten()
                    .all(|(other, wide)| (x - other).abs() >= half + wide)
            };
            let mut tries = (0..160)
                .map(|step| (west + east) / 2 + step / 2 * if step % 2 == 0 { 40 } else { -40 });
            let x = tries
                .find(|x| (least..=most).contains(x) && is_free(x))
                .unwrap_or((west + east) / 2);
            gaps.for_each(|gap| taken.entry(gap).or_default().push((x, half)));
            (way, [Point::new(x - lean, top - 12), Point::new(x + lean, foot - 22)])
        };
        ways.into_iter().map(lane).collect()
    }
}

/// A room's pillars, or a cavern's dripstones, within its silhouette.
fn ornament(stream: &mut Stream, room: &Place, chamber: &Outline, floor: i32) -> Vec<Outline> {
    let Bounds { min, max } = chamber.bounds();
    let has =
        |kinds: &[FeatureKind]| room.features.iter().any(|feature| kinds.contains(&feature.kind));
    let count = (max.x - min.x) / 75;
    let along = (1..count).map(|step| min.x + (max.x - min.x) * step / count);
    let mut shapes: Vec<Outline> = Vec::new();
    if room.kind == PlaceKind::Cavern {
        for x in along {
            let tip = Point::new(
                x + stream.between(-15, 15),
                (min.y + floor) / 2 + stream.between(-25, 25),
            );
            shapes.push(
                vec![Point::new(tip.x - 22, min.y - 20), Point::new(tip.x + 22, min.y - 20), tip]
                    .into(),
            );
        }
    } else if has(&[FeatureKind::Pillar, FeatureKind::Pier]) {
        shapes.extend(along.map(|x| rect(Point::new(x - 8, min.y), Point::new(x + 8, floor))));
    }
    shapes.iter().flat_map(|shape| overlap(shape, chamber)).collect()
}

fn legend(
    stream: &mut Stream,
    kinds: &BTreeSet<(WayKind, bool)>,
    one_way: bool,
    unbuilt: bool,
) -> Vec<LegendItem> {
    let item = |(way, name, unbuilt): (Way, &str, bool)| {
        let lean = if way.is_vertical() || way.kind == WayKind::Transporter { 0 } else { 45 };
        let sample = Bore::new(stream, &way, Point::new(-lean, -60), Point::new(lean, 60), false)
            .apart(unbuilt)
            .replace(LETTERING, INK);
        (
            format!(r#"<g stroke="{INK}" stroke-width="7" transform="scale(.7)">{sample}</g>"#),
            capitalised(name),
        )
    };
    let way = |kind, spiral| Way { kind, spiral, ..Way::default() };
    let kinds =
        kinds.iter().map(|(kind, spiral)| (way(*kind, *spiral), way(*kind, *spiral).noun(), false));
    let others = [
        one_way.then(|| (Way { one_way, ..way(WayKind::Shaft, false) }, "one way only", false)),
        unbuilt.then(|| (way(WayKind::Shaft, false), "not yet built", true)),
    ];
    kinds.chain(others.into_iter().flatten()).map(item).collect()
}
