//! Bringing a newer pack into a dungeon. What has been rolled stays as it is.

use crate::dungeon::Edit;
use crate::error::{Error, Result};
use crate::tables::Pack;
use crate::{generate, play::crawl};

/// What to tell the referee, and any doubts about the pack.
pub fn bring_in(edit: &mut Edit, pack: &Pack) -> Result<(Vec<String>, Vec<String>)> {
    if edit.packs.is_empty() {
        let usual = if edit.is_a_crawl() {
            crawl::Rules::pile(edit.procedure, &[])
        } else {
            generate::Rules::pile(&[])
        };
        usual?.into_iter().for_each(|pack| _ = edit.push(pack));
    }
    let how = match edit.packs.iter().position(|old| old.name().eq_ignore_ascii_case(pack.name())) {
        Some(old) if edit.packs[old] == *pack => {
            let cause =
                format!("the dungeon has the pack \"{}\" already, just as it is", pack.name());
            return Err(Error::new(cause, "change it first, and save your changes"));
        }
        Some(old) => {
            *edit.at(old) = pack.clone();
            "takes the place of its older copy"
        }
        None => {
            edit.push(pack.clone());
            "is laid over the others"
        }
    };
    let account = if edit.is_a_crawl() {
        crawl::Rules::of(edit)?.account
    } else {
        generate::Rules::of(edit)?.account
    };
    let told = format!("The pack \"{}\" {how}. What has been rolled stays as it is.", pack.name());
    // No flag can change how a dungeon that is made already takes its tables, so none is spoken of.
    let taken = account.taken.into_iter().map(|remark| remark.fact);
    Ok((
        [told].into_iter().chain(taken).collect(),
        account.warnings.into_iter().map(|remark| remark.fact).collect(),
    ))
}
