//! The inside of a dungeon file: one SQLite database, with a row for each level, place, way and so
//! on. It is the same whether the file is on a disk or in a browser.

pub mod earlier;
mod format;
pub mod history;
pub mod records;

use rusqlite::Connection;

use crate::dungeon::{FORMAT, Model, RecordKind};
use crate::session::Glance;
#[cfg(feature = "cli")]
pub use format::{APPLICATION_ID, pragma};
pub use format::{Fallible, Unfit, format_of};

/// The dungeon, less its log. One of an earlier format is brought up to date in memory alone.
pub fn load(file: &Connection) -> Fallible<Model> {
    let format = format_of(file)?;
    if format < FORMAT {
        return Ok(Model { log: Vec::new(), ..earlier::read(file, format)? });
    }
    let model = records::read(file)?;
    model.validate()?;
    Ok(model)
}

pub fn load_with_log(file: &Connection) -> Fallible<Model> {
    let model = load(file)?;
    Ok(Model { log: records::read_log(file, 0)?, ..model })
}

pub fn glance(file: &Connection) -> Fallible<Glance> {
    format_of(file)?;
    let head = records::head(file)?;
    Ok(Glance {
        name: head.name,
        procedure: head.procedure,
        visit: head.visit.number,
        actions: head.actions,
        levels: records::count(file, RecordKind::Levels)?,
        places: records::count(file, RecordKind::Places)?,
    })
}

/// The whole file, as it would be on a disk.
pub fn bytes(file: &mut Connection) -> Fallible<Vec<u8>> {
    Ok(file.serialize(rusqlite::MAIN_DB)?.to_vec())
}
