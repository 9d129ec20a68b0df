//! Reads the prose of a row: where it names its thing, and which part is only the background.

use super::Part;

/// In bytes, and in any letter case.
pub fn where_named(name: &str, prose: &str) -> Option<usize> {
    prose.to_ascii_lowercase().find(&name.to_ascii_lowercase()).filter(|_| !name.is_empty())
}

impl Part<'_> {
    /// The first sentence of a room's `description`, which is enough for one that has been put to
    /// another use. All of it, if what the room is known by, or its thing, would be cut.
    pub fn background_in(self, description: &str) -> &str {
        let Some(end) = description.find(". ") else { return description };
        let first = description[..end].to_lowercase();
        let whole = description.to_lowercase();
        let mark = self.cell("Known by").to_lowercase();
        // "The buttered stalagmite" needs the sentence with the butter in it.
        let stems = mark.split([' ', '-']).filter(|word| word.len() > 3);
        let mut stems = stems.map(|word| &word[..word.floor_char_boundary(4)]);
        let keeps_its_mark =
            !mark.is_empty() && stems.all(|stem| first.contains(stem) || !whole.contains(stem));
        let opens_with_its_thing = where_named(self.cell("Thing"), &first).is_some();
        if keeps_its_mark && !opens_with_its_thing { &description[..=end] } else { description }
    }
}
