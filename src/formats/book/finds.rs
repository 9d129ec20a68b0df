//! The handouts of the referee's book: the maps and the writings that the players can find.

use super::art::{Art, Placing};
use super::binding::Binding;
use super::columns::Start;
use super::page::{INK, PageMark, RED, RULE, TextLine, frame};
use super::prose::{ASIDE, STRONG, TEXT, paged_runs};
use super::style::{Font, TextRun, TextStyle};
use super::underworld::window_on;
use crate::dungeon::{Index, Level, Place, PlaceId};
use crate::geometry::pt;
use crate::render::{self, Style, Use};
use crate::view::{Face, Find, Key, Line};
use crate::words::capitalised;

const HOW_TO_USE_THEM: &str = "Print or copy these pages on one side of the paper, and cut each \
    handout out by its border. The line above it is for you.";
/// Between a handout's border and what is on it.
const INSET: f32 = 11.0;
const HAND: TextStyle = TextStyle { font: Font::Italic, size: 12.0, ..TEXT };

/// Each is known by its position, from 1.
pub struct Finds<'a>(Vec<Find<'a>>);

fn anchor_of(number: usize) -> String {
    format!("handout {number}")
}

impl<'a> Finds<'a> {
    pub fn on(key: &Key<'a>, levels: &[&'a Level]) -> Self {
        Self(levels.iter().flat_map(|level| key.finds_on(level)).collect())
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// What an entry says of the handouts that are in its place.
    pub fn found_in(&self, place: &PlaceId) -> Vec<TextRun> {
        let here = (1..).zip(&self.0).filter(|(_, find)| find.place.id == *place);
        let runs = here.flat_map(|(number, find)| {
            let pen = TextStyle { colour: RED, font: Font::Text, ..STRONG };
            let link = pen.run(format!("no.\u{a0}{number}")).paged(anchor_of(number));
            [ASIDE.run(format!("{}: ", capitalised(find.name))), link, ASIDE.run(". ")]
        });
        runs.collect()
    }

    pub fn print<'b>(&self, book: &mut Binding<'b>, index: &'b Index, style: Style)
    where
        'a: 'b,
    {
        if self.is_empty() {
            return;
        }
        let width = book.column_width(2);
        let mut prose = book.prose();
        prose.paragraph(ASIDE, HOW_TO_USE_THEM);
        for (number, find) in (1..).zip(&self.0) {
            let (marks, height) = match &find.face {
                Face::Map { leads_to, level } => map(book, index, level, leads_to, style),
                Face::Words(passages) => words(book, passages),
            };
            let label = Line::default().strong(format!("{number}. {}", capitalised(find.name)));
            let label = label.plain(", in ").link(find.place.handle(), find.place);
            let mut marks: Vec<PageMark> =
                marks.into_iter().map(|it| it.moved([INSET; 2])).collect();
            marks.extend(frame([0.0, 0.0, width, height + 2.0 * INSET], 1.0, INK));
            marks.extend(frame([2.5, 2.5, width - 5.0, height + 2.0 * INSET - 5.0], 0.4, RULE));
            marks.push(PageMark::Anchor { at: [0.0, -14.0], name: anchor_of(number) });
            prose.together(|prose| {
                prose.item(
                    ASIDE.run(""),
                    0.0,
                    &paged_runs(&label, TextStyle { size: 8.0, ..ASIDE }),
                    12.0,
                );
                prose.rows.push(TextLine {
                    marks,
                    gap: 2.0,
                    ..TextLine::new(height + 2.0 * INSET)
                });
            });
        }
        book.rule_the_rest();
        book.chapter("Handouts", "handouts", Start::NewPage, prose);
        book.end_page();
    }
}

/// The marks of a handout, and its height.
type Card = (Vec<PageMark>, f32);

fn words(book: &Binding, passages: &[&str]) -> Card {
    let width = book.column_width(2) - 2.0 * INSET;
    let rows = book.setter.lines(&[HAND.run(passages.join("\n"))], width, 15.0);
    let height = rows.len() as f32 * 15.0;
    let placed = (0_u16..).zip(rows).flat_map(|(line, row)| row.at([0.0, f32::from(line) * 15.0]));
    (placed.collect(), height)
}

/// The ground round a hoard, with no number or secret door, and a cross.
fn map<'b>(
    book: &mut Binding<'b>,
    index: &'b Index,
    level: &'b Level,
    hoard: &Place,
    style: Style,
) -> Card {
    let width = book.column_width(2) - 2.0 * INSET;
    let spot = hoard.outline.middle();
    let area = window_on(level, spot, pt(22, 18));
    let draw = Box::new(move || render::bare_map(index, level, area, Use::Print, style));
    let placing = Placing::fitted(area, [0.0, 0.0, width, width], 1.0);
    let mut marks = vec![placing.mark(book.keep(Art { area, draw }))];
    let [x, y] = placing.point(spot);
    let cross = book.setter.line(TextStyle { size: 20.0, colour: RED, ..STRONG }.run("X"), width);
    marks.extend(cross.centred([x, y - 12.5]));
    let height = placing.area(area)[3];
    let caption = book.setter.line(HAND.run(level.title()), width);
    marks.extend(caption.centred([width / 2.0, height + 3.0]));
    (marks, height + 16.0)
}
