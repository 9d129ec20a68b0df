//! A dungeon as a book to print: what its chapters are, and what is in them.

pub mod battle;
mod binding;
mod page;
mod press;
mod prose;
mod setting;

use binding::{Binding, Plate};
use prose::{ASIDE, Prose, SMALL, STRONG, TEXT, in_the_key, on_the_map, runs};
use setting::Setter;

use super::wandering_rule;
use crate::draw::{self, Picture, Plan, Style, Use};
use crate::dungeon::{Index, Level, Shape};
use crate::error::Result;
use crate::geometry::{Bounds, pt};
use crate::tables::{Call, Table, keys};
use crate::view::{CrawlKey, Key, LevelKey, Line, PartyMap};
use crate::words::{capitalised, counted};

/// In points to a hundredth of a square, at which a room's number is some six points high.
const MAP_SCALE: f32 = 0.105;
const TO_SCALE: &str = "One square is ten feet. North is at the top.";

#[derive(Clone, Copy)]
pub struct Printing {
    /// The paper's width and height, in points.
    pub size: [f32; 2],
    pub style: Style,
}

pub struct Book {
    pub pdf: Vec<u8>,
    pub warning: Option<String>,
}

impl Plate {
    fn plain(picture: Picture, least_scale: f32) -> Self {
        Self { picture, caption: "", least_scale, overlap: 300, links: Vec::new(), anchors: Vec::new() }
    }
}

fn chapter(level: &LevelKey) -> String {
    format!("level {}", level.id)
}

fn bullets(lines: impl IntoIterator<Item = Line>) -> impl Iterator<Item = (String, Line)> {
    lines.into_iter().map(|line| ("•".into(), line))
}

fn numbered(lines: impl IntoIterator<Item = Line>) -> impl Iterator<Item = (String, Line)> {
    (1..).map(|number: u32| number.to_string()).zip(lines)
}

impl Printing {
    fn bind(self, title: &str, fill: impl FnOnce(&mut Binding) -> Result<()>) -> Result<Book> {
        let setter = Setter::new();
        let mut binding = Binding::new(&setter, self.size, title);
        fill(&mut binding)?;
        let (pdf, missing) = (press::print(&binding)?, setter.missing.take());
        let some: Vec<String> = missing.iter().take(8).map(char::to_string).collect();
        let warning = format!(
            "the book's fonts lack {} ({}), which print as boxes. They have Latin, Greek and Cyrillic; for other scripts, print the html",
            counted(missing.len(), "letter", "letters"),
            some.join(" ")
        );
        Ok(Book { pdf, warning: (!missing.is_empty()).then_some(warning) })
    }

    pub fn underworld(self, key: &Key, only: Option<&str>) -> Result<Book> {
        let (index, model, levels) = (&key.index, key.index.model, key.levels(only)?);
        let plans = crate::each(levels.iter().collect(), |level| Plan::of(index, level.level, Use::Alone, self.style));
        let bestiary = key.bestiary(&levels);
        self.bind(&model.name, |book| {
            if only.is_none() {
                self.front_matter(book, key, &levels, &plans, !bestiary.is_empty());
            }
            for (level, plan) in levels.iter().zip(&plans) {
                let first = book.plate(&level.title, self.level_plate(index, level.level, plan), only.is_none());
                book.chapter(&level.title, &chapter(level), first);
                let prose = level_prose(book, level);
                book.columns(&level.title, prose);
            }
            let (mut prose, first) = (book.prose(), book.pages.len());
            for (name, stats) in &bestiary {
                prose.together(|prose| {
                    prose.item(
                        ASIDE.run(""),
                        0.0,
                        &[STRONG.run(format!("{}. ", capitalised(name))), SMALL.run(stats)],
                        4.0,
                    )
                });
            }
            if !bestiary.is_empty() {
                book.columns("Bestiary", prose);
                book.chapter("Bestiary", "bestiary", first);
            }
            Ok(())
        })
    }

    fn front_matter(self, book: &mut Binding, key: &Key, levels: &[LevelKey], plans: &[Plan], has_creatures: bool) {
        let (index, model) = (&key.index, key.index.model);
        let chapters = &[("Cross-section", "section"), ("Legend", "legend")]
            [..1 + usize::from(plans.iter().any(|plan| !plan.legend.is_empty()))];
        book.cover(&key.colophon(), levels.last().and_then(|level| self.cover_art(index, level.level)));
        let mut prose = book.prose();
        chapters.iter().for_each(|(title, anchor)| prose.reference(title, anchor));
        levels.iter().for_each(|level| prose.reference(&level.title, &chapter(level)));
        if has_creatures {
            prose.reference("Bestiary", "bestiary");
        }
        if !model.history.is_empty() {
            prose.heading("History", None);
            prose.paragraph(TEXT, &model.history);
        }
        prose.list("Ways in", bullets(key.entrances()));
        prose.list("Rumours", numbered(model.rumours.iter().map(|rumour| Line::default().plain(rumour))));
        book.columns("Contents", prose);
        book.chapter("Contents", "contents", 1);
        let section = Plate::plain(draw::cross_section(index, Use::Alone, self.style).on_bare_paper(), 0.07);
        let legend = Plate::plain(draw::legend_of(plans.iter().map(|plan| &plan.legend), self.style), 0.1);
        for ((title, anchor), plate) in chapters.iter().zip([section, legend]) {
            let first = book.plate(title, plate, false);
            book.chapter(title, anchor, first);
        }
    }

    /// The bare map round a level's finest room.
    fn cover_art(self, index: &Index, level: &Level) -> Option<Picture> {
        let room = index
            .places_on(level)
            .iter()
            .max_by_key(|room| (room.centre.is_some() && room.outline.area() > 20.0, room.features.len()))?;
        let sheet = level.bounds().grown(100);
        let half = pt(9, 9);
        let centre = room.outline.centre();
        let within = |at: i32, low: i32, high: i32| at.min(high - half.x).max(low + half.x);
        let centre = crate::geometry::Point::new(
            within(centre.x, sheet.min.x, sheet.max.x),
            within(centre.y, sheet.min.y, sheet.max.y),
        );
        Some(draw::bare_map(index, level, Bounds::about(centre, half + half), Use::Alone, self.style))
    }

    fn level_plate(self, index: &Index, level: &Level, plan: &Plan) -> Plate {
        let places = &index.model.places;
        // Any other shape's box would take in its neighbours.
        let boxes =
            index.places_on(level).iter().filter(|place| place.key.is_some() && place.shape == Some(Shape::Rect));
        let mut links: Vec<_> = boxes.map(|place| (place.outline.bounds(), in_the_key(&place.id))).collect();
        let others = plan.numbers.iter().filter(|(spot, at)| {
            places[*at].shape != Some(Shape::Rect) || !places[*at].outline.contains(spot.centre())
        });
        links.extend(others.map(|(spot, at)| (spot.grown(30), in_the_key(&places[*at].id))));
        // Readers differ on which of two links is uppermost, so a room with a stair's sign keeps only its number.
        for (area, to) in links.iter_mut().filter(|(area, _)| plan.signs.iter().any(|(sign, _)| sign.overlaps(*area))) {
            *area = plan
                .numbers
                .iter()
                .find(|(_, at)| in_the_key(&places[*at].id) == *to)
                .map_or(*area, |(number, _)| *number);
        }
        links.extend(plan.signs.iter().map(|(spot, at)| (*spot, on_the_map(&places[*at].id))));
        let anchors =
            index.places_on(level).iter().map(|place| (place.outline.bounds(), on_the_map(&place.id))).collect();
        Plate { caption: TO_SCALE, links, anchors, ..Plate::plain(plan.picture(self.style), MAP_SCALE) }
    }

    /// The players' has only the map and the key.
    pub fn crawl(self, key: &CrawlKey) -> Result<Book> {
        let (model, diagram, entries) = (key.index.model, key.diagram(), key.entries());
        let tables: Vec<&Table> = key.rules.into_iter().flat_map(|rules| rules.tables.in_force()).collect();
        let anchor = |at: usize| format!("table {at}");
        let graph = || draw::crawl_graph(&diagram, Use::Alone, self.style).on_bare_paper();
        self.bind(&model.name, |book| {
            if !tables.is_empty() {
                let (area, size) = (diagram.bounds().grown(100), diagram.bounds().size());
                let art = (entries.len() > 8 && size.x.max(size.y) < size.x.min(size.y) * 4)
                    .then(|| Picture { area, ..graph() });
                book.cover(&key.colophon(), art);
                let mut prose = book.prose();
                let chapters =
                    [("Map", "map"), ("Key", "key"), ("What has happened", "What has happened"), ("Tables", "tables")];
                chapters.into_iter().for_each(|(title, anchor)| prose.reference(title, anchor));
                prose.heading("Where things stand", None);
                [&model.history, &key.standing()].into_iter().for_each(|words| prose.paragraph(TEXT, words));
                prose.heading("The tables", None);
                tables.iter().enumerate().for_each(|(at, table)| prose.reference(&table.name, &anchor(at)));
                book.columns("Contents", prose);
                book.chapter("Contents", "contents", 1);
            }
            let cards = || diagram.nodes.iter().filter_map(|node| Some((node.area, &model.places[node.place?].id)));
            let (links, anchors) = (
                cards().map(|(area, id)| (area, in_the_key(id))).collect(),
                cards().map(|(area, id)| (area, on_the_map(id))).collect(),
            );
            // Wider than a place's card, so that each is whole on some page.
            let plate =
                Plate { links, anchors, overlap: 700, ..Plate::plain(graph(), 0.13) }.turned_to_fit(book.room());
            let first = book.plate(if tables.is_empty() { &model.name } else { "Map" }, plate, !tables.is_empty());
            book.chapter("Map", "map", first);
            let (mut prose, first) = (book.prose(), book.pages.len());
            entries.iter().for_each(|entry| prose.entry(entry));
            prose.list("What has happened", numbered(key.story()));
            book.columns("Key", prose);
            book.chapter("Key", "key", first);
            if !tables.is_empty() {
                let (mut prose, first) = (book.prose(), book.pages.len());
                tables.iter().enumerate().for_each(|(at, table)| write_table(&mut prose, table, anchor(at)));
                book.columns("Tables", prose);
                book.chapter("Tables", "tables", first);
                book.bookmarks
                    .extend(tables.iter().enumerate().map(|(at, table)| (table.name.clone(), anchor(at), true)));
            }
            Ok(())
        })
    }

    /// The party's own sheets, with what they saw in each room; or, if they have none, squared paper.
    pub fn handout(self, map: &PartyMap) -> Result<Book> {
        self.bind(map.name, |book| {
            for sheet in &map.sheets {
                let (title, picture) = (
                    format!("Sheet {}: {}", sheet.number, sheet.title),
                    draw::party_sheet(map.name, sheet, self.style),
                );
                let first = book.plate(&title, Plate::plain(picture.on_bare_paper(), MAP_SCALE * 0.85), false);
                book.chapter(&title, &title, first);
                let mut prose = book.prose();
                sheet.rooms.iter().for_each(|room| {
                    prose.item(STRONG.run(room.number.to_string()), 18.0, &[TEXT.run(room.description)], 5.0)
                });
                if !sheet.rooms.is_empty() {
                    book.columns(&format!("The rooms of sheet {}", sheet.number), prose);
                }
            }
            let (room, square) = (book.room(), 14.4);
            let [across, down] = [room[2], room[3] - 8.0].map(|length| (length / square) as u16);
            let [width, height] = [across, down].map(|squares| f32::from(squares) * square);
            let (left, top) = (room[0] + (room[2] - width) / 2.0, room[1]);
            let upright = (0..=across).map(|line| [left + f32::from(line) * square, top, 0.3, height]);
            let level = (0..=down).map(|line| [left, top + f32::from(line) * square, width, 0.3]);
            book.titled(map.name, TO_SCALE, "")
                .extend(upright.chain(level).map(|area| page::Mark::Block { area, colour: page::RULE }));
            Ok(())
        })
    }
}

fn level_prose<'a>(book: &mut Binding<'a>, level: &LevelKey) -> Prose<'a> {
    let mut prose = book.prose();
    prose.paragraph(setting::Pen { size: 10.5, ..TEXT }, &level.level.description);
    prose.list("Ways up and down", bullets(level.ways.iter().cloned()));
    prose.heading("Wandering creatures", None);
    prose.paragraph(SMALL, &wandering_rule(level));
    for list in &level.wanderers {
        prose.together(|prose| {
            prose.subheading(&format!("On {}: list {}, {}", list.faces, list.list, list.die));
            list.creatures.iter().for_each(|band| {
                prose.item(
                    ASIDE.run(&band.roll),
                    22.0,
                    &[SMALL.run(format!("{} {}", band.number, band.described()))],
                    0.0,
                )
            });
            list.numbers.iter().for_each(|rule| prose.item(ASIDE.run(""), 22.0, &[ASIDE.run(rule)], 0.5));
        });
    }
    prose.together(|prose| {
        prose.heading("Totals", None);
        level.totals.rows().into_iter().for_each(|(label, figures)| prose.note(label, &Line::default().plain(figures)));
    });
    for district in level.entries.chunk_by(|a, b| a.district == b.district) {
        prose.heading(district[0].district, None);
        district.iter().for_each(|entry| prose.entry(entry));
    }
    book.bookmarks.extend(level.entries.iter().map(|entry| (entry.title(), in_the_key(entry.id), true)));
    prose
}

/// A table with no die is numbered, so that it can be rolled on all the same.
fn write_table(prose: &mut Prose, table: &Table, anchor: String) {
    prose.heading(&format!("{} ({})", table.name, table.dice()), Some(anchor));
    let words = |text: &str| Call::rewritten(text, |call| format!("[{}]", call.table));
    for row in &table.rows {
        let mut cells = row.cells.iter().enumerate().filter(|(_, cell)| !cell.is_empty());
        let first = cells.next().map_or(String::new(), |(_, cell)| words(cell));
        let mut line = if row.cells.len() > 1 && first.len() < 50 {
            Line::default().strong(first)
        } else {
            Line::default().plain(first)
        };
        let is_shown = |at: &usize| ["One", "Many"].iter().all(|column| table.column(column) != Some(*at));
        for (at, cell) in cells.filter(|(at, _)| is_shown(at)) {
            let column = table
                .columns
                .get(at)
                .filter(|column| !["description", "text", ""].contains(&column.to_lowercase().as_str()));
            line =
                line.plain("  ").aside(column.map_or(String::new(), |column| format!("{column}: "))).plain(words(cell));
        }
        prose.item(ASIDE.run(keys::all_written(&row.spans)), 24.0, &runs(&line, SMALL), 2.0);
    }
    if let Some(rule) = &table.past_end {
        prose.paragraph(ASIDE, &format!("Past the end, roll {}.", rule.dice));
    }
}
