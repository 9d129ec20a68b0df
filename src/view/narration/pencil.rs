//! What the referee is told of their drawing.

use super::narrator::Narrator;
use crate::dungeon::PlaceKind;
use crate::event::{LevelPart, PencilEvent};
use crate::words::{counted, listed, with_article};

impl Narrator<'_> {
    pub fn pencil(&mut self, event: PencilEvent) {
        self.tell(in_words(event));
    }
}

fn in_words(event: PencilEvent) -> String {
    use PencilEvent::*;
    match event {
        RoomDrawn { kind: PlaceKind::Cavern, place } => format!("Drew cave {place}"),
        RoomDrawn { place, .. } => format!("Drew room {place}"),
        PassageDrawn { was_in_rock, rooms } => {
            let reach =
                if rooms.is_empty() { String::new() } else { format!(", to {}", listed(&rooms)) };
            format!("Drew a {}{reach}", if was_in_rock { "passage" } else { "door" })
        }
        DoorHung { way, between } => {
            format!("There is now {} between {}", with_article(way), listed(&between))
        }
        WalledUp { way } => format!("Walled up the {way}"),
        Furnished { thing, place } => format!("Put {} in {place}", with_article(thing.word())),
        Spread(thing) => format!("Drew the {}", thing.word()),
        TrickPlaced { kind, place } => {
            format!("Placed the {} in {place}", kind.name().to_lowercase())
        }
        Labelled { text, level } => format!("Wrote \"{text}\" on level {level}"),

        Joined { way, from, to: Some(to) } => format!("Joined {from} to {to} by the {way}"),
        Joined { way, from, to: None } => {
            format!("Joined {from} to a level that is not yet built by the {way}")
        }
        CameOut { way, from, to } => format!("The {way} from {from} now comes out in {to}"),
        WaitingWaysCameOut { count } => {
            counted(count, "way from above comes", "ways from above come") + " out here now"
        }
        StairsCut { level, place } => {
            format!("Level {level} had no way down, so stairs are cut in {place}")
        }
        NoRoomForStairs { level } => format!(
            "Level {level} has no room that stairs could be cut in, so draw a way down yourself"
        ),

        Moved(place) => format!("Moved {place}"),
        Resized(place) => format!("Resized {place}"),
        Divided(parts) => format!("Divided it into {}", listed(&parts)),
        ThingMoved(thing) => format!("Moved the {}", thing.word()),
        LabelMoved { text } => format!("Moved the label \"{text}\""),
        NoRoomFor(things) => {
            let mut things: Vec<String> =
                things.iter().map(|thing| with_article(&thing.name())).collect();
            things.dedup();
            format!("There is no room left for {}. Undo brings that back", listed(&things))
        }
        StillLinesUp { way, with } => format!("The {way} still lines up with its end in {with}"),
        NowWinds { way, to } => {
            format!("The {way} cannot go straight to {to} now, and winds there instead")
        }
        DoorsLost { ways } => {
            let ways: Vec<String> = ways.into_iter().map(with_article).collect();
            format!("What no longer meets it is walled up: {}", listed(&ways))
        }
        JoinedAfresh => "A new passage joins it to the rest".into(),

        Erased { place, had_words: false } => format!("Erased {place}"),
        Erased { place, had_words: true } => {
            format!("Erased {place}, with what you wrote in it. Undo brings it back")
        }
        AreaErased { rooms, passages, spared } => {
            let rooms = counted(rooms, "room", "rooms");
            let passages = counted(passages, "stretch of passage", "stretches of passage");
            let erased = format!("Erased {rooms} and {passages}");
            match spared.is_empty() {
                true => erased,
                false => format!(
                    "{erased}. What you have locked or written in stays: {}",
                    listed(&spared)
                ),
            }
        }
        LabelErased { text } => format!("Erased the label \"{text}\""),
        ThingErased(thing) => format!("Erased the {}", thing.word()),
        WayErased { way } => format!("Erased the {way}, at both ends"),
        WayGone { way, from } => format!("The {way} in {from} is gone"),
        TrickGone(kind) => format!("The {} is gone", kind.name().to_lowercase()),

        Filled { district, rooms } => {
            format!("Filled it with the {}: {}", district.word(), counted(rooms, "room", "rooms"))
        }
        Rolled { level, rooms, rooms_kept } => {
            let rolled =
                format!("Rolled {} on level {level}", counted(rooms, "new room", "new rooms"));
            match rooms_kept {
                0 => rolled,
                _ => format!("{rolled}. {} as before", counted(rooms_kept, "room is", "rooms are")),
            }
        }
        Stocked { rooms, lairs, hoards } => {
            let rooms = counted(rooms, "empty room", "empty rooms");
            format!("Stocked {rooms}: {lairs} with creatures, and {hoards} with treasure")
        }
        PartsJoined { passages } => format!(
            "Dug {} between the parts of the level",
            counted(passages, "passage", "passages")
        ),
        Renumbered { level, entries } => {
            format!("Numbered the {} of level {level} afresh", counted(entries, "entry", "entries"))
        }

        LevelAdded { level, size: [width, height] } => {
            format!("Level {level} is a blank sheet of {width} by {height}")
        }
        LevelChanged { level, part } => {
            let part = match part {
                LevelPart::Name => "name",
                LevelPart::Description => "description",
                LevelPart::Size => "size",
            };
            format!("Changed the {part} of level {level}")
        }
        LevelRemoved(level) => format!("Removed {}", level.title()),
        LevelImported { name, level, rooms } => {
            format!("Brought in {name} as level {level}, with {}", counted(rooms, "room", "rooms"))
        }
    }
}
