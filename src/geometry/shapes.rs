//! The shapes that rooms and passages are built from. Lengths here are in squares.

use super::{Bounds, Outline, Point, SQUARE, bearing, pt};

/// The rectangle with two given corners.
pub fn rect(a: Point, b: Point) -> Outline {
    Bounds::of([a, b]).outline()
}

/// A circle, with a corner at each of the four winds so that it mirrors exactly.
pub fn circle(centre: Point, radius: f64) -> Outline {
    let mut ring = arc(centre, radius, 0.0, 360.0);
    ring.pop();
    ring.into()
}

/// The band between two circles.
pub fn ring(centre: Point, radii: [f64; 2]) -> Outline {
    Outline { rings: radii.into_iter().flat_map(|radius| circle(centre, radius).rings).collect() }
}

/// Points clockwise round a circle from one bearing to another, both included.
pub fn arc(centre: Point, radius: f64, from: f64, to: f64) -> Vec<Point> {
    let to_the_quarter = (radius.sqrt() * 7.0).ceil();
    let steps = ((to - from).abs() / 90.0 * to_the_quarter).ceil().max(1.0);
    (0..=steps as i32)
        .map(|step| centre + bearing(from + (to - from) * f64::from(step) / steps, radius))
        .collect()
}

/// A regular polygon with a side facing north, `apothem` from the centre.
pub fn regular(centre: Point, sides: u32, apothem: f64) -> Outline {
    let step = 360.0 / f64::from(sides);
    let radius = apothem / libm::cos((step / 2.0).to_radians());
    (0..sides)
        .map(|side| centre + bearing((f64::from(side) + 0.5) * step, radius))
        .collect::<Vec<_>>()
        .into()
}

/// A strip along a line of two points or more, with square ends and mitred bends.
pub fn band(line: &[Point], width: f64) -> Outline {
    let normal = |index: usize| {
        let side = (line[index + 1] - line[index]).right();
        let length = side.length().max(1.0) / f64::from(SQUARE);
        let (x, y) = side.squares();
        (x / length, y / length)
    };
    let offsets: Vec<Point> = (0..line.len())
        .map(|index| {
            let a = normal(index.saturating_sub(1));
            let b = normal(index.min(line.len() - 2));
            let mitre = width / 2.0 / (1.0 + a.0 * b.0 + a.1 * b.1).max(0.2);
            pt((a.0 + b.0) * mitre, (a.1 + b.1) * mitre)
        })
        .collect();
    let left = line.iter().zip(&offsets).map(|(point, offset)| *point - *offset);
    let right = line.iter().zip(&offsets).rev().map(|(point, offset)| *point + *offset);
    left.chain(right).collect::<Vec<_>>().into()
}
