//! Reads the figures of a stat block: hit dice, challenge, hit points and numbers appearing.

use crate::dice::Dice;
use crate::tables::phrases::dice_in;

/// What less than one hit die counts as.
pub const PUNY: f64 = 0.5;
const MOST: u32 = 1_000;

/// The number that a text starts with, and the rest.
fn leading(text: &str) -> Option<(u32, &str)> {
    let end = text.find(|letter: char| !letter.is_ascii_digit()).unwrap_or(text.len());
    Some((text[..end].parse().ok().filter(|number| *number <= MOST * MOST)?, &text[end..]))
}

/// `2`, `0.5`, `1/8` or `¼`, and whatever follows it.
pub fn figure_in(text: &str) -> Option<(f64, &str)> {
    let text = text.trim_start_matches(['=', '"', '\'', '(', ' ']);
    let signs = [("½", 0.5), ("¼", 0.25), ("⅛", 0.125), ("⅓", 1.0 / 3.0)];
    if let Some(found) = signs.iter().find_map(|(sign, it)| Some((*it, text.strip_prefix(sign)?))) {
        return Some(found);
    }
    let (whole, rest) = leading(text)?;
    let under = rest.strip_prefix(['/', '⁄']).and_then(leading).filter(|(under, _)| whole < *under);
    let decimals = rest.strip_prefix(['.', ',']).and_then(leading).filter(|_| whole == 0);
    // A spreadsheet makes 1/2 into 2-Jan.
    let is_a_date = rest.get(..4).is_some_and(|month| month.eq_ignore_ascii_case("-jan"));
    Some(match (under, decimals) {
        // "8/12/16" is a choice of three.
        (Some((under @ ..=20, rest)), _) if whole == 1 || under <= 4 => {
            (f64::from(whole) / f64::from(under), rest)
        }
        (_, Some((_, after))) => {
            (format!("0.{}", &rest[1..rest.len() - after.len()]).parse().ok()?, after)
        }
        _ if is_a_date => ((1.0 / f64::from(whole.max(1))).min(PUNY), ""),
        _ => (whole.into(), rest),
    })
}

/// With what is added to them: `6+1*` is 6 and 1.
pub fn hit_dice(text: &str) -> Option<(f64, i64)> {
    let (dice, rest) = figure_in(text)?;
    let rest = rest.trim_start_matches(['*', ' ']).to_lowercase();
    let sides = rest.strip_prefix('d').and_then(leading);
    let rest = sides.map_or(rest.as_str(), |(_, rest)| rest).trim_start();
    let added =
        |signs: &[char]| Some(i64::from(leading(rest.strip_prefix(signs)?.trim_start())?.0));
    // "6-8" is a range, and "1-1" is not.
    let less = added(&['-', '−', '–']).filter(|less| *less as f64 <= dice);
    let plus = added(&['+']).or(less.map(|less| -less)).unwrap_or(0);
    let is_in_points = ["hp", "hit p", "point"].iter().any(|word| rest.starts_with(word));
    let is_puny = is_in_points
        || dice == 0.0
        || dice == 1.0 && (plus < 0 || sides.is_some_and(|(sides, _)| sides <= 4));
    Some(if is_puny { (PUNY, 0) } else { (dice.min(MOST.into()), plus) })
}

/// Its dice, where they are given: "52 (7d8+21)". "2-8" is a range, and not a sum.
pub fn hit_points(text: &str) -> Option<Dice> {
    let rolled = || dice_in(text).into_iter().next().map(|(_, dice)| dice);
    let alone = number_in(text).or_else(|| text.parse().ok());
    alone.or_else(rolled).or_else(|| leading(text)?.0.to_string().parse().ok())
}

/// Those that some hit dice come to.
pub fn rolled_on(hit_dice: f64, plus: i64, sides: u32) -> Option<Dice> {
    match hit_dice < 1.0 {
        true => Some(Dice::plain(1, (f64::from(sides) * hit_dice).ceil().max(1.0) as u32)),
        false => format!("{}d{sides}{plus:+}", hit_dice as u32).parse().ok(),
    }
}

/// `2d4`, `3` or `2-8`.
pub fn number_in(text: &str) -> Option<Dice> {
    let text = text.trim();
    let range = text.split_once(['-', '–', '—']).and_then(|(low, high)| {
        Some((low.trim().parse::<u32>().ok()?, high.trim().parse::<u32>().ok()?))
    });
    match range.filter(|(low, high)| low < high) {
        Some((_, high)) if high > MOST * MOST => None,
        Some((low @ 1.., high)) if high % low == 0 && low <= 10 => {
            Some(Dice::plain(low, high / low))
        }
        Some((low, high)) => format!("1d{}{:+}", high - low + 1, i64::from(low) - 1).parse().ok(),
        None if text
            .starts_with(|letter: char| letter.is_ascii_digit() || "dD(".contains(letter)) =>
        {
            text.parse().ok()
        }
        None => None,
    }
}

/// The first in "1d6, Wild 2d8" or "1d4 (2d6)". None in "Wild 2d4", or "0 (1d6)".
pub fn number_underground(text: &str) -> Option<Dice> {
    let first = number_in(text).or_else(|| number_in(text.split([',', '(', ' ', ';']).next()?))?;
    (first.range(1).1 > 0).then_some(first)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ranges_are_dice() {
        assert_eq!(hit_points("2-8"), Some(Dice::plain(2, 4)));
        assert_eq!(number_in("0-4294967295"), None);
    }

    #[test]
    fn hit_dice_as_they_are_printed() {
        for (text, danger) in [
            ("6+1*", 6.0),
            ("1-1", 0.5),
            ("2-1", 2.0),
            ("1/2 (1d4 hit points)", 0.5),
            ("½", 0.5),
            ("1/4", 0.25),
            ("1 hit point", 0.5),
            ("1d4 hp", 0.5),
            ("3d8+2", 3.0),
            ("12+3* (+10)", 12.0),
            ("1 (4hp)", 1.0),
            ("8/12/16", 8.0),
        ] {
            assert_eq!(hit_dice(text).map(|(dice, _)| dice), Some(danger), "{text}");
        }
    }
}
