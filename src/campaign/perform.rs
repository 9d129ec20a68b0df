//! Hands an action to the rules that know it.

use super::building::with_what_is_unbuilt;
use super::lookups::Lookups;
use super::planning::keep_the_plan;
use super::{growth, keying, plan_entry};
use crate::action::{Action, EntryAction};
use crate::dice::{Cup, Given};
use crate::dungeon::{Edit, Procedure};
use crate::edit;
use crate::error::{Error, ErrorKind, Result};
use crate::event::{DealingEvent, Event};
use crate::generate::plan::PlanEvent;
use crate::play::crawl::{Play, keep_the_cast};
use crate::play::underworld::Outing;
use crate::play::{depthcrawl, pointcrawl};

/// Gives its events, and its rolls.
pub fn perform(
    action: &Action,
    edit: &mut Edit,
    lookups: &mut Lookups,
    given: &[Given],
) -> Result<(Vec<Event>, Cup)> {
    match action {
        Action::Game { .. } | Action::Pack(_) => {
            Err(Error::of(ErrorKind::PackNotHere, "a pack cannot be brought in here"))
        }
        Action::Entry(action) => {
            let mut events = keying::perform(action, edit, lookups)?;
            let changes_contents =
                matches!(action, EntryAction::Set { .. } | EntryAction::Restock { .. });
            if changes_contents && edit.is_a_crawl() {
                events.extend(keep_the_cast(edit).into_iter().map(Event::from));
            } else if changes_contents {
                events.extend(keep_the_plan(edit, lookups.underworld_rules(edit)?)?);
            }
            Ok((events, Cup::new(given)))
        }
        _ if edit.is_a_crawl() => in_a_crawl(action, edit, lookups, given),
        Action::Plan(action) => Ok((plan_entry::perform(action, edit, lookups)?, Cup::new(given))),
        Action::Pass(action) => {
            let done = super::passing::pass(action, edit, lookups.underworld_rules(edit)?, given);
            lookups.forget_atlas();
            done
        }
        Action::Party(_) | Action::Dealing(_) | Action::Expedition(_) => {
            let (mut events, cup) = on_an_expedition(action, edit, lookups, given)?;
            // A new leader gives directions from another room.
            if events.iter().any(|it| matches!(it, Event::Dealing(DealingEvent::Succeeded { .. })))
            {
                let mended = keep_the_plan(edit, lookups.underworld_rules(edit)?)?;
                events.extend(
                    mended
                        .into_iter()
                        .filter(|it| !matches!(it, Event::Plan(PlanEvent::Reworded { .. }))),
                );
            }
            Ok((events, cup))
        }
        _ => {
            let mut events = reshape(action, edit, lookups)?;
            events.extend(keep_the_plan(edit, lookups.underworld_rules(edit)?)?);
            lookups.forget_atlas();
            Ok((events, Cup::new(given)))
        }
    }
}

fn on_an_expedition(
    action: &Action,
    edit: &mut Edit,
    lookups: &mut Lookups,
    given: &[Given],
) -> Result<(Vec<Event>, Cup)> {
    if let Action::Expedition(action) = action {
        return with_what_is_unbuilt(action, edit, lookups, given);
    }
    let seed = edit.seed.clone();
    let rules = lookups.underworld_rules(edit)?;
    let mut outing = Outing::new(edit, rules, lookups.atlas(edit), &seed, given);
    match action {
        Action::Party(action) => outing.perform_for_the_party(action),
        Action::Dealing(action) => outing.deal(action),
        _ => Err(is_for_another_kind()),
    }?;
    Ok(outing.finish())
}

/// The actions that change an Underworld's map.
fn reshape(action: &Action, edit: &mut Edit, lookups: &Lookups) -> Result<Vec<Event>> {
    let rules = lookups.underworld_rules(edit)?;
    let drawn = match action {
        Action::Growth(action) => return growth::grow(action, edit, rules),
        Action::Revamp(action) => return growth::renew(action, edit, rules),
        Action::Level(action) => edit::manage_levels(edit, rules, action)?,
        Action::Pencil(action) => edit::draw(edit, rules, action)?,
        _ => return Err(is_for_another_kind()),
    };
    Ok(drawn.into_iter().map(Event::from).collect())
}

fn in_a_crawl(
    action: &Action,
    edit: &mut Edit,
    lookups: &Lookups,
    given: &[Given],
) -> Result<(Vec<Event>, Cup)> {
    use Procedure::{Depthcrawl, Pointcrawl};

    let seed = edit.seed.clone();
    let procedure = edit.procedure;
    let rules = lookups.crawl_rules(edit)?;
    let mut play = Play::new(edit, rules, &seed, given);
    match (procedure, action) {
        (Pointcrawl, Action::Pointcrawl(action)) => pointcrawl::perform(&mut play, action),
        (Pointcrawl, Action::Party(action)) => pointcrawl::perform_for_the_party(&mut play, action),
        (Pointcrawl, Action::Crawl(action)) => pointcrawl::perform_by_hand(&mut play, action),
        (Depthcrawl, Action::Depthcrawl(action)) => depthcrawl::perform(&mut play, action),
        (Depthcrawl, Action::Party(action)) => depthcrawl::perform_for_the_party(&mut play, action),
        (Depthcrawl, Action::Crawl(action)) => depthcrawl::perform_by_hand(&mut play, action),
        _ => Err(is_for_another_kind()),
    }?;
    let (mut events, cup) = play.finish();
    if matches!(action, Action::Crawl(_)) {
        events.extend(keep_the_cast(edit).into_iter().map(Event::from));
    }
    Ok((events, cup))
}

fn is_for_another_kind() -> Error {
    Error::cannot("that is for another kind of dungeon")
}
