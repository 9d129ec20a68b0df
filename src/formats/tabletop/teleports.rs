//! The squares that take a token to another level, and those that it lands on.

use std::collections::BTreeSet;

use crate::dungeon::{Index, LevelId, Place, TrickKind, Way, WayKind};
use crate::geometry::{Point, pt};

/// One direction of a way that jumps.
pub struct Teleport<'a> {
    pub way: &'a Way,
    pub from: (&'a Place, Point),
    /// Off every square that would send the token on again.
    pub to: (&'a Place, Point),
    /// The player is asked first. A trap does not ask.
    pub asks: bool,
    /// The referee must switch it on: it is not yet found, or not there just now.
    pub is_off: bool,
}

pub fn teleports<'a>(index: &Index<'a>) -> Vec<Teleport<'a>> {
    let mut all = Vec::new();
    for way in index.model.ways.iter().filter(|way| !way.is_in_a_wall()) {
        let head = way.from_point.map(|point| (index.place(&way.from), point));
        let foot = way.to.as_ref().map(|to| index.place(to)).zip(way.to_point);
        let Some((head, foot)) =
            head.zip(foot).filter(|(head, foot)| head.0.level.is_some() && foot.0.level.is_some())
        else {
            continue;
        };
        let trick = index.trick_with(way);
        let is_touched = trick.is_some_and(|trick| trick.kind == TrickKind::TouchTeleporter);
        let is_unnoticed =
            matches!(way.kind, WayKind::Slide | WayKind::Slope | WayKind::Transporter)
                && !is_touched;
        let is_there = !way.varies || trick.is_none_or(|trick| trick.opens(way));
        let asks = !way.forced && !is_unnoticed;
        let is_off = way.is_hidden() || !is_there;
        all.extend(
            [(head, foot), (foot, head)]
                .into_iter()
                .take(if way.one_way { 1 } else { 2 })
                .map(|(from, to)| Teleport { way, from, to, asks, is_off }),
        );
    }
    let triggers: BTreeSet<(&Option<LevelId>, Point)> =
        all.iter().map(|teleport| (&teleport.from.0.level, teleport.from.1)).collect();
    for Teleport { to: (place, point), .. } in &mut all {
        let here =
            triggers.range((&place.level, *point - pt(5, 0))..=(&place.level, *point + pt(5, 0)));
        let is_clear = |spot: &Point| {
            here.clone().all(|(_, trigger)| {
                (trigger.x - spot.x).abs().max((trigger.y - spot.y).abs()) >= 100
            })
        };
        let beside = index
            .ways_of(place)
            .iter()
            .filter(|way| way.is_in_a_wall() && !way.secret)
            .filter_map(|way| way.beyond(&place.id));
        let floors: Vec<&Place> =
            [*place].into_iter().chain(beside.map(|id| index.place(id))).collect();
        let spots = (-6..=6)
            .flat_map(|x| (-6..=6).map(move |y| Point::new(x * 50, y * 50)))
            .map(|step| *point + step)
            .filter(is_clear);
        let rank = |spot: Point| {
            Some((
                floors.iter().position(|floor| floor.outline.holds(spot, 45.0))?.min(1),
                spot.distance(*point) as i64,
                spot,
            ))
        };
        *point = spots.filter_map(rank).min().map_or(*point, |(.., spot)| spot);
    }
    all
}
