//! Which rooms a dungeon has had already, so that the next is given a fresh one that suits it.

use std::collections::{BTreeMap, BTreeSet};

use super::furnish::Pieces;
use crate::dungeon::{Model, Place, PlaceId};
use crate::tables::keys::{self, TotalRange};
use crate::tables::{Part, Roller, Row, Table};

/// Of the rooms that the plan has laid nothing in.
const WITH_A_THING_PERCENT: u32 = 27;

pub struct Wardrobe {
    /// How often each row had been used before, by its mark; or, if it has none, by its name.
    uses: BTreeMap<String, u32>,
    /// The rows of each table that has been drawn on, in the order of its deck.
    by_table: BTreeMap<*const Table, Vec<Garment>>,
    /// Rooms that are hard to get into, and so should have something in them.
    pub shut_away: BTreeSet<PlaceId>,
    /// The furniture of rooms that a faction has put to its own use.
    pub posts: BTreeMap<PlaceId, Vec<Pieces>>,
}

/// What is known of one row.
struct Garment {
    position: usize,
    uses: u32,
    is_deserted: bool,
    has_a_thing: bool,
    /// The first depth that it is written for, and the last.
    depths: TotalRange,
    is_under_the_theme: bool,
}

/// What a room asks of its row.
#[derive(Clone, Copy)]
pub struct Need {
    is_taken: bool,
    wants_a_thing: bool,
    /// Where to cut the deck, as a share of a thousand.
    cut: usize,
}

fn token(row: &Row, mark: Option<usize>) -> &str {
    let mark = mark.and_then(|at| row.cells.get(at)).filter(|mark| !mark.is_empty());
    mark.map_or(row.text(), String::as_str)
}

impl Place {
    /// The plan has put something in it, so what it was built for is only the background.
    pub fn is_put_to_use(&self) -> bool {
        !self.things.is_empty() || !self.stock.creatures.is_empty()
    }
}

impl Wardrobe {
    pub fn of(model: &Model) -> Self {
        let mut uses = BTreeMap::new();
        for place in &model.places {
            let mark = Some(&place.known_by).filter(|mark| !mark.is_empty());
            if let Some(token) = mark.or(place.name.as_ref()) {
                *uses.entry(token.clone()).or_default() += 1;
            }
        }
        Self { uses, by_table: BTreeMap::new(), shut_away: BTreeSet::new(), posts: BTreeMap::new() }
    }

    pub fn need_of(&self, roller: &mut Roller, place: &Place) -> Need {
        let is_taken = place.is_put_to_use();
        let is_owed = self.shut_away.contains(&place.id);
        Need {
            is_taken,
            // Plain rows are the first to run out, so none is spent where it would not be seen.
            wants_a_thing: place.is_overlaid()
                || !is_taken && (is_owed || roller.stream.percent(WITH_A_THING_PERCENT)),
            cut: roller.stream.index(1000),
        }
    }

    fn garments(&mut self, roller: &Roller, table: &Table) -> &[Garment] {
        self.by_table.entry(table).or_insert_with(|| {
            let mark = table.column("Known by");
            let is_under_the_theme = roller
                .tables
                .under_the_theme(&table.name)
                .is_some_and(|it| std::ptr::eq(it, table));
            let garment = |row: &Row| Garment {
                position: row.index,
                uses: self.uses.get(token(row, mark)).copied().unwrap_or(0),
                is_deserted: !table.cell(row, "Deserted").is_empty(),
                has_a_thing: !table.cell(row, "Thing").is_empty(),
                depths: (keys::read(table.cell(row, "Depths")))
                    .and_then(|spans| spans.first().copied())
                    .unwrap_or((0, i64::MAX)),
                is_under_the_theme,
            };
            roller.deck_of(table).map(garment).collect()
        })
    }

    /// Of the rows of some tables that have not been `tried`.
    pub fn best<'a>(
        &mut self,
        roller: &Roller<'a>,
        tables: &[&'a Table],
        need: Need,
        tried: &[Part],
    ) -> Option<Part<'a>> {
        let depth = roller.depth;
        let best_of = |(rank, table): (usize, &&'a Table)| {
            let garments = self.garments(roller, table);
            let (before, after) = garments.split_at(need.cut * garments.len() / 1000);
            let is_untried = |it: &&Garment| {
                tried.iter().all(|part| !std::ptr::eq(part.row, &table.rows[it.position]))
            };
            let misfit = |it: &Garment| {
                let contradicts = it.is_deserted && need.is_taken;
                let levels_off = depth.abs_diff(depth.clamp(it.depths.0, it.depths.1));
                let has_the_wrong_thing = it.has_a_thing != need.wants_a_thing;
                let strain =
                    levels_off.div_ceil(2) + u64::from(has_the_wrong_thing) * 2 + rank as u64;
                (contradicts, it.uses, it.is_under_the_theme, strain)
            };
            let best = after.iter().chain(before).filter(is_untried).min_by_key(|it| misfit(it))?;
            Some((misfit(best), Part { table, row: &table.rows[best.position] }))
        };
        tables.iter().enumerate().filter_map(best_of).min_by_key(|(it, _)| *it).map(|(_, it)| it)
    }

    pub fn wear(&mut self, table: &Table, row: &Row) {
        let garments = self.by_table.get_mut(&std::ptr::from_ref(table)).into_iter().flatten();
        garments.filter(|it| it.position == row.index).for_each(|it| it.uses += 1);
    }
}
