//! Sets words in lines.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use krilla::text::{GlyphId, KrillaGlyph};

use super::page::{PageMark, TextLine};
use crate::formats::book::style::{Font, TextRun, TextStyle, Word};
use crate::render::{self, Face};

/// How far down a line its letters stand.
pub const BASELINE: f32 = 0.76;

pub static FACES: [&Face; 4] = [&render::TEXT, &render::BOLD, &render::ITALIC, &render::TITLE];

/// The text and the glyphs of some words in a row.
pub fn strung(words: &[Rc<Word>]) -> (String, Vec<KrillaGlyph>) {
    let mut text = String::new();
    let mut glyphs = Vec::new();
    for word in words {
        let later = |glyph: &KrillaGlyph| KrillaGlyph {
            text_range: glyph.text_range.start + text.len()..glyph.text_range.end + text.len(),
            ..glyph.clone()
        };
        glyphs.extend(word.glyphs.iter().map(later));
        text += &word.text;
    }
    (text, glyphs)
}

pub struct Setter {
    faces: Vec<rustybuzz::Face<'static>>,
    words: RefCell<[BTreeMap<String, Rc<Word>>; 4]>,
    /// The letters that no font has.
    pub missing: RefCell<BTreeSet<char>>,
}

impl Setter {
    pub fn new() -> Self {
        let faces =
            FACES.iter().filter_map(|face| rustybuzz::Face::from_slice(face.truetype, 0)).collect();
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
                let letters = start..starts().find(|next| *next > start).unwrap_or(text.len());
                KrillaGlyph::new(
                    GlyphId::new(glyph.glyph_id),
                    advance,
                    across,
                    up,
                    0.0,
                    letters,
                    None,
                )
            });
        let glyphs: Vec<KrillaGlyph> = glyphs.collect();
        let word = Rc::new(Word {
            text: text.into(),
            font,
            width: glyphs.iter().map(|glyph| glyph.x_advance).sum(),
            glyphs,
        });
        self.words.borrow_mut()[font as usize].insert(text.into(), word.clone());
        word
    }

    /// Lines no wider than `width`, flush left. A word that is wider than that is broken.
    pub fn lines(&self, runs: &[TextRun], width: f32, leading: f32) -> Vec<TextLine> {
        let mut pieces: Vec<(&TextRun, Rc<Word>)> = Vec::new();
        // The pieces that come after a line break, by their positions.
        let mut line_starts = BTreeSet::new();
        for run in runs {
            // The titles' face has only Latin letters.
            let is_foreign = run.pen.font == Font::Title
                && run.text.chars().any(|letter| self.lacks(Font::Title, letter));
            let font = if is_foreign { Font::Bold } else { run.pen.font };
            let text = run.text.replace(|letter: char| letter.is_control() && letter != '\n', " ");
            for word in text.split_inclusive([' ', '\n']) {
                let ends_its_line = word.ends_with('\n');
                let word = &word.replace('\n', " ");
                let letters: Vec<char> = word.chars().collect();
                let is_short =
                    letters.len() < 200 && self.word(font, word).width * run.pen.size <= width;
                let parts =
                    letters.chunks(if is_short { letters.len() } else { 1 }).map(String::from_iter);
                pieces.extend(parts.map(|part| (run, self.word(font, &part))));
                line_starts.extend(ends_its_line.then_some(pieces.len()));
            }
        }
        let wide = |(run, word): &(&TextRun, Rc<Word>)| word.width * run.pen.size;
        let mut rows = vec![TextLine::new(leading)];
        let mut across = 0.0;
        let mut position = 0;
        // What has no space between, such as a link and its comma, stays together if it can.
        for word in pieces.split_inclusive(|(_, word)| word.text.ends_with(' ')) {
            let whole: f32 = word.iter().map(wide).sum();
            for (at, piece) in word.iter().enumerate() {
                let (run, shaped) = piece;
                let needed = if at == 0 && whole <= width { whole } else { wide(piece) };
                let is_full = across > 0.0 && across + needed > width + run.pen.size * 0.2;
                if is_full || line_starts.contains(&position) {
                    rows.push(TextLine::new(leading));
                    across = 0.0;
                }
                let pen = TextStyle { font: shaped.font, ..run.pen };
                let last = rows.len() - 1;
                rows[last].write([across, leading * BASELINE], pen, shaped.clone());
                if let Some(to) = &run.link {
                    rows[last].marks.push(PageMark::Link {
                        area: [across, 0.0, wide(piece), leading],
                        to: to.clone(),
                    });
                }
                across += wide(piece);
                rows[last].width = across;
                position += 1;
            }
        }
        rows
    }

    /// One line, made smaller if it must be to fit.
    pub fn line(&self, mut run: TextRun, width: f32) -> TextLine {
        run.text = run.text.replace('\n', " ");
        let leading = run.pen.size * 1.25;
        let whole = self.lines(std::slice::from_ref(&run), f32::MAX, leading)[0].width;
        if whole > width.max(1.0) {
            run.pen.size *= width.max(1.0) / whole;
        }
        self.lines(&[run], f32::MAX, leading).swap_remove(0)
    }
}
