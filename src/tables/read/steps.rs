//! Tells a numbered list of steps to follow from a table to roll on.

use super::grid::CellTable;
use super::numbering::has_a_row_each;
use crate::dice::Dice;
use crate::tables::read::cells::Cells;

impl CellTable {
    pub fn is_steps(&self) -> bool {
        const ORDERS: [&str; 44] = [
            "roll",
            "draw",
            "choose",
            "pick",
            "select",
            "write",
            "repeat",
            "note",
            "mark",
            "decide",
            "describe",
            "determine",
            "define",
            "create",
            "start",
            "begin",
            "go",
            "add",
            "consult",
            "check",
            "ask",
            "tell",
            "read",
            "take",
            "put",
            "place",
            "number",
            "combine",
            "record",
            "keep",
            "make",
            "use",
            "move",
            "let",
            "when",
            "whenever",
            "if",
            "then",
            "first",
            "next",
            "finally",
            "each",
            "return",
            "resolve",
        ];
        if !self.is_a_list || self.has_header || self.rows.is_empty() {
            return false;
        }
        let is_an_order = |(_, cells): &&Cells| {
            let mut words = cells.last().map_or("", String::as_str).split([' ', ',', ':']);
            let is_of_play = |word: &str| {
                ["referee", "players", "gm", "dm", "rolls", "initiative", "reaction", "surprise"]
                    .contains(&word.to_lowercase().as_str())
            };
            words.clone().any(is_of_play) && words.clone().count() > 1
                || words.next().is_some_and(|word| ORDERS.contains(&word.to_lowercase().as_str()))
                    && words.next().is_some()
        };
        let orders = self.rows.iter().filter(is_an_order).count();
        let count = self.rows.len();
        let is_called_steps = self.lead.says(&[
            "step",
            "procedure",
            "how to",
            "how it works",
            "instructions",
            "to play",
            "overview",
            "sequence",
            "rules",
        ]);
        if self.lead.says(&["table of contents"]) {
            return true;
        }
        let has_ranges =
            self.rows.iter().any(|(_, cells)| cells.len() > 1 && cells[0].parse::<u32>().is_err());
        if has_ranges || !(orders * 2 > count || is_called_steps && (orders > 0 || count < 8)) {
            return false;
        }
        let fits = |dice: &Dice| has_a_row_each(dice, count);
        !self.lead.stated_die().iter().any(fits)
            && !self.lead.mentioned_dice().iter().any(|(dice, is_rolled)| *is_rolled && fits(dice))
    }
}
