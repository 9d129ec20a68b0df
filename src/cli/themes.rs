//! `undercroft themes`

use clap::Args;

use super::terminal::{say, say_json};
use crate::error::Result;
use crate::formats::text::wrapped;
use crate::generate::theme::Theme;

/// List the themes that an Underworld or a lair can have
#[derive(Args)]
pub struct Themes {
    /// Report as JSON
    #[arg(long)]
    json: bool,
}

impl Themes {
    pub fn run(self) -> Result<()> {
        let themes = Theme::all()?;
        if self.json {
            return say_json(&themes);
        }
        let told = themes.iter().map(|Theme { name, title, tone, about }| {
            format!("{name}: {title} ({tone})\n{}", wrapped("  ", about))
        });
        say(&told.collect::<String>())
    }
}
