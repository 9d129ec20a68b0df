//! The one list of actions, from which come the reader, help, completion and the manual.

use super::verb::Verb;
use super::{crawl, entry, expedition, pencil, plan, renewal};
use crate::dungeon::Procedure;

/// Where two have the same word, the first reads it.
pub fn verbs(procedure: Procedure) -> impl Iterator<Item = &'static Verb> {
    let lists: &[&[Verb]] = match procedure {
        Procedure::Underworld => &[
            expedition::VERBS,
            super::dealing::VERBS,
            renewal::VERBS,
            entry::IN_AN_UNDERWORLD,
            plan::VERBS,
            pencil::VERBS,
            entry::VERBS,
        ],
        Procedure::Pointcrawl => {
            &[crawl::POINTCRAWL, crawl::VERBS, entry::IN_A_CRAWL, entry::VERBS]
        }
        Procedure::Depthcrawl => {
            &[crawl::DEPTHCRAWL, crawl::VERBS, entry::IN_A_CRAWL, entry::VERBS]
        }
    };
    lists.iter().copied().flatten()
}

#[cfg(feature = "app")]
pub fn pencil_verbs() -> &'static [Verb] {
    pencil::VERBS
}

/// Each kind of dungeon, with each way to write each of its actions and what that does.
#[cfg(feature = "cli")]
pub fn manual() -> [(&'static str, Vec<(&'static str, &'static str)>); 3] {
    let kinds = [
        ("In an Underworld", Procedure::Underworld),
        ("In a pointcrawl", Procedure::Pointcrawl),
        ("In a depth-crawl", Procedure::Depthcrawl),
    ];
    kinds.map(|(heading, procedure)| {
        (heading, verbs(procedure).flat_map(|verb| verb.forms).copied().collect())
    })
}

/// Each line that rolls one of a crawl's results again, picks one of its rows, or starts a note on
/// one.
#[cfg(feature = "cli")]
pub fn rows_to_pick(campaign: &crate::campaign::Campaign) -> crate::error::Result<Vec<String>> {
    let mut lines = Vec::new();
    for topic in super::names::topics_of(campaign.model()) {
        let word = topic.word();
        lines.push(format!("reroll {word}"));
        for row in campaign.tables()?.get(topic.table())?.rows.iter().take(200) {
            let name = row.name_and_rest().0;
            lines.extend([format!("pick {word} {name}"), format!("note {word} {name}: ")]);
        }
    }
    Ok(lines)
}

#[cfg(all(test, feature = "cli"))]
mod tests {
    use std::collections::BTreeSet;
    use std::fmt::Write;

    use crate::dungeon::Procedure;

    #[test]
    fn no_verb_of_an_underworld_is_hidden_by_another_with_the_same_word() {
        let mut taken = BTreeSet::new();
        for word in super::verbs(Procedure::Underworld).flat_map(|verb| verb.words) {
            assert!(taken.insert(word), "{word}");
        }
    }

    #[test]
    fn the_manual_lists_every_action() {
        let mut page = String::from(
            "# Actions\n\n\
             Each is typed after `undercroft do FILE`, at the prompt of `undercroft play`, or \
             under Any other action in the app.\nCapitals stand for what you fill in, and what is \
             in brackets may be left out.\n",
        );
        for (heading, forms) in super::manual() {
            write!(page, "\n## {heading}\n\n| Action | What it does |\n|---|---|\n").unwrap();
            for (usage, meaning) in forms {
                writeln!(page, "| `{}` | {meaning} |", usage.replace('|', "\\|")).unwrap();
            }
        }
        let path = concat!(env!("CARGO_MANIFEST_DIR"), "/docs/actions.md");
        if std::env::var("INSTA_UPDATE").is_ok_and(|update| update == "always") {
            std::fs::write(path, &page).unwrap();
        }
        let written = std::fs::read_to_string(path).unwrap().replace('\r', "");
        assert!(written == page, "INSTA_UPDATE=always cargo test writes it again");
    }
}
