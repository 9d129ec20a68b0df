//! Changing a model, so that what changed is known: each record, before and after.

use std::collections::BTreeMap;
use std::ops::Deref;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::{Deed, Level, Model, PastVisit, Place, RowNote, Sheet, Sketch, Trick, Way};
use crate::tables::Pack;

/// One slot of one of the model's lists, as JSON. Saving, undoing and redoing all work from these.
#[derive(Serialize, Deserialize)]
pub struct Change {
    pub kind: String,
    pub position: usize,
    pub before: Option<String>,
    pub after: Option<String>,
}

impl Change {
    pub fn side(&self, backward: bool) -> Option<&str> {
        if backward { self.before.as_deref() } else { self.after.as_deref() }
    }
}

/// The kind of the one record that holds all but the lists.
const HEAD: &str = "dungeon";

pub trait Record: Serialize + DeserializeOwned + PartialEq {
    const KIND: &str;
    fn list(model: &mut Model) -> &mut Vec<Self>;
}

macro_rules! records {
    ($($list:ident: $record:ty),*) => {
        $(impl Record for $record {
            const KIND: &str = stringify!($list);
            fn list(model: &mut Model) -> &mut Vec<Self> {
                &mut model.$list
            }
        })*

        impl Model {
            fn record(&self, kind: &str, position: usize) -> Option<String> {
                match kind {
                    $(stringify!($list) => self.$list.get(position).map(json),)*
                    _ => Some(json(&self.without_records())),
                }
            }

            /// Fills a slot; or empties it and those after it.
            pub fn set_record(&mut self, kind: &str, position: usize, json: Option<&str>) -> serde_json::Result<()> {
                match kind {
                    $(stringify!($list) => set(&mut self.$list, position, json),)*
                    _ => {
                        let mut head: Self = serde_json::from_str(json.unwrap_or_default())?;
                        $(head.$list = std::mem::take(&mut self.$list);)*
                        head.log = std::mem::take(&mut self.log);
                        *self = head;
                        Ok(())
                    }
                }
            }

            /// Its head, and then every record: each with its kind and position.
            pub fn records(&self) -> impl Iterator<Item = (&'static str, usize, String)> + '_ {
                std::iter::once((HEAD, 0, json(&self.without_records())))
                    $(.chain(self.$list.iter().enumerate().map(|(at, record)| (stringify!($list), at, json(record)))))*
            }
        }

        impl Edit<'_> {
            /// Takes on a model that was worked out whole.
            pub fn adopt(&mut self, mut after: Model) {
                $(for position in 0..self.$list.len().max(after.$list.len()) {
                    if self.$list.get(position) != after.$list.get(position) {
                        self.touch(stringify!($list), position);
                    }
                })*
                after.log = std::mem::take(&mut self.model.log);
                *self.model = after;
            }
        }
    };
}

records!(levels: Level, places: Place, ways: Way, tricks: Trick, visits: PastVisit, notes: RowNote, sheets: Sheet, sketches: Sketch, journal: Deed, packs: Pack);

/// The model has only strings for keys and no floats that JSON lacks, so this cannot fail.
fn json(record: &impl Serialize) -> String {
    serde_json::to_string(record).unwrap_or_default()
}

fn set<T: DeserializeOwned>(list: &mut Vec<T>, position: usize, json: Option<&str>) -> serde_json::Result<()> {
    match json.map(serde_json::from_str).transpose()? {
        None => list.truncate(position),
        Some(record) if position < list.len() => list[position] = record,
        Some(record) if position == list.len() => list.push(record),
        Some(_) => return Err(serde::de::Error::custom("a record is missing")),
    }
    Ok(())
}

impl Model {
    /// Makes some changes; or, `backward`, unmakes them.
    pub fn replay(&mut self, changes: &[Change], backward: bool) -> serde_json::Result<()> {
        changes.iter().try_for_each(|change| self.set_record(&change.kind, change.position, change.side(backward)))
    }
}

/// A model that is being changed in place. It reads as the model, and notes each record that is written.
pub struct Edit<'a> {
    model: &'a mut Model,
    before: BTreeMap<(&'static str, usize), Option<String>>,
}

impl Deref for Edit<'_> {
    type Target = Model;

    fn deref(&self) -> &Model {
        self.model
    }
}

impl<'a> Edit<'a> {
    pub fn new(model: &'a mut Model) -> Self {
        let mut edit = Self { model, before: BTreeMap::new() };
        edit.touch(HEAD, 0);
        edit
    }

    fn touch(&mut self, kind: &'static str, position: usize) {
        self.before.entry((kind, position)).or_insert_with(|| self.model.record(kind, position));
    }

    /// For its own fields only: a list that is changed through this is not saved.
    pub fn head(&mut self) -> &mut Model {
        self.model
    }

    pub fn at<T: Record>(&mut self, position: usize) -> &mut T {
        self.touch(T::KIND, position);
        &mut T::list(self.model)[position]
    }

    /// Gives its position.
    pub fn push<T: Record>(&mut self, record: T) -> usize {
        let position = T::list(self.model).len();
        self.touch(T::KIND, position);
        T::list(self.model).push(record);
        position
    }

    /// The last record takes its position, so that no other moves.
    pub fn remove<T: Record>(&mut self, position: usize) -> T {
        let last = T::list(self.model).len() - 1;
        self.touch(T::KIND, position);
        self.touch(T::KIND, last);
        T::list(self.model).swap_remove(position)
    }

    /// For a list whose order matters: those after it move up.
    pub fn withdraw<T: Record>(&mut self, position: usize) -> T {
        (position..T::list(self.model).len()).for_each(|position| self.touch(T::KIND, position));
        T::list(self.model).remove(position)
    }

    pub fn take_all<T: Record>(&mut self) -> Vec<T> {
        (0..T::list(self.model).len()).for_each(|position| self.touch(T::KIND, position));
        std::mem::take(T::list(self.model))
    }

    /// In the order of their positions, in which they can be replayed either way.
    pub fn changes(self) -> Vec<Change> {
        let change = |((kind, position), before): ((&str, usize), _)| Change {
            kind: kind.into(),
            position,
            before,
            after: self.model.record(kind, position),
        };
        self.before.into_iter().map(change).filter(|change| change.before != change.after).collect()
    }
}
