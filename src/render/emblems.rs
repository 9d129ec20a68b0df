//! The symbols of a crawl's graph, each about the origin.

use super::fonts::BOLD;
use super::legend::LegendItem;
use super::lettering::Type;
use super::marks::Mark;
use super::svg::rect;
use super::{ACCENT, FLOOR, GREY, INK, LETTERING, PAPER};
use crate::geometry::{Bounds, Point};
use crate::view::Badge;

/// The radius of an open exit.
pub const OPEN: i32 = 40;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Emblem {
    Party,
    WayOut,
    Open,
    Lock,
    OneWay,
    Far,
    Secret,
    Gone,
    CutOff,
    Unseen,
    Badge(Badge),
}

impl Emblem {
    pub fn legend(self) -> LegendItem {
        let name = match self {
            Self::Party => "The party",
            Self::WayOut => "Way out",
            Self::Open => "Open exit",
            Self::Lock => "Locked",
            Self::OneWay => "One way",
            Self::Far => "Exit to a far place",
            Self::Secret => "Secret way",
            Self::Gone => "Way that is gone",
            Self::CutOff => "No way home",
            Self::Unseen => "Not yet entered",
            Self::Badge(Badge::Creature) => "Creatures",
            Self::Badge(Badge::Boss) => "The boss",
            Self::Badge(Badge::Pending) => "Encounter pending",
            Self::Badge(Badge::Hazard) => "Hazard",
            Self::Badge(Badge::Treasure) => "Treasure",
            Self::Badge(Badge::Key) => "Key",
        };
        let under = match self {
            Self::OneWay => corridor("M-55 0H55", false, false, false),
            Self::Gone => corridor("M-55 0H55", false, false, true),
            _ => String::new(),
        };
        let turn = if self == Self::OneWay { 90 } else { 0 };
        (under + &super::svg::placed(Point::default(), turn, &self.draw()), name.into())
    }

    pub fn draw(self) -> String {
        let sample = Bounds::about(Point::default(), Point::new(90, 50));
        let token = |symbol: &str| {
            format!(
                "<circle r=\"33\" fill=\"{FLOOR}\" stroke=\"{INK}\" stroke-width=\"5\"/>\
                 <g fill=\"{INK}\">{symbol}</g>"
            )
        };
        let drawn = |path: &str| {
            token(&format!(
                "<path d=\"{path}\" fill=\"none\" stroke=\"{INK}\" stroke-width=\"6\" \
                 stroke-linecap=\"round\" stroke-linejoin=\"round\"/>"
            ))
        };
        match self {
            Self::Party => plate(sample, true, false, false),
            Self::CutOff => plate(sample, false, true, false),
            Self::Unseen => plate(sample, false, false, true),
            Self::Open => open_exit("A"),
            Self::Far => far_exit("A", "9"),
            Self::Secret => corridor("M-55 0H55", true, true, false),
            Self::OneWay => format!(
                "<path d=\"M0-34 31 24 0 10-31 24z\" fill=\"{LETTERING}\" stroke=\"{PAPER}\" \
                 stroke-width=\"5\" paint-order=\"stroke\"/>"
            ),
            Self::Gone => format!(
                "<path d=\"M-22-22 22 22M22-22-22 22\" stroke=\"{ACCENT}\" stroke-width=\"11\" \
                 stroke-linecap=\"round\"/>"
            ),
            Self::Lock => format!(
                "<circle r=\"40\" fill=\"{FLOOR}\" stroke=\"{INK}\" stroke-width=\"5\"/>\
                 <path d=\"M-12-4v-10a12 12 0 0 1 24 0v10\" fill=\"none\" stroke=\"{INK}\" \
                 stroke-width=\"7\"/>\
                 <rect x=\"-21\" y=\"-6\" width=\"42\" height=\"30\" rx=\"4\" fill=\"{INK}\"/>\
                 <path d=\"M0 4v10\" stroke=\"{FLOOR}\" stroke-width=\"6\" \
                 stroke-linecap=\"round\"/>"
            ),
            Self::WayOut => token(&format!(
                "<path d=\"M-16 20V-5a16 16 0 0 1 32 0V20z\"/>\
                 <path d=\"M0 16V-6M-8 2 0-7 8 2\" fill=\"none\" stroke=\"{FLOOR}\" \
                 stroke-width=\"4\"/>"
            )),
            Self::Badge(Badge::Creature) => token(&Mark::Creature.draw("")),
            Self::Badge(Badge::Treasure) => token(&Mark::Treasure.draw("")),
            Self::Badge(Badge::Boss) => {
                token(r#"<path d="M-18 15-23-14-10-2 0-20 10-2 23-14 18 15z"/>"#)
            }
            Self::Badge(Badge::Hazard) => token(&format!(
                "<path d=\"M0-25 23 16h-46z\"/>\
                 <path d=\"M0-9V2M0 9v1\" stroke=\"{FLOOR}\" stroke-width=\"5\" \
                 stroke-linecap=\"round\"/>"
            )),
            Self::Badge(Badge::Pending) => token(r#"<path d="M-14-19h28L2 0l12 19h-28L-2 0z"/>"#),
            Self::Badge(Badge::Key) => drawn("M-4 0a8 8 0 1 0 0 .1M-4 0h25M12 0v9M20 0v9"),
        }
    }
}

/// The box of a place.
pub fn plate(area: Bounds, has_party: bool, is_cut_off: bool, is_unseen: bool) -> String {
    let (ink, weight) = if has_party { (ACCENT, 16) } else { (INK, if is_unseen { 4 } else { 9 }) };
    let (fill, dashes) =
        if is_cut_off { (GREY, r#" stroke-dasharray="30 14""#) } else { (FLOOR, "") };

    format!(
        r#"<rect {} rx="12" fill="{fill}" stroke="{ink}" stroke-width="{weight}"{dashes}/>"#,
        rect(area)
    )
}

pub fn shadow(area: Bounds) -> String {
    let step = Point::new(14, 14);
    format!(
        r#"<rect {} rx="14" fill="{GREY}"/>"#,
        rect(Bounds { min: area.min + step, max: area.max + step }.grown(4))
    )
}

/// An exit's letter, and the number of the distant place that it leads to.
pub fn far_exit(letter: &str, key: &str) -> String {
    let face = Type::new(&BOLD, 38);
    let before = face.width(letter);
    let after = face.width(key);
    let pill = Bounds::about(Point::default(), Point::new(before + after + 62, 50));
    let arrow = (before - after) / 2;
    format!(
        "<rect {} rx=\"25\" fill=\"{INK}\" stroke=\"{FLOOR}\" stroke-width=\"3\"/>\
         <g fill=\"{FLOOR}\">{}<path d=\"M{} -10v20l17-10z\"/>{}</g>",
        rect(pill),
        face.starting(Point::new(pill.min.x + 16, 0), letter),
        arrow - 8,
        face.starting(Point::new(arrow + 15, 0), key)
    )
}

pub fn corridor(path: &str, is_main: bool, is_secret: bool, is_gone: bool) -> String {
    if is_gone {
        return format!(
            "<path d=\"{path}\" fill=\"none\" stroke=\"{LETTERING}\" stroke-width=\"6\" \
             stroke-dasharray=\"1 16\" stroke-linecap=\"round\"/>"
        );
    }
    let width = if is_main { 34 } else { 22 };
    let dashes = if is_secret { r#" stroke-dasharray="20 14""# } else { "" };
    format!(
        "<g fill=\"none\" stroke-linejoin=\"round\">\
         <path d=\"{path}\" stroke=\"{LETTERING}\" stroke-width=\"{width}\"{dashes}/>\
         <path d=\"{path}\" stroke=\"{FLOOR}\" stroke-width=\"{}\"/></g>",
        width - 12
    )
}

fn roundel(text: &str, radius: i32, size: i32, paint: &str, ink: &str) -> String {
    let words =
        Type::new(&BOLD, size).fitting(text, radius * 8 / 5).centred(Point::default(), text);
    format!(r#"<circle r="{radius}" {paint}/><g fill="{ink}">{words}</g>"#)
}

pub fn number(key: &str, colour: &str) -> String {
    roundel(key, 42, 54, &format!(r#"fill="{colour}" stroke="{FLOOR}" stroke-width="4""#), FLOOR)
}

pub fn letter(letter: &str) -> String {
    roundel(letter, 27, 36, &format!(r#"fill="{FLOOR}" stroke="{INK}" stroke-width="4""#), INK)
}

pub fn open_exit(letter: &str) -> String {
    roundel(
        letter,
        OPEN,
        50,
        &format!(r#"fill="{FLOOR}" stroke="{ACCENT}" stroke-width="7" stroke-dasharray="17 8.1""#),
        ACCENT,
    )
}
