//! The book of a crawl: its graph, its key, what has happened, and its tables.

use super::plate::Plate;
use super::prose::{ASIDE, Prose, SMALL, TEXT, in_the_key, numbered, on_the_map, runs};
use super::setting::Setter;
use super::{Book, Printing};
use crate::error::Result;
use crate::render::{self, Picture, Use};
use crate::tables::{Call, Table, keys};
use crate::view::{CrawlKey, Line};

impl Printing {
    /// The players' has only the map and the key.
    pub fn crawl(self, key: &CrawlKey) -> Result<Book> {
        let model = key.index.model;
        let diagram = key.diagram();
        let entries = key.entries();
        let tables: Vec<&Table> =
            key.rules.into_iter().flat_map(|rules| rules.tables.in_force()).collect();
        let anchor = |at: usize| format!("table {at}");
        let graph = || render::crawl_graph(&diagram, Use::Alone, self.style).on_bare_paper();
        self.bind(&Setter::new(), &model.name, |book| {
            if !tables.is_empty() {
                let area = diagram.bounds().grown(100);
                let size = diagram.bounds().size();
                let art = (entries.len() > 8 && size.x.max(size.y) < size.x.min(size.y) * 4)
                    .then(|| Picture { area, ..graph() });
                book.cover(&key.colophon(), art);
                let mut prose = book.prose();
                let chapters = [
                    ("Map", "map"),
                    ("Key", "key"),
                    ("What has happened", "What has happened"),
                    ("Tables", "tables"),
                ];
                chapters.into_iter().for_each(|(title, anchor)| prose.reference(title, anchor));
                prose.heading("Where things stand", None);
                [&model.history, &key.standing()]
                    .into_iter()
                    .for_each(|words| prose.paragraph(TEXT, words));
                prose.heading("The tables", None);
                tables
                    .iter()
                    .enumerate()
                    .for_each(|(at, table)| prose.reference(&table.name, &anchor(at)));
                book.columns("Contents", prose);
                book.chapter("Contents", "contents", 1);
            }
            let cards = || {
                diagram
                    .nodes
                    .iter()
                    .filter_map(|node| Some((node.area, &model.places[node.place?].id)))
            };
            let links = cards().map(|(area, id)| (area, in_the_key(id))).collect();
            let anchors = cards().map(|(area, id)| (area, on_the_map(id))).collect();
            // Wider than a place's card, so that each is whole on some page.
            let plate = Plate { links, anchors, overlap: 700, ..Plate::plain(graph(), 0.13) }
                .turned_to_fit(book.room());
            let first = book.plate(
                if tables.is_empty() { &model.name } else { "Map" },
                plate,
                !tables.is_empty(),
            );
            book.chapter("Map", "map", first);
            let mut prose = book.prose();
            let first = book.pages.len();
            entries.iter().for_each(|entry| prose.entry(entry));
            prose.list("What has happened", numbered(key.story()));
            book.columns("Key", prose);
            book.chapter("Key", "key", first);
            if !tables.is_empty() {
                let mut prose = book.prose();
                let first = book.pages.len();
                tables
                    .iter()
                    .enumerate()
                    .for_each(|(at, table)| write_table(&mut prose, table, anchor(at)));
                book.columns("Tables", prose);
                book.chapter("Tables", "tables", first);
                book.bookmarks.extend(
                    tables
                        .iter()
                        .enumerate()
                        .map(|(at, table)| (table.name.clone(), anchor(at), true)),
                );
            }
            Ok(())
        })
    }
}

/// A table with no die is numbered, so that it can be rolled on all the same.
fn write_table(prose: &mut Prose, table: &Table, anchor: String) {
    prose.heading(&format!("{} ({})", table.name, table.dice()), Some(anchor));
    let words =
        |text: &str| Call::rewritten(text, str::to_owned, |call| format!("[{}]", call.table));
    for row in &table.rows {
        let mut cells = row.cells.iter().enumerate().filter(|(_, cell)| !cell.is_empty());
        let first = cells.next().map_or(String::new(), |(_, cell)| words(cell));
        let mut line = if row.cells.len() > 1 && first.len() < 50 {
            Line::default().strong(first)
        } else {
            Line::default().plain(first)
        };
        let is_shown =
            |at: &usize| ["One", "Many"].iter().all(|column| table.column(column) != Some(*at));
        for (at, cell) in cells.filter(|(at, _)| is_shown(at)) {
            let column = table.columns.get(at).filter(|column| {
                !["description", "text", ""].contains(&column.to_lowercase().as_str())
            });
            line = line
                .plain("  ")
                .aside(column.map_or(String::new(), |column| format!("{column}: ")))
                .plain(words(cell));
        }
        prose.item(ASIDE.run(keys::all_written(&row.spans)), 24.0, &runs(&line, SMALL), 2.0);
    }
    if let Some(rule) = &table.past_end {
        prose.paragraph(ASIDE, &format!("Past the end, roll {}.", rule.dice));
    }
}
