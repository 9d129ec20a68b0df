//! What an action changed, as records before and after. Storing it and undoing it are the same work.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::dungeon::Model;

/// A record's position in its list, and its JSON.
pub type Version = (usize, String);

#[derive(Serialize, Deserialize)]
pub struct Change {
    pub kind: String,
    pub id: String,
    pub before: Option<Version>,
    pub after: Option<Version>,
}

pub fn changes(before: &Model, after: &Model) -> Vec<Change> {
    let mut all = Vec::new();
    all.extend(of_list("level", &before.levels, &after.levels, |level| Some(&level.id)));
    all.extend(of_list("place", &before.places, &after.places, |place| Some(&place.id)));
    all.extend(of_list("way", &before.ways, &after.ways, |way| Some(&way.id)));
    all.extend(of_list("trick", &before.tricks, &after.tricks, |trick| Some(&trick.id)));
    all.extend(of_list("action", &before.log, &after.log, |_| None));
    all.extend(of_list("pack", &before.packs, &after.packs, |_| None));
    all
}

/// Every record of a model, as a change from nothing.
pub fn records(model: &Model) -> Vec<Change> {
    changes(&model.without_records(), model)
}

/// A record with no id of its own goes by its position.
fn of_list<T: Serialize + PartialEq>(kind: &str, before: &[T], after: &[T], id: fn(&T) -> Option<&str>) -> Vec<Change> {
    let mut sides: BTreeMap<String, [Option<(usize, &T)>; 2]> = BTreeMap::new();
    for (side, list) in [before, after].into_iter().enumerate() {
        for (position, record) in list.iter().enumerate() {
            sides.entry(id(record).map_or_else(|| position.to_string(), String::from)).or_default()[side] =
                Some((position, record));
        }
    }
    let change = |(id, sides): (String, [Option<(usize, &T)>; 2])| {
        let [before, after] = sides
            .map(|side| side.map(|(position, record)| (position, serde_json::to_string(record).unwrap_or_default())));
        Change { kind: kind.into(), id, before, after }
    };
    sides.into_iter().filter(|(_, [before, after])| before != after).map(change).collect()
}
