//! What kind of line a line of a page is.

use crate::tables::read::inline::unmarked;

/// A Markdown heading at the start of some lines, and how many of them it takes.
pub fn heading(lines: &[&str]) -> Option<(String, usize)> {
    let line = lines.first()?.trim();
    let words = line.trim_start_matches('#');
    if words.len() < line.len() && words.starts_with([' ', '\u{a0}']) && !line.contains(['|', '\t'])
    {
        return Some((unmarked(words.trim_end_matches([' ', '#'])), 1));
    }
    let is_underlined =
        lines.get(1).is_some_and(|next| is_a_rule(next.trim()) && !next.contains(['*', '_', '|']));
    (is_underlined
        && line.len() < 80
        && line.starts_with(char::is_alphabetic)
        && !line.contains(['|', '\t']))
    .then(|| (unmarked(line), 2))
}

pub fn is_a_rule(line: &str) -> bool {
    line.len() >= 3 && line.bytes().all(|byte| b"-=*_ ".contains(&byte))
}

/// The line of dashes under a header.
pub fn is_a_divider(line: &str) -> bool {
    let is_a_stroke =
        |letter| matches!(letter, '|' | '-' | ':' | '+' | ' ' | '\t' | '\u{a0}' | '–' | '—');
    line.chars().all(is_a_stroke) && line.contains('-') && line.contains('|')
}

pub fn starts_a_pipe_table(lines: &[&str]) -> bool {
    let has_pipes =
        |at: usize| lines.get(at).is_some_and(|line| line.trim_start().starts_with('|'));
    let is_keyed = |at: usize| {
        lines
            .get(at)
            .and_then(|line| line.split_once('|'))
            .is_some_and(|(key, _)| crate::tables::keys::read(key).is_some())
    };
    lines.first().is_some_and(|line| line.contains('|'))
        && (lines.get(1).is_some_and(|line| is_a_divider(line))
            || has_pipes(0) && has_pipes(1)
            || is_keyed(1) && is_keyed(2))
}

pub fn unbulleted(line: &str) -> Option<&str> {
    let rest = line.trim_start().strip_prefix(['-', '*', '+', '•', '◦', '▪', '·', '–'])?;
    rest.starts_with(char::is_whitespace).then(|| rest.trim_start())
}
