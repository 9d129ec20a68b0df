//! Drawing: the panel beside the map, and what the audit says of the level.

use maud::{Markup, html};

use super::controls::{button, in_words, posted};
use super::scene::Scene;
use super::tools::shelves;
use crate::action::{FarEnd, FarLevel, LevelAction, PencilAction, Stroke};
use crate::dungeon::{Level, MOST_TEXT, SIDES, SURFACE};
use crate::edit::needs_joining;
use crate::generate::District;
use crate::syntax::pencil_verbs;
use crate::words::{capitalised, sentence};

fn has_a_way_in(scene: &Scene) -> bool {
    let index = scene.key.index();
    !index.ways_of(index.place(SURFACE)).is_empty()
}

/// Over the tools: the chosen one's hint, which the page writes, and its options.
/// The value of each choice is JSON.
pub fn options(scene: &Scene, level: &Level) -> Markup {
    let is_the_top = scene.model.levels[0].id == level.id;
    let to = |level| serde_json::to_string(&FarEnd { level, point: None }).unwrap_or_default();
    let others = scene.model.levels.iter().filter(|other| other.id != level.id);
    html! {
        form #options data-draft="pencil" {
            p #hint aria-live="polite" {}
            label.field { "Sides" input name="sides" type="number" value="6" min="3" max="24"; }
            label.field {
                "Width"
                select name="width" {
                    @for (squares, feet) in [("1", 10), ("2", 20), ("3", 30), ("0.5", 5)] {
                        option value=(squares) { (feet) " feet" }
                    }
                }
            }
            label.field { "Words" input name="text" maxlength=(MOST_TEXT) autocomplete="off"; }
            label.field {
                "District"
                select name="district" {
                    @for district in District::ALL {
                        option value=(serde_json::json!(district)) {
                            (capitalised(district.word()))
                        }
                    }
                }
            }
            label.field {
                "Leads to"
                select name="to" data-fleeting {
                    option value=(to(None)) { "The level below" }
                    option value=(to(Some(FarLevel::Above)))
                        selected[is_the_top && !has_a_way_in(scene)] {
                        @if is_the_top { "The surface" } @else { "The level above" }
                    }
                    @for other in others {
                        option value=(to(Some(FarLevel::Numbered(other.id.clone())))) {
                            "Level " (other.id)
                        }
                    }
                    @if !is_the_top { option value=(to(Some(FarLevel::Surface))) { "The surface" } }
                }
            }
        }
    }
}

pub fn panel(scene: &Scene, level: &Level) -> Markup {
    let example = format!("draw {} room 2,2 8,6", level.id);
    html! {
        @for (heading, tools) in shelves() {
            @let buttons = html! { div.palette { @for tool in &tools { (tool.button()) } } };
            @if heading.is_empty() {
                (buttons)
                (dice(scene, level))
            } @else if tools.len() > 20 {
                details { summary { (heading) } (buttons) }
            } @else {
                h3 { (heading) }
                (buttons)
            }
        }
        details { summary { "This level, and others" } (level_tools(scene, level)) }
        details {
            summary { "Draw in words" } (in_words("stroke", &example, pencil_verbs().iter()))
        }
    }
}

/// What can be left to the dice.
fn dice(scene: &Scene, level: &Level) -> Markup {
    let index = scene.key.index();
    let places = index.places_on(level);
    let has_a_new_room = places.iter().any(|place| place.awaits_stocking());
    let strokes = [
        (
            Stroke::Stock,
            "Stock it",
            "Roll creatures, treasure and dressing for each new room",
            has_a_new_room,
        ),
        (
            Stroke::Roll,
            "Roll the rest",
            "Dig the level afresh, round what you have drawn, locked or edited, and its stairs",
            true,
        ),
        (
            Stroke::Join,
            "Join it up",
            "Dig passages between its separate parts",
            needs_joining(index, level),
        ),
        (Stroke::Renumber, "Renumber", "Number the key afresh", !places.is_empty()),
    ];
    html! {
        div.row {
            @for (stroke, label, title, can) in strokes {
                @let action = posted(PencilAction { level: level.id.clone(), stroke });
                button.small type="button" data-do=(action) title=(title) disabled[!can] { (label) }
            }
        }
    }
}

fn level_tools(scene: &Scene, level: &Level) -> Markup {
    let id = || level.id.clone();
    let places = scene.key.index().places_on(level);
    let is_held =
        places.iter().any(|place| place.marks.is_locked || place.id == scene.model.party.place);
    let can_be_removed =
        !is_held && scene.model.levels.iter().any(|other| !other.offshoot && other.id != level.id);
    let rename = posted(LevelAction::Rename { level: id(), name: String::new() });
    let resize = posted(LevelAction::Resize { level: id(), size: [0; 2] });
    let remove = posted(LevelAction::Remove { level: id() });
    html! {
        form.command data-draft=(scene.draft_key("level name", &level.id)) data-action=(rename) {
            input name="name" aria-label="The level's name" value=(level.name)
                placeholder="The level's name";
            button.small { "Rename" }
        }
        form.command data-draft=(scene.draft_key("sheet", &level.id)) data-action=(resize) {
            @for (side, name) in ["width", "height"].into_iter().enumerate() {
                input name=(name) data-part={ "size." (side) } type="number" required
                    aria-label={ "The sheet's " (name) } value=(level.size[side])
                    min=(SIDES.start()) max=(SIDES.end());
            }
            button.small { "Resize the sheet" }
        }
        div.row {
            (button("Add a blank level", LevelAction::Add { size: None }))
            label.button.small { "Import a map as a level" input #import .unseen type="file"; }
            button.small type="button" data-do=(remove) disabled[!can_be_removed] {
                "Remove this level"
            }
        }
    }
}

pub fn faults(scene: &Scene, level: &Level) -> Markup {
    let index = scene.key.index();
    html! {
        ul #faults aria-label="The audit" tabindex="0" {
            @for fault in &scene.faults {
                @let message = sentence(fault.message());
                li.grave[!fault.is_a_warning()] {
                    @match fault.places().first() {
                        Some(id) => a href={
                            "#map-" (index.number(&id.as_str().into()))
                        } { (message) },
                        None => { (message) " “Join it up” will do it." }
                    }
                    @if fault.code() == "unreachable" && !has_a_way_in(scene) {
                        " Draw stairs that lead to the surface."
                    }
                }
            }
            @if index.places_on(level).is_empty() {
                li.sound { "Blank paper. Drag out a room, or have the dice roll the level." }
            } @else if scene.faults.is_empty() {
                li.sound { "Sound: every place can be reached and left." }
            }
        }
    }
}
