//! Preparing: the key beside the map, the tools of the chosen entry, and search.

use maud::{Markup, html};
use serde::Deserialize;
use serde_json::{Value, json};

use super::controls::{button, posted};
use super::host::Host;
use super::http::Request;
use super::plan_forms;
use super::scene::{Scene, past_visit};
use crate::action::{
    Action, CrawlAction, EntryAction, Field, GrowthAction, PartyAction, PlanAction,
    PointcrawlAction, Subject,
};
use crate::campaign::{can_grow, text_in};
use crate::dungeon::{Level, Place, PlaceId, Procedure, Topic};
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
    let model = scene.model;
    let links = Links { index: scene.key.index(), only: None };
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
                tr {
                    th scope="col" { "Level" }
                    @for heading in ["Rooms", "Occupied", "Gold"] { th scope="col" { (heading) } }
                }
                @for level in &model.levels {
                    @let totals = key.totals(level)?;
                    tr {
                        th scope="row" {
                            button.link type="button" data-level=(level.id) {
                                (level.id) ". " (level.name)
                            }
                            @if is_worn(model, level) { " " span.badge { "worn" } }
                        }
                        td { (totals.rooms) } td { (totals.lairs) } td { (grouped(totals.worth)) }
                    }
                }
            }
        },
        (EitherKey::Crawl(key), _) => html! {
            h2 { (model.name) }
            p.mood { (model.history) }
            p.aside { (key.colophon()) }
            @if model.procedure == Procedure::Pointcrawl && model.ways.iter()
                .any(|way| way.to.is_none()) {
                div.row {
                    (button("Roll out the rest now", PointcrawlAction::Unroll { rooms: None }))
                }
            }
            h3 { "Key" }
            @for entry in key.entries() { (links.entry(&entry)) }
        },
    })
}

fn level_tools(scene: &Scene, level: &Level) -> Markup {
    let id = || level.id.clone();
    let edge = match level.under_construction {
        true => (GrowthAction::Finish { level: id() }, "Build beyond the working edge"),
        false => (GrowthAction::Construct { level: id() }, "Start digging at the edge"),
    };
    let growth = [
        (GrowthAction::Offshoot { level: id() }, "Add a side level"),
        (GrowthAction::Between { level: id() }, "Put a level between this and the next"),
        edge,
    ];
    let growth = growth.into_iter().filter(|(action, _)| can_grow(scene.model, action, level));
    let extend = (GrowthAction::Extend { levels: 1 }, "Build the next level down");
    html! {
        @if is_worn(scene.model, level) {
            p.alert { "Most of these rooms have been entered. A revamp would freshen the level." }
        }
        div.row {
            @if !scene.key.index().places_on(level).is_empty() {
                button.small type="button" data-open="revamp" { "Revamp…" }
                button.small #record type="button" { "Record a paper game" }
            }
            @if level.plan.is_some() && scene.model.here().is_surface() {
                button.small type="button" data-open="days" { "Let days pass…" }
            }
            button.small type="button" popovertarget="grow" { "Grow…" }
            @if level.plan.is_none() && !scene.key.index().places_on(level).is_empty() {
                button.small type="button" data-do=(posted(PlanAction::Plan { level: Some(id()) }))
                    title="Factions, links and things. What you have written or played stays" {
                    "Give it a plan"
                }
            }
        }
        div.menu #grow popover {
            @for (action, label) in [extend].into_iter().chain(growth) {
                button.plain type="button" data-do=(posted(action)) { (label) }
            }
        }
    }
}

pub fn recording() -> Markup {
    html! {
        form #recording hidden {
            h2 tabindex="-1" { "Record a paper game" }
            p {
                "Click each room as they came to it, and again if they came back: on the map, or \
                 by its name in the key."
            }
            ol #recorded {}
            template { li {
                b {}
                @for deed in ["cleared", "looted"] {
                    label.switch { input type="checkbox" name=(deed); (deed) }
                }
                button.plain type="button" data-unrecord aria-label="Take it off the list" {
                    (super::page::icon("close"))
                }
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
            button.plain type="button" data-unchoose aria-label="Close" {
                (super::page::icon("close"))
            }
            (Links { index: scene.key.index(), only: None }.entry(&scene.key.entry(place)))
            (tools(scene)?)
        }
    })
}

/// Adding to a crawl's map from one of its places, and drawing and erasing that place's lines.
fn map_tools(scene: &Scene, place: &Place) -> Markup {
    let index = scene.key.index();
    let from = || Some(place.id.clone());
    let add = CrawlAction::Add { name: String::new(), from: from() };
    let link = CrawlAction::Link { from: from(), to: PlaceId::default(), one_way: false };
    let unlink = CrawlAction::Unlink { from: from(), to: PlaceId::default() };
    let others: Vec<&Place> = scene
        .model
        .places
        .iter()
        .filter(|other| other.key.is_some() && other.id != place.id)
        .collect();
    let is_joined = |other: &&Place| index.ways_of(place).iter().any(|way| way.touches(&other.id));
    let joined: Vec<&Place> = others.iter().copied().filter(is_joined).collect();
    let lines = [(link, "Draw a line to it", others), (unlink, "Erase the line to it", joined)];
    let is_the_way_in = index.number(&place.id) < 2;
    html! {
        details {
            summary { "Change the map" }
            form.command data-draft=(scene.draft_key("add", &place.id)) data-action=(posted(add)) {
                input name="name" aria-label="A new place's name"
                    placeholder="A name, or none to roll it";
                button.small { "Add a place" }
            }
            @for (action, label, places) in lines {
                @if !places.is_empty() {
                    form.command data-action=(posted(action)) {
                        select name="to" aria-label={ "The other place. " (label) } {
                            @for other in places { option value=(other.id) { (other.label()) } }
                        }
                        button.small { (label) }
                    }
                }
            }
            @if !is_the_way_in && place.id != scene.model.party.place {
                (button("Remove this place", CrawlAction::Remove { place: place.id.clone() }))
            }
        }
    }
}

/// What can be done to the chosen place. The page sets it in that place's entry.
pub fn tools(scene: &Scene) -> Result<Markup> {
    let Some(place) = scene.place.filter(|_| scene.later_visits.is_none()) else {
        return Ok(html! {});
    };
    let id = || place.id.clone();
    let reroll = |topic| Action::from(CrawlAction::Redo { topic, row: None, place: Some(id()) });
    let mut actions: Vec<(Action, &str)> = match scene.model.procedure {
        Procedure::Underworld if place.marks.is_locked => {
            vec![(EntryAction::Unlock { place: id() }.into(), "Unlock")]
        }
        Procedure::Underworld if place.is_room() => vec![
            (EntryAction::Restock { place: id() }.into(), "Re-roll"),
            (EntryAction::Lock { place: id() }.into(), "Lock"),
        ],
        Procedure::Underworld => Vec::new(),
        Procedure::Pointcrawl if is_the_entrance(place) => vec![(reroll(Topic::Room), "Re-roll")],
        Procedure::Pointcrawl => vec![(reroll(Topic::Contents), "Re-roll")],
        Procedure::Depthcrawl => {
            vec![(reroll(Topic::Location), "Re-roll"), (reroll(Topic::Detail), "New detail")]
        }
    };
    if place.id != scene.model.party.place {
        actions.push((PartyAction::Put { place: id() }.into(), "Put party here"));
    }
    if !place.marks.notes.is_empty() {
        actions.push((EntryAction::Forget { on: Subject::Place(id()) }.into(), "Rub out notes"));
    }
    Ok(html! {
        div.row {
            button.small type="button" data-edit { "Edit" }
            @for (action, label) in actions { (button(label, action)) }
        }
        @if scene.model.is_a_crawl() { (map_tools(scene, place)) }
        (editor(scene, place)?)
        @if !scene.model.is_a_crawl() && place.key.is_some() {
            (plan_forms::of_a_place(scene, place))
        }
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
        form.edit data-draft=(scene.draft_key("entry", &place.id))
            data-title=(scene.model.title_of(place))
            data-id=(place.id)  hidden {
            @for field in Field::all_in(scene.model.procedure) {
                @let (name, text) = (field.word(), text_in(*field, place, tables));
                @let is_short = matches!(field, Field::Silver | Field::Gold | Field::Gems);
                label.field.wide[!is_short] {
                    (capitalised(name))
                    @if is_short || matches!(field, Field::Name | Field::Container) {
                        input name=(name) value=(text) placeholder=(example(*field))
                            autocomplete="off";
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

pub fn search(host: &impl Host, file: &str, request: &Request) -> Result<Value> {
    let Sought { words, visit } = request.query()?;
    host.with(file, |desk| {
        let past = past_visit(desk.session.campaign(), visit)?;
        let campaign = past.as_ref().unwrap_or(desk.session.campaign());
        let book = EitherKey::of(campaign)?;
        let tables = campaign.tables()?;
        let aliases = |place: &Place| {
            let beasts = place.stock.creatures.iter().map(|band| Beast::named(tables, &band.name));
            let names: Vec<&str> =
                beasts.flat_map(|beast| [beast.called(1), beast.called(2)]).collect();
            Aliases {
                handle: place.level.as_ref().map(|_| place.handle()).unwrap_or_default(),
                creatures: names.join(" "),
            }
        };
        let keyed = campaign.model().places.iter().filter(|place| place.key.is_some());
        let found = view::search(keyed.map(|place| (book.entry(place), aliases(place))), &words);
        let markup = html! {
            @for Found { entry, line } in found.iter().take(MOST_FOUND) {
                a href={ "#key-" (book.index().number(entry.id)) } {
                    span.number {
                        @if let Some(level) = &book.index().place(entry.id).level {
                            (level) "-"
                        }
                        (entry.key)
                    }
                    " " b { (entry.name) } span.aside { (line) }
                }
            }
            @if found.len() > MOST_FOUND {
                p.aside { "There are more. Add a word to narrow them down." }
            }
            @if found.is_empty() && !words.trim().is_empty() {
                p.aside { "No entry has all of those words. Try fewer, or a part of one." }
            }
        };
        Ok(json!({ "html": markup.into_string() }))
    })
}
