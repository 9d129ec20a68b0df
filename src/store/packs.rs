//! Finds a pack: by its name, or in a file, a workbook or a folder.

use std::path::{Path, PathBuf};

use super::disk::{read, read_text, unreadable};
use crate::error::{Error, Result};
use crate::formats::bytes::{has_ending, texts};
use crate::formats::workbook;
use crate::tables::Pack;

/// Of the files in a folder, those that are read.
const ENDINGS: [&str; 12] = [
    "yaml",
    "yml",
    "html",
    "htm",
    "md",
    "markdown",
    "txt",
    "table",
    "csv",
    "tsv",
    "json",
    "perchance",
];
/// How many folders deep they are looked for.
const DEEPEST: usize = 4;

/// `-` is standard input.
pub fn load(path: &Path) -> Result<Pack> {
    if let Some(pack) = path.to_str().and_then(Pack::built_in) {
        return Ok(pack);
    }
    if path == Path::new("-") {
        return Pack::new("input", [("input".into(), read_text(path, Pack::MOST_BYTES)?)]);
    }
    if !path.exists() {
        let names = Pack::built_in_names().collect::<Vec<_>>().join(", ");
        return Err(Error::new(
            format!("there is no pack \"{}\"", path.display()),
            format!("give a file, a folder, or one of the names {names}"),
        ));
    }
    let mut files = Vec::new();
    let mut room = Pack::MOST_BYTES;
    for file in if path.is_dir() { files_in(path, DEEPEST)? } else { vec![path.into()] } {
        let name = file
            .strip_prefix(path)
            .ok()
            .filter(|_| path.is_dir())
            .or(file.file_name().map(Path::new))
            .unwrap_or(&file);
        let name = name.to_string_lossy().replace('\\', "/");
        let texts = texts(name, &read(&file, Pack::MOST_BYTES)?)?;
        room =
            room.checked_sub(texts.iter().map(|(_, text)| text.len()).sum()).ok_or_else(|| {
                Error::new(
                    format!("{} is over the limit of 20 MB", path.display()),
                    "leave out the files that hold no tables",
                )
            })?;
        files.extend(texts);
    }
    let whole = std::path::absolute(path).unwrap_or(path.into());
    Pack::new(&whole.file_stem().unwrap_or_default().to_string_lossy(), files)
}

/// One of our games by its name, or a rules pack of the referee's.
pub fn load_rules(source: &str) -> Result<Pack> {
    let ours = Pack::of_a_game(source);
    if ours.is_ok() || !Path::new(source).exists() {
        return ours;
    }
    Some(load(Path::new(source))?).filter(Pack::is_a_games_rules).ok_or_else(|| {
        let hint = "a rules pack has a table headed Rules; `undercroft table export 1981` gives \
            one to start from. Give a bestiary with --pack";
        Error::new(format!("{source} is not a rules pack"), hint)
    })
}

fn files_in(folder: &Path, depth: usize) -> Result<Vec<PathBuf>> {
    let entries: std::io::Result<Vec<PathBuf>> =
        folder.read_dir().and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect());
    let mut paths = entries.map_err(|error| unreadable(folder, &error))?;
    // Hidden files, and the lock that Excel keeps beside an open workbook.
    paths.retain(|path| {
        !path.file_name().unwrap_or_default().to_string_lossy().starts_with(['.', '~'])
    });
    paths.sort();
    let mut files = Vec::new();
    for path in paths {
        if path.is_dir() && depth > 0 && !path.is_symlink() {
            files.extend(files_in(&path, depth - 1)?);
        } else if path.is_file()
            && (has_ending(&path, &ENDINGS) || has_ending(&path, &workbook::ENDINGS))
        {
            files.push(path);
        }
    }
    Ok(files)
}
