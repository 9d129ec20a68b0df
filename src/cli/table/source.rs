//! Where the tables come from, and which of them is meant.

use std::path::PathBuf;

use clap::{Args, value_parser};

use crate::dice::{MOST_DEPTH, RollRemark};
use crate::error::{Error, Result};
use crate::store::packs;
use crate::tables::{self, Pack, Table};
use crate::words::{called, listed};

#[derive(Args)]
pub struct Source {
    /// A built-in pack's name, a file, a folder, or - for standard input
    pub(super) source: PathBuf,
    /// Report as JSON
    #[arg(long)]
    pub(super) json: bool,
}

#[derive(Args)]
pub struct Chosen {
    #[command(flatten)]
    pub(super) source: Source,
    /// The table's name, or a word of it. It may be left out where there is only one
    pub(super) table: Option<String>,
    /// What "depth" stands for
    #[arg(
        long,
        value_name = "N",
        default_value = "0",
        allow_negative_numbers = true,
        value_parser = value_parser!(i64).range(-MOST_DEPTH..=MOST_DEPTH)
    )]
    pub(super) depth: i64,
}

impl Source {
    pub(super) fn read(&self) -> Result<(Pack, tables::Tables)> {
        let pack = packs::load(&self.source)?;
        let tables = tables::Tables::read(std::slice::from_ref(&pack), None)?;
        Ok((pack, tables))
    }
}

/// The table that is meant, and a remark if it stands in for another depth's.
pub(super) fn choose<'a>(
    tables: &'a tables::Tables,
    typed: Option<&str>,
    depth: i64,
) -> Result<(&'a Table, Option<RollRemark>)> {
    if let Some(found) = typed.and_then(|name| tables.at_depth(name, depth).ok()) {
        return Ok(found);
    }
    let found = typed.map_or_else(
        || tables.all().collect(),
        |name| called(name, tables.all(), |table| table.name.clone()),
    );
    let names = |some: Vec<&Table>| {
        listed(&some.iter().take(12).map(|table| format!("\"{}\"", table.name)).collect::<Vec<_>>())
    };
    match (&found[..], typed) {
        ([first, rest @ ..], _)
            if rest
                .iter()
                .all(|column| (&column.file, column.line) == (&first.file, first.line)) =>
        {
            Ok((first, None))
        }
        ([], Some(name)) => Err(Error::new(
            format!("there is no table \"{name}\""),
            format!("among the tables are {}", names(tables.all().collect())),
        )),
        _ => Err(Error::new("say which table", format!("it could be {}", names(found)))),
    }
}
