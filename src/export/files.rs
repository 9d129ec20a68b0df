//! The files that an export comes to.

use crate::error::Result;

/// A file's name, and what makes its bytes. They are made late, and on any thread.
pub type File<'a> = (String, Box<dyn FnOnce() -> Result<Vec<u8>> + Send + 'a>);

pub fn ready<'a>(name: impl Into<String>, bytes: impl Into<Vec<u8>>) -> File<'a> {
    let bytes = bytes.into();
    (name.into(), Box::new(move || Ok(bytes)))
}

#[derive(Default)]
pub struct Files<'a> {
    pub files: Vec<File<'a>>,
    /// The one to write where only one is wanted; none, if they go together.
    #[cfg(feature = "cli")]
    pub chief: Option<usize>,
    /// They go in a folder, unless one file is plainly asked for.
    #[cfg(feature = "cli")]
    pub is_a_set: bool,
    pub warnings: Vec<String>,
}
