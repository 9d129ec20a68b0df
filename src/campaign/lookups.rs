//! What is worked out from a dungeon once, and kept from one action to the next.

use std::sync::OnceLock;

use crate::dungeon::{Change, Model, RecordKind};
use crate::error::Result;
use crate::generate;
use crate::play::crawl;
use crate::play::underworld::Atlas;
use crate::tables::Tables;

#[derive(Default)]
pub struct Lookups {
    crawl_rules: OnceLock<crawl::CrawlRules>,
    underworld_rules: OnceLock<generate::Rules>,
    atlas: OnceLock<Atlas>,
}

fn kept<T>(slot: &OnceLock<T>, make: impl FnOnce() -> Result<T>) -> Result<&T> {
    slot.get().map_or_else(|| make().map(|made| slot.get_or_init(|| made)), Ok)
}

impl Lookups {
    pub fn crawl_rules(&self, model: &Model) -> Result<&crawl::CrawlRules> {
        kept(&self.crawl_rules, || crawl::CrawlRules::of(model))
    }

    pub fn underworld_rules(&self, model: &Model) -> Result<&generate::Rules> {
        kept(&self.underworld_rules, || generate::Rules::of(model))
    }

    pub fn tables(&self, model: &Model) -> Result<&Tables> {
        Ok(if model.is_a_crawl() {
            &self.crawl_rules(model)?.tables
        } else {
            &self.underworld_rules(model)?.tables
        })
    }

    /// None unless an action has needed them.
    pub fn tables_in_hand(&self) -> Option<&Tables> {
        let of_a_crawl = self.crawl_rules.get().map(|rules| &rules.tables);
        of_a_crawl.or(self.underworld_rules.get().map(|rules| &rules.tables))
    }

    pub fn atlas(&self, model: &Model) -> &Atlas {
        self.atlas.get_or_init(|| Atlas::new(model))
    }

    pub fn forget_atlas(&mut self) {
        self.atlas.take();
    }

    /// Brings it up to date with a model that an action has just changed.
    pub fn follow(&mut self, model: &Model, changes: &[Change]) {
        if changes.iter().any(|change| change.kind == RecordKind::Packs) {
            *self = Self::default();
        }
        self.atlas.get_mut().into_iter().for_each(|atlas| atlas.catch_up(model));
    }
}
