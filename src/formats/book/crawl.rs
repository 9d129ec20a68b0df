//! The book of a crawl: its graph, its key, what has happened, and its tables.

use std::collections::BTreeMap;

use super::art::Placing;
use super::binding::Binding;
use super::columns::Start;
use super::plate::{Plate, Spots};
use super::prose::{ASIDE, Prose, SMALL, TEXT, in_the_key, numbered, on_the_map, runs};
use super::setting::Setter;
use super::spreads::{SetEntry, Source};
use super::{Book, Printing};
use crate::error::Result;
use crate::render::{self, Picture, Use};
use crate::tables::{Beast, Call, Table, keys};
use crate::view::{CrawlKey, Diagram, Line};

/// The least and the most points to the graph's unit.
const GRAPH_SCALES: [f32; 2] = [0.105, 0.2];

impl Printing {
    /// The players' has only the map and the key.
    pub fn crawl(self, key: &CrawlKey) -> Result<Book> {
        self.bind(&Setter::new(), &key.index.model.name, |book| {
            self.set_crawl(book, key);
            Ok(())
        })
    }

    pub(super) fn set_crawl(self, book: &mut Binding, key: &CrawlKey) {
        let model = key.index.model;
        let diagram = key.diagram();
        let (bestiaries, tables): (Vec<&Table>, Vec<&Table>) = (key.rules.into_iter())
            .flat_map(|rules| rules.tables.in_force())
            .partition(|table| table.is_a_bestiary);
        let story = key.story();

        let Some(rules) = key.rules else {
            self.map_and_key(book, key, &diagram, &model.name);
            return;
        };
        let area = diagram.bounds().grown(100);
        let size = area.size();
        let is_shapely = size.x.max(size.y) < size.x.min(size.y) * 4;
        book.cover(&key.colophon(), is_shapely.then(|| Picture { area, ..self.graph(&diagram) }));
        let mut contents = book.prose();
        contents.paragraph(TEXT, &model.history);
        contents.paragraph(TEXT, &key.standing());
        contents.reference("Map and key", "key");
        if !story.is_empty() {
            contents.reference("What has happened", "story");
        }
        (0..).zip(&tables).for_each(|(at, it)| contents.reference(&it.name, &anchor_of(at)));
        contents.reference("Bestiary", "bestiary");
        book.chapter("Contents", "contents", Start::NewPage, contents);
        self.map_and_key(book, key, &diagram, "Map and key");
        if !story.is_empty() {
            let mut prose = book.prose();
            prose.items(numbered(story));
            book.chapter("What has happened", "story", Start::RunOn, prose);
        }
        let mut prose = book.prose();
        (0..).zip(&tables).for_each(|(at, table)| write_table(&mut prose, table, anchor_of(at)));
        book.chapter("Tables", "tables", Start::RunOn, prose);
        let marks = (0..).zip(&tables).map(|(at, it)| (it.name.clone(), anchor_of(at), true));
        book.bookmarks.extend(marks);
        let listed = bestiaries.iter().flat_map(|table| &table.rows).map(|row| row.text());
        let names = listed.chain(rules.tables.own_creatures().map(|block| block.name.as_str()));
        let lines = names.map(|name| (name.into(), Beast::named(&rules.tables, name).stat_line()));
        book.bestiary(&lines.filter(|(_, line)| !line.is_empty()).collect());
    }

    fn graph(self, diagram: &Diagram) -> Picture {
        render::crawl_graph(diagram, Use::Alone, self.style).on_bare_paper()
    }

    fn map_and_key(self, book: &mut Binding, key: &CrawlKey, diagram: &Diagram, title: &str) {
        let model = key.index.model;
        let cards = diagram.nodes.iter();
        let cards: BTreeMap<_, _> =
            cards.filter_map(|node| Some((&model.places[node.place?].id, node.area))).collect();
        let spots = || Spots {
            links: cards.iter().map(|(id, area)| (*area, in_the_key(id))).collect(),
            anchors: cards.iter().map(|(id, area)| (*area, on_the_map(id))).collect(),
        };
        let graph = self.graph(diagram);
        let [.., width, height] = book.body();
        let whole = Placing::fitted(graph.area, [0.0, 0.0, width, height * 0.3], 1.0);
        let is_large = whole.scale < GRAPH_SCALES[0];
        let mut area = graph.area;
        if is_large {
            // Its legend is then with the whole map.
            area.max.y = area.max.y.min(diagram.bounds().max.y + 60);
        }
        book.open_chapter(title, "key", Start::RunOn);
        let entries = key.entries();
        let set = entries.iter().map(|entry| {
            let mut prose = book.prose();
            prose.entry(entry, &[]);
            let area = cards.get(entry.id).copied().unwrap_or(area);
            let outline = &key.index.place(entry.id).outline;
            SetEntry { key: entry.key, rows: prose.rows, area, outline }
        });
        let set = set.collect();
        let picture = book.keep(graph);
        let source = Source { picture, area, spots: &spots(), margin: 250, scales: GRAPH_SCALES };
        book.spreads_under_a_graph(title, &source, set);
        if is_large {
            // Its parts overlap by more than a place's card, so that each is whole on some page.
            let plate = Plate::plain(self.graph(diagram), 0.13);
            let plate = Plate { spots: spots(), overlap: 700, ..plate }.turned_to_fit(book.room());
            book.plate_run_on("The whole map", "map", plate);
        }
    }
}

fn anchor_of(table: usize) -> String {
    format!("table {table}")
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
