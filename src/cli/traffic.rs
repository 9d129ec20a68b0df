//! `undercroft traffic`

use std::path::PathBuf;

use clap::Args;
use serde_json::json;

use crate::cli::terminal::{say, say_json};
use crate::dungeon::{Index, Place};
use crate::error::Result;
use crate::formats::text::wrapped;
use crate::generate::{OFTEN, SELDOM, forecast, is_worn};

/// Show where the party has been in an Underworld, and which rooms are likely to be found or missed
#[derive(Args)]
pub struct Traffic {
    /// A dungeon file
    file: PathBuf,
    /// Only this level
    #[arg(long, value_name = "ID")]
    level: Option<String>,
    /// Report as JSON
    #[arg(long)]
    json: bool,
}

impl Traffic {
    pub fn run(self) -> Result<()> {
        let model = crate::store::session(&self.file)?.into_campaign().into_model();
        let index = Index::new(&model);
        let mut text = String::new();
        let mut reports = Vec::new();
        for level in model.levels_called(self.level.as_deref())? {
            let likely = forecast(&index, level);
            let is_worn = is_worn(&model, level);
            let rooms: Vec<&Place> =
                index.places_on(level).iter().copied().filter(|place| place.is_room()).collect();
            let keys = |test: &dyn Fn(&Place) -> bool| {
                let keys: Vec<&str> = rooms
                    .iter()
                    .filter(|room| test(room))
                    .filter_map(|room| room.key.as_deref())
                    .collect();
                if keys.is_empty() { "none".into() } else { keys.join(", ") }
            };
            text += &wrapped("", &level.title());
            text += &wrapped("   Entered:        ", &keys(&|room| room.played.entered.is_some()));
            text += &wrapped("   Often found:    ", &keys(&|room| likely[&room.id] >= OFTEN));
            text += &wrapped("   Seldom found:   ", &keys(&|room| likely[&room.id] < SELDOM));
            text.extend(is_worn.then(|| {
                format!("   It is worn. For a proposal: undercroft do FILE revamp {}\n", level.id)
            }));
            let rooms: Vec<_> = rooms
                .iter()
                .map(|room| {
                    json!({
                        "id": room.id,
                        "key": room.key,
                        "used": room.played.used,
                        "forecast": likely[&room.id]
                    })
                })
                .collect();
            reports.push(json!({ "level": level.id, "worn": is_worn, "rooms": rooms }));
        }
        if self.json { say_json(&reports) } else { say(&text) }
    }
}
