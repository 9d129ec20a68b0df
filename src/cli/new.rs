//! `undercroft new`

use std::path::PathBuf;

use clap::{Args, Subcommand};

use super::options::Recipe;
use super::{complain, progress, say, say_json, show, warn};
use crate::draw::Style;
use crate::dungeon::SIDES;
use crate::error::{Error, Result};
use crate::formats::html;
use crate::store::{self, disk::Pending};
use crate::underworld::STEPS;
use crate::view::Key;

#[derive(Subcommand)]
pub enum New {
    Underworld(NewUnderworld),
}

/// Make a many-levelled dungeon on graph paper, stocked and ready to run
#[derive(Args)]
pub struct NewUnderworld {
    /// The dungeon file to make, such as my.undercroft
    file: PathBuf,
    /// How many levels
    #[arg(long, value_name = "N", default_value = "6", value_parser = levels, allow_negative_numbers = true)]
    levels: u32,
    /// Each level's sheet, in ten-foot squares: from 20x20 to 300x300
    #[arg(long, value_name = "WxH", default_value = "41x55", value_parser = size)]
    size: (u32, u32),
    /// Start with the sample level, which shows the tricks
    #[arg(long)]
    sample: bool,
    /// The dungeon's name [default: one is rolled]
    #[arg(long, value_name = "TEXT")]
    name: Option<String>,
    #[command(flatten)]
    recipe: Recipe,
    /// Also write the maps and key as a page beside the file, such as my.html
    #[arg(long)]
    page: bool,
    /// Write that page and open it in your browser
    #[arg(long)]
    open: bool,
    /// Replace the file, and the page, if they are there already
    #[arg(long)]
    force: bool,
    /// Report as JSON
    #[arg(long)]
    json: bool,
}

impl New {
    pub fn run(self) -> Result<()> {
        let Self::Underworld(new) = self;
        let mut options = new.recipe.underworld()?.levels(new.levels).size(new.size.0, new.size.1);
        if let Some(name) = &new.name {
            options = options.name(name);
        }
        if new.sample {
            options = options.sample();
        }
        let page_path = new.file.with_extension("html");
        if (new.page || new.open) && page_path == new.file {
            return Err(Error::new(
                "the dungeon file and its page would have the same name",
                "end the file's name in .undercroft",
            ));
        }
        // Both are claimed first, so that a refusal comes before the wait.
        let file = Pending::new(&new.file, new.force)?;
        let page = (new.page || new.open).then(|| Pending::new(&page_path, new.force)).transpose()?;

        let bar = progress("Digging", Some(u64::from(new.levels) * STEPS));
        let (model, warnings) = options.build(&|| bar.inc(1))?;
        let key = Key::new(&model)?;
        let summary = show::Summary::of(&key)?;
        bar.set_message("Writing");
        let page = page.map(|page| page.holding(html::write(&key, None, Style::Ink)?.as_bytes())).transpose()?;
        store::write(file, &model)?;
        let next = match page.map(Pending::finish).transpose()? {
            Some(()) => format!("Its maps and key are in {}.", page_path.display()),
            None => "For its maps and key: undercroft export FILE --format html -o PAGE.html".into(),
        };
        drop(bar);

        warn(&warnings);
        if new.open && opener::open(std::path::absolute(&page_path).unwrap_or(page_path)).is_err() {
            complain("warning", "no browser would start; open the page yourself");
        }
        if new.json {
            say_json(&summary)
        } else {
            say(&format!("{summary}\nSaved as {}.\n{next}\n", new.file.display()))
        }
    }
}

fn levels(text: &str) -> std::result::Result<u32, &'static str> {
    text.trim().parse().ok().filter(|levels| *levels > 0).ok_or("give a whole number, 1 or more")
}

fn size(text: &str) -> std::result::Result<(u32, u32), String> {
    let side = |text: &str| text.trim().parse().ok().filter(|side| SIDES.contains(side));
    let sides = text.split_once(['x', 'X', '×', '*']).and_then(|(width, height)| side(width).zip(side(height)));
    sides.ok_or_else(|| format!("write it like 41x55, with each side from {} to {}", SIDES.start(), SIDES.end()))
}
