//! `undercroft stock`

use clap::{Args, value_parser};

use super::options::RecipeOptions;
use super::report;
use crate::cli::terminal::{say, say_json, warn};
use crate::dungeon::MOST_DEPTH;
use crate::error::Result;
use crate::formats::text;
use crate::view::Key;

/// Roll a key for a level that you have drawn on paper
#[derive(Args)]
pub struct Stock {
    /// How deep the level is; the first is 1
    #[arg(
        long,
        value_name = "D",
        value_parser = value_parser!(u32).range(1..=i64::from(MOST_DEPTH)),
        allow_negative_numbers = true
    )]
    depth: u32,
    /// How many rooms and caverns it has
    #[arg(
        long,
        value_name = "N",
        value_parser = value_parser!(u32).range(1..=100_000),
        allow_negative_numbers = true
    )]
    rooms: u32,
    #[command(flatten)]
    recipe: RecipeOptions,
    /// Report as JSON
    #[arg(long)]
    json: bool,
}

impl Stock {
    pub fn run(self) -> Result<()> {
        let options = self.recipe.underworld()?.with_no_theme_by_chance();
        let (model, account) = options.stock_on_paper(self.depth, self.rooms)?;
        warn(&account.typed_warnings());
        let key = Key::new(&model)?;
        let level = key.level(&model.levels[0])?;
        if self.json {
            let (rooms, passages): (Vec<_>, Vec<_>) = model
                .places
                .iter()
                .filter(|place| place.key.is_some())
                .partition(|place| place.is_room());
            return say_json(&serde_json::json!({
                "seed": model.seed, "depth": self.depth, "rooms": rooms, "passages": passages,
                "wanderers": level.wanderers, "totals": level.totals,
            }));
        }
        let advice = "The prizes come last: give those numbers to the rooms that are hardest to \
            reach. Put the lettered things in passages.";
        let heading = format!(
            "Depth {}, for a party of {}. Seed: {}.",
            self.depth, key.rules.party, model.seed
        );
        say(&format!(
            "{}{}{}\n{}",
            report::tables_taken(&account),
            text::wrapped("", &heading),
            text::wrapped("", advice),
            text::level(&level)
        ))
    }
}
