//! Parts of sentences that more than one telling uses.

use crate::dungeon::Treasure;
use crate::event::{Lead, Means, Seeming, SheetStart};

pub fn lead_in_words(lead: &Lead) -> String {
    match lead {
        Lead::Place(place) => format!("to {place}"),
        Lead::Named(name) => format!("to {name}"),
        Lead::Zone(zone) => format!("into the {}", zone.trim_start_matches("The ")),
        Lead::NewLocation { layer } => format!("to a new location on layer {layer}"),
        Lead::Unexplored => "unexplored".into(),
        Lead::Out { to: Some(outside) } => format!("out to {outside}"),
        Lead::Out { to: None } => "out".into(),
    }
}

pub fn seeming_in_words(seeming: Seeming) -> String {
    match seeming {
        Seeming::Passage => "passage".into(),
        Seeming::Door => "door".into(),
        Seeming::SecretDoor => "secret door".into(),
        Seeming::Portcullis => "portcullis".into(),
        Seeming::Up { noun } => format!("{noun} up"),
        Seeming::Down { noun } => format!("{noun} down"),
    }
}

pub fn means_in_words(means: Means) -> String {
    match means {
        Means::Trick(kind) => kind.name().to_lowercase(),
        Means::Way { noun } => noun.into(),
    }
}

pub fn start_in_words(start: &SheetStart) -> String {
    match start {
        SheetStart::Under { entrance } => format!("under {entrance}"),
        SheetStart::By { way, from_sheet } => {
            format!("by the {} from sheet {}", seeming_in_words(*way), from_sheet + 1)
        }
        SheetStart::Sinking => "where the room sank to".into(),
        SheetStart::Slide => "at the foot of the slide".into(),
        SheetStart::Transporter => "somewhere else".into(),
        SheetStart::FirstPutDown => "where they began".into(),
        SheetStart::PutDown => "another part".into(),
        SheetStart::AnotherLevel => "another level".into(),
    }
}

/// To follow "they fall".
pub fn harm_in_words(damage: Option<i64>) -> String {
    damage.map_or(", unhurt".into(), |damage| format!(", for {damage} damage"))
}

pub fn haul_as_it_is(haul: &Treasure) -> String {
    haul.listed(|magic| magic.name.clone())
}

/// The players are not told which things are magic, or what they do.
pub fn haul_as_it_looks(haul: &Treasure) -> String {
    haul.listed(|magic| format!("something curious ({})", magic.kind))
}

/// Such as "resented (-1)".
pub fn standing_in_words(standing: i32) -> String {
    let word = match standing {
        ..=-3 => "at war",
        -2 => "hated",
        -1 => "resented",
        0 => return "none either way".into(),
        1 => "liked",
        2 => "trusted",
        3.. => "honoured",
    };
    format!("{word} ({standing:+})")
}
