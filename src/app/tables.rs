//! The tables page, and what can be done from it.

use maud::{Markup, html};
use serde::Deserialize;
use serde_json::{Value, json};

use super::host::Host;
use super::http::{Request, Upload, go_to};
use super::paste::{self, Paste};
use super::recipe::Recipe;
use super::{page, reading};
use crate::dungeon::Model;
use crate::error::{Error, Result};
use crate::formats::merging::{self, Merged};
use crate::formats::pack;
use crate::session::Outcome;
use crate::tables::{Pack, RowMark};
use crate::words::{quoted, sentence};

#[derive(Deserialize)]
struct Marking {
    paste: Paste,
    table: String,
    row: usize,
    mark: RowMark,
}

#[derive(Deserialize)]
struct Bringing {
    paste: Paste,
    dungeon: String,
    /// The dungeon's own tables that the paste lacks are to stay.
    keeps: bool,
}

#[derive(Deserialize)]
struct Opening {
    /// With none, the pack is one of ours.
    dungeon: Option<String>,
    /// With none, it is the dungeon's newest.
    pack: Option<String>,
}

pub fn page(host: &impl Host) -> Result<String> {
    let dungeons = host.dungeons()?;
    let body = html! {
        (page::bar(host.is_a_browser(), "Tables"))
        main {
            section.source {
                h1 { "Your own tables" }
                div.row {
                    label.button.small { "Open files" input #files .unseen type="file" multiple; }
                    select #built-in aria-label="Start from one of our packs" {
                        option value="" { "Copy one of ours…" }
                        @for name in Pack::built_in_names() { option { (name) } }
                    }
                    @if !dungeons.is_empty() {
                        select #open aria-label="Open a dungeon's own tables" {
                            option value="" { "A dungeon's tables…" }
                            @for file in &dungeons { option { (file) } }
                        }
                    }
                    select #others aria-label="Go back to other tables that you pasted" hidden {}
                    button.small #clear type="button" { "Clear" }
                }
                nav.tabs #names aria-label="Files" hidden {}
                textarea #text disabled aria-label="The text of your tables" spellcheck="false"
                    placeholder="Paste a blog post, a page of a PDF or cells from a spreadsheet. \
                        Or drop a file here.\n\nEvents (roll d6)\n1. A bell tolls, far \
                        below\n2-3. An encounter\n4-6. The lamps gutter" {}
                div.row {
                    button.small type="button" data-wish="tidy" data-needs-tables {
                        "Tidy the text"
                    }
                    button.small type="button" data-wish="save" data-needs-tables {
                        "Download as a pack"
                    }
                    @if !dungeons.is_empty() {
                        select #bring data-needs-tables
                            aria-label="Bring these tables into a dungeon" {
                                option value="" { "Bring into a dungeon…" }
                                @for file in &dungeons { option { (file) } }
                            }
                    }
                }
            }
            div #reading tabindex="0" role="region" aria-label="What was understood" {}
        }
        (page::dialog("bringing", "Bring these tables in", &html! {
            div #preview aria-live="polite" {}
            div.row {
                button.chief #confirm type="button" { "Bring them in" }
                button type="button" data-close { "Not now" }
            }
        }))
    };
    Ok(page::page("Your own tables", "tables", &["tables"], &body))
}

pub fn file(request: &Request) -> Result<Value> {
    let Upload { name } = request.query()?;
    Ok(json!({ "files": crate::formats::bytes::texts(name, request.body)? }))
}

pub fn work(host: &impl Host, wish: &str, request: &Request) -> Result<Value> {
    let paste = || request.json::<Paste>();
    match wish {
        "read" => Ok(json!({ "html": reading::of(&paste()?)?.into_string() })),
        "tidy" => Ok(json!({ "text": pack::tidy(&paste()?.as_written()?)? })),
        "save" => Ok(json!({ "text": paste()?.for_download()? })),
        "mark" => {
            let Marking { paste, table, row, mark } = request.json()?;
            let (file, text) = paste.as_written()?.marked(&table, row, &mark)?;
            Ok(json!({ "file": file, "text": text }))
        }
        "open" => open(host, request.json()?),
        "preview" => request.json::<Bringing>()?.preview(host),
        "bring" => request.json::<Bringing>()?.carry_out(host),
        "start" => start(host, &paste()?),
        _ => Err(Error::new("that cannot be done with tables", "load this page again")),
    }
}

fn open(host: &impl Host, Opening { dungeon, pack: name }: Opening) -> Result<Value> {
    let Some(dungeon) = dungeon else {
        let ours = name.and_then(|name| Pack::built_in(&name));
        let ours =
            ours.ok_or_else(|| Error::new("there is no such pack", "choose from the list"))?;
        return Ok(json!({ "files": [[format!("{}.md", ours.name()), pack::tidy(&ours)?]] }));
    };
    host.with(&dungeon, |desk| {
        let model = desk.session.campaign().model();
        let is_it = |pack: &&Pack| name.as_ref().is_none_or(|name| name == pack.name());
        let mut own = model.packs.iter().filter(|pack| !pack.has_a_built_in_name());
        let found = own.rfind(is_it).ok_or_else(|| {
            Error::new("that dungeon has no tables of your own", "paste some, and bring them in")
        })?;
        paste::opened(found, model.procedure)
    })
}

fn start(host: &impl Host, paste: &Paste) -> Result<Value> {
    let written = paste.as_written()?;
    let kind = paste.kind(&written);
    let pack = paste.pack_for(&written, kind)?;
    let (model, warnings) = Recipe::of(kind, &paste.rules).make(&host.seed(), Some(pack))?;
    Ok(go_to(&host.add(&model)?, "", warnings))
}

impl Bringing {
    fn merged_with(&self, model: &Model) -> Result<Merged> {
        let new = self.paste.pack_for(&self.paste.as_written()?, model.procedure)?;
        let old = model.packs.iter().find(|old| old.name().eq_ignore_ascii_case(new.name()));
        let merged = old.map(|old| merging::merged(old, &new)).transpose()?;
        Ok(match merged {
            Some(merged) if self.keeps => merged,
            _ => Merged { pack: new, others: merged.map(|it| it.others).unwrap_or_default() },
        })
    }

    fn preview(&self, host: &impl Host) -> Result<Value> {
        host.with(&self.dungeon, |desk| {
            let Merged { pack, others } = self.merged_with(desk.session.campaign().model())?;
            let outcome = desk.session.rehearse_bringing_in(&pack)?;
            Ok(json!({ "html": self.account(&outcome, &others).into_string() }))
        })
    }

    fn account(&self, outcome: &Outcome, others: &[String]) -> Markup {
        html! {
            p { "This is what will change in " b { (self.dungeon) } ". Undo takes it back." }
            ul { @for line in &outcome.told { li { (line) } } }
            @for warning in &outcome.warnings { p.alert.mild { (sentence(warning)) } }
            @if !others.is_empty() {
                label.switch {
                    input #keeps type="checkbox" checked[self.keeps];
                    "Keep its other tables: " (quoted(others))
                }
            }
        }
    }

    fn carry_out(&self, host: &impl Host) -> Result<Value> {
        let outcome = host.with(&self.dungeon, |desk| {
            let merged = self.merged_with(desk.session.campaign().model())?;
            desk.session.bring_in(&merged.pack)
        })?;
        Ok(go_to(&self.dungeon, "", outcome.warnings))
    }
}
