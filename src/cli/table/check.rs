//! `undercroft table check`

use serde_json::json;

use super::source::Source;
use crate::cli::terminal::{say, say_json};
use crate::error::{Error, Result};
use crate::formats::text::wrapped;
use crate::tables::{self, Flaw, Pack};
use crate::words::counted;

pub(super) fn check(source: &Source) -> Result<()> {
    let (pack, tables) = source.read()?;
    let own = pack.tables()?;
    // A call may be to a table of the pack that this one extends.
    let pile = tables::Tables::read(&Pack::pile("", std::slice::from_ref(&pack))?, None)?;
    let flaws = own
        .clone()
        .flat_map(|table| pile.flaws_of(table))
        .chain(tables.strays.iter().map(|(_, flaw)| flaw.clone()));
    let (notes, faults): (Vec<Flaw>, Vec<Flaw>) =
        flaws.chain(pile.loops().into_iter().map(|(_, flaw)| flaw)).partition(Flaw::is_a_note);
    if source.json {
        say_json(&json!({ "faults": faults, "notes": notes }))?;
    } else {
        let line = |flaw: &Flaw| {
            wrapped(
                &format!("{}: ", if flaw.is_a_note() { "note" } else { flaw.code }),
                &flaw.to_string(),
            )
        };
        say(&faults.iter().chain(&notes).map(line).collect::<String>())?;
    }
    match faults.len() {
        0 if source.json => Ok(()),
        0 => say(&format!("No fault in {}.\n", counted(own.count(), "table", "tables"))),
        count => Err(Error::new(
            format!("{} has {}", pack.name(), counted(count, "fault", "faults")),
            "a table with a flaw still rolls, and says what it did",
        )),
    }
}
