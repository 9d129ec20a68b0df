//! The kinds of note that an entry has.

use serde::Serialize;

/// The kinds after the bar are only on the card of a party's place.
macro_rules! note_kinds {
    ($($kind:ident)* | $($in_play:ident)*) => {
        #[derive(Clone, Copy, PartialEq, Serialize)]
        pub enum NoteKind {
            $($kind,)*
            $(#[cfg(feature = "app")] $in_play,)*
        }

        impl NoteKind {
            pub fn label(self) -> &'static str {
                match self {
                    $(Self::$kind => stringify!($kind),)*
                    $(#[cfg(feature = "app")] Self::$in_play => stringify!($in_play),)*
                }
            }
        }
    };
}

note_kinds! {
    Alarm Cache Closer Clue Contents Creatures Custom Detail Doors Earlier Encounter Event Exits
    Faction Goal Hallways Hazard Height Hoard Jewels Key Link Magic Named Note Pending Prize Referee
    Resident Rolled Secret Treasure Trick Want Water
    | Chase Coming Fear Greeting Knows Morale Offer Reaction Roused Seen Wandering
}
