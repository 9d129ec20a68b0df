//! Events in words, for the referee and for the players. Nothing else tells of what happened.

mod bulletin;
mod crawl;
mod dealing;
mod entry;
mod expedition;
mod journal;
mod narrator;
mod party;
mod pencil;
mod phrases;
mod plan;
mod renewal;

use narrator::Narrator;
pub use narrator::Telling;
#[cfg(feature = "app")]
pub use phrases::seeming_in_words;
pub use phrases::{lead_in_words, standing_in_words};

use crate::event::Event;
use crate::tables::Tables;

/// The `tables` name the creatures. The `model` is as they have left it.
pub fn narrate(
    events: Vec<Event>,
    tables: Option<&Tables>,
    model: &crate::dungeon::Model,
) -> Telling {
    let expedition = model.expedition.number;
    let mut narrator = Narrator {
        tables,
        expedition,
        turn: model.party.turn,
        factions: &model.factions,
        telling: Telling::default(),
    };
    for event in events {
        match event {
            Event::Party(event) => narrator.party(event),
            Event::Expedition(event) => narrator.expedition(event),
            Event::Pointcrawl(event) => narrator.pointcrawl(event),
            Event::Depthcrawl(event) => narrator.depthcrawl(event),
            Event::Crawl(event) => narrator.crawl(event),
            Event::Dealing(event) => narrator.dealing(event),
            Event::News(news) => narrator.news(news),
            Event::Entry(event) => narrator.entry(event),
            Event::Plan(event) => narrator.plan(event),
            Event::PlanEdit(event) => narrator.plan_edit(event),
            Event::Growth(event) => narrator.growth(event),
            Event::Revamp(event) => narrator.revamp(event),
            Event::Pencil(event) => narrator.pencil(event),
        }
    }
    narrator.telling
}
