//! The players' screen. It is made from the party's own map, or the crawl as they know it.
//! Only the journal reads the whole model, and `open_threads` leaves the secrets out of that.

use std::collections::btree_map;

use maud::{Markup, html};
use serde::Deserialize;
use serde_json::json;

use super::host::{Desk, Host};
use super::http::Request;
use super::page;
use crate::campaign::Campaign;
use crate::error::Result;
use crate::formats::html::{Links, lines};
use crate::render::{self, Style, Use};
use crate::session::History;
use crate::view::{CrawlKey, PartyMap, as_players_know};

impl<S: History> Desk<S> {
    /// As JSON. With no `sheet`, it is the one that they are drawing on.
    pub fn as_players_see_it(&mut self, sheet: Option<usize>) -> Result<&str> {
        let version = Some(self.session.version());
        if self.players_version != version {
            self.players_version = version;
            self.players_views.clear();
        }
        let campaign = self.session.campaign();
        let sheet = sheet.filter(|sheet| *sheet <= campaign.model().sheets.len());
        Ok(match self.players_views.entry(sheet) {
            btree_map::Entry::Occupied(drawn) => drawn.into_mut(),
            btree_map::Entry::Vacant(slot) => slot.insert(view_of(campaign, sheet)?),
        })
    }
}

fn view_of(campaign: &Campaign, sheet: Option<usize>) -> Result<String> {
    let view = |name: &str, map: String, subject: usize, words: Markup| {
        json!({ "name": name, "map": map, "subject": subject, "words": words.into_string() })
            .to_string()
    };
    if campaign.model().is_a_crawl() {
        let known = as_players_know(campaign.model(), campaign.crawl_rules()?);
        let key = CrawlKey::new(&known, None);
        let links = Links { index: &key.index, only: None };
        let here = known.here();
        let words = html! {
            @if here.is_surface() { p { "You are outside." } } @else {
                (links.entry(&key.card(here, false)))
            }
        };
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
            html! {
                p { "You have mapped nothing yet. Your map will appear here as you explore." }
            },
        ));
    };
    let room =
        shown.party.and_then(|party| shown.rooms.iter().rfind(|room| room.outline.contains(party)));
    let words = html! {
        @if map.sheets.len() > 1 {
            nav.tabs aria-label="Sheets" {
                span { "Sheet" }
                @for own in &map.sheets {
                    button type="button" data-sheet=(own.number) title=(own.title)
                        aria-current=[(own.number == shown.number).then_some("true")] {
                            (own.number)
                        }
                }
            }
        }
        @if let Some(room) = room {
            p.aloud { span.number { (room.number) } " " (lines(room.description)) }
        }
        @let journal = super::dealings::journal(campaign.model(), true);
        @if !journal.0.is_empty() { details #journal { summary { "Your journal" } (journal) } }
        @if !shown.rooms.is_empty() {
            details {
                summary { "Rooms on this sheet" }
                @for room in &shown.rooms {
                    p { span.number { (room.number) } " " (lines(room.description)) }
                }
            }
        }
    };
    Ok(view(
        map.name,
        render::party_sheet(map.name, shown, Style::Ink).svg(Use::InPage),
        shown.number,
        words,
    ))
}

pub fn page(host: &impl Host, file: &str) -> Result<String> {
    let body = html! {
        header.bar { h1 #name { "The party's map" } span.spring {} (page::theme_button()) }
        main {
            section.stage aria-label="The map" { (page::viewer()) }
            section #words .key tabindex="0" aria-label="Where you are" {}
        }
    };
    host.with(file, |_| Ok(page::page("The party's map", "players", &["map"], &body)))
}

#[derive(Deserialize)]
struct SheetQuery {
    sheet: Option<usize>,
}

pub fn view(host: &impl Host, file: &str, request: &Request) -> Result<String> {
    let SheetQuery { sheet } = request.query()?;
    host.with(file, |desk| desk.as_players_see_it(sheet).map(String::from))
}
