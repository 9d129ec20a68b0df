//! Does one of the referee's changes to the plan, and then mends round it.

use super::{factions, links, plots, things};
use crate::action::PlanAction;
use crate::campaign::lookups::Lookups;
use crate::campaign::planning::{give_a_plan, keep_the_plan};
use crate::dungeon::{Edit, MOST_NOTE, Model};
use crate::error::{Error, Result};
use crate::event::Event;
use crate::words::{grouped, in_lines, on_one_line};

pub fn perform(action: &PlanAction, edit: &mut Edit, lookups: &mut Lookups) -> Result<Vec<Event>> {
    let mut after = Model::clone(edit);
    let model = &mut after;
    let event = match action {
        PlanAction::Plan { level } => return give_a_plan(edit, level.as_ref(), lookups),
        PlanAction::Solve { level, text } => plots::solve(model, level, within_limits(text)?),
        PlanAction::AddFaction { name, place } => factions::add(model, on_one_line(name), place),
        PlanAction::SetFaction { faction, field, text } => {
            factions::set(model, faction, *field, within_limits(text)?)
        }
        PlanAction::Hold { faction, place } => factions::hold(model, faction.as_ref(), place),
        PlanAction::RemoveFaction { faction } => factions::remove(model, faction),
        PlanAction::AddLink { sort, from, to, text } => {
            links::add(model, *sort, [from, to], within_limits(text)?)
        }
        PlanAction::SetLink { link, text } => links::set(model, link, within_limits(text)?),
        PlanAction::RemoveLink { link } => links::remove(model, link),
        PlanAction::SetThing { place, thing, field, text } => {
            things::set(model, place, *thing, *field, within_limits(text)?)
        }
        PlanAction::RemoveThing { place, thing } => things::remove(model, place, *thing),
    }?;
    edit.adopt(after);
    lookups.forget_atlas();
    let mended = keep_the_plan(edit, lookups.underworld_rules(edit)?)?;
    Ok([event.into()].into_iter().chain(mended).collect())
}

fn within_limits(text: &str) -> Result<String> {
    if text.chars().count() > MOST_NOTE {
        let hint = format!("keep it to {} letters", grouped(MOST_NOTE as u64));
        return Err(Error::new("the text is too long", hint));
    }
    Ok(in_lines(text))
}
