//! One entry of the key: what the party sees, and then what only the referee knows.

use serde::Serialize;

use super::threads::Threads;
use super::{Key, Line, NoteKind};
use crate::dungeon::{NEXUS_AREA, Place, PlaceId, PlaceKind, Shape};
use crate::words::closed;

#[derive(Serialize)]
pub struct Entry<'a> {
    pub id: &'a PlaceId,
    pub key: &'a str,
    pub name: String,
    /// The heading that it comes under.
    pub district: &'a str,
    /// Its shape and size, in feet.
    pub size: String,
    pub seen: String,
    /// The same with its creatures, to be read aloud.
    pub glance: Line,
    /// The part of that which tells of its creatures.
    #[serde(skip)]
    #[cfg(feature = "app")]
    pub company: Line,
    pub notes: Vec<Note>,
}

impl Entry<'_> {
    /// Such as "12. Guardroom".
    pub fn title(&self) -> String {
        if self.name.is_empty() { self.key.into() } else { format!("{}. {}", self.key, self.name) }
    }
}

#[derive(Serialize)]
pub struct Note {
    #[serde(rename = "label")]
    pub kind: NoteKind,
    pub text: Line,
    /// On a card, the letter of the exit that it tells of. Its text then starts with that.
    #[serde(skip)]
    #[cfg(feature = "app")]
    pub exit: Option<String>,
}

impl Note {
    pub fn new(kind: NoteKind, text: Line) -> Self {
        Self {
            kind,
            text,
            #[cfg(feature = "app")]
            exit: None,
        }
    }
}

impl<'a> Key<'a> {
    pub fn entry(&self, place: &'a Place) -> Entry<'a> {
        let threads = Threads { index: &self.index, tables: &self.rules.tables };
        let mut notes = Vec::new();
        let mut note = |kind, lines: Vec<Line>| {
            notes.extend(lines.into_iter().map(|text| Note::new(kind, text)))
        };
        note(NoteKind::Custom, Line::of_words(&place.custom).into_iter().collect());
        note(
            NoteKind::Creatures,
            place.stock.creatures.iter().map(|creature| self.creature(creature, place)).collect(),
        );
        note(NoteKind::Named, self.chiefs(place));
        note(NoteKind::Faction, self.holders(place).into_iter().collect());
        threads.told_here(place).into_iter().for_each(|(kind, line)| note(kind, vec![line]));
        note(NoteKind::Closer, threads.closer_looks(place));

        note(NoteKind::Hoard, self.tale(place).into_iter().collect());
        note(
            NoteKind::Treasure,
            place.played.looted.then(|| Line::default().plain("Taken.")).into_iter().collect(),
        );
        if let Some(hoard) = &place.treasure_left().filter(|_| !place.played.looted) {
            note(
                if place.stock.placed && self.index.tricks_of(place).next().is_none() {
                    NoteKind::Prize
                } else {
                    NoteKind::Treasure
                },
                vec![self.valuables(hoard)],
            );
            note(NoteKind::Jewels, Self::jewellery(hoard).into_iter().collect());
            note(
                NoteKind::Magic,
                hoard.magic.iter().map(|magic| self.magic(magic, place)).collect(),
            );
        }
        let empty = &place.stock.empty_cache;
        let container = empty
            .container
            .iter()
            .map(|kept| Line::default().plain(closed(&format!("None now. It was {kept}"))));
        note(NoteKind::Treasure, container.collect());
        let drained = place.played.drained.then(|| Line::default().plain("Drained."));
        note(NoteKind::Water, drained.into_iter().collect());
        note(NoteKind::Height, self.views(place));
        note(NoteKind::Doors, [self.doors(place), threads.locks(place)].concat());
        note(NoteKind::Trick, self.tricks(place));
        let hoard = place.stock.treasure.iter().filter(|_| !place.played.looted);
        let hidings = hoard.filter_map(|it| it.concealment.as_deref());
        note(NoteKind::Cache, hidings.filter_map(Line::of_words).collect());
        note(
            NoteKind::Cache,
            empty
                .concealment
                .iter()
                .map(|text| Line::default().plain(closed(text)).and("It is empty."))
                .collect(),
        );
        let secrets = place.things.iter().filter_map(|thing| Line::of_words(&thing.secret));
        note(
            NoteKind::Secret,
            secrets.chain(self.secrets(place)).chain(threads.pointed_to(place)).collect(),
        );
        note(
            NoteKind::Note,
            place.marks.notes.iter().map(|text| Line::default().plain(text)).collect(),
        );
        note(NoteKind::Exits, self.exits(place).into_iter().collect());
        let unnamed = match place.kind {
            PlaceKind::Passage => "Passage",
            _ if notes.is_empty() => "Empty",
            _ => "",
        };
        let key = place.key.as_deref().unwrap_or_default();
        let name = place.title().unwrap_or(unnamed.into());
        let district = place.district_name.as_deref().unwrap_or(if place.is_room() {
            "Rooms"
        } else {
            "In the passages"
        });
        Entry {
            id: &place.id,
            key,
            name,
            district,
            size: size(place),
            seen: place.glance(),
            glance: self.glance(place),
            #[cfg(feature = "app")]
            company: self.company(place),
            notes,
        }
    }
}

fn size(place: &Place) -> String {
    // To the nearest five feet; a cave, to the nearest ten.
    let step = if place.kind == PlaceKind::Cavern { 100 } else { 50 };
    let size = place.outline.bounds().size();
    let [across, down] = [size.x, size.y].map(|length| (length + step / 2) / step * step / 10);
    match place.shape {
        _ if !place.is_room() || place.outline.is_empty() => String::new(),
        // It lies on the slant, so its box would say too much.
        _ if place.role.as_deref() == Some(NEXUS_AREA) => "10 × 20 ft".into(),
        Some(Shape::Round) => format!("round, {across} ft across"),
        Some(Shape::Polygon) => {
            format!("{}-sided, {} ft across", place.outline.edges().count(), across.min(down))
        }
        Some(Shape::Rect) => format!("{across} × {down} ft"),
        _ => format!("about {across} × {down} ft"),
    }
}
