//! The whole dungeon as JSON, out and in.

use serde::Deserialize;

use crate::dungeon::{FORMAT, Model};
use crate::error::{Error, Result};
use crate::underworld::Rules;

const HINT: &str = "import takes a file written by `undercroft export FILE --format json`";

pub fn write(model: &Model) -> String {
    // The model has only strings for keys and no floats that JSON lacks, so this cannot fail.
    serde_json::to_string(model).unwrap_or_default() + "\n"
}

pub fn read(json: &str) -> Result<Model> {
    /// Read first, so that a newer file is called newer and not malformed.
    #[derive(Deserialize)]
    struct Cover {
        format: Option<u64>,
    }
    let unreadable = |error: serde_json::Error| match error.is_eof() {
        true => Error::new("the JSON is cut short", "export it again, and copy the whole file"),
        false => Error::new(format!("this is not an Undercroft dungeon: {error}"), HINT),
    };
    match serde_json::from_str::<Cover>(json).map_err(unreadable)?.format {
        None | Some(0) => {
            return Err(Error::new("this is JSON, but not an Undercroft dungeon: it has no \"format\"", HINT));
        }
        Some(format) if format > FORMAT.into() => return Err(Error::newer_format(format, FORMAT)),
        Some(_) => {}
    }
    let model: Model = serde_json::from_str(json).map_err(unreadable)?;
    model.validate()?;
    Rules::of(&model)?;
    Ok(model)
}
