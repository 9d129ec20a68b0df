//! The place that an action is about; `reroll` in an Underworld; and `rename`.

use super::lookups::Lookups;
use crate::dungeon::{Edit, Model, check_naming};
use crate::error::{Error, Result};
use crate::generate::{aim_maps, restock};
use crate::play::crawl::place_called;
use crate::tables::Roller;
use crate::words::listed;

pub fn position(model: &Model, name: &str) -> Result<usize> {
    let at = match name {
        "" => model.place_at(&model.party.place),
        _ if model.is_a_crawl() => place_called(model, name)?,
        _ => model.place_at(&model.room_called(name)?.id),
    };
    match model.places[at].is_surface() {
        true => Err(Error::new("a place must be named", "give its number, such as 1-12")),
        false => Ok(at),
    }
}

/// `reroll [PLACE]`: its creatures and treasure, as an ordinary room's.
pub fn reroll(edit: &mut Edit, lookups: &Lookups, words: &str) -> Result<String> {
    let (at, rules, mut after) =
        (position(edit, words)?, lookups.underworld_rules(edit)?, (**edit).clone());
    let room = &mut after.places[at];
    if room.is_locked || !room.is_room() {
        let (cause, hint) = if room.is_locked {
            ("is locked", "unlock it first")
        } else {
            ("is no room", "set its creatures by hand")
        };
        return Err(Error::new(format!("{} {cause}", room.in_the_key()), hint));
    }
    let mut roller =
        Roller::new(&rules.tables, &edit.seed, &edit.action_name(), edit.depth_of(room).into());
    let entered = room.entered;
    restock(rules, &mut roller, room)?;
    room.entered = entered;
    let bands = room.creatures.iter().map(|band| band.counted(&rules.tables));
    let all: Vec<String> = bands.chain(room.treasure.iter().map(|_| "treasure".into())).collect();
    let told = format!(
        "{} now has {}.",
        room.in_the_key(),
        if all.is_empty() { "nothing in it".into() } else { listed(&all) }
    );
    aim_maps(&mut roller, &mut after.places, rules.silver_to_gold)?;
    edit.adopt(after);
    Ok(told)
}

pub fn rename(edit: &mut Edit, name: &str) -> Result<String> {
    check_naming("-", Some(name))?;
    edit.head().name = name.into();
    Ok(format!("The dungeon is now called {name}."))
}
