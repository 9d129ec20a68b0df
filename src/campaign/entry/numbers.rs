//! Numbers as a referee types them: in figures, in words, as a range or as dice.

use crate::dice::Dice;
use crate::tables::Roller;

const UNITS: [&str; 19] = [
    "one",
    "two",
    "three",
    "four",
    "five",
    "six",
    "seven",
    "eight",
    "nine",
    "ten",
    "eleven",
    "twelve",
    "thirteen",
    "fourteen",
    "fifteen",
    "sixteen",
    "seventeen",
    "eighteen",
    "nineteen",
];
const TENS: [&str; 8] =
    ["twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety"];
const MULTIPLES: [(&str, i64); 7] = [
    ("dozen", 12),
    ("score", 20),
    ("hundred", 100),
    ("thousand", 1000),
    ("pair", 2),
    ("couple", 2),
    ("brace", 2),
];
const VAGUE: [&str; 12] = [
    "some",
    "several",
    "many",
    "few",
    "a few",
    "lots",
    "a lot",
    "dozens",
    "hundreds",
    "a handful",
    "a number",
    "a group",
];

/// How many creatures there are.
pub enum Count {
    Figure(i64),
    /// "Three", "a dozen", or just "a".
    Word(i64),
    Range(i64, i64),
    Dice(Dice),
    Vague,
}

impl Count {
    /// The count that some words start with, and the rest of them.
    pub fn at_the_start_of(text: &str) -> Option<(Self, &str)> {
        // The longest wins: "two dozen", and not "two".
        let ends: Vec<usize> =
            text.match_indices(' ').map(|(at, _)| at).chain([text.len()]).take(5).collect();
        let (count, rest) = ends
            .into_iter()
            .rev()
            .find_map(|end| Some((Self::read(&text[..end])?, text[end..].trim())))?;
        let joins = match count {
            Self::Word(_) | Self::Vague if !rest.starts_with("of them") => &["of ", "x ", "× "][..],
            _ => &["x ", "× "],
        };
        Some((count, joins.iter().find_map(|join| rest.strip_prefix(join)).unwrap_or(rest)))
    }

    pub fn read(text: &str) -> Option<Self> {
        let text = text.trim().to_lowercase().replace(['–', '—'], "-");
        let figure = |text: &str| whole(text.trim()).map(i64::from);
        if let Some(count) = figure(text.trim_matches(['x', '×'])) {
            return Some(Self::Figure(count));
        }
        let ends = text.split_once('-').or_else(|| text.split_once(" to "));
        if let Some((low, high)) = ends.and_then(|(low, high)| figure(low).zip(figure(high))) {
            return Some(Self::Range(low.min(high), low.max(high)));
        }
        if VAGUE.contains(&text.as_str()) {
            return Some(Self::Vague);
        }
        let ends = text.split_once(" to ").or_else(|| text.split_once(" or "));
        if let Some((low, high)) = ends.and_then(|(low, high)| in_words(low).zip(in_words(high))) {
            return Some(Self::Range(low.min(high), low.max(high)));
        }
        in_words(&text).map(Self::Word).or_else(|| text.parse().ok().map(Self::Dice))
    }

    /// None if it is vague.
    pub fn settle(&self, roller: &mut Roller) -> Option<i64> {
        match self {
            Self::Figure(count) | Self::Word(count) => Some(*count),
            Self::Range(low, high) => {
                let sides = u32::try_from(high - low + 1).unwrap_or(u32::MAX);
                Some(low - 1 + roller.dice(&Dice::plain(1, sides)))
            }
            Self::Dice(dice) => Some(roller.dice(dice)),
            Self::Vague => None,
        }
    }
}

fn in_words(text: &str) -> Option<i64> {
    let unit =
        |word: &str| (1..).zip(UNITS).find(|(_, unit)| *unit == word).map(|(value, _)| value);
    let tens = |word: &str| {
        (2..).zip(TENS).find(|(_, tens)| *tens == word).map(|(value, _): (i64, _)| value * 10)
    };
    let multiple =
        |word: &str| MULTIPLES.iter().find(|(own, _)| *own == word).map(|(_, value)| *value);
    let single =
        |word: &str| ["a", "an"].contains(&word).then_some(1).or(unit(word)).or(tens(word));
    match text.split([' ', '-']).collect::<Vec<_>>()[..] {
        ["half", "a", "dozen"] => Some(6),
        [word] => single(word).or(multiple(word)),
        [first, second] => match multiple(second) {
            Some(times) => Some(single(first)? * times),
            None => Some(tens(first)? + unit(second).filter(|unit| *unit < 10)?),
        },
        _ => None,
    }
}

/// A whole number, whose thousands may be parted by commas or spaces.
pub fn whole(text: &str) -> Option<u32> {
    let groups: Vec<&str> = text.split([',', ' ', '\u{a0}']).collect();
    let is_digits =
        |group: &&str| !group.is_empty() && group.bytes().all(|byte| byte.is_ascii_digit());
    let is_grouped = groups.len() == 1
        || groups[0].len() <= 3 && groups[1..].iter().all(|group| group.len() == 3);
    (groups.iter().all(is_digits) && is_grouped).then(|| groups.concat().parse().ok()).flatten()
}

/// Whether the comma at a position parts the thousands of a number.
pub fn parts_thousands(text: &str, comma: usize) -> bool {
    text[..comma].ends_with(|letter: char| letter.is_ascii_digit())
        && text[comma + 1..].bytes().take_while(u8::is_ascii_digit).count() == 3
}
