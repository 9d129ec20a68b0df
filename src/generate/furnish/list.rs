//! Reads a row's list of furniture, such as "table, 2 barrel".

use crate::dungeon::FeatureKind;
use crate::error::Result;
use crate::tables::Part;

/// Of one kind.
const MOST: u32 = 12;

/// A kind, and how many of it.
pub type Pieces = (FeatureKind, u32);

pub fn furniture(part: Part) -> Result<Vec<Pieces>> {
    part.list("Furniture").map(|text| pieces(part, text)).collect()
}

fn pieces(part: Part, text: &str) -> Result<Pieces> {
    let counted = text.split_once(' ').and_then(|(count, word)| Some((count.parse().ok()?, word)));
    let (count, word): (u32, &str) = counted.unwrap_or((1, text));
    let word = word.to_lowercase();
    let is_it = |kind: &FeatureKind| {
        word.strip_prefix(kind.word()).is_some_and(|rest| ["", "s", "es"].contains(&rest))
    };
    let all = FeatureKind::ALL.iter().copied();
    let kind = all.clone().filter(|kind| !kind.marks_a_way()).find(is_it).ok_or_else(|| {
        let known: Vec<&str> =
            all.filter(|kind| *kind >= FeatureKind::Pool).map(FeatureKind::word).collect();
        let cause = format!("the map has no symbol for \"{word}\"");
        part.table.error(part.row.line, cause, format!("use one of: {}", known.join(", ")))
    })?;
    Ok((kind, count.clamp(1, MOST)))
}
