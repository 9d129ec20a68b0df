//! Finding places by any words of their entries.

use super::Entry;

fn plain(words: &str) -> String {
    words.to_lowercase().replace('’', "'")
}

/// An entry that has every word, with the first of its lines to have one.
pub fn search<'a>(entries: impl Iterator<Item = Entry<'a>>, typed: &str) -> impl Iterator<Item = (Entry<'a>, String)> {
    let typed = plain(typed.trim());
    entries.filter_map(move |entry| {
        let notes = entry
            .notes
            .iter()
            .filter(|note| note.label != "Exits")
            .map(|note| format!("{}: {}", note.label, note.text));
        let lines: Vec<String> = [entry.seen.to_owned()].into_iter().chain(notes).collect();
        let all = plain(&format!("{} {} {} {} {}", entry.id, entry.key, entry.name, entry.district, lines.join(" ")));
        let telling =
            lines.iter().find(|line| typed.split(' ').any(|word| plain(line).contains(word))).unwrap_or(&lines[0]);
        (!typed.is_empty() && typed.split(' ').all(|word| all.contains(word))).then(|| (entry, telling.clone()))
    })
}
