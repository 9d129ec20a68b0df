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
    "go EXIT|PLACE [build]" => "By a letter or a direction; or to a place by the shortest known route. Add build for an unbuilt way",
    "back" => "By the way that they came",
    "leave" => "For the surface",
    "flee [EXIT]" => "At twice the pace, with no mapping",
    "force EXIT" => "Force a door, and go through",
    "spike [EXIT]" => "Hold a door open",
    "listen [EXIT]" => "Listen at a door",
    "search" => "A turn, for secret doors, pits and caches",
    "touch" => "Touch the thing that is here",
    "climb" => "Out of a pit with spikes, or down into one; or haul",
    "rest [TURNS]" => "Let time pass; or wait",
    "slain [N] [CREATURE]" => "All of them, or so many. Or fled, friendly or clear",
    "take [PART]" => "The treasure; or such as 500 sp and gems, or one piece by its name",
    "party ..." => "Such as: size 5 elf no dwarf laden torches 6 oil 2 spikes 12",
    "put PLACE|outside" => "Move the party, with no time or rolls",
    "solved" => "They have worked it out: put their map right, or end an illusion",
    "record ROOMS" => "A game on paper, such as: 1-3 4 7 cleared 4 looted 4 7",
    "revamp LEVEL [METHOD...]" => "Propose passages, rooms, edge, restock, reverse, offshoot or all; add apply to do it",
    "reroll [PLACE]" => "Roll its creatures and treasure again",
    "lock [PLACE]" => "Keep revamps and re-rolls off it; or unlock",
    "extend [N]" => "Build the next level, or N of them, onto the unbuilt ways down",
    "offshoot LEVEL" => "Add a small side level to a level",
    "between LEVEL" => "Put a whole level between this one and the next",
    "construct LEVEL" => "Widen a level's sheet, with passages that stop at its working edge",
    "finish LEVEL" => "Build beyond that edge",
    "draw LEVEL room P Q" => "P and Q are corners, like 2,2 8,6: squares across and down. Or cave, water, chasm or dais",
    "draw LEVEL round P R" => "With a centre and a radius; or polygon P R SIDES",
    "draw LEVEL passage P Q..." => "Through the middles of squares, like 4.5,3.5 12.5,3.5; add a number for its width",
    "draw LEVEL door P" => "Or double, locked or secret door, portcullis, opening or wall",
    "draw LEVEL stairs P" => "Or spiral, shaft, chimney or tunnel. Add: to up, to surface, or to LEVEL [Q]",
    "draw LEVEL THING P" => "Any trick, such as nexus or pit; or furniture, such as altar",
    "label LEVEL P TEXT" => "Words on the map; or label LEVEL move P Q, to move those at P",
    "move PLACE X,Y [P]" => "By so many squares east and south; or only its furniture that is at P",
    "resize PLACE P Q" => "To fit between two corners",
    "divide LEVEL P Q" => "Put a wall with a door through a room",
    "erase PLACE|LEVEL P [Q]" => "A place; or what is at a point, or between two corners",
    "fill LEVEL DISTRICT P Q" => "Have the dice dig such as crypts or caverns between two corners",
    "roll LEVEL" => "Roll all of it again but what is drawn by hand, locked, edited or a landing",
    "stock LEVEL" => "Fill the rooms that are still empty",
    "join LEVEL" => "Dig passages between its parts, and bring out the ways that wait above",
    "renumber LEVEL" => "Number its key afresh",
    "level add [WxH]" => "A blank level. Or level 2 remove, level 2 size WxH, level 2 name: TEXT",
};

const POINTCRAWL: &[Verb] = verbs! {
    "go EXIT|ROOM" => "Through an exit, by its letter; or to a known room, by its number",
    "back" => "To the room that this one was first entered from",
    "force EXIT" => "Burst through a locked exit, noisily",
    "clear [N] [CREATURE] [HOW]" => "Mark creatures as dealt with: HOW is slain, fled or friendly",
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
    "add [NAME] [from PLACE]" => "A new place, off this one or another. With no name, it is rolled",
    "remove PLACE" => "Take it off the map, with its lines",
    "link [PLACE to] PLACE" => "Draw a line from here, or between two places; add one way",
    "unlink [PLACE to] PLACE" => "Erase it",
    "put PLACE|outside" => "Move the party, with no time or rolls",
    "note TABLE ROW: TEXT" => "A note that comes up with that row, on every visit",
};

const ANY: &[Verb] = verbs! {
    "note [PLACE:] TEXT" => "A note on a place",
    "forget [PLACE|TABLE ROW]" => "Rub its notes out",
    "set [PLACE] PART: TEXT" => "Its name, description, creatures or doing; in an Underworld, silver, gold, gems, jewellery, magic, container or cache",
    "rename NAME" => "The dungeon's name",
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
