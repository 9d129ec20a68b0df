//! `undercroft table export`

use std::path::Path;

use clap::ValueEnum;

use super::source::{Chosen, choose};
use crate::cli::output::{names_a_folder, write_each, write_one};
use crate::error::{Error, Result};
use crate::formats::{file_name, pack, rolltable};
use crate::tables::{Manner, Table};

#[derive(Clone, Copy, ValueEnum)]
pub enum TableFormat {
    #[value(alias = "md")]
    Markdown,
    /// RollTable JSON
    Foundry,
}

pub(super) fn export(chosen: &Chosen, format: TableFormat, output: Option<&Path>) -> Result<()> {
    let (source, tables) = chosen.source.read()?;
    let is_one = chosen.table.is_some()
        || matches!(format, TableFormat::Foundry)
            && output.is_none_or(|path| !names_a_folder(path) && path.extension().is_some());
    let only = is_one
        .then(|| choose(&tables, chosen.table.as_deref(), chosen.depth))
        .transpose()?
        .map(|(table, _)| table);
    let [there, own] = [output.filter(|output| output.is_file()), Some(&chosen.source.source)]
        .map(|path| path?.canonicalize().ok());
    if there.zip(own).is_some_and(|(there, own)| there.starts_with(own)) {
        return Err(Error::new(
            "that would write over the source, or a file in its folder",
            "give -o another name",
        ));
    }
    let for_foundry =
        |table: &Table| rolltable::write(table, &tables, chosen.depth).map(String::into_bytes);
    match (format, only, output) {
        (TableFormat::Markdown, ..) => {
            write_one(output, pack::write(&source, &tables, only)?.as_bytes())
        }
        (_, Some(table), _) if !output.is_some_and(names_a_folder) => {
            write_one(output, &for_foundry(table)?)
        }
        _ => {
            let all = tables
                .all()
                .filter(|table| only.is_none() && table.manner != Manner::EachByChance)
                .chain(only);
            let name =
                |table: &Table| file_name(&table.roll_name().chars().take(30).collect::<String>());
            let files = all
                .zip(1..)
                .map(|(table, number)| (format!("{number}-{}.json", name(table)), table));
            write_each(
                output.unwrap_or(Path::new(".")),
                files.collect(),
                crate::store::batch::Overwriting::Replace,
                for_foundry,
            )
        }
    }
}
