//! Preparing: the key beside the map, the tools of the chosen entry, and search.

use axum::Json;
use axum::extract::{Path, Query};
use axum::response::Response;
use maud::{Markup, html};
use serde::Deserialize;
use serde_json::json;

use super::AppState;
use super::reply::answer;
use super::scene::Scene;
use super::screen::past_visit;
use crate::campaign::{Field, can_grow};
use crate::dungeon::{Level, Place, Procedure};
use crate::error::Result;
use crate::formats::html::{Links, lines};
use crate::generate::is_worn;
use crate::play::pointcrawl::is_the_entrance;
use crate::tables::Beast;
use crate::view;
use crate::view::{Aliases, EitherKey, Found};
use crate::words::{capitalised, grouped};

const MOST_FOUND: usize = 60;

pub fn panel(scene: &Scene) -> Result<Markup> {
    let (model, links) = (scene.model, Links { index: scene.key.index(), only: None });
    Ok(match (&scene.key, scene.level) {
        (EitherKey::Levels(key), Some(level)) => html! {
            h2 { (level.title()) }
            p.mood { (lines(&level.description)) }
            (level_tools(scene, level))
            (links.level(&key.level(level)?, false))
        },
        (EitherKey::Levels(key), None) => html! {
            h2 { (model.name) }
            p.aside { (key.colophon()) }
            div.background { (links.background(key)) }
            h3 { "Levels" }
            table.totals {
                tr { th scope="col" { "Level" } @for heading in ["Rooms", "Lairs", "Gold"] { th scope="col" { (heading) } } }
                @for level in &model.levels {
                    @let totals = key.totals(level)?;
                    tr {
                        th scope="row" { button.link type="button" data-level=(level.id) { (level.id) ". " (level.name) } @if is_worn(model, level) { " " span.badge { "worn" } } }
                        td { (totals.rooms) } td { (totals.lairs) } td { (grouped(totals.worth)) }
                    }
                }
            }
        },
        (EitherKey::Crawl(key), _) => html! {
            h2 { (model.name) }
            p.mood { (model.history) }
            p.aside { (key.colophon()) }
            @if model.procedure == Procedure::Pointcrawl && model.ways.iter().any(|way| way.to.is_none()) {
                div.row { button.small type="button" data-do="unroll" { "Roll out the rest now" } }
            }
            h3 { "Key" }
            @for entry in key.entries() { (links.entry(&entry)) }
        },
    })
}

fn level_tools(scene: &Scene, level: &Level) -> Markup {
    let edge = if level.under_construction {
        ("finish", "Build beyond the working edge")
    } else {
        ("construct", "Start digging at the edge")
    };
    let growth = [
        ("offshoot", "Add a side level"),
        ("between", "Put a level between this and the next"),
        edge,
    ];
    html! {
        @if is_worn(scene.model, level) { p.alert { "Most of these rooms have been entered. A revamp would freshen the level." } }
        div.row {
            @if !scene.key.index().places_on(level).is_empty() {
                button.small type="button" data-open="revamp" { "Revamp…" }
                button.small #record type="button" { "Record a paper game" }
            }
            button.small type="button" popovertarget="grow" { "Grow…" }
        }
        div.menu #grow popover {
            button.plain type="button" data-do="extend" { "Build the next level down" }
            @for (verb, label) in growth.into_iter().filter(|(verb, _)| can_grow(scene.model, verb, level)) { button.plain type="button" data-do={ (verb) " " (level.id) } { (label) } }
        }
    }
}

pub fn recording() -> Markup {
    html! {
        form #recording hidden {
            h2 tabindex="-1" { "Record a paper game" }
            p { "Click each room as they came to it, and again if they came back: on the map, or by its name in the key." }
            ol #recorded {}
            template { li {
                b {}
                @for deed in ["cleared", "looted"] { label.switch { input type="checkbox" name=(deed); (deed) } }
                button.plain type="button" data-unrecord aria-label="Take it off the list" { (super::page::icon("close")) }
            } }
            div.row { button.small.chief { "Record them" } button.small type="reset" { "Cancel" } }
        }
    }
}

/// The chosen place's entry with its tools, for when the key is not shown.
pub fn card(scene: &Scene) -> Result<Markup> {
    let Some(place) = scene.place else { return Ok(html! {}) };
    Ok(html! {
        div.peek {
            button.plain type="button" data-unchoose aria-label="Close" { (super::page::icon("close")) }
            (Links { index: scene.key.index(), only: None }.entry(&scene.key.entry(place)))
            (tools(scene)?)
        }
    })
}

/// Adding to a crawl's map from one of its places, and drawing and erasing that place's lines.
fn map_tools(scene: &Scene, place: &Place) -> Markup {
    let (index, name) = (scene.key.index(), scene.handle(place));
    let others: Vec<&Place> = scene
        .model
        .places
        .iter()
        .filter(|other| other.key.is_some() && other.id != place.id)
        .collect();
    let is_joined = |other: &&Place| index.ways_of(place).iter().any(|way| way.touches(&other.id));
    let joined: Vec<&Place> = others.iter().copied().filter(is_joined).collect();
    let is_the_way_in = index.number(&place.id) < 2;
    html! {
        details {
            summary { "Change the map" }
            form.command data-draft=(scene.draft_key("add", &place.id)) data-words={ "add {name} from " (name) } {
                input name="name" aria-label="A new place's name" placeholder="A name, or none to roll it";
                button.small { "Add a place" }
            }
            @for (verb, label, places) in [("link", "Draw a line to it", others), ("unlink", "Erase the line to it", joined)] {
                @if !places.is_empty() {
                    form.command data-words={ (verb) " " (name) " to {other}" } {
                        select name="other" aria-label={ "The other place, to " (verb) } {
                            @for other in places { option value=(scene.handle(other)) { (other.label()) } }
                        }
                        button.small { (label) }
                    }
                }
            }
            @if !is_the_way_in && place.id != scene.model.party.place {
                button.small type="button" data-do={ "remove " (name) } { "Remove this place" }
            }
        }
    }
}

/// What can be done to the chosen place. The page sets it in that place's entry.
pub fn tools(scene: &Scene) -> Result<Markup> {
    let Some(place) = scene.place.filter(|_| scene.later_visits.is_none()) else {
        return Ok(html! {});
    };
    let name = scene.handle(place);
    let mut actions = match scene.model.procedure {
        Procedure::Underworld if place.is_locked => vec![(format!("unlock {name}"), "Unlock")],
        Procedure::Underworld if place.is_room() => {
            vec![(format!("reroll {name}"), "Re-roll"), (format!("lock {name}"), "Lock")]
        }
        Procedure::Pointcrawl if is_the_entrance(place) => {
            vec![(format!("reroll room in {name}"), "Re-roll")]
        }
        Procedure::Pointcrawl => vec![(format!("reroll contents in {name}"), "Re-roll")],
        Procedure::Depthcrawl => {
            vec![
                (format!("reroll location in {name}"), "Re-roll"),
                (format!("reroll detail in {name}"), "New detail"),
            ]
        }
        _ => Vec::new(),
    };
    actions.extend(
        (place.id != scene.model.party.place).then(|| (format!("put {name}"), "Put party here")),
    );
    actions.extend((!place.notes.is_empty()).then(|| (format!("forget {name}"), "Rub out notes")));
    Ok(html! {
        div.row {
            button.small type="button" data-edit { "Edit" }
            @for (action, label) in actions { button.small type="button" data-do=(action) { (label) } }
        }
        @if scene.model.is_a_crawl() { (map_tools(scene, place)) }
        (editor(scene, place)?)
    })
}

fn editor(scene: &Scene, place: &Place) -> Result<Markup> {
    let tables = scene.campaign.tables()?;
    let example = |field| match field {
        Field::Creatures => "One band to a line, like 4 orcs, or 2d4 giant rats",
        Field::Doing => "Like asleep by the fire",
        Field::Gems => "100 50 50",
        Field::Jewellery => "One to a line, like Silver torc (500 gp)",
        Field::Magic => "One to a line, like Ring: what it does",
        Field::Container => "What the treasure is kept in, like in an iron chest",
        Field::Cache => "How the treasure is hidden",
        Field::Name | Field::Description | Field::Silver | Field::Gold => "",
    };
    Ok(html! {
        form.edit data-draft=(scene.draft_key("entry", &place.id)) data-title=(scene.model.title_of(place))
            data-id=(place.id) data-place=(scene.handle(place)) hidden {
            @for field in Field::all_in(scene.model.procedure) {
                @let (name, text) = (field.word(), field.text_in(place, tables));
                @let is_short = matches!(field, Field::Silver | Field::Gold | Field::Gems);
                label.field.wide[!is_short] {
                    (capitalised(name))
                    @if is_short || matches!(field, Field::Name | Field::Container) {
                        input name=(name) value=(text) placeholder=(example(*field)) autocomplete="off";
                    } @else {
                        textarea name=(name) rows="2" placeholder=(example(*field)) { (text) }
                    }
                }
            }
            label.field.wide { "Add a note" textarea name="note" rows="2" {} }
            div.row.wide { button.small.chief { "Save" } button.small type="reset" { "Cancel" } }
        }
    })
}

#[derive(Deserialize)]
pub struct Sought {
    words: String,
    visit: Option<u32>,
}

pub async fn search(
    app: AppState,
    Path(file): Path<String>,
    Query(Sought { words, visit }): Query<Sought>,
) -> Response {
    answer(move || {
        app.desk(&file)?.with(|open| {
            let past = past_visit(&open.campaign, visit)?;
            let campaign = past.as_ref().unwrap_or(&open.campaign);
            let book = EitherKey::of(campaign)?;
            let tables = campaign.tables()?;
            let aliases = |place: &Place| {
                let beasts = place.creatures.iter().map(|band| Beast::named(tables, &band.name));
                let names: Vec<&str> = beasts.flat_map(|beast| [beast.called(1), beast.called(2)]).collect();
                Aliases { handle: place.level.as_ref().map(|_| place.handle()).unwrap_or_default(), creatures: names.join(" ") }
            };
            let keyed = campaign.model().places.iter().filter(|place| place.key.is_some());
            let found = view::search(keyed.map(|place| (book.entry(place), aliases(place))), &words);
            let markup = html! {
                @for Found { entry, line } in found.iter().take(MOST_FOUND) {
                    a href={ "#key-" (book.index().number(entry.id)) } {
                        span.number { @if let Some(level) = &book.index().place(entry.id).level { (level) "-" } (entry.key) }
                        " " b { (entry.name) } span.aside { (line) }
                    }
                }
                @if found.len() > MOST_FOUND { p.aside { "There are more. Add a word to narrow them down." } }
                @if found.is_empty() && !words.trim().is_empty() { p.aside { "No entry has all of those words. Try fewer, or a part of one." } }
            };
            Ok(Json(json!({ "html": markup.into_string() })))
        })
    })
    .await
}
