//! Where each id of a list is in it.

use std::borrow::Borrow;
use std::hash::Hash;

use crate::lookup::Lookup;

pub struct Positions<Id>(Lookup<Id, usize>);

impl<Id> Default for Positions<Id> {
    fn default() -> Self {
        Self(Default::default())
    }
}

impl<Id: Hash + Eq> Positions<Id> {
    pub fn of(ids: impl Iterator<Item = Id>) -> Self {
        Self(ids.zip(0..).collect())
    }

    pub fn find<Key: Hash + Eq + ?Sized>(&self, id: &Key) -> Option<usize>
    where
        Id: Borrow<Key>,
    {
        self.0.get(id).copied()
    }

    /// For an id that is known to be there.
    pub fn get<Key: Hash + Eq + ?Sized>(&self, id: &Key) -> usize
    where
        Id: Borrow<Key>,
    {
        self.0[id]
    }
}
