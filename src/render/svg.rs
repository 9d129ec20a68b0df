//! Writes SVG: paths from points, and text that stays text.

use std::fmt::Write;

use crate::geometry::{Bounds, Outline, Point};

/// Appends to a string, which cannot fail.
macro_rules! put {
    ($to:expr, $($format:tt)*) => {{
        use std::fmt::Write;
        let _ = write!($to, $($format)*);
    }};
}
pub(super) use put;

/// Text as XML, less the control characters that XML forbids.
pub fn escaped(text: &str) -> String {
    let mut safe = String::new();
    let _ = maud::Escaper::new(&mut safe).write_str(&text.replace(
        |letter: char| letter.is_control() || matches!(letter, '\u{fffe}' | '\u{ffff}'),
        " ",
    ));
    safe
}

/// Path data for some lines. One that ends where it began is closed.
pub fn lines<L: AsRef<[Point]>>(lines: impl IntoIterator<Item = L>) -> String {
    let mut data = String::new();
    // A map has a hundred thousand numbers, for which `write!` is too slow.
    let mut digits = itoa::Buffer::new();
    for line in lines {
        let line = line.as_ref();
        let Some(first) = line.first() else { continue };
        let closed = line.len() > 2 && line.last() == Some(first);
        for (letter, length) in [('M', first.x), (' ', first.y)] {
            data.push(letter);
            data.push_str(digits.format(length));
        }
        data.push('l');
        for pair in line[..line.len() - usize::from(closed)].windows(2) {
            for length in [pair[1].x - pair[0].x, pair[1].y - pair[0].y] {
                if length >= 0 && !data.ends_with('l') {
                    data.push(' ');
                }
                data.push_str(digits.format(length));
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
    format!(
        r#"x="{}" y="{}" width="{}" height="{}""#,
        area.min.x,
        area.min.y,
        area.size().x,
        area.size().y
    )
}

/// Path data for some outlines, wound so that holes stay holes and neighbours show no seam.
pub fn shapes<'a>(outlines: impl IntoIterator<Item = &'a Outline>) -> String {
    lines(outlines.into_iter().flat_map(Outline::wound).map(|mut ring| {
        ring.extend(ring.first().copied());
        ring
    }))
}

/// `content`, moved to `at` and turned clockwise.
pub fn placed(at: Point, degrees: i32, content: &str) -> String {
    let turn = if degrees == 0 { String::new() } else { format!("rotate({degrees})") };
    format!(r#"<g transform="translate({} {}){turn}">{content}</g>"#, at.x, at.y)
}
