//! What the referee is told of growth and of revamps.

use super::narrator::Narrator;
use crate::event::{BuiltLevel, GrowthEvent};
use crate::generate::{Method, RevampEvent, WayAt};
use crate::words::{WINDS, counted, listed};

impl Narrator<'_> {
    pub fn growth(&mut self, event: GrowthEvent) {
        use GrowthEvent::*;
        match event {
            Extended { built, ways_waiting } => {
                self.tell(format!("Built {}", levels(&built)));
                let ways = counted(ways_waiting, "way down is", "ways down are");
                self.tell(format!("{ways} still unbuilt"));
            }
            Offshoot { built, of } => {
                self.tell(format!("Built {}, as an offshoot of level {of}", levels(&built)))
            }
            Between { built, under } => {
                self.tell(format!("Built {}, between level {under} and the next", levels(&built)))
            }
            UnderConstruction { level, passages } => {
                let passages = counted(passages, "passage stops", "passages stop");
                self.tell(format!(
                    "Level {level} is under construction: {passages} at its working edge"
                ));
            }
            Finished { level, rooms: count } => self
                .tell(format!("Finished level {level}, with {} beyond its old edge", rooms(count))),
            Steered { danger, hoard } => self.tell(format!(
                "The way down that the party passes most comes to danger, in {danger}; \
                 the best hoard lies far from it, in {hoard}"
            )),
        }
    }

    pub fn revamp(&mut self, event: RevampEvent) {
        use RevampEvent::*;
        self.tell(match event {
            WalledUp { at: WayAt::InAPassage(passage), .. } => format!("{passage} is walled up"),
            WalledUp { way, at: WayAt::InAWall { wind, of } } => {
                format!("The {way} in the {} wall of {of} is walled up", WINDS[wind])
            }
            WalledUp { way, at: WayAt::Between(ends) } => {
                format!("The {way} between {} is walled up", listed(&ends))
            }
            DoorCut(ends) => format!("A new door joins {}", listed(&ends)),
            RoomFilled(room) => format!("{room} is filled with rubble, and is gone"),
            RoomDivided { room, other_half } => {
                format!("{room} is divided by a new wall, and its other half is {other_half}")
            }
            Restocked(rooms) => format!("There is something new in {}", listed(&rooms)),
            Reversed => "The level is turned about: north is south, and east is west. \
                 Its shafts and trapdoors now open on winding tunnels"
                .into(),
            EdgeExtended { rooms: count } => {
                format!("The map's edge is extended, with {}", rooms(count))
            }
            OffshootAdded { rooms: count } => {
                format!("An offshoot is added, with {}", rooms(count))
            }
            NothingCameOf(method) => why_nothing_came_of(method).into(),
            Unchanged { level } => format!("Level {level} is as it was"),
        });
    }
}

fn rooms(count: usize) -> String {
    counted(count, "room", "rooms")
}

fn levels(built: &[BuiltLevel]) -> String {
    let in_words =
        |level: &BuiltLevel| format!("level {}, {} ({})", level.id, level.name, rooms(level.rooms));
    listed(&built.iter().map(in_words).collect::<Vec<_>>())
}

fn why_nothing_came_of(method: Method) -> &'static str {
    match method {
        Method::Passages => "No passage could be blocked or opened",
        Method::Rooms => "No room could be divided or filled",
        Method::Restock => "No room was stocked afresh",
        Method::Reverse => "The level could not be turned about",
        Method::Edge => "The edge could not be extended",
        Method::Offshoot => "No offshoot could be added",
    }
}
