//! Another program's file, or our own JSON, as a dungeon.

use crate::campaign::Crawl;
use crate::dungeon::Model;
use crate::error::Result;
use crate::formats::{flowchart, json};

/// Several times the JSON of the largest dungeon.
pub const MOST_BYTES: usize = 400_000_000;

pub struct Imported {
    pub model: Model,
    pub warnings: Vec<String>,
    /// It had its own seed, packs and settings.
    pub is_whole: bool,
}

/// `stem` names a dungeon whose file does not. `crawl` has the options for a flowchart.
pub fn read(text: &str, stem: &str, crawl: impl FnOnce() -> Result<Crawl>) -> Result<Imported> {
    let text = &text.replace("\r\n", "\n").replace('\r', "\n");
    if !flowchart::is_flowchart(text) {
        return Ok(Imported { model: json::read(text)?, warnings: Vec::new(), is_whole: true });
    }
    let name = flowchart::title(text).or(Some(stem).filter(|stem| *stem != "-" && !stem.trim().is_empty()));
    let mut crawl = name.into_iter().fold(crawl()?, Crawl::name);
    crawl.sketch = Some(flowchart::read(text)?);
    let (campaign, outcome) = crawl.start()?;
    Ok(Imported { model: campaign.into_model(), warnings: outcome.warnings, is_whole: false })
}
