//! The proof that each lock which the dice made can be opened by a party that forces none.

use std::collections::{BTreeMap, BTreeSet};

use super::Fault;
use crate::dungeon::{Index, PlaceId, Way, WayId};

/// Locks that were drawn, imported or made with no plan have no fastening, and can only be forced.
pub fn faults(index: &Index) -> Vec<Fault> {
    let model = index.model;
    let needs_its_opener = |way: &Way| way.locked && !way.fastening.is_empty() && !way.yields;
    let mut shut: BTreeMap<&WayId, &Way> =
        model.ways.iter().filter(|way| needs_its_opener(way)).map(|way| (&way.id, way)).collect();
    if shut.is_empty() {
        return Vec::new();
    }
    let mut openers: BTreeMap<&PlaceId, Vec<&WayId>> = BTreeMap::new();
    for link in model.links.iter().filter(|link| link.kind.opens_a_way()) {
        openers.entry(&link.from).or_default().extend(&link.way);
    }
    // The places that wait behind each lock that has been come to.
    let mut behind: BTreeMap<&WayId, Vec<usize>> = BTreeMap::new();
    let mut reached = BTreeSet::new();
    let mut todo = vec![index.number(crate::dungeon::SURFACE)];
    while let Some(here) = todo.pop() {
        if !reached.insert(here) {
            continue;
        }
        for way in openers.get(&model.places[here].id).into_iter().flatten() {
            shut.remove(way);
            todo.extend(behind.remove(way).unwrap_or_default());
        }
        for (way, next) in index.steps_out(here) {
            let way = &model.ways[*way].id;
            match shut.contains_key(way) {
                true => behind.entry(way).or_default().push(*next),
                false => todo.push(*next),
            }
        }
    }
    let fault = |way: &Way| {
        let place = index.place(&way.from);
        let message = format!(
            "what opens the locked door of {} cannot be reached without forcing a lock",
            model.title_of(place)
        );
        Fault::new("no-opener", &[place], message)
    };
    behind.keys().map(|way| fault(shut[way])).collect()
}
