//! The symbols for ways that pass through a wall.

use super::fonts::BOLD;
use super::lettering::Type;
use super::svg::{lines, placed};
use super::{DOOR, FLOOR, INK, signs, symbols};
use crate::dungeon::{End, TrickKind, Way, WayKind};
use crate::geometry::{Point, length_of, middle_of};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum DoorSymbol {
    Plain,
    Locked,
    Secret,
    Bars,
    Trick(TrickKind),
}

impl DoorSymbol {
    pub fn of(way: &Way, trick: Option<TrickKind>) -> Option<Self> {
        let unmarked = if way.end == Some(End::False) {
            Some(TrickKind::FalseDoor)
        } else {
            way.one_way.then_some(TrickKind::OneWayDoor)
        };
        let trick = trick
            .filter(|kind| kind.is_a_door())
            .or(unmarked)
            .filter(|_| way.kind == WayKind::Door);
        match way.kind {
            _ if !way.is_in_a_wall() => None,
            _ if trick.is_some() => trick.map(Self::Trick),
            _ if way.secret => Some(Self::Secret),
            WayKind::Door if way.locked => Some(Self::Locked),
            WayKind::Door => Some(Self::Plain),
            WayKind::Portcullis => Some(Self::Bars),
            _ => None,
        }
    }

    pub fn name(self) -> String {
        let name = match self {
            Self::Trick(kind) => return kind.name(),
            Self::Plain => "Door",
            Self::Locked => "Locked door",
            Self::Secret => "Secret door",
            Self::Bars => "Bars, portcullis",
        };
        name.into()
    }

    /// In the stretch of wall `at`, which is drawn already unless these are bars.
    /// `onward` is the way through it.
    pub fn draw(self, at: &[Point], onward: Point) -> String {
        let middle = middle_of(at);
        let length = length_of(at) as i32;
        let lie = ((at[at.len() - 1] - at[0]).heading() + 90) % 180;
        let white = format!(r#"fill="{FLOOR}" stroke="{INK}" stroke-width="{DOOR}""#);
        let half = if length > 170 { 66 } else { 29 };
        let mut leaf =
            format!(r#"<rect x="-{half}" y="-13" width="{}" height="26" {white}/>"#, half * 2);
        if length > 170 {
            leaf += &format!(r#"<path d="M0-13v26" {white}/>"#);
        }
        match self {
            Self::Trick(kind) => placed(
                middle,
                onward.heading(),
                &format!("<g {}>{}</g>", symbols::pen(), signs::door(kind, onward.heading())),
            ),
            Self::Plain => placed(middle, lie, &leaf),
            Self::Locked => {
                placed(middle, lie, &format!(r#"{leaf}<circle r="6.5" fill="{INK}"/>"#))
            }
            Self::Secret => placed(
                middle,
                0,
                &format!(
                    "<circle r=\"24\" fill=\"{FLOOR}\" stroke=\"{INK}\" stroke-width=\"4.5\"/>\
                     <g fill=\"{INK}\">{}</g>",
                    Type::new(&BOLD, 46).centred(Point::default(), "S")
                ),
            ),
            Self::Bars => {
                let gap = f64::from(length) / f64::from((length / 20).max(1));
                format!(
                    "<path d=\"{}\" fill=\"none\" stroke=\"{INK}\" stroke-width=\"11\" \
                     stroke-linecap=\"round\" stroke-dasharray=\"0 {gap:.1}\"/>",
                    lines([at])
                )
            }
        }
    }
}
