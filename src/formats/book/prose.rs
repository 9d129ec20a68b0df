//! The paragraphs of a book, as rows for its columns: headings, entries, lists and tables.

use super::page::{FAINT, INK, PageMark, RED, RULE, TextLine, WHITE};
use super::setting::{BASELINE, Setter};
use crate::formats::book::style::{Colour, Font, TextRun, TextStyle};
use crate::view::{Entry, Line, NoteKind, Section, Span};

pub const TEXT: TextStyle = TextStyle { font: Font::Text, size: 10.0, colour: INK };
pub const SMALL: TextStyle = TextStyle { size: 9.3, ..TEXT };
pub const ASIDE: TextStyle = TextStyle { colour: FAINT, ..SMALL };
pub const STRONG: TextStyle = TextStyle { font: Font::Bold, ..SMALL };
pub const TITLE: TextStyle = TextStyle { font: Font::Title, size: 19.0, colour: INK };
const LABEL: TextStyle = TextStyle { size: 6.2, colour: RED, ..TITLE };
/// Of the labels beside an entry's notes.
const LABELS: f32 = 45.0;
/// An entry of no more lines is never parted.
const SHORT: usize = 9;

/// Where a place's entry is, and where it is on its map.
pub fn in_the_key(id: &str) -> String {
    format!("key {id}")
}

pub fn on_the_map(id: &str) -> String {
    format!("map {id}")
}

pub struct Prose<'a> {
    setter: &'a Setter,
    width: f32,
    /// To a page.
    pub columns: usize,
    pub rows: Vec<TextLine>,
}

impl<'a> Prose<'a> {
    pub fn new(setter: &'a Setter, width: f32, columns: usize) -> Self {
        Self { setter, width, columns, rows: Vec::new() }
    }

    /// Gives its first row. No line of it is left alone at the head or the foot of a column.
    fn add(&mut self, runs: &[TextRun], indent: f32, gap: f32) -> &mut TextLine {
        let first = self.rows.len();
        let leading = runs.iter().map(|run| run.pen.size).fold(9.0, f32::max) * 1.17;
        let rows = self.setter.lines(runs, self.width - indent, leading);
        let count = rows.len();
        for (at, row) in rows.into_iter().enumerate() {
            let holds = at + 1 < count && (at == 0 || at + 2 == count);
            self.rows.push(TextLine {
                marks: row.at([indent, 0.0]).collect(),
                holds,
                ..TextLine::new(leading)
            });
        }
        self.rows[first].gap = gap;
        &mut self.rows[first]
    }

    /// Keeps all from a row onward with what is to come.
    fn hold_from(&mut self, first: usize) {
        self.rows[first..].iter_mut().for_each(|row| row.holds = true);
    }

    pub fn paragraph(&mut self, pen: TextStyle, text: &str) {
        if !text.is_empty() {
            self.add(&[pen.run(text)], 0.0, 4.0);
        }
    }

    pub fn heading(&mut self, text: &str, anchor: Option<String>) {
        let first = self.rows.len();
        self.add(&[TextStyle { size: 9.5, ..TITLE }.run(text)], 0.0, 12.0)
            .marks
            .extend(anchor.map(|name| PageMark::Anchor { at: [0.0; 2], name }));
        self.rows.push(TextLine {
            marks: vec![PageMark::Block { area: [0.0, 1.0, self.width, 0.6], colour: INK }],
            ..TextLine::new(2.0)
        });
        self.hold_from(first);
    }

    pub fn subheading(&mut self, text: &str) {
        let first = self.rows.len();
        self.add(&[STRONG.run(text)], 0.0, 5.0);
        self.hold_from(first);
    }

    /// A paragraph with something in its margin, such as a roll or a label.
    pub fn item(&mut self, margin: TextRun, indent: f32, runs: &[TextRun], gap: f32) {
        let margin = self.setter.line(margin, indent - 2.5);
        let row = self.add(runs, indent, gap);
        let down = (row.height - margin.height) * BASELINE;
        row.marks.splice(..0, margin.at([0.0, down]));
    }

    pub fn list(&mut self, heading: &str, items: impl Iterator<Item = (String, Line)>) {
        let mut items = items.peekable();
        if items.peek().is_some() {
            self.heading(heading, None);
        }
        self.items(items);
    }

    /// Each with what goes in its margin.
    pub fn items(&mut self, items: impl Iterator<Item = (String, Line)>) {
        for (margin, line) in items {
            self.item(
                ASIDE.run(&margin),
                if margin == "•" { 8.0 } else { 16.0 },
                &paged_runs(&line, SMALL),
                2.5,
            );
        }
    }

    pub fn sections(&mut self, sections: &[Section]) {
        for section in sections {
            self.heading(section.heading, None);
            section.lines.iter().for_each(|line| self.line(line));
        }
    }

    pub fn line(&mut self, line: &Line) {
        self.add(&paged_runs(line, SMALL), 0.0, 3.0);
    }

    pub fn note(&mut self, label: &str, colour: Colour, line: &Line) {
        self.item(TextStyle { colour, ..LABEL }.run(label), LABELS, &paged_runs(line, SMALL), 1.0);
    }

    /// `handouts` tells of any that are found there.
    pub fn entry(&mut self, entry: &Entry, handouts: &[TextRun]) {
        let first = self.rows.len();
        let bold = TextStyle { size: 11.0, ..STRONG };
        let number =
            self.setter.line(TextStyle { colour: WHITE, size: 10.0, ..bold }.run(entry.key), 60.0);
        let plate = [0.0, 1.2, (number.width + 5.0).max(13.0), 11.2];
        let row = self.add(
            &[
                bold.run(format!("{}  ", entry.name)),
                TextStyle { size: 8.6, ..ASIDE }.run(entry.size.replace(' ', "\u{a0}")),
            ],
            plate[2] + 4.0,
            7.5,
        );
        let marks = [
            PageMark::Anchor { at: [0.0; 2], name: in_the_key(entry.id) },
            PageMark::Block { area: plate, colour: INK },
            PageMark::Link { area: plate, to: on_the_map(entry.id) },
        ];
        row.marks.splice(..0, marks.into_iter().chain(number.centred([plate[2] / 2.0, 0.3])));
        self.hold_from(first);
        if !entry.glance.0.is_empty() {
            self.add(&runs(&entry.glance, TEXT), 0.0, 1.0);
        }
        for notes in entry.notes.chunk_by(|a, b| a.kind == b.kind) {
            let kind = notes[0].kind;
            let is_faint = [NoteKind::Exits, NoteKind::Rolled].contains(&kind);
            let colour = if is_faint { FAINT } else { RED };
            for (at, note) in notes.iter().enumerate() {
                self.note(if at == 0 { kind.label() } else { "" }, colour, &note.text);
            }
        }
        if !handouts.is_empty() {
            self.item(LABEL.run("Handout"), LABELS, handouts, 1.0);
        }
        let last = self.rows.len() - 1;
        let is_short = self.rows.len() - first <= SHORT;
        self.rows[first..last]
            .iter_mut()
            .enumerate()
            .for_each(|(at, row)| row.holds |= is_short || at < 2 || first + at + 1 == last);
        self.rows[last].holds = false;
    }

    /// Keeps what `write` writes in one column, if it will go in one.
    pub fn together(&mut self, write: impl FnOnce(&mut Self)) {
        let first = self.rows.len();
        write(self);
        self.hold_from(first);
        self.rows[first..].last_mut().into_iter().for_each(|row| row.holds = false);
    }

    /// A line of the contents.
    pub fn reference(&mut self, text: &str, anchor: &str) {
        let width = self.width;
        let mut row =
            self.setter.line(TextStyle { size: 11.5, ..TEXT }.run(text), self.width - 34.0);
        let leader = PageMark::Block {
            area: [row.width + 4.0, 10.6, width - row.width - 26.0, 0.3],
            colour: RULE,
        };
        row.marks.extend([
            leader,
            PageMark::PageOf { at: [width, 10.9], anchor: anchor.into() },
            PageMark::Link { area: [0.0, 0.0, width, 14.0], to: anchor.into() },
        ]);
        self.rows.push(TextLine { gap: 2.5, ..row });
    }
}

pub fn runs(line: &Line, pen: TextStyle) -> Vec<TextRun> {
    let run = |span: &Span| match span {
        Span::Plain(text) => pen.run(text),
        Span::Strong(text) => TextStyle { font: Font::Bold, ..pen }.run(text),
        Span::Lead(text) => TextStyle { font: Font::Italic, ..pen }.run(text),
        Span::Aside(text) => TextStyle { colour: FAINT, ..pen }.run(text),
        Span::Link(text, id) => {
            TextRun { link: Some(in_the_key(id)), ..TextStyle { colour: RED, ..pen }.run(text) }
        }
    };
    line.0.iter().map(run).collect()
}

/// The same, with a page's number after each link.
pub fn paged_runs(line: &Line, pen: TextStyle) -> Vec<TextRun> {
    let runs = runs(line, pen).into_iter();
    runs.map(|run| TextRun { is_paged: run.link.is_some(), ..run }).collect()
}

pub fn bullets(lines: impl IntoIterator<Item = Line>) -> impl Iterator<Item = (String, Line)> {
    lines.into_iter().map(|line| ("•".into(), line))
}

pub fn numbered(lines: impl IntoIterator<Item = Line>) -> impl Iterator<Item = (String, Line)> {
    (1..).map(|number: u32| number.to_string()).zip(lines)
}
