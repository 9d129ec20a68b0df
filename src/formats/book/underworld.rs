//! The referee's book of an Underworld: the front matter, its levels, and what is looked up.

use std::collections::BTreeMap;

use super::binding::Binding;
use super::columns::Start;
use super::finds::Finds;
use super::index::BookIndex;
use super::level::anchor_of;
use super::page::Handover;
use super::plate::Plate;
use super::prose::{ASIDE, SMALL, STRONG, TEXT, bullets, numbered};
use super::setting::Setter;
use super::{Book, Printing};
use crate::dungeon::{Index, Level};
use crate::error::Result;
use crate::geometry::{Bounds, Point, pt};
use crate::render::{self, MapArt, Picture, Use};
use crate::view::Key;
use crate::words::capitalised;

/// The pages of so many take some 25 MB.
const MOST_LEVELS_AT_ONCE: usize = 30;

const HOW_TO_USE_IT: &str = "Each level opens with its whole map. After that, every entry has its \
    piece of the map on the same two pages, with its room tinted. Read an entry's first paragraph \
    aloud, and keep the rest to yourself: a word in bold there is told of below it. A number in \
    red is a room, and the small one after it is its page.";

impl Printing {
    pub fn underworld(self, key: &Key, only: Option<&str>) -> Result<Book> {
        let model = key.index.model;
        let is_long = model.levels_called(only)?.len() > MOST_LEVELS_AT_ONCE;
        let lair = model.lair().filter(|level| level.plan.is_some());
        if let Some(page) = lair.map(|level| self.lair(key, level)).transpose()?.flatten() {
            return Ok(page);
        }
        let setter = Setter::new();
        if is_long {
            return self.bind_in_parts(&setter, &model.name, |book, handover| {
                self.set_underworld(book, key, only, handover)
            });
        }
        self.bind(&setter, &model.name, |book| {
            self.set_underworld(book, key, only, &mut |_| Ok(()))
        })
    }

    pub(super) fn set_underworld<'a>(
        self,
        book: &mut Binding<'a>,
        key: &'a Key,
        only: Option<&str>,
        handover: Handover,
    ) -> Result<()> {
        let index = &key.index;
        let levels = index.model.levels_called(only)?;
        let drawn = crate::threads::each(levels.clone(), |level| {
            let plan = MapArt::of(index, level, Use::Print, self.style);
            (self.level_plate(index, level, &plan), plan.legend)
        });
        let (plates, legends): (Vec<_>, Vec<_>) = drawn.into_iter().unzip();
        let has_symbols = legends.iter().any(|legend| !legend.is_empty());
        let legend = has_symbols.then(|| render::legend_of(legends.iter(), self.style));
        drop(legends);
        let finds = Finds::on(key, &levels);
        let mut legend = legend.map(|legend| Plate::plain(legend, 0.1));
        if only.is_none() {
            self.front_matter(book, key, !finds.is_empty(), legend.is_some());
            legend = legend.and_then(|it| book.plate_if_it_fits("Legend", "legend", it));
        }
        let mut bestiary = BTreeMap::new();
        let mut names = BookIndex::default();
        let mut plates = plates.into_iter();
        let set_levels = |keys: &mut dyn Iterator<Item = Result<_>>| {
            keys.zip(&mut plates).try_for_each(|(level, plate)| {
                let level = level?;
                book.level(key, &level, plate, &finds);
                names.add(key, &level);
                bestiary.extend(key.bestiary(&[level]));
                // More may yet go on the last.
                let finished = book.pages.len() - 1;
                handover(&mut book.pages[..finished])
            })
        };
        crate::threads::a_step_ahead(levels, |level| key.level(level), set_levels)?;
        finds.print(book, index, self.style);
        book.bestiary(&bestiary);
        if only.is_none() {
            names.print(book);
        }
        legend.into_iter().for_each(|legend| book.plate_run_on("Legend", "legend", legend));
        Ok(())
    }

    fn front_matter(self, book: &mut Binding, key: &Key, has_handouts: bool, has_a_legend: bool) {
        let index = &key.index;
        let model = index.model;
        let art = model.levels.last().and_then(|level| self.cover_art(index, level));
        book.cover(&key.colophon(), art);
        let mut prose = book.prose();
        prose.reference("Cross-section", "section");
        model.levels.iter().for_each(|level| prose.reference(&level.title(), &anchor_of(level)));
        if has_handouts {
            prose.reference("Handouts", "handouts");
        }
        prose.reference("Bestiary", "bestiary");
        prose.reference("Index", "index");
        if has_a_legend {
            prose.reference("Legend", "legend");
        }
        prose.heading("Using this book", None);
        prose.paragraph(SMALL, HOW_TO_USE_IT);
        if !model.history.is_empty() {
            prose.heading("History", None);
            prose.paragraph(TEXT, &model.history);
        }
        prose.sections(&key.opening());
        prose.list("Ways in", bullets(key.entrances()));
        prose.list("Rumours", numbered(key.rumours()));
        book.chapter("Contents", "contents", Start::NewPage, prose);
        let section = render::cross_section(index, Use::Alone, self.style).on_bare_paper();
        book.plate_run_on("Cross-section", "section", Plate::plain(section, 0.07));
    }

    /// The bare map round a level's finest room.
    fn cover_art(self, index: &Index, level: &Level) -> Option<Picture> {
        let room = index.places_on(level).iter().max_by_key(|room| {
            (room.centre.is_some() && room.outline.area() > 20.0, room.features.len())
        })?;
        let area = window_on(level, room.outline.centre(), pt(18, 18));
        Some(render::bare_map(index, level, area, Use::Print, self.style))
    }
}

/// As nearly round a point as the level's sheet allows.
pub fn window_on(level: &Level, centre: Point, size: Point) -> Bounds {
    let sheet = level.bounds().grown(100);
    let within =
        |at: i32, low: i32, high: i32, length: i32| at.min(high - length / 2).max(low + length / 2);
    let centre = Point::new(
        within(centre.x, sheet.min.x, sheet.max.x, size.x),
        within(centre.y, sheet.min.y, sheet.max.y, size.y),
    );
    Bounds::about(centre, size)
}

impl Binding<'_> {
    /// Each creature's stat line, by its name.
    pub fn bestiary(&mut self, stat_lines: &BTreeMap<String, String>) {
        let mut prose = self.prose();
        if stat_lines.is_empty() {
            prose.paragraph(ASIDE, "No creature here has a stat line.");
        }
        for (name, stats) in stat_lines {
            let runs = [STRONG.run(format!("{}. ", capitalised(name))), SMALL.run(stats)];
            prose.together(|prose| prose.item(ASIDE.run(""), 0.0, &runs, 4.0));
        }
        self.chapter("Bestiary", "bestiary", Start::RunOn, prose);
    }
}
