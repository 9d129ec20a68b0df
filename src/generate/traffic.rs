//! Where parties have been, and where they are likely to go.

use std::collections::{BTreeMap, BTreeSet};

use crate::dice::Stream;
use crate::dungeon::{Index, Level, Model, Place, PlaceId, Way, WayKind};

/// The shares of parties from which a room is often found, and under which it is seldom found.
#[cfg(feature = "cli")]
pub const OFTEN: f64 = 0.4;
#[cfg(feature = "cli")]
pub const SELDOM: f64 = 0.1;
const PARTIES: u32 = 200;
/// The rooms that a party enters in a game.
const ROOMS_A_GAME: usize = 20;
/// How often it goes over old ground before it goes home.
const SEARCHES: u32 = 3;

/// Most of its rooms have been entered.
pub fn is_worn(model: &Model, level: &Level) -> bool {
    let rooms = model
        .places
        .iter()
        .filter(|place| place.is_room() && place.level.as_ref() == Some(&level.id));
    let (entered, all) = rooms.fold((0, 0), |(entered, all), room| {
        (entered + usize::from(room.played.entered.is_some()), all + 1)
    });
    entered * 2 > all
}

/// For each place of a level, the share of simulated parties that come to it in one game.
///
/// A party comes down by any way from above. It tries a new exit at random, and backs up when there
/// is none. It searches a dead end, and everywhere once it has nowhere else to go. It finds one
/// secret door in three, and passes one lock or portcullis in two.
pub fn forecast(index: &Index, level: &Level) -> BTreeMap<PlaceId, f64> {
    let places = index.places_on(level);
    let comes_down = |place: &&&Place| {
        let from_above = |way: &&Way| {
            way.beyond(&place.id).map(|id| index.place(id)).is_some_and(|there| {
                way.leaves(&there.id) && index.position_of(there) < index.position_of(place)
            })
        };
        index.ways_of(place).iter().any(from_above)
    };
    let starts: Vec<&Place> =
        places.iter().filter(comes_down).chain(places.first()).copied().collect();
    let mut stream = Stream::new(&index.model.seed, &format!("forecast/{}", level.id));
    let mut counts = BTreeMap::new();
    for _ in 0..if starts.is_empty() { 0 } else { PARTIES } {
        let start = starts[stream.index((starts.len() - 1).max(1))];
        let mut trail = vec![start];
        let mut seen = BTreeSet::from([&start.id]);
        let mut tried = BTreeSet::new();
        let mut rooms = 0;
        let mut searches = 0;
        while let Some(here) = trail.last().copied().filter(|_| rooms < ROOMS_A_GAME) {
            let is_dead_end = index.ways_of(here).iter().filter(|way| !way.secret).count() == 1;
            let onward = index.ways_of(here).iter().filter(|way| {
                way.leaves(&here.id)
                    && (!way.secret || is_dead_end || searches > 0)
                    && !tried.contains(&way.id)
            });
            let onward: Vec<&Way> = onward.copied().collect();
            if onward.is_empty() {
                trail.pop();
                if trail.is_empty() && searches < SEARCHES {
                    trail = seen.iter().map(|id| index.place(id)).collect();
                    searches += 1;
                    tried.clear();
                }
                continue;
            }
            let way = stream.pick(&onward);
            tried.insert(&way.id);
            let gets_through = stream.percent(if way.secret {
                33
            } else if way.locked || way.kind == WayKind::Portcullis {
                50
            } else {
                100
            });
            if let Some(there) = way
                .beyond(&here.id)
                .map(|id| index.place(id))
                .filter(|there| gets_through && there.level == here.level && seen.insert(&there.id))
            {
                rooms += usize::from(there.is_room());
                trail.push(there);
            }
        }
        seen.into_iter().for_each(|id| *counts.entry(id).or_insert(0_u32) += 1);
    }
    places
        .iter()
        .map(|place| {
            (
                place.id.clone(),
                f64::from(counts.get(&place.id).copied().unwrap_or(0)) / f64::from(PARTIES),
            )
        })
        .collect()
}
