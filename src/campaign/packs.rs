//! Bringing a newer pack into a dungeon. What has been rolled stays as it is.

use crate::dungeon::Edit;
use crate::error::{Error, Result};
use crate::event::{EntryEvent, Event};
use crate::generate;
use crate::play::crawl;
use crate::tables::{Pack, Remark};

/// Gives what came of it, and any doubts about the pack.
pub fn bring_in(edit: &mut Edit, pack: &Pack) -> Result<(Vec<Event>, Vec<Remark>)> {
    if edit.packs.is_empty() {
        let usual = if edit.is_a_crawl() {
            crawl::CrawlRules::pile(edit.procedure, &[])
        } else {
            generate::Rules::pile(&[])
        };
        usual?.into_iter().for_each(|pack| _ = edit.push(pack));
    }
    let name = pack.name().into();
    let event = match edit.packs.iter().position(|old| old.name().eq_ignore_ascii_case(pack.name()))
    {
        Some(old) if edit.packs[old] == *pack => {
            let cause =
                format!("the dungeon has the pack \"{}\" already, just as it is", pack.name());
            return Err(Error::new(cause, "change it first, and save your changes"));
        }
        Some(old) => {
            *edit.at(old) = pack.clone();
            EntryEvent::PackReplaced { name }
        }
        None => {
            edit.push(pack.clone());
            EntryEvent::PackAdded { name }
        }
    };
    let account = if edit.is_a_crawl() {
        crawl::CrawlRules::of(edit)?.account
    } else {
        generate::Rules::of(edit)?.account
    };
    let taken = account.taken.into_iter().map(EntryEvent::TableTaken);
    Ok(([event].into_iter().chain(taken).map(Event::from).collect(), account.warnings))
}
