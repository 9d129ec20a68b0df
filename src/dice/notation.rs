//! Reads dice as books and blogs print them.

use winnow::ascii::{Caseless, digit1};
use winnow::combinator::{alt, delimited, not, opt, preceded, repeat, terminated};
use winnow::token::{one_of, take_while};
use winnow::{Parser, Result as Parsed};

use super::term::{MOST_DEPTH, Pool, Sign, Term};
use crate::error::{Error, Result};
use crate::words::grouped;

/// Also bounds how deep brackets go, and so the parser's recursion.
const MOST_LETTERS: usize = 200;
const MOST_DICE: u64 = 10_000;
const MOST_SIDES: u32 = 1_000_000;
const MOST_TOTAL: i64 = 1_000_000_000_000_000;
const HINT: &str = "write dice like d20, 2d6+1, 1d6x10, d%, d66, 4d6kh3 or d20+depth";

pub(super) fn read(text: &str) -> Result<Term> {
    if text.chars().nth(MOST_LETTERS).is_some() {
        return Err(Error::new(
            format!("a dice expression may have {MOST_LETTERS} characters at most"),
            HINT,
        ));
    }
    let term = sum.parse(text).map_err(|error| {
        let cause = match text[error.offset()..].trim() {
            "" => "no dice were given".to_owned(),
            rest if rest == text.trim() => format!("\"{rest}\" is not a dice expression"),
            rest => format!("\"{}\" cannot be read from \"{rest}\" on", text.trim()),
        };
        Error::new(cause, HINT)
    })?;
    match flaw(&term) {
        Some(cause) => Err(Error::new(format!("\"{}\": {cause}", text.trim()), HINT)),
        None => Ok(term),
    }
}

/// Why a well-formed expression cannot be rolled.
fn flaw(term: &Term) -> Option<String> {
    let (low, high) = term.range((-MOST_DEPTH, MOST_DEPTH));
    match term {
        _ if term.dice() > MOST_DICE => {
            Some(format!("{} dice is the most for one roll", grouped(MOST_DICE)))
        }
        Term::Exploding(pool) => flaw(&Term::Pool(*pool)),
        Term::Pool(pool) if pool.count == 0 => Some("there must be at least one die".into()),
        Term::Pool(pool) if !(1..=MOST_SIDES).contains(&pool.sides) => {
            Some(format!("a die has from 1 to {} sides", grouped(MOST_SIDES)))
        }
        Term::Pool(pool) if !(1..=pool.count).contains(&pool.keep) => {
            Some(format!("{} of {} dice cannot be kept", pool.keep, pool.count))
        }
        _ if low < -MOST_TOTAL || high > MOST_TOTAL => {
            Some(format!("totals stop at {}", grouped(MOST_TOTAL)))
        }
        Term::Negative(term) => flaw(term),
        Term::Both(left, _, right) => flaw(left).or_else(|| flaw(right)),
        _ => None,
    }
}

fn sum(input: &mut &str) -> Parsed<Term> {
    let sign = alt(('+'.value(Sign::Plus), minus.value(Sign::Minus)));
    (product, repeat(0.., (sign, product))).map(chain).parse_next(input)
}

fn product(input: &mut &str) -> Parsed<Term> {
    let sign = one_of(['*', 'x', 'X', '×']).value(Sign::Times);
    (factor, repeat(0.., (sign, factor))).map(chain).parse_next(input)
}

fn chain((first, rest): (Term, Vec<(Sign, Term)>)) -> Term {
    rest.into_iter().fold(first, |left, (sign, right)| Term::Both(left.into(), sign, right.into()))
}

fn factor(input: &mut &str) -> Parsed<Term> {
    let bare = alt((
        Caseless("depth").value(Term::Depth),
        pool,
        number.map(Term::Number),
        delimited('(', sum, ')'),
        delimited('[', sum, ']'),
        preceded(minus, factor).map(|term| Term::Negative(term.into())),
    ));
    delimited(space, bare, space).parse_next(input)
}

fn pool(input: &mut &str) -> Parsed<Term> {
    let count =
        terminated(opt(small), one_of(['d', 'D', 'w', 'W'])).parse_next(input)?.unwrap_or(1);
    let sides =
        alt((alt(("%", terminated("00", not(digit1)))).value(100), small)).parse_next(input)?;
    if opt('!').parse_next(input)?.is_some() {
        return Ok(Term::Exploding(Pool { count, sides, keep: count, highest: true }));
    }
    let end =
        alt((Caseless("kl").value(false), Caseless("kh").value(true), Caseless("k").value(true)));
    let kept = (end, opt(small)).map(|(highest, keep)| (highest, keep.unwrap_or(1)));
    // To drop the lowest is to keep the highest.
    let other_end = alt((Caseless("dl").value(true), Caseless("dh").value(false)));
    let dropped = alt(((other_end, opt(small)), (one_of(['d', 'D']).value(true), small.map(Some))))
        .map(|(highest, dropped)| (highest, count.saturating_sub(dropped.unwrap_or(1))));
    let (highest, keep) = opt(alt((kept, dropped))).parse_next(input)?.unwrap_or((true, count));
    Ok(match (count, sides) {
        (1, 66) => Term::D66,
        _ => Term::Pool(Pool { count, sides, keep, highest: highest || keep == count }),
    })
}

/// Digits, perhaps grouped in threes.
/// One too large to hold becomes the largest, for `flaw` to refuse.
fn number(input: &mut &str) -> Parsed<i64> {
    let group = (one_of([',', '\u{a0}', '\u{202f}']), take_while(3, '0'..='9'), not(digit1));
    let text = (digit1, repeat::<_, _, (), _, _>(0.., group)).take().parse_next(input)?;
    let digits = text.chars().filter_map(|letter| letter.to_digit(10));
    Ok(digits.fold(0, |number: i64, digit| number.saturating_mul(10).saturating_add(digit.into())))
}

fn small(input: &mut &str) -> Parsed<u32> {
    number.map(|number| u32::try_from(number).unwrap_or(u32::MAX)).parse_next(input)
}

fn minus(input: &mut &str) -> Parsed<char> {
    one_of(['-', '−', '–', '—']).parse_next(input)
}

fn space(input: &mut &str) -> Parsed<()> {
    take_while(0.., char::is_whitespace).void().parse_next(input)
}
