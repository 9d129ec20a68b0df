//! Pictures, as SVG: level maps and the cross-section. One unit is a hundredth of a square.

mod bore;
mod captions;
mod doors;
mod fonts;
mod labels;
mod legend;
mod map;
mod marks;
mod rock;
mod section;
mod sheet;
mod signs;
mod style;
mod svg;
mod symbols;
mod walls;

pub use fonts::{FACES, font_faces};
pub use map::level_map;
pub use section::cross_section;
pub use style::Style;
pub use svg::{Picture, Use};

const INK: &str = "#1b1a19";
/// Ink that lies on the paper, and not on a floor. A blueprint tells them apart.
const LETTERING: &str = "#1b1a18";
const PAPER: &str = "#f7f3ea";
const FLOOR: &str = "#fff";
const GREY: &str = "#d5d3ce";

/// Weights of line.
const WALL: i32 = 10;
const DOOR: i32 = 6;
const FURNITURE: f64 = 4.0;
const HATCHING: i32 = 3;
