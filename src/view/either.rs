//! The key of whichever kind a dungeon is.

use super::{CrawlKey, Entry, Key};
use crate::campaign::Campaign;
use crate::dungeon::{Index, Place};
use crate::error::Result;
use crate::play::underworld::survey;

pub enum EitherKey<'a> {
    Levels(Box<Key<'a>>),
    Crawl(Box<CrawlKey<'a>>),
}

impl<'a> EitherKey<'a> {
    pub fn of(campaign: &'a Campaign) -> Result<Self> {
        let model = campaign.model();
        Ok(if model.is_a_crawl() {
            Self::Crawl(CrawlKey::new(model, Some(campaign.crawl_rules()?)).into())
        } else {
            Self::Levels(Key::new(model)?.into())
        })
    }

    pub fn index(&self) -> &Index<'a> {
        match self {
            Self::Levels(key) => &key.index,
            Self::Crawl(key) => &key.index,
        }
    }

    pub fn entry(&self, place: &'a Place) -> Entry<'a> {
        match self {
            Self::Levels(key) => key.entry(place),
            Self::Crawl(key) => key.card(place, false),
        }
    }

    /// That of the party's place, with its exits as they stand.
    pub fn card(&self, campaign: &'a Campaign, brief: bool) -> Entry<'a> {
        let model = campaign.model();
        match self {
            Self::Levels(key) => key.card(model.here(), &survey(campaign.atlas(), model)),
            Self::Crawl(key) => key.card(model.here(), brief),
        }
    }

    /// The time, and the party's state.
    #[cfg(feature = "cli")]
    pub fn standing(&self) -> String {
        match self {
            Self::Levels(key) => key.standing(),
            Self::Crawl(key) => key.standing(),
        }
    }
}
