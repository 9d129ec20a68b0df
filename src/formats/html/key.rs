//! The key as markup, for the page and for the app.

use maud::{Markup, html};

use crate::dungeon::Index;
use crate::view::{Entry, Key, LevelKey, Line, Note, Section, Span};

/// The referee's prose, with its lines and paragraphs.
pub fn lines(text: &str) -> Markup {
    html! { @for (at, line) in text.split('\n').enumerate() { @if at > 0 { br; "\n" } (line) } }
}

/// Sets the key's words, with a link for each mention of a place that the page holds.
pub struct Links<'a> {
    pub index: &'a Index<'a>,
    /// The one level that the page holds, if it is not the whole dungeon.
    pub only: Option<&'a str>,
}

impl Links<'_> {
    /// The dungeon's history, its ways in and its rumours.
    pub fn background(&self, key: &Key) -> Markup {
        let model = key.index.model;
        let entrances = key.entrances();
        html! {
            p.history { (model.history) }
            @for section in key.opening() { h2 { (section.heading) } (self.section(&section)) }
            @if !entrances.is_empty() {
                h2 { "Ways in" }
                ul { @for entrance in &entrances { li { (self.line(entrance)) } } }
            }
            @if !model.rumours.is_empty() {
                h2 { "Rumours" }
                ol { @for rumour in key.rumours() { li { (self.line(&rumour)) } } }
            }
        }
    }

    fn section(&self, section: &Section) -> Markup {
        html! { @for line in &section.lines { p.briefing { (self.line(line)) } } }
    }

    /// A level's opening and tables, folded up unless `open`, and then its entries.
    pub fn level(&self, level: &LevelKey, open: bool) -> Markup {
        html! {
            @for (number, section) in level.opening.iter().enumerate() {
                details open[open || number == 0] {
                    summary { (section.heading) }
                    (self.section(section))
                }
            }
            details open[open] {
                summary { "Ways up and down" }
                ul { @for way in &level.ways { li { (self.line(way)) } } }
            }
            details open[open] {
                summary { "Wandering creatures" }
                (wanderers(level))
            }
            details open[open] {
                summary { "Totals" }
                dl {
                    @for (label, figures) in level.totals.rows() { dt { (label) } dd { (figures) } }
                }
            }
            @for district in level.entries.chunk_by(|a, b| a.district == b.district) {
                h3 { (district[0].district) }
                @for entry in district { (self.entry(entry)) }
            }
        }
    }

    pub fn entry(&self, entry: &Entry) -> Markup {
        let number = self.index.number(entry.id);
        let place = self.index.place(entry.id);
        html! {
            article.locked[place.marks.is_locked] id={ "key-" (number) }  {
                h4 {
                    a href={ "#map-" (number) }
                    title="Show on the map" { span.number { (entry.key) } " " (entry.name) }
                    " " small { (entry.size) }
                }
                @if !entry.glance.0.is_empty() { p { (self.line(&entry.glance)) } }
                (self.notes(&entry.notes))
            }
            "\n"
        }
    }

    pub fn notes(&self, notes: &[Note]) -> Markup {
        html! {
            dl {
                @for notes in notes.chunk_by(|a, b| a.kind == b.kind) {
                    @let class = format!("of-{}", notes[0].kind.label().to_lowercase());
                    dt class=(class) { (notes[0].kind.label()) }
                    @for note in notes { dd class=(class) { (self.line(&note.text)) } }
                }
            }
        }
    }

    pub fn line(&self, line: &Line) -> Markup {
        let index = self.index;
        html! {
            @for span in &line.0 {
                @match span {
                    Span::Strong(text) => b { (text) },
                    Span::Lead(text) => i { (text) },
                    Span::Aside(text) => span.aside { (text) },
                    Span::Link(text, id) if self.only.is_none_or(
                        |only| index.place(id).level.as_deref() == Some(only)
                    ) => {
                        a href={ "#key-" (index.number(id)) } { (text) }
                    },
                    Span::Plain(text) | Span::Link(text, _) => (lines(text)),
                }
            }
        }
    }
}

fn wanderers(level: &LevelKey) -> Markup {
    html! {
        p { (level.wandering_rule()) }
        div.wanderers.own[level.wanderers.len() == 1] {
            @for list in &level.wanderers {
                div {
                    table {
                        caption {
                            @if list.is_own() { (list.heading()) } @else {
                                b { (list.faces) } " List " (list.list)
                            }
                            ", " (list.die)
                        }
                        @for creature in &list.creatures {
                            tr {
                                th scope="row" { (creature.roll) }
                                td { (creature.counted()) }
                            }
                        }
                    }
                    @for rule in &list.numbers { p.aside { (rule) } }
                }
            }
        }
    }
}
