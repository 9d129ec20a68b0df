//! The home page: the folder's dungeons, and what can be done with each as a whole.

use std::time::SystemTime;

use axum::Json;
use axum::body::Bytes;
use axum::extract::{Path, Query};
use axum::response::Response;
use maud::{Markup, html};
use serde::Deserialize;
use serde_json::json;

use super::page::{self, dialog};
use super::reply::{answer, document, go_to, stamp};
use super::{App, AppState, link, recipe};
use crate::campaign::Crawl;
use crate::dungeon::{Index, MOST_TEXT, Procedure, audit};
use crate::generate::Underworld;
use crate::store::backups::{self, ago};
use crate::store::{self, Glance};
use crate::words::{counted, sentence, sentences};

pub async fn page(app: AppState) -> Response {
    document(move || {
        let (dungeons, trashed) = (app.folder.dungeons()?, app.folder.trash().map(|trash| trash.dungeons()).transpose()?.unwrap_or_default());
        let body = html! {
            (page::bar("Dungeons"))
            main {
                div.masthead {
                    h1 { "Undercroft" }
                    p { "Dungeons to dig, draw, run and renew" }
                    div.row {
                        button.chief[dungeons.is_empty()] #sample type="button" { "Open the sample level" }
                        a.button href="#start" { "Start a new dungeon" }
                        button #blank type="button" { "Draw on blank paper" }
                        label.button { "Import a file" input #import .unseen type="file"; }
                    }
                }
                @if !dungeons.is_empty() {
                    section aria-labelledby="yours" {
                        h2.ruled #yours { "Your dungeons" }
                        ul.shelf { @for (file, changed) in &dungeons { (card(&app, file, *changed)) } }
                    }
                }
                (recipe::form())
                @if !trashed.is_empty() {
                    details.trash {
                        summary { "In the trash: " (counted(trashed.len(), "dungeon", "dungeons")) }
                        ul { @for (file, _) in &trashed { li { (file) " " button.small type="button" data-manage="restore" data-file=(file) { "Restore" } } } }
                    }
                }
            }
            footer { "Each dungeon is one file in " code { (app.folder.0.display()) } ", and is saved as you go." }
            (dialog("rename", "Rename", &html! {
                form { label.field { "The dungeon's name" input name="name" required autocomplete="off" maxlength=(MOST_TEXT); } div.row { button.chief { "Rename" } button type="reset" data-close { "Cancel" } } }
            }))
        };
        Ok(page::page("Undercroft", "home", &["home"], &body))
    })
    .await
}

fn card(app: &App, file: &str, changed: SystemTime) -> Markup {
    let manage = |wish: &str, label: &str, name: &str| {
        html! { button.plain type="button" data-manage=(wish) data-file=(file) data-name=(name) aria-label={ (label) " " (name) } { (label) } }
    };
    let backups = backups::list(&app.folder.0.join(file));
    let restoring = html! {
        @if !backups.is_empty() {
            details.backups {
                summary { "Backups" }
                @for (backup, number) in backups.iter().zip(1..) {
                    button.link type="button" data-manage="recover" data-file=(file) data-number=(number) { "Restore a copy from " (backup.described()) }
                }
            }
        }
    };
    let Glance { head: model, levels, places } = match store::glance(&app.folder.0.join(file)) {
        Ok(glance) => glance,
        Err(error) => {
            let cause =
                error.to_string().replace(&*app.folder.0.join(file).to_string_lossy(), "this file");
            let hint = if backups.is_empty() {
                error.plain_hint()
            } else {
                "restore one of its backups, below"
            };
            return html! { li.broken { h3 { (file) } p { (sentence(&cause)) " " (sentence(hint)) } div.row { (manage("delete", "Delete", file)) } (restoring) } };
        }
    };
    let extent = match model.procedure {
        Procedure::Underworld => {
            format!("Underworld · {}", counted(levels as usize, "level", "levels"))
        }
        Procedure::Pointcrawl => {
            format!("Pointcrawl · {}", counted(places.saturating_sub(1) as usize, "room", "rooms"))
        }
        Procedure::Depthcrawl => format!("Depth-crawl · visit {}", model.visit.number),
    };
    html! {
        li {
            a href=(link(file)) title=(file) {
                img.graph[model.is_a_crawl()] src={ (link(file)) "thumbnail?" (stamp(&changed)) } alt="" loading="lazy";
                h3 { (model.name) }
                p { (extent) " · " (ago(changed)) @if file.contains("-restored") { " · restored" } }
            }
            div.row { @for (wish, label) in [("rename", "Rename"), ("duplicate", "Duplicate"), ("delete", "Delete")] { (manage(wish, label, &model.name)) } }
            (restoring)
        }
    }
}

#[derive(Deserialize)]
pub struct Upload {
    pub name: String,
}

fn stem(file: &str) -> &str {
    file.rsplit_once('.').map_or(file, |(stem, _)| stem)
}

pub async fn import(
    app: AppState,
    Query(Upload { name }): Query<Upload>,
    bytes: Bytes,
) -> Response {
    answer(move || {
        if bytes.starts_with(b"SQLite format 3") {
            return Ok(go_to(&app.folder.add_file(stem(&name), &bytes)?, "", Vec::new()));
        }
        let (text, seed) =
            (crate::import::text_of(&bytes, name.as_ref())?, store::seed_by_chance());
        let imported = crate::import::read(
            &text,
            stem(&name),
            || Ok(Crawl::pointcrawl(&seed)),
            || Ok(Underworld::new(&seed)),
        )
        .map_err(|error| error.at(&name))?;
        let is_sound = audit(&Index::new(&imported.model)).is_empty();
        Ok(go_to(
            &app.folder.add(&imported.model)?,
            if is_sound || imported.model.is_a_crawl() { "" } else { "?mode=draw" },
            imported.warnings,
        ))
    })
    .await
}

pub async fn import_level(
    app: AppState,
    Path(file): Path<String>,
    Query(Upload { name }): Query<Upload>,
    bytes: Bytes,
) -> Response {
    answer(move || {
        let text = crate::import::text_of(&bytes, name.as_ref())?;
        let tracing = crate::import::read_level(&text, stem(&name)).map_err(|error| error.at(&name))?;
        app.desk(&file)?.with(|open| {
            let outcome = open.keep(|campaign| campaign.add_level(&tracing))?;
            let said = format!("{} {}", outcome.entry.referee, sentences(outcome.warnings));
            Ok(Json(json!({ "said": said, "level": open.campaign.model().levels.last().map(|level| &level.id) })))
        })
    })
    .await
}

#[derive(Deserialize)]
#[serde(tag = "wish", rename_all = "lowercase")]
pub enum Wish {
    Rename { file: String, name: String },
    Duplicate { file: String },
    Delete { file: String },
    Restore { file: String },
    Recover { file: String, number: usize },
}

pub async fn manage(app: AppState, Json(wish): Json<Wish>) -> Response {
    answer(move || {
        let file = match wish {
            Wish::Rename { file, name } => {
                app.desk(&file)?.with(|open| {
                    open.keep(|campaign| campaign.act(&format!("rename {name}"), &[]))
                })?;
                app.desks.close(&file);
                let new = app.folder.move_to(&file, &app.folder, &name)?;
                super::share::follow(&app, &file, &new)?;
                new
            }
            Wish::Duplicate { file } => {
                let mut model = store::open(&app.folder.path_of(&file)?)?;
                model.name =
                    model.name.chars().take(MOST_TEXT - 10).collect::<String>() + " (copy)";
                app.folder.add(&model)?
            }
            Wish::Delete { file } => {
                app.desks.close(&file);
                super::share::switch(&app, &file, Some(false))?;
                app.folder.move_to(&file, &app.folder.make_trash()?, stem(&file))?
            }
            Wish::Recover { file, number } => {
                let path = app.folder.path_of(&file)?;
                let bytes = backups::read(&path, number, &path)?;
                app.folder.add_file(&format!("{} restored", stem(&file)), &bytes)?
            }
            Wish::Restore { file } => {
                app.folder.make_trash()?.move_to(&file, &app.folder, stem(&file))?
            }
        };
        Ok(Json(json!({ "file": file })))
    })
    .await
}
