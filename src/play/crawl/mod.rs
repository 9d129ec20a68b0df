//! What the two crawls share:
//! their settings, an action in the making, and the names that a referee types.

mod boss;
mod by_hand;
mod naming;
mod play;
mod rules;

pub use boss::{pass_on_boss, settle_boss};
pub use naming::{Asked, exit_called, exits_of, place_called, row_called};
pub use play::Play;
pub use rules::Rules;

use crate::dungeon::{Model, Way};

/// What a small box leaves out of a [`destination`].
pub const NEW_LOCATION: &str = "a new location on ";

/// Where a way leads from `here`, as the referee knows it.
pub fn destination(model: &Model, way: &Way, here: &str) -> String {
    let Some(there) = way.beyond(here).map(|id| model.place(id)) else {
        return match (&way.exit.to_name, &way.exit.to_zone, way.to_depth) {
            (Some(name), ..) => format!("to {name}"),
            (_, Some(zone), _) if model.place(here).location.zone.is_none() => {
                format!("into the {}", zone.trim_start_matches("The "))
            }
            (.., Some(layer)) => format!("to {NEW_LOCATION}layer {layer}"),
            _ => "unexplored".into(),
        };
    };
    match &way.leads {
        Some(outside) if there.is_surface() => format!("out to {outside}"),
        None if there.is_surface() => "out".into(),
        _ => format!("to {}", there.label()),
    }
}
