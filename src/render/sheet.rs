//! The paper that a drawing is on: its border, its title, and its legend.

use super::fonts::TITLE;
use super::legend::{self, LegendItem};
use super::lettering::Type;
use super::picture::Picture;
use super::svg::{put, rect};
use super::{FLOOR, INK, LETTERING, PAPER, Style};
use crate::geometry::{Bounds, Point};

/// Lettering is drawn for a sheet of this width, and grows with a wider one.
const USUAL_WIDTH: f64 = 4700.0;
const HEAD: i32 = 420;
const BORDER: i32 = 60;

pub struct MapPage<'a> {
    pub title: &'a str,
    pub subtitle: &'a str,
    /// What the drawing covers.
    pub area: Bounds,
    pub legend: &'a [LegendItem],
    /// Whether it has a compass and a scale.
    pub is_a_plan: bool,
    pub style: Style,
}

impl MapPage<'_> {
    pub fn around(&self, drawing: &str) -> Picture {
        let size = self.area.size();
        let scale =
            ((f64::from(size.x.min(size.y * 2)) / USUAL_WIDTH * 10.0).round() / 10.0).max(0.8);
        let grown = |length: i32| (f64::from(length) * scale / 10.0).ceil() as i32 * 10;
        let width = (f64::from(size.x) / scale) as i32;
        let (panel, foot) =
            legend::panel(self.legend, width, self.is_a_plan.then_some(100.0 / scale));
        let inner = Bounds {
            min: self.area.min - Point::new(0, grown(HEAD)),
            max: self.area.max + Point::new(0, grown(foot)),
        };
        let paper = inner.grown(grown(BORDER));

        let mut body = format!("<rect {} fill=\"{PAPER}\"/>\n{drawing}", rect(paper));
        if self.style == Style::Blueprint {
            put!(
                body,
                r#"<rect {} fill="{FLOOR}"/>"#,
                rect(Bounds { min: Point::new(inner.min.x, self.area.max.y), ..inner })
            );
        }
        for (area, weight) in [(inner, 4.0), (inner.grown(grown(20)), 11.0)] {
            put!(
                body,
                r#"<rect {} fill="none" stroke="{LETTERING}" stroke-width="{:.1}"/>"#,
                rect(area),
                weight * scale
            );
        }
        for (at, ink, part) in [
            (inner.min, LETTERING, self.heading(width)),
            (Point::new(inner.min.x, self.area.max.y), INK, panel),
        ] {
            put!(
                body,
                "\n<g fill=\"{ink}\" transform=\"translate({} {})scale({scale})\">{part}</g>",
                at.x,
                at.y
            );
        }
        Picture {
            area: paper,
            inside: Bounds { min: self.area.min, ..inner }.grown(-grown(10)),
            title: format!("{}: {}", self.title, self.subtitle),
            body: self.style.recolour(body),
        }
    }

    fn heading(&self, width: i32) -> String {
        let middle = width / 2;
        let words = self.subtitle.to_uppercase();
        let small = Type::new(&TITLE, 62).spaced(14).fitting(&words, width - 700);
        let mut svg = Type::new(&TITLE, 180)
            .fitting(self.title, width - 400)
            .centred(Point::new(middle, 185), self.title);
        svg += &small.centred(Point::new(middle, 360), &words);
        let gap = small.width(&words) / 2 + 70;
        let rule = ((width - small.width(&words)) / 2 - 200).min(650);
        for side in [-1, 1] {
            put!(
                svg,
                "<path d=\"M{} 360h{}m16 0-16-16-16 16 16 16 16-16z\" stroke=\"{LETTERING}\" \
                 stroke-width=\"4\"/>",
                middle + side * (gap + rule),
                -side * rule
            );
        }
        svg
    }
}
