//! Prints a bound book as PDF.

use krilla::Document;
use krilla::annotation::{Annotation, LinkAnnotation, Target};
use krilla::color::rgb;
use krilla::destination::XyzDestination;
use krilla::geom::{Path, PathBuilder, Point, Rect, Size, Transform};
use krilla::graphic::Graphic;
use krilla::metadata::{Metadata, PageLayout};
use krilla::num::NormalizedF32;
use krilla::outline::{Outline, OutlineNode};
use krilla::page::PageSettings;
use krilla::paint::{Fill, FillRule};
use krilla::surface::Surface;
use krilla_svg::{SurfaceExt, SvgSettings};
use resvg::usvg::Tree;

use super::art::Art;
use super::binding::{Binding, MARGIN};
use super::numbering::Anchors;
use super::page::{Area, FAINT, Handover, Page, PageMark};
use super::prose::{STRONG, TITLE};
use super::setting::{FACES, strung};
use crate::error::Result;
use crate::formats::book::style::{Colour, TextStyle};
use crate::formats::vectors::parsed;
use crate::geometry::Bounds;
use crate::render::Picture;

fn rect([x, y, width, height]: Area) -> Option<Rect> {
    Rect::from_xywh(x, y, width, height)
}

fn path(area: Area) -> Option<Path> {
    let mut path = PathBuilder::new();
    path.push_rect(rect(area)?);
    path.finish()
}

fn ink(surface: &mut Surface, [red, green, blue]: Colour) {
    surface.set_fill(Some(Fill {
        paint: rgb::Color::new(red, green, blue).into(),
        ..Fill::default()
    }));
}

/// It lets go of each page and picture once that is printed, since a long book has hundreds of
/// megabytes of them.
struct Printer<'a, 'd> {
    book: Binding<'a>,
    fonts: Vec<krilla::text::Font>,
    /// Of all the book's pictures.
    areas: Vec<Bounds>,
    /// Each in its turn, from the thread that draws them.
    drawn: &'d mut dyn Iterator<Item = (Result<Tree>, Picture)>,
    /// The one that is being printed. It is stored once, however many pages show a part of it.
    graphic: Option<Graphic>,
    /// How many have been taken from `drawn`.
    taken: usize,
    anchors: Anchors,
    /// How many pages.
    printed: usize,
}

impl Printer<'_, '_> {
    fn destination(&self, anchor: &str) -> Option<XyzDestination> {
        self.anchors
            .find(anchor)
            .map(|(page, [x, y])| XyzDestination::new(page, Point::from_xy(x, y)))
    }

    fn footer(&self, page: &Page, number: usize) -> Vec<PageMark> {
        let Some(footer) = &page.footer else { return Vec::new() };
        let Binding { setter, size: [width, height], title, .. } = &self.book;
        let is_left = number.is_multiple_of(2) != self.book.is_first_page_a_left;
        let words = setter.line(
            TextStyle { size: 7.0, colour: FAINT, ..TITLE }.run(if is_left {
                title
            } else {
                footer
            }),
            width - 3.0 * MARGIN,
        );
        let number =
            setter.line(TextStyle { size: 10.0, ..STRONG }.run(number.to_string()), MARGIN);
        let [first, second] = if is_left {
            [MARGIN, MARGIN + number.width + 9.0]
        } else {
            [width - MARGIN - number.width, width - MARGIN - number.width - 9.0 - words.width]
        };
        number.at([first, height - 38.0]).chain(words.at([second, height - 35.2])).collect()
    }

    /// Takes the next picture, if this mark is the first to show it.
    fn take_picture(&mut self, surface: &mut Surface, mark: &PageMark) -> Result<()> {
        if matches!(mark, PageMark::Picture { picture, .. } if *picture == self.taken)
            && let Some((tree, picture)) = self.drawn.next()
        {
            self.book.setter.vet(&picture.body);
            let tree = tree?;
            let size = picture.area.size();
            let mut stream = surface.stream_builder();
            Size::from_wh(size.x as f32, size.y as f32)
                .and_then(|size| stream.surface().draw_svg(&tree, size, SvgSettings::default()));
            self.graphic = Some(Graphic::new(stream.finish(), false));
            self.taken += 1;
        }
        Ok(())
    }

    /// None if it has no size, and so nothing to draw.
    fn draw(&mut self, surface: &mut Surface, mark: &PageMark) -> Option<()> {
        match mark {
            PageMark::Words { at: [x, y], pen, words } => {
                let (text, glyphs) = strung(words);
                ink(surface, pen.colour);
                surface.draw_glyphs(
                    Point::from_xy(*x, *y),
                    &glyphs,
                    self.fonts[pen.font as usize].clone(),
                    &text,
                    pen.size,
                    false,
                );
            }
            PageMark::Block { area, colour } => {
                ink(surface, *colour);
                surface.draw_path(&path(*area)?);
            }
            PageMark::Picture { area, picture, part } => {
                let whole = self.areas[*picture];
                let scale = area[2] / part.size().x as f32;
                let graphic = self.graphic.clone()?;
                let from = part.min - whole.min;
                surface.push_clip_path(&path(*area)?, &FillRule::NonZero);
                surface.push_transform(&Transform::from_row(
                    scale,
                    0.0,
                    0.0,
                    scale,
                    area[0] - from.x as f32 * scale,
                    area[1] - from.y as f32 * scale,
                ));
                surface.draw_graphic(graphic);
                surface.pop();
                surface.pop();
            }
            PageMark::Tint { at: [x, y], rings } => {
                let mut shape = PathBuilder::new();
                for ring in rings {
                    let (first, rest) = ring.split_first()?;
                    shape.move_to(x + first[0], y + first[1]);
                    rest.iter().for_each(|point| shape.line_to(x + point[0], y + point[1]));
                    shape.close();
                }
                let paint = rgb::Color::new(0xe9, 0xb4, 0x20).into();
                let opacity = NormalizedF32::new(0.2)?;
                surface.set_fill(Some(Fill { paint, opacity, rule: FillRule::EvenOdd }));
                surface.draw_path(&shape.finish()?);
            }
            PageMark::PageOf { .. }
            | PageMark::PageAfterALink { .. }
            | PageMark::Link { .. }
            | PageMark::Anchor { .. } => {}
        }
        Some(())
    }

    fn bookmarks(&self) -> Outline {
        let mut outline = Outline::new();
        for chapter in self.book.bookmarks.chunk_by(|_, (.., is_under)| *is_under) {
            let mut nodes = chapter.iter().filter_map(|(title, anchor, _)| {
                Some(OutlineNode::new(title.clone(), self.destination(anchor)?))
            });
            if let Some(mut first) = nodes.next() {
                nodes.for_each(|node| first.push_child(node));
                outline.push_child(first);
            }
        }
        outline
    }
}

/// `set_again` may hand over pages, which are then printed in place of the book's own.
pub fn print(
    mut book: Binding,
    set_again: impl FnOnce(Handover) -> Result<()>,
) -> Result<Document> {
    let pictures = std::mem::take(&mut book.pictures);
    let areas = pictures.iter().map(|art| art.area).collect();
    let draw = |art: Art| {
        let picture = (art.draw)();
        (parsed(&picture), picture)
    };
    crate::threads::a_step_ahead(pictures, draw, |drawn| {
        let anchors = Anchors::of(&mut book.pages);
        let fonts = FACES
            .iter()
            .filter_map(|face| krilla::text::Font::new(face.truetype().into(), 0))
            .collect();
        let mut own_pages = std::mem::take(&mut book.pages);
        let mut press =
            Printer { book, fonts, areas, drawn, graphic: None, taken: 0, anchors, printed: 0 };
        let mut document = Document::new();
        set_again(&mut |pages| print_pages(&mut press, &mut document, pages))?;
        print_pages(&mut press, &mut document, &mut own_pages)?;
        Ok(with_its_bookmarks(document, press))
    })
}

/// Those of them that have not been printed yet.
fn print_pages(press: &mut Printer, document: &mut Document, pages: &mut [Page]) -> Result<()> {
    let [width, height] = press.book.size;
    for mut own in pages.iter_mut().skip(press.printed).map(std::mem::take) {
        press.printed += 1;
        press.anchors.write_page_numbers(&mut own, press.book.setter);
        let mut page =
            document.start_page_with(PageSettings::from_wh(width, height).unwrap_or_default());
        let mut surface = page.surface();
        let footer = press.footer(&own, press.printed);
        for mark in own.marks.iter().chain(&footer) {
            press.take_picture(&mut surface, mark)?;
            press.draw(&mut surface, mark);
        }
        surface.finish();
        for mark in &own.marks {
            if let PageMark::Link { area, to } = mark
                && let Some((area, there)) = rect(*area).zip(press.destination(to))
            {
                page.add_annotation(Annotation::new_link(
                    LinkAnnotation::new(area, Target::Destination(there.into())),
                    None,
                ));
            }
        }
    }
    Ok(())
}

fn with_its_bookmarks(mut document: Document, press: Printer) -> Document {
    document.set_outline(press.bookmarks());
    let layout = match press.book.is_first_page_a_left {
        true => PageLayout::TwoPageLeft,
        false => PageLayout::TwoPageRight,
    };
    document.set_metadata(
        Metadata::new().title(press.book.title).creator("Undercroft".into()).page_layout(layout),
    );
    document
}
