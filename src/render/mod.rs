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
#[cfg(feature = "app")]
pub mod overlay;
mod palette;
mod party_map;
mod picture;
mod plan;
mod rock;
mod section;
mod sheet;
mod signs;
mod stamps;
mod style;
mod svg;
mod symbols;
mod textures;
mod walls;

pub use fonts::{BOLD, FACES, Face, ITALIC, TEXT, TITLE, font_faces};
pub use graph::crawl_graph;
pub use heat::{Heat, heat};
pub use legend::legend_of;
#[cfg(feature = "app")]
pub use legend::symbol;
pub use map::{MapArt, bare_map, level_map};
use palette::{ACCENT, DOOR, FLOOR, FURNITURE, GREY, HATCHING, INK, LETTERING, PAPER, WALL};
pub use party_map::party_sheet;
pub use picture::{Picture, Use};
pub use section::cross_section;
pub use style::Style;
pub use svg::escaped;
