//! Where an export goes: to standard output, a file, or a folder of files.

use std::path::Path;

use crate::cli::terminal::{progress, say, warn};
use crate::error::{Error, Result};
use crate::store::disk::Pending;
use crate::store::{self, batch};
use crate::words::counted;

/// With no path, to standard output.
pub fn write_one(path: Option<&Path>, bytes: &[u8]) -> Result<()> {
    let Some(path) = path.filter(|path| *path != Path::new("-")) else {
        return say(&String::from_utf8_lossy(bytes));
    };
    write_file(path, |file| file.holding(bytes))
}

pub fn write_file<'a>(
    path: &'a Path,
    fill: impl FnOnce(Pending<'a>) -> Result<Pending<'a>>,
) -> Result<()> {
    if store::is_dungeon(path) {
        return Err(Error::new(
            format!("{} is a dungeon, and is not to be written over", path.display()),
            "give -o another name",
        ));
    }
    fill(Pending::new(path, true)?)?.finish()?;
    say(&format!("Wrote {}.\n", path.display()))
}

pub fn names_a_folder(path: &Path) -> bool {
    path.is_dir() || path.to_string_lossy().ends_with(std::path::is_separator)
}

/// A file in a folder for each subject, by the name that it comes with.
pub fn write_each<T: Send>(
    folder: &Path,
    subjects: Vec<(String, T)>,
    manner: batch::Overwriting,
    bytes: impl Fn(T) -> Result<Vec<u8>> + Sync,
) -> Result<()> {
    let count = subjects.len();
    let bar = progress("Drawing", Some(subjects.len() as u64));
    let spared =
        batch::write(folder, subjects, manner, |subject| bytes(subject).inspect(|_| bar.inc(1)))?;
    drop(bar);
    warn(&spared);
    say(&format!("Wrote {} in {}.\n", counted(count, "file", "files"), folder.display()))
}
