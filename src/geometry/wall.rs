//! Lines of wall: where two outlines share one, and what an opening leaves of one.

use std::collections::BTreeMap;

use super::{Bounds, Outline, Point, distance_to_segment};

/// Cutting one outline by another rounds the new corners, so "on the wall" allows for that.
const SLACK: i32 = 3;

pub type Edge = (Point, Point);

/// The part of `edge` that `other` lies along, in the direction of `edge`.
fn common((a, b): Edge, (c, d): Edge) -> Option<Edge> {
    if !Bounds::of([a, b]).grown(SLACK).overlaps(Bounds::of([c, d])) {
        return None;
    }
    let along = |point: Point| (point - a).dot(b - a);
    let (c, d) = if along(c) <= along(d) { (c, d) } else { (d, c) };
    let start = if along(c) > 0 { c } else { a };
    let end = if along(d) < along(b) { d } else { b };
    let on_both = |point| {
        distance_to_segment(point, a, b).max(distance_to_segment(point, c, d)) <= SLACK.into()
    };
    (along(start) < along(end) && on_both(start) && on_both(end)).then_some((start, end))
}

/// The stretches of wall that two outlines have in common.
pub fn shared_walls(first: &Outline, second: &Outline) -> Vec<Vec<Point>> {
    let near = |outline: &Outline, other: Bounds| -> Vec<Edge> {
        outline.edges().filter(|(a, b)| other.grown(SLACK).overlaps(Bounds::of([*a, *b]))).collect()
    };
    let others = near(second, first.bounds());
    let edges = near(first, second.bounds()).into_iter();
    let mut lines =
        chained(edges.flat_map(|edge| others.iter().filter_map(move |other| common(edge, *other))));
    lines.retain(|line| length_of(line) > f64::from(4 * SLACK));
    lines
}

/// What is left of `edge` when the `gaps` that lie along it are taken out.
pub fn without(edge: Edge, gaps: &[Edge]) -> Vec<Edge> {
    let along = |point: Point| (point - edge.0).dot(edge.1 - edge.0);
    let mut gaps: Vec<Edge> = gaps.iter().filter_map(|gap| common(edge, *gap)).collect();
    if gaps.is_empty() {
        return vec![edge];
    }
    gaps.sort_by_key(|gap| along(gap.0));
    gaps.push((edge.1, edge.1));
    let mut from = edge.0;
    let mut left = Vec::new();
    for (start, end) in gaps {
        if along(start) > along(from) && start.distance(from) > SLACK.into() {
            left.push((from, start));
        }
        if along(end) > along(from) {
            from = end;
        }
    }
    left
}

/// Joins edges end to end into lines as long as they will go.
/// A closed line ends on its first point.
pub fn chained(edges: impl IntoIterator<Item = Edge>) -> Vec<Vec<Point>> {
    let mut onward: BTreeMap<Point, Vec<Point>> = BTreeMap::new();
    for (a, b) in edges.into_iter().filter(|(a, b)| a != b) {
        if !onward.get(&a).is_some_and(|ends| ends.contains(&b)) {
            onward.entry(a).or_default().push(b);
            onward.entry(b).or_default().push(a);
        }
    }
    let mut starts: Vec<Point> = onward.keys().copied().collect();
    starts.sort_by_key(|point| onward[point].len().is_multiple_of(2));
    let mut lines = Vec::new();
    for start in starts {
        while !onward[&start].is_empty() {
            let mut line = vec![start];
            let mut here = start;
            while let Some(next) = onward.get_mut(&here).and_then(Vec::pop) {
                onward.entry(next).or_default().retain(|back| *back != here);
                if matches!(
                    line[..], [.., a, b] if (b - a).cross(next - b) == 0 && (b - a)
                        .dot(next - b) > 0
                ) {
                    line.pop();
                }
                line.push(next);
                here = next;
            }
            lines.push(line);
        }
    }
    lines
}

pub fn length_of(line: &[Point]) -> f64 {
    line.windows(2).map(|pair| pair[0].distance(pair[1])).sum()
}

/// The point halfway along a line.
pub fn middle_of(line: &[Point]) -> Point {
    point_along(line, length_of(line) / 2.0)
}

fn point_along(line: &[Point], mut distance: f64) -> Point {
    for pair in line.windows(2) {
        let length = pair[0].distance(pair[1]);
        if distance < length {
            return pair[0].towards(pair[1], distance / length);
        }
        distance -= length;
    }
    line.last().copied().unwrap_or_default()
}

/// The stretch of `line`, `width` long, whose middle is nearest to `point`;
/// all of it, if it is little longer.
pub fn around(line: &[Point], point: Point, width: f64) -> Vec<Point> {
    let total = length_of(line);
    if total <= width * 1.3 {
        return line.to_vec();
    }
    let mut walked = 0.0;
    let mut nearest = (f64::INFINITY, 0.0);
    let mut corners = Vec::new();
    for pair in line.windows(2) {
        let side = pair[1] - pair[0];
        let gap = distance_to_segment(point, pair[0], pair[1]);
        if gap < nearest.0 {
            nearest = (
                gap,
                walked
                    + ((point - pair[0]).dot(side) as f64 / side.length())
                        .clamp(0.0, side.length()),
            );
        }
        walked += side.length();
        corners.push((walked, pair[1]));
    }
    let from = (nearest.1 - width / 2.0).clamp(0.0, total - width);
    let between =
        corners.into_iter().filter(|(at, _)| *at > from + 1.0 && *at < from + width - 1.0);
    let mut stretch = vec![point_along(line, from)];
    stretch.extend(between.map(|(_, corner)| corner));
    stretch.push(point_along(line, from + width));
    stretch
}

/// A thin wall belongs to the rooms on both sides, but is drawn once:
/// level and upright walls that overlap are merged.
pub fn once_over(edges: impl Iterator<Item = Edge>) -> Vec<Edge> {
    let mut lines: BTreeMap<(bool, i32), Vec<Edge>> = BTreeMap::new();
    let mut merged = Vec::new();
    for (a, b) in edges.map(|(a, b)| (a.min(b), a.max(b))) {
        match (a.x == b.x, a.y == b.y) {
            (true, _) => lines.entry((true, a.x)).or_default().push((a, b)),
            (_, true) => lines.entry((false, a.y)).or_default().push((a, b)),
            _ => merged.push((a, b)),
        }
    }
    for mut line in lines.into_values() {
        line.sort_unstable();
        line.dedup_by(|next, run| {
            let touches = next.0 <= run.1;
            if touches {
                run.1 = run.1.max(next.1);
            }
            touches
        });
        merged.extend(line);
    }
    merged
}

/// Whether two lines cross, and do not just touch.
pub fn crosses([a, b]: [Point; 2], [c, d]: [Point; 2]) -> bool {
    let apart = |from: Point, to: Point, p: Point, q: Point| {
        (to - from).cross(p - from).signum() * (to - from).cross(q - from).signum() < 0
    };
    apart(a, b, c, d) && apart(c, d, a, b)
}
