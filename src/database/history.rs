//! Writing an action to a dungeon file, with its line of the log and its step for undo.

use rusqlite::{Connection, OptionalExtension};

use super::format::Fallible;
use super::records;
use crate::dungeon::{Direction, FORMAT, Logged, Model};
use crate::session::{Done, Step, Steps, Version};

pub fn run(file: &Connection, statement: &str) -> Fallible<()> {
    file.prepare_cached(statement)?.execute([])?;
    Ok(())
}

pub fn write(file: &Connection, model: &Model, done: &Done, direction: Direction) -> Fallible<()> {
    for write in model.writes(&done.changes, direction) {
        records::write(file, &write)?;
    }
    match direction {
        Direction::Forward => records::write_entry(file, &done.entry),
        Direction::Backward => records::remove_last_entry(file),
    }
}

pub fn append(file: &Connection, step: &Step) -> Fallible<()> {
    run(file, "DELETE FROM history WHERE undone = 1")?;
    file.prepare_cached("INSERT INTO history (undone, step) VALUES (0, ?)")?
        .execute([serde_json::to_string(step)?])?;
    Ok(())
}

/// Gives the file's new version, and what can then be undone and redone.
pub fn commit(file: &Connection, version: Version) -> Fallible<(Version, Steps)> {
    let version = records::raise(file, version)?;
    let steps = steps(file, FORMAT)?;
    run(file, "COMMIT")?;
    Ok((version, steps))
}

pub fn next_step(file: &Connection, direction: Direction) -> Fallible<Option<Step>> {
    let query = format!("SELECT step FROM history WHERE number = {}", next_number(direction));
    let step: Option<String> = file.query_row(&query, [], |row| row.get(0)).optional()?;
    Ok(step.map(|step| serde_json::from_str(&step)).transpose()?)
}

pub fn pass_step(file: &Connection, direction: Direction) -> Fallible<()> {
    let number = next_number(direction);
    run(file, &format!("UPDATE history SET undone = NOT undone WHERE number = {number}"))
}

/// The last `count` entries, oldest first, and how many come before them.
pub fn log(file: &Connection, count: usize) -> Fallible<(Vec<Logged>, usize)> {
    let length: u32 =
        file.query_row("SELECT coalesce(max(number), 0) FROM log", [], |row| row.get(0))?;
    let before = (length as usize).saturating_sub(count);
    Ok((records::read_log(file, before)?, before))
}

/// The steps of an earlier format cannot be taken.
pub fn steps(file: &Connection, format: u32) -> Fallible<Steps> {
    if format < FORMAT {
        return Ok(Steps::default());
    }
    let mut query =
        file.prepare_cached("SELECT EXISTS (SELECT 1 FROM history WHERE undone = ?)")?;
    let mut exists = |is_undone: bool| query.query_row([is_undone], |row| row.get(0));
    Ok(Steps { can_undo: exists(false)?, can_redo: exists(true)? })
}

/// SQL for the number of the step that would be undone or redone next.
fn next_number(direction: Direction) -> &'static str {
    match direction {
        Direction::Forward => "(SELECT min(number) FROM history WHERE undone = 1)",
        Direction::Backward => "(SELECT max(number) FROM history WHERE undone = 0)",
    }
}
