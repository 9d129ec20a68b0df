//! What the referee and the players are shown, in words that any format can set.

#[cfg(feature = "cli")]
mod choice;
mod contents;
mod crawl;
mod diagram;
mod either;
mod entry;
mod exits;
mod level;
mod line;
mod narration;
mod party_map;
#[cfg(feature = "cli")]
mod play_card;
mod recap;
mod search;
#[cfg(feature = "cli")]
mod standing;
mod tricks;

use std::collections::BTreeMap;

#[cfg(feature = "cli")]
pub use choice::Choice;
pub use crawl::{CrawlKey, as_players_know};
pub use diagram::{Badge, Connector, Diagram, Flow, Form, Node};
pub use either::EitherKey;
pub use entry::{Entry, Note};
pub use exits::Destination;
pub use level::{LevelKey, Totals};
pub use line::{Line, Span};
pub use narration::narrate;
pub use party_map::{PartyMap, PartySheet};
#[cfg(feature = "cli")]
pub use play_card::PlayCard;
pub use recap::Recap;
pub use search::{Aliases, Found, search};
#[cfg(feature = "cli")]
pub use standing::time_of;

use crate::dungeon::{Index, Model, Place, Way};
use crate::error::Result;
use crate::generate::Rules;
use crate::tables::Beast;
use crate::words::counted;

/// A dungeon, ready to be read out.
pub struct Key<'a> {
    pub index: Index<'a>,
    pub rules: Rules,
    passage_doors: BTreeMap<&'a str, Vec<&'a Way>>,
}

impl<'a> Key<'a> {
    pub fn new(model: &'a Model) -> Result<Self> {
        let index = Index::new(model);
        Ok(Self { passage_doors: exits::passage_doors(&index), index, rules: Rules::of(model)? })
    }

    /// The key of the level with this id; or, given none, of them all.
    pub fn levels(&self, id: Option<&str>) -> Result<Vec<LevelKey<'a>>> {
        crate::threads::each(self.index.model.levels_called(id)?, |level| self.level(level))
            .into_iter()
            .collect()
    }

    /// What it was made from, in a sentence.
    pub fn colophon(&self) -> String {
        let model = self.index.model;
        let rooms =
            counted(model.places.iter().filter(|place| place.is_room()).count(), "room", "rooms");
        let offshoots = model.levels.iter().filter(|level| level.offshoot).count();
        let aside = if offshoots == 0 {
            String::new()
        } else {
            format!(", {}", counted(offshoots, "offshoot", "offshoots"))
        };
        let levels = counted(model.levels.len() - offshoots, "level", "levels") + &aside;
        format!(
            "{levels} and {rooms}, stocked for a party of {}. Seed: {}.",
            self.rules.party, model.seed
        )
    }

    /// The stat line of every creature that some levels hold or that may wander there, by name.
    pub fn bestiary(&self, levels: &[LevelKey]) -> BTreeMap<String, String> {
        let stocked = levels
            .iter()
            .flat_map(|key| self.index.places_on(key.level))
            .flat_map(|place| &place.creatures)
            .map(|creature| &creature.name);
        let wandering = levels
            .iter()
            .flat_map(|key| &key.wanderers)
            .flat_map(|list| &list.creatures)
            .flat_map(|creature| &creature.listed_as);
        let names: std::collections::BTreeSet<&String> = stocked.chain(wandering).collect();
        let lines = names
            .into_iter()
            .map(|name| (name.clone(), Beast::named(&self.rules.tables, name).stat_line()));
        lines.filter(|(_, line)| !line.is_empty()).collect()
    }

    /// How a place is named from the level `here`: "12", or "level 2, room 12".
    /// A passage is named by a room near it.
    fn mention(&self, place: &'a Place, here: Option<&str>) -> Line {
        let landmark = exits::landmark(&self.index, place);
        let room = match (&landmark.key, landmark.id == place.id) {
            (Some(key), true) if landmark.is_room() => format!("room {key}"),
            (Some(key), true) => format!("passage {key}"),
            (Some(key), false) => format!("near room {key}"),
            (None, _) => "in a passage".into(),
        };
        let level = place
            .level
            .as_deref()
            .filter(|level| Some(*level) != here)
            .map(|level| format!("level {level}, "))
            .unwrap_or_default();
        Line::default().link(format!("{level}{room}"), landmark)
    }
}
