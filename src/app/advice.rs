//! What a user of the app can do about an error. It speaks of no command or flag.

use serde_json::{Value, json};

use crate::error::{Error, ErrorKind};
use crate::words::sentence;

/// As the scripts read it.
pub fn trouble(error: &Error) -> Value {
    json!({ "error": sentence(&error.to_string()), "hint": advice(error) })
}

pub fn advice(error: &Error) -> String {
    sentence(match error.kind() {
        ErrorKind::Plain { hint } => hint,
        ErrorKind::NotNow => "choose from what is offered",
        ErrorKind::NotAnAction { .. } => "use its button, or click the place on the map",
        ErrorKind::OnlyAtThePrompt => "the actions are listed under this box",
        ErrorKind::PackNotHere => "use the Tables page",
        ErrorKind::Barred(obstacle) => return format!("They can try: {}.", obstacle.remedy()),
        ErrorKind::Unbuilt { .. } => "walk them to it, and take that exit",
        ErrorKind::NoFoot { .. } => "under Draw, draw a room there and choose Join it up",
        ErrorKind::NoRoute => "take an exit; or put them there",
        ErrorKind::NoSpikes => "give them some, under The party",
        ErrorKind::CannotClimb => "they can be hauled out",
        ErrorKind::Locked { .. } => "they can pick it, force it, or look for a key",
        ErrorKind::NotFoundYet => "it is secret; a search finds it",
        ErrorKind::StillInside => "have them leave first",
        ErrorKind::TooFar { next, .. } => return format!("Go to {next} first; or put them there."),
        ErrorKind::NothingToRollAgain { .. } => "pick one by hand, under Any other action",
        ErrorKind::OffTheSheet { .. } => "keep to the paper, or give the level a larger sheet",
        ErrorKind::LeadsToItself => "have it lead to another level, or to another spot",
        ErrorKind::NoSecondPassage { .. } => "drag from one straight passage to another",
        ErrorKind::NothingSound => "try another level, or a larger sheet",
        ErrorKind::NoSuchTable => "check its name against our own packs",
        ErrorKind::NeedlessOption(_) | ErrorKind::NoFloorPlan => "choose another kind of export",
        ErrorKind::NotAGraph => "choose a book, a web page or a picture",
        ErrorKind::TooManyPixels { .. } => "make it narrower",
        ErrorKind::TooManyPages => "choose a room on the map first, and print that",
        #[cfg(feature = "cli")]
        ErrorKind::FileExists => "choose another name",
        ErrorKind::NotADungeon => "check that it is the right file",
        #[cfg(feature = "cli")]
        ErrorKind::Damaged { .. } => "restore one of its backups, on the home page",
    })
}
