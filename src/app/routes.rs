//! Which page or piece of work each address is.

use serde_json::Value;

use super::host::Host;
use super::http::HttpMethod::{Get, Post};
use super::http::{Request, Response};
use super::{
    assets, days, dialogs, download, home, page, players, prepare, recipe, rolling, screen, share,
    tables,
};
use crate::error::{Error, Result};

/// The most that a request's body may hold.
pub fn most_bytes(path: &str) -> usize {
    match path {
        "/import" => 200_000_000,
        // The largest pack, with room for its JSON.
        _ => 25_000_000,
    }
}

/// The first screen, which needs little of the library, and so is all that a browser fetches at
/// first. None for any other request.
#[cfg(feature = "site")]
pub fn respond_at_first<Scratch>(
    request: &Request,
    seed: &str,
    is_a_newcomer: bool,
) -> Option<Response<Scratch>> {
    match request.path {
        "/welcome" if !is_a_newcomer => None,
        "/welcome" | "/roll" => Some(document(rolling::page(true).map(Response::html))),
        "/rolled" => rolling::rolled_if_it_has_levels(request, seed).transpose().map(answer),
        _ => None,
    }
}

/// For the referee.
pub fn respond<H: Host>(host: &H, request: &Request) -> Response<H::Scratch> {
    let segments = request.segments();
    let segments: Vec<&str> = segments.iter().map(String::as_str).collect();
    match (request.method, &segments[..]) {
        (Get, ["" | "welcome"]) => document(home::page(host).map(Response::html)),
        (Get, ["roll"]) => document(rolling::page(host.is_a_browser()).map(Response::html)),
        (Get, ["rolled"]) => answer(rolling::rolled(request, &host.seed())),
        (Get, ["assets", name]) => document(assets::any(name).ok_or_else(nothing_here)),
        (Get, ["preview"]) => answer(recipe::preview(host, request)),
        (Post, ["new"]) => answer(recipe::create(host, request)),
        (Post, ["import"]) => answer(home::import(host, request)),
        (Post, ["manage"]) => answer(home::manage(host, request)),
        (Get, ["tables"]) => document(tables::page(host).map(Response::html)),

        (Post, ["tables", "file"]) => answer(tables::file(request)),
        (Post, ["tables", wish]) => answer(tables::work(host, wish, request)),
        (Get, ["d", file, ""]) => document(screen::page(host, file).map(Response::html)),
        (Post, ["d", file, "view"]) => answer(screen::view(host, file, request)),
        (Post, ["d", file, "import"]) => answer(home::import_level(host, file, request)),
        (Get, ["d", file, "search"]) => answer(prepare::search(host, file, request)),
        (Post, ["d", file, "rolls"]) => answer(dialogs::rolls(host, file, request)),
        (Post, ["d", file, "days"]) => answer(days::proposal(host, file, request)),
        (Post, ["d", file, "proposal"]) => answer(dialogs::proposal(host, file, request)),
        (Post, ["d", file, "share"]) => answer(share::dialog(host, file, request)),
        (Get, ["d", file, "export"]) => {
            download::export(host, file, request).unwrap_or_else(Response::refusal)
        }
        (Get, ["d", file, "thumbnail"]) => document(download::thumbnail(host, file)),
        (Get, ["d", file, "copy"]) => download::copy(host, file).unwrap_or_else(Response::refusal),
        (Get, ["d", file, "players", part]) => players_part(host, Some(file), part, request),
        _ => document(Err(nothing_here())),
    }
}

/// For the players' phones, which get their screen and nothing else.
#[cfg(feature = "cli")]
pub fn respond_to_players<H: Host>(
    host: &H,
    request: &Request,
    file_shared_as: impl Fn(&str) -> Option<String>,
) -> Response<H::Scratch> {
    let segments = request.segments();
    let segments: Vec<&str> = segments.iter().map(String::as_str).collect();
    match (request.method, &segments[..]) {
        (Get, ["assets", name]) => document(assets::common(name).ok_or_else(nothing_here)),
        (Get, ["p", token, part]) => {
            players_part(host, file_shared_as(token).as_deref(), part, request)
        }
        _ => document(Err(nothing_here())),
    }
}

/// An error might name the file or a secret, so the players get none of ours.
fn players_part<H: Host>(
    host: &H,
    file: Option<&str>,
    part: &str,
    request: &Request,
) -> Response<H::Scratch> {
    let ended = || Error::new("this map is not being shared", "ask your referee for a new link");
    match part {
        "" => document(
            file.and_then(|file| players::page(host, file).ok())
                .map(Response::html)
                .ok_or_else(ended),
        ),
        "view" => match file.and_then(|file| players::view(host, file, request).ok()) {
            Some(view) => Response::of("application/json", view),
            None => Response::refusal(ended()),
        },
        _ => document(Err(nothing_here())),
    }
}

fn nothing_here() -> Error {
    Error::new("there is nothing at this address", "check the link, or ask for a new one")
}

/// For a script.
fn answer<Scratch>(done: Result<Value>) -> Response<Scratch> {
    done.map_or_else(Response::refusal, Response::json)
}

/// For an address that a browser goes to by itself.
fn document<Scratch>(done: Result<Response<Scratch>>) -> Response<Scratch> {
    done.unwrap_or_else(|error| Response { status: 404, ..Response::html(page::sorry(&error)) })
}
