//! The caverns: lobed chambers and winding tunnels, grown in the rock that the builders left.

use super::hollows::{Chamber, FRACTURED, Noise, SHELL, Tunnel, hollow, trace};
use super::necks::cut_apart;
use super::waters::{flood, great_lake, split_floor};
use super::{District, Size};
use crate::dice::Stream;
use crate::dungeon::{Feature, FeatureKind, Floor, PlaceKind};
use crate::generate::layout::{Access, Cell, Clearance, Door, Grid, Plan, Space};
use crate::geometry::{Bounds, Point, bearing, pt, rect};

/// A plain box, which holds the caverns' place on the sheet while the other districts are sited.
pub fn reservation(stream: &mut Stream, kind: District, size: Size) -> Plan {
    let mut plan = Plan::of(kind);
    let wider = if kind == District::Lake { 4 - size / 2 } else { 0 };
    plan.piece(rect(
        pt(0, 0),
        pt(8 + size * 3 + wider, 9 + size * 4 + stream.between(0, size) + wider * (2 - size) / 2),
    ));
    plan
}

/// Grows up to `most` chambers outward from `site`. None where there is no room for two.
pub fn grow(
    stream: &mut Stream,
    grid: &Grid,
    kind: District,
    site: Point,
    most: usize,
) -> Option<Plan> {
    let clearance = Clearance::new(grid, Cell::at(site), 22);
    let (chambers, tunnels) = burrow(stream, &clearance, kind, site, most);
    if chambers.len() < 2 && (kind != District::Lake || chambers[0].radius < 400.0) {
        return None;
    }
    let noise = Noise(stream.die(u32::MAX));
    let field = hollow(stream, &chambers, &tunnels, &clearance, noise);
    let cave = trace(&field, FRACTURED).into_iter().next()?;
    let lines: Vec<Vec<Point>> = tunnels.iter().map(|tunnel| tunnel.line.clone()).collect();
    let (outlines, necks) = cut_apart(&cave, &lines);
    let mut plan = Plan::of(kind);
    for outline in outlines {
        let role = match kind {
            District::Lake => "lake shore",
            District::Fungus => "fungus forest",
            _ if outline.area() < 22.0 => "grotto",
            _ => "cavern",
        };
        let cavern = plan.add(PlaceKind::Cavern, role, outline);
        plan.admit(cavern, Access::Anywhere);
    }
    for (line, ends) in necks {
        plan.link(ends, Door::Open, line.to_vec());
    }
    match kind {
        District::Lake => {
            return great_lake(stream, &mut plan, &field, chambers[0], noise).map(|()| plan);
        }
        District::Fungus => {
            (0..plan.spaces.len()).for_each(|cavern| plant(stream, &mut plan, cavern));
            return Some(plan);
        }
        _ => {}
    }
    if chambers[0].radius > 300.0 && stream.percent(75) {
        flood(stream, &mut plan, &field, &chambers, &tunnels, noise);
    }
    if stream.percent(if most > 5 { 35 } else { 10 }) {
        split_floor(stream, &mut plan);
    }
    Some(plan)
}

/// Chambers, each dug from an earlier one, and then more tunnels for loops.
fn burrow(
    stream: &mut Stream,
    clearance: &Clearance,
    kind: District,
    site: Point,
    most: usize,
) -> (Vec<Chamber>, Vec<Tunnel>) {
    let (stray, greatest, others) = match kind {
        District::Lake => (0.0, 720.0, 170.0..250.0),
        District::Fungus => (2.0, 460.0, 240.0..380.0),
        _ => (1.5, stream.real(360.0, 500.0).min(most as f64 * 60.0), 170.0..330.0),
    };
    let centre = site + bearing(stream.real(0.0, 360.0), stray);
    let mut chambers =
        vec![Chamber { centre, radius: (clearance.at(centre) - SHELL).min(greatest) }];
    let mut tunnels: Vec<Tunnel> = Vec::new();
    for _ in 0..most * 60 {
        if chambers.len() == most {
            break;
        }
        let from = stream.index(chambers.len());
        let wanted = stream.real(others.start, others.end);
        let reach = chambers[from].radius + wanted + stream.real(110.0, 260.0);
        let centre = chambers[from].centre + bearing(stream.real(0.0, 360.0), reach / 100.0);
        let elbow_room =
            chambers.iter().map(|other| other.centre.distance(centre) - other.radius - 125.0);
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
        let gap = chambers[a].centre.distance(chambers[b].centre)
            - chambers[a].radius
            - chambers[b].radius;
        if gap < 480.0
            && tunnels.len() < chambers.len() * 7 / 5
            && tunnels.iter().all(|tunnel| tunnel.ends != [a, b])
        {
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
    let from = a.centre + onward.sized(a.radius * 0.45);
    let to = b.centre - onward.sized(b.radius * 0.45);
    let bow = stream.real(-0.2, 0.2);
    let wiggle = stream.real(-0.09, 0.09);
    let at = |share: f64| {
        let once = libm::sin(share * std::f64::consts::PI);
        let twice = libm::sin(share * std::f64::consts::TAU);
        from.towards(to, share) + (to - from).right().scaled(bow * once + wiggle * twice)
    };
    let line: Vec<Point> = (0..=8).map(|step| at(f64::from(step) / 8.0)).collect();
    let is_clear = |point: &Point| {
        let mut passed = chambers.iter().enumerate().filter(|(index, _)| !ends.contains(index));
        clearance.at(*point) > SHELL + 65.0
            && passed.all(|(_, other)| other.centre.distance(*point) > other.radius + 130.0)
    };
    let apart = others
        .iter()
        .all(|other| other.line[2..7].iter().all(|point| point.distance(line[4]) > 220.0));
    (apart && line.iter().all(is_clear)).then_some(Tunnel { ends, line })
}

/// Toadstools as tall as trees, which keep clear of the middle, where the number goes.
fn plant(stream: &mut Stream, plan: &mut Plan, cavern: usize) {
    let Space { outline, centre, area, .. } = &plan.spaces[cavern];
    let bounds = outline.bounds();
    let paths = plan.exits(cavern).map(|(link, _)| Bounds::of([link.middle]).grown(40));
    let mut floor = Floor::new(outline, &[], &[], paths.collect());
    floor.taken.extend(floor.spot(pt(1.7, 0.7), *centre, 300));
    for tries in (0..(area * 5.0) as i32).rev() {
        let girth = 0.7 + f64::from(tries) / area * 0.26;
        let at = Point::new(
            stream.between(bounds.min.x, bounds.max.x),
            stream.between(bounds.min.y, bounds.max.y),
        );
        let toadstool = Feature::new(FeatureKind::Toadstool, at)
            .sized(girth, girth)
            .facing(bearing(stream.real(0.0, 360.0), 1.0));
        if floor.features.len() < 2 + *area as usize / 5 && floor.is_clear(toadstool.bounds()) {
            floor.features.push(toadstool);
        }
    }
    plan.spaces[cavern].features = floor.features;
}
