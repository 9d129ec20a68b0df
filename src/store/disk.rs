//! Reading text from the disk, and writing files so that none is ever left half done.

use std::io::{self, ErrorKind, Read, Write};
use std::path::Path;

use tempfile::NamedTempFile;

use crate::error::{Error, Result};
use crate::formats::bytes::text_of;

/// How the name of a file in the making starts.
pub const SCRATCH: &str = ".undercroft-";

/// UTF-8, or whatever a byte-order mark says. `-` is standard input.
pub fn read_text(path: &Path, most_bytes: usize) -> Result<String> {
    text_of(&read(path, most_bytes)?, path)
}

pub fn read(path: &Path, most_bytes: usize) -> Result<Vec<u8>> {
    if super::is_dungeon(path) {
        return Err(Error::new(
            format!("{} is a dungeon file", path.display()),
            "check that it is the right file",
        ));
    }
    let source: io::Result<Box<dyn Read>> = if path == Path::new("-") {
        Ok(Box::new(io::stdin()))
    } else {
        std::fs::File::open(path).map(|file| Box::new(file) as _)
    };
    let mut bytes = Vec::new();
    source
        .and_then(|source| source.take(most_bytes as u64 + 1).read_to_end(&mut bytes))
        .map_err(|error| unreadable(path, &error))?;
    if bytes.len() > most_bytes {
        return Err(Error::new(
            format!("{} is over the limit of {} MB", path.display(), most_bytes / 1_000_000),
            "check that it is the right file",
        ));
    }
    Ok(bytes)
}

pub fn unreadable(path: &Path, error: &io::Error) -> Error {
    let (cause, hint) = match error.kind() {
        ErrorKind::NotFound => ("there is no such file".into(), "check the name and the folder"),
        ErrorKind::IsADirectory => ("it is a folder".into(), "name a file in it"),
        _ => (cause(error), "check that you may read it"),
    };
    Error::new(format!("cannot read {}: {cause}", path.display()), hint)
}

pub fn unwritable(path: &Path, error: &io::Error) -> Error {
    let (cause, hint) = match error.kind() {
        ErrorKind::AlreadyExists => {
            return Error::of(
                crate::error::ErrorKind::FileExists,
                format!("{} already exists", path.display()),
            );
        }
        ErrorKind::NotFound if !folder_of(path).exists() => {
            ("its folder does not exist".into(), "make the folder first, or choose another")
        }
        ErrorKind::IsADirectory => ("it is a folder".into(), "name a file in it"),
        ErrorKind::StorageFull => (cause(error), "free some space, or choose another disk"),
        ErrorKind::NotFound => {
            ("its folder takes no new files".into(), "choose a folder that you may write in")
        }
        _ => (cause(error), "choose a folder that you may write in"),
    };
    Error::new(format!("cannot write {}: {cause}", path.display()), hint)
}

/// Without the number of the error, or the name of a temporary file.
fn cause(error: &io::Error) -> String {
    error.kind().to_string()
}

pub(super) fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// A file in the making, beside where it is to be. If it is dropped, nothing is left.
pub struct Pending<'a> {
    path: &'a Path,
    file: NamedTempFile,
    replace: bool,
}

impl<'a> Pending<'a> {
    /// Fails at once if the file could not be put in place later.
    pub fn new(path: &'a Path, replace: bool) -> Result<Self> {
        let mut builder = tempfile::Builder::new();
        #[cfg(unix)]
        builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o666));
        let file = match path.metadata() {
            Ok(there) if there.is_dir() => Err(ErrorKind::IsADirectory.into()),
            Ok(_) if !replace => Err(ErrorKind::AlreadyExists.into()),
            // A rename would put a plain file in the place of a device or a pipe.
            Ok(there) if !there.is_file() => Err(ErrorKind::Unsupported.into()),
            _ => builder.prefix(SCRATCH).tempfile_in(folder_of(path)),
        };
        Ok(Self { path, file: file.map_err(|error| unwritable(path, &error))?, replace })
    }

    pub fn path(&self) -> &Path {
        self.path
    }

    pub fn scratch(&self) -> &Path {
        self.file.path()
    }

    pub fn file(&self) -> &std::fs::File {
        self.file.as_file()
    }

    pub fn holding(mut self, bytes: &[u8]) -> Result<Self> {
        self.file.write_all(bytes).map_err(|error| unwritable(self.path, &error))?;
        Ok(self)
    }

    /// Fails if a file that is not to be replaced has taken the name meanwhile.
    pub(super) fn check_claim(&self) -> Result<()> {
        if !self.replace && self.path.exists() {
            return Err(unwritable(self.path, &ErrorKind::AlreadyExists.into()));
        }
        Ok(())
    }

    pub fn finish(self) -> Result<()> {
        self.file.as_file().sync_all().map_err(|error| unwritable(self.path, &error))?;
        // It is closed first: once it has its name, SQLite may hold a lock on it.
        let closed = self.file.into_temp_path();
        let placed = if self.replace {
            closed.persist(self.path)
        } else {
            closed.persist_noclobber(self.path)
        };
        placed.map_err(|error| unwritable(self.path, &error.error))
    }
}
