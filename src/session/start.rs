//! Starting a crawl.

use std::collections::BTreeMap;

use super::outcome::{Outcome, carry_out};
use crate::campaign::Campaign;
use crate::dice::Given;
use crate::dungeon::{Model, Procedure, check_naming};
use crate::error::{Error, Result};
use crate::play::crawl::{CrawlRules, Play};
use crate::play::pointcrawl::ReadyMade;
use crate::play::{depthcrawl, pointcrawl};
use crate::tables::Pack;

/// What kind of crawl to start. The same options and actions give the same crawl on any machine.
#[derive(Debug, Clone)]
#[must_use]
pub struct Crawl {
    procedure: Procedure,
    seed: String,
    name: Option<String>,
    packs: Vec<Pack>,
    settings: BTreeMap<String, String>,
    pub(crate) given: Vec<Given>,
    rooms: Option<u32>,
    entrance: Option<String>,
    depth: Option<u32>,
    pub(crate) whole: bool,
    pub(crate) sketch: Option<ReadyMade>,
}

impl Crawl {
    /// A dungeon of rooms and lettered exits, from a seed that may be any text.
    pub fn pointcrawl(seed: &str) -> Self {
        Self {
            procedure: Procedure::Pointcrawl,
            seed: seed.into(),
            name: None,
            packs: Vec::new(),
            settings: BTreeMap::new(),
            given: Vec::new(),
            rooms: None,
            entrance: None,
            depth: None,
            whole: false,
            sketch: None,
        }
    }

    /// A place of layers that has a new map on each visit, from a seed that may be any text.
    pub fn depthcrawl(seed: &str) -> Self {
        Self { procedure: Procedure::Depthcrawl, ..Self::pointcrawl(seed) }
    }

    /// The crawl's name, in place of the pack's.
    pub fn name(self, name: &str) -> Self {
        Self { name: Some(name.trim().into()), ..self }
    }

    pub(crate) fn with_pack(mut self, pack: Pack) -> Self {
        self.packs.push(pack);
        self
    }

    /// Changes a setting, such as `house` to `off`.
    pub fn set(mut self, key: &str, value: &str) -> Self {
        self.settings.insert(key.into(), value.into());
        self
    }

    /// Takes one of the opening rolls from the referee's own dice:
    /// what they show, before any modifier.
    pub fn rolled(mut self, name: &str, sum: i64) -> Self {
        self.given.push(Given::new(name, Some(sum)));
        self
    }

    /// Has a pointcrawl close at exactly so many rooms.
    pub fn rooms(self, rooms: u32) -> Self {
        Self { rooms: Some(rooms), ..self }
    }

    /// Enters a depth-crawl by one of its pack's entrances.
    pub fn entrance(self, name: &str) -> Self {
        Self { entrance: Some(name.into()), ..self }
    }

    /// Starts a depth-crawl on a layer other than 0.
    pub fn depth(self, layer: u32) -> Self {
        Self { depth: Some(layer), ..self }
    }

    /// The crawl with the party in its first place, and how that went.
    /// Doubts about the packs are among the warnings.
    pub(crate) fn start(&self) -> Result<(Campaign, Outcome)> {
        check_naming(&self.seed, self.name.as_deref())?;
        let is_points = self.procedure == Procedure::Pointcrawl;
        let has_the_others_options = match is_points {
            true => self.entrance.is_some() || self.depth.is_some(),
            false => self.rooms.is_some(),
        };
        if has_the_others_options {
            let cause =
                "rooms are for a pointcrawl, and an entrance and a depth are for a depth-crawl";
            return Err(Error::new(cause, "leave out the other's options"));
        }
        let packs = CrawlRules::pile(self.procedure, &self.packs)?;
        let mut campaign =
            Campaign::new(Model::blank(self.procedure, &self.seed, &self.settings, packs));
        let mut outcome = carry_out(&mut campaign, "enter", |edit, lookups| {
            let rules = lookups.crawl_rules(edit)?;
            let mut play = Play::new(edit, rules, &self.seed, &self.given);
            play.christen(self.name.as_deref())?;
            match &self.sketch {
                Some(sketch) => sketch.build(&mut play)?,
                None if is_points => pointcrawl::begin(
                    &mut play,
                    self.rooms.or(self.whole.then_some(pointcrawl::USUAL_ROOMS)),
                )?,
                None => depthcrawl::enter(&mut play, self.entrance.as_deref(), self.depth)?,
            }
            if self.whole && play.edit.ways.iter().any(|way| way.to.is_none()) {
                pointcrawl::unroll(&mut play, None)?;
            }
            Ok(play.finish())
        })?;
        campaign.append_to_log(outcome.entry.clone());
        outcome.warnings.splice(..0, campaign.crawl_rules()?.account.typed_warnings());
        Ok((campaign, outcome))
    }
}
