//! Starting a dungeon: the form, its preview, and the making.

use std::collections::BTreeMap;

use maud::{Markup, html};
use serde::Deserialize;
use serde_json::Value;

use super::host::Host;
use super::http::{Request, Response, go_to};
use crate::dungeon::{Index, MOST_DEPTH, MOST_TEXT, Model, Procedure};
use crate::error::{Error, Result};
use crate::generate::Underworld;
use crate::play::crawl::CrawlRules;
use crate::play::depthcrawl::entrances;
use crate::render::{self, Style, Use};
use crate::session::{Crawl, Session};
use crate::tables::{Pack, Tables};
use crate::view::CrawlKey;
use crate::words::capitalised;

/// A preview is made whole, since a level depends on those below it.
/// Past this many squares that is too slow.
const MOST_PREVIEWED: u32 = 120_000;

/// As the form has it: an empty field takes its default.
#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Recipe {
    pub kind: Procedure,
    name: String,
    seed: String,
    levels: String,
    size: String,
    party: String,
    rooms: String,
    theme: String,
    entrance: String,
    layer: String,
    sample: bool,
    blank: bool,
}

fn number(what: &str, text: &str) -> Result<Option<u32>> {
    let wrong =
        |_| Error::new(format!("\"{text}\" is not a number of {what}"), "give a whole number");
    Some(text.trim())
        .filter(|text| !text.is_empty())
        .map(|text| text.parse().map_err(wrong))
        .transpose()
}

impl Recipe {
    pub fn of(kind: Procedure) -> Self {
        Self { kind, ..Self::default() }
    }

    fn extent(&self) -> Result<[u32; 3]> {
        let (width, height) = self.size.split_once('x').unwrap_or_default();
        Ok([
            number("levels", &self.levels)?.unwrap_or(6),
            number("squares", width)?.unwrap_or(41),
            number("squares", height)?.unwrap_or(55),
        ])
    }

    pub fn make(
        &self,
        host: &impl Host,
        own: Option<Pack>,
        settings: &BTreeMap<String, String>,
    ) -> Result<Model> {
        let seed = if self.seed.trim().is_empty() { &host.seed() } else { self.seed.trim() };
        let name = Some(self.name.trim()).filter(|name| !name.is_empty());
        let packs = Pack::built_in(&self.theme).into_iter().chain(own);
        if self.kind == Procedure::Underworld {
            let [levels, width, height] = self.extent()?;
            let options = packs.fold(
                Underworld::new(seed).levels(levels).size(width, height),
                Underworld::with_pack,
            );
            let party = number("characters", &self.party)?
                .map(|size| ("party".to_owned(), size.to_string()));
            let options = settings
                .clone()
                .into_iter()
                .chain(party)
                .fold(options, |options, (key, value)| options.set(&key, &value));
            let options = name.into_iter().fold(options, Underworld::name);
            let options = if self.blank { options.blank() } else { options };
            return Ok(if self.sample { options.sample() } else { options }.build(&|| ())?.0);
        }
        let crawl = match self.kind {
            Procedure::Pointcrawl => number("rooms", &self.rooms)?
                .into_iter()
                .fold(Crawl::pointcrawl(seed), Crawl::rooms),
            _ => {
                let entrance = Some(self.entrance.as_str()).filter(|entrance| !entrance.is_empty());
                let crawl = entrance.into_iter().fold(Crawl::depthcrawl(seed), Crawl::entrance);
                number("layers", &self.layer)?.into_iter().fold(crawl, Crawl::depth)
            }
        };
        let crawl = settings
            .iter()
            .fold(packs.fold(crawl, Crawl::with_pack), |crawl, (key, value)| crawl.set(key, value));
        Ok(name.into_iter().fold(crawl, Crawl::name).start()?.0.into_model())
    }
}

pub fn create(host: &impl Host, request: &Request) -> Result<Value> {
    let recipe: Recipe = request.json()?;
    Ok(go_to(&host.add(&recipe.make(host, None, &BTreeMap::new())?)?, "", Vec::new()))
}

/// The first level; or a crawl as it might be after a few turns.
pub fn preview<H: Host>(host: &H, request: &Request) -> Result<Response<H::Scratch>> {
    let recipe: Recipe = request.query()?;
    if recipe.extent()?.into_iter().fold(1, u32::saturating_mul) > MOST_PREVIEWED {
        return Err(Error::new("that is too large for a preview", "it can still be made"));
    }
    let mut session = Session::in_memory(recipe.make(host, None, &BTreeMap::new())?);
    let turns: &[&str] = match recipe.kind {
        Procedure::Underworld => &[],
        Procedure::Pointcrawl => &["go A", "go B", "back", "back", "go B"],
        Procedure::Depthcrawl => &["deeper", "deeper", "back", "deeper", "deeper"],
    };
    for turn in turns {
        // One that cannot be done is only one turn fewer.
        drop(session.read(turn).and_then(|turn| session.act(&turn)));
    }
    let model = session.campaign().model();
    let picture = match model.levels.first() {
        Some(level) => render::level_map(&Index::new(model), level, Use::Alone, Style::Ink),
        None => render::crawl_graph(
            &CrawlKey::new(model, Some(&CrawlRules::of(model)?)).diagram(),
            Use::Alone,
            Style::Ink,
        ),
    };
    Ok(Response::of("image/svg+xml", picture.svg(Use::Alone)))
}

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

pub fn form(seed: &str) -> Markup {
    let kinds = [
        (
            Procedure::Underworld,
            "Underworld",
            "Many levels on graph paper, stocked and full of tricks, in the manner of 1974.",
        ),
        (
            Procedure::Pointcrawl,
            "Pointcrawl",
            "Rooms and lettered exits, rolled as the party goes, with a boss somewhere ahead.",
        ),
        (
            Procedure::Depthcrawl,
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

    html! {
        section #start aria-labelledby="new" {
            h2.ruled #new { "A new dungeon" }
            form #recipe data-draft="recipe" autocomplete="off" {
                div.choices {
                    fieldset.kinds {
                        legend.unseen { "Its kind" }
                        @for (kind, name, words) in kinds {
                            label {
                                input type="radio" name="kind" value=(kind.word())
                                    checked[kind == Procedure::Underworld];
                                b { (name) }
                                span { (words) }
                            }
                        }
                    }
                    fieldset.fields name="underworld" {
                        label.field {
                            "Levels" input type="number" name="levels" value="6" min="1" max="400";
                        }
                        label.field {
                            "Squares" select name="size" {
                                @for (size, words) in sizes { option value=(size) { (words) } }
                            }
                        }
                        label.field {
                            "Party of" input type="number" name="party" value="4" min="1" max="30";
                        }
                    }
                    fieldset.fields name="pointcrawl" disabled {
                        (themes(Procedure::Pointcrawl))
                        label.field {
                            "Rooms" input type="number" name="rooms" value="15" min="2" max="5000"
                                placeholder="Endless";
                        }
                    }
                    fieldset.fields name="depthcrawl" disabled {
                        (themes(Procedure::Depthcrawl)) (ways_in())
                    }
                    div.fields {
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
                    }
                    p.aside {
                        "Have tables of your own? " a href="/tables" { "Paste them in" }
                        ", and play those."
                    }
                }
                figure.preview {
                    img #preview alt="A preview of the new dungeon"; figcaption #caption {}
                }
            }
        }
    }
}
