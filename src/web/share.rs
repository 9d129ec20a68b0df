//! The second listener, for players' phones. It has the players' routes alone, each behind a token.

use std::collections::BTreeMap;
use std::net::Ipv4Addr;
use std::sync::Arc;

use axum::extract::Path;
use axum::response::Response;
use axum::routing::get;
use axum::{Json, Router, middleware};
use base64::prelude::{BASE64_URL_SAFE_NO_PAD, Engine};
use maud::{PreEscaped, html};
use qrcode::{QrCode, render::svg};
use serde::Deserialize;
use serde_json::json;
use tokio::task::AbortHandle;

use super::reply::answer;
use super::{App, AppState, guard, held, link, listen, page, players};
use crate::error::{Error, Result};
use crate::store::links::SharedLinks;

#[derive(Default)]
pub struct Sharing {
    /// By file. None where it has been switched off.
    tokens: BTreeMap<String, Option<String>>,
    listener: Option<(u16, AbortHandle)>,
    /// A dungeon is shared until it is switched off.
    pub is_the_default: bool,
}

impl Sharing {
    fn address_of(&self, token: &str) -> Option<String> {
        let (port, _) = self.listener.as_ref()?;
        Some(format!("http://{}:{port}/p/{token}/", own_address()))
    }

    /// Each file that is shared, with its link.
    pub fn addresses(&self) -> Vec<(String, String)> {
        let tokens = self.links().tokens.into_iter();
        tokens.filter_map(|(file, token)| Some((file, self.address_of(&token)?))).collect()
    }

    fn links(&self) -> SharedLinks {
        let tokens =
            self.tokens.iter().filter_map(|(file, token)| Some((file.clone(), token.clone()?)));
        SharedLinks {
            port: self.listener.as_ref().map(|(port, _)| *port),
            tokens: tokens.collect(),
        }
    }

    /// Opens the players' port while anything is shared, and shuts it when nothing is.
    /// Only within the runtime.
    fn see_to_the_port(&mut self, app: &Arc<App>, wanted: Option<u16>) -> Result<()> {
        if self.tokens.values().all(Option::is_none) {
            self.listener.take().into_iter().for_each(|(_, task)| task.abort());
        } else if self.listener.is_none() {
            let (listener, port) =
                listen(Ipv4Addr::UNSPECIFIED, wanted.unwrap_or(app.port.saturating_add(10)))?;
            let routes = Router::new()
                .route("/assets/{name}", get(page::common_asset))
                .nest("/p/{token}/", players::routes(players::Pass::Token))
                .fallback(page::not_found)
                .layer(middleware::map_response(guard::seal))
                .with_state(app.clone());
            let task = tokio::spawn(axum::serve(guard::brisk(listener), routes).into_future());
            self.listener = Some((port, task.abort_handle()));
        }
        Ok(())
    }

    pub fn file_for(&self, token: &str) -> Option<String> {
        self.tokens
            .iter()
            .find(|(_, own)| own.as_deref() == Some(token))
            .map(|(file, _)| file.clone())
    }
}

/// This machine, as others on its network would call it.
fn own_address() -> Ipv4Addr {
    let cards = if_addrs::get_if_addrs().unwrap_or_default();
    let addresses = cards.iter().filter_map(|card| {
        if let std::net::IpAddr::V4(address) = card.ip() { Some(address) } else { None }
    });
    // A home network is most often 192.168;
    // other private ranges may be a container's or a tunnel's.
    let likeliest = |address: &Ipv4Addr| {
        (address.octets()[..2] == [192, 168], address.is_private(), !address.is_loopback())
    };
    addresses.max_by_key(likeliest).unwrap_or(Ipv4Addr::LOCALHOST)
}

/// Takes up the links that were live when the app last stopped. Only within the runtime.
pub fn resume(app: &Arc<App>) -> Result<()> {
    let SharedLinks { port, tokens } = SharedLinks::read(&app.folder);
    let mut sharing = held(&app.sharing);
    sharing.tokens = tokens.into_iter().map(|(file, token)| (file, Some(token))).collect();
    sharing.see_to_the_port(app, port)
}

/// Keeps a link for a dungeon whose file has a new name.
pub fn follow(app: &App, old: &str, new: &str) -> Result<()> {
    let mut sharing = held(&app.sharing);
    let Some(token) = sharing.tokens.remove(old) else { return Ok(()) };
    let is_live = token.is_some();
    sharing.tokens.insert(new.into(), token);
    if is_live { sharing.links().write(&app.folder) } else { Ok(()) }
}

/// Switches a dungeon's sharing on or off, or leaves it. Gives its link while it is on.
/// Only within the runtime.
pub fn switch(app: &Arc<App>, file: &str, on: Option<bool>) -> Result<Option<String>> {
    let mut sharing = held(&app.sharing);
    let old = sharing.tokens.get(file).cloned();
    let token = match (
        on.unwrap_or(old.as_ref().map_or(sharing.is_the_default, Option::is_some)),
        old.flatten(),
    ) {
        (false, _) => None,
        (true, Some(token)) => Some(token),
        (true, None) => {
            let mut bytes = [0; 16];
            getrandom::fill(&mut bytes).map_err(|cause| {
                Error::new(format!("no link could be made: {cause}"), "try again")
            })?;
            Some(BASE64_URL_SAFE_NO_PAD.encode(bytes))
        }
    };
    let before = sharing.links();
    sharing.tokens.insert(file.into(), token.clone());
    sharing.see_to_the_port(app, None)?;
    if sharing.links() != before {
        let kept = sharing.links().write(&app.folder);
        // A folder that cannot be written to can still be shared, until the app stops.
        if token.is_none() {
            kept?;
        }
    }
    Ok(token.and_then(|token| sharing.address_of(&token)))
}

#[derive(Deserialize)]
pub struct ShareRequest {
    on: Option<bool>,
}

pub async fn dialog(
    app: AppState,
    Path(file): Path<String>,
    Json(ShareRequest { on }): Json<ShareRequest>,
) -> Response {
    answer(move || {
        let (desk, shared) = (app.desk(&file)?, switch(&app, &file, on)?);
        // Each players' stream looks at its token again.
        desk.news.send_modify(|_| ());
        let code = shared.as_ref().and_then(|link| QrCode::new(link).ok()).map(|code| code.render::<svg::Color>().build());
        let markup = html! {
            p { "The players see their own map, as they would have drawn it, and nothing else. It follows each move." }
            div.row { a.button.chief href={ (link(&file)) "players/" } target="_blank" { "Open it for a second monitor" } }
            label.switch { input #sharing type="checkbox" role="switch" checked[shared.is_some()]; "Share it with phones on this network" }
            @if let Some((link, code)) = shared.zip(code) {
                div.code role="img" aria-label="The link as a QR code" { (PreEscaped(code.find("<svg").map_or("", |start| &code[start..]))) }
                p.link { a href=(link) target="_blank" { (link) } }
                p.aside { "The link lasts until you switch this off, and works whenever Undercroft is running. If a phone cannot open it, see that it is on the same Wi-Fi, and that your firewall allows Undercroft." }
            }
        };
        Ok(Json(json!({ "html": markup.into_string() })))
    })
    .await
}
