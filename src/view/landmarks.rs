//! Naming a passage by the room nearest to it.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use super::Line;
use crate::dungeon::{Index, LevelId, Place, PlaceId, Way};

/// The passages from `start` on, nearest first, and the rooms that they end at;
/// not back into `from`, nor by a secret way unless `secretly`.
pub fn onward<'a>(
    index: &Index<'a>,
    start: &'a Place,
    from: &'a Place,
    secretly: bool,
) -> impl Iterator<Item = &'a Place> {
    let mut todo = VecDeque::from([start]);
    let mut seen = BTreeSet::from([&start.id, &from.id]);
    std::iter::from_fn(move || {
        let place = todo.pop_front()?;
        let ways = index
            .ways_of(place)
            .iter()
            .filter(|way| !place.is_room() && way.is_in_a_wall() && (secretly || !way.secret));
        todo.extend(
            ways.filter_map(|way| way.beyond(&place.id))
                .filter(|id| seen.insert(id))
                .map(|id| index.place(id)),
        );
        Some(place)
    })
}

/// The place itself if it is keyed, and else the nearest room.
pub(super) fn landmark<'a>(index: &Index<'a>, place: &'a Place) -> &'a Place {
    if place.key.is_some() {
        place
    } else {
        [false, true]
            .into_iter()
            .find_map(|secretly| onward(index, place, place, secretly).find(|near| near.is_room()))
            .unwrap_or(place)
    }
}

/// The secret doors that no keyed place has in its wall, each under the nearest room that is not
/// behind it.
pub(super) fn passage_doors<'a>(index: &Index<'a>) -> BTreeMap<&'a PlaceId, Vec<&'a Way>> {
    let mut doors: BTreeMap<&PlaceId, Vec<&Way>> = BTreeMap::new();
    let open = index.reach(false, |way| !way.secret);
    for way in index.model.ways.iter().filter(|way| way.secret && way.is_in_a_wall()) {
        let sides = || way.ends().map(|id| index.place(id));
        if sides().all(|side| side.key.is_none()) {
            let rooms = sides().map(|side| landmark(index, side)).filter(|room| room.key.is_some());
            let nearest = rooms.min_by_key(|room| {
                (!open[index.number(&room.id)], room.outline.distance(way.at[0]) as i64)
            });
            nearest.into_iter().for_each(|room| doors.entry(&room.id).or_default().push(way));
        }
    }
    doors
}

/// How a place is named from the level `here`: "12", or "level 2, room 12".
/// A passage is named by a room near it.
pub(super) fn mention<'a>(index: &Index<'a>, place: &'a Place, here: Option<&LevelId>) -> Line {
    let landmark = landmark(index, place);
    let room = match (&landmark.key, landmark.id == place.id) {
        (Some(key), true) if landmark.is_room() => format!("room {key}"),
        (Some(key), true) => format!("passage {key}"),
        (Some(key), false) => format!("near room {key}"),
        (None, _) => "in a passage".into(),
    };
    let level = place
        .level
        .as_ref()
        .filter(|level| Some(*level) != here && index.model.lair().is_none())
        .map(|level| format!("level {level}, "))
        .unwrap_or_default();
    Line::default().link(format!("{level}{room}"), landmark)
}
