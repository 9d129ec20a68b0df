//! The map of a dungeon's page: the drawing, which seldom changes; the marks over it;
//! and the tabs above it.

use maud::{Markup, html};

use super::controls::posted;
use super::http::stamp;
use super::scene::{Mode, Scene};
use crate::action::{GrowthAction, LevelAction};
use crate::dungeon::Procedure;
use crate::error::Result;
use crate::play::underworld::exit_points;
use crate::render::{self, Heat, Picture, Style, Use, overlay};
use crate::view::{Choice, Diagram, EitherKey};

pub struct ScreenMap<'a> {
    scene: &'a Scene<'a>,
    diagram: Option<Diagram>,
}

impl<'a> ScreenMap<'a> {
    pub fn of(scene: &'a Scene<'a>) -> Self {
        Self {
            scene,
            diagram: if let EitherKey::Crawl(key) = &scene.key {
                Some(key.diagram())
            } else {
                None
            },
        }
    }

    /// A level's is of all that its map shows, and nothing that a move changes.
    /// Any other drawing's is `otherwise`.
    pub fn stamp(&self, otherwise: &str) -> String {
        let (index, Some(level)) = (self.scene.key.index(), self.scene.level) else {
            return otherwise.into();
        };
        let places = index.places_on(level).iter().map(|place| {
            let marks =
                (place.has_company(), place.stock.treasure.is_some() && !place.played.looted);
            let ways = index.ways_of(place).iter().map(|way| {
                let far = way.beyond(&place.id).map(|id| (index.number(id), &index.place(id).key));
                (
                    way.kind,
                    &way.at,
                    way.point_in(&place.id),
                    far,
                    way.secret,
                    way.one_way,
                    way.locked,
                    index.trick_with(way).map(|trick| trick.kind),
                )
            });
            let names = (index.number(&place.id), &place.key, &place.name, &place.district_name);
            (names, marks, &place.outline, &place.walls, &place.features, ways.collect::<Vec<_>>())
        });
        stamp(
            &serde_json::to_vec(&(&index.model.name, level, places.collect::<Vec<_>>()))
                .unwrap_or_default(),
        )
    }

    pub fn picture(&self) -> Picture {
        let index = self.scene.key.index();
        match (&self.diagram, self.scene.level) {
            (Some(diagram), _) => render::crawl_graph(diagram, Use::OnScreen, Style::Ink),
            (_, Some(level)) => render::level_map(index, level, Use::OnScreen, Style::Ink),
            _ => render::cross_section(index, Use::InPage, Style::Ink),
        }
    }

    /// The inside of an SVG, to which the page gives the drawing's own view box.
    pub fn marks(&self) -> Result<String> {
        let Scene { campaign, model, key, mode, level, overlay, .. } = self.scene;
        let moves =
            if *mode == Mode::Play { Choice::all(campaign, campaign.moves()?) } else { Vec::new() };
        let marks = match (&self.diagram, level) {
            (Some(diagram), _) => overlay::crawl(diagram, &moves),
            (_, Some(level)) if *mode == Mode::Draw => {
                overlay::drawing(key.index(), level, self.scene.ghost, &self.scene.faults)
            }
            (_, Some(level)) => {
                let heat = overlay
                    .map(|overlay| render::heat(key.index(), level, overlay))
                    .unwrap_or_default();
                heat + &overlay::expedition(
                    key.index(),
                    level,
                    &exit_points(campaign.atlas(), model),
                    &moves,
                )
            }
            _ => String::new(),
        };
        Ok(format!("<svg>{marks}</svg>"))
    }
}

pub fn tabs(scene: &Scene) -> Markup {
    let model = scene.model;
    let current = |is_it: bool| is_it.then_some("true");
    let visits = scene.later_visits.unwrap_or(model.visit.number);
    html! {
        @if model.procedure == Procedure::Underworld {
            nav.tabs aria-label="Levels" {
                @if scene.mode != Mode::Draw {
                    button type="button" data-level="section"
                        aria-current=[current(scene.level.is_none())] { "Section" }
                }
                span { "Level" }
                @for level in &model.levels {
                    button.with-party[model.here().level.as_ref() == Some(&level.id)] type="button"
                        data-level=(level.id) title=(level.title())
                        aria-current=[
                            current(scene.level.is_some_and(|shown| shown.id == level.id))
                        ] { (level.id) }
                }
                @if scene.mode == Mode::Prepare {
                    button type="button" data-do=(posted(GrowthAction::Extend { levels: 1 }))
                        title="Build the next level down"
                            aria-label="Extend: build the next level down" { "+" }
                }
                @if scene.mode == Mode::Draw {
                    button type="button" data-do=(posted(LevelAction::Add { size: None }))
                        title="Add a blank level" aria-label="Add a blank level" { "+" }
                }
            }
            @if scene.mode == Mode::Draw {
                select #ghost aria-label="Another level, to show through"
                    hidden[model.levels.len() < 2] {
                    option value="none" { "No ghost" }
                    @for level in model.levels.iter().filter(|level| scene.level != Some(level)) {
                        option value=(level.id) selected[scene.ghost == Some(level)] {
                            "Ghost of level " (level.id)
                        }
                    }
                }
            } @else if scene.level.is_some() {
                select #overlay aria-label="Tint the map" {
                    @for (value, label, own) in [
                        ("", "No tint", None),
                        ("factions", "Factions", Some(Heat::Factions)),
                        ("links", "Links", Some(Heat::Links)),
                        ("traffic", "Traffic", Some(Heat::Traffic)),
                        ("forecast", "Forecast", Some(Heat::Forecast))
                    ] {
                        option value=(value) selected[scene.overlay == own] { (label) }
                    }
                }
            }
        } @else if visits > 1 && model.procedure == Procedure::Depthcrawl {
            nav.tabs aria-label="Visits" {
                span { "Visit" }
                @for visit in 1..=visits {
                    button type="button" data-visit=(visit)
                        aria-current=[current(visit == model.visit.number)] { (visit) }
                }
            }
        }
    }
}
