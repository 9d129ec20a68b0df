//! Buttons and forms that hold an action.

use maud::{Markup, html};

use crate::action::Action;
use crate::syntax::Verb;

/// For a button's `data-do`; or for a form's `data-action`, in which each field fills in the part
/// that its `data-part` or else its name gives.
pub fn posted(action: impl Into<Action>) -> String {
    serde_json::to_string(&action.into()).unwrap_or_default()
}

pub fn button(label: &str, action: impl Into<Action>) -> Markup {
    html! { button.small type="button" data-do=(posted(action)) { (label) } }
}

/// The one form whose words go to the reader of actions, with the list of them under it.
pub fn in_words<'a>(draft: &str, example: &str, verbs: impl Iterator<Item = &'a Verb>) -> Markup {
    html! {
        form.command data-draft=(draft) data-typed {
            input name="words" aria-label="An action, in words" placeholder=(example)
                autocomplete="off" required;
            button.small { "Do it" }
        }
        dl.verbs {
            @for (usage, meaning) in verbs.flat_map(|verb| verb.forms) {
                dt { (usage) }
                dd { (meaning) }
            }
        }
    }
}
