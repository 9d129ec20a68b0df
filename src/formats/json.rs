//! The whole dungeon as JSON, out and in.

use std::io::{self, Write};

use serde::{Deserialize, Serialize};
use serde_json::ser::{Formatter, Serializer};

use crate::dungeon::{FORMAT, Model};
use crate::error::{Error, Result};
use crate::formats::migration::migrated;
use crate::generate::Rules;

pub const WHAT_CAN_BE_IMPORTED: &str = "what can be imported is Undercroft's own JSON, a Mermaid \
    flowchart, Watabou's One Page Dungeon JSON, and donjon's JSON or TSV";

/// Compact, but with a line for each level, place and way, so that it can be compared and mended.
pub fn write(model: &Model) -> String {
    // The model has only strings for keys and no floats that JSON lacks, so this cannot fail.
    let mut json = Vec::new();
    let _ = model.serialize(&mut Serializer::with_formatter(&mut json, LinePerRecord { depth: 0 }));
    String::from_utf8(json).unwrap_or_default() + "\n"
}

struct LinePerRecord {
    /// In arrays.
    depth: u32,
}

impl Formatter for LinePerRecord {
    fn begin_array<W: ?Sized + Write>(&mut self, to: &mut W) -> io::Result<()> {
        self.depth += 1;
        to.write_all(b"[")
    }

    fn end_array<W: ?Sized + Write>(&mut self, to: &mut W) -> io::Result<()> {
        self.depth -= 1;
        to.write_all(b"]")
    }

    fn begin_array_value<W: ?Sized + Write>(&mut self, to: &mut W, first: bool) -> io::Result<()> {
        to.write_all(if first { b"" } else { b"," })?;
        to.write_all(if self.depth == 1 { b"\n" } else { b"" })
    }
}

pub fn cut_short() -> Error {
    Error::new("the JSON is cut short", "export it again, and copy the whole file")
}

pub fn read(json: &str) -> Result<Model> {
    /// Read first, so that a newer file is called newer and not malformed.
    #[derive(Deserialize)]
    struct Cover {
        format: Option<u64>,
    }
    let unreadable = |error: serde_json::Error| match error.is_eof() {
        true => cut_short(),
        false => {
            Error::new(format!("this is not an Undercroft dungeon: {error}"), WHAT_CAN_BE_IMPORTED)
        }
    };
    let format = serde_json::from_str::<Cover>(json).map_err(unreadable)?.format;
    let model = match format {
        Some(format) if format > FORMAT.into() => return Err(Error::newer_format(format, FORMAT)),
        Some(format) if format == u64::from(FORMAT) => current(json)?,
        Some(format @ 1..) => {
            // No format has changed a field of an earlier one, so this finds a fault's line.
            current(json)?;
            migrated(serde_json::from_str(json).map_err(unreadable)?, format as u32)?
        }
        _ => {
            return Err(Error::new(
                "this is JSON, but not an Undercroft dungeon: it has no \"format\"",
                WHAT_CAN_BE_IMPORTED,
            ));
        }
    };
    if model.is_a_crawl() {
        crate::play::crawl::CrawlRules::of(&model)?;
    } else {
        Rules::of(&model)?;
    }
    Ok(model)
}

/// Read straight from the text, so that a fault can be given its line.
fn current(json: &str) -> Result<Model> {
    let model: Model = serde_json::from_str(json).map_err(|error| {
        let cause = error.to_string();
        let cause = cause
            .split([','])
            .next()
            .unwrap_or_default()
            .split(" at line ")
            .next()
            .unwrap_or_default();
        Error::new(
            format!("line {}: {cause}", error.line()),
            "mend that line, or export the dungeon again",
        )
    })?;
    model.validate().map(|()| model)
}
