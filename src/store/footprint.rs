//! Noticing that a file has been written over.

use std::path::Path;
use std::time::SystemTime;

/// A file as it looks from outside.
/// A program that writes over it, and heeds no lock, still changes this.
#[derive(PartialEq)]
pub struct Footprint {
    length: u64,
    modified: Option<SystemTime>,
    /// No program can set this, as a sync tool sets the time above.
    #[cfg(unix)]
    changed: [i64; 2],
    #[cfg(unix)]
    inode: u64,
}

impl Footprint {
    pub fn of(path: &Path) -> Option<Self> {
        #[cfg(unix)]
        use std::os::unix::fs::MetadataExt;
        let metadata = path.metadata().ok()?;
        Some(Self {
            length: metadata.len(),
            modified: metadata.modified().ok(),
            #[cfg(unix)]
            changed: [metadata.ctime(), metadata.ctime_nsec()],
            #[cfg(unix)]
            inode: metadata.ino(),
        })
    }
}
