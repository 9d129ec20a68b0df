//! A temple of another faith: a forest of pillars, and ever smaller rooms behind it.

use super::motifs::row_of;
use super::{District, Size};
use crate::dice::Stream;
use crate::dungeon::{Feature, FeatureKind};
use crate::generate::layout::{Access, Door, Plan, SOUTH};
use crate::geometry::{Outline, pt, rect};

/// It lies about x = 0, and is entered from the south.
pub fn plan(stream: &mut Stream, size: Size) -> Plan {
    let mut plan = Plan::of(District::Temple);
    let half = 3 + size;
    let depth = 5 + size;
    let hall = plan.room("temple nave", rect(pt(-half, -depth), pt(half, 0)));
    let pillar = stream.pick(&[FeatureKind::Pillar, FeatureKind::Pier]);
    for x in (1..half).flat_map(|x| [-x, x]) {
        row_of(pt(x, 1 - depth), pt(x, -1), 1.0).for_each(|at| plan.stand(hall, pillar, at));
    }
    plan.admit(hall, Access::Sides);

    // Its front narrows like a wedge.
    let front: Outline = vec![pt(1 - half, 0), pt(half - 1, 0), pt(1, 3), pt(-1, 3)].into();
    let porch = plan.room("temple porch", front);
    plan.doorway([porch, hall], Door::Open, pt(0, 0), 2.0);
    plan.portals.push((porch, pt(0, 3), SOUTH));

    let back = -depth - 3 - size / 2;
    let sanctuary = plan.room("temple sanctuary", rect(pt(-2, back), pt(2, -depth)));
    plan.door([hall, sanctuary], Door::Plain, pt(0, -depth));
    let dais = rect(pt(-1.2, back), pt(1.2, f64::from(back) + 1.2));
    plan.put(sanctuary, Feature::spread(FeatureKind::Dais, dais));
    plan.stand(sanctuary, FeatureKind::Altar, pt(0, f64::from(back) + 0.55));
    for side in [-1, 1].into_iter().filter(|_| size > 0) {
        let length = stream.between(2, 4);
        let outline = rect(pt(side * 2, -depth - length), pt(side * (half + 1), -depth));
        let vestry = plan.room("temple vestry", outline);
        plan.door([vestry, sanctuary], Door::Plain, pt(side * 2, f64::from(-depth) - 1.5));
        if stream.percent(60) {
            plan.door([vestry, hall], Door::Plain, pt(f64::from(side) * 3.5, -depth));
        }
        plan.admit(vestry, Access::Sides);
    }
    plan
}
