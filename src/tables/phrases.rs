//! What a table says in plain words:
//! to roll again, what to do past its end, or to roll an encounter.

use super::Effect;
use crate::dice::Dice;

/// A table's own rule for a total beyond its last row.
#[derive(Debug, Clone, PartialEq)]
pub struct PastEnd {
    /// The last row is taken if it has not come up yet.
    pub last_once: bool,
    pub dice: Dice,
}

impl PastEnd {
    /// Reads "Past the end: roll d20+d10",
    /// or "Past the end: the last row once a visit, then roll d20+d12".
    pub fn read(text: &str) -> Option<Self> {
        let text = text.to_lowercase();
        let rule = text.split_once("past the end")?.1;
        Some(Self { last_once: rule.contains("last row"), dice: dice_in(rule).pop()?.1 })
    }
}

/// A row that sends the referee back to its own table.
#[derive(Debug, Clone)]
pub struct Again {
    pub times: usize,
    pub dice: Option<Dice>,
    /// The row has a result of its own as well.
    pub keeps: bool,
}

impl Again {
    pub fn read(text: &str) -> Option<Self> {
        if !text.contains("oll") && !text.contains("OLL") {
            return None;
        }
        let text = text.to_lowercase().replace("re-roll", "reroll");
        let phrases = [
            ("roll again twice", 2),
            ("reroll twice", 2),
            ("roll twice more", 2),
            ("roll twice", 2),
            ("roll two more times", 2),
            ("roll two times", 2),
            ("roll 2 times", 2),
            ("roll three times", 3),
            ("roll 3 times", 3),
            ("roll thrice", 3),
            ("roll once more", 1),
            ("roll again", 1),
            ("reroll", 1),
        ];
        phrases.into_iter().find_map(|(phrase, times)| {
            let (before, after) = text.split_once(phrase)?;
            let before = before.trim_end();
            let after = after.trim_start();
            let starts_a_clause = before.is_empty()
                || before.ends_with(['.', ',', ';', ':', '(', '!', '-', '–'])
                || before.ends_with(" and")
                || before.ends_with(" then");
            let dice = dice_in(after)
                .into_iter()
                .next()
                .filter(|(at, _)| at.start <= "using a ".len())
                .map(|(_, dice)| dice);
            let is_this_table = ["on this", "here", "and ", "ignor", "combin", "reroll"]
                .iter()
                .any(|word| after.starts_with(word));
            let ends_there = !after.starts_with(char::is_alphanumeric)
                || is_this_table
                || dice.is_some() && !after.contains("table");
            (starts_a_clause && ends_there).then(|| Self {
                times,
                dice,
                keeps: before.contains(char::is_alphanumeric),
            })
        })
    }
}

/// The dice that a sentence names, each with where it stands.
/// "d20 and add the depth" is `d20+depth`.
pub fn dice_in(text: &str) -> Vec<(std::ops::Range<usize>, Dice)> {
    let bytes = text.as_bytes();
    let mut found = Vec::new();
    let mut at = 0;
    while at + 1 < bytes.len() && found.len() < 8 {
        let is_a_die = b"dDwW".contains(&bytes[at])
            && (bytes[at + 1].is_ascii_digit() || bytes[at + 1] == b'%');
        let start = text[..if is_a_die { at } else { 0 }]
            .trim_end_matches(|letter: char| letter.is_ascii_digit())
            .len();
        at += 1;
        if !is_a_die || text[..start].ends_with(char::is_alphabetic) {
            continue;
        }
        let rest = &text[start..text.floor_char_boundary(start + 40)];
        let ends =
            rest.char_indices().filter(|(_, letter)| !letter.is_alphanumeric()).map(|(end, _)| end);
        let longest = ends
            .chain([rest.len()])
            .rev()
            .find_map(|end| Some((end, rest[..end].parse::<Dice>().ok()?)));
        let Some((end, dice)) = longest else { continue };
        let (end, dice) = match added_depth(&text[start + end..]).filter(|_| !dice.takes_depth()) {
            Some(more) => (end + more, format!("{dice}+depth").parse().unwrap_or(dice)),
            None => (end, dice),
        };
        at = start + end;
        // "Depth + d20"
        let head = text[..start].trim_end().strip_suffix('+').map(str::trim_end);
        let depth = head.and_then(|head| {
            head.len().checked_sub(5).filter(|from| {
                head.get(*from..).is_some_and(|word| word.eq_ignore_ascii_case("depth"))
            })
        });
        match depth.filter(|from| {
            found.last().is_none_or(|(last, _): &(std::ops::Range<usize>, _)| last.end <= *from)
        }) {
            Some(from) => found.push((from..at, format!("{dice}+depth").parse().unwrap_or(dice))),
            None => found.push((start..at, dice)),
        }
    }
    found
}

/// The length of "+ current layer" or ", adding the depth", at the start of some text.
fn added_depth(text: &str) -> Option<usize> {
    let head = text[..text.floor_char_boundary(48)].to_ascii_lowercase();
    let (at, word) = ["depth", "layer", "level"]
        .into_iter()
        .filter_map(|word| Some((head.find(word)?, word)))
        .min()?;
    let mut between = head[..at]
        .split(|letter: char| !letter.is_alphabetic() && letter != '\'')
        .filter(|word| !word.is_empty());
    let adds =
        head[..at].contains('+') || head[..at].contains("add") || head[..at].contains("plus");
    let joins = [
        "and", "then", "add", "adding", "plus", "the", "your", "their", "current", "party's",
        "new", "dungeon",
    ];
    (adds && between.all(|word| joins.contains(&word))).then_some(at + word.len())
}

/// What a row with no effect of its own asks for in so many words.
pub fn effects_asked_for(text: &str, is_an_event: bool) -> Vec<Effect> {
    let text = text.to_lowercase();
    let mut effects = Vec::new();
    for (number, clause) in text.split(['.', ';', '!']).enumerate() {
        let words: Vec<&str> = clause
            .split(|letter: char| !letter.is_alphanumeric())
            .filter(|word| !word.is_empty())
            .collect();
        let rolled = |thing: &str| {
            let at = words.iter().position(|word| word.trim_end_matches('s') == thing)?;
            let before = &words[at.saturating_sub(6)..at];
            let after = &words[at + 1..words.len().min(at + 4)];
            let is_named = is_an_event
                && thing == "encounter"
                && number == 0
                && at <= 2
                && !before.iter().any(|word| ["you", "they", "party"].contains(word));
            let is_denied = words[..at].iter().any(|word| {
                ["no", "not", "don", "never", "next", "signs", "traces"].contains(word)
            });
            let is_double = before.iter().any(|word| ["two", "twice", "2"].contains(word))
                || after.contains(&"twice");
            ((before.contains(&"roll") || is_named) && !is_denied)
                .then_some(1 + usize::from(is_double))
        };
        for (thing, effect) in [("encounter", Effect::Encounter), ("detail", Effect::Detail)] {
            if !effects.contains(&effect) {
                effects.extend(std::iter::repeat_n(effect, rolled(thing).unwrap_or(0)));
            }
        }
    }
    effects
}
