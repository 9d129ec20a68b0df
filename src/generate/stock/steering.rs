//! What a new level makes of where parties have been.

use crate::dungeon::{Awaiting, Index, LevelId, Model, Place, PlaceId};

/// Moves the stock of a new level about, so that the way down which parties pass most comes to its
/// worst creatures, and its best hoard lies far from there. Gives the rooms concerned; none, if no
/// party has been near a way down.
pub fn steer(model: &mut Model, level: &LevelId, silver_to_gold: u32) -> Option<[PlaceId; 2]> {
    let (swaps, rooms) = {
        let index = Index::new(model);
        let arrivals = model
            .ways
            .iter()
            .filter_map(|way| Some((index.place(&way.from), index.place(way.to.as_ref()?))));
        let busyness = |top: &Place| {
            let steps = index.steps_from(&top.id);
            let near = model.places.iter().zip(steps).filter(|(place, _)| place.level == top.level);
            near.filter_map(|(place, steps)| {
                Some((u64::from(place.played.used) << 12) >> steps.filter(|steps| *steps <= 12)?)
            })
            .sum::<u64>()
        };
        let arrivals = arrivals.filter(|(top, foot)| {
            foot.level.as_ref() == Some(level) && top.level != foot.level && !top.is_surface()
        });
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
        let worth = |at: &&usize| {
            model.places[**at]
                .stock
                .treasure
                .as_ref()
                .map_or(0, |hoard| hoard.worth(silver_to_gold))
        };
        let menace = |at: &&usize| {
            model.places[**at].stock.creatures.iter().flat_map(|band| &band.hit_points).sum::<u32>()
        };
        let richest = *rooms.iter().max_by_key(worth)?;
        let (near, far) = rooms.split_at(rooms.len() / 2);
        let hiding = if near.contains(&richest) { *far.last()? } else { richest };
        let first = *near.first()?;
        let worst = *rooms
            .iter()
            .filter(|at| ![richest, hiding].contains(at) && !model.places[**at].stock.placed)
            .max_by_key(menace)?;
        ([(richest, hiding), (worst, first)], [first, hiding].map(|at| model.places[at].id.clone()))
    };
    for (a, b) in swaps.into_iter().filter(|(a, b)| a != b) {
        let Ok([one, other]) = model.places.get_disjoint_mut([a, b]) else { continue };
        std::mem::swap(&mut one.stock.creatures, &mut other.stock.creatures);
        std::mem::swap(&mut one.stock.treasure, &mut other.stock.treasure);
        std::mem::swap(&mut one.stock.placed, &mut other.stock.placed);
        let ids = [one.id.clone(), other.id.clone()];
        let maps = model
            .places
            .iter_mut()
            .flat_map(|place| &mut place.stock.treasure)
            .flat_map(|hoard| &mut hoard.magic)
            .flat_map(|map| &mut map.leads_to);
        maps.for_each(|goal| {
            ids.iter()
                .position(|id| id == goal)
                .into_iter()
                .for_each(|at| goal.clone_from(&ids[1 - at]))
        });
    }
    let danger = model.place_at(&rooms[0]);
    let awaiting = &mut model.places[danger].stock.awaiting;
    if *awaiting == Awaiting::Cast {
        *awaiting = Awaiting::Danger;
    }
    Some(rooms)
}
