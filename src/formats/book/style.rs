//! Type: its fonts and styles, and a word once it is shaped.

/// In the order of `setting::FACES`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Font {
    Text,
    Bold,
    Italic,
    Title,
}

#[derive(Clone, Copy, PartialEq)]
pub struct TextStyle {
    pub font: Font,
    pub size: f32,
    pub colour: Colour,
}

/// Some words in one pen, and the anchor that they lead to.
pub struct TextRun {
    pub pen: TextStyle,
    pub text: String,
    pub link: Option<String>,
    /// The number of that anchor's page comes after it.
    pub is_paged: bool,
}

impl TextRun {
    pub fn paged(self, anchor: String) -> Self {
        Self { link: Some(anchor), is_paged: true, ..self }
    }
}

impl TextStyle {
    pub fn run(self, text: impl Into<String>) -> TextRun {
        TextRun { pen: self, text: text.into(), link: None, is_paged: false }
    }
}

/// A word's glyphs, at a size of 1.
pub struct Word {
    pub(super) text: String,
    pub(super) font: Font,
    pub(super) glyphs: Vec<Glyph>,
    pub(super) width: f32,
}

/// A third of the size of the printer's own, since a long book keeps a great many.
pub struct Glyph {
    pub(super) id: u16,
    /// Where its letters start and end in its word, in bytes.
    pub(super) letters: [u8; 2],
    pub(super) advance: f32,
    pub(super) offset: [f32; 2],
}

pub type Colour = [u8; 3];
