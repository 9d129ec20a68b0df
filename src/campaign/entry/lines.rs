//! Lists, as they are typed.

/// The items of a list that is typed one to a line, with or without bullets.
/// A bar will do for a new line.
pub fn items(text: &str) -> impl Iterator<Item = &str> {
    let lines = text.split(['\n', '|']).map(str::trim);
    let items = lines.map(|line| {
        ["- ", "* ", "• "].iter().find_map(|bullet| line.strip_prefix(bullet)).unwrap_or(line)
    });
    items.filter(|item| !["", "none"].contains(&item.trim_end_matches('.').to_lowercase().as_str()))
}
