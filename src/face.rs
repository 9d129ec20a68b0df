//! The dungeon as other programs see it. The model behind it stays private, and so free to grow.

use crate::campaign::{Campaign, Crawl};
use crate::crawl::Rules;
use crate::draw::{self, Style, Use};
use crate::dungeon::{Fault, Index, Model, audit};
use crate::error::{Error, Result};
use crate::formats;
use crate::underworld::Underworld;
use crate::view::{CrawlKey, Key};

/// A dungeon, whole and in memory. Its JSON is the way to read its details.
#[derive(Debug, Clone, PartialEq)]
pub struct Dungeon(Model);

impl Underworld {
    /// Lays out, stocks and audits the dungeon. Fails on an option out of range, or a flaw in a pack.
    pub fn generate(&self) -> Result<Dungeon> {
        self.build(&|| ()).map(|(model, _)| Dungeon(model))
    }
}

impl Crawl {
    /// Rolls the first place, and puts the party in it. Fails on an option out of range, or a flaw in a pack.
    pub fn generate(&self) -> Result<Dungeon> {
        self.start().map(|(campaign, _)| Dungeon(campaign.into_model()))
    }
}

impl Dungeon {
    /// Reads what [`to_json`](Self::to_json) wrote. The dungeon need not be sound: see [`check`](Self::check).
    pub fn from_json(json: &str) -> Result<Self> {
        formats::json::read(json).map(Self)
    }

    /// Reads a dungeon file.
    #[cfg(feature = "cli")]
    pub fn open(path: impl AsRef<std::path::Path>) -> Result<Self> {
        crate::store::open(path.as_ref()).map(Self)
    }

    /// Writes a new dungeon file. Fails if there is a file there already.
    #[cfg(feature = "cli")]
    pub fn save_new(&self, path: impl AsRef<std::path::Path>) -> Result<()> {
        crate::store::create(path.as_ref(), &self.0, false)
    }

    /// What the dungeon is called.
    pub fn name(&self) -> &str {
        &self.0.name
    }

    /// The ids of its levels, from the top down. A crawl has none.
    pub fn levels(&self) -> impl Iterator<Item = &str> {
        self.0.levels.iter().map(|level| level.id.as_str())
    }

    /// Everything that makes it unsound; for a generated dungeon, nothing.
    pub fn check(&self) -> Vec<Fault> {
        audit(&Index::new(&self.0))
    }

    /// The whole dungeon, with its packs.
    pub fn to_json(&self) -> String {
        formats::json::write(&self.0)
    }

    /// Does one action, written as at the prompt, such as `extend 2` or `deeper event=12`; and says what it did.
    /// One that fails changes nothing. To undo one, keep a clone.
    pub fn act(&mut self, action: &str) -> Result<String> {
        let mut campaign = Campaign::new(std::mem::take(&mut self.0));
        let outcome = campaign.act(action, &[]);
        let is_kept = !Campaign::is_a_proposal(action);
        let undone =
            outcome.iter().filter(|_| !is_kept).try_for_each(|outcome| campaign.replay(&outcome.changes, true));
        self.0 = campaign.into_model();
        let entry = undone.and(outcome)?.entry;
        self.0.log.extend(is_kept.then(|| entry.clone()));
        Ok(entry.referee)
    }

    /// The maps and the key, as one page that needs no other file.
    pub fn to_html(&self, style: Style) -> Result<String> {
        match self.0.is_a_crawl() {
            true => self.as_crawl(|key| formats::html::write_crawl(key, style)),
            false => formats::html::write(&Key::new(&self.0)?, None, style),
        }
    }

    /// The key, as Markdown.
    pub fn to_markdown(&self) -> Result<String> {
        match self.0.is_a_crawl() {
            true => self.as_crawl(formats::markdown::write_crawl),
            false => formats::markdown::write(&Key::new(&self.0)?, None),
        }
    }

    /// The referee's map of one level, as SVG.
    pub fn map(&self, level: &str, style: Style) -> Result<String> {
        let index = Index::new(&self.0);
        Ok(draw::level_map(&index, self.0.levels_called(Some(level))?[0], Use::Alone, style).svg(Use::Alone))
    }

    /// The same as a PNG, `width` pixels wide.
    #[cfg(feature = "cli")]
    pub fn map_png(&self, level: &str, style: Style, width: u32) -> Result<Vec<u8>> {
        let map = draw::level_map(&Index::new(&self.0), self.0.levels_called(Some(level))?[0], Use::Pixels, style);
        formats::png::write(&map, Some(width))
    }

    /// All the levels from the side, as SVG. For a crawl, which has none, it is the graph without the packs' words.
    pub fn cross_section(&self, style: Style) -> String {
        let picture = match self.0.is_a_crawl() {
            true => draw::crawl_graph(&CrawlKey::new(&self.0, None).diagram(), Use::Alone, style),
            false => draw::cross_section(&Index::new(&self.0), Use::Alone, style),
        };
        picture.svg(Use::Alone)
    }

    /// The referee's map of a crawl, as SVG.
    pub fn graph(&self, style: Style) -> Result<String> {
        self.as_crawl(|key| draw::crawl_graph(&key.diagram(), Use::Alone, style).svg(Use::Alone))
    }

    fn as_crawl(&self, write: impl FnOnce(&CrawlKey) -> String) -> Result<String> {
        if !self.0.is_a_crawl() {
            return Err(Error::new("an Underworld has a map for each level", "ask for one of those"));
        }
        Ok(write(&CrawlKey::new(&self.0, Some(&Rules::of(&self.0)?))))
    }
}

/// A dungeon file that is open for play. Each action is saved as it is done, and other programs may use the file too.
#[cfg(feature = "cli")]
pub struct DungeonFile(crate::store::Open);

#[cfg(feature = "cli")]
impl DungeonFile {
    /// Opens a file that [`Dungeon::save_new`] or the program wrote.
    pub fn open(path: impl AsRef<std::path::Path>) -> Result<Self> {
        crate::store::Open::new(path.as_ref()).map(Self)
    }

    /// As [`Dungeon::act`].
    pub fn act(&mut self, action: &str) -> Result<String> {
        if Campaign::is_a_proposal(action) {
            return self.0.rehearse(action, &[], |_, outcome| outcome.entry.referee.clone());
        }
        self.0.act(action, &[]).map(|outcome| outcome.entry.referee)
    }

    /// Takes back the last action in force, and gives that action.
    pub fn undo(&mut self) -> Result<String> {
        self.0.step(false).map(|entry| entry.action)
    }

    /// Does again the action that was last taken back, and gives that action.
    pub fn redo(&mut self) -> Result<String> {
        self.0.step(true).map(|entry| entry.action)
    }

    /// What the party can do next, each as an action.
    pub fn moves(&mut self) -> Result<Vec<String>> {
        self.0.catch_up()?;
        Ok(self.0.campaign.moves()?.into_iter().map(|next| next.action).collect())
    }
}
