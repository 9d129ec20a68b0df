//! A book's pages, as they are put together; and its cover.

use super::page::{Area, FAINT, INK, Page, PageMark, RED, frame};
use super::prose::{ASIDE, Prose, TEXT, TITLE};
use super::setting::Setter;
use crate::formats::book::art::{Art, Placing};
use crate::formats::book::style::{Font, TextStyle};
use crate::geometry::Bounds;
use crate::render::Picture;

/// Within what any printer reaches.
pub const MARGIN: f32 = 40.0;
const FOOT: f32 = 50.0;
pub const GUTTER: f32 = 18.0;
/// Of the title of a picture's page.
pub const HEAD: f32 = 28.0;

pub struct Binding<'a> {
    pub setter: &'a Setter,
    pub size: [f32; 2],
    pub title: String,
    pub pages: Vec<Page>,
    /// How far down the last page there is nothing yet.
    pub free_from: f32,
    /// Then the odd pages are on the left.
    pub is_first_page_a_left: bool,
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
            free_from: size[1],
            is_first_page_a_left: false,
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

    pub fn column_width(&self, columns: usize) -> f32 {
        (self.body()[2] + GUTTER) / columns as f32 - GUTTER
    }

    pub fn prose(&self) -> Prose<'a> {
        self.prose_in(2)
    }

    pub fn prose_in(&self, columns: usize) -> Prose<'a> {
        Prose::new(self.setter, self.column_width(columns), columns)
    }

    pub fn keep(&mut self, art: impl Into<Art<'a>>) -> usize {
        self.pictures.push(art.into());
        self.pictures.len() - 1
    }

    /// A new page with a small title, and a caption at its foot.
    pub fn titled(&mut self, title: &str, caption: &str, footer: &str) -> &mut Vec<PageMark> {
        let [_, top, width, height] = self.body();
        self.new_page(footer);
        self.small_title(title);
        self.end_page();
        let caption = self.setter.line(TextStyle { size: 8.5, ..ASIDE }.run(caption), width);
        let caption = caption.centred([self.size[0] / 2.0, top + height - 3.0]);
        self.last_page().extend(caption);
        self.last_page()
    }

    /// At the head of what is left of the last page.
    pub fn small_title(&mut self, title: &str) {
        let title = self.setter.line(TextStyle { size: 14.0, ..TITLE }.run(title), self.body()[2]);
        let title = title.centred([self.size[0] / 2.0, self.free_from - 4.0]);
        self.last_page().extend(title);
    }

    pub fn last_page(&mut self) -> &mut Vec<PageMark> {
        let last = self.pages.len() - 1;
        &mut self.pages[last].marks
    }

    /// For what starts so far down the last page. With no anchor, there is none.
    pub fn bookmark(&mut self, title: &str, anchor: &str, down: f32) {
        if !anchor.is_empty() {
            let at = [0.0, (down - MARGIN).max(0.0)];
            self.last_page().push(PageMark::Anchor { at, name: anchor.into() });
            self.bookmarks.push((title.into(), anchor.into(), false));
        }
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
}
