//! Advice for one who types actions: on the command line, or through the library.
//! The app has its own.

use super::kind::ErrorKind;

pub fn on(kind: &ErrorKind) -> String {
    match kind {
        ErrorKind::Plain { hint } => hint.clone(),
        ErrorKind::NotNow => "`undercroft show` says how things stand".into(),
        ErrorKind::NotAnAction { word } => {
            format!("it is a command of its own; write it like: undercroft {word} FILE")
        }
        ErrorKind::OnlyAtThePrompt => {
            "it works only in `undercroft play FILE`; `undercroft help do` lists the actions".into()
        }
        ErrorKind::PackNotHere => "use the app's Tables page, or `undercroft do`".into(),
        ErrorKind::Barred(obstacle) => format!("they can try: {}", obstacle.remedy()),
        ErrorKind::Unbuilt { .. } => "to build it and go on, add the word: build".into(),
        ErrorKind::NoFoot { level } => format!("draw a room there, and then: join {level}"),
        ErrorKind::NoRoute => {
            "take an exit by its letter; or skip the journey with: put PLACE".into()
        }
        ErrorKind::NoSpikes => "give them some with: party spikes 12".into(),
        ErrorKind::CannotClimb => "they can be got out with: haul".into(),
        ErrorKind::Locked { exit, has_a_key } => {
            let key = if *has_a_key { "; or they can find its key" } else { "" };
            format!("\"pick {exit}\" takes a turn, and \"force {exit}\" is noisy{key}")
        }
        ErrorKind::NotFoundYet => "it is secret; they find it with: search".into(),
        ErrorKind::StillInside => {
            "they go out with leave; or end the visit with: put outside".into()
        }
        ErrorKind::TooFar { next, goal } => {
            format!("the first is: go {next}. To skip the journey: put {goal}")
        }
        ErrorKind::NothingToRollAgain { table } => format!("choose one with: pick {table} 1"),
        ErrorKind::OffTheSheet { size: [width, height] } => {
            format!("keep between 0,0 and {width},{height}, or give the level a larger sheet")
        }
        ErrorKind::LeadsToItself => {
            "give it another level or another spot, like: to 2 9.5,4.5".into()
        }
        ErrorKind::NoSecondPassage { level } => {
            format!("write it like: draw {level} transporter-passage 4.5,3.5 20.5,9.5")
        }
        ErrorKind::NothingSound => "try another seed or level, or a larger sheet".into(),
        ErrorKind::NoSuchTable => "`undercroft table list` names those of a built-in pack".into(),
        ErrorKind::NeedlessOption(option) => format!("leave out --{option}"),
        ErrorKind::NoFloorPlan => "export its graph as png, or its key as pdf".into(),
        ErrorKind::NotAGraph => "use pdf, html, svg, png, markdown or json".into(),
        ErrorKind::TooManyPixels { widest } => format!("the most for it is --width {widest}"),
        ErrorKind::TooManyPages => "print one room at a time, with --room".into(),
        #[cfg(feature = "cli")]
        ErrorKind::FileExists => "choose another name, or add --force to replace it".into(),
        #[cfg(feature = "app")]
        ErrorKind::NotADungeon => {
            "make one with `undercroft new`, or bring JSON in with `undercroft import`".into()
        }
        #[cfg(feature = "cli")]
        ErrorKind::Damaged { path } => {
            format!("restore a backup: on the app's home page, or with `undercroft restore {path}`")
        }
    }
}

pub fn instead(moves: &[String], verbs: &[&str]) -> String {
    match moves {
        [] => format!("the actions are {}", verbs.join(", ")),
        _ => format!(
            "what can be done now: {}. `undercroft help do` has the referee's other actions",
            moves.join(", ")
        ),
    }
}
