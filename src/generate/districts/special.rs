//! The special areas that are built:
//! a museum, a giants' bowling alley, an arena and a town of the dead.
//! The lake and the fungus forest are grown with the caverns.

use super::motifs::{apsed, chamfered, row_of};
use super::{District, Size};
use crate::dice::Stream;
use crate::dungeon::{Feature, FeatureKind};
use crate::generate::layout::{Access, Door, EAST, NORTH, Plan, SOUTH, WEST};
use crate::geometry::{Bounds, Outline, Point, band, circle, cut, pt, rect};

/// A long gallery of glass cases, with a cabinet for one great exhibit at each side and at its
/// head.
pub fn museum(stream: &mut Stream, size: Size) -> Plan {
    let mut plan = Plan::of(District::Museum);
    let length = 7 + size.min(1) * 4;
    let gallery =
        plan.room("museum gallery", chamfered(Bounds::of([pt(-2.5, 0), pt(2.5, length)]), 1.0));
    for side in [-1.0, 1.0] {
        for at in row_of(pt(side * 1.15, 1.3), pt(side * 1.15, f64::from(length) - 1.3), 1.4) {
            plan.put(gallery, Feature::new(FeatureKind::Case, at).facing(pt(side, 0)));
        }
    }
    let sides = stream.pick(&[4, 8]);
    let mouths = (0..length / 5).flat_map(|bay| {
        [-1, 1].map(|side| (pt(f64::from(side) * 2.5, 3.5 + f64::from(bay * 4)), pt(side, 0)))
    });
    for (mouth, outward) in mouths.chain([(pt(0, 0), NORTH.point())]) {
        let cabinet = plan.rotunda("museum cabinet", mouth + outward.scaled(1.5), sides, 1.5);
        plan.put(
            cabinet,
            Feature::new(FeatureKind::Case, mouth + outward.scaled(2.1))
                .sized(1.4, 0.84)
                .facing(-outward),
        );
        plan.door([gallery, cabinet], Door::Open, mouth);
        plan.admit(cabinet, Access::Sides);
    }
    plan.admit(gallery, Access::Sides);
    plan.moved(false, 0, pt(0.5, 0))
}

/// Lanes twenty feet wide, side by side, between a hall for the players and a room for those who
/// set the pins.
pub fn bowling(stream: &mut Stream, size: Size) -> Plan {
    let mut plan = Plan::of(District::Bowling);
    let lanes = 2 + size.min(1);
    let length = 9 + size * 2;
    let width = lanes * 2;
    let middle = f64::from(lanes);
    let hall = plan.room(
        "bowling hall",
        super::motifs::whole(&[
            rect(pt(0, length), pt(width, length + 2)),
            chamfered(Bounds::of([pt(-1, length), pt(width + 1, length + 4)]), 1.0),
        ]),
    );
    let store = plan.room("bowling store", rect(pt(0, -3), pt(width, 0)));
    for lane in 0..lanes {
        let x = f64::from(lane * 2 + 1);
        let room = plan.room("bowling lane", rect(pt(x - 1.0, 0), pt(x + 1.0, length)));
        for (row, pin) in (0..3).flat_map(|row| (0..=row).map(move |pin| (row, pin))) {
            plan.stand(
                room,
                FeatureKind::Skittle,
                pt(x + (f64::from(pin) - f64::from(row) / 2.0) * 0.56, 2.3 - f64::from(row) * 0.6),
            );
        }
        plan.stand(
            room,
            FeatureKind::Ball,
            pt(x + stream.real(-0.25, 0.25), f64::from(length) - stream.real(1.0, 3.2)),
        );
        plan.open([room, hall]);
        if lane != 1 || lanes == 2 {
            plan.door([room, store], Door::Plain, pt(x + (x - middle).signum() * 0.5, 0));
        }
    }
    plan.admit(hall, Access::Sides);
    plan.admit(store, Access::Sides);
    plan
}

/// A round floor within four banks of seats. Barred tunnels run under them:
/// two to pens, and two to the gates.
pub fn arena(stream: &mut Stream, size: Size) -> Plan {
    let mut plan = Plan::of(District::Arena);
    let centre = pt(0.5, 0.5);
    let radius = 2.5 + f64::from(size.min(1));
    let outer = radius + if size == 0 { 2.0 } else { 3.0 };
    let floor = plan.rotunda("arena floor", centre, 0, radius);
    let ring = cut(&circle(centre, outer), [&plan.spaces[floor].outline]).remove(0);
    let ways = [NORTH, EAST, SOUTH, WEST]
        .map(|wind| (wind, band(&[centre, centre + wind.point().scaled(outer + 1.0)], 1.0)));
    let stands: Vec<usize> = cut(&ring, ways.iter().map(|(_, strip)| strip))
        .into_iter()
        .map(|bank| plan.room("arena stand", bank))
        .collect();
    for stand in &stands {
        let bank = plan.spaces[*stand].outline.clone();
        // Each tier is the bank less a smaller circle, so that their edges are the rows of seats.
        let rows = [0.5, 1.0, 1.5].into_iter().take(2 + size.min(1) as usize);
        let tiers: Vec<Outline> =
            rows.flat_map(|row| cut(&bank, [&circle(centre, outer - row)])).collect();
        tiers
            .into_iter()
            .rev()
            .for_each(|tier| plan.put(*stand, Feature::spread(FeatureKind::Tier, tier)));
    }
    let sides = stream.pick(&[4, 8]);
    for (wind, _) in ways {
        let along = |squares: f64| centre + wind.point().scaled(squares);
        let end = plan.rotunda("arena pen", along(outer + 1.5), sides, 1.5);
        let tunnel = plan.spaces.len();
        plan.passage(
            [floor, end],
            [Door::Bars, if wind.x == 0 { Door::Plain } else { Door::Bars }],
            &[centre, along(outer + 1.5)],
            1.0,
        );
        for stand in stands.iter().filter(|_| wind.x == 0) {
            plan.door([tunnel, *stand], Door::Open, along(radius + 0.7));
        }
        plan.admit(end, Access::Sides);
    }
    plan
}

/// One vast vault, in which tomb-houses stand in streets.
pub fn necropolis(stream: &mut Stream, size: Size) -> Plan {
    let mut plan = Plan::of(District::Necropolis);
    let rows = 2 + size / 2;
    let area = Bounds::of([pt(-5.5, 0), pt(5.5, rows * 4 + 2)]);
    let mut houses = Vec::new();
    for (row, side) in (0..rows).flat_map(|row| [(row, -1.0), (row, 1.0)]) {
        let mouth = pt(side * 1.5, row * 4 + 3);
        let outward = pt(side, 0);
        let back: Point = mouth + outward.scaled(2.6);
        let outline = if stream.percent(50) {
            apsed(mouth, back, 1.0)
        } else {
            rect(mouth - pt(0, 1), back + pt(0, 1))
        };
        let house = plan.room("mausoleum", outline);
        plan.put(house, Feature::new(FeatureKind::Tomb, mouth + outward.scaled(1.95)));
        houses.push((house, mouth));
    }
    let vault =
        cut(&chamfered(area, 1.5), houses.iter().map(|(house, _)| &plan.spaces[*house].outline))
            .remove(0);
    let vault = plan.room("necropolis", vault);
    for (house, mouth) in houses {
        plan.door([vault, house], stream.pick(&[Door::Plain, Door::Bars, Door::Locked]), mouth);
    }
    for (row, x) in (0..=rows).flat_map(|row| [-3.6, -2.8, -2.0, 2.0, 2.8, 3.6].map(|x| (row, x))) {
        plan.put(vault, Feature::new(FeatureKind::Tomb, pt(x, row * 4 + 1)).sized(0.42, 0.8));
    }
    plan.spaces[vault].centre = area.centre() + pt(0, 0.5);
    plan.admit(
        vault,
        Access::From(vec![
            (pt(0, 1.5), NORTH),
            (pt(0, 1.5), SOUTH),
            (pt(4.9, 5.5), EAST),
            (pt(-4.9, 5.5), WEST),
        ]),
    );
    plan.moved(false, 0, pt(0.5, 0))
}
