//! What happens in a pointcrawl or a depth-crawl.

use super::narrator::Narrator;
use super::phrases::lead_in_words;
use crate::dungeon::{Finding, Topic};
use crate::event::{CrawlEvent, DepthcrawlEvent, Egress, Gait, PointcrawlEvent, Whereabouts};
use crate::words::{bare, counted, listed, sentence};

impl Narrator<'_> {
    pub fn crawl(&mut self, event: CrawlEvent) {
        use CrawlEvent::*;
        match event {
            Remark(remark) => self.tell_as_written(format!("({})", sentence(&remark.to_string()))),
            Stranded => self.tell("They are stranded: no line leads home"),
            HasAWayHome => self.tell("They have a way home again"),
            Put(place) => self.tell(format!("The party is put in {place}")),
            Added { place, exit, from } => {
                self.tell(format!("Added {place}, behind exit {exit} of {from}"))
            }
            Removed(place) => self.tell(format!("Removed {place}")),
            Linked { exit, from, to, one_way } => {
                let of = from.map(|from| format!(" of {from}")).unwrap_or_default();
                self.tell(format!("Exit {exit}{of} now leads to {to}{}", if_one_way(one_way)));
            }
            Unlinked([one, other]) => {
                self.tell(format!("Erased the line between {one} and {other}"))
            }
        }
    }

    pub fn pointcrawl(&mut self, event: PointcrawlEvent) {
        use PointcrawlEvent::*;
        match event {
            CameIn(room) => self.tell(format!("The party comes in at {room}")),
            Went { exit, to, is_a_return } => {
                let by = exit.map(|exit| format!(" by exit {exit}")).unwrap_or_default();
                match is_a_return {
                    true => self.tell(format!("The party goes back{by} to {to}")),
                    false => self.tell(format!("The party goes{by} into {to}")),
                }
            }
            Looped { exit, far_exit, to } => {
                self.tell(format!(
                    "Exit {exit} makes a loop, and comes out at exit {far_exit} of {to}"
                ));
                self.tell("What gave the clue has moved on");
            }
            PassedThrough(rooms) => {
                let in_words = |(room, has_company): &(String, bool)| match has_company {
                    true => format!("{room} (whose creatures are still there)"),
                    false => room.clone(),
                };
                let turns = counted(rooms.len(), "turn", "turns");
                let rooms = listed(&rooms.iter().map(in_words).collect::<Vec<_>>());
                self.tell(format!("The party spends {turns} passing through {rooms}"));
            }
            Left => self.tell_all("The party leaves the dungeon"),
            TurnPassed => self.tell_all("A turn passes"),
            Saw { look, signs, bands, exits } => {
                self.say(look);
                signs.into_iter().for_each(|sign| self.say(sign));
                if !bands.is_empty() {
                    self.say(format!("Here: {}", self.bands(&bands)));
                }
                for (exit, way) in exits {
                    self.say_as_the_card_does(format!("Exit {exit}: {}", way.looks()));
                }
            }

            Furnished(room) => self.tell(format!("It is now {room}")),
            Empty => self.tell("It is empty"),
            Holds { row } => self.tell_as_the_card_does(format!("In it: {row}")),
            Hazard { name } => self.tell(format!("Hazard: {name}")),
            Exits { count: 0 } => self.tell("No exits"),
            Exits { count } => self.tell(counted(count, "exit", "exits")),

            KeyUsed { exit, key } => self.tell_all(format!("They open exit {exit} with {key}")),
            LockPicked { exit } => {
                self.tell_all(format!("After a turn's work, exit {exit} is unlocked"))
            }
            Forced { exit } => {
                self.tell(format!("They force exit {exit}"));
                self.tell("It is noisy: whatever is near has heard, and is not surprised");
                self.say("It gives way, with a great noise");
            }
            Found { is_a_search, haul, keys, exits } => {
                let goods = haul.goods.into_iter().map(|thing| thing.name);
                let exits = exits.iter().map(|exit| format!("a secret way, exit {exit}"));
                let found: Vec<String> = goods.chain(keys).chain(exits).collect();
                let found = if found.is_empty() { "nothing".into() } else { listed(&found) };
                match is_a_search {
                    true => self.tell_all(format!("A turn's search finds {found}")),
                    false => self.tell_all(format!("They take {found}")),
                }
            }

            BossMet { name } => {
                let one = self.beast(&name).map_or(name.as_str(), |beast| beast.called(1));
                self.tell(format!("This is the boss: {one}"));
            }
            BossDealtWith => self.tell("That was the boss: the party has done what it came for"),
            BossIs { name } => self.tell(format!("The boss is now {name}")),
            BossIsNowIn(room) => self.tell(format!("The boss is now the one in {room}")),
            NoBoss => {
                self.tell("The dungeon has no boss now");
                self.tell("To name one, write (the boss) after a room's creature");
            }

            Budget { rooms: None } => {
                self.tell("The dungeon has no budget now, and may go on for ever")
            }
            Budget { rooms: Some(rooms) } => self.tell(format!(
                "The dungeon will close at {}",
                counted(rooms as usize, "room", "rooms")
            )),
            Unrolled { rooms, boss } => {
                let made = counted(rooms, "more room is", "more rooms are");
                self.tell(format!("{made} rolled, and the dungeon is whole"));
                boss.into_iter().for_each(|lair| self.tell(format!("The boss is in {lair}")));
            }
            Closed { rooms } => {
                let rooms = counted(rooms, "room", "rooms");
                self.tell(format!("No exit is left open: the dungeon has closed, at {rooms}"));
            }
        }
    }

    pub fn depthcrawl(&mut self, event: DepthcrawlEvent) {
        use DepthcrawlEvent::*;
        match event {
            VisitBegan { number, entrance, layer } => {
                let from = entrance.map(|name| format!(" from {name}")).unwrap_or_default();
                self.tell(format!("Visit {number}. The party comes in{from}, on layer {layer}"));
            }
            Went { gait, by, to } => {
                let goes = match gait {
                    Gait::Deeper => "goes deeper",
                    Gait::NoLower => "can go no lower, and goes on",
                    Gait::Back => "goes back",
                    Gait::Onward => "goes",
                };
                let by = if by.is_empty() { by } else { format!(" by {by}") };
                self.tell(format!("The party {goes}{by} to {}", on_the_map(&to)));
            }
            Stayed(place) => self.tell(format!("The party stays in {place}")),
            Meandered(to) => {
                self.tell(format!("The party meanders, and comes to {}", on_the_map(&to)));
                self.tell("They do not know how deep they are");
                self.say("You lose your way, and cannot tell how deep you have come");
            }
            Left(egress) => {
                self.tell(match egress {
                    Egress::Unnamed => "The party leaves".into(),
                    Egress::Named(outside) => format!("The party leaves, to {outside}"),
                    Egress::AnyEntrance => {
                        "The party leaves, to whichever entrance they choose".into()
                    }
                });
                self.tell_each("The next visit will draw a new map", "You are out");
            }
            Crossed { region, hallways } => {
                self.tell_each(format!("They cross into {region}"), hallways)
            }
            FoundBearings => {
                self.tell_each("They have their bearings again", "You have your bearings again")
            }
            Returned { name } => {
                self.say(format!("You are in {} again", name.as_deref().unwrap_or("this place")))
            }
            Attended { careless, dice } => {
                let manner = if careless { "pays no attention" } else { "explores" };
                self.tell(format!("The party {manner}: events are rolled on {dice}"));
            }

            Rolled(finding) => self.finding(&finding),
            Replaced { name } => self.tell(format!("In place of \"{name}\":")),
            Settled => self.tell("It lives here"),
            Residents(names) => self.tell(format!("Living here: {}", listed(&names))),
            ResidentsGone(names) => self.tell(format!("No longer living here: {}", listed(&names))),

            WayOpened { exit, name, lead, one_way, or_out } => {
                let to = lead_in_words(&lead);
                let or = or_out.map(|outside| format!(", or out to {outside}: you pick"));
                let or = or.unwrap_or_default();
                self.tell(format!("Exit {exit}, {name}, leads {to}{}{or}", if_one_way(one_way)));
            }
            WayIsIdle { name } => {
                self.tell(format!("{name} has nowhere to lead yet, and stands idle"))
            }
            AlreadyIn { name } => self.tell(format!("They are in {name} already")),
            WayLost { exit: Some(exit), lead } => {
                self.tell(format!("Exit {exit}, {}, is gone", lead_in_words(&lead)));
                self.say(format!("Exit {exit} is gone"));
            }
            WayLost { exit: None, lead } => {
                self.tell(format!("The way that they came by, {}, is gone", lead_in_words(&lead)));
                self.say("The way that you came by is gone");
            }
            NoWayToLose => self.tell("There is no exit here to lose, so it is only scenery"),
        }
    }

    fn finding(&mut self, finding: &Finding) {
        let label = match finding.topic {
            Topic::Location => "Location",
            Topic::Detail => "Detail",
            Topic::Encounter => "Encounter",
            Topic::Pending => "To be met here next",
            _ => "Event",
        };
        let foretold = finding.foretold().filter(|_| finding.since.is_some());
        let waited = foretold.map(|how| format!(", as {how}")).unwrap_or_default();
        self.tell(format!("{label}: {}{waited}", finding.name));
        match finding.topic {
            Topic::Pending => {}
            Topic::Event => self.say(&finding.seen),
            _ if finding.is_private => self.say(&finding.seen),
            _ if finding.seen.is_empty() => self.say(bare(&finding.name)),
            _ => self.say(&finding.seen),
        }
    }
}

fn if_one_way(one_way: bool) -> &'static str {
    if one_way { ", one way" } else { "" }
}

/// Such as "4 (Ballroom), on layer 2".
fn on_the_map(Whereabouts { place, has_a_name, layer, zone }: &Whereabouts) -> String {
    let zone = zone.as_ref().map(|zone| format!(" of the {zone}")).unwrap_or_default();
    let word = if *has_a_name { "" } else { "location " };
    format!("{word}{place}, on layer {layer}{zone}")
}
