//! Joining and cutting outlines.

use i_overlay::core::fill_rule::FillRule;
use i_overlay::core::overlay::{Overlay, ShapeType};
use i_overlay::core::overlay_rule::OverlayRule;
use i_overlay::i_float::int::point::IntPoint;

use super::{Bounds, Outline, Point, band, regular, shared_walls};

/// All the floor of `parts`, in as few pieces as it makes, largest first.
pub fn merge<'a>(parts: impl IntoIterator<Item = &'a Outline>) -> Vec<Outline> {
    combine(parts, [], OverlayRule::Subject)
}

/// The same, across the cracks that rounding leaves where two parts meet on a slant.
pub fn knitted<'a>(parts: impl IntoIterator<Item = &'a Outline>) -> Vec<Outline> {
    let parts: Vec<&Outline> = parts.into_iter().collect();
    let bounds: Vec<Bounds> = parts.iter().map(|part| part.bounds().grown(3)).collect();
    let pairs = (0..parts.len()).flat_map(|one| (0..one).map(move |other| (one, other)));
    let near = pairs.filter(|(one, other)| bounds[*one].overlaps(bounds[*other]));
    let seams = near.flat_map(|(one, other)| shared_walls(parts[one], parts[other]));
    let mut sills = Vec::new();
    for seam in seams {
        let slanting =
            seam.windows(2).filter(|ends| ends[0].x != ends[1].x && ends[0].y != ends[1].y);
        sills.extend(slanting.map(|ends| band(ends, 0.05)));
    }
    let mut wholes = merge(parts.iter().copied().chain(&sills));
    for whole in &mut wholes {
        whole.rings.retain(|ring| Outline::from(ring.clone()).area() > 0.01);
    }
    wholes.retain(|whole| !whole.is_empty());
    wholes
}

/// The pieces of `whole` that `away` leaves, largest first.
pub fn cut<'a>(whole: &'a Outline, away: impl IntoIterator<Item = &'a Outline>) -> Vec<Outline> {
    combine([whole], away, OverlayRule::Difference)
}

/// The pieces that lie in both, largest first.
pub fn overlap(first: &Outline, second: &Outline) -> Vec<Outline> {
    let [one, other] = [first.bounds(), second.bounds()];
    if !one.overlaps(other) {
        return Vec::new();
    }
    let [first, second] = [near(first, other), near(second, one)];
    if first.is_empty() || second.is_empty() {
        return Vec::new();
    }
    combine([&first], [&second], OverlayRule::Intersect)
}

/// The same within `area`, with fewer corners outside it: one is dropped if it and its neighbours
/// all lie beyond one side.
fn near(outline: &Outline, area: Bounds) -> Outline {
    if outline.rings.len() != 1 {
        return outline.clone();
    }
    let sides =
        |at: Point| [at.x < area.min.x, at.x > area.max.x, at.y < area.min.y, at.y > area.max.y];
    let mut kept: Vec<Point> = Vec::new();
    for at in outline.points() {
        while let [.., before, last] = kept[..]
            && (0..4).any(|side| [before, last, at].iter().all(|it| sides(*it)[side]))
        {
            kept.pop();
        }
        kept.push(at);
    }
    if kept.len() < 3 { Outline::default() } else { kept.into() }
}

/// What is left when `squares` is pared from every edge.
pub fn inset(outline: &Outline, squares: f64) -> Vec<Outline> {
    let mut parings = Vec::new();
    for mut ring in outline.wound() {
        ring.dedup();
        let onward = ring.iter().cycle();
        for ((before, corner), after) in ring.iter().zip(onward.clone().skip(1)).zip(onward.skip(2))
        {
            let [coming, going] = [*corner - *before, *after - *corner];
            parings.push(band(&[*corner, *after], squares * 2.0));
            // Two bands leave a gap only where the edge turns away from the floor.
            if coming.cross(going) < 0 {
                let inward = |edge: Point| *corner + edge.right().sized(squares * 100.0);
                let is_gentle = coming.dot(going) > -coming.cross(going);
                // It laps over both, or rounding would leave a crack.
                let behind = *corner - (coming.right().sized(6.0) + going.right().sized(6.0));
                let wedge = [inward(coming) - coming.sized(3.0), inward(going) + going.sized(3.0)];
                parings.push(match is_gentle {
                    true => vec![behind, wedge[0], wedge[1]].into(),
                    false => regular(*corner, 10, squares * 0.97),
                });
            }
        }
    }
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::dice::Stream;
    use crate::geometry::{bearing, circle};

    #[test]
    fn an_overlap_is_the_same_without_the_far_corners() {
        let mut stream = Stream::new("far corners", "test");
        let area = |parts: Vec<Outline>| parts.iter().map(Outline::area).sum::<f64>();
        for _ in 0..200 {
            let corners = (0..60).map(|step| bearing(f64::from(step * 6), stream.real(2.0, 9.0)));
            let star: Outline = corners.collect::<Vec<_>>().into();
            let centre = bearing(stream.real(0.0, 360.0), stream.real(0.0, 9.0));
            let disc = circle(centre, stream.real(0.5, 3.0));
            let whole = area(combine([&star], [&disc], OverlayRule::Intersect));
            assert!((area(overlap(&star, &disc)) - whole).abs() < 0.05);
        }
    }
}
