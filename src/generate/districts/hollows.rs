//! The shape of a cave: chambers and tunnels, melted together in a field and roughened.

use crate::dice::Stream;
use crate::generate::layout::Clearance;
use crate::geometry::{
    Bounds, DistanceField, Outline, Point, bearing, distance_to_segment, simplified,
};

/// Between the samples from which the walls are traced.
pub const STEP: i32 = 33;
/// How far a shore may stray from a smooth line, and how far a cave's wall.
pub const SMOOTH: f64 = 2.5;
pub const FRACTURED: f64 = 8.0;
/// The rock that is left between a cave and anything built.
pub const SHELL: f64 = 85.0;

#[derive(Clone, Copy)]
pub struct Chamber {
    pub centre: Point,
    pub radius: f64,
}

pub struct Tunnel {
    pub ends: [usize; 2],
    pub line: Vec<Point>,
}

/// Smooth hills and hollows, from -1 to 1.
#[derive(Clone, Copy)]
pub struct Noise(pub u32);

impl Noise {
    pub fn at(self, point: Point, wavelength: i32) -> f64 {
        // Skewed, so that its lattice does not show as straight walls.
        let point = Point::new(point.x + point.y * 3 / 8, point.y - point.x * 3 / 8);
        let column = point.x.div_euclid(wavelength);
        let row = point.y.div_euclid(wavelength);
        let ease = |length: i32| {
            let share = f64::from(length.rem_euclid(wavelength)) / f64::from(wavelength);
            share * share * (3.0 - 2.0 * share)
        };
        let height = |x: i32, y: i32| {
            let mixed = (self.0
                ^ ((column + x) as u32).wrapping_mul(0x9e37_79b1)
                ^ ((row + y) as u32).wrapping_mul(0x85eb_ca77))
            .wrapping_mul(0xc2b2_ae3d);
            f64::from((mixed ^ (mixed >> 15)).wrapping_mul(0x27d4_eb2f) >> 16) / 32768.0 - 1.0
        };
        let between = |a: f64, b: f64, share: f64| a + (b - a) * share;
        let x = ease(point.x);
        let y = ease(point.y);
        between(between(height(0, 0), height(1, 0), x), between(height(0, 1), height(1, 1), x), y)
    }
}

/// Adds a round-ended stroke to a field, melting it into what is there over `blend`.
pub fn stroke(field: &mut DistanceField, a: Point, b: Point, radius: f64, blend: f64) {
    field.update(Bounds::of([a, b]).grown((radius + blend) as i32 + 45), |point, before| {
        let distance = distance_to_segment(point, a, b) - radius;
        let near = (blend - (distance - before).abs()).max(0.0) / blend;
        distance.min(before) - near * near * blend / 4.0
    });
}

pub fn hollow(
    stream: &mut Stream,
    chambers: &[Chamber],
    tunnels: &[Tunnel],
    clearance: &Clearance,
    noise: Noise,
) -> DistanceField {
    let area = Bounds::of(chambers.iter().flat_map(|chamber| {
        Bounds::of([chamber.centre]).grown(chamber.radius as i32 + 180).corners()
    }));
    let mut field = DistanceField::new(area, STEP, 200.0);
    for Chamber { centre, radius } in chambers.iter().copied() {
        stroke(&mut field, centre, centre, radius * 0.76, 40.0);
        let lobes = stream.between(3, 4);
        let first = stream.real(0.0, 360.0);
        for lobe in 0..lobes {
            let angle = first + f64::from(lobe * 360 / lobes) + stream.real(-30.0, 30.0);
            let girth = stream.real(0.38, 0.62);
            let tip = centre + bearing(angle, radius * (1.08 - girth) / 100.0);
            stroke(&mut field, centre, tip, radius * girth, 40.0);
        }
    }
    for tunnel in tunnels {
        let girth = stream.real(44.0, 84.0);
        // It flares into each chamber, and is pinched between.
        for (pair, step) in tunnel.line.windows(2).zip(0..) {
            stroke(&mut field, pair[0], pair[1], girth + (f64::from(step) - 3.5).abs() * 7.0, 26.0);
        }
    }
    field.update(area, |point, distance| {
        if distance > 80.0 {
            return distance;
        }
        let swell = noise.at(point, 230);
        // Folding the noise gives it creases, as broken rock has.
        let grain = (0.3 - noise.at(point.right(), 125).abs()) * 44.0 + noise.at(point, 60) * 13.0;
        (distance + swell * 38.0).max(SHELL + 15.0 - clearance.at(point) + swell * 25.0) + grain
    });
    // However the rock swells, a tunnel stays open.
    tunnels.iter().flat_map(|tunnel| tunnel.line.windows(2)).for_each(|pair| {
        field.update(Bounds::of([pair[0], pair[1]]).grown(60), |point, distance| {
            distance.min(distance_to_segment(point, pair[0], pair[1]) - 40.0)
        });
    });
    field
}

/// The shapes in a field, largest first, less specks and pinholes. The more that their edges may
/// `stray`, the more they are made of straight facets.
pub fn trace(field: &DistanceField, stray: f64) -> Vec<Outline> {
    let rings = field
        .rings()
        .into_iter()
        .map(|ring| Outline::from(simplified(&ring, stray)))
        .filter(|ring| ring.area() > 0.55);
    let (mut shapes, holes): (Vec<Outline>, Vec<Outline>) = rings.partition(Outline::is_clockwise);
    shapes.sort_by(|a, b| b.area().total_cmp(&a.area()));
    Outline::punch(&mut shapes, &holes);
    shapes
}
