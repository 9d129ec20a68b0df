//! A level's chapter: its whole map facing its factions and wanderers, and then its districts.

use super::art::Art;
use super::binding::Binding;
use super::columns::Start;
use super::finds::Finds;
use super::plate::{Plate, Spots};
use super::prose::{ASIDE, Prose, SMALL, STRONG, TEXT, bullets, in_the_key, on_the_map};
use super::spreads::{SetEntry, Source, Spreads};
use super::style::TextStyle;
use super::{MAP_SCALE, Printing, TO_SCALE};
use crate::dungeon::{Index, Level, Shape};
use crate::render::{MapArt, Use};
use crate::view::{Entry, Key, LevelKey, Line};
use crate::words::capitalised;

/// Of a level's opening, so many sections come before its wanderers: its plot and its factions.
const SECTIONS_FIRST: usize = 2;

pub fn anchor_of(level: &Level) -> String {
    format!("level {}", level.id)
}

/// Its entries in order. A passage's goes with the district of the room that is nearest.
fn districts<'k, 'a>(index: &Index, level: &'k LevelKey<'a>) -> Vec<(&'a str, Vec<&'k Entry<'a>>)> {
    let place_of = |entry: &Entry| index.place(entry.id);
    let (rooms, passages): (Vec<&Entry>, Vec<&Entry>) =
        level.entries.iter().partition(|entry| place_of(entry).is_room());
    let chunks = rooms.chunk_by(|a, b| a.district == b.district);
    let mut districts: Vec<_> = chunks.map(|rooms| (rooms[0].district, rooms.to_vec())).collect();
    for passage in passages {
        let middle = place_of(passage).outline.bounds().centre();
        let distance = |(_, entries): &&mut (&str, Vec<&Entry>)| {
            let each =
                entries.iter().map(|it| place_of(it).outline.bounds().centre().distance(middle));
            each.fold(f64::MAX, f64::min) as i64
        };
        match districts.iter_mut().min_by_key(distance) {
            Some((_, entries)) => entries.push(passage),
            None => districts.push((passage.district, vec![passage])),
        }
    }
    districts
}

impl<'a> Binding<'a> {
    pub fn level(&mut self, key: &Key, level: &LevelKey, plate: Plate<'a>, finds: &Finds) {
        let index = &key.index;
        let area = plate.picture.area;
        let first = self.pages.len();
        let (picture, spots) = self.plate(&level.title, plate, first > 0);
        self.bookmark(&level.title, &anchor_of(level.level), 0.0);
        // A level that is printed alone has no cover to put its map on the left.
        if first == 0 {
            self.is_first_page_a_left = self.pages.len() % 2 == 1;
        }
        let districts = districts(index, level);
        let mut opening = self.opening(key, level, &districts).rows.into();
        self.open_chapter(&level.title, "", Start::NewPage);
        self.fill_page(&mut opening, 2);

        let set = |entry: &&Entry| {
            let mut prose = self.prose();
            prose.entry(entry, &finds.found_in(entry.id));
            let place = index.place(entry.id);
            let key = place.key.as_deref().unwrap_or_default();
            SetEntry {
                key,
                rows: prose.rows,
                area: place.outline.bounds(),
                outline: &place.outline,
            }
        };
        let districts: Vec<(&str, Vec<SetEntry>)> = (districts.iter())
            .map(|(name, entries)| (*name, entries.iter().map(set).collect()))
            .collect();
        let mut totals = self.prose();
        totals.together(|prose| {
            prose.heading("Totals for the level", None);
            for (label, figures) in level.totals.rows() {
                prose.note(label, super::page::RED, &Line::default().plain(figures));
            }
        });
        let source = Source { picture, area, spots: &spots, margin: 170, scales: [0.085, 0.15] };
        let mut spreads = Spreads::new(self, &level.title, source, opening);
        districts.into_iter().for_each(|(name, entries)| spreads.district(name, entries));
        spreads.finish(totals.rows);
        let entries = level.entries.iter();
        self.bookmarks.extend(entries.map(|entry| (entry.title(), in_the_key(entry.id), true)));
    }

    fn opening(&self, key: &Key, level: &LevelKey, districts: &[(&str, Vec<&Entry>)]) -> Prose<'a> {
        let mut prose = self.prose();
        prose.paragraph(TextStyle { size: 10.5, ..TEXT }, &level.level.description);
        let starts = districts.iter().map(|(name, entries)| {
            let first = key.index.place(entries[0].id);
            Line::default().plain(format!("{name}, from ")).link(entries[0].key, first)
        });
        if !districts.is_empty() {
            prose.line(
                &Line::default().strong("The key. ").then(Line::joined(starts, "; ")).plain("."),
            );
        }
        let (first, rest) = level.opening.split_at(SECTIONS_FIRST.min(level.opening.len()));
        prose.sections(first);
        wanderers(&mut prose, key, level);
        prose.sections(rest);
        prose.list("Ways up and down", bullets(level.ways.iter().cloned()));
        prose
    }
}

fn wanderers(prose: &mut Prose, key: &Key, level: &LevelKey) {
    prose.heading("Wandering creatures", None);
    prose.paragraph(SMALL, &level.wandering_rule());
    for list in &level.wanderers {
        prose.together(|prose| {
            if !list.is_own() {
                prose.subheading(&format!("{}, {}", list.heading(), list.die));
            }
            for band in &list.creatures {
                prose.item(ASIDE.run(&band.roll), 22.0, &[SMALL.run(band.counted())], 0.0);
            }
            for rule in &list.numbers {
                prose.item(ASIDE.run(""), 22.0, &[ASIDE.run(rule)], 0.5);
            }
        });
    }
    for (name, stats) in key.stat_lines_of_wanderers(level) {
        let runs = [STRONG.run(format!("{}. ", capitalised(&name))), ASIDE.run(stats)];
        prose.together(|prose| prose.item(ASIDE.run(""), 0.0, &runs, 2.5));
    }
}

impl Printing {
    pub(super) fn level_plate<'a>(
        self,
        index: &'a Index,
        level: &'a Level,
        plan: &MapArt,
    ) -> Plate<'a> {
        let places = &index.model.places;
        let is_under_a_sign = |area| plan.signs.iter().any(|(sign, _)| sign.overlaps(area));
        // Any other shape's box would take in its neighbours. Readers differ on which of two links
        // is uppermost, so a room with a stair's sign keeps only its number.
        let rooms = plan.numbers.iter().map(|(number, at)| {
            let place = &places[*at];
            let area = place.outline.bounds();
            let is_a_box = place.shape == Some(Shape::Rect) && area.contains(number.centre());
            let spot = if is_a_box && !is_under_a_sign(area) { area } else { number.grown(20) };
            (spot, in_the_key(&place.id))
        });
        let signs = plan.signs.iter().map(|(spot, at)| (*spot, on_the_map(&places[*at].id)));
        let anchors = index.places_on(level).iter();
        let spots = Spots {
            links: rooms.chain(signs).collect(),
            anchors: anchors.map(|place| (place.outline.bounds(), on_the_map(&place.id))).collect(),
        };
        let draw =
            Box::new(move || MapArt::of(index, level, Use::Print, self.style).picture(self.style));
        Plate {
            caption: TO_SCALE,
            spots,
            ..Plate::plain(Art { area: plan.inked, draw }, MAP_SCALE)
        }
    }
}
