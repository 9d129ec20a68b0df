//! The model: places joined by ways. The map, the key, the audit and every export read it alone.

mod affairs;
mod audit;
mod place_parts;
mod record_kind;
mod roster;

mod change;
mod contents;
mod crawl;
mod defaults;
mod edit;
mod exit;
mod expedition;
mod faction;
mod feature;
mod floor;
mod height;
mod hidden;
mod id;
mod id_set;
mod index;
mod journal;
mod level;
mod link;
mod log;
mod mention;
mod model;
mod place;
mod plan_validity;
mod positions;
mod prose;
mod rare;
mod record;
mod story;
mod thing;
mod trick;
mod validity;
mod way;

pub use affairs::{
    Affairs, BEST_STANDING, Bait, Chase, Errand, Escape, Memory, Promise, Sign, Sortie, Unanswered,
};
pub use audit::{Fault, audit, audit_drawing, audit_lines, audit_locks, audit_stack};
pub use change::{Change, Direction};
pub use contents::{
    Creature, EmptyCache, Fate, Jewel, Look, Loss, MOST_CREATURES, Magic, Treasure,
};
pub use crawl::{Branch, Finding, Location, RowNote, Topic, Visit};
use defaults::is_default;
pub use edit::Edit;
pub use exit::{Exit, Lock};
pub use expedition::{Expedition, Frame, SeenDoor, Sheet, Sketch, Stretch, TURN};
pub use faction::{Faction, Person, Relation};
pub use feature::{Feature, FeatureKind};
pub use floor::Floor;
pub use height::{railed, rails};
pub use id::{FactionId, LevelId, LinkId, PlaceId, SURFACE, SpotId, TrickId, WayId};
pub use index::Index;
pub use journal::{Beat, Company, Deed, DeedKind, GAP_IN_A_ROUTE};
pub use level::{Label, Level};
pub use link::{Concern, Link, LinkKind, Source};
pub use log::{Brief, Logged};
pub use mention::Mention;
pub use model::{FORMAT, Model, Party, PastVisit, Procedure, place_is_gone};
pub use place::{HIDDEN_ROOM, NEXUS_AREA, Place, PlaceKind, Shape};
pub use place_parts::{Awaiting, Marks, Played, Stocking};
pub use positions::Positions;
pub use rare::Rare;
#[cfg(feature = "app")]
pub use record::{StoredRecord, Write};
pub use record_kind::RecordKind;
pub use story::{Concept, ConceptLine, Course, Goal, LevelPlan, Plot, Relic, Story, Stray, Tale};
pub use thing::{Act, Thing, Tie};
pub use trick::{State, Trick, TrickKind};
pub use validity::{
    MOST_DEPTH, MOST_NOTE, MOST_PLACES, MOST_SQUARES, MOST_TEXT, SIDES, SPARE_SQUARES,
    check_naming, sheet_size,
};
pub use way::{End, Way, WayKind};
