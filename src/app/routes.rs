//! Which page or piece of work each address is.

use serde_json::Value;

use super::host::Host;
use super::http::HttpMethod::{Get, Post};
use super::http::{HttpMethod, Request, Response};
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

/// What needs the libraries for pictures, books or spreadsheets, which a browser fetches last.
enum Weighty<'a> {
    Export { file: &'a str },
    Thumbnail { file: &'a str },
    FileOfTables,
}

impl<'a> Weighty<'a> {
    fn at(method: HttpMethod, segments: &[&'a str]) -> Option<Self> {
        match (method, segments) {
            (Get, ["d", file, "export"]) => Some(Self::Export { file }),
            (Get, ["d", file, "thumbnail"]) => Some(Self::Thumbnail { file }),
            (Post, ["tables", "file"]) => Some(Self::FileOfTables),
            _ => None,
        }
    }
}

/// For the referee.
pub fn respond<H: Host>(host: &H, request: &Request) -> Response<H::Scratch> {
    let segments = request.segments();
    let segments: Vec<&str> = segments.iter().map(String::as_str).collect();
    match Weighty::at(request.method, &segments) {
        Some(Weighty::Export { file }) => {
            download::export(host, file, request).unwrap_or_else(Response::refusal)
        }
        Some(Weighty::Thumbnail { file }) => document(download::thumbnail(host, file)),
        Some(Weighty::FileOfTables) => answer(tables::file(request)),
        None => light(host, request, &segments),
    }
}

/// The same, but for what is [`Weighty`].
#[cfg(feature = "site")]
pub fn respond_if_light<H: Host>(host: &H, request: &Request) -> Option<Response<H::Scratch>> {
    let segments = request.segments();
    let segments: Vec<&str> = segments.iter().map(String::as_str).collect();
    Weighty::at(request.method, &segments).is_none().then(|| light(host, request, &segments))
}

fn light<H: Host>(host: &H, request: &Request, segments: &[&str]) -> Response<H::Scratch> {
    let is_a_newcomer = || host.dungeons().is_ok_and(|all| all.is_empty());
    match (request.method, segments) {
        (Get, ["roll"]) => document(rolling::page(host).map(Response::html)),
        (Get, ["welcome"]) if is_a_newcomer() => document(rolling::page(host).map(Response::html)),
        (Get, ["" | "welcome"]) => document(home::page(host).map(Response::html)),
        (Get, ["rolled"]) => answer(rolling::rolled(host, request)),
        (Get, ["assets", name]) => document(assets::any(name).ok_or_else(nothing_here)),
        (Get, ["preview"]) => answer(recipe::preview(host, request)),
        (Post, ["new"]) => answer(recipe::create(host, request)),
        (Post, ["import"]) => answer(home::import(host, request)),
        (Post, ["manage"]) => answer(home::manage(host, request)),
        (Get, ["tables"]) => document(tables::page(host).map(Response::html)),

        (Post, ["tables", wish]) => answer(tables::work(host, wish, request)),
        (Get, ["d", file, ""]) => document(screen::page(host, file).map(Response::html)),
        (Post, ["d", file, "view"]) => answer(screen::view(host, file, request)),
        (Post, ["d", file, "import"]) => answer(home::import_level(host, file, request)),
        (Get, ["d", file, "search"]) => answer(prepare::search(host, file, request)),
        (Post, ["d", file, "rolls"]) => answer(dialogs::rolls(host, file, request)),
        (Post, ["d", file, "days"]) => answer(days::proposal(host, file, request)),
        (Post, ["d", file, "proposal"]) => answer(dialogs::proposal(host, file, request)),
        (Post, ["d", file, "share"]) => answer(share::dialog(host, file, request)),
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
