//! Makes a draft again of a finished level, so that more can be dug on it.

use petgraph::unionfind::UnionFind;

use super::draft::Draft;
use super::grid::{Cell, Ground, under};
use super::plan::{Access, Door, Plan};
use crate::dungeon::{Index, Level, Place, PlaceId, PlaceKind, Shape};
use crate::generate::districts::District;
use crate::geometry::Bounds;

impl Draft {
    /// Its first spaces are the level's places, in their order.
    /// `size` may be larger than the level's own.
    pub fn thaw(index: &Index, level: &Level, size: Cell) -> Self {
        let places = index.places_on(level);
        let number = |id: &PlaceId| places.iter().position(|place| place.id == id);
        let mut plan = Plan::default();
        for place in places {
            let kind = District::named(place.district.as_deref().unwrap_or_default());
            if plan.districts.last() != Some(&kind) {
                plan.districts.push(kind);
            }
            let space = plan.add(place.kind, "", place.outline.clone());
            let space = &mut plan.spaces[space];
            space.walls = place.walls.clone();
            space.features = place.features.clone();
            space.access = access(index, place);
            space.centre = place.centre.unwrap_or(space.centre);
            space.trick = index.tricks_of(place).next().map(|_| usize::MAX);
        }
        let mut openly = UnionFind::new(places.len());
        let mut landings = Vec::new();
        for (here, place) in places.iter().enumerate() {
            for way in index.ways_of(place) {
                match way.to.as_ref().and_then(number) {
                    _ if !way.is_in_a_wall() => {
                        landings.extend(way.point_in(&place.id).map(|at| (here, at)))
                    }
                    _ if way.from != place.id => {}
                    there => {
                        let there = there.unwrap_or(here);
                        let is_plain = !(way.secret || way.varies || way.one_way);
                        plan.link(
                            [here, there],
                            if is_plain { Door::Plain } else { Door::Secret },
                            way.at.clone(),
                        );
                        if is_plain {
                            openly.union(here, there);
                        }
                    }
                }
            }
        }
        // Nothing new is to open off a secret place, a trick's own, or the referee's.
        let parts = openly.into_labeling();
        let mut sizes = vec![0; parts.len()];
        parts.iter().for_each(|part| sizes[*part] += 1);
        let main = (0..sizes.len()).max_by_key(|part| sizes[*part]);
        for ((space, part), place) in plan.spaces.iter_mut().zip(parts).zip(places) {
            space.hidden = Some(part) != main;
            space.is_spared = place.is_the_referees();
            if space.hidden || space.is_spared || space.trick.is_some() {
                space.access = Access::Closed;
            }
        }
        let mut draft = Self::new(size);
        draft.old = plan.spaces.len();
        draft.old_links = plan.links.len();
        draft.lay(plan);
        for (_, at) in landings.iter().filter(|(space, _)| !places[*space].is_room()) {
            draft.grid.change(under(Bounds::of([*at]).grown(250)), Ground::Rock, Ground::Kept);
        }
        draft.landings = landings;
        draft
    }
}

fn access(index: &Index, place: &Place) -> Access {
    match place.kind {
        _ if place
            .role
            .as_deref()
            .is_some_and(|role| ["cell", "temple chapel", "crypt gallery"].contains(&role)) =>
        {
            Access::Closed
        }
        PlaceKind::Passage
            if !place.features.is_empty()
                || index.ways_of(place).iter().any(|way| way.to.is_none()) =>
        {
            Access::Closed
        }
        PlaceKind::Room if place.shape != Some(Shape::Rect) || !place.walls.is_empty() => {
            Access::Sides
        }
        _ => Access::Anywhere,
    }
}
