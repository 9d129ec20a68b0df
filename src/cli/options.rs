//! Options that several commands share.

use std::hash::{BuildHasher, RandomState};
use std::path::PathBuf;

use clap::Args;

use crate::error::Result;
use crate::store::packs;
use crate::underworld::Underworld;

#[derive(Args)]
pub struct Seed {
    /// Any text; the same seed gives the same result [default: one by chance]
    #[arg(long, value_name = "TEXT", allow_negative_numbers = true)]
    seed: Option<String>,
}

impl Seed {
    pub fn or_chance(self) -> String {
        self.seed.unwrap_or_else(|| (RandomState::new().hash_one(()) % 1_000_000_000).to_string())
    }
}

#[derive(Args)]
pub struct Recipe {
    #[command(flatten)]
    seed: Seed,
    /// Your own tables, over the built-in ones: a Markdown file or a folder of them
    #[arg(long, value_name = "NAME|PATH")]
    pack: Vec<PathBuf>,
    /// Change a setting, such as party=5 or house=off
    #[arg(long, value_name = "KEY=VALUE", value_parser = assignment)]
    set: Vec<(String, String)>,
}

impl Recipe {
    pub fn underworld(self) -> Result<Underworld> {
        let with_settings = self
            .set
            .iter()
            .fold(Underworld::new(&self.seed.or_chance()), |options, (key, value)| options.set(key, value));
        self.pack.iter().try_fold(with_settings, |options, path| Ok(options.pack(packs::load(path)?)))
    }
}

pub fn assignment(text: &str) -> std::result::Result<(String, String), &'static str> {
    text.split_once('=')
        .map(|(key, value)| (key.into(), value.into()))
        .ok_or("write a name, an equals sign and a value")
}
