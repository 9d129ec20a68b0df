//! What is on the tables page: a referee's text, and the choices that they have made about it.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde_json::json;

use crate::dungeon::Procedure;
use crate::error::Result;
use crate::formats::pack;
use crate::generate;
use crate::play::crawl::CrawlRules;
use crate::tables::{Account, Pack, Role, Tables};

pub const KINDS: [(Procedure, &str); 3] = [
    (Procedure::Depthcrawl, "Depth-crawl"),
    (Procedure::Pointcrawl, "Pointcrawl"),
    (Procedure::Underworld, "Underworld"),
];
/// The file of a pack in which the chosen roles are kept.
const ROLES_FILE: &str = "roles.md";

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Paste {
    /// Each a name and a text.
    files: Vec<(String, String)>,
    /// That of the dungeon's pack that it was opened from.
    name: Option<String>,
    kind: Option<Procedure>,
    pub depth: i64,
    /// The `use-` settings.
    pub roles: BTreeMap<String, String>,
    /// The game that it is to be played in; or empty.
    pub rules: String,
}

pub fn roles_of(kind: Procedure) -> &'static [Role] {
    match kind {
        Procedure::Underworld => generate::Rules::ROLES,
        _ => CrawlRules::roles(kind),
    }
}

pub fn cast(pack: &Pack, kind: Procedure) -> Result<(Tables, Account)> {
    let own = std::slice::from_ref(pack);
    let settings = BTreeMap::new();
    match kind {
        Procedure::Underworld => generate::Rules::new(&generate::Rules::pile(own)?, &settings)
            .map(|rules| (rules.tables, rules.account)),
        _ => CrawlRules::new(kind, &CrawlRules::pile(kind, own)?, &settings)
            .map(|rules| (rules.tables, rules.account)),
    }
}

/// Whether [`Paste::pack_for`] wrote it. A referee's own file may have the same name.
fn is_only_roles(name: &str, text: &str) -> bool {
    name == ROLES_FILE && text.starts_with("---\n{") && text.ends_with("}\n---\n")
}

/// A dungeon's own pack, as the page keeps a paste.
pub fn opened(pack: &Pack, kind: Procedure) -> Result<serde_json::Value> {
    let files: Vec<_> = pack.files().filter(|(name, text)| !is_only_roles(name, text)).collect();
    let mut roles = pack.front()?.settings;
    roles.retain(|setting, _| roles_of(kind).iter().any(|role| role.setting() == *setting));
    Ok(json!({ "files": files, "name": pack.name(), "kind": kind, "roles": roles }))
}

impl Paste {
    pub fn as_written(&self) -> Result<Pack> {
        let first = self.files.first().map_or("", |(name, _)| name);
        let stem = first.split(['.', '/']).next().unwrap_or_default();
        Pack::new(self.name.as_ref().unwrap_or(&format!("my {stem}")), self.files.clone())
    }

    /// With the roles that were chosen for a kind of dungeon, while their tables are there.
    pub fn pack_for(&self, written: &Pack, kind: Procedure) -> Result<Pack> {
        let tables = written.tables()?;
        let chosen = roles_of(kind).iter().filter_map(|role| {
            let (setting, name) = self.roles.get_key_value(&role.setting())?;
            tables.clone().any(|table| table.name == *name).then_some((setting, name))
        });
        let settings: BTreeMap<&String, &String> = chosen.collect();
        if settings.is_empty() {
            return Ok(written.clone());
        }
        let front = json!({ "procedure": kind.word(), "settings": settings });
        let roles = (ROLES_FILE.to_owned(), format!("---\n{front}\n---\n"));
        Pack::new(written.name(), self.files.iter().cloned().chain([roles]))
    }

    /// The one that was chosen, or else that which takes most of what is there.
    pub fn kind(&self, written: &Pack) -> Procedure {
        let is_a_bestiary = written.tables().is_ok_and(|mut all| all.all(|it| it.is_a_bestiary));
        let taken = |kind: &Procedure| cast(written, *kind).ok().map(|(_, it)| it.cast.len());
        self.kind
            .or(is_a_bestiary.then_some(Procedure::Underworld))
            .or_else(|| KINDS.map(|(kind, _)| kind).into_iter().rev().max_by_key(taken))
            .unwrap_or_default()
    }

    /// As one file, with its roles.
    pub fn for_download(&self) -> Result<String> {
        let written = self.as_written()?;
        pack::tidy(&self.pack_for(&written, self.kind(&written))?)
    }
}
