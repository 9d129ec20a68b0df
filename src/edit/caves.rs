//! Rings that are worn smooth, or made rough.

use crate::dice::Stream;
use crate::geometry::{Bounds, Outline, Point, length_of, overlap, pt, ring_edges};

fn worn(ring: &[Point]) -> Vec<Point> {
    ring_edges(ring).flat_map(|(a, b)| [a.towards(b, 0.25), a.towards(b, 0.75)]).collect()
}

/// A ring of whole squares, with its corners taken off.
pub(super) fn rounded(ring: &[Point]) -> Vec<Point> {
    let clipped =
        ring_edges(ring).flat_map(|(a, b)| [a + (b - a).sized(40.0), b + (a - b).sized(40.0)]);
    worn(&clipped.collect::<Vec<_>>())
}

/// A loop that was drawn by hand, or the oval in a box, with its corners worn off and its walls
/// made rough.
pub(super) fn cave(stream: &mut Stream, points: &[Point], sheet: Bounds) -> Outline {
    let mut ring = points.to_vec();
    if let [a, b] = *points {
        ring = Bounds::of([a, b]).corners().into();
    }

    ring = worn(&ring);
    let step = (length_of(&ring) / 300.0).max(95.0);
    let stations = ring_edges(&ring).flat_map(|(a, b)| {
        let count = (a.distance(b) / step).round().max(1.0);
        (0..count as i32).map(move |part| a.towards(b, f64::from(part) / count))
    });
    ring = stations.collect();
    ring.dedup_by(|next, last| next.distance(*last) < step * 0.6);
    ring.iter_mut()
        .for_each(|point| *point = *point + pt(stream.real(-0.3, 0.3), stream.real(-0.3, 0.3)));
    ring = worn(&worn(&ring));
    ring.iter_mut().for_each(|point| {
        *point = *point + pt(stream.real(-0.035, 0.035), stream.real(-0.035, 0.035))
    });
    overlap(&ring.into(), &sheet.outline()).into_iter().next().unwrap_or_default()
}
