//! The book's index: each name that a player might ask about, with its rooms and their pages.

use std::collections::BTreeMap;

use super::binding::Binding;
use super::columns::Start;
use super::prose::{ASIDE, SMALL, paged_runs};
use super::style::TextStyle;
use crate::dungeon::PlaceId;
use crate::view::{Key, LevelKey, Line, Span};
use crate::words::capitalised;

const COLUMNS: usize = 3;
/// A common creature is given its first few rooms, and no more.
const MOST_ROOMS: usize = 8;

#[derive(Default)]
pub struct BookIndex {
    /// By what each is filed under: its name as it is printed, and each room's handle and id.
    names: BTreeMap<String, (String, Vec<(String, PlaceId)>)>,
}

impl BookIndex {
    pub fn add(&mut self, key: &Key, level: &LevelKey) {
        for (name, place) in key.names_on(level) {
            let filed = name.to_lowercase();
            let filed = ["the ", "a ", "an "]
                .iter()
                .find_map(|it| filed.strip_prefix(it))
                .unwrap_or(&filed);
            let filed = filed.trim_start_matches(|letter: char| !letter.is_alphanumeric());
            let (_, rooms) =
                self.names.entry(filed.into()).or_insert((capitalised(&name), Vec::new()));
            if rooms.len() <= MOST_ROOMS && rooms.iter().all(|(_, id)| *id != place.id) {
                rooms.push((place.handle(), place.id.clone()));
            }
        }
    }

    pub fn print(self, book: &mut Binding) {
        let mut prose = book.prose_in(COLUMNS);
        let pen = TextStyle { size: 8.4, ..SMALL };
        let mut last_initial = None;
        for (filed, (name, rooms)) in self.names {
            let initial = filed.chars().next().filter(|letter| letter.is_alphabetic());
            if let Some(letter) = initial.filter(|_| initial != last_initial) {
                prose.subheading(&letter.to_uppercase().to_string());
            }
            last_initial = initial;
            let more = if rooms.len() > MOST_ROOMS { ", and more" } else { "" };
            let rooms = rooms.into_iter().take(MOST_ROOMS);
            let rooms = rooms.map(|(handle, id)| Line(vec![Span::Link(handle, id)]));
            let line = Line::default()
                .plain(format!("{name}  "))
                .then(Line::joined(rooms, ", "))
                .plain(more);
            prose.together(|prose| prose.item(ASIDE.run(""), 0.0, &paged_runs(&line, pen), 0.0));
        }
        book.chapter("Index", "index", Start::RunOn, prose);
    }
}
