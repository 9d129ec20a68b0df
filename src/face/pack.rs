//! A pack, as other programs see it.

use crate::error::Result;
use crate::tables;

/// Files of tables. A dungeon keeps its own copy of each pack that it uses.
#[derive(Debug, Clone, PartialEq)]
pub struct Pack(pub(super) tables::Pack);

impl Pack {
    /// A pack of some files, each given as its name and its text: Markdown, plain text, CSV,
    /// Foundry's JSON, Hex Describe or Perchance. Its front matter may rename it.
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
