//! The proposal for some days to pass: its bulletin, and the maps before and after.

use maud::{Markup, html};
use serde_json::{Value, json};

use super::dialogs::figure;
use super::host::Host;
use super::http::Request;
use super::page;
use crate::action::PassAction;
use crate::error::Result;
use crate::render::overlay;
use crate::syntax::Instruction;

/// Of those that have changed, from the top.
const MOST_LEVELS: usize = 3;

pub fn dialog() -> Markup {
    let body = html! {
        form {
            div.row {
                label.switch {
                    "Days" input #day-count type="number" value="7" min="1" max="365" required;
                }
                span.spring {}
                button.chief #let-pass { "Apply it" }
            }
            div #bulletin aria-live="polite" {}
        }
    };
    page::dialog("days", "Let days pass", &body)
}

pub fn proposal(host: &impl Host, file: &str, request: &Request) -> Result<Value> {
    let action = PassAction { apply: true, ..request.json()? };
    host.with(file, |desk| {
        let before = desk.session.campaign().model().clone();
        let instruction = Instruction::of(&before, vec![action.clone().into()]);
        let (outcome, maps) = desk.session.rehearse(&instruction, |after| {
            let levels = after.model().levels_changed_today().take(MOST_LEVELS);
            let pair = |level: &crate::dungeon::Level| {
                let [old, new] =
                    [&before, after.model()].map(|it| overlay::changes(&before, it, &level.id));
                Ok(html! {
                    (figure(&format!("Level {}, before", level.id), old?))
                    (figure("After, with the changes tinted", new?))
                })
            };
            levels.map(pair).collect::<Result<Vec<Markup>>>()
        })?;
        let markup = html! {
            @if outcome.bulletin.is_empty() { p { "Nothing stirs." } }
            ol {
                @for (number, words) in &outcome.bulletin {
                    @let is_struck = action.struck.contains(number);
                    li {
                        span { (words) }
                        button.small type="button" id={ "strike-" (number) } data-strike=(number) {
                            @if is_struck { "Put back" } @else { "Strike out" }
                        }
                        button.small type="button" id={ "again-" (number) } data-again=(number)
                            disabled[is_struck] { "Roll again" }
                    }
                }
            }
            @for words in &outcome.upshots { p { (words) } }
            @for pair in maps? { (pair) }
        };
        Ok(json!({ "html": markup.into_string(), "actions": instruction.actions }))
    })
}
