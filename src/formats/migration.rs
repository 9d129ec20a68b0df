//! Brings a dungeon of an earlier format up to this one, a format at a time.

use serde_json::Value;

use crate::dungeon::{FORMAT, Model};
use crate::error::{Error, Result};

/// Turns the whole JSON of one format into that of the next.
type Migration = fn(&mut Value);

/// The last makes this format.
/// To store anything new, raise `FORMAT`, add a step, and keep the old samples in `tests/formats`.
const STEPS: [Migration; FORMAT as usize - 1] = [
    // Format 2 only adds fields, each with a default.
    |_| (),
];

/// `format` is that of the JSON: 1 or more.
pub fn migrated(mut dungeon: Value, format: u32) -> Result<Model> {
    STEPS.iter().skip(format as usize - 1).for_each(|step| step(&mut dungeon));
    let model: Model = serde_json::from_value(dungeon).map_err(|cause| {
        Error::new(
            format!("it is of an earlier format, and cannot be brought up to date: {cause}"),
            "open it with the version that made it",
        )
    })?;
    let model = Model { format: FORMAT, ..model };
    model.validate().map(|()| model)
}
