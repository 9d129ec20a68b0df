//! The dungeon as other programs see it. The model behind it stays private, and so free to grow.

use crate::draw::{self, Style, Use};
use crate::dungeon::{Fault, Index, Model, audit};
use crate::error::Result;
use crate::formats;
use crate::underworld::Underworld;
use crate::view::Key;

/// A dungeon, whole and in memory. Its JSON is the way to read its details.
#[derive(Debug, Clone, PartialEq)]
pub struct Dungeon(Model);

impl Underworld {
    /// Lays out, stocks and audits the dungeon. Fails on an option out of range, or a flaw in a pack.
    pub fn generate(&self) -> Result<Dungeon> {
        self.build(&|| ()).map(|(model, _)| Dungeon(model))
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

    /// The ids of its levels, from the top down.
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

    /// Does one action, written as on the command line, such as `extend 2`; and says what it did.
    /// To undo it, keep a clone.
    pub fn act(&mut self, action: &str) -> Result<String> {
        self.0 = crate::campaign::apply(&self.0, action, &|| ())?;
        Ok(self.0.log.last().map(|entry| entry.referee.clone()).unwrap_or_default())
    }

    /// The maps and the key, as one page that needs no other file.
    pub fn to_html(&self, style: Style) -> Result<String> {
        formats::html::write(&Key::new(&self.0)?, None, style)
    }

    /// The key, as Markdown.
    pub fn to_markdown(&self) -> Result<String> {
        formats::markdown::write(&Key::new(&self.0)?, None)
    }

    /// The referee's map of one level, as SVG.
    pub fn map(&self, level: &str, style: Style) -> Result<String> {
        let index = Index::new(&self.0);
        Ok(draw::level_map(&index, self.0.levels_called(Some(level))?[0], Use::Alone, style).svg(Use::Alone))
    }

    /// All the levels from the side, as SVG.
    pub fn cross_section(&self, style: Style) -> String {
        draw::cross_section(&Index::new(&self.0), Use::Alone, style).svg(Use::Alone)
    }
}
