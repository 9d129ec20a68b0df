//! Creatures in JSON or YAML, however they are nested.

use serde_json::{Map, Value};

use super::field::Field;
use super::powers::Power;
use super::record::Record;
use crate::tables::StatBlock;
use crate::tables::read::inline::{unmarked, without_tags};

/// Keys under which a creature has more of its own figures.
const PARTS: [&str; 9] = [
    "stats",
    "statblock",
    "system",
    "data",
    "attributes",
    "details",
    "abilities",
    "fields",
    "properties",
];
/// Keys whose values come first, and need no label.
const LEADING: [&str; 2] = ["walk", "name"];
const DEEPEST: usize = 6;
/// A record with no more keys than this was written by hand, and all that it has is shown.
const HAND_WRITTEN: usize = 14;

pub fn yaml(text: &str) -> Result<Value, String> {
    let text = text.replace('\u{a0}', " ").replace('\t', "  ");
    let documents: Vec<Value> = serde_saphyr::from_multiple(&text).map_err(|error| {
        error
            .to_string()
            .lines()
            .next()
            .unwrap_or_default()
            .trim_start_matches("error: ")
            .to_owned()
    })?;
    Ok(documents.into())
}

/// `name` is for a creature that has none of its own.
pub fn in_data(file: &str, name: &str, data: &Value) -> Vec<StatBlock> {
    let mut records = Vec::new();
    gather(name, data, DEEPEST, &mut records);
    let block = |mut record: Record| {
        record.fields.sort_by_key(|(field, ..)| *field);
        record.fields.dedup_by(|next, first| next.0 == first.0 && next.1 == first.1);
        Record { line: 1, ..record }.into_block(file)
    };
    records.into_iter().map(block).collect()
}

fn gather(key: &str, data: &Value, depth: usize, found: &mut Vec<Record>) {
    match data {
        _ if depth == 0 || found.len() > super::super::MOST_CREATURES => {}
        Value::Array(all) => all.iter().for_each(|one| gather(key, one, depth - 1, found)),
        Value::Object(object) => {
            let mut record = Record::default();
            take_in(&mut record, object, DEEPEST);
            if record.name.is_empty() {
                record.name = key.replace('_', " ");
            }
            let before = found.len();
            if let Some(variants) = object.get("variants") {
                gather("", variants, 2, found);
            }
            for variant in &mut found[before..] {
                let kind = crate::words::bare(&record.name);
                if kind.to_lowercase().ends_with(&variant.name.to_lowercase()) {
                    variant.name = kind.into();
                } else if !variant.name.to_lowercase().contains(&kind.to_lowercase()) {
                    variant.name = format!("{kind}, {}", variant.name);
                }
                variant.name = crate::words::in_title_case(&variant.name);
                variant.tell(&record.about);
            }
            if record.is_a_creature() {
                found.push(record);
            } else if found.len() == before {
                object.iter().for_each(|(key, part)| gather(key, part, depth - 1, found));
            }
        }
        Value::String(line) => {
            let (name, stats) = super::split_off_stats(line).unwrap_or((key, line));
            let mut record = Record { name: name.into(), ..Record::default() };
            if super::line::may_have_stats(stats) && super::line::start_of_stats(stats) == Some(0) {
                record.add_line(stats);
                found.extend(record.is_a_creature().then_some(record));
            }
        }
        _ => {}
    }
}

fn take_in(record: &mut Record, object: &Map<String, Value>, depth: usize) {
    for (key, value) in object {
        let field = Field::named(key);
        match value {
            Value::Object(part) if PARTS.contains(&key.to_lowercase().as_str()) && depth > 0 => {
                take_in(record, part, depth - 1);
            }
            Value::Array(all) if all.first().is_some_and(|first| power_of(first).is_some()) => {
                record.powers.extend(all.iter().filter_map(power_of));
            }
            Value::Array(all) if field == Field::Line && all.len() == 6 => {
                for (at, score) in all.iter().enumerate() {
                    record.add(Field::Ability(at), "", &words_of(score, 1));
                }
            }
            Value::Array(_) | Value::Object(_) if field == Field::Line => {}
            _ if field == Field::Other => {
                let words = words_of(value, 0);
                let is_shown = object.len() <= HAND_WRITTEN && words.len() < 40 && !is_a_key(key);
                record.add(field, &key.replace('_', " "), if is_shown { &words } else { "" });
            }
            _ => {
                let label = field.usual_label().map_or_else(|| key.replace('_', " "), String::from);
                record.add(field, &label, &words_of(value, 3));
            }
        }
    }
}

/// Whether it is only for finding or laying out the record.
fn is_a_key(key: &str) -> bool {
    let keys =
        ["id", "index", "slug", "url", "img", "image", "layout", "source", "page", "group", "sort"];
    key.starts_with('_') || keys.contains(&key.to_lowercase().as_str())
}

fn power_of(value: &Value) -> Option<Power> {
    let text = ["desc", "description", "entries", "text"].iter().find_map(|key| value.get(key))?;
    Some(Power { name: value.get("name")?.as_str()?.into(), text: words_of(text, 2) })
}

/// A value as a referee would write it. Lists and parts are followed only so `deep`.
fn words_of(value: &Value, deep: usize) -> String {
    let joined = |parts: Vec<String>, between: &str| {
        parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join(between)
    };
    match value {
        Value::String(text) => {
            unmarked(&without_tags(&without_tools_marks(text)).replace('*', "\\*"))
        }
        Value::Number(number) => number.as_f64().unwrap_or_default().to_string(),
        Value::Array(all) if deep > 0 => {
            joined(all.iter().map(|one| words_of(one, deep - 1)).collect(), ", ")
        }
        Value::Object(parts) if deep > 0 => {
            let part = |keys: &[&str]| keys.iter().find_map(|key| parts.get(*key));
            let chief =
                part(&["average", "max", "value", "ac", "cr", "type", "flat", "hd", "amount"]);
            let dice = part(&["formula"]).map(|dice| words_of(dice, 0)).unwrap_or_default();
            match chief.map(|chief| words_of(chief, deep - 1)) {
                Some(chief) if dice.is_empty() => chief,
                Some(chief) => format!("{chief} ({dice})"),
                // Its keys are ids.
                None if parts.values().all(|part| part.get("name").is_some()) => {
                    joined(parts.values().map(|part| words_of(part, deep - 1)).collect(), " and ")
                }
                None => {
                    let named = |(key, value): (&String, &Value)| match words_of(value, deep - 1) {
                        words if words.is_empty() || words == "0" => String::new(),
                        _ if key == "label" => String::new(),
                        words if LEADING.contains(&key.as_str()) => words,
                        words => format!("{} {words}", key.replace('_', " ")),
                    };
                    let (walk, rest): (Vec<_>, Vec<_>) =
                        parts.iter().partition(|it| LEADING.contains(&it.0.as_str()));
                    joined(walk.into_iter().chain(rest).map(named).collect(), ", ")
                }
            }
        }
        _ => String::new(),
    }
}

/// `{@hit 4}`, `{@h}` and `{@damage 1d6+2}`, as some tools have them.
fn without_tools_marks(text: &str) -> String {
    let mut pieces = text.split("{@");
    let start = pieces.next().unwrap_or_default().to_owned();
    pieces.fold(start, |text, piece| {
        let (mark, rest) = piece.split_once('}').unwrap_or((piece, ""));
        let (kind, inside) = mark.split_once(' ').unwrap_or((mark, ""));
        let inside = inside.split('|').next().unwrap_or_default();
        let words = match kind {
            "hit" => format!("+{}", inside.trim_start_matches('+')),
            "dc" => format!("DC {inside}"),
            "h" => "Hit: ".into(),
            "atk" | "atkr" => String::new(),
            _ => inside.into(),
        };
        text + &words + rest
    })
}
