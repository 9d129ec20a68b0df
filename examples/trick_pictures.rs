//! Redraws the manual's picture of each trick, from generated levels:
//! `cargo run --release --example trick_pictures`.

use std::collections::BTreeSet;
use std::error::Error;

use resvg::tiny_skia::{Pixmap, Transform};
use resvg::usvg::{Options, Tree};
use serde_json::Value;
use undercroft::{Style, Underworld};

const ROOT: &str = env!("CARGO_MANIFEST_DIR");
/// Pixels to the square; an exported map has 40.
const PIXELS: f32 = 30.0;

fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

fn find<'a>(records: &'a Value, id: &Value) -> &'a Value {
    list(records).iter().find(|record| record["id"] == *id).unwrap_or(&Value::Null)
}

/// The middle of a trick, and how many squares across its picture should be.
fn view(dungeon: &Value, trick: &Value) -> ([f32; 2], f32) {
    let is_a_door = trick["kind"].as_str().is_some_and(|kind| kind.ends_with("-door"));
    let is_large =
        ["nexus", "wedge-room", "room-maze", "bolthole"].iter().any(|kind| trick["kind"] == *kind);
    let places = list(&trick["places"])
        .iter()
        .take(if is_large { 9 } else { 1 })
        .map(|id| find(&dungeon["places"], id));
    let points: Vec<&Value> = match is_a_door {
        true => list(&find(&dungeon["ways"], &trick["ways"][0])["at"]).iter().collect(),
        false => places.flat_map(|place| list(&place["outline"][0])).collect(),
    };
    let middle = |axis: usize| {
        let along = || points.iter().filter_map(|point| point[axis].as_f64());
        (along().fold(f64::MAX, f64::min) + along().fold(f64::MIN, f64::max)) as f32 / 2.0
    };
    ([middle(0), middle(1)], if is_large { 11.0 } else { 8.0 })
}

fn main() -> Result<(), Box<dyn Error>> {
    let mut options = Options::default();
    for face in ["cinzel-bold", "garamond", "garamond-bold", "garamond-italic"] {
        options
            .fontdb_mut()
            .load_font_data(std::fs::read(format!("{ROOT}/assets/fonts/{face}.ttf"))?);
    }
    let mut drawn = BTreeSet::new();
    for seed in 1..=12 {
        let dungeon = Underworld::new(&seed.to_string()).levels(12).generate()?;
        let data: Value = serde_json::from_str(&dungeon.to_json())?;
        for trick in list(&data["tricks"]) {
            let kind = trick["kind"].as_str().unwrap_or_default();
            let level = trick["level"].as_str().unwrap_or_default();
            let ([x, y], squares) = view(&data, trick);
            // One that is well inside a full sheet, clear of its border.
            if level.parse::<u32>().is_err()
                || !(4.0..37.0).contains(&x)
                || !(4.0..51.0).contains(&y)
                || !drawn.insert(kind.to_owned())
            {
                continue;
            }
            let svg = dungeon.map(level, Style::Ink)?;
            let corner: Vec<f32> = svg
                .split("viewBox=\"")
                .nth(1)
                .unwrap_or_default()
                .split(' ')
                .take(2)
                .filter_map(|number| number.parse().ok())
                .collect();
            let side = (8.0 * PIXELS) as u32;
            let mut pixmap = Pixmap::new(side, side).ok_or("no picture")?;
            let scale = side as f32 / squares / 40.0;
            let shift =
                |middle: f32, corner: f32| (corner / 100.0 - middle + squares / 2.0) * 40.0 * scale;
            let window = Transform::from_row(
                scale,
                0.0,
                0.0,
                scale,
                shift(x, corner[0]),
                shift(y, corner[1]),
            );
            resvg::render(&Tree::from_str(&svg, &options)?, window, &mut pixmap.as_mut());
            pixmap.save_png(format!("{ROOT}/docs/pictures/tricks/{kind}.png"))?;
        }
    }
    println!("Drew {} tricks.", drawn.len());
    Ok(())
}
