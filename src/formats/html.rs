//! The maps and the key as one page, in which each leads to the other.

use maud::{DOCTYPE, Markup, PreEscaped, html};

use super::wandering_rule;
use crate::draw::{self, Picture, Style, Use};
use crate::dungeon::Index;
use crate::error::Result;
use crate::view::{CrawlKey, Entry, Key, LevelKey, Line, PartyMap, Span};

const STYLE: &str = include_str!("../../assets/page.css");
const SCRIPT: &str = include_str!("../../assets/page.js");
/// The page fetches nothing.
const POLICY: &str =
    "default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'; font-src data:; img-src data:";

struct Page<'a> {
    key: &'a Key<'a>,
    links: Links<'a>,
    style: Style,
}

/// Sets the key's words, with a link for each mention of a place that the page holds.
struct Links<'a> {
    index: &'a Index<'a>,
    /// The one level that the page holds, if it is not the whole dungeon.
    only: Option<&'a str>,
}

fn document(name: &str, contents: &Markup, main: &Markup, colophon: &str) -> String {
    let markup = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                meta http-equiv="Content-Security-Policy" content=(POLICY);
                title { (name) }
                link rel="icon" href="data:,";
                style { (PreEscaped(draw::font_faces())) (PreEscaped(STYLE)) }
            }
            body {
                nav aria-label="Contents" { a.home href="#top" { (name) } (contents) }
                main #top { (main) }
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
            div.pane tabindex="0" role="region" aria-label=(label) { (PreEscaped(picture.svg(Use::InPage))) }
            div.zoom hidden {
                button type="button" data-zoom="in" aria-label="Zoom in" { "+" }
                button type="button" data-zoom="out" aria-label="Zoom out" { "−" }
            }
        }
    }
}

pub fn write(key: &Key, only: Option<&str>, style: Style) -> Result<String> {
    let levels = key.levels(only)?;
    let page =
        Page { key, style, links: Links { index: &key.index, only: only.and(levels.first()).map(|level| level.id) } };
    let sections = crate::each(levels.iter().enumerate().collect(), |(number, level)| page.level(number, level));
    let contents = html! {
        span { "Level" }
        @for (number, level) in levels.iter().enumerate() {
            a href={ "#level-" (number) } title=(level.title) { (level.id) }
        }
        a href="#bestiary" { "Bestiary" }
    };
    let main = html! {
        (page.opening())
        @for section in sections { (section) }
        section #bestiary {
            h2 { "Bestiary" }
            dl { @for (name, stats) in key.bestiary(&levels) { div { dt { (name) } " " dd { (stats) } } } }
        }
    };
    Ok(document(&key.index.model.name, &contents, &main, &key.colophon()))
}

pub fn write_crawl(key: &CrawlKey, style: Style) -> String {
    let (model, story, links) = (key.index.model, key.story(), Links { index: &key.index, only: None });
    let main = html! {
        section.level.crawl {
            (figure("Map", &draw::crawl_graph(&key.diagram(), Use::InPage, style)))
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
        @if !model.here().is_surface() { a href={ "#key-" (key.index.number(&model.party.place)) } { "The party" } }
        @if !story.is_empty() { a href="#story" { "Log" } }
    };
    document(&model.name, &contents, &main, &key.colophon())
}

pub fn write_party_map(map: &PartyMap, style: Style) -> String {
    let contents = html! {
        span { "Sheet" }
        @for sheet in &map.sheets { a href={ "#level-" (sheet.number) } title=(sheet.title) { (sheet.number) } }
    };
    let main = html! {
        @if map.sheets.is_empty() { header.opening { div.words { h1 { (map.name) } p { "The party has mapped nothing yet." } } } }
        @for sheet in &map.sheets {
            section.level id={ "level-" (sheet.number) } {
                (figure(&format!("Sheet {}", sheet.number), &draw::party_sheet(map.name, sheet, style)))
                div.key {
                    h2 { (sheet.title) }
                    @for room in &sheet.rooms { article { p { span.number { (room.number) } " " (room.description) } } }
                }
            }
        }
    };
    document(map.name, &contents, &main, "The party's own map.")
}

/// A level as it is, beside the level as a revamp would leave it.
pub fn write_proposal(name: &str, words: &str, [before, after]: [&Picture; 2]) -> String {
    // Each map keeps its own ids, which are the same in both.
    let after = Picture {
        area: after.area,
        title: after.title.clone(),
        body: after
            .body
            .replace(" id=\"", " id=\"new-")
            .replace("href=\"#", "href=\"#new-")
            .replace("url(#", "url(#new-"),
    };
    let main = html! {
        header.opening { div.words { h1 { "A proposal" } p { (words) } } }
        div.opening { @for (title, picture) in [("Before", before), ("After", &after)] { figure { h2 { (title) } (PreEscaped(picture.svg(Use::InPage))) } } }
    };
    document(name, &html! {}, &main, "Nothing has been changed yet.")
}

impl Page<'_> {
    fn opening(&self) -> Markup {
        let (model, entrances) = (self.key.index.model, self.key.entrances());
        html! {
            header.opening {
                div.words {
                    h1 { (model.name) }
                    p.colophon { (self.key.colophon()) }
                    @if self.links.only.is_none() {
                        p.history { (model.history) }
                        @if !entrances.is_empty() {
                            h2 { "Ways in" }
                            ul { @for entrance in &entrances { li { (self.links.line(entrance)) } } }
                        }
                        @if !model.rumours.is_empty() {
                            h2 { "Rumours" }
                            ol { @for rumour in &model.rumours { li { (rumour) } } }
                        }
                    }
                }
                @if self.links.only.is_none() {
                    figure { (PreEscaped(draw::cross_section(&self.key.index, Use::InPage, self.style).svg(Use::InPage))) }
                }
            }
        }
    }

    fn level(&self, number: usize, level: &LevelKey) -> Markup {
        let signs = if self.links.only.is_some() { Use::InPageAlone } else { Use::InPage };
        html! {
            section.level id={ "level-" (number) } {
                (figure(&format!("Map of level {}", level.id), &draw::level_map(&self.key.index, level.level, signs, self.style)))
                div.key {
                    h2 { (level.title) }
                    p.mood { (level.level.description) }
                    details open {
                        summary { "Ways up and down" }
                        ul { @for way in &level.ways { li { (self.links.line(way)) } } }
                    }
                    details open {
                        summary { "Wandering creatures" }
                        (wanderers(level))
                    }
                    details open {
                        summary { "Totals" }
                        dl { @for (label, figures) in level.totals.rows() { dt { (label) } dd { (figures) } } }
                    }
                    @for district in level.entries.chunk_by(|a, b| a.district == b.district) {
                        h3 { (district[0].district) }
                        @for entry in district { (self.links.entry(entry)) }
                    }
                }
            }
        }
    }
}

impl Links<'_> {
    fn entry(&self, entry: &Entry) -> Markup {
        let number = self.index.number(entry.id);
        html! {
            article id={ "key-" (number) } {
                h4 {
                    a href={ "#map-" (number) } title="Show on the map" { span.number { (entry.key) } " " (entry.name) }
                    " " small { (entry.size) }
                }
                @if !entry.seen.is_empty() { p { (entry.seen) } }
                dl {
                    @for notes in entry.notes.chunk_by(|a, b| a.label == b.label) {
                        @let class = format!("of-{}", notes[0].label.to_lowercase());
                        dt class=(class) { (notes[0].label) }
                        @for note in notes { dd class=(class) { (self.line(&note.text)) } }
                    }
                }
            }
            "\n"
        }
    }

    fn line(&self, line: &Line) -> Markup {
        let index = self.index;
        html! {
            @for span in &line.0 {
                @match span {
                    Span::Strong(text) => b { (text) },
                    Span::Aside(text) => span.aside { (text) },
                    Span::Link(text, id) if self.only.is_none_or(|only| index.place(id).level.as_deref() == Some(only)) => {
                        a href={ "#key-" (index.number(id)) } { (text) }
                    },
                    Span::Plain(text) | Span::Link(text, _) => (text),
                }
            }
        }
    }
}

fn wanderers(level: &LevelKey) -> Markup {
    html! {
        p { (wandering_rule(level)) }
        div.wanderers {
            @for list in &level.wanderers {
                div {
                    table {
                        caption { b { (list.faces) } " List " (list.list) ", " (list.die) }
                        @for creature in &list.creatures {
                            tr { th scope="row" { (creature.roll) } td { (creature.number) " " (creature.described()) } }
                        }
                    }
                    @for rule in &list.numbers { p.aside { (rule) } }
                }
            }
        }
    }
}
