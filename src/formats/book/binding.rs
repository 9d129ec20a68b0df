//! Puts pages together: the cover, titles, and columns of prose.

use super::page::{Area, FAINT, INK, Page, PageMark, RED, TextLine, frame};
use super::prose::{ASIDE, Prose, TEXT, TITLE};
use super::setting::Setter;
use crate::formats::book::art::{Art, Placing};
use crate::formats::book::style::{Font, TextStyle};
use crate::geometry::Bounds;
use crate::render::Picture;

/// Within what any printer reaches.
pub const MARGIN: f32 = 40.0;
const FOOT: f32 = 50.0;
const GUTTER: f32 = 18.0;
/// Of the title of a picture's page.
const HEAD: f32 = 28.0;

pub struct Binding<'a> {
    pub setter: &'a Setter,
    pub size: [f32; 2],
    pub title: String,
    pub pages: Vec<Page>,
    /// In the order that the pages show them.
    pub pictures: Vec<Art<'a>>,
    /// Each with its anchor, and whether it comes under the one before.
    pub bookmarks: Vec<(String, String, bool)>,
}

impl<'a> Binding<'a> {
    pub fn new(setter: &'a Setter, size: [f32; 2], title: &str) -> Self {
        Self {
            setter,
            size,
            title: title.into(),
            pages: Vec::new(),
            pictures: Vec::new(),
            bookmarks: Vec::new(),
        }
    }

    pub fn body(&self) -> Area {
        [MARGIN, MARGIN, self.size[0] - 2.0 * MARGIN, self.size[1] - MARGIN - FOOT]
    }

    /// What is left under a picture's title, and over its caption.
    pub fn room(&self) -> Area {
        let [x, y, width, height] = self.body();
        [x - 8.0, y + HEAD - 6.0, width + 16.0, height - HEAD]
    }

    /// As large as the page allows, up to a scale.
    pub fn whole(&self, part: Bounds, most: f32) -> Placing {
        Placing::fitted(part, self.room(), most)
    }

    pub fn prose(&self) -> Prose<'a> {
        Prose::new(self.setter, (self.body()[2] - GUTTER) / 2.0)
    }

    pub fn keep(&mut self, art: impl Into<Art<'a>>) -> usize {
        self.pictures.push(art.into());
        self.pictures.len() - 1
    }

    /// A new page with a small title, and a caption at its foot.
    pub fn titled(&mut self, title: &str, caption: &str, footer: &str) -> &mut Vec<PageMark> {
        let [_, top, width, height] = self.body();
        let middle = self.size[0] / 2.0;
        let title = self
            .setter
            .line(TextStyle { size: 14.0, ..TITLE }.run(title), width)
            .centred([middle, top - 4.0]);
        let caption = self
            .setter
            .line(TextStyle { size: 8.5, ..ASIDE }.run(caption), width)
            .centred([middle, top + height - 3.0]);
        self.pages
            .push(Page { marks: title.chain(caption).collect(), footer: Some(footer.into()) });
        self.last_page()
    }

    pub fn last_page(&mut self) -> &mut Vec<PageMark> {
        let last = self.pages.len() - 1;
        &mut self.pages[last].marks
    }

    /// Gives the pages from `first` on a bookmark, whose anchor is `anchor`.
    pub fn chapter(&mut self, title: &str, anchor: &str, first: usize) {
        self.pages[first].marks.push(PageMark::Anchor { at: [0.0; 2], name: anchor.into() });
        self.bookmarks.push((title.into(), anchor.into(), false));
    }

    pub fn cover(&mut self, subtitle: &str, art: Option<Picture>) {
        let [width, height] = self.size;
        let middle = self.size[0] / 2.0;
        let border = |inset: f32| [inset, inset, width - 2.0 * inset, height - 2.0 * inset];
        let mut marks: Vec<PageMark> = frame(border(30.0), 2.2, INK)
            .into_iter()
            .chain(frame(border(35.0), 0.6, INK))
            .collect();
        let title = |size: f32| {
            self.setter.lines(
                &[TextStyle { size, ..TITLE }.run(&self.title)],
                width - 130.0,
                size * 1.15,
            )
        };
        let rows = [40.0, 30.0, 20.0]
            .into_iter()
            .map(title)
            .find(|rows| rows.len() <= 3)
            .unwrap_or_else(|| title(14.0));
        let mut top = 150.0 - rows.iter().map(|row| row.height).sum::<f32>() / 2.0;
        for row in rows {
            top += row.height;
            let from = top - row.height;
            marks.extend(row.centred([middle, from]));
        }
        marks.push(PageMark::Block { area: [middle - 70.0, top + 14.0, 140.0, 1.0], colour: RED });
        marks.extend(
            self.setter
                .line(
                    TextStyle { font: Font::Italic, size: 13.0, ..TEXT }.run(subtitle),
                    width - 130.0,
                )
                .centred([middle, top + 26.0]),
        );
        marks.extend(
            self.setter
                .line(
                    TextStyle { size: 9.0, colour: FAINT, ..TITLE }.run("Made with Undercroft"),
                    width,
                )
                .centred([middle, height - 68.0]),
        );
        if let Some(art) = art {
            let placing =
                Placing::fitted(art.area, [75.0, 290.0, width - 150.0, height - 385.0], 0.5);
            marks.push(placing.mark(self.keep(art)));
            marks.extend(frame(placing.area(placing.part), 1.2, INK));
        }
        self.pages.push(Page { marks, footer: None });
    }

    /// Two columns under a title, for as many pages as they need. The last two are made even.
    pub fn columns(&mut self, title: &str, prose: Prose) {
        let [left, top, width, height] = self.body();
        let mut rows = prose.rows;
        let heading =
            self.setter.line(TITLE.run(title), width).centred([self.size[0] / 2.0, top - 4.0]);
        let rules = [(24.0, 1.2), (26.6, 0.4)].map(|(down, weight)| PageMark::Block {
            area: [left, top + down, width, weight],
            colour: INK,
        });
        let mut marks: Vec<PageMark> = heading.chain(rules).collect();
        let mut head: f32 = 38.0;
        rows.reverse();
        loop {
            let is_enough = |height: &f32| {
                let first = fitting(&rows, *height);
                first + fitting(&rows[..rows.len() - first], *height) == rows.len()
            };
            let tallest = rows
                .split(|row| !row.holds)
                .take(200)
                .map(|held| held.iter().map(|row| row.height + row.gap).sum::<f32>() + 20.0)
                .fold(0.0, f32::max);
            let evened = (12..)
                .map(|lines| lines as f32 * 10.0)
                .take_while(|even| *even < height - head)
                .filter(|even| *even >= tallest)
                .find(is_enough);
            for column in [left, left + (width + GUTTER) / 2.0] {
                let mut down = top + head;
                for (at, row) in rows
                    .split_off(rows.len() - fitting(&rows, evened.unwrap_or(height - head)))
                    .into_iter()
                    .rev()
                    .enumerate()
                {
                    let start = down + if at == 0 { 0.0 } else { row.gap };
                    down = start + row.height;
                    marks.extend(row.at([column, start]));
                }
            }
            self.pages.push(Page { marks, footer: Some(title.into()) });
            if rows.is_empty() {
                return;
            }
            marks = Vec::new();
            head = 0.0;
        }
    }
}

/// How many rows go in a column, from the end of a list that is backward.
/// It breaks only where nothing is held, unless it must.
pub fn fitting(backward: &[TextLine], height: f32) -> usize {
    let mut used = -backward.last().map_or(0.0, |row| row.gap);
    let mut count = 0;
    let mut safe = 0;
    for row in backward.iter().rev() {
        used += row.gap + row.height;
        if used > height {
            return if safe > 0 { safe } else { count.max(1) };
        }
        count += 1;
        safe = if row.holds { safe } else { count };
    }
    count
}
