//! A dungeon in memory: making it, reading it, acting on it and drawing it.

use super::pack::Pack;
use super::reading::{KeyEntry, PlaceView, WayView};
use super::report::{Report, moves_of};
use crate::dungeon::{Fault, Index, Model, audit};
use crate::error::{Error, Result};
use crate::generate::Underworld;
use crate::play::crawl::CrawlRules;
use crate::render::{self, Style, Use};
use crate::session::{Crawl, Memory, Outcome, Session};
use crate::view::{CrawlKey, Key};
use crate::{formats, import};

/// A dungeon, whole and in memory. Its JSON has every detail.
#[derive(Debug, Clone, PartialEq)]
pub struct Dungeon(pub(super) Model);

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

    /// Reads the bytes of a map of Watabou's or donjon's, a Mermaid flowchart, or our own JSON.
    /// `name` is for one that has none of its own, and `seed` for whatever must be rolled.
    /// Gives any warnings too.
    pub fn import(bytes: &[u8], name: &str, seed: &str) -> Result<(Self, Vec<String>)> {
        let text = import::text_of(bytes, name.as_ref())?;
        let imported = import::read(
            &text,
            name,
            || Ok(Crawl::pointcrawl(seed)),
            || Ok(Underworld::new(seed).with_no_theme_by_chance()),
        )?;
        Ok((Self(imported.model), imported.warnings))
    }

    /// Adds a map of Watabou's or donjon's under the lowest level.
    pub fn import_level(&mut self, bytes: &[u8], name: &str) -> Result<Report> {
        let tracing = import::read_level(&import::text_of(bytes, name.as_ref())?, name)?;
        self.in_session(|session| session.add_level(&tracing)).map(Report::of)
    }

    /// Takes a newer copy of a pack in place of the one of its name, or lays a new one over the
    /// rest.
    pub fn bring_in(&mut self, pack: &Pack) -> Result<Report> {
        self.in_session(|session| session.bring_in(&pack.0)).map(Report::of)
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

    /// Its rooms, caverns and passages, and the surface.
    pub fn places(&self) -> impl Iterator<Item = PlaceView<'_>> {
        self.0.places.iter().map(PlaceView)
    }

    /// The place with a number such as `2-14`, or an id; or, in a crawl, a name.
    pub fn place(&self, name: &str) -> Result<PlaceView<'_>> {
        crate::syntax::place_called(&self.0, name).map(PlaceView)
    }

    /// Where the party is.
    pub fn party_place(&self) -> PlaceView<'_> {
        PlaceView(self.0.here())
    }

    /// Its doors, stairs and whatever else joins its places.
    pub fn ways(&self) -> impl Iterator<Item = WayView<'_>> {
        self.0.ways.iter().map(WayView)
    }

    /// The entries of the referee's key, in their order.
    pub fn key(&self) -> Result<Vec<KeyEntry>> {
        if self.0.is_a_crawl() {
            return self.as_crawl(|key| key.entries().iter().map(KeyEntry::of).collect());
        }
        let levels = Key::new(&self.0)?.levels(None)?;
        Ok(levels.iter().flat_map(|level| &level.entries).map(KeyEntry::of).collect())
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
        self.perform(action).map(|report| report.referee().into())
    }

    /// As [`act`](Self::act), with what the players are told and the rolls as well.
    pub fn perform(&mut self, action: &str) -> Result<Report> {
        let outcome: Result<Outcome> = self.in_session(|session| {
            let instruction = session.read(action)?;
            session.act(&instruction)
        });
        outcome.map(Report::of)
    }

    /// What the party can do next, each as an action.
    pub fn moves(&mut self) -> Result<Vec<String>> {
        self.in_session(|session| moves_of(session.campaign()))
    }

    fn in_session<T>(&mut self, work: impl FnOnce(&mut Session<Memory>) -> T) -> T {
        let mut session = Session::in_memory(std::mem::take(&mut self.0));
        let done = work(&mut session);
        self.0 = session.into_model();
        done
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

    fn as_crawl<T>(&self, write: impl FnOnce(&CrawlKey) -> T) -> Result<T> {
        if !self.0.is_a_crawl() {
            return Err(Error::new(
                "an Underworld has a map for each level",
                "ask for one of those",
            ));
        }
        Ok(write(&CrawlKey::new(&self.0, Some(&CrawlRules::of(&self.0)?))))
    }
}
