//! What keeping the plan came to.

use crate::dungeon::{LevelId, LinkKind, Mention};

pub enum PlanEvent {
    Planned {
        level: LevelId,
        factions: Vec<String>,
    },
    LinkDropped {
        kind: LinkKind,
        from: Option<Mention>,
    },
    /// The referee had written in it, so its words stay.
    LinkNoted {
        kind: LinkKind,
        on: Mention,
    },
    LinkMoved {
        kind: LinkKind,
        to: Mention,
    },
    /// No room could take its opener.
    LockLeftToForce {
        of: Mention,
    },
    Reworded {
        count: usize,
    },
    PersonMoved {
        name: String,
        to: Option<Mention>,
    },
    FactionGone {
        name: String,
    },
    NewWant {
        faction: String,
    },
    ThingMoved {
        name: String,
        to: Mention,
    },
    PlotEnded {
        level: LevelId,
    },
    GoalMoved {
        to: Mention,
    },
}
