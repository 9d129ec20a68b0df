//! Pictures, as SVG: level maps, the cross-section and the graph of a crawl.
//! One unit is a hundredth of a square.

mod bore;
mod captions;
mod doors;
mod emblems;
mod fonts;
mod graph;
mod ground;
mod heat;
mod labels;
mod legend;
mod lettering;
mod map;
mod marks;
pub mod overlay;
mod party_map;
mod picture;
mod rock;
mod section;
mod sheet;
mod signs;
mod style;
mod svg;
mod symbols;
mod walls;

pub use fonts::{BOLD, FACES, Face, ITALIC, TEXT, TITLE, font_faces};
pub use graph::crawl_graph;
pub use heat::{Heat, heat};
pub use legend::{legend_of, symbol};
pub use map::{MapArt, bare_map, level_map};
pub use party_map::party_sheet;
pub use picture::{Picture, Use};
pub use section::cross_section;
pub use style::Style;
pub use svg::escaped;

const INK: &str = "#1b1a19";
/// Ink that lies on the paper, and not on a floor. A blueprint tells them apart.
const LETTERING: &str = "#1b1a18";
const PAPER: &str = "#f7f3ea";
const FLOOR: &str = "#fff";
const GREY: &str = "#d5d3ce";
/// For where the party is, and may go.
const ACCENT: &str = "#8a2a1c";

/// Weights of line.
const WALL: i32 = 10;
const DOOR: i32 = 6;
const FURNITURE: f64 = 4.0;
const HATCHING: i32 = 3;
