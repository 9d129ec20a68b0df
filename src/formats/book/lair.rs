//! A lair on one page: its map in the corner, and its whole key round that in three columns.

use super::art::Placing;
use super::binding::Binding;
use super::columns::fitting;
use super::page::{INK, Page, PageMark, RED, TextLine};
use super::prose::{ASIDE, SMALL, TITLE, in_the_key, runs};
use super::setting::Setter;
use super::style::{Font, TextRun, TextStyle};
use super::{Book, Printing, TO_SCALE};
use crate::dungeon::Level;
use crate::error::Result;
use crate::geometry::Bounds;
use crate::render::{MapArt, Picture, Use};
use crate::view::{Key, LevelKey, Line, NoteKind, Section};
use crate::words::closed;

/// Narrower than a book's, and still within what any printer reaches.
const MARGIN: f32 = 24.0;
const HEAD: f32 = 24.0;
const GUTTER: f32 = 9.0;
const COLUMNS: usize = 3;
/// In points: the largest type is tried first.
const SIZES: std::ops::RangeInclusive<u16> = 58..=95;
/// A larger lair is given the ordinary book, unless it fits in type of this size.
const COMFORTABLE: f32 = 7.0;
const MOST_ON_A_PAGE: usize = 12;
/// Their facts are on the map, or are in the rooms that they are about.
const NOTES_LEFT_OUT: [NoteKind; 2] = [NoteKind::Exits, NoteKind::Faction];

/// Where the map and the columns go.
struct Arrangement {
    map: Placing,
    columns: Vec<Vec<TextLine>>,
    /// Of each column.
    tops: [f32; COLUMNS],
}

impl Printing {
    /// None if it will not go on one page.
    pub(super) fn lair(self, key: &Key, level: &Level) -> Result<Option<Book>> {
        let level_key = key.level(level)?;
        let art = MapArt::of(&key.index, level, Use::Print, self.style);
        let setter = Setter::new();
        let is_small = level_key.totals.rooms <= MOST_ON_A_PAGE;
        let sizes = SIZES.rev().step_by(2).map(|tenths| f32::from(tenths) / 10.0);
        let mut sizes = sizes.filter(|size| is_small || *size >= COMFORTABLE);
        let arrange = |size: f32| {
            let mut text = Text { setter: &setter, size, width: self.column(), rows: Vec::new() };
            text.write(key, &level_key);
            self.arrange(art.used, text.rows, size)
        };
        let Some(arrangement) = sizes.find_map(arrange) else { return Ok(None) };
        let name = &key.index.model.name;
        let book = self.bind(&setter, name, |book| {
            let picture = book.keep(Picture { area: art.used, ..art.picture(self.style) });
            self.print(book, arrangement, picture);
            Ok(())
        });
        book.map(Some)
    }

    fn column(self) -> f32 {
        (self.size[0] - 2.0 * MARGIN - GUTTER * (COLUMNS - 1) as f32) / COLUMNS as f32
    }

    fn left_of(self, column: usize) -> f32 {
        MARGIN + (self.column() + GUTTER) * column as f32
    }

    /// A tall map stands over the last column, and any other over the last two. Smaller type goes
    /// with a smaller map.
    fn arrange(self, map: Bounds, mut rows: Vec<TextLine>, size: f32) -> Option<Arrangement> {
        let scale = size / 62.0;
        let first = if map.size().x as f32 * scale * 0.85 <= self.column() { 2 } else { 1 };
        let left = self.left_of(first);
        let top = MARGIN + HEAD;
        let room = [left, top, self.size[0] - MARGIN - left, self.size[1] * 0.45];
        let map = Placing::fitted(map, room, scale * 1.1);
        let under_the_map = top + map.area(map.part)[3] + 14.0;
        let tops = std::array::from_fn(|column| if column < first { top } else { under_the_map });

        let take = |top: &f32| {
            let count = fitting(rows.iter().map(TextLine::measure), self.size[1] - MARGIN - top);
            rows.drain(..count).collect()
        };
        let columns = tops.iter().map(take).collect();
        rows.is_empty().then_some(Arrangement { map, columns, tops })
    }

    fn print(
        self,
        book: &mut Binding,
        Arrangement { map, columns, tops }: Arrangement,
        picture: usize,
    ) {
        let width = self.size[0] - 2.0 * MARGIN;
        let title = book.setter.line(TextStyle { size: 16.0, ..TITLE }.run(&book.title), width);
        let mut marks: Vec<PageMark> = title.centred([self.size[0] / 2.0, MARGIN - 3.0]).collect();
        marks
            .push(PageMark::Block { area: [MARGIN, MARGIN + HEAD - 5.0, width, 0.9], colour: INK });
        marks.push(map.mark(picture));
        let [left, top, across, down] = map.area(map.part);
        let caption =
            book.setter.line(TextStyle { size: 7.0, ..ASIDE }.run(TO_SCALE), self.column());
        marks.extend(caption.centred([left + across / 2.0, top + down]));
        for (column, (rows, mut down)) in columns.into_iter().zip(tops).enumerate() {
            for (at, row) in rows.into_iter().enumerate() {
                let start = down + if at == 0 { 0.0 } else { row.gap };
                down = start + row.height;
                marks.extend(row.at([self.left_of(column), start]));
            }
        }
        book.pages.push(Page { marks, footer: None });
    }
}

/// The key, with each entry run into one paragraph.
struct Text<'a> {
    setter: &'a Setter,
    size: f32,
    width: f32,
    rows: Vec<TextLine>,
}

impl Text<'_> {
    fn pen(&self) -> TextStyle {
        TextStyle { size: self.size, ..SMALL }
    }

    fn label(&self, words: &str) -> TextRun {
        TextStyle { font: Font::Title, size: self.size * 0.76, colour: RED }
            .run(format!("{words} "))
    }

    fn paragraph(&mut self, runs: &[TextRun], gap: f32) -> &mut TextLine {
        let first = self.rows.len();
        self.rows.extend(self.setter.lines(runs, self.width, self.size * 1.1));
        self.rows[first].gap = gap * self.size;
        &mut self.rows[first]
    }

    fn section(&mut self, heading: &str, lines: &[Line]) {
        for (at, line) in lines.iter().enumerate() {
            let mut all = Vec::from_iter((at == 0).then(|| self.label(heading)));
            all.extend(runs(line, self.pen()));
            self.paragraph(&all, if at == 0 { 0.5 } else { 0.15 });
        }
    }

    fn write(&mut self, key: &Key, level: &LevelKey) {
        if !level.level.description.is_empty() {
            self.paragraph(&[self.pen().run(&level.level.description)], 0.0);
        }
        let mut front = key.opening();
        front.push(Section { heading: "Ways in", lines: key.entrances() });
        front.iter().chain(&level.opening).for_each(|it| self.section(it.heading, &it.lines));
        let rumours = (1..).zip(key.rumours());
        let rumours =
            rumours.map(|(number, it)| Line::default().strong(format!("{number} ")).then(it));
        self.section("Rumours", &rumours.collect::<Vec<_>>());
        let mut wanderers = Line::default().plain(level.wandering_rule());
        for band in level.wanderers.iter().flat_map(|list| &list.creatures) {
            wanderers = wanderers
                .plain(" ")
                .strong(format!("{}:", band.roll))
                .and(&closed(&band.counted()));
        }
        self.section("Wanderers", &[wanderers]);
        for entry in &level.entries {
            let bold = TextStyle { font: Font::Bold, size: self.size * 1.12, colour: INK };
            let mut seen = vec![bold.run(format!("{}. ", entry.title()))];
            seen.extend(runs(&entry.glance, self.pen()));
            let first = self.paragraph(&seen, 0.65);
            first.holds = true;
            first.marks.push(PageMark::Anchor { at: [0.0; 2], name: in_the_key(entry.id) });
            let mut notes = Vec::new();
            let mut last = "";
            for note in entry.notes.iter().filter(|note| !NOTES_LEFT_OUT.contains(&note.kind)) {
                notes.extend((note.kind.label() != last).then(|| self.label(note.kind.label())));
                notes.extend(runs(&note.text, self.pen()).into_iter().chain([self.pen().run(" ")]));
                last = note.kind.label();
            }
            if !notes.is_empty() {
                self.paragraph(&notes, 0.1);
            }
        }
    }
}
