//! Finding places by any words of their entries, the likeliest first.

use super::NoteKind;
use std::cmp::Reverse;

use super::Entry;
use crate::words::plural;

/// How well a word that was typed matches one of an entry's, from worst to best.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Likeness {
    Inside,
    Start,
    /// The same word, in the singular or the plural.
    Same,
}

/// Where in an entry a word stands, from least to most telling.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Prominence {
    District,
    Prose,
    Creatures,
    Title,
}

pub struct Found<'a> {
    pub entry: Entry<'a>,
    /// The line that matches best.
    pub line: String,
}

/// One of an entry's texts.
struct Passage {
    part: Prominence,
    text: String,
    words: Vec<String>,
}

impl Passage {
    fn new(part: Prominence, text: String, more_words: &str) -> Self {
        Self { part, words: words_of(&format!("{text} {more_words}")), text }
    }

    fn likeness(&self, typed: &str) -> Option<Likeness> {
        let many = plural(typed);
        let likeness = |word: &String| match () {
            () if word == typed || *word == many || plural(word) == typed => Some(Likeness::Same),
            () if word.starts_with(typed) => Some(Likeness::Start),
            () => word.contains(typed).then_some(Likeness::Inside),
        };
        self.words.iter().filter_map(likeness).max()
    }
}

/// A hyphen between digits is part of a room's number, and a comma there of any number.
fn words_of(text: &str) -> Vec<String> {
    let text = without_possessives(&text.to_lowercase());
    let runs = text
        .split(|letter: char| !letter.is_alphanumeric() && !"-,".contains(letter))
        .map(|run| run.replace(',', ""));
    let words =
        runs.flat_map(|run| match run.starts_with(|letter: char| letter.is_ascii_digit()) {
            true => vec![run],
            false => run.split('-').map(String::from).collect(),
        });
    words.filter(|word| !word.is_empty()).collect()
}

/// Only at the end of a word, so that a quoted 'secret' stays whole.
fn without_possessives(text: &str) -> String {
    let text = text.replace('’', "'");
    let mut parts = text.split("'s");
    let mut kept = parts.next().unwrap_or_default().to_owned();
    for rest in parts {
        if rest.starts_with(char::is_alphanumeric) {
            kept.push_str("'s");
        }
        kept.push_str(rest);
    }
    kept
}

/// What an entry can be found by besides its own words.
pub struct Aliases {
    /// Its number with its level.
    pub handle: String,
    /// Its creatures' names, for one of them and for many.
    pub creatures: String,
}

/// The entries that have every word.
pub fn search<'a>(
    entries: impl Iterator<Item = (Entry<'a>, Aliases)>,
    typed: &str,
) -> Vec<Found<'a>> {
    let typed = words_of(typed);
    let rated = |(entry, aliases): (Entry<'a>, Aliases)| {
        let passages = passages_of(&entry, &aliases);
        let best_for = |typed: &String| {
            passages
                .iter()
                .filter_map(|passage| Some((passage.likeness(typed)?, passage.part)))
                .max()
        };
        let mut rating: Vec<(Likeness, Prominence)> =
            typed.iter().map(best_for).collect::<Option<_>>()?;
        // The worst match counts first.
        rating.sort_unstable();
        let shown = passages
            .iter()
            .filter(|passage| matches!(passage.part, Prominence::Prose | Prominence::Creatures));
        let best = shown.min_by_key(|passage| {
            Reverse(
                typed
                    .iter()
                    .filter_map(|typed| Some((passage.likeness(typed)?, passage.part)))
                    .max(),
            )
        });
        Some((
            rating,
            Found { line: best.map(|passage| passage.text.clone()).unwrap_or_default(), entry },
        ))
    };
    let mut found: Vec<_> = entries.filter(|_| !typed.is_empty()).filter_map(rated).collect();
    found.sort_by(|(a, _), (b, _)| b.cmp(a));
    found.into_iter().map(|(_, found)| found).collect()
}

fn passages_of(entry: &Entry, aliases: &Aliases) -> Vec<Passage> {
    let notes = entry.notes.iter().filter(|note| note.kind != NoteKind::Exits).map(|note| {
        let text = format!("{}: {}", note.kind.label(), note.text);
        match note.kind {
            NoteKind::Creatures => Passage::new(Prominence::Creatures, text, &aliases.creatures),
            _ => Passage::new(Prominence::Prose, text, ""),
        }
    });
    let heads = [
        Passage::new(Prominence::Title, entry.title(), &aliases.handle),
        Passage::new(Prominence::District, entry.district.into(), ""),
        Passage::new(Prominence::Prose, entry.glance.to_string(), ""),
    ];
    heads.into_iter().chain(notes).collect()
}
