//! The dialogs of a dungeon's page:
//! search, exports, a revamp's proposal, and the referee's own dice.

use base64::prelude::{BASE64_STANDARD, Engine};

use maud::{Markup, html};
use serde::Deserialize;
use serde_json::{Value, json};

use super::host::Host;
use super::http::Request;
use super::keeping;
use super::page::dialog;
use super::press::{OwnRolls, Press};
use super::scene::Scene;
use crate::action::RevampAction;
use crate::dungeon::{LevelId, Model};
use crate::error::Result;
use crate::export::{Format, Reader};
use crate::generate::Method;
use crate::render::{self, Picture, Use};
use crate::syntax::Instruction;
use crate::words::capitalised;

const METHODS: [(Method, &str); 6] = [
    (Method::Passages, "Block and open passages"),
    (Method::Rooms, "Divide and fill rooms"),
    (Method::Restock, "Restock"),
    (Method::Edge, "Extend the edge"),
    (Method::Reverse, "Turn it about"),
    (Method::Offshoot, "Add an offshoot"),
];

pub fn all(host: &impl Host, file: &str) -> Markup {
    let search = html! {
        input #sought type="search" aria-label="Words to look for" autocomplete="off" autofocus
            placeholder="A creature, a treasure, a trick, a name…";
        div #found {}
    };
    let stray = html! {
        p { "The place that these were for is gone. Copy what you want to keep." }
        textarea readonly aria-label="The words" {}
        div.row { button.small #discard type="button" { "Throw them away" } }
    };
    let export = html! {
        p.aside { (keeping::whereabouts(host)) (keeping::download_button(file, "Download a copy")) }
        div #exports {}
    };
    let dice = html! {
        form {
            p.aside { "Type what the dice show, before any modifier. " span #rolls-hint {} }
            div #rolls {}
            div.row { button.chief { "Go on" } }
        }
    };
    html! {
        (dialog("search", "Search", &search))
        (dialog("stray", "Unsaved words", &stray))
        (dialog("share", "The players' screen", &html! { div #shared {} }))
        (dialog("game", "The game and its tables", &html! { div #games {} }))
        (super::days::dialog())
        (dialog("export", "Export", &export))
        (dialog("dice", "Your own dice", &dice))
        (dialog("revamp", "Revamp this level", &revamp_form()))
    }
}

fn revamp_form() -> Markup {
    html! {
        form {
            div.row {
                @for (method, label) in METHODS {
                    label.switch {
                        input type="checkbox" name="method" value=(method.word())
                            checked[Method::USUAL.contains(&method)];
                        (label)
                    }
                }
                span.spring {}
                button.chief #apply { "Apply it" }
            }
            div #proposal aria-live="polite" {}
        }
    }
}

pub fn exports(scene: &Scene) -> Markup {
    /// A format, its name, and what it is for.
    type Choice = (&'static str, &'static str, &'static str);
    let groups: [(&str, &[Choice]); 5] = [
        (
            "To print",
            &[
                (
                    "changes",
                    "What has changed",
                    "The last bulletin, and only the entries that it touched",
                ),
                ("pdf", "A book", "Maps facing their keys; or the players' handout"),
                (
                    "battle-map",
                    "A battle map",
                    "One inch to five feet: a level, or the chosen room",
                ),
            ],
        ),
        (
            "For a virtual tabletop",
            &[
                ("uvtt", "Universal VTT", "Owlbear Rodeo, Roll20 and others"),
                ("foundry", "A Foundry module", "Scenes, journals and tables"),
            ],
        ),
        (
            "To read",
            &[
                ("html", "A web page", "Maps and key, linked, in one file"),
                ("markdown", "Markdown", "The key as text"),
                ("recap", "A recap", "The last game's route, meetings and treasure"),
            ],
        ),
        ("Pictures", &[("png", "PNG", "For chat and slides"), ("svg", "SVG", "Sharp at any size")]),
        (
            "For other programs",
            &[
                ("obsidian", "Obsidian notes", ""),
                ("canvas", "Obsidian canvas", ""),
                ("csv", "A spreadsheet", ""),
                ("excalidraw", "Excalidraw", ""),
                ("tldraw", "tldraw", ""),
                ("drawio", "draw.io", ""),
                ("mermaid", "Mermaid", ""),
                ("json", "JSON", "Everything, to import again"),
            ],
        ),
    ];
    let suits = |word: &str, reader| {
        serde_json::from_value(word.into()).is_ok_and(|it: Format| it.suits(scene.model, reader))
    };
    html! {
        form {
            div.fields {
                label.field {
                    "For" select name="for" {
                        option value="referee" { "The referee" }
                        option value="players" { "The players" }
                    }
                }
                @if !scene.model.is_a_crawl() {
                    label.field {
                        "Levels" select name="level" {
                            option value="" { "All" }
                            @for level in &scene.model.levels {
                                option value=(level.id) { (level.title()) }
                            }
                        }
                    }
                }
                label.field {
                    "Style" select name="style" {
                        @for style in ["ink", "blueprint", "graph-paper"] {
                            option value=(style) { (capitalised(&style.replace('-', " "))) }
                        }
                    }
                }
                label.field {
                    "Paper" select name="paper" {
                        option value="a4" { "A4" } option value="letter" { "Letter" }
                    }
                }
                @if !scene.model.is_a_crawl() {
                    label.field {
                        "Tabletop square" select name="feet" {
                            @for feet in [10, 5] { option value=(feet) { (feet) " feet" } }
                        }
                    }
                }
                @if scene.later_visits.is_some() {
                    input type="hidden" name="visit" value=(scene.model.visit.number);
                }
            }
            @for (heading, formats) in groups {
                h3.referees[
                    formats.iter().all(|(format, ..)| !suits(format, Reader::Players))
                ] { (heading) }
                div.formats {
                    @for (format, name, words) in formats.iter()
                        .filter(|(format, ..)| suits(format, Reader::Referee)) {
                        button.referees[!suits(format, Reader::Players)] name="format"
                            value=(format) { b { (name) } span { (words) } }
                    }
                }
            }
        }
    }
}

#[derive(Deserialize)]
struct RollsRequest {
    press: Press,
    given: OwnRolls,
}

/// The rolls that an action would make, with those that have been given so far.
pub fn rolls(host: &impl Host, file: &str, request: &Request) -> Result<Value> {
    let RollsRequest { press, given } = request.json()?;
    let is_a_correction = matches!(press, Press::Correction);
    let rolls = host.with(file, |desk| press.rolls(&mut desk.session, &given))?;
    let rolls = rolls.iter().map(|roll| {
        json!({
            "name": roll.name,
            "purpose": capitalised(&roll.purpose()),
            "dice": roll.dice,
            "shown": is_a_correction.then(|| roll.shown()),
        })
    });
    Ok(json!({ "rolls": rolls.collect::<Vec<_>>() }))
}

#[derive(Deserialize)]
struct RevampRequest {
    level: LevelId,
    methods: Vec<Method>,
}

pub fn proposal(host: &impl Host, file: &str, request: &Request) -> Result<Value> {
    let RevampRequest { level, methods } = request.json()?;
    let revamp = RevampAction { level, methods, apply: true };
    host.with(file, |desk| {
        let before = desk.session.campaign().model().clone();
        let map = |model: &Model| render::overlay::changes(&before, model, &revamp.level);
        let instruction = Instruction::of(&before, vec![revamp.clone().into()]);
        let (outcome, after) = desk.session.rehearse(&instruction, |after| map(after.model()))?;
        let does_anything = outcome.has_changed_a_record();
        let markup = html! {
            ul { @for change in &outcome.told { li { (change) } } }
            (figure("Before", map(&before)?))
            @if does_anything { (figure("After, with the changes tinted", after?)) }
        };
        let actions = does_anything.then_some(instruction.actions);
        Ok(json!({ "html": markup.into_string(), "actions": actions }))
    })
}

pub fn figure(title: &str, picture: Picture) -> Markup {
    html! {
        figure {
            figcaption { (title) }
            img alt={ "The level " (title.to_lowercase()) }
                src={
                    "data:image/svg+xml;base64," (BASE64_STANDARD.encode(picture.svg(Use::Alone)))
                };
        }
    }
}
