//! What is on a page, before it is a PDF. Lengths are in points, from the top left.

use std::rc::Rc;

use crate::error::Result;
use crate::formats::book::style::{Colour, TextStyle, Word};
use crate::geometry::Bounds;

/// Left, top, width and height.
pub type Area = [f32; 4];

pub const INK: Colour = [0x1b, 0x1a, 0x19];
pub const FAINT: Colour = [0x55, 0x51, 0x4a];
pub const RULE: Colour = [0xc4, 0xbe, 0xb2];
pub const RED: Colour = [0x8a, 0x2a, 0x1c];
pub const WHITE: Colour = [0xff; 3];

pub enum PageMark {
    /// `at` is the start of its baseline.
    Words {
        at: [f32; 2],
        pen: TextStyle,
        words: Vec<Rc<Word>>,
    },
    Block {
        area: Area,
        colour: Colour,
    },
    /// A part of one of the book's pictures.
    Picture {
        area: Area,
        picture: usize,
        part: Bounds,
    },
    Link {
        area: Area,
        to: String,
    },
    Anchor {
        at: [f32; 2],
        name: String,
    },
    /// Over a room on a map. Its points are from `at`.
    Tint {
        at: [f32; 2],
        rings: Vec<Vec<[f32; 2]>>,
    },
    /// The same as `PageOf`, but small, and starting at `at`. What it does not need of the room
    /// that was left for it is given back by moving the `following` marks, which are the rest of
    /// its line.
    PageAfterALink {
        at: [f32; 2],
        anchor: String,
        following: u16,
    },
    /// The number of the page that an anchor is on, ending at `at`.
    PageOf {
        at: [f32; 2],
        anchor: String,
    },
}

impl PageMark {
    pub fn moved(mut self, by: [f32; 2]) -> Self {
        self.shift(by);
        self
    }

    pub fn shift(&mut self, [across, down]: [f32; 2]) {
        let (Self::Words { at: [x, y], .. }
        | Self::Anchor { at: [x, y], .. }
        | Self::PageOf { at: [x, y], .. }
        | Self::PageAfterALink { at: [x, y], .. }
        | Self::Tint { at: [x, y], .. }
        | Self::Block { area: [x, y, ..], .. }
        | Self::Picture { area: [x, y, ..], .. }
        | Self::Link { area: [x, y, ..], .. }) = self;
        *x += across;
        *y += down;
    }
}

/// The four sides of an area, as lines of some weight.
pub fn frame([x, y, width, height]: Area, weight: f32, colour: Colour) -> [PageMark; 4] {
    let sides = [
        [x, y, width, weight],
        [x, y, weight, height],
        [x, y + height - weight, width, weight],
        [x + width - weight, y, weight, height],
    ];
    sides.map(|area| PageMark::Block { area, colour })
}

/// A line of a column.
#[derive(Default)]
pub struct TextLine {
    pub marks: Vec<PageMark>,
    pub width: f32,
    pub height: f32,
    /// The space over it, unless it heads a column.
    pub gap: f32,
    /// It is not to be parted from the next.
    pub holds: bool,
}

/// What a row needs of its column.
#[derive(Clone, Copy)]
pub struct Measure {
    pub height: f32,
    pub gap: f32,
    pub holds: bool,
}

impl TextLine {
    pub fn measure(&self) -> Measure {
        Measure { height: self.height, gap: self.gap, holds: self.holds }
    }
    pub fn new(height: f32) -> Self {
        Self { height, ..Self::default() }
    }

    /// Words that go on in the same pen join the last, so that a reader can search for a phrase.
    pub fn write(&mut self, at: [f32; 2], pen: TextStyle, word: Rc<Word>) {
        match self.marks.last_mut() {
            Some(PageMark::Words { pen: last, words, .. }) if *last == pen => words.push(word),
            _ => self.marks.push(PageMark::Words { at, pen, words: vec![word] }),
        }
    }

    pub fn at(self, corner: [f32; 2]) -> impl Iterator<Item = PageMark> {
        self.marks.into_iter().map(move |mark| mark.moved(corner))
    }

    /// `middle` is that of its top.
    pub fn centred(self, [middle, top]: [f32; 2]) -> impl Iterator<Item = PageMark> {
        let left = middle - self.width / 2.0;
        self.at([left, top])
    }
}

#[derive(Default)]
pub struct Page {
    pub marks: Vec<PageMark>,
    /// By its number. A page with none has no number either.
    pub footer: Option<String>,
}

impl Page {
    pub fn keep_only_anchors(&mut self) {
        let marks = std::mem::take(&mut self.marks).into_iter();
        self.marks.extend(marks.filter(|mark| matches!(mark, PageMark::Anchor { .. })));
    }
}

/// Is given all of a book's pages that are finished so far, and may empty them.
pub type Handover<'h> = &'h mut dyn FnMut(&mut [Page]) -> Result<()>;
