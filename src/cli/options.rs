//! Options that several commands share.

use std::path::PathBuf;

use clap::Args;

use crate::dice::Given;
use crate::error::{Error, Result};
use crate::generate::Underworld;
use crate::session::Crawl;
use crate::store::{packs, seed_by_chance};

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
    /// Tables to use: a built-in pack's name, a file or a folder. Each is laid over those before it
    #[arg(long, value_name = "NAME|PATH")]
    pack: Vec<PathBuf>,
    /// Change a setting, such as house=off
    #[arg(long, value_name = "KEY=VALUE", value_parser = assignment)]
    set: Vec<(String, String)>,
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
        self.seed.seed.is_some() || !self.pack.is_empty() || !self.set.is_empty()
    }

    /// `kind` makes the crawl from its seed.
    pub fn crawl(self, kind: fn(&str) -> Crawl) -> Result<Crawl> {
        let with_settings = self
            .set
            .iter()
            .fold(kind(&self.seed.or_chance()), |crawl, (key, value)| crawl.set(key, value));
        self.pack
            .iter()
            .try_fold(with_settings, |crawl, path| Ok(crawl.with_pack(packs::load(path)?)))
    }

    pub fn underworld(self) -> Result<Underworld> {
        let with_settings = self
            .set
            .iter()
            .fold(Underworld::new(&self.seed.or_chance()), |options, (key, value)| {
                options.set(key, value)
            });
        self.pack
            .iter()
            .try_fold(with_settings, |options, path| Ok(options.with_pack(packs::load(path)?)))
    }
}

fn assignment(text: &str) -> std::result::Result<(String, String), &'static str> {
    text.split_once('=')
        .map(|(key, value)| (key.into(), value.into()))
        .ok_or("write a name, an equals sign and a value")
}
