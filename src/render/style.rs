//! The three looks that a picture can have.

use super::{ACCENT, FLOOR, GREY, INK, LETTERING, PAPER};

/// How a map is drawn.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
#[non_exhaustive]
pub enum Style {
    /// Black on off-white, with hatched rock.
    #[default]
    Ink,
    /// White on the blue of the old modules.
    Blueprint,
    /// Pencil on a full grid, to carry on by hand.
    GraphPaper,
}

impl Style {
    pub(super) const RULING: &str = "#8fb8d8";

    /// Everything is drawn in ink's colours, and takes the style's last.
    /// Text holds no bare quote, and so is never touched.
    pub(crate) fn recolour(self, svg: String) -> String {
        let colours = match self {
            Self::Ink => return svg,
            Self::Blueprint => ["#1f66a8", "#ffffff", "#2f7dc2", "#ffffff", "#cfe3f4", "#d9730d"],
            Self::GraphPaper => ["#47474b", "#47474b", "#fdfdf9", "#fdfdf9", "#dfdfdc", ACCENT],
        };
        let swap = |svg: String, (from, to): (&str, &str)| {
            svg.replace(&format!("\"{from}\""), &format!("\"{to}\""))
        };
        [INK, LETTERING, PAPER, FLOOR, GREY, ACCENT].into_iter().zip(colours).fold(svg, swap)
    }
}
