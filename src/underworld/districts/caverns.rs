//! The caverns: lobed chambers and winding tunnels, grown in the rock that the builders left.

use super::necks::cut_apart;
use super::{District, Size};
use crate::dice::Stream;
use crate::dungeon::{Feature, FeatureKind, PlaceKind};
use crate::geometry::{Bounds, Field, Outline, Point, bearing, distance_to_segment, overlap, pt, rect, simplified};
use crate::underworld::layout::{Access, Cell, Clearance, Door, Grid, Plan};

/// Between the samples from which the walls are traced.
const STEP: i32 = 28;
/// The rock that is left between a cave and anything built.
const SHELL: f64 = 85.0;

#[derive(Clone, Copy)]
struct Chamber {
    centre: Point,
    radius: f64,
}

struct Tunnel {
    ends: [usize; 2],
    line: Vec<Point>,
}

/// A plain box, which holds the caverns' place on the sheet while the other districts are sited.
pub fn reservation(stream: &mut Stream, size: Size) -> Plan {
    let mut plan = Plan::of(District::Caverns);
    plan.piece(rect(pt(0, 0), pt(8 + size * 3, 9 + size * 4 + stream.between(0, size))));
    plan
}

/// Grows up to `most` chambers outward from `site`. None where there is no room for two.
pub fn grow(stream: &mut Stream, grid: &Grid, site: Point, most: usize) -> Option<Plan> {
    let clearance = Clearance::new(grid, Cell::at(site), 22);
    let (chambers, tunnels) = burrow(stream, &clearance, site, most);
    if chambers.len() < 2 {
        return None;
    }
    let noise = Noise(stream.die(u32::MAX));
    let field = hollow(stream, &chambers, &tunnels, &clearance, noise);
    let cave = trace(&field).into_iter().next()?;
    let lines: Vec<Vec<Point>> = tunnels.iter().map(|tunnel| tunnel.line.clone()).collect();
    let (outlines, necks) = cut_apart(&cave, &lines);
    let mut plan = Plan::of(District::Caverns);
    for outline in outlines {
        let cavern = plan.add(PlaceKind::Cavern, if outline.area() < 22.0 { "grotto" } else { "cavern" }, outline);
        plan.admit(cavern, Access::Anywhere);
    }
    for (line, ends) in necks {
        plan.link(ends, Door::Open, line.to_vec());
    }
    if chambers[0].radius > 300.0 && stream.percent(75) {
        flood(stream, &mut plan, &field, &chambers, &tunnels, noise);
    }
    if stream.percent(if most > 5 { 55 } else { 25 }) {
        split_floor(stream, &mut plan);
    }
    Some(plan)
}

/// Chambers, each dug from an earlier one, and then more tunnels for loops.
fn burrow(stream: &mut Stream, clearance: &Clearance, site: Point, most: usize) -> (Vec<Chamber>, Vec<Tunnel>) {
    let centre = site + bearing(stream.real(0.0, 360.0), 1.5);
    let mut chambers = vec![Chamber {
        centre,
        radius: (clearance.at(centre) - SHELL).min(stream.real(360.0, 500.0)).min(most as f64 * 60.0),
    }];
    let mut tunnels: Vec<Tunnel> = Vec::new();
    for _ in 0..most * 60 {
        if chambers.len() == most {
            break;
        }
        let from = stream.index(chambers.len());
        let wanted = stream.real(170.0, 330.0);
        let reach = chambers[from].radius + wanted + stream.real(110.0, 260.0);
        let centre = chambers[from].centre + bearing(stream.real(0.0, 360.0), reach / 100.0);
        let elbow_room = chambers.iter().map(|other| other.centre.distance(centre) - other.radius - 125.0);
        let radius = elbow_room.fold(wanted.min(clearance.at(centre) - SHELL + 20.0), f64::min);
        if radius >= 160.0 {
            chambers.push(Chamber { centre, radius });
            match tunnel(stream, clearance, &chambers, &tunnels, [from, chambers.len() - 1]) {
                Some(tunnel) => tunnels.push(tunnel),
                None => _ = chambers.pop(),
            }
        }
    }
    for (a, b) in stream.shuffled((0..chambers.len()).flat_map(|a| (0..a).map(move |b| (b, a)))) {
        let gap = chambers[a].centre.distance(chambers[b].centre) - chambers[a].radius - chambers[b].radius;
        if gap < 480.0 && tunnels.len() < chambers.len() * 4 / 3 && tunnels.iter().all(|tunnel| tunnel.ends != [a, b]) {
            tunnels.extend(tunnel(stream, clearance, &chambers, &tunnels, [a, b]));
        }
    }
    (chambers, tunnels)
}

/// A crooked line from the rim of one chamber to the rim of another, if it runs into nothing.
fn tunnel(
    stream: &mut Stream,
    clearance: &Clearance,
    chambers: &[Chamber],
    others: &[Tunnel],
    ends: [usize; 2],
) -> Option<Tunnel> {
    let [a, b] = ends.map(|end| chambers[end]);
    let onward = b.centre - a.centre;
    let (from, to) = (a.centre + onward.sized(a.radius * 0.45), b.centre - onward.sized(b.radius * 0.45));
    let (bow, wiggle) = (stream.real(-0.2, 0.2), stream.real(-0.09, 0.09));
    let at = |share: f64| {
        let (once, twice) = (libm::sin(share * std::f64::consts::PI), libm::sin(share * std::f64::consts::TAU));
        from.towards(to, share) + (to - from).right().scaled(bow * once + wiggle * twice)
    };
    let line: Vec<Point> = (0..=8).map(|step| at(f64::from(step) / 8.0)).collect();
    let is_clear = |point: &Point| {
        let mut passed = chambers.iter().enumerate().filter(|(index, _)| !ends.contains(index));
        clearance.at(*point) > SHELL + 65.0
            && passed.all(|(_, other)| other.centre.distance(*point) > other.radius + 130.0)
    };
    let apart = others.iter().all(|other| other.line[2..7].iter().all(|point| point.distance(line[4]) > 220.0));
    (apart && line.iter().all(is_clear)).then_some(Tunnel { ends, line })
}

/// Smooth hills and hollows, from -1 to 1.
#[derive(Clone, Copy)]
struct Noise(u32);

impl Noise {
    fn at(self, point: Point, wavelength: i32) -> f64 {
        // Skewed, so that its lattice does not show as straight walls.
        let point = Point::new(point.x + point.y * 3 / 8, point.y - point.x * 3 / 8);
        let (column, row) = (point.x.div_euclid(wavelength), point.y.div_euclid(wavelength));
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
        let (x, y) = (ease(point.x), ease(point.y));
        between(between(height(0, 0), height(1, 0), x), between(height(0, 1), height(1, 1), x), y)
    }
}

/// Adds a round-ended stroke to a field, melting it into what is there over `blend`.
fn stroke(field: &mut Field, a: Point, b: Point, radius: f64, blend: f64) {
    field.update(Bounds::of([a, b]).grown((radius + blend) as i32 + 45), |point, before| {
        let distance = distance_to_segment(point, a, b) - radius;
        let near = (blend - (distance - before).abs()).max(0.0) / blend;
        distance.min(before) - near * near * blend / 4.0
    });
}

fn hollow(stream: &mut Stream, chambers: &[Chamber], tunnels: &[Tunnel], clearance: &Clearance, noise: Noise) -> Field {
    let area = Bounds::of(
        chambers.iter().flat_map(|chamber| Bounds::of([chamber.centre]).grown(chamber.radius as i32 + 180).corners()),
    );
    let mut field = Field::new(area, STEP, 200.0);
    for Chamber { centre, radius } in chambers.iter().copied() {
        stroke(&mut field, centre, centre, radius * 0.76, 40.0);
        let (lobes, first) = (stream.between(3, 4), stream.real(0.0, 360.0));
        for lobe in 0..lobes {
            let (angle, girth) =
                (first + f64::from(lobe * 360 / lobes) + stream.real(-30.0, 30.0), stream.real(0.38, 0.62));
            let tip = centre + bearing(angle, radius * (1.08 - girth) / 100.0);
            stroke(&mut field, centre, tip, radius * girth, 40.0);
        }
    }
    for tunnel in tunnels {
        let girth = stream.real(40.0, 64.0);
        // It flares into each chamber, and is pinched between.
        for (pair, step) in tunnel.line.windows(2).zip(0..) {
            stroke(&mut field, pair[0], pair[1], girth + (f64::from(step) - 3.5).abs() * 7.0, 26.0);
        }
    }
    field.update(area, |point, distance| {
        if distance > 80.0 {
            return distance;
        }
        let (swell, grain) = (noise.at(point, 230), noise.at(point, 80) * 15.0);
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

/// The shapes in a field, largest first, less specks and pinholes.
fn trace(field: &Field) -> Vec<Outline> {
    let rings =
        field.rings().into_iter().map(|ring| Outline::from(simplified(&ring, 2.5))).filter(|ring| ring.area() > 0.55);
    let (mut shapes, holes): (Vec<Outline>, Vec<Outline>) = rings.partition(Outline::is_clockwise);
    shapes.sort_by(|a, b| b.area().total_cmp(&a.area()));
    for hole in holes {
        if let Some(shape) = shapes.iter_mut().find(|shape| hole.points().all(|point| shape.contains(point))) {
            shape.rings.extend(hole.rings);
        }
    }
    shapes
}

/// A lake against one wall of the greatest chamber, and streams that run out along its tunnels.
fn flood(stream: &mut Stream, plan: &mut Plan, cave: &Field, chambers: &[Chamber], tunnels: &[Tunnel], noise: Noise) {
    let Chamber { centre, radius } = chambers[0];
    let wet =
        tunnels.iter().filter(|tunnel| tunnel.ends[0] == 0).flat_map(|tunnel| tunnel.ends).map(|end| chambers[end]);
    let area =
        Bounds::of(wet.flat_map(|chamber| Bounds::of([chamber.centre]).grown(chamber.radius as i32 + 120).corners()));
    let mut field = Field::new(area, STEP * 3 / 4, 200.0);
    let leaving = stream.shuffled(tunnels.iter().filter(|tunnel| tunnel.ends[0] == 0));
    let shore = centre + (leaving[0].line[2] - centre).turned(stream.real(-70.0, 70.0)).sized(radius * 0.36);
    let (first, island) = (stream.real(0.0, 360.0), stream.percent(45));
    for bay in 0..4 {
        let tip = shore
            + bearing(first + f64::from(bay * 90) + stream.real(-35.0, 35.0), radius * stream.real(0.002, 0.0052));
        stroke(&mut field, shore, tip, radius * stream.real(0.2, 0.34), 45.0);
    }

    field.update(area, |point, distance| {
        let distance = if island { distance.max(radius * 0.15 - point.distance(shore)) } else { distance };
        if distance > 60.0 {
            distance
        } else {
            (distance + noise.at(point.right(), 130) * (11.0 - distance.min(0.0) * 0.4)).max(cave.at(point) - 25.0)
        }
    });
    for tunnel in leaving.into_iter().take(stream.between(1, 2) as usize) {
        // It runs on across the next chamber, and sinks into the wall.
        let (mouth, far) = (tunnel.line[8], chambers[tunnel.ends[1]]);
        let aims = stream
            .shuffled([-50.0, -25.0, 25.0, 50.0])
            .into_iter()
            .map(|turn| (mouth - tunnel.line[6]).turned(turn).sized(25.0));
        let mut sinks = aims.filter_map(|step| {
            (1..(far.radius / 15.0) as i32).map(|steps| mouth + step.scaled(steps.into())).find(|at| cave.at(*at) > 8.0)
        });
        let Some(sink) = sinks.next() else { continue };
        let bend = mouth.towards(sink, 0.5) + (sink - mouth).right().scaled(stream.real(-0.12, 0.12));
        let course: Vec<Point> = [shore.towards(tunnel.line[1], 0.5)]
            .into_iter()
            .chain(tunnel.line[1..].iter().copied())
            .chain([bend, sink])
            .collect();
        course.windows(2).for_each(|pair| stroke(&mut field, pair[0], pair[1], 20.0, 16.0));
    }
    for water in trace(&field) {
        for space in &mut plan.spaces {
            let pools = overlap(&space.outline, &water).into_iter().filter(|pool| pool.area() > 0.005);
            space.features.extend(pools.map(|pool| Feature::spread(FeatureKind::Water, pool)));
        }
    }
    if let Some(lake) = plan.spaces.iter_mut().find(|space| space.outline.contains(shore) && !space.features.is_empty())
    {
        lake.role = "lake cavern";
    }
}

/// A chasm from wall to wall of the largest dry cavern, with a bridge over it.
fn split_floor(stream: &mut Stream, plan: &mut Plan) {
    let dry = plan
        .rooms()
        .filter(|cavern| plan.spaces[*cavern].features.is_empty() && plan.spaces[*cavern].outline.area() > 20.0);
    let Some(cavern) = dry.max_by_key(|cavern| plan.spaces[*cavern].outline.area() as i64) else { return };
    let (outline, centre) = (plan.spaces[cavern].outline.clone(), plan.spaces[cavern].centre);
    for _ in 0..8 {
        let along = bearing(stream.real(0.0, 180.0), 1.0);
        let mut lip = |side: f64| -> Vec<Point> {
            let mut at = |step: f64| {
                centre
                    + along.scaled(step * side * 0.5)
                    + along.right().scaled(side * (0.52 - step.abs() * 0.035 + stream.real(-0.15, 0.15)))
            };
            (-9..=9).map(|step| at(step.into())).collect()
        };
        let crack: Outline = [lip(1.0), lip(-1.0)].concat().into();
        let bridge = Feature::new(FeatureKind::Bridge, centre).sized(0.62, 1.8).facing(along.right());
        let spans = [1.0, -1.0].iter().all(|side| outline.holds(centre + along.right().scaled(*side), 55.0));
        let clear_of_exits =
            plan.exits(cavern).all(|(link, _)| !crack.contains(link.middle) && crack.distance(link.middle) > 90.0);
        if let Some(chasm) =
            overlap(&outline, &crack).into_iter().find(|chasm| spans && clear_of_exits && chasm.contains(centre))
        {
            plan.spaces[cavern].features.extend([Feature::spread(FeatureKind::Chasm, chasm), bridge]);
            plan.spaces[cavern].role = "chasm cavern";
            return;
        }
    }
}
