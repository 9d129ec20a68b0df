//! A level as a Foundry scene: its walls, doors, pins, lights and teleports.

use serde_json::{Value, json};

use super::{Document, Module, name, picture_name};
use crate::dungeon::{Way, WayKind};
use crate::formats::tabletop::LONGEST_SIDE;
use crate::formats::tabletop::board::Board;
use crate::formats::tabletop::teleports::Teleport;
use crate::geometry::{Bounds, Edge, Point, middle_of};
use crate::view::LevelKey;
use crate::words::capitalised;

// Foundry's numbers: for what a wall stops, the kind of a door, and its state.
const BLOCKED: u8 = 20;
const PLAIN_DOOR: u8 = 1;
const SECRET_DOOR: u8 = 2;
const SHUT: u8 = 0;
const OPEN: u8 = 1;
const LOCKED: u8 = 2;

impl Module<'_> {
    pub(super) fn scene(&self, order: usize, level: &LevelKey, teleports: &[Teleport]) -> Document {
        let board = Board::of(self.index, level.level, level.level.bounds(), 15, |_| false);
        let [across, down] = self.table.squares(board.area);
        let fineness = self.table.fineness;
        // Foundry stretches the picture to the scene, so only the picture need keep to the limit of
        // pixels.
        let grid = if across.max(down) * 100 <= LONGEST_SIDE { 100 } else { 50 };
        let canvas = Canvas { corner: board.area.min, pixels: grid * fineness };
        let lines = board.walls.iter().chain(&board.pillars).flat_map(|line| line.windows(2));
        let walls = lines
            .map(|pair| canvas.wall((pair[0], pair[1])))
            .chain(board.rails.iter().map(|edge| canvas.rail(*edge)))
            .chain(board.doors.iter().flat_map(|(edge, way)| self.door(&canvas, *edge, way)));
        let notes = level.entries.iter().map(|entry| {
            let [x, y] = canvas.at(self.index.place(entry.id).outline.middle());
            let journal = self.id_of("JournalEntry", level.id);
            let page = self.id_of("Page", &format!("place/{}", entry.id));
            json!({
                "x": x,
                "y": y,
                "entryId": journal,
                "pageId": page,
                "text": name(&entry.title()),
                "iconSize": 40,
                "fontSize": 32,
                "textAnchor": 1,
                "global": false
            })
        });
        let lights = board.lights.iter().map(|light| {
            let [x, y] = canvas.at(light.at);
            json!({
                "x": x,
                "y": y,
                "config": {
                    "bright": light.feet / 2,
                    "dim": light.feet,
                    "color": format!("#{}", light.colour),
                    "alpha": 0.3
                }
            })
        });
        let scene = json!({
            "name": name(&level.title),
            "navigation": false,
            "width": across * grid,
            "height": down * grid,
            "padding": 0,
            "backgroundColor": "#000000",
            "background": { "src": format!("modules/{}/{}", self.id, picture_name(level.level)) },
            "grid": { "type": 1, "size": grid, "distance": 10 / fineness, "units": "ft" },
            "journal": self.id_of("JournalEntry", level.id),
            "tokenVision": true,
            "fog": { "exploration": true },
            "environment": { "darknessLevel": 0, "globalLight": { "enabled": false } },
            "walls": walls.collect::<Value>(),
            "notes": notes.collect::<Value>(),
            "lights": lights.collect::<Value>(),
            "regions": self.regions(&canvas, level.id, teleports),
            "tokens": [],
            "tiles": [],
            "drawings": [],
            "sounds": [],
        });
        self.filed("Scene", level.id, order, scene)
    }

    /// A one-way door is a plain one, with a wall beside it that stops only movement, from its far
    /// side.
    fn door(&self, canvas: &Canvas, edge: Edge, way: &Way) -> Vec<Value> {
        let mut door = canvas.wall(edge);
        let is_a_moving_wall = way.kind == WayKind::Opening && way.varies;
        let is_open =
            is_a_moving_wall && self.index.trick_with(way).is_none_or(|trick| trick.opens(way));
        let kind = if way.is_hidden() || is_a_moving_wall { SECRET_DOOR } else { PLAIN_DOOR };
        let state = if way.locked || way.to.is_none() {
            LOCKED
        } else if is_open {
            OPEN
        } else {
            SHUT
        };
        door["door"] = kind.into();
        door["ds"] = state.into();
        if way.kind == WayKind::Portcullis && !way.is_hidden() {
            ["sight", "light", "sound"].into_iter().for_each(|sense| door[sense] = 0.into());
        }
        let check = way.one_way.then(|| {
            let mut wall = canvas.rail(edge);
            let beyond = middle_of(&way.at) + way.outward(self.index.place(&way.from));
            wall["dir"] = (if (edge.1 - edge.0).cross(beyond - edge.0) < 0 { 1 } else { 2 }).into();
            wall
        });
        [door].into_iter().chain(check).collect()
    }

    fn regions(&self, canvas: &Canvas, level: &str, teleports: &[Teleport]) -> Vec<Value> {
        let region = |id: String, title: String, at: Point, behaviors: Value| {
            let [x, y] = canvas.at(Bounds::about(at, Point::new(100, 100)).min);
            let side = canvas.pixels;
            json!({
                "_id": id,
                "name": name(&title),
                "color": "#ff9900",
                "visibility": 0,
                "elevation": { "bottom": null, "top": null },
                "behaviors": behaviors,
                "shapes": [
                    {
                        "type": "rectangle",
                        "x": x,
                        "y": y,
                        "width": side,
                        "height": side,
                        "rotation": 0,
                        "hole": false
                    }
                ],
            })
        };
        let mut regions = Vec::new();
        for Teleport { way, from, to, asks, is_off } in teleports {
            let [start, end] =
                [from.0, to.0].map(|place| place.level.as_deref().unwrap_or_default());
            if start != level && end != level || self.only.is_some() && start != end {
                continue;
            }
            let [trigger, landing, deed] = ["Trigger", "Landing", "Behavior"]
                .map(|kind| self.id_of(kind, &format!("{}/{}", way.id, from.0.id)));
            if start == level {
                let system = json!({
                    "destination": format!("Scene.{}.Region.{landing}", self.id_of("Scene", end)),
                    "choice": asks
                });
                let behavior = json!({
                    "_id": deed,
                    "name": capitalised(way.noun()),
                    "type": "teleportToken",
                    "disabled": is_off,
                    "system": system
                });
                regions.push(region(
                    trigger,
                    format!("{} to {}", capitalised(way.noun()), to.0.in_the_key()),
                    from.1,
                    json!([behavior]),
                ));
            }
            if end == level {
                regions.push(region(
                    landing,
                    format!("Landing from {}", from.0.in_the_key()),
                    to.1,
                    json!([]),
                ));
            }
        }
        regions
    }
}

/// A scene's pixels.
struct Canvas {
    corner: Point,
    /// To one of the map's squares.
    pixels: i32,
}

impl Canvas {
    fn at(&self, point: Point) -> [i32; 2] {
        [point.x - self.corner.x, point.y - self.corner.y].map(|length| length * self.pixels / 100)
    }

    /// It stops only movement.
    fn rail(&self, edge: Edge) -> Value {
        let mut rail = self.wall(edge);
        ["sight", "light", "sound"].into_iter().for_each(|sense| rail[sense] = 0.into());
        rail
    }

    fn wall(&self, (a, b): Edge) -> Value {
        json!({
            "c": ([self.at(a), self.at(b)].concat()),
            "move": BLOCKED,
            "sight": BLOCKED,
            "light": BLOCKED,
            "sound": BLOCKED,
            "dir": 0,
            "door": 0,
            "ds": 0
        })
    }
}
