//! Sets words in lines.

use std::borrow::Cow;
use std::cell::RefCell;
use std::collections::BTreeSet;
use std::rc::Rc;

use krilla::text::{GlyphId, KrillaGlyph};

use super::numbering::ROOM_FOR_A_PAGE;
use super::page::{PageMark, TextLine};
use crate::formats::book::style::{Font, Glyph, TextRun, TextStyle, Word};
use crate::lookup::Lookup;
use crate::render::{self, Face};

/// How far down a line its letters stand.
pub const BASELINE: f32 = 0.76;

pub static FACES: [&Face; 4] = [&render::TEXT, &render::BOLD, &render::ITALIC, &render::TITLE];

/// The text and the glyphs of some words in a row.
pub fn strung(words: &[Rc<Word>]) -> (String, Vec<KrillaGlyph>) {
    let mut text = String::new();
    let mut glyphs = Vec::new();
    for word in words {
        let to_print = |&Glyph { id, letters, advance, offset: [across, up] }| {
            let [start, end] = letters.map(|at| text.len() + usize::from(at));
            KrillaGlyph::new(GlyphId::new(id.into()), advance, across, up, 0.0, start..end, None)
        };
        glyphs.extend(word.glyphs.iter().map(to_print));
        text += &word.text;
    }
    (text, glyphs)
}

/// In bytes. A longer one is not shaped whole.
const LONGEST_WORD: usize = 200;

/// A word of a run.
struct Piece<'r> {
    run: &'r TextRun,
    word: Rc<Word>,
    ends_its_line: bool,
    /// A page's number comes after it.
    ends_a_link: bool,
}

impl Piece<'_> {
    fn width(&self) -> f32 {
        self.word.width * self.run.pen.size + if self.ends_a_link { ROOM_FOR_A_PAGE } else { 0.0 }
    }

    fn write_on(&self, row: &mut TextLine) {
        let start = row.width;
        let baseline = row.height * BASELINE;
        let own_width = self.word.width * self.run.pen.size;
        // The words of one link share it, which leaves it last.
        let is_this_link = |mark: &mut PageMark| match mark {
            PageMark::Link { to, .. } => self.run.link.as_ref() == Some(to),
            _ => false,
        };
        let from = match row.marks.pop_if(is_this_link) {
            Some(PageMark::Link { area, .. }) => area[0],
            _ => start,
        };
        let pen = TextStyle { font: self.word.font, ..self.run.pen };
        row.write([start, baseline], pen, self.word.clone());
        if let Some(to) = &self.run.link {
            let area = [from, 0.0, start + own_width - from, row.height];
            row.marks.push(PageMark::Link { area, to: to.clone() });
            row.marks.extend(self.ends_a_link.then(|| PageMark::PageAfterALink {
                at: [start + own_width, baseline],
                anchor: to.clone(),
                following: 0,
            }));
        }
        row.width += self.width();
    }
}

fn finished(mut row: TextLine) -> TextLine {
    for (after, mark) in (0..=u16::MAX).zip(row.marks.iter_mut().rev()) {
        match mark {
            PageMark::PageAfterALink { following, .. } => *following = after,
            PageMark::Words { words, .. } => words.shrink_to_fit(),
            _ => {}
        }
    }
    row
}

pub struct Setter {
    faces: Vec<rustybuzz::Face<'static>>,
    /// For each font.
    words: RefCell<[Lookup<String, Rc<Word>>; 4]>,
    /// The letters that no font has.
    pub missing: RefCell<BTreeSet<char>>,
}

impl Setter {
    pub fn new() -> Self {
        let faces = FACES
            .iter()
            .filter_map(|face| rustybuzz::Face::from_slice(face.truetype(), 0))
            .collect();
        Self { faces, words: RefCell::default(), missing: RefCell::default() }
    }

    fn lacks(&self, font: Font, letter: char) -> bool {
        !letter.is_ascii() && self.faces[font as usize].glyph_index(letter).is_none()
    }

    /// Notes the letters of a text that cannot be printed.
    pub fn vet(&self, text: &str) {
        let shows =
            |letter: &char| !letter.is_whitespace() && !('\u{200b}'..='\u{200f}').contains(letter);
        self.missing
            .borrow_mut()
            .extend(text.chars().filter(|letter| self.lacks(Font::Text, *letter) && shows(letter)));
    }

    fn word(&self, font: Font, text: &str) -> Rc<Word> {
        if let Some(word) = self.words.borrow()[font as usize].get(text) {
            return word.clone();
        }
        self.vet(text);
        let face = &self.faces[font as usize];
        let mut buffer = rustybuzz::UnicodeBuffer::new();
        buffer.push_str(text);
        buffer.set_direction(rustybuzz::Direction::LeftToRight);
        let shaped = rustybuzz::shape(face, &[], buffer);
        let em = face.units_per_em() as f32;
        let starts = || shaped.glyph_infos().iter().map(|glyph| glyph.cluster as usize);
        let glyphs =
            shaped.glyph_infos().iter().zip(shaped.glyph_positions()).map(|(glyph, at)| {
                let start = glyph.cluster as usize;
                let [advance, across, up] =
                    [at.x_advance, at.x_offset, at.y_offset].map(|length| length as f32 / em);
                let end = starts().find(|next| *next > start).unwrap_or(text.len());
                // No word is longer than `LONGEST_WORD`, and no font has more glyphs than this.
                let letters = [start, end].map(|at| at as u8);
                Glyph { id: glyph.glyph_id as u16, letters, advance, offset: [across, up] }
            });
        let glyphs: Vec<Glyph> = glyphs.collect();
        let word = Rc::new(Word {
            text: text.into(),
            font,
            width: glyphs.iter().map(|glyph| glyph.advance).sum(),
            glyphs,
        });
        self.words.borrow_mut()[font as usize].insert(text.into(), word.clone());
        word
    }

    /// The words of some runs. One that is wider than `width` is broken into its letters.
    fn pieces<'r>(&self, runs: &'r [TextRun], width: f32) -> Vec<Piece<'r>> {
        let mut pieces = Vec::new();
        for run in runs {
            // The titles' face has only Latin letters.
            let is_foreign = run.pen.font == Font::Title
                && run.text.chars().any(|letter| self.lacks(Font::Title, letter));
            let font = if is_foreign { Font::Bold } else { run.pen.font };
            let piece = |word| Piece { run, word, ends_its_line: false, ends_a_link: false };
            let first = pieces.len();
            for word in run.text.split_inclusive([' ', '\n']) {
                let text = match word.contains(char::is_control) {
                    true => Cow::Owned(word.replace(char::is_control, " ")),
                    false => Cow::Borrowed(word),
                };
                let whole = (text.len() < LONGEST_WORD).then(|| self.word(font, &text));
                match whole.filter(|whole| whole.width * run.pen.size <= width) {
                    Some(whole) => pieces.push(piece(whole)),
                    None => pieces
                        .extend(text.chars().map(|it| piece(self.word(font, &it.to_string())))),
                }
                pieces
                    .last_mut()
                    .into_iter()
                    .for_each(|it| it.ends_its_line = word.ends_with('\n'));
            }
            pieces[first..].last_mut().into_iter().for_each(|it| it.ends_a_link = run.is_paged);
        }
        pieces
    }

    /// Lines no wider than `width`, flush left.
    pub fn lines(&self, runs: &[TextRun], width: f32, leading: f32) -> Vec<TextLine> {
        let pieces = self.pieces(runs, width);
        let mut rows = Vec::new();
        let mut row = TextLine::new(leading);
        let mut is_ended = false;
        // What has no space between, such as a link and its comma, stays together if it can.
        for word in pieces.split_inclusive(|piece| piece.word.text.ends_with(' ')) {
            let whole: f32 = word.iter().map(Piece::width).sum();
            for (at, piece) in word.iter().enumerate() {
                let needed = if at == 0 && whole <= width { whole } else { piece.width() };
                let most = width + piece.run.pen.size * 0.2;
                if is_ended || row.width > 0.0 && row.width + needed > most {
                    rows.push(finished(std::mem::replace(&mut row, TextLine::new(leading))));
                }
                piece.write_on(&mut row);
                is_ended = piece.ends_its_line;
            }
        }
        rows.push(finished(row));
        rows
    }

    /// One line, made smaller if it must be to fit.
    pub fn line(&self, mut run: TextRun, width: f32) -> TextLine {
        run.text = run.text.replace('\n', " ");
        let leading = run.pen.size * 1.25;
        let whole: f32 =
            self.pieces(std::slice::from_ref(&run), f32::MAX).iter().map(Piece::width).sum();
        if whole > width.max(1.0) {
            run.pen.size *= width.max(1.0) / whole;
        }
        self.lines(&[run], f32::MAX, leading).swap_remove(0)
    }
}
