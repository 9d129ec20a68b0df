//! A file's bytes, as text.

use std::path::Path;

use crate::error::{Error, Result};

pub fn text_of(bytes: &[u8], path: &Path) -> Result<String> {
    match encoding_rs::UTF_8.decode(bytes) {
        (text, _, false) if !text.contains('\0') => Ok(text.into_owned()),
        _ => Err(Error::new(
            format!("{} is not UTF-8 text", path.display()),
            "if it is the right file, save it again with the encoding UTF-8",
        )),
    }
}

#[cfg(feature = "app")]
pub fn has_ending(path: &Path, endings: &[&str]) -> bool {
    path.extension()
        .is_some_and(|own| endings.iter().any(|ending| own.eq_ignore_ascii_case(ending)))
}

/// The text of a file, or of each sheet of a workbook; with its name.
#[cfg(feature = "app")]
pub fn texts(name: String, bytes: &[u8]) -> Result<Vec<(String, String)>> {
    if has_ending(Path::new(&name), &super::workbook::ENDINGS) {
        return super::workbook::sheets(bytes, &name);
    }
    text_of(bytes, Path::new(&name)).map(|text| vec![(name, text)])
}
