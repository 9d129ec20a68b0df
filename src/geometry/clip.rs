//! Joining and cutting outlines.

use i_overlay::core::fill_rule::FillRule;
use i_overlay::core::overlay::{Overlay, ShapeType};
use i_overlay::core::overlay_rule::OverlayRule;
use i_overlay::i_float::int::point::IntPoint;

use super::{Outline, Point, band, regular};

/// All the floor of `parts`, in as few pieces as it makes, largest first.
pub fn merge<'a>(parts: impl IntoIterator<Item = &'a Outline>) -> Vec<Outline> {
    combine(parts, [], OverlayRule::Subject)
}

/// The pieces of `whole` that `away` leaves, largest first.
pub fn cut<'a>(whole: &'a Outline, away: impl IntoIterator<Item = &'a Outline>) -> Vec<Outline> {
    combine([whole], away, OverlayRule::Difference)
}

/// The pieces that lie in both, largest first.
pub fn overlap(first: &Outline, second: &Outline) -> Vec<Outline> {
    combine([first], [second], OverlayRule::Intersect)
}

/// What is left when `squares` is pared from every edge.
pub fn inset(outline: &Outline, squares: f64) -> Vec<Outline> {
    let edges = outline.edges().filter(|(a, b)| a != b);
    let parings: Vec<Outline> = edges
        .flat_map(|(a, b)| [band(&[a, b], squares * 2.0), regular(a, 10, squares * 0.97)])
        .collect();
    cut(outline, &parings)
}

fn combine<'a>(
    subject: impl IntoIterator<Item = &'a Outline>,
    clip: impl IntoIterator<Item = &'a Outline>,
    rule: OverlayRule,
) -> Vec<Outline> {
    let mut overlay = Overlay::<i32>::new(64);
    let subject = subject.into_iter().map(|outline| (outline, ShapeType::Subject));
    for (outline, part) in subject.chain(clip.into_iter().map(|outline| (outline, ShapeType::Clip)))
    {
        for ring in outline.wound() {
            overlay
                .add_path_iter(ring.into_iter().map(|point| IntPoint::new(point.x, point.y)), part);
        }
    }
    let ring = |points: Vec<IntPoint>| {
        points.into_iter().map(|point| Point::new(point.x, point.y)).collect()
    };
    let shapes = overlay.overlay(rule, FillRule::NonZero).into_iter();
    let mut pieces: Vec<Outline> =
        shapes.map(|rings| Outline { rings: rings.into_iter().map(ring).collect() }).collect();
    pieces.sort_by(|a, b| b.area().total_cmp(&a.area()));
    pieces
}
