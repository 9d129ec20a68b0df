//! `undercroft new`

use std::path::{Path, PathBuf};

use clap::{Args, Subcommand};

use super::options::{Notion, RecipeOptions, Rolled};
use super::{report, show};
use crate::cli::terminal::{complain, progress, say, say_json, warn};
use crate::dungeon::{Model, sheet_size};
use crate::error::{Error, Result};
use crate::formats::html;
use crate::formats::text::wrapped;
use crate::generate::{STEPS, Underworld};
use crate::render::Style;
use crate::session::Crawl;
use crate::store::disk::Pending;
use crate::store::{self};
use crate::view::{CrawlKey, Key};

#[derive(Subcommand)]
pub enum New {
    /// Make a many-levelled dungeon on graph paper, stocked and ready to run
    Underworld {
        #[command(flatten)]
        target: Target,
        /// How many levels [default: 6, or 1 with --blank]
        #[arg(
            long,
            value_name = "N",
            default_value = "6",
            hide_default_value = true,
            default_value_if("blank", "true", "1"),
            value_parser = levels,
            allow_negative_numbers = true
        )]
        levels: u32,
        /// Each level's sheet, in ten-foot squares: from 20x20 to 300x300
        #[arg(long, value_name = "WxH", default_value = "41x55", value_parser = size)]
        size: (u32, u32),
        /// Start with the sample level, which shows the tricks
        #[arg(long)]
        sample: bool,
        /// Leave the levels as blank paper, to draw by hand
        #[arg(long, conflicts_with = "sample")]
        blank: bool,
        /// Make a lair for one evening: one small level of exactly this many rooms, from 5 to 30
        #[arg(long, value_name = "N", conflicts_with_all = ["levels", "size", "sample", "blank"])]
        rooms: Option<u32>,
        #[command(flatten)]
        notion: Box<Notion>,
        #[command(flatten)]
        recipe: RecipeOptions,
    },
    /// Start a dungeon of rooms and exits that is rolled as the party goes. Its packs:
    /// gobbos, wilds, sky, sea
    Pointcrawl {
        #[command(flatten)]
        target: Target,
        /// Have it close at exactly this many rooms [default: it may never end]
        #[arg(long, value_name = "N", allow_negative_numbers = true)]
        rooms: Option<u32>,
        /// Roll it all out now: 15 rooms, unless you give --rooms
        #[arg(long)]
        whole: bool,
        #[command(flatten)]
        rolled: Rolled,
        #[command(flatten)]
        recipe: RecipeOptions,
    },
    /// Start a place of layers that has a new map on each visit. Its packs: cellarage, night-floors
    #[command(alias = "depth-crawl")]
    Depthcrawl {
        #[command(flatten)]
        target: Target,
        /// Come in by one of the pack's entrances, which fixes the first location
        #[arg(long, value_name = "NAME")]
        entrance: Option<String>,
        /// The layer to start on [default: 0]
        #[arg(long, value_name = "N", allow_negative_numbers = true)]
        depth: Option<u32>,
        #[command(flatten)]
        rolled: Rolled,
        #[command(flatten)]
        recipe: RecipeOptions,
    },
}

#[derive(Args)]
pub struct Target {
    /// The dungeon file to make, such as my.undercroft
    file: PathBuf,
    /// The dungeon's name [default: one is rolled]
    #[arg(long, value_name = "TEXT")]
    name: Option<String>,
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
        match self {
            Self::Underworld { target, levels, size, sample, blank, rooms, notion, recipe } => {
                let levels = if rooms.is_some() { 1 } else { levels };
                let mut options = notion.given_to(recipe)?.levels(levels).size(size.0, size.1);
                options = rooms.into_iter().fold(options, Underworld::rooms);
                if let Some(name) = &target.name {
                    options = options.name(name);
                }
                options = if blank { options.blank() } else { options };
                target.underworld(&if sample { options.sample() } else { options }, levels)
            }
            Self::Pointcrawl { target, rooms, whole, rolled, recipe } => {
                let mut crawl =
                    rooms.into_iter().fold(recipe.crawl(Crawl::pointcrawl)?, Crawl::rooms);
                crawl.whole = whole;
                target.crawl(crawl, rolled)
            }
            Self::Depthcrawl { target, entrance, depth, rolled, recipe } => {
                let crawl = depth.into_iter().fold(recipe.crawl(Crawl::depthcrawl)?, Crawl::depth);
                target.crawl(entrance.as_deref().into_iter().fold(crawl, Crawl::entrance), rolled)
            }
        }
    }
}

/// The dungeon's file and its page.
/// Both are claimed first, so that a refusal comes before the wait.
struct Claim<'a> {
    file: Pending<'a>,
    page: Option<Pending<'a>>,
}

impl Claim<'_> {
    fn fill(self, model: &Model, page: impl FnOnce() -> Result<String>) -> Result<()> {
        let page = self.page.map(|claimed| claimed.holding(page()?.as_bytes())).transpose()?;
        store::write(self.file, model)?;
        page.map_or(Ok(()), Pending::finish)
    }
}

impl Target {
    fn claim<'a>(&'a self, page: &'a Path) -> Result<Claim<'a>> {
        let has_page = self.page || self.open;
        if has_page && page == self.file {
            return Err(Error::new(
                "the dungeon file and its page would have the same name",
                "end the file's name in .undercroft",
            ));
        }
        Ok(Claim {
            file: Pending::new(&self.file, self.force)?,
            page: has_page.then(|| Pending::new(page, self.force)).transpose()?,
        })
    }

    /// Opens the page if that was asked for, and says where things are.
    /// `otherwise` is for when there is no page.
    fn farewell(&self, page: &Path, otherwise: &str) -> String {
        if self.open && opener::open(std::path::absolute(page).unwrap_or(page.into())).is_err() {
            complain("warning", "no browser would start; open the page yourself");
        }
        let next = if self.page || self.open {
            &format!("Its maps and key are in {}.", page.display())
        } else {
            otherwise
        };
        format!("\nSaved as {}.\n{next}\n", self.file.display())
    }

    fn underworld(&self, options: &Underworld, levels: u32) -> Result<()> {
        let page = self.file.with_extension("html");
        let claim = self.claim(&page)?;
        let bar = progress("Digging", Some(u64::from(levels) * STEPS));
        let (model, account) = options.build(&|| bar.inc(1))?;
        let key = Key::new(&model)?;
        let summary = show::Summary::of(&key)?;
        bar.set_message("Writing");
        claim.fill(&model, || html::write(&key, None, Style::Ink))?;
        drop(bar);
        warn(&account.typed_warnings());
        let farewell = self.farewell(
            &page,
            "For its maps and key: undercroft export FILE --format html -o PAGE.html",
        );
        if self.json {
            say_json(&summary)
        } else {
            say(&format!("{}{summary}{farewell}", report::tables_taken(&account)))
        }
    }

    fn crawl(&self, crawl: Crawl, Rolled { rolled }: Rolled) -> Result<()> {
        let page = self.file.with_extension("html");
        let claim = self.claim(&page)?;
        let mut crawl = self.name.as_deref().into_iter().fold(crawl, Crawl::name);
        crawl.given = rolled;
        let (campaign, outcome) = crawl.start()?;
        let model = campaign.model();
        let rules = campaign.crawl_rules()?;
        claim.fill(model, || {
            Ok(html::write_crawl(&CrawlKey::new(model, Some(rules)), Style::Ink))
        })?;
        let farewell =
            self.farewell(&page, &format!("To play it: undercroft play {}", self.file.display()));
        if self.json {
            let mut report = report::as_json(
                &outcome.entry,
                report::next_as_json(&campaign)?,
                0,
                &outcome.warnings_and_faults(),
            );
            report["tables"] =
                rules.account.taken.iter().map(|remark| remark.with_advice()).collect();
            return say_json(&report);
        }
        warn(&outcome.warnings_and_faults());
        let history =
            if model.history.is_empty() { String::new() } else { wrapped("", &model.history) };
        say(&format!(
            "{}{}{history}\n{}{farewell}",
            report::tables_taken(&rules.account),
            wrapped("", &model.name),
            report::telling(&outcome.entry, false)
                + &report::standing(&campaign, report::Card::Whole)?
        ))
    }
}

fn levels(text: &str) -> std::result::Result<u32, &'static str> {
    text.trim().parse().ok().filter(|levels| *levels > 0).ok_or("give a whole number, 1 or more")
}

fn size(text: &str) -> std::result::Result<(u32, u32), String> {
    sheet_size(text).map_err(|error| error.hint().into())
}
