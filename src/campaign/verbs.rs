//! Every action, as it is written and what it is for.

use crate::dungeon::Procedure;

pub struct Verb {
    pub usage: &'static str,
    pub meaning: &'static str,
}

impl Verb {
    pub fn word(&self) -> &'static str {
        self.usage.split(' ').next().unwrap_or_default()
    }
}

macro_rules! verbs {
    ($($usage:literal => $meaning:literal,)*) => { &[$(Verb { usage: $usage, meaning: $meaning }),*] };
}

const UNDERWORLD: &[Verb] = verbs! {
    "extend [N]" => "Build the next level, or N of them, onto the unbuilt ways down",
    "offshoot LEVEL" => "Add a small side level to a level",
    "between LEVEL" => "Put a whole level between this one and the next",
    "construct LEVEL" => "Widen a level's sheet, with passages that stop at its working edge",
    "finish LEVEL" => "Build beyond that edge",
};

const POINTCRAWL: &[Verb] = verbs! {
    "go EXIT|ROOM" => "Through an exit, by its letter; or to a known room, by its number",
    "back" => "To the room that this one was first entered from",
    "force EXIT" => "Burst through a locked exit, noisily",
    "clear [CREATURE] [HOW]" => "Mark creatures as dealt with: HOW is slain, fled or friendly",
    "take" => "Pick up the keys and the treasure here",
    "search" => "The same in a turn, which also finds secret ways",
    "stay" => "Let a turn pass",
    "leave" => "Walk out of the dungeon",
    "enter" => "Go in again",
    "budget N|off" => "Have the dungeon close at N rooms",
    "unroll [N]" => "Roll out all the rest now",
    "reroll TABLE [in ROOM]" => "Roll the contents, exits, room or hazard again",
    "pick EXIT" => "Spend a turn picking its lock",
};

const DEPTHCRAWL: &[Verb] = verbs! {
    "deeper" => "To a new location, one layer down",
    "back" => "Along the line that led here; from the first location, out",
    "go EXIT|PLACE" => "Along any other line, by its letter or by where it leads",
    "stay" => "Spend a turn here, and roll its event",
    "meander" => "Wander off, and lose the way",
    "careless" => "Roll events on the smaller die from now on; or add the word to one move",
    "careful" => "Roll them on the full die again",
    "encounter" => "Roll an encounter now",
    "clear [NAME]" => "A resident is gone",
    "leave [ENTRANCE]" => "By a way out that is here",
    "enter [ENTRANCE] [LAYER]" => "Begin a new visit, with a new map",
    "reroll TABLE" => "Roll the location, detail, event or encounter again",
};

const CRAWL: &[Verb] = verbs! {
    "pick TABLE ROW" => "Choose that result by hand, by its number or name",
    "link PLACE [one way]" => "Draw a line from here",
    "put PLACE|outside" => "Move the party, with no time or rolls",
    "note TABLE ROW: TEXT" => "A note that comes up with that row, on every visit",
};

const ANY: &[Verb] = verbs! {
    "note [PLACE:] TEXT" => "A note on a place",
    "forget [PLACE|TABLE ROW]" => "Rub its notes out",
    "pack NAME|PATH" => "Bring in a newer copy of a pack, or lay another over the rest",
};

pub fn verbs(procedure: Procedure) -> impl Iterator<Item = &'static Verb> {
    let own = match procedure {
        Procedure::Underworld => [UNDERWORLD, &[]],
        Procedure::Pointcrawl => [POINTCRAWL, CRAWL],
        Procedure::Depthcrawl => [DEPTHCRAWL, CRAWL],
    };
    own.into_iter().flatten().chain(ANY)
}
