//! The actions of an Underworld: growth and revamps, which change its shape, and the party's own.

use super::lookups::Lookups;
use super::{contents, growth};
use crate::dice::{Cup, Given};
use crate::dungeon::{Edit, Place, Told};
use crate::edit;
use crate::error::{Error, Result};
use crate::generate::{METHODS, revamp};
use crate::play::underworld::Outing;
use crate::words::{listed, sentence};

/// The verbs that take `build`, for a way whose level is unbuilt.
pub const CAN_BUILD: [&str; 3] = ["go", "force", "flee"];
/// How many levels may be built for one step.
const MOST_BUILT: usize = 6;

/// None if an Underworld has no such verb.
pub fn act(
    edit: &mut Edit,
    lookups: &mut Lookups,
    verb: &str,
    words: &str,
    given: &[Given],
) -> Result<Option<(Told, Cup)>> {
    let referee = match verb {
        "revamp" => renew(edit, lookups, words)?,
        _ if edit::VERBS.contains(&verb) => {
            edit::act(edit, lookups.underworld_rules(edit)?, verb, words)?
        }
        "reroll" => vec![contents::reroll(edit, lookups, words)?],
        "lock" | "unlock" => vec![lock(edit, verb, words)?],
        _ => match growth::grow(edit, verb, words)? {
            Some(told) => vec![told],
            None => return explore(edit, lookups, verb, words, given),
        },
    };
    lookups.forget_atlas();
    Ok(Some((Told { referee, players: Vec::new() }, Cup::new(given))))
}

/// With the word `build`, a way that is unbuilt has its level built first.
fn explore(
    edit: &mut Edit,
    lookups: &mut Lookups,
    verb: &str,
    words: &str,
    given: &[Given],
) -> Result<Option<(Told, Cup)>> {
    let bare = words.strip_suffix("build").filter(|_| CAN_BUILD.contains(&verb));
    let (words, seed, mut built) =
        (bare.unwrap_or(words).trim_end_matches(['-', ' ']), edit.seed.clone(), Vec::new());
    loop {
        // It is tried on a copy, to learn what must be built.
        let mut copy = bare.filter(|_| built.len() < MOST_BUILT).map(|_| (**edit).clone());
        let mut trial = copy.as_mut().map(Edit::new);
        let (rules, atlas) = (lookups.underworld_rules(edit)?, lookups.atlas(edit));
        let unbuilt = trial.as_mut().and_then(|trial| {
            let mut outing = Outing::new(trial, rules, atlas, &seed, given);
            outing.act(verb, words).err().and(outing.unbuilt)
        });
        let Some(way) = unbuilt.map(|way| edit.ways[way].clone()) else {
            let mut outing = Outing::new(edit, rules, atlas, &seed, given);
            return Ok(outing.act(verb, words)?.then(|| outing.finish()).map(|(mut told, cup)| {
                told.referee.splice(..0, built);
                (told, cup)
            }));
        };
        let level = edit.place(&way.from).level.clone().filter(|_| !way.at.is_empty());
        if let Some(below) = edit
            .levels
            .iter()
            .find(|below| level.is_none() && !below.offshoot && Some(below.depth) == way.to_depth)
        {
            let cause = format!("the {} does not yet come out on level {}", way.noun(), below.id);
            return Err(Error::new(cause, "under Draw, draw a room there and choose Join it up")
                .when_typed(format!("draw a room there, and then: join {}", below.id)));
        }
        built.extend(growth::grow(
            edit,
            if level.is_some() { "finish" } else { "extend" },
            &level.unwrap_or_default(),
        )?);
        lookups.forget_atlas();
    }
}

/// `revamp LEVEL [METHOD...]`
fn renew(edit: &mut Edit, lookups: &Lookups, words: &str) -> Result<Vec<String>> {
    let words = words.to_lowercase();
    let mut words =
        words.split([' ', ',']).filter(|word| !["", "and", "apply", "--apply"].contains(word));
    let id = words
        .next()
        .ok_or_else(|| Error::new("revamp takes a level", "write it like: revamp 1"))?;
    let level = edit.level_at(id)?;
    let methods = match words.collect::<Vec<&str>>() {
        none if none.is_empty() => vec!["passages", "rooms", "restock"],
        all if all == ["all"] => METHODS.into(),
        named => named,
    };
    if let Some(unknown) = methods.iter().find(|method| !METHODS.contains(method)) {
        return Err(Error::new(
            format!("there is no way to revamp called \"{unknown}\""),
            format!("give all, or any of {}", listed(&METHODS)),
        ));
    }
    let (after, told) = revamp(edit, lookups.underworld_rules(edit)?, level, &methods)?;
    edit.adopt(after);
    Ok(told.iter().map(|words| sentence(words)).collect())
}

fn lock(edit: &mut Edit, verb: &str, words: &str) -> Result<String> {
    let at = contents::position(edit, words)?;
    let place: &mut Place = edit.at(at);
    place.is_locked = verb == "lock";
    Ok(format!(
        "The dice {} change {}.",
        if place.is_locked { "will not" } else { "may" },
        place.in_the_key()
    ))
}
