//! A picture as PNG.

use std::sync::{Arc, LazyLock};

use resvg::tiny_skia::{Pixmap, Transform};
use resvg::usvg::fontdb::{Database, Source};
use resvg::usvg::{Options, Tree};

use crate::draw::{FACES, Picture, Use};
use crate::error::{Error, Result};

/// A larger picture is more than most programs will open.
const MOST_PIXELS: f64 = 100e6;
const LONGEST_SIDE: f64 = 30_000.0;
/// Pixels to the drawing's unit, where no width is asked for.
const USUAL_SCALE: f64 = 0.4;

fn failed(cause: &dyn std::fmt::Display) -> Error {
    Error::new(format!("the picture could not be drawn: {cause}"), "export it as svg instead")
}

/// With only the embedded fonts, so that it is the same on any machine.
pub fn parsed(picture: &Picture) -> Result<Tree> {
    static FONTS: LazyLock<Arc<Database>> = LazyLock::new(|| {
        let mut fonts = Database::new();
        FACES.iter().for_each(|face| _ = fonts.load_font_source(Source::Binary(Arc::new(face.truetype))));
        fonts.into()
    });
    Tree::from_str(&picture.svg(Use::Pixels), &Options { fontdb: FONTS.clone(), ..Options::default() })
        .map_err(|error| failed(&error))
}

/// `width` is in pixels. Without it a square is 40 pixels, or as many as the limits allow.
pub fn write(picture: &Picture, width: Option<u32>) -> Result<Vec<u8>> {
    let (across, down) = (f64::from(picture.area.size().x), f64::from(picture.area.size().y));
    let most = (MOST_PIXELS / (across * down)).sqrt().min(LONGEST_SIDE / across.max(down));
    let scale = width.map_or(most.min(USUAL_SCALE), |width| f64::from(width) / across);
    if scale > most {
        return Err(Error::new(
            "that picture would be too large to open",
            format!("the most for it is --width {}", (across * most) as u32),
        ));
    }
    write_sized(picture, [across, down].map(|length| ((length * scale).round() as u32).max(1)))
}

pub fn write_sized(picture: &Picture, [width, height]: [u32; 2]) -> Result<Vec<u8>> {
    let (tree, mut pixmap) = (parsed(picture)?, Pixmap::new(width, height).ok_or_else(|| failed(&"it has no size"))?);
    let stretch = Transform::from_scale(width as f32 / tree.size().width(), height as f32 / tree.size().height());
    resvg::render(&tree, stretch, &mut pixmap.as_mut());
    // The paper is opaque, so the alpha is dropped, in place.
    let mut pixels = pixmap.take();
    let count = pixels.len() / 4;
    (0..count).for_each(|at| pixels.copy_within(at * 4..at * 4 + 3, at * 3));
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, width, height);
    encoder.set_color(png::ColorType::Rgb);
    encoder.set_compression(png::Compression::Fast);
    encoder.set_filter(png::Filter::Up);
    encoder
        .write_header()
        .and_then(|mut writer| writer.write_image_data(&pixels[..count * 3]))
        .map_err(|error| failed(&error))?;
    Ok(file)
}
