//! `undercroft roll` and `undercroft odds`

use clap::{Args, value_parser};
use serde_json::json;

use super::options::Seed;
use crate::cli::terminal::{complain, say, say_json};
use crate::dice::{Dice, MOST_DEPTH, Stream};
use crate::error::Result;
use crate::words::grouped;

/// A chart with more totals than this puts several in a row.
const MOST_ROWS: usize = 100;
const BAR: f64 = 40.0;

#[derive(Args)]
struct Expression {
    /// Such as 2d6+1, d%, d66, 4d6kh3, 1d6x100 or d20+depth
    #[arg(required = true, value_name = "EXPRESSION", allow_negative_numbers = true)]
    words: Vec<String>,
    /// What the word "depth" stands for
    #[arg(
        long,
        value_name = "N",
        value_parser = value_parser!(i64).range(-MOST_DEPTH..=MOST_DEPTH),
        allow_negative_numbers = true
    )]
    depth: Option<i64>,
    /// Report as JSON
    #[arg(long)]
    json: bool,
}

impl Expression {
    fn read(&self) -> Result<(Dice, i64)> {
        let dice: Dice = self.words.join(" ").parse()?;
        if self.depth.is_none() && dice.range(0) != dice.range(MOST_DEPTH) {
            complain("warning", "depth is taken as 0; give another with --depth");
        }
        Ok((dice, self.depth.unwrap_or(0)))
    }
}

/// Roll dice
#[derive(Args)]
pub struct RollCommand {
    #[command(flatten)]
    expression: Expression,
    #[command(flatten)]
    seed: Seed,
}

impl RollCommand {
    pub fn run(self) -> Result<()> {
        let (dice, depth) = self.expression.read()?;
        let roll = dice.roll(&mut Stream::new(&self.seed.or_chance(), "roll"), depth);
        if self.expression.json {
            return say_json(
                &json!({ "dice": dice.to_string(), "total": roll.total(), "faces": roll.faces() }),
            );
        }
        let faces: Vec<String> = roll.faces().iter().map(u32::to_string).collect();
        let shown = if faces.is_empty() {
            String::new()
        } else {
            format!("  ({dice}: rolled {})", faces.join(", "))
        };
        say(&format!("{}{shown}\n", roll.total()))
    }
}

/// Chart the exact odds of some dice
#[derive(Args)]
pub struct OddsCommand {
    #[command(flatten)]
    expression: Expression,
}

impl OddsCommand {
    pub fn run(self) -> Result<()> {
        let (dice, depth) = self.expression.read()?;
        let odds = dice.odds(depth)?;
        let chances: Vec<(i64, f64)> = odds.chances().collect();
        if self.expression.json {
            let totals: Vec<_> = chances
                .iter()
                .map(|(total, chance)| {
                    json!({
                        "total": total, "chance": chance, "fraction": odds.fraction(*total)
                    })
                })
                .collect();
            return say_json(
                &json!({ "dice": dice.to_string(), "mean": odds.mean(), "totals": totals }),
            );
        }
        let rows: Vec<(String, String, f64)> = (chances.chunks(chances.len().div_ceil(MOST_ROWS)))
            .map(|run| match run {
                [(only, chance)] => (
                    grouped(*only),
                    Some(odds.fraction(*only)).filter(|text| text.len() < 20).unwrap_or_default(),
                    *chance,
                ),
                _ => (
                    format!("{} to {}", grouped(run[0].0), grouped(run[run.len() - 1].0)),
                    String::new(),
                    run.iter().map(|(_, chance)| chance).sum(),
                ),
            })
            .collect();
        let widest = |width: fn(&(String, String, f64)) -> usize| {
            rows.iter().map(width).max().unwrap_or(0).max(5)
        };
        let labels = widest(|row| row.0.len());
        let fractions = widest(|row| row.1.len());
        let likeliest = rows.iter().map(|row| row.2).fold(0.0, f64::max);
        let mean = format!("{:.3}", odds.mean());
        let mut chart =
            format!("{dice}: average {}\n\n", mean.trim_end_matches('0').trim_end_matches('.'));
        chart += &format!("{:>labels$}  {:>fractions$}   Chance  Or more\n", "Total", "");
        let mut or_more = 1.0_f64;
        for (label, fraction, chance) in &rows {
            let row = format!(
                "{label:>labels$}  {fraction:>fractions$}  {:>7}  {:>7}  {}",
                percent(*chance),
                percent(or_more),
                bar(chance / likeliest * BAR)
            );
            chart += &(row.trim_end().to_owned() + "\n");
            or_more -= chance;
        }
        say(&chart)
    }
}

/// What is unlikely is not shown as impossible.
pub fn percent(chance: f64) -> String {
    if chance < 0.00005 { "<0.01%".into() } else { format!("{:.2}%", chance * 100.0) }
}

pub fn bar(length: f64) -> String {
    let eighths = (length * 8.0).round() as usize;
    "█".repeat(eighths / 8) + ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"][eighths % 8]
}
