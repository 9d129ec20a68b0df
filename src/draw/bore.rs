//! A way between levels, seen from the side: its passage through the rock, and the steps or rungs in it.

use super::FLOOR;
use super::svg::{lines, shapes};
use crate::dice::Stream;
use crate::dungeon::{Way, WayKind};
use crate::geometry::{Outline, Point};

pub struct Bore {
    pub outline: Outline,
    walls: [Vec<Point>; 2],
    marks: Vec<Vec<Point>>,
}

impl Bore {
    pub fn new(stream: &mut Stream, way: &Way, top: Point, foot: Point) -> Self {
        let steps = ((foot.y - top.y) / 28).max(2);
        let along =
            |step: i32, aside: i32| top.towards(foot, f64::from(step) / f64::from(steps)) + Point::new(aside, 0);
        let half = match way.kind {
            WayKind::Stairs => 34,
            _ => 22,
        };
        let walls = [-1, 1].map(|side| match way.kind {
            WayKind::Chimney => (0..=steps)
                .map(|step| {
                    along(step, (libm::sin(f64::from(step) * 0.6) * 16.0) as i32 + side * stream.between(14, 28))
                })
                .collect(),
            _ => vec![along(0, side * half), along(steps, side * half)],
        });
        let marks = match way.kind {
            WayKind::Stairs if way.spiral => vec![(0..=steps).map(|step| along(step, step % 2 * 60 - 30)).collect()],
            WayKind::Stairs => vec![
                (0..steps)
                    .flat_map(|step| {
                        [along(step, 0), Point::new(along(step, 0).x, along(step + 1, 0).y), along(step + 1, 0)]
                    })
                    .collect(),
            ],
            WayKind::Trapdoor => (1..steps).map(|step| vec![along(step, -half), along(step, half)]).collect(),
            _ => Vec::new(),
        };
        Self { outline: walls[0].iter().chain(walls[1].iter().rev()).copied().collect::<Vec<_>>().into(), walls, marks }
    }

    pub fn steps(&self) -> String {
        if self.marks.is_empty() {
            String::new()
        } else {
            format!(r#"<path d="{}" fill="none" stroke-width="4"/>"#, lines(&self.marks))
        }
    }

    /// By itself and open at both ends; with broken walls, if it is `unbuilt`.
    pub fn apart(&self, unbuilt: bool) -> String {
        let dashes = if unbuilt { r#" stroke-dasharray="16 13""# } else { "" };
        let (floor, walls) = (shapes([&self.outline]), lines(&self.walls));
        format!(
            r#"<path d="{floor}" fill="{FLOOR}" stroke="none"/><path d="{walls}" fill="none"{dashes}/>{}"#,
            self.steps()
        )
    }
}
