//! `undercroft table creatures`

use serde_json::json;

use super::terminal::{say, say_json};
use crate::error::{Error, Result};
use crate::formats::text::wrapped;
use crate::store::packs;
use crate::tables::{Beast, Pack, StatBlock, Tables};
use crate::view::danger_in_words;
use crate::words::counted;

pub fn list(pack: &Pack, rules: Option<&str>, as_json: bool) -> Result<()> {
    let mut pile = vec![pack.clone()];
    if let Some(rules) = rules {
        Pack::change_the_game(&mut pile, &packs::load_rules(rules)?)?;
    }
    let mut tables = Tables::read(&pile, None)?;
    tables.take_up_terms(&pile);
    let stat_line = |block: &StatBlock| Beast::of(&tables, block).stat_line();
    let all = pack.creatures()?;
    if all.clone().next().is_none() {
        let hint = "give each a name and two figures or more, such as its hit dice and its armour \
            class; in a table, head each column";
        return Err(Error::new(format!("\"{}\" has no creatures", pack.name()), hint));
    }
    if as_json {
        let entry = |block: &StatBlock| {
            let StatBlock { name, file, line, .. } = block;
            let danger = block.stated_danger();
            let stats = stat_line(block);
            json!({ "name": name, "danger": danger, "stats": stats, "file": file, "line": line })
        };
        return say_json(&all.map(entry).collect::<Vec<_>>());
    }
    let entry = |block: &StatBlock| {
        let StatBlock { name, .. } = block;
        wrapped("", &format!("{name} ({})", danger_in_words(block)))
            + &wrapped("    ", &stat_line(block))
    };
    let total = counted(all.clone().count(), "creature", "creatures");
    say(&format!("{}{total}.\n", all.map(entry).collect::<String>()))
}
