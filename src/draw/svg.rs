//! Writes SVG: paths from points, and text that stays text.

use std::fmt::Write;

use super::fonts::{Face, font_faces};
use crate::geometry::{Bounds, Outline, Point};

/// Appends to a string, which cannot fail.
macro_rules! put {
    ($to:expr, $($format:tt)*) => {{
        use std::fmt::Write;
        let _ = write!($to, $($format)*);
    }};
}
pub(super) use put;

/// What a picture is for.
#[derive(Clone, Copy, PartialEq)]
pub enum Use {
    /// A file of its own.
    Alone,
    /// The same, to be turned into pixels.
    Pixels,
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
        let (Point { x, y }, Point { x: width, y: height }) = (self.area.min, self.area.size());
        let mut svg = format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="{x} {y} {width} {height}" font-family="'EB Garamond', serif" text-rendering="geometricPrecision""#
        );
        let title = escaped(&self.title);
        match purpose {
            Use::Alone => {
                let [width, height] = [width, height].map(|length| i64::from(length) * i64::from(Self::PIXELS) / 100);
                put!(
                    svg,
                    r#" width="{width}" height="{height}"><title>{title}</title><style>{}</style>"#,
                    font_faces()
                );
            }
            _ => put!(svg, r#" role="group" aria-label="{title}">"#),
        }
        put!(svg, "\n{}</svg>\n", self.body);
        svg
    }
}

/// Text as XML, less the control characters that XML forbids.
pub fn escaped(text: &str) -> String {
    let mut safe = String::new();
    let _ = maud::Escaper::new(&mut safe)
        .write_str(&text.replace(|letter: char| letter.is_control() || matches!(letter, '\u{fffe}' | '\u{ffff}'), " "));
    safe
}

/// Path data for some lines. One that ends where it began is closed.
pub fn lines<L: AsRef<[Point]>>(lines: impl IntoIterator<Item = L>) -> String {
    let mut data = String::new();
    for line in lines {
        let line = line.as_ref();
        let Some(first) = line.first() else { continue };
        let closed = line.len() > 2 && line.last() == Some(first);
        put!(data, "M{} {}l", first.x, first.y);
        for pair in line[..line.len() - usize::from(closed)].windows(2) {
            for length in [pair[1].x - pair[0].x, pair[1].y - pair[0].y] {
                put!(data, "{}{length}", if length < 0 || data.ends_with('l') { "" } else { " " });
            }
        }
        if closed {
            data.push('z');
        }
    }
    data
}

/// The attributes of a `rect`.
pub fn rect(area: Bounds) -> String {
    format!(r#"x="{}" y="{}" width="{}" height="{}""#, area.min.x, area.min.y, area.size().x, area.size().y)
}

/// Path data for some outlines, wound so that holes stay holes and neighbours show no seam.
pub fn shapes<'a>(outlines: impl IntoIterator<Item = &'a Outline>) -> String {
    lines(outlines.into_iter().flat_map(Outline::wound).map(|mut ring| {
        ring.extend(ring.first().copied());
        ring
    }))
}

/// A way of setting a line of text.
#[derive(Clone, Copy)]
pub struct Type {
    pub face: &'static Face,
    pub size: i32,
    pub spacing: i32,
}

impl Type {
    pub fn new(face: &'static Face, size: i32) -> Self {
        Self { face, size, spacing: 0 }
    }

    pub fn spaced(self, spacing: i32) -> Self {
        Self { spacing, ..self }
    }

    pub fn width(self, text: &str) -> i32 {
        self.face.width(text, self.size, self.spacing)
    }

    /// Smaller, if `text` would otherwise be wider than `room`.
    pub fn fitting(self, text: &str, room: i32) -> Self {
        let width = self.width(text).max(room).max(1);
        Self { size: (self.size * room / width).max(1), spacing: self.spacing * room / width, ..self }
    }

    /// `text` in lines no wider than `room`. What will not go in `most` lines is cut short.
    pub fn wrapped(self, text: &str, room: i32, most: usize) -> Vec<String> {
        let (mut lines, mut rest) = (Vec::new(), text.trim());
        while !rest.is_empty() && lines.len() < most {
            let ends: Vec<usize> = rest.char_indices().map(|(at, letter)| at + letter.len_utf8()).take(120).collect();
            let fit = |room: i32| ends[ends.partition_point(|end| self.width(&rest[..*end]) <= room).max(1) - 1];
            let is_cut = fit(room) < rest.len() && lines.len() + 1 == most;
            let end = if is_cut { fit(room - self.width("…")) } else { fit(room) };
            let is_whole = end == rest.len() || rest[end..].starts_with(' ');
            let end = rest[..end].rfind(' ').filter(|_| !is_whole).unwrap_or(end);
            lines.push(if is_cut {
                format!("{}…", rest[..end].trim_end_matches([',', ';']))
            } else {
                rest[..end].into()
            });
            rest = rest[end..].trim_start();
        }
        lines
    }

    /// `text`, centred on `at` both ways.
    pub fn centred(self, at: Point, text: &str) -> String {
        self.set(at + Point::new(self.spacing / 2, 0), r#" text-anchor="middle""#, text)
    }

    /// `text`, starting at `at` and centred on its height.
    pub fn starting(self, at: Point, text: &str) -> String {
        self.set(at, "", text)
    }

    fn set(self, at: Point, anchor: &str, text: &str) -> String {
        let spacing = if self.spacing == 0 { String::new() } else { format!(r#" letter-spacing="{}""#, self.spacing) };
        let (baseline, face) = (at.y + self.size * 31 / 100, self.face.attributes());
        format!(
            r#"<text x="{}" y="{baseline}" font-size="{}"{face}{spacing}{anchor}>{}</text>"#,
            at.x,
            self.size,
            escaped(text)
        )
    }
}

/// `content`, moved to `at` and turned clockwise.
pub fn placed(at: Point, degrees: i32, content: &str) -> String {
    let turn = if degrees == 0 { String::new() } else { format!("rotate({degrees})") };
    format!(r#"<g transform="translate({} {}){turn}">{content}</g>"#, at.x, at.y)
}
