//! The symbol for each trick.
//! Like other symbols, each is drawn about its centre, with its front to the north.

use super::fonts::BOLD;
use super::lettering::Type;
use super::svg::lines;
use super::{FLOOR, INK};
use crate::dungeon::TrickKind::{self, *};
use crate::geometry::{Point, arc, bearing};

/// Whether a sign has a direction. The others stay upright, to be read.
pub fn turns(kind: TrickKind) -> bool {
    matches!(
        kind,
        Slide
            | GentleSlope
            | RandomStairs
            | FalseStairs
            | DoublingStairs
            | TrapStairs
            | Distortion
            | TransporterPassage
    )
}

const BOLT: &str = "M5-19-11 3h9l-4 17 17-24h-9z";

/// A mark in a ring, which is how a trick that has no shape of its own is shown.
fn ringed(mark: &str) -> String {
    format!(r#"<circle r="31" stroke-width="3"/><g fill="none" stroke-width="4.5">{mark}</g>"#)
}

/// The two brackets that show how far along a passage a trick goes.
fn extent(size: Point) -> String {
    let y = size.y / 2 - 8;
    format!(r#"<path d="M-32 {}v-16h64v16M-32 {}v16h64v-16" fill="none"/>"#, 16 - y, y - 16)
}

/// Where a one-way trick lets the party out.
pub fn arrival(size: Point) -> String {
    let reach = if size.y > 150 { extent(size) } else { String::new() };
    format!(
        "{reach}<circle r=\"27\" stroke-dasharray=\"7 7.1\"/><circle r=\"14\"/>\
         <circle r=\"5\" fill=\"{INK}\"/>"
    )
}

/// `facing` is the turn that it will be given, which its lettering undoes.
pub fn sign(kind: TrickKind, size: Point, facing: i16) -> String {
    let upright = |mark: &str| {
        format!(r#"<g transform="rotate({})">{}</g>"#, -i32::from(facing), ringed(mark))
    };
    let bolt = format!(r#"<path d="{BOLT}" fill="{INK}" stroke="none"/>"#);
    let half = size.y / 2;
    let on_stairs = |mark: &str| rungs(size) + &upright(mark);
    match kind {
        WedgeRoom => {
            ringed(r#"<circle r="17"/><path d="M-17 0h34M-8-15 8 15M8-15-8 15" stroke-width="3"/>"#)
        }
        RoomMaze => ringed(r#"<path d="M0 0h7v8h-15v-16h24v24h-32v-32h32" stroke-width="3.6"/>"#),
        SlantingPassage => ringed(r#"<path d="M16 14h-32L10-16M2 14Q2 4-5 1"/>"#),
        NaturalPassage => ringed(r#"<path d="M-17-4q8-13 17-4t17-4M-17 12q8-13 17-4t17-4"/>"#),
        DeadEnd => {
            ringed(r#"<path d="M0 17v-24M-15-11h30" stroke-width="7" stroke-linecap="butt"/>"#)
        }
        Distortion => {
            let pleats = (0..=(size.y - 50) / 20)
                .map(|step| Point::new([0, 17, 0, -17][step as usize % 4], 25 - half + step * 20));
            format!(
                r#"{}<path d="{}" fill="none" stroke-width="3"/>"#,
                extent(size),
                lines([pleats.take((size.y - 130).max(0) as usize / 20).collect::<Vec<_>>()])
            )
        }
        ShiftingWall => {
            let arrows: String = (0..4)
                .map(|arm| {
                    format!(
                        "<path d=\"M0-30v-42M0-88l-10 20h20z\" fill=\"{INK}\" \
                         transform=\"rotate({})\"/>",
                        arm * 90
                    )
                })
                .collect();
            format!(
                "{arrows}<path d=\"M-28-28h56v56h-56z\" fill=\"{INK}\"/>\
                 <path d=\"M-15-15h30v30h-30z\" fill=\"none\" stroke=\"{FLOOR}\" \
                 stroke-width=\"3\"/>"
            )
        }
        Nexus => {
            let radius = f64::from(half) / 100.0;
            let arrow = |from: f64| {
                let tip = bearing(from + 68.0, radius);
                let back = from + 68.0 - 20.0 / radius.max(0.6).sqrt() * 0.6;
                let barb = 0.05 + radius * 0.04;
                let head = [tip, bearing(back, radius + barb), bearing(back, radius - barb), tip];
                format!(
                    r#"<path d="{}" fill="none"/><path d="{}" fill="{INK}"/>"#,
                    lines([arc(Point::default(), radius, from, back)]),
                    lines([head])
                )
            };
            [10.0, 100.0, 190.0, 280.0].map(arrow).concat()
        }
        Pit => {
            r#"<path d="M-33-33h66v66h-66zM-33-33l66 66M33-33l-66 66" stroke-width="4.5"/>"#.into()
        }
        Slide => format!(
            "<path d=\"M-20-{0}h40M-26-{1}h52M-32-{2}h64M-38-{3}h76\" stroke-width=\"5\" \
             stroke-linecap=\"butt\"/><path d=\"M0-8q-16 12 0 24t0 24v{4}\" fill=\"none\"/>\
             <path d=\"M0 {5}l-13-24h26z\" fill=\"{INK}\"/>",
            half - 12,
            half - 31,
            half - 50,
            half - 69,
            (half - 72).max(0),
            half - 8
        ),
        GentleSlope => {
            let chevrons = (0..size.y / 55)
                .map(|step| half - 40 - step * 55)
                .map(|y| [Point::new(-18, y + 12), Point::new(0, y - 10), Point::new(18, y + 12)]);
            format!(r#"<path d="{}" fill="none" stroke-width="4.5"/>"#, lines(chevrons))
        }
        RandomStairs => on_stairs(&format!(
            r#"<path d="M-9 16v-30m-8 9 8-10 8 10M9-16v30m-8-9 8 10 8-10" stroke="{INK}"/>"#
        )),
        FalseStairs => on_stairs(r#"<path d="M-13-13l26 26M13-13l-26 26" stroke-width="6"/>"#),
        DoublingStairs => {
            on_stairs(r#"<path d="M-11 17v-21a10 10 0 0 1 20 0v19m-8-9 8 10 8-10"/>"#)
        }
        TrapStairs => on_stairs(r#"<path d="M-18-2-8-15 14 15M2 13l13 3v-13"/>"#),
        Transporter => {
            ringed(&bolt)
                + concat!(
                    r#"<rect x="-35" y="-35" width="70" height="70" rx="17" fill="none" "#,
                    r#"stroke-width="3"/>"#,
                )
        }
        TransporterPassage => format!(
            r#"{}<path d="M0-{}V-40" stroke-dasharray="10 12"/>{}"#,
            extent(size),
            (half - 25).max(40),
            upright(&bolt)
        ),
        TouchTeleporter => ringed(&format!(
            r#"<path d="M0-20 5-5 20 0 5 5 0 20-5 5-20 0-5-5z" fill="{INK}" stroke="none"/>"#
        )),
        SinkingRoom => ringed(r#"<path d="M0-17v24m-10-10 10 11 10-11M-15 17h30"/>"#),
        FalseSinkingRoom => {
            ringed(concat!(
                r#"<path d="M0-17v24m-10-10 10 11 10-11"/>"#,
                r#"<path d="M-16 17h32" stroke-dasharray="0 8"/>"#,
            )) + &format!(r#"<path d="M-22 22 22-22" stroke="{INK}" stroke-width="3"/>"#)
        }
        IllusionRoom => ringed(concat!(
            r#"<path d="M-20 0Q0-22 20 0 0 22-20 0z" stroke-width="3.6"/>"#,
            r#"<path d="M0 0h0" stroke-width="11"/>"#,
        )),
        MindControlRoom => ringed(concat!(
            r#"<path d="M0 1a4 4 0 0 1 8 0a8 8 0 0 1-16 0a12 12 0 0 1 24 0a17 17 0 0 1-33 4" "#,
            r#"stroke-width="3.6"/>"#,
        )),
        GeasRoom => ringed(r#"<circle cx="-8" r="11"/><circle cx="8" r="11"/>"#),
        Bolthole => ringed(&format!(
            "<path d=\"M-18-8q9-7 18-1 9-6 18 1-1 19-12 17L0 4-6 9q-11 2-12-17z\" \
             fill=\"{INK}\" stroke=\"none\"/>\
             <path d=\"M-11-2l5 2M11-2l-5 2\" stroke=\"{FLOOR}\"/>"
        )),
        Trapdoor | FalseDoor | OneWayDoor | StubbornDoor | FleetingDoor | FickleDoor => {
            String::new()
        }
    }
}

/// A trick door, lying east and west. It is passed northward;
/// a false one has its rock to the north.
pub fn door(kind: TrickKind, facing: i32) -> String {
    let leaf = |look: &str| {
        format!(
            "<rect x=\"-29\" y=\"-13\" width=\"58\" height=\"26\" stroke-width=\"6\" \
             stroke-linejoin=\"miter\"{look}/>"
        )
    };
    match kind {
        FalseDoor => leaf("") + &format!(r#"<path d="M-29-13h58v26z" fill="{INK}"/>"#),
        OneWayDoor => {
            leaf("") + &format!(r#"<path d="M0 36v-60"/><path d="M0-42l-10 19h20z" fill="{INK}"/>"#)
        }
        StubbornDoor => {
            leaf("")
                + &format!(
                    "<path d=\"M-24-25h48\" stroke-width=\"8\" stroke-linecap=\"butt\"/>\
                     <path d=\"M0-8l-9 16h18z\" fill=\"{INK}\" stroke=\"none\"/>"
                )
        }
        FleetingDoor => {
            leaf(r#" stroke="none""#)
                + concat!(
                    r#"<rect x="-29" y="-13" width="58" height="26" stroke-width="5.5" "#,
                    r#"stroke-dasharray="0 10.5"/>"#,
                )
        }
        _ => {
            let letter = Type::new(&BOLD, 42).centred(Point::default(), "S");
            let forks: String = [-45, 45]
                .map(|turn| {
                    format!(
                        "<path d=\"M0-25v-38M0-78l-8 16h16z\" fill=\"{INK}\" \
                         transform=\"rotate({turn})\"/>"
                    )
                })
                .concat();
            format!(
                "{forks}<path d=\"M0-32 32 0 0 32-32 0z\" fill=\"{INK}\"/>\
                 <g fill=\"{FLOOR}\" stroke=\"none\" transform=\"rotate({})\">{letter}</g>",
                -facing
            )
        }
    }
}

/// A flight of stairs, which narrows as it goes down.
pub fn rungs(size: Point) -> String {
    let x = size.x / 2;
    let y = size.y / 2;
    let rung = |y: i32, half: i32| [Point::new(-half, y), Point::new(half, y)];
    let rungs = (size.y / 19).max(2);
    let rungs = (0..rungs)
        .map(|step| rung(y - 12 - step * 19, (x - 9) * (rungs * 4 - step * 3) / (rungs * 4)));
    format!(
        concat!(
            r#"<path d="M-{0}-{1}H{0}V{1}H-{0}z" stroke="none"/>"#,
            r#"<path d="{2}" stroke-width="5" stroke-linecap="butt"/>"#,
        ),
        x.min(50) - 16,
        y - 16,
        lines(rungs)
    )
}
