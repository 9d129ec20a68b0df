//! Brings a dungeon of an earlier format up to this one, a format at a time.

use serde_json::Value;

use crate::dungeon::{FORMAT, Model};
use crate::error::{Error, Result};

/// Turns the whole JSON of one format into that of the next.
type Migration = fn(&mut Value);

/// The last makes this format.
/// To store anything new, raise `FORMAT`, add a step, and keep the old samples in `tests/formats`.
const STEPS: [Migration; FORMAT as usize - 1] = [from_format_1];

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

/// Format 2 only adds fields. Two of them hold what format 1 had only in words.
fn from_format_1(dungeon: &mut Value) {
    let careless_die = dungeon["settings"]["careless-die"].as_str().unwrap_or("1d12").to_owned();
    for event in members(dungeon, "places").flat_map(|place| members(place, "findings")) {
        let dice = event["roll"].as_str().and_then(|roll| roll.split(' ').next());
        if event["topic"] == "event" && dice == Some(&careless_die) {
            event["careless"] = true.into();
        }
    }
    for illusion in members(dungeon, "tricks").filter(|trick| trick["kind"] == "illusion-room") {
        let seen = illusion["description"].as_str().map(crate::tables::without_its_label);
        illusion["semblance"] = seen.unwrap_or_default().to_owned().into();
    }
}

fn members<'a>(record: &'a mut Value, list: &str) -> impl Iterator<Item = &'a mut Value> + use<'a> {
    record.get_mut(list).and_then(Value::as_array_mut).into_iter().flatten()
}
