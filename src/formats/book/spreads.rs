//! The key in spreads, so that each entry can be read with its piece of the map in sight.

use std::collections::VecDeque;

use super::art::Placing;
use super::binding::Binding;
use super::columns::{RUN_ON_GAP, measures, reach};
use super::page::{INK, Measure, PageMark, TextLine, frame};
use super::plate::Spots;
use super::prose::ASIDE;
use super::style::TextStyle;
use crate::geometry::{Bounds, Outline, Point};

/// A piece of the map may come after so many of its entries, where that fills a column better.
const MOST_BEFORE_THE_MAP: usize = 3;
/// A piece of the map is not squeezed onto the end of a spread for fewer entries than this.
const FEWEST_TO_A_PIECE: usize = 2;
/// No spread holds as many entries as this.
const MOST_TO_A_PIECE: usize = 60;
/// Of a spread's four columns.
const NEARLY_FULL: f32 = 3.3;
/// The points of gap that are worth it, to have the map one entry nearer the head.
const COST_OF_A_LATE_MAP: f32 = 25.0;

/// A place's entry, set; and where the place is.
pub struct SetEntry<'a> {
    pub key: &'a str,
    pub rows: Vec<TextLine>,
    pub area: Bounds,
    /// What is tinted. A crawl's places have none.
    pub outline: &'a Outline,
}

/// A picture that pieces are cut from.
pub struct Source<'s> {
    pub picture: usize,
    pub area: Bounds,
    pub spots: &'s Spots,
    /// Round the places of a piece, in the picture's own units.
    pub margin: i32,
    /// The least and the most points to its unit.
    pub scales: [f32; 2],
}

impl Source<'_> {
    /// As wide as the room that it has, where the picture allows.
    fn piece(&self, entries: &[SetEntry], [width, height]: [f32; 2]) -> Placing {
        let corners = entries.iter().flat_map(|entry| entry.area.corners());
        let needed = Bounds::of(corners).grown(self.margin);
        let fitted = Placing::fitted(needed, [0.0, 0.0, width, height], self.scales[1]);
        let whole = self.area.size();
        let size =
            Point::new(((width / fitted.scale) as i32).min(whole.x), needed.size().y.min(whole.y));
        let corner = Bounds::about(needed.centre(), size).min;
        let corner = Point::new(
            corner.x.min(self.area.max.x - size.x).max(self.area.min.x),
            corner.y.min(self.area.max.y - size.y).max(self.area.min.y),
        );
        Placing::fitted(
            Bounds::of([corner, corner + size]),
            [0.0, 0.0, width, height],
            fitted.scale,
        )
    }

    /// How many of the first entries can share a piece that is large enough to read.
    fn most_in_a_piece(&self, entries: &[SetEntry], room: [f32; 2]) -> usize {
        let counts = 2..=entries.len().min(MOST_TO_A_PIECE);
        let is_readable =
            |count: &usize| self.piece(&entries[..*count], room).scale >= self.scales[0];
        counts.take_while(is_readable).last().unwrap_or(1)
    }

    fn marks(&self, piece: Placing, entries: &[SetEntry]) -> Vec<PageMark> {
        let tints = entries.iter().filter(|entry| !entry.outline.is_empty()).map(|entry| {
            let ring = |ring: Vec<Point>| ring.into_iter().map(|at| piece.point(at)).collect();
            PageMark::Tint { at: [0.0; 2], rings: entry.outline.wound().map(ring).collect() }
        });
        let border = frame(piece.area(piece.part), 0.6, INK);
        let picture = [piece.mark(self.picture)].into_iter();
        picture.chain(tints).chain(border).chain(self.spots.links(piece)).collect()
    }
}

fn height_of(piece: Placing) -> f32 {
    piece.area(piece.part)[3]
}

fn measures_of(entries: &[SetEntry]) -> Vec<Measure> {
    measures(entries.iter().flat_map(|entry| &entry.rows))
}

/// Fills spreads with districts, each with its piece of the map in a column.
pub struct Spreads<'b, 'a> {
    book: &'b mut Binding<'a>,
    footer: &'b str,
    source: Source<'b>,
    /// Of the spread in hand.
    rows: VecDeque<TextLine>,
}

/// How many of a district's entries go on a spread, and how many come before their map.
struct Share {
    count: usize,
    before_the_map: usize,
}

impl<'b, 'a> Spreads<'b, 'a> {
    const CAPTION: f32 = 12.0;
    const TALLEST_PIECE: f32 = 340.0;

    /// The next page must be a left-hand one. `rows` is what has run over from the last.
    pub fn new(
        book: &'b mut Binding<'a>,
        footer: &'b str,
        source: Source<'b>,
        rows: VecDeque<TextLine>,
    ) -> Self {
        let mut spreads = Self { book, footer, source, rows };
        spreads.turn_while_full();
        spreads
    }

    fn reach_of(&self, rows: &[Measure]) -> Option<f32> {
        reach(rows, &[self.book.body()[3]; 4])
    }

    fn turn(&mut self) {
        for _ in 0..2 {
            self.book.rule_the_rest();
            self.book.new_page(self.footer);
            self.book.fill_page(&mut self.rows, 2);
        }
    }

    fn turn_while_full(&mut self) {
        while self.reach_of(&measures(&self.rows)).is_none() {
            self.turn();
        }
    }

    fn room_for_a_piece(&self) -> [f32; 2] {
        [self.book.column_width(2), Self::TALLEST_PIECE]
    }

    fn map_measure(piece: Placing) -> Measure {
        Measure { height: height_of(piece) + Self::CAPTION, gap: 6.0, holds: false }
    }

    /// The most that will go on the spread in hand.
    fn share(&self, heading: &[TextLine], entries: &[SetEntry]) -> Option<Share> {
        let so_far = measures(self.rows.iter().chain(heading));
        let most = self.source.most_in_a_piece(entries, self.room_for_a_piece());
        let is_nearly_full = self.reach_of(&so_far)? > self.book.body()[3] * NEARLY_FULL;
        let fewest = if is_nearly_full { FEWEST_TO_A_PIECE.min(most) } else { 1 };
        (fewest..=most).rev().find_map(|count| {
            let map =
                Self::map_measure(self.source.piece(&entries[..count], self.room_for_a_piece()));
            let reaches = (0..count.min(MOST_BEFORE_THE_MAP + 1)).filter_map(|before_the_map| {
                let (before, after) = entries[..count].split_at(before_the_map);
                let rows =
                    [&so_far[..], &measures_of(before), &[map], &measures_of(after)].concat();
                let cost = self.reach_of(&rows)? + COST_OF_A_LATE_MAP * before_the_map as f32;
                Some((cost, Share { count, before_the_map }))
            });
            reaches.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, share)| share)
        })
    }

    pub fn district(&mut self, name: &str, mut entries: Vec<SetEntry>) {
        let mut title = name.to_owned();
        while !entries.is_empty() {
            let mut heading = self.book.prose();
            heading.heading(&title, None);
            let share = match self.share(&heading.rows, &entries) {
                Some(share) => share,
                // An entry that is longer than a spread runs on.
                None if self.rows.is_empty() => Share { count: 1, before_the_map: 0 },
                None => {
                    self.turn();
                    continue;
                }
            };
            let here: Vec<SetEntry> = entries.drain(..share.count).collect();
            let mut map = Some(self.map_row(name, &here));
            self.rows.extend(heading.rows);
            for (at, entry) in here.into_iter().enumerate() {
                self.rows.extend(map.take_if(|_| at == share.before_the_map));
                self.rows.extend(entry.rows);
            }
            self.turn_while_full();
            title = format!("{name}, continued");
        }
    }

    fn map_row(&self, name: &str, entries: &[SetEntry]) -> TextLine {
        let room = self.room_for_a_piece();
        let piece = self.source.piece(entries, room);
        let Measure { height, gap, holds } = Self::map_measure(piece);
        let keys: Vec<&str> = entries.iter().map(|entry| entry.key).collect();
        let caption = TextStyle { size: 7.5, ..ASIDE }.run(format!("{name}: {}", keys.join(", ")));
        let caption = self.book.setter.line(caption, room[0]);
        let mut marks = self.source.marks(piece, entries);
        marks.extend(caption.centred([room[0] / 2.0, height_of(piece) + 1.5]));
        TextLine { marks, width: room[0], height, gap, holds }
    }

    /// `last` comes after the districts.
    pub fn finish(mut self, last: Vec<TextLine>) {
        self.rows.extend(last);
        while !self.rows.is_empty() {
            self.book.new_page(self.footer);
            self.book.fill_page(&mut self.rows, 2);
        }
    }
}

impl Binding<'_> {
    /// For a graph, whose places lie too far apart for a column: each spread has one piece of it,
    /// across the top of its first page. It starts on the page in hand.
    pub fn spreads_under_a_graph(
        &mut self,
        footer: &str,
        source: &Source,
        mut entries: Vec<SetEntry>,
    ) {
        let [left, _, width, height] = self.body();
        let mut is_the_first = true;
        while !entries.is_empty() {
            if !std::mem::take(&mut is_the_first) {
                self.new_page(footer);
            }
            let facing_pages = usize::from(self.pages.len().is_multiple_of(2));
            let room = [width, (self.room_left() * 0.7).min(height * 0.5)];
            let whole =
                Placing::fitted(source.area, [0.0, 0.0, room[0], room[1]], source.scales[1]);
            let is_whole = whole.scale >= source.scales[0];
            let piece_for =
                |count: usize| if is_whole { whole } else { source.piece(&entries[..count], room) };
            let fits = |count: &usize| {
                let under = self.room_left() - height_of(piece_for(*count)) - RUN_ON_GAP;
                let heights = [vec![under; 2], vec![height; 2 * facing_pages]].concat();
                reach(&measures_of(&entries[..*count]), &heights).is_some()
            };
            let most = match is_whole {
                true => entries.len().min(MOST_TO_A_PIECE),
                false => source.most_in_a_piece(&entries, room),
            };
            let count = (1..=most).rev().find(fits).unwrap_or(1);
            let piece = piece_for(count);
            let corner = [left, self.free_from];
            let mut marks = source.marks(piece, &entries[..count]);
            marks.extend(source.spots.anchors(piece));
            self.last_page().extend(marks.into_iter().map(|mark| mark.moved(corner)));
            self.free_from += height_of(piece) + RUN_ON_GAP;
            let mut rows = entries.drain(..count).flat_map(|entry| entry.rows).collect();
            self.fill_page(&mut rows, 2);
            while !rows.is_empty() {
                self.new_page(footer);
                self.fill_page(&mut rows, 2);
            }
        }
    }
}
