//! Options that several commands share.

use std::path::{Path, PathBuf};

use clap::Args;

use crate::dice::Given;
use crate::error::{Error, Result};
use crate::generate::{Underworld, theme};
use crate::session::Crawl;
use crate::store::{packs, seed_by_chance};
use crate::tables::Pack;

#[derive(Args, Clone)]
pub struct Seed {
    /// Any text; the same seed gives the same result [default: one by chance]
    #[arg(long, value_name = "TEXT", allow_negative_numbers = true)]
    seed: Option<String>,
}

impl Seed {
    pub fn or_chance(self) -> String {
        self.seed.unwrap_or_else(seed_by_chance)
    }
}

#[derive(Args, Clone)]
pub struct RecipeOptions {
    #[command(flatten)]
    seed: Seed,
    /// The game: 1974, 1981, cairn or 5e, or a rules pack of your own [default: 1974]
    #[arg(long, value_name = "NAME|PATH")]
    rules: Option<String>,
    /// Tables to use: a built-in pack's name, a file or a folder. Each is laid over those before it
    #[arg(long, value_name = "NAME|PATH")]
    pack: Vec<PathBuf>,
    /// Change a setting, such as house=off
    #[arg(long, value_name = "KEY=VALUE", value_parser = assignment)]
    set: Vec<(String, String)>,
}

#[derive(Args)]
#[command(next_help_heading = "What it is like")]
pub struct Notion {
    /// One of those that `undercroft themes` lists, or a folder of your own [default: by the dice]
    #[arg(long, value_name = "NAME|PATH")]
    theme: Option<String>,
    /// Who built it: a name, and perhaps a comma and a few words more
    #[arg(long, value_name = "TEXT")]
    builder: Option<String>,
    /// What it was built for
    #[arg(long, value_name = "TEXT")]
    purpose: Option<String>,
    /// What ruined it
    #[arg(long, value_name = "TEXT")]
    ruin: Option<String>,
    /// Who rules it now
    #[arg(long, value_name = "TEXT")]
    ruler: Option<String>,
    /// How large the bands are, and how many lairs are deadly
    #[arg(long, value_parser = ["low", "usual", "high"])]
    danger: Option<String>,
    /// How much of it is caves
    #[arg(long, value_parser = AMOUNTS)]
    caves: Option<String>,
    /// How many tricks it has
    #[arg(long, value_parser = AMOUNTS)]
    tricks: Option<String>,
}

const AMOUNTS: [&str; 4] = ["none", "few", "some", "many"];

impl Notion {
    pub fn given_to(self, mut recipe: RecipeOptions) -> Result<Underworld> {
        let settings = [
            ("builder", self.builder),
            ("purpose", self.purpose),
            ("ruin", self.ruin),
            ("ruler", self.ruler),
            ("danger", self.danger),
            ("caves", self.caves),
            ("tricks", self.tricks),
        ];
        recipe.set.extend(settings.into_iter().filter_map(|(key, it)| Some((key.into(), it?))));
        match self.theme {
            Some(path) if theme::pack_of(&path).is_err() && Path::new(&path).exists() => {
                recipe.pack.insert(0, path.into());
                recipe.underworld()
            }
            Some(name) => Ok(recipe.underworld()?.theme(&name)),
            None => recipe.underworld(),
        }
    }
}

#[derive(Args, Clone)]
pub struct Rolled {
    /// A roll from your own dice, before any modifier, such as event=12
    #[arg(long, value_name = "ROLL=N", value_parser = given)]
    pub rolled: Vec<Given>,
}

fn given(text: &str) -> std::result::Result<Given, String> {
    text.parse().map_err(|error: Error| error.hint().into())
}

impl RecipeOptions {
    pub fn is_given(&self) -> bool {
        self.seed.seed.is_some()
            || self.rules.is_some()
            || !self.pack.is_empty()
            || !self.set.is_empty()
    }

    /// With the game's rules last.
    fn packs(&self) -> Result<Vec<Pack>> {
        let rules = self.rules.as_deref().map(packs::load_rules);
        self.pack.iter().map(|path| packs::load(path)).chain(rules).collect()
    }

    /// `kind` makes the crawl from its seed.
    pub fn crawl(self, kind: fn(&str) -> Crawl) -> Result<Crawl> {
        let crawl = self.packs()?.into_iter().fold(kind(&self.seed.or_chance()), Crawl::with_pack);
        Ok(self.set.iter().fold(crawl, |crawl, (key, value)| crawl.set(key, value)))
    }

    pub fn underworld(self) -> Result<Underworld> {
        let packs = self.packs()?.into_iter();
        let options = packs.fold(Underworld::new(&self.seed.or_chance()), Underworld::with_pack);
        Ok(self.set.iter().fold(options, |options, (key, value)| options.set(key, value)))
    }
}

fn assignment(text: &str) -> std::result::Result<(String, String), &'static str> {
    text.split_once('=')
        .map(|(key, value)| (key.into(), value.into()))
        .ok_or("write a name, an equals sign and a value")
}
