//! A floor to put miniatures on:
//! the bare map at one inch to five feet, on pages that are laid edge to edge.

use super::binding::Binding;
use super::page::{FAINT, PageMark, RED, RULE, frame};
use super::plate::part_name;
use super::prose::STRONG;
use super::setting::Setter;
use super::{Book, Printing};
use crate::dungeon::{Index, Level, Model, Place, Way};
use crate::error::{Error, ErrorKind, Result};
use crate::formats::book::art::Placing;
use crate::formats::book::style::TextStyle;
use crate::geometry::{Bounds, Point, overlap};
use crate::render;
use crate::words::{counted, grouped};

const INCH: f32 = 72.0;
/// Five feet, in the map's units.
const PACE: i32 = 50;
/// Printed beyond each border, so that a wall on it is whole.
const BLEED: i32 = 16;
const MOST_PAGES: usize = 2_000;

impl Printing {
    /// All of a level's floor, or that of one room.
    pub fn battle_map(self, index: &Index, level: &Level, room: Option<&Place>) -> Result<Book> {
        let floors: Vec<&Place> = room.map_or(index.places_on(level).to_vec(), |room| vec![room]);
        let extent = Bounds::of(floors.iter().flat_map(|place| place.outline.points()));
        let snapped = |point: Point| {
            Point::new(point.x.div_euclid(PACE) * PACE, point.y.div_euclid(PACE) * PACE)
        };
        let area = Bounds {
            min: snapped(extent.min),
            max: snapped(extent.max + Point::new(PACE - 1, PACE - 1)),
        };
        // Seven inches by nine go on either paper, with room for a title.
        let page = Point::new(7 * PACE, 9 * PACE);
        let corners = (0..=(area.size().y - 1) / page.y).flat_map(|row| {
            (0..=(area.size().x - 1) / page.x).map(move |column| Point::new(column, row))
        });
        let parts = corners.map(|at| {
            let min = area.min + Point::new(at.x * page.x, at.y * page.y);
            (
                at,
                Bounds {
                    min,
                    max: Point::new(
                        (min.x + page.x).min(area.max.x),
                        (min.y + page.y).min(area.max.y),
                    ),
                },
            )
        });
        let boxes: Vec<Bounds> =
            floors.iter().map(|place| place.outline.bounds().grown(5)).collect();
        let has_floor = |(_, part): &(Point, Bounds)| {
            let near = floors.iter().zip(&boxes).filter(|(_, bounds)| bounds.overlaps(*part));
            near.into_iter().any(|(place, _)| !overlap(&place.outline, &part.outline()).is_empty())
        };
        let parts: Vec<(Point, Bounds)> = parts.filter(has_floor).collect();
        match parts.len() {
            0 => {
                return Err(Error::new(
                    format!("level {} has no floor yet", level.id),
                    "draw some first",
                ));
            }
            pages if pages > MOST_PAGES => {
                return Err(Error::of(
                    ErrorKind::TooManyPages,
                    format!("that would be {} pages", grouped(pages as u64)),
                ));
            }
            _ => {}
        }
        let title = room
            .map_or_else(|| level.title(), |room| format!("Level {}, {}", level.id, room.label()));
        self.bind(&Setter::new(), &format!("{}: {title}", index.model.name), |book| {
            let alone = room.map(|room| in_solid_rock(index, room));
            let alone = alone.as_ref().map(Index::new);
            let picture = book.keep(render::bare_map(
                alone.as_ref().unwrap_or(index),
                level,
                area.grown(BLEED),
                render::Use::Alone,
                self.style,
            ));
            if parts.len() > 1 {
                guide(book, &title, picture, &parts);
            }
            parts.iter().for_each(|(at, part)| tile(book, &title, picture, *at, *part));
            Ok(())
        })
    }
}

/// A room with its doors, and nothing behind its walls for players to see.
fn in_solid_rock(index: &Index, room: &Place) -> Model {
    let own = |way: &&Way| Way {
        from: room.id.clone(),
        to: None,
        from_point: way.point_in(&room.id),
        ..(*way).clone()
    };
    let levels = index.model.levels.clone();
    let ways = index.ways_of(room).iter().map(own).collect();
    Model {
        levels,
        ways,
        places: vec![Place::surface(), room.clone()],
        ..index.model.without_records()
    }
}

/// Shows which page goes where.
fn guide(book: &mut Binding, title: &str, picture: usize, parts: &[(Point, Bounds)]) {
    let placing = book.whole(book.pictures[picture].area, 1.0);
    let title = format!("{title}: {}", counted(parts.len(), "page", "pages"));
    book.titled(&title, "Cut each page along its border, and lay them edge to edge.", "")
        .push(placing.mark(picture));
    for (at, part) in parts {
        let area = placing.area(*part);
        let name = part_name(*at);
        let label = book.setter.line(TextStyle { colour: RED, ..STRONG }.run(&name), area[2] - 2.0);
        let marks = label
            .at([area[0] + 1.5, area[1]])
            .chain(frame(area, 0.5, RED))
            .chain([PageMark::Link { area, to: name }]);
        book.last_page().extend(marks);
    }
}

fn tile(book: &mut Binding, title: &str, picture: usize, at: Point, part: Bounds) {
    let name = part_name(at);
    let corner = [(book.size[0] - 7.0 * INCH) / 2.0, book.room()[1] + 24.0];
    let placing = Placing { part, corner, scale: INCH / PACE as f32 };
    let [left, top, width, height] = placing.area(part);
    let upright =
        (1..part.size().x / PACE).map(|inch| [left + inch as f32 * INCH - 0.2, top, 0.4, height]);
    let level =
        (1..part.size().y / PACE).map(|inch| [left, top + inch as f32 * INCH - 0.2, width, 0.4]);
    let marks = book.titled(
        &name,
        "Print at 100%, so that a square of five feet is one inch. North is at the top.",
        title,
    );
    marks.push(PageMark::Picture {
        area: placing.area(part.grown(BLEED)),
        picture,
        part: part.grown(BLEED),
    });
    marks.extend(
        upright.chain(level).map(|area| PageMark::Block { area, colour: RULE }).chain(frame(
            [left, top, width, height],
            0.4,
            FAINT,
        )),
    );
    book.bookmark(&name, &name, 0.0);
}
