//! Puts pages together: the cover, columns of prose, and pictures that may be larger than a page.

use super::page::{Area, FAINT, INK, Mark, Page, RED, RULE, Row, frame};
use super::prose::{ASIDE, Prose, TEXT, TITLE};
use super::setting::{Font, Pen, Setter};
use crate::draw::Picture;
use crate::geometry::{Bounds, Point};
use crate::words::letters;

/// Within what any printer reaches.
pub const MARGIN: f32 = 40.0;
const FOOT: f32 = 50.0;
const GUTTER: f32 = 18.0;
/// Of the title of a picture's page.
const HEAD: f32 = 28.0;

pub struct Binding<'a> {
    pub setter: &'a Setter,
    pub size: [f32; 2],
    pub title: String,
    pub pages: Vec<Page>,
    pub pictures: Vec<Picture>,
    /// Each with its anchor, and whether it comes under the one before.
    pub bookmarks: Vec<(String, String, bool)>,
}

/// A picture, and what is in it that leads somewhere or is led to.
pub struct Plate {
    pub picture: Picture,
    pub caption: &'static str,
    /// The least that it can be read at, in points to its unit.
    pub least_scale: f32,
    /// Of two of its parts, in its own units.
    pub overlap: i32,
    pub links: Vec<(Bounds, String)>,
    pub anchors: Vec<(Bounds, String)>,
}

impl Plate {
    /// On its side, with its start at the top, if it is much wider than it is tall and would not go across a page.
    pub fn turned_to_fit(self, room: Area) -> Self {
        let size = self.picture.area.size();
        if size.x * 4 < size.y * 5 || size.x as f32 * self.least_scale <= room[2] {
            return self;
        }
        let turned = |area: Bounds| Bounds::of([area.min, area.max].map(|corner| Point::new(-corner.y, corner.x)));
        let all = |spots: Vec<(Bounds, String)>| spots.into_iter().map(|(spot, name)| (turned(spot), name)).collect();
        let body = format!("<g transform=\"rotate(90)\">{}</g>", self.picture.body);
        let picture = Picture { area: turned(self.picture.area), body, ..self.picture };
        Self { picture, links: all(self.links), anchors: all(self.anchors), ..self }
    }
}

/// Where a part of a picture is on its page.
#[derive(Clone, Copy)]
pub struct Placing {
    pub part: Bounds,
    pub corner: [f32; 2],
    pub scale: f32,
}

impl Placing {
    /// As large as will go in `room`, up to `most`: in the middle across, and at the top.
    fn fitted(part: Bounds, [x, y, width, height]: Area, most: f32) -> Self {
        let scale = (width / part.size().x as f32).min(height / part.size().y as f32).min(most);
        Self { part, corner: [x + (width - part.size().x as f32 * scale) / 2.0, y], scale }
    }

    pub fn area(self, of: Bounds) -> Area {
        let (from, size) = (of.min - self.part.min, of.size());
        let [x, y, width, height] = [from.x, from.y, size.x, size.y].map(|length| length as f32 * self.scale);
        [self.corner[0] + x, self.corner[1] + y, width, height]
    }

    pub fn mark(self, picture: usize) -> Mark {
        Mark::Picture { area: self.area(self.part), picture, part: self.part }
    }
}

/// Such as "B3", for the third part across in the second row.
pub fn part_name(at: Point) -> String {
    format!("{}{}", letters(at.y as usize).to_uppercase(), at.x + 1)
}

impl<'a> Binding<'a> {
    pub fn new(setter: &'a Setter, size: [f32; 2], title: &str) -> Self {
        Self { setter, size, title: title.into(), pages: Vec::new(), pictures: Vec::new(), bookmarks: Vec::new() }
    }

    fn body(&self) -> Area {
        [MARGIN, MARGIN, self.size[0] - 2.0 * MARGIN, self.size[1] - MARGIN - FOOT]
    }

    /// What is left under a picture's title, and over its caption.
    pub fn room(&self) -> Area {
        let [x, y, width, height] = self.body();
        [x - 8.0, y + HEAD - 6.0, width + 16.0, height - HEAD]
    }

    /// As large as the page allows, up to a scale.
    pub fn whole(&self, part: Bounds, most: f32) -> Placing {
        Placing::fitted(part, self.room(), most)
    }

    pub fn prose(&self) -> Prose<'a> {
        Prose::new(self.setter, (self.body()[2] - GUTTER) / 2.0)
    }

    pub fn keep(&mut self, picture: Picture) -> usize {
        self.setter.vet(&picture.body);
        self.pictures.push(picture);
        self.pictures.len() - 1
    }

    /// A new page with a small title, and a caption at its foot.
    pub fn titled(&mut self, title: &str, caption: &str, footer: &str) -> &mut Vec<Mark> {
        let ([_, top, width, height], middle) = (self.body(), self.size[0] / 2.0);
        let title = self.setter.line(Pen { size: 14.0, ..TITLE }.run(title), width).centred([middle, top - 4.0]);
        let caption =
            self.setter.line(Pen { size: 8.5, ..ASIDE }.run(caption), width).centred([middle, top + height - 3.0]);
        self.pages.push(Page { marks: title.chain(caption).collect(), footer: Some(footer.into()) });
        self.last_page()
    }

    pub fn last_page(&mut self) -> &mut Vec<Mark> {
        let last = self.pages.len() - 1;
        &mut self.pages[last].marks
    }

    /// Gives the pages from `first` on a bookmark, whose anchor is `anchor`.
    pub fn chapter(&mut self, title: &str, anchor: &str, first: usize) {
        self.pages[first].marks.push(Mark::Anchor { at: [0.0; 2], name: anchor.into() });
        self.bookmarks.push((title.into(), anchor.into(), false));
    }

    pub fn cover(&mut self, subtitle: &str, art: Option<Picture>) {
        let ([width, height], middle) = (self.size, self.size[0] / 2.0);
        let border = |inset: f32| [inset, inset, width - 2.0 * inset, height - 2.0 * inset];
        let mut marks: Vec<Mark> =
            frame(border(30.0), 2.2, INK).into_iter().chain(frame(border(35.0), 0.6, INK)).collect();
        let title =
            |size: f32| self.setter.lines(&[Pen { size, ..TITLE }.run(&self.title)], width - 130.0, size * 1.15);
        let rows =
            [40.0, 30.0, 20.0].into_iter().map(title).find(|rows| rows.len() <= 3).unwrap_or_else(|| title(14.0));
        let mut top = 150.0 - rows.iter().map(|row| row.height).sum::<f32>() / 2.0;
        for row in rows {
            top += row.height;
            let from = top - row.height;
            marks.extend(row.centred([middle, from]));
        }
        marks.push(Mark::Block { area: [middle - 70.0, top + 14.0, 140.0, 1.0], colour: RED });
        marks.extend(
            self.setter
                .line(Pen { font: Font::Italic, size: 13.0, ..TEXT }.run(subtitle), width - 130.0)
                .centred([middle, top + 26.0]),
        );
        marks.extend(
            self.setter
                .line(Pen { size: 9.0, colour: FAINT, ..TITLE }.run("Made with Undercroft"), width)
                .centred([middle, height - 68.0]),
        );
        if let Some(art) = art {
            let placing = Placing::fitted(art.area, [75.0, 290.0, width - 150.0, height - 385.0], 0.5);
            marks.push(placing.mark(self.keep(art)));
            marks.extend(frame(placing.area(placing.part), 1.2, INK));
        }
        self.pages.push(Page { marks, footer: None });
    }

    /// Two columns under a title, for as many pages as they need. The last two are made even.
    pub fn columns(&mut self, title: &str, prose: Prose) {
        let ([left, top, width, height], mut rows) = (self.body(), prose.rows);
        let heading = self.setter.line(TITLE.run(title), width).centred([self.size[0] / 2.0, top - 4.0]);
        let rules = [(24.0, 1.2), (26.6, 0.4)]
            .map(|(down, weight)| Mark::Block { area: [left, top + down, width, weight], colour: INK });
        let (mut marks, mut head): (Vec<Mark>, f32) = (heading.chain(rules).collect(), 38.0);
        rows.reverse();
        loop {
            let is_enough = |height: &f32| {
                let first = fitting(&rows, *height);
                first + fitting(&rows[..rows.len() - first], *height) == rows.len()
            };
            let tallest = rows
                .split(|row| !row.holds)
                .take(200)
                .map(|held| held.iter().map(|row| row.height + row.gap).sum::<f32>() + 20.0)
                .fold(0.0, f32::max);
            let evened = (12..)
                .map(|lines| lines as f32 * 10.0)
                .take_while(|even| *even < height - head)
                .filter(|even| *even >= tallest)
                .find(is_enough);
            for column in [left, left + (width + GUTTER) / 2.0] {
                let mut down = top + head;
                for (at, row) in rows
                    .split_off(rows.len() - fitting(&rows, evened.unwrap_or(height - head)))
                    .into_iter()
                    .rev()
                    .enumerate()
                {
                    let start = down + if at == 0 { 0.0 } else { row.gap };
                    down = start + row.height;
                    marks.extend(row.at([column, start]));
                }
            }
            self.pages.push(Page { marks, footer: Some(title.into()) });
            if rows.is_empty() {
                return;
            }
            (marks, head) = (Vec::new(), 0.0);
        }
    }

    /// Sees that the page after the next `pages` is a right-hand one, with a page for notes if need be.
    fn turn_to_face(&mut self, pages: usize) {
        if (self.pages.len() + pages) % 2 == 1 {
            let [left, top, width, height] = self.body();
            let rules = (2..(height / 22.0) as u16)
                .map(|line| Mark::Block { area: [left, top + f32::from(line) * 22.0, width, 0.3], colour: RULE });
            self.titled("Notes", "", "").extend(rules);
        }
    }

    /// A picture on a page; and before it, if it is then too small to read, in parts. With `faces`, it ends on a left-hand page.
    /// Gives the position of its first page.
    pub fn plate(&mut self, title: &str, plate: Plate, faces: bool) -> usize {
        let (room, whole) = (self.room(), self.whole(plate.picture.area, plate.least_scale * 2.4));
        let most = Point::new((room[2] / plate.least_scale) as i32, (room[3] / plate.least_scale) as i32);
        let mut parts =
            if whole.scale < plate.least_scale * 0.8 { whole.part.tiles(most, plate.overlap) } else { Vec::new() };
        parts
            .retain(|(_, part)| plate.anchors.is_empty() || plate.anchors.iter().any(|(spot, _)| spot.overlaps(*part)));
        if faces {
            self.turn_to_face(parts.len() + 1);
        }
        let (first, picture) = (self.pages.len(), self.keep(plate.picture));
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
                .map(|(spot, to)| Mark::Link { area: placing.area(*spot), to: to.clone() });
            let anchors = plate.anchors.iter().filter(shown).filter(|_| with_anchors).map(|(spot, name)| {
                let [x, y, ..] = placing.area(*spot);
                Mark::Anchor { at: [(x - 60.0).max(0.0), (y - 60.0).max(0.0)], name: name.clone() }
            });
            [placing.mark(picture)].into_iter().chain(links).chain(anchors).collect::<Vec<_>>()
        };
        let mut guides = Vec::new();
        for (at, part) in &parts {
            let (name, placing) = (part_name(*at), Placing::fitted(*part, room, scale));
            let caption = format!(
                "{} It laps over the parts beside it, as page {} shows.",
                plate.caption,
                first + parts.len() + 1
            );
            let marks = self.titled(&format!("{title}, part {name}"), &caption, title);
            marks.extend(contents(placing, true).into_iter().chain(frame(placing.area(*part), 0.4, RULE)));
            let (area, to) = (whole.area(*part), format!("page {}", self.pages.len()));
            self.last_page().push(Mark::Anchor { at: [0.0; 2], name: to.clone() });
            let is_a_sliver = area[2] < 60.0;
            let label = self.setter.line(
                Pen { size: 9.0, colour: super::page::WHITE, ..TITLE }.run(format!("{name} · p. {}", self.pages.len())),
                area[2].max(60.0) - 6.0,
            );
            let left = if is_a_sliver { area[0] + area[2] } else { area[0] };
            guides.push(Mark::Block { area: [left, area[1], label.width + 6.0, 12.0], colour: RED });
            guides.extend(
                label.at([left + 3.0, area[1] + 0.5]).chain(frame(area, 0.7, RED)).chain([Mark::Link { area, to }]),
            );
        }
        let marks = self.titled(title, plate.caption, title);
        marks.extend(
            if parts.is_empty() { contents(whole, true) } else { vec![whole.mark(picture)] }.into_iter().chain(guides),
        );
        first
    }
}

/// How many rows go in a column, from the end of a list that is backward. It breaks only where nothing is held, unless it must.
fn fitting(backward: &[Row], height: f32) -> usize {
    let (mut used, mut count, mut safe) = (-backward.last().map_or(0.0, |row| row.gap), 0, 0);
    for row in backward.iter().rev() {
        used += row.gap + row.height;
        if used > height {
            return if safe > 0 { safe } else { count.max(1) };
        }
        count += 1;
        safe = if row.holds { safe } else { count };
    }
    count
}
