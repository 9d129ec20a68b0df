//! Levels for virtual tabletops:
//! a picture that players may see, with the walls, doors and lights that go over it.

mod board;
pub mod foundry;
mod teleports;
#[cfg(test)]
mod tests;
pub mod uvtt;

use crate::dungeon::{Index, Level};
use crate::error::Result;
use crate::geometry::Bounds;
use crate::render::{self, Style, Use};

/// What importers and graphics cards are known to take, with some to spare.
const LONGEST_SIDE: i32 = 16_000;
const MOST_PIXELS: i64 = 50_000_000;

/// Of a picture, for Roll20.
const MOST_BYTES: usize = 20_000_000;

#[derive(Clone, Copy)]
pub struct Tabletop {
    /// How many of the tabletop's squares go along one of the map's: 1 at ten feet, and 2 at five.
    pub fineness: i32,
    pub style: Style,
}

impl Tabletop {
    /// The tabletop's squares across and down an area.
    fn squares(self, area: Bounds) -> [i32; 2] {
        [area.size().x, area.size().y].map(|length| length * self.fineness / 100)
    }

    /// The most pixels to one of those, up to the 100 that importers like best, at which a picture
    /// keeps to the limits.
    fn pixels(self, area: Bounds) -> i32 {
        let [across, down] = self.squares(area);
        let fits = |pixels: &i32| {
            across.max(down) * pixels <= LONGEST_SIDE
                && i64::from(across * down) * i64::from(pixels * pixels) <= MOST_PIXELS
        };
        (1..=20).rev().map(|fives| fives * 5).find(fits).unwrap_or(5)
    }

    fn picture(self, index: &Index, level: &Level, area: Bounds) -> Result<Vec<u8>> {
        let size = self.squares(area).map(|squares| (squares * self.pixels(area)) as u32);
        let picture = render::bare_map(index, level, area, Use::Pixels, self.style);
        super::png::write_within(&picture, size, MOST_BYTES)
    }
}
