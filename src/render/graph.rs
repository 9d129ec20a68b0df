//! The drawn graph of a crawl: a card for each place, with corridors between them.

use std::collections::{BTreeMap, BTreeSet};

use super::emblems::{self, Emblem};
use super::fonts::{BOLD, ITALIC, TEXT, TITLE};
use super::lettering::Type;
use super::picture::{Picture, Use};
use super::sheet::MapPage;
use super::svg::{escaped, lines, placed, put, rect};
use super::{ACCENT, FLOOR, GREY, INK, LETTERING, PAPER, Style};
use crate::geometry::{Bounds, Point, length_of};
use crate::view::{Connector, Diagram, Flow, Form, Node};

const MARGIN: i32 = 170;
/// Of the column that names the layers.
const LAYERS: i32 = 430;
const NARROWEST: i32 = 2500;

pub fn crawl_graph(diagram: &Diagram, purpose: Use, style: Style) -> Picture {
    let area = area(diagram);
    let mut svg = bands(diagram, area) + &zones(diagram);
    let mut used = BTreeSet::new();
    let courses: Vec<Vec<Point>> =
        diagram.links.iter().map(|link| curve(&link.course, diagram.flow)).collect();
    let mut order: Vec<(&Connector, &Vec<Point>)> =
        diagram.links.iter().zip(&courses).filter(|(link, _)| !link.is_far).collect();
    order.sort_by_key(|(link, _)| (!link.is_gone, link.is_main));
    let solid = diagram
        .nodes
        .iter()
        .filter(|node| node.form == Form::Place && !node.is_unseen && !node.is_cut_off);
    svg.extend(solid.map(|node| emblems::shadow(node.area)));
    svg.extend(order.iter().map(|(link, course)| corridor(link, course)));
    for node in &diagram.nodes {
        svg += &if node.form == Form::Open {
            open_exit(node, diagram.flow, &mut used)
        } else {
            card(node, purpose, &mut used)
        };
    }
    svg.extend(
        order.iter().map(|(link, course)| signs(link, course, &diagram.nodes[link.to], &mut used)),
    );
    svg += &far_exits(diagram, &mut used);
    let legend: Vec<_> = used.into_iter().map(Emblem::legend).collect();
    MapPage {
        title: &diagram.title,
        subtitle: &diagram.subtitle,
        area,
        legend: &legend,
        is_a_plan: false,
        style,
    }
    .around(&svg)
}

fn area(diagram: &Diagram) -> Bounds {
    let mut area = diagram.bounds().grown(MARGIN);
    if let (Flow::Down, Some(first)) = (diagram.flow, diagram.nodes.first()) {
        area.min.x -= LAYERS;
        // The first location is at the top centre, where that costs little paper.
        let middle = first.area.centre().x;
        let half = (middle - area.min.x).max(area.max.x - middle);
        if half * 2 <= (area.size().x * 9 / 8).max(4000) {
            area.min.x = middle - half;
            area.max.x = middle + half;
        }
    }
    let spare = Point::new((NARROWEST - area.size().x).max(0) / 2, 0);
    Bounds { min: area.min - spare, max: area.max + spare }
}

fn bands(diagram: &Diagram, area: Bounds) -> String {
    let mut svg = String::new();
    for (at, band) in diagram.bands.iter().enumerate() {
        let strip = Bounds {
            min: Point::new(area.min.x, band.top),
            max: Point::new(area.max.x, band.bottom),
        };
        if at % 2 == 1 {
            put!(svg, r#"<rect {} fill="{GREY}" fill-opacity=".3"/>"#, rect(strip));
        }
        let asides =
            band.aside.lines().flat_map(|line| Type::new(&ITALIC, 42).wrapped(line, LAYERS, 2));
        let asides: Vec<String> = asides.collect();
        let start = Point::new(area.min.x + 60, strip.centre().y - 24 * asides.len() as i32);
        let title = Type::new(&TITLE, 50).fitting(&band.title, LAYERS).starting(start, &band.title);
        let aside = |(line, row): (&String, i32)| {
            Type::new(&ITALIC, 42).starting(start + Point::new(0, 6 + 48 * row), line)
        };
        put!(
            svg,
            "<g fill=\"{LETTERING}\">{title}{}</g>\n",
            asides.iter().zip(1..).map(aside).collect::<String>()
        );
    }
    svg
}

/// A side region has its own floors, and so a frame of its own.
fn zones(diagram: &Diagram) -> String {
    let mut corners: BTreeMap<&str, Vec<Point>> = BTreeMap::new();
    for (zone, node) in diagram.nodes.iter().filter_map(|node| Some((node.zone.as_deref()?, node)))
    {
        corners.entry(zone).or_default().extend([node.area.min, node.area.max]);
    }
    let frame = |(zone, corners): (&str, Vec<Point>)| {
        let area = Bounds::of(corners).grown(80);
        let name = Type::new(&TITLE, 42)
            .fitting(zone, area.size().x)
            .centred(Point::new(area.centre().x, area.min.y - 38), zone);
        format!(
            "<g fill=\"{LETTERING}\">\
             <rect {} rx=\"50\" fill=\"{PAPER}\" stroke=\"{LETTERING}\" stroke-width=\"4\" \
             stroke-dasharray=\"22 14\"/>{name}</g>",
            rect(area)
        )
    };
    corners.into_iter().map(frame).collect()
}

/// A course as a smooth line, which leaves and meets each box square on.
fn curve(course: &[Point], flow: Flow) -> Vec<Point> {
    let turned = |point: Point| if flow == Flow::Right { point.flipped() } else { point };
    let course: Vec<Point> = course.iter().copied().map(turned).collect();
    let pieces: Vec<[Point; 4]> = match course[..] {
        [from, dip, to] => {
            vec![[from, Point::new(from.x, dip.y + 20), Point::new(to.x, dip.y + 20), to]]
        }
        _ => {
            let bend = |from: Point, to: Point| {
                [
                    from,
                    Point::new(from.x, from.y + (to.y - from.y) * 3 / 5),
                    Point::new(to.x, to.y - (to.y - from.y) * 3 / 5),
                    to,
                ]
            };
            course.windows(2).map(|pair| bend(pair[0], pair[1])).collect()
        }
    };
    let at = |[a, b, c, d]: [Point; 4], share: f64| {
        let rest = 1.0 - share;
        let weights = [
            rest * rest * rest,
            3.0 * rest * rest * share,
            3.0 * rest * share * share,
            share * share * share,
        ];
        let mean = |of: fn(Point) -> i32| {
            [a, b, c, d]
                .iter()
                .zip(weights)
                .map(|(point, weight)| f64::from(of(*point)) * weight)
                .sum::<f64>()
                .round() as i32
        };
        Point::new(mean(|point| point.x), mean(|point| point.y))
    };
    let steps = |piece: [Point; 4]| {
        let count = if piece[0].x == piece[3].x { 1 } else { 24 };
        (0..=count).map(move |step| at(piece, f64::from(step) / f64::from(count)))
    };
    let mut points: Vec<Point> = pieces.into_iter().flat_map(steps).map(turned).collect();
    points.dedup();
    points
}

/// The point so far along a course, and its heading there.
fn along(course: &[Point], mut distance: f64) -> (Point, i32) {
    for pair in course.windows(2) {
        let step = pair[0].distance(pair[1]);
        if distance <= step {
            return (
                pair[0].towards(pair[1], distance / step.max(1.0)),
                (pair[1] - pair[0]).heading(),
            );
        }
        distance -= step;
    }
    (course.last().copied().unwrap_or_default(), 0)
}

fn corridor(link: &Connector, course: &[Point]) -> String {
    emblems::corridor(&lines([course]), link.is_main, link.secret, link.is_gone) + "\n"
}

/// A line's letters, its arrows and its lock.
fn signs(link: &Connector, course: &[Point], to: &Node, used: &mut BTreeSet<Emblem>) -> String {
    let whole = length_of(course);
    let mut svg = String::new();
    let mut set = |emblem: Emblem, distance: f64, turns: bool| {
        let (at, heading) = along(course, distance);
        used.insert(emblem);
        svg += &placed(at, if turns { heading } else { 0 }, &emblem.draw());
    };
    if link.is_gone {
        set(Emblem::Gone, whole / 2.0, false);
        return svg;
    }
    if link.one_way {
        let count = (whole / 600.0).ceil().min(40.0);
        (0..count as u32).for_each(|arrow| {
            set(
                Emblem::OneWay,
                whole * (f64::from(arrow) + if link.locked { 0.25 } else { 0.55 }) / count,
                true,
            )
        });
    }
    if link.locked {
        set(Emblem::Lock, whole * if to.form == Form::Open { 0.75 } else { 0.52 }, false);
    }
    used.extend(link.secret.then_some(Emblem::Secret));
    // Lines crowd where they leave a place, so a main one has its letter where it is alone.
    let near = if link.is_main && link.letters[1].is_empty() { whole - 62.0 } else { 48.0 };
    for (letter, distance) in link
        .letters
        .iter()
        .zip([near, whole - 48.0])
        .filter(|(letter, _)| !letter.is_empty() && to.form != Form::Open)
    {
        svg += &placed(along(course, distance).0, 0, &emblems::letter(letter));
    }
    svg
}

/// On the edge of a box that no corridor uses.
fn far_exits(diagram: &Diagram, used: &mut BTreeSet<Emblem>) -> String {
    let mut svg = String::new();
    let mut counts = vec![0; diagram.nodes.len()];
    for link in diagram.links.iter().filter(|link| link.is_far && !link.is_gone) {
        let ends = [(link.from, link.to, &link.letters[0]), (link.to, link.from, &link.letters[1])];
        for (here, there, letter) in ends.into_iter().take(if link.one_way { 1 } else { 2 }) {
            let corner = diagram.nodes[here].area.max;
            let before = counts[here];
            let step = if diagram.flow == Flow::Down {
                Point::new(12, -34 - 56 * before)
            } else {
                Point::new(-60 - 150 * before, 0)
            };
            svg += &placed(corner + step, 0, &emblems::far_exit(letter, &diagram.nodes[there].key));
            counts[here] += 1;
            used.insert(Emblem::Far);
        }
    }
    svg
}

fn open_exit(node: &Node, flow: Flow, used: &mut BTreeSet<Emblem>) -> String {
    used.insert(Emblem::Open);
    let area = node.area;
    let words = node.lines.join(", ");
    let face = Type::new(&ITALIC, 38);
    let (at, text): (Point, String) = if flow == Flow::Down {
        let at = Point::new(area.centre().x, area.min.y + emblems::OPEN);
        let rows = face.wrapped(&words, area.size().x, 3);
        (
            at,
            rows.iter()
                .zip(0..)
                .map(|(row, index)| face.centred(at + Point::new(0, 76 + 42 * index), row))
                .collect(),
        )
    } else {
        let at = Point::new(area.min.x + emblems::OPEN, area.centre().y);
        let rows = face.wrapped(&words, area.size().x - 100, 2);
        let first = at + Point::new(60, 21 - 21 * rows.len() as i32);
        (
            at,
            rows.iter()
                .zip(0..)
                .map(|(row, index)| face.starting(first + Point::new(0, 42 * index), row))
                .collect(),
        )
    };
    format!("{}<g fill=\"{LETTERING}\">{text}</g>\n", placed(at, 0, &emblems::open_exit(&node.key)))
}

fn card(node: &Node, purpose: Use, used: &mut BTreeSet<Emblem>) -> String {
    let area = node.area;
    let mut svg = emblems::plate(area, node.has_party, node.is_cut_off, node.is_unseen);
    let flags = [
        (node.has_party, Emblem::Party),
        (node.is_cut_off, Emblem::CutOff),
        (node.is_unseen, Emblem::Unseen),
    ];
    used.extend(flags.into_iter().filter(|(is, _)| *is).map(|(_, emblem)| emblem));

    let room = area.size().x - 60;
    let name = [54, 48]
        .map(|size| Type::new(&BOLD, size))
        .into_iter()
        .find(|face| face.width(&node.name) <= room);
    let name = name.unwrap_or(Type::new(&BOLD, 46));
    let aside = Type::new(&TEXT, 40);
    let mut rows: Vec<(Type, String)> =
        name.wrapped(&node.name, room, 2).into_iter().map(|row| (name, row)).collect();
    rows.extend(
        aside
            .wrapped(&node.lines.join("; "), room, 4 - rows.len().max(1))
            .into_iter()
            .map(|row| (aside, row)),
    );
    let mut y = area.centre().y - rows.iter().map(|(face, _)| face.size).sum::<i32>() / 2;
    put!(svg, "<g fill=\"{INK}\">");
    for (face, row) in rows {
        svg += &face.centred(Point::new(area.centre().x, y + face.size / 2), &row);
        y += face.size;
    }
    svg += "</g>";
    svg += &placed(
        area.min + Point::new(14, -6),
        0,
        &emblems::number(&node.key, if node.has_party { ACCENT } else { INK }),
    );
    let badges = node
        .badges
        .iter()
        .map(|badge| Emblem::Badge(*badge))
        .chain(node.has_way_out.then_some(Emblem::WayOut));
    for (emblem, index) in badges.zip(0..) {
        used.insert(emblem);
        svg += &placed(Point::new(area.max.x - 16 - 74 * index, area.min.y), 0, &emblem.draw());
    }
    if node.has_party {
        let at = Point::new(area.min.x + 125, area.max.y);
        let words = Type::new(&TITLE, 32).spaced(3);
        let tab = Bounds::about(at, Point::new(words.width("THE PARTY") + 40, 50));
        put!(
            svg,
            r#"<rect {} rx="10" fill="{ACCENT}"/><g fill="{FLOOR}">{}</g>"#,
            rect(tab),
            words.centred(at, "THE PARTY")
        );
    }
    if let Some(number) = node.place.filter(|_| purpose != Use::Alone) {
        let title = escaped(&format!("{}. {}", node.key, node.name));
        let outline = lines([area.corners()]);
        let party = if node.has_party { " party" } else { "" };
        put!(
            svg,
            "<a class=\"place{party}\" id=\"map-{number}\" href=\"#key-{number}\">\
             <title>{title}</title><path d=\"{outline}z\"/></a>"
        );
    }
    svg + "\n"
}
