//! Where an export goes: to standard output, a file, or a folder of files.

use std::path::Path;

use super::{progress, say};
use crate::error::{Error, Result};
use crate::store::{self, disk};
use crate::words::counted;

/// With no path, to standard output.
pub fn write_one(path: Option<&Path>, bytes: &[u8]) -> Result<()> {
    let Some(path) = path.filter(|path| *path != Path::new("-")) else { return say(&String::from_utf8_lossy(bytes)) };
    if store::is_dungeon(path) {
        return Err(Error::new(
            format!("{} is a dungeon, and is not to be written over", path.display()),
            "give -o another name",
        ));
    }
    disk::Pending::new(path, true)?.holding(bytes)?.finish()?;
    say(&format!("Wrote {}.\n", path.display()))
}

pub fn names_a_folder(path: &Path) -> bool {
    path.is_dir() || path.to_string_lossy().ends_with(std::path::is_separator)
}

/// A file in a folder for each subject, by the name that it comes with.
pub fn write_each<T: Send>(
    folder: &Path,
    subjects: Vec<(String, T)>,
    bytes: impl Fn(T) -> Result<Vec<u8>> + Sync,
) -> Result<()> {
    if folder.is_file() {
        return Err(Error::new(
            format!("{} is a file, and these need a folder", folder.display()),
            "give -o another name",
        ));
    }
    std::fs::create_dir_all(folder).map_err(|error| disk::unwritable(folder, &error))?;
    let bar = progress("Drawing", Some(subjects.len() as u64));
    let written = crate::each(subjects, |(name, subject)| {
        disk::Pending::new(&folder.join(name), true)?.holding(&bytes(subject)?)?.finish().inspect(|()| bar.inc(1))
    });
    drop(bar);
    let count = written.into_iter().collect::<Result<Vec<()>>>()?.len();
    say(&format!("Wrote {} in {}.\n", counted(count, "file", "files"), folder.display()))
}
