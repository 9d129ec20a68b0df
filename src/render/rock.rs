//! The rock round the floor: where it is thin, and its hatching.

use super::picture::Use;
use super::svg::{lines, put};
use super::{GREY, HATCHING, INK};
use crate::dice::Stream;
use crate::dungeon::{Floor, Place, PlaceKind};
use crate::geometry::{Bounds, DistanceField, Outline, Point, bearing, pt, simplified};

const SAMPLE: i32 = 20;
/// Rock less than twice this thick is hatched right through, over grey.
const THIN: f64 = 96.0;
/// Between the middles of clusters, across and down.
const PITCH: Point = Point::new(38, 33);
const BETWEEN_STROKES: f64 = 0.1;

pub struct Rock {
    pub area: Bounds,
    /// How far each point is from any floor.
    depth: DistanceField,
    /// Below zero on the floor and in thin rock.
    thin: DistanceField,
}

impl Rock {
    /// `area` must have a wide margin round the floors.
    pub fn new<'a>(area: Bounds, floors: impl IntoIterator<Item = &'a Outline>) -> Self {
        // Off the grid's lines, so that no sample lies on a wall.
        let mut depth = DistanceField::new(area.grown(SAMPLE / 2), SAMPLE, 1000.0);
        floors.into_iter().for_each(|floor| depth.clear(floor));
        depth.spread();
        let mut thick = depth.map(|depth| if depth > THIN { 0.0 } else { 1000.0 });
        thick.spread();
        Self { area, thin: thick.map(|reach| THIN + 16.0 - reach), depth }
    }

    /// Whether a box lies wholly in rock, at least `margin` from any floor.
    pub fn is_solid(&self, area: Bounds, margin: f64) -> bool {
        let steps = |from: i32, to: i32| (from..to).step_by(SAMPLE as usize).chain([to]);
        steps(area.min.y, area.max.y).all(|y| {
            steps(area.min.x, area.max.x).all(|x| self.depth.at(Point::new(x, y)) > margin)
        })
    }

    /// Clusters of three strokes, each kept to the ground nearest its own middle.
    /// They give way to the `bare` boxes.
    pub fn hatched(&self, stream: &mut Stream, bare: &[Bounds], purpose: Use) -> String {
        // Round ends are slow to turn into pixels or print, and too small to see there.
        let cap = if matches!(purpose, Use::Pixels | Use::Print) { "butt" } else { "round" };
        let columns = self.area.size().x / PITCH.x;
        let rows = self.area.size().y / PITCH.y;
        let scatter = |index: i32| {
            let column = index % columns;
            let row = index / columns;
            self.area.min
                + Point::new(
                    column * PITCH.x + row % 2 * PITCH.x / 2 + stream.between(-8, 8),
                    row * PITCH.y + stream.between(-8, 8),
                )
        };
        let middles: Vec<Point> = (0..columns * rows).map(scatter).collect();
        let mut angles = vec![0; middles.len()];
        let mut strokes = Vec::new();
        // For each angle: along a stroke, and from one stroke to the next.
        let bearings: Vec<[Point; 2]> = (0..180)
            .map(|angle| {
                [bearing(angle.into(), 1.0), bearing(f64::from(angle + 90), BETWEEN_STROKES)]
            })
            .collect();
        let columns = columns as usize;
        for index in columns + 1..middles.len().saturating_sub(columns + 1) {
            let middle = middles[index];
            let depth = self.depth.at(middles[index]);
            let under_floor = depth == 0.0
                && [(22, 22), (-22, 22), (22, -22), (-22, -22)]
                    .iter()
                    .all(|(x, y)| self.depth.at(middle + Point::new(*x, *y)) == 0.0);
            let wanted = !under_floor
                && depth < THIN + 10.0
                && (depth < stream.real(42.0, 56.0) || self.thin.at(middle) < 6.0);
            if !wanted || bare.iter().any(|area| area.grown(14).contains(middle)) {
                continue;
            }
            let neighbours = [
                index - 1,
                index - columns,
                index - columns + 1,
                index - columns - 1,
                index + 1,
                index + columns - 1,
                index + columns,
                index + columns + 1,
            ];
            let unlike = |angle: &i32| {
                neighbours[..4]
                    .iter()
                    .map(|other| (angle - angles[*other]).abs())
                    .map(|turn| turn.min(180 - turn))
                    .min()
            };
            angles[index] = [(); 4]
                .map(|()| stream.between(0, 179))
                .into_iter()
                .max_by_key(unlike)
                .unwrap_or(0);
            let [along, aside] = bearings[angles[index] as usize];
            let cluster = cluster(along, aside, neighbours.map(|other| middles[other] - middle));
            strokes.extend(cluster.map(|ends| ends.map(|end| middle + end)));
        }
        let thin = self
            .thin
            .rings()
            .into_iter()
            .map(|ring| simplified(&ring, 5.0))
            .map(|ring| [&ring[..], &ring[..1]].concat());
        let mut svg = format!(r#"<path fill="{GREY}" d="{}"/>"#, lines(thin));
        for batch in strokes.chunks(4000) {
            put!(
                svg,
                "\n<path fill=\"none\" stroke=\"{INK}\" stroke-width=\"{HATCHING}\" \
                 stroke-linecap=\"{cap}\" d=\"{}\"/>",
                lines(batch)
            );
        }
        svg
    }
}

/// Pebbles along the foot of each cavern's wall, which give way to everything else.
pub fn scree(stream: &mut Stream, places: &[&Place], labels: &[Bounds]) -> String {
    let mut pebbles = Vec::new();
    for cavern in places.iter().filter(|place| place.kind == PlaceKind::Cavern) {
        let near = cavern.outline.bounds();
        let mut floor = Floor::new(
            &cavern.outline,
            &cavern.walls,
            &cavern.features,
            labels.iter().copied().filter(|label| label.overlaps(near)).collect(),
        );
        for ring in cavern.outline.wound() {
            for wall in ring.windows(2).filter(|wall| wall[0].distance(wall[1]) < 120.0) {
                let at = wall[0] + (wall[1] - wall[0]).right().sized(stream.real(20.0, 48.0));
                let radius = stream.real(0.035, 0.085);
                let turn = stream.real(0.0, 72.0);
                let area = Bounds::about(at, pt(radius * 2.0, radius * 2.0));
                if stream.percent(48) && floor.is_clear(area) {
                    floor.taken.push(area.grown(4));
                    pebbles.push(
                        [0, 1, 2, 3, 4, 0]
                            .map(|corner| at + bearing(turn + f64::from(corner * 72), radius)),
                    );
                }
            }
        }
    }
    format!(r#"<path d="{}" stroke-width="2.5"/>"#, lines(pebbles))
}

/// The parts of three lines that are nearer to the origin than to any of its neighbours.
fn cluster(along: Point, aside: Point, neighbours: [Point; 8]) -> impl Iterator<Item = [Point; 2]> {
    let offsets = [-aside, Point::default(), aside];
    let mut spans = [[-0.32_f64, 0.32]; 3];
    for apart in neighbours {
        let closing = along.dot(apart);
        let halfway = apart.dot(apart) as f64 / 2.0 - apart.length() * 0.5;
        for ([from, to], offset) in spans.iter_mut().zip(offsets) {
            let limit = (halfway - offset.dot(apart) as f64) / closing as f64;
            match closing {
                1.. if limit < *to => *to = limit,
                ..=-1 if limit > *from => *from = limit,
                _ => {}
            }
        }
    }
    let long_enough = offsets.into_iter().zip(spans).filter(|(_, [from, to])| to - from > 0.08);
    long_enough.map(move |(offset, span)| span.map(|end| offset + along.scaled(end)))
}
