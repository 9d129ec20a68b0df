//! The terms of play in our packs, and what the game in force has for each.
//!
//! Our packs keep to a small vocabulary, so a phrase is simply put for a phrase. No two of ours
//! have the same one in a game, so the swap can be undone.

use std::borrow::Cow;

use super::Table;
use crate::words::capitalised;

/// In a phrase: any whole number, which is carried over.
const NUMBER: &str = "{n}";

#[derive(Debug, Default)]
pub struct Terms {
    onward: Swaps,
    back: Swaps,
}

/// By their first byte in lower case, and then the longest first. Those that start with a number
/// are under `0`.
#[derive(Debug, Default)]
pub(super) struct Swaps(Vec<Vec<(String, String)>>);

impl Terms {
    pub fn of(table: &Table) -> Self {
        let pairs = table.rows.iter().map(|row| (row.text(), row.cell_at(Some(1))));
        let pairs = pairs.filter(|(ours, theirs)| !ours.is_empty() && !theirs.is_empty());
        let back = pairs.clone().map(|(ours, theirs)| (theirs, ours));
        Self { onward: Swaps::of(pairs), back: Swaps::of(back) }
    }

    pub fn is_empty(&self) -> bool {
        self.onward.0.is_empty()
    }

    /// Slots such as `{dc}` are left to be filled.
    pub fn spoken<'t>(&self, ours: &'t str) -> Cow<'t, str> {
        self.onward.in_text(ours)
    }

    /// Back in our vocabulary.
    pub fn unspoken<'t>(&self, theirs: &'t str) -> Cow<'t, str> {
        self.back.in_text(theirs)
    }
}

fn initial(text: &str) -> usize {
    match text.as_bytes().first() {
        Some(b'0'..=b'9' | b'{') => usize::from(b'0'),
        first => first.map_or(0, |byte| usize::from(byte.to_ascii_lowercase())),
    }
}

impl Swaps {
    pub fn of<'a>(pairs: impl Iterator<Item = (&'a str, &'a str)>) -> Self {
        let mut all: Vec<Vec<(String, String)>> = Vec::new();
        for (from, to) in pairs {
            all.resize(256, Vec::new());
            all[initial(from)].push((from.into(), to.into()));
        }
        for alike in &mut all {
            alike.sort_by_key(|(from, _)| (from.contains(NUMBER), std::cmp::Reverse(from.len())));
        }
        Self(all)
    }

    pub fn in_text<'t>(&self, text: &'t str) -> Cow<'t, str> {
        let bytes = text.as_bytes();
        let mut swapped = String::new();
        let mut done = 0;
        for at in (0..bytes.len()).filter(|_| !self.0.is_empty()) {
            let starts_a_word = at == 0 || !is_in_a_word(bytes[at - 1]);
            let Some(rest) = text.get(at..).filter(|_| at >= done && starts_a_word) else {
                continue;
            };
            let mut swaps = self.0[initial(rest)].iter();
            if let Some((length, phrase)) = swaps.find_map(|(from, to)| swap(rest, from, to)) {
                swapped = swapped + &text[done..at] + &phrase;
                done = at + length;
            }
        }
        if done == 0 { text.into() } else { (swapped + &text[done..]).into() }
    }
}

fn is_in_a_word(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || b"'{".contains(&byte)
}

/// If `text` starts with the phrase `from`: how long that is there, and what is put for it.
fn swap(text: &str, from: &str, to: &str) -> Option<(usize, String)> {
    let mut at = 0;
    let mut number = "";
    let mut wanted = from.as_bytes();
    while let Some((&letter, after)) = wanted.split_first() {
        if letter == b'{' {
            let (slot, after) = wanted.split_at(wanted.iter().position(|it| *it == b'}')? + 1);
            // "{n}0 minutes" leaves the last figure for its own nought.
            let kept = after.iter().take_while(|byte| byte.is_ascii_digit()).count();
            let figures = text.get(at..)?.bytes().take_while(u8::is_ascii_digit).count();
            let figures = figures.checked_sub(kept).filter(|figures| *figures > 0)?;
            if slot == NUMBER.as_bytes() {
                number = &text[at..at + figures];
            }
            at += figures;
            wanted = after;
        } else {
            let own = *text.as_bytes().get(at)?;
            (own == letter || at == 0 && own == letter.to_ascii_uppercase()).then_some(())?;
            at += 1;
            wanted = after;
        }
    }
    let is_a_plurals_own = from.ends_with('s') && text[at..].starts_with("' ");
    let runs_on = !is_a_plurals_own && text.as_bytes().get(at).is_some_and(|it| is_in_a_word(*it));
    let has_a_capital =
        text.starts_with(char::is_uppercase) && !from.starts_with(char::is_uppercase);
    let phrase = (!runs_on).then(|| to.replace(NUMBER, number))?;
    Some((at, if has_a_capital { capitalised(&phrase) } else { phrase }))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn phrases_are_swapped_whole_and_back_again() {
        let pairs = [("save against poison", "make a DC {dc} save"), ("{n} turns", "{n}0 minutes")];
        let terms = Terms {
            onward: Swaps::of(pairs.into_iter()),
            back: Swaps::of(pairs.into_iter().map(|(ours, theirs)| (theirs, ours))),
        };
        let ours =
            "Save against poison, or have 12 turns' sleep. Unsave against poisons; 3 turnstiles.";
        let theirs = "Make a DC {dc} save, or have 120 minutes' sleep. \
                      Unsave against poisons; 3 turnstiles.";
        assert_eq!(terms.spoken(ours), theirs);
        assert_eq!(terms.unspoken(&theirs.replace("{dc}", "14")), ours);
    }
}
