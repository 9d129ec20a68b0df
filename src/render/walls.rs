//! The lines of wall on a level: each place's outline, less its openings.

use crate::dungeon::{Feature, FeatureKind, Index, Place, WayKind};
use crate::geometry::{Edge, Outline, Point, bearing, chained, once_over, without};

/// How far a wall's shadow falls.
const SHADOW: Point = Point::new(19, 19);

/// A place's walls, each with its floor on the right. Those inside it come twice.
fn edges_of(index: &Index, place: &Place) -> Vec<Edge> {
    let open = index
        .ways_of(place)
        .iter()
        .filter(|way| matches!(way.kind, WayKind::Opening | WayKind::Portcullis) && !way.secret);
    let gaps: Vec<Edge> = open
        .flat_map(|way| way.at.windows(2).map(|pair| (pair[0], pair[1])))
        .chain(stair_heads(index, place))
        .chain(index.brinks_of(place).into_iter().flat_map(|(_, brink)| brink))
        .collect();
    let outline = Outline { rings: place.outline.wound().collect() };
    outline
        .edges()
        .flat_map(|edge| without(edge, &gaps))
        .chain(place.inner_walls().flat_map(|(a, b)| [(a, b), (b, a)]))
        .collect()
}

/// Of the flights as players see them, so that a wall gives away no trick and no hidden stair.
fn stair_heads<'a>(index: &'a Index, place: &'a Place) -> impl Iterator<Item = Edge> {
    let is_hidden = |flight: &Feature| {
        let ways = index.ways_of(place).iter().filter(|way| way.is_hidden());
        ways.filter_map(|way| way.point_in(&place.id)).any(|end| flight.marks_a_way_at(end))
    };
    let flights = place.features.iter().filter(move |it| it.kind.marks_a_way() && !is_hidden(it));
    flights.filter_map(|flight| stair_head(&flight.as_it_looks()?))
}

/// The lines of wall; and the closed shapes of their shadows, which keep to the floor and so need
/// no clipping.
pub fn walls_and_shadows(index: &Index, places: &[&Place]) -> (Vec<Vec<Point>>, Vec<[Point; 5]>) {
    let mut walls = Vec::new();
    let mut shadows = Vec::new();
    for place in places {
        let own = edges_of(index, place);
        // A higher floor shades a lower one, as a wall would.
        let higher = index.brinks_of(place).into_iter().filter(|(it, _)| place.rise_to(it) > 0);
        let drops = higher.flat_map(|(_, brink)| brink).map(|(a, b)| {
            let right = a.towards(b, 0.5) + (b - a).right().sized(8.0);
            if place.outline.contains(right) { (a, b) } else { (b, a) }
        });
        let drops = drops.map(|edge| (edge, SHADOW.scaled(2.0)));
        for ((a, b), shadow) in own.iter().map(|edge| (*edge, SHADOW)).chain(drops) {
            let inward = (b - a).right().sized(100.0);
            let square = inward.scaled(inward.dot(shadow) as f64 / 10_000.0);
            let reach = |end: Point| {
                if place.outline.contains(end + shadow) { end + shadow } else { end + square }
            };
            shadows.extend((inward.dot(shadow) > 0).then(|| [a, b, reach(b), reach(a), a]));
        }
        walls.extend(own);
    }
    (chained(once_over(walls.into_iter())), shadows)
}

/// The top of a flight, which is left open even where it climbs out of the level.
pub fn stair_head(stairs: &Feature) -> Option<Edge> {
    let (across, deep) = stairs.size.squares();
    let facing = f64::from(stairs.facing);
    let top = stairs.at - bearing(facing, deep / 2.0);
    let half = bearing(facing + 90.0, across / 2.0);
    (stairs.kind == FeatureKind::Stairs).then_some((top - half, top + half))
}
