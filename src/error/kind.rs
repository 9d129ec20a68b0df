//! The kinds of error that a rule or a front end tells apart.

use std::fmt;

#[derive(Debug, Clone, PartialEq)]
pub enum ErrorKind {
    /// Its remedy speaks of no button, command or flag.
    Plain {
        hint: String,
    },

    /// The remedy is to do something else.
    NotNow,
    /// The word is a command of its own, such as `undo`.
    NotAnAction {
        word: String,
    },
    OnlyAtThePrompt,
    PackNotHere,

    Barred(Obstacle),
    /// The way at this position leads to what is not built.
    Unbuilt {
        way: usize,
    },
    /// A way waits for a level that is there, but has nowhere for it to come out.
    NoFoot {
        level: String,
    },
    NoRoute,
    NoSpikes,
    CannotClimb,
    Locked {
        exit: String,
        has_a_key: bool,
    },
    NotFoundYet,
    StillInside,
    /// Both places are given by their numbers.
    TooFar {
        next: String,
        goal: String,
    },
    NothingToRollAgain {
        table: &'static str,
    },

    OffTheSheet {
        size: [i32; 2],
    },
    LeadsToItself,
    NoSecondPassage {
        level: String,
    },
    NothingSound,
    NoSuchTable,

    /// An export was given an option that it has no use for.
    NeedlessOption(&'static str),
    NoFloorPlan,
    NotAGraph,
    TooManyPixels {
        widest: u32,
    },
    TooManyPages,
    #[cfg(feature = "cli")]
    FileExists,
    #[cfg(feature = "app")]
    NotADungeon,
    /// There is a backup to go back to.
    #[cfg(feature = "cli")]
    Damaged {
        path: String,
    },
}

/// What keeps a party in an Underworld from taking an exit.
#[derive(Debug, Clone, PartialEq)]
pub enum Obstacle {
    Held { until: u32 },
    NotFound { exit: String },
    InThePit,
    DownInThePit { exit: String },
    TakenByTouch { exit: String },
    Gone { exit: String, comes_back: bool },
    OneWay { exit: String },
    Stuck { exit: String },
}

impl Obstacle {
    /// What the party might try. Each is both an action's word and its button's.
    pub fn remedy(&self) -> String {
        match self {
            Self::Held { .. } => "wait".into(),
            Self::NotFound { .. } => "search".into(),
            Self::InThePit => "climb, or haul".into(),
            Self::DownInThePit { .. } => "climb".into(),
            Self::TakenByTouch { .. } => "touch".into(),
            Self::Gone { comes_back: true, .. } => "another exit, or rest".into(),
            Self::Gone { .. } | Self::OneWay { .. } => "another exit".into(),
            Self::Stuck { exit } => format!("force {exit}"),
        }
    }
}

impl fmt::Display for Obstacle {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Held { until } => write!(f, "the door is held until turn {until}"),
            Self::NotFound { exit } => write!(f, "the party has not found exit {exit}"),
            Self::InThePit => write!(f, "the party is in the pit"),
            Self::DownInThePit { exit } => write!(f, "exit {exit} is down in the pit"),
            Self::TakenByTouch { exit } => write!(f, "exit {exit} is taken by touching"),
            Self::Gone { exit, .. } => write!(f, "exit {exit} is not there now"),
            Self::OneWay { exit } => write!(f, "exit {exit} cannot be opened from this side"),
            Self::Stuck { exit } => write!(f, "exit {exit} must be forced"),
        }
    }
}
