//! The maps and the key as one page, in which each leads to the other.

mod key;

pub use key::{Links, lines};
use maud::{DOCTYPE, Markup, PreEscaped, html};

use crate::error::Result;
use crate::render::{self, Picture, Style, Use};
use crate::view::{CrawlKey, Key, LevelKey, PartyMap};

const STYLE: &str = include_str!("../../../assets/page.css");
const SCRIPT: &str = include_str!("../../../assets/page.js");
/// The page fetches nothing.
const POLICY: &str = "default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'; \
    font-src data:; img-src data:";

struct WebPage<'a> {
    key: &'a Key<'a>,
    links: Links<'a>,
    style: Style,
}

/// Each part of `main` is let go of once it is written, since a deep dungeon has scores of
/// megabytes of them.
fn document(
    name: &str,
    contents: &Markup,
    main: impl IntoIterator<Item = Markup>,
    colophon: &str,
) -> String {
    let markup = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                meta http-equiv="Content-Security-Policy" content=(POLICY);
                title { (name) }
                link rel="icon" href="data:,";
                style { (PreEscaped(render::font_faces())) (PreEscaped(STYLE)) }
            }
            body {
                nav aria-label="Contents" { a.home href="#top" { (name) } (contents) }
                main #top { @for part in main { (part) } }
                footer { (colophon) " Made with Undercroft." }
                script type="module" { (PreEscaped(SCRIPT)) }
            }
        }
    };
    markup.into_string() + "\n"
}

fn figure(label: &str, picture: &Picture) -> Markup {
    html! {
        figure.map {
            div.pane tabindex="0" role="region" aria-label=(label) {
                (PreEscaped(picture.svg(Use::InPage)))
            }
            div.zoom hidden {
                button type="button" data-zoom="in" aria-label="Zoom in" { "+" }
                button type="button" data-zoom="out" aria-label="Zoom out" { "−" }
            }
        }
    }
}

pub fn write(key: &Key, only: Option<&str>, style: Style) -> Result<String> {
    let levels = key.levels(only)?;
    let page = WebPage {
        key,
        style,
        links: Links {
            index: &key.index,
            only: only.and(levels.first()).map(|level| level.id.as_str()),
        },
    };
    let numbered: Vec<_> = levels.iter().enumerate().collect();
    let sections = numbered.chunks(16).flat_map(|some| {
        crate::threads::each(some.to_vec(), |(number, level)| page.level(number, level))
    });
    let contents = html! {
        span { "Level" }
        @for (number, level) in levels.iter().enumerate() {
            a href={ "#level-" (number) } title=(level.title) { (level.id) }
        }
        a href="#bestiary" { "Bestiary" }
    };
    let bestiary = html! {
        section #bestiary {
            h2 { "Bestiary" }
            dl {
                @for (name, stats) in key.bestiary(&levels) {
                    div { dt { (name) } " " dd { (stats) } }
                }
            }
        }
    };
    let main = [page.opening()].into_iter().chain(sections).chain([bestiary]);
    Ok(document(&key.index.model.name, &contents, main, &key.colophon()))
}

/// The last bulletin, and the entries that changed with it.
pub fn write_changes(key: &Key, only: Option<&str>) -> Result<String> {
    let model = key.index.model;
    let today = model.expedition.affairs.day;
    let links = Links { index: &key.index, only: Some("") };
    let news = model
        .journal
        .iter()
        .filter(|it| it.kind == crate::dungeon::DeedKind::News && it.turn == today);
    let asked = model.levels_called(only)?;
    let main = html! {
        div.key.changes {
            h1 { (model.name) ": day " (today) }
            ul { @for line in news { li { (line.referee) } } }
            @for level in model.levels_changed_today().filter(|level| asked.contains(level)) {
                h2 { (level.title()) }
                @let places = key.index.places_on(level).iter();
                @let places = places.filter(|it| it.stock.changed_on == Some(today));
                @let mut changed: Vec<_> = places.collect();
                @let () = changed.sort_by_key(|place| place.rank());
                @for place in changed { (links.entry(&key.entry(place))) }
            }
        }
    };
    Ok(document(&model.name, &html! {}, [main], "Every other entry is as it was."))
}

pub fn write_crawl(key: &CrawlKey, style: Style) -> String {
    let model = key.index.model;
    let story = key.story();
    let links = Links { index: &key.index, only: None };
    let main = html! {
        section.level.crawl {
            (figure("Map", &render::crawl_graph(&key.diagram(), Use::InPage, style)))
            div.key {
                h1 { (model.name) }
                @if !model.history.is_empty() { p.mood { (model.history) } }
                p.standing { (key.standing()) }
                h2 { "Key" }
                @for entry in key.entries() { (links.entry(&entry)) }
                @if !story.is_empty() {
                    h2 #story { "What has happened" }
                    ol.story { @for line in &story { li { (links.line(line)) } } }
                }
            }
        }
    };
    let contents = html! {
        @if !model.here().is_surface() {
            a href={ "#key-" (key.index.number(&model.party.place)) } { "The party" }
        }
        @if !story.is_empty() { a href="#story" { "Log" } }
    };
    document(&model.name, &contents, [main], &key.colophon())
}

pub fn write_party_map(map: &PartyMap, style: Style) -> String {
    let contents = html! {
        span { "Sheet" }
        @for sheet in &map.sheets {
            a href={ "#level-" (sheet.number) } title=(sheet.title) { (sheet.number) }
        }
    };
    let main = html! {
        @if map.sheets.is_empty() {
            header.opening {
                div.words { h1 { (map.name) } p { "The party has mapped nothing yet." } }
            }
        }
        @for sheet in &map.sheets {
            section.level id={ "level-" (sheet.number) } {
                (
                    figure(
                        &format!(
                            "Sheet {}", sheet.number
                        ), &render::party_sheet(map.name, sheet, style)
                    )
                )
                div.key {
                    h2 { (sheet.title) }
                    @for room in &sheet.rooms {
                        article {
                            p { span.number { (room.number) } " " (lines(room.description)) }
                        }
                    }
                }
            }
        }
    };
    document(map.name, &contents, [main], "The party's own map.")
}

/// A level as it is, beside the level as a revamp would leave it.
#[cfg(feature = "cli")]
pub fn write_proposal(name: &str, words: &str, [before, after]: [&Picture; 2]) -> String {
    // Each map keeps its own ids, which are the same in both.
    let after = Picture {
        area: after.area,
        inside: after.inside,
        title: after.title.clone(),
        body: after
            .body
            .replace(" id=\"", " id=\"new-")
            .replace("href=\"#", "href=\"#new-")
            .replace("=\"url(#", "=\"url(#new-"),
    };
    let main = html! {
        header.opening { div.words { h1 { "A proposal" } p { (lines(words)) } } }
        div.opening {
            @for (title, picture) in [("Before", before), ("After", &after)] {
                figure { h2 { (title) } (PreEscaped(picture.svg(Use::InPage))) }
            }
        }
    };
    document(name, &html! {}, [main], "Nothing has been changed yet.")
}

impl WebPage<'_> {
    fn opening(&self) -> Markup {
        let model = self.key.index.model;
        html! {
            header.opening {
                div.words {
                    h1 { (model.name) }
                    p.colophon { (self.key.colophon()) }
                    @if self.links.only.is_none() {
                        (self.links.background(self.key))
                    }
                }
                @if self.links.only.is_none() {
                    figure {
                        (
                            PreEscaped(
                                render::cross_section(&self.key.index, Use::InPage, self.style)
                                    .svg(Use::InPage)
                            )
                        )
                    }
                }
            }
        }
    }

    fn level(&self, number: usize, level: &LevelKey) -> Markup {
        let signs = if self.links.only.is_some() { Use::InPageAlone } else { Use::InPage };
        html! {
            section.level id={ "level-" (number) } {
                (
                    figure(
                        &format!("Map of level {}", level.id), &render::level_map(
                            &self.key.index, level.level, signs, self.style
                        )
                    )
                )
                div.key {
                    h2 { (level.title) }
                    p.mood { (lines(&level.level.description)) }
                    (self.links.level(level, true))
                }
            }
        }
    }
}
