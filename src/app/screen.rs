//! A dungeon's page. It is made of parts, and after each action is sent only those that have
//! changed.

use std::collections::BTreeMap;

use maud::html;
use serde::Deserialize;
use serde_json::{Value, json};

use super::advice::trouble;
use super::host::Host;
use super::http::{Request, stamp};
use super::page::{self, icon};
use super::press::{OwnRolls, Press};
use super::scene::{Mode, Scene, Sight, past_visit};
use super::{dialogs, drawing, game, gauges, keeping, maps, play, prepare};
use crate::error::Result;
use crate::session::{History, Session};
use crate::words::sentences;

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct ViewRequest {
    sight: Sight,
    /// Of the parts that the tab has.
    stamps: BTreeMap<String, String>,
    /// Of the file, as the tab last saw it.
    version: String,
    press: Option<Press>,
    given: OwnRolls,
}

pub fn page(host: &impl Host, file: &str) -> Result<String> {
    let head = host.with(file, |desk| Ok(desk.session.campaign().model().without_records()))?;
    let name = &head.name;
    let is_a_crawl = head.is_a_crawl();
    let modes =
        &[("draw", "Draw"), ("prepare", "Prepare"), ("play", "Play")][usize::from(is_a_crawl)..];
    let body = html! {
        header.bar {
            (page::brand())
            h1 #name { (name) }
            nav.modes aria-label="Modes" {
                @for (mode, label) in modes { button type="button" data-mode=(mode) { (label) } }
            }
            span.spring {}
            div.tools {
                @for (step, label, key) in [("undo", "Undo (U)", "u"), ("redo", "Redo (Y)", "y")] {
                    button.plain id=(step) type="button" data-key=(key) aria-label=(label)
                        title=(label) { (icon(step)) }
                }
                button.plain type="button" data-open="search" data-key="/"
                    title="Search (/)" { "Search" }
                button.plain type="button" data-open="game" { "Game" }
                button.plain type="button" data-open="share" { "Players" }
                button.plain type="button" data-open="export" { "Export" }
                (page::theme_button())
            }
        }
        main {
            section.stage aria-label="The map" { div #levels {} (page::viewer()) }
            section.side aria-label="The key" {
                div #reminder {}
                (prepare::recording()) p #drafts hidden {}
                div #gauges {}
                div #scroll .key tabindex="0" { div #chosen {} div #panel {} }
                div #actions {}
            }
        }
        (dialogs::all(host, file))
    };
    Ok(page::page(name, "screen", &["map", "screen", "drawing"], &body))
}

pub fn view(host: &impl Host, file: &str, request: &Request) -> Result<Value> {
    let mut asked: ViewRequest = request.json()?;
    let mut view = host.with(file, |desk| {
        let session = &mut desk.session;
        let Some(press) = asked.press.take() else { return parts(session, &asked) };
        let old_levels = session.campaign().model().levels.clone();
        let done = session
            .unless_changed(&asked.version, |session| press.carry_out(session, &asked.given));
        session.catch_up()?;
        if done.is_ok() {
            let mut levels = session.campaign().model().levels.iter();
            let new_level = levels.find(|level| old_levels.iter().all(|old| old.id != level.id));
            asked.sight.follow(new_level);
        }
        let mut view = parts(session, &asked)?;
        match done {
            Ok(pressed) => {
                view["said"] = pressed.said.into();
                view["is_on_the_card"] =
                    (pressed.is_on_the_card && asked.sight.mode == Some(Mode::Play)).into();
                view["warnings"] = sentences(pressed.warnings).into();
            }
            Err(error) => view["refused"] = trouble(&error),
        }
        Ok(view)
    })?;
    let reminder = keeping::reminder(host, file).into_string();
    if asked.stamps.get("reminder") != Some(&stamp(&reminder)) {
        view["parts"]["reminder"] = json!({ "stamp": stamp(&reminder), "html": reminder });
    }
    Ok(view)
}

fn parts(session: &Session<impl History>, asked: &ViewRequest) -> Result<Value> {
    let past = past_visit(session.campaign(), asked.sight.visit)?;
    let visit = asked.sight.visit.filter(|_| past.is_some());
    let mut scene = Scene::new(
        past.as_ref().unwrap_or(session.campaign()),
        &asked.sight,
        visit.map(|_| session.campaign().model().visit.number),
    )?;
    scene.mode = if past.is_some() { Mode::Prepare } else { scene.mode };
    let level = scene
        .level
        .map(|level| level.id.clone())
        .or(Some("section".into()).filter(|_| !scene.model.is_a_crawl()));
    let mut parts = serde_json::Map::new();
    let now = stamp(&(session.version(), scene.mode, &level, visit));
    let mut part = |name: &str, stamp: String, html: &dyn Fn() -> Result<String>| {
        if asked.stamps.get(name) != Some(&stamp) {
            parts.insert(name.into(), json!({ "stamp": stamp, "html": html()? }));
        }
        Result::Ok(())
    };
    let map = maps::ScreenMap::of(&scene);
    part("map", map.stamp(&now), &|| Ok(map.picture().svg(crate::render::Use::OnScreen)))?;
    let is_play = scene.mode == Mode::Play;
    let log = session.log(if is_play { 30 } else { 0 })?;
    let steps = session.steps();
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
        None if is_play => (play::peek(&scene), gauges::of(&scene)?, play::actions(&scene)?),
        None => (prepare::tools(&scene)?, html! {}, html! {}),
    };
    let small = [
        ("marks", map.marks()?),
        ("levels", maps::tabs(&scene).into()),
        ("chosen", chosen.into()),
        ("gauges", gauges.into()),
        ("actions", actions.into()),
        ("exports", dialogs::exports(&scene).into()),
        ("games", game::choices(scene.model).into()),
    ];
    small
        .into_iter()
        .try_for_each(|(name, html): (_, String)| part(name, stamp(&html), &|| Ok(html.clone())))?;
    let place = scene.place.map(|place| place.id.clone());
    let number = place.as_ref().map(|id| scene.key.index().number(id));
    let sight = Sight { mode: Some(scene.mode), level, place, number, visit, ..Sight::default() };
    Ok(json!({
        "version": session.version().to_string(),
        "name": scene.model.name,
        "sight": sight,
        "parts": parts,
        "steps": [steps.can_undo, steps.can_redo],
    }))
}
