//! The journal's lines, from which a recap is written.

use super::narrator::Narrator;
use super::phrases::{
    harm_in_words, haul_as_it_is, haul_as_it_looks, means_in_words, start_in_words,
};
use crate::dungeon::{Beat, Company, Creature, Deed, DeedKind, Fate, GAP_IN_A_ROUTE};
use crate::event::{Arrival, Exploit, SheetStart};
use crate::words::{listed, opening_clause, spelled_out, with_article};

const IN_THE_DARK: &str = "something in the dark";

impl Narrator<'_> {
    pub fn note_down(&mut self, turn: u32, exploit: Exploit) {
        let deed = |kind, referee: &str, players: &str| self.deed(kind, turn, referee, players);
        let step = |referee: &str, players: &str| deed(DeedKind::Route, referee, players);
        let beat = self.beat_of(&exploit).map(Box::new);
        let deed = match exploit {
            Exploit::Entered { room, theirs: Some((number, look)), .. } => {
                step(room.as_ref(), &their_room(number, &look))
            }
            Exploit::Entered { room, theirs: None, .. } => {
                step(room.as_ref(), "rooms that you did not map")
            }
            Exploit::CameUpon { passage } => step(passage.as_ref(), ""),
            Exploit::WentBy { means, start } => {
                step(&format!("by the {}", means_in_words(means)), &start_in_words(&start))
            }
            Exploit::WentUnnoticed(trick) => {
                step(&format!("by the {}, unnoticed", trick.name().to_lowercase()), "")
            }
            Exploit::Fled => step("in flight", "in flight"),
            Exploit::WasPutDown => step(GAP_IN_A_ROUTE, GAP_IN_A_ROUTE),
            Exploit::CameOut => step("out to the surface", "out to the surface"),
            Exploit::Met { bands, terms, place } => {
                let names = self.bands(&bands);
                let how = match terms.arrival {
                    Arrival::AtHome => "",
                    Arrival::Wandering => " wandering",
                    Arrival::Summoned => " answering an alarm",
                };
                let reaction = &terms.reaction;
                let seen = if terms.is_lit { self.looks(&bands) } else { IN_THE_DARK.into() };
                let truth = format!("{names}{how} in {place}, {reaction}");
                deed(DeedKind::Meeting, &truth, &format!("Met {seen}"))
            }
            Exploit::DealtWith { bands, fate, is_lit, .. } => {
                let words = format!("{}: {}", self.bands(&bands), fate.words());
                let worth = |band: &Creature| {
                    let each = self.beast(&band.name).and_then(|beast| beast.experience());
                    u64::from(each.unwrap_or(0)) * u64::from(band.count)
                };
                let experience = bands.iter().filter(|_| fate != Fate::Friendly).map(worth).sum();
                let seen = format!("{}: {}", self.looks(&bands), fate.words());
                let players = if is_lit { seen.as_str() } else { "" };
                Deed { experience, ..deed(DeedKind::Meeting, &words, players) }
            }
            Exploit::Meddled { thing, deed: act, .. } => {
                let words = format!("The {thing}: chose to {act}");
                deed(DeedKind::Learned, &words, &words)
            }
            Exploit::FellInPit { place, damage } => {
                let harm = harm_in_words(damage);
                deed(
                    DeedKind::Meeting,
                    &format!("Fell into the pit in {place}{harm}"),
                    &format!("Fell into a pit{harm}"),
                )
            }
            Exploit::Took { haul, worth, from } => {
                let as_it_is = format!("{}, from {from}", haul_as_it_is(&haul));
                Deed { worth, ..deed(DeedKind::Treasure, &as_it_is, &haul_as_it_looks(&haul)) }
            }
        };
        self.telling.journal.push(Deed { beat, ..deed });
    }

    /// For the players, who know creatures by their look where they have one.
    fn looks(&self, bands: &[Creature]) -> String {
        let look = |band: &Creature| band.as_seen().unwrap_or_else(|| self.band(band));
        listed(&bands.iter().map(look).collect::<Vec<_>>())
    }

    fn beat_of(&self, exploit: &Exploit) -> Option<Beat> {
        Some(match exploit {
            Exploit::Entered { mark, .. } => Beat::Entered { mark: mark.clone() },
            Exploit::WentBy { start: SheetStart::Under { entrance }, .. } => {
                Beat::WentDown { entrance: entrance.clone() }
            }
            Exploit::CameUpon { .. } => Beat::Entered { mark: None },
            Exploit::Fled => Beat::Fled,
            Exploit::Met { bands, terms, .. } => Beat::Met {
                company: if terms.is_lit { self.company(bands) } else { unseen() },
                is_wandering: terms.arrival != Arrival::AtHome,
                is_summoned: terms.arrival == Arrival::Summoned,
                temper: terms.reaction.temper,
            },
            Exploit::DealtWith { bands, fate, is_lit: true, are_any_left } => {
                let chief = bands.iter().find_map(|band| band.chief.clone());
                let chief = chief.filter(|_| *fate == Fate::Friendly);
                Beat::DealtWith {
                    company: Company { chief, doing: String::new(), ..self.company(bands) },
                    fate: *fate,
                    are_any_left: *are_any_left,
                }
            }
            &Exploit::Meddled { ref thing, ref deed, is_the_crux } => {
                Beat::Meddled { thing: thing.clone(), deed: deed.clone(), is_the_crux }
            }
            Exploit::FellInPit { .. } => Beat::FellInPit,
            Exploit::Took { haul, .. } => Beat::Took(haul.clone()),
            Exploit::DealtWith { is_lit: false, .. }
            | Exploit::WentBy { .. }
            | Exploit::WentUnnoticed(_)
            | Exploit::WasPutDown
            | Exploit::CameOut => return None,
        })
    }

    fn company(&self, bands: &[Creature]) -> Company {
        let by_name = |band: &Creature| {
            let beast = self.beast(&band.name);
            let name = beast.as_ref().map_or(&*band.name, |beast| beast.called(band.count));
            match band.count {
                1 => with_article(name),
                count => format!("{} {name}", spelled_out(count)),
            }
        };
        let looks = bands.iter().map(|band| band.as_seen().unwrap_or_else(|| by_name(band)));
        let id = bands.iter().find_map(|band| band.faction.as_ref());
        let faction = self.factions.iter().find(|faction| Some(&faction.id) == id);
        Company {
            count: bands.iter().fold(0, |all, band| band.count.saturating_add(all)),
            kinds: bands.iter().map(|band| band.name.clone()).collect(),
            looks: listed(&looks.collect::<Vec<_>>()),
            doing: match bands {
                [band] if band.look.is_some() && band.is_doing_whole => band.doing.clone(),
                _ => String::new(),
            },
            faction: faction.map(|faction| faction.name.clone()),
            chief: None,
        }
    }
}

fn unseen() -> Company {
    Company { looks: IN_THE_DARK.into(), ..Company::default() }
}

/// The players know a room by their own number, and by the first thing that they were told of it.
fn their_room(number: u32, look: &str) -> String {
    match opening_clause(look) {
        "" => format!("room {number}"),
        seen => format!("room {number} ({seen})"),
    }
}
