//! A picture as PNG.

use std::io::Write;

use png::Compression;
use resvg::tiny_skia::{Pixmap, Transform};

use super::vectors::{failed, parsed};
use crate::error::{Error, ErrorKind, Result};
use crate::render::Picture;

/// A larger picture is more than most programs will open.
const MOST_PIXELS: f64 = 100e6;
const LONGEST_SIDE: f64 = 30_000.0;
/// A picture is drawn in bands of no more pixels, so that a large one on each core does not fill
/// the memory.
const BAND: u32 = 7_000_000;
/// Pixels to the drawing's unit, where no width is asked for.
const USUAL_SCALE: f64 = 0.4;

/// `width` is in pixels. Without it a square is 40 pixels, or as many as the limits allow.
pub fn write(picture: &Picture, width: Option<u32>) -> Result<Vec<u8>> {
    let across = f64::from(picture.area.size().x);
    let down = f64::from(picture.area.size().y);
    let most = (MOST_PIXELS / (across * down)).sqrt().min(LONGEST_SIDE / across.max(down));
    let scale = width.map_or(most.min(USUAL_SCALE), |width| f64::from(width) / across);
    if scale > most {
        return Err(Error::of(
            ErrorKind::TooManyPixels { widest: (across * most) as u32 },
            "that picture would be too large to open",
        ));
    }
    let size = [across, down].map(|length| ((length * scale).round() as u32).max(1));
    write_sized(picture, size, Compression::Fast)
}

/// One that comes to more than `most_bytes` is packed again, which is slower and about halves it.
pub fn write_within(picture: &Picture, size: [u32; 2], most_bytes: usize) -> Result<Vec<u8>> {
    let quick = Some(write_sized(picture, size, Compression::Fast)?);
    let quick = quick.filter(|file| file.len() <= most_bytes);
    quick.map_or_else(|| write_sized(picture, size, Compression::Balanced), Ok)
}

fn write_sized(
    picture: &Picture,
    [width, height]: [u32; 2],
    packing: Compression,
) -> Result<Vec<u8>> {
    let tree = parsed(picture)?;
    let mut file = Vec::new();
    let stretch = Transform::from_scale(
        width as f32 / tree.size().width(),
        height as f32 / tree.size().height(),
    );
    let mut encoder = png::Encoder::new(&mut file, width, height);
    encoder.set_color(png::ColorType::Rgb);
    encoder.set_compression(packing);
    encoder.set_filter(png::Filter::Up);
    let mut writer = encoder.write_header().map_err(|error| failed(&error))?;
    let mut stream = writer.stream_writer_with_size(1 << 16).map_err(|error| failed(&error))?;
    let rows = BAND / width;
    let mut line = vec![[0; 3]; width as usize];
    for top in (0..height).step_by(rows as usize) {
        let mut band =
            Pixmap::new(width, rows.min(height - top)).ok_or_else(|| failed(&"it has no size"))?;
        resvg::render(&tree, stretch.post_translate(0.0, -(top as f32)), &mut band.as_mut());
        for row in band.pixels().chunks(width as usize) {
            // The paper is opaque, so the alpha is dropped.
            line.iter_mut()
                .zip(row)
                .for_each(|(to, from)| *to = [from.red(), from.green(), from.blue()]);
            stream.write_all(line.as_flattened()).map_err(|error| failed(&error))?;
        }
    }
    stream.finish().map_err(|error| failed(&error))?;
    writer.finish().map_err(|error| failed(&error))?;
    Ok(file)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::geometry::{Bounds, Point};

    #[test]
    fn a_picture_that_is_over_a_limit_is_packed_under_it() {
        let (model, _) = crate::Underworld::new("1").levels(1).size(20, 20).build(&|| ()).unwrap();
        let index = crate::dungeon::Index::new(&model);
        let (level, style) = (&model.levels[0], crate::Style::Ink);
        let map = crate::render::bare_map(
            &index,
            level,
            level.bounds(),
            crate::render::Use::Pixels,
            style,
        );
        let quick = write_within(&map, [2000; 2], usize::MAX).unwrap().len();
        // The largest of a tabletop's pictures comes to a little over its limit.
        assert!(write_within(&map, [2000; 2], quick - 1).unwrap().len() < quick * 3 / 4);
    }

    #[test]
    fn a_picture_that_is_drawn_in_bands_has_no_seam() {
        let area = Bounds::of([Point::new(0, 0), Point::new(100, 100)]);
        let body =
            r##"<rect width="100" height="100" fill="#fff"/><path d="M0 0L100 100H0z"/>"##.into();
        let file = write_sized(
            &Picture { area, inside: area, title: String::new(), body },
            [3000; 2],
            Compression::Fast,
        )
        .unwrap();
        let mut reader = png::Decoder::new(std::io::Cursor::new(file)).read_info().unwrap();
        let mut pixels = vec![0; 27_000_000];
        reader.next_frame(&mut pixels).unwrap();
        const { assert!(BAND < 3000 * 3000) };
        for (at, row) in pixels.chunks(9000).enumerate() {
            assert!(
                row.iter().step_by(3).filter(|red| **red < 64).count().abs_diff(at) <= 1,
                "row {at}"
            );
        }
    }
}
