//! Brings a dungeon of an earlier format up to this one, a format at a time.

use serde_json::Value;

use crate::dungeon::{FORMAT, Model};
use crate::error::{Error, Result};

/// Turns the whole JSON of one format into that of the next.
pub type Step = fn(&mut Value);

/// The last makes this format. When a stored field must change, raise `FORMAT`, add a step, and keep the old samples in `tests/formats`.
pub const STEPS: [Step; FORMAT as usize - 1] = [];

/// Those of `all` that a dungeon of some format needs. None if there never was such a format.
pub fn steps_from(format: u32, all: &[Step]) -> Option<&[Step]> {
    all.get(all.len().checked_sub(FORMAT.checked_sub(format)? as usize)?..)
}

pub fn migrated(mut dungeon: Value, steps: &[Step]) -> Result<Model> {
    steps.iter().for_each(|step| step(&mut dungeon));
    let model: Model = serde_json::from_value(dungeon).map_err(|cause| {
        Error::new(
            format!("it is of an earlier format, and cannot be brought up to date: {cause}"),
            "open it with the version that made it",
        )
    })?;
    let model = Model { format: FORMAT, ..model };
    model.validate().map(|()| model)
}
