//! Faults of drawing: places off the sheet or over each other, and ways that are not where they
//! claim.

use std::collections::BTreeMap;

use super::Fault;
use crate::dungeon::{Index, Level, Place, Way};
use crate::geometry::{Bounds, Outline, Point, middle_of, overlap};

/// In squares. Where a passage meets a curve, rounding leaves slivers smaller than this.
const SLIVER: f64 = 0.03;
/// In hundredths of a square: a wall's own thickness.
const IN_THE_WALL: f64 = 10.0;

pub(super) fn of_level(index: &Index, level: &Level) -> Vec<Fault> {
    let sheet = level.bounds();
    let mut boxes: Vec<(Bounds, &Place)> =
        index.places_on(level).iter().map(|place| (place.outline.bounds(), *place)).collect();
    boxes.sort_by_key(|(bounds, _)| bounds.min.x);
    let mut faults = Vec::new();
    let mut keys = BTreeMap::new();
    for place in index.places_on(level) {
        if let Some((key, other)) =
            place.key.as_ref().and_then(|key| Some((key, keys.insert(key, *place)?)))
        {
            faults.push(Fault::new(
                "same-key",
                &[other, place],
                format!(
                    "{} and {} are both numbered {key}",
                    index.model.title_of(other),
                    index.model.title_of(place)
                ),
            ));
        }
    }
    for (number, (bounds, place)) in boxes.iter().enumerate() {
        if !sheet.contains(bounds.min) || !sheet.contains(bounds.max) {
            faults.push(Fault::new(
                "off-sheet",
                &[place],
                format!("{} runs off the sheet of level {}", index.model.title_of(place), level.id),
            ));
        }
        let beside = boxes[number + 1..].iter().take_while(|(other, _)| other.min.x < bounds.max.x);
        for (_, other) in beside.filter(|(other, _)| other.overlaps(*bounds)) {
            if overlap(&place.outline, &other.outline).iter().map(Outline::area).sum::<f64>()
                > SLIVER
            {
                faults.push(Fault::new(
                    "overlap",
                    &[place, other],
                    format!(
                        "{} overlaps {}",
                        index.model.title_of(place),
                        index.model.title_of(other)
                    ),
                ));
                break;
            }
        }
    }
    faults
}

pub(super) fn of_way(index: &Index, way: &Way) -> Vec<Fault> {
    let from = index.place(&way.from);
    let to = way.to.as_ref().map(|id| index.place(id));
    let named = || format!("the {} of {}", way.noun(), index.model.title_of(from));
    let mut faults = Vec::new();
    for (place, point) in [(Some(from), way.from_point), (to.filter(|_| !way.varies), way.to_point)]
    {
        let Some(place) = place.filter(|place| place.level.is_some()) else { continue };
        let in_wall = |point: Point| place.outline.distance(point) <= IN_THE_WALL;
        if !way.is_in_a_wall() {
            if !point.is_some_and(|point| place.outline.contains(point) || in_wall(point)) {
                faults.push(Fault::new(
                    "loose-end",
                    &[place],
                    format!("{} has no end inside {}", named(), index.model.title_of(place)),
                ));
            }
        } else if (from.level.is_some() && place.level != from.level)
            || !way.at.iter().copied().chain([middle_of(&way.at)]).all(in_wall)
        {
            faults.push(Fault::new(
                "not-in-wall",
                &[place],
                format!("{} is not in a wall of {}", named(), index.model.title_of(place)),
            ));
        }
    }
    let over = |place: &Place, point: Option<Point>| Some(point? + index.level_of(place)?.origin);
    if let Some(to) = to.filter(|_| way.is_vertical())
        && let (Some(top), Some(foot)) = (over(from, way.from_point), over(to, way.to_point))
        && top.distance(foot) > 50.0
    {
        let message = format!(
            "{} is vertical, but does not line up with its end in {}",
            named(),
            index.model.title_of(to)
        );
        faults.push(Fault::new("out-of-line", &[from, to], message));
    }
    faults
}
