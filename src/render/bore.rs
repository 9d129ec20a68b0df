//! A way between levels, seen from the side:
//! its passage through the rock, and the steps or rungs in it.

use super::svg::{lines, placed, shapes};
use super::{FLOOR, INK, LETTERING};
use crate::dice::Stream;
use crate::dungeon::{Way, WayKind};
use crate::geometry::{Outline, Point};

pub struct Bore {
    pub outline: Outline,
    walls: [Vec<Point>; 2],
    marks: Vec<Vec<Point>>,
    /// The head of an arrow, for a way that goes one way.
    arrow: String,
    /// A transporter goes through no rock.
    pub is_magic: bool,
}

impl Bore {
    pub fn new(stream: &mut Stream, way: &Way, top: Point, foot: Point, climbs: bool) -> Self {
        let steps = ((foot.y - top.y) / 28).max(2);
        let along = |step: i32, aside: i32| {
            top.towards(foot, f64::from(step) / f64::from(steps)) + Point::new(aside, 0)
        };
        let half = match way.kind {
            WayKind::Stairs => 34,
            _ => 22,
        };
        let walls = [-1, 1].map(|side| match way.kind {
            WayKind::Chimney => (0..=steps)
                .map(|step| {
                    along(
                        step,
                        (libm::sin(f64::from(step) * 0.6) * 16.0) as i32
                            + side * stream.between(14, 28),
                    )
                })
                .collect(),
            _ => vec![along(0, side * half), along(steps, side * half)],
        });
        let marks = match way.kind {
            WayKind::Stairs if way.spiral => {
                vec![(0..=steps).map(|step| along(step, step % 2 * 60 - 30)).collect()]
            }
            WayKind::Stairs => vec![
                (0..steps)
                    .flat_map(|step| {
                        [
                            along(step, 0),
                            Point::new(along(step, 0).x, along(step + 1, 0).y),
                            along(step + 1, 0),
                        ]
                    })
                    .collect(),
            ],
            WayKind::Slide => vec![
                (0..=steps).map(|step| along(step, [0, 8, 0, -8][step as usize % 4])).collect(),
            ],
            WayKind::Slope => {
                (1..steps).step_by(2).map(|step| vec![along(step, -3), along(step, 3)]).collect()
            }
            WayKind::Trapdoor => {
                (1..steps).map(|step| vec![along(step, -half), along(step, half)]).collect()
            }
            _ => Vec::new(),
        };
        let heading = if climbs { top - foot } else { foot - top }.heading();
        let head = format!(
            r#"<path d="M0-42 34 26H-34z" fill="{INK}" stroke="{FLOOR}" stroke-width="6"/>"#
        );
        let arrow = if way.one_way {
            placed(top.towards(foot, if steps > 20 { 0.22 } else { 0.45 }), heading, &head)
        } else {
            String::new()
        };
        Self {
            arrow,
            is_magic: way.kind == WayKind::Transporter,
            outline: walls[0]
                .iter()
                .chain(walls[1].iter().rev())
                .copied()
                .collect::<Vec<_>>()
                .into(),
            walls,
            marks,
        }
    }

    pub fn steps(&self) -> String {
        let marks = if self.marks.is_empty() {
            String::new()
        } else {
            format!(r#"<path d="{}" fill="none" stroke-width="4"/>"#, lines(&self.marks))
        };
        marks + &self.arrow
    }

    /// By itself and open at both ends; with broken walls, if it is `unbuilt`.
    pub fn apart(&self, unbuilt: bool) -> String {
        if self.is_magic {
            let line = [0, 1].map(|end| self.walls[0][end].towards(self.walls[1][end], 0.5));
            let ends: String = line
                .iter()
                .map(|end| placed(*end, 0, &format!(r#"<circle r="14" fill="{INK}"/>"#)))
                .collect();
            return format!(
                "<path d=\"{}\" stroke=\"{LETTERING}\" stroke-width=\"11\" \
                 stroke-linecap=\"round\" stroke-dasharray=\"0 24\"/>{ends}{}",
                lines([line]),
                self.arrow
            );
        }
        let dashes = if unbuilt { r#" stroke-dasharray="16 13""# } else { "" };
        let floor = shapes([&self.outline]);
        let walls = lines(&self.walls);
        format!(
            "<path d=\"{floor}\" fill=\"{FLOOR}\" stroke=\"none\"/>\
             <path d=\"{walls}\" fill=\"none\"{dashes}/>{}",
            self.steps()
        )
    }
}
