//! What every page has: its head and its bar.

use maud::{DOCTYPE, Markup, html};

use super::advice::advice;

use crate::error::Error;
use crate::words::sentence;

/// `script` names the page's own, and `styles` its sheets.
pub fn page(title: &str, script: &str, styles: &[&str], body: &Markup) -> String {
    let markup = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                title { (title) }
                link rel="icon" href="/assets/icon.svg";
                script src="/assets/theme.js" {}
                @for sheet in ["fonts", "base"].iter().chain(styles) {
                    link rel="stylesheet" href={ "/assets/" (sheet) ".css" };
                }
                script type="module" src={ "/assets/" (script) ".js" } {}
            }
            body class=(script) {
                (body)
                aside.notices aria-label="Notices" {
                    p #gone role="status" hidden {
                        b { "Undercroft has stopped. " }
                        "Nothing is lost. This page goes on by itself when it is started again."
                    }
                    div #notice role="alert" {}
                }
                noscript { "Undercroft needs JavaScript. Switch it on for this address." }
            }
        }
    };
    markup.into_string()
}

pub fn icon(name: &str) -> Markup {
    let path = match name {
        "undo" => "M8 4 3 9l5 5M3 9h11a6 6 0 0 1 0 12h-3",
        "redo" => "m16 4 5 5-5 5m5-5H10a6 6 0 0 0 0 12h3",
        "theme" => "M20 14.500A8.500 8.500 0 0 1 9.500 4 8.500 8.500 0 1 0 20 14.500z",
        "in" => "M5 12h14M12 5v14",
        "out" => "M5 12h14",
        "fit" => "M4 9V4h5m6 0h5v5m0 6v5h-5m-6 0H4v-5",
        "party" => "M12 2v4m0 12v4M2 12h4m12 0h4M12 6a6 6 0 1 0 0 12 6 6 0 0 0 0-12zm0 5.500v1",
        "close" => "m6 6 12 12M18 6 6 18",
        _ => "M3 21V11a9 9 0 0 1 18 0v10zm4 0v-3h4v-3h4v-3h6",
    };
    html! { svg.icon viewBox="0 0 24 24" aria-hidden="true" { path d=(path) {} } }
}

pub fn brand() -> Markup {
    html! {
        a.brand href="/" aria-label="Undercroft: your dungeons" {
            (icon("home")) span { "Undercroft" }
        }
    }
}

pub fn theme_button() -> Markup {
    html! {
        button.plain #theme type="button" aria-label="Light or dark" title="Light or dark" {
            (icon("theme"))
        }
    }
}

/// The bar of the pages that are not a dungeon's.
pub fn bar(is_in_a_browser: bool, current: &str) -> Markup {
    html! {
        header.bar {
            (brand())
            nav.modes aria-label="Pages" {
                @for (name, address) in [("Dungeons", "/"), ("Tables", "/tables")] {
                    a href=(address) aria-current=[(name == current).then_some("page")] { (name) }
                }
                @if is_in_a_browser { a href="manual/" { "Manual" } }
            }
            span.spring {}
            (theme_button())
        }
    }
}

/// A map that can be panned and zoomed.
pub fn viewer() -> Markup {
    html! {
        div #viewer tabindex="0" role="region"
            aria-label="Map. Arrow keys move it; plus and minus zoom" {
            div #sheet { div #map {} div #marks aria-hidden="true" {} }
        }
        div.zoom {
            @for (name, label) in [
                ("in", "Zoom in (+)"),
                ("out", "Zoom out (−)"),
                ("fit", "Show it all (0)"),
                ("party", "Find the party")
            ] {
                button type="button" data-zoom=(name) aria-label=(label) title=(label) {
                    (icon(name))
                }
            }
        }
    }
}

pub fn dialog(id: &str, title: &str, body: &Markup) -> Markup {
    html! {
        dialog id=(id) aria-label=(title) {
            div.heading {
                h2 { (title) }
                button.plain type="button" data-close aria-label="Close" { (icon("close")) }
            }
            (body)
        }
    }
}

pub fn sorry(error: &Error) -> String {
    let body = html! {
        main.sorry {
            h1 { "A dead end" }
            p { (sentence(&error.to_string())) }
            p { (advice(error)) }
            a.button href="/" { "Home" }
        }
    };
    page("A dead end", "page", &[], &body)
}
