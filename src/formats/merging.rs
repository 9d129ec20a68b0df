//! Lays newer tables over a pack, and keeps those that they do not replace.

use std::collections::BTreeSet;

use super::pack::body;
use crate::error::Result;
use crate::tables::{Pack, Table, Tables, is_a_slip, plain};

/// Of the new names, those that are tried as corrections.
const MOST_MENDED: usize = 100;

/// A pack with a newer one laid over it.
pub struct Merged {
    pub pack: Pack,
    /// The names of the older one's tables and bestiaries that the newer lacks.
    pub others: Vec<String>,
}

/// Tables are matched by name. So are creatures, allowing for a slip that has been mended.
pub fn merged(old: &Pack, new: &Pack) -> Result<Merged> {
    let tables: BTreeSet<String> = new.tables()?.map(|table| plain(&table.name)).collect();
    let creatures: BTreeSet<&str> = new.creatures()?.map(|block| block.one.as_str()).collect();
    let known: BTreeSet<&str> = old.creatures()?.map(|block| block.one.as_str()).collect();
    let fresh: Vec<&str> = creatures.difference(&known).copied().take(MOST_MENDED).collect();
    let old_tables = Tables::read(std::slice::from_ref(old), None)?;
    let mut files: Vec<(String, String)> = Vec::new();
    let mut others = Vec::new();
    for (name, text) in old.files() {
        let own: Vec<&Table> = old.tables()?.filter(|table| table.file == name).collect();
        let left: Vec<&Table> =
            own.iter().copied().filter(|table| !tables.contains(&plain(&table.name))).collect();
        let blocks = old.creatures()?.filter(|block| block.file == name && !block.is_a_row);
        let (replaced, kept): (Vec<_>, Vec<_>) = blocks.partition(|block| {
            let name = block.one.as_str();
            creatures.contains(name) || fresh.iter().any(|fresh| is_a_slip(name, fresh))
        });
        others.extend(left.iter().map(|table| table.name.clone()));
        others.extend(kept.first().map(|_| "Bestiary".to_owned()));
        let is_untouched = left.len() == own.len() && replaced.is_empty();
        let (name, text) = match is_untouched {
            _ if left.is_empty() && kept.is_empty() => continue,
            true => (name.to_owned(), text.to_owned()),
            false => {
                (format!("{name}.md").replace(".md.md", ".md"), body(&left, &kept, &old_tables))
            }
        };
        files.push((name, text));
    }
    let mut taken: BTreeSet<String> = new.files().map(|(name, _)| name.to_owned()).collect();
    for (name, _) in &mut files {
        while !taken.insert(name.clone()) {
            *name = format!("earlier {name}");
        }
    }
    // What the older one's settings say of a table that stays still holds.
    let mut settings = old.front()?.settings;
    settings.retain(|_, value| others.contains(value));
    let newer = new.front()?.settings;
    settings.retain(|setting, _| !newer.contains_key(setting));
    if !settings.is_empty() {
        let front = serde_json::json!({ "settings": settings });
        files.push(("earlier roles.md".into(), format!("---\n{front}\n---\n")));
    }
    let own = new.files().map(|(name, text)| (name.to_owned(), text.to_owned()));
    Ok(Merged { pack: Pack::new(new.name(), own.chain(files))?, others })
}
