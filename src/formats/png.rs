//! A picture as PNG.

use resvg::tiny_skia::{Pixmap, Transform};
use resvg::usvg::{Options, Tree};

use crate::draw::{FACES, Picture, Use};
use crate::error::{Error, Result};

/// A larger picture is more than most programs will open.
const MOST_PIXELS: f64 = 100e6;
const LONGEST_SIDE: f64 = 30_000.0;

/// `width` is in pixels. Without it a square is 40 pixels, or as many as the limits allow.
pub fn write(picture: &Picture, width: Option<u32>) -> Result<Vec<u8>> {
    let failed = |cause: &dyn std::fmt::Display| {
        Error::new(format!("the picture could not be drawn: {cause}"), "export it as svg instead")
    };
    let mut options = Options::default();
    for face in FACES {
        options.fontdb_mut().load_font_data(face.truetype.to_vec());
    }
    let tree = Tree::from_str(&picture.svg(Use::Alone), &options).map_err(|error| failed(&error))?;
    let (across, down) = (f64::from(tree.size().width()), f64::from(tree.size().height()));
    let most = (MOST_PIXELS / (across * down)).sqrt().min(LONGEST_SIDE / across.max(down));
    let scale = width.map_or(most.min(1.0), |width| f64::from(width) / across);
    if scale > most {
        return Err(Error::new(
            "that picture would be too large to open",
            format!("the most for it is --width {}", (across * most) as u32),
        ));
    }
    let pixels = |length: f64| ((length * scale).round() as u32).max(1);
    let mut pixmap = Pixmap::new(pixels(across), pixels(down)).ok_or_else(|| failed(&"it has no size"))?;
    let stretch = |pixels: u32, length: f64| (f64::from(pixels) / length) as f32;
    resvg::render(
        &tree,
        Transform::from_scale(stretch(pixmap.width(), across), stretch(pixmap.height(), down)),
        &mut pixmap.as_mut(),
    );
    pixmap.encode_png().map_err(|error| failed(&error))
}
