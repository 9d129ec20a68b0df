//! The sample level: a first level, drawn once and kept as data, that shows the tricks.

use serde::Deserialize;

use super::layout::Finished;
use super::work::Work;
use crate::dungeon::{Level, Model, Place, Trick, Way};
use crate::error::{Error, Result};

/// Records as in the JSON export. The lettered places are filled;
/// the dice stock and dress the rest.
const DRAWING: &str = include_str!("../../assets/sample-level.json");

#[derive(Deserialize)]
struct SampleLevel {
    level: Level,
    places: Vec<Place>,
    ways: Vec<Way>,
    tricks: Vec<Trick>,
}

pub fn lay(work: &Work, model: &mut Model) -> Result<()> {
    let SampleLevel { mut level, places, ways, tricks } =
        serde_json::from_str(DRAWING).map_err(|error| {
            Error::new(format!("the sample level is damaged: {error}"), "install Undercroft again")
        })?;
    // It has its prizes already, so none of its rooms is offered as remote.
    let mut finished =
        Finished { places, ways, tricks, ids: Vec::new(), remotest: Vec::new(), vault: None };
    work.fill(&mut work.roller("sample", 1), &mut level, &[], &mut finished)?;
    model.levels.push(level);
    model.places.extend(finished.places);
    model.ways.extend(finished.ways);
    model.tricks.extend(finished.tricks);
    super::stock::aim_maps(
        &mut work.roller("sample maps", 1),
        &mut model.places,
        work.rules.silver_to_gold,
    )
}
