//! Doing an action and keeping it, or only seeing what it would do.

use super::outcome::{Outcome, carry_out, obey};
use super::storage::{Step, Storage};
use crate::action::Action;
use crate::campaign::{self, Campaign};
use crate::dice::Cup;
use crate::dungeon::{Direction, Model};
use crate::edit::tracing::Tracing;
use crate::error::{Error, Result};
use crate::event::Event;
use crate::syntax::Instruction;
use crate::tables::Pack;

pub struct Session<S> {
    pub(super) campaign: Campaign,
    pub(super) storage: S,
    /// Finds the pack that an action names. Without it, no action can have a file read.
    pub find_pack: Option<fn(&str) -> Result<Pack>>,
}

impl<S: Storage> Session<S> {
    pub(super) fn new(campaign: Campaign, storage: S) -> Self {
        Self { campaign, storage, find_pack: None }
    }

    pub fn campaign(&self) -> &Campaign {
        &self.campaign
    }

    /// Takes in whatever another program has done.
    pub fn catch_up(&mut self) -> Result<()> {
        let newer = self.storage.catch_up()?;
        self.take_in(newer);
        Ok(())
    }

    fn take_in(&mut self, newer: Option<Model>) {
        if let Some(model) = newer {
            self.campaign = Campaign::new(model);
        }
    }

    /// A line that was typed, with its names looked up in the dungeon as it now is.
    pub fn read(&mut self, line: &str) -> Result<Instruction> {
        self.catch_up()?;
        Instruction::read(&self.campaign, line)
    }

    /// It is saved, unless it is a proposal.
    pub fn act(&mut self, instruction: &Instruction) -> Result<Outcome> {
        if instruction.is_a_proposal() {
            return self.rehearse(instruction, |_| ()).map(|(outcome, ())| outcome);
        }
        let find_pack = self.find_pack;
        self.keep(&instruction.actions, |campaign| {
            obey_or_bring_in(campaign, instruction, find_pack)
        })
    }

    /// Does it, lets `look` see how things would stand, and takes it back.
    pub fn rehearse<T>(
        &mut self,
        instruction: &Instruction,
        look: impl FnOnce(&Campaign) -> T,
    ) -> Result<(Outcome, T)> {
        let outcome = obey_or_bring_in(&mut self.campaign, instruction, self.find_pack)?;
        let seen = look(&self.campaign);
        self.campaign.replay(&outcome.changes, Direction::Backward)?;
        Ok((outcome, seen))
    }

    /// Takes a newer copy of a pack in place of the one of its name, or lays a new one over the
    /// rest.
    pub fn bring_in(&mut self, pack: &Pack) -> Result<Outcome> {
        self.keep(&[], |campaign| bring_in(campaign, pack))
    }

    /// What [`bring_in`](Self::bring_in) would do.
    #[cfg(feature = "app")]
    pub fn rehearse_bringing_in(&mut self, pack: &Pack) -> Result<Outcome> {
        let outcome = bring_in(&mut self.campaign, pack)?;
        self.campaign.replay(&outcome.changes, Direction::Backward)?;
        Ok(outcome)
    }

    /// Lays another tool's map under the lowest level.
    pub fn add_level(&mut self, tracing: &Tracing) -> Result<Outcome> {
        self.keep(&[], |campaign| {
            if campaign.model().is_a_crawl() {
                return Err(Error::new("a crawl has no levels", "import the map as a new dungeon"));
            }
            let outcome =
                carry_out(campaign, &format!("import {}", tracing.name), |edit, lookups| {
                    let rules = lookups.underworld_rules(edit)?;
                    let laid = tracing.lay(edit, rules)?.into_iter().map(Event::from);
                    let events = laid.chain(campaign::keep_the_plan(edit, rules)?).collect();
                    lookups.forget_atlas();
                    Ok((events, Cup::default()))
                })?;
            Ok(outcome.with_faults(campaign))
        })
    }

    fn keep(
        &mut self,
        actions: &[Action],
        work: impl FnOnce(&mut Campaign) -> Result<Outcome>,
    ) -> Result<Outcome> {
        self.locked(|session| {
            let mut outcome = work(&mut session.campaign)?;
            let step = Step { done: outcome.as_done(actions), replaced: None };
            outcome.warnings.extend(session.save(&step)?);
            Ok(outcome)
        })
    }

    /// For a step that has just been made. Gives any warnings.
    pub(super) fn save(&mut self, step: &Step) -> Result<Vec<String>> {
        self.storage.write(self.campaign.model(), &step.done, Direction::Forward)?;
        self.storage.append(step)?;
        self.storage.commit()
    }

    /// Has `work` see the dungeon as it now is, with all other writers kept out.
    pub(super) fn locked<T>(&mut self, work: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let done = self.storage.lock().and_then(|newer| {
            self.take_in(newer);
            work(self)
        });
        self.storage.release();
        done
    }
}

fn obey_or_bring_in(
    campaign: &mut Campaign,
    instruction: &Instruction,
    find_pack: Option<fn(&str) -> Result<Pack>>,
) -> Result<Outcome> {
    match (&instruction.actions[..], find_pack) {
        ([Action::Pack(source)], Some(find_pack)) => bring_in(campaign, &find_pack(source)?),
        ([Action::Game { name }], _) => bring_in(campaign, &Pack::of_a_game(name)?),
        _ => obey(campaign, instruction),
    }
}

fn bring_in(campaign: &mut Campaign, pack: &Pack) -> Result<Outcome> {
    let mut warnings = Vec::new();
    let outcome = carry_out(campaign, &format!("pack {}", pack.name()), |edit, _| {
        let (events, doubts) = campaign::bring_in(edit, pack)?;
        // No flag can change how a dungeon that is made already takes its tables, so none is
        // spoken of.
        warnings.extend(doubts.into_iter().map(|doubt| doubt.fact));
        Ok((events, Cup::default()))
    })?;
    Ok(Outcome { warnings, ..outcome })
}
