//! Reads the key of a row: the totals that bring it up.

use winnow::ascii::{Caseless, digit1};
use winnow::combinator::{
    alt, delimited, eof, opt, preceded, separated, separated_pair, terminated,
};
use winnow::token::{one_of, take_while};
use winnow::{Parser, Result as Parsed};

/// The lowest and highest total. An open end is the least or greatest number.
pub type TotalRange = (i64, i64);

pub const MONTHS: [&str; 12] =
    ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"];

/// As [`read`], from a cell. A spreadsheet makes `1-2` into `2-Jan`, or keeps it from that with
/// `="1-2"`.
pub fn read_cell(text: &str) -> Option<Vec<TotalRange>> {
    const LONGEST: usize = 43;
    if text.len() > LONGEST || !text.bytes().any(|byte| byte.is_ascii_digit()) {
        return None;
    }
    let text = text.trim_matches(['=', '"', '\'']);
    read(text.strip_suffix(".0").unwrap_or(text)).or_else(|| {
        let (a, b) = text.split_once('-')?;
        let month = |word: &str| {
            MONTHS.iter().position(|month| month.eq_ignore_ascii_case(word)).map(|at| at as i64 + 1)
        };
        let (month, day): (i64, i64) =
            month(a).zip(b.parse().ok()).or_else(|| month(b).zip(a.parse().ok()))?;
        Some(vec![(month.min(day), month.max(day))])
    })
}

/// As a referee would write it.
pub fn written(span: TotalRange) -> String {
    match span {
        (low, high) if low == high => low.to_string(),
        (low, i64::MAX) => format!("{low}+"),
        (i64::MIN, high) => format!("{high} or less"),
        (low, high) if low < 0 => format!("{low} to {high}"),
        (low, high) => format!("{low}-{high}"),
    }
}

/// With those that run on joined.
pub fn all_written(spans: &[TotalRange]) -> String {
    let runs = spans.chunk_by(|a, b| a.1.checked_add(1) == Some(b.0));
    runs.map(|run| written((run[0].0, run[run.len() - 1].1))).collect::<Vec<_>>().join(", ")
}

/// `50%`, `1 in 6` or `1/6`, as so many in so many.
/// A bare figure is a percentage; or a share, if it is under 1.
pub fn chance(text: &str) -> Option<(u32, u32)> {
    let text = text.trim().to_lowercase().replace("-in-", " in ");
    let fraction = text
        .split_once(" in ")
        .or(text.split_once('/'))
        .map(|(part, whole)| part.trim().parse().ok().zip(whole.trim().parse().ok()));
    let share = || {
        let figure: f64 = text.trim_end_matches('%').trim().replace(',', ".").parse().ok()?;
        let percent = if figure < 1.0 && !text.ends_with('%') { figure * 100.0 } else { figure };
        let hundredths =
            Some((percent * 100.0).round()).filter(|hundredths| *hundredths >= 0.0)? as u32;
        Some(if hundredths.is_multiple_of(100) {
            (hundredths / 100, 100)
        } else {
            (hundredths, 10_000)
        })
    };
    fraction
        .unwrap_or_else(share)
        .filter(|(part, whole)| part <= whole && (1..=1_000_000).contains(whole))
}

/// The percentage at either end of a row such as "Gold 50%", and the rest of it.
pub fn chance_in(text: &str) -> Option<((u32, u32), String)> {
    let is_mark = |letter: char| " :,()-–".contains(letter);
    let ends = [text.split_once(' '), text.rsplit_once(' ').map(|(rest, last)| (last, rest))];
    let (figure, rest) = ends
        .into_iter()
        .flatten()
        .find(|(figure, _)| figure.trim_matches(is_mark).ends_with('%'))?;
    Some((
        chance(figure.trim_matches(is_mark))?,
        rest.trim_start_matches("chance of ")
            .trim_matches(|letter| letter != ')' && is_mark(letter))
            .into(),
    ))
}

/// `3`, `3-5`, `97-00`, `1 or 2`, `10+`, `2 or less`, `< 15` and the like.
pub fn read(text: &str) -> Option<Vec<TotalRange>> {
    if let Ok(only) = text.parse::<u32>().map(i64::from)
        && only > 0
        && !text.starts_with('+')
    {
        return Some(vec![(only, only)]);
    }
    // Most cells are words, and the parser is slow to give up on those.
    if !text.contains(|letter: char| letter.is_ascii_digit()) {
        return None;
    }
    // In "-2--1" the second is a minus; in "1--3" the two are one dash.
    let joined = (!text.trim_start().starts_with('-')).then(|| text.replace("--", "-"));
    let text = joined.as_deref().unwrap_or(text);
    let between = alt((",", "/", Caseless("or")));
    let mut key = terminated(separated(1.., span, between), opt(one_of(['.', ')', ':'])));
    let mut spans: Vec<TotalRange> = key.parse(text.trim()).ok()?;
    for span in spans.iter_mut().filter(|span| span.0 > span.1 && !text.trim().contains(' ')) {
        // "00-05" starts at nought, and a table that counts down may have "11-7".
        *span = if text.trim().starts_with("00") {
            (0, span.1)
        } else if span.1 == 0 {
            (span.0, 10)
        } else {
            (span.1, span.0)
        };
    }
    spans.iter().all(|(low, high)| low <= high).then_some(spans)
}

fn span(input: &mut &str) -> Parsed<TotalRange> {
    let to = alt((dash.void(), Caseless("to").void()));
    let upward = alt((
        "+",
        Caseless("or more"),
        Caseless("or higher"),
        Caseless("and up"),
        Caseless("or above"),
        Caseless("or greater"),
        Caseless("and above"),
        Caseless("or better"),
    ));
    let downward = alt((
        Caseless("or less"),
        Caseless("or lower"),
        Caseless("or under"),
        Caseless("or below"),
        Caseless("or fewer"),
    ));
    let bare = alt((
        separated_pair(number, to, number),
        alt((terminated(number, upward), preceded(alt((">=", "≥")), number)))
            .map(|low| (low, i64::MAX)),
        alt((
            terminated(number, alt((downward.void(), (dash, eof).void()))),
            preceded(alt(("<=", "≤", Caseless("up to"))), number),
        ))
        .map(|high| (i64::MIN, high)),
        preceded('<', number).map(|limit| (i64::MIN, limit - 1)),
        preceded('>', number).map(|limit| (limit + 1, i64::MAX)),
        number.map(|only| (only, only)),
    ));
    delimited(space, bare, space).parse_next(input)
}

fn number(input: &mut &str) -> Parsed<i64> {
    let digits =
        digit1.verify_map(
            |digits: &str| if digits == "00" { Some(100) } else { digits.parse::<u32>().ok() },
        );
    let (negative, size) = delimited(space, (opt(dash), digits), space).parse_next(input)?;
    Ok(if negative.is_some() { -i64::from(size) } else { size.into() })
}

fn dash(input: &mut &str) -> Parsed<char> {
    one_of(['-', '−', '–', '—', '‑', '‐', '‒']).parse_next(input)
}

fn space(input: &mut &str) -> Parsed<()> {
    take_while(0.., char::is_whitespace).void().parse_next(input)
}

#[cfg(test)]
mod tests {
    use super::read;

    #[test]
    fn keys_as_they_are_printed() {
        for (text, low, high) in [
            ("3", 3, 3),
            ("3.", 3, 3),
            ("3)", 3, 3),
            ("3–5", 3, 5),
            ("01 - 05", 1, 5),
            ("3 to 6", 3, 6),
            ("97-00", 97, 100),
            ("00", 100, 100),
            ("0", 0, 0),
            ("10+", 10, i64::MAX),
            ("12 or more", 12, i64::MAX),
            ("2 or less", i64::MIN, 2),
            ("< 15", i64::MIN, 14),
            ("-2 - -1", -2, -1),
        ] {
            assert_eq!(read(text), Some(vec![(low, high)]), "{text}");
        }
        assert_eq!(read("1 or 2"), Some(vec![(1, 1), (2, 2)]));
        assert_eq!(read("1, 2"), read("1 or 2"));
        assert_eq!([read("3 orcs"), read("5 - 3"), read("")], [None, None, None]);
    }
}
