//! A finished picture, and what it is for.

use super::fonts::font_faces;
use super::svg::{escaped, put, rect};
use super::{PAPER, Style};
use crate::geometry::{Bounds, Point};

/// What a picture is for.
#[derive(Clone, Copy, PartialEq)]
pub enum Use {
    /// A file of its own.
    Alone,
    /// The same, to be turned into pixels.
    Pixels,
    /// The same, for a book.
    Print,
    /// Part of the page, with links to the key.
    InPage,
    /// The same, where the page has no other level to link to.
    InPageAlone,
    /// In the app, where any place can be clicked and the party is drawn over it.
    OnScreen,
}

pub struct Picture {
    pub area: Bounds,
    /// The drawing and its legend, without the heading and the border.
    pub inside: Bounds,
    pub title: String,
    pub body: String,
}

impl Picture {
    /// Pixels to the square at which a picture opens.
    const PIXELS: i32 = 40;

    pub fn svg(&self, purpose: Use) -> String {
        if purpose != Use::Alone {
            return self.as_part_of_a_page();
        }
        let Point { x: width, y: height } = self.area.size();
        let [width, height] =
            [width, height].map(|length| i64::from(length) * i64::from(Self::PIXELS) / 100);
        let title = escaped(&self.title);
        let fonts = font_faces();
        self.after(&format!(
            r#"width="{width}" height="{height}"><title>{title}</title><style>{fonts}</style>"#
        ))
    }

    /// With no fonts or size of its own.
    pub fn as_part_of_a_page(&self) -> String {
        self.after(&format!(r#"role="group" aria-label="{}">"#, escaped(&self.title)))
    }

    /// `opening` ends the first tag.
    fn after(&self, opening: &str) -> String {
        let Point { x, y } = self.area.min;
        let Point { x: width, y: height } = self.area.size();
        let mut svg = format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"{x} {y} {width} {height}\" \
             font-family=\"'EB Garamond', serif\" text-rendering=\"geometricPrecision\" "
        );
        put!(svg, "{opening}\n{}</svg>\n", self.body);
        svg
    }

    /// For a book, whose paper is white already and whose pages have their own headings.
    pub fn on_bare_paper(self) -> Self {
        Self {
            body: self.body.replace(&format!("\"{PAPER}\""), "\"#fff\""),
            area: self.inside,
            ..self
        }
    }

    /// Only a blueprint needs its paper printed.
    pub(super) fn on_white(area: Bounds, drawing: &str, style: Style) -> Self {
        let paper = if style == Style::Blueprint {
            format!("<rect {} fill=\"{PAPER}\"/>", rect(area))
        } else {
            String::new()
        };
        Self { area, inside: area, title: String::new(), body: style.recolour(paper + drawing) }
    }
}
