//! A dungeon that is shown with its key before it is kept. Its address is its recipe, so that a
//! link gives a friend the same one.

use maud::{Markup, html};
use serde::Deserialize;
use serde_json::{Value, json};

use super::game::game_options;

use super::http::Request;
use super::page;
use super::recipe::Recipe;
use super::recipe_form::theme_options;
use crate::dungeon::{Model, Procedure};
use crate::error::Result;
use crate::formats::html::{Links, lines};
use crate::geometry::Bounds;
use crate::play::crawl::CrawlRules;
use crate::render::{self, Picture, Style, Use};
use crate::view::{CrawlKey, Key};

const VERSION: &str = env!("CARGO_PKG_VERSION");
/// No more of a link's version is repeated to whoever opens it.
const LONGEST_VERSION: usize = 20;

/// What a link says beside its recipe.
#[derive(Deserialize)]
struct Maker {
    version: Option<String>,
    /// The [`fingerprint`] of what its sender saw.
    check: Option<String>,
}

pub fn page(is_in_a_browser: bool) -> Result<String> {
    let body = html! {
        (page::bar(is_in_a_browser, ""))
        main {
            section.stage aria-label="The map" { (page::viewer()) }
            section.side aria-label="The key" {
                form #again {
                    div.row {
                        button.chief #another type="button" { "Roll another" }
                        button #keep type="button" { "Keep this one" }
                        @if is_in_a_browser { button #link type="button" { "Copy a link" } }
                    }
                    div.row {
                        select name="theme" aria-label="Theme" { (theme_options("Any theme")?) }
                        select name="rules" aria-label="Game" { (game_options("")) }
                        a href="/#start" { "More choices" }
                    }
                }
                div #scroll .key tabindex="0" { div #panel {} }
            }
        }
    };
    Ok(page::page("Undercroft", "rolling", &["map", "screen"], &body))
}

/// The first level with its key, or a crawl at its entrance. `seed` is for a recipe with none.
pub fn rolled(request: &Request, seed: &str) -> Result<Value> {
    if let Some(rolled) = rolled_if_it_has_levels(request, seed)? {
        return Ok(rolled);
    }
    let (model, _) = request.query::<Recipe>()?.make(seed, None)?;
    shown(request, &model, crawl(&model)?)
}

pub fn rolled_if_it_has_levels(request: &Request, seed: &str) -> Result<Option<Value>> {
    let recipe: Recipe = request.query()?;
    if recipe.procedure() != Procedure::Underworld {
        return Ok(None);
    }
    recipe.check_for_a_preview()?;
    let (model, _) = recipe.make_levels(seed, None)?;
    shown(request, &model, first_level(&model)?).map(Some)
}

fn shown(request: &Request, model: &Model, (map, key): (Picture, Markup)) -> Result<Value> {
    let maker: Maker = request.query()?;
    let check = fingerprint(model);
    let words = html! {
        @if let Some(doubt) = maker.doubt(&check) { p.alert role="status" { (doubt) } }
        h1 { (model.name) }
        (key)
    };
    Ok(json!({
        "name": model.name,
        "map": map.as_part_of_a_page(),
        "key": words.into_string(),
        "pinned": { "seed": model.seed, "version": VERSION, "check": check },
    }))
}

fn first_level(model: &Model) -> Result<(Picture, Markup)> {
    let key = Key::new(model)?;
    let links = Links { index: &key.index, only: Some(&model.levels[0].id) };
    let level = &model.levels[0];
    let words = html! {

        @if model.levels.len() > 1 {
            h2 { (level.title()) }
            p.aside { "This is the first of its levels. Keep it to see the rest." }
        }
        p.mood { (lines(&level.description)) }
        details.background { summary { "Background and rumours" } (links.background(&key)) }
        (links.level(&key.level(level)?, false))
    };
    let mut map = render::level_map(&key.index, level, Use::OnScreen, Style::Ink);
    if level.is_a_lair {
        // Without its title and its legend, all of it can be read at once.
        let floors = key.index.places_on(level).iter().map(|place| place.outline.bounds());
        map.area = Bounds::of(floors.flat_map(Bounds::corners)).grown(220);
    }
    Ok((map, words))
}

fn crawl(model: &Model) -> Result<(Picture, Markup)> {
    let rules = CrawlRules::of(model)?;
    let key = CrawlKey::new(model, Some(&rules));
    let links = Links { index: &key.index, only: None };
    let words = html! {
        p.mood { (model.history) }
        p.aside { "The rest is rolled as the party goes. Keep it to play." }
        @for entry in key.entries() { (links.entry(&entry)) }
    };
    Ok((render::crawl_graph(&key.diagram(), Use::OnScreen, Style::Ink), words))
}

/// Two builds may share a version's number and still roll differently, so a link carries this too.
fn fingerprint(model: &Model) -> String {
    let mut sum = crc32fast::Hasher::new();
    model.rows().for_each(|row| sum.update(row.json.as_bytes()));
    format!("{:08x}", sum.finalize())
}

impl Maker {
    fn doubt(&self, check: &str) -> Option<String> {
        let is_numeric = |letter: char| letter.is_ascii_digit() || letter == '.';
        let other = self.version.as_deref().filter(|version| *version != VERSION);
        let maker = match other {
            Some(version)
                if version.len() <= LONGEST_VERSION && version.chars().all(is_numeric) =>
            {
                format!("Undercroft {version}, and this is {VERSION}")
            }
            _ => "another version of Undercroft".into(),
        };
        let outcome = match &self.check {
            Some(theirs) if theirs != check => "is not the dungeon",
            None if other.is_some() => "may not be the dungeon",
            _ => return None,
        };
        Some(format!(
            "This link was made with {maker}. So this {outcome} that its sender saw. \
            For that one, ask them for its file."
        ))
    }
}
