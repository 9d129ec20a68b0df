//! A model with what has been worked out from it, and changing it all at once or not at all.

use super::lookups::Lookups;
use crate::action::Move;
use crate::dungeon::{Change, Direction, Edit, Logged, Model, Procedure, RecordKind};
use crate::error::{Error, Result};
use crate::play::underworld::{self, Atlas};
use crate::play::{crawl, depthcrawl, pointcrawl};
use crate::tables::Tables;

#[derive(Default)]
pub struct Campaign {
    model: Model,
    lookups: Lookups,
}

impl Campaign {
    pub fn new(model: Model) -> Self {
        Self { model, lookups: Lookups::default() }
    }

    pub fn model(&self) -> &Model {
        &self.model
    }

    pub fn into_model(self) -> Model {
        self.model
    }

    /// For a dungeon that no storage keeps the log of yet.
    pub fn append_to_log(&mut self, entry: Logged) {
        self.model.log.push(entry);
    }

    pub fn crawl_rules(&self) -> Result<&crawl::CrawlRules> {
        self.lookups.crawl_rules(&self.model)
    }

    #[cfg(feature = "app")]
    pub fn underworld_rules(&self) -> Result<&crate::generate::Rules> {
        self.lookups.underworld_rules(&self.model)
    }

    pub fn tables(&self) -> Result<&Tables> {
        self.lookups.tables(&self.model)
    }

    pub fn atlas(&self) -> &Atlas {
        self.lookups.atlas(&self.model)
    }

    /// What the party can do next.
    pub fn moves(&self) -> Result<Vec<Move>> {
        Ok(match self.model.procedure {
            Procedure::Underworld => underworld::moves(self.atlas(), &self.model),
            Procedure::Pointcrawl => pointcrawl::moves(&self.model),
            Procedure::Depthcrawl => depthcrawl::moves(self.crawl_rules()?, &self.model),
        })
    }

    /// What else the party or the referee may well want to do here.
    #[cfg(feature = "app")]
    pub fn other_moves(&self) -> Vec<Move> {
        match self.model.procedure {
            Procedure::Underworld => underworld::other_moves(self.atlas(), &self.model),
            Procedure::Pointcrawl => pointcrawl::other_moves(&self.model),
            Procedure::Depthcrawl => depthcrawl::other_moves(&self.model),
        }
    }

    /// The action that sets the party on its way to a place, if they can set out for it.
    #[cfg(feature = "app")]
    pub fn walk_to(&self, id: &crate::dungeon::PlaceId) -> Option<crate::action::Action> {
        use crate::action::{
            DepthcrawlAction, ExpeditionAction, Heading, PointcrawlAction, Toward,
        };

        let model = &self.model;
        let is_next_door = || {
            let exits = crawl::exits_of(model, &model.party.place);
            let exit = exits.iter().find(|(_, way)| way.beyond(&model.party.place) == Some(id));
            exit.is_some_and(|(_, way)| !way.is_hidden() && !way.locked)
        };
        let to = Toward::Place(id.clone());
        match model.procedure {
            Procedure::Underworld => {
                let go = ExpeditionAction::Go { to: Heading::Place(id.clone()), build: false };
                self.atlas().can_set_out_for(model, id).then_some(go.into())
            }
            _ if model.here().is_surface() => None,
            Procedure::Pointcrawl => {
                let has_a_route = pointcrawl::known_route(model, id).is_some() || is_next_door();
                has_a_route.then_some(PointcrawlAction::Go { to }.into())
            }
            Procedure::Depthcrawl => is_next_door()
                .then_some(DepthcrawlAction::Go { to, out: false, careless: None }.into()),
        }
    }

    /// Does some work as one action, and gives what it changed. Work that fails changes nothing.
    pub fn transact<T>(
        &mut self,
        work: impl FnOnce(&mut Edit, &mut Lookups) -> Result<T>,
    ) -> Result<(T, Vec<Change>)> {
        let mut edit = Edit::new(&mut self.model);
        let done = work(&mut edit, &mut self.lookups);
        edit.head().actions += 1;
        let changes = edit.changes();
        match done {
            Ok(done) => {
                self.lookups.follow(&self.model, &changes);
                Ok((done, changes))
            }
            Err(error) => self.replay(&changes, Direction::Backward).and(Err(error)),
        }
    }

    /// Makes some changes again, or unmakes them.
    pub fn replay(&mut self, changes: &[Change], direction: Direction) -> Result<()> {
        // An action that changed only the dungeon's head, as most that are refused do, has left
        // every list as it was.
        if changes.iter().any(|change| change.kind != RecordKind::Head) {
            self.lookups.forget_atlas();
        }
        self.lookups.follow(&self.model, changes);
        self.model.replay(changes, direction).map_err(|cause| {
            Error::new(
                format!("the record of that action is damaged: {cause}"),
                "go on from where things stand",
            )
        })
    }
}
