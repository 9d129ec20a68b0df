//! The recap of an expedition or a crawl: the route, the meetings, and the treasure carried out.

use super::CrawlKey;
use crate::dungeon::{DeedKind, GAP_IN_A_ROUTE, Model, Place};
use crate::error::{Error, Result};
use crate::tables::Tables;
use crate::words::{counted, grouped, listed, sentence};

pub struct Recap {
    pub title: String,
    /// Paragraphs to be read aloud, before the next game.
    pub last_time: Vec<String>,
    pub summary: String,
    pub route: Vec<String>,
    pub meetings: Vec<String>,
    pub treasure: Vec<String>,
    pub learned: Vec<String>,
    /// Each a heading and its lines.
    pub undone: Vec<(&'static str, Vec<String>)>,
}

impl Recap {
    /// Of an expedition into an Underworld: the last, unless one is named.
    pub fn of_expedition(
        model: &Model,
        tables: &Tables,
        number: Option<u32>,
        for_players: bool,
    ) -> Result<Self> {
        let last = model.expedition.number;
        let number = number.unwrap_or(model.expedition.number);
        if !(1..=last).contains(&number) {
            let hint = if last == 0 {
                "play one, or record one from paper".into()
            } else {
                format!("the expeditions run from 1 to {last}")
            };
            return Err(Error::new("there is no such expedition", hint));
        }
        let deeds = || {
            model.journal.iter().filter(|deed| {
                deed.expedition == number
                    && deed.kind != DeedKind::News
                    && !(for_players && deed.players.is_empty())
            })
        };
        let of = |kind| {
            deeds()
                .filter(move |deed| deed.kind == kind)
                .map(|deed| (deed.turn, if for_players { &deed.players } else { &deed.referee }))
        };
        let turns = deeds().map(|deed| deed.turn).max().unwrap_or(0)
            - deeds().map(|deed| deed.turn).min().unwrap_or(0);
        let worth: u64 = deeds().fold(0, |sum, deed| deed.worth.saturating_add(sum));
        let is_out = number < last || model.here().is_surface();
        let for_gold = if tables.rule("gold is experience") == "yes" { worth } else { 0 };
        let experience = deeds().fold(for_gold, |sum, deed| deed.experience.saturating_add(sum));
        let earned = match experience {
            0 => String::new(),
            points => format!(" They earn {} XP in all, to be shared.", grouped(points)),
        };
        let haul = match (for_players, is_out) {
            (true, _) => String::new(),
            (_, true) => format!(" They carried out {} gp.{earned}", grouped(worth)),
            _ => format!(" They have {} gp, and are still below.", grouped(worth)),
        };
        let mut route: Vec<String> = of(DeedKind::Route).map(|(_, words)| words.clone()).collect();
        route.dedup();
        // A party that was put down somewhere came from nowhere that need be marked.
        if route.first().is_some_and(|first| first == GAP_IN_A_ROUTE) {
            route.remove(0);
        }
        Ok(Self {
            title: format!("{}: expedition {number}", model.name),
            last_time: super::last_time::last_time(model, number, experience),
            learned: of(DeedKind::Learned).map(|(_, words)| sentence(words)).collect(),
            undone: if number == last {
                super::open_threads::open_threads(model, for_players)
            } else {
                Vec::new()
            },
            summary: if turns == 0 {
                haul.trim().into()
            } else {
                format!("It took {}.{haul}", counted(turns as usize, "turn", "turns"))
            },
            route,
            meetings: of(DeedKind::Meeting)
                .map(|(turn, words)| {
                    sentence(&if turns == 0 {
                        words.clone()
                    } else {
                        format!("Turn {turn}: {words}")
                    })
                })
                .collect(),
            treasure: of(DeedKind::Treasure).map(|(_, words)| sentence(words)).collect(),
        })
    }

    /// Of a visit. For the players, `key` is of the crawl as they know it.
    pub fn of_crawl(key: &CrawlKey) -> Self {
        let model = key.index.model;
        let places = key.index.model.entered();
        let met = |place: &&Place| {
            let fate = |name: &String| {
                place
                    .played
                    .fates
                    .get(name)
                    .map(|fate| format!(" ({})", fate.words()))
                    .unwrap_or_default()
            };
            let bands =
                place.stock.creatures.iter().map(|band| key.counted(band) + &fate(&band.name));
            let all: Vec<String> = bands.chain(place.location.encounters.iter().cloned()).collect();
            (!all.is_empty()).then(|| sentence(&format!("In {}: {}", place.label(), listed(&all))))
        };
        let goods = places
            .iter()
            .filter(|place| place.played.looted)
            .flat_map(|place| &place.stock.treasure)
            .flat_map(|hoard| &hoard.goods);
        Self {
            title: format!("{}: visit {}", model.name, model.visit.number),
            summary: format!("It took {}.", counted(model.party.turn as usize, "turn", "turns")),
            route: route_of(model, &places),
            last_time: Vec::new(),
            learned: Vec::new(),
            undone: Vec::new(),
            meetings: places.iter().filter_map(met).collect(),
            treasure: goods.map(|thing| thing.priced() + ".").collect(),
        }
    }
}

/// Each place as it was first come to, after the one that it was come to from.
fn route_of(model: &Model, entered: &[&Place]) -> Vec<String> {
    let mut route = Vec::new();
    let mut last: Option<&Place> = None;
    for place in entered {
        let from = place
            .played
            .came
            .as_ref()
            .map(|came| model.place(&came.from))
            .filter(|from| !from.is_surface());
        match (last, from) {
            (Some(last), Some(from)) if from.id != last.id => {
                route.push(format!("back to {}", from.label()))
            }
            (Some(_), None) => route.push(GAP_IN_A_ROUTE.into()),
            _ => {}
        }
        route.push(place.label());
        last = Some(place);
    }
    route
}
