//! Reads the key of a row: the totals that bring it up.

use winnow::ascii::{Caseless, digit1};
use winnow::combinator::{alt, delimited, opt, preceded, separated, separated_pair, terminated};
use winnow::token::{one_of, take_while};
use winnow::{Parser, Result as Parsed};

/// The lowest and highest total. An open end is the least or greatest number.
pub type Span = (i64, i64);

/// `3`, `3-5`, `97-00`, `1 or 2`, `10+`, `2 or less`, `< 15` and the like.
pub fn read(text: &str) -> Option<Vec<Span>> {
    let between = alt((",", "/", Caseless("or")));
    let mut key = terminated(separated(1.., span, between), opt(one_of(['.', ')', ':'])));
    key.parse(text.trim()).ok().filter(|spans: &Vec<Span>| spans.iter().all(|(low, high)| low <= high))
}

fn span(input: &mut &str) -> Parsed<Span> {
    let to = alt((dash.void(), Caseless("to").void()));
    let upward = alt(("+", Caseless("or more"), Caseless("or higher"), Caseless("and up")));
    let downward = alt((Caseless("or less"), Caseless("or lower")));
    let bare = alt((
        separated_pair(number, to, number),
        alt((terminated(number, upward), preceded(alt((">=", "≥")), number))).map(|low| (low, i64::MAX)),
        alt((terminated(number, downward), preceded(alt(("<=", "≤")), number))).map(|high| (i64::MIN, high)),
        preceded('<', number).map(|limit| (i64::MIN, limit - 1)),
        preceded('>', number).map(|limit| (limit + 1, i64::MAX)),
        number.map(|only| (only, only)),
    ));
    delimited(space, bare, space).parse_next(input)
}

fn number(input: &mut &str) -> Parsed<i64> {
    let digits = digit1.verify_map(|digits: &str| if digits == "00" { Some(100) } else { digits.parse::<u32>().ok() });
    let (negative, size) = delimited(space, (opt(dash), digits), space).parse_next(input)?;
    Ok(if negative.is_some() { -i64::from(size) } else { size.into() })
}

fn dash(input: &mut &str) -> Parsed<char> {
    one_of(['-', '−', '–', '—']).parse_next(input)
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
        assert_eq!([read("3 orcs"), read("5-3"), read("")], [None, None, None]);
    }
}
