//! Faults of getting about: places that cannot be reached, or cannot be left.

use std::collections::BTreeSet;

use super::Fault;
use crate::dungeon::{Index, Model, Place, PlaceId, Procedure, WayId};
use crate::words::{counted, listed};

pub(super) fn faults(index: &Index) -> Vec<Fault> {
    let model = index.model;
    // Being cut off is a part of that game.
    if model.procedure == Procedure::Depthcrawl {
        return Vec::new();
    }
    let varying: BTreeSet<&WayId> =
        model.ways.iter().filter(|way| way.varies).map(|way| &way.id).collect();
    let mechanisms =
        model.tricks.iter().filter(|trick| trick.ways.iter().any(|way| varying.contains(way)));
    let let_go: BTreeSet<&PlaceId> = mechanisms.flat_map(|trick| &trick.places).collect();

    let inward = index.reach(false, |_| true);
    let outward = index.reach(true, |_| true);
    let surely_out = index.reach(true, |way| !way.varies);
    let openly_in = index.reach(false, |way| !way.secret);
    let openly_out = index.reach(true, |way| !way.secret);

    let mut faults = Vec::new();
    let mut report = |code, cause: &str, is_wrong: &dyn Fn(usize) -> bool| {
        let on_no_level: Vec<&Place> =
            model.places.iter().filter(|place| place.level.is_none()).collect();
        for places in
            model.levels.iter().map(|level| index.places_on(level)).chain([&on_no_level[..]])
        {
            let mut places: Vec<&Place> =
                places.iter().copied().filter(|place| is_wrong(index.number(&place.id))).collect();
            places.sort_by_key(|place| !place.is_room());
            if !places.is_empty() {
                faults.push(Fault::new(
                    code,
                    &places,
                    format!("{} {cause}", some_of(model, &places)),
                ));
            }
        }
    };
    report("unreachable", "cannot be reached from the surface", &|place| !inward[place]);
    report("no-way-out", "cannot be left for the surface", &|place| {
        inward[place] && !outward[place]
    });
    report("shut-in", "can be left only by a way that is not always there", &|place| {
        outward[place] && !surely_out[place] && !let_go.contains(&model.places[place].id)
    });
    report("secret-way-out", "can be entered openly, but left only by a secret way", &|place| {
        outward[place] && openly_in[place] && !openly_out[place]
    });
    faults
}

fn some_of(model: &Model, places: &[&Place]) -> String {
    let mut names: Vec<String> = places.iter().take(4).map(|place| model.title_of(place)).collect();
    if places.len() > names.len() {
        names.push(counted(places.len() - names.len(), "other place", "other places"));
    }
    listed(&names)
}
