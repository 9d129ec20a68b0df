//! The regions that a pack divides its floors into.

use crate::dungeon::{Model, Place};
use crate::play::crawl::CrawlRules;
use crate::tables::{Row, Tables};

/// Where a location lies in the pack's own reckoning.
pub struct Region<'a> {
    pub floor: i64,
    pub name: &'a str,
    pub hallways: &'a str,
}

/// The row of a side region, which is one whose floors are 0 and below.
pub fn zone<'a>(tables: &'a Tables, name: &str) -> Option<&'a Row> {
    let rows = tables.find("Regions")?.rows.iter().filter(|row| row.span().1 <= 0);
    rows.into_iter().find(|row| crate::words::loosely(row.text()) == crate::words::loosely(name))
}

pub fn region<'a>(rules: &'a CrawlRules, model: &Model, place: &Place) -> Option<Region<'a>> {
    let table = rules.tables.find("Regions")?;
    let layer = i64::from(place.location.layer?);
    let floor = match &place.location.zone {
        Some(name) => zone(&rules.tables, name)?.span().1 - layer,
        None => layer + i64::from(model.visit.floor),
    };
    let row = table.row_for(floor);
    Some(Region { floor, name: row.text(), hallways: table.cell(row, "Hallways") })
}
