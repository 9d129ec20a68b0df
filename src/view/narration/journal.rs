//! The journal's lines, from which a recap is written.

use super::narrator::Narrator;
use super::phrases::{
    harm_in_words, haul_as_it_is, haul_as_it_looks, means_in_words, start_in_words,
};
use crate::dungeon::{Beat, Creature, Deed, DeedKind, Fate, GAP_IN_A_ROUTE};
use crate::event::Exploit;
use crate::words::opening_clause;

impl Narrator<'_> {
    pub fn note_down(&mut self, turn: u32, exploit: Exploit) {
        let deed = |kind, referee: &str, players: &str| self.deed(kind, turn, referee, players);
        let step = |referee: &str, players: &str| deed(DeedKind::Route, referee, players);
        let deed = match exploit {
            Exploit::Entered { room, theirs: Some((number, look)), mark } => {
                let step = step(room.as_ref(), &their_room(number, &look));
                let by_its_mark = mark.map(|mark| format!("the room with {mark}"));
                Deed { object: by_its_mark.unwrap_or(format!("room {number} of your map")), ..step }
            }
            Exploit::Entered { room, theirs: None, .. } => {
                step(room.as_ref(), "rooms that you did not map")
            }
            Exploit::WentBy { means, start } => {
                step(&format!("by the {}", means_in_words(means)), &start_in_words(&start))
            }
            Exploit::WentUnnoticed(trick) => {
                step(&format!("by the {}, unnoticed", trick.name().to_lowercase()), "")
            }
            Exploit::Fled => {
                let flight = step("in flight", "in flight");
                Deed { beat: Beat::Sequel, verb: "ran for it".into(), ..flight }
            }
            Exploit::WasPutDown => step(GAP_IN_A_ROUTE, GAP_IN_A_ROUTE),
            Exploit::CameOut => step("out to the surface", "out to the surface"),
            Exploit::Met { bands, terms, place } => {
                let names = self.bands(&bands);
                let wandering = if terms.is_wandering { " wandering" } else { "" };
                let reaction = &terms.reaction;
                let seen = if terms.is_lit { &names } else { "something in the dark" };
                let truth = format!("{names}{wandering} in {place}, {reaction}");
                let beat = if terms.is_wandering { Beat::Wanderers } else { Beat::Meeting };
                let met = deed(DeedKind::Meeting, &truth, &format!("Met {seen}"));
                let object = match &bands[..] {
                    [lone] if lone.count == 1 && terms.is_lit => {
                        format!(
                            "a lone {}",
                            self.beast(&lone.name).map_or(&*lone.name, |it| it.called(1))
                        )
                    }
                    _ => seen.into(),
                };
                Deed { beat, verb: "met".into(), object, ..met }
            }
            Exploit::DealtWith { bands, fate, is_lit, are_any_left } => {
                let words = format!("{}: {}", self.bands(&bands), fate.words());
                let worth = |band: &Creature| {
                    let each = self.beast(&band.name).and_then(|beast| beast.experience());
                    u64::from(each.unwrap_or(0)) * u64::from(band.count)
                };
                let experience = bands.iter().filter(|_| fate != Fate::Friendly).map(worth).sum();
                let kinds = bands
                    .iter()
                    .map(|band| self.beast(&band.name).map_or(&*band.name, |it| it.called(2)));
                let kinds = crate::words::listed(&kinds.collect::<Vec<_>>());
                let id = bands.iter().find_map(|band| band.faction.as_ref());
                let faction = self.factions.iter().find(|faction| Some(&faction.id) == id);
                let verb = match fate {
                    _ if !is_lit => "",
                    Fate::Slain if are_any_left => "fought",
                    Fate::Slain => "killed",
                    Fate::Cleared => "overcame",
                    Fate::Fled => "routed",
                    Fate::Friendly => "made friends with",
                };
                Deed {
                    experience,
                    beat: if faction.is_some() { Beat::OutcomeWithAFaction } else { Beat::Outcome },
                    verb: verb.into(),
                    object: faction.map_or(format!("the {kinds}"), |faction| faction.name.clone()),
                    ..deed(DeedKind::Meeting, &words, if is_lit { &words } else { "" })
                }
            }
            Exploit::Meddled { thing, deed: act } => {
                let words = format!("The {thing}: chose to {act}");
                let verb = format!("came to the {thing}, and chose to {act}");
                Deed { verb, ..deed(DeedKind::Learned, &words, &words) }
            }
            Exploit::FellInPit { place, damage } => {
                let harm = harm_in_words(damage);
                let fall = deed(
                    DeedKind::Meeting,
                    &format!("Fell into the pit in {place}{harm}"),
                    &format!("Fell into a pit{harm}"),
                );
                Deed { verb: "fell into a pit".into(), ..fall }
            }
            Exploit::Took { haul, worth, from } => {
                let as_it_is = format!("{}, from {from}", haul_as_it_is(&haul));
                let deed = deed(DeedKind::Treasure, &as_it_is, &haul_as_it_looks(&haul));
                Deed { worth, haul: Some(Box::new(haul)), ..deed }
            }
        };
        self.telling.journal.push(deed);
    }
}

/// The players know a room by their own number, and by the first thing that they were told of it.
fn their_room(number: u32, look: &str) -> String {
    match opening_clause(look) {
        "" => format!("room {number}"),
        seen => format!("room {number} ({seen})"),
    }
}
