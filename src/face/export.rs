//! Any export, for other programs.

use std::collections::BTreeMap;

use super::dungeon::Dungeon;
use crate::error::{Error, Result};
use crate::export::{File, Order};
use crate::formats::slug;
use crate::threads::each;

/// What to export. Its formats and options are those of `undercroft export`.
///
/// ```
/// use undercroft::{Crawl, Export};
///
/// let crawl = Crawl::pointcrawl("1").generate()?;
/// let exported = crawl.export(&Export::new("markdown").set("for", "players"))?;
/// assert_eq!(exported.files().count(), 1);
/// # Ok::<(), undercroft::Error>(())
/// ```
#[derive(Debug, Clone)]
#[must_use]
pub struct Export(BTreeMap<String, String>);

impl Export {
    /// The referee's, in a format such as `pdf`, `png` or `foundry`.
    pub fn new(format: &str) -> Self {
        Self(BTreeMap::new()).set("format", format)
    }

    /// Gives an option by the name of its flag, such as `level` as `2`, or `secret-doors` as
    /// `true`.
    pub fn set(mut self, option: &str, value: &str) -> Self {
        self.0.insert(option.into(), value.into());
        self
    }

    fn order(&self) -> Result<Order> {
        let query = serde_urlencoded::to_string(&self.0).unwrap_or_default();
        serde_urlencoded::from_str(&query).map_err(|cause| {
            Error::new(
                format!("that export cannot be made: {cause}"),
                "`undercroft help export` has the options",
            )
        })
    }
}

/// The files that an export came to.
#[derive(Debug, Clone)]
pub struct Exported {
    files: Vec<(String, Vec<u8>)>,
    warnings: Vec<String>,
}

impl Exported {
    /// Each one's path within a folder of its own, and its bytes.
    pub fn files(&self) -> impl Iterator<Item = (&str, &[u8])> {
        self.files.iter().map(|(name, bytes)| (name.as_str(), bytes.as_slice()))
    }

    /// Whatever the format could not hold.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }
}

impl Dungeon {
    /// Makes the files of an export, in memory. Fails for a format or an option that does not suit.
    pub fn export(&self, export: &Export) -> Result<Exported> {
        let order = Order { folder: slug(self.name()), ..export.order()? };
        order.fill(self.0.clone(), |all| {
            let files = each(all.files, |(name, make): File| Ok((name, make()?)));
            Ok(Exported {
                files: files.into_iter().collect::<Result<_>>()?,
                warnings: all.warnings,
            })
        })
    }
}
