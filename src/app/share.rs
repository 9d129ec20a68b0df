//! The dialog for the players' screen, and its link for phones.

use maud::{Markup, PreEscaped, html};
use qrcode::QrCode;
use qrcode::render::svg;
use serde::Deserialize;
use serde_json::{Value, json};

use super::host::Host;
use super::http::{Request, link};
use super::keeping::THE_PROGRAM;
use crate::error::Result;

#[derive(Deserialize)]
struct ShareRequest {
    on: Option<bool>,
}

pub fn dialog(host: &impl Host, file: &str, request: &Request) -> Result<Value> {
    let ShareRequest { on } = request.json()?;
    let shared = host.share(file, on)?;
    let markup = html! {
        p {
            "The players see their own map, as they would have drawn it, and nothing else. "
            "It follows each move."
        }
        div.row {
            a.button.chief href={ (link(file)) "players/" } target="_blank" {
                "Open it for a second monitor"
            }
        }
        @if host.is_a_browser() {
            p.aside {
                "Phones cannot follow it from here, since the dungeon never leaves this browser. \
                For that, download a copy under Export, and open it with "
                a href=(THE_PROGRAM) target="_blank" { "the program" } "."
            }
        } @else {
            label.switch {
                input #sharing type="checkbox" role="switch" checked[shared.is_some()];
                "Share it with phones on this network"
            }
        }
        @if let Some(link) = &shared { (for_phones(link)) }
    };
    Ok(json!({ "html": markup.into_string() }))
}

fn for_phones(link: &str) -> Markup {
    let code =
        QrCode::new(link).map(|code| code.render::<svg::Color>().build()).unwrap_or_default();
    let picture = code.find("<svg").map_or("", |start| &code[start..]);
    html! {
        div.code role="img" aria-label="The link as a QR code" { (PreEscaped(picture)) }
        p.link { a href=(link) target="_blank" { (link) } }
        p.aside {
            "The link lasts until you switch this off, and works whenever Undercroft is running. "
            "If a phone cannot open it, see that it is on the same Wi-Fi, "
            "and that your firewall allows Undercroft."
        }
    }
}
