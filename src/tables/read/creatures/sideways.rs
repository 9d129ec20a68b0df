//! The small tables inside a stat block: labels down the side, or along the top of one row.

use super::field::Field;
use super::record::Record;

/// What a table holds: more of one creature, or a column for each of several.
/// None if it is no part of a stat block.
pub fn records_in(rows: &[Vec<String>]) -> Option<Vec<Record>> {
    let rows: Vec<&Vec<String>> = rows.iter().filter(|row| !row.concat().is_empty()).collect();
    let is_a_label = |cell: &String| Field::named(cell).is_of_a_fight();
    let down = rows.iter().filter(|row| row.first().is_some_and(is_a_label)).count();
    let along = rows.first()?.iter().filter(|cell| is_a_label(cell)).count();
    let has_names = rows[0].iter().any(|cell| Field::named(cell) == Field::Name);
    match rows[..] {
        [labels, values] if along >= 2 && along * 2 >= labels.len() && down < 2 && !has_names => {
            let mut record = Record::default();
            labels
                .iter()
                .zip(values)
                .for_each(|(label, it)| record.add(Field::named(label), label, it));
            Some(vec![record])
        }
        _ if down >= 2 && !has_names || down >= 3 => Some(by_columns(&rows)),
        _ => None,
    }
}

fn by_columns(rows: &[&Vec<String>]) -> Vec<Record> {
    let has_a_header = !Field::named(&rows[0][0]).is_of_a_fight();
    let body = &rows[usize::from(has_a_header)..];
    // Labels and their figures may stand in several pairs across.
    let is_in_pairs =
        body.iter().any(|row| row.iter().skip(2).any(|it| Field::named(it).is_of_a_fight()));
    if is_in_pairs {
        let mut record = Record::default();
        for row in body {
            let starts = |cell: &&String| Field::named(cell) != Field::Other;
            let pairs = row.iter().zip(row.iter().skip(1)).filter(|(label, _)| starts(label));
            pairs.for_each(|(label, value)| record.add(Field::named(label), label, value));
        }
        return vec![record];
    }
    // A table of abilities may have their modifiers and saves beside them.
    let is_of_abilities = body.iter().all(|row| matches!(Field::named(&row[0]), Field::Ability(_)));
    let widest = body.iter().map(|row| row.len()).max().unwrap_or(0);
    let width = if is_of_abilities { widest.min(2) } else { widest };
    let column = |at: usize| {
        let name = rows[0].get(at).filter(|_| has_a_header && width > 2).cloned();
        let mut record = Record { name: name.unwrap_or_default(), ..Record::default() };
        for row in body {
            // A figure that all share is given once.
            let shared = row.iter().take(at + 1).skip(1).rfind(|cell| !cell.is_empty());
            record.add(Field::named(&row[0]), &row[0], shared.map_or("", String::as_str));
        }
        record
    };
    (1..width).map(column).collect()
}
