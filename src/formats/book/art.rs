//! A picture for the book, and where on a page it goes.

use crate::formats::book::page::{Area, PageMark};
use crate::geometry::{Bounds, Point};
use crate::render::Picture;

/// A picture that is not drawn until its page is printed, since a deep dungeon's maps together
/// would fill the memory.
pub struct Art<'a> {
    pub area: Bounds,
    pub draw: Box<dyn FnOnce() -> Picture + Send + 'a>,
}

impl From<Picture> for Art<'_> {
    fn from(picture: Picture) -> Self {
        Self { area: picture.area, draw: Box::new(move || picture) }
    }
}

/// Where a part of a picture is on its page.
#[derive(Clone, Copy)]
pub struct Placing {
    pub part: Bounds,
    pub corner: [f32; 2],
    pub scale: f32,
}

impl Placing {
    /// As large as will go in `room`, up to `most`: in the middle across, and at the top.
    pub fn fitted(part: Bounds, [x, y, width, height]: Area, most: f32) -> Self {
        let scale = (width / part.size().x as f32).min(height / part.size().y as f32).min(most);
        Self { part, corner: [x + (width - part.size().x as f32 * scale) / 2.0, y], scale }
    }

    pub fn area(self, of: Bounds) -> Area {
        let from = of.min - self.part.min;
        let size = of.size();
        let [x, y, width, height] =
            [from.x, from.y, size.x, size.y].map(|length| length as f32 * self.scale);
        [self.corner[0] + x, self.corner[1] + y, width, height]
    }

    pub fn point(self, at: Point) -> [f32; 2] {
        let [x, y, ..] = self.area(Bounds::of([at]));
        [x, y]
    }

    pub fn mark(self, picture: usize) -> PageMark {
        PageMark::Picture { area: self.area(self.part), picture, part: self.part }
    }
}
