//! A party's move, with whatever it leads to built first if that is asked for.

use super::growth::grow;
use super::lookups::Lookups;
use super::planning::keep_the_plan;
use crate::action::{ExpeditionAction, GrowthAction};
use crate::dice::{Cup, Given};
use crate::dungeon::{Edit, Model, Way};
use crate::error::{Error, ErrorKind, Result};
use crate::event::Event;
use crate::play::underworld::Outing;

/// How many levels may be built for one step.
const MOST_BUILT: usize = 6;

pub fn with_what_is_unbuilt(
    action: &ExpeditionAction,
    edit: &mut Edit,
    lookups: &mut Lookups,
    given: &[Given],
) -> Result<(Vec<Event>, Cup)> {
    let mut events = Vec::new();
    let may_build = action.clone().build().is_some_and(|build| *build);
    for _ in (0..MOST_BUILT).filter(|_| may_build) {
        // It is tried on a copy, to learn what must be built.
        let mut copy = Model::clone(edit);
        let trial = set_out(action, &mut Edit::new(&mut copy), lookups, given);
        let Some(ErrorKind::Unbuilt { way }) = trial.as_ref().err().map(Error::kind) else { break };
        let growth = growth_for(edit, &edit.ways[*way])?;
        let rules = lookups.underworld_rules(edit)?;
        events.extend(grow(&growth, edit, rules)?);
        events.extend(keep_the_plan(edit, rules)?);
        lookups.forget_atlas();
    }
    let (of_the_move, cup) = set_out(action, edit, lookups, given)?;
    events.extend(of_the_move);
    Ok((events, cup))
}

fn set_out(
    action: &ExpeditionAction,
    edit: &mut Edit,
    lookups: &Lookups,
    given: &[Given],
) -> Result<(Vec<Event>, Cup)> {
    let seed = edit.seed.clone();
    let rules = lookups.underworld_rules(edit)?;
    let mut outing = Outing::new(edit, rules, lookups.atlas(edit), &seed, given);
    outing.perform(action)?;
    Ok(outing.finish())
}

/// What gives an unbuilt way its far end.
fn growth_for(model: &Model, way: &Way) -> Result<GrowthAction> {
    if let Some(level) = model.place(&way.from).level.clone().filter(|_| way.is_in_a_wall()) {
        return Ok(GrowthAction::Finish { level });
    }
    match model.levels.iter().find(|below| !below.offshoot && Some(below.depth) == way.to_depth) {
        Some(below) => Err(Error::of(
            ErrorKind::NoFoot { level: below.id.to_string() },
            format!("the {} does not yet come out on level {}", way.noun(), below.id),
        )),
        None => Ok(GrowthAction::Extend { levels: 1 }),
    }
}
