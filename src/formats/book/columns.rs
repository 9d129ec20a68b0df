//! Pours rows into columns, page after page.

use std::collections::VecDeque;

use super::binding::{Binding, GUTTER};
use super::page::{INK, Measure, Page, PageMark, RULE, TextLine};
use super::prose::{Prose, TITLE};

/// What a chapter's title takes from the top of its columns.
const CHAPTER_HEAD: f32 = 38.0;
/// Between one thing and the next on a page.
pub const RUN_ON_GAP: f32 = 22.0;
/// A chapter starts on a new page, if there is less than this left of the last.
const LEAST_TO_RUN_ON: f32 = 190.0;
const RULING: f32 = 22.0;

/// Where a chapter starts.
#[derive(Clone, Copy, PartialEq)]
pub enum Start {
    NewPage,
    /// Under what is on the last page, if there is room.
    RunOn,
}

/// How many rows go in a column. It breaks only where nothing is held, unless it must.
pub fn fitting(rows: impl IntoIterator<Item = Measure>, height: f32) -> usize {
    let mut used = 0.0;
    let mut count = 0;
    let mut safe = 0;
    for row in rows {
        used += row.height + if count == 0 { 0.0 } else { row.gap };
        if used > height {
            return if safe > 0 { safe } else { count.max(1) };
        }
        count += 1;
        safe = if row.holds { safe } else { count };
    }
    count
}

/// How far some rows reach through columns of these heights, end to end. None if they run over.
pub fn reach(mut rows: &[Measure], heights: &[f32]) -> Option<f32> {
    let mut passed = 0.0;
    for height in heights {
        let (here, rest) = rows.split_at(fitting(rows.iter().copied(), *height));
        if rest.is_empty() {
            return Some(passed + here.iter().map(|row| row.height + row.gap).sum::<f32>());
        }
        passed += height;
        rows = rest;
    }
    None
}

pub fn measures<'r>(rows: impl IntoIterator<Item = &'r TextLine>) -> Vec<Measure> {
    rows.into_iter().map(TextLine::measure).collect()
}

impl Binding<'_> {
    /// How much of the last page is left for more.
    pub fn room_left(&self) -> f32 {
        let [_, top, _, height] = self.body();
        top + height - self.free_from
    }

    pub fn new_page(&mut self, footer: &str) {
        self.pages.push(Page { marks: Vec::new(), footer: Some(footer.into()) });
        self.free_from = self.body()[1];
    }

    /// Nothing more goes on the last page.
    pub fn end_page(&mut self) {
        self.free_from = self.size[1];
    }

    /// A chapter's title, with its bookmark.
    pub fn open_chapter(&mut self, title: &str, anchor: &str, start: Start) {
        if start == Start::NewPage || self.room_left() < LEAST_TO_RUN_ON {
            self.new_page(title);
        }
        let [left, _, width, _] = self.body();
        let top = self.free_from;
        let words = self.setter.line(TITLE.run(title), width);
        let words = words.centred([self.size[0] / 2.0, top - 4.0]);
        let rules = [(24.0, 1.2), (26.6, 0.4)].map(|(down, weight)| PageMark::Block {
            area: [left, top + down, width, weight],
            colour: INK,
        });
        self.last_page().extend(words.chain(rules));
        self.bookmark(title, anchor, top);
        self.free_from += CHAPTER_HEAD;
    }

    /// A title, and then its prose in as many pages as that needs.
    pub fn chapter(&mut self, title: &str, anchor: &str, start: Start, prose: Prose) {
        self.open_chapter(title, anchor, start);
        let columns = prose.columns;
        let mut rows = prose.rows.into();
        self.fill_page(&mut rows, columns);
        while !rows.is_empty() {
            self.new_page(title);
            self.fill_page(&mut rows, columns);
        }
    }

    /// Takes the rows that go in what is left of the last page. If that is all of them, the columns
    /// are made even.
    pub fn fill_page(&mut self, rows: &mut VecDeque<TextLine>, columns: usize) {
        let [left, _, width, _] = self.body();
        let top = self.free_from;
        let height = self.evened(rows, columns).unwrap_or(self.room_left());
        let mut foot = top;
        for column in 0..columns {
            let across = left + (width + GUTTER) * column as f32 / columns as f32;
            let count = fitting(rows.iter().map(TextLine::measure), height);
            let mut down = top;
            for (at, row) in rows.drain(..count).enumerate() {
                let start = down + if at == 0 { 0.0 } else { row.gap };
                down = start + row.height;
                self.last_page().extend(row.at([across, start]));
            }
            foot = foot.max(down);
        }
        self.last_page().shrink_to_fit();
        self.free_from = foot + RUN_ON_GAP;
    }

    /// The least height at which they all go in, with nothing parted that is held.
    fn evened(&self, rows: &VecDeque<TextLine>, columns: usize) -> Option<f32> {
        // No page holds as many as this.
        let rows = (rows.len() < 500).then(|| measures(rows))?;
        reach(&rows, &vec![self.room_left(); columns])?;
        let height_of = |held: &[Measure]| held.iter().map(|row| row.height + row.gap).sum::<f32>();
        let tallest = rows.split_inclusive(|row| !row.holds).map(height_of).fold(0.0, f32::max);
        (0..)
            .map(|step| tallest + step as f32 * 6.0)
            .take_while(|height| *height < self.room_left())
            .find(|height| reach(&rows, &vec![*height; columns]).is_some())
    }

    /// Gives what is left of the last page to the referee's notes, if that is worth having.
    pub fn rule_the_rest(&mut self) {
        let lines = (self.room_left() / RULING) as u16;
        if lines > 5 {
            let [left, _, width, _] = self.body();
            let top = self.free_from;
            self.small_title("Notes");
            self.last_page().extend((2..=lines).map(|line| PageMark::Block {
                area: [left, top + f32::from(line) * RULING, width, 0.3],
                colour: RULE,
            }));
        }
        self.end_page();
    }

    /// Sees that the page after the next `pages` is a right-hand one.
    pub fn turn_to_face(&mut self, pages: usize) {
        self.rule_the_rest();
        if (self.pages.len() + pages) % 2 == 1 {
            self.new_page("");
            self.rule_the_rest();
        }
    }
}
