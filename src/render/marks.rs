//! The small marks that go beside a number or a stair.

use super::FLOOR;
use super::fonts::ITALIC;
use super::lettering::Type;
use crate::geometry::Point;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Mark {
    Creature,
    Treasure,
    Up,
    Down,
    Across,
}

impl Mark {
    pub fn name(self) -> &'static str {
        match self {
            Self::Creature => "Creature",
            Self::Treasure => "Treasure",
            Self::Up => "Up to that level",
            Self::Down => "Down to that level",
            Self::Across => "To that room",
        }
    }

    /// A pointer tells itself.
    pub fn needs_telling(self) -> bool {
        matches!(self, Self::Creature | Self::Treasure)
    }

    /// About the origin. A pointer is given the level that it points to.
    pub fn draw(self, level: &str) -> String {
        match self {
            Self::Creature => format!(
                "<path d=\"M0-20C24-20 24 6 12 9v10h-24V9C-24 6-24-20 0-20z\"/>\
                 <path d=\"M-8-3h0M8-3h0\" stroke=\"{FLOOR}\" stroke-width=\"10.5\" \
                 stroke-linecap=\"round\"/>\
                 <path d=\"M-4 12v8M4 12v8M0 4v4\" stroke=\"{FLOOR}\" stroke-width=\"2.5\"/>"
            ),
            Self::Treasure => format!(
                "<path d=\"M-12-17h24l9 12L0 21-21-5z\"/>\
                 <path d=\"M-17-5h34M-7-5 0 14 7-5\" fill=\"none\" stroke=\"{FLOOR}\" \
                 stroke-width=\"2.4\"/>"
            ),
            Self::Up | Self::Down | Self::Across => {
                let half = pointer_size(level).x / 2;
                let text = Type::new(&ITALIC, 46);
                let arrow = match self {
                    Self::Up => "9h22l-11-19z",
                    Self::Down => "-9h22l-11 19z",
                    _ => "-11v22l20-11z",
                };
                let words = text.starting(Point::new(39 - half, 0), level);
                format!(
                    "<rect x=\"-{half}\" y=\"-22\" width=\"{}\" height=\"44\" rx=\"12\" \
                     fill=\"{FLOOR}\"/><path d=\"M{} {arrow}\"/>{words}",
                    half * 2,
                    11 - half
                )
            }
        }
    }
}

pub fn pointer_size(level: &str) -> Point {
    Point::new(50 + Type::new(&ITALIC, 46).width(level), 44)
}
