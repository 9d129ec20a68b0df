//! Sets a line of text on a picture.

use super::fonts::Face;
use super::svg::escaped;
use crate::geometry::Point;

/// A way of setting a line of text.
#[derive(Clone, Copy)]
pub struct Type {
    face: &'static Face,
    pub size: i32,
    spacing: i32,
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
        Self {
            size: (self.size * room / width).max(1),
            spacing: self.spacing * room / width,
            ..self
        }
    }

    /// `text` in lines no wider than `room`. What will not go in `most` lines is cut short.
    pub fn wrapped(self, text: &str, room: i32, most: usize) -> Vec<String> {
        let mut lines = Vec::new();
        let mut rest = text.trim();
        while !rest.is_empty() && lines.len() < most {
            let ends: Vec<usize> =
                rest.char_indices().map(|(at, letter)| at + letter.len_utf8()).take(120).collect();
            let fit = |room: i32| {
                ends[ends.partition_point(|end| self.width(&rest[..*end]) <= room).max(1) - 1]
            };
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
        let spacing = if self.spacing == 0 {
            String::new()
        } else {
            format!(r#" letter-spacing="{}""#, self.spacing)
        };
        let baseline = at.y + self.size * 31 / 100;
        let face = self.face.attributes();
        format!(
            r#"<text x="{}" y="{baseline}" font-size="{}"{face}{spacing}{anchor}>{}</text>"#,
            at.x,
            self.size,
            escaped(text)
        )
    }
}
