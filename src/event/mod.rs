//! What an action came to, as data. The rules give these, and `view::narration` words them.

mod crawl;
mod dealing;
mod entry;
mod expedition;
mod party;
mod pencil;
mod plan;
mod renewal;

pub use crawl::{CrawlEvent, DepthcrawlEvent, Egress, Gait, Lead, PointcrawlEvent, Whereabouts};
pub use dealing::{DealingEvent, Din, Motive};
pub use entry::{EntryEvent, NoteSubject};
pub use expedition::{
    ExpeditionEvent, Exploit, Hearing, Means, PitMove, Searching, Seeming, SheetStart,
};
pub use party::{Arrival, Meeting, MeetingTerms, PartyEvent};
pub use pencil::{LevelPart, PencilEvent};
pub use plan::PlanEditEvent;
pub use renewal::{BuiltLevel, GrowthEvent};

use crate::generate::RevampEvent;
use crate::generate::plan::{News, PlanEvent};

macro_rules! events {
    ($($kind:ident($event:ty),)*) => {
        pub enum Event {
            $($kind($event),)*
        }

        $(impl From<$event> for Event {
            fn from(event: $event) -> Self {
                Self::$kind(event)
            }
        })*
    };
}

events! {
    Party(PartyEvent),
    Expedition(ExpeditionEvent),
    Pointcrawl(PointcrawlEvent),
    Depthcrawl(DepthcrawlEvent),
    Crawl(CrawlEvent),
    Dealing(DealingEvent),
    News(News),
    Entry(EntryEvent),
    Plan(PlanEvent),
    PlanEdit(PlanEditEvent),
    Growth(GrowthEvent),
    Revamp(RevampEvent),
    Pencil(PencilEvent),
}
