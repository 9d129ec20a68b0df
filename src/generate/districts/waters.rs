//! What lies on a cave's floor: lakes, streams and chasms.

use super::hollows::{Chamber, Noise, SMOOTH, STEP, Tunnel, stroke, trace};
use crate::dice::Stream;
use crate::dungeon::{Feature, FeatureKind};
use crate::generate::layout::{Door, Plan};
use crate::geometry::{Bounds, DistanceField, Outline, Point, bearing, cut, overlap};

/// A lake against one wall of the greatest chamber, and streams that run out along its tunnels.
pub fn flood(
    stream: &mut Stream,
    plan: &mut Plan,
    cave: &DistanceField,
    chambers: &[Chamber],
    tunnels: &[Tunnel],
    noise: Noise,
) {
    let Chamber { centre, radius } = chambers[0];
    let wet = tunnels
        .iter()
        .filter(|tunnel| tunnel.ends[0] == 0)
        .flat_map(|tunnel| tunnel.ends)
        .map(|end| chambers[end]);
    let area = Bounds::of(wet.flat_map(|chamber| {
        Bounds::of([chamber.centre]).grown(chamber.radius as i32 + 120).corners()
    }));
    let mut field = DistanceField::new(area, STEP * 3 / 4, 200.0);
    let leaving = stream.shuffled(tunnels.iter().filter(|tunnel| tunnel.ends[0] == 0));
    let shore = centre
        + (leaving[0].line[2] - centre).turned(stream.real(-70.0, 70.0)).sized(radius * 0.36);
    let first = stream.real(0.0, 360.0);
    let island = stream.percent(45);
    for bay in 0..4 {
        let tip = shore
            + bearing(
                first + f64::from(bay * 90) + stream.real(-35.0, 35.0),
                radius * stream.real(0.002, 0.0052),
            );
        stroke(&mut field, shore, tip, radius * stream.real(0.2, 0.34), 45.0);
    }

    field.update(area, |point, distance| {
        let distance =
            if island { distance.max(radius * 0.15 - point.distance(shore)) } else { distance };
        if distance > 60.0 {
            distance
        } else {
            (distance + noise.at(point.right(), 130) * (11.0 - distance.min(0.0) * 0.4))
                .max(cave.at(point) - 25.0)
        }
    });
    for tunnel in leaving.into_iter().take(stream.between(1, 2) as usize) {
        // It runs on across the next chamber, and down a hole.
        let mouth = tunnel.line[8];
        let far = chambers[tunnel.ends[1]];
        let aims = stream
            .shuffled([-50.0, -25.0, 25.0, 50.0])
            .into_iter()
            .map(|turn| (mouth - tunnel.line[6]).turned(turn).sized(25.0));
        let mut sinks = aims.filter_map(|step| {
            (1..(far.radius / 15.0) as i32)
                .map(|steps| mouth + step.scaled(steps.into()))
                .take_while(|at| cave.at(*at) < -30.0)
                .filter(|at| cave.at(*at) < -62.0 && at.distance(mouth) > 90.0)
                .last()
        });
        let Some(sink) = sinks.next() else { continue };
        let cavern = plan.spaces.iter_mut().find(|space| space.outline.holds(sink, 40.0));
        let Some(cavern) = cavern else { continue };
        cavern.features.push(Feature::new(FeatureKind::Sink, sink));
        let bend =
            mouth.towards(sink, 0.5) + (sink - mouth).right().scaled(stream.real(-0.12, 0.12));
        let course: Vec<Point> = [shore.towards(tunnel.line[1], 0.5)]
            .into_iter()
            .chain(tunnel.line[1..].iter().copied())
            .chain([bend, sink])
            .collect();
        course.windows(2).for_each(|pair| stroke(&mut field, pair[0], pair[1], 20.0, 16.0));
    }
    for water in trace(&field, SMOOTH) {
        for space in &mut plan.spaces {
            let pools =
                overlap(&space.outline, &water).into_iter().filter(|pool| pool.area() > 0.005);
            space.features.extend(pools.map(|pool| Feature::spread(FeatureKind::Water, pool)));
        }
    }
    if let Some(lake) = plan
        .spaces
        .iter_mut()
        .find(|space| space.outline.contains(shore) && !space.features.is_empty())
    {
        lake.role = "lake cavern";
    }
}

/// A chasm from wall to wall of the largest dry cavern, with a bridge over it.
pub fn split_floor(stream: &mut Stream, plan: &mut Plan) {
    let dry = plan.rooms().filter(|cavern| {
        plan.spaces[*cavern].features.is_empty() && plan.spaces[*cavern].outline.area() > 20.0
    });
    let Some(cavern) = dry.max_by_key(|cavern| plan.spaces[*cavern].outline.area() as i64) else {
        return;
    };
    let outline = plan.spaces[cavern].outline.clone();
    let centre = plan.spaces[cavern].centre;
    for _ in 0..12 {
        let along = bearing(stream.real(0.0, 180.0), 1.0);
        let mut lip = |side: f64| -> Vec<Point> {
            let mut at = |step: f64| {
                centre
                    + along.scaled(step * side * 0.5)
                    + along
                        .right()
                        .scaled(side * (0.52 - step.abs() * 0.012 + stream.real(-0.15, 0.15)))
            };
            (-16..=16).map(|step| at(step.into())).collect()
        };
        let crack: Outline = [lip(1.0), lip(-1.0)].concat().into();
        let bridge =
            Feature::new(FeatureKind::Bridge, centre).sized(0.62, 1.8).facing(along.right());
        let spans = [1.0, -1.0]
            .iter()
            .all(|side| outline.holds(centre + along.right().scaled(*side), 55.0));
        let clear_of_exits = plan
            .exits(cavern)
            .all(|(link, _)| !crack.contains(link.middle) && crack.distance(link.middle) > 90.0);
        // One that could be walked round would be no obstacle.
        let is_across =
            |chasm: &Outline| chasm.contains(centre) && cut(&outline, [&crack]).len() > 1;
        if let Some(chasm) = overlap(&outline, &crack)
            .into_iter()
            .find(|it| spans && clear_of_exits && is_across(it))
        {
            plan.spaces[cavern]
                .features
                .extend([Feature::spread(FeatureKind::Chasm, chasm), bridge]);
            plan.spaces[cavern].role = "chasm cavern";
            return;
        }
    }
}

/// A lake that all but fills the greatest chamber, with a boat at its edge and a round building on
/// an island.
pub fn great_lake(
    stream: &mut Stream,
    plan: &mut Plan,
    cave: &DistanceField,
    Chamber { centre, radius }: Chamber,
    noise: Noise,
) -> Option<()> {
    let cavern = plan.rooms().find(|cavern| plan.spaces[*cavern].outline.holds(centre, 260.0))?;
    let island = Point::new(centre.x / 100 * 100 + 50, centre.y / 100 * 100 + 50);
    let is_built_on = radius > 520.0 && plan.spaces[cavern].outline.holds(island, 330.0);
    let area = Bounds::of([centre]).grown(radius as i32 + 150);
    let mut field = DistanceField::new(area, STEP, 200.0);
    // A strand is left along one side, and at each way out.
    let strand = bearing(stream.real(0.0, 360.0), 1.0);
    field.update(area, |point, _| {
        let width = 45.0
            + (point - centre).dot(strand) as f64 / radius * 0.75
            + noise.at(point.right(), 190) * 22.0;
        let exits = plan.exits(cavern).map(|(link, _)| 190.0 - link.middle.distance(point));
        let shore = exits
            .fold((cave.at(point) + width).max(point.distance(centre) - radius * 1.1), f64::max);
        shore.max(
            if is_built_on { 205.0 } else { 80.0 } + noise.at(point, 120) * 18.0
                - point.distance(island),
        )
    });
    let water = overlap(&trace(&field, SMOOTH).into_iter().next()?, &plan.spaces[cavern].outline)
        .into_iter()
        .next()?;
    let moorings = (0..12).flat_map(|turn| {
        (0..8).map(move |step| {
            centre + strand.turned(f64::from(turn * 30)).sized(radius - f64::from(step * 40))
        })
    });
    let mooring = moorings.into_iter().find(|at| water.holds(*at, 62.0))?;
    plan.spaces[cavern].features.extend([
        Feature::spread(FeatureKind::Water, water),
        Feature::new(FeatureKind::Boat, mooring).facing(mooring - centre),
    ]);
    plan.spaces[cavern].role = "great lake";
    if is_built_on {
        let tower = plan.rotunda("lake island", island, 0, 1.5);
        plan.spaces[cavern].outline =
            cut(&plan.spaces[cavern].outline, [&plan.spaces[tower].outline]).remove(0);
        plan.door([cavern, tower], Door::Plain, mooring);
    }
    Some(())
}
