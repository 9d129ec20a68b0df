//! A pointcrawl has one boss at most, and the referee is told whenever that changes hands.

use crate::dungeon::{Edit, Place};

/// After the place at a position has been changed, where `old` was the boss before.
/// Gives what to tell, if anything.
pub fn settle_boss(edit: &mut Edit, at: usize, old: Option<String>) -> Option<String> {
    let Some(boss) = edit.places[at].boss.clone() else {
        return old.map(|old| pass_on_boss(edit, old));
    };
    if old.as_ref() == Some(&boss) {
        return None;
    }
    for other in (0..edit.places.len()).filter(|other| *other != at) {
        if edit.places[other].boss.is_some() {
            edit.at::<Place>(other).boss = None;
        }
    }
    Some(format!("The boss is now {boss}"))
}

/// Gives the title of a boss that is gone to another of its kind, if there is one.
/// Says what came of it.
pub fn pass_on_boss(edit: &mut Edit, boss: String) -> String {
    match edit.places.iter().position(|room| room.creatures.iter().any(|band| band.name == boss)) {
        Some(heir) => {
            edit.at::<Place>(heir).boss = Some(boss);
            format!("The boss is now the one in {}", edit.places[heir].label())
        }
        None => {
            "The dungeon has no boss now. To name one, write (the boss) after a room's creature"
                .into()
        }
    }
}
