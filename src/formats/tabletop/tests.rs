//! Floods the exported walls, as a tabletop's light would.

use serde_json::Value;

use super::{Tabletop, uvtt};
use crate::dungeon::{Index, Level, Model};
use crate::generate::Underworld;
use crate::geometry::{DistanceField, Point, pt};

const STEP: i32 = 10;

fn table(fineness: i32) -> Tabletop {
    Tabletop { fineness, style: Default::default() }
}

/// In the map's own units, for a file whose picture starts a square before the sheet.
fn lines(file: &Value, field: &str, fineness: i32) -> Vec<Vec<Point>> {
    let point = |at: &Value| {
        pt(
            at["x"].as_f64().unwrap() / f64::from(fineness) - 1.0,
            at["y"].as_f64().unwrap() / f64::from(fineness) - 1.0,
        )
    };
    let line = |line: &Value| {
        line.get("bounds").unwrap_or(line).as_array().unwrap().iter().map(point).collect()
    };
    file[field].as_array().unwrap().iter().map(line).collect()
}

/// For a lattice of points over a level, which can be reached from which.
struct Flood {
    across: i32,
    pools: petgraph::unionfind::UnionFind<usize>,
}

impl Flood {
    fn new(level: &Level, lines: &[Vec<Point>]) -> Self {
        let [across, down] = level.size.map(|side| (side + 2) * 100 / STEP);
        let mut is_barred = vec![[false; 2]; (across * down) as usize];
        // Off the whole numbers by no simple fraction, so that no point lies on a wall.
        let place = |at: Point| {
            [
                (f64::from(at.x) + 99.618_034) / f64::from(STEP),
                (f64::from(at.y) + 99.292_893) / f64::from(STEP),
            ]
        };
        for [a, b] in lines
            .iter()
            .flat_map(|line| line.windows(2))
            .map(|pair| [place(pair[0]), place(pair[1])])
        {
            for (along, aside) in [(0, 1), (1, 0)] {
                for rank in
                    a[aside].min(b[aside]).ceil() as i32..=a[aside].max(b[aside]).floor() as i32
                {
                    let file = (a[along]
                        + (b[along] - a[along]) * (f64::from(rank) - a[aside])
                            / (b[aside] - a[aside]))
                        .floor() as i32;
                    is_barred[if along == 0 { rank * across + file } else { file * across + rank }
                        as usize][along] = true;
                }
            }
        }
        let mut pools = petgraph::unionfind::UnionFind::new(is_barred.len());
        for (at, barred) in is_barred.iter().enumerate() {
            let next = [at + 1, at + across as usize].into_iter().zip(barred);
            next.filter(|(next, barred)| !**barred && *next < is_barred.len())
                .for_each(|(next, _)| _ = pools.union(at, next));
        }
        Self { across, pools }
    }

    fn pool(&self, at: Point) -> usize {
        self.pools.find(((at.y + 105) / STEP * self.across + (at.x + 105) / STEP) as usize)
    }
}

fn check(model: &Model, fineness: i32) {
    let index = Index::new(model);
    for level in &model.levels {
        let label = format!("seed {}, level {}", model.seed, level.id);
        let places = index.places_on(level);
        let [part] = &uvtt::parts(&index, level, table(fineness), true)[..] else {
            panic!("{label} is in parts")
        };
        let file = part.without_picture();
        let walls = lines(&file, "line_of_sight", fineness);
        let doors = lines(&file, "portals", fineness);
        for pair in walls.iter().flat_map(|line| line.windows(2)) {
            assert!(
                pair[0].distance(pair[1]) * f64::from(fineness) >= 30.0,
                "{label}: {pair:?} is short"
            );
        }
        for jamb in doors.iter().flatten() {
            let is_met =
                walls.iter().chain(&doors).flatten().filter(|corner| *corner == jamb).count() > 1;
            assert!(is_met, "{label}: the door at {jamb:?} meets no wall");
        }

        let open = Flood::new(level, &walls);
        let shut = Flood::new(level, &[walls, doors].concat());
        let mut depth = DistanceField::new(level.bounds().grown(105), STEP, 1000.0);
        places.iter().for_each(|place| depth.clear(&place.outline));
        depth.spread();
        let spots = || {
            (-2..level.size[0] * 4 + 2)
                .flat_map(|x| (-2..level.size[1] * 4 + 2).map(move |y| Point::new(x * 25, y * 25)))
        };
        let floors: std::collections::BTreeSet<usize> = places
            .iter()
            .filter(|place| place.outline.distance(place.outline.middle()) > 32.0)
            .map(|place| open.pool(place.outline.middle()))
            .collect();
        assert_eq!(
            spots().find(|spot| depth.at(*spot) > 52.0 && floors.contains(&open.pool(*spot))),
            None,
            "{label}: a flood gets out"
        );
        for way in index
            .ways_from(level)
            .filter(|way| way.is_in_a_wall() && way.to.is_some() && !way.varies)
        {
            let [from, to] =
                [&way.from, way.to.as_ref().unwrap()].map(|id| &index.place(id).outline);
            if [from, to].iter().all(|floor| floor.distance(floor.middle()) > 32.0)
                && index.place(&way.from).walls.len()
                    + index.place(way.to.as_ref().unwrap()).walls.len()
                    == 0
            {
                assert_eq!(
                    open.pool(from.middle()),
                    open.pool(to.middle()),
                    "{label}: {} is blocked",
                    way.id
                );
            }
        }
        for room in places.iter().filter(|room| {
            room.is_room()
                && index
                    .ways_of(room)
                    .iter()
                    .all(|way| way.kind != crate::dungeon::WayKind::Opening)
        }) {
            let others = places
                .iter()
                .filter(|other| other.id != room.id && other.is_room() && other.walls.is_empty());
            let joined = others.into_iter().find(|other| {
                shut.pool(other.outline.middle()) == shut.pool(room.outline.middle())
            });
            assert_eq!(
                joined.map(|other| &other.id),
                None,
                "{label}: the doors of {} do not shut it",
                room.id
            );
        }
    }
}

#[test]
fn walls_and_doors_seal_every_level_and_block_no_way() {
    let seeds = std::env::var("FUZZ").ok().and_then(|seeds| seeds.parse().ok()).unwrap_or(8);
    crate::threads::each((0..seeds).collect(), |seed: i32| {
        let options = Underworld::new(&seed.to_string()).levels(4);
        check(
            &if seed == 0 { options.sample() } else { options }.build(&|| ()).unwrap().0,
            1 + seed % 2,
        );
    });
}

#[test]
fn the_largest_level_is_cut_into_parts_that_keep_to_the_limits() {
    let (model, _) = Underworld::new("vast").levels(1).size(300, 300).build(&|| ()).unwrap();
    let index = Index::new(&model);
    for fineness in [1, 2] {
        let parts = uvtt::parts(&index, &model.levels[0], table(fineness), false);
        assert!(parts.len() > 1);
        for file in parts.iter().map(uvtt::Part::without_picture) {
            let pieces = ["line_of_sight", "objects_line_of_sight", "portals"]
                .map(|field| lines(&file, field, fineness))
                .concat();
            assert!(pieces.iter().map(|line| line.len() - 1).sum::<usize>() <= 5_000);
            let size = &file["resolution"]["map_size"];
            let pixels = file["resolution"]["pixels_per_grid"].as_i64().unwrap();
            let [across, down] = ["x", "y"].map(|axis| size[axis].as_i64().unwrap() * pixels);
            assert!(pixels >= 50 && across.max(down) <= 16_000 && across * down <= 67_000_000);
        }
    }
}
