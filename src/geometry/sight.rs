//! What can be seen from a point.

use super::{Edge, Outline, Point, distance_to_segment};

/// What a light shows: the floor that it falls on, and each stretch of wall, by the position of its
/// edge.
pub fn sight(eye: Point, edges: &[Edge], reach: f64) -> (Outline, Vec<(usize, Edge)>) {
    let near: Vec<(usize, Edge)> = edges
        .iter()
        .copied()
        .enumerate()
        .filter(|(_, (a, b))| distance_to_segment(eye, *a, *b) < reach)
        .collect();
    let angle_of = |point: Point| libm::atan2((point.y - eye.y).into(), (point.x - eye.x).into());
    let corners =
        near.iter().flat_map(|(_, (a, b))| [*a, *b]).filter(|corner| corner.distance(eye) <= reach);
    let round = (0..120).map(|step| (f64::from(step) - 59.7) * std::f64::consts::TAU / 120.0);
    let mut angles: Vec<f64> = corners
        .flat_map(|corner| [-1e-5, 1e-5].map(|aside| angle_of(corner) + aside))
        .chain(round)
        .collect();
    angles.sort_by(f64::total_cmp);
    angles.dedup();
    let cast = |angle: &f64| {
        let (sin, cos) = libm::sincos(*angle);
        let meets = |(at, (a, b)): &(usize, Edge)| {
            let ex = f64::from(b.x - a.x);
            let ey = f64::from(b.y - a.y);
            let ax = f64::from(a.x - eye.x);
            let ay = f64::from(a.y - eye.y);
            let across = cos * ey - sin * ex;
            let far = (ax * ey - ay * ex) / across;
            let share = (ax * sin - ay * cos) / across;
            (far > 0.0 && far < reach && (0.0..=1.0).contains(&share)).then_some((far, *at))
        };
        let hit = near.iter().filter_map(meets).min_by(|a, b| a.0.total_cmp(&b.0));
        let far = hit.map_or(reach, |(far, _)| far);
        (
            eye + Point::new((cos * far).round() as i32, (sin * far).round() as i32),
            hit.map(|(_, at)| at),
        )
    };
    let mut rays: Vec<(Point, Option<usize>)> = angles.iter().map(cast).collect();
    rays.extend(rays.first().copied());
    let runs = || {
        rays.chunk_by(|a, b| a.1.is_some() && a.1 == b.1)
            .map(|run| (run[0].1, (run[0].0, run[run.len() - 1].0)))
    };
    let mut ring: Vec<Point> = runs().flat_map(|(_, (a, b))| [a, b]).collect();
    ring.dedup();
    (
        ring.into(),
        runs().filter_map(|(at, edge)| Some((at?, edge))).filter(|(_, (a, b))| a != b).collect(),
    )
}
