//! What the referee is told of the plan: what was mended, and what they have changed.

use super::narrator::Narrator;
use crate::event::PlanEditEvent;
use crate::generate::plan::PlanEvent;
use crate::words::{counted, listed, with_article};

impl Narrator<'_> {
    pub fn plan(&mut self, event: PlanEvent) {
        use PlanEvent::*;
        self.tell(match event {
            Planned { level, factions } if factions.is_empty() => {
                format!("Level {level} has its plan")
            }
            Planned { level, factions } => {
                format!("Level {level} is home to {}", listed(&factions))
            }
            LinkDropped { kind, from: Some(from) } => {
                format!("The {} in {from} is gone", kind.word())
            }
            LinkDropped { kind, from: None } => format!("{} is gone", with_article(kind.word())),
            LinkNoted { kind, on } => {
                format!("Your {} has lost an end, and is now a note on {on}", kind.word())
            }
            LinkMoved { kind, to } => format!("{} is moved to {to}", with_article(kind.word())),
            LockLeftToForce { of } => format!("The lock of {of} can now only be forced"),
            Reworded { count } => format!(
                "The directions in {} are put right",
                counted(count, "other entry", "other entries")
            ),
            PersonMoved { name, to: Some(to) } => format!("{name} is now in {to}"),
            PersonMoved { name, to: None } => format!("{name} has no room now"),
            FactionGone { name } => format!("{name} are gone"),
            NewWant { faction } => format!("{faction} have a new want"),
            ThingMoved { name, to } => format!("The {name} of the history is now in {to}"),
            PlotEnded { level } => format!("What was going on in level {level} has lost its cause"),
            GoalMoved { to } => format!("The goal is now in {to}"),
        });
    }

    pub fn plan_edit(&mut self, event: PlanEditEvent) {
        use PlanEditEvent::*;
        let or_thing = |name: String| if name.is_empty() { "thing".into() } else { name };
        self.tell(match event {
            PlotSolved { level } => format!(
                "What was going on in level {level} is solved. Its rule, its omens and the \
                 factions' stakes in it are gone from the key; its traces stay in the rooms"
            ),
            PlotReopened { level } => format!("What was going on in level {level} goes on"),
            FactionAdded { name, place } => format!("{name} now hold {place}"),
            FactionChanged { name, field } => format!("Changed \"{}\" for {name}", field.word()),
            Held { place, by: Some(name) } => format!("{name} now hold {place}"),
            Held { place, by: None } => format!("No faction holds {place} now"),
            FactionRemoved { name } => format!("{name} are no faction now. Their creatures stay"),
            LinkWritten { kind, from, to } => {
                format!("Wrote the {} from {from} to {to}", kind.word())
            }
            LinkRemoved { kind, from } => format!("Removed the {} from {from}", kind.word()),
            ThingChanged { name, place, field } => {
                format!("Changed \"{}\" for the {} in {place}", field.word(), or_thing(name))
            }
            ThingRemoved { name, place } => format!("Removed the {} from {place}", or_thing(name)),
        });
    }
}
