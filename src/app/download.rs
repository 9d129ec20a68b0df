//! Exports as downloads, and the thumbnails of the home page.

use std::io::Seek;

use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};

use super::host::Host;
use super::http::{Body, Request, Response};
use crate::dungeon::Index;
use crate::error::Result;
use crate::export::{File, Format, Order, Reader, not_packed, zip};
use crate::formats::png;
use crate::play::crawl::CrawlRules;
use crate::render::{self, Style, Use};
use crate::view::CrawlKey;
use crate::words::sentences;

const YEAR: u32 = 365 * 24 * 60 * 60;

pub fn export<H: Host>(host: &H, file: &str, request: &Request) -> Result<Response<H::Scratch>> {
    let mut order: Order = request.query()?;
    let stem = stem_of(file, &order);
    order.folder.clone_from(&stem);
    order.fill(host.read(file)?, |all| {
        let (name, body) = match <[_; 1]>::try_from(all.files) {
            Ok([(name, make)]) => {
                let ending = name.strip_prefix("map").map_or(format!("-{name}"), String::from);
                (stem + &ending, Body::Bytes(make()?))
            }
            Err(files) => (
                stem + kind_of_zip(order.format) + ".zip",
                zipped(host, files, &order.top_folder())?,
            ),
        };
        Ok(attachment(&name, body, all.warnings))
    })
}

/// The dungeon's own file.
pub fn copy<H: Host>(host: &H, file: &str) -> Result<Response<H::Scratch>> {
    Ok(attachment(file, Body::Bytes(host.copy(file)?), Vec::new()))
}

fn attachment<Scratch>(
    name: &str,
    body: Body<Scratch>,
    warnings: Vec<String>,
) -> Response<Scratch> {
    let encoded = |text: &str| utf8_percent_encode(text, NON_ALPHANUMERIC).to_string();
    let headers = vec![
        ("content-disposition", format!("attachment; filename*=UTF-8''{}", encoded(name))),
        ("undercroft-warnings", encoded(&sentences(warnings))),
    ];
    Response { status: 200, headers, body }
}

fn stem_of(file: &str, order: &Order) -> String {
    let whose = if order.reader == Reader::Players { "-players" } else { "" };
    let what = match order.format {
        Format::Recap => "-recap",
        Format::Changes => "-changes",
        Format::BattleMap => "-battle-map",
        Format::Foundry => "-foundry",
        Format::Obsidian => "-notes",
        _ => "",
    };
    format!("{}{whose}{what}", file.trim_end_matches(".undercroft"))
}

/// What tells one zip from another, where its stem does not.
fn kind_of_zip(format: Format) -> &'static str {
    match format {
        Format::Uvtt => "-tabletop",
        Format::Png => "-png",
        Format::Svg => "-svg",
        Format::Mermaid => "-mermaid",
        Format::Drawio => "-drawio",
        Format::Excalidraw => "-excalidraw",
        Format::Tldraw => "-tldraw",
        Format::Canvas => "-canvas",
        _ => "",
    }
}

/// A deep dungeon's pictures come to a gigabyte.
fn zipped<H: Host>(host: &H, files: Vec<File>, folder: &str) -> Result<Body<H::Scratch>> {
    let mut scratch = host.scratch().map_err(not_packed)?;
    zip(files, folder, &mut scratch)?;
    scratch.rewind().map_err(not_packed)?;
    Ok(Body::Scratch(scratch))
}

/// Its address changes with the file, so the browser may keep it.
pub fn thumbnail<H: Host>(host: &H, file: &str) -> Result<Response<H::Scratch>> {
    let model = host.read(file)?;
    let index = Index::new(&model);
    let (mut picture, area) = match index.level_of(model.here()).or(model.levels.first()) {
        Some(level) => {
            (render::level_map(&index, level, Use::Pixels, Style::Ink), level.bounds().grown(100))
        }
        None => {
            let diagram = CrawlKey::new(&model, Some(&CrawlRules::of(&model)?)).diagram();
            (render::crawl_graph(&diagram, Use::Alone, Style::Ink), diagram.bounds().grown(120))
        }
    };
    picture.area = area;
    let size = area.size();
    let width = (900 * i64::from(size.x) / i64::from(size.x.max(size.y))).max(20);
    Ok(Response::of("image/png", png::write(&picture, Some(width as u32))?).kept_for(YEAR))
}
