//! Everything that can be done to a dungeon, as data.
//!
//! `syntax` reads these from typed words, and the app posts them as JSON. Neither is trusted:
//! the rules check each id and each number.

mod crawl;
mod dealing;
mod entry;
mod expedition;
mod party;
mod pencil;
mod plan;
mod renewal;

pub use crawl::{CrawlAction, DepthcrawlAction, PointcrawlAction, Toward};
pub use dealing::{DealingAction, PassAction};
pub use entry::{EntryAction, Field, Subject};
pub use expedition::{ExitName, ExpeditionAction, Heading, Outfit};
pub use party::{PartyAction, TreasureKind, Verdict, Wanted};
pub use pencil::{DoorKind, FarEnd, FarLevel, LevelAction, PencilAction, StairKind, Stroke};
pub use plan::{FactionField, PlanAction, ThingField};
pub use renewal::{GrowthAction, RevampAction};
use serde::{Deserialize, Serialize};

macro_rules! actions {
    ($($(#[$doc:meta])* $kind:ident($action:ty),)*) => {
        #[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
        #[serde(tag = "kind", rename_all = "kebab-case")]
        pub enum Action {
            $($(#[$doc])* $kind($action),)*
            /// Changes the game to one of ours.
            Game { name: String },
            /// Brings in the pack of this name or path. No page may ask for a file to be read.
            #[serde(skip)]
            Pack(String),
        }

        $(impl From<$action> for Action {
            fn from(action: $action) -> Self {
                Self::$kind(action)
            }
        })*
    };
}

actions! {
    /// What a party does in any kind of dungeon.
    Party(PartyAction),
    /// What it does in an Underworld.
    Expedition(ExpeditionAction),
    Dealing(DealingAction),
    Pass(PassAction),
    Pointcrawl(PointcrawlAction),
    Depthcrawl(DepthcrawlAction),
    /// What the referee does to the map of either crawl.
    Crawl(CrawlAction),
    Entry(EntryAction),
    Plan(PlanAction),
    Growth(GrowthAction),
    Revamp(RevampAction),
    Level(LevelAction),
    Pencil(PencilAction),
}

impl Action {
    /// Whether it only says what it would do.
    pub fn is_a_proposal(&self) -> bool {
        matches!(
            self,
            Self::Revamp(RevampAction { apply: false, .. })
                | Self::Pass(PassAction { apply: false, .. })
        )
    }
}

/// Something that can be done next.
#[derive(Debug, Clone, PartialEq)]
pub struct Move {
    pub action: Action,
    /// The letter of the exit that it is done at.
    pub exit: Option<String>,
}

impl Move {
    pub fn new(action: impl Into<Action>) -> Self {
        Self { action: action.into(), exit: None }
    }

    /// A crawl's way back has no letter.
    pub fn at(letter: &str, action: impl Into<Action>) -> Self {
        Self { action: action.into(), exit: (!letter.is_empty()).then(|| letter.into()) }
    }
}
