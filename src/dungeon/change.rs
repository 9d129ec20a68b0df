//! What an action did to one record, in a form that can be replayed either way.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::is_default;
use super::record_kind::{Record, RecordKind};

/// Saving, undoing and redoing all work from these. Each is about as large as what changed.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Change {
    pub kind: RecordKind,
    pub key: String,
    /// Its position in its list before the action; none if the action made it.
    before: Option<usize>,
    /// Its position afterwards; none if the action removed it.
    after: Option<usize>,
    /// It has left its place among the others. Those that only close up round a gap have no change.
    #[serde(default, skip_serializing_if = "is_default")]
    is_displaced: bool,
    json: Splice,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Direction {
    Forward,
    Backward,
}

impl Direction {
    pub fn reversed(self) -> Self {
        match self {
            Self::Forward => Self::Backward,
            Self::Backward => Self::Forward,
        }
    }
}

/// A record as it stood at some moment.
pub(super) struct Snapshot {
    pub key: String,
    pub position: usize,
    pub json: String,
}

/// Why some changes could not be replayed.
#[derive(Debug)]
pub enum Damage {
    Mismatch,
    Json(serde_json::Error),
}

impl std::fmt::Display for Damage {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        match self {
            Self::Mismatch => f.write_str("it does not fit the dungeon as it is"),
            Self::Json(cause) => cause.fmt(f),
        }
    }
}

impl Change {
    /// Where the record is before it is replayed.
    pub fn source(&self, direction: Direction) -> Option<usize> {
        self.target(direction.reversed())
    }

    /// Where the record is once it has been replayed.
    pub fn target(&self, direction: Direction) -> Option<usize> {
        match direction {
            Direction::Forward => self.after,
            Direction::Backward => self.before,
        }
    }

    /// What turns one unbroken stretch of a list into another.
    pub(super) fn between(kind: RecordKind, old: &[Snapshot], new: &[Snapshot]) -> Vec<Self> {
        let mut by_key: BTreeMap<&str, usize> =
            old.iter().map(|old| old.key.as_str()).zip(0..).collect();
        let origins: Vec<Option<usize>> =
            new.iter().map(|new| by_key.remove(new.key.as_str())).collect();
        let surviving: Vec<usize> = origins.iter().flatten().copied().collect();
        let in_order = longest_rising(&surviving);
        let surviving: BTreeSet<usize> = surviving.into_iter().collect();

        let mut changes = Vec::new();
        for (_, gone) in old.iter().enumerate().filter(|(at, _)| !surviving.contains(at)) {
            changes.push(Self {
                kind,
                key: gone.key.clone(),
                before: Some(gone.position),
                after: None,
                is_displaced: true,
                json: Splice::between(&gone.json, ""),
            });
        }
        for (new, origin) in new.iter().zip(origins) {
            let is_displaced = origin.is_none_or(|origin| !in_order.contains(&origin));
            let old = origin.map(|origin| &old[origin]);
            let old_json = old.map_or("", |old| &old.json);
            if is_displaced || old_json != new.json {
                changes.push(Self {
                    kind,
                    key: new.key.clone(),
                    before: old.map(|old| old.position),
                    after: Some(new.position),
                    is_displaced,
                    json: Splice::between(old_json, &new.json),
                });
            }
        }
        changes
    }

    /// The record as this leaves it; none if it removes it.
    pub(super) fn rewrite<T: Record>(
        &self,
        record: Option<&T>,
        direction: Direction,
    ) -> Result<Option<T>, Damage> {
        let old = record.map(Record::to_json).unwrap_or_default();
        let new = self.json.apply(&old, direction).ok_or(Damage::Mismatch)?;
        self.target(direction).map(|_| serde_json::from_str(&new)).transpose().map_err(Damage::Json)
    }
}

/// Makes or unmakes some changes to one list. If it fails, the list is as it was.
pub(super) fn replay<T: Record>(
    list: &mut Vec<T>,
    changes: &[&Change],
    direction: Direction,
) -> Result<(), Damage> {
    let mut rewritten = Vec::new();
    let mut leaving = BTreeSet::new();
    let mut arriving = BTreeMap::new();
    for change in changes {
        let source = change.source(direction);
        let old = source.map(|at| list.get(at).ok_or(Damage::Mismatch)).transpose()?;
        let new = change.rewrite(old, direction)?;
        if change.is_displaced {
            leaving.extend(source);
            arriving.extend(change.target(direction).zip(new));
        } else {
            rewritten.extend(source.zip(new));
        }
    }
    let length = list.len() - leaving.len() + arriving.len();
    if arriving.keys().any(|at| *at >= length) {
        return Err(Damage::Mismatch);
    }

    for (at, record) in rewritten {
        list[at] = record;
    }
    let Some(start) = leaving.iter().chain(arriving.keys()).min().copied() else { return Ok(()) };
    let tail = list.split_off(start).into_iter().zip(start..);
    let mut staying = tail.filter(|(_, at)| !leaving.contains(at)).map(|(record, _)| record);
    list.extend((start..length).filter_map(|at| arriving.remove(&at).or_else(|| staying.next())));
    Ok(())
}

/// The positions, in a list of `length` that has been replayed, of the records that only closed up
/// or made room.
#[cfg(feature = "app")]
pub(super) fn shifted(changes: &[&Change], direction: Direction, length: usize) -> Vec<usize> {
    let displaced = || changes.iter().filter(|change| change.is_displaced);
    let left: BTreeSet<usize> = displaced().filter_map(|change| change.source(direction)).collect();
    let arrived: BTreeSet<usize> =
        displaced().filter_map(|change| change.target(direction)).collect();
    let start = left.iter().chain(&arrived).min().copied().unwrap_or(length);
    let old_positions = (start..).filter(|at| !left.contains(at));
    let new_positions = (start..length).filter(|at| !arrived.contains(at));
    new_positions.zip(old_positions).filter(|(new, old)| new != old).map(|(new, _)| new).collect()
}

/// The most of some different numbers that rise in the order in which they stand.
fn longest_rising(numbers: &[usize]) -> BTreeSet<usize> {
    // The lowest number that ends a run of each length, and the number before each in its run.
    let mut ends: Vec<usize> = Vec::new();
    let mut before = BTreeMap::new();
    for number in numbers {
        let length = ends.partition_point(|end| end < number);
        before.insert(*number, length.checked_sub(1).map(|shorter| ends[shorter]));
        match ends.get_mut(length) {
            Some(end) => *end = *number,
            None => ends.push(*number),
        }
    }
    std::iter::successors(ends.last().copied(), |number| before[number]).collect()
}

/// The one stretch in which two texts differ.
#[derive(Debug, Clone, Serialize, Deserialize)]
struct Splice {
    start: usize,
    old: String,
    new: String,
}

impl Splice {
    fn between(old: &str, new: &str) -> Self {
        fn alike(pairs: impl Iterator<Item = (char, char)>) -> usize {
            pairs.take_while(|(old, new)| old == new).map(|(letter, _)| letter.len_utf8()).sum()
        }
        let start = alike(old.chars().zip(new.chars()));
        let old = &old[start..];
        let new = &new[start..];
        let end = alike(old.chars().rev().zip(new.chars().rev()));
        Self { start, old: old[..old.len() - end].into(), new: new[..new.len() - end].into() }
    }

    /// None if the text is not the one that it was made from.
    fn apply(&self, text: &str, direction: Direction) -> Option<String> {
        let (taken, put) = match direction {
            Direction::Forward => (&self.old, &self.new),
            Direction::Backward => (&self.new, &self.old),
        };
        let (head, rest) = text.split_at_checked(self.start)?;
        Some([head, put, rest.strip_prefix(taken.as_str())?].concat())
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::Direction::{Backward, Forward};
    use crate::dungeon::{Edit, Model, Place, Write};

    fn place(id: usize) -> Place {
        Place { id: id.to_string().into(), ..Place::default() }
    }

    proptest! {
        #![proptest_config(ProptestConfig {
            rng_seed: RngSeed::Fixed(1974),
            failure_persistence: None,
            ..ProptestConfig::default()
        })]

        #[test]
        fn any_edit_is_replayed_either_way_and_its_writes_keep_a_file_in_step(
            steps in prop::collection::vec((0..6, 0..99_usize, "[aé€]{0,3}"), 0..8),
        ) {
            let start = Model { places: (0..12).map(place).collect(), ..Model::default() };
            let mut model = start.clone();
            let mut edit = Edit::new(&mut model);
            for (number, (step, at, words)) in steps.into_iter().enumerate() {
                let at = at % edit.places.len();
                match step {
                    0 => edit.at::<Place>(at).description += &words,
                    1 => drop(edit.remove::<Place>(at)),
                    2 => drop(edit.withdraw::<Place>(at)),
                    3 => _ = edit.push(place(100 + number)),
                    4 => edit.head().name += &words,
                    _ => {
                        let mut turned = Model::clone(&edit);
                        turned.places[..at].rotate_left(at / 3);
                        edit.adopt(turned);
                    }
                }
            }
            let changes = edit.changes();
            let end = model.clone();

            let mut file: Vec<_> = end.rows().collect();
            for (direction, expected) in [(Backward, &start), (Forward, &end)] {
                model.replay(&changes, direction).unwrap();
                prop_assert_eq!(&model, expected);
                for write in model.writes(&changes, direction) {
                    match write {
                        Write::Put(row) => {
                            file.retain(|old| (old.kind, &old.key) != (row.kind, &row.key));
                            file.push(row);
                        }
                        Write::Delete { key, .. } => file.retain(|old| old.key != key),
                        Write::Shift { key, position, .. } => {
                            file.iter_mut().rfind(|old| old.key == key).unwrap()
                                .position = position;
                        }
                    }
                }
                file.sort_by_key(|row| (row.kind, row.position));
                prop_assert_eq!(&file, &expected.rows().collect::<Vec<_>>());
            }
        }
    }
}
