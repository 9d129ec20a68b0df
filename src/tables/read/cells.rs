//! The cells of a table, and what its header says of them.

use super::titles::title;
use crate::tables::plain;

/// A row's line, and its cells.
pub type Cells = (usize, Vec<String>);

/// A header that could stand over any table.
pub fn is_generic(header: &str) -> bool {
    let words = [
        "",
        "#",
        "no",
        "nr",
        "roll",
        "rolled",
        "die",
        "dice",
        "result",
        "outcome",
        "entry",
        "description",
        "effect",
        "name",
        "text",
        "item",
        "value",
        "range",
        "number",
        "key",
        "total",
        "wurf",
        "ergebni",
    ];
    header.split([' ', '\t', '.']).all(|word| words.contains(&plain(word).as_str()))
}

/// The die in a header that is nothing else: `d20`, `dice: 1d20` or `Roll (2d6)`.
pub fn is_a_die(cell: &str) -> bool {
    cell.len() < 40
        && matches!(
            title(cell.trim_start_matches('[')),
            (name, Some(_)) if is_generic(&name) || title(&name).1.is_some() && name.len() < 6
        )
}
