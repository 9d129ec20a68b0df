//! The model as records: its head, and each member of each of its lists. A file has a row for each.

use super::change::{self, Change, Damage, Direction, Snapshot};
use super::record_kind::Record;
use super::{
    Deed, Faction, Level, Link, Model, PastVisit, Place, RowNote, Sheet, Sketch, Trick, Way,
};
use crate::dungeon::RecordKind;
use crate::tables::Pack;

/// A record that is one of a list.
pub trait Listed: Record {
    const KIND: RecordKind;

    fn list(model: &mut Model) -> &mut Vec<Self>;
}

impl Record for Model {}

/// A record as a file has it.
#[derive(Debug, PartialEq)]
pub struct StoredRecord {
    pub kind: RecordKind,
    /// Its id. A record that has none is known by its position, and its list changes only at the
    /// end.
    pub key: String,
    pub position: usize,
    pub json: String,
}

/// One step in bringing a file into line with a model.
#[cfg(feature = "app")]
pub enum Write {
    Put(StoredRecord),
    Delete { kind: RecordKind, key: String },
    Shift { kind: RecordKind, key: String, position: usize },
}

macro_rules! lists {
    ($($kind:ident => $list:ident: $record:ty $(, by $id:ident)?;)*) => {
        impl RecordKind {
            pub const LISTS: &[Self] = &[$(Self::$kind),*];

            /// As a file has it.
            #[cfg(feature = "app")]
            pub fn name(self) -> &'static str {
                match self {
                    Self::Head => "dungeon",
                    $(Self::$kind => stringify!($list),)*
                }
            }
        }

        $(impl Record for $record {}

        impl Listed for $record {
            const KIND: RecordKind = RecordKind::$kind;

            fn list(model: &mut Model) -> &mut Vec<Self> {
                &mut model.$list
            }
        })*

        impl Model {
            pub(super) fn count(&self, kind: RecordKind) -> usize {
                match kind {
                    RecordKind::Head => 1,
                    $(RecordKind::$kind => self.$list.len(),)*
                }
            }

            fn key(&self, kind: RecordKind, position: usize) -> String {
                match kind {
                    RecordKind::Head => String::new(),
                    $(RecordKind::$kind => {
                        let id = None$(.or(Some(self.$list[position].$id.to_string())))?;
                        id.unwrap_or_else(|| position.to_string())
                    })*
                }
            }

            fn json(&self, kind: RecordKind, position: usize) -> String {
                match kind {
                    RecordKind::Head => self.without_records().to_json(),
                    $(RecordKind::$kind => self.$list[position].to_json(),)*
                }
            }

            /// Whether two models have the same in a slot, or both nothing.
            pub(super) fn agrees_with(
                &self, other: &Self, kind: RecordKind, position: usize
            ) -> bool {
                match kind {
                    RecordKind::Head => self.without_records() == other.without_records(),
                    $(RecordKind::$kind => self.$list.get(position) == other.$list.get(position),)*
                }
            }

            /// Adds records that have been read from a file.
            #[cfg(feature = "app")]
            pub fn take_in(
                &mut self, kind: RecordKind, texts: Vec<String>
            ) -> serde_json::Result<()> {
                match kind {
                    RecordKind::Head => parsed(texts)?.into_iter().for_each(|it| self.set_head(it)),
                    $(RecordKind::$kind => self.$list.append(&mut parsed(texts)?),)*
                }
                Ok(())
            }

            fn set_head(&mut self, head: Self) {
                let old = std::mem::replace(self, head);
                $(self.$list = old.$list;)*
                self.log = old.log;
            }

            fn replay_kind(
                &mut self,
                kind: RecordKind,
                changes: &[&Change],
                direction: Direction,
            ) -> Result<(), Damage> {
                match kind {
                    RecordKind::Head => {
                        let head = changes[0].rewrite(Some(&self.without_records()), direction)?;
                        self.set_head(head.ok_or(Damage::Mismatch)?);
                        Ok(())
                    }
                    $(RecordKind::$kind => change::replay(&mut self.$list, changes, direction),)*
                }
            }
        }
    };
}

lists! {
    Levels => levels: Level, by id;
    Places => places: Place, by id;
    Ways => ways: Way, by id;
    Tricks => tricks: Trick, by id;
    Factions => factions: Faction, by id;
    Links => links: Link, by id;
    Visits => visits: PastVisit;
    Notes => notes: RowNote;
    Sheets => sheets: Sheet;
    Sketches => sketches: Sketch;
    Journal => journal: Deed;
    Packs => packs: Pack;
}

impl RecordKind {
    pub fn all() -> impl Iterator<Item = Self> {
        [Self::Head].into_iter().chain(Self::LISTS.iter().copied())
    }
}

#[cfg(feature = "app")]
fn parsed<T: Record + Send>(texts: Vec<String>) -> serde_json::Result<Vec<T>> {
    crate::threads::each(texts, |text| serde_json::from_str(&text)).into_iter().collect()
}

/// Each kind that has been changed, with its changes.
fn by_kind(changes: &[Change]) -> impl Iterator<Item = (RecordKind, Vec<&Change>)> {
    let of_kind =
        |kind| (kind, changes.iter().filter(|change| change.kind == kind).collect::<Vec<_>>());
    RecordKind::all().map(of_kind).filter(|(_, changes)| !changes.is_empty())
}

impl Model {
    pub fn row(&self, kind: RecordKind, position: usize) -> StoredRecord {
        StoredRecord {
            kind,
            key: self.key(kind, position),
            position,
            json: self.json(kind, position),
        }
    }

    pub(super) fn snapshot(&self, kind: RecordKind, position: usize) -> Option<Snapshot> {
        let StoredRecord { key, json, .. } =
            (position < self.count(kind)).then(|| self.row(kind, position))?;
        Some(Snapshot { key, position, json })
    }

    #[cfg(feature = "app")]
    pub fn rows(&self) -> impl Iterator<Item = StoredRecord> + '_ {
        self.slots().map(|(kind, position)| self.row(kind, position))
    }

    /// The kind and the position of each record.
    #[cfg(feature = "app")]
    pub fn slots(&self) -> impl Iterator<Item = (RecordKind, usize)> + '_ {
        RecordKind::all().flat_map(|kind| (0..self.count(kind)).map(move |at| (kind, at)))
    }

    /// Makes some changes again, or unmakes them.
    pub fn replay(&mut self, changes: &[Change], direction: Direction) -> Result<(), Damage> {
        by_kind(changes).try_for_each(|(kind, changes)| self.replay_kind(kind, &changes, direction))
    }

    /// What a file needs, once this model has had some changes made or unmade.
    #[cfg(feature = "app")]
    pub fn writes(&self, changes: &[Change], direction: Direction) -> Vec<Write> {
        let mut writes = Vec::new();
        for (kind, changes) in by_kind(changes) {
            // An id may be removed in one part of a list, and made again in another.
            for gone in changes.iter().filter(|change| change.target(direction).is_none()) {
                writes.push(Write::Delete { kind, key: gone.key.clone() });
            }
            for position in changes.iter().filter_map(|change| change.target(direction)) {
                writes.push(Write::Put(self.row(kind, position)));
            }
            for position in change::shifted(&changes, direction, self.count(kind)) {
                writes.push(Write::Shift { kind, key: self.key(kind, position), position });
            }
        }
        writes
    }
}
