//! A picture on its page; and, if it is larger than a page, its parts on several.

use super::binding::{Binding, HEAD};
use super::columns::RUN_ON_GAP;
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
    pub spots: Spots,
}

/// The parts of a picture that lead to an anchor, and those that are one.
#[derive(Default)]
pub struct Spots {
    pub links: Vec<(Bounds, String)>,
    pub anchors: Vec<(Bounds, String)>,
}

impl Spots {
    pub fn links(&self, placing: Placing) -> impl Iterator<Item = PageMark> {
        let is_shown =
            move |spot: Bounds| placing.part.contains(spot.min) && placing.part.contains(spot.max);
        let shown = self.links.iter().filter(move |(spot, _)| is_shown(*spot));
        shown.map(move |(spot, to)| PageMark::Link { area: placing.area(*spot), to: to.clone() })
    }

    pub fn anchors(&self, placing: Placing) -> impl Iterator<Item = PageMark> {
        let shown =
            self.anchors.iter().filter(move |(spot, _)| placing.part.contains(spot.centre()));
        shown.map(move |(spot, name)| {
            let at = placing.point(spot.min).map(|length| (length - 60.0).max(0.0));
            PageMark::Anchor { at, name: name.clone() }
        })
    }
}

impl<'a> Plate<'a> {
    pub fn plain(picture: impl Into<Art<'a>>, least_scale: f32) -> Self {
        Self {
            picture: picture.into(),
            caption: "",
            least_scale,
            overlap: 300,
            spots: Spots::default(),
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
        let spots = Spots { links: all(self.spots.links), anchors: all(self.spots.anchors) };
        Self { picture, spots, ..self }
    }
}

/// Such as "B3", for the third part across in the second row.
pub fn part_name(at: Point) -> String {
    format!("{}{}", letters(at.y as usize).to_uppercase(), at.x + 1)
}

impl<'a> Binding<'a> {
    /// Puts a picture in what is left of the last page; or gives it back, if it would be too small.
    pub fn plate_if_it_fits(
        &mut self,
        title: &str,
        anchor: &str,
        plate: Plate<'a>,
    ) -> Option<Plate<'a>> {
        let [left, _, width, _] = self.room();
        let top = self.free_from;
        let room = [left, top + HEAD - 6.0, width, self.room_left() - HEAD + 6.0];
        let placing = Placing::fitted(plate.picture.area, room, plate.least_scale * 2.4);
        if placing.scale < plate.least_scale * 0.8 {
            return Some(plate);
        }
        self.small_title(title);
        self.bookmark(title, anchor, top);
        let picture = placing.mark(self.keep(plate.picture));
        self.last_page().push(picture);
        self.last_page().extend(plate.spots.links(placing));
        self.free_from = room[1] + placing.area(placing.part)[3] + RUN_ON_GAP;
        None
    }

    /// The same, or else from a new page.
    pub fn plate_run_on(&mut self, title: &str, anchor: &str, plate: Plate<'a>) {
        let Some(plate) = self.plate_if_it_fits(title, anchor, plate) else { return };
        self.rule_the_rest();
        if self.whole(plate.picture.area, 1.0).scale < plate.least_scale * 0.8 {
            self.plate(title, plate, false);
            self.bookmark(title, anchor, 0.0);
        } else {
            self.new_page(title);
            self.plate_if_it_fits(title, anchor, plate);
        }
    }

    /// A picture on a page; and before it, if it is then too small to read, in parts.
    /// With `faces`, it ends on a left-hand page. Gives the picture's position, and its spots back.
    pub fn plate(&mut self, title: &str, plate: Plate<'a>, faces: bool) -> (usize, Spots) {
        let spots = plate.spots;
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
            spots.anchors.is_empty() || spots.anchors.iter().any(|(spot, _)| spot.overlaps(*part))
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
        let contents = |placing: Placing| {
            let picture = [placing.mark(picture)].into_iter();
            picture.chain(spots.links(placing)).chain(spots.anchors(placing)).collect::<Vec<_>>()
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
            marks.extend(contents(placing).into_iter().chain(frame(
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
            if parts.is_empty() { contents(whole) } else { vec![whole.mark(picture)] }
                .into_iter()
                .chain(guides),
        );
        (picture, spots)
    }
}
