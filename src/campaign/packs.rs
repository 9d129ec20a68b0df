//! Bringing a pack into a dungeon: a newer copy, another one, or another game's rules.

use super::{conversion, corrections};
use crate::dungeon::{Edit, Model};
use crate::error::{Error, Result};
use crate::event::{EntryEvent, Event};
use crate::generate;
use crate::play::crawl;
use crate::tables::{Account, Pack, Remark, Tables};

fn read(model: &Model) -> Result<(Tables, Account)> {
    match model.is_a_crawl() {
        true => crawl::CrawlRules::of(model).map(|rules| (rules.tables, rules.account)),
        false => generate::Rules::of(model).map(|rules| (rules.tables, rules.account)),
    }
}

/// Gives what came of it, and any doubts about the pack.
pub fn bring_in(edit: &mut Edit, pack: &Pack) -> Result<(Vec<Event>, Vec<Remark>)> {
    let mut after = Model::clone(edit);
    if after.packs.is_empty() {
        after.packs = match after.is_a_crawl() {
            true => crawl::CrawlRules::pile(after.procedure, &[])?,
            false => generate::Rules::pile(&[])?,
        };
    }
    // The new pack may be what mends a dungeon whose tables cannot be read.
    let old = read(&after).map(|(tables, _)| tables).ok();
    let mut events = vec![put_in(&mut after.packs, pack)?];
    let (new, account) = read(&after)?;
    match &old {
        Some(old) if pack.is_a_games_rules() => conversion::convert(&mut after, old, &new)?,
        Some(old) => events.extend(corrections::correct(&mut after, old, &new)),
        None => {}
    }
    edit.adopt(after);
    let taken = account.taken.into_iter().filter(|_| !pack.is_a_games_rules());
    events.extend(taken.map(EntryEvent::TableTaken));
    Ok((events.into_iter().map(Event::from).collect(), account.warnings))
}

fn put_in(pile: &mut Vec<Pack>, pack: &Pack) -> Result<EntryEvent> {
    let name = pack.name().to_owned();
    if pack.is_a_games_rules() {
        let before = pile.clone();
        Pack::change_the_game(pile, pack)?;
        return match *pile == before {
            true => Err(Error::new(format!("its rules are \"{name}\" already"), "choose others")),
            false => Ok(EntryEvent::GameChanged { name }),
        };
    }
    match pile.iter_mut().find(|old| old.name().eq_ignore_ascii_case(&name)) {
        Some(old) if old == pack => {
            let cause = format!("the dungeon has the pack \"{name}\" already, just as it is");
            Err(Error::new(cause, "change it first, and save your changes"))
        }
        Some(old) => {
            *old = pack.clone();
            Ok(EntryEvent::PackReplaced { name })
        }
        None => {
            pile.push(pack.clone());
            Ok(EntryEvent::PackAdded { name })
        }
    }
}
