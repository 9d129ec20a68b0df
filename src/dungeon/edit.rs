//! Changing a model, so that what changed is known.

use std::collections::BTreeMap;
use std::ops::Deref;

use super::Model;
use super::change::{Change, Snapshot};
use super::record::Listed;
use crate::dungeon::RecordKind;

/// A model that is being changed in place.
/// It reads as the model, and notes each record that is written.
pub struct Edit<'a> {
    model: &'a mut Model,
    before: BTreeMap<(RecordKind, usize), Option<Snapshot>>,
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
        edit.touch(RecordKind::Head, 0);
        edit
    }

    fn touch(&mut self, kind: RecordKind, position: usize) {
        self.before.entry((kind, position)).or_insert_with(|| self.model.snapshot(kind, position));
    }

    /// For its own fields only: a list that is changed through this is not saved.
    pub fn head(&mut self) -> &mut Model {
        self.model
    }

    pub fn at<T: Listed>(&mut self, position: usize) -> &mut T {
        self.touch(T::KIND, position);
        &mut T::list(self.model)[position]
    }

    /// Gives its position.
    pub fn push<T: Listed>(&mut self, record: T) -> usize {
        let position = T::list(self.model).len();
        self.touch(T::KIND, position);
        T::list(self.model).push(record);
        position
    }

    /// The last record takes its position, so that no other moves.
    pub fn remove<T: Listed>(&mut self, position: usize) -> T {
        let last = T::list(self.model).len() - 1;
        self.touch(T::KIND, position);
        self.touch(T::KIND, last);
        T::list(self.model).swap_remove(position)
    }

    /// For a list whose order matters: those after it move up.
    pub fn withdraw<T: Listed>(&mut self, position: usize) -> T {
        (position..T::list(self.model).len()).for_each(|position| self.touch(T::KIND, position));
        T::list(self.model).remove(position)
    }

    pub fn take_all<T: Listed>(&mut self) -> Vec<T> {
        (0..T::list(self.model).len()).for_each(|position| self.touch(T::KIND, position));
        std::mem::take(T::list(self.model))
    }

    /// Takes on a model that was worked out whole.
    pub fn adopt(&mut self, mut after: Model) {
        for kind in RecordKind::LISTS.iter().copied() {
            for position in 0..self.count(kind).max(after.count(kind)) {
                if !self.agrees_with(&after, kind, position) {
                    self.touch(kind, position);
                }
            }
        }
        after.log = std::mem::take(&mut self.model.log);
        *self.model = after;
    }

    pub fn changes(self) -> Vec<Change> {
        let mut changes = Vec::new();
        let mut slots = self.before.into_iter().peekable();
        // What was not touched has not moved, so each unbroken stretch can be compared by itself.
        while let Some(((kind, start), first)) = slots.next() {
            let mut old: Vec<Snapshot> = first.into_iter().collect();
            let mut end = start + 1;
            while let Some((_, next)) = slots.next_if(|(slot, _)| *slot == (kind, end)) {
                old.extend(next);
                end += 1;
            }
            let new: Vec<Snapshot> =
                (start..end).filter_map(|at| self.model.snapshot(kind, at)).collect();
            changes.extend(Change::between(kind, &old, &new));
        }
        changes
    }
}
