//! What lies over a stretch of floor: ice, embers, sand, roots and the like.
//!
//! Small marks are scattered on a lattice that is fixed to the sheet, so that one texture runs on
//! from room to room with no seam.

use super::svg::{lines, put, shapes};
use super::{FLOOR, GREY, INK};
use crate::dungeon::FeatureKind;
use crate::geometry::{Outline, Point, bearing};

/// Three tongues, drawn from the middle of their foot.
const FLAME: &str = "c-17-1-19-17-12-28q1 9 6 10q-5-15 7-25q-2 11 5 18q4-3 4-9c9 13 7 33-10 34z";

/// A point of the lattice, and a number that is its own.
struct Speck {
    at: Point,
    luck: u32,
}

impl Speck {
    /// One of several numbers from 0 to 1.
    fn share(&self, which: u32) -> f64 {
        f64::from(mixed(self.luck.wrapping_add(which)) >> 16) / 65536.0
    }

    fn angle(&self) -> f64 {
        self.share(0) * 360.0
    }

    /// A closed, uneven ring of some corners.
    fn stone(&self, corners: u32, radius: f64) -> Vec<Point> {
        let corner = |number: u32| {
            let number = number % corners;
            let angle = self.angle() + f64::from(number * 360 / corners);
            self.at + bearing(angle, radius * (0.72 + self.share(number + 2) * 0.5))
        };
        (0..=corners).map(corner).collect()
    }
}

fn mixed(number: u32) -> u32 {
    let once = (number ^ (number >> 16)).wrapping_mul(0x7feb_352d);
    let twice = (once ^ (once >> 15)).wrapping_mul(0x846c_a68b);
    twice ^ (twice >> 16)
}

/// A part of some texture, such as the part that is in one room.
#[derive(Clone, Copy)]
pub struct Patch<'a> {
    pub part: &'a Outline,
    pub whole: &'a Outline,
}

/// Those of a part that lie at least `margin` inside the whole.
fn specks(Patch { part, whole }: Patch, pitch: i32, margin: f64) -> Vec<Speck> {
    let near = part.bounds().grown(pitch);
    let mut specks = Vec::new();
    for row in near.min.y.div_euclid(pitch)..=near.max.y.div_euclid(pitch) {
        let y = row * pitch;
        for run in whole.crossings(y).chunks_exact(2) {
            let first = run[0].max(near.min.x).div_euclid(pitch);
            let last = run[1].min(near.max.x).div_euclid(pitch);
            for column in first..=last {
                let luck = mixed((row as u32).wrapping_mul(7919).wrapping_add(column as u32));
                let stray = |bits: u32| (bits % 256) as i32 * pitch / 400 - pitch * 8 / 25;
                let x = column * pitch + row.rem_euclid(2) * pitch / 2;
                let at = Point::new(x + stray(luck), y + stray(luck >> 8));
                let is_wanted = part.contains(at) && whole.holds(at, margin);
                specks.extend(is_wanted.then_some(Speck { at, luck }));
            }
        }
    }
    specks
}

fn path(strokes: impl IntoIterator<Item = Vec<Point>>, fill: &str, width: f64) -> String {
    format!(r#"<path d="{}" fill="{fill}" stroke-width="{width}"/>"#, lines(strokes))
}

/// None for a kind that has a symbol of another sort.
pub fn texture(kind: FeatureKind, outline: &Outline) -> Option<String> {
    let marks = || marks(kind, Patch { part: outline, whole: outline });
    Some(layered(kind, &ground(kind, outline)?, &marks()))
}

/// A chasm's black covers the inner half of its ticks.
pub fn layered(kind: FeatureKind, ground: &str, marks: &str) -> String {
    match kind {
        FeatureKind::Chasm | FeatureKind::Rift => [marks, ground].concat(),
        _ => [ground, marks].concat(),
    }
}

/// What keeps within the outline, but for an edge that is thinner than a wall.
pub fn ground(kind: FeatureKind, outline: &Outline) -> Option<String> {
    let ground = |fill: &str, edge: &str| {
        format!(r#"<path d="{}" fill="{fill}" {edge}/>"#, shapes([outline]))
    };
    Some(match kind {
        FeatureKind::Ice => ground(GREY, r#"stroke-width="3""#),
        FeatureKind::Drift => ground(GREY, r#"stroke-width="3" stroke-dasharray="1 8""#),
        FeatureKind::Embers | FeatureKind::Growth | FeatureKind::Scree => {
            ground(GREY, r#"stroke="none""#)
        }
        FeatureKind::Silk => ground(GREY, r#"stroke="none" fill-opacity=".5""#),
        FeatureKind::Rockfall => String::new(),
        FeatureKind::Blockage => ground(GREY, r#"stroke-width="4""#),
        FeatureKind::Slime => ground(GREY, r#"stroke-width="2.5""#),
        FeatureKind::Masonry => ground(GREY, r#"stroke-width="8""#),
        FeatureKind::Chasm | FeatureKind::Rift => ground(INK, ""),
        FeatureKind::Rail => {
            let balusters = r#"stroke-width="13" stroke-dasharray="3.5 9" stroke-linecap="butt""#;
            ground("none", balusters) + &ground(FLOOR, r#"stroke-width="3.5""#)
        }
        _ => return None,
    })
}

/// They may reach past the outline.
pub fn marks(kind: FeatureKind, patch: Patch) -> String {
    match kind {
        FeatureKind::Ice => ice(patch),
        FeatureKind::Drift => sand(patch),
        FeatureKind::Embers => flames(patch),
        FeatureKind::Growth => leaves(patch),
        FeatureKind::Silk => threads(patch),
        FeatureKind::Scree | FeatureKind::Rockfall => stones(patch),
        FeatureKind::Blockage | FeatureKind::Masonry => blocks(patch),
        FeatureKind::Slime => bubbles(patch),
        FeatureKind::Chasm | FeatureKind::Rift => ticks(patch),
        _ => String::new(),
    }
}

fn ticks(patch: Patch) -> String {
    let pen = r#"stroke-width="30" stroke-dasharray="3 10" stroke-linecap="butt""#;
    format!(r#"<path d="{}" fill="none" {pen}/>"#, shapes([patch.part]))
}

fn ice(patch: Patch) -> String {
    let glint = |it: &Speck| vec![it.at - Point::new(9, -9), it.at + Point::new(9, -9)];
    let glints = lines(specks(patch, 30, 11.0).iter().map(glint));
    let crack = |it: &Speck| {
        let arm = |turn: f64| it.at + bearing(it.angle() + turn, 0.14 + it.share(1) * 0.14);
        vec![arm(0.0), it.at, arm(110.0), it.at, arm(225.0)]
    };
    let cracks = path(specks(patch, 62, 20.0).iter().map(crack), "none", 2.2);
    format!(r#"<path d="{glints}" stroke="{FLOOR}" stroke-width="5"/>{cracks}"#)
}

fn sand(patch: Patch) -> String {
    let grains = specks(patch, 15, 3.0).into_iter().filter(|it| it.share(1) < 0.7);
    let crest = |it: &Speck| (-3..=3).map(|x| it.at + Point::new(x * 8, x * x * 3 / 2)).collect();
    path(grains.map(|it| vec![it.at, it.at + Point::new(1, 0)]), "none", 3.8)
        + &path(specks(patch, 60, 24.0).iter().map(crest), "none", 3.0)
}

fn flames(patch: Patch) -> String {
    let mut flames = String::new();
    for Speck { at, .. } in specks(patch, 47, 15.0) {
        put!(flames, "M{} {}{FLAME}", at.x, at.y + 20);
    }
    let sparks = specks(patch, 23, 4.0).into_iter().filter(|it| it.share(1) < 0.45);
    let sparks = path(sparks.map(|it| vec![it.at, it.at + Point::new(1, 0)]), "none", 4.0);
    format!(r#"{sparks}<path d="{flames}" stroke-width="3"/>"#)
}

fn leaves(patch: Patch) -> String {
    let mut leaves = String::new();
    for speck in specks(patch, 25, 2.0) {
        let along = bearing(speck.angle(), 0.17 + speck.share(1) * 0.07);
        let [stalk, tip] = [speck.at - along, speck.at + along];
        let [left, right] = [-0.95, 0.95].map(|side| speck.at + along.right().scaled(side));
        put!(leaves, "M{} {}Q{} {} {} {}", stalk.x, stalk.y, left.x, left.y, tip.x, tip.y);
        put!(
            leaves,
            "Q{} {} {} {}L{} {}",
            right.x,
            right.y,
            stalk.x,
            stalk.y,
            speck.at.x,
            speck.at.y
        );
    }
    format!(r#"<path d="{leaves}" stroke-width="2.6"/>"#)
}

fn threads(patch: Patch) -> String {
    let web = |it: &Speck| {
        let ray =
            |number: i32, reach: f64| it.at + bearing(it.angle() + f64::from(number) * 60.0, reach);
        let ring = |reach: f64| {
            let sag = move |step: i32| {
                let angle = it.angle() + f64::from(step) * 30.0;
                it.at + bearing(angle, reach * if step % 2 == 0 { 1.0 } else { 0.76 })
            };
            (0..=12).map(sag).collect()
        };
        let rays = (0..3).map(|number| vec![ray(number, 0.46), ray(number + 3, 0.46)]);
        rays.chain([0.17, 0.33].map(ring)).collect::<Vec<_>>()
    };
    path(specks(patch, 70, 12.0).iter().flat_map(web), "none", 2.0)
}

fn stones(patch: Patch) -> String {
    let stone = |it: &Speck| it.stone(5, 0.05 + it.share(1) * it.share(1) * 0.17);
    path(specks(patch, 29, 7.0).iter().map(stone), FLOOR, 2.8)
}

fn bubbles(patch: Patch) -> String {
    let bubble = |it: &Speck| it.stone(9, 0.03 + it.share(1) * 0.045);
    path(specks(patch, 40, 11.0).iter().map(bubble), FLOOR, 2.0)
}

fn blocks(patch: Patch) -> String {
    path(specks(patch, 23, 8.0).iter().map(|it| it.stone(5, 0.115)), FLOOR, 2.8)
}
