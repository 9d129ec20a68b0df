//! The referee's book of an Underworld:
//! the front matter, each level's map and key, and the bestiary.

use super::binding::Binding;
use super::plate::Plate;
use super::prose::{ASIDE, Prose, SMALL, STRONG, TEXT, bullets, in_the_key, numbered, on_the_map};
use super::setting::Setter;
use super::{Book, MAP_SCALE, Printing, TO_SCALE};
use crate::dungeon::{Index, Level, Shape};
use crate::error::Result;
use crate::formats::book::art::Art;
use crate::formats::book::style::TextStyle;
use crate::geometry::{Bounds, Point, pt};
use crate::render::{self, MapArt, Picture, Use};
use crate::view::{Key, LevelKey, Line};
use crate::words::capitalised;

fn chapter(level: &LevelKey) -> String {
    format!("level {}", level.id)
}

impl Printing {
    pub fn underworld(self, key: &Key, only: Option<&str>) -> Result<Book> {
        let index = &key.index;
        let model = key.index.model;
        let levels = key.levels(only)?;
        let lair = model.lair().filter(|level| level.plan.is_some());
        if let Some(page) = lair.map(|level| self.lair(key, level)).transpose()?.flatten() {
            return Ok(page);
        }
        let drawn = crate::threads::each(levels.iter().collect(), |level| {
            let plan = MapArt::of(index, level.level, Use::Alone, self.style);
            (self.level_plate(index, level.level, &plan), plan.legend)
        });
        let (plates, legends): (Vec<_>, Vec<_>) = drawn.into_iter().unzip();
        let bestiary = key.bestiary(&levels);
        self.bind(&Setter::new(), &model.name, |book| {
            if only.is_none() {
                let has_symbols = legends.iter().any(|legend| !legend.is_empty());
                let legend = has_symbols.then(|| render::legend_of(legends.iter(), self.style));
                self.front_matter(book, key, &levels, legend, !bestiary.is_empty());
            }
            for (level, plate) in levels.into_iter().zip(plates) {
                let first = book.plate(&level.title, plate, only.is_none());
                book.chapter(&level.title, &chapter(&level), first);
                let prose = level_prose(book, &level);
                book.columns(&level.title, prose);
            }
            let mut prose = book.prose();
            let first = book.pages.len();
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

    fn front_matter(
        self,
        book: &mut Binding,
        key: &Key,
        levels: &[LevelKey],
        legend: Option<Picture>,
        has_creatures: bool,
    ) {
        let index = &key.index;
        let model = key.index.model;
        let section = render::cross_section(index, Use::Alone, self.style).on_bare_paper();
        let mut chapters = vec![("Cross-section", "section", Plate::plain(section, 0.07))];
        chapters.extend(legend.map(|legend| ("Legend", "legend", Plate::plain(legend, 0.1))));
        book.cover(
            &key.colophon(),
            levels.last().and_then(|level| self.cover_art(index, level.level)),
        );
        let mut prose = book.prose();
        chapters.iter().for_each(|(title, anchor, _)| prose.reference(title, anchor));
        levels.iter().for_each(|level| prose.reference(&level.title, &chapter(level)));
        if has_creatures {
            prose.reference("Bestiary", "bestiary");
        }
        if !model.history.is_empty() {
            prose.heading("History", None);
            prose.paragraph(TEXT, &model.history);
        }
        prose.sections(&key.opening());
        prose.list("Ways in", bullets(key.entrances()));
        prose.list("Rumours", numbered(key.rumours()));
        book.columns("Contents", prose);
        book.chapter("Contents", "contents", 1);
        for (title, anchor, plate) in chapters {
            let first = book.plate(title, plate, false);
            book.chapter(title, anchor, first);
        }
    }

    /// The bare map round a level's finest room.
    fn cover_art(self, index: &Index, level: &Level) -> Option<Picture> {
        let room = index.places_on(level).iter().max_by_key(|room| {
            (room.centre.is_some() && room.outline.area() > 20.0, room.features.len())
        })?;
        let sheet = level.bounds().grown(100);
        let half = pt(9, 9);
        let centre = room.outline.centre();
        let within = |at: i32, low: i32, high: i32| at.min(high - half.x).max(low + half.x);
        let centre = Point::new(
            within(centre.x, sheet.min.x, sheet.max.x),
            within(centre.y, sheet.min.y, sheet.max.y),
        );
        Some(render::bare_map(
            index,
            level,
            Bounds::about(centre, half + half),
            Use::Alone,
            self.style,
        ))
    }

    fn level_plate<'a>(self, index: &'a Index, level: &'a Level, plan: &MapArt) -> Plate<'a> {
        let places = &index.model.places;
        // Any other shape's box would take in its neighbours.
        let boxes = index
            .places_on(level)
            .iter()
            .filter(|place| place.key.is_some() && place.shape == Some(Shape::Rect));
        let mut links: Vec<_> =
            boxes.map(|place| (place.outline.bounds(), in_the_key(&place.id))).collect();
        let others = plan.numbers.iter().filter(|(spot, at)| {
            places[*at].shape != Some(Shape::Rect) || !places[*at].outline.contains(spot.centre())
        });
        links.extend(others.map(|(spot, at)| (spot.grown(30), in_the_key(&places[*at].id))));
        // Readers differ on which of two links is uppermost, so a room with a stair's sign keeps
        // only its number.
        for (area, to) in links
            .iter_mut()
            .filter(|(area, _)| plan.signs.iter().any(|(sign, _)| sign.overlaps(*area)))
        {
            *area = plan
                .numbers
                .iter()
                .find(|(_, at)| in_the_key(&places[*at].id) == *to)
                .map_or(*area, |(number, _)| *number);
        }
        links.extend(plan.signs.iter().map(|(spot, at)| (*spot, on_the_map(&places[*at].id))));
        let anchors = index
            .places_on(level)
            .iter()
            .map(|place| (place.outline.bounds(), on_the_map(&place.id)))
            .collect();
        let draw =
            Box::new(move || MapArt::of(index, level, Use::Alone, self.style).picture(self.style));
        Plate {
            caption: TO_SCALE,
            links,
            anchors,
            ..Plate::plain(Art { area: plan.inked, draw }, MAP_SCALE)
        }
    }
}

fn level_prose<'a>(book: &mut Binding<'a>, level: &LevelKey) -> Prose<'a> {
    let mut prose = book.prose();
    prose.paragraph(TextStyle { size: 10.5, ..TEXT }, &level.level.description);
    prose.sections(&level.opening);
    prose.list("Ways up and down", bullets(level.ways.iter().cloned()));
    prose.heading("Wandering creatures", None);
    prose.paragraph(SMALL, &level.wandering_rule());
    for list in &level.wanderers {
        prose.together(|prose| {
            prose.subheading(&format!("{}, {}", list.heading(), list.die));
            list.creatures.iter().for_each(|band| {
                prose.item(ASIDE.run(&band.roll), 22.0, &[SMALL.run(band.counted())], 0.0)
            });
            list.numbers
                .iter()
                .for_each(|rule| prose.item(ASIDE.run(""), 22.0, &[ASIDE.run(rule)], 0.5));
        });
    }
    prose.together(|prose| {
        prose.heading("Totals", None);
        level
            .totals
            .rows()
            .into_iter()
            .for_each(|(label, figures)| prose.note(label, &Line::default().plain(figures)));
    });
    for district in level.entries.chunk_by(|a, b| a.district == b.district) {
        prose.heading(district[0].district, None);
        district.iter().for_each(|entry| prose.entry(entry));
    }
    book.bookmarks
        .extend(level.entries.iter().map(|entry| (entry.title(), in_the_key(entry.id), true)));
    prose
}
