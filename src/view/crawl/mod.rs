//! A crawl as it is shown: where things stand, a card for each place, and what the players know.

mod card;
mod players;

pub use players::as_players_know;

use super::{Entry, Line};
use crate::dungeon::{Index, Logged, Model, Place, Procedure};
use crate::play::crawl::CrawlRules;
use crate::words::{counted, sentences, time_of};

/// A crawl, ready to be read out.
pub struct CrawlKey<'a> {
    pub index: Index<'a>,
    /// None for the players, whose model has nothing from the packs but what they were told.
    pub rules: Option<&'a CrawlRules>,
}

impl<'a> CrawlKey<'a> {
    pub fn new(model: &'a Model, rules: Option<&'a CrawlRules>) -> Self {
        Self { index: Index::new(model), rules }
    }

    /// In the order of their numbers.
    pub fn places(&self) -> Vec<&'a Place> {
        let mut places: Vec<&Place> =
            self.index.model.places.iter().filter(|place| !place.is_surface()).collect();
        places.sort_by_key(|place| place.key.as_ref().map(|key| (key.len(), key)));
        places
    }

    pub fn entries(&self) -> Vec<Entry<'a>> {
        self.places().into_iter().map(|place| self.card(place, false)).collect()
    }

    /// Such as "Visit 2 · 14 locations · turn 20".
    pub fn subtitle(&self) -> String {
        let model = self.index.model;
        let places = model.places.len() - 1;
        let extent = match model.procedure {
            Procedure::Depthcrawl => {
                format!(
                    "Visit {} · {}",
                    model.visit.number,
                    counted(places, "location", "locations")
                )
            }
            _ => counted(places, "room", "rooms"),
        };
        format!("{extent} · turn {}", model.party.turn)
    }

    pub fn colophon(&self) -> String {
        let model = self.index.model;
        let packs: Vec<&str> = model.packs.iter().skip(1).map(|pack| pack.name()).collect();
        let from =
            if packs.is_empty() { String::new() } else { format!("Tables: {}", packs.join(", ")) };
        let seed = if self.rules.is_some() {
            format!("Seed: {}", model.seed)
        } else {
            "The party's own map".into()
        };
        sentences([self.subtitle(), from, seed])
    }

    /// The log of this visit, with its rolls.
    pub fn story(&self) -> Vec<Line> {
        let model = self.index.model;
        let line = |entry: &Logged| {
            Line::default().plain(&entry.referee).plain(" ").aside(entry.open_rolls())
        };
        model.log.iter().filter(|entry| entry.visit == model.visit.number).map(line).collect()
    }

    /// Where things stand, in a few sentences.
    pub fn standing(&self) -> String {
        let model = self.index.model;
        let here = model.here();
        let mut parts = vec![match here.is_surface() {
            true => "The party is outside".into(),
            false => format!(
                "Turn {} ({}). The party is in {}",
                model.party.turn,
                time_of(model.party.turn),
                here.label()
            ),
        }];
        parts.extend(model.party.stranded.then(|| "They are stranded".into()));
        parts.extend(here.location.lost.then(|| "They do not know their depth".into()));
        parts.extend(
            (model.visit.careless && !here.is_surface())
                .then(|| "They are paying no attention".into()),
        );
        if model.procedure == Procedure::Pointcrawl {
            let open = model.ways.iter().filter(|way| way.to.is_none()).count();
            let budget = model.visit.budget.map(|rooms| format!(" of {rooms}")).unwrap_or_default();
            parts.push(format!("Rooms: {}{budget}. Open exits: {open}", model.places.len() - 1));
            let held = model
                .ways
                .iter()
                .filter(|way| way.locked)
                .filter_map(|way| Some((way, way.exit.lock.as_ref()?)));
            parts.extend(held.filter(|(_, lock)| lock.lies.is_none() && !lock.key.is_empty()).map(
                |(way, lock)| {
                    format!(
                        "They carry {}, for exit {} of {}",
                        lock.key,
                        way.exit.letter,
                        model.place(&way.from).label()
                    )
                },
            ));
            let lairs = model.places.iter().filter_map(|place| {
                Some((place, place.played.fates.get(place.stock.boss.as_ref()?)))
            });
            parts.extend(lairs.map(|(lair, fate)| match fate {
                Some(fate) => format!("The boss is {}", fate.words()),
                None => format!("The boss is in {}", lair.label()),
            }));
        }
        sentences(parts)
    }
}
