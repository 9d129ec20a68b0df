//! Exports as downloads, and the thumbnails of the home page.

use std::io::Seek;

use axum::body::Body;
use axum::extract::{Path, Query};
use axum::http::header;
use axum::response::Response;
use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};
use tokio_util::io::ReaderStream;

use super::AppState;
use super::reply::{answer, document};
use crate::campaign::Campaign;
use crate::dungeon::Index;
use crate::error::Result;
use crate::export::{File, Format, Order, Reader, unpacked, zip};
use crate::formats::png;
use crate::render::{self, Style, Use};
use crate::store::{self, Open};
use crate::view::CrawlKey;

pub async fn export(
    app: AppState,
    Path(file): Path<String>,
    Query(mut order): Query<Order>,
) -> Response {
    answer(move || {
        let whose = if order.reader == Reader::Players { "-players" } else { "" };
        let stem = format!(
            "{}{whose}{}",
            file.trim_end_matches(".undercroft"),
            match order.format {
                Format::Recap => "-recap",
                Format::BattleMap => "-battle-map",
                Format::Foundry => "-foundry",
                Format::Obsidian => "-notes",
                _ => "",
            }
        );
        order.folder.clone_from(&stem);
        let (name, bytes, warnings) =
            order.fill(store::open(&app.folder.path_of(&file)?)?, |all| {
                Ok(match <[_; 1]>::try_from(all.files) {
                    Ok([(name, make)]) => (
                        stem + &name.strip_prefix("map").map_or(format!("-{name}"), String::from),
                        make()?.into(),
                        all.warnings,
                    ),
                    Err(files) => {
                        (stem + ".zip", zipped(files, &order.top_folder())?, all.warnings)
                    }
                })
            })?;
        let warnings =
            utf8_percent_encode(&crate::words::sentences(warnings), NON_ALPHANUMERIC).to_string();
        let disposition = format!(
            "attachment; filename*=UTF-8''{}",
            utf8_percent_encode(&name, NON_ALPHANUMERIC)
        );
        Ok(([("content-disposition", disposition), ("undercroft-warnings", warnings)], bytes))
    })
    .await
}

/// By way of the disk, since a deep dungeon's pictures come to a gigabyte.
fn zipped(files: Vec<File>, folder: &str) -> Result<Body> {
    let mut zipped = tempfile::tempfile().map_err(unpacked)?;
    zip(files, folder, &zipped)?;
    zipped.rewind().map_err(unpacked)?;
    Ok(Body::from_stream(ReaderStream::with_capacity(tokio::fs::File::from_std(zipped), 1 << 20)))
}

/// Its address changes with the file, so the browser may keep it.
pub async fn thumbnail(app: AppState, Path(file): Path<String>) -> Response {
    document(move || {
        let campaign: Campaign = Open::new(&app.folder.path_of(&file)?)?.campaign;
        let (model, index) = (campaign.model(), Index::new(campaign.model()));
        let (mut picture, area) = match index.level_of(model.here()).or(model.levels.first()) {
            Some(level) => (
                render::level_map(&index, level, Use::Pixels, Style::Ink),
                level.bounds().grown(100),
            ),
            None => {
                let diagram = CrawlKey::new(model, Some(campaign.crawl_rules()?)).diagram();
                (render::crawl_graph(&diagram, Use::Alone, Style::Ink), diagram.bounds().grown(120))
            }
        };
        picture.area = area;
        let width =
            (900 * i64::from(area.size().x) / i64::from(area.size().x.max(area.size().y))).max(20);
        Ok((
            [(header::CONTENT_TYPE, "image/png"), (header::CACHE_CONTROL, "max-age=31536000")],
            png::write(&picture, Some(width as u32))?,
        ))
    })
    .await
}
