//! A diagram, already laid out, in the formats of other programs.

pub mod canvas;
pub mod drawio;
pub mod excalidraw;
pub mod mermaid;
pub mod tldraw;

use crate::geometry::{Bounds, Point};
use crate::view::{Connector, Diagram, Form, Node};

/// A point of a diagram, in those programs' pixels.
fn pixels(point: Point) -> Point {
    point.scaled(0.45)
}

/// The corner and the size of a box, in pixels.
fn frame(area: Bounds) -> (Point, Point) {
    (pixels(area.min), pixels(area.max) - pixels(area.min))
}

/// How a box stands out.
#[derive(Clone, Copy, PartialEq)]
enum Tone {
    Plain,
    Party,
    Open,
    CutOff,
}

impl Tone {
    fn of(node: &Node) -> Self {
        match node.form {
            Form::Open => Self::Open,
            _ if node.has_party => Self::Party,
            _ if node.is_cut_off => Self::CutOff,
            _ => Self::Plain,
        }
    }

    /// Its fill, and its edge.
    fn colours(self) -> (&'static str, &'static str) {
        match self {
            Self::Plain => ("#ffffff", "#1b1a19"),
            Self::Party => ("#fbe3dd", "#8a2a1c"),
            Self::Open => ("#ffffff", "#8a8580"),
            Self::CutOff => ("#d5d3ce", "#1b1a19"),
        }
    }
}

/// The style of a line, by the word that Excalidraw and tldraw both have for it.
fn dashes(link: &Connector) -> &'static str {
    if link.is_gone {
        "dotted"
    } else if link.secret {
        "dashed"
    } else {
        "solid"
    }
}

/// The words that stand free: the title, and the name of each layer.
fn captions(diagram: &Diagram) -> Vec<(Bounds, String)> {
    let all = diagram.bounds();
    let title = Bounds {
        min: all.min - Point::new(0, 300),
        max: Point::new(all.min.x + 1800, all.min.y - 140),
    };
    let layers = diagram.bands.iter().map(|band| {
        let area = Bounds::about(
            Point::new(all.min.x - 300, (band.top + band.bottom) / 2),
            Point::new(440, 230),
        );
        (area, format!("{}\n{}", band.title, band.aside).trim_end().to_owned())
    });
    let heading = format!(
        "{}\n{}",
        diagram.title.replace(char::is_control, " "),
        diagram.subtitle.replace(char::is_control, " ")
    );
    [(title, heading)].into_iter().chain(layers).collect()
}

/// The largest type, up to `most`, in which some lines fit a box; and the lines as they wrap in it.
fn fitted(lines: &[String], size: Point, most: i32) -> (i32, Vec<String>) {
    let wrapped = |type_size: i32| {
        let letters = ((size.x - 14) * 100 / (type_size * 55)).max(4) as usize;
        lines
            .iter()
            .flat_map(|line| textwrap::wrap(line, letters))
            .map(String::from)
            .collect::<Vec<String>>()
    };
    let type_size = (7..=most)
        .rev()
        .find(|type_size| wrapped(*type_size).len() as i32 * type_size * 5 / 4 <= size.y - 10)
        .unwrap_or(7);
    (type_size, wrapped(type_size))
}
