//! The audit: whether a dungeon can be run without the referee finding a hole in it.

mod fault;
mod layout;
mod locks;
mod routes;
mod stack;

pub use fault::Fault;
pub use locks::faults as audit_locks;
pub use stack::audit_stack;

use super::{Index, Level};

/// Every way in which a dungeon is unsound.
pub fn audit(index: &Index) -> Vec<Fault> {
    let layouts = crate::threads::each(index.model.levels.iter().collect(), |level| {
        layout::of_level(index, level)
    });
    let ends = index.model.ways.iter().flat_map(|way| layout::of_way(index, way));
    let of_the_whole = routes::faults(index).into_iter().chain(locks::faults(index));
    layouts.into_iter().flatten().chain(ends).chain(of_the_whole).collect()
}

/// What is wrong with the lines of one level, and so quick enough for every stroke.
pub fn audit_lines(index: &Index, level: &Level) -> Vec<Fault> {
    let ways = index.places_on(level).iter().flat_map(|place| {
        let is_its_own = |way: &&&super::Way| {
            way.from == place.id || index.place(&way.from).level != place.level
        };
        index.ways_of(place).iter().filter(is_its_own)
    });
    layout::of_level(index, level)
        .into_iter()
        .chain(ways.flat_map(|way| layout::of_way(index, way)))
        .collect()
}

/// All that the referee should hear of while drawing one level.
pub fn audit_drawing(index: &Index, level: &Level) -> Vec<Fault> {
    let is_here = |fault: &Fault| {
        index.place(&fault.places[0].as_str().into()).level.as_ref() == Some(&level.id)
    };
    let waiting =
        index.model.ways.iter().filter(|way| way.waits_for(level.depth) && !level.offshoot);
    let waiting = waiting.map(|way| {
        let from = index.model.title_of(index.place(&way.from));
        Fault::new(
            "no-foot",
            &[],
            format!("the {} from {from} must still come out on this level", way.noun()),
        )
    });
    audit_lines(index, level)
        .into_iter()
        .chain(routes::faults(index).into_iter().filter(is_here))
        .chain(waiting)
        .collect()
}
