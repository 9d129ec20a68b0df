//! `undercroft table`, with a file for each of its commands.

mod check;
mod export;
mod list;
mod odds;
mod roll;
mod rows;
mod source;

use std::path::PathBuf;

use clap::{Subcommand, value_parser};

use self::check::check;
use self::export::{TableFormat, export};
use self::list::list;
use self::odds::odds;
use self::roll::roll;
use self::source::{Chosen, Source};
use super::options::{Rolled, Seed};
use crate::dice::Cup;
use crate::error::Result;
use crate::store::packs;
use crate::tables::Roller;

#[derive(Subcommand)]
pub enum TableCommand {
    /// List the tables that are found, with their dice; or one table's rows
    List {
        #[command(flatten)]
        source: Source,
        /// A table's name
        table: Option<String>,
    },
    /// Roll on a table
    Roll {
        #[command(flatten)]
        chosen: Chosen,
        /// Look this final total up, and roll nothing for it
        #[arg(long, value_name = "N", allow_negative_numbers = true, conflicts_with = "times")]
        total: Option<i64>,
        /// How many results
        #[arg(
            long,
            visible_alias = "count",
            value_name = "N",
            default_value = "1",
            value_parser = value_parser!(u32).range(1..=10_000)
        )]
        times: u32,
        /// Let no row come twice
        #[arg(long)]
        unique: bool,
        #[command(flatten)]
        rolled: Rolled,
        #[command(flatten)]
        seed: Seed,
    },
    /// Chart the exact chance of each row
    Odds {
        #[command(flatten)]
        chosen: Chosen,
        /// Only the row that this total brings up
        #[arg(long, value_name = "N", allow_negative_numbers = true)]
        total: Option<i64>,
    },
    /// List the creatures that are understood, with the danger and the stat line of each
    Creatures {
        #[command(flatten)]
        source: Source,
        /// The game in whose terms to give our own creatures [default: 1974]
        #[arg(long, value_name = "NAME|PATH")]
        rules: Option<String>,
    },
    /// Look for gaps, overlaps, rows that cannot come up, missing tables and loops
    Check(Source),
    /// Write tables out as a Markdown pack to edit, or for Foundry
    Export {
        #[command(flatten)]
        chosen: Chosen,
        /// What to write
        #[arg(
            long,
            value_name = "F",
            default_value = "markdown",
            ignore_case = true,
            conflicts_with = "json"
        )]
        format: TableFormat,
        /// The file to write, or a folder for Foundry's one to each table [default:
        /// standard output]
        #[arg(short, long, value_name = "PATH")]
        output: Option<PathBuf>,
    },
}

impl TableCommand {
    pub fn run(self) -> Result<()> {
        match self {
            Self::List { source, table } => list(&source, table.as_deref()),
            Self::Check(source) => check(&source),
            Self::Creatures { source, rules } => {
                super::creatures::list(&packs::load(&source.source)?, rules.as_deref(), source.json)
            }
            Self::Odds { chosen, total } => odds(&chosen, total),
            Self::Export { chosen, format, output } => export(&chosen, format, output.as_deref()),
            Self::Roll { chosen, total, times, unique, rolled, seed } => {
                let tables = chosen.source.read()?.1;
                let seed = seed.or_chance();
                let mut roller = Roller::new(&tables, &seed, "table", chosen.depth);
                roller.cup = Some(Cup::new(&rolled.rolled));
                roller.cut = roller.stream.die(1000).into();
                roll(&chosen, &mut roller, total, times, unique)
            }
        }
    }
}
