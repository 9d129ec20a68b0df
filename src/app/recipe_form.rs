//! The form that starts a dungeon.

use maud::{Markup, html};

use super::game::game_options;
use super::recipe::USUAL_LAIR;
use crate::dungeon::{ConceptLine, MOST_DEPTH, MOST_TEXT, Procedure};
use crate::error::Result;
use crate::generate::LAIR_ROOMS;
use crate::generate::theme::Theme;
use crate::play::depthcrawl::entrances;
use crate::tables::{Pack, Tables};
use crate::words::capitalised;

fn themes_for(kind: Procedure) -> impl Iterator<Item = &'static str> {
    Pack::built_in_names().filter(move |name| {
        let front = Pack::built_in(name)
            .filter(|_| !name.starts_with("plain-") && *name != "underworld")
            .and_then(|pack| pack.front().ok());
        front.is_some_and(|front| front.procedure.as_deref() == Some(kind.word()))
    })
}

fn themes(kind: Procedure) -> Markup {
    html! {
        label.field { "Theme" select name="theme" {
            @for name in themes_for(kind) {
                option value=(name) { (capitalised(&name.replace('-', " "))) }
            }
        } }
    }
}

/// Those of every theme. The page shows the chosen theme's alone, and the layer only for one that
/// goes to any.
fn ways_in() -> Markup {
    let tables_of = |theme| Some((theme, Tables::read(&[Pack::built_in(theme)?], None).ok()?));
    let themes: Vec<(&str, Tables)> =
        themes_for(Procedure::Depthcrawl).filter_map(tables_of).collect();
    html! {
        label.field.wide { "The party comes in" select name="entrance" {
            option value="" { "At a rolled location" }
            @for (theme, tables) in &themes {
                @for entrance in entrances(tables) {
                    option value=(entrance.name) data-theme-name=(theme)
                        data-any-depth[entrance.any_depth] {
                        (capitalised(entrance.name))
                    }
                }
            }
        } }
        label.field {
            "On layer" input type="number" name="layer" value="0" min="0" max=(MOST_DEPTH) disabled;
        }
    }
}

fn choice(label: &str, name: &str, options: &[(&str, &str)]) -> Markup {
    html! {
        label.field { (label) select name=(name) {
            @for (value, words) in options {
                option value=(value) selected[value.is_empty()] { (words) }
            }
        } }
    }
}

/// Those of a lair or an Underworld, after one for no choice.
pub fn theme_options(no_choice: &str) -> Result<Markup> {
    Ok(html! {
        option value="" { (no_choice) }
        @for theme in Theme::all()? {
            option value=(theme.name) title=(theme.about) { (theme.title) " (" (theme.tone) ")" }
        }
    })
}

/// What a lair and an Underworld have in common.
fn notion() -> Result<Markup> {
    let amounts = [("none", "None"), ("few", "A few"), ("", "Some"), ("many", "Many")];
    Ok(html! {
        fieldset.fields data-kinds="lair underworld" {
            label.field.whole { "Theme" select #theme-name name="theme" {
                (theme_options("Left to the dice")?)
            } }
            (choice("Danger", "danger", &[("low", "Low"), ("", "Usual"), ("high", "High")]))
            (choice("Caves", "caves", &amounts))
            (choice("Tricks", "tricks", &amounts))
        }
        fieldset.fields data-kinds="lair underworld" {
            label.field { "Party of" input type="number" name="party" value="4" min="1" max="30"; }
            label.field {
                "Their level" input type="number" name="party-level" value="1" min="1" max="20";
            }
        }
    })
}

/// A line that is left empty is the dice's, which shows through its box.
fn concept() -> Markup {
    html! {
        fieldset.concept data-kinds="lair underworld" {
            legend #concept-title { "The concept" }
            @for line in ConceptLine::ALL {
                div data-line=(line.word()) {
                    label for={ "line-" (line.word()) } { (line.lead()) }
                    textarea id={ "line-" (line.word()) } name=(line.word()) rows="1"
                        maxlength=(MOST_TEXT) {}
                    button.small type="button" data-keep aria-pressed="false"
                        aria-label={ "Keep: " (line.lead()) } { "Keep" }
                    button.small type="button" data-again
                        aria-label={ "Roll again: " (line.lead()) } { "Roll again" }
                }
            }
        }
    }
}

pub fn form(seed: &str) -> Result<Markup> {
    let kinds = [
        ("lair", "Lair", "One small map for one evening, with a hook, a secret and a goal."),
        (
            Procedure::Underworld.word(),
            "Underworld",
            "Many levels on graph paper, stocked and full of tricks, in the manner of 1974.",
        ),
        (
            Procedure::Pointcrawl.word(),
            "Pointcrawl",
            "Rooms and lettered exits, rolled as the party goes, with a boss somewhere ahead.",
        ),
        (
            Procedure::Depthcrawl.word(),
            "Depth-crawl",
            "A place that shifts, stranger with each layer, and new on every visit.",
        ),
    ];
    let sizes = [
        ("41x55", "A sheet: 41 × 55"),
        ("30x30", "Small: 30 × 30"),
        ("60x45", "Wide: 60 × 45"),
        ("80x80", "Large: 80 × 80"),
        ("150x150", "Vast: 150 × 150"),
    ];

    Ok(html! {
        section #start aria-labelledby="new" {
            h2.ruled #new { "A new dungeon" }
            form #recipe data-draft="recipe" autocomplete="off" {
                div.choices {
                    fieldset.kinds {
                        legend.unseen { "Its kind" }
                        @for (kind, name, words) in kinds {
                            label {
                                input type="radio" name="kind" value=(kind)
                                    checked[kind == "lair"];
                                b { (name) }
                                span { (words) }
                            }
                        }
                    }
                    fieldset.fields data-kinds="lair" {
                        label.field {
                            "Rooms" input type="number" name="rooms" value=(USUAL_LAIR)
                                min=(LAIR_ROOMS.start()) max=(LAIR_ROOMS.end());
                        }
                        p.aside.wide { "Up to twelve print on one page." }
                    }
                    fieldset.fields data-kinds="underworld" disabled {
                        label.field {
                            "Levels" input type="number" name="levels" value="6" min="1" max="400";
                        }
                        label.field {
                            "Squares" select name="size" {
                                @for (size, words) in sizes { option value=(size) { (words) } }
                            }
                        }
                    }
                    (notion()?)
                    fieldset.fields data-kinds="pointcrawl" disabled {
                        (themes(Procedure::Pointcrawl))
                        label.field {
                            "Rooms" input type="number" name="rooms" value="15" min="2" max="5000"
                                placeholder="Endless";
                        }
                    }
                    fieldset.fields data-kinds="depthcrawl" disabled {
                        (themes(Procedure::Depthcrawl)) (ways_in())
                    }
                    div.fields {
                        label.field { "Game" select #rules name="rules" { (game_options("")) } }
                        label.field.wide {
                            "Name" input name="name" maxlength=(MOST_TEXT)
                                placeholder="Left to the dice";
                        }
                        label.field {
                            "Seed" input name="seed" maxlength=(MOST_TEXT) value=(seed)
                                placeholder=(seed);
                        }
                    }
                    div.row {
                        button.chief { "Make this dungeon" }
                        button #another type="button" { "Roll another" }
                        button #read type="button" { "Read its key first" }
                    }
                    p.aside {
                        "Have tables of your own? " a href="/tables" { "Paste them in" }
                        ", and play those."
                    }
                }
                div {
                    (concept())
                    figure.preview {
                        img #preview alt="A preview of the new dungeon"; figcaption #caption {}
                    }
                }
            }
        }
    })
}
