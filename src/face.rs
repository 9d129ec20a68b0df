//! Dungeons and packs as other programs see them.
//! The model behind them stays private, and so free to grow.

use crate::campaign::{Campaign, Crawl};
use crate::dungeon::{Fault, Index, Model, audit};
use crate::error::{Error, Result};
use crate::generate::Underworld;
use crate::play::crawl::Rules;
use crate::render::{self, Style, Use};
use crate::view::{CrawlKey, Key};
use crate::{formats, tables};

/// A dungeon, whole and in memory. Its JSON is the way to read its details.
#[derive(Debug, Clone, PartialEq)]
pub struct Dungeon(Model);

/// Files of tables. A dungeon keeps its own copy of each pack that it uses.
#[derive(Debug, Clone, PartialEq)]
pub struct Pack(tables::Pack);

impl Pack {
    /// A pack of some files, each given as its name and its text:
    /// Markdown, plain text, CSV, Foundry's JSON, Hex Describe
    /// or Perchance. Its front matter may rename it.
    pub fn new(name: &str, files: impl IntoIterator<Item = (String, String)>) -> Result<Self> {
        tables::Pack::new(name, files).map(Self)
    }

    /// The pack of that name that comes with the program.
    pub fn built_in(name: &str) -> Option<Self> {
        tables::Pack::built_in(name).map(Self)
    }

    /// What the pack is called.
    pub fn name(&self) -> &str {
        self.0.name()
    }
}

impl Underworld {
    /// Lays a pack over the built-in one, and over any given before.
    pub fn pack(self, pack: Pack) -> Self {
        self.with_pack(pack.0)
    }

    /// Lays out, stocks and audits the dungeon.
    /// Fails on an option out of range, or a flaw in a pack.
    pub fn generate(&self) -> Result<Dungeon> {
        self.build(&|| ()).map(|(model, _)| Dungeon(model))
    }
}

impl Crawl {
    /// Takes a pack in place of the usual theme, or lays it over those given before.
    pub fn pack(self, pack: Pack) -> Self {
        self.with_pack(pack.0)
    }

    /// Rolls the first place, and puts the party in it.
    /// Fails on an option out of range, or a flaw in a pack.
    pub fn generate(&self) -> Result<Dungeon> {
        self.start().map(|(campaign, _)| Dungeon(campaign.into_model()))
    }
}

impl Dungeon {
    /// Reads what [`to_json`](Self::to_json) wrote. The dungeon need not be sound:
    /// see [`check`](Self::check).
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

    /// Does one action, written as at the prompt, such as `extend 2` or `deeper event=12`;
    /// and says what it did.
    /// One that fails changes nothing. To undo one, keep a clone.
    pub fn act(&mut self, action: &str) -> Result<String> {
        let mut campaign = Campaign::new(std::mem::take(&mut self.0));
        let is_kept = !Campaign::is_a_proposal(action);
        let entry = match is_kept {
            true => campaign.act(action, &[]).map(|outcome| outcome.entry),
            false => campaign
                .rehearse(|campaign| campaign.act(action, &[]), |_, outcome| outcome.entry.clone()),
        };
        self.0 = campaign.into_model();
        let entry = entry?;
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
        Ok(render::level_map(&index, self.0.level_called(level)?, Use::Alone, style)
            .svg(Use::Alone))
    }

    /// The same as a PNG, `width` pixels wide.
    #[cfg(feature = "cli")]
    pub fn map_png(&self, level: &str, style: Style, width: u32) -> Result<Vec<u8>> {
        let map = render::level_map(
            &Index::new(&self.0),
            self.0.level_called(level)?,
            Use::Pixels,
            style,
        );
        formats::png::write(&map, Some(width))
    }

    /// All the levels from the side, as SVG. Fails for a crawl, which has none.
    pub fn cross_section(&self, style: Style) -> Result<String> {
        self.0.levels_called(None)?;
        Ok(render::cross_section(&Index::new(&self.0), Use::Alone, style).svg(Use::Alone))
    }

    /// The referee's map of a crawl, as SVG.
    pub fn graph(&self, style: Style) -> Result<String> {
        self.as_crawl(|key| render::crawl_graph(&key.diagram(), Use::Alone, style).svg(Use::Alone))
    }

    fn as_crawl(&self, write: impl FnOnce(&CrawlKey) -> String) -> Result<String> {
        if !self.0.is_a_crawl() {
            return Err(Error::new(
                "an Underworld has a map for each level",
                "ask for one of those",
            ));
        }
        Ok(write(&CrawlKey::new(&self.0, Some(&Rules::of(&self.0)?))))
    }
}

/// A dungeon file that is open for play.
/// Each action is saved as it is done, and other programs may use the file too.
#[cfg(feature = "cli")]
pub struct DungeonFile(crate::store::Open);

#[cfg(feature = "cli")]
impl DungeonFile {
    /// Opens a file that [`Dungeon::save_new`] or the program wrote.
    pub fn open(path: impl AsRef<std::path::Path>) -> Result<Self> {
        // It is opened afresh for each action, by when the program may be in another folder.
        let path = path.as_ref();
        let whole_path = std::path::absolute(path)
            .map_err(|error| crate::store::disk::unreadable(path, &error))?;
        crate::store::Open::new(&whole_path).map(Self)
    }

    /// As [`Dungeon::act`]; and it also takes `pack NAME|PATH`, which reads a pack and brings it
    /// in.
    pub fn act(&mut self, action: &str) -> Result<String> {
        if Campaign::is_a_proposal(action) {
            return self.0.rehearse(action, &[], |_, outcome| outcome.entry.referee.clone());
        }
        self.0.act(action, &[]).map(|outcome| outcome.entry.referee)
    }

    /// Takes back the last action in force, and gives that action.
    pub fn undo(&mut self) -> Result<String> {
        self.0.step(crate::dungeon::Direction::Backward).map(|entry| entry.action)
    }

    /// Does again the action that was last taken back, and gives that action.
    pub fn redo(&mut self) -> Result<String> {
        self.0.step(crate::dungeon::Direction::Forward).map(|entry| entry.action)
    }

    /// What the party can do next, each as an action.
    pub fn moves(&mut self) -> Result<Vec<String>> {
        self.0.catch_up()?;
        Ok(self.0.campaign.moves()?.into_iter().map(|next| next.action).collect())
    }
}
