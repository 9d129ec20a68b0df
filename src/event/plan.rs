//! What comes of the referee's writing in the plan. Those of keeping it are `generate`'s own.

use crate::action::{FactionField, ThingField};
use crate::dungeon::{LevelId, LinkKind, Mention};

pub enum PlanEditEvent {
    PlotSolved { level: LevelId },
    PlotReopened { level: LevelId },
    FactionAdded { name: String, place: Mention },
    FactionChanged { name: String, field: FactionField },
    Held { place: Mention, by: Option<String> },
    FactionRemoved { name: String },
    LinkWritten { kind: LinkKind, from: Mention, to: Mention },
    LinkRemoved { kind: LinkKind, from: Mention },
    ThingChanged { name: String, place: Mention, field: ThingField },
    ThingRemoved { name: String, place: Mention },
}
