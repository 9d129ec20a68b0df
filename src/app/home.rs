//! The home page: the folder's dungeons, and what can be done with each as a whole.

use maud::{Markup, html};
use serde::Deserialize;
use serde_json::{Value, json};

use super::advice::advice;
use super::host::{Host, Listing};
use super::http::{Request, go_to, link};
use super::page::{self, dialog};
use super::{keeping, recipe_form};
use crate::action::EntryAction;
use crate::app::http::Upload;
use crate::dungeon::{Index, MOST_TEXT, Procedure, audit};
use crate::error::Result;
use crate::generate::Underworld;
use crate::import;
use crate::session::{Crawl, Glance};
use crate::syntax::Instruction;
use crate::words::{counted, sentence, sentences};

pub fn page(host: &impl Host) -> Result<String> {
    let dungeons = host.dungeons()?;
    let trashed = host.trashed()?;
    let is_in_a_browser = host.is_a_browser();
    let body = html! {
        (page::bar(is_in_a_browser, "Dungeons"))
        main {
            div.masthead {
                h1 { "Undercroft" }
                p { "Dungeons to dig, draw, run and renew" }
                div.row {
                    button.chief[dungeons.is_empty()] #sample type="button" {
                        "Open the sample level"
                    }
                    a.button href="#start" { "Start a new dungeon" }
                    button #blank type="button" { "Draw on blank paper" }
                    label.button { "Import a file" input #import .unseen type="file"; }
                }
            }
            @if !dungeons.is_empty() {
                section aria-labelledby="yours" {
                    h2.ruled #yours { "Your dungeons" }
                    @if is_in_a_browser { p.whereabouts { (keeping::whereabouts(host)) } }
                    ul.shelf { @for file in &dungeons { (card(host, file)) } }
                }
            }
            (recipe_form::form(&host.seed())?)
            @if !trashed.is_empty() {
                details.trash {
                    summary { "In the trash: " (counted(trashed.len(), "dungeon", "dungeons")) }
                    ul {
                        @for file in &trashed {
                            li {
                                (file) " " button.small type="button" data-manage="restore"
                                    data-file=(file) { "Restore" }
                                @if is_in_a_browser {
                                    " " button.small type="button" data-manage="destroy"
                                        data-file=(file) { "Delete for good" }
                                }
                            }
                        }
                    }
                }
            }
        }
        @if dungeons.is_empty() || !is_in_a_browser { footer { (keeping::whereabouts(host)) } }
        (dialog("rename", "Rename", &html! {
            form {
                label.field {
                    "The dungeon's name" input name="name" required autocomplete="off"
                        maxlength=(MOST_TEXT);
                }
                div.row { button.chief { "Rename" } button type="reset" data-close { "Cancel" } }
            }
        }))
    };
    Ok(page::page("Undercroft", "home", &["home"], &body))
}

fn card(host: &impl Host, file: &str) -> Markup {
    let Listing { glance, age, stamp, backups } = host.listing(file);
    let manage = |wish: &str, label: &str, name: &str| {
        html! {
            button.plain type="button" data-manage=(wish) data-file=(file) data-name=(name)
                aria-label={ (label) " " (name) } { (label) }
        }
    };

    let restoring = html! {
        @if !backups.is_empty() {
            details.backups {
                summary { "Backups" }
                @for (backup, number) in backups.iter().zip(1..) {
                    button.link type="button" data-manage="recover" data-file=(file)
                        data-number=(number) { "Restore a copy from " (backup) }
                }
            }
        }
    };
    let Glance { name, procedure, visit, levels, places, .. } = match glance {
        Ok(glance) => glance,
        Err(error) => {
            let cause = error.to_string();
            let hint = if backups.is_empty() {
                advice(&error)
            } else {
                "Restore one of its backups, below.".into()
            };
            return html! {
                li.broken {
                    h3 { (file) }
                    p { (sentence(&cause)) " " (hint) }
                    div.row { (manage("delete", "Delete", file)) }
                    (restoring)
                }
            };
        }
    };
    let extent = match procedure {
        Procedure::Underworld => {
            format!("Underworld · {}", counted(levels as usize, "level", "levels"))
        }
        Procedure::Pointcrawl => {
            format!("Pointcrawl · {}", counted(places.saturating_sub(1) as usize, "room", "rooms"))
        }
        Procedure::Depthcrawl => format!("Depth-crawl · visit {visit}"),
    };
    html! {
        li {
            a href=(link(file)) title=(file) {
                img.graph[procedure != Procedure::Underworld] alt="" loading="lazy"
                    src={ (link(file)) "thumbnail?" (stamp) };
                h3 { (name) }
                p { (extent) " · " (age) @if file.contains("-restored") { " · restored" } }
            }
            div.row {
                @for (wish, label) in [
                    ("rename", "Rename"), ("duplicate", "Duplicate"), ("delete", "Delete")
                ] { (manage(wish, label, &name)) }
                @if host.is_a_browser() {
                    (keeping::download_button(file, "Download"))
                }
            }
            (keeping::reminder(host, file))
            (restoring)
        }
    }
}

fn stem(file: &str) -> &str {
    file.rsplit_once('.').map_or(file, |(stem, _)| stem)
}

pub fn import(host: &impl Host, request: &Request) -> Result<Value> {
    let Upload { name } = request.query()?;
    if request.body.starts_with(b"SQLite format 3") {
        return Ok(go_to(&host.add_file(stem(&name), request.body)?, "", Vec::new()));
    }
    let text = import::text_of(request.body, name.as_ref())?;
    let seed = host.seed();
    let imported = import::read(
        &text,
        stem(&name),
        || Ok(Crawl::pointcrawl(&seed)),
        || Ok(Underworld::new(&seed).with_no_theme_by_chance()),
    )
    .map_err(|error| error.at(&name))?;
    let needs_drawing =
        !imported.model.is_a_crawl() && !audit(&Index::new(&imported.model)).is_empty();
    let sight = if needs_drawing { "?mode=draw" } else { "" };
    Ok(go_to(&host.add(&imported.model)?, sight, imported.warnings))
}

pub fn import_level(host: &impl Host, file: &str, request: &Request) -> Result<Value> {
    let Upload { name } = request.query()?;
    let text = import::text_of(request.body, name.as_ref())?;
    let tracing = import::read_level(&text, stem(&name)).map_err(|error| error.at(&name))?;
    host.with(file, |desk| {
        let outcome = desk.session.add_level(&tracing)?;
        let said = format!("{} {}", outcome.entry.referee, sentences(outcome.warnings));
        let level = desk.session.campaign().model().levels.last().map(|level| &level.id);
        Ok(json!({ "said": said, "level": level }))
    })
}

#[derive(Deserialize)]
#[serde(tag = "wish", rename_all = "lowercase")]
enum Wish {
    Rename { file: String, name: String },
    Duplicate { file: String },
    Delete { file: String },
    Restore { file: String },
    Destroy { file: String },
    Recover { file: String, number: usize },
}

pub fn manage(host: &impl Host, request: &Request) -> Result<Value> {
    let file = match request.json()? {
        Wish::Rename { file, name } => {
            let rename = vec![EntryAction::Rename { name: name.clone() }.into()];
            host.with(&file, |desk| {
                desk.session.act(&Instruction::of(desk.session.campaign().model(), rename))
            })?;
            host.rename(&file, &name)?
        }
        Wish::Duplicate { file } => {
            let mut model = host.read(&file)?;
            model.name = model.name.chars().take(MOST_TEXT - 10).collect::<String>() + " (copy)";
            host.add(&model)?
        }
        Wish::Delete { file } => host.delete(&file, stem(&file))?,
        Wish::Restore { file } => host.restore(&file, stem(&file))?,
        Wish::Destroy { file } => host.destroy(&file).map(|()| file)?,
        Wish::Recover { file, number } => {
            host.recover(&file, number, &format!("{} restored", stem(&file)))?
        }
    };
    Ok(json!({ "file": file }))
}
