//! `undercroft table`

use std::path::{Path, PathBuf};

use clap::{Args, Subcommand, ValueEnum, value_parser};
use serde_json::{Value, json};

use super::dice::{bar, percent};
use super::options::{Rolled, Seed};
use super::output::{names_a_folder, write_each, write_one};
use crate::cli::terminal::{say, say_json, warn};
use crate::dice::{Cup, MOST_DEPTH, RollRemark};
use crate::error::{Error, Result};
use crate::formats::text::wrapped;
use crate::formats::{file_name, pack, rolltable};
use crate::store::packs;
use crate::tables::{self, Flaw, Manner, Pack, Roller, Row, Table, keys};
use crate::words::{called, counted, listed, sentence};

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
        #[
            arg(
                long,
                visible_alias = "count",
                value_name = "N",
                default_value = "1",
                value_parser = value_parser!(u32).range(1..=10_000)
            )
        ]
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

#[derive(Clone, Copy, ValueEnum)]
pub enum TableFormat {
    #[value(alias = "md")]
    Markdown,
    /// RollTable JSON
    Foundry,
}

#[derive(Args)]
pub struct Source {
    /// A built-in pack's name, a file, a folder, or - for standard input
    source: PathBuf,
    /// Report as JSON
    #[arg(long)]
    json: bool,
}

#[derive(Args)]
pub struct Chosen {
    #[command(flatten)]
    source: Source,
    /// The table's name, or a word of it. It may be left out where there is only one
    table: Option<String>,
    /// What "depth" stands for
    #[
        arg(
            long,
            value_name = "N",
            default_value = "0",
            allow_negative_numbers = true,
            value_parser = value_parser!(i64).range(-MOST_DEPTH..=MOST_DEPTH)
        )
    ]
    depth: i64,
}

impl Source {
    fn read(&self) -> Result<(Pack, tables::Tables)> {
        let pack = packs::load(&self.source)?;
        let tables = tables::Tables::read(std::slice::from_ref(&pack), None)?;
        Ok((pack, tables))
    }
}

/// The table that is meant, and a remark if it stands in for another depth's.
fn choose<'a>(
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

fn die_of(table: &Table) -> String {
    if table.manner == Manner::EachByChance { "each".into() } else { table.dice().to_string() }
}

fn key_of(row: &Row) -> String {
    row.chance
        .map_or_else(|| keys::all_written(&row.spans), |(part, whole)| format!("{part} in {whole}"))
}

/// A row with several spans is given once for each. An open end is null.
fn rows_as_json(table: &Table, row: &Row) -> Vec<Value> {
    let end = |end: &i64| Some(*end).filter(|end| ![i64::MIN, i64::MAX].contains(end));
    let spans = row
        .spans
        .chunk_by(|a, b| a.1.checked_add(1) == Some(b.0))
        .map(|run| (run[0].0, run[run.len() - 1].1));
    spans
        .map(|(low, high)| {
            json!({
                "low": end(&low), "high": end(&high), "text": table.wording(row), "line": row.line
            })
        })
        .collect()
}

fn list(source: &Source, only: Option<&str>) -> Result<()> {
    let tables = source.read()?.1;
    let chosen =
        only.map(|name| choose(&tables, Some(name), 0)).transpose()?.map(|(table, _)| table);
    let all: Vec<&Table> = tables.all().filter(|_| chosen.is_none()).chain(chosen).collect();
    let loops = tables.loops();
    let warnings = |table: &Table| {
        let loops =
            loops.iter().filter(|(own, _)| std::ptr::eq(*own, table)).map(|(_, flaw)| flaw.clone());
        tables
            .flaws_of(table)
            .into_iter()
            .chain(loops)
            .filter(|flaw| flaw.code != "runs-out")
            .map(|flaw| flaw.to_string())
            .collect::<Vec<_>>()
    };
    let strays = tables.strays.iter().filter(|(_, flaw)| !flaw.is_a_note());
    warn(&strays.map(|(_, flaw)| flaw.to_string()).collect::<Vec<_>>());
    if source.json {
        let entry = |table: &&Table| {
            let rows: Vec<Value> =
                table.rows.iter().flat_map(|row| rows_as_json(table, row)).collect();
            json!({
                "name": table.name,
                "also": table.aliases,
                "file": table.file,
                "line": table.line,
                "die": die_of(table),
                "rows": rows,
                "warnings": warnings(table)
            })
        };
        return say_json(&all.iter().map(entry).collect::<Vec<_>>());
    }
    let width = all.iter().map(|table| table.name.chars().count()).max().unwrap_or(0).min(40);
    let mut text = match tables.bestiary.all().filter(|block| !block.is_a_row).count() {
        0 => String::new(),
        count => {
            format!(
                "{}: see `undercroft table creatures`.\n",
                counted(count, "creature", "creatures")
            )
        }
    };
    for table in &all {
        let flaws = warnings(table);
        let rows = counted(table.rows.len(), "row", "rows");
        let doubts = if flaws.is_empty() {
            String::new()
        } else {
            format!("  {}", counted(flaws.len(), "warning", "warnings"))
        };
        let line = format!(
            "{:<width$}  {:<11} {rows:>9}  {}, line {}{doubts}",
            table.name,
            die_of(table),
            table.file,
            table.line
        );
        text += &(line.replace(char::is_control, " ") + "\n");
        if all.len() == 1 {
            text.extend(
                table
                    .rows
                    .iter()
                    .map(|row| wrapped(&format!("{:>9}  ", key_of(row)), &table.wording(row))),
            );
            text.extend(flaws.iter().map(|flaw| wrapped("warning: ", flaw)));
        }
    }
    say(&text)
}

fn check(source: &Source) -> Result<()> {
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

fn roll<'a>(
    chosen: &Chosen,
    roller: &mut Roller<'a>,
    total: Option<i64>,
    times: u32,
    unique: bool,
) -> Result<()> {
    let (table, remark) = choose(roller.tables, chosen.table.as_deref(), chosen.depth)?;
    remark.into_iter().for_each(|remark| roller.remark(remark));
    let columns: Vec<&'a Table> = roller
        .tables
        .all()
        .filter(|other| {
            (&other.file, other.line) == (&table.file, table.line)
                && other.name.starts_with(&format!("{}: ", table.name))
        })
        .collect();
    let mut results = Vec::new();
    let mut lines = String::new();
    for count in 0..times as usize {
        let drawn = roller.draw_afresh(table, total, unique)?;
        if drawn.is_stale {
            let cause = format!(
                "{} has only {} to draw without a repeat",
                table.name,
                counted(count, "row", "rows")
            );
            return Err(Error::new(cause, format!("ask for {count} at most")));
        }
        let words: Vec<String> = drawn
            .rows
            .iter()
            .map(|row| table.wording(row))
            .filter(|words| !words.is_empty())
            .collect();
        let text = roller.fill(&words.join(drawn.between()))?;
        lines += &wrapped("", &format!("{text}  ({})", drawn.roll));
        let mut beside = serde_json::Map::new();
        for column in &columns {
            let drawn = roller.draw_afresh(column, total, false)?;
            let text = roller.fill(&drawn.joined(drawn.between(), Row::text))?;
            lines += &wrapped("   ", &format!("{}: {text}  ({})", column.columns[0], drawn.roll));
            beside.insert(column.columns[0].clone(), text.into());
        }
        results.push(json!({ "text": text, "roll": drawn.roll, "columns": beside }));
    }
    let cup = roller.cup.take().unwrap_or_default();
    let warnings: Vec<String> =
        cup.remarks.iter().map(ToString::to_string).chain(cup.unused()).collect();
    if chosen.source.json {
        let total = total.or(cup.thrown.first().map(|roll| roll.total));
        return say_json(&json!({
            "table": table.name,
            "total": total,
            "text": results[0]["text"],
            "results": results,
            "rolls": cup.thrown,
            "warnings": warnings,
        }));
    }
    say(&(lines
        + &warnings.iter().map(|remark| wrapped("Note: ", &sentence(remark))).collect::<String>()))
}

fn odds(chosen: &Chosen, total: Option<i64>) -> Result<()> {
    let tables = chosen.source.read()?.1;
    let (table, remark) = choose(&tables, chosen.table.as_deref(), chosen.depth)?;
    let (mut rows, past) = table.odds(chosen.depth)?;
    rows.retain(|(row, ..)| total.is_none_or(|total| table.row_for(total).index == row.index));
    let warnings: Vec<String> = remark.iter().map(ToString::to_string).chain(past).collect();
    if chosen.source.json {
        let row = |(row, chance, fraction): &(&Row, f64, String)| {
            let mut entry = rows_as_json(table, row)
                .into_iter()
                .next()
                .unwrap_or_else(|| json!({ "text": table.wording(row) }));
            entry["chance"] = (*chance).into();
            entry["fraction"] = fraction.clone().into();
            entry
        };
        return say_json(&json!({
            "table": table.name,
            "die": die_of(table),
            "depth": chosen.depth,
            "rows": rows.iter().map(row).collect::<Vec<_>>(),
            "warnings": warnings
        }));
    }
    let likeliest = rows.iter().map(|row| row.1).fold(f64::MIN_POSITIVE, f64::max);
    let dice = if table.manner == Manner::EachByChance {
        "each row by itself".into()
    } else {
        table.dice().at_depth(chosen.depth)
    };
    let mut text = wrapped("", &format!("{}: {dice}", table.name));
    for (row, chance, fraction) in &rows {
        let shown = if *chance == 0.0 { "never".into() } else { percent(*chance) };
        let fraction = if fraction.len() < 14 { fraction.as_str() } else { "" };
        let words: String = row.text().chars().take(48).collect();
        text += &format!(
            "{:>10}  {shown:>7}  {fraction:>9}  {:<16}  {words}\n",
            key_of(row),
            bar(chance / likeliest * 16.0)
        );
    }
    say(&(text
        + &warnings.iter().map(|remark| wrapped("Note: ", &sentence(remark))).collect::<String>()))
}

fn export(chosen: &Chosen, format: TableFormat, output: Option<&Path>) -> Result<()> {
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
