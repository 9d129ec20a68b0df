//! Telling a table's title, and the die that it states.

use crate::dice::Dice;
use crate::tables::phrases::dice_in;

/// A heading or header, less its die: "Events (roll d20)" is Events.
pub fn title(text: &str) -> (String, Option<Dice>) {
    // Of "d6/d12", the larger reaches every row.
    let found = dice_in(text).into_iter().reduce(|(first, small), (second, large)| {
        let is_a_choice = text
            .get(first.end..second.start)
            .is_some_and(|between| ["/", "or"].contains(&between.trim()))
            && large.range(0).1 > small.range(0).1;
        if is_a_choice { (first.start..second.end, large) } else { (first, small) }
    });
    let (before, after) =
        found.as_ref().map_or((text, ""), |(at, _)| (&text[..at.start], &text[at.end..]));
    let is_mark = |letter: char| !letter.is_alphanumeric() && !"?!'’\"".contains(letter);
    let mut name = if found.is_some() {
        before.trim_end_matches(is_mark)
    } else {
        before.trim_end_matches([':', ' '])
    };
    for word in ["a", "an", "on", "roll", "rolled", "dice", "die", "würfle"]
        .into_iter()
        .filter(|_| found.is_some())
    {
        let (head, last) = name.rsplit_once(|letter: char| is_mark(letter)).unwrap_or(("", name));
        if last.eq_ignore_ascii_case(word) {
            name = head.trim_end_matches(is_mark);
        }
    }
    if name.is_empty() {
        name = after.trim_matches(is_mark);
        name = ["for ", "on the ", "on "]
            .iter()
            .find_map(|word| name.strip_prefix(word))
            .unwrap_or(name);
    }
    // "Table 3: Weather"
    let numbered = name.strip_prefix("Table").map(|rest| {
        rest.trim_start_matches(|letter: char| letter.is_ascii_digit() || " .".contains(letter))
    });
    let name =
        numbered.and_then(|rest| rest.strip_prefix([':', '-', '–', '—'])).map_or(name, str::trim);
    (name.into(), found.map(|(_, dice)| dice))
}

/// Whether a line could be a heading, for want of any mark of one.
pub fn is_title(line: &str) -> bool {
    let has_a_stop = line.ends_with(['.', ',', ';', '!']);
    let is_bulleted = line.starts_with("- ") || line.starts_with("* ");
    if line.len() > 100 || is_bulleted || has_a_stop && !line.contains('(') {
        return false;
    }
    let (name, die) = title(line);
    let is_a_sentence =
        die.is_none() && (has_a_stop || line.contains(". ") && line.split(' ').count() > 4);
    let in_small_letters = name.to_lowercase();
    let is_an_order = ["roll ", "then ", "each ", "when ", "if ", "use "]
        .iter()
        .any(|word| in_small_letters.starts_with(word))
        || die.is_some()
            && ["table", "below", "following"].iter().any(|word| name.contains(word))
            && name.starts_with(char::is_lowercase);
    !is_a_sentence
        && !is_an_order
        && name.split(' ').count() <= 7
        && !name.starts_with(char::is_lowercase)
        || die.is_some() && !is_a_sentence && !is_an_order && name.split(' ').count() <= 2
}
