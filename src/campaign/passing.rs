//! Letting days pass in an Underworld.

use std::collections::BTreeSet;

use crate::action::PassAction;
use crate::dice::{Cup, Given};
use crate::dungeon::{Edit, Errand, Link, Mention, Model, Place, PlaceId};
use crate::error::{Error, Result};
use crate::event::Event;
use crate::generate::Rules;
use crate::generate::plan::{News, Passing, Renaming, let_days_pass};
use crate::tables::KitKind;

const MOST_DAYS: u32 = 365;

pub fn pass(
    action: &PassAction,
    edit: &mut Edit,
    rules: &Rules,
    given: &[Given],
) -> Result<(Vec<Event>, Cup)> {
    let PassAction { days, struck, again, .. } = action;
    if !(1..=MOST_DAYS).contains(days) {
        let hint = format!("give 1 to {MOST_DAYS}");
        return Err(Error::new(format!("\"{days}\" is not a number of days"), hint));
    }
    let has_a_plan = edit.levels.iter().any(|level| level.plan.is_some());
    if !has_a_plan || rules.tables.kit(KitKind::Plan, "days").is_none() {
        return Err(Error::new("it has no factions to move", "give it a plan first"));
    }
    if !edit.here().is_surface() {
        return Err(Error::new("the party is still below", "have them leave, or put them outside"));
    }
    let run = |struck: &[u32], repeats: &[u32]| {
        let mut after = Model::clone(edit);
        let passing = Passing { days: *days, struck, again, repeats };
        let (news, cup) = let_days_pass(&mut after, rules, &passing, Cup::new(given))?;
        Ok(Draft { after, news, cup })
    };
    let Draft { mut after, mut news, cup } = without_repeats(struck, run)?;
    news.extend(lapsed_errands(edit, &after));
    news.extend(renamings(edit, &after));
    mark_what_has_changed(edit, &mut after);
    edit.adopt(after);
    Ok((news.into_iter().map(Event::from).collect(), cup))
}

/// A bulletin, and the dungeon as it would leave it.
struct Draft {
    after: Model,
    news: Vec<News>,
    cup: Cup,
}

/// A faction whose line is struck out may have a later one, in which it would try the same again.
/// `run` takes the lines that are struck, and those that are to be left out as repeats.
fn without_repeats(struck: &[u32], run: impl Fn(&[u32], &[u32]) -> Result<Draft>) -> Result<Draft> {
    let mut struck_so_far = Vec::new();
    let mut vetoed = Vec::new();
    let mut repeats = Vec::new();
    loop {
        let draft = run(&struck_so_far, &repeats)?;
        // A line hangs only on those before it, so they are settled from the top.
        let mut lines = draft.news.iter().filter_map(News::gist);
        match lines.find(|(number, gist)| struck.contains(number) || vetoed.contains(gist)) {
            Some((number, gist)) if struck.contains(&number) => {
                struck_so_far.push(number);
                vetoed.push(gist);
            }
            Some((number, _)) => repeats.push(number),
            None => return Ok(draft),
        }
    }
}

fn lapsed_errands(before: &Model, after: &Model) -> impl Iterator<Item = News> {
    let taken = before.factions.iter().filter(|faction| faction.memory.errand == Errand::Taken);
    let now = taken.filter_map(|faction| after.faction(&faction.id));
    let lapsed = now.filter(|faction| faction.memory.errand == Errand::Untaken);
    lapsed.map(|faction| News::ErrandLapsed { faction: faction.name.clone() })
}

/// On the levels that the party has been to, whose rooms the referee knows by their old names.
fn renamings(before: &Model, after: &Model) -> Option<News> {
    let trodden = before.places.iter().filter(|place| place.played.used > 0);
    let levels: BTreeSet<_> = trodden.filter_map(|place| place.level.as_ref()).collect();
    let is_known = |place: &Place| place.level.as_ref().is_some_and(|id| levels.contains(id));
    let places = before.places.iter().zip(&after.places).filter(|(place, _)| is_known(place));
    let renamed = places.filter_map(|(place, now)| {
        let (old, new) = place.title().zip(now.title()).filter(|(old, new)| old != new)?;
        Some(Renaming { room: Mention::numbered(place), old, new })
    });
    let renamed: Vec<Renaming> = renamed.collect();
    (!renamed.is_empty()).then_some(News::Renamed(renamed))
}

/// So that only those entries need be printed again.
fn mark_what_has_changed(before: &Model, after: &mut Model) {
    let today = after.expedition.affairs.day;
    let words_of = |model: &Model| -> BTreeSet<(PlaceId, PlaceId, String)> {
        let links = model.links.iter().filter(|link| link.day.is_none());
        links.map(|Link { from, to, text, .. }| (from.clone(), to.clone(), text.clone())).collect()
    };
    let [old_links, new_links] = [before, after].map(words_of);
    let links = old_links.symmetric_difference(&new_links).flat_map(|(from, to, _)| [from, to]);
    let ways = after.ways.iter().zip(&before.ways).filter(|(new, old)| new != old);
    let ends: BTreeSet<PlaceId> =
        links.chain(ways.flat_map(|(way, _)| way.ends())).cloned().collect();
    let differs = |new: &Place, old: &Place| {
        new.stock.sign.as_ref().is_some_and(|sign| sign.day == today)
            || new.things != old.things
            || new.stock.treasure != old.stock.treasure
            || new.stock.post != old.stock.post
            || new.stock.creatures.len() != old.stock.creatures.len()
    };
    for (place, old) in after.places.iter_mut().zip(&before.places) {
        let has_an_entry = place.key.is_some() && !place.is_the_referees();
        if has_an_entry && (differs(place, old) || ends.contains(&place.id)) {
            place.stock.changed_on = Some(today);
        }
    }
}
