//! The creatures of some packs, by every name that each goes by.

use crate::lookup::Lookup;
use std::sync::Arc;

use super::StatBlock;

#[derive(Debug, Default)]
pub struct Bestiary {
    /// Oldest first, each with the number of its pack.
    all: Vec<(usize, Arc<StatBlock>)>,
    by_name: Lookup<String, usize>,
}

impl Bestiary {
    /// It takes its names from any creature of an earlier pack.
    pub fn add(&mut self, pack: usize, block: Arc<StatBlock>) {
        let at = self.all.len();
        for name in [&block.name, &block.one, &block.many] {
            let holder = self.by_name.entry(name.to_lowercase()).or_insert(at);
            if self.all.get(*holder).is_some_and(|(older, _)| *older < pack) {
                *holder = at;
            }
        }
        self.all.push((pack, block));
    }

    pub fn find(&self, name: &str) -> Option<&StatBlock> {
        let at = self.by_name.get(&name.to_lowercase()).filter(|_| !name.is_empty())?;
        Some(&self.all[*at].1)
    }

    pub fn all(&self) -> impl Iterator<Item = &StatBlock> + Clone {
        self.all.iter().map(|(_, block)| &**block)
    }

    pub fn with_packs(&self) -> impl Iterator<Item = (usize, &StatBlock)> {
        self.all.iter().map(|(pack, block)| (*pack, &**block))
    }
}
