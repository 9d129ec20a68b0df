//! Preparing: the key beside the map, the tools of the chosen entry, and search.

use axum::Json;
use axum::extract::{Path, Query};
use axum::response::Response;
use maud::{Markup, html};
use serde::Deserialize;
use serde_json::json;

use super::State;
use super::reply::answer;
use super::scene::Scene;
use crate::campaign::fields;
use crate::dungeon::{Level, Procedure};
use crate::error::Result;
use crate::formats::html::Links;
use crate::underworld::is_worn;
use crate::view;
use crate::view::EitherKey;
use crate::words::{capitalised, grouped};

const MOST_FOUND: usize = 60;

pub fn panel(scene: &Scene) -> Result<Markup> {
    let (model, links) = (scene.model, Links { index: scene.key.index(), only: None });
    Ok(match (&scene.key, scene.level) {
        (EitherKey::Levels(key), Some(level)) => html! {
            h2 { (level.title()) }
            p.mood { (level.description) }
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
    let growth = [("offshoot", "Add a side level"), ("between", "Put a level between this and the next"), edge];
    html! {
        @if is_worn(scene.model, level) { p.alert { "Most of these rooms have been entered. A revamp would freshen the level." } }
        div.row {
            button.small type="button" data-open="revamp" { "Revamp…" }
            button.small #record type="button" { "Record a paper game" }
            button.small type="button" popovertarget="grow" { "Grow…" }
        }
        div.menu #grow popover {
            button.plain type="button" data-do="extend" { "Build the next level down" }
            @for (verb, label) in growth { button.plain type="button" data-do={ (verb) " " (level.id) } { (label) } }
        }
    }
}

pub fn recording() -> Markup {
    html! {
        form #recording hidden {
            h2 tabindex="-1" { "Record a paper game" }
            p { "Click each room that they entered, in order: on the map, or by its name in the key." }
            ol #recorded {}
            template { li { b {} @for deed in ["cleared", "looted"] { label.switch { input type="checkbox" name=(deed); (deed) } } } }
            div.row { button.small.chief { "Record them" } button.small type="reset" { "Cancel" } }
        }
    }
}

/// The chosen place's entry with its tools, for when the key is not shown.
pub fn card(scene: &Scene) -> Markup {
    let Some(place) = scene.place else { return html! {} };
    html! {
        div.peek {
            button.plain type="button" data-unchoose aria-label="Close" { (super::page::icon("close")) }
            (Links { index: scene.key.index(), only: None }.entry(&scene.key.entry(place)))
            (tools(scene))
        }
    }
}

/// Adding to a crawl's map from one of its places, and drawing and erasing that place's lines.
fn map_tools(scene: &Scene, name: &str) -> Markup {
    let others = || {
        scene
            .model
            .places
            .iter()
            .filter_map(|place| Some((place.key.as_ref().filter(|key| *key != name)?, place.label())))
    };
    html! {
        details {
            summary { "Change the map" }
            form.command data-words={ "add {name} from " (name) } { input name="name" aria-label="A new place's name" placeholder="A name, or none to roll it"; button.small { "Add a place" } }
            form.command data-words={ "{verb} " (name) " to {other}" } {
                select name="verb" aria-label="Draw or erase" { option value="link" { "Draw a line to" } option value="unlink" { "Erase the line to" } }
                select name="other" aria-label="The other place" { @for (key, label) in others() { option value=(key) { (label) } } }
                button.small { "Do it" }
            }
            button.small type="button" data-do={ "remove " (name) } { "Remove this place" }
        }
    }
}

/// What can be done to the chosen place. The page sets it in that place's entry.
pub fn tools(scene: &Scene) -> Markup {
    let Some(place) = scene.place.filter(|_| scene.later_visits.is_none()) else { return html! {} };
    let name = scene.handle(place);
    let mut actions = match scene.model.procedure {
        Procedure::Underworld if place.is_locked => vec![(format!("unlock {name}"), "Unlock")],
        Procedure::Underworld if place.is_room() => {
            vec![(format!("reroll {name}"), "Re-roll"), (format!("lock {name}"), "Lock")]
        }
        Procedure::Pointcrawl => vec![(format!("reroll contents in {name}"), "Re-roll")],
        Procedure::Depthcrawl => {
            vec![(format!("reroll location in {name}"), "Re-roll"), (format!("reroll detail in {name}"), "New detail")]
        }
        _ => Vec::new(),
    };
    actions.push((format!("put {name}"), "Put party here"));
    actions.extend((!place.notes.is_empty()).then(|| (format!("forget {name}"), "Rub out notes")));
    html! {
        div.row {
            button.small type="button" data-edit { "Edit" }
            @for (action, label) in actions { button.small type="button" data-do=(action) { (label) } }
        }
        @if scene.model.is_a_crawl() { (map_tools(scene, &name)) }
        form.edit data-place=(name) hidden {
            @for (field, text) in fields(scene.model, place) {
                @let example = match field {
                    "creatures" => "4 orcs, 1 ogre",
                    "gems" => "100 50 50",
                    "jewellery" => "One to a line, like Silver torc: 500",
                    "magic" => "One to a line, like Ring: what it does",
                    "cache" => "How the treasure is hidden",
                    _ => "",
                };
                label.field.wide[!["silver", "gold", "gems"].contains(&field)] {
                    (capitalised(field))
                    @match field {
                        "description" | "cache" => textarea name=(field) rows="2" placeholder=(example) { (text) },
                        "jewellery" | "magic" => textarea name=(field) rows="1" placeholder=(example) data-list { (text.replace(" | ", "\n")) },
                        _ => input name=(field) value=(text) placeholder=(example);,
                    }
                }
            }
            label.field.wide { "Add a note" textarea name="note" rows="1" {} }
            div.row.wide { button.small.chief { "Save" } button.small type="reset" { "Cancel" } }
        }
    }
}

#[derive(Deserialize)]
pub struct Sought {
    words: String,
}

pub async fn search(app: State, Path(file): Path<String>, Query(Sought { words }): Query<Sought>) -> Response {
    answer(move || {
        app.desk(&file)?.with(|open| {
            let (book, places) = (EitherKey::of(&open.campaign)?, &open.campaign.model().places);
            let entries = places.iter().filter(|place| place.key.is_some()).map(|place| book.entry(place));
            let found: Vec<_> = view::search(entries, &words).take(MOST_FOUND + 1).collect();
            let markup = html! {
                @for (entry, line) in found.iter().take(MOST_FOUND) {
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
