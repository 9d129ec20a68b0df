//! The text of a line or a cell, without its markup.

use std::borrow::Cow;

use pulldown_cmark::{Event, Parser, Tag, TagEnd};

use crate::dice::Dice;

/// These two never stop early, and so are done many bytes at a time.
fn has_byte(text: &str, is_it: impl Fn(u8) -> bool) -> bool {
    text.bytes().fold(false, |found, byte| found | is_it(byte))
}

fn has_pair(text: &str, [first, second]: [u8; 2]) -> bool {
    let bytes = text.as_bytes();
    let pairs = bytes.iter().zip(bytes.get(1..).unwrap_or_default());
    pairs.fold(false, |found, (one, next)| found | ((*one == first) & (*next == second)))
}

/// One ordinary space between words, and none of the characters that cannot be shown.
pub fn tidy(text: &str) -> String {
    let text = text.trim_ascii();
    const UNSEEN: [char; 3] = ['\u{200b}', '\u{feff}', '\u{ad}'];
    let is_untidy = |letter: char| {
        letter != ' ' && letter.is_whitespace() || letter.is_control() || UNSEEN.contains(&letter)
    };
    let is_ascii = !has_byte(text, |byte| !(b' '..=b'~').contains(&byte));
    if (is_ascii || !text.contains(is_untidy)) && !has_pair(text, *b"  ") {
        return text.to_owned();
    }
    let text = text.replace(UNSEEN, "");
    let words = text
        .split(|letter: char| letter.is_whitespace() || letter.is_control())
        .filter(|word| !word.is_empty());
    words.collect::<Vec<_>>().join(" ")
}

/// Less the tags of HTML that it has. One that is never closed may be the referee's own text.
pub fn without_tags(text: &str) -> Cow<'_, str> {
    const BLOCKS: [&str; 5] = ["p", "li", "ul", "ol", "div"];
    const INLINE: [&str; 11] =
        ["b", "i", "u", "a", "em", "strong", "span", "sup", "small", "font", "code"];
    if !text.contains("</") {
        return text.into();
    }
    let lower = text.to_ascii_lowercase();
    let closed: Vec<&str> = BLOCKS
        .into_iter()
        .chain(INLINE)
        .filter(|tag| lower.contains(&format!("</{tag}>")))
        .collect();
    let mut pieces = text.split('<');
    let start = pieces.next().unwrap_or_default().to_owned();
    let without_its_tag = |text: String, piece: &str| {
        let (tag, rest) = piece.split_once('>').unwrap_or(("", piece));
        let name = tag.trim_start_matches('/').split(' ').next().unwrap_or_default().to_lowercase();
        match closed.contains(&name.as_str()) {
            true if BLOCKS.contains(&name.as_str()) => text + " " + rest,
            true => text + rest,
            false => text + "<" + piece,
        }
    };
    pieces.fold(start, without_its_tag).into()
}

/// What Obsidian's `dice: …` rolls, as calls.
fn as_calls(roll: &str) -> String {
    /// Of the results that one roll may ask for.
    const MOST: usize = 20;
    let roll = roll.replace("\\|", "|");
    let in_a_link = || Some(("", roll.split_once("](")?.1.split_once(')')?));
    let in_brackets =
        roll.split_once("[[").and_then(|(count, rest)| Some((count, rest.split_once("]]")?)));
    let Some((count, (target, after))) = in_brackets.or_else(in_a_link) else {
        return format!("[[{}]]", roll.split('|').next().unwrap_or_default());
    };
    let options = ["", "nodice", "noform", "form", "render", "norender", "text", "-"];
    let column = after.split('|').map(str::trim).find(|word| !options.contains(word));
    let call = format!("[[{target}{}]]", column.map(|it| format!(": {it}")).unwrap_or_default());
    let times = count.trim().trim_end_matches('d').parse().unwrap_or(1_usize).clamp(1, MOST);
    vec![call; times].join(", ")
}

fn has_markup(text: &str) -> bool {
    let is_a_mark = |byte| matches!(byte, b'*' | b'_' | b'`' | b'\\' | b'<' | b'&');
    has_byte(text, is_a_mark) || has_pair(text, *b"](")
}

/// Most markup is only some whole words in bold, which is not worth starting a parser for.
fn without_plain_bold(text: &str) -> Option<String> {
    let mut words = String::with_capacity(text.len());
    let mut rest = text;
    while let Some(star) = rest.find('*') {
        let (before, after) = rest.split_at(star);
        let after = after.strip_prefix("**")?;
        let (bold, after) = after.split_at(after.find('*')?);
        rest = after.strip_prefix("**")?;
        let is_whole = bold.starts_with(char::is_alphanumeric)
            && bold.ends_with(char::is_alphanumeric)
            && !rest.starts_with('*');
        is_whole.then(|| words.extend([before, bold]))?;
    }
    words += rest;
    // Brackets and breaks have meanings of their own, to the parser.
    (!has_markup(&words) && !has_byte(text, |byte| byte == b']' || byte < b' ')).then_some(words)
}

/// Markdown as plain words. Obsidian's `dice: …` becomes a call.
pub fn unmarked(text: &str) -> String {
    if !has_markup(text) || text.len() > super::MOST_LETTERS {
        return tidy(text);
    }
    without_plain_bold(text).map_or_else(|| parsed(text), |words| tidy(&words))
}

fn parsed(text: &str) -> String {
    // The letter in front keeps "1. Gold" from being read as a list.
    let source = format!("x {}", without_tags(text).trim());
    let mut words = String::new();
    for (event, span) in Parser::new(&source).into_offset_iter() {
        match event {
            Event::Code(code) => match code.trim().split_once(':') {
                Some(("dice" | "dice-mod" | "dice+" | "dice-", roll)) => {
                    words.push_str(&as_calls(roll.trim()));
                }
                _ => words.push_str(&code),
            },
            Event::InlineHtml(tag) if tag.to_lowercase().starts_with("<br") => words.push(' '),
            Event::InlineHtml(tag) if tag.starts_with("<!--") => {}
            Event::Text(more) | Event::InlineHtml(more) => words.push_str(&more),
            // The stars of `1d6*10*2` are not emphasis.
            Event::Start(Tag::Emphasis) | Event::End(TagEnd::Emphasis)
                if source[..span.start]
                    .ends_with(|letter: char| letter.is_ascii_digit() || letter == ')') =>
            {
                words.push('*');
            }
            _ => {}
        }
    }
    // "`dice: 1d4`+1" is one roll.
    let mut pieces = words.strip_prefix('x').unwrap_or(&words).split("]]+");
    let start = pieces.next().unwrap_or_default().to_owned();
    tidy(&pieces.fold(start, |text, piece| {
        let (more, rest) = piece
            .split_at(piece.find(|letter: char| !letter.is_ascii_digit()).unwrap_or(piece.len()));
        let is_dice = !more.is_empty()
            && text.rsplit("[[").next().is_some_and(|dice| dice.parse::<Dice>().is_ok());
        if is_dice { format!("{text}+{more}]]{rest}") } else { format!("{text}]]+{piece}") }
    }))
}

/// The cells of a row of a pipe table. A pipe that is escaped, or is inside a call, parts nothing.
pub fn cells(line: &str) -> Vec<String> {
    let line = line.trim();
    let line = line.strip_prefix('|').unwrap_or(line);
    if !has_byte(line, |byte| matches!(byte, b'\\' | b'[')) {
        let mut cells = Vec::with_capacity(line.bytes().filter(|byte| *byte == b'|').count());
        let words_of = if has_markup(line) { unmarked } else { tidy };
        cells.extend(line.split_terminator('|').map(words_of));
        return cells;
    }
    let mut cells = Vec::new();
    let mut start = 0;
    let mut shielded = 0;
    let last_close = line.rfind("]]").unwrap_or(0);
    for (at, byte) in line.bytes().enumerate() {
        match byte {
            _ if at < shielded => {}
            b'\\' => shielded = at + 2,
            b'[' if at < last_close && line[at..].starts_with("[[") => {
                shielded = at + line[at..].find("]]").unwrap_or(0)
            }
            b'`' if line[at..].starts_with("`dice") => {
                shielded = at + line[at + 1..].find('`').map_or(0, |end| end + 2);
            }
            b'|' => cells.push(unmarked(&line[std::mem::replace(&mut start, at + 1)..at])),
            _ => {}
        }
    }
    cells.extend((start < line.len()).then(|| unmarked(&line[start..])));
    cells
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    proptest! {
        #![proptest_config(ProptestConfig {
            cases: 5_000,
            rng_seed: RngSeed::Fixed(1),
            ..ProptestConfig::default()
        })]

        #[test]
        fn plain_bold_is_read_as_the_parser_reads_it(
            text in r"(\*\*[aé1 ]{1,3}\*\*|\*\*|[*a1é .,:!#>()\[\]+-]){1,8}"
        ) {
            prop_assert_eq!(super::unmarked(&text), super::parsed(&text));
        }
    }
}
