//! Small pieces of English: numbers, lists and capitals.

pub const WINDS: [&str; 8] =
    ["north", "north-east", "east", "south-east", "south", "south-west", "west", "north-west"];

/// Which of the winds a heading in degrees is nearest to.
pub fn wind_of(heading: i32) -> usize {
    (heading as usize + 22) / 45 % 8
}

/// `12500` as "12,500".
pub fn grouped(number: impl Into<i128>) -> String {
    let number: i128 = number.into();
    let digits = number.unsigned_abs().to_string();
    let mut text = String::from(if number < 0 { "-" } else { "" });
    for (index, digit) in digits.chars().enumerate() {
        if index > 0 && (digits.len() - index).is_multiple_of(3) {
            text.push(',');
        }
        text.push(digit);
    }
    text
}

/// "1 room" or "3 rooms".
pub fn counted(count: usize, one: &str, many: &str) -> String {
    format!("{} {}", grouped(count as u64), if count == 1 { one } else { many })
}

/// "a", "a and b" or "a, b and c".
pub fn listed<T: AsRef<str>>(items: &[T]) -> String {
    let items: Vec<&str> = items.iter().map(AsRef::as_ref).collect();
    match items.split_last() {
        Some((last, rest)) if !rest.is_empty() => format!("{} and {last}", rest.join(", ")),
        _ => items.concat(),
    }
}

pub fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().map(|first| first.to_uppercase().chain(letters).collect()).unwrap_or_default()
}

/// With a stop, unless it has one or is empty.
pub fn closed(text: &str) -> String {
    let is_closed = text.is_empty()
        || text.trim_end_matches(['"', '”', '’', '\'']).ends_with(['.', '!', '?', '…', ':']);
    text.to_owned() + if is_closed { "" } else { "." }
}

/// With a capital and a stop; empty if it is.
pub fn sentence(text: &str) -> String {
    closed(&capitalised(text))
}

/// With single spaces between its words, and no line break.
pub fn on_one_line(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// The referee's prose, with its lines and paragraphs, and no other spacing.
pub fn in_lines(text: &str) -> String {
    let mut lines: Vec<String> = text.trim().lines().map(on_one_line).collect();
    lines.dedup_by(|next, last| next.is_empty() && last.is_empty());
    lines.join("\n")
}

/// Those that are not empty, as one run of sentences.
pub fn sentences<T: AsRef<str>>(parts: impl IntoIterator<Item = T>) -> String {
    let parts =
        parts.into_iter().map(|part| sentence(part.as_ref())).filter(|part| !part.is_empty());
    parts.collect::<Vec<_>>().join(" ")
}

/// Some prose, cut short to stand as a name.
pub fn opening_clause(text: &str) -> &str {
    text.split(['.', ',', ';', ':', '\n']).next().unwrap_or_default()
}

/// A name less what is in brackets after it, which is for the referee.
pub fn bare(name: &str) -> &str {
    name.split(" (").next().unwrap_or_default()
}

/// A name as it is matched with what someone typed:
/// with no capitals, marks, article or closing brackets.
pub fn loosely(name: &str) -> String {
    let name = bare(name).to_lowercase().replace(['\'', '’'], "");
    let words: Vec<&str> = name
        .split(|letter: char| !letter.is_alphanumeric())
        .filter(|word| !word.is_empty())
        .collect();
    match &words[..] {
        [] => name.trim().into(),
        ["the" | "a" | "an", rest @ ..] if !rest.is_empty() => rest.join(" "),
        words => words.join(" "),
    }
}

/// Those that have the name that was typed; or, failing that, those in whose name it starts a word.
pub fn called<T: Clone>(
    typed: &str,
    all: impl IntoIterator<Item = T>,
    name: impl Fn(&T) -> String,
) -> Vec<T> {
    let all: Vec<T> = all.into_iter().collect();
    let loose = loosely(typed);
    let tests: [&dyn Fn(&str) -> bool; 3] = [
        &|name| name.eq_ignore_ascii_case(typed.trim()),
        &|name| loosely(name) == loose,
        &|name| !loose.is_empty() && format!(" {}", loosely(name)).contains(&format!(" {loose}")),
    ];
    let mut found = tests
        .iter()
        .map(|test| all.iter().filter(|one| test(&name(one))).cloned().collect::<Vec<T>>());
    found.find(|found| !found.is_empty()).unwrap_or_default()
}

/// The `index`th of a, b, ... z, aa, ab, ...
pub fn letters(index: usize) -> String {
    let last = char::from(b'a' + (index % 26) as u8);
    if index < 26 { last.into() } else { format!("{}{last}", letters(index / 26 - 1)) }
}

/// "Troglodytes", "Harpies" or "Eyes of the Deep". A name that looks plural already stays so.
pub fn plural(name: &str) -> String {
    const ENDINGS: [(&str, &str); 18] = [
        ("uman", "umans"),
        ("aman", "amans"),
        ("man", "men"),
        ("men", "men"),
        ("folk", "folk"),
        ("lf", "lves"),
        ("rf", "rves"),
        ("ief", "ieves"),
        ("ss", "sses"),
        ("us", "uses"),
        ("s", "s"),
        ("x", "xes"),
        ("ch", "ches"),
        ("sh", "shes"),
        ("ey", "eys"),
        ("ay", "ays"),
        ("oy", "oys"),
        ("y", "ies"),
    ];
    let (head, tail) = name.split_at(name.find(" of ").or(name.find(" (")).unwrap_or(name.len()));
    let irregular =
        ENDINGS.iter().find_map(|(one, many)| Some(format!("{}{many}", head.strip_suffix(one)?)));
    irregular.unwrap_or_else(|| format!("{head}s")) + tail
}

/// "Troglodyte", "harpy" or "eye of the deep". A name that looks singular already stays so.
pub fn singular(name: &str) -> String {
    const ENDINGS: [(&str, &str); 15] = [
        ("mbies", "mbie"),
        ("ixies", "ixie"),
        ("nies", "nie"),
        ("ies", "y"),
        ("lves", "lf"),
        ("rves", "rf"),
        ("ieves", "ief"),
        ("sses", "ss"),
        ("ches", "ch"),
        ("xes", "x"),
        ("men", "man"),
        ("ss", "ss"),
        ("us", "us"),
        ("is", "is"),
        ("s", ""),
    ];
    let (head, tail) = name.split_at(name.find(" of ").unwrap_or(name.len()));
    let found =
        ENDINGS.iter().find_map(|(many, one)| Some(format!("{}{one}", head.strip_suffix(many)?)));
    found.unwrap_or_else(|| head.into()) + tail
}

/// The parts of a text between some marks, which do not count inside brackets.
pub fn split_outside_brackets<'a>(text: &'a str, marks: &[&str]) -> Vec<&'a str> {
    let mut parts = Vec::new();
    let mut start = 0;
    let mut depth = 0_u32;
    for (at, letter) in text.char_indices() {
        depth =
            depth.saturating_add(u32::from(letter == '(')).saturating_sub(u32::from(letter == ')'));
        if let Some(mark) =
            marks.iter().find(|mark| depth == 0 && at >= start && text[at..].starts_with(**mark))
        {
            parts.push(text[start..at].trim());
            start = at + mark.len();
        }
    }
    parts.push(text[start..].trim());
    parts.retain(|part| !part.is_empty());
    parts
}

/// "a door", "an altar", or "bones".
pub fn with_article(noun: &str) -> String {
    match noun {
        _ if noun.ends_with('s') && !noun.ends_with("is") && !noun.ends_with("us")
            || ["straw", "rubble", "fungus"].contains(&noun) =>
        {
            noun.into()
        }
        _ if noun.starts_with(['a', 'e', 'i', 'o', 'u']) => format!("an {noun}"),
        _ => format!("a {noun}"),
    }
}

/// Such as "1 h 20 min".
pub fn time_of(turn: u32) -> String {
    let minutes = u64::from(turn) * 10;
    format!("{} h {:02} min", minutes / 60, minutes % 60)
}

/// As it is read aloud: "four", but "40".
pub fn spelled_out(number: u32) -> String {
    const SMALL: [&str; 13] = [
        "no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten",
        "eleven", "twelve",
    ];
    SMALL.get(number as usize).map_or_else(|| grouped(number), |word| (*word).into())
}

/// Such as "Hall of Mirrors".
pub fn in_title_case(text: &str) -> String {
    let is_small = |word: &str| ["of", "the", "and", "in", "for", "a"].contains(&word);
    let words =
        text.split(' ').map(|word| if is_small(word) { word.into() } else { capitalised(word) });
    capitalised(&words.collect::<Vec<_>>().join(" "))
}

pub fn quoted(names: &[String]) -> String {
    listed(&names.iter().map(|name| format!("\"{name}\"")).collect::<Vec<_>>())
}

#[cfg(feature = "app")]
pub fn ago(age: std::time::Duration) -> String {
    match age.as_secs() / 60 {
        ..2 => "just now".into(),
        minutes @ 2..120 => format!("{minutes} minutes ago"),
        minutes @ 120..2880 => format!("{} hours ago", minutes / 60),
        minutes => format!("{} days ago", minutes / 1440),
    }
}

/// Such as "3 hours ago, after 41 actions: The Salt Vaults".
#[cfg(feature = "app")]
pub fn backup_in_words(age: std::time::Duration, state: Option<(u32, String)>) -> String {
    let state = state.map_or("which cannot be read as it is".into(), |(actions, name)| {
        format!("after {}: {name}", counted(actions as usize, "action", "actions"))
    });
    format!("{}, {state}", ago(age))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn english() {
        assert_eq!(
            [grouped(999), grouped(-1000), grouped(1_234_567)],
            ["999", "-1,000", "1,234,567"]
        );
        assert_eq!([listed(&["a"]), listed(&["a", "b", "c"])], ["a", "a, b and c"]);
        assert_eq!(capitalised("élan"), "Élan");
        assert_eq!([plural("envoy"), plural("harpy")], ["envoys", "harpies"]);
        assert_eq!([letters(0), letters(25), letters(26)], ["a", "z", "aa"]);
    }
}
