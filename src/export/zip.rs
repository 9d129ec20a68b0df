//! Several files as one.

use std::io::{self, Seek, Write};
use std::mem::ManuallyDrop;

use zip::write::SimpleFileOptions;
use zip::{System, ZipWriter};

use super::File;
use crate::error::{Error, Result};

/// With `folder` before each one's name. Only a few are in memory at a time.
pub fn zip(files: Vec<File>, folder: &str, to: impl Write + Seek) -> Result<()> {
    // One that is dropped after a failure prints a complaint of its own.
    let mut zip = ManuallyDrop::new(ZipWriter::new(to));
    let mut files = files.into_iter().peekable();
    while files.peek().is_some() {
        for (name, bytes) in
            crate::threads::each(files.by_ref().take(4).collect(), |(name, make)| (name, make()))
        {
            // So that it is the same file wherever it is made.
            let options =
                SimpleFileOptions::default().compression_level(Some(1)).system(System::Unix);
            zip.start_file(format!("{folder}{name}"), options).map_err(not_packed)?;
            zip.write_all(&bytes?).map_err(not_packed)?;
        }
    }
    ManuallyDrop::into_inner(zip).finish().map(drop).map_err(not_packed)
}

pub fn not_packed(cause: impl Into<io::Error>) -> Error {
    Error::new(
        format!("the files could not be packed: {}", cause.into().kind()),
        "free some space, or export one level at a time",
    )
}
