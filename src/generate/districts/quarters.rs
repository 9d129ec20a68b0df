//! Other ways of housing many small rooms than a warren's block: along streets, and round a court.

use super::motifs::{chamfered, row_of};
use super::{District, Size};
use crate::dice::Stream;
use crate::dungeon::FeatureKind;
use crate::generate::layout::{Access, Cell, Door, EAST, NORTH, Plan, SOUTH, WINDS};
use crate::geometry::{Bounds, Point, pt};

/// A straight front, and the side of it that rooms are built on.
#[derive(Clone, Copy)]
struct Frontage {
    start: Point,
    along: Cell,
    back: Cell,
    length: i32,
}

impl Frontage {
    fn at(self, along: i32, back: i32) -> Point {
        self.start + (self.along * along + self.back * back).point()
    }
}

fn role_of(district: District, area: Bounds) -> &'static str {
    match area.outline().area() {
        _ if district != District::Warren => district.annex(),
        ..6.5 => "warren closet",
        ..13.5 => "warren room",
        _ => "warren hall",
    }
}

/// A room, unless another stands there.
fn build(plan: &mut Plan, area: Bounds) -> Option<usize> {
    if plan.spaces.iter().any(|space| space.outline.bounds().overlaps(area.grown(-5))) {
        return None;
    }
    let room = plan.room(role_of(plan.districts[0], area), area.outline());
    Some(plan.admit(room, Access::Anywhere))
}

/// Rooms of uneven depth that open on `street`, with an alley in `alleys` gaps of a hundred.
fn line(stream: &mut Stream, plan: &mut Plan, street: usize, front: Frontage, alleys: u32) {
    let mut done = 0;
    let mut neighbour = None;
    while front.length - done >= 2 {
        let left = front.length - done;
        let width = if left <= 4 { left } else { stream.pick(&[2, 3, 3, 4]) };
        let depth = stream.pick(&[2, 3, 3, 4]).max(5 - width);
        let house = build(plan, Bounds::of([front.at(done, 0), front.at(done + width, depth)]));
        if let Some(house) = house {
            let step = done + stream.between(0, width - 1);
            let door = front.at(step, 0).towards(front.at(step + 1, 0), 0.5);
            plan.door([house, street], Door::Plain, door);
            if let Some(neighbour) = neighbour.filter(|_| stream.percent(40)) {
                let between = front.at(done, 1).towards(front.at(done, 2), 0.5);
                plan.door([house, neighbour], Door::Plain, between);
            }
        }
        let has_an_alley = stream.percent(alleys);
        neighbour = house.filter(|_| !has_an_alley);
        done += width + i32::from(has_an_alley);
    }
}

/// Streets twenty feet wide, which run from a market place.
pub fn streets(stream: &mut Stream, size: Size) -> Plan {
    let mut plan = Plan::of(District::Warren);
    let half = 2 + size / 2;
    let square = chamfered(Bounds::of([pt(-half, -half), pt(half, half)]), 1.0);
    let market = plan.room("warren hall", square);
    plan.admit(market, Access::Sides);
    let winds = [NORTH, stream.pick(&[EAST, EAST, SOUTH])];
    let mut fronts = Vec::new();
    for wind in winds.into_iter().take(1 + usize::from(size > 0)) {
        let length = stream.between(6, 7 + size) - if wind == NORTH { 0 } else { 2 };
        let mouth = (wind * half).point();
        let side = wind.right();
        let ends = [mouth - side.point(), mouth + (side + wind * length).point()];
        let street = plan.piece(Bounds::of(ends).outline());
        plan.admit(street, Access::Anywhere);
        plan.open([street, market]);
        fronts.extend([side, -side].map(|back| {
            let start = mouth + (back + wind).point();
            (street, Frontage { start, along: wind, back, length: length - 1 })
        }));
    }
    for (street, front) in fronts {
        line(stream, &mut plan, street, front, 25);
    }
    plan
}

/// A cloistered court, with ranges of rooms on three sides of it or on four.
pub fn court(stream: &mut Stream, district: District, size: Size) -> Plan {
    let mut plan = Plan::of(district);
    let far = pt(5 + size / 2 * 2, 5 + size.min(1) * 2);
    let area = Bounds::of([pt(0, 0), far]);
    let role = if district == District::Warren { "warren hall" } else { "great hall" };
    let court = plan.room(role, area.outline());
    plan.admit(court, Access::Sides);
    let walk = area.grown(-100).corners();
    for side in 0..4 {
        let [from, to] = [walk[side], walk[(side + 1) % 4]];
        for at in row_of(from, to, from.distance(to) / 300.0).skip(1) {
            plan.stand(court, FeatureKind::Pillar, at);
        }
    }
    let ranges = stream.shuffled(0..4).into_iter().take(2 + size as usize);
    for side in ranges {
        let [start, end] = [side, (side + 1) % 4].map(|corner| area.corners()[corner]);
        let back = WINDS[side];
        let wing = stream.between(0, 2);
        let length = start.distance(end) as i32 / 100 + wing.min(1);
        line(stream, &mut plan, court, Frontage { start, along: back.right(), back, length }, 0);
    }
    plan
}
