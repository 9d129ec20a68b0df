//! The names of tables and rows, and the calls that one makes to another.

use super::keys::{self, TotalRange};

/// A name as it is compared: in any letter case or spacing, and singular or plural.
pub fn plain(name: &str) -> String {
    let name = name.trim().trim_end_matches(['s', 'S', ':']);
    if name.is_ascii() && !name.contains("  ") {
        return name.to_ascii_lowercase();
    }
    name.split_whitespace()
        .collect::<Vec<_>>()
        .join(" ")
        .to_lowercase()
        .replace(['’', '‘'], "'")
        .replace(['“', '”'], "\"")
}

/// Splits a row's text at the end of its name, if it begins with one.
pub fn name_and_rest(text: &str) -> (&str, &str) {
    const LONGEST: usize = 60;
    let head = &text[..text.floor_char_boundary(LONGEST + 4)];
    let ends_a_word = |at: usize| {
        text[..at].rsplit([' ', '(']).next().is_some_and(|word| word.chars().count() > 2)
    };
    let is_outside = |at: usize| text[..at].rfind(['(', '[']) <= text[..at].rfind([')', ']']);
    let marks = [": ", " – ", " — ", "—", " - ", ". ", "! "].into_iter().filter_map(|mark| {
        let mut found = head.match_indices(mark).map(|(at, _)| at);
        Some((
            found.find(|at| *at > 0 && is_outside(*at) && (mark != ". " || ends_a_word(*at)))?,
            mark,
        ))
    });
    match marks.min() {
        // What is in brackets after a name is a part of that.
        Some((at, "! " | ". ")) if text[at + 2..].starts_with('(') && text.ends_with(')') => {
            (text, "")
        }
        Some((at, "! ")) => (&text[..=at], text[at + 1..].trim()),
        Some((at, mark)) => (text[..at].trim(), text[at + mark.len()..].trim()),
        None => (text, ""),
    }
}

/// "Encounters, depth 2" and "Level 2 encounters" are the Encounters of depth 2.
pub fn family(name: &str) -> Option<(String, TotalRange)> {
    let name = name.to_lowercase().replace(['(', ')', ',', ':'], " ");
    let mut words: Vec<&str> =
        name.split_whitespace().map(|word| if word == "lvl" { "level" } else { word }).collect();
    // "2nd level" and "second level" are "level 2".
    const ORDINALS: [&str; 9] =
        ["first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth"];
    const FIGURES: &str = "123456789";
    for at in 1..words.len() {
        let spelt = ORDINALS.iter().position(|word| *word == words[at - 1]);
        let figure =
            ["st", "nd", "rd", "th"].iter().find_map(|end| words[at - 1].strip_suffix(end));
        let figure = figure.filter(|figure| figure.parse::<u32>().is_ok());
        if let Some(figure) = spelt.map(|at| &FIGURES[at..=at]).or(figure)
            && ["level", "floor"].contains(&words[at])
        {
            words[at - 1] = words[at];
            words[at] = figure;
        }
    }
    let at = words.iter().position(|word| {
        const LEVELS: [&str; 9] =
            ["depth", "level", "layer", "floor", "nível", "nivel", "niveau", "livello", "ebene"];
        LEVELS.contains(&word.trim_end_matches('s'))
    })?;
    let span = *keys::read(words.get(at + 1)?)?.first()?;
    let filler = |word: &&str| ["-", "–", "—", "for", "at", "on", "dungeon"].contains(word);
    let rest: Vec<&str> =
        words[..at].iter().chain(&words[at + 2..]).copied().filter(|word| !filler(word)).collect();
    Some((rest.join(" "), span))
}

/// `[[Table]]`, `[[Table|shown]]`, `[[Page#Table]]` or `[[Page#^id]]`.
#[derive(Clone, Copy)]
pub struct Call<'a> {
    pub before: &'a str,
    pub table: &'a str,
    /// What to write if there is no such table.
    pub shown: &'a str,
    pub after: &'a str,
}

impl<'a> Call<'a> {
    fn first_in(text: &'a str) -> Option<Self> {
        let (head, after) = text
            .split_once("[[")
            .and_then(|(before, rest)| Some(text.split_at(before.len() + 2 + rest.find("]]")?)))?;
        let (before, inside) = head.rsplit_once("[[")?;
        let (target, alias) = inside.split_once('|').unwrap_or((inside, ""));
        let table = target.rsplit(['#', '^']).next().unwrap_or_default().trim();
        Some(Self {
            before,
            table,
            shown: if alias.is_empty() { table } else { alias.trim() },
            after: &after[2..],
        })
    }

    pub fn all_in(text: &'a str) -> impl Iterator<Item = Self> {
        std::iter::successors(Self::first_in(text), |call| Self::first_in(call.after))
    }

    /// `text`, with each call as `rewrite` has it.
    pub fn rewritten(
        text: &'a str,
        between: impl Fn(&str) -> String,
        mut rewrite: impl FnMut(Self) -> String,
    ) -> String {
        let mut written = String::new();
        let mut rest = text;
        for call in Self::all_in(text) {
            written = written + &between(call.before) + &rewrite(call);
            rest = call.after;
        }
        written + &between(rest)
    }
}
