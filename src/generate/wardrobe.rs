//! Which rooms a dungeon has had already, so that the next is given a fresh one that suits it.

use std::collections::{BTreeMap, BTreeSet};

use crate::dice::Stream;
use crate::dungeon::{FeatureKind, Model, Place, PlaceId};
use crate::tables::{Row, Table};

/// Of the rooms that the plan has laid nothing in.
const WITH_A_THING_PERCENT: u32 = 35;

pub struct Wardrobe {
    /// How often each row had been used before, by its mark; or, if it has none, by its name.
    uses: BTreeMap<String, u32>,
    /// The same for the rows of each table that has been drawn on, by their positions.
    by_table: BTreeMap<String, Vec<u32>>,
    /// Rooms that are hard to get into, and so should have something in them.
    pub shut_away: BTreeSet<PlaceId>,
    /// The furniture of rooms that a faction has put to its own use.
    pub posts: BTreeMap<PlaceId, Vec<(FeatureKind, u32)>>,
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

    /// A table's rows, with the best for a place first.
    pub fn suiting<'a>(
        &mut self,
        stream: &mut Stream,
        table: &'a Table,
        place: &Place,
    ) -> Vec<&'a Row> {
        let is_taken = place.is_put_to_use();
        let wants_a_thing = !is_taken
            && (self.shut_away.contains(&place.id) || stream.percent(WITH_A_THING_PERCENT));
        let [mark, deserted, thing] =
            ["Known by", "Deserted", "Thing"].map(|name| table.column(name));
        let has = |row: &Row, column: Option<usize>| {
            column.and_then(|at| row.cells.get(at)).is_some_and(|cell| !cell.is_empty())
        };
        let uses = self.by_table.entry(table.name.clone()).or_insert_with(|| {
            let uses = |row| self.uses.get(token(row, mark)).copied().unwrap_or(0);
            table.rows.iter().map(uses).collect()
        });
        let is_overlaid = place.is_overlaid();
        let mut rows = stream.shuffled(&table.rows);
        rows.sort_by_cached_key(|row| {
            // The thing of a room that a faction has overlaid would not be seen.
            let contradicts = has(row, deserted) && is_taken || has(row, thing) && is_overlaid;
            (contradicts, uses.get(row.index).copied(), has(row, thing) != wants_a_thing)
        });
        rows
    }

    pub fn wear(&mut self, table: &Table, row: &Row) {
        let uses = self.by_table.get_mut(&table.name).and_then(|uses| uses.get_mut(row.index));
        uses.into_iter().for_each(|uses| *uses += 1);
    }
}
