//! A picture as shapes, from which both pixels and print are made.

use std::sync::{Arc, LazyLock};

use resvg::usvg::fontdb::{Database, Source};
use resvg::usvg::{Options, Tree};

use crate::error::{Error, Result};
use crate::render::{FACES, Picture, Use};

pub fn failed(cause: &dyn std::fmt::Display) -> Error {
    Error::new(format!("the picture could not be drawn: {cause}"), "export it as svg instead")
}

/// With only the embedded fonts, so that it is the same on any machine.
pub fn parsed(picture: &Picture) -> Result<Tree> {
    static FONTS: LazyLock<Arc<Database>> = LazyLock::new(|| {
        let mut fonts = Database::new();
        FACES
            .iter()
            .for_each(|face| _ = fonts.load_font_source(Source::Binary(Arc::new(face.truetype()))));
        fonts.into()
    });
    Tree::from_str(
        &picture.svg(Use::Pixels),
        &Options { fontdb: FONTS.clone(), ..Options::default() },
    )
    .map_err(|error| failed(&error))
}
