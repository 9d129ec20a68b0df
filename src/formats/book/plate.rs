//! A picture on its page; and, if it is larger than a page, its parts on several.

use super::binding::Binding;
use super::page::{Area, PageMark, RED, RULE, WHITE, frame};
use super::prose::TITLE;
use crate::formats::book::art::{Art, Placing};
use crate::formats::book::style::TextStyle;
use crate::geometry::{Bounds, Point};
use crate::render::Picture;
use crate::words::letters;

/// A picture, and what is in it that leads somewhere or is led to.
pub struct Plate<'a> {
    pub picture: Art<'a>,
    pub caption: &'static str,
    /// The least that it can be read at, in points to its unit.
    pub least_scale: f32,
    /// Of two of its parts, in its own units.
    pub overlap: i32,
    pub links: Vec<(Bounds, String)>,
    pub anchors: Vec<(Bounds, String)>,
}

impl<'a> Plate<'a> {
    pub fn plain(picture: impl Into<Art<'a>>, least_scale: f32) -> Self {
        Self {
            picture: picture.into(),
            caption: "",
            least_scale,
            overlap: 300,
            links: Vec::new(),
            anchors: Vec::new(),
        }
    }

    /// On its side, with its start at the top, if it is much wider than it is tall and would not go
    /// across a page.
    pub fn turned_to_fit(self, room: Area) -> Self {
        let size = self.picture.area.size();
        if size.x * 4 < size.y * 5 || size.x as f32 * self.least_scale <= room[2] {
            return self;
        }
        let turned = |area: Bounds| {
            Bounds::of([area.min, area.max].map(|corner| Point::new(-corner.y, corner.x)))
        };
        let all = |spots: Vec<(Bounds, String)>| {
            spots.into_iter().map(|(spot, name)| (turned(spot), name)).collect()
        };
        let upright = (self.picture.draw)();
        let body = format!("<g transform=\"rotate(90)\">{}</g>", upright.body);
        let picture = Picture { area: turned(upright.area), body, ..upright }.into();
        Self { picture, links: all(self.links), anchors: all(self.anchors), ..self }
    }
}

/// Such as "B3", for the third part across in the second row.
pub fn part_name(at: Point) -> String {
    format!("{}{}", letters(at.y as usize).to_uppercase(), at.x + 1)
}

impl<'a> Binding<'a> {
    /// Sees that the page after the next `pages` is a right-hand one, with a page for notes if need
    /// be.
    fn turn_to_face(&mut self, pages: usize) {
        if (self.pages.len() + pages) % 2 == 1 {
            let [left, top, width, height] = self.body();
            let rules = (2..(height / 22.0) as u16).map(|line| PageMark::Block {
                area: [left, top + f32::from(line) * 22.0, width, 0.3],
                colour: RULE,
            });
            self.titled("Notes", "", "").extend(rules);
        }
    }

    /// A picture on a page; and before it, if it is then too small to read, in parts.
    /// With `faces`, it ends on a left-hand page.
    /// Gives the position of its first page.
    pub fn plate(&mut self, title: &str, plate: Plate<'a>, faces: bool) -> usize {
        let room = self.room();
        let whole = self.whole(plate.picture.area, plate.least_scale * 2.4);
        let most =
            Point::new((room[2] / plate.least_scale) as i32, (room[3] / plate.least_scale) as i32);
        let mut parts = if whole.scale < plate.least_scale * 0.8 {
            whole.part.tiles(most, plate.overlap)
        } else {
            Vec::new()
        };
        parts.retain(|(_, part)| {
            plate.anchors.is_empty() || plate.anchors.iter().any(|(spot, _)| spot.overlaps(*part))
        });
        if faces {
            self.turn_to_face(parts.len() + 1);
        }
        let first = self.pages.len();
        let picture = self.keep(plate.picture);
        let scale = parts
            .iter()
            .map(|(_, part)| Placing::fitted(*part, room, 1.0).scale)
            .fold(plate.least_scale * 1.5, f32::min);
        let contents = |placing: Placing, with_anchors: bool| {
            let shown = |(spot, _): &&(Bounds, String)| placing.part.contains(spot.centre());
            let links = plate
                .links
                .iter()
                .filter(shown)
                .map(|(spot, to)| PageMark::Link { area: placing.area(*spot), to: to.clone() });
            let anchors =
                plate.anchors.iter().filter(shown).filter(|_| with_anchors).map(|(spot, name)| {
                    let [x, y, ..] = placing.area(*spot);
                    PageMark::Anchor {
                        at: [(x - 60.0).max(0.0), (y - 60.0).max(0.0)],
                        name: name.clone(),
                    }
                });
            [placing.mark(picture)].into_iter().chain(links).chain(anchors).collect::<Vec<_>>()
        };
        let mut guides = Vec::new();
        for (at, part) in &parts {
            let name = part_name(*at);
            let placing = Placing::fitted(*part, room, scale);
            let caption = format!(
                "{} It laps over the parts beside it, as page {} shows.",
                plate.caption,
                first + parts.len() + 1
            );
            let marks = self.titled(&format!("{title}, part {name}"), &caption, title);
            marks.extend(contents(placing, true).into_iter().chain(frame(
                placing.area(*part),
                0.4,
                RULE,
            )));
            let area = whole.area(*part);
            let to = format!("page {}", self.pages.len());
            self.last_page().push(PageMark::Anchor { at: [0.0; 2], name: to.clone() });
            let is_a_sliver = area[2] < 60.0;
            let label = self.setter.line(
                TextStyle { size: 9.0, colour: WHITE, ..TITLE }
                    .run(format!("{name} · p. {}", self.pages.len())),
                area[2].max(60.0) - 6.0,
            );
            let left = if is_a_sliver { area[0] + area[2] } else { area[0] };
            guides.push(PageMark::Block {
                area: [left, area[1], label.width + 6.0, 12.0],
                colour: RED,
            });
            guides.extend(
                label
                    .at([left + 3.0, area[1] + 0.5])
                    .chain(frame(area, 0.7, RED))
                    .chain([PageMark::Link { area, to }]),
            );
        }
        let marks = self.titled(title, plate.caption, title);
        marks.extend(
            if parts.is_empty() { contents(whole, true) } else { vec![whole.mark(picture)] }
                .into_iter()
                .chain(guides),
        );
        first
    }
}
