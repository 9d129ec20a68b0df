//! The players' screen. All that it is sent is made from the party's own map, or the crawl as they
//! know it.

use std::collections::BTreeMap;
use std::sync::Arc;

use axum::body::Bytes;
use axum::extract::{Path, Query};
use axum::http::header;
use axum::response::{IntoResponse, Response};
use axum::routing::get;
use axum::{Extension, Router};
use maud::{Markup, html};
use serde::Deserialize;
use serde_json::json;

use super::desk::Desk;
use super::reply::{self, answer, document, off_the_line, stamp};
use super::{App, AppState, held, page};
use crate::campaign::Campaign;
use crate::error::{Error, Result};
use crate::formats::html::{Links, lines};
use crate::render::{self, Style, Use};
use crate::store::Version;
use crate::view::{CrawlKey, PartyMap, as_players_know};

/// What the address names the dungeon by.
#[derive(Clone, Copy)]
pub enum Pass {
    File,
    Token,
}

impl Pass {
    fn desk(self, app: &App, word: &str) -> Result<Arc<Desk>> {
        match self {
            Self::File => app.desk(word),
            Self::Token => held(&app.sharing)
                .file_for(word)
                .and_then(|file| app.desk(&file).ok())
                .ok_or_else(ended),
        }
    }
}

fn ended() -> Error {
    Error::new("this map is not being shared", "ask your referee for a new link")
}

/// Each sheet is drawn once for each version of the file, however many are watching.
#[derive(Default)]
pub struct SheetViews {
    version: Option<Version>,
    sheets: BTreeMap<Option<usize>, Bytes>,
}

impl Desk {
    /// An error might name the file or a secret, so the players get none of ours.
    fn as_they_see_it(&self, sheet: Option<usize>) -> Result<Bytes> {
        let mut drawn = held(&self.theirs);
        self.with(|open| {
            if drawn.version.replace(open.version()) != drawn.version {
                drawn.sheets.clear();
            }
            let sheet = sheet.filter(|sheet| *sheet <= open.campaign.model().sheets.len());
            if let Some(view) = drawn.sheets.get(&sheet) {
                return Ok(view.clone());
            }
            let view = view_of(&open.campaign, sheet)?;
            Ok(drawn.sheets.entry(sheet).or_insert(view).clone())
        })
        .map_err(|_| ended())
    }
}

fn view_of(campaign: &Campaign, sheet: Option<usize>) -> Result<Bytes> {
    let view = |name: &str, map: String, subject: usize, words: Markup| {
        json!({ "name": name, "map": map, "subject": subject, "words": words.into_string() })
            .to_string()
            .into()
    };
    if campaign.model().is_a_crawl() {
        let known = as_players_know(campaign.model(), campaign.crawl_rules()?);
        let key = CrawlKey::new(&known, None);
        let (links, here) = (Links { index: &key.index, only: None }, known.here());
        let words = html! { @if here.is_surface() { p { "You are outside." } } @else { (links.entry(&key.card(here, false))) } };
        let graph = render::crawl_graph(&key.diagram(), Use::InPage, Style::Ink).svg(Use::InPage);
        return Ok(view(&known.name, graph, known.visit.number as usize, words));
    }
    let map = PartyMap::of(campaign.model());
    let Some(shown) = map
        .sheets
        .iter()
        .find(|own| Some(own.number) == sheet)
        .or(map.in_hand().map(|at| &map.sheets[at]))
    else {
        return Ok(view(
            map.name,
            String::new(),
            0,
            html! { p { "You have mapped nothing yet. Your map will appear here as you explore." } },
        ));
    };
    let room =
        shown.party.and_then(|party| shown.rooms.iter().rfind(|room| room.outline.contains(party)));
    let words = html! {
        @if map.sheets.len() > 1 {
            nav.tabs aria-label="Sheets" {
                span { "Sheet" }
                @for own in &map.sheets { button type="button" data-sheet=(own.number) title=(own.title) aria-current=[(own.number == shown.number).then_some("true")] { (own.number) } }
            }
        }
        @if let Some(room) = room { p.aloud { span.number { (room.number) } " " (lines(room.description)) } }
        @if !shown.rooms.is_empty() {
            details { summary { "Rooms on this sheet" } @for room in &shown.rooms { p { span.number { (room.number) } " " (lines(room.description)) } } }
        }
    };
    Ok(view(
        map.name,
        render::party_sheet(map.name, shown, Style::Ink).svg(Use::InPage),
        shown.number,
        words,
    ))
}

pub fn routes(pass: Pass) -> Router<Arc<App>> {
    Router::new()
        .route("/", get(screen))
        .route("/view", get(view))
        .route("/events", get(events))
        .layer(Extension(pass))
}

async fn screen(
    app: AppState,
    Extension(pass): Extension<Pass>,
    Path(word): Path<String>,
) -> Response {
    let body = html! {
        header.bar { h1 #name { "The party's map" } span.spring {} (page::theme_button()) }
        main { section.stage aria-label="The map" { (page::viewer()) } section #words .key tabindex="0" aria-label="Where you are" {} }
    };
    document(move || {
        pass.desk(&app, &word).map(|_| page::page("The party's map", "players", &["map"], &body))
    })
    .await
}

#[derive(Deserialize)]
struct SheetQuery {
    sheet: Option<usize>,
}

async fn view(
    app: AppState,
    Extension(pass): Extension<Pass>,
    Path(word): Path<String>,
    Query(asked): Query<SheetQuery>,
) -> Response {
    answer(move || {
        Ok((
            [(header::CONTENT_TYPE, "application/json")],
            pass.desk(&app, &word)?.as_they_see_it(asked.sheet)?,
        ))
    })
    .await
}

/// Says nothing unless what they see has changed, so that not even the referee's bustle shows.
async fn events(
    app: AppState,
    Extension(pass): Extension<Pass>,
    Path(word): Path<String>,
) -> Response {
    let look = move || {
        let (app, word) = (app.clone(), word.clone());
        off_the_line(move || {
            pass.desk(&app, &word)
                .and_then(|desk| Ok((desk.news.subscribe(), stamp(&desk.as_they_see_it(None)?))))
        })
    };
    let Ok((mut news, _)) = look().await else { return page::not_found().await.into_response() };
    news.mark_changed();
    reply::events(futures_util::stream::unfold(
        (news, String::new(), look),
        |(mut news, told, look)| async move {
            loop {
                news.changed().await.ok()?;
                let (_, now) = look().await.ok()?;
                if now != told {
                    return Some((now.clone(), (news, now, look)));
                }
            }
        },
    ))
}
