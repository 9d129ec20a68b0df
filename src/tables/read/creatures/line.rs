//! A stat line that is all on one line: "AC 6, HD 1-1, MV 60" or "3 HP, 8 STR, sieve (d6)".

use super::field::Field;

/// A longer line is prose.
const LONGEST: usize = 1_500;
const MOST_WORDS_IN_A_NAME: usize = 6;

/// A label, and where it and its figure lie.
struct Label {
    field: Field,
    start: usize,
    end: usize,
    /// Its figure, where that comes first.
    figure: Option<(usize, usize)>,
}

/// Each word with where it starts. "5hp" and "HD2" are two.
fn words_of(text: &str) -> Vec<(usize, &str)> {
    let mut words = Vec::new();
    for word in
        text.split([' ', '\t', ',', ';', '|', ':', '(', '·', '•']).filter(|it| !it.is_empty())
    {
        let start = word.as_ptr() as usize - text.as_ptr() as usize;
        let is_a_figure = word.starts_with(|letter: char| letter.is_ascii_digit());
        let turn = word.find(|letter: char| letter.is_ascii_digit() != is_a_figure);
        let is_two = |(head, tail): &(&str, &str)| {
            let label = Field::named(if is_a_figure { tail } else { head });
            label.is_of_a_fight() && Field::named(word) == Field::Other
        };
        match turn.map(|turn| word.split_at(turn)).filter(is_two) {
            Some((head, tail)) => words.extend([(start, head), (start + head.len(), tail)]),
            None => words.push((start, word)),
        }
    }
    words
}

fn labels_in(text: &str) -> Vec<Label> {
    let words = words_of(text);
    let end_of = |at: usize| words[at].0 + words[at].1.len();
    let is_a_figure = |at: usize| {
        words.get(at).is_some_and(|(_, word)| {
            word.trim_start_matches(['+', '-']).starts_with(char::is_numeric)
        })
    };
    let is_joined = |a: usize| text[end_of(a)..words[a + 1].0].trim_matches([' ', ':']).is_empty();
    let mut labels: Vec<Label> = Vec::new();
    let mut at = 0;
    while at < words.len() {
        let field_of = |last: usize| Field::named(&text[words[at].0..end_of(last)]);
        let is_a_label = |last: &usize| {
            (Field::Armour..=Field::Treasure).contains(&field_of(*last))
                && words[at].1.starts_with(|letter: char| letter.is_alphabetic() || letter == '#')
        };
        let Some(last) = (at..words.len().min(at + 3)).rev().find(is_a_label) else {
            at += 1;
            continue;
        };
        let (start, word) = words[at];
        let is_before_a_figure = is_a_figure(last + 1) && is_joined(last);
        let is_taken = labels
            .last()
            .is_some_and(|it| it.figure.is_none() && at > 1 && it.end == end_of(at - 2));
        let is_after_a_figure = at > 0 && is_a_figure(at - 1) && is_joined(at - 1) && !is_taken;
        let counts_first = labels.first().map_or(!is_before_a_figure, |it| it.figure.is_some());
        let is_marked = word.starts_with(char::is_uppercase) && last + 1 < words.len();
        let field = field_of(last);
        if is_after_a_figure && (counts_first || !is_before_a_figure && field == Field::HitPoints) {
            let figure = Some((words[at - 1].0, end_of(at - 1)));
            labels.push(Label { field, start: words[at - 1].0, end: end_of(last), figure });
        } else if is_before_a_figure || is_marked && !labels.is_empty() {
            labels.push(Label { field, start, end: end_of(last), figure: None });
        }
        at = last + 1;
    }
    labels
}

/// Whether it is worth looking closer at a line, as it is at very few.
pub fn may_have_stats(text: &str) -> bool {
    let starts_a_mark = |at: usize| match &text.as_bytes()[at..] {
        [b'H', b'D' | b'P' | b'p', ..] | [b'h', b'p', ..] | [b'A', b'C', ..] | [b'C', b'R', ..] => {
            true
        }
        [b'i', b't', b' ', rest @ ..] => {
            ["Dice", "dice", "Po", "Pr"].iter().any(|word| rest.starts_with(word.as_bytes()))
        }
        _ => false,
    };
    text.len() <= LONGEST && (0..text.len()).any(starts_a_mark)
}

pub fn fields_in(text: &str) -> Vec<(Field, String)> {
    let labels = labels_in(&text[..text.floor_char_boundary(LONGEST)]);
    let ends = labels.iter().skip(1).map(|next| next.start).chain([text.len()]);
    let value = |(label, end): (&Label, usize)| {
        let (start, end) = label.figure.unwrap_or((label.end, end.max(label.end)));
        (
            label.field,
            text[start..end].trim_matches([' ', ':', ',', ';', '|', '\t', '(']).to_owned(),
        )
    };
    let mut fields: Vec<(Field, String)> = labels.iter().zip(ends).map(value).collect();
    // What Cairn has last is the attack.
    let last = labels.last().filter(|last| last.figure.is_some());
    fields
        .extend(last.map(|last| (Field::Attack, text[last.end..].trim_matches([',', ' ']).into())));
    // "HD 1 (4hp)" gives only their average.
    let has_hit_dice = fields.iter().any(|(field, _)| *field == Field::HitDice);
    fields
        .retain(|(field, value)| !(value.is_empty() || has_hit_dice && *field == Field::HitPoints));
    fields
}

/// Where a line's figures start, if it has enough of them to be a stat line or a part of one.
pub fn start_of_stats(text: &str) -> Option<usize> {
    let labels = labels_in(Some(text).filter(|text| text.len() <= LONGEST)?);
    let mut of_a_fight = labels.iter().filter(|label| label.field.is_of_a_fight());
    let first = of_a_fight.next()?;
    of_a_fight.find(|other| other.field != first.field).map(|_| labels[0].start)
}

/// A name and its stat line, from "Bell ogre - 8 HP, 1 Armor" or "Goblin (HD 1, AC 7)".
pub fn split_off_stats(text: &str) -> Option<(&str, &str)> {
    let (name, stats) = text.split_at(start_of_stats(Some(text).filter(|it| may_have_stats(it))?)?);
    let name = name.trim_end();
    let stats = match name.ends_with('(') {
        true => stats.trim_end_matches('.').strip_suffix(')')?,
        false => stats,
    };
    // In a list of strings, each may follow its key.
    let name = name.rsplit_once(":\"").map_or(name, |(_, name)| name);
    let name = name.trim_end_matches([' ', ':', '-', '–', '—', '(', ',', '.', ';', '\t']);
    let is_a_name = (1..=MOST_WORDS_IN_A_NAME).contains(&name.split_whitespace().count())
        && ![" has", " with", " is", " have", " are", " a"].iter().any(|word| name.ends_with(word));
    is_a_name.then_some((name, stats))
}
