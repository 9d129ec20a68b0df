//! Telling the referee where their work is kept, and when a browser holds too much that has no
//! copy.

use maud::{Markup, html};

use super::host::Host;
use super::http::link;
use crate::words::counted;

/// About an hour's play, or ten minutes' drawing.
const MANY_CHANGES: u32 = 25;

/// The page that says how to get the program. It is beside the site.
pub const THE_PROGRAM: &str = "manual/start.html";

pub fn whereabouts(host: &impl Host) -> Markup {
    match host.folder() {
        Some(folder) => html! {
            "Each dungeon is one file in " code { (folder) } ", and is saved as you go."
        },
        None => html! {
            "Your dungeons are saved as you go, " b { "in this browser, on this device" } ", and \
            nowhere else. Clearing its site data deletes them. " span #lasting {} " Download a \
            copy of any that you would miss; Import brings it back, here or in "
            a href=(THE_PROGRAM) { "the program" } "."
        },
    }
}

pub fn download_button(file: &str, label: &str) -> Markup {
    html! { button.plain type="button" data-download={ (link(file)) "copy" } { (label) } }
}

/// Nothing, until much has changed.
pub fn reminder(host: &impl Host, file: &str) -> Markup {
    let changes = host.changes_with_no_copy(file);
    html! {
        @if changes >= MANY_CHANGES {
            p.alert.reminder {
                (counted(changes as usize, "change is", "changes are")) " only in this browser. "
                (download_button(file, "Download a copy"))
            }
        }
    }
}
