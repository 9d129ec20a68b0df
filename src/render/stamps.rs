//! The symbols that keep their shape at any size.
//! Each is drawn about its centre, with its front to the north.

use super::svg::lines;
use crate::dungeon::FeatureKind;
use crate::geometry::{Point, bearing};

/// `count` lines out from the centre, between two radii in squares.
fn spokes(count: i32, inner: f64, outer: f64) -> String {
    lines((0..count).map(|step| {
        [inner, outer].map(|radius| bearing(f64::from(step * 360) / f64::from(count), radius))
    }))
}

/// A star with `points` points, between two radii in squares.
fn star(points: i32, inner: f64, outer: f64) -> String {
    let ring: Vec<Point> = (0..=points * 2)
        .map(|step| {
            bearing(
                f64::from(step % (points * 2) * 180) / f64::from(points),
                [outer, inner][step as usize % 2],
            )
        })
        .collect();
    lines([ring])
}

/// No two floors in a dungeon need be alike.
fn mosaic(variety: u32) -> String {
    let design = match variety % 5 {
        0 => format!(
            r#"<path d="{}" transform="rotate(22.5)"/><path d="{}" fill="GREY"/><circle r="10"/>"#,
            star(8, 0.2, 0.42),
            star(8, 0.2, 0.55)
        ),
        1 => {
            let turn = |step: i32| bearing(f64::from(step * 15), f64::from(step) * 0.0052);
            let coil = lines([(0..96).map(turn).collect::<Vec<_>>()]);
            format!(r#"<path d="{coil}" fill="none" stroke="GREY" stroke-width="6"/>"#)
        }
        2 => {
            let petal = |step: i32| {
                let Point { x, y } = bearing(f64::from(step * 60), 0.28);
                format!(r#"<circle cx="{x}" cy="{y}" r="28" fill="GREY" fill-opacity=".5"/>"#)
            };
            (0..6).map(petal).collect()
        }
        3 => format!(
            "<circle r=\"44\" fill=\"GREY\"/><path d=\"{}\"/><circle r=\"26\"/>\
             <path d=\"{}\" fill=\"GREY\"/>",
            spokes(12, 0.26, 0.57),
            star(4, 0.08, 0.22)
        ),
        _ => concat!(
            r#"<path d="M-40-40h80v80h-80z" fill="GREY"/><path d="M0-40 40 0 0 40-40 0z"/>"#,
            r#"<path d="M-20-20h40v40h-40z" fill="GREY"/><path d="M0-20 20 0 0 20-20 0z"/>"#,
        )
        .into(),
    };
    format!(r#"<g stroke-width="2"><circle r="63"/><circle r="57"/>{design}</g>"#)
}

/// Its colours are left as the words `INK`, `GREY` and `FLOOR`.
pub fn stamp(kind: FeatureKind, variety: u32) -> String {
    use FeatureKind::*;
    let hole = "M-6-40 14-36 31-27 40-6 35 15 24 33 2 40-19 35-35 21-40-2-32-24z";
    let text = match kind {
        Mosaic => return mosaic(variety),
        Spiral => {
            let treads = lines((0..12).map(|step| {
                [0.0, 0.62 - f64::from(step) * 0.028]
                    .map(|radius| bearing(f64::from(step * 28), radius))
            }));
            return format!(
                r#"<circle r="62" stroke-width="6"/><path d="{treads}"/><circle r="8" fill="INK"/>"#
            );
        }
        Shaft => {
            return format!(
                r#"<circle r="52"/><path d="{}" stroke-width="3"/><circle r="38" fill="INK"/>"#,
                spokes(12, 0.38, 0.52)
            );
        }
        Chimney => {
            return format!(
                r#"<path d="{}" stroke-width="3"/><path d="{hole}" fill="INK"/>"#,
                spokes(22, 0.3, 0.53)
            );
        }
        Flue => {
            return format!(
                "<path d=\"{hole}\" transform=\"scale(1.14)\" stroke-dasharray=\"10 10\"/>\
                 <path d=\"{}\" stroke-width=\"2.5\"/>",
                spokes(10, 0.16, 0.32)
            );
        }
        Statue => {
            return format!(
                r#"<circle r="25" stroke-width="4.5"/><path d="{}" fill="INK" stroke-width="1"/>"#,
                star(5, 0.075, 0.19)
            );
        }
        Well => {
            return format!(
                concat!(
                    r#"<circle r="38"/><path d="{}" stroke-width="2.5"/>"#,
                    r#"<circle r="25" fill="GREY"/><path d="M-44 0h88" stroke-width="6"/>"#,
                ),
                spokes(10, 0.25, 0.38)
            );
        }
        Fountain => {
            return format!(
                concat!(
                    r#"<circle r="48"/><circle r="40" fill="GREY" stroke-width="2.5"/>"#,
                    r#"<path d="{}" stroke-width="2.5"/><circle r="11"/>"#,
                ),
                spokes(8, 0.18, 0.31)
            );
        }
        Web => {
            return format!(
                r#"<path d="{}{}{}" fill="none" stroke-width="2"/>"#,
                spokes(7, 0.0, 0.37),
                star(7, 0.23, 0.3),
                star(7, 0.12, 0.16)
            );
        }
        Track => {
            concat!(
                r#"<path d="M-31-6h62v12h-62z" fill="GREY" stroke-width="2.5"/>"#,
                r#"<path d="M-17-26v52M17-26v52" stroke-width="5.5"/>"#,
            )
        }
        Sink => {
            concat!(
                r#"<circle r="33" fill="GREY"/><circle r="17" fill="INK"/>"#,
                r#"<path d="M0-17Q22-22 27-2M15 9Q8 31-12 24M-15 9Q-31-9-15-23" fill="none" "#,
                r#"stroke-width="3"/>"#,
            )
        }
        Trapdoor => {
            concat!(
                r#"<rect x="-33" y="-33" width="66" height="66" stroke-width="5"/>"#,
                r#"<path d="M-33-33 33-33 33 33z" fill="INK"/><circle cx="-12" cy="12" r="7"/>"#,
            )
        }
        Hatch => {
            concat!(
                r#"<rect x="-33" y="-33" width="66" height="66" stroke-dasharray="9 9.8" "#,
                r#"stroke-dashoffset="4"/>"#,
                r#"<path d="M-11-22v44M11-22v44M-11-13h22M-11 0h22M-11 13h22"/>"#,
            )
        }
        Pool => {
            concat!(
                r#"<path d="M-52 2C-56-28-24-46 2-38S56-36 53 0 22 46-6 41-49 28-52 2z" "#,
                r#"fill="GREY"/>"#,
                r#"<path d="M-36 4C-38-16-20-28-2-24M14-23C34-22 40-8 36 6M16 24Q0 30-16 24" "#,
                r#"fill="none" stroke-width="2.2"/>"#,
            )
        }
        Straw => {
            concat!(
                r#"<path d="M-32-6-8-14M-26 8 2-2M-18 20 10 12M-4-20 22-12M6-6 32 2M8 22 30 "#,
                r#"12M-28-18-14 2M-6 6 6 22M14-22 20 6M-33 16-20 12" stroke-width="2.5"/>"#,
            )
        }
        Rubble => {
            concat!(
                r#"<path d="M-20-18-4-26 8-16 2 0-16-2zM14-4 28-8 34 6 22 14zM-12 10 2 8 6 22-8 "#,
                r#"26zM-36 2-26 0-24 10-34 12zM18-28 27-27 25-18 17-20zM16 23 23 22 22 "#,
                r#"30zM-35-20-28-23-28-15z" stroke-width="3"/>"#,
            )
        }
        Bones => {
            concat!(
                r#"<path d="M-24 16 6 2M-18-2 12 20" stroke-width="8"/>"#,
                r#"<path d="M-24 16 6 2M-18-2 12 20" stroke="FLOOR" stroke-width="3"/>"#,
                r#"<circle cx="15" cy="-11" r="11" stroke-width="3"/>"#,
                r#"<path d="M11-11h0M19-11h0" stroke-width="5"/>"#,
            )
        }
        Chains => {
            concat!(
                r#"<g fill="none" stroke-width="3"><circle cx="-20" cy="-5" r="8"/>"#,
                r#"<circle cx="20" cy="-5" r="8"/>"#,
                r#"<path d="M-18 4Q0 22 18 4" stroke-width="5" stroke-dasharray="3 7"/></g>"#,
            )
        }
        Pillar => {
            concat!(
                r#"<circle cx="6" cy="6" r="18" fill="GREY" stroke="none"/>"#,
                r#"<circle r="15" stroke-width="7"/>"#,
            )
        }
        Pier => {
            concat!(
                r#"<path d="M-12-12h38v38h-38z" fill="GREY" stroke="none"/>"#,
                r#"<path d="M-16-16h32v32h-32z" stroke-width="7" stroke-linejoin="miter"/>"#,
            )
        }
        Altar => {
            concat!(
                r#"<path d="M-44-21h88v42h-88z"/>"#,
                r#"<path d="M-14-21h28v42h-28z" fill="GREY" stroke-width="3"/>"#,
                r#"<path d="M-29 0h0M29 0h0" stroke-width="9"/>"#,
            )
        }
        Tomb => {
            concat!(
                r#"<path d="M-12-44h24l10 62-9 26h-26l-9-26z"/>"#,
                r#"<path d="M0-20v48M-9 15h18" stroke-width="3"/>"#,
            )
        }
        Throne => {
            concat!(
                r#"<path d="M-27-22v34q0 16 27 16t27-16v-34z"/>"#,
                r#"<path d="M-16-27v34q0 9 16 9t16-9v-34z" fill="GREY"/>"#,
            )
        }
        Bed => {
            concat!(
                r#"<path d="M-21-38h42v76h-42z"/><path d="M-21-38h42v52h-42z" fill="GREY"/>"#,
                r#"<rect x="-13" y="20" width="26" height="12" rx="4" stroke-width="2.5"/>"#,
            )
        }
        Shelves => {
            concat!(
                r#"<path d="M-59-12h118v24h-118z"/>"#,
                r#"<path d="M-50 12v-15M-42 12v-11M-33 12v-16M-24 12v-12M-14 12v-15M-2 "#,
                r#"12l6-14M14 12v-12M23 12v-16M32 12v-11M41 12v-15M50 12v-13" stroke-width="3"/>"#,
            )
        }
        Chest => {
            concat!(
                r#"<rect x="-25" y="-16" width="50" height="32" rx="4"/>"#,
                r#"<path d="M-14-16v32M14-16v32" stroke-width="3"/>"#,
                r#"<path d="M0-16v7" stroke-width="7"/>"#,
            )
        }
        Barrel => {
            concat!(
                r#"<circle r="18" fill="GREY" stroke-width="3.5"/>"#,
                r#"<path d="M-7-16v32M7-16v32" stroke-width="2"/>"#,
            )
        }
        Crate => {
            concat!(
                r#"<path d="M-19-19h38v38h-38z"/><path d="M-6-19v38M7-19v38" stroke-width="2"/>"#,
                r#"<path d="M-19 19 19-19" stroke-width="3"/>"#,
            )
        }
        Basin => {
            concat!(
                r#"<circle r="31"/><circle r="23" fill="GREY" stroke-width="2.5"/>"#,
                r#"<path d="M-14-3A14 14 0 0 1 4-14" fill="none" stroke-width="2"/>"#,
            )
        }
        Brazier => {
            concat!(
                r#"<path d="M0-24C12-14 14 0 0 0S-12-9-7-16Q-4-9-1-11T0-24z" fill="GREY" "#,
                r#"stroke-width="2.8"/><path d="M-10 21 0 8 10 21" fill="none"/>"#,
                r#"<path d="M-19 0h38q-3 13-19 13T-19 0z"/>"#,
            )
        }
        Hearth => {
            concat!(
                r#"<path d="M-44 19v-38h16v24h56v-24h16v38z" fill="GREY"/>"#,
                r#"<path d="M-17-3-12-16-5-7 0-20 6-7 12-16 17-3z" fill="INK" stroke-width="2"/>"#,
            )
        }
        Anvil => {
            concat!(
                r#"<path d="M-26-12h32q14 2 21 12-7 10-21 12h-32z" fill="GREY"/>"#,
                r#"<path d="M4-12v24M-17 0h0"/>"#,
            )
        }
        Cage => {
            concat!(
                r#"<path d="M-31-31h62v62h-62z"/>"#,
                r#"<path d="M-16-31v62M0-31v62M16-31v62M-31-16h62M-31 0h62M-31 16h62" "#,
                r#"stroke-width="2.2"/>"#,
            )
        }
        Rack => {
            concat!(
                r#"<path d="M-44 2h88v11h-88z"/>"#,
                r#"<path d="M-32 8v-21M-16 8v-21M0 8v-21M16 8v-21M32 8v-21"/>"#,
            )
        }
        Bench => {
            r#"<rect x="-41" y="-9" width="82" height="18" rx="7" fill="GREY" stroke-width="3"/>"#
        }
        Lectern => {
            concat!(
                r#"<path d="M0-11q-10-7-21-3v27q11-4 21 3 10-7 21-3v-27q-11-4-21 3v27" "#,
                r#"stroke-width="3.5"/>"#,
            )
        }
        Urn => {
            r#"<path d="M-19 0h38" stroke-width="7"/><circle r="14"/><circle r="5" fill="INK"/>"#
        }
        Fungus => {
            concat!(
                r#"<g stroke-width="3.5"><circle cx="-11" cy="-7" r="20"/>"#,
                r#"<circle cx="19" cy="14" r="13"/><circle cx="21" cy="-17" r="7"/></g>"#,
                r#"<path d="M-18-12h0M-4-14h0M-10 2h0M16 11h0M23 18h0" stroke-width="6"/>"#,
            )
        }
        Stalagmite => {
            concat!(
                r#"<g stroke-width="3"><circle cx="-6" cy="-5" r="18"/>"#,
                r#"<circle cx="-7" cy="-7" r="9" stroke-width="2"/>"#,
                r#"<circle cx="17" cy="16" r="8"/></g>"#,
                r#"<path d="M-8-8h0M17 16h0" stroke-width="5"/>"#,
            )
        }
        Boulder => {
            concat!(
                r#"<path d="M-28-2-19-21 4-26 24-14 29 8 13 25-15 22z"/>"#,
                r#"<path d="M24-14 16 6-3 14-15 22 13 25 29 8z" fill="GREY" stroke-width="2"/>"#,
            )
        }
        Crystal => {
            concat!(
                r#"<path d="M-4 22-24 2-26-12-13-8 4 18zM2 22 13-6 26-12 25 3 8 24zM-6 24-8-14 "#,
                r#"0-27 8-14 6 24z" stroke-width="3"/>"#,
            )
        }
        Case => {
            concat!(
                r#"<path d="M-48-28h96v56h-96z" stroke-width="5"/>"#,
                r#"<path d="M-38-19h76v38h-76z" fill="GREY" stroke-width="2"/>"#,
                r#"<path d="M-26 10-12-10M-15 12-1-8M14 9 26-8" stroke="FLOOR"/>"#,
            )
        }
        Boat => {
            concat!(
                r#"<path d="M0-54Q32-14 20 50h-40Q-32-14 0-54z" stroke-width="5"/>"#,
                r#"<path d="M-22-6h44M-22 24h44"/>"#,
            )
        }
        Toadstool => {
            concat!(
                r#"<circle cx="4" cy="4" r="46" fill="GREY" stroke="none"/>"#,
                r#"<path d="M0-46Q20-48 33-32 48-20 46 0 48 20 32 33 20 48 0 46-20 48-33 32-48 "#,
                r#"20-46 0-48-20-32-33-20-48 0-46z" stroke-width="5"/>"#,
                r#"<g fill="GREY" stroke-width="2.5"><circle cx="-4" cy="-2" r="11"/>"#,
                r#"<circle cx="22" cy="-17" r="8"/><circle cx="19" cy="21" r="7"/>"#,
                r#"<circle cx="-20" cy="23" r="8"/><circle cx="-25" cy="-19" r="6"/></g>"#,
            )
        }
        Skittle => r#"<path d="M-6 20Q-15 4-4-7a7 7 0 1 1 8 0Q15 4 6 20z"/><path d="M-6-3h12"/>"#,
        Ball => {
            concat!(
                r#"<circle r="37" fill="GREY" stroke-width="5"/>"#,
                r#"<path d="M-14-12h0M4-19h0M2 0h0" stroke-width="10"/>"#,
            )
        }
        Water | Current | Ice | Drift | Embers | Growth | Silk | Slime | Scree | Masonry | Rift
        | Props | Chasm | Rockfall | Blockage | Dais | Tier | Rail | Steps | Stairs | Table
        | Bridge | Arrival | Sign | Barricade | Brickwork => r#"<circle r="45" fill="GREY"/>"#,
    };
    text.into()
}
