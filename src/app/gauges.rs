//! The clock and the party's state, over the card.

use maud::{Markup, html};

use super::scene::Scene;
use crate::dungeon::{Expedition, Model, Procedure};
use crate::error::Result;
use crate::game::Game;
use crate::words::{counted, time_of};

pub fn of(scene: &Scene) -> Result<Markup> {
    let model = scene.model;
    let others = match model.procedure {
        Procedure::Pointcrawl => of_a_pointcrawl(model),
        _ if model.here().is_surface() => html! {},
        Procedure::Depthcrawl => of_a_depthcrawl(model),
        Procedure::Underworld => {
            of_an_expedition(&model.expedition, &scene.campaign.underworld_rules()?.game)
        }
    };
    Ok(html! {
        div { b { "Turn " (model.party.turn) } span { (time_of(model.party.turn)) } }
        (others)
    })
}

fn pips(full: u32, of: u32) -> Markup {
    html! { span.pips aria-hidden="true" { @for pip in 0..of.min(12) { i.full[pip < full] {} } } }
}

fn of_an_expedition(party: &Expedition, game: &Game) -> Markup {
    let turns = |count: u32| counted(count as usize, "turn", "turns");
    let spare = party.torches + party.oil;
    let is_timed = game.torch_turns.is_some();
    html! {
        div.low[party.light == 0 || is_timed && party.light == 1 && spare == 0] {
            b { "Light " (pips(party.light, game.torch_turns.unwrap_or(1))) }
            span {
                @if party.light == 0 { "None" }
                @else if is_timed { (turns(party.light)) }
                @else { "Lit" }
                ", " (spare) " spare"
            }
        }
        @if let Some(march) = game.march_turns {
            @let until_rest = march.saturating_sub(party.unrested);
            div.low[until_rest == 0] {
                b { "Rest " (pips(party.unrested, march)) }
                span { @if until_rest == 0 { "Due now" } @else { "in " (turns(until_rest)) } }
            }
        }
    }
}

fn of_a_depthcrawl(model: &Model) -> Markup {
    let location = &model.here().location;
    html! {
        div {
            b { "Layer " (location.layer.unwrap_or(0)) }
            span {
                @if location.lost { "They do not know it" } @else { "Visit " (model.visit.number) }
            }
        }
        div.low[model.party.stranded] {
            b { @if model.party.stranded { "Stranded" } @else { "A way home" } }
            span { @if model.visit.careless { "Careless" } @else { "Exploring" } }
        }
    }
}

fn of_a_pointcrawl(model: &Model) -> Markup {
    let end = model.visit.budget.map_or("and no end set".into(), |rooms| format!("of {rooms}"));
    let open = model.ways.iter().filter(|way| way.to.is_none()).count();
    html! {
        div { b { (counted(model.places.len() - 1, "room", "rooms")) } span { (end) } }
        div { b { (open) " open" } span { "exits to try" } }
    }
}
