//! A pointcrawl has one boss at most, and the referee is told whenever that changes hands.

use crate::dungeon::{Edit, Mention, Place};
use crate::event::PointcrawlEvent;

/// After the place at a position has been changed, where `old` was the boss before.
pub fn settle_boss(edit: &mut Edit, at: usize, old: Option<String>) -> Option<PointcrawlEvent> {
    let Some(boss) = edit.places[at].stock.boss.clone() else {
        return old.map(|old| pass_on_boss(edit, old));
    };
    if old.as_ref() == Some(&boss) {
        return None;
    }
    for other in (0..edit.places.len()).filter(|other| *other != at) {
        if edit.places[other].stock.boss.is_some() {
            edit.at::<Place>(other).stock.boss = None;
        }
    }
    Some(PointcrawlEvent::BossIs { name: boss })
}

/// Gives the title of a boss that is gone to another of its kind, if there is one.
pub fn pass_on_boss(edit: &mut Edit, boss: String) -> PointcrawlEvent {
    match edit
        .places
        .iter()
        .position(|room| room.stock.creatures.iter().any(|band| band.name == boss))
    {
        Some(heir) => {
            edit.at::<Place>(heir).stock.boss = Some(boss);
            PointcrawlEvent::BossIsNowIn(Mention::in_a_crawl(&edit.places[heir]))
        }
        None => PointcrawlEvent::NoBoss,
    }
}
