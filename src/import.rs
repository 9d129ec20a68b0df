//! Another program's file, or our own JSON, as a dungeon or as a level.

use std::path::Path;

use serde::Deserialize;
use serde::de::{DeserializeOwned, IgnoredAny};
use serde_json::Value;

use crate::dungeon::{MOST_TEXT, Model};
use crate::edit::tracing::Tracing;
use crate::error::{Error, Result};
use crate::formats::{donjon, flowchart, json, watabou};
use crate::generate::Underworld;
use crate::session::Crawl;

/// Several times the JSON of the largest dungeon.
#[cfg(feature = "cli")]
pub const MOST_BYTES: usize = 400_000_000;
/// Ten times the export of donjon's largest map.
const MOST_MAP_BYTES: usize = 10_000_000;

pub struct Imported {
    pub model: Model,
    pub warnings: Vec<String>,
    /// It had its own seed, packs and settings.
    #[cfg(feature = "cli")]
    pub is_whole: bool,
}

fn plain(text: &str) -> String {
    text.replace("\r\n", "\n").replace('\r', "\n")
}

fn is_no_map(what: &str) -> Error {
    Error::new(format!("this is {what}, which cannot be imported"), json::WHAT_CAN_BE_IMPORTED)
}

/// The text of a file to import. One of a kind that is often tried is refused by name.
pub fn text_of(bytes: &[u8], path: &Path) -> Result<String> {
    const KINDS: [(&[u8], &str); 7] = [
        (b"PK\x03\x04", "a zip, such as a save of Dungeon Scrawl's or a spreadsheet"),
        (b"\x89PNG", "a PNG picture"),
        (b"\xff\xd8\xff", "a JPEG picture"),
        (b"GIF8", "a GIF picture"),
        (b"RIFF", "a WebP picture, or a sound"),
        (b"%PDF", "a PDF"),
        (b"SQLite format 3", "a dungeon file or another database"),
    ];
    let opening = String::from_utf8_lossy(&bytes[..bytes.len().min(400)]).to_lowercase();
    let is_markup = |tag: &str| {
        opening.trim_start_matches('\u{feff}').trim_start().starts_with('<')
            && opening.contains(tag)
    };
    let markup = [("<svg", "an SVG picture"), ("<html", "a web page")]
        .into_iter()
        .find(|(tag, _)| is_markup(tag));
    let kind = KINDS.iter().find(|(start, _)| bytes.starts_with(start)).map(|(_, kind)| *kind);
    match kind.or(markup.map(|(_, kind)| kind)) {
        Some(kind) => Err(is_no_map(kind).at(path.display())),
        None => crate::formats::bytes::text_of(bytes, path),
    }
}

/// Reads JSON in which a whole number may be written as `3.0`, as some programs save it.
fn loosely<T: DeserializeOwned>(text: &str) -> serde_json::Result<T> {
    fn make_whole(value: &mut Value) {
        match value {
            Value::Array(items) => items.iter_mut().for_each(make_whole),
            Value::Object(fields) => fields.values_mut().for_each(make_whole),
            _ => {
                if let Some(whole) = value.as_f64().filter(|number| number.fract() == 0.0) {
                    *value = (whole as i64).into();
                }
            }
        }
    }
    let mut json = serde_json::from_str(text)?;
    make_whole(&mut json);
    serde_json::from_value(json)
}

fn name_from(stem: &str) -> Option<&str> {
    Some(stem.trim_end_matches("(tsv)").trim()).filter(|stem| !["", "-"].contains(stem))
}

/// `stem` names a dungeon whose file does not.
/// `crawl` has the options for a flowchart, and `underworld` those for a map.
pub fn read(
    text: &str,
    stem: &str,
    crawl: impl FnOnce() -> Result<Crawl>,
    underworld: impl FnOnce() -> Result<Underworld>,
) -> Result<Imported> {
    let text = &plain(text);
    if flowchart::is_flowchart(text) {
        let mut crawl =
            flowchart::title(text).or(name_from(stem)).into_iter().fold(crawl()?, Crawl::name);
        crawl.sketch = Some(flowchart::read(text)?);
        let (campaign, outcome) = crawl.start()?;
        return Ok(Imported {
            model: campaign.into_model(),
            warnings: outcome.warnings,
            #[cfg(feature = "cli")]
            is_whole: false,
        });
    }
    let tracing = map(text, stem)?;
    let model = match &tracing {
        Some(tracing) => underworld()?.name(&tracing.name).trace(tracing)?,
        None => json::read(text)?,
    };
    Ok(Imported {
        model,
        warnings: Vec::new(),
        #[cfg(feature = "cli")]
        is_whole: tracing.is_none(),
    })
}

/// A map that is to become a level.
pub fn read_level(text: &str, stem: &str) -> Result<Tracing> {
    let hint = "a level is made from Watabou's One Page Dungeon JSON, or from donjon's JSON or TSV";
    map(&plain(text), stem)?
        .ok_or_else(|| Error::new("this is not a map that can be a level", hint))
}

/// None if it is no other tool's map.
fn map(text: &str, stem: &str) -> Result<Option<Tracing>> {
    #[derive(Default, Deserialize)]
    struct Cover {
        rects: Option<IgnoredAny>,
        cells: Option<IgnoredAny>,
        line_of_sight: Option<IgnoredAny>,
        walls: Option<IgnoredAny>,
    }
    let cover: Cover = match serde_json::from_str(text) {
        Err(error) if error.is_eof() && text.trim_start().starts_with('{') => {
            return Err(json::cut_short());
        }
        cover => cover.unwrap_or_default(),
    };
    let too_large = || {
        Error::new("that map is too large to be a level", "a level is 300 squares a side at most")
    };
    let damaged = |tool: &str, error: serde_json::Error| {
        Error::new(format!("this map of {tool}'s cannot be read: {error}"), "export it again")
    };
    let tracing = match cover {
        Cover { line_of_sight: Some(_), .. } => {
            return Err(is_no_map("a Universal VTT map, with a picture and walls but no rooms"));
        }
        Cover { walls: Some(_), .. } => {
            return Err(is_no_map("a tabletop's scene, with walls but no rooms"));
        }
        Cover { rects: None, cells: None, .. } if !donjon::is_tsv(text) => return Ok(None),
        _ if text.len() > MOST_MAP_BYTES => return Err(too_large()),
        Cover { rects: Some(_), .. } => loosely::<watabou::WatabouMap>(text)
            .map_err(|error| damaged("Watabou", error))?
            .trace()
            .ok_or_else(too_large)?,
        Cover { cells: Some(_), .. } => {
            loosely::<donjon::DonjonMap>(text).map_err(|error| damaged("donjon", error))?.trace()
        }
        _ => donjon::read_tsv(text)?,
    };
    let name = name_from(&tracing.name).or(name_from(stem)).unwrap_or("A map from elsewhere");
    Ok(Some(Tracing { name: name.chars().take(MOST_TEXT).collect(), ..tracing }))
}
