//! Prints a bound book as PDF.

use std::collections::BTreeMap;

use krilla::Document;
use krilla::annotation::{Annotation, LinkAnnotation, Target};
use krilla::color::rgb;
use krilla::destination::XyzDestination;
use krilla::geom::{Path, PathBuilder, Point, Rect, Size, Transform};
use krilla::graphic::Graphic;
use krilla::metadata::{Metadata, PageLayout};
use krilla::outline::{Outline, OutlineNode};
use krilla::page::PageSettings;
use krilla::paint::{Fill, FillRule};
use krilla::surface::Surface;
use krilla_svg::{SurfaceExt, SvgSettings};
use resvg::usvg::Tree;

use super::binding::{Binding, MARGIN};
use super::page::{Area, Colour, FAINT, Mark, Page};
use super::prose::{STRONG, TEXT, TITLE};
use super::setting::{FACES, Pen, strung};
use crate::error::{Error, Result};
use crate::formats::vectors::parsed;

fn rect([x, y, width, height]: Area) -> Option<Rect> {
    Rect::from_xywh(x, y, width, height)
}

fn path(area: Area) -> Option<Path> {
    let mut path = PathBuilder::new();
    path.push_rect(rect(area)?);
    path.finish()
}

fn ink(surface: &mut Surface, [red, green, blue]: Colour) {
    surface.set_fill(Some(Fill { paint: rgb::Color::new(red, green, blue).into(), ..Fill::default() }));
}

/// A picture that is ready to be drawn.
enum Block {
    Parsed(Box<Tree>),
    /// It is stored once, however many pages show a part of it.
    Stored(Graphic),
}

/// It lets go of each page and picture once that is printed, since a long book has hundreds of megabytes of them.
struct Press<'a> {
    book: Binding<'a>,
    fonts: Vec<krilla::text::Font>,
    /// The few pictures that are being printed.
    blocks: BTreeMap<usize, Block>,
    /// Each with its page's position.
    anchors: BTreeMap<String, (usize, [f32; 2])>,
}

impl Press<'_> {
    fn destination(&self, anchor: &str) -> Option<XyzDestination> {
        self.anchors.get(anchor).map(|(page, [x, y])| XyzDestination::new(*page, Point::from_xy(*x, *y)))
    }

    fn footer(&self, page: &Page, number: usize) -> Vec<Mark> {
        let Some(footer) = &page.footer else { return Vec::new() };
        let (Binding { setter, size: [width, height], title, .. }, is_left) = (&self.book, number.is_multiple_of(2));
        let words = setter.line(
            Pen { size: 7.0, colour: FAINT, ..TITLE }.run(if is_left { title } else { footer }),
            width - 3.0 * MARGIN,
        );
        let number = setter.line(Pen { size: 10.0, ..STRONG }.run(number.to_string()), MARGIN);
        let [first, second] = if is_left {
            [MARGIN, MARGIN + number.width + 9.0]
        } else {
            [width - MARGIN - number.width, width - MARGIN - number.width - 9.0 - words.width]
        };
        number.at([first, height - 38.0]).chain(words.at([second, height - 35.2])).collect()
    }

    /// Parses a page's picture, and a few more on the other cores. All at once would take too much memory.
    fn read_ahead(&mut self, page: &Page) -> Result<()> {
        for mark in &page.marks {
            if let Mark::Picture { picture, .. } = mark
                && !self.blocks.contains_key(picture)
            {
                self.blocks.clear();
                let next = self.book.pictures.iter_mut().enumerate().skip(*picture).take(4);
                let blocks = crate::each(next.collect(), |(at, picture)| {
                    let tree = parsed(picture)?;
                    picture.body = String::new();
                    Ok((at, Block::Parsed(tree.into())))
                });
                self.blocks = blocks.into_iter().collect::<Result<_>>()?;
            }
        }
        Ok(())
    }

    /// None if it has no size, and so nothing to draw.
    fn draw(&mut self, surface: &mut Surface, mark: &Mark) -> Option<()> {
        match mark {
            Mark::Words { at: [x, y], pen, words } => {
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
            Mark::Block { area, colour } => {
                ink(surface, *colour);
                surface.draw_path(&path(*area)?);
            }
            Mark::Picture { area, picture, part } => {
                let (whole, scale) = (self.book.pictures[*picture].area, area[2] / part.size().x as f32);
                let size = Size::from_wh(whole.size().x as f32, whole.size().y as f32)?;
                let graphic = match self.blocks.remove(picture)? {
                    Block::Stored(graphic) => graphic,
                    Block::Parsed(tree) => {
                        let mut stream = surface.stream_builder();
                        stream.surface().draw_svg(&tree, size, SvgSettings::default());
                        Graphic::new(stream.finish(), false)
                    }
                };
                self.blocks.insert(*picture, Block::Stored(graphic.clone()));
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
            Mark::PageOf { at: [x, y], anchor } => {
                let number = self.book.setter.line(
                    Pen { size: 11.5, ..TEXT }.run((self.anchors.get(anchor.as_str())?.0 + 1).to_string()),
                    MARGIN,
                );
                let corner = [x - number.width, y - number.height * 0.76];
                number.at(corner).for_each(|mark| _ = self.draw(surface, &mark));
            }
            Mark::Link { .. } | Mark::Anchor { .. } => {}
        }
        Some(())
    }

    fn bookmarks(&self) -> Outline {
        let mut outline = Outline::new();
        for chapter in self.book.bookmarks.chunk_by(|_, (.., is_under)| *is_under) {
            let mut nodes = chapter
                .iter()
                .filter_map(|(title, anchor, _)| Some(OutlineNode::new(title.clone(), self.destination(anchor)?)));
            if let Some(mut first) = nodes.next() {
                nodes.for_each(|node| first.push_child(node));
                outline.push_child(first);
            }
        }
        outline
    }
}

pub fn print(mut book: Binding) -> Result<Vec<u8>> {
    let fonts = FACES.iter().filter_map(|face| krilla::text::Font::new(face.truetype.into(), 0)).collect();

    let (pages, [width, height], mut document) = (std::mem::take(&mut book.pages), book.size, Document::new());
    let mut press = Press { book, fonts, blocks: BTreeMap::new(), anchors: BTreeMap::new() };
    for (position, page) in pages.iter().enumerate() {
        for mark in &page.marks {
            if let Mark::Anchor { at, name } = mark {
                press.anchors.entry(name.clone()).or_insert((position, *at));
            }
        }
    }
    for (own, number) in pages.into_iter().zip(1..) {
        press.read_ahead(&own)?;
        let mut page = document.start_page_with(PageSettings::from_wh(width, height).unwrap_or_default());
        let (mut surface, footer) = (page.surface(), press.footer(&own, number));
        own.marks.iter().chain(&footer).for_each(|mark| _ = press.draw(&mut surface, mark));
        surface.finish();
        for mark in &own.marks {
            if let Mark::Link { area, to } = mark
                && let Some((area, there)) = rect(*area).zip(press.destination(to))
            {
                page.add_annotation(Annotation::new_link(
                    LinkAnnotation::new(area, Target::Destination(there.into())),
                    None,
                ));
            }
        }
    }
    document.set_outline(press.bookmarks());
    document.set_metadata(
        Metadata::new().title(press.book.title).creator("Undercroft".into()).page_layout(PageLayout::TwoPageRight),
    );
    document.finish().map_err(|cause| {
        Error::new(format!("the book could not be made: {cause:?}"), "export it as html, and print that")
    })
}
