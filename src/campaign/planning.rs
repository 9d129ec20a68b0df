//! Keeping the plan true after a change, and giving one to a dungeon that has none.

use super::lookups::Lookups;
use crate::dungeon::{Edit, LevelId, Model};
use crate::error::{Error, Result};
use crate::event::{EntryEvent, Event};
use crate::generate::Rules;
use crate::generate::plan::{Occasion, find_things, keep, needs_keeping, offer_to_the_plan};

/// Whatever changes an Underworld's map or its contents ends with this.
pub fn keep_the_plan(edit: &mut Edit, rules: &Rules) -> Result<Vec<Event>> {
    if !needs_keeping(edit, rules) {
        return Ok(Vec::new());
    }
    let mut after = Model::clone(edit);
    let events = keep(&mut after, rules, Occasion::Rolling)?;
    edit.adopt(after);
    Ok(events.into_iter().map(Event::from).collect())
}

pub fn give_a_plan(
    edit: &mut Edit,
    level: Option<&LevelId>,
    lookups: &mut Lookups,
) -> Result<Vec<Event>> {
    let levels = edit.levels_called(level.map(LevelId::as_str))?;
    let unplanned = levels.into_iter().filter(|level| level.plan.is_none());
    let unplanned: Vec<LevelId> = unplanned.map(|level| level.id.clone()).collect();
    if unplanned.is_empty() {
        return Err(Error::new(
            "it has a plan already",
            "change its factions, links and things by hand",
        ));
    }
    let mut after = Model::clone(edit);
    if !offer_to_the_plan(&mut after, &unplanned) {
        let cause = "there is no room that you have not written in or played";
        return Err(Error::new(cause, "draw or roll some more rooms first"));
    }
    let mut events: Vec<Event> = Vec::new();
    if Rules::equip_for_a_plan(&mut after.packs)? {
        events.push(EntryEvent::PackReplaced { name: after.packs[0].name().into() }.into());
    }
    after.settings.insert("plan".into(), "on".into());
    let rules = Rules::of(&after)?;
    if !rules.plans {
        let cause = "this dungeon is rolled just as the rules are written, with house=off";
        return Err(Error::new(cause, "make another without that setting"));
    }
    find_things(&mut after, &Rules::new(&Rules::pile(&[])?, &Default::default())?.tables)?;
    events.extend(keep(&mut after, &rules, Occasion::Asked)?.into_iter().map(Event::from));
    edit.adopt(after);
    *lookups = Lookups::default();
    Ok(events)
}
