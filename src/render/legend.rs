//! The foot of a sheet: a legend of the symbols that it uses, a compass and a scale.

use std::collections::BTreeSet;

use super::doors::DoorSymbol;
use super::fonts::{TEXT, TITLE};
use super::lettering::Type;
use super::marks::Mark;
use super::svg::{lines, placed, put};
use super::{FLOOR, INK, WALL, signs, symbols};
use crate::dungeon::{Feature, FeatureKind, TrickKind};
use crate::geometry::{Outline, Point, band, bearing, circle, pt, ring};

const ROW: i32 = 92;
const COLUMN: i32 = 560;
/// The width of the compass's corner.
const CORNER: i32 = 860;

/// A symbol drawn about the origin, and what it means.
pub type LegendItem = (String, String);

pub fn items(
    doors: &BTreeSet<DoorSymbol>,
    features: &BTreeSet<FeatureKind>,
    tricks: &BTreeSet<TrickKind>,
    marks: &BTreeSet<Mark>,
) -> Vec<LegendItem> {
    let doors = doors.iter().map(|door| {
        let wall = if *door == DoorSymbol::Bars { "M-56 0h16M40 0h16" } else { "M-56 0H56" };
        (
            format!(
                r#"<path d="{wall}" stroke="{INK}" stroke-width="{WALL}"/>{}"#,
                shrunk(
                    if *door == DoorSymbol::Trick(TrickKind::FickleDoor) { 0.8 } else { 1.0 },
                    &door.draw(&[pt(-0.4, 0), pt(0.4, 0)], pt(0, -1))
                )
            ),
            door.name(),
        )
    });
    let marks = marks.iter().map(|mark| (mark.draw("2"), mark.name().into()));
    let (ways, mut things): (Vec<FeatureKind>, Vec<FeatureKind>) =
        features.iter().filter(|kind| **kind != FeatureKind::Sign).partition(|it| it.marks_a_way());
    things.sort_by_key(|kind| symbols::name(*kind));
    things.dedup_by_key(|kind| symbols::name(*kind));
    let feature = |kind: FeatureKind| {
        (format!("<g {}>{}</g>", symbols::pen(), symbols::draw(&sample(kind))), symbols::name(kind))
    };
    doors
        .chain(ways.into_iter().map(feature))
        .chain(tricks.iter().map(trick))
        .chain(marks)
        .chain(things.into_iter().map(feature))
        .collect()
}

/// Whether a sheet's own legend has it. The key names the furniture, and a book's legend has all.
pub fn needs_telling(kind: FeatureKind) -> bool {
    use FeatureKind::*;
    let is_plain_to_see = [Dais, Tier, Steps, Mosaic, Bridge, Rockfall].contains(&kind);
    kind < Pool && !is_plain_to_see || [Altar, Tomb, Statue, Barricade].contains(&kind)
}

/// The symbol of a door, a trick or a feature, by the word that draws it.
#[cfg(feature = "app")]
pub fn symbol(word: &str) -> Option<String> {
    let trick = TrickKind::ALL.iter().copied().find(|kind| kind.word() == word);
    let doors = [
        ("door", DoorSymbol::Plain),
        ("locked-door", DoorSymbol::Locked),
        ("secret-door", DoorSymbol::Secret),
        ("portcullis", DoorSymbol::Bars),
    ];
    let door = doors.into_iter().find(|(own, _)| *own == word).map(|(_, door)| door);
    let door = door.or(trick.filter(|kind| kind.is_a_door()).map(DoorSymbol::Trick));
    let feature = FeatureKind::ALL.iter().copied().find(|kind| kind.word() == word);
    let trick = trick.filter(|kind| feature.is_none() && !kind.is_a_door());
    let found = items(
        &door.into_iter().collect(),
        &feature.into_iter().collect(),
        &trick.into_iter().collect(),
        &BTreeSet::new(),
    );
    found.into_iter().next().map(|(symbol, _)| symbol)
}

/// One legend for several maps, in the proportions of a page.
pub fn legend_of<'a>(
    legends: impl Iterator<Item = &'a Vec<LegendItem>>,
    style: super::Style,
) -> super::Picture {
    let mut items: Vec<LegendItem> = Vec::new();
    let mut names = BTreeSet::new();
    for legend in legends {
        // A new item goes after the one that it follows on its own map, which keeps the kinds
        // together.
        let mut at = 0;
        for item in legend {
            if names.insert(&item.1) {
                items.insert(at, item.clone());
            }
            at = items.iter().position(|(_, name)| *name == item.1).unwrap_or(at) + 1;
        }
    }
    let (svg, height) = panel(&items, 2400, None);
    super::Picture::on_white(
        crate::geometry::Bounds::of([Point::new(0, 130), Point::new(2400, height.max(200))]),
        &format!("<g fill=\"{INK}\">{svg}</g>"),
        style,
    )
}

fn shrunk(scale: f64, symbol: &str) -> String {
    format!(r#"<g transform="scale({scale})">{symbol}</g>"#)
}

fn trick(kind: &TrickKind) -> LegendItem {
    let sign = Feature::sign(*kind, Point::default());
    let (sign, scale) = match kind {
        TrickKind::Nexus => (sign.sized(0.8, 0.8), 0.9),
        TrickKind::ShiftingWall => (sign, 0.48),
        TrickKind::Distortion | TrickKind::TransporterPassage => {
            (sign.sized(1.0, 2.4).facing(pt(1, 0)), 0.55)
        }
        _ if signs::turns(*kind) => (sign.sized(1.0, 1.8).facing(pt(1, 0)), 0.7),
        _ => (sign, 1.0),
    };
    (shrunk(scale, &format!("<g {}>{}</g>", symbols::pen(), symbols::draw(&sign))), kind.name())
}

/// A feature small enough for a row of the legend.
fn sample(kind: FeatureKind) -> Feature {
    let blob = |points: &[(f64, f64)]| {
        Outline::from(points.iter().map(|(x, y)| pt(*x, *y)).collect::<Vec<_>>())
    };
    let plain = Feature::new(kind, Point::default());
    match kind {
        FeatureKind::Rail => Feature::spread(kind, band(&[pt(-0.5, 0), pt(0.5, 0)], 0.11)),
        FeatureKind::Props => plain,
        FeatureKind::Water
        | FeatureKind::Current
        | FeatureKind::Ice
        | FeatureKind::Drift
        | FeatureKind::Embers
        | FeatureKind::Growth
        | FeatureKind::Silk
        | FeatureKind::Slime
        | FeatureKind::Scree
        | FeatureKind::Masonry
        | FeatureKind::Rockfall
        | FeatureKind::Blockage => Feature::spread(
            kind,
            circle(Point::default(), 0.32)
                .map(|point| Point::new(point.x * 3 / 2 + point.y / 3, point.y)),
        ),
        FeatureKind::Chasm | FeatureKind::Rift => Feature::spread(
            kind,
            blob(&[
                (-0.42, 0.1),
                (-0.2, -0.14),
                (0.05, -0.1),
                (0.42, -0.16),
                (0.2, 0.1),
                (-0.05, 0.16),
            ]),
        ),
        FeatureKind::Dais => Feature::spread(kind, circle(Point::default(), 0.36)),
        FeatureKind::Tier => Feature::spread(kind, ring(Point::default(), [0.2, 0.36])),
        FeatureKind::Stairs | FeatureKind::Steps => plain.sized(0.8, 1.15).facing(pt(1, 0)),
        FeatureKind::Bridge => plain.sized(0.45, 0.9).facing(pt(1, 0)),
        _ => Feature {
            size: kind.size().scaled(
                (74.0 / f64::from(kind.size().y)).min(105.0 / f64::from(kind.size().x)).min(1.0),
            ),
            ..plain
        },
    }
}

/// The panel, `width` wide with its top left at the origin, and its height.
/// `square` is a map's square at this scale.
pub fn panel(items: &[LegendItem], width: i32, square: Option<f64>) -> (String, i32) {
    let room = width - if square.is_some() { CORNER } else { 0 } - 80;
    let columns = (room / COLUMN).max(1);
    let rows = (items.len() as i32 + columns - 1) / columns;
    let height = (rows * ROW + 190).max(if square.is_some() { 760 } else { 0 });
    let mut svg = format!(r#"<path d="M0 0H{width}" stroke="{INK}" stroke-width="4"/>"#);
    svg += &Type::new(&TITLE, 52).spaced(14).centred(Point::new(room / 2 + 40, 80), "LEGEND");
    for ((symbol, name), index) in items.iter().zip(0..) {
        let at = Point::new(130 + index / rows * (room / columns), 190 + index % rows * ROW);
        svg += &placed(at, 0, symbol);
        svg += &Type::new(&TEXT, 52)
            .fitting(name, room / columns - 165)
            .starting(at + pt(0.85, 0), name);
        svg.push('\n');
    }
    if let Some(square) = square {
        let middle = width - CORNER / 2;
        let top = (height - 760) / 2;
        put!(svg, r#"<path d="M{} 0v{height}" stroke="{INK}" stroke-width="4"/>"#, width - CORNER);
        svg += &placed(Point::new(middle, top + 290), 0, &compass());
        svg += &placed(Point::new(middle, top + 580), 0, &scale(square));
    }
    (svg, height)
}

fn compass() -> String {
    let mut svg = format!(
        "<g stroke=\"{INK}\" stroke-width=\"3\" stroke-linejoin=\"round\">\
         <circle r=\"122\" fill=\"none\" stroke-width=\"5\"/><circle r=\"104\" fill=\"none\"/>"
    );
    put!(
        svg,
        r#"<path d="{}"/>"#,
        lines(
            (0..32).map(|tick| [1.04, 1.22].map(|radius| bearing(f64::from(tick) * 11.25, radius)))
        )
    );
    for (angle, length) in [45.0, 135.0, 225.0, 315.0]
        .map(|angle| (angle, 1.0))
        .into_iter()
        .chain([0.0, 90.0, 180.0, 270.0].map(|angle| (angle, 1.7)))
    {
        for (side, fill) in [(-45.0, INK), (45.0, FLOOR)] {
            let blade = [
                Point::default(),
                bearing(angle + side, length * 0.19),
                bearing(angle, length),
                Point::default(),
            ];
            put!(svg, r#"<path d="{}" fill="{fill}"/>"#, lines([blade]));
        }
    }
    svg + "</g>" + &Type::new(&TITLE, 70).centred(pt(0, -2.15), "N")
}

/// Five blocks, each a round number of squares.
fn scale(square: f64) -> String {
    let squares =
        [1, 2, 5, 10].into_iter().find(|squares| square * f64::from(*squares) > 62.0).unwrap_or(20);
    let block = (square * f64::from(squares)) as i32;
    let mut svg = String::new();
    for step in 0..=5 {
        let x = block * step - block * 5 / 2;
        svg +=
            &Type::new(&TEXT, 42).centred(Point::new(x, -40), &(step * squares * 10).to_string());
        if step < 5 {
            let fill = if step % 2 == 0 { INK } else { FLOOR };
            put!(
                svg,
                "<rect x=\"{x}\" y=\"-8\" width=\"{block}\" height=\"18\" fill=\"{fill}\" \
                 stroke=\"{INK}\" stroke-width=\"4\"/>"
            );
        }
    }
    svg + &Type::new(&TEXT, 52).centred(pt(0, 0.8), "One square is ten feet")
}
