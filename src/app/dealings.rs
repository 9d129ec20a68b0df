//! In play: hit points to tick off, and the party's open threads.

use maud::{Markup, html};

use super::controls::{button, posted};
use super::scene::Scene;
use crate::action::DealingAction;
use crate::dungeon::{BEST_STANDING, Errand, Model};
use crate::error::Result;
use crate::view::{Recap, open_threads};
use crate::words::capitalised;

/// Of a band. The rest come into view as these fall.
const MOST_SHOWN: usize = 12;

pub fn hit_points(scene: &Scene) -> Result<Markup> {
    let tables = scene.campaign.tables()?;
    let company = if scene.model.is_a_crawl() { Vec::new() } else { scene.model.company() };
    let bands = company.iter().enumerate().filter(|(_, band)| !band.hit_points.is_empty());
    Ok(html! {
        @for (position, band) in bands {
            div.wounds role="group" aria-label={ "Hit points of " (band.counted(tables)) } {
                h3 { (band.counted(tables)) " " small { "hit points: type the damage, and Enter" } }
                @let last = band.hit_points.len() - 1;
                @let each = band.points_left().enumerate();
                @let shown = each.filter(|(which, _)| *which < MOST_SHOWN || *which == last);
                @for (which, left) in shown {
                    @let hurt = DealingAction::Hurt { band: position, which, damage: 1 };
                    @let chief = band.chief.as_ref().filter(|_| which == last);
                    form data-action=(posted(hurt)) {
                        label.hurt[left < band.hit_points[which]] {
                            @if let Some(name) = chief { (name) " " }
                            b { (left) } " −"
                            input type="number" name="damage" required
                                aria-label={ "Damage to number " (which + 1) };
                        }
                    }
                }
            }
        }
    })
}

pub fn journal(model: &Model, for_players: bool) -> Markup {
    html! {
        @for (heading, lines) in open_threads(model, for_players) {
            h3 { (heading) }
            ul { @for line in lines { li { (line) } } }
        }
    }
}

/// While they are outside, after a game.
pub fn between_games(scene: &Scene) -> Result<Markup> {
    let model = scene.model;
    if model.is_a_crawl() || !model.here().is_surface() {
        return Ok(html! {});
    }
    let recap = Recap::of_expedition(model, scene.campaign.tables()?, None, true).ok();
    Ok(html! {
        @if let Some(recap) = recap {
            details #last-time {
                summary { "Last time" }
                @for paragraph in &recap.last_time { p.aloud { (paragraph) } }
            }
        }
        @if model.levels.iter().any(|level| level.plan.is_some()) {
            div.row { button.small type="button" data-open="days" { "Let days pass…" } }
        }
    })
}

pub fn threads(scene: &Scene) -> Markup {
    let model = scene.model;
    let noticed = model.factions.iter().filter(|faction| faction.memory.is_met);
    html! {
        details #threads {
            summary { "Open threads" }
            (journal(model, false))
            @for (promise, own) in model.expedition.affairs.promises.iter().enumerate() {
                div.row {
                    span { (capitalised(&own.text)) }
                    (button("Kept", DealingAction::Settle { promise, is_kept: true }))
                    (button("Broken", DealingAction::Settle { promise, is_kept: false }))
                }
            }
            form.command data-draft=(scene.draft_key("promise", ""))
                data-action=(posted(DealingAction::Promise { text: String::new() })) {
                input name="text" aria-label="A promise" placeholder="What they have promised"
                    autocomplete="off" required;
                button.small { "Note it" }
            }
            @for (thing, words) in model.expedition.affairs.carried.iter().enumerate() {
                div.row {
                    span { (capitalised(words)) }
                    (button("Gone", DealingAction::PartWith { thing }))
                }
            }
            form.command data-draft=(scene.draft_key("carry", ""))
                data-action=(posted(DealingAction::Carry { text: String::new() })) {
                input name="text" aria-label="Something carried" autocomplete="off" required
                    placeholder="What they carry, besides treasure";
                button.small { "Add it" }
            }
            @for own in noticed {
                @let faction = || own.id.clone();
                @let standing = own.memory.standing;
                @let set_standing = DealingAction::Standing { faction: faction(), standing };
                form.command data-action=(posted(set_standing)) {
                    label.field {
                        (capitalised(&own.name))
                        input type="number" name="standing" value=(standing) required
                            min=(-BEST_STANDING) max=(BEST_STANDING);
                    }
                    button.small { "Set standing" }
                    @if own.memory.errand == Errand::Taken {
                        @let done = DealingAction::Errand { faction: faction(), is_done: true };
                        (button("Errand done", done))
                    }
                }
            }
        }
    }
}
