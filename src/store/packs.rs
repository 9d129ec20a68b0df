//! Finds a pack: by its name, or in a file or a folder.

use std::path::{Path, PathBuf};

use super::disk::{read_text, unreadable};
use crate::error::{Error, Result};
use crate::tables::Pack;

pub fn load(path: &Path) -> Result<Pack> {
    if let Some(pack) = path.to_str().and_then(Pack::built_in) {
        return Ok(pack);
    }
    if !path.exists() {
        return Err(Error::new(
            format!("there is no pack \"{}\"", path.display()),
            format!(
                "give a file, a folder, or one of the names {}",
                Pack::built_in_names().collect::<Vec<_>>().join(", ")
            ),
        ));
    }
    let mut paths = vec![path.to_owned()];
    if path.is_dir() {
        let entries: std::io::Result<Vec<PathBuf>> =
            path.read_dir().and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect());
        paths = entries.map_err(|error| unreadable(path, &error))?;
        paths.retain(|path| {
            !name_of(path).starts_with('.') && path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("md"))
        });
        paths.sort();
    }
    let files = paths.iter().map(|path| Ok((name_of(path), read_text(path, Pack::MOST_BYTES)?)));
    Pack::new(&path.file_stem().unwrap_or_default().to_string_lossy(), files.collect::<Result<Vec<_>>>()?)
}

fn name_of(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}
