//! The choice of a game, and a dungeon's own tables.

use maud::{Markup, html};

use super::controls::posted;
use crate::action::Action;
use crate::dungeon::Model;
use crate::tables::{GAMES, Pack};

fn ours() -> impl Iterator<Item = Pack> {
    GAMES.into_iter().filter_map(Pack::built_in)
}

pub fn game_options(chosen: &str) -> Markup {
    html! {
        @for rules in ours() {
            option value=(rules.name()) selected[rules.name() == chosen] { (rules.game_title()) }
        }
    }
}

pub fn choices(model: &Model) -> Markup {
    let in_force = Pack::rules_in(&model.packs);
    let own: Vec<&Pack> = model.packs.iter().filter(|pack| !pack.has_a_built_in_name()).collect();
    html! {
        p {
            "Its rules: " b { (in_force.game_title()) } ". In another game, its \
            stat lines, saves and checks are rewritten. Your own words stay as they are."
        }
        div.row {
            @for rules in ours() {
                @let is_in_force = rules.name() == in_force.name();
                button type="button" data-do=(posted(Action::Game { name: rules.name().into() }))
                    aria-pressed=(is_in_force) disabled[is_in_force] { (rules.game_title()) }
            }
        }
        @if own.is_empty() {
            p { "It has no tables of your own. " a href="/tables" { "Paste some in" } "." }
        } @else {
            p { "Your own tables in it:" }
            div.row {
                @for pack in own {
                    button.small type="button" data-edit-pack=(pack.name()) {
                        "Edit " (pack.name())
                    }
                }
            }
        }
    }
}
