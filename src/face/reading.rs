//! Places, ways and the key, to be read by other programs.

use crate::dungeon::{Place, Way};
use crate::view::Entry;

/// A room, a cavern, a stretch of passage, or the surface.
#[derive(Debug, Clone, Copy)]
pub struct PlaceView<'a>(pub(super) &'a Place);

impl<'a> PlaceView<'a> {
    /// It means nothing, and never changes.
    pub fn id(self) -> &'a str {
        &self.0.id
    }

    /// The id of its level. The surface and a crawl's places have none.
    pub fn level(self) -> Option<&'a str> {
        self.0.level.as_deref()
    }

    /// Its number or letter on the map.
    pub fn key(self) -> Option<&'a str> {
        self.0.key.as_deref()
    }

    /// What the key calls it.
    pub fn name(self) -> Option<&'a str> {
        self.0.name.as_deref()
    }

    /// Whether it is a room or a cavern.
    pub fn is_room(self) -> bool {
        self.0.is_room()
    }

    /// The corners of its outer wall, in squares from the top left of its level's sheet.
    pub fn outline(self) -> impl Iterator<Item = [f64; 2]> + 'a {
        let corners = self.0.outline.rings.first().into_iter().flatten();
        corners.map(|corner| [corner.x, corner.y].map(|length| f64::from(length) / 100.0))
    }

    /// Each band that has not been dealt with: its name in the packs, and how many are left.
    pub fn creatures(self) -> impl Iterator<Item = (String, u32)> + 'a {
        self.0.at_large().map(|band| (band.name, band.count))
    }
}

/// Anything by which a party goes from one place to another.
#[derive(Debug, Clone, Copy)]
pub struct WayView<'a>(pub(super) &'a Way);

impl<'a> WayView<'a> {
    /// It means nothing, and never changes.
    pub fn id(self) -> &'a str {
        &self.0.id
    }

    /// The id of the place at one end.
    pub fn from(self) -> &'a str {
        &self.0.from
    }

    /// And at the other, unless it is unexplored, unbuilt or false.
    pub fn to(self) -> Option<&'a str> {
        self.0.to.as_deref()
    }

    /// What a referee calls it, such as `secret door` or `stairs`.
    pub fn noun(self) -> &'static str {
        self.0.noun()
    }

    /// Whether it must be searched for.
    pub fn is_secret(self) -> bool {
        self.0.secret
    }

    /// Whether it is locked now.
    pub fn is_locked(self) -> bool {
        self.0.locked
    }

    /// Whether it can be taken only from [`from`](Self::from).
    pub fn is_one_way(self) -> bool {
        self.0.one_way
    }
}

/// One entry of the referee's key.
#[derive(Debug, Clone, PartialEq)]
pub struct KeyEntry {
    place: String,
    title: String,
    seen: String,
    notes: Vec<(&'static str, String)>,
}

impl KeyEntry {
    pub(super) fn of(entry: &Entry) -> Self {
        Self {
            place: entry.id.to_string(),
            title: entry.title(),
            seen: entry.seen.clone(),
            notes: entry
                .notes
                .iter()
                .map(|note| (note.kind.label(), note.text.to_string()))
                .collect(),
        }
    }

    /// The id of its place.
    pub fn place(&self) -> &str {
        &self.place
    }

    /// Such as "12. Guardroom".
    pub fn title(&self) -> &str {
        &self.title
    }

    /// What the party sees.
    pub fn seen(&self) -> &str {
        &self.seen
    }

    /// What only the referee knows, each with a label such as "Creatures". More labels may come.
    pub fn notes(&self) -> impl Iterator<Item = (&str, &str)> {
        self.notes.iter().map(|(label, text)| (*label, text.as_str()))
    }
}
