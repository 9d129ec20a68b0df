//! Universal VTT files.

use std::sync::OnceLock;

use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::{Value, json};

use super::Tabletop;
use super::board::Board;
use crate::dungeon::{Index, Level, Way, WayKind};
use crate::error::Result;
use crate::geometry::{Bounds, Point};
use crate::words::letters;

/// One importer refuses more walls, and another drops those that are under 0.3 of its squares.
const MOST_PIECES: usize = 5_000;
const SHORTEST: i32 = 31;
/// A level is cut into parts before its picture is made coarser than this.
const LEAST_PIXELS: i32 = 50;
const OVERLAP: i32 = 300;

/// A level, or a part of one that is too large for a single file.
pub struct Part<'a> {
    /// Such as "-b2", for the second part across in the second row. Empty for a whole level.
    pub suffix: String,
    index: &'a Index<'a>,
    level: &'a Level,
    table: Tabletop,
    board: Board<'a>,
    picture: OnceLock<Result<Vec<u8>>>,
}

/// The format has no secret doors. They are walls, unless `with_secrets` makes doors of them.
pub fn parts<'a>(
    index: &'a Index<'a>,
    level: &'a Level,
    table: Tabletop,
    with_secrets: bool,
) -> Vec<Part<'a>> {
    let is_wall = |way: &Way| way.is_hidden() && !with_secrets;
    let part = |(at, area): (Point, Bounds)| {
        let mut board = Board::of(
            index,
            level,
            area,
            (SHORTEST + table.fineness - 1) / table.fineness,
            is_wall,
        );
        // A passage that a shifting wall may block is left open.
        board.doors.retain(|(_, way)| way.kind != WayKind::Opening || way.secret);
        let suffix = if area == level.bounds() {
            String::new()
        } else {
            format!("-{}{}", letters(at.y as usize), at.x + 1)
        };
        Part { suffix, index, level, table, board, picture: OnceLock::new() }
    };
    let mut side = level.size[0].max(level.size[1]);
    loop {
        let tiles = level.bounds().tiles(Point::new(side * 100, side * 100), OVERLAP);
        if tiles.iter().all(|(_, area)| table.pixels(area.grown(100)) >= LEAST_PIXELS) {
            let parts: Vec<Part> = tiles.into_iter().map(part).collect();
            if side < 12 || parts.iter().all(|part| part.board.pieces() <= MOST_PIECES) {
                return parts
                    .into_iter()
                    .filter(|part| part.suffix.is_empty() || !part.board.walls.is_empty())
                    .collect();
            }
        }
        side = side * 5 / 6;
    }
}

impl Part<'_> {
    pub fn picture(&self) -> Result<Vec<u8>> {
        self.picture
            .get_or_init(|| self.table.picture(self.index, self.level, self.board.area))
            .clone()
    }

    pub fn with_picture(&self) -> Result<Vec<u8>> {
        let mut file = self.without_picture();
        file["image"] = BASE64_STANDARD.encode(self.picture()?).into();
        Ok(file.to_string().into())
    }

    pub fn without_picture(&self) -> Value {
        let Board { area, walls, doors, pillars, lights, .. } = &self.board;
        let fineness = self.table.fineness;
        let squares = |hundredths: i32| f64::from(hundredths * fineness) / 100.0;
        let point =
            |at: Point| json!({ "x": squares(at.x - area.min.x), "y": squares(at.y - area.min.y) });
        let lines = |lines: &[Vec<Point>]| -> Vec<Value> {
            lines.iter().map(|line| line.iter().copied().map(point).collect()).collect()
        };
        let portals = doors.iter().map(|((a, b), _)| {
            let twice = *a + *b - area.min - area.min;
            let turn = libm::atan2((b.y - a.y).into(), (b.x - a.x).into());
            json!({
                "position": { "x": squares(twice.x) / 2.0, "y": squares(twice.y) / 2.0 },
                "bounds": [point(*a), point(*b)],
                "rotation": (turn * 1e6).round() / 1e6, "closed": true, "freestanding": false,
            })
        });
        let lights = lights.iter().map(|light| {
            json!({
                "position": point(light.at),
                "range": squares(light.feet * 10),
                "intensity": 1,
                "color": format!("ff{}", light.colour),
                "shadows": true
            })
        });
        let [across, down] = self.table.squares(*area);
        json!({
            "format": 0.3,
            "resolution": {
                "map_origin": { "x": 0, "y": 0 },
                "map_size": { "x": across, "y": down },
                "pixels_per_grid": self.table.pixels(*area)
            },
            // Several importers pass over the second list, so pillars go in the first.
            "line_of_sight": ([lines(walls), lines(pillars)].concat()),
            "objects_line_of_sight": [],
            "portals": portals.collect::<Value>(),
            "environment": { "baked_lighting": false, "ambient_light": "ffffffff" },
            "lights": lights.collect::<Value>(),
        })
    }
}
