//! Where parties have been, where they are likely to go, and what the next level makes of that.

use std::collections::{BTreeMap, BTreeSet};

use crate::dice::Stream;
use crate::dungeon::{Id, Index, Level, Model, Place, Way, WayKind};

const PARTIES: u32 = 200;
/// The rooms that a party enters in a game.
const ROOMS_A_GAME: usize = 20;
/// How often it goes over old ground before it goes home.
const SEARCHES: u32 = 3;

/// Most of its rooms have been entered.
pub fn is_worn(model: &Model, level: &Level) -> bool {
    let rooms = model.places.iter().filter(|place| place.is_room() && place.level.as_ref() == Some(&level.id));
    let (entered, all) =
        rooms.fold((0, 0), |(entered, all), room| (entered + usize::from(room.entered.is_some()), all + 1));
    entered * 2 > all
}

/// For each place of a level, the share of simulated parties that come to it in one game.
///
/// A party comes down by any way from above. It tries a new exit at random, and backs up when there is none. It searches
/// a dead end, and everywhere once it has nowhere else to go. It gives up on one stuck door in two.
pub fn forecast(index: &Index, level: &Level) -> BTreeMap<Id, f64> {
    let places = index.places_on(level);
    let comes_down = |place: &&&Place| {
        let from_above = |way: &&Way| {
            way.beyond(&place.id)
                .map(|id| index.place(id))
                .is_some_and(|there| way.leaves(&there.id) && index.position_of(there) < index.position_of(place))
        };
        index.ways_of(place).iter().any(from_above)
    };
    let starts: Vec<&Place> = places.iter().filter(comes_down).chain(places.first()).copied().collect();
    let (mut stream, mut counts) = (Stream::new(&index.model.seed, &format!("forecast/{}", level.id)), BTreeMap::new());
    for _ in 0..if starts.is_empty() { 0 } else { PARTIES } {
        let start = starts[stream.index((starts.len() - 1).max(1))];
        let (mut trail, mut seen, mut tried, mut rooms) =
            (vec![start], BTreeSet::from([&start.id]), BTreeSet::new(), 0);
        let mut searches = 0;
        while let Some(here) = trail.last().copied().filter(|_| rooms < ROOMS_A_GAME) {
            let is_dead_end = index.ways_of(here).iter().filter(|way| !way.secret).count() == 1;
            let onward = index.ways_of(here).iter().filter(|way| {
                way.leaves(&here.id) && (!way.secret || is_dead_end || searches > 0) && !tried.contains(&way.id)
            });
            let onward: Vec<&Way> = onward.copied().collect();
            if onward.is_empty() {
                trail.pop();
                if trail.is_empty() && searches < SEARCHES {
                    (trail, searches) = (seen.iter().map(|id| index.place(id)).collect(), searches + 1);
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
        .map(|place| (place.id.clone(), f64::from(counts.get(&place.id).copied().unwrap_or(0)) / f64::from(PARTIES)))
        .collect()
}

/// Moves the stock of a new level about, so that the way down which parties pass most comes to its worst creatures, and its
/// best hoard lies far from there. Gives the rooms concerned; none, if no party has been near a way down.
pub fn steer(model: &mut Model, level: &str) -> Option<[Id; 2]> {
    let (swaps, rooms) = {
        let index = Index::new(model);
        let arrivals =
            model.ways.iter().filter_map(|way| Some((index.place(&way.from), index.place(way.to.as_ref()?))));
        let busyness = |top: &Place| {
            let steps = index.steps_from(&top.id);
            let near = model.places.iter().zip(steps).filter(|(place, _)| place.level == top.level);
            near.filter_map(|(place, steps)| Some((u64::from(place.used) << 12) >> steps.filter(|steps| *steps <= 12)?))
                .sum::<u64>()
        };
        let arrivals = arrivals
            .filter(|(top, foot)| foot.level.as_deref() == Some(level) && top.level != foot.level && !top.is_surface());
        let (_, foot) = arrivals
            .map(|(top, foot)| (busyness(top), foot))
            .max_by_key(|(busy, _)| *busy)
            .filter(|(busy, _)| *busy > 0)?;
        let steps = index.steps_from(&foot.id);
        let is_plain = |at: &usize| {
            model.places[*at].is_room()
                && model.places[*at].level == foot.level
                && index.tricks_of(&model.places[*at]).next().is_none()
        };
        let mut rooms: Vec<usize> = (0..model.places.len()).filter(is_plain).collect();
        rooms.sort_by_key(|at| steps[*at]);
        let worth = |at: &&usize| model.places[**at].treasure.as_ref().map_or(0, |hoard| hoard.worth(10));
        let menace = |at: &&usize| model.places[**at].creatures.iter().flat_map(|band| &band.hit_points).sum::<u32>();
        let richest = *rooms.iter().max_by_key(worth)?;
        let (near, far) = rooms.split_at(rooms.len() / 2);
        let hiding = if near.contains(&richest) { *far.last()? } else { richest };
        let first = *near.first()?;
        let worst = *rooms
            .iter()
            .filter(|at| ![richest, hiding].contains(at) && !model.places[**at].placed)
            .max_by_key(menace)?;
        ([(richest, hiding), (worst, first)], [first, hiding].map(|at| model.places[at].id.clone()))
    };
    for (a, b) in swaps.into_iter().filter(|(a, b)| a != b) {
        let Ok([one, other]) = model.places.get_disjoint_mut([a, b]) else { continue };
        std::mem::swap(&mut one.creatures, &mut other.creatures);
        std::mem::swap(&mut one.treasure, &mut other.treasure);
        std::mem::swap(&mut one.placed, &mut other.placed);
        let ids = [one.id.clone(), other.id.clone()];
        let maps = model
            .places
            .iter_mut()
            .flat_map(|place| &mut place.treasure)
            .flat_map(|hoard| &mut hoard.magic)
            .flat_map(|map| &mut map.leads_to);
        maps.for_each(|goal| {
            ids.iter().position(|id| id == goal).into_iter().for_each(|at| goal.clone_from(&ids[1 - at]))
        });
    }
    Some(rooms)
}
