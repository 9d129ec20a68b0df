//! A dungeon's page. It is made of parts, and after each action is sent only those that have
//! changed.

use std::collections::BTreeMap;

use axum::Json;
use axum::extract::Path;
use axum::response::Response;
use maud::html;
use serde::Deserialize;
use serde_json::{Value, json};

use super::page::{self, icon};
use super::reply::{self, answer, document, off_the_line, stamp, trouble};
use super::scene::{Mode, Scene, Sight};
use super::{AppState, dialogs, drawing, maps, play, prepare};
use crate::campaign::Campaign;
use crate::dice::Given;
use crate::dungeon::Direction;
use crate::error::Result;
use crate::store::{Open, changed_elsewhere};
use crate::words::sentences;

/// Some actions to do as one, with any rolls that the referee made.
#[derive(Default, Deserialize)]
#[serde(default)]
pub struct PostedActions {
    pub actions: Vec<String>,
    given: Vec<String>,
    /// The rolls are for the last action, which is to be done again with them.
    pub is_a_correction: bool,
}

impl PostedActions {
    pub fn given(&self) -> Result<Vec<Given>> {
        self.given.iter().map(|roll| roll.parse()).collect()
    }
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct ViewRequest {
    sight: Sight,
    /// Of the parts that the tab has.
    stamps: BTreeMap<String, String>,
    /// Of the file, as the tab last saw it.
    version: String,
    #[serde(flatten)]
    deed: PostedActions,
}

pub async fn page(app: AppState, Path(file): Path<String>) -> Response {
    document(move || {
        let (name, is_a_crawl) = app.desk(&file)?.with(|open| Ok((open.campaign.model().name.clone(), open.campaign.model().is_a_crawl())))?;
        let modes = &[("draw", "Draw"), ("prepare", "Prepare"), ("play", "Play")][usize::from(is_a_crawl)..];
        let body = html! {
            header.bar {
                (page::brand())
                h1 #name { (name) }
                nav.modes aria-label="Modes" { @for (mode, label) in modes { button type="button" data-mode=(mode) { (label) } } }
                span.spring {}
                div.tools {
                    @for (step, label, key) in [("undo", "Undo (U)", "u"), ("redo", "Redo (Y)", "y")] {
                        button.plain id=(step) type="button" data-key=(key) aria-label=(label) title=(label) { (icon(step)) }
                    }
                    button.plain type="button" data-open="search" data-key="/" title="Search (/)" { "Search" }
                    button.plain type="button" data-open="share" { "Players" }
                    button.plain type="button" data-open="export" { "Export" }
                    (page::theme_button())
                }
            }
            main {
                section.stage aria-label="The map" { div #levels {} (page::viewer()) }
                section.side aria-label="The key" { (prepare::recording()) p #drafts hidden {} div #gauges {} div #scroll .key tabindex="0" { div #chosen {} div #panel {} } div #actions {} }
            }
            (dialogs::all())
        };
        Ok(page::page(&name, "screen", &["map", "screen", "drawing"], &body))
    })
    .await
}

/// Enough of what an action told to know it by.
fn opening_of(told: &str) -> &str {
    told.split_inclusive(". ").next().unwrap_or_default()
}

/// What was done, and any warnings.
fn perform(open: &mut Open, asked: &ViewRequest) -> Result<(String, Vec<String>)> {
    let (actions, given) = (&asked.deed.actions, asked.deed.given()?);
    if asked.version != open.version().to_string() {
        return Err(changed_elsewhere());
    }
    open.must_be_unchanged = true;
    let mut warnings = Vec::new();
    if asked.deed.is_a_correction {
        let outcome = open.correct(&given)?;
        return Ok((outcome.entry.referee, outcome.warnings));
    }
    let said = match actions[0].trim() {
        "undo" => format!("Undone: {}", opening_of(&open.step(Direction::Backward)?.referee)),
        "redo" => open.step(Direction::Forward)?.referee,
        words if Campaign::is_a_proposal(words) => open.rehearse(words, &[], |_, outcome| {
            outcome.entry.referee.clone() + " Nothing was saved."
        })?,
        _ => {
            let outcome = open.keep(|campaign| campaign.act_all(actions, &given))?;
            warnings = outcome.warnings;
            outcome.entry.referee
        }
    };
    Ok((said, warnings))
}

pub async fn view(
    app: AppState,
    Path(file): Path<String>,
    Json(mut asked): Json<ViewRequest>,
) -> Response {
    answer(move || {
        app.desk(&file)?.with(|open| {
            let levels = open.campaign.model().levels.clone();
            let is_a_deed = asked.deed.is_a_correction || !asked.deed.actions.is_empty();
            let done = is_a_deed.then(|| perform(open, &asked));
            open.must_be_unchanged = false;
            open.catch_up()?;
            let (model, sight) = (open.campaign.model(), &mut asked.sight);
            let new = model.levels.iter().find(|level| levels.iter().all(|old| old.id != level.id));
            if matches!(done, Some(Ok(_))) && (new.is_some() || sight.mode == Some(Mode::Play)) {
                (sight.level, sight.place, sight.visit) = (
                    new.filter(|_| sight.mode != Some(Mode::Play)).map(|level| level.id.clone()),
                    None,
                    None,
                );
            }
            let mut view = parts(open, &asked)?;
            match done {
                Some(Ok((said, warnings))) => {
                    (view["said"], view["warnings"]) = (said.into(), sentences(warnings).into())
                }
                Some(Err(error)) => view["refused"] = trouble(&error),
                None => {}
            }
            Ok(Json(view))
        })
    })
    .await
}

/// The dungeon as it was at the end of a visit, unless that is the one in hand.
pub fn past_visit(campaign: &Campaign, visit: Option<u32>) -> Result<Option<Campaign>> {
    let model = campaign.model();
    let is_past = |visit: &u32| model.visits.iter().any(|past| past.visit.number == *visit);
    visit.filter(is_past).map(|visit| model.clone().on_visit(visit).map(Campaign::new)).transpose()
}

fn parts(open: &Open, asked: &ViewRequest) -> Result<Value> {
    let past = past_visit(&open.campaign, asked.sight.visit)?;
    let visit = asked.sight.visit.filter(|_| past.is_some());
    let mut scene = Scene::new(
        past.as_ref().unwrap_or(&open.campaign),
        &asked.sight,
        visit.map(|_| open.campaign.model().visit.number),
    )?;
    scene.mode = if past.is_some() { Mode::Prepare } else { scene.mode };
    let level = scene
        .level
        .map(|level| level.id.clone())
        .or(Some("section".into()).filter(|_| !scene.model.is_a_crawl()));
    let (mut parts, now) =
        (serde_json::Map::new(), stamp(&(open.version(), scene.mode, &level, visit)));
    let mut part = |name: &str, stamp: String, html: &dyn Fn() -> Result<String>| {
        if asked.stamps.get(name) != Some(&stamp) {
            parts.insert(name.into(), json!({ "stamp": stamp, "html": html()? }));
        }
        Result::Ok(())
    };
    let map = maps::ScreenMap::of(&scene);
    part("map", map.stamp(&now), &|| Ok(map.picture().svg(crate::render::Use::OnScreen)))?;
    let is_play = scene.mode == Mode::Play;
    let log = open.log(if is_play { 30 } else { 0 })?;
    let steps = open.steps();
    let drawn = scene.level.filter(|_| scene.mode == Mode::Draw);
    match drawn {
        Some(level) => {
            let panel = drawing::panel(&scene, level).into_string();
            part("panel", stamp(&panel), &|| Ok(panel.clone()))
        }
        None if is_play => part("panel", now, &|| {
            play::panel(&scene, &log.0, log.1, steps.can_undo).map(Into::into)
        }),
        None => part("panel", now, &|| prepare::panel(&scene).map(Into::into)),
    }?;
    let (chosen, gauges, actions) = match drawn {
        Some(level) => (
            prepare::card(&scene)?,
            drawing::options(&scene, level),
            drawing::faults(&scene, level),
        ),
        None if is_play => (play::peek(&scene), play::gauges(&scene), play::actions(&scene)?),
        None => (prepare::tools(&scene)?, html! {}, html! {}),
    };
    let small = [
        ("marks", map.marks()?),
        ("levels", maps::tabs(&scene).into()),
        ("chosen", chosen.into()),
        ("gauges", gauges.into()),
        ("actions", actions.into()),
        ("exports", dialogs::exports(&scene).into()),
    ];
    small
        .into_iter()
        .try_for_each(|(name, html): (_, String)| part(name, stamp(&html), &|| Ok(html.clone())))?;
    let place = scene.place.map(|place| place.id.clone());
    let number = place.as_ref().map(|id| scene.key.index().number(id));
    let sight = Sight { mode: Some(scene.mode), level, place, number, visit, ..Sight::default() };
    Ok(json!({
        "version": open.version().to_string(),
        "name": scene.model.name,
        "sight": sight,
        "parts": parts,
        "steps": [steps.can_undo, steps.can_redo],
    }))
}

pub async fn events(app: AppState, Path(file): Path<String>) -> Response {
    let Ok(mut news) = off_the_line(move || Ok(app.desk(&file)?.news.subscribe())).await else {
        return page::not_found().await;
    };
    news.mark_changed();
    reply::events(futures_util::stream::unfold(news, |mut news| async move {
        news.changed().await.ok()?;
        let version = news.borrow_and_update().to_string();
        Some((version, news))
    }))
}
