//! The symbol for each thing that stands in a room.
//! Each is drawn about its centre, with its front to the north.

use super::stamps::stamp;
use super::svg::{lines, put, shapes};
use super::{FLOOR, FURNITURE, GREY, INK, signs, textures};
use crate::dungeon::{Feature, FeatureKind};
use crate::geometry::{Outline, Point, inset, simplified};

/// The attributes that every symbol inherits.
pub fn pen() -> String {
    format!(
        "fill=\"{FLOOR}\" stroke=\"{INK}\" stroke-width=\"{FURNITURE}\" \
         stroke-linejoin=\"round\" stroke-linecap=\"round\""
    )
}

pub fn name(kind: FeatureKind) -> String {
    crate::words::capitalised(match kind {
        FeatureKind::Stairs => "stairs, narrow end low",
        FeatureKind::Spiral => "spiral stair",
        FeatureKind::Hatch => "trapdoor overhead",
        FeatureKind::Chimney => "chimney down",
        FeatureKind::Flue => "hole overhead",
        FeatureKind::Shaft => "shaft down",
        FeatureKind::Pier => "pillar",
        FeatureKind::Arrival => "where a trick lets out",
        FeatureKind::Case => "glass case",
        FeatureKind::Tier => "tiers of seats",
        FeatureKind::Toadstool => "giant fungus",
        FeatureKind::Pool => "water",
        FeatureKind::Current => "running water",
        FeatureKind::Rift => "chasm",
        FeatureKind::Scree => "rockfall",
        FeatureKind::Masonry => "old wall",
        FeatureKind::Props => "pit props",
        FeatureKind::Blockage => "choked way",
        FeatureKind::Sink => "sinkhole",
        FeatureKind::Brickwork => "later wall",
        FeatureKind::Rail => "rail, over a drop",
        FeatureKind::Steps => "steps, narrow end low",
        FeatureKind::Mosaic => "floor design",
        other => other.word(),
    })
}

/// A feature in its place.
pub fn draw(feature: &Feature) -> String {
    if !feature.outline.is_empty() {
        return spread(feature.kind, &feature.outline);
    }
    let usual = feature.kind.size();
    let (shape, scale) = match feature.kind {
        FeatureKind::Arrival => (signs::arrival(feature.size), 1.0),
        FeatureKind::Sign => (
            feature
                .trick
                .map(|kind| signs::sign(kind, feature.size, feature.facing))
                .unwrap_or_default(),
            1.0,
        ),
        FeatureKind::Stairs
        | FeatureKind::Steps
        | FeatureKind::Table
        | FeatureKind::Bridge
        | FeatureKind::Barricade
        | FeatureKind::Brickwork
        | FeatureKind::Props => (measured(feature.kind, feature.size), 1.0),
        kind => (
            stamp(kind, (feature.at.x * 3 + feature.at.y * 7).unsigned_abs() / 50),
            f64::from(feature.size.x.max(feature.size.y).max(1)) / f64::from(usual.x.max(usual.y)),
        ),
    };
    let is_upright = feature.trick.is_some_and(|kind| !signs::turns(kind))
        || matches!(
            feature.kind,
            FeatureKind::Statue
                | FeatureKind::Skittle
                | FeatureKind::Brazier
                | FeatureKind::Fungus
                | FeatureKind::Bones
        );
    let turn = if feature.facing == 0 || is_upright {
        String::new()
    } else {
        format!("rotate({})", feature.facing)
    };
    let grow = if scale == 1.0 {
        "\"".into()
    } else {
        format!(r#"scale({scale:.2})" stroke-width="{:.1}""#, FURNITURE / scale)
    };
    let shape = shape.replace("GREY", GREY).replace("INK", INK).replace("FLOOR", FLOOR);
    format!(r#"<g transform="translate({} {}){turn}{grow}>{shape}</g>"#, feature.at.x, feature.at.y)
}

/// Water has ripples that follow its shore.
pub fn spread(kind: FeatureKind, outline: &Outline) -> String {
    if let Some(texture) = textures::texture(kind, outline) {
        return texture;
    }
    let shape = shapes([outline]);
    match kind {
        FeatureKind::Water | FeatureKind::Current => {
            let mut svg = format!(r#"<path d="{shape}" fill="{GREY}"/>"#);
            let smoothed = |part: &Outline| Outline {
                rings: part.rings.iter().map(|ring| simplified(ring, 3.0)).collect(),
            };
            let mut pared = vec![outline.clone()];
            for (depth, dashes) in
                [(0.14, "90 14 40 18"), (0.22, "44 22 18 26"), (0.34, "26 34"), (0.45, "16 50")]
            {
                pared = pared.iter().flat_map(|part| inset(&smoothed(part), depth)).collect();
                let ripple = shapes(&pared);
                if !ripple.is_empty() {
                    put!(
                        svg,
                        "<path d=\"{ripple}\" fill=\"none\" stroke-width=\"2.2\" \
                         stroke-dasharray=\"{dashes}\"/>"
                    );
                }
            }
            svg
        }
        FeatureKind::Tier => format!(r#"<path d="{shape}" fill="none" stroke-width="3"/>"#),
        _ => format!(
            r#"<path d="{shape}"/><path d="{}" fill="none" stroke-width="2.5"/>"#,
            shapes(&inset(outline, 0.15))
        ),
    }
}

/// Symbols that gain rungs, length or stools as they grow.
fn measured(kind: FeatureKind, size: Point) -> String {
    let x = size.x / 2;
    let y = size.y / 2;
    match kind {
        FeatureKind::Stairs => signs::rungs(size),
        FeatureKind::Steps => {
            format!(r#"<path d="M-{x}-{y}H{x}V{y}H-{x}z" stroke="none"/>{}"#, signs::rungs(size))
        }
        FeatureKind::Props => format!(
            concat!(
                r#"<path d="M-{x}-6H{x}V6H-{x}z" fill="GREY" stroke-width="2.5"/>"#,
                r#"<path d="M-{x} 0h1M{x} 0h-1" stroke-width="19" stroke-linecap="square"/>"#,
            ),
            x = x
        ),
        FeatureKind::Barricade => {
            let count = (size.x / 30).max(1);
            let stakes = (0..count).map(|stake| (stake * 2 + 1 - count) * 15).flat_map(|middle| {
                [-12, 12].map(|lean| [Point::new(middle - lean, -y), Point::new(middle + lean, y)])
            });
            format!(
                "<path d=\"{}\" stroke-width=\"5\"/>\
                 <path d=\"M-{x}-5H{x}V5H-{x}z\" stroke-width=\"3\"/>",
                lines(stakes)
            )
        }
        FeatureKind::Brickwork => {
            let joints = (1..size.x / 14).map(|joint| {
                let course = if joint % 2 == 0 { y } else { -y };
                [0, course].map(|y| Point::new(joint * 14 - x, y))
            });
            format!(
                r#"<path d="M-{x}-{y}H{x}V{y}H-{x}zM-{x} 0H{x}{}" stroke-width="2.8"/>"#,
                lines(joints)
            )
        }
        FeatureKind::Bridge => {
            format!(
                "<path d=\"M-{x}-{y}H{x}V{y}H-{x}z\" stroke=\"FLOOR\" stroke-width=\"14\"/>\
                 <path d=\"{}\" fill=\"none\" stroke-width=\"5\"/>",
                lines([-1, 1].map(|side| {
                    [(x + 9, -y), (x - 4, 18 - y), (x - 4, y - 18), (x + 9, y)]
                        .map(|(x, y)| Point::new(x * side, y))
                }))
            )
        }
        _ => {
            let seats = size.x / 42;
            let y = y - 10;
            let stools = (0..seats).flat_map(|seat| {
                [-y - 6, y + 6].map(|y| {
                    format!(r#"<circle cx="{}" cy="{y}" r="9"/>"#, (seat * 2 + 1 - seats) * 21)
                })
            });
            let grain =
                format!("M-{0} -{2}H{1}M-{1} {2}H{0}", (x - 13).abs(), x / 2, (y / 3).abs());
            format!(
                "{}<rect x=\"-{x}\" y=\"{}\" width=\"{}\" height=\"{}\"/>\
                 <path d=\"{grain}\" stroke-width=\"2\"/>",
                stools.collect::<String>(),
                -y,
                x * 2,
                y.abs() * 2
            )
        }
    }
}
