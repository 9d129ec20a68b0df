//! The scripts and styles, which are part of the program.

use super::http::Response;
use crate::render::font_faces;

macro_rules! assets {
    ($($name:literal),* $(,)?) => {
        &[$(($name, include_str!(concat!("../../assets/app/", $name)))),*]
    };
}

/// All that the players' page needs.
const COMMON: &[(&str, &str)] = assets![
    "base.css",
    "map.css",
    "icon.svg",
    "theme.js",
    "line.js",
    "page.js",
    "viewer.js",
    "players.js"
];
const REFEREES: &[(&str, &str)] = assets![
    "home.css",
    "screen.css",
    "tables.css",
    "home.js",
    "rolling.js",
    "concept.js",
    "screen.js",
    "sight.js",
    "dialogs.js",
    "pencil.js",
    "gestures.js",
    "drawing.css",
    "record.js",
    "drafts.js",
    "editor.js",
    "dice.js",
    "pastes.js",
    "bringing.js",
    "days.js",
    "tables.js"
];
const CSS: &str = "text/css; charset=utf-8";
const DAY: u32 = 24 * 60 * 60;

pub(super) fn common<Scratch>(name: &str) -> Option<Response<Scratch>> {
    match name {
        "fonts.css" => Some(Response::of(CSS, font_faces()).kept_for(DAY)),
        _ => among(COMMON, name),
    }
}

pub fn any<Scratch>(name: &str) -> Option<Response<Scratch>> {
    among(REFEREES, name).or_else(|| common(name))
}

fn among<Scratch>(assets: &[(&str, &str)], name: &str) -> Option<Response<Scratch>> {
    let content_type = match name.rsplit('.').next() {
        Some("js") => "text/javascript; charset=utf-8",
        Some("svg") => "image/svg+xml",
        _ => CSS,
    };
    assets.iter().find(|(own, _)| *own == name).map(|(_, text)| Response::of(content_type, *text))
}
